//! Rock that is loose, moves or is brittle, as it now is.

use std::sync::Arc;

use k14_geom::{Outline, Pose, Vec2};
use k14_world::{Collision, EntityId, Ground, Movement, Target, World};

use crate::rock::{Rock, RockShape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StoneBody {
    Terrain(Ground),
    Entity(EntityId),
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

/// In order of id.
#[derive(Clone, Debug)]
pub(crate) struct Stones {
    pub all: Vec<Stone>,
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
            next_id: plain_rocks as u32,
        }
    }

    pub fn add(
        &mut self,
        body: StoneBody,
        source: u16,
        outline: Arc<Outline>,
        shape: Arc<RockShape>,
    ) -> &mut Stone {
        let (id, index) = (self.next_id, self.all.len());
        self.next_id += 1;
        self.all.push(Stone {
            id,
            version: 0,
            body,
            source,
            is_rubble: false,
            outline,
            shape,
        });
        &mut self.all[index]
    }

    pub fn with_body(&self, body: StoneBody) -> Option<&Stone> {
        self.all.iter().find(|stone| stone.body == body)
    }

    pub fn struck_in(&self, hit: &Collision) -> Option<&Stone> {
        self.with_body(StoneBody::of(hit.other, hit.part)?)
    }

    /// What is left of one of the level's stones, but for what has come away. Only terrain has several.
    pub fn parts_of(&self, source: u16) -> impl Iterator<Item = &Stone> + Clone {
        self.all
            .iter()
            .filter(move |stone| stone.source == source && !stone.is_rubble)
    }

    pub fn points(&self) -> usize {
        self.all
            .iter()
            .map(|stone| stone.outline.points().len())
            .sum()
    }
}
