use k14_game::{Kind, OrbState};
use k14_geom::{Aabb, Pose, Rotation, Vec2, vec2};

use super::sprites::HULL;
use super::{Align, Canvas, Ink, Stage, draw_thumbnail};

const LOW_FUEL: f32 = 150.0;
const MARGIN: f32 = 24.0;

impl Stage {
    pub fn draw_hud(&self, canvas: &mut Canvas) {
        let (page, frame) = (canvas.use_page(), self.frame());
        canvas
            .add_box(Aabb::new(Vec2::ZERO, vec2(page.x, 52.0)))
            .fill(Ink::NIGHT.faded(0.6));
        let label = |canvas: &mut Canvas, text: &str, x: f32| {
            canvas.text(text, vec2(x, 33.0), 12.0, Align::Left, Ink::GREY)
        };

        let (ink, full) = (
            if frame.fuel < LOW_FUEL {
                Ink::RED
            } else {
                Ink::GREEN
            },
            self.level.fuel().max(frame.fuel).max(1.0),
        );
        let gauge = |part: f32| Aabb::new(vec2(82.0, 20.0), vec2(82.0 + 190.0 * part, 33.0));
        label(canvas, "FUEL", MARGIN);
        canvas.add_box(gauge(1.0)).fill(ink.faded(0.2));
        canvas.add_box(gauge(frame.fuel.max(0.0) / full)).fill(ink);
        canvas.text(
            &format!("{:.0}", frame.fuel.ceil()),
            vec2(284.0, 34.0),
            16.0,
            Align::Left,
            ink,
        );
        for ship in 0..frame.ships.min(5) {
            canvas.add_loop(
                HULL.map(|point| {
                    vec2(390.0 + 24.0 * ship as f32, 30.0) + point * vec2(20.0, -20.0)
                }),
            );
        }
        canvas.stroke(1.6, Ink::WHITE);
        if frame.ships > 5 {
            label(canvas, &format!("+{}", frame.ships - 5), 502.0);
        }
        canvas.text(
            &frame.tick.to_string(),
            vec2(0.5 * page.x, 35.0),
            18.0,
            Align::Centre,
            Ink::WHITE,
        );
        label(canvas, "SCORE", page.x - 205.0);
        canvas.text(
            &frame.score.to_string(),
            vec2(page.x - MARGIN, 35.0),
            18.0,
            Align::Right,
            Ink::AMBER,
        );
        if let Some(left) = frame.meltdown {
            canvas.text(
                &format!("MELTDOWN {:.1}", left.seconds()),
                vec2(0.5 * page.x, 105.0),
                30.0,
                Align::Centre,
                Ink::RED,
            );
        }
        self.draw_orb_pointer(canvas, page);
    }

    /// The small map, which the dark rounds of Arcade do without.
    pub fn draw_minimap(&self, canvas: &mut Canvas) {
        let page = canvas.use_page();
        draw_thumbnail(
            canvas,
            &self.level,
            &self.frame().sprites,
            Aabb::new(vec2(page.x - 204.0, 66.0), vec2(page.x - MARGIN, 176.0)),
        );
    }

    fn draw_orb_pointer(&self, canvas: &mut Canvas, page: Vec2) {
        let Some(orb) = self
            .frame()
            .find(Kind::Orb)
            .filter(|_| self.frame().orb != OrbState::Lifted)
        else {
            return;
        };
        let view = self.view(canvas, 1.0);
        let offset = self
            .level
            .planet()
            .wrap()
            .offset(view.center(), orb.position);
        let (on_page, edge) = (
            offset * vec2(1.0, -1.0) * page.x / view.size().x,
            page * 0.5 - vec2(44.0, 80.0),
        );
        if (on_page.abs() / (page * 0.5)).max_element() > 1.0 {
            let at = page * 0.5 + on_page / (on_page.abs() / edge).max_element();
            canvas.at(Pose::new(at, Rotation::towards(on_page)), |canvas| {
                canvas.add_circle(Vec2::ZERO, 7.0).stroke(2.0, Ink::CYAN);
                canvas
                    .add_loop([vec2(13.0, -8.0), vec2(25.0, 0.0), vec2(13.0, 8.0)])
                    .fill(Ink::CYAN);
            });
        }
    }
}
