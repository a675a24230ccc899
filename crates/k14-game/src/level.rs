//! Levels: what a planet is made of. `reader` makes them from TOML.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use k14_geom::{Outline, Pose, Vec2};
use k14_world::{EntityDef, Movement, Planet, World};

use crate::blueprint::{Blueprint, Support};
use crate::kind::Kind;
use crate::palette::{Colour, Palette};
use crate::patrol::Patrol;
use crate::program::{Parameters, Program};
use crate::rock::Rock;
use crate::scenery::Scenery;
use crate::schema::Format;
use crate::time::Ticks;
use crate::tokens::tokens_of;

/// A game holds about this many times as much for an entity as for a point of terrain.
const POINTS_PER_ENTITY: usize = 6;
pub(crate) const USUAL_OPEN_SECONDS: f32 = 7.65;
const USUAL_OPEN_TIME: Ticks = Ticks::from_seconds(USUAL_OPEN_SECONDS);

/// A planet that has been read and checked, and can always be played. Clones share it.
#[derive(Clone, Debug)]
pub struct Level(Arc<Contents>);

/// The text of each script file, by the name that the level gives it.
pub(crate) type ScriptFiles = BTreeMap<String, String>;

#[derive(Clone, Debug)]
pub(crate) struct Contents {
    pub format: Format,
    pub about: String,
    pub scenery: Arc<Scenery>,
    pub ace: Option<Ticks>,
    pub proof: Option<String>,
    /// The ground and the plain rocks.
    pub rocks: Arc<[Rock]>,
    /// With no entities, and the level's own gravity.
    pub world: World,
    /// The terrain without its brittle rock.
    pub bedrock: Planet,
    pub blueprint: Blueprint,
    pub terrain_points: usize,
    pub entities: Vec<Placement>,
    /// Where each entity is in the text.
    pub spans: Vec<Range<usize>>,
    pub links: Links,
    pub kinds: Vec<CustomKind>,
    pub prompts: Vec<Prompt>,
    pub text: String,
    pub files: ScriptFiles,
    pub identity: OnceLock<u64>,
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
    /// `link` as a number, for the kinds that have one.
    pub(crate) link_id: LinkId,
    /// Those of its kind's own numbers that the level gives, by key.
    pub(crate) numbers: BTreeMap<&'static str, f32>,
    /// Those of its script's parameters that it overrides.
    pub(crate) parameters: Parameters,
    /// A drone's.
    pub(crate) patrol: Option<Patrol>,
    /// The stone that it stands on, if any.
    pub(crate) support: Option<Support>,
    /// Whether it has an id.
    pub(crate) is_named: bool,
}

/// One of a level's door ids. Doors that share an id open together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LinkId(usize);

/// All of a level's door ids, sorted.
#[derive(Clone, Debug)]
pub(crate) struct Links {
    ids: Vec<String>,
    /// How long each stays open, where a door says.
    open_times: BTreeMap<LinkId, Ticks>,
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
    /// The kind that has this name in the level's format, if any does.
    pub(crate) replaces: Option<Kind>,
    pub(crate) body: EntityDef,
    pub(crate) movement: Movement,
    pub(crate) program: Program,
    /// The bytes of the level's text that hold its script, or name it.
    pub(crate) script_span: Range<usize>,
    pub(crate) parameters: Parameters,
    /// A checksum of its script, body and parameters.
    pub(crate) fingerprint: u32,
    /// What its body is made of, besides its shape, however that was written.
    pub(crate) body_words: Vec<u32>,
}

/// Advice shown to the player near a place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prompt {
    /// The words. `{left}`, `{right}`, `{thrust}`, `{fire}`, `{beam}` and `{rewind}` stand for the
    /// player's keys.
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
        Self {
            kind,
            pose,
            outline: None,
            slide: Vec2::ZERO,
            link: String::new(),
            link_id: LinkId::default(),
            numbers: BTreeMap::new(),
            parameters: Parameters::new(),
            patrol: None,
            support: None,
            is_named: false,
        }
    }
}

impl LinkId {
    pub fn number(self) -> u16 {
        self.0 as u16
    }
}

impl Links {
    pub fn new(ids: impl IntoIterator<Item = String>) -> Self {
        let mut ids = Vec::from_iter(ids);
        ids.sort();
        ids.dedup();
        Self {
            ids,
            open_times: BTreeMap::new(),
        }
    }

    pub fn find(&self, id: &str) -> Option<LinkId> {
        let found = self.ids.binary_search_by(|known| known.as_str().cmp(id));
        found.ok().map(LinkId)
    }

    pub fn ids(&self) -> &[String] {
        &self.ids
    }

    /// How long a switch opens these doors for.
    pub fn open_time(&self, link: LinkId) -> Ticks {
        self.open_times
            .get(&link)
            .copied()
            .unwrap_or(USUAL_OPEN_TIME)
    }

    /// Doors that open together stay open for the longest time that any of them gives.
    pub fn keep_open_for(&mut self, link: LinkId, time: Ticks) {
        let longest = self.open_times.entry(link).or_default();
        *longest = time.max(*longest);
    }
}

impl Level {
    /// The most bytes that a level's text may have, and all its scripts together.
    pub const MAX_BYTES: usize = 4 << 20;

    /// The contents must have been read without a fault.
    pub(crate) fn new(contents: Contents) -> Self {
        Self(Arc::new(contents))
    }

    /// Its name, free of control characters.
    pub fn name(&self) -> &str {
        &self.0.scenery.name
    }

    /// A line about it; perhaps empty.
    pub fn about(&self) -> &str {
        &self.0.about
    }

    /// Who made it; perhaps empty.
    pub fn author(&self) -> &str {
        &self.0.scenery.author
    }

    /// The time to beat for the ace medal, if it has one.
    pub fn ace(&self) -> Option<Ticks> {
        self.0.ace
    }

    /// Whether it has a plan: work to be done besides fetching the orb.
    pub fn has_plan(&self) -> bool {
        !self.blueprint().plan.is_empty()
    }

    /// The name of a replay in which its author wins it. That is relative, and never leads out of the level's
    /// folder.
    pub fn proof(&self) -> Option<&str> {
        self.0.proof.as_deref()
    }

    /// Its gravity in m/s², downward.
    pub fn gravity(&self) -> f32 {
        -self.0.world.gravity().y
    }

    /// The fuel that the ship starts with.
    pub fn fuel(&self) -> f32 {
        self.0.scenery.full_tank
    }

    /// Its colours.
    pub fn palette(&self) -> Palette {
        self.0.scenery.palette
    }

    /// Its terrain as it starts, with brittle rock, and without rock that is loose or moves.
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

    /// The name and the text of each script file that it uses.
    pub fn scripts(&self) -> impl Iterator<Item = (&str, &str)> {
        let files = self.0.files.iter();
        files.map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// The same level, with changes that do not affect play.
    pub(crate) fn dressed(&self, dress: impl FnOnce(&mut Contents)) -> Self {
        let mut contents = Contents::clone(&self.0);
        dress(&mut contents);
        Self::new(contents)
    }

    pub(crate) fn blueprint(&self) -> &Blueprint {
        &self.0.blueprint
    }

    pub(crate) fn bedrock(&self) -> &Planet {
        &self.0.bedrock
    }

    pub(crate) fn format(&self) -> Format {
        self.0.format
    }

    pub(crate) fn scenery(&self) -> &Arc<Scenery> {
        &self.0.scenery
    }

    pub(crate) fn rocks(&self) -> &Arc<[Rock]> {
        &self.0.rocks
    }

    pub(crate) fn links(&self) -> &Links {
        &self.0.links
    }

    pub(crate) fn files(&self) -> &ScriptFiles {
        &self.0.files
    }

    pub(crate) fn known_identity(&self) -> &OnceLock<u64> {
        &self.0.identity
    }

    pub(crate) fn span_of(&self, index: u16) -> Range<usize> {
        self.0.spans[usize::from(index)].clone()
    }

    /// What an empty tank means here.
    pub(crate) fn dry_tank(&self) -> DryTank {
        match self.dry_tank_without_pads() {
            DryTank::Final if self.entities().iter().any(|it| it.kind == Kind::Pad) => {
                DryTank::MayBeFilled
            }
            other => other,
        }
    }

    pub(crate) fn dry_tank_without_pads(&self) -> DryTank {
        let may_refuel = |kind: &CustomKind| {
            let source = &kind.program.source;
            source.contains("add_fuel")
                && tokens_of(source).iter().any(|it| it.contains("add_fuel"))
        };
        if script_for(self.kinds(), Kind::Ship).is_some() {
            DryTank::MayNotMatter
        } else if self.kinds().iter().any(may_refuel) {
            DryTank::MayBeFilled
        } else {
            DryTank::Final
        }
    }

    pub(crate) fn terrain_points(&self) -> usize {
        self.0.terrain_points
    }

    /// Roughly how much memory a game of this level takes, counted in terrain points.
    pub(crate) fn weight(&self) -> usize {
        let Blueprint { stones, joints, .. } = self.blueprint();
        self.terrain_points()
            + POINTS_PER_ENTITY * (self.entities().len() + stones.len() + joints.len())
    }

    pub(crate) fn empty_world(&self, reverse_gravity: bool) -> World {
        if reverse_gravity {
            World::new(self.planet().clone(), -self.gravity())
                .expect("it was valid with the other sign")
        } else {
            self.0.world.clone()
        }
    }

    /// The index in [`entities`](Self::entities) of the ship or the orb.
    pub(crate) fn index_of_only(&self, kind: Kind) -> u16 {
        let index = self.entities().iter().position(|it| it.kind == kind);
        index.expect("a level has a ship and an orb") as u16
    }

    pub(crate) fn placement(&self, index: u16) -> &Placement {
        &self.entities()[usize::from(index)]
    }
}

/// The level's own kind whose script drives entities of `kind`, if any does.
pub(crate) fn script_for(kinds: &[CustomKind], kind: Kind) -> Option<&CustomKind> {
    kinds.get(index_of_script_for(kinds, kind)?)
}

pub(crate) fn index_of_script_for(kinds: &[CustomKind], kind: Kind) -> Option<usize> {
    match kind {
        Kind::Custom(index) => Some(usize::from(index)).filter(|&index| index < kinds.len()),
        _ => kinds
            .iter()
            .position(|custom| custom.replaces == Some(kind)),
    }
}

/// The level's kinds that are new ones and not replacements, by name.
pub(crate) fn own_kinds(kinds: &[CustomKind]) -> impl Iterator<Item = (&str, Kind)> + Clone {
    (0..)
        .zip(kinds)
        .filter(|(_, custom)| custom.replaces.is_none())
        .map(|(index, custom)| (custom.name.as_str(), Kind::Custom(index)))
}

/// A pod is no help to an empty tank, since drawing on it takes the beam and so some fuel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DryTank {
    Final,
    /// By a script, or a pad.
    MayBeFilled,
    /// The ship is a script, and may fly without fuel.
    MayNotMatter,
}
