//! One pair of nearby parts, and the narrowphase that keeps it up to date.

use k14_geom::{ContactId, Pose, Vec2, lesser};

use crate::settings::{CONTACT_MARGIN, TOUCH_DISTANCE};
use crate::simulation::Scene;
use crate::solver::{Row, Seat};

/// Laid out in rows of four numbers, which the solver loads eight contacts at a time.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Contact {
    pub bodies: [u32; 2],
    /// Where the solver put it this step.
    pub seat: Seat,
    pub count: u8,
    pub is_sensor: bool,
    /// Whether events count it as touching.
    pub is_touching: bool,
    /// The normal's x and y, from A to B; friction; restitution.
    pub surface: Row,
    pub points: [Point; 2],
    /// B's centre of mass as seen from A's when the manifold was found, and the normal in that frame.
    found_at: Pose,
    local_normal: Vec2,
    /// How far B may move from there before the manifold is found again; negative to force that.
    leeway: f32,
    reach_of_b: f32,
    pub parts: [u32; 2],
    ids: [ContactId; 2],
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Point {
    /// The lever arms of A and of B for a push along the normal, then for one along the tangent.
    pub arms: Row,
    /// Indexed by the constants below. Forces are kept, not impulses, so the time step may change.
    pub state: Row,
}

pub(crate) const SEPARATION: usize = 0;
pub(crate) const NORMAL_FORCE: usize = 1;
pub(crate) const FRICTION_FORCE: usize = 2;
const SEPARATION_FOUND: usize = 3;

/// What the narrowphase saw that the contact list must act on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Change {
    Began,
    Ended,
    /// The parts' boxes no longer overlap.
    Left,
}

impl Contact {
    /// A goes first if it is a chain's link, whose manifold is special, or else if it is the larger. Movement is
    /// measured in A's frame, where a small B's turning counts for little.
    pub fn new(scene: &Scene, mut parts: [u32; 2]) -> Self {
        if scene.goes_second(parts[0], parts[1]) {
            parts.reverse();
        }
        let [a, b] = parts.map(|part| scene.collider_of(part));
        let (friction, restitution) = a.mix(b);
        Self {
            bodies: [a.body.0.index, b.body.0.index],
            seat: Seat::NONE,
            count: 0,
            is_sensor: a.is_sensor() || b.is_sensor(),
            is_touching: false,
            surface: Row([0.0, 1.0, friction, restitution]),
            points: Default::default(),
            found_at: Pose::IDENTITY,
            local_normal: Vec2::Y,
            leeway: -1.0,
            reach_of_b: 0.0,
            parts,
            ids: Default::default(),
        }
    }

    pub fn forget_manifold(&mut self) {
        self.leeway = -1.0;
    }

    pub fn normal(&self) -> Vec2 {
        Vec2::new(self.surface.0[0], self.surface.0[1])
    }

    /// The deepest point, in the world.
    pub fn point(&self, scene: &Scene) -> Vec2 {
        let deeper = self.count == 2
            && self.points[1].state.0[SEPARATION] < self.points[0].state.0[SEPARATION];
        let [across, _, along, _] = self.points[usize::from(deeper)].arms.0;
        scene.wrap().normalize(
            scene.bodies[self.bodies[0]].center + self.normal() * along
                - self.normal().perp() * across,
        )
    }

    #[inline]
    pub(super) fn update(&mut self, scene: &Scene) -> Option<Change> {
        let (a, b) = (&scene.bodies[self.bodies[0]], &scene.bodies[self.bodies[1]]);
        let shift = scene.shift_between(self.parts);
        let relative = b
            .center_pose()
            .translated(shift)
            .relative_to(a.center_pose());
        let slide = relative.position - self.found_at.position;
        let turn = (self.found_at.rotation.inverse() * relative.rotation).x_axis();
        let moved = slide.length() + (turn.y.abs() + (1.0 - turn.x)) * self.reach_of_b;
        if moved <= self.leeway {
            for point in &mut self.points {
                let opened = self.local_normal.dot(slide) + point.arms.0[1] * turn.y;
                point.state.0[SEPARATION] = point.state.0[SEPARATION_FOUND] + opened;
            }
        } else if !self.find_manifold(scene, shift, relative) {
            return Some(Change::Left);
        }
        let normal = a.rotation.apply(self.local_normal);
        (self.surface.0[0], self.surface.0[1]) = (normal.x, normal.y);

        let second = self.points[usize::from(self.count == 2)].state.0[SEPARATION];
        let separation = lesser(self.points[0].state.0[SEPARATION], second);
        let limit = if self.is_touching {
            CONTACT_MARGIN
        } else {
            TOUCH_DISTANCE
        };
        let touches = self.count > 0 && separation <= limit;
        (touches != self.is_touching).then_some(if touches {
            Change::Began
        } else {
            Change::Ended
        })
    }

    /// Returns whether the parts' boxes still overlap.
    fn find_manifold(&mut self, scene: &Scene, shift: Vec2, relative: Pose) -> bool {
        let [part_a, part_b] = self.parts.map(|part| &scene.broadphase.parts[part]);
        let (old_count, old_points, old_ids) =
            (std::mem::take(&mut self.count), self.points, self.ids);
        if !part_a.fat.overlaps(part_b.fat.translated(shift)) {
            return false;
        }
        let (a, b) = (&scene.bodies[self.bodies[0]], &scene.bodies[self.bodies[1]]);
        let (pose_a, pose_b) = (
            Pose::from(-a.local_center),
            relative * Pose::from(-b.local_center),
        );
        let margin = if self.is_sensor { 0.0 } else { CONTACT_MARGIN };
        (self.found_at, self.reach_of_b) = (relative, b.reach);
        self.leeway = lesser(margin, 0.2 * lesser(a.thickness, b.thickness));
        self.points = Default::default();
        let Some(manifold) =
            scene
                .piece(part_a)
                .manifold(pose_a, scene.piece(part_b), pose_b, margin)
        else {
            // Something just outside the margin must be noticed before it has come all the way in.
            self.leeway = lesser(self.leeway, 0.75 * margin);
            return true;
        };
        let normal = manifold.normal();
        (self.count, self.local_normal) = (manifold.points().len() as u8, normal);
        for (index, found) in manifold.points().iter().enumerate() {
            let (from_a, from_b) = (found.point, found.point - relative.position);
            let same = (0..usize::from(old_count)).find(|&old| old_ids[old] == found.id);
            let same = same.or((old_count == 1 && self.count == 1).then_some(0));
            let [_, normal_force, friction_force, _] =
                same.map_or([0.0; 4], |old| old_points[old].state.0);
            self.ids[index] = found.id;
            self.points[index] = Point {
                arms: Row([
                    from_a.perp_dot(normal),
                    from_b.perp_dot(normal),
                    from_a.dot(normal),
                    from_b.dot(normal),
                ]),
                state: Row([
                    found.separation,
                    normal_force,
                    friction_force,
                    found.separation,
                ]),
            };
        }
        true
    }
}
