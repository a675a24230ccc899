//! `[[plan]]` tables.

use k14_world::Movement;

use super::ids::Ids;
use crate::blueprint::{JointSpec, Mark, Named, Step, StoneDef, Task};
use crate::frame::JointKind;
use crate::kind::Kind;
use crate::kinds;
use crate::level::{CustomKind, Placement, own_kinds};
use crate::schema::{Fields, Format, Key};
use crate::time::Ticks;

const DO: Key<'_> = Key::new("do", Format::TWO);
const WHAT: Key<'_> = Key::new("what", Format::TWO);
const TO: Key<'_> = Key::new("to", Format::TWO);
const FROM: Key<'_> = Key::new("from", Format::TWO);
const FOR: Key<'_> = Key::new("for", Format::TWO);
const GRAVITY: Key<'_> = Key::new("gravity", Format::TWO);

const MAX_STEPS: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Fly,
    Shoot,
    Carry,
    Throw,
    Wait,
    Lift,
}

/// Each verb's name, and the keys that are its own.
const VERBS: &[(&str, (Verb, &[Key<'_>]))] = &[
    ("fly", (Verb::Fly, &[WHAT, TO])),
    ("shoot", (Verb::Shoot, &[WHAT, TO, FROM])),
    ("carry", (Verb::Carry, &[WHAT, TO, FROM])),
    ("throw", (Verb::Throw, &[WHAT, TO, FROM])),
    ("wait", (Verb::Wait, &[WHAT, TO, FOR])),
    ("lift", (Verb::Lift, &[WHAT])),
];

/// What a step may be about.
pub(super) struct Subjects<'a> {
    pub ids: &'a Ids,
    pub stones: &'a [StoneDef],
    pub entities: &'a [Placement],
    pub joints: &'a [JointSpec],
    pub kinds: &'a [CustomKind],
}

pub(super) fn read(tables: &[Fields<'_>], subjects: &Subjects<'_>) -> Vec<Step> {
    if let Some(extra) = tables.get(MAX_STEPS) {
        extra.report(DO, "the plan has too many steps", "use at most 1,000");
        return Vec::new();
    }
    // Under each gravity, normal and then reversed.
    let mut has_orb = [false; 2];
    let read_in_turn = |fields: &Fields<'_>| {
        let step = subjects.read_step(fields)?;
        for is_reversed in [false, true]
            .into_iter()
            .filter(|&it| step.only_if_reversed != Some(!it))
        {
            let has_orb = &mut has_orb[usize::from(is_reversed)];
            *has_orb |= step.task == Task::Lift;
            if *has_orb && matches!(step.task, Task::Carry { .. } | Task::Throw { .. }) {
                return fields.refuse(
                    DO,
                    "the beam takes no cargo while it has the orb",
                    "move this before the step that lifts it",
                );
            }
        }
        Some(step)
    };
    tables.iter().filter_map(read_in_turn).collect()
}

impl Subjects<'_> {
    fn read_step(&self, fields: &Fields<'_>) -> Option<Step> {
        let (verb, own_keys) = fields.require(DO, "\"fly\"")?.choice(DO, VERBS)?;
        let whose = format!("a step to {}", fields.word(DO)?);
        fields.allow_only(&[&[DO, GRAVITY], own_keys].concat(), &whose);
        let from = fields.point(FROM);
        let only_if_reversed = fields.choice(GRAVITY, &[("normal", false), ("reversed", true)]);
        let task = self.read_task(fields, verb)?;
        // A wait for nothing in particular is at its `to`.
        let from = if task == Task::Settle(None) {
            fields.point(TO)
        } else {
            from
        };
        Some(Step {
            task,
            from,
            only_if_reversed,
        })
    }

    fn read_task(&self, fields: &Fields<'_>, verb: Verb) -> Option<Task> {
        let is_a_number = fields
            .get(WHAT)
            .is_some_and(|it| it.get_ref().is_integer() || it.get_ref().is_float());
        let is_an_id = || {
            fields
                .get(WHAT)
                .and_then(|it| it.get_ref().as_integer())
                .is_some_and(|it| self.ids.0.contains_key(it.as_str()))
        };
        if verb == Verb::Wait && is_a_number && !is_an_id() {
            return Some(Task::Pause(Ticks::from_seconds(
                fields.number(WHAT, 0.0..=600.0)?,
            )));
        }
        let (what, to) = (self.read_mark(fields, WHAT), self.read_mark(fields, TO));
        let needs = |key, mark: Option<Mark>, example| fields.require(key, example).and(mark);
        Some(match verb {
            Verb::Fly if fields.get(TO).is_none() && fields.get(WHAT).is_some() => Task::Fly(what?),
            Verb::Fly => Task::Fly(needs(TO, to, "[10, 5]")?),
            Verb::Shoot if fields.get(TO).is_some() => Task::Shoot(self.target(fields, TO, to?)?),
            Verb::Shoot => {
                Task::Shoot(self.target(fields, WHAT, needs(WHAT, what, "\"rope\"")?)?)
            }
            Verb::Carry | Verb::Throw => {
                let (what, to) = (needs(WHAT, what, "\"box\""), needs(TO, to, "[10, 1]"));
                let (what, to) = (self.cargo(fields, what?)?, to?);
                match verb {
                    Verb::Carry => Task::Carry { what, to },
                    _ => Task::Throw { what, to },
                }
            }
            Verb::Wait => match (fields.number(FOR, 0.0..=600.0), what, to) {
                (Some(seconds), None, None) => Task::Pause(Ticks::from_seconds(seconds)),
                (Some(_), ..) => {
                    let cause = "this waits both for a time and for a thing";
                    return fields.refuse(FOR, cause, "make it two steps");
                }
                (None, Some(what), Some(to)) => Task::Meet { what, to },
                (None, what, _) => Task::Settle(what),
            },
            Verb::Lift => Task::Lift,
        })
    }

    /// A point, an id, or failing that the name of a kind.
    fn read_mark(&self, fields: &Fields<'_>, key: Key<'_>) -> Option<Mark> {
        if fields.get(key)?.get_ref().is_array() {
            return fields.point(key).map(Mark::Point);
        }
        let word = fields.word(key)?;
        let built_in = kinds::in_format(fields.format).map(|def| (def.name, def.kind));
        let mut known = built_in.chain(own_kinds(self.kinds));
        match known.find(|(name, _)| *name == word && !self.ids.0.contains_key(&word)) {
            Some((_, kind)) => Some(Mark::Nearest(kind)),
            None => self.ids.find(fields, key).map(Mark::Named),
        }
    }

    fn target(&self, fields: &Fields<'_>, key: Key<'_>, mark: Mark) -> Option<Mark> {
        let is_rope = |index| {
            self.joints
                .get(index)
                .is_none_or(|it: &JointSpec| it.kind == JointKind::Rope)
        };
        match mark {
            Mark::Named(Named::PlainRock(_)) => fields.refuse(
                key,
                "a shot does nothing to this rock",
                "add brittle = true to it",
            ),
            Mark::Named(Named::Joint(index)) if !is_rope(usize::from(index)) => {
                fields.refuse(key, "a shot cuts only a rope", "make the joint a rope")
            }
            _ => Some(mark),
        }
    }

    fn cargo(&self, fields: &Fields<'_>, mark: Mark) -> Option<Mark> {
        let is_cargo = |kind| matches!(kind, Kind::Crate | Kind::Barrel | Kind::Rock);
        let can_be_held = match mark {
            Mark::Named(Named::Stone(index)) => {
                let stone = self.stones.get(usize::from(index))?;
                stone.movement() == Movement::Free || stone.is_brittle
            }
            Mark::Named(Named::Entity(index)) => {
                is_cargo(self.entities.get(usize::from(index))?.kind)
            }
            Mark::Nearest(kind) => is_cargo(kind),
            _ => false,
        };
        if !can_be_held {
            let remedy = "name a crate, a barrel or a loose rock; for the orb, write do = \"lift\"";
            return fields.refuse(WHAT, "the beam cannot carry this", remedy);
        }
        Some(mark)
    }
}
