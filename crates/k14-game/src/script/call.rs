//! One call into a script: its budgets, and how its functions reach the game.
//!
//! rhai's functions must be `'static`, so a call moves the scene into a thread-local and takes it
//! back after.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rhai::{Dynamic, EvalAltResult, Position};

use super::size::{BULK_PER_OPERATION, Size};
use crate::behaviour::{Context, Lendable};
use crate::ledger::{Holding, MAX_UPKEEP, OPERATIONS_PER_CALL, OPERATIONS_PER_TICK, Payer};
use crate::program::Flaw;
use crate::program::probe::Source;
use crate::refusal::Refusal;
use crate::schema::Format;

const SPAWNS_PER_CALL: u32 = 8;
/// Starting a call and finishing it, in operations.
const CALL_COST: u32 = 20;

/// An error stops the script, unless it catches it.
pub(super) type Answer<T> = Result<T, Box<EvalAltResult>>;

/// The state of the running call.
pub(super) struct Meter {
    payer: Cell<Payer>,
    /// The running script's place among the actors.
    actor: Cell<usize>,
    ration: Cell<u32>,
    spent: Cell<u32>,
    /// What each of rhai's own operations counts as.
    price: Cell<u32>,
    spawns: Cell<u32>,
    /// Running totals of all that has been measured, of which probes take differences.
    pub values: Cell<u32>,
    pub bulk: Cell<u32>,
    /// How often a text may have been made longer in place.
    pub splices: Cell<u32>,
    /// The longest text that the call has met, in bytes.
    pub longest_text: Cell<u32>,
    /// How many functions, constants and probes are being evaluated, one inside another.
    pub depth: Cell<u32>,
    is_stopped: Cell<bool>,
}

/// Why `find` gave `()`.
#[derive(Clone, Copy)]
pub(super) enum Miss {
    Gone,
    FixedRock,
    Joint,
}

thread_local! {
    static SCENE: RefCell<Lendable> = const { RefCell::new(Lendable::AWAY) };
    /// Why the call was stopped. Some of rhai's functions swallow errors, so this outlasts them.
    static VERDICT: RefCell<Option<Flaw>> = const { RefCell::new(None) };
    /// What last gave `()`.
    pub(super) static LAST_NOTHING: RefCell<Option<Source>> = const { RefCell::new(None) };
    pub(super) static LAST_MISS: Cell<Option<Miss>> = const { Cell::new(None) };
    pub(super) static METER: Meter = const {
        Meter {
            payer: Cell::new(Payer(0)),
            actor: Cell::new(0),
            ration: Cell::new(0),
            spent: Cell::new(0),
            price: Cell::new(1),
            spawns: Cell::new(0),
            values: Cell::new(0),
            bulk: Cell::new(0),
            splices: Cell::new(0),
            longest_text: Cell::new(0),
            depth: Cell::new(0),
            is_stopped: Cell::new(false),
        }
    };
}

/// How a call went wrong.
pub(super) enum Failure {
    /// It passed a limit, on this line if that is known.
    Stopped(Flaw),
    Error(Box<EvalAltResult>),
}

/// Runs a script on its kind's account. Meanwhile [`with_game`] reaches `cx`.
pub(super) fn lend(
    cx: &mut Context<'_>,
    payer: Payer,
    price: u32,
    run: impl FnOnce() -> Answer<()>,
) -> Result<(), Failure> {
    METER.with(|meter| {
        meter.payer.set(payer);
        meter.actor.set(cx.index);
        meter.ration.set(cx.scene.state.ledger.ration(payer));
        meter.price.set(price);
        meter.is_stopped.set(false);
        let Meter {
            spent,
            spawns,
            values,
            bulk,
            splices,
            longest_text,
            depth,
            ..
        } = meter;
        for count in [spent, spawns, values, bulk, splices, longest_text, depth] {
            count.set(0);
        }
    });
    LAST_NOTHING.set(None);
    LAST_MISS.set(None);
    SCENE.set(std::mem::replace(cx.scene, Lendable::AWAY));
    // The known ways to make rhai panic are closed, but another would cost the player the whole run.
    let result = catch_unwind(AssertUnwindSafe(|| spend(CALL_COST).and_then(|()| run())))
        .unwrap_or_else(|_| stop(Flaw::new("rhai could not run it", "write it more simply")));
    *cx.scene = SCENE.replace(Lendable::AWAY);

    // What was refused was mostly never done, so a call overdraws by no more than 1.
    let spent = METER.with(|meter| meter.spent.get().min(meter.ration.get().saturating_add(1)));
    cx.scene.state.pay(payer, spent);
    match (VERDICT.take(), result) {
        (None, result) => result.map_err(Failure::Error),
        (Some(flaw), result) => {
            let line = result.err().and_then(|error| innermost_line(&error));
            Err(Failure::Stopped(flaw.on(line)))
        }
    }
}

pub(super) fn innermost_line(error: &EvalAltResult) -> Option<usize> {
    let inner = match error {
        EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => innermost_line(inner),
        _ => None,
    };
    inner.or(error.position().line())
}

pub(super) fn with_game<T>(work: impl FnOnce(&mut Context<'_>) -> T) -> T {
    let index = METER.with(|meter| meter.actor.get());
    SCENE.with_borrow_mut(|scene| work(&mut Context { scene, index }))
}

/// The same, for work that the world may refuse.
pub(super) fn try_with_game<T>(
    work: impl FnOnce(&mut Context<'_>) -> Result<T, k14_world::Error>,
) -> Answer<T> {
    with_game(work).map_err(
        |error| match with_game(|cx| cx.scene.state.level.format()) {
            // A script can catch the words, so format 1's stay as they were.
            Format::ONE => error.to_string().into(),
            _ => thrown(error.into()),
        },
    )
}

/// The same, for work that the game may refuse.
pub(super) fn ask_game<T>(work: impl FnOnce(&mut Context<'_>) -> Result<T, Refusal>) -> Answer<T> {
    with_game(work).map_err(thrown)
}

pub(super) fn thrown(refusal: Refusal) -> Box<EvalAltResult> {
    refusal.to_string().into()
}

/// Ends the call in a way that the script cannot catch.
#[cold]
pub(super) fn stop<T>(why: Flaw) -> Answer<T> {
    METER.with(|meter| meter.is_stopped.set(true));
    VERDICT.with_borrow_mut(|verdict| {
        verdict.get_or_insert(why);
    });
    Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into())
}

/// Notes the line on which the call was stopped, if it was. rhai forgets it on the way out.
#[cold]
pub(super) fn place_verdict(line: Option<usize>) {
    VERDICT.with_borrow_mut(|verdict| *verdict = verdict.take().map(|flaw| flaw.on(line)));
}

/// Takes operations from the running call's ration.
#[inline]
pub(super) fn spend(operations: u32) -> Answer<()> {
    METER.with(|meter| {
        let spent = meter.spent.get().saturating_add(operations);
        meter.spent.set(spent);
        if spent <= meter.ration.get() && !meter.is_stopped.get() {
            return Ok(());
        }
        stop(overspent(meter.ration.get()))
    })
}

/// The same, for each of `count` things.
pub(super) fn spend_on(count: usize, each: u32) -> Answer<()> {
    spend(
        u32::try_from(count)
            .unwrap_or(u32::MAX)
            .saturating_mul(each),
    )
}

/// Takes one of rhai's own operations.
pub(super) fn spend_operation() -> Answer<()> {
    spend(METER.with(|meter| meter.price.get()))
}

#[cold]
fn overspent(ration: u32) -> Flaw {
    if ration == OPERATIONS_PER_CALL {
        return Flaw::new(
            format!("it ran too long, at more than {OPERATIONS_PER_CALL} operations in one call"),
            "look for an endless loop, or for a large list that is copied in one",
        );
    }
    Flaw::new(
        format!(
            "scripts took more than their {OPERATIONS_PER_TICK} operations a tick, and this was among \
             the greediest"
        ),
        "have fewer of its kind, or do the work in only some ticks",
    )
}

/// Charges for a copy of a value, and stops the script if it is too large.
pub(super) fn weigh(value: &Dynamic) -> Answer<Size> {
    let size = Size::of(value);
    METER.with(|meter| {
        meter
            .values
            .set(meter.values.get().wrapping_add(size.values - 1));
        meter.bulk.set(meter.bulk.get().wrapping_add(size.bulk));
        meter
            .longest_text
            .set(meter.longest_text.get().max(size.longest_text));
    });
    if let Some(flaw) = size.excess() {
        return stop(flaw);
    }
    spend(size.bulk / BULK_PER_OPERATION).map(|()| size)
}

pub(super) fn spend_spawn() -> Answer<()> {
    let spawns = METER.with(|meter| meter.spawns.replace(meter.spawns.get() + 1));
    if spawns >= SPAWNS_PER_CALL {
        let why = format!("it spawned or fired more than {SPAWNS_PER_CALL} times in one call");
        return Err(why.into());
    }
    Ok(())
}

/// Fails unless the script may take on this much more upkeep.
pub(super) fn make_room(points: u32) -> Answer<()> {
    let payer = METER.with(|meter| meter.payer.get());
    if with_game(|cx| cx.scene.state.ledger.has_room(payer, points)) {
        return Ok(());
    }
    let why = format!(
        "scripts have made and kept all that they may, at {MAX_UPKEEP} points, and its kind has \
         more than its share; `remove` what is no longer needed"
    );
    Err(why.into())
}

/// Puts something on the script's account, for as long as it lasts.
pub(super) fn hold(holding: Holding, points: u32) {
    let payer = METER.with(|meter| meter.payer.get());
    with_game(|cx| cx.scene.state.ledger.hold(holding, payer, points));
}
