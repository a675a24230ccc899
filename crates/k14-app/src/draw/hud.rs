//! The gauges over a flight. Places and sizes are in page units.

use k14_game::{Frame, Kind, OrbState, Ticks};
use k14_geom::{Aabb, Pose, Rotation, Vec2, vec2};

use super::clearance::Clearance;
use super::joints::Cargo;
use super::pattern::laps;
use super::plan_view::draw_plan_view;
use super::stage::Stage;
use crate::canvas::{Align, Canvas, Ink, first_lines, text_width};
use crate::kinds::ship::HULL;

const LOW_FUEL: f32 = 150.0;
/// On a planet with a small tank, fuel is low only under this part of it.
const LOW_PART_OF_TANK: f32 = 0.3;
const MAX_SHIPS_DRAWN: u32 = 5;
const MARGIN: f32 = 24.0;
const BAR_HEIGHT: f32 = 52.0;
/// The pointer to the orb keeps this far from the page's edges.
const POINTER_INSET: Vec2 = vec2(44.0, 80.0);
/// The small map takes its planet's shape, between these.
const LEAST_MAP: Vec2 = vec2(110.0, 80.0);
const LARGEST_MAP: Vec2 = vec2(190.0, 190.0);
const MAP_TOP: f32 = 66.0;
const HEALTH_SIZE: Vec2 = vec2(440.0, 12.0);
const HEALTH_TOP: f32 = 62.0;
const HEALTH_CELLS: u8 = 20;
/// A script's message is under the health bar and clear of the small map; or else this far above the foot of the page.
const MESSAGE_TOP: f32 = 92.0;
const MESSAGE_FOOT: f32 = 49.0;
const MESSAGE_SIZE: f32 = 17.0;
const MESSAGE_LINES: usize = 4;
/// The countdown's place in the bar, from the middle of the page.
const MELTDOWN_SPAN: [f32; 2] = [120.0, 360.0];
/// How far the pointer reaches from its centre, and the steps in which it gives way to a panel.
const POINTER_RADIUS: f32 = 27.0;
const POINTER_STEP: f32 = 2.0;
/// Panels keep this many metres from the centre of the ship or the orb, which allows for the shield and for a
/// shake; and this many from the edge of cargo.
const BERTH: f32 = 1.3;
const CARGO_BERTH: f32 = 0.3;

impl Stage {
    /// The gauges, a script's message as it was written, and the pointer.
    pub fn draw_hud(&self, canvas: &mut Canvas) {
        self.draw_hud_naming_buttons(canvas, str::to_owned);
    }

    /// The same, with `name_buttons` to fill in the message's `{fire}` and the like.
    pub fn draw_hud_naming_buttons(
        &self,
        canvas: &mut Canvas,
        name_buttons: impl Fn(&str) -> String,
    ) {
        let mut clearance = self.clearance(canvas);
        self.draw_gauges(canvas, &mut clearance);
        self.draw_message(canvas, &mut clearance, name_buttons);
        self.draw_orb_pointer(canvas, &clearance);
    }

    /// The bar's ground fades for anything under it, but each gauge only for what is under that gauge.
    pub fn draw_gauges(&self, canvas: &mut Canvas, clearance: &mut Clearance) {
        let page = canvas.use_page();
        let (frame, middle) = (self.frame(), 0.5 * page.x);
        let mut part = |[left, right]: [f32; 2], draw: &dyn Fn(&mut Canvas, Aabb)| {
            let place = Aabb::new(vec2(left, 0.0), vec2(right, BAR_HEIGHT));
            canvas.faded(clearance.opacity_of(place), |canvas| draw(canvas, place));
        };
        part([0.0, page.x], &|canvas, place| {
            canvas.add_box(place).fill(Ink::NIGHT.faded(0.6))
        });
        part([MARGIN, 350.0], &|canvas, _| draw_fuel(canvas, frame));
        part([380.0, 550.0], &|canvas, _| draw_ships(canvas, frame.ships));
        part([middle - 60.0, middle + 60.0], &|canvas, _| {
            let time = frame.tick.to_string();
            canvas.text(&time, vec2(middle, 35.0), 18.0, Align::Centre, Ink::WHITE);
        });
        if let Some(left) = frame.meltdown {
            part(MELTDOWN_SPAN.map(|x| middle + x), &|canvas, place| {
                draw_meltdown(canvas, left, place)
            });
        }
        part([page.x - 205.0, page.x - MARGIN], &|canvas, place| {
            draw_label(canvas, "SCORE", place.min.x);
            let score = frame.score.to_string();
            canvas.text(
                &score,
                vec2(place.max.x, 35.0),
                18.0,
                Align::Right,
                Ink::AMBER,
            );
        });
        if let Some(health) = frame.health {
            let place = clearance.centred(HEALTH_SIZE, HEALTH_TOP);
            canvas.faded(clearance.opacity_of(place), |canvas| {
                draw_health(canvas, health, place)
            });
        }
    }

    /// A script's message, which takes its room from the clearance.
    pub fn draw_message(
        &self,
        canvas: &mut Canvas,
        clearance: &mut Clearance,
        name_buttons: impl Fn(&str) -> String,
    ) {
        if let Some(text) = &self.frame().caption {
            draw_message(canvas, clearance, &name_buttons(text));
        }
    }

    /// The small map, which the dark rounds of Arcade do without.
    pub fn draw_minimap(&self, canvas: &mut Canvas) {
        let place = self.place_of_minimap(canvas.use_page());
        let opacity = self.clearance(canvas).opacity_of(place);
        canvas.faded(opacity, |canvas| self.draw_chart(canvas, place));
    }

    fn place_of_minimap(&self, page: Vec2) -> Aabb {
        let planet = self.frame().scenery.focus.size();
        let size = (planet * (LARGEST_MAP / planet).min_element()).max(LEAST_MAP);
        let corner = vec2(page.x - MARGIN - size.x, MAP_TOP);
        Aabb::new(corner, corner + size)
    }

    /// The planet as it now is, in a box on the page. Of a dark one it shows only what has been seen.
    pub fn draw_chart(&self, canvas: &mut Canvas, place: Aabb) {
        draw_plan_view(canvas, self.frame(), place, self.survey().seen());
    }

    /// Where the ship, the orb and any cargo are on the page, at any time between the last two ticks.
    pub fn clearance(&self, canvas: &mut Canvas) -> Clearance {
        let page = canvas.use_page();
        let mut taken = Vec::new();
        for (frame, between_ticks) in self.frames().iter().zip([0.0, 1.0]) {
            let view = self.view(canvas, between_ticks);
            let on_page = |point: Vec2| {
                0.5 * page + (point - view.center()) * vec2(1.0, -1.0) * page / view.size()
            };
            let subjects = [Kind::Ship, Kind::Orb]
                .into_iter()
                .filter_map(|kind| frame.find(kind));
            let subjects = subjects.map(|it| Aabb::around(it.position, Vec2::splat(BERTH)));
            let cargo =
                Cargo::of(frame).map(|it| Aabb::of_points(it.outline).inflated(CARGO_BERTH));
            for bounds in subjects.chain(cargo) {
                for lap in laps(&frame.scenery, bounds, view) {
                    taken.push(Aabb::of_points(
                        [bounds.min + lap, bounds.max + lap].map(on_page),
                    ));
                }
            }
        }
        Clearance::new(page, taken)
    }

    /// An arrow at the page's edge, while the orb is still to be fetched and is out of view. It comes in
    /// from the edge as far as it must to clear the small map, the health bar and any captions.
    pub fn draw_orb_pointer(&self, canvas: &mut Canvas, clearance: &Clearance) {
        let page = canvas.use_page();
        let frame = self.frame();
        let orb = match frame.find(Kind::Orb) {
            Some(orb) if frame.orb != OrbState::Lifted => orb,
            _ => return,
        };
        let view = self.view(canvas, 1.0);
        let offset = frame.scenery.wrap.offset(view.center(), orb.position);
        // The page's y runs down.
        let from_middle = offset * vec2(1.0, -1.0) * page.x / view.size().x;
        let middle = page * 0.5;
        if Aabb::new(Vec2::ZERO, page).contains(middle + from_middle) {
            return;
        }
        let overshoot = (from_middle.abs() / (middle - POINTER_INSET)).max_element();
        let edge = middle + from_middle / overshoot;
        let mut panels = clearance.claimed().to_vec();
        panels.push(self.place_of_minimap(page));
        panels.extend(
            frame
                .health
                .map(|_| clearance.centred(HEALTH_SIZE, HEALTH_TOP)),
        );
        let is_clear = |at: &Vec2| {
            !panels
                .iter()
                .any(|it| it.inflated(POINTER_RADIUS).contains(*at))
        };
        let at = (0..(edge.distance(middle) / POINTER_STEP) as u16)
            .map(|step| edge.move_towards(middle, POINTER_STEP * f32::from(step)))
            .find(is_clear);
        let pose = Pose::new(at.unwrap_or(edge), Rotation::towards(from_middle));
        let draw = |canvas: &mut Canvas| {
            canvas.add_circle(Vec2::ZERO, 7.0).stroke(2.0, Ink::CYAN);
            canvas
                .add_loop([vec2(13.0, -8.0), vec2(25.0, 0.0), vec2(13.0, 8.0)])
                .fill(Ink::CYAN);
        };
        // It fades for the ship and its cargo, but not for the captions that it stands beside.
        let opacity = self
            .clearance(canvas)
            .opacity_of(Aabb::around(pose.position, Vec2::ZERO));
        canvas.faded(opacity, |canvas| canvas.at(pose, draw));
    }
}

fn draw_label(canvas: &mut Canvas, text: &str, x: f32) {
    canvas.text(text, vec2(x, 33.0), 12.0, Align::Left, Ink::GREY);
}

fn draw_fuel(canvas: &mut Canvas, frame: &Frame) {
    let is_low = frame.fuel < LOW_FUEL.min(LOW_PART_OF_TANK * frame.scenery.full_tank);
    let ink = if is_low { Ink::RED } else { Ink::GREEN };
    // Pods can fill the tank past what it began with.
    let full = frame.scenery.full_tank.max(frame.fuel).max(1.0);
    let gauge = |part: f32| Aabb::new(vec2(82.0, 20.0), vec2(82.0 + 190.0 * part, 33.0));
    draw_label(canvas, "FUEL", MARGIN);
    canvas.add_box(gauge(1.0)).fill(ink.faded(0.2));
    canvas.add_box(gauge(frame.fuel.max(0.0) / full)).fill(ink);
    let figure = frame.whole_fuel().to_string();
    canvas.text(&figure, vec2(284.0, 34.0), 16.0, Align::Left, ink);
}

fn draw_meltdown(canvas: &mut Canvas, left: Ticks, place: Aabb) {
    const PADDING: f32 = 14.0;
    let ground = Aabb::around(place.center(), 0.5 * place.size() - vec2(0.0, 7.0));
    canvas
        .add_box(ground)
        .fill_and_keep(Ink::NIGHT.towards(Ink::RED, 0.3))
        .stroke(1.6, Ink::RED);
    canvas.text(
        "MELTDOWN",
        vec2(place.min.x + PADDING, 33.0),
        13.0,
        Align::Left,
        Ink::WHITE,
    );
    let figure = format!("{:.1}", left.seconds());
    canvas.text(
        &figure,
        vec2(place.max.x - PADDING, 35.0),
        18.0,
        Align::Right,
        Ink::WHITE,
    );
}

/// It moves aside for the ship, and fades if there is no room.
fn draw_message(canvas: &mut Canvas, clearance: &mut Clearance, text: &str) {
    const PADDING: Vec2 = vec2(18.0, 8.0);
    const LINE_HEIGHT: f32 = 1.7 * MESSAGE_SIZE;
    const BASELINE: f32 = 0.5 * (LINE_HEIGHT + MESSAGE_SIZE);
    let page = clearance.page();
    let room = page.x - 2.0 * (LARGEST_MAP.x + MARGIN + 2.0 * PADDING.x);
    let lines = first_lines(text, MESSAGE_SIZE, room, MESSAGE_LINES);
    let widths = lines.iter().map(|line| text_width(line, MESSAGE_SIZE));
    let size = vec2(widths.fold(0.0, f32::max), LINE_HEIGHT * lines.len() as f32) + 2.0 * PADDING;
    let (place, opacity) =
        match clearance.claim(size, &[MESSAGE_TOP, page.y - MESSAGE_FOOT - size.y]) {
            Some(place) => (place, 1.0),
            None => (clearance.centred(size, MESSAGE_TOP), 0.35),
        };
    canvas.faded(opacity, |canvas| {
        canvas
            .add_box(place)
            .fill_and_keep(Ink::NIGHT.faded(0.8))
            .stroke(1.0, Ink::CYAN.faded(0.6));
        for (row, line) in (0u8..).zip(&lines) {
            let baseline = place.min.y + PADDING.y + BASELINE + LINE_HEIGHT * f32::from(row);
            let at = vec2(place.center().x, baseline);
            canvas.text(line, at, MESSAGE_SIZE, Align::Centre, Ink::WHITE);
        }
    });
}

fn draw_ships(canvas: &mut Canvas, ships: u32) {
    for ship in 0..ships.min(MAX_SHIPS_DRAWN) {
        let at = vec2(390.0 + 24.0 * ship as f32, 30.0);
        canvas.add_loop(HULL.map(|corner| at + corner * vec2(20.0, -20.0)));
    }
    canvas.stroke(1.6, Ink::WHITE);
    if ships > MAX_SHIPS_DRAWN {
        draw_label(canvas, &format!("+{}", ships - MAX_SHIPS_DRAWN), 502.0);
    }
}

/// A guardian's, as a row of cells between two fangs.
fn draw_health(canvas: &mut Canvas, health: f32, place: Aabb) {
    const CELL_GAP: f32 = 3.0;
    let (middle, height) = (place.center(), place.size().y);
    let ink = Ink::RED.towards(Ink::AMBER, 0.6 * (1.0 - health));
    let cells = Aabb::around(middle, 0.5 * place.size() - vec2(1.5 * height, 0.0));
    canvas
        .add_box(cells.inflated(CELL_GAP))
        .fill_and_keep(Ink::NIGHT.faded(0.8))
        .stroke(1.0, ink.faded(0.7));
    for (x, outward) in [(place.min.x, -1.0), (place.max.x, 1.0)] {
        let root = x - outward * 0.8 * height;
        canvas.add_loop([
            vec2(root, place.min.y),
            vec2(x, middle.y),
            vec2(root, place.max.y),
        ]);
    }
    canvas.fill(ink);
    let pitch = (cells.size().x + CELL_GAP) / f32::from(HEALTH_CELLS);
    for (part, ink) in [(1.0, ink.faded(0.16)), (health, ink)] {
        for cell in (0..HEALTH_CELLS).map(f32::from) {
            let fullness = (part * f32::from(HEALTH_CELLS) - cell).clamp(0.0, 1.0);
            let corner = cells.min + vec2(pitch * cell, 0.0);
            canvas.add_box(Aabb::new(
                corner,
                corner + vec2((pitch - CELL_GAP) * fullness, height),
            ));
        }
        canvas.fill(ink);
    }
}
