//! From format 2 on, `[x, y]` serves for a vector in format 1's functions too.

use k14_geom::Vec2;
use rhai::{Array, Dynamic};

use super::table::{Function, function};
use super::values::to_point;
use super::{body, looking};
use crate::script::call::Answer;

pub(super) const FUNCTIONS: &[Function] = &[
    function!(TWO, "set_position", |it: Array| body::set_position(listed(
        it
    )?)),
    function!(TWO, "set_velocity", |it: Array| body::set_velocity(listed(
        it
    )?)),
    function!(TWO, "push", |it: Array| body::push(listed(it)?)),
    function!(TWO, "show_line", |it: Array| listed(it)
        .map(body::show_line)),
    function!(TWO, "peek", peek),
    function!(TWO, "peek", peek_for),
    function!(TWO, "raycast", raycast),
    function!(TWO, "offset", offset),
    function!(TWO, "dot", dot),
];

fn listed(pair: Array) -> Answer<Vec2> {
    to_point(&pair.into())
}

fn peek(from: Array, heading: Dynamic, fov: Dynamic, distance: Dynamic) -> Answer<Array> {
    looking::peek(listed(from)?, heading, fov, distance)
}

fn peek_for(
    from: Array,
    heading: Dynamic,
    fov: Dynamic,
    distance: Dynamic,
    mask: Dynamic,
) -> Answer<Array> {
    looking::peek_for(listed(from)?, heading, fov, distance, mask)
}

fn raycast(from: Dynamic, to: Dynamic, mask: Dynamic) -> Answer<Dynamic> {
    looking::raycast(to_point(&from)?, to_point(&to)?, mask)
}

fn offset(from: Dynamic, to: Dynamic) -> Answer<Vec2> {
    Ok(looking::offset(to_point(&from)?, to_point(&to)?))
}

fn dot(a: Dynamic, b: Dynamic) -> Answer<f32> {
    Ok(to_point(&a)?.dot(to_point(&b)?))
}
