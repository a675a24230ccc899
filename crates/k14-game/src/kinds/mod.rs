//! The built-in kinds: one module each, with its keys, its body and its behaviour.
//!
//! A behaviour here works through a [`Context`](crate::Context), as anyone's does. It passes
//! only finite numbers, about bodies that can move, so it ignores the `Result`s that guard against
//! others.

mod def;
mod sensing;

mod barrel;
mod bullet;
mod checkpoint;
mod crate_box;
pub(crate) mod door;
mod drone;
pub(crate) mod fuel;
pub(crate) mod laser;
pub(crate) mod orb;
pub(crate) mod pad;
mod plate;
mod reactor;
pub(crate) mod rock;
pub(crate) mod ship;
mod switch;
pub(crate) mod tractor;
mod turret;

pub(crate) use def::{ID, KindDef, Placing, Site};

use k14_geom::Cone;
use k14_world::Movement;

use crate::kind::Kind;
use crate::level::{CustomKind, Level, Placement};
use crate::schema::Format;
use crate::text::nearest_word;

/// A level's fingerprint numbers a kind by its place here, so new ones go at the end.
pub(crate) const ALL: &[&KindDef] = &[
    &ship::DEF,
    &orb::DEF,
    &fuel::DEF,
    &turret::DEF,
    &bullet::DEF,
    &reactor::DEF,
    &laser::DEF,
    &door::DEF,
    &switch::DEF,
    &checkpoint::DEF,
    &tractor::DEF,
    &rock::DEF,
    &crate_box::DEF,
    &barrel::DEF,
    &plate::DEF,
    &pad::DEF,
    &drone::DEF,
];

/// `None` for a kind that is not built in.
pub(crate) fn def_of(kind: Kind) -> Option<&'static KindDef> {
    ALL.iter().copied().find(|def| def.kind == kind)
}

/// The kinds that a level in this format has. The other names are free for its own use.
pub(crate) fn in_format(format: Format) -> impl Iterator<Item = &'static KindDef> + Clone {
    ALL.iter().copied().filter(move |def| def.since <= format)
}

/// What moves a placed entity at first. `script` is the level's own kind that drives it, if any does.
pub(crate) fn movement_of(placement: &Placement, script: Option<&CustomKind>) -> Movement {
    match placement.kind {
        Kind::Ship | Kind::Crate | Kind::Barrel | Kind::Drone => Movement::Free,
        Kind::Door => Movement::Driven,
        Kind::Custom(_) => script.map_or(Movement::Fixed, |kind| kind.movement),
        _ => Movement::Fixed,
    }
}

/// What to do about a kind's name that is not among the `known` ones.
pub(crate) fn remedy_for<'a>(
    name: &str,
    format: Format,
    known: impl Iterator<Item = &'a str> + Clone,
) -> String {
    match ALL
        .iter()
        .find(|def| def.name == name && def.since > format)
    {
        Some(later) => later.since.advice_to_raise(),
        None => nearest_word(name, known),
    }
}

impl Level {
    /// Whether a level in this format has a built-in kind of this name that belongs on the ground,
    /// so that a tool should place it with `on` and not `at`.
    pub fn stands_on_ground(format: u8, kind: &str) -> bool {
        ALL.iter().any(|def| {
            def.name == kind
                && def.since.number() <= format
                && matches!(def.placing, Placing::Standing(_))
        })
    }

    /// The name of a kind, as a level writes it.
    pub fn name_of(&self, kind: Kind) -> &str {
        let name = match kind {
            Kind::Custom(index) => self.kinds().get(usize::from(index)).map(|it| &*it.name),
            _ => def_of(kind).map(|def| def.name),
        };
        name.unwrap_or("entity")
    }
}

impl Placement {
    /// The kilograms that are written on it.
    pub(crate) fn shown_mass(&self) -> Option<f32> {
        match self.kind {
            Kind::Crate => crate_box::MASS.of(self),
            Kind::Plate => plate::NEEDS.of(self),
            _ => None,
        }
    }

    /// Where a turret can see, or a laser's beam can sweep, if no rock is in the way.
    pub fn coverage(&self) -> Option<Cone> {
        (def_of(self.kind)?.coverage)(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn these_stand_on_the_ground_in_format_1() {
        let names = ALL.iter().map(|def| def.name);
        let standing = Vec::from_iter(names.filter(|name| Level::stands_on_ground(1, name)));
        assert_eq!(
            standing,
            ["orb", "fuel", "turret", "reactor", "laser", "switch"]
        );
    }

    /// Each kind's name, and then its keys.
    fn kinds_and_keys(format: Format) -> String {
        let describe = |def: &KindDef| {
            let numbers = def.numbers.iter().map(|number| &number.key);
            let keys = def.keys.iter().chain(numbers);
            keys.filter(|key| key.since <= format)
                .fold(def.name.to_owned(), |text, key| text + " " + key.name)
        };
        Vec::from_iter(in_format(format).map(describe)).join(", ")
    }

    /// Stored levels use every other name as they please, so this list can never change.
    #[test]
    fn format_1_has_these_kinds_and_keys_for_good() {
        assert_eq!(
            kinds_and_keys(Format::ONE),
            "ship, orb, fuel, turret, bullet, reactor, laser on_for off_for delay sweep sweep_time, \
             door outline slide, switch opens, checkpoint, tractor"
        );
    }

    #[test]
    fn format_2_has_these_kinds_and_keys_for_good() {
        assert_eq!(
            kinds_and_keys(Format::TWO),
            "ship, orb, fuel, turret range every, bullet, reactor, \
             laser on_for off_for delay sweep sweep_time, door outline slide open_for, switch opens, \
             checkpoint, tractor, rock, crate mass, barrel, plate opens needs, pad, \
             drone path speed pause delay"
        );
    }
}
