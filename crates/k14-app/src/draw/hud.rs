//! The gauges over a flight. Places and sizes are in page units.

use k14_game::{Frame, Kind, OrbState};
use k14_geom::{Aabb, Pose, Rotation, Vec2, vec2};

use super::clearance::Clearance;
use super::joints::Cargo;
use super::pattern::laps;
use super::plan_view::draw_plan_view;
use super::stage::Stage;
use crate::canvas::{Align, Canvas, Ink};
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
const MELTDOWN_SIZE: Vec2 = vec2(380.0, 34.0);
const MELTDOWN_TOP: f32 = 80.0;
/// Panels keep this many metres from the centre of the ship or the orb, which allows for the shield and for a
/// shake; and this many from the edge of cargo.
const BERTH: f32 = 1.3;
const CARGO_BERTH: f32 = 0.3;

impl Stage {
    pub fn draw_hud(&self, canvas: &mut Canvas) {
        let page = canvas.use_page();
        let frame = self.frame();
        canvas
            .add_box(Aabb::new(Vec2::ZERO, vec2(page.x, BAR_HEIGHT)))
            .fill(Ink::NIGHT.faded(0.6));
        draw_fuel(canvas, frame);
        draw_ships(canvas, frame.ships);

        let middle = 0.5 * page.x;
        let time = frame.tick.to_string();
        canvas.text(&time, vec2(middle, 35.0), 18.0, Align::Centre, Ink::WHITE);
        draw_label(canvas, "SCORE", page.x - 205.0);
        let score = frame.score.to_string();
        let right = page.x - MARGIN;
        canvas.text(&score, vec2(right, 35.0), 18.0, Align::Right, Ink::AMBER);
        let mut clearance = self.clearance(canvas);
        if let Some(health) = frame.health {
            let place = clearance.centred(HEALTH_SIZE, HEALTH_TOP);
            canvas.faded(clearance.opacity_of(place), |canvas| {
                draw_health(canvas, health, place)
            });
        }
        if let Some(left) = frame.meltdown
            && let Some(place) =
                clearance.claim(MELTDOWN_SIZE, &[MELTDOWN_TOP, page.y - MELTDOWN_TOP])
        {
            let warning = format!("MELTDOWN {:.1}", left.seconds());
            canvas.text(
                &warning,
                vec2(middle, place.max.y - 6.0),
                30.0,
                Align::Centre,
                Ink::RED,
            );
        }
        self.draw_orb_pointer(canvas, page, &clearance);
    }

    /// The small map, which the dark rounds of Arcade do without.
    pub fn draw_minimap(&self, canvas: &mut Canvas) {
        let page = canvas.use_page();
        let planet = self.frame().scenery.focus.size();
        let size = (planet * (LARGEST_MAP / planet).min_element()).max(LEAST_MAP);
        let corner = vec2(page.x - MARGIN - size.x, MAP_TOP);
        let place = Aabb::new(corner, corner + size);
        let opacity = self.clearance(canvas).opacity_of(place);
        canvas.faded(opacity, |canvas| self.draw_chart(canvas, place));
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

    /// An arrow at the page's edge, while the orb is still to be fetched and is out of view or under
    /// the gauges.
    fn draw_orb_pointer(&self, canvas: &mut Canvas, page: Vec2, clearance: &Clearance) {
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
        if Aabb::new(vec2(0.0, BAR_HEIGHT), page).contains(middle + from_middle) {
            return;
        }
        let overshoot = (from_middle.abs() / (middle - POINTER_INSET)).max_element();
        let pose = Pose::new(
            middle + from_middle / overshoot,
            Rotation::towards(from_middle),
        );
        let draw = |canvas: &mut Canvas| {
            canvas.add_circle(Vec2::ZERO, 7.0).stroke(2.0, Ink::CYAN);
            canvas
                .add_loop([vec2(13.0, -8.0), vec2(25.0, 0.0), vec2(13.0, 8.0)])
                .fill(Ink::CYAN);
        };
        let opacity = clearance.opacity_of(Aabb::around(pose.position, Vec2::ZERO));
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
