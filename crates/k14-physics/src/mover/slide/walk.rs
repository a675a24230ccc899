//! Moving over the ground: along slopes, up steps, and down after it when it falls away.

use k14_geom::{Vec2, greater, lesser};

use super::flight::Edges;
use super::gait::{Footing, Journey, Walker};
use super::glide::MAX_SURFACES;
use super::space::Contact;

/// A walk is cut into strides of this part of the figure's thickness, so that a fast one follows
/// the same ground as a slow one. A very long one has this many longer strides.
const STRIDE: f32 = 0.5;
const MAX_STRIDES: f32 = 256.0;
/// Ground within this many slops is underfoot.
const UNDERFOOT: f32 = 2.0;
/// A drop of less than this many is rounding, and is not made.
const NO_DROP: f32 = 0.02;
/// A step up goes at least this many forward, which gets the core over the edge.
const FOOTHOLD: f32 = 2.0;
/// The parts of a stride that are tried on a step. All of it may reach the step after.
const STEP_TRIES: [f32; 4] = [1.0, 0.5, 0.25, 0.125];

impl Walker<'_> {
    /// Makes a move, from the ground or from the air. On the ground its part across is kept
    /// whatever the slope, and a part downwards is dropped. Any part upwards is a jump.
    pub fn travel(self, journey: &mut Journey, footing: Option<Footing>, motion: Vec2) {
        let (up, across) = (self.gait.up, self.gait.across());
        let is_rising = self.is_rising(motion);
        match footing {
            Some(footing) if !is_rising => self.walk(journey, footing, motion.dot(across)),
            _ => {
                let distance = self.fly(journey, motion, Edges::Catch);
                match journey.ground {
                    Some(ground) => self.walk(journey, ground.into(), distance),
                    None if is_rising => {}
                    None => {
                        journey.ground = self.underfoot(journey.position, None);
                        journey.contacts.extend(journey.ground);
                    }
                }
            }
        }
        if let Some(ground) = journey.ground {
            journey.position = ground.position;
        }
        if journey.ground.is_some() || (footing.is_some() && !is_rising) {
            journey.velocity -= up * journey.velocity.dot(up);
        }
    }

    /// Whether a move goes up by more than the rounding of one that is meant to go across.
    pub fn is_rising(self, motion: Vec2) -> bool {
        motion.dot(self.gait.up) > super::space::PARALLEL * motion.length()
    }

    /// The ground that it is touching, if any. `footing` is where it last stood.
    pub fn underfoot(self, position: Vec2, footing: Option<Footing>) -> Option<Contact> {
        let base = footing.map(|it| self.base(position, it));
        self.settle(position, UNDERFOOT * self.slop(), base, 0.0)
    }

    /// The height from which a step is measured.
    fn base(self, position: Vec2, footing: Footing) -> f32 {
        greater(self.feet(position), footing.point.dot(self.gait.up))
    }

    fn walk(self, journey: &mut Journey, mut footing: Footing, distance: f32) {
        let longest = STRIDE * self.space.figure.thickness;
        let count = (distance.abs() / longest).ceil().clamp(1.0, MAX_STRIDES) as u16;
        let stride = distance / f32::from(count);
        let mut strides_left = count;
        while strides_left > 0 {
            strides_left -= 1;
            let is_blocked = self.stride(journey, footing, stride);
            if is_blocked {
                journey.velocity = Vec2::ZERO;
                return;
            }
            if journey.ground.is_none() {
                // The rest of the way is through the air, unless it comes to ground again.
                let rest = self.gait.across() * (stride * f32::from(strides_left));
                let left = self.fly(journey, rest, Edges::Shed);
                strides_left = strides_left.min((left / stride).round() as u16);
            }
            match journey.ground {
                Some(ground) => footing = ground.into(),
                None => return,
            }
        }
    }

    /// Goes `distance` across and finds the ground there. Returns whether it was stopped short.
    fn stride(self, journey: &mut Journey, mut footing: Footing, mut distance: f32) -> bool {
        let (up, across) = (self.gait.up, self.gait.across());
        let heading = distance;
        let start = journey.position.dot(up);
        // From the last ground that it touched, it may be following a slope up into the air.
        let mut grounded_at = start;
        let mut wall = None;
        for _ in 0..MAX_SURFACES {
            let mut motion = across * distance;
            if self.gait.is_walkable(footing.normal) {
                motion -= up * (motion.dot(footing.normal) / footing.normal.dot(up));
            }
            let Some(stop) = self.space.cast(journey.position, motion) else {
                journey.position += motion;
                break;
            };
            let contact = stop.contact;
            journey.position = contact.position;
            distance *= 1.0 - stop.fraction;
            let onward = if self.gait.is_walkable(contact.normal) {
                Some(contact)
            } else {
                let climbed = journey.position.dot(up) - grounded_at;
                self.duck(contact, footing, climbed)
                    .or_else(|| self.step_up(contact, footing, distance))
            };
            let Some(onward) = onward else {
                wall = Some(contact);
                break;
            };
            let made = (onward.position - journey.position).dot(across);
            distance = if made.abs() < distance.abs() {
                distance - made
            } else {
                0.0
            };
            journey.position = onward.position;
            grounded_at = onward.position.dot(up);
            footing = onward.into();
        }

        let mut reach = greater(0.0, journey.position.dot(up) - grounded_at);
        if self.gait.snap_distance > 0.0 {
            let steepest = heading.abs() * self.gait.gradient();
            reach += greater(self.gait.snap_distance, steepest);
        }
        reach += UNDERFOOT * self.slop();
        let base = self.base(journey.position, footing);
        journey.ground = self.settle(journey.position, reach, Some(base), heading);
        if let Some(ground) = journey.ground {
            journey.position = ground.position;
        }
        journey.contacts.extend(wall);
        wall.is_some()
    }

    /// The ground below a figure that has followed a slope past its crest, and up to a ceiling.
    fn duck(self, ceiling: Contact, footing: Footing, climbed: f32) -> Option<Contact> {
        let up = self.gait.up;
        if ceiling.normal.dot(up) >= 0.0 {
            return None;
        }
        let ground = self
            .space
            .cast(ceiling.position, up * -greater(0.0, climbed))?;
        let ground = ground.contact;
        let has_dropped = (ceiling.position - ground.position).dot(up) > self.slop();
        let is_new = has_dropped && ground.normal != footing.normal;
        (is_new && self.gait.is_walkable(ground.normal)).then_some(ground)
    }

    /// Goes up, across by at most `distance`, and down on to the top of what was in the way.
    fn step_up(self, wall: Contact, footing: Footing, distance: f32) -> Option<Contact> {
        let (up, across) = (self.gait.up, self.gait.across());
        if self.gait.step_height == 0.0 || !self.space.obstacles[wall.obstacle].is_climbable {
            return None;
        }
        let start = wall.position;
        let base = self.base(start, footing);
        let top = base + self.gait.step_height;
        let raised = self.advance(start, up * (top - self.feet(start)));
        let lift = (raised - start).dot(up);
        let land = |distance: f32| {
            let over = self.advance(raised, across * distance);
            let made = (over - raised).dot(across).abs();
            if made < lesser(0.5 * distance.abs(), self.slop()) {
                return None;
            }
            let ground = self.space.cast(over, up * -(lift + self.slop()))?.contact;
            let has_risen = (ground.position - start).dot(up) > NO_DROP * self.slop();
            let is_good = (has_risen || made > FOOTHOLD * self.slop())
                && ground.point.dot(up) <= top + self.slop()
                && (self.gait.is_walkable(ground.normal) || self.is_step(ground, base));
            is_good.then_some(ground)
        };
        let foothold = FOOTHOLD * self.space.figure.margin(across * distance.signum());
        let tries = STEP_TRIES.into_iter().map(|part| part * distance);
        tries.chain([foothold.copysign(distance)]).find_map(land)
    }

    /// As far along a straight move as it gets.
    fn advance(self, from: Vec2, motion: Vec2) -> Vec2 {
        let stop = self.space.cast(from, motion);
        stop.map_or(from + motion, |stop| stop.contact.position)
    }

    /// The ground within `reach` below. With a `base`, that may be the edge of a step from that
    /// height. `heading` has the sign of the way across that it is going.
    fn settle(self, from: Vec2, reach: f32, base: Option<f32>, heading: f32) -> Option<Contact> {
        let up = self.gait.up;
        let mut first = self.space.cast(from, up * -reach)?.contact;
        let drop = (from - first.position).dot(up);
        if drop < NO_DROP * self.slop() {
            first.position = from;
        }
        if self.gait.is_walkable(first.normal) {
            return Some(first);
        }
        let is_edge = base.is_some_and(|base| self.is_step(first, base));
        let retreat = heading * first.normal.dot(self.gait.across());
        if is_edge && retreat < 0.0 {
            return Some(first);
        }

        let mut slide = Journey::new(first.position, Vec2::ZERO);
        // A slope of angle θ turns a fall into a slide that drops sin² θ as far.
        let steepness = first.normal.perp_dot(up);
        let fall = greater(reach - drop, self.slop()) / (steepness * steepness);
        self.fly(&mut slide, up * -lesser(fall, 4.0 * reach), Edges::Shed);
        match slide.ground {
            Some(below) if below.position.distance(first.position) <= self.slop() => {
                Some(Contact {
                    position: first.position,
                    ..below
                })
            }
            // Going down stairs it rolls round each edge, but it does not cling to a cliff's.
            Some(_) if is_edge => Some(first),
            None if is_edge && retreat == 0.0 => Some(first),
            below => below,
        }
    }
}
