//! Two pieces that are near touching, and the narrowphase that keeps its manifold up to date.
//!
//! The manifold is speculative: it has points as soon as the surfaces are within
//! [`CONTACT_MARGIN`], so that the solver can stop them just as they meet.
//!
//! Most contacts hardly change from step to step. So the manifold is found in A's frame, and is
//! reused until B has moved some way in that frame. Until then only the separations and the world
//! normal are corrected.

use k14_geom::{ContactId, Pose, Vec2, lesser};

use super::apart::{Apart, Finding};
use super::manifold::{is_on_upper_side, manifold_of};
use crate::adjacency::EdgeId;
use crate::body::Body;
use crate::constraint::GraphSlot;
use crate::scene::Scene;
use crate::settings::{CONTACT_MARGIN, STILL_SPEED, TOUCH_DISTANCE};

/// A manifold is reused for a movement of at most this part of the thinner body's inner radius.
const REUSE_PER_EXTENT: f32 = 0.2;
/// The lack of one is trusted for at most this part of the margin. That leaves [`TOUCH_DISTANCE`],
/// so that something just outside the margin is noticed before it touches.
const REUSE_WHEN_APART: f32 = 0.75;
/// It is kept until it is this far beyond the margin, in metres, so that it does not come and go.
const PARTED: f32 = 0.01;
/// A [`Contact::reuse_distance`] that no movement is within.
const NEVER_REUSE: f32 = -1.0;

/// What the solver reads comes first, in aligned groups of four numbers that it loads as vectors.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Contact {
    /// A and B.
    pub bodies: [u32; 2],
    /// Where the solver has it, from the solve until its forces are collected.
    pub slot: GraphSlot,
    /// How many of `points` the manifold has.
    pub point_count: u8,
    pub response: Response,
    /// Whether events count it as touching.
    pub is_touching: bool,
    /// For how many steps in a row it has borne more than a light load.
    pub steps_loaded: u8,
    /// From A to B, in the world.
    pub normal: Vec2,
    pub friction: f32,
    /// Overlap that is not to be sprung back, in metres; see [`take_up_set`](Self::take_up_set).
    pub set: f32,
    pub points: [ContactPoint; 2],
    /// B's centre of mass as seen from A's when the manifold was found, and the normal in A's
    /// frame.
    pub found_at: Pose,
    pub local_normal: Vec2,
    /// How far any point of B may move from there before the manifold is found again, in metres.
    pub reuse_distance: f32,
    pub restitution: f32,
    pub proxies: [u32; 2],
    pub pair: EdgeId,
    /// Whether its last update had to find the manifold, as the next then probably will.
    pub is_restless: bool,
    /// Whether either piece is a one-way platform, and whether their belts pull.
    pub is_one_way: bool,
    pub has_belt: bool,
    /// Which features made each point, so that a new point can take over an old one's forces.
    pub ids: [ContactId; 2],
    /// The greatest torque against rolling for each newton of normal force, in metres.
    pub rolling_resistance: f32,
    /// For warm starting, in newton metres.
    pub rolling_torque: f32,
}

const _: () = assert!(size_of::<Contact>() == 160, "a step reads every contact");

/// What a contact does about its points. The solid ones come first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Response {
    /// It pushes, with friction.
    Plain,
    /// The same, with a belt or rolling resistance.
    Surfaced,
    Sensor,
    /// A one-way platform is near, and may yet take hold.
    Undecided,
    /// A one-way platform is overlapped, and does not hold.
    Passing,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(crate) struct ContactPoint {
    /// With `r` from a body's centre of mass to the point, these are the lever arms `r × n` of a
    /// push along the normal, and `r × t = r · n` of one along the tangent. They are the same in
    /// any frame.
    pub normal_arm_a: f32,
    pub normal_arm_b: f32,
    pub tangent_arm_a: f32,
    pub tangent_arm_b: f32,
    /// In metres; negative when the surfaces overlap.
    pub separation: f32,
    /// For warm starting, in newtons. Forces are kept, not impulses, so that the time step may
    /// change.
    pub normal_force: f32,
    pub friction_force: f32,
    /// The separation when the manifold was found.
    pub found_separation: f32,
}

/// What the narrowphase saw that the contact list must act on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Change {
    BeganTouching,
    StoppedTouching,
    /// It needs no contact for now.
    Parted,
    /// The fat boxes no longer overlap, so the pair is to go.
    Disjoint,
}

impl Contact {
    pub fn new(scene: &Scene, pair: EdgeId, proxies: [u32; 2]) -> Self {
        let proxies = scene.in_contact_order(proxies);
        let [a, b] = proxies.map(|proxy| scene.collider_of(proxy));
        let mut contact = Self {
            bodies: [a.body.index(), b.body.index()],
            slot: GraphSlot::NONE,
            point_count: 0,
            response: Response::Undecided,
            is_touching: false,
            steps_loaded: 0,
            normal: Vec2::Y,
            friction: 0.0,
            set: 0.0,
            points: Default::default(),
            found_at: Pose::IDENTITY,
            local_normal: Vec2::Y,
            reuse_distance: NEVER_REUSE,
            restitution: 0.0,
            proxies,
            pair,
            is_restless: true,
            is_one_way: false,
            has_belt: false,
            ids: Default::default(),
            rolling_resistance: 0.0,
            rolling_torque: 0.0,
        };
        contact.set_material(scene);
        contact
    }

    /// Whether it can push: it has points, and is no sensor nor a platform that lets through.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.point_count > 0 && self.response <= Response::Surfaced
    }

    /// Whether it presses on a sleeper.
    #[inline]
    pub(super) fn is_disturbing(&self, scene: &Scene) -> bool {
        self.is_solid()
            && self
                .bodies
                .iter()
                .any(|&body| scene.bodies[body].is_asleep())
    }

    /// The points that its manifold has.
    #[inline]
    pub fn points(&self) -> &[ContactPoint] {
        &self.points[..usize::from(self.point_count)]
    }

    /// The least of its points'; infinite if it has none.
    #[inline]
    pub fn separation(&self) -> f32 {
        let separations = self.points().iter().map(|point| point.separation);
        separations.fold(f32::INFINITY, lesser)
    }

    /// How fast it is closing in m/s, and at which point, leaving out one that is still a
    /// speculative distance behind the other. It must have points.
    #[inline]
    pub fn fastest_approach(&self, [a, b]: [&Body; 2]) -> (f32, &ContactPoint) {
        let linear = self.normal.dot(a.velocity - b.velocity);
        let [first, _] = &self.points;
        let last = &self.points[usize::from(self.point_count == 2)];
        let at = |point: &ContactPoint, other: &ContactPoint| {
            let speed = linear + a.angular_velocity * point.normal_arm_a
                - b.angular_velocity * point.normal_arm_b;
            let has_arrived = point.separation <= other.separation + TOUCH_DISTANCE;
            std::hint::select_unpredictable(has_arrived, speed, f32::NEG_INFINITY)
        };
        let (at_first, at_last) = (at(first, last), at(last, first));
        std::hint::select_unpredictable(at_last > at_first, (at_last, last), (at_first, first))
    }

    /// Makes the next update find the manifold again.
    pub fn forget_manifold(&mut self) {
        self.reuse_distance = NEVER_REUSE;
    }

    /// The deepest point, in the world.
    pub fn world_point(&self, scene: &Scene) -> Vec2 {
        let [first, second] = &self.points;
        let is_second_deeper = self.point_count == 2 && second.separation < first.separation;
        self.in_world(scene, if is_second_deeper { second } else { first })
    }

    /// Where one of its points is.
    pub fn in_world(&self, scene: &Scene, point: &ContactPoint) -> Vec2 {
        // The two arms are the point's coordinates along and across the normal.
        let [body_a, _] = self.bodies;
        let along = self.normal * point.tangent_arm_a;
        let across = self.normal.perp() * point.normal_arm_a;
        scene
            .wrap()
            .normalize(scene.bodies[body_a].center + along - across)
    }

    /// Brings the manifold up to date with the bodies.
    #[inline]
    pub(super) fn update(&mut self, scene: &Scene) -> Option<Change> {
        let [index_a, index_b] = self.bodies;
        let a = &scene.bodies[index_a];
        let b = &scene.bodies[index_b];
        let shift = scene.shift_between(self.proxies);
        let relative = b
            .center_pose()
            .translated(shift)
            .relative_to(a.center_pose());

        // Turning by θ moves a point at radius r by at most r (|sin θ| + 1 - cos θ).
        let slide = relative.position - self.found_at.position;
        let Vec2 { x: cos, y: sin } =
            (self.found_at.rotation.inverse() * relative.rotation).x_axis();
        let moved = slide.length() + (sin.abs() + (1.0 - cos)) * b.core_extent;
        self.is_restless = !(moved <= self.reuse_distance);
        if !self.is_restless {
            for point in &mut self.points {
                // To first order, B's side of the point has moved along the normal by this.
                let opened = self.local_normal.dot(slide) + point.normal_arm_b * sin;
                point.separation = point.found_separation + opened;
            }
        } else if let Some(ending) = self.find_manifold(scene, relative) {
            return Some(ending);
        }
        self.normal = a.rotation.apply(self.local_normal);

        // A touch ends farther out than it begins, so that a resting body's events do not flicker.
        let limit = if self.is_touching {
            CONTACT_MARGIN
        } else {
            TOUCH_DISTANCE
        };
        let [first, _] = &self.points;
        let last = &self.points[usize::from(self.point_count == 2)];
        let mut touches =
            self.point_count > 0 && lesser(first.separation, last.separation) <= limit;
        if self.is_one_way {
            touches &= self.is_borne([a, b]);
        }
        if touches == self.is_touching {
            None
        } else if touches {
            Some(Change::BeganTouching)
        } else {
            Some(Change::StoppedTouching)
        }
    }

    /// Whether a one-way platform holds. What is on its way out through the top begins no touch.
    #[cold]
    fn is_borne(&self, bodies: [&Body; 2]) -> bool {
        self.is_solid() && (self.is_touching || self.fastest_approach(bodies).0 > -STILL_SPEED)
    }

    /// Collides the pieces, with B's centre of mass at `relative` to A's. Returns why the contact
    /// is to go, if it is.
    fn find_manifold(&mut self, scene: &Scene, relative: Pose) -> Option<Change> {
        let old_count = usize::from(self.point_count);
        let old_forces = [0, 1].map(|index| {
            let point = &self.points[index];
            [point.normal_force, point.friction_force]
        });
        let old_ids = self.ids;
        self.point_count = 0;
        let [index_a, index_b] = self.bodies;
        let a = &scene.bodies[index_a];
        let b = &scene.bodies[index_b];
        let margin = if self.is_sensor() {
            0.0
        } else {
            CONTACT_MARGIN
        };
        self.found_at = relative;
        self.reuse_distance = lesser(
            margin,
            REUSE_PER_EXTENT * lesser(a.min_extent, b.min_extent),
        );
        let pose_a = Pose::from(-a.local_center);
        let pose_b = relative * Pose::from(-b.local_center);
        let poses = [pose_a, pose_b];
        let Some(manifold) = manifold_of(scene, self.proxies, poses, margin)
            .or_else(|| self.manifold_ahead(scene, poses))
        else {
            self.reuse_distance = lesser(self.reuse_distance, REUSE_WHEN_APART * margin);
            return self.review_without_points(scene);
        };

        self.points = Default::default();
        let normal = manifold.normal();
        self.local_normal = normal;
        self.point_count = manifold.points().len() as u8;
        // A lone point is the same point even if its features have changed, as when it rolls round
        // a corner.
        let is_lone_point = old_count == 1 && self.point_count == 1;
        for (index, found) in manifold.points().iter().enumerate() {
            let [normal_force, friction_force] = (0..old_count)
                .find(|&old| is_lone_point || old_ids[old] == found.id)
                .map_or([0.0; 2], |old| old_forces[old]);
            let from_a = found.point;
            let from_b = found.point - relative.position;
            self.ids[index] = found.id;
            self.points[index] = ContactPoint {
                normal_arm_a: from_a.perp_dot(normal),
                normal_arm_b: from_b.perp_dot(normal),
                tangent_arm_a: from_a.dot(normal),
                tangent_arm_b: from_b.dot(normal),
                separation: found.separation,
                normal_force,
                friction_force,
                found_separation: found.separation,
            };
        }
        if self.is_one_way && !is_on_upper_side(scene, self.proxies, poses, normal) {
            self.let_through();
        }
        None
    }

    /// The old points' arms stay, to say where a touch was that began and ended within the step.
    fn review_without_points(&mut self, scene: &Scene) -> Option<Change> {
        for point in &mut self.points {
            point.normal_force = 0.0;
            point.friction_force = 0.0;
        }
        self.rolling_torque = 0.0;
        if self.is_one_way {
            self.let_through();
        }
        let mut apart = Apart::new(self.pair, self.proxies, self.bodies);
        match apart.measure(scene) {
            Finding::Disjoint => Some(Change::Disjoint),
            Finding::StillApart if apart.clearance() > PARTED => Some(Change::Parted),
            Finding::StillApart | Finding::Near => None,
        }
    }
}
