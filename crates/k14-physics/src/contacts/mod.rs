//! Contacts between pieces: finding them, keeping their manifolds up to date, and reporting
//! touches.

mod apart;
mod arrival;
mod blows;
mod contact;
mod edits;
mod list;
mod load;
mod manifold;
mod one_way;
mod present;
mod response;
mod scratch;
mod touches;
mod update;

pub(crate) use contact::Contact;
pub(crate) use list::Contacts;
pub(crate) use manifold::{is_on_upper_side, manifold_of};
pub(crate) use touches::FreshTouch;
#[cfg(feature = "serde")]
pub(crate) use {
    apart::Apart,
    contact::{ContactPoint, Response},
    list::Place,
    load::MAX_STEPS_LOADED,
    touches::{OpenTouch, Touches},
};
