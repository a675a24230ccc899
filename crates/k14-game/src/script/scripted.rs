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
use rhai::{Array, CallFnOptions, Dynamic, Engine, Map, Module, Scope};

use super::advice::{MAX_CALL_LEVELS, MAX_VARIABLES, Postmortem, Vocabulary};
use super::call::{
    Answer, Failure, LAST_MISS, LAST_NOTHING, METER, hold, lend, make_room, spend, spend_on,
    spend_spawn, stop, try_with_game, weigh, with_game,
};
use super::charging;
use super::functions::sending::describe_message;
use super::functions::{
    self, Function, describe_collision, function, spend_on_body, to_angle, to_point,
};
use super::size::Size;
use crate::behaviour::{Behaviour, Context};
use crate::kind::Kind;
use crate::kinds;
use crate::ledger::{Holding, Payer};
use crate::level::{Level, Placement, index_of_script_for, own_kinds};
use crate::message::Message;
use crate::program::{Flaw, Hook, Parameter, Parameters, Program};
use crate::schema::Format;
use crate::state::Stop;

/// The most that `this` may hold between calls, and how deep.
const MAX_KEPT_VALUES: u32 = 1024;
const MAX_KEPT_DEPTH: u32 = 8;
/// This much in `this` takes a point of upkeep. It is about a kilobyte.
const BULK_PER_POINT: u32 = 64;

// Costs are in operations.
/// Giving a hook its `hit` or its `message`.
const ARGUMENT_COST: u32 = 40;
/// Putting an item of a list parameter in `this`.
const ITEM_COST: u32 = 1;
const PRINT_COST: u32 = 30;
/// Making an entity, besides its body.
const CREATE_COST: u32 = 300;
/// Comparing a misspelt name with one kind's.
const SUGGESTION_COST: u32 = 500;

const CREATING: &[Function] = &[
    function!(ONE, "create", create),
    function!(ONE, "create", |name: &str, at: Vec2| create(
        name,
        at,
        Dynamic::FLOAT_ZERO
    )),
    function!(TWO, "create", |name: &str, at: Array, heading: Dynamic| {
        create(name, to_point(&at.into())?, heading)
    }),
    function!(TWO, "create", |name: &str, at: Array| create(
        name,
        to_point(&at.into())?,
        Dynamic::FLOAT_ZERO
    )),
];

/// The body, at the origin, and the behaviour of an entity of any kind that the level has.
pub(crate) fn assemble(level: &Level, placement: &Placement) -> (EntityDef, Box<dyn Behaviour>) {
    let script = index_of_script_for(level.kinds(), placement.kind);
    let scripted = |index| Box::new(Scripted::new(Payer(index), &placement.parameters));
    match (kinds::def_of(placement.kind), script) {
        (Some(def), None) => ((def.body)(placement), (def.behaviour)(placement)),
        (Some(def), Some(replacement)) => ((def.body)(placement), scripted(replacement)),
        (None, Some(own)) => (level.kinds()[own].body.clone(), scripted(own)),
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
    spend_on(level.kinds().len(), 1)?;
    let Some((_, kind)): Option<(&str, Kind)> = known.clone().find(|(known, _)| *known == name)
    else {
        spend_on(known.clone().count(), SUGGESTION_COST)?;
        let remedy = kinds::remedy_for(name, level.format(), known.map(|(known, _)| known));
        return Err(format!("it cannot spawn `{name:.40}`; {remedy}").into());
    };
    spend_spawn()?;
    let (body, behaviour) = assemble(&level, &Placement::new(kind, pose));
    spend(CREATE_COST)?;
    let id = try_with_game(|cx| cx.spawn_boxed(kind, body.pose(pose), behaviour))?;
    spend_on_body(id).map(|()| id)
}

/// Each level format has an engine of its own, with only that format's functions. A call to a
/// later one then fails as it always did, which a stored replay may depend on.
fn engine_for(format: Format) -> &'static Engine {
    static ENGINES: [OnceLock<Engine>; Format::ALL.len()] =
        [const { OnceLock::new() }; Format::ALL.len()];
    ENGINES[format.index()].get_or_init(|| new_engine(format, all_functions()))
}

pub(super) fn vocabulary_for(format: Format) -> &'static Vocabulary {
    static ALL: [OnceLock<Vocabulary>; Format::ALL.len()] =
        [const { OnceLock::new() }; Format::ALL.len()];
    ALL[format.index()].get_or_init(|| {
        let mut vocabulary = Vocabulary::of(engine_for(format));
        for later in Format::ALL.into_iter().filter(|&it| it > format) {
            vocabulary.note_later(later, &Vocabulary::of(engine_for(later)));
        }
        vocabulary
    })
}

fn all_functions() -> impl Iterator<Item = &'static Function> {
    functions::ALL.iter().copied().flatten().chain(CREATING)
}

fn new_engine<'a>(format: Format, functions: impl Iterator<Item = &'a Function>) -> Engine {
    // None of these packages has files, clocks, `sleep` or the platform's trigonometry.
    let mut packages = Module::new();
    ArithmeticPackage::init(&mut packages);
    LogicPackage::init(&mut packages);
    BasicStringPackage::init(&mut packages);
    BasicIteratorPackage::init(&mut packages);
    BasicArrayPackage::init(&mut packages);
    BasicMapPackage::init(&mut packages);
    // Otherwise each look-up hashes the name of every function in them.
    packages.register_lazy_functions();

    // rhai's limits on size are left off. It would walk a whole value, uncharged, at each change to it.
    let mut engine = Engine::new_raw();
    engine
        .set_max_call_levels(MAX_CALL_LEVELS)
        .set_max_variables(MAX_VARIABLES)
        .register_global_module(packages.into())
        .on_print(|text| {
            if spend(PRINT_COST + text.len() as u32 / 4).is_ok() {
                with_game(|cx| cx.scene.state.post_print(text));
            }
        });
    charging::register(&mut engine);
    functions::register_types(&mut engine);
    if format >= Format::TWO {
        functions::pairs::register(&mut engine);
    }
    functions::lists::register(&mut engine);
    functions::mixing::register(&mut engine);
    // rhai looks among a script's own functions before these, so its own always win.
    for function in functions.filter(|function| function.since <= format) {
        (function.register)(&mut engine, function.name);
    }
    engine
}

#[derive(Clone, Debug)]
struct Scripted {
    /// Which of the level's kinds has its script.
    kind: Payer,
    memory: Memory,
}

#[derive(Clone, Debug)]
enum Memory {
    /// Until its first call it has only the parameters that the entity itself gives, so that one that is
    /// never called takes no room.
    Unused(Parameters),
    /// What the script knows as `this`: its parameters, and whatever it has stored.
    InUse {
        this: Dynamic,
        size: Size,
    },
    Stopped,
}

impl Scripted {
    fn new(kind: Payer, overrides: &Parameters) -> Self {
        let memory = Memory::Unused(overrides.clone());
        Self { kind, memory }
    }

    fn run(
        &mut self,
        cx: &mut Context<'_>,
        hook: Hook,
        argument: impl FnOnce(&Context<'_>) -> Option<Dynamic>,
    ) {
        let kind = &cx.scene.state.level.kinds()[self.kind.0];
        if matches!(self.memory, Memory::Stopped) || kind.program.line_of(hook).is_none() {
            return;
        }
        let (mut this, mut size, overrides) =
            match std::mem::replace(&mut self.memory, Memory::Stopped) {
                Memory::InUse { this, size } => (this, Some(size), None),
                Memory::Unused(overrides) => (Dynamic::UNIT, None, Some(overrides)),
                Memory::Stopped => return,
            };
        let level = cx.scene.state.level.clone();
        let kind = &level.kinds()[self.kind.0];
        let program = &kind.program;
        let arguments = Vec::from_iter(argument(cx));
        let id = cx.id();
        let result = lend(cx, self.kind, program.price, || {
            spend_on(arguments.len(), ARGUMENT_COST)?;
            if let Some(overrides) = &overrides {
                this = first_memory(&kind.parameters, overrides)?;
            }
            let longest_text = size.unwrap_or_else(|| Size::of(&this)).longest_text;
            METER.with(|meter| meter.longest_text.set(longest_text));
            if hook == Hook::Hear {
                arguments
                    .iter()
                    .try_for_each(|message| weigh(message).map(drop))?;
            }
            let options = CallFnOptions::new()
                .eval_ast(false)
                .bind_this_ptr(&mut this);
            let (engine, scope) = (engine_for(level.format()), &mut Scope::new());
            let _: Dynamic = engine.call_fn_with_options(
                options,
                scope,
                &program.ast,
                hook.name(),
                arguments,
            )?;
            size = Some(keep(id, &this, size.unwrap_or_default())?);
            Ok(())
        });
        match result {
            Ok(()) => {
                let size = size.unwrap_or_default();
                self.memory = Memory::InUse { this, size };
            }
            Err(failure) => self.report(
                cx,
                program,
                explain(cx, program, &this, failure).on(program.line_of(hook)),
            ),
        }
    }

    fn report(&self, cx: &mut Context<'_>, program: &Program, flaw: Flaw) {
        let (id, state) = (cx.id(), &mut cx.scene.state);
        state.ledger.hold(Holding::Memory(id), self.kind, 0);
        let name = &state.level.kinds()[self.kind.0].name;
        let cause = program.origin.cause_of(&flaw);
        let text = format!("{name} {} stopped: {cause}; {}", id.number(), flaw.remedy);
        state.post_stop(
            &text,
            Stop {
                kind: self.kind,
                flaw,
            },
        );
    }
}

fn first_memory(parameters: &Parameters, overrides: &Parameters) -> Answer<Dynamic> {
    let all = parameters.iter().chain(overrides);
    spend_on(all.clone().map(|(_, it)| it.items().len()).sum(), ITEM_COST)?;
    Ok(Map::from_iter(all.map(|(name, parameter)| (name.into(), value_of(parameter)))).into())
}

fn value_of(parameter: &Parameter) -> Dynamic {
    match parameter {
        Parameter::Number(number) => Dynamic::from_float(*number),
        Parameter::Flag(flag) => Dynamic::from_bool(*flag),
        Parameter::Text(text) => text.clone().into(),
        Parameter::Point(point) => Dynamic::from(*point),
        Parameter::List(items) => Dynamic::from_array(items.iter().map(value_of).collect()),
    }
}

/// Checks what a call has left in `this`, and charges for keeping it.
fn keep(id: EntityId, this: &Dynamic, before: Size) -> Answer<Size> {
    let size = weigh(this)?;
    if size.values > MAX_KEPT_VALUES || size.depth > MAX_KEPT_DEPTH {
        return stop(Flaw::new(
            "it keeps too much in `this`",
            format!("keep at most {MAX_KEPT_VALUES} values, {MAX_KEPT_DEPTH} deep"),
        ));
    }
    let [had, has] = [before, size].map(|size| size.bulk / BULK_PER_POINT);
    if has > had {
        make_room(has - had)?;
    }
    if has != had {
        hold(Holding::Memory(id), has);
    }
    Ok(size)
}

fn explain(cx: &Context<'_>, program: &Program, this: &Dynamic, failure: Failure) -> Flaw {
    let error = match failure {
        Failure::Stopped(flaw) => return flaw,
        Failure::Error(error) => error,
    };
    let this = this.as_map_ref().ok();
    let fields = this.iter().flat_map(|map| map.iter());
    let names = fields
        .filter(|(_, value)| !value.is_unit())
        .map(|(name, _)| name);
    let postmortem = Postmortem {
        vocabulary: vocabulary_for(cx.scene.state.level.format()).with(&program.ast),
        memory: names.map(|name| name.as_str()).collect(),
        last_nothing: LAST_NOTHING.take(),
        last_miss: LAST_MISS.take(),
        is_ship_dead: cx.ship().is_none(),
    };
    postmortem.explain(&error)
}

impl Behaviour for Scripted {
    fn enter_play(&mut self, cx: &mut Context<'_>) {
        self.run(cx, Hook::Start, |_| None);
    }

    fn hear_message(&mut self, cx: &mut Context<'_>, message: &Message) {
        self.run(cx, Hook::Hear, |_| Some(describe_message(message)));
    }

    fn step(&mut self, cx: &mut Context<'_>) {
        self.run(cx, Hook::Step, |_| None);
    }

    fn hit_surface(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        self.run(cx, Hook::HitSurface, |cx| Some(describe_collision(cx, hit)));
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        self.run(cx, Hook::HitEntity, |cx| Some(describe_collision(cx, hit)));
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
    fn format_2_adds_these_functions_and_hooks_for_good() {
        let added = all_functions().filter(|function| function.since == Format::TWO);
        let names: Vec<&str> = added.map(|function| function.name).collect();
        assert_eq!(names.len(), 45, "an overload has come or gone");
        assert_eq!(
            Vec::from_iter(BTreeSet::from_iter(names)).join(" "),
            "angle blast blasted carve clear_drawing create dot draw_circle draw_line draw_polygon \
             drive fasten find load lose offset open peek play push raycast send set_angle \
             set_position set_spin set_velocity show_health show_line show_message snap travel win"
        );
        let hooks = |format| Vec::from_iter(Hook::in_format(format).map(Hook::name)).join(" ");
        assert_eq!(hooks(Format::ONE), "step hit_surface hit_entity");
        assert_eq!(hooks(Format::TWO), "step hit_surface hit_entity start hear");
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
