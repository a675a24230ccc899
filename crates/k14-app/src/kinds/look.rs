//! What pictures need to know of a kind.

use k14_game::{Appearance, Event, Frame, Happening, Kind, Model};
use k14_geom::{Aabb, Angle, Vec2};

use super::badge::Badge;
use super::parts::death_ray;
use crate::canvas::{Canvas, Ink};

/// Start from [`Look::new`], and set what differs.
pub struct Look {
    pub kind: Kind,
    pub layer: Layer,
    /// In metres, for a level's own kind that borrows it; `None` if it draws that kind's own outline.
    pub size: Option<Vec2>,
    /// Draws it in metres, about its own centre and with its own up.
    pub draw: fn(&mut Canvas, &Figure<'_>),
    /// Draws its `line` from this place in the world. Lines go under all entities.
    pub draw_line: fn(&mut Canvas, Vec2, &Figure<'_>),
    /// Draws it on the small map.
    pub mark: fn(&mut Canvas, MapSpot<'_>),
    /// Tells apart those of this kind whose marks differ, so that the map's key can show one of each.
    pub variety: fn(&Figure<'_>) -> usize,
    /// How many metres its line can reach, if the map is to show where that will fall while it is off.
    pub line_reach: Option<f32>,
    /// How the large map shades its coverage, and draws a line up the middle of that.
    pub coverage_ink: Ink,
    pub aim_ink: Option<Ink>,

    /// Whether `thrusting` means an engine.
    pub has_exhaust: bool,
    pub effect: fn(&Event, &Frame) -> Option<Effect>,
    /// What `k14 fly --events` says of it when it is activated.
    pub activated: &'static str,
}

/// From the back to the front.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    BehindRock,
    Middle,
    Front,
}

/// One entity, at one moment.
pub struct Figure<'a> {
    pub appearance: Appearance,
    /// What its level says of its look.
    pub model: Option<&'a Model>,
    /// Since the planet began, for animation.
    pub seconds: f32,
}

/// Where an entity falls on the small map. Lengths are in metres.
#[derive(Clone, Copy)]
pub struct MapSpot<'a> {
    pub figure: &'a Figure<'a>,
    pub at: Vec2,
    pub angle: Angle,
    /// The radius of a dot that can just be made out.
    pub dot: f32,
    pub view: Aabb,
    /// What the key lists a level's own kind under, on a map that has room for that.
    pub number: Option<u16>,
}

/// A burst of particles.
#[derive(Clone, Copy)]
pub enum Effect {
    Explosion {
        at: Vec2,
        shards: Ink,
    },
    Sparks {
        at: Vec2,
    },
    Ring {
        at: Vec2,
        ink: Ink,
    },
    /// It reaches [`Event::BLAST_REACH`].
    Blast {
        at: Vec2,
    },
    /// Chips and dust, in the rock's own colours.
    Rubble {
        at: Vec2,
    },
    /// A puff, as from a knock.
    Dust {
        at: Vec2,
    },
    /// A bright spray, from a joint that has parted.
    Snap {
        at: Vec2,
    },
    /// A small ring that closes on a point, or opens from it.
    Grip {
        at: Vec2,
        is_closing: bool,
    },
    /// Dust that is blown out to both sides of the ship.
    Touchdown {
        at: Vec2,
    },
}

impl Look {
    pub const fn new(kind: Kind, draw: fn(&mut Canvas, &Figure<'_>)) -> Self {
        Self {
            kind,
            layer: Layer::Middle,
            size: Some(Vec2::ONE),
            draw,
            draw_line: |canvas, from, figure| {
                death_ray(canvas, from, from + figure.appearance.line, figure.seconds);
            },
            mark: |_, _| {},
            variety: |_| 0,
            line_reach: None,
            coverage_ink: Ink::AMBER.faded(0.1),
            aim_ink: None,
            has_exhaust: true,
            effect: |event, _| usual_effect(event),
            activated: "activated",
        }
    }
}

impl MapSpot<'_> {
    /// Where a point of the mark falls, given in dots and with the entity's own up.
    pub fn place(&self, point: Vec2) -> Vec2 {
        self.at + self.angle.direction().rotate(point) * self.dot
    }
}

impl Figure<'_> {
    /// The corners that its level gives it; perhaps none.
    pub fn outline(&self) -> &[Vec2] {
        self.model.map_or(&[], |model| &model.outline)
    }

    /// From -1 to 1 and back, at this many radians a second.
    pub fn wave(&self, rate: f32) -> f32 {
        (self.seconds * rate).sin()
    }
}

pub fn usual_effect(&Event { happening, at, .. }: &Event) -> Option<Effect> {
    match happening {
        Happening::Died => Some(Effect::Explosion {
            at,
            shards: Ink::WHITE,
        }),
        Happening::Activated | Happening::Respawned | Happening::Restarted => {
            Some(Effect::Ring { at, ink: Ink::CYAN })
        }
        Happening::Exploded => Some(Effect::Blast { at }),
        Happening::Crumbled | Happening::CameLoose => Some(Effect::Rubble { at }),
        Happening::Snapped => Some(Effect::Snap { at }),
        Happening::Landed => Some(Effect::Touchdown { at }),
        Happening::Grabbed | Happening::Released => Some(Effect::Grip {
            at,
            is_closing: happening == Happening::Grabbed,
        }),
        _ => None,
    }
}

/// For something that falls and tumbles.
pub fn loose_effect(event: &Event, _: &Frame) -> Option<Effect> {
    match event.happening {
        Happening::Hit(_) => Some(Effect::Dust { at: event.at }),
        Happening::Died => Some(Effect::Rubble { at: event.at }),
        _ => usual_effect(event),
    }
}

/// For something that helps the player when it is activated.
pub fn friendly_effect(event: &Event, _: &Frame) -> Option<Effect> {
    match event.happening {
        Happening::Activated => Some(Effect::Ring {
            at: event.at,
            ink: Ink::GREEN,
        }),
        _ => usual_effect(event),
    }
}

/// For a door, and what opens one.
pub fn badge_variety(figure: &Figure<'_>) -> usize {
    Badge::of(figure.model).variety()
}
