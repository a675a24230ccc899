//! The pieces that are near a mover, where they are now and where the next step will take them.
//!
//! All is measured from the mover's position, so that the seam of a world that wraps is nowhere to
//! be seen, and short moves keep their digits far from the origin.

use k14_geom::{Aabb, Angle, Pose, Rotation, Vec2, greater, manifold};

use super::character::Mover;
use super::slide::{Contact, Figure, Obstacle, Space};
use crate::body::{Body, BodyKind};
use crate::broadphase::ProxyKind;
use crate::event::Party;
use crate::path::is_round;
use crate::settings::STILL_SPEED;
use crate::simulation::Simulation;

/// Moving things are looked for this much farther off, in metres. One that goes farther in a step
/// is met only once it overlaps.
pub(super) const FARTHEST_TRAVEL: f32 = 2.0;

/// What a piece can do to a mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// Static or kinematic: nothing stops it.
    Solid,
    /// Dynamic, and heavier than the mover.
    Heavy,
    Light,
    /// Another mover, which neither gives way nor shoves.
    Peer,
}

/// One image of a piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour<'a> {
    pub party: Party,
    pub body: &'a Body,
    pub role: Role,
    /// Where it is now.
    pub obstacle: Obstacle<'a>,
    /// The speed of its belt, clockwise.
    surface_speed: f32,
}

impl<'a> Neighbour<'a> {
    pub fn is_dynamic(&self) -> bool {
        matches!(self.role, Role::Heavy | Role::Light)
    }

    /// Whether it is static, and solid from every side.
    pub fn is_static(&self) -> bool {
        self.body.kind == BodyKind::Static && self.obstacle.one_way.is_none()
    }

    pub fn is_moving(&self) -> bool {
        self.body.velocity != Vec2::ZERO || self.body.angular_velocity != 0.0
    }

    /// From its body's centre of mass to a point.
    pub fn arm(&self, point: Vec2) -> Vec2 {
        point - self.obstacle.pose.to_world(self.body.local_center)
    }

    /// The velocity of the point of its body that is now at `point`.
    pub fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.body.velocity + self.arm(point).perp() * self.body.angular_velocity
    }

    /// What its belt adds to that, where it has this normal.
    pub fn belt(&self, normal: Vec2) -> Vec2 {
        normal.perp() * -self.surface_speed
    }

    /// How far that point goes in `dt`, along its arc's chord.
    pub fn travel_at(&self, point: Vec2, dt: f32) -> Vec2 {
        let arm = self.arm(point);
        self.body.velocity * dt + (self.turn(dt).apply(arm) - arm)
    }

    /// Where it will be after `dt`, if its velocity lasts.
    pub fn after(&self, dt: f32) -> Obstacle<'a> {
        let (now, turn) = (self.obstacle, self.turn(dt));
        let position = now.pose.position + self.travel_at(now.pose.position, dt);
        Obstacle {
            pose: Pose::new(position, turn * now.pose.rotation),
            one_way: now.one_way.map(|side| turn.apply(side)),
            ..now
        }
    }

    fn turn(&self, dt: f32) -> Rotation {
        if self.body.angular_velocity == 0.0 {
            return Rotation::IDENTITY;
        }
        Angle::radians(self.body.angular_velocity * dt).into()
    }

    /// A bound on how far any of it goes in `dt`.
    fn farthest_travel(&self, dt: f32) -> f32 {
        let spin = self.body.angular_velocity.abs();
        let by_turning = if spin > 0.0 {
            spin * self.body.max_extent
        } else {
            0.0
        };
        (self.body.velocity.length() + by_turning) * dt
    }
}

/// The pieces that a mover at `origin` could meet, if it went `reach` in any direction and all else
/// moved for `dt`. They are in order of proxy, so no tree's shape matters.
pub(super) fn gather<'a>(
    simulation: &'a Simulation,
    mover: &Mover,
    figure: &Figure,
    origin: Vec2,
    reach: f32,
    dt: f32,
) -> Vec<Neighbour<'a>> {
    use ProxyKind::{Bullet, Dynamic, Kinematic, Static};
    let own_bounds = figure.outline.bounds(figure.at(Vec2::ZERO));
    let within = |kinds: &[ProxyKind], reach: f32| -> Vec<Neighbour<'a>> {
        let region = own_bounds.inflated(reach).translated(origin);
        let mask = simulation.scene().colliders[mover.collider.index()].mask();
        let found = simulation.proxies_near(region, kinds, mask).into_iter();
        found
            .filter(|&(proxy, _)| is_in_the_way(simulation, mover, proxy))
            .map(|(proxy, shift)| neighbour(simulation, mover, proxy, origin - shift))
            .collect()
    };
    let comes_within = |it: &Neighbour<'_>, reach: f32| {
        let bounds: Aabb = it.obstacle.shape.bounds(it.obstacle.pose);
        bounds.overlaps(own_bounds.inflated(reach + it.farthest_travel(dt)))
    };

    let lookout = if dt > 0.0 { FARTHEST_TRAVEL } else { 0.0 };
    let mut found = within(&[Kinematic, Dynamic, Bullet], reach + lookout);
    // Whatever shoves the mover takes it that much farther.
    let shove = found
        .iter()
        .filter(|it| it.role != Role::Light && comes_within(it, reach))
        .map(|it| it.travel_at(Vec2::ZERO, dt).length())
        .fold(0.0, greater);
    let reach = reach + 2.0 * shove;
    found.retain(|it| comes_within(it, reach));
    found.extend(within(&[Static], reach));
    found
}

/// Whether the filters let a proxy block a mover.
fn is_in_the_way(simulation: &Simulation, mover: &Mover, proxy: u32) -> bool {
    let scene = simulation.scene();
    let own = &scene.colliders[mover.collider.index()];
    let (other, party) = (scene.collider_of(proxy), scene.party(proxy));
    let body = &scene.bodies[party.body.index()];
    // A mover ignores what it stands on only so as not to hold it down.
    let is_ignored = body.properties.ignored == Some(mover.body) && !body.properties.is_mover;
    party.body != mover.body
        && !other.is_sensor()
        && !is_ignored
        && !body.is_fast_bullet
        && !is_pebble(mover, body)
        && own.categories().matches(other.mask())
        && !scene.is_collision_waived([mover.body.index(), party.body.index()])
        && !simulation.is_body_pair_ignored(mover.body, party.body)
        && !simulation.is_collider_pair_ignored(mover.collider, party.collider)
}

/// Whether a body is a light ball that the mover could step over. To stand on it would be to roll
/// away on it, so it is left for the mover's own body to kick aside.
fn is_pebble(mover: &Mover, body: &Body) -> bool {
    body.is_dynamic()
        && is_round(body)
        && mover.def.gait().is_some()
        && 2.0 * body.max_extent <= mover.def.step_height
        && body.mass() < mover.def.actual_mass()
}

/// As much of a way out of an overlap as the static ground allows. Nothing may press a mover through
/// that, though it may have to get out of ground that it is buried in.
pub(super) fn kept_by_ground(
    space: Space<'_>,
    neighbours: &[Neighbour<'_>],
    from: Vec2,
    to: Vec2,
) -> Vec2 {
    let is_static = |index: usize| neighbours[index].is_static();
    let ground = space.among(&is_static);
    if from == to || ground.is_buried(from) || ground.cast(from, to - from).is_none() {
        return to;
    }
    ground.glide(from, to - from, |_| {})
}

/// `origin` is in the same image as the proxy's body.
fn neighbour<'a>(
    simulation: &'a Simulation,
    mover: &Mover,
    proxy: u32,
    origin: Vec2,
) -> Neighbour<'a> {
    let scene = simulation.scene();
    let (collider, party) = (scene.collider_of(proxy), scene.party(proxy));
    let body = &scene.bodies[party.body.index()];
    let role = match body.kind {
        BodyKind::Dynamic if body.mass() > mover.def.actual_mass() => Role::Heavy,
        BodyKind::Dynamic => Role::Light,
        _ if body.properties.is_mover => Role::Peer,
        _ => Role::Solid,
    };
    // A light body is pushed, and climbed only if a push has failed to move it.
    let is_stuck = || {
        body.velocity.length() < STILL_SPEED
            && mover.hits.iter().any(|hit| hit.party.body == party.body)
    };
    let is_underfoot = mover.ground().is_some_and(|it| it.party.body == party.body);
    Neighbour {
        party,
        body,
        role,
        obstacle: Obstacle {
            shape: scene.piece(proxy).shape(),
            pose: body.pose().translated(-origin),
            one_way: collider.one_way().map(|side| body.rotation.apply(side)),
            is_climbable: role != Role::Light || is_underfoot || is_stuck(),
        },
        surface_speed: collider.surface_speed(),
    }
}

/// The point of a contact that is most nearly in line with the figure's middle. Where two flat
/// sides touch, a cast gives either end, and a push there would tip a crate over.
pub(super) fn center_of_pressure(
    figure: &Figure,
    obstacle: &Obstacle<'_>,
    contact: Contact,
) -> Vec2 {
    let (pose, margin) = (figure.at(contact.position), 2.0 * figure.slop);
    let touch = manifold(obstacle.shape, obstacle.pose, &figure.outline, pose, margin);
    match touch.as_ref().map(|it| it.points()) {
        Some([a, b]) => {
            k14_geom::Segment::new(a.point, b.point).nearest(figure.center(contact.position))
        }
        _ => contact.point,
    }
}
