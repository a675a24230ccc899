//! What a tick looked like: plain data, from which pictures and sound are made.

use k14_geom::{Angle, Vec2};

use crate::kind::Kind;
use crate::time::Ticks;

/// How the planet has ended, if it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Not yet.
    #[default]
    Flying,
    /// The orb was carried out.
    Won,
    /// The ships ran out, or the reactor blew.
    Lost,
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

/// The game after one tick.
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
}

impl Frame {
    /// The first entity of a kind, such as the ship or the orb.
    pub fn find(&self, kind: Kind) -> Option<&Sprite> {
        self.sprites.iter().find(|sprite| sprite.kind == kind)
    }
}
