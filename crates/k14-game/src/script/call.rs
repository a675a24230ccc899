//! One call into a script: its budgets, and how its functions reach the game.
//!
//! rhai's functions must be `'static`, so a call moves the scene into a thread-local and takes it
//! back after.

use std::cell::{Cell, RefCell};

use rhai::EvalAltResult;

use crate::behaviour::{Context, Lendable};

const OPERATIONS_PER_CALL: u32 = 20_000;
const OPERATIONS_PER_TICK: u32 = 1_000_000;
const SPAWNS_PER_CALL: u32 = 8;

/// An error stops the script, unless it catches it.
pub(super) type Answer<T> = Result<T, Box<EvalAltResult>>;

thread_local! {
    static SCENE: RefCell<Lendable> = const { RefCell::new(Lendable::AWAY) };
    /// The running script's place among the actors.
    static ACTOR: Cell<usize> = const { Cell::new(0) };
    static OPERATIONS_LEFT: Cell<u32> = const { Cell::new(0) };
    static SPAWNS_LEFT: Cell<u32> = const { Cell::new(0) };
}

/// Runs a script with a fresh budget, during which [`with_game`] reaches `cx`.
pub(super) fn lend<T>(cx: &mut Context<'_>, run: impl FnOnce() -> T) -> T {
    let budget = OPERATIONS_PER_CALL.min(OPERATIONS_PER_TICK - cx.scene.state.operations_spent);
    OPERATIONS_LEFT.set(budget);
    SPAWNS_LEFT.set(SPAWNS_PER_CALL);
    ACTOR.set(cx.index);
    SCENE.set(std::mem::replace(cx.scene, Lendable::AWAY));
    let result = run();
    *cx.scene = SCENE.replace(Lendable::AWAY);
    cx.scene.state.operations_spent += budget - OPERATIONS_LEFT.get();
    result
}

pub(super) fn with_game<T>(work: impl FnOnce(&mut Context<'_>) -> T) -> T {
    let index = ACTOR.get();
    SCENE.with_borrow_mut(|scene| work(&mut Context { scene, index }))
}

/// The same, for work that the world may refuse.
pub(super) fn try_with_game<T>(
    work: impl FnOnce(&mut Context<'_>) -> Result<T, k14_world::Error>,
) -> Answer<T> {
    with_game(work).map_err(|error| error.to_string().into())
}

/// Takes operations from the running call's budget. Returns whether there were enough.
pub(super) fn spend(operations: u32) -> bool {
    let left = OPERATIONS_LEFT.get();
    OPERATIONS_LEFT.set(left.saturating_sub(operations));
    left >= operations
}

pub(super) fn spend_spawn() -> Answer<()> {
    let Some(left) = SPAWNS_LEFT.get().checked_sub(1) else {
        let why = format!("it spawned or fired more than {SPAWNS_PER_CALL} times in one call");
        return Err(why.into());
    };
    SPAWNS_LEFT.set(left);
    Ok(())
}
