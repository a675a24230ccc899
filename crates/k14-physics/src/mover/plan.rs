//! The second half of an update: the move itself, through the world as the step will leave it.
//!
//! The mover is first carried by its ground, then shoved by whatever else moves, and then makes its
//! own move. So after the step it is where it should be beside each of them, with no lag.

use k14_geom::{Pose, Vec2, greater, lesser};

use super::character::Mover;
use super::slide::{Contact, Figure, Footing, Journey, Obstacle, Overlap, Space, Walker};
use super::start::{Start, minds_overlap};
use super::surroundings::{Neighbour, Role, center_of_pressure, gather, kept_by_ground};
use crate::body::BodyId;
use crate::simulation::Simulation;

/// In an update, a mover gives way to at most this many surfaces.
const MAX_SHOVES: usize = 4;
/// Ground is looked for as far up and down as a slope of this gradient would take it, at most.
const MAX_GRADIENT: f32 = 12.0;
/// It is crushed once its shape is this many slops deep.
const CRUSHED: f32 = 2.0;

/// Where a mover met something. Points are measured from the start.
#[derive(Clone, Copy)]
pub(super) struct Meeting<'a> {
    pub other: Neighbour<'a>,
    /// Where the other was taken to be.
    pub pose: Pose,
    pub point: Vec2,
    pub normal: Vec2,
}

impl Meeting<'_> {
    /// Where that point of the other is now.
    pub fn present_point(&self) -> Vec2 {
        if self.pose == self.other.obstacle.pose {
            return self.point;
        }
        let local = self.pose.to_local(self.point);
        self.other.obstacle.pose.to_world(local)
    }

    pub fn velocity(&self) -> Vec2 {
        self.other.velocity_at(self.present_point())
    }
}

/// An update, worked out but not yet made.
pub(super) struct Plan<'a> {
    pub travel: Vec2,
    /// What is left of its own velocity.
    pub velocity: Vec2,
    /// The velocity that its ground or its drift gave it.
    pub carried: Vec2,
    /// What is left of that.
    pub drift: Vec2,
    pub ground: Option<Meeting<'a>>,
    pub meetings: Vec<Meeting<'a>>,
    pub is_crushed: bool,
}

/// The neighbours, with where each is taken to be during the move.
struct Stage<'a, 'f> {
    figure: &'f Figure,
    neighbours: Vec<Neighbour<'a>>,
    obstacles: Vec<Obstacle<'a>>,
    /// Which of them the mover gives way to.
    shoves: Vec<bool>,
    dt: f32,
}

pub(super) fn plan<'a>(
    simulation: &'a Simulation,
    mover: &Mover,
    figure: &Figure,
    start: &Start<'_>,
    velocity: Vec2,
    dt: f32,
) -> Plan<'a> {
    let (carry, carried) = match start.ground {
        Some((ground, Footing { point, normal })) => (
            ground.travel_at(point, dt) + ground.belt(normal) * dt,
            ground.velocity_at(point) + ground.belt(normal),
        ),
        None => {
            // It keeps the speed of ground that it has dropped through, or that has gone. A lift on
            // its way down would otherwise slip out from round it, and catch it again.
            let drift = mover.ground().map_or(mover.drift, |it| it.velocity);
            (drift * dt, drift)
        }
    };
    let carry = within_limits(simulation, carry, dt);
    let mut motion = within_limits(simulation, velocity * dt, dt);
    let gait = mover.def.gait();
    let gradient = gait.map_or(0.0, |gait| lesser(gait.gradient(), MAX_GRADIENT));
    let reach = (carry.length() + motion.length()) * (1.0 + gradient)
        + 3.0 * mover.def.step_height
        + mover.def.snap_distance
        + figure.thickness;
    let mut neighbours = gather(simulation, mover, figure, start.position, reach, dt);
    // Pieces move before the mover does. A one-way piece that it is part way through might go
    // clear of it for that moment, and would then be landed on.
    neighbours.retain(|it| {
        let is_passable = it.is_moving() && it.obstacle.one_way.is_some();
        !(is_passable && Space::new(figure, &[]).is_inside(Vec2::ZERO, &it.obstacle))
    });
    let ground_body = start.ground.map(|(ground, _)| ground.party.body);
    let mut stage = Stage::new(figure, neighbours, ground_body, carry, dt);

    let mut drift = carried;
    let mut contacts = Vec::new();
    let blocks = |index: usize| {
        !stage.shoves[index] && Some(stage.neighbours[index].party.body) != ground_body
    };
    let space = stage.space().among(&blocks);
    let carried_to = space.glide_with(Vec2::ZERO, carry, &mut drift, |it| contacts.push(it));
    let shoved_to = stage.give_way(carried_to, &mut motion, &mut contacts);
    let (position, is_crushed) = stage.get_clear(mover, ground_body, shoved_to);

    let mut journey = Journey::new(position, velocity);
    let space = stage.space();
    if let Some(gait) = gait {
        let footing = start.ground.map(|(_, footing)| Footing {
            point: footing.point + position,
            ..footing
        });
        Walker { space, gait }.travel(&mut journey, footing, motion);
    } else {
        journey.position = space.glide_with(position, motion, &mut journey.velocity, |it| {
            journey.contacts.push(it);
        });
    }
    contacts.extend(journey.contacts);
    Plan {
        travel: journey.position,
        velocity: journey.velocity,
        carried,
        drift,
        ground: journey.ground.map(|it| stage.meeting(it)),
        meetings: contacts.into_iter().map(|it| stage.meeting(it)).collect(),
        is_crushed,
    }
}

/// As much of a move as a body could make in a step.
fn within_limits(simulation: &Simulation, motion: Vec2, dt: f32) -> Vec2 {
    let most = simulation.scene().settings.speed_limits(dt).linear * dt;
    motion.clamp(-most, most)
}

impl<'a, 'f> Stage<'a, 'f> {
    fn new(
        figure: &'f Figure,
        neighbours: Vec<Neighbour<'a>>,
        ground: Option<BodyId>,
        carry: Vec2,
        dt: f32,
    ) -> Self {
        let center = figure.center(Vec2::ZERO);
        let place = |it: &Neighbour<'a>| {
            if !it.is_moving() {
                return (it.obstacle, false);
            }
            let Obstacle { shape, pose, .. } = it.obstacle;
            let nearest = shape.project(pose, center);
            let travel = it.travel_at(nearest.point, dt);
            let is_coming = (travel - carry).dot(nearest.normal) > 0.0;
            match it.role {
                _ if Some(it.party.body) == ground => (it.after(dt), true),
                Role::Solid => (it.after(dt), true),
                Role::Heavy if is_coming => (it.after(dt), true),
                Role::Peer if is_coming => (it.after(dt), false),
                // It may stop at any moment, and the mover's body would then ram it with no limit
                // to the force. So it is trusted only to keep up with the same platform.
                _ => {
                    let share = travel.dot(carry) / carry.length_squared();
                    let pose = pose.translated(carry * lesser(greater(0.0, share), 1.0));
                    (
                        Obstacle {
                            pose,
                            ..it.obstacle
                        },
                        false,
                    )
                }
            }
        };
        let (obstacles, shoves) = neighbours.iter().map(place).unzip();
        Self {
            figure,
            neighbours,
            obstacles,
            shoves,
            dt,
        }
    }

    fn space(&self) -> Space<'_> {
        Space::new(self.figure, &self.obstacles)
    }

    /// Gives way to the things that move, and returns where that ends. Its own `motion` loses what
    /// it has been shoved in the same direction, which would otherwise count twice.
    fn give_way(&self, mut position: Vec2, motion: &mut Vec2, met: &mut Vec<Contact>) -> Vec2 {
        let blocks =
            |index: usize| !self.shoves[index] && self.neighbours[index].role == Role::Solid;
        for _ in 0..MAX_SHOVES {
            let shoves = (0..self.shoves.len()).filter(|&index| self.shoves[index]);
            let deepest = shoves
                .filter_map(|index| self.shove_by(index, position))
                .max_by(|(_, a), (_, b)| a.total_cmp(b));
            let Some((contact, depth)) = deepest else {
                break;
            };
            let from = position;
            position = self
                .space()
                .among(&blocks)
                .give_way(from, contact.normal, depth);
            let shoved = greater(0.0, (position - from).dot(contact.normal));
            *motion -= contact.normal * lesser(greater(0.0, motion.dot(contact.normal)), shoved);
            met.push(contact);
            if position == from {
                break;
            }
        }
        position
    }

    /// Where a moving piece meets a mover that goes to `end`, and how much farther it then comes.
    /// Seen from the piece, the mover starts at where the piece would have carried it, so however
    /// thin and fast the piece is, it cannot jump the mover.
    fn shove_by(&self, index: usize, end: Vec2) -> Option<(Contact, f32)> {
        let start = self.neighbours[index].travel_at(self.figure.center(Vec2::ZERO), self.dt);
        let stop = self.space().cast_at(index, start, end - start)?;
        let depth = (stop.contact.position - end).dot(stop.contact.normal);
        (depth > 0.1 * self.figure.slop).then_some((stop.contact, depth))
    }

    /// Undoes what overlap is left, and says whether too much could not be.
    fn get_clear(&mut self, mover: &Mover, ground: Option<BodyId>, from: Vec2) -> (Vec2, bool) {
        let is_through = |it: &Neighbour<'_>| {
            it.obstacle.one_way.is_some() && self.space().is_inside(Vec2::ZERO, &it.obstacle)
        };
        // Part way through one tile of a one-way platform, it is not to be lifted by the next.
        let is_passing = ground.is_none() && self.neighbours.iter().any(is_through);
        let minds = |overlap: Overlap| {
            let it = &self.neighbours[overlap.obstacle];
            if it.obstacle.one_way.is_some() {
                return !is_passing && !is_through(it);
            }
            Some(it.party.body) == ground || minds_overlap(mover, it, overlap)
        };
        // A crate on its head does not hold it down in a lift. Its body lifts the crate.
        let blocks = |index: usize| {
            let it = &self.neighbours[index];
            it.role == Role::Solid || self.shoves[index] || Some(it.party.body) == ground
        };
        let (cleared, left) = self.space().among(&blocks).recover(from, &minds);
        let kept = kept_by_ground(self.space(), &self.neighbours, from, cleared);
        let is_trapped = kept.distance(cleared) > mover.def.skin + CRUSHED * self.figure.slop;
        let is_crushed = is_trapped
            || left.is_some_and(|overlap| {
                let it = &self.neighbours[overlap.obstacle];
                it.role == Role::Solid
                    && it.obstacle.one_way.is_none()
                    && overlap.depth > mover.def.skin + CRUSHED * self.figure.slop
            });
        let position = if is_crushed && mover.is_crushed {
            from
        } else {
            kept
        };
        // A heavy body that could not shove it aside is stopped by its body instead.
        for index in 0..self.obstacles.len() {
            let it = &self.neighbours[index];
            if it.role == Role::Heavy
                && Some(it.party.body) != ground
                && self.space().is_inside(position, &self.obstacles[index])
            {
                self.obstacles[index] = it.obstacle;
            }
        }
        (position, is_crushed)
    }

    fn meeting(&self, contact: Contact) -> Meeting<'a> {
        let obstacle = &self.obstacles[contact.obstacle];
        Meeting {
            other: self.neighbours[contact.obstacle],
            pose: obstacle.pose,
            point: center_of_pressure(self.figure, obstacle, contact),
            normal: contact.normal,
        }
    }
}
