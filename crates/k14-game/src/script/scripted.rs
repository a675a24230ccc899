//! An entity that a script drives, and the engines that run it.
//!
//! A script can create a scripted entity, so `create` is here and not with the other functions.

use std::sync::OnceLock;

use k14_geom::{Pose, Vec2};
use k14_world::{Collision, EntityDef, EntityId};
use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage,
    BasicStringPackage, LogicPackage, Package,
};
use rhai::{CallFnOptions, Dynamic, Engine, EvalAltResult, Map, Scope};

use super::call::{Answer, lend, spend, spend_spawn, try_with_game, with_game};
use super::functions::{self, Function, describe_collision, function, to_angle};
use crate::behaviour::{Behaviour, Context};
use crate::kind::Kind;
use crate::kinds;
use crate::level::{CustomKind, Level, Placement, own_kinds, script_for};
use crate::program::{Hook, MAX_VALUES, Parameter, Parameters, Program, bare_engine};
use crate::schema::Format;

/// How deep `this` may nest its arrays and maps.
const MAX_NESTING: usize = 8;
/// This much text in `this` counts as one value.
const BYTES_PER_VALUE: usize = 16;

const CREATING: &[Function] = &[
    function!(ONE, "create", create),
    function!(ONE, "create", |name: &str, at: Vec2| create(
        name,
        at,
        Dynamic::FLOAT_ZERO
    )),
];

/// The body, at the origin, and the behaviour of an entity of any kind that the level has.
pub(crate) fn assemble(level: &Level, placement: &Placement) -> (EntityDef, Box<dyn Behaviour>) {
    let script = script_for(level.kinds(), placement.kind);
    let scripted = |kind| Box::new(Scripted::new(kind, &placement.parameters));
    match (kinds::def_of(placement.kind), script) {
        (Some(def), None) => ((def.body)(placement), (def.behaviour)(placement)),
        (Some(def), Some(replacement)) => ((def.body)(placement), scripted(replacement)),
        (None, Some(own)) => (own.body.clone(), scripted(own)),
        (None, None) => unreachable!("a level places only kinds that it has"),
    }
}

fn create(name: &str, at: Vec2, heading: Dynamic) -> Answer<EntityId> {
    let pose = Pose::new(at, to_angle(&heading)?);
    let level = with_game(|cx| cx.scene.state.level.clone());
    let built_in = kinds::in_format(level.format())
        .filter(|def| def.scripts_may_create)
        .map(|def| (def.name, def.kind));
    let known = own_kinds(level.kinds()).chain(built_in);
    let Some((_, kind)): Option<(&str, Kind)> = known.clone().find(|(known, _)| *known == name)
    else {
        let remedy = kinds::remedy_for(name, level.format(), known.map(|(known, _)| known));
        return Err(format!("it cannot spawn `{name}`; {remedy}").into());
    };
    spend_spawn()?;
    let (body, behaviour) = assemble(&level, &Placement::new(kind, pose));
    try_with_game(|cx| cx.spawn_boxed(kind, body.pose(pose), behaviour))
}

/// Each level format has an engine of its own, with only that format's functions. A call to a
/// later one then fails as it always did, which a stored replay may depend on.
fn engine_for(format: Format) -> &'static Engine {
    static ENGINES: [OnceLock<Engine>; Format::ALL.len()] =
        [const { OnceLock::new() }; Format::ALL.len()];
    ENGINES[format.index()].get_or_init(|| new_engine(format, all_functions()))
}

fn all_functions() -> impl Iterator<Item = &'static Function> {
    functions::ALL.iter().copied().flatten().chain(CREATING)
}

fn new_engine<'a>(format: Format, functions: impl Iterator<Item = &'a Function>) -> Engine {
    let mut engine = bare_engine();
    // None of these packages has files, clocks, `sleep` or the platform's trigonometry.
    ArithmeticPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicStringPackage::new().register_into_engine(&mut engine);
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    BasicArrayPackage::new().register_into_engine(&mut engine);
    BasicMapPackage::new().register_into_engine(&mut engine);
    engine
        .on_progress(|_| (!spend(1)).then(|| "it ran too long, perhaps in an endless loop".into()))
        .on_print(|text| with_game(|cx| cx.scene.state.post_print(text)));
    functions::register_types(&mut engine);
    // rhai looks among a script's own functions before these, so its own always win.
    for function in functions.filter(|function| function.since <= format) {
        (function.register)(&mut engine, function.name);
    }
    engine
}

#[derive(Clone, Debug)]
struct Scripted {
    /// `None` once it has been stopped.
    program: Option<Program>,
    /// What the script knows as `this`: its parameters, and whatever it has stored.
    memory: Dynamic,
}

impl Scripted {
    fn new(kind: &CustomKind, overrides: &Parameters) -> Self {
        let value = |parameter: &Parameter| match parameter {
            Parameter::Number(number) => Dynamic::from_float(*number),
            Parameter::Flag(flag) => Dynamic::from_bool(*flag),
            Parameter::Text(text) => text.clone().into(),
            Parameter::Point(point) => Dynamic::from(*point),
        };
        let parameters = kind.parameters.iter().chain(overrides);
        let memory: Map = parameters
            .map(|(name, parameter)| (name.into(), value(parameter)))
            .collect();
        Self {
            program: Some(kind.program.clone()),
            memory: memory.into(),
        }
    }

    fn run(&mut self, cx: &mut Context<'_>, hook: Hook, hit: Option<&Collision>) {
        let Some(program) = &self.program else { return };
        let Some(line) = program.line_of(hook) else {
            return;
        };
        let arguments = Vec::from_iter(hit.map(|hit| describe_collision(cx, hit)));
        let engine = engine_for(cx.scene.state.level.format());
        let options = CallFnOptions::new()
            .eval_ast(false)
            .bind_this_ptr(&mut self.memory);
        let result: Answer<Dynamic> = lend(cx, || {
            let scope = &mut Scope::new();
            engine.call_fn_with_options(options, scope, &program.ast, hook.name(), arguments)
        });
        let error = match result {
            Ok(_) if count_values(&self.memory, 0) <= MAX_VALUES => return,
            Ok(_) => "it keeps too much in `this`".into(),
            Err(error) => *error,
        };

        let state = &mut cx.scene.state;
        let actor = state.actors[cx.index];
        let name = state.level.name_of(actor.kind);
        let why = explain(program, error, line);
        state.post_failure(&format!("{name} {} stopped: {why}", actor.id.number()));
        self.program = None;
        self.memory = Dynamic::UNIT;
    }
}

impl Behaviour for Scripted {
    fn step(&mut self, cx: &mut Context<'_>) {
        self.run(cx, Hook::Step, None);
    }

    fn hit_surface(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        self.run(cx, Hook::HitSurface, Some(hit));
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        self.run(cx, Hook::HitEntity, Some(hit));
    }
}

/// Names the innermost line that is known.
fn explain(program: &Program, mut error: EvalAltResult, outer_line: usize) -> String {
    let line = error.take_position().line().unwrap_or(outer_line);
    match error {
        EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => explain(program, *inner, line),
        EvalAltResult::ErrorTerminated(why, _) | EvalAltResult::ErrorRuntime(why, _) => {
            format!("{}: {why}", program.origin.line(line))
        }
        other => format!("{}: {other}", program.origin.line(line)),
    }
}

/// Anything nested too deep counts as too many.
fn count_values(value: &Dynamic, depth: usize) -> usize {
    let count_inner = |inner: &Dynamic| count_values(inner, depth + 1);
    if depth > MAX_NESTING {
        MAX_VALUES + 1
    } else if let Ok(map) = value.as_map_ref() {
        let keys: usize = map.keys().map(|key| key.len() / BYTES_PER_VALUE).sum();
        1 + keys + map.values().map(count_inner).sum::<usize>()
    } else if let Ok(array) = value.as_array_ref() {
        1 + array.iter().map(count_inner).sum::<usize>()
    } else if let Ok(text) = value.as_immutable_string_ref() {
        1 + text.len() / BYTES_PER_VALUE
    } else {
        1
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Stored scripts count on every other name being absent, so this list can never change.
    #[test]
    fn format_1_has_these_functions_for_good() {
        let first = all_functions().filter(|function| function.since == Format::ONE);
        let names: Vec<&str> = first.map(|function| function.name).collect();
        assert_eq!(names.len(), 56, "an overload has come or gone");
        assert_eq!(
            Vec::from_iter(BTreeSet::from_iter(names)).join(" "),
            "add_fuel alive angle announce clamp cos create direction dot fire floor fuel gravity \
             held join joined kill kind me now offset offset_to peek position push random raycast \
             remove round score set_angle set_checkpoint set_position set_signal set_spin \
             set_velocity ship show_active show_aim show_glow show_line show_thrust signal sin \
             sqrt start_meltdown to_float to_int turn unjoin vec velocity"
        );
    }

    #[test]
    fn a_function_exists_only_from_its_format_on_and_a_scripts_own_wins() {
        let later = [function!(FUTURE, "say", || "built in".to_owned())];
        let answer = |format, script| {
            let mut engine = new_engine(format, later.iter());
            engine.on_progress(|_| None);
            engine.eval::<String>(script).ok()
        };
        let own = r#"fn say() { "own" } say()"#;
        assert_eq!(answer(Format::ONE, "say()"), None);
        assert_eq!(answer(Format::ONE, own).unwrap(), "own");
        assert_eq!(answer(Format::FUTURE, "say()").unwrap(), "built in");
        assert_eq!(answer(Format::FUTURE, own).unwrap(), "own");
    }
}
