//! A figure among obstacles, and the cast that every kind of movement is made of.

use k14_geom::{Hit, Pose, Ray, Shape, Vec2, greater, manifold, overlap, shape_cast};

use super::figure::Figure;

/// The core is cast this many slops beyond the end of a move. The outline reaches a surface that
/// is met at an angle θ sooner than the core does, by slop / sin θ, so this finds all that are met
/// at over 0.002 rad.
const LOOKAHEAD: f32 = 500.0;
/// A move at less than this angle to a surface (as a sine) is along it, but for rounding.
pub(super) const PARALLEL: f32 = 1e-4;
/// A one-way obstacle is solid where its normal is within 60° of its direction. This is the cosine.
const ONE_WAY_SPREAD: f32 = 0.5;

/// A convex thing in the way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle<'a> {
    pub shape: &'a Shape,
    pub pose: Pose,
    /// The outward unit direction of its only solid side.
    pub one_way: Option<Vec2>,
    /// Whether it may be stepped on to.
    pub is_climbable: bool,
}

impl Obstacle<'_> {
    /// Whether it is solid where it has this normal.
    pub fn is_solid_towards(&self, normal: Vec2) -> bool {
        self.one_way
            .is_none_or(|side| side.dot(normal) > ONE_WAY_SPREAD)
    }
}

/// Where the figure meets an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub obstacle: usize,
    /// Where the figure is then.
    pub position: Vec2,
    /// On the obstacle.
    pub point: Vec2,
    /// Out of the obstacle.
    pub normal: Vec2,
}

/// What stops a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    /// The part of the move that is made.
    pub fraction: f32,
    pub contact: Contact,
}

#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    pub figure: &'a Figure,
    pub obstacles: &'a [Obstacle<'a>],
    /// Which of them count, by index.
    pub admits: &'a dyn Fn(usize) -> bool,
}

impl<'a> Space<'a> {
    pub fn new(figure: &'a Figure, obstacles: &'a [Obstacle<'a>]) -> Self {
        Self {
            figure,
            obstacles,
            admits: &|_| true,
        }
    }

    /// The same with another choice of obstacles.
    pub fn among(self, admits: &'a dyn Fn(usize) -> bool) -> Self {
        Self { admits, ..self }
    }

    pub fn admitted(self) -> impl Iterator<Item = (usize, &'a Obstacle<'a>)> {
        let all = self.obstacles.iter().enumerate();
        all.filter(move |&(index, _)| (self.admits)(index))
    }

    /// Whether the figure is in an obstacle, and not just touching it.
    pub fn is_inside(self, position: Vec2, obstacle: &Obstacle<'_>) -> bool {
        let pose = self.figure.at(position);
        overlap(&self.figure.core, pose, obstacle.shape, obstacle.pose)
    }

    /// The first thing that stops a move. Of several that the outline touches already, it is the
    /// one that the core would meet first, and after that the earliest in the list.
    pub fn cast(self, from: Vec2, motion: Vec2) -> Option<Stop> {
        self.cast_against(self.admitted(), from, motion)
    }

    /// The same for one obstacle, at a cost that does not go with how many there are.
    pub fn cast_at(self, index: usize, from: Vec2, motion: Vec2) -> Option<Stop> {
        self.cast_against([(index, &self.obstacles[index])], from, motion)
    }

    fn cast_against(
        self,
        obstacles: impl IntoIterator<Item = (usize, &'a Obstacle<'a>)>,
        from: Vec2,
        motion: Vec2,
    ) -> Option<Stop> {
        let length = motion.length();
        if !(length > 0.0) {
            return None;
        }
        let direction = motion / length;
        let reach = length + LOOKAHEAD * self.figure.slop;
        let mut first: Option<((f32, f32), Contact)> = None;
        for (index, obstacle) in obstacles {
            let Some(hit) = self.cast_core(from, direction, reach, obstacle) else {
                continue;
            };
            let of_core = hit.fraction * reach;
            let early = self.figure.margin(-hit.normal) / -hit.normal.dot(direction);
            let distance = greater(0.0, of_core - early);
            let rank = (distance, of_core);
            if distance <= length && first.is_none_or(|(best, _)| rank < best) {
                let contact = Contact {
                    obstacle: index,
                    position: from + direction * distance,
                    point: hit.point,
                    normal: hit.normal,
                };
                first = Some((rank, contact));
            }
        }
        first.map(|((distance, _), contact)| Stop {
            fraction: distance / length,
            contact,
        })
    }

    /// Where the core meets a solid side of an obstacle that faces it.
    fn cast_core(
        self,
        from: Vec2,
        direction: Vec2,
        reach: f32,
        obstacle: &Obstacle<'_>,
    ) -> Option<Hit> {
        let (core, start) = (&self.figure.core, self.figure.at(from));
        let mut hit = shape_cast(
            core,
            start,
            direction * reach,
            obstacle.shape,
            obstacle.pose,
        )?;
        if hit.started_inside {
            if obstacle.one_way.is_some() {
                return None;
            }
            // It may leave, but go no deeper.
            let contact = manifold(obstacle.shape, obstacle.pose, core, start, self.figure.slop)?;
            hit.normal = contact.normal();
        }
        let is_stopped = hit.normal.dot(direction) < -PARALLEL
            && obstacle.is_solid_towards(hit.normal)
            && !(obstacle.one_way.is_some() && self.is_passing_through(from, hit.point));
        is_stopped.then_some(hit)
    }

    /// Whether a point is on a one-way obstacle that the figure is partly through. The corner of
    /// the next tile is then no ledge.
    fn is_passing_through(self, position: Vec2, point: Vec2) -> bool {
        self.obstacles.iter().any(|it| {
            it.one_way.is_some()
                && it.shape.project(it.pose, point).distance <= self.figure.slop
                && self.is_inside(position, it)
        })
    }

    /// The first obstacle on a ray that is solid from all sides.
    pub fn raycast(self, ray: Ray) -> Option<Hit> {
        self.admitted()
            .filter(|(_, it)| it.one_way.is_none())
            .filter_map(|(_, it)| it.shape.raycast(it.pose, ray))
            .min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }
}
