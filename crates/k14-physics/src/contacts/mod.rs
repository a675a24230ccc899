//! Contacts between pieces: finding them, keeping their manifolds up to date, and reporting
//! touches.

mod apart;
mod contact;
mod edits;
mod list;
mod load;
mod manifold;
mod pair_map;
mod scratch;
mod touches;
mod update;

pub(crate) use contact::Contact;
pub(crate) use list::Contacts;
pub(crate) use manifold::manifold_of;
