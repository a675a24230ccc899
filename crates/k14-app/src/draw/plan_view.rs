//! A whole planet as a frame has it, in marks that can be told apart however small it is drawn.

use k14_game::world::Movement;
use k14_game::{Appearance, Frame, Kind, Rock};
use k14_geom::{Aabb, Angle, Vec2, vec2};

use super::joints::Rigging;
use super::outlines::{add_outlines, bounds_of, is_plain, outlines_of};
use super::pattern::laps;
use crate::canvas::{Align, Canvas, Ink, text_width};
use crate::kinds::{Figure, Layer, MapSpot, look_of};

const SEEN_AIR: Ink = Ink::hex(0x1c2740);
const LOOSE_ROCK: Ink = Ink::hex(0xc9bba8);
const MOVING_ROCK: Ink = Ink::hex(0xffcf3f);
/// In page units: a mark's radius grows with the map's width, from the first of these to the second.
const DOT_RANGE: (f32, f32) = (0.9, 4.5);
const DOT_GROWTH: f32 = 0.006;
const RIM_WIDTH: f32 = 1.2;
const KEY: [(Kind, &str); 11] = [
    (Kind::Ship, "You"),
    (Kind::Orb, "Orb"),
    (Kind::Fuel, "Fuel"),
    (Kind::Pad, "Pad"),
    (Kind::Crate, "Crate"),
    (Kind::Barrel, "Barrel"),
    (Kind::Switch, "Switch"),
    (Kind::Plate, "Plate"),
    (Kind::Turret, "Turret"),
    (Kind::Laser, "Laser"),
    (Kind::Drone, "Drone"),
];

/// Draws into a box on the page, and leaves the canvas on the page.
pub fn draw_thumbnail(canvas: &mut Canvas, frame: &Frame, place: Aabb) {
    draw_plan_view(canvas, frame, place, None);
}

/// As [`draw_thumbnail`]. If `seen` is given, nothing is shown outside those boxes but the ship.
pub fn draw_plan_view(canvas: &mut Canvas, frame: &Frame, place: Aabb, seen: Option<&[Aabb]>) {
    let rim = Ink::from(frame.scenery.palette.rim);
    let pixels_per_unit = 1.0 / canvas.pixel();
    let (view, scale) = fit(frame.scenery.focus, place.size());
    let dot = (DOT_RANGE.0 + DOT_GROWTH * place.size().x).min(DOT_RANGE.1) / scale;
    let plan = Plan {
        frame,
        view,
        dot,
        line: RIM_WIDTH / scale,
    };
    let draw_contents = |canvas: &mut Canvas| {
        let anchor = place.center() * pixels_per_unit;
        canvas.use_world(view.center(), anchor, scale * pixels_per_unit);
        match seen {
            None => plan.draw(canvas),
            Some([]) => {}
            Some(strips) => {
                for &strip in strips {
                    canvas.add_box(strip);
                }
                canvas
                    .fill_and_keep(SEEN_AIR)
                    .clip(|canvas| plan.draw(canvas));
            }
        }
        plan.draw_marks(canvas, Layer::Front);
    };
    canvas
        .add_box(place)
        .fill_and_keep(Ink::NIGHT.faded(0.75))
        .clip(draw_contents);
    canvas.use_page();
    canvas.add_box(place).stroke(1.0, rim.faded(0.4));
}

/// What the marks mean, in a row on the page that is centred on `middle`. It names only what the planet has.
pub fn draw_key(canvas: &mut Canvas, frame: &Frame, middle: Vec2) {
    const TEXT_SIZE: f32 = 13.0;
    /// The room for a mark, and the gap after its name.
    const MARK_WIDTH: f32 = 22.0;
    const GAP: f32 = 20.0;
    let entries = || {
        KEY.iter()
            .filter_map(|&(kind, name)| Some((frame.find(kind)?, name)))
    };
    let width_of = |name| MARK_WIDTH + text_width(name, TEXT_SIZE) + GAP;
    let pixels_per_unit = 1.0 / canvas.pixel();
    let mut pen = middle
        - vec2(
            0.5 * (entries().map(|(_, name)| width_of(name)).sum::<f32>() - GAP),
            0.0,
        );
    for (sprite, name) in entries() {
        // Marks are drawn with y up.
        canvas.use_world(
            Vec2::ZERO,
            (pen + vec2(0.35 * MARK_WIDTH, 0.0)) * pixels_per_unit,
            pixels_per_unit,
        );
        let figure = &Figure {
            appearance: Appearance::default(),
            model: frame.model_of(sprite),
            seconds: 0.0,
        };
        let spot = MapSpot {
            figure,
            at: Vec2::ZERO,
            angle: Angle::ZERO,
            dot: DOT_RANGE.1,
            view: Aabb::around(Vec2::ZERO, Vec2::ONE),
        };
        (look_of(sprite.kind).mark)(canvas, spot);
        canvas.use_page();
        canvas.text(
            name,
            pen + vec2(MARK_WIDTH, 0.36 * TEXT_SIZE),
            TEXT_SIZE,
            Align::Left,
            Ink::GREY,
        );
        pen.x += width_of(name);
    }
}

/// The view that fills `room` with all of `area` in it, and its units to the metre.
pub fn fit(area: Aabb, room: Vec2) -> (Aabb, f32) {
    let scale = (room / area.size()).min_element();
    (Aabb::around(area.center(), 0.5 * room / scale), scale)
}

/// Lengths are in metres.
struct Plan<'a> {
    frame: &'a Frame,
    view: Aabb,
    dot: f32,
    line: f32,
}

impl Plan<'_> {
    /// All but the ship.
    fn draw(&self, canvas: &mut Canvas) {
        let palette = self.frame.scenery.palette;
        let (rock, rim) = (Ink::from(palette.rock), Ink::from(palette.rim));
        self.draw_marks(canvas, Layer::BehindRock);
        self.add_stones(canvas, Movement::Fixed)
            .fill(rock.towards(rim, 0.55));
        for (movement, ink) in [
            (Movement::Driven, MOVING_ROCK),
            (Movement::Free, LOOSE_ROCK),
        ] {
            self.add_stones(canvas, movement).fill(ink);
        }
        add_outlines(canvas, &outlines_of(self.frame, self.view, is_plain))
            .fill_and_keep(rock)
            .stroke(self.line, rim);
        for rig in Rigging::in_view(self.frame, self.view)
            .rigs
            .iter()
            .filter(|it| it.is_link())
        {
            canvas.add(rig.places());
        }
        canvas.stroke(0.5 * self.line, Ink::GREY);
        self.draw_marks(canvas, Layer::Middle);
    }

    /// The rock that is not plain, and moves in this way.
    fn add_stones<'a>(&self, canvas: &'a mut Canvas, movement: Movement) -> &'a mut Canvas {
        let is_wanted = |rock: &&Rock| !is_plain(rock) && rock.shape.movement() == movement;
        for rock in self.frame.rocks.iter().filter(is_wanted) {
            for lap in laps(&self.frame.scenery, bounds_of(rock), self.view) {
                let pose = rock.pose().translated(lap);
                for ring in rock.shape.rings() {
                    canvas.add_loop(ring.iter().map(|&corner| pose.to_world(corner)));
                }
            }
        }
        canvas
    }

    fn draw_marks(&self, canvas: &mut Canvas, layer: Layer) {
        let Self {
            frame, view, dot, ..
        } = *self;
        for sprite in frame
            .sprites
            .iter()
            .filter(|it| look_of(it.kind).layer == layer)
        {
            let at = sprite.position + frame.scenery.wrap.shift(view.center(), sprite.position);
            let figure = &Figure {
                appearance: sprite.appearance,
                model: frame.model_of(sprite),
                seconds: 0.0,
            };
            (look_of(sprite.kind).mark)(
                canvas,
                MapSpot {
                    figure,
                    at,
                    angle: sprite.angle,
                    dot,
                    view,
                },
            );
        }
    }
}
