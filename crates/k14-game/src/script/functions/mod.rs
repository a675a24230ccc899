//! [`Context`](crate::Context), as scripts see it. docs/scripting.md lists these in the same
//! groups.

mod acting;
mod body;
mod burial;
pub(super) mod directing;
pub(super) mod drawing;
pub(super) mod joints;
pub(super) mod lists;
mod looking;
mod machines;
mod maths;
pub(super) mod mixing;
mod others;
pub(super) mod pairs;
mod points;
pub(super) mod sending;
mod settings;
mod table;
mod values;

pub(super) use acting::spend_on_body;
pub(super) use machines::{look_up, not_a};
pub(super) use settings::check_key;
pub(super) use table::{Function, function};
pub(super) use values::{describe_collision, register_types, to_angle, to_point};

pub(super) const ALL: &[&[Function]] = &[
    body::FUNCTIONS,
    looking::FUNCTIONS,
    acting::FUNCTIONS,
    machines::FUNCTIONS,
    others::FUNCTIONS,
    sending::FUNCTIONS,
    joints::FUNCTIONS,
    drawing::FUNCTIONS,
    directing::FUNCTIONS,
    maths::FUNCTIONS,
    points::FUNCTIONS,
];
