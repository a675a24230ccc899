//! Operators on values of two types, where there is no doubt what is meant.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, Engine, INT, ImmutableString, NativeCallContext};

use super::values::to_whole;
use crate::script::call::{Answer, spend_on, weigh};
use crate::script::charging::VISIT_COST;

pub(in crate::script) fn register(engine: &mut Engine) {
    engine
        .register_fn(
            "+",
            |cx: NativeCallContext, text: ImmutableString, other: Dynamic| {
                joined(&text, &written(&cx, other)?)
            },
        )
        .register_fn(
            "+",
            |cx: NativeCallContext, other: Dynamic, text: ImmutableString| {
                joined(&written(&cx, other)?, &text)
            },
        )
        // Those two would also match this, ahead of rhai's own.
        .register_fn("+", |a: ImmutableString, b: ImmutableString| joined(&a, &b));

    // A level's parameters are all decimals, so that dividing one gives a decimal. They may still be
    // used to count, or as masks.
    for name in ["..", "range"] {
        on_wholes(engine, name, |from, to| Range {
            start: from,
            end: to,
        });
    }
    on_wholes(engine, "..=", RangeInclusive::new);
    on_wholes(engine, "&", |a, b| a & b);
    on_wholes(engine, "|", |a, b| a | b);
    // The rest hand over to rhai's own functions, with whole numbers.
    for name in ["<<", ">>"] {
        let shift = move |cx: NativeCallContext, a: Dynamic, b: Dynamic| {
            cx.call_fn::<INT>(name, (to_whole(&a)?, to_whole(&b)?))
        };
        engine
            .register_fn(name, move |cx: NativeCallContext, a: INT, b: f32| {
                shift(cx, a.into(), b.into())
            })
            .register_fn(name, move |cx: NativeCallContext, a: f32, b: INT| {
                shift(cx, a.into(), b.into())
            });
    }
    engine
        .register_fn(
            "range",
            |cx: NativeCallContext, from: INT, to: f32, step: INT| {
                cx.call_native_fn::<Dynamic>("range", (from, to_whole(&to.into())?, step))
            },
        )
        .register_fn(
            "range",
            |cx: NativeCallContext, from: INT, to: INT, step: f32| {
                cx.call_native_fn::<Dynamic>("range", (from, to, to_whole(&step.into())?))
            },
        )
        .register_fn("contains", |all: &mut Range<INT>, it: f32| {
            (all.start as f32..all.end as f32).contains(&it)
        })
        .register_fn("contains", |all: &mut RangeInclusive<INT>, it: f32| {
            (*all.start() as f32..=*all.end() as f32).contains(&it)
        });
    for name in ["get", "remove", "truncate", "chop"] {
        engine.register_fn(
            name,
            move |cx: NativeCallContext, list: &mut Array, place: f32| {
                at_place(&cx, name, list, place, None)
            },
        );
    }
    for name in ["pad", "insert", "set"] {
        engine.register_fn(
            name,
            move |cx: NativeCallContext, list: &mut Array, place: f32, item: Dynamic| {
                at_place(&cx, name, list, place, Some(item))
            },
        );
    }
}

/// Calls a list's method, with a decimal for its index or length.
fn at_place(
    cx: &NativeCallContext,
    method: &str,
    list: &mut Array,
    place: f32,
    mut item: Option<Dynamic>,
) -> Answer<Dynamic> {
    let mut place = Dynamic::from(to_whole(&place.into())?);
    let mut whole = Dynamic::from_array(std::mem::take(list));
    let mut arguments = vec![&mut whole, &mut place];
    arguments.extend(&mut item);
    let answer = cx.call_native_fn_raw(method, true, &mut arguments);
    *list = whole.try_cast().unwrap_or_default();
    answer
}

/// Registers an operator on two whole numbers for when one or both is a decimal.
fn on_wholes<T: Clone + Send + Sync + 'static>(
    engine: &mut Engine,
    name: &str,
    operator: fn(INT, INT) -> T,
) {
    let mixed =
        move |a: Dynamic, b: Dynamic| -> Answer<T> { Ok(operator(to_whole(&a)?, to_whole(&b)?)) };
    engine
        .register_fn(name, move |a: INT, b: f32| mixed(a.into(), b.into()))
        .register_fn(name, move |a: f32, b: INT| mixed(a.into(), b.into()))
        .register_fn(name, move |a: f32, b: f32| mixed(a.into(), b.into()));
}

/// As it would be between `${` and `}`.
fn written(cx: &NativeCallContext, value: Dynamic) -> Answer<ImmutableString> {
    spend_on(weigh(&value)?.values as usize, VISIT_COST)?;
    cx.call_native_fn(rhai::FUNC_TO_STRING, (value,))
}

fn joined(a: &str, b: &str) -> Answer<Dynamic> {
    let text = Dynamic::from([a, b].concat());
    weigh(&text).map(|_| text)
}
