//! How each kind of entity looks: one module each. Every kind has a shape of its own, so
//! that none is told by colour alone.

mod badge;
mod borrowed;
mod look;
pub mod parts;
mod stencil;

mod barrel;
mod bullet;
mod checkpoint;
mod crate_box;
mod custom;
mod door;
mod drone;
mod fuel;
mod laser;
pub mod orb;
mod pad;
mod plate;
mod reactor;
mod rock;
pub mod ship;
mod switch;
pub mod tractor;
mod turret;

pub use badge::Badge;
pub use borrowed::draw_borrowed;
pub use custom::is_visible;
use k14_game::Kind;
pub use look::{Effect, Figure, Layer, Look, MapSpot};

const ALL: &[&Look] = &[
    &ship::LOOK,
    &orb::LOOK,
    &fuel::LOOK,
    &turret::LOOK,
    &bullet::LOOK,
    &reactor::LOOK,
    &laser::LOOK,
    &door::LOOK,
    &switch::LOOK,
    &checkpoint::LOOK,
    &tractor::LOOK,
    &rock::LOOK,
    &crate_box::LOOK,
    &barrel::LOOK,
    &plate::LOOK,
    &pad::LOOK,
    &drone::LOOK,
];

pub fn look_of(kind: Kind) -> &'static Look {
    match kind {
        Kind::Custom(_) => &custom::LOOK,
        _ => ALL
            .iter()
            .find(|look| look.kind == kind)
            .unwrap_or(&&custom::STRANGER),
    }
}
