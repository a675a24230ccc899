//! The map of a flight that has been paused, as large as the window.

use k14_geom::{Aabb, Vec2, vec2};

use crate::canvas::{Canvas, Ink};
use crate::draw::MapKey;
use crate::ui::buttons::Nav;
use crate::ui::flying::SharedFlight;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;

/// In page units. The key goes under the map.
const MARGIN: f32 = 28.0;
const KEY_GAP: f32 = 8.0;
/// It is left for the way back.
const FOOT: f32 = 46.0;

pub struct Chart(pub SharedFlight);

impl Screen for Chart {
    fn handle(&mut self, event: Event, _services: &mut Services) -> Transition {
        match event.nav() {
            Some(Nav::Back | Nav::Choose) => Transition::Close,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, _services: &Services) {
        let flight = self.0.borrow();
        let page = canvas.use_page();
        canvas.wash(Ink::NIGHT.faded(0.92));
        let key = MapKey::new(flight.frame(), flight.level(), page.x - 2.0 * MARGIN);
        let key_top = page.y - FOOT - key.height();
        let place = Aabb::new(
            Vec2::splat(MARGIN),
            vec2(page.x - MARGIN, key_top - KEY_GAP),
        );
        flight.stage.draw_chart(canvas, place);
        key.draw(canvas, vec2(0.5 * page.x, key_top));
    }
}
