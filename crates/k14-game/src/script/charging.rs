//! Evaluating the [probes](crate::program::probe) in a script's tree.

use std::cell::Cell;

use rhai::{Dynamic, Engine, EvalContext, Expression, INT, ImmutableString};

use super::call::{
    Answer, LAST_NOTHING, METER, Meter, place_verdict, spend, spend_on, spend_operation, stop,
    weigh,
};
use super::size::{BULK_PER_OPERATION, is_plain};
use crate::program::Flaw;
use crate::program::probe::{BODY, Body, PROBE, Place, Probe, Role};

/// Every way that rhai can recurse far passes through probes, so this bounds the stack that it takes.
const MAX_DEPTH: u32 = 128;

// Costs are in operations.
const BODY_COST: u32 = 10;
/// A call from one of rhai's functions, which keep no cache of look-ups.
pub(super) const VISIT_COST: u32 = 30;
/// `+=` and the like on types that have no such operator, where rhai tries `+` after.
const FALLBACK_COST: u32 = 30;
/// Finding a letter of a text takes one for this many of its bytes, and changing it one for each.
const TEXT_BYTES_PER_OPERATION: u32 = 8;

pub(super) fn register(engine: &mut Engine) {
    let unparsed = |_: &[_], _: &str, _: &mut Dynamic| Ok(None);
    engine
        .on_progress(|_| spend_operation().err().map(|_| Dynamic::UNIT))
        .register_custom_syntax_with_state_raw(PROBE, unparsed, false, run_probe)
        .register_custom_syntax_with_state_raw(BODY, unparsed, false, run_body);
}

fn run_body(cx: &mut EvalContext, _: &[Expression], state: &Dynamic) -> Answer<Dynamic> {
    let body = state.read_lock::<Body>().expect("it was made with one");
    spend(BODY_COST)?;
    cx.global_runtime_state_mut().always_search_scope |= body.is_miscounted;
    evaluate(cx, &Expression::from(&*body.expr))
}

fn run_probe(cx: &mut EvalContext, inputs: &[Expression], state: &Dynamic) -> Answer<Dynamic> {
    let expr = &inputs[0];
    let result = match state.read_lock::<Probe>() {
        Some(probe) => evaluate_and_charge(cx, expr, &probe),
        None => evaluate(cx, expr).and_then(|value| match is_plain(&value) {
            true => Ok(value),
            false => weigh(&value).map(|_| value),
        }),
    };
    result.inspect_err(|_| place_verdict(expr.position().line()))
}

fn evaluate(cx: &mut EvalContext, expr: &Expression) -> Answer<Dynamic> {
    let depth = METER.with(|meter| meter.depth.replace(meter.depth.get() + 1));
    if depth >= MAX_DEPTH {
        return too_deep();
    }
    let result = cx.eval_expression_tree(expr);
    METER.with(|meter| meter.depth.set(depth));
    result
}

#[cold]
fn too_deep() -> Answer<Dynamic> {
    stop(Flaw::new(
        format!("calls and expressions are more than {MAX_DEPTH} deep inside one another"),
        "work the inner parts out first, each with a `let`",
    ))
}

fn evaluate_and_charge(cx: &mut EvalContext, expr: &Expression, probe: &Probe) -> Answer<Dynamic> {
    spend(probe.toll)?;
    let totals = |meter: &Meter| [&meter.values, &meter.bulk, &meter.splices].map(Cell::get);
    let before = METER.with(totals);
    if probe.movers + probe.visitors > 0 {
        weigh_receiver(cx, probe)?;
    }
    // A script can catch an error, so what led up to one is charged too.
    let result = evaluate(cx, expr);
    let after = METER.with(totals);
    let [values, bulk, splices] = [0, 1, 2].map(|index| after[index].wrapping_sub(before[index]));

    // All that its functions had to work on was either the receiver or was made along the way, and so
    // has just been weighed.

    spend_on(
        (probe.movers + probe.visitors) as usize,
        bulk / BULK_PER_OPERATION,
    )?;
    spend_on(probe.visitors as usize, values.saturating_mul(VISIT_COST))?;
    charge_for_texts(cx, probe, splices > 0)?;
    if probe.role != Role::Assignment {
        return put_to_use(result?, probe);
    }
    if result.is_err() && look_at_receiver(cx, probe, Dynamic::is_unit) == Some(true) {
        LAST_NOTHING.set(probe.source.clone());
    }
    result
}

/// rhai indexes and changes a text in place, where no probe sees it, so any that the call has met is
/// taken to be the one.
fn charge_for_texts(cx: &EvalContext, probe: &Probe, has_spliced: bool) -> Answer<()> {
    let is_change = probe.role == Role::Assignment;
    let longest = METER.with(|meter| meter.longest_text.get());
    if is_change && has_spliced {
        weigh_receiver(cx, probe)?;
        spend(if probe.subtracts { longest / 2 } else { 0 })?;
    }
    if probe.indexes == 0 || longest < TEXT_BYTES_PER_OPERATION {
        return Ok(());
    }
    let is_container = look_at_receiver(cx, probe, |it| it.is_array() || it.is_map());
    let indexes = probe.indexes - u32::from(is_container == Some(true));
    spend_on(
        indexes as usize,
        if is_change {
            longest
        } else {
            longest / TEXT_BYTES_PER_OPERATION
        },
    )
}

fn put_to_use(value: Dynamic, probe: &Probe) -> Answer<Dynamic> {
    if value.is_unit() && probe.source.is_some() {
        LAST_NOTHING.set(probe.source.clone());
    }
    let values = match is_plain(&value) {
        true => 1,
        false => weigh(&value)?.values,
    };
    let count_splice = || METER.with(|meter| meter.splices.set(meter.splices.get() + 1));
    match probe.role {
        Role::Visited if value.is_array() || value.is_map() => {
            spend_on(values as usize, VISIT_COST)?
        }
        Role::Visited if value.is_string() => spend_on(values as usize - 1, VISIT_COST / 2)?,
        Role::Added if value.is_string() || value.is_char() => count_splice(),
        Role::Added if value.is_variant() => spend(FALLBACK_COST)?,
        // A range, which takes a slice of a text.
        Role::Index if value.is_variant() => count_splice(),
        // A level's parameters are all decimals, and may well be used to count.
        Role::Index => {
            if let Ok(decimal) = value.as_float()
                && decimal.fract() == 0.0
            {
                return Ok(Dynamic::from_int(decimal as INT));
            }
        }
        _ => {}
    }
    Ok(value)
}

fn weigh_receiver(cx: &EvalContext, probe: &Probe) -> Answer<()> {
    look_at_receiver(cx, probe, |it| weigh(it).map(drop)).unwrap_or(Ok(()))
}

fn look_at_receiver<T>(cx: &EvalContext, probe: &Probe, look: fn(&Dynamic) -> T) -> Option<T> {
    let Place { variable, fields } = probe.receiver.as_ref()?;
    let root = match variable {
        Some(name) => cx.scope().get(name),
        None => cx.this_ptr(),
    };
    look_within(root?, fields, look)
}

/// Follows the fields for as long as they are a map's.
fn look_within<T>(
    value: &Dynamic,
    fields: &[ImmutableString],
    look: fn(&Dynamic) -> T,
) -> Option<T> {
    match (fields, value.as_map_ref()) {
        ([field, rest @ ..], Ok(map)) => look_within(map.get(field.as_str())?, rest, look),
        _ => Some(look(value)),
    }
}
