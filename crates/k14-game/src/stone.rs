//! Rock that is loose, moves or is brittle, as it now is.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use k14_geom::{Outline, Pose, Vec2};
use k14_world::{Collision, EntityId, Ground, Movement, Target, World};

use crate::rock::{Rock, RockShape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum StoneBody {
    Terrain(Ground),
    Entity(EntityId),
}

/// Which of the level's stones a new one comes from, by index.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Origin {
    PartOf(u16),
    RubbleOf(u16),
}

#[derive(Clone, Debug)]
pub(crate) struct Stone {
    /// As frames know it.
    pub id: u32,
    pub version: u32,
    pub body: StoneBody,
    /// The index of the level's stone that it is, or is a part of.
    pub source: u16,
    /// Whether it has come away from that.
    pub is_rubble: bool,
    /// In its body's frame.
    pub outline: Arc<Outline>,
    pub shape: Arc<RockShape>,
}

#[derive(Clone, Debug)]
pub(crate) struct Stones {
    /// In order of id.
    pub all: Vec<Stone>,
    ids: BTreeMap<StoneBody, u32>,
    /// The source and the id of each that is not rubble.
    parts: BTreeSet<(u16, u32)>,
    next_id: u32,
}

/// A shape for frames, which wind the other way round from an outline.
pub(crate) fn shape_of(outline: &Outline, movement: Movement, is_brittle: bool) -> Arc<RockShape> {
    let ring = outline.points().iter().rev().copied().collect();
    Arc::new(RockShape::new(false, vec![ring]).made_of(movement, is_brittle))
}

impl StoneBody {
    pub fn entity(self) -> Option<EntityId> {
        match self {
            Self::Terrain(_) => None,
            Self::Entity(id) => Some(id),
        }
    }

    pub fn of(target: Target, part: Option<Ground>) -> Option<Self> {
        target
            .entity()
            .map(Self::Entity)
            .or(part.map(Self::Terrain))
    }
}

impl Stone {
    pub fn pose(&self, world: &World) -> Pose {
        let entity = self.body.entity().and_then(|id| world.entity(id));
        entity.map_or(Pose::IDENTITY, |entity| entity.pose)
    }

    /// Its pose, moved to the same side of the seam as a point.
    pub fn pose_beside(&self, world: &World, point: Vec2) -> Pose {
        let pose = self.pose(world);
        let middle = pose.to_world(self.outline.bounds().center());
        pose.translated(world.planet().wrap().shift(point, middle))
    }

    pub fn as_rock(&self, world: &World) -> Rock {
        let pose = self.pose(world);
        Rock {
            id: self.id,
            version: self.version,
            position: pose.position,
            angle: pose.rotation.angle(),
            shape: self.shape.clone(),
        }
    }
}

impl Stones {
    /// None yet. Their ids follow those of this many other rocks.
    pub fn after(plain_rocks: usize) -> Self {
        Self {
            all: Vec::new(),
            ids: BTreeMap::new(),
            parts: BTreeSet::new(),
            next_id: plain_rocks as u32,
        }
    }

    pub fn add(
        &mut self,
        body: StoneBody,
        origin: Origin,
        outline: Arc<Outline>,
        shape: Arc<RockShape>,
    ) {
        let (Origin::PartOf(source) | Origin::RubbleOf(source)) = origin;
        let (id, is_rubble) = (self.next_id, matches!(origin, Origin::RubbleOf(_)));
        self.next_id += 1;
        self.ids.insert(body, id);
        if !is_rubble {
            self.parts.insert((source, id));
        }
        self.all.push(Stone {
            id,
            version: 0,
            body,
            source,
            is_rubble,
            outline,
            shape,
        });
    }

    pub fn remove(&mut self, id: u32) -> Option<Stone> {
        let stone = self.all.remove(self.index_of(id)?);
        self.ids.remove(&stone.body);
        self.parts.remove(&(stone.source, id));
        Some(stone)
    }

    /// Gives a brittle stone what is left of it.
    pub fn set_outline(&mut self, id: u32, outline: Outline) {
        if let Some(stone) = self.index_of(id).map(|index| &mut self.all[index]) {
            stone.version += 1;
            stone.shape = shape_of(&outline, stone.shape.movement(), true);
            stone.outline = Arc::new(outline);
        }
    }

    fn index_of(&self, id: u32) -> Option<usize> {
        self.all.binary_search_by_key(&id, |stone| stone.id).ok()
    }

    pub fn with_body(&self, body: StoneBody) -> Option<&Stone> {
        Some(&self.all[self.index_of(*self.ids.get(&body)?)?])
    }

    pub fn struck_in(&self, hit: &Collision) -> Option<&Stone> {
        self.with_body(StoneBody::of(hit.other, hit.part)?)
    }

    /// What is left of one of the level's stones, but for what has come away. Only terrain has several.
    pub fn parts_of(&self, source: u16) -> impl Iterator<Item = &Stone> + Clone {
        let ids = self.parts.range((source, 0)..=(source, u32::MAX));
        ids.filter_map(|&(_, id)| Some(&self.all[self.index_of(id)?]))
    }

    pub fn points(&self) -> usize {
        self.all
            .iter()
            .map(|stone| stone.outline.points().len())
            .sum()
    }
}
