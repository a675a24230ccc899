//! What a figure can stand on and climb.

use k14_geom::{Ray, Vec2, greater};

use super::space::{Contact, Space};

/// A slope that is at the limit but for rounding is within it. This is taken off its cosine.
const SLOPE_ROUNDING: f32 = 1e-4;
/// The top of a step is looked for this many step heights beyond its edge.
const TREAD_REACH: f32 = 2.0;
/// And at these parts of the room that there is.
const TREAD_SAMPLES: [f32; 5] = [0.03, 0.25, 0.5, 0.75, 0.95];

/// How a figure gets about. Lengths are in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    /// A unit vector.
    pub up: Vec2,
    /// The cosine and the sine of the steepest slope that is ground.
    pub slope: Vec2,
    pub step_height: f32,
    pub snap_distance: f32,
}

impl Gait {
    /// To the right, when up is up.
    pub fn across(&self) -> Vec2 {
        -self.up.perp()
    }

    pub fn is_walkable(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= greater(self.slope.x - SLOPE_ROUNDING, SLOPE_ROUNDING)
    }

    /// The most that ground rises for each metre across.
    pub fn gradient(&self) -> f32 {
        self.slope.y / self.slope.x
    }
}

/// Where a figure stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    pub point: Vec2,
    pub normal: Vec2,
}

impl From<Contact> for Footing {
    fn from(Contact { point, normal, .. }: Contact) -> Self {
        Self { point, normal }
    }
}

/// A move as it goes on, and how it ended.
#[derive(Clone, Debug)]
pub(crate) struct Journey {
    pub position: Vec2,
    /// Any vector that should lose what surfaces stop, as a velocity does.
    pub velocity: Vec2,
    pub ground: Option<Contact>,
    /// What was run into or landed on, in order.
    pub contacts: Vec<Contact>,
}

impl Journey {
    pub fn new(position: Vec2, velocity: Vec2) -> Self {
        Self {
            position,
            velocity,
            ground: None,
            contacts: Vec::new(),
        }
    }
}

/// A figure among obstacles that knows which way is up.
#[derive(Clone, Copy)]
pub(crate) struct Walker<'a> {
    pub space: Space<'a>,
    pub gait: Gait,
}

impl Walker<'_> {
    pub(super) fn slop(self) -> f32 {
        self.space.figure.slop
    }

    /// The height of its lowest point.
    pub(super) fn feet(self, position: Vec2) -> f32 {
        position.dot(self.gait.up) - self.space.figure.extent(-self.gait.up)
    }

    /// Whether a contact that is too steep to stand on is with the edge of a step, whose top is
    /// within a step of the height `base`.
    ///
    /// A round foot meets such an edge at the same angle as it would a steep slope. They differ in
    /// what comes after: a slope is steep all the way up to the height of a step.
    pub(super) fn is_step(self, contact: Contact, base: f32) -> bool {
        let Gait {
            up, step_height, ..
        } = self.gait;
        let obstacle = &self.space.obstacles[contact.obstacle];
        let headroom = base + step_height + self.slop() - contact.point.dot(up);
        if step_height == 0.0
            || headroom <= 0.0
            || contact.normal.dot(up) <= 0.0
            || obstacle.one_way.is_some()
            || !obstacle.is_climbable
        {
            return false;
        }
        let across = self.gait.across();
        let inward = across * -contact.normal.dot(across).signum();
        let above = contact.point + up * headroom;
        let reach = TREAD_REACH * step_height;
        let wall = self.space.raycast(Ray::new(above, above + inward * reach));
        let room = wall.map_or(reach, |hit| hit.fraction * reach);
        let levels_off = |part: f32| {
            let from = above + inward * (part * room);
            let down = Ray::new(from, from - up * (headroom + self.slop()));
            self.space
                .raycast(down)
                .is_none_or(|hit| self.gait.is_walkable(hit.normal) || hit.normal.dot(inward) > 0.0)
        };
        room > 2.0 * self.slop() && TREAD_SAMPLES.into_iter().any(levels_off)
    }
}
