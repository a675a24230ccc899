//! Contacts between pieces: finding them, keeping their manifolds up to date, and reporting
//! touches.

mod contact;
mod list;
mod load;
mod manifold;
mod pair_map;
mod touches;

pub(crate) use contact::Contact;
pub(crate) use list::Contacts;
pub(crate) use manifold::manifold_of;
