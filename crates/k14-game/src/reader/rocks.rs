//! `[[rock]]` tables.

use std::collections::BTreeSet;
use std::sync::Arc;

use k14_geom::{Aabb, Angle, Outline, Vec2};
use k14_world::{Planet, World};

use super::ids::{ID, Ids};
use crate::blueprint::{JointSpec, Motion, Named, StoneDef};
use crate::patrol::{DELAY, PATH, PAUSE, Patrol, SPEED};
use crate::random::vector_bits;
use crate::schema::{Fields, Format, Key};

pub(super) const OUTLINE: Key<'_> = Key::new("outline", Format::ONE);
const LOOSE: Key<'_> = Key::new("loose", Format::TWO);
const BRITTLE: Key<'_> = Key::new("brittle", Format::TWO);
const MASS: Key<'_> = Key::new("mass", Format::TWO);
const SPIN: Key<'_> = Key::new("spin", Format::TWO);
const KEYS: &[Key<'_>] = &[
    OUTLINE, ID, LOOSE, BRITTLE, MASS, PATH, SPEED, PAUSE, DELAY, SPIN,
];

/// In kg/m².
const DEFAULT_DENSITY: f32 = 0.5;
const MAX_STONES: usize = 1000;
/// A bite takes time in the points of the rock that is bitten.
const MAX_BRITTLE_POINTS: usize = 2000;
/// Each convex piece of a body has contacts of its own.
const MAX_BODY_POINTS: usize = 128;
/// Pairs of convex pieces, in loose rocks whose boxes overlap at the start.
const MAX_PILED_PAIRS: usize = 100_000;

/// Each rock that could be read, with its table.
#[derive(Default)]
pub(super) struct Rocks<'a> {
    pub plain: Vec<(&'a Fields<'a>, Outline)>,
    pub stones: Vec<(&'a Fields<'a>, StoneDef)>,
}

impl<'a> Rocks<'a> {
    pub fn read(tables: &'a [Fields<'a>], ids: &mut Ids) -> Self {
        let mut rocks = Self::default();
        for fields in tables {
            rocks.read_one(fields, ids);
        }
        // Brittle terrain is numbered after the plain.
        let mut numbers = rocks.plain.len()..;
        for (_, stone) in &mut rocks.stones {
            if let Motion::Terrain(number) = &mut stone.motion {
                *number = numbers.next().unwrap_or_default();
            }
        }
        rocks
    }

    /// The planet's rocks, in order of number.
    pub fn terrain(&self) -> impl Iterator<Item = (&'a Fields<'a>, &Outline)> {
        let plain = self
            .plain
            .iter()
            .map(|(fields, outline)| (*fields, outline));
        let brittle = self
            .stones
            .iter()
            .filter(|(_, it)| matches!(it.motion, Motion::Terrain(_)));
        plain.chain(brittle.map(|(fields, stone)| (*fields, &*stone.outline)))
    }

    /// Spawning each body once, here, shows that play will be able to.
    pub fn try_bodies(&self, world: &World) {
        let bodies = self
            .stones
            .iter()
            .filter(|(_, it)| !matches!(it.motion, Motion::Terrain(_)));
        let mut trial = None;
        // The box of each body so far, its pieces, and whether it is loose.
        let mut piled: Vec<(Aabb, usize, bool)> = Vec::new();
        let mut pairs = 0;
        for (fields, stone) in bodies {
            let trial: &mut World = trial.get_or_insert_with(|| world.clone());
            let id = match trial.spawn(stone.body()) {
                Ok(id) => id,
                Err(error) => {
                    let cause = format!("this rock is too large to move: {error}");
                    fields.report(OUTLINE, cause, "make it smaller or the surface wider");
                    continue;
                }
            };
            let is_loose = matches!(stone.motion, Motion::Loose);
            let place = world.planet().wrap().normalize(stone.origin);
            let bounds = stone.outline.bounds().translated(place);
            let pieces = trial.collider(id).map_or(1, |it| it.shapes().count());
            let near = piled
                .iter()
                .filter(|it| (is_loose || it.2) && it.0.overlaps(bounds));
            pairs += pieces * near.map(|it| it.1).sum::<usize>();
            if pairs > MAX_PILED_PAIRS {
                let cause = "too many loose rocks are on top of each other here";
                return fields.report(OUTLINE, cause, "spread them out, or simplify them");
            }
            piled.push((bounds, pieces, is_loose));
            trial.remove(id);
        }
    }

    fn read_one(&mut self, fields: &'a Fields<'a>, ids: &mut Ids) {
        fields.allow_only(KEYS, "a rock");
        let is_brittle = fields.flag(BRITTLE).unwrap_or(false);
        let motion = read_motion(fields);
        let mass = fields.number(MASS, 0.001..=1e6);
        if mass.is_some() && !is_brittle && !matches!(motion, Some(Motion::Loose)) {
            fields.report(
                MASS,
                "only loose rock has a mass",
                "add loose = true, or remove this",
            );
        }
        let outline = fields.outline(OUTLINE, |_| Vec2::ZERO).map(|(it, _)| it);
        let Some(motion) = motion.or(is_brittle.then_some(Motion::Terrain(0))) else {
            ids.read(fields, Named::PlainRock(self.plain.len()));
            return self.plain.extend(outline.map(|outline| (fields, outline)));
        };
        if self.stones.len() == MAX_STONES {
            let cause = "there are too many loose, moving and brittle rocks";
            return fields.report(OUTLINE, cause, "use at most 1,000");
        }
        ids.read(fields, Named::Stone(self.stones.len() as u16));
        let stone = outline.and_then(|outline| {
            let outline = from_least_corner(outline);
            let (most, origin) = match motion {
                Motion::Terrain(_) => (MAX_BRITTLE_POINTS, Vec2::ZERO),
                _ => (MAX_BODY_POINTS, outline.centroid()),
            };
            if outline.points().len() > most {
                let remedy = format!("use at most {most}, or make it several rocks");
                return fields.refuse(OUTLINE, "this has too many points for such a rock", remedy);
            }
            Some(StoneDef {
                outline: Arc::new(from_least_corner(fields.outline(OUTLINE, |_| origin)?.0)),
                origin,
                motion,
                is_brittle,
                density: mass.map_or(DEFAULT_DENSITY, |mass| mass / outline.area()),
            })
        });
        self.stones.extend(stone.map(|stone| (fields, stone)));
    }
}

/// Loose rock that is wholly inside the ground would fall through it, unless a joint holds it.
pub(super) fn report_buried(
    tables: &[&Fields<'_>],
    stones: &[StoneDef],
    joints: &[JointSpec],
    bedrock: &Planet,
) {
    let held = BTreeSet::from_iter(joints.iter().flat_map(|joint| joint.ends).flatten());
    for ((index, fields), stone) in (0..).zip(tables).zip(stones) {
        let mut corners = stone.outline.points().iter().chain([&Vec2::ZERO]);
        if matches!(stone.motion, Motion::Loose)
            && !held.contains(&Named::Stone(index))
            && corners.all(|&corner| bedrock.is_solid(stone.origin + corner))
        {
            fields.report(
                OUTLINE,
                "this loose rock is inside solid rock",
                "move it into the open",
            );
        }
    }
}

/// `None` for rock that stays where it is.
fn read_motion(fields: &Fields<'_>) -> Option<Motion> {
    let patrol = Patrol::read(fields);
    let spin = fields.number(SPIN, -1800.0..=1800.0).unwrap_or(0.0);
    for key in [SPEED, PAUSE, DELAY] {
        if fields.get(key).is_some() && fields.get(PATH).is_none() {
            let remedy = "add a line such as: path = [[0, 6]]";
            fields.report(
                key,
                format!("{key} is for a rock that has a `path`"),
                remedy,
            );
        }
    }
    let is_driven = !patrol.is_still() || spin != 0.0;
    if fields.flag(LOOSE) != Some(true) {
        let spin = Angle::degrees(spin);
        return is_driven.then_some(Motion::Driven { patrol, spin });
    }
    if is_driven {
        fields.report(
            LOOSE,
            "a loose rock cannot have a `path` or a `spin`",
            "remove one; or keep it loose, and drive it by a [[joint]] with a `motor`",
        );
    }
    Some(Motion::Loose)
}

/// Rounding in a centroid, and the cutting into convex pieces, depend on the corner that an outline starts from.
/// Play must not.
fn from_least_corner(outline: Outline) -> Outline {
    let mut points = outline.points().to_vec();
    let least = (0..points.len()).min_by_key(|&index| vector_bits(points[index]));
    points.rotate_left(least.unwrap_or(0));
    Outline::new(&points).unwrap_or(outline)
}
