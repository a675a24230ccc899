//! What a tick looked like: plain data, from which pictures and sound are made.

use std::sync::Arc;

use k14_geom::{Angle, Vec2};

use crate::drawing::Drawings;
use crate::kind::Kind;
use crate::rock::Rock;
use crate::scenery::{Model, Scenery};
use crate::sound::Sound;
use crate::time::Ticks;

/// How the planet has ended, if it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Not yet.
    #[default]
    Flying,
    /// The orb was carried out, or a behaviour said so.
    Won,
    /// See [`Frame::loss`].
    Lost,
}

/// Why a planet was lost. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Loss {
    /// The ships ran out.
    #[error("The last ship was lost")]
    Ships,
    /// The reactor blew.
    #[error("The reactor blew up")]
    Meltdown,
    /// The fuel ran out.
    #[error("The tank ran dry")]
    Fuel,
    /// A behaviour said so, and [`Frame::reason`] may say why.
    #[error("The mission failed")]
    Script,
}

/// How far the ship has got with the orb.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OrbState {
    /// On its pedestal.
    #[default]
    Resting,
    /// Held by the beam, but not yet moved.
    Attached,
    /// On the rod.
    Lifted,
}

/// What a behaviour wants shown. Each kind gives the fields its own meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Appearance {
    /// Where a barrel points, from the entity's own up.
    pub aim: Angle,
    /// From 0 to 1: a warning, heat, or how much is used up.
    pub glow: f32,
    /// From the entity to the far end of its beam; zero for none.
    pub line: Vec2,
    /// Whether its engine burns.
    pub thrusting: bool,
    /// Whether its beam, or its warning light, is on.
    pub active: bool,
}

/// One entity in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The entity's id as a number. It identifies it from frame to frame.
    pub id: u32,
    /// What it is. A bullet from anything but the ship has `appearance.active` set.
    pub kind: Kind,
    /// Its index in [`Level::entities`](crate::Level::entities), if the level placed it.
    pub placement: Option<u16>,
    /// Where it is.
    pub position: Vec2,
    /// Anticlockwise, 0 being up.
    pub angle: Angle,
    /// The rest.
    pub appearance: Appearance,
}

impl Sprite {
    /// Upright at the origin, with nothing to show.
    pub(crate) fn new(id: u32, kind: Kind) -> Self {
        Self {
            id,
            kind,
            placement: None,
            position: Vec2::ZERO,
            angle: Angle::ZERO,
            appearance: Appearance::default(),
        }
    }
}

/// A joint that is to be seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// Identifies it from frame to frame.
    pub id: u32,
    /// What it is.
    pub kind: JointKind,
    /// What it joins.
    pub ends: [JointEnd; 2],
    /// A rope's length when it is taut, or a spring's at rest, in metres; otherwise zero.
    pub length: f32,
    /// The ends of the rail that a slider's second anchor runs along, as offsets from its first anchor in the
    /// first holder's frame; otherwise zero.
    pub rail: [Vec2; 2],
}

/// How a [`Joint`] holds its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JointKind {
    /// At a fixed distance.
    Rod,
    /// In a way that came with a later release, in a film that it recorded.
    Unknown,
    /// No farther apart than its length. A shot cuts it.
    Rope,
    /// Drawn towards a length.
    Spring,
    /// Together, and free to turn.
    Hinge,
    /// Along a line.
    Slider,
    /// Rigidly.
    Weld,
    /// As the beam holds cargo. The first end is the ship's.
    Tether,
}

impl JointKind {
    /// Stored films and identities have these names, so none may change.
    pub(crate) const NAMES: &[(&str, Self)] = &[
        ("rod", Self::Rod),
        ("rope", Self::Rope),
        ("spring", Self::Spring),
        ("hinge", Self::Hinge),
        ("slider", Self::Slider),
        ("weld", Self::Weld),
        ("tether", Self::Tether),
    ];

    pub(crate) fn name(self) -> &'static str {
        let known = Self::NAMES.iter().find(|(_, kind)| *kind == self);
        known.map_or("joint", |(name, _)| name)
    }
}

/// Where a [`Joint`] is fastened.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointEnd {
    /// To what.
    pub holder: Holder,
    /// At what point, in the holder's own frame.
    pub anchor: Vec2,
}

/// Something that a [`Joint`] can be fastened to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Holder {
    /// The planet itself, whose frame is the world's.
    Planet,
    /// The [`Sprite`] with this id.
    Sprite(u32),
    /// The [`Rock`] with this id.
    Rock(u32),
}

impl Joint {
    /// The rod from the ship's centre to the orb's.
    pub(crate) fn tow_rod(ship: u32, orb: u32) -> Self {
        Self {
            id: 0,
            kind: JointKind::Rod,
            ends: [ship, orb].map(|id| JointEnd {
                holder: Holder::Sprite(id),
                anchor: Vec2::ZERO,
            }),
            length: 0.0,
            rail: [Vec2::ZERO; 2],
        }
    }
}

/// What an [`Event`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Happening {
    /// It fired a shot.
    Fired,
    /// It hit an entity of this kind, or the surface.
    Hit(Option<Kind>),
    /// It was destroyed.
    Died,
    /// It passed out of the atmosphere.
    LeftAtmosphere,
    /// It was used: fuel collected, a switch shot, a checkpoint passed, the orb lifted.
    Activated,
    /// The ship came back after a death.
    Respawned,
    /// The ship left without the orb, so the planet starts again.
    Restarted,
    /// The score earned another ship.
    ExtraShip,
    /// A blast went off. It reaches [`Event::BLAST_REACH`].
    Exploded,
    /// Rock was bitten, or turned to dust.
    Crumbled,
    /// A piece of brittle rock came away, and is now loose.
    CameLoose,
    /// A joint was cut or broke. The event's kind is [`Kind::Rock`], whatever it held.
    Snapped,
    /// The ship came to rest on a pad.
    Landed,
    /// The beam took hold of it as cargo.
    Grabbed,
    /// The beam let it go.
    Released,
    /// It played a sound.
    Played(Sound),
}

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What.
    pub happening: Happening,
    /// To what kind of entity.
    pub kind: Kind,
    /// Where.
    pub at: Vec2,
}

impl Event {
    /// How far a blast reaches, in metres.
    pub const BLAST_REACH: f32 = 3.0;
}

/// The game after one tick: all that is needed to draw it and to sound it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// How many ticks have been played.
    pub tick: Ticks,
    /// How the planet stands.
    pub outcome: Outcome,
    /// How the orb stands.
    pub orb: OrbState,
    /// The score.
    pub score: u32,
    /// The fuel left.
    pub fuel: f32,
    /// The ships left, counting the one in flight.
    pub ships: u32,
    /// How many have been lost.
    pub ships_lost: u32,
    /// The time until the reactor blows, once it is melting down.
    pub meltdown: Option<Ticks>,
    /// The entities, in order of id.
    pub sprites: Vec<Sprite>,
    /// What happened in this tick.
    pub events: Vec<Event>,
    /// The joints that are to be seen, in order of id.
    pub joints: Vec<Joint>,
    /// The ground and all other rock, in order of id. Frames share the list while none changes.
    pub rocks: Arc<[Rock]>,
    /// The acceleration of gravity, in m/s².
    pub gravity: Vec2,
    /// What never changes.
    pub scenery: Arc<Scenery>,
    /// What a script shows on the health bar, from 0 to 1, while it shows one.
    pub health: Option<f32>,
    /// The words that a behaviour shows on the screen, while it shows any. They are free of control characters.
    pub caption: Option<Arc<str>>,
    /// If a behaviour won or lost the planet, the reason that it gave, which may be empty.
    pub reason: Option<Arc<str>>,
    /// What entities have drawn of themselves.
    pub drawings: Drawings,
}

impl Frame {
    /// The first entity of a kind, such as the ship or the orb.
    pub fn find(&self, kind: Kind) -> Option<&Sprite> {
        self.sprites.iter().find(|sprite| sprite.kind == kind)
    }

    /// Why the planet was lost, if it was.
    pub fn loss(&self) -> Option<Loss> {
        let why = match (self.meltdown, self.ships) {
            _ if self.reason.is_some() => Loss::Script,
            (Some(Ticks(0)), _) => Loss::Meltdown,
            (_, 0) => Loss::Ships,
            _ => Loss::Fuel,
        };
        (self.outcome == Outcome::Lost).then_some(why)
    }

    /// The fuel as a whole number, to show and to keep in records. It is 0 only if the tank is dry.
    pub fn whole_fuel(&self) -> u32 {
        (self.fuel as u32).max(u32::from(self.fuel > 0.0))
    }

    /// What the level says about how a sprite looks, if anything.
    pub fn model_of(&self, sprite: &Sprite) -> Option<&Model> {
        match sprite.kind {
            Kind::Custom(index) => self.scenery.kinds.get(usize::from(index)),
            _ => self.scenery.placements.get(&sprite.placement?),
        }
    }
}
