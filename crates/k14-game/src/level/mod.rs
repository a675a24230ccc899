//! Levels: what a planet is made of, read from TOML.

mod built_in;
mod entities;
mod fault;
mod fields;
mod kinds;
mod palette;
mod read;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use fault::{Fault, LevelError};
pub(crate) use fault::{nearest_word, printable};
use k14_geom::{Angle, Outline, Pose, Vec2};
use k14_world::{EntityDef, Planet, World};
pub use palette::{Colour, Palette};

use crate::script::{Parameters, Program};
use crate::{Kind, Ticks};

/// A planet that has been read and checked, and can always be played. Clones share it.
#[derive(Clone, Debug)]
pub struct Level(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    name: String,
    about: String,
    fuel: f32,
    palette: Palette,
    /// With no entities, and the level's own gravity.
    world: World,
    terrain_points: usize,
    entities: Vec<Placement>,
    kinds: Vec<CustomKind>,
    prompts: Vec<Prompt>,
    text: String,
    files: BTreeMap<String, String>,
}

/// An entity as the level places it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Placement {
    /// What it is.
    pub kind: Kind,
    /// Where it starts.
    pub pose: Pose,
    /// A door's shape, in its own frame.
    pub outline: Option<Outline>,
    /// How far a door moves to open.
    pub slide: Vec2,
    /// A door's id, or the id of the door that a switch opens.
    pub link: String,
    pub(crate) laser: LaserTiming,
    pub(crate) parameters: Parameters,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LaserTiming {
    pub on_for: Ticks,
    /// Zero for a laser that is always on.
    pub off_for: Ticks,
    pub delay: Ticks,
    pub sweep: Angle,
    /// Never zero.
    pub sweep_time: Ticks,
}

/// A kind of entity that a level defines with a script.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CustomKind {
    /// Its name, in lower case. The name of a built-in kind replaces that kind's behaviour.
    pub name: String,
    /// The built-in kind that it is drawn as; otherwise it is drawn as its outline.
    pub look: Option<Kind>,
    /// Its shape's corners, or a circle's as a polygon.
    pub outline: Vec<Vec2>,
    /// Its colour.
    pub colour: Colour,
    pub(crate) body: EntityDef,
    pub(crate) program: Program,
    pub(crate) parameters: Parameters,
}

/// Advice shown to the player near a place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prompt {
    /// The words. `{left}`, `{right}`, `{thrust}`, `{fire}`, `{beam}` and `{rewind}` stand for the player's keys.
    pub text: String,
    /// Where.
    pub at: Vec2,
    /// How near the ship must be, in metres.
    pub within: f32,
    /// Whether it is for a ship that has the orb, or for one that does not.
    pub carrying: bool,
}

impl Placement {
    pub(crate) fn new(kind: Kind, pose: Pose) -> Self {
        let laser = LaserTiming {
            on_for: Ticks(1),
            off_for: Ticks(0),
            delay: Ticks(0),
            sweep: Angle::ZERO,
            sweep_time: Ticks(1),
        };
        Self {
            kind,
            pose,
            outline: None,
            slide: Vec2::ZERO,
            link: String::new(),
            laser,
            parameters: Parameters::new(),
        }
    }
}

impl Level {
    /// The most bytes that a level's text may have, and all its scripts together.
    pub const MAX_BYTES: usize = 4 << 20;

    /// Reads a level that names no script files, or lists every fault in it.
    pub fn parse(text: &str) -> Result<Self, LevelError> {
        Self::parse_with(text, |_| {
            Err("this level has no folder to find it in".into())
        })
    }

    /// Reads a level, calling `read_script` for each script file that it names. Those names are relative, and never
    /// lead out of the level's folder.
    pub fn parse_with(
        text: &str,
        mut read_script: impl FnMut(&str) -> Result<String, String>,
    ) -> Result<Self, LevelError> {
        read::read(text, &mut read_script)
            .map(|contents| Self(Arc::new(contents)))
            .map_err(|faults| LevelError { faults })
    }

    /// Its name, free of control characters.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// A line about it; perhaps empty.
    pub fn about(&self) -> &str {
        &self.0.about
    }

    /// Its gravity in m/s², downward.
    pub fn gravity(&self) -> f32 {
        -self.0.world.gravity().y
    }

    /// The fuel that the ship starts with.
    pub fn fuel(&self) -> f32 {
        self.0.fuel
    }

    /// Its colours.
    pub fn palette(&self) -> Palette {
        self.0.palette
    }

    /// Its terrain.
    pub fn planet(&self) -> &Planet {
        self.0.world.planet()
    }

    /// Its entities, in the order written.
    pub fn entities(&self) -> &[Placement] {
        &self.0.entities
    }

    /// The kinds that it defines.
    pub fn kinds(&self) -> &[CustomKind] {
        &self.0.kinds
    }

    /// Its advice to the player.
    pub fn prompts(&self) -> &[Prompt] {
        &self.0.prompts
    }

    /// The text that it was read from.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The name of a kind, as a level writes it.
    pub fn name_of(&self, kind: Kind) -> &str {
        match kind {
            Kind::Custom(index) => self
                .kinds()
                .get(usize::from(index))
                .map_or("entity", |kind| &kind.name),
            _ => Kind::NAMED[kind.code() as usize].0,
        }
    }

    /// A digest of all that affects play. Renaming, recolouring or reformatting the level leaves it the same.
    pub fn fingerprint(&self) -> u64 {
        let planet = self.planet();
        let terrain = planet
            .rocks()
            .iter()
            .chain([planet.ground()])
            .flat_map(|chain| chain.points())
            .flat_map(|point| [point.x, point.y]);
        let numbers = terrain
            .chain([self.gravity(), self.fuel(), planet.bounds().max.y])
            .map(|number| (number + 0.0).to_bits());
        let entities = self.entities().iter().flat_map(|placement| {
            let Placement {
                kind,
                pose,
                outline,
                slide,
                link,
                laser,
                parameters,
            } = placement;
            let corners = outline
                .iter()
                .flat_map(|outline| outline.points().iter().copied());
            let vectors = corners.chain([
                pose.position,
                pose.rotation.x_axis(),
                *slide,
                Vec2::X * laser.sweep.to_radians(),
            ]);
            let times =
                [laser.on_for, laser.off_for, laser.delay, laser.sweep_time].map(|ticks| ticks.0);
            let numbers = vectors
                .flat_map(|v| [v.x, v.y])
                .map(|number| (number + 0.0).to_bits());
            numbers.chain(times).chain([
                kind.code() as u32,
                crc32fast::hash(format!("{link}{parameters:?}").as_bytes()),
            ])
        });
        crate::random::digest(
            numbers
                .chain(entities)
                .chain(self.kinds().iter().map(|kind| kind.program.fingerprint)),
        )
    }

    /// Roughly how much memory a game of this level takes, counted in terrain points.
    pub(crate) fn weight(&self) -> usize {
        self.terrain_points() + 6 * self.entities().len()
    }

    pub(crate) fn terrain_points(&self) -> usize {
        self.0.terrain_points
    }

    pub(crate) fn files(&self) -> &BTreeMap<String, String> {
        &self.0.files
    }

    pub(crate) fn empty_world(&self, reverse_gravity: bool) -> World {
        let reversed = || {
            World::new(self.planet().clone(), -self.gravity())
                .expect("it was valid with the other sign")
        };
        if reverse_gravity {
            reversed()
        } else {
            self.0.world.clone()
        }
    }

    /// The ship's or the orb's placement, with its index.
    pub(crate) fn only(&self, kind: Kind) -> (Option<u16>, &Placement) {
        let found = (0..)
            .zip(self.entities())
            .find(|(_, placement)| placement.kind == kind);
        found
            .map(|(index, placement)| (Some(index), placement))
            .expect("a level has a ship and an orb")
    }

    pub(crate) fn replacement_for(&self, kind: Kind) -> Option<&CustomKind> {
        self.kinds()
            .iter()
            .find(|custom| custom.name == self.name_of(kind))
    }
}
