//! The map of a flight that has been paused, as large as the window.

use k14_geom::{Aabb, vec2};

use crate::canvas::{Canvas, Ink};
use crate::draw::draw_key;
use crate::ui::buttons::Nav;
use crate::ui::flying::SharedFlight;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;

/// In page units. The key goes under the map.
const MARGIN: f32 = 28.0;
const FOOT: f32 = 84.0;
const KEY_RISE: f32 = 62.0;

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
        let place = Aabb::new(vec2(MARGIN, MARGIN), page - vec2(MARGIN, FOOT));
        flight.stage.draw_chart(canvas, place);
        draw_key(
            canvas,
            flight.frame(),
            vec2(0.5 * page.x, page.y - KEY_RISE),
        );
    }
}
