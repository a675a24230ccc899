//! A whole planet as a frame has it, in marks that can be told apart however small it is drawn.

use k14_game::{Frame, Kind};
use k14_geom::{Aabb, Vec2, vec2};

use super::joints::Rigging;
use super::map_signs::{Stone, Strand, numbers_of_own_kinds};
use super::outlines::{add_outlines, bounds_of, is_plain, outlines_of};
use super::pattern::laps;
use super::sight_lines::SightLines;
use crate::canvas::{Canvas, Ink};
use crate::kinds::{Figure, Layer, MapSpot, look_of};

const SEEN_AIR: Ink = Ink::hex(0x1c2740);

/// In page units: a mark's radius grows with the map's width, from the first of these to the second.
pub const DOT_RANGE: (f32, f32) = (0.9, 4.5);
const DOT_GROWTH: f32 = 0.006;
const RIM_WIDTH: f32 = 1.2;

/// Draws into a box on the page, and leaves the canvas on the page.
pub fn draw_thumbnail(canvas: &mut Canvas, frame: &Frame, place: Aabb) {
    draw_plan_view(canvas, frame, place, None);
}

/// As [`draw_thumbnail`]. If `seen` is given, nothing is shown outside those boxes but the ship.
pub fn draw_plan_view(canvas: &mut Canvas, frame: &Frame, place: Aabb, seen: Option<&[Aabb]>) {
    let rim = Ink::from(frame.scenery.palette.rim);
    let pixels_per_unit = 1.0 / canvas.pixel();
    let (view, scale) = fit(frame.scenery.focus, place.size());
    let dot = DOT_RANGE.0 + DOT_GROWTH * place.size().x;
    let is_large = dot >= DOT_RANGE.1;
    let plan = Plan {
        frame,
        view,
        dot: dot.min(DOT_RANGE.1) / scale,
        line: RIM_WIDTH / scale,
        is_large,
    };
    let draw_contents = |canvas: &mut Canvas| {
        let anchor = place.center() * pixels_per_unit;
        canvas.use_world(view.center(), anchor, scale * pixels_per_unit);
        match seen {
            None => plan.draw(canvas),
            Some([]) => {}
            Some(strips) => {
                add_strips(canvas, strips).fill_and_clip(SEEN_AIR, |canvas| plan.draw(canvas));
            }
        }
        plan.draw_marks(canvas, Layer::Front);
    };
    canvas
        .add_box(place)
        .fill_and_clip(Ink::NIGHT.faded(0.75), draw_contents);
    canvas.use_page();
    canvas.add_box(place).stroke(1.0, rim.faded(0.4));
}

/// Boxes in rows from the bottom. Those that stand on one another become one outline, which spares
/// the rasteriser the long edges between them.
fn add_strips<'a>(canvas: &'a mut Canvas, strips: &[Aabb]) -> &'a mut Canvas {
    let mut add_stack = |stack: &[Aabb]| {
        let up = (stack.iter()).flat_map(|it| [vec2(it.max.x, it.min.y), it.max]);
        let down = (stack.iter().rev()).flat_map(|it| [vec2(it.min.x, it.max.y), it.min]);
        canvas.add_loop(up.chain(down));
    };
    let mut stacks: Vec<Vec<Aabb>> = Vec::new();
    for row in strips.chunk_by(|a, b| a.min.y == b.min.y) {
        let mut below = std::mem::take(&mut stacks);
        for &strip in row {
            let foot = strip.translated(vec2(0.0, -0.5 * strip.size().y));
            let bears = |stack: &Vec<Aabb>| stack.last().is_some_and(|top| top.overlaps(foot));
            let found = below.iter().position(bears);
            let mut stack = found.map_or_else(Vec::new, |index| below.remove(index));
            stack.push(strip);
            stacks.push(stack);
        }
        below.iter().for_each(|stack| add_stack(stack));
    }
    stacks.iter().for_each(|stack| add_stack(stack));
    canvas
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
    /// Whether there is room for hatching and numbers.
    is_large: bool,
}

impl Plan<'_> {
    /// All but the ship.
    fn draw(&self, canvas: &mut Canvas) {
        let palette = self.frame.scenery.palette;
        let (rock, rim) = (Ink::from(palette.rock), Ink::from(palette.rim));
        self.draw_marks(canvas, Layer::BehindRock);
        for stone in Stone::ALL {
            if self.add_stones(canvas, stone) {
                stone.paint(
                    canvas,
                    palette,
                    self.is_large.then_some(self.view),
                    self.dot,
                );
            }
        }
        add_outlines(canvas, &outlines_of(self.frame, self.view, is_plain))
            .fill_and_keep(rock)
            .stroke(self.line, rim);
        for rig in &Rigging::in_view(self.frame, self.view).rigs {
            if let Some(strand) = Strand::of(rig) {
                strand.draw(canvas, rig.places(), self.dot);
            }
        }
        self.draw_marks(canvas, Layer::Middle);
    }

    /// Returns whether there were any.
    fn add_stones(&self, canvas: &mut Canvas, stone: Stone) -> bool {
        let mut any = false;
        for rock in self
            .frame
            .rocks
            .iter()
            .filter(|it| Stone::of(it) == Some(stone))
        {
            any = true;
            for lap in laps(&self.frame.scenery, bounds_of(rock), self.view) {
                let pose = rock.pose().translated(lap);
                for ring in rock.shape.rings() {
                    canvas.add_loop(ring.iter().map(|&corner| pose.to_world(corner)));
                }
            }
        }
        any
    }

    fn draw_marks(&self, canvas: &mut Canvas, layer: Layer) {
        let Self {
            frame, view, dot, ..
        } = *self;
        let numbers = numbers_of_own_kinds(&frame.scenery);
        let mut sight_lines = SightLines::new(frame, view);
        for sprite in frame
            .sprites
            .iter()
            .filter(|it| look_of(it.kind).layer == layer)
        {
            let at = sprite.position + frame.scenery.wrap.shift(view.center(), sprite.position);
            let mut appearance = sprite.appearance;
            if let Some(reach) = look_of(sprite.kind).line_reach
                && appearance.line == Vec2::ZERO
            {
                let way = (sprite.angle + appearance.aim).direction().perp();
                appearance.line = way * sight_lines.distance(at, way, reach);
            }
            let number = match sprite.kind {
                Kind::Custom(index) if self.is_large => numbers.get(usize::from(index)).copied(),
                _ => None,
            };
            let figure = &Figure {
                appearance,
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
                    number,
                },
            );
        }
    }
}
