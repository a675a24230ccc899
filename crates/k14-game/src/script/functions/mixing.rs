//! Operators on values of two types, where there is no doubt what is meant.

use std::ops::{Range, RangeInclusive};

use rhai::{Dynamic, Engine, INT, ImmutableString, NativeCallContext};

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
