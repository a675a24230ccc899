//! The gauges over a flight. Places and sizes are in page units.

use k14_game::{Frame, Kind, OrbState};
use k14_geom::{Aabb, Pose, Rotation, Vec2, vec2};

use super::map::draw_thumbnail;
use super::stage::Stage;
use crate::canvas::{Align, Canvas, Ink};
use crate::kinds::ship::HULL;

const LOW_FUEL: f32 = 150.0;
const MAX_SHIPS_DRAWN: u32 = 5;
const MARGIN: f32 = 24.0;
const BAR_HEIGHT: f32 = 52.0;
/// The pointer to the orb keeps this far from the page's edges.
const POINTER_INSET: Vec2 = vec2(44.0, 80.0);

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
        if let Some(left) = frame.meltdown {
            let warning = format!("MELTDOWN {:.1}", left.seconds());
            canvas.text(&warning, vec2(middle, 105.0), 30.0, Align::Centre, Ink::RED);
        }
        self.draw_orb_pointer(canvas, page);
    }

    /// The small map, which the dark rounds of Arcade do without.
    pub fn draw_minimap(&self, canvas: &mut Canvas) {
        let page = canvas.use_page();
        let place = Aabb::new(vec2(page.x - 204.0, 66.0), vec2(page.x - MARGIN, 176.0));
        draw_thumbnail(canvas, self.frame(), place);
    }

    /// An arrow at the page's edge, while the orb is still to be fetched and is out of view.
    fn draw_orb_pointer(&self, canvas: &mut Canvas, page: Vec2) {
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
        if (from_middle.abs() / middle).max_element() <= 1.0 {
            return;
        }
        let overshoot = (from_middle.abs() / (middle - POINTER_INSET)).max_element();
        let pose = Pose::new(
            middle + from_middle / overshoot,
            Rotation::towards(from_middle),
        );
        canvas.at(pose, |canvas| {
            canvas.add_circle(Vec2::ZERO, 7.0).stroke(2.0, Ink::CYAN);
            canvas
                .add_loop([vec2(13.0, -8.0), vec2(25.0, 0.0), vec2(13.0, 8.0)])
                .fill(Ink::CYAN);
        });
    }
}

fn draw_label(canvas: &mut Canvas, text: &str, x: f32) {
    canvas.text(text, vec2(x, 33.0), 12.0, Align::Left, Ink::GREY);
}

fn draw_fuel(canvas: &mut Canvas, frame: &Frame) {
    let is_low = frame.fuel < LOW_FUEL;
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
