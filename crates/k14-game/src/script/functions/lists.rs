//! Those of rhai's functions on lists that could panic, or do far more than they are given. These
//! take their place.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, INT, NativeCallContext};

use crate::script::call::{Answer, spend, spend_on, weigh};
use crate::script::charging::VISIT_COST;
use crate::script::size::MAX_VALUES;

pub(in crate::script) fn register(engine: &mut Engine) {
    let by_name =
        |cx: NativeCallContext, list: &mut Array, name: &str| sort_by(cx, list, FnPtr::new(name)?);
    let ordered = |is_rising| {
        move |mut list: Array| -> Answer<Array> { sort(&mut list, is_rising).map(|()| list) }
    };
    let ordered_by = |cx: NativeCallContext, mut list: Array, order: FnPtr| -> Answer<Array> {
        sort_by(cx, &mut list, order).map(|()| list)
    };
    engine
        .register_fn("sort", |list: &mut Array| sort(list, true))
        .register_fn("sort_desc", |list: &mut Array| sort(list, false))
        .register_fn("sort", sort_by)
        .register_fn("sort", by_name)
        .register_fn("sort_by", sort_by)
        .register_fn("order", ordered(true))
        .register_fn("order_desc", ordered(false))
        .register_fn("order", ordered_by)
        .register_fn("order_by", ordered_by)
        .register_fn("pad", pad)
        .register_fn("index_of", index_of)
        .register_fn(
            "index_of",
            |cx: NativeCallContext, list: &mut Array, value: Dynamic| index_of(cx, list, value, 0),
        )
        .register_fn(
            "contains",
            |cx: NativeCallContext, list: &mut Array, value: Dynamic| {
                index_of(cx, list, value, 0).map(|index| index >= 0)
            },
        );
}

fn sort(list: &mut Array, is_rising: bool) -> Answer<()> {
    merge_sort(list, &mut |a, b| {
        spend(1)?;
        let order = natural_order(a, b).ok_or(
            "only a list of numbers or of texts sorts by itself; give `sort` a closure, such as \
             `|a, b| a.distance - b.distance`",
        )?;
        Ok(if is_rising {
            order.is_lt()
        } else {
            order.is_gt()
        })
    })
}

/// What is not a number comes after all that are.
fn natural_order(a: &Dynamic, b: &Dynamic) -> Option<Ordering> {
    let decimal = |it: &Dynamic| it.as_float().or(it.as_int().map(|it| it as f32)).ok();
    if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        Some(a.cmp(&b))
    } else if let (Some(a), Some(b)) = (decimal(a), decimal(b)) {
        Some(a.partial_cmp(&b).unwrap_or(a.is_nan().cmp(&b.is_nan())))
    } else if let (Ok(a), Ok(b)) = (a.as_immutable_string_ref(), b.as_immutable_string_ref()) {
        Some(a.as_str().cmp(b.as_str()))
    } else if let (Ok(a), Ok(b)) = (a.as_char(), b.as_char()) {
        Some(a.cmp(&b))
    } else if let (Ok(a), Ok(b)) = (a.as_bool(), b.as_bool()) {
        Some(a.cmp(&b))
    } else {
        (a.is_unit() && b.is_unit()).then_some(Ordering::Equal)
    }
}

/// `order` gives true, or less than zero, if its first argument comes first.
fn sort_by(cx: NativeCallContext, list: &mut Array, order: FnPtr) -> Answer<()> {
    merge_sort(list, &mut |a, b| {
        spend(VISIT_COST)?;
        weigh(a).and(weigh(b))?;
        Ok(match order.call_raw(&cx, None, [a.clone(), b.clone()]) {
            Ok(answer) => answer.as_bool().unwrap_or_else(|_| {
                natural_order(&answer, &Dynamic::ZERO).is_some_and(Ordering::is_lt)
            }),
            // Format 1's scripts carry on after this.
            Err(error) if error.is_catchable() => false,
            Err(error) => return Err(error),
        })
    })
}

type ComesBefore<'a> = &'a mut dyn FnMut(&Dynamic, &Dynamic) -> Answer<bool>;

/// A stable sort. The standard one may panic if the order contradicts itself, and what it then does
/// may change with the compiler.
fn merge_sort(list: &mut Array, comes_before: ComesBefore<'_>) -> Answer<()> {
    let mut order = Vec::from_iter(0..list.len());
    let mut width = 1;
    while width < order.len() {
        let mut merged = Vec::with_capacity(order.len());
        for pair in order.chunks(2 * width) {
            let (mut left, mut right) = pair.split_at(width.min(pair.len()));
            while let ([a, after_a @ ..], [b, after_b @ ..]) = (left, right) {
                if comes_before(&list[*b], &list[*a])? {
                    merged.push(*b);
                    right = after_b;
                } else {
                    merged.push(*a);
                    left = after_a;
                }
            }
            merged.extend(left.iter().chain(right));
        }
        order = merged;
        width *= 2;
    }
    *list = order.into_iter().map(|index| list[index].take()).collect();
    Ok(())
}

fn pad(list: &mut Array, length: INT, item: Dynamic) -> Answer<()> {
    // Any longer is too large all the same, and the script is stopped for that below.
    let length = length.clamp(0, MAX_VALUES.into()) as usize;
    while list.len() < length {
        weigh(&item).and(spend(1))?;
        list.push(item.clone());
    }
    let whole = Dynamic::from_array(std::mem::take(list));
    let size = weigh(&whole);
    *list = whole.cast();
    size.map(drop)
}

/// A negative `start` counts from the end.
fn index_of(cx: NativeCallContext, list: &mut Array, value: Dynamic, start: INT) -> Answer<INT> {
    let start = if start < 0 {
        (list.len() as INT).saturating_add(start).max(0)
    } else {
        start
    };
    for (index, item) in (0..).zip(list).skip_while(|(index, _)| *index < start) {
        spend(1)?;
        if are_equal(&cx, item, &value)? {
            return Ok(index);
        }
    }
    Ok(-1)
}

fn are_equal(cx: &NativeCallContext, a: &mut Dynamic, b: &Dynamic) -> Answer<bool> {
    // Decimals are left to rhai, which allows for rounding.
    if a.type_id() == b.type_id()
        && !a.is_float()
        && let Some(order) = natural_order(a, b)
    {
        return Ok(order.is_eq());
    }
    spend_on(weigh(b)?.values as usize, VISIT_COST)?;
    match cx.call_native_fn_raw("==", true, &mut [a, &mut b.clone()]) {
        Ok(answer) => Ok(answer.as_bool().unwrap_or(false)),
        Err(error)
            if matches!(*error, EvalAltResult::ErrorFunctionNotFound(..))
                && a.type_id() != b.type_id() =>
        {
            Ok(false)
        }
        Err(error) => Err(error),
    }
}
