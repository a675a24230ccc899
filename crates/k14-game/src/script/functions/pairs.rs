//! A level cannot tell a list of two numbers from a point, so a vector can be read as a list.

use std::any::TypeId;

use k14_geom::Vec2;
use rhai::{Dynamic, Engine, EvalAltResult, INT, Module, NativeCallContext, Position};

use crate::script::call::{Answer, spend_on};
use crate::script::charging::VISIT_COST;

// The functions that leave a list as it is, by how many other arguments they take.
const WITH_NONE: [&str; 3] = ["is_empty", "order", "order_desc"];
const WITH_ONE: [&str; 14] = [
    "all",
    "contains",
    "extract",
    "filter",
    "find",
    "find_map",
    "get",
    "index_of",
    "map",
    "order",
    "order_by",
    "reduce",
    "reduce_rev",
    "some",
];
const WITH_TWO: [&str; 7] = [
    "extract",
    "find",
    "find_map",
    "index_of",
    "reduce",
    "reduce_rev",
    "zip",
];

pub(in crate::script) fn register(engine: &mut Engine) {
    let mut iterators = Module::new();
    iterators.set_iter(TypeId::of::<Vec2>(), |pair| {
        let pair = pair.try_cast::<Vec2>().unwrap_or_default();
        Box::new(pair.to_array().map(Dynamic::from_float).into_iter())
    });
    engine
        .register_global_module(iterators.into())
        // Inside a list, it is otherwise printed as only `vec`.
        .register_fn("to_debug", |pair: &mut Vec2| pair.to_string())
        .register_fn("len", |_: &mut Vec2| -> INT { 2 })
        .register_get("len", |_: &mut Vec2| -> INT { 2 })
        .register_get("is_empty", |_: &mut Vec2| false)
        .register_indexer_get(|pair: &mut Vec2, index: INT| -> Answer<f32> {
            match index {
                0 | -2 => Ok(pair.x),
                1 | -1 => Ok(pair.y),
                _ => Err(EvalAltResult::ErrorArrayBounds(2, index, Position::NONE).into()),
            }
        });
    for name in WITH_NONE {
        engine.register_fn(name, move |cx: NativeCallContext, pair: Vec2| {
            as_list(&cx, name, pair, &mut [])
        });
    }
    for name in WITH_ONE {
        engine.register_fn(
            name,
            move |cx: NativeCallContext, pair: Vec2, a: Dynamic| as_list(&cx, name, pair, &mut [a]),
        );
    }
    for name in WITH_TWO {
        engine.register_fn(
            name,
            move |cx: NativeCallContext, pair: Vec2, a: Dynamic, b: Dynamic| {
                as_list(&cx, name, pair, &mut [a, b])
            },
        );
    }
}

fn as_list(
    cx: &NativeCallContext,
    method: &str,
    pair: Vec2,
    others: &mut [Dynamic],
) -> Answer<Dynamic> {
    let items = pair.to_array().map(Dynamic::from_float);
    // The probes took it for one value.
    spend_on(items.len(), VISIT_COST)?;
    let mut list = Dynamic::from_array(items.into());
    let mut arguments = vec![&mut list];
    arguments.extend(others);
    cx.call_native_fn_raw(method, true, &mut arguments)
}
