//! What level format 2 adds to a planet, as it was read: rock that moves or breaks, joints, ids and the
//! plan.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use k14_geom::{Angle, Outline, Pose, Vec2};
use k14_world::{
    BodyId, DistanceJoint, EntityDef, HingeJoint, JointDef, Movement, SliderJoint, WeldJoint,
};

use crate::frame::JointKind;
use crate::kind::{Kind, category};
use crate::patrol::Patrol;
use crate::time::Ticks;

/// Loose things slow down this much a second, and their spin this much, so that round ones come to rest.
const LOOSE_DAMPING: (f32, f32) = (0.02, 0.15);
/// Of a joint's spring: it swings a few times and settles.
const SPRING_DAMPING_RATIO: f32 = 0.3;
/// Of a joint whose kind is a spring, in hertz.
pub(crate) const DEFAULT_FREQUENCY: f32 = 0.5;

#[derive(Clone, Debug, Default)]
pub(crate) struct Blueprint {
    pub stones: Vec<StoneDef>,
    pub joints: Vec<JointSpec>,
    pub ids: BTreeMap<String, Named>,
    pub plan: Vec<Step>,
    /// What each stone holds up, by its index; under `None`, the anchors on the planet.
    pub fastenings: BTreeMap<Option<u16>, Vec<Fastening>>,
}

/// Something that fails once the rock at a point has gone.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fastening {
    /// Of the joint with this index, in the world as it starts.
    Anchor(u16, Vec2),
    /// Of the entity with this index, in the stone's frame.
    Foot(u16, Vec2),
}

/// Lists what each stone holds up, given what each entity stands on.
pub(crate) fn fastenings(
    joints: &[JointSpec],
    supports: impl Iterator<Item = Option<Support>>,
) -> BTreeMap<Option<u16>, Vec<Fastening>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for (index, joint) in (0..).zip(joints) {
        for (end, at) in joint.ends.into_iter().zip(joint.anchors) {
            let stone = match end {
                None => None,
                Some(Named::Stone(stone)) => Some(stone),
                Some(_) => continue,
            };
            all.entry(stone)
                .or_default()
                .push(Fastening::Anchor(index, at));
        }
    }
    for (index, support) in (0..).zip(supports) {
        if let Some(Support { stone, foot }) = support {
            all.entry(Some(stone))
                .or_default()
                .push(Fastening::Foot(index, foot));
        }
    }
    all
}

/// What an id names, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Named {
    /// Among the planet's rocks.
    PlainRock(usize),
    Stone(u16),
    /// Of doors that share an id, the first.
    Entity(u16),
    Joint(u16),
}

/// A *stone* is a rock that is not plain: it is loose, moves or is brittle.
#[derive(Clone, Debug)]
pub(crate) struct StoneDef {
    /// About `origin`.
    pub outline: Arc<Outline>,
    /// Its centroid; or zero if it is part of the terrain.
    pub origin: Vec2,
    pub motion: Motion,
    pub is_brittle: bool,
    /// In kg/m².
    pub density: f32,
}

#[derive(Clone, Debug)]
pub(crate) enum Motion {
    /// It is the planet's rock with this number.
    Terrain(usize),
    Loose,
    /// The spin is in a second.
    Driven {
        patrol: Patrol,
        spin: Angle,
    },
}

impl StoneDef {
    pub fn movement(&self) -> Movement {
        match self.motion {
            Motion::Terrain(_) => Movement::Fixed,
            Motion::Loose => Movement::Free,
            Motion::Driven { .. } => Movement::Driven,
        }
    }

    /// For one that is not part of the terrain.
    pub fn body(&self) -> EntityDef {
        let shaped = EntityDef::outline(&self.outline, self.origin);
        match self.motion {
            Motion::Loose => loose(shaped).density(self.density),
            _ => shaped
                .categories(category::TERRAIN)
                .movement(Movement::Driven),
        }
    }
}

/// Makes a body one that falls and tumbles.
pub(crate) fn loose(shaped: EntityDef) -> EntityDef {
    shaped
        .categories(category::TERRAIN | category::LOOSE)
        .movement(Movement::Free)
        .rotating()
        .damping(LOOSE_DAMPING.0, LOOSE_DAMPING.1)
}

/// The stone that an entity stands `on`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Support {
    pub stone: u16,
    /// Where it touches, in the stone's frame.
    pub foot: Vec2,
}

/// Its angle or translation is that of `a`, as seen from `b`.
#[derive(Clone, Debug)]
pub(crate) struct JointSpec {
    pub kind: JointKind,
    /// `a` and `b`; `None` is the planet.
    pub ends: [Option<Named>; 2],
    /// On each, in the world as it starts. The second is on the first's side of the seam.
    pub anchors: [Vec2; 2],
    /// A slider's, in the world as it starts.
    pub axis: Vec2,
    /// In degrees for a hinge, and otherwise in metres, as the motor's speed is in a second.
    pub limits: Option<[f32; 2]>,
    pub motor: Option<Motor>,
    /// Of its spring, in hertz.
    pub frequency: Option<f32>,
    /// In newtons.
    pub breaks: Option<f32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Motor {
    pub speed: f32,
    /// In newtons, or newton metres.
    pub strength: f32,
}

impl Motor {
    /// Enough to move any rock of a usual size.
    pub const USUAL_STRENGTH: f32 = 1000.0;

    /// Strength alone is friction.
    pub fn of(speed: Option<f32>, strength: Option<f32>) -> Option<Self> {
        speed.or(strength).map(|_| Self {
            speed: speed.unwrap_or(0.0),
            strength: strength.unwrap_or(Self::USUAL_STRENGTH),
        })
    }
}

impl JointSpec {
    pub const SPEEDS: RangeInclusive<f32> = -1800.0..=1800.0;
    pub const STRENGTHS: RangeInclusive<f32> = 0.0..=1e9;
    pub const FREQUENCIES: RangeInclusive<f32> = 0.01..=20.0;
    pub const BREAKING_FORCES: RangeInclusive<f32> = 0.001..=1e9;
    /// Of a rod, a rope or a spring, in metres.
    pub const LEAST_LENGTH: f32 = 0.05;

    /// The engine's joint, given each end's body, and that body's pose on its anchor's side of the seam.
    pub fn def(&self, [(a, pose_a), (b, pose_b)]: [(BodyId, Pose); 2]) -> JointDef {
        let length = (self.anchors[1] - self.anchors[0]).length();
        // The engine measures its second body from its first.
        let def = match self.kind {
            JointKind::Hinge => JointDef::new(b, a, self.hinge()),
            JointKind::Slider => {
                let axis = pose_b.rotation.inverse().apply(self.axis);
                JointDef::new(b, a, self.slider(axis))
            }
            JointKind::Rope => {
                let [least, greatest] = self.limits.unwrap_or([0.0, length]);
                JointDef::rope(b, a, least, greatest)
            }
            JointKind::Spring => {
                let frequency = self.frequency.unwrap_or(DEFAULT_FREQUENCY);
                let spring = DistanceJoint::spring(length, frequency, SPRING_DAMPING_RATIO);
                let spring = self
                    .limits
                    .map_or(spring, |[low, high]| spring.limits(low, high));
                JointDef::new(b, a, spring)
            }
            JointKind::Weld => JointDef::new(b, a, WeldJoint::new()),
            _ => JointDef::rod(b, a, length),
        };
        let def = def.anchors(
            pose_b.to_local(self.anchors[1]),
            pose_a.to_local(self.anchors[0]),
        );
        match self.breaks {
            Some(force) => def.breaking_force(force),
            None => def,
        }
    }

    /// See [`Joint::length`](crate::Joint::length).
    pub fn shown_length(&self) -> f32 {
        match (self.kind, self.limits) {
            (JointKind::Rope, Some([_, greatest])) => greatest,
            (JointKind::Rope | JointKind::Spring, _) => {
                (self.anchors[1] - self.anchors[0]).length()
            }
            _ => 0.0,
        }
    }

    /// The ends of a slider's travel, as offsets in the world from where it starts.
    pub fn rail(&self) -> [Vec2; 2] {
        /// One with no limits is shown with this many metres of rail each way.
        const OPEN_RAIL: f32 = 2.0;
        match self.kind {
            JointKind::Slider => self
                .limits
                .unwrap_or([-OPEN_RAIL, OPEN_RAIL])
                .map(|metres| self.axis * (metres / self.axis.length())),
            _ => [Vec2::ZERO; 2],
        }
    }

    fn hinge(&self) -> HingeJoint {
        let mut hinge = HingeJoint::new();
        if let Some([low, high]) = self.limits {
            hinge = hinge.limits(Angle::degrees(low), Angle::degrees(high));
        }
        if let Some(Motor { speed, strength }) = self.motor {
            hinge = hinge.motor(speed.to_radians(), strength);
        }
        if let Some(frequency) = self.frequency {
            hinge = hinge.spring(Angle::ZERO, frequency, SPRING_DAMPING_RATIO);
        }
        hinge
    }

    fn slider(&self, axis: Vec2) -> SliderJoint {
        let mut slider = SliderJoint::new(axis);
        if let Some([low, high]) = self.limits {
            slider = slider.limits(low, high);
        }
        if let Some(Motor { speed, strength }) = self.motor {
            slider = slider.motor(speed, strength);
        }
        if let Some(frequency) = self.frequency {
            slider = slider.spring(0.0, frequency, SPRING_DAMPING_RATIO);
        }
        slider
    }
}

/// One step of a level's plan.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub task: Task,
    /// Where the ship is to be as it shoots, waits, takes hold or starts its run-up.
    pub from: Option<Vec2>,
    /// If it is for only one of the two gravities, whether that is the reversed one.
    pub only_if_reversed: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Task {
    Fly(Mark),
    Shoot(Mark),
    Carry {
        what: Mark,
        to: Mark,
    },
    Throw {
        what: Mark,
        to: Mark,
    },
    /// For a time.
    Pause(Ticks),
    /// Until one thing is at a place.
    Meet {
        what: Mark,
        to: Mark,
    },
    /// Until one thing, or else everything loose, is at rest or gone.
    Settle(Option<Mark>),
    Lift,
}

/// What a step is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    Point(Vec2),
    Named(Named),
    /// The nearest of this kind, which is how to name what a script makes.
    Nearest(Kind),
}
