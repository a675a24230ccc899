//! How each theme looks: one module each. Lengths are in metres.

mod art;
mod parts;

mod abyss;
mod crystal;
mod foundry;
mod moon;
mod quarry;

use art::{Art, Tones};
pub use art::{SUN, Setting};
use k14_game::{Scenery, Theme};
use k14_geom::Aabb;

fn art_of(theme: Theme) -> &'static Art {
    match theme {
        Theme::Quarry => &quarry::ART,
        Theme::Crystal => &crystal::ART,
        Theme::Foundry => &foundry::ART,
        Theme::Abyss => &abyss::ART,
        _ => &moon::ART,
    }
}

impl Setting {
    pub fn new(scenery: &Scenery, view: Aabb, seconds: f32) -> Self {
        let art = art_of(scenery.theme);
        Self {
            art,
            tones: Tones::new(art, scenery),
            period: scenery.bounds.size().x,
            view,
            eye: view.center(),
            seconds,
        }
    }
}
