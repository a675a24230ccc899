//! The one rhai engine, its budgets, and how its functions reach the game.
//!
//! rhai's functions must be `'static`, so a call moves the game's state into a thread-local and takes it back after.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage,
    BasicStringPackage, LogicPackage, Package,
};
use rhai::{AST, CallFnOptions, Dynamic, Engine, EvalAltResult, Scope};

use crate::Context;
use crate::state::Lendable;

const OPERATIONS_PER_CALL: u32 = 20_000;
pub(crate) const OPERATIONS_PER_TICK: u32 = 1_000_000;
const SPAWNS_PER_CALL: u32 = 8;
/// The most values that `this` may hold between calls, counting 16 bytes of text as one.
const MAX_MEMORY: usize = 1024;
const MAX_NESTING: usize = 8;

pub(super) type Outcome<T> = Result<T, Box<EvalAltResult>>;

thread_local! {
    static GAME: RefCell<(Lendable, usize)> = const { RefCell::new((Lendable(None), 0)) };
    static OPERATIONS: Cell<u32> = const { Cell::new(0) };
    static SPAWNS: Cell<u32> = const { Cell::new(0) };
}

/// Only these packages are loaded: none has files, clocks, `sleep` or platform trigonometry.
pub(super) static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::new_raw();
    ArithmeticPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicStringPackage::new().register_into_engine(&mut engine);
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    BasicArrayPackage::new().register_into_engine(&mut engine);
    BasicMapPackage::new().register_into_engine(&mut engine);
    // The depths are set because their defaults differ between debug and release. `**` would use the platform's `powf`.
    engine
        .set_max_call_levels(12)
        .set_max_expr_depths(32, 32)
        .set_max_variables(128)
        .set_max_functions(256);
    engine
        .set_max_string_size(1024)
        .set_max_array_size(MAX_MEMORY)
        .set_max_map_size(256);
    engine.set_optimization_level(rhai::OptimizationLevel::None);
    for symbol in ["eval", "**", "**=", "Fn", "curry"] {
        engine.disable_symbol(symbol);
    }
    engine
        .on_progress(|_| (!spend(1)).then(|| "it ran too long, perhaps in an endless loop".into()));
    engine.on_print(|text| with_game(|cx| cx.state.post(false, text)));
    super::maths::register(&mut engine);
    super::api::register(&mut engine);
    engine
});

pub(super) fn with_game<T>(work: impl FnOnce(&mut Context<'_>) -> T) -> T {
    GAME.with_borrow_mut(|(state, index)| {
        work(&mut Context {
            state,
            index: *index,
        })
    })
}

/// Takes operations from the running call's budget. Returns whether there were enough.
pub(super) fn spend(operations: u32) -> bool {
    OPERATIONS.replace(OPERATIONS.get().saturating_sub(operations)) >= operations
}

pub(super) fn spend_spawn() -> Outcome<()> {
    match SPAWNS.replace(SPAWNS.get().saturating_sub(1)) {
        0 => {
            Err(format!("it spawned or fired more than {SPAWNS_PER_CALL} times in one call").into())
        }
        _ => Ok(()),
    }
}

pub(super) fn call(
    cx: &mut Context<'_>,
    ast: &AST,
    hook: &str,
    memory: &mut Dynamic,
    arguments: Vec<Dynamic>,
) -> Outcome<()> {
    let budget = OPERATIONS_PER_CALL.min(cx.state.operations_left);
    OPERATIONS.set(budget);
    SPAWNS.set(SPAWNS_PER_CALL);
    GAME.set((Lendable(cx.state.0.take()), cx.index));
    let options = CallFnOptions::new().eval_ast(false).bind_this_ptr(memory);
    let result =
        ENGINE.call_fn_with_options::<Dynamic>(options, &mut Scope::new(), ast, hook, arguments);
    *cx.state = GAME.replace((Lendable(None), 0)).0;
    cx.state.operations_left -= budget - OPERATIONS.get();
    result.and_then(|_| {
        if weight(memory, 0) <= MAX_MEMORY {
            Ok(())
        } else {
            Err("it keeps too much in `this`".into())
        }
    })
}

fn weight(value: &Dynamic, depth: usize) -> usize {
    let sum = |items: &mut dyn Iterator<Item = &Dynamic>| {
        items.map(|item| weight(item, depth + 1)).sum::<usize>()
    };
    if depth > MAX_NESTING {
        MAX_MEMORY + 1
    } else if let Ok(map) = value.as_map_ref() {
        1 + sum(&mut map.values()) + map.keys().map(|key| key.len() / 16).sum::<usize>()
    } else if let Ok(array) = value.as_array_ref() {
        1 + sum(&mut array.iter())
    } else {
        1 + value
            .as_immutable_string_ref()
            .map_or(0, |text| text.len() / 16)
    }
}
