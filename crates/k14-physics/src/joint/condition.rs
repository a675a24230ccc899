//! What the solver and the islands ask about any joint, in terms that fit every kind.

use k14_geom::{Vec2, Wrap, greater};

use super::drive::JointDrive;
use super::instance::Joint;
use super::traits::{FLUTTER_PHASE_SQUARED, Misfit};
use crate::body::Body;

/// A joint is dislocated once it is out by this many metres, or this many radians.
const DISLOCATION: f32 = 0.02;
const SPRAIN: f32 = 0.1;

impl Joint {
    /// Whether it holds its anchors together, or one on an axis.
    pub(crate) fn is_pinned(&self) -> bool {
        self.kind.freedoms().is_pinned
    }

    /// Whether it has a motor that can do work.
    pub(crate) fn is_powered(&self) -> bool {
        self.kind.freedoms().is_powered()
    }

    /// Whether it has a motor that is still going somewhere, however slowly.
    pub(crate) fn is_running(&self, bodies: [&Body; 2], wrap: Wrap) -> bool {
        let freedoms = self.kind.freedoms();
        if !freedoms.is_powered() {
            return false;
        }
        let state = self.state(bodies, wrap);
        freedoms.is_towed
            || freedoms.sliding.is_running(state.translation)
            || freedoms.turning.is_running(state.angle.to_radians())
    }

    /// Whether it is far from where it should be. Mending that would give its bodies energy.
    pub(crate) fn is_dislocated(&self, bodies: [&Body; 2], wrap: Wrap) -> bool {
        let misfit = self.misfit(bodies, wrap);
        misfit.linear.length() > DISLOCATION || misfit.angular.abs() > SPRAIN
    }

    /// How far it is from where its rigid parts and its limits would have it.
    pub(crate) fn misfit(&self, bodies: [&Body; 2], wrap: Wrap) -> Misfit {
        let (freedoms, frame) = (self.kind.freedoms(), self.frame(bodies, wrap));
        let gap = frame.bodies.a.rotation.inverse().apply(frame.gap());
        let angle = frame.angle_near(self.rough_angle);
        Misfit {
            linear: match (freedoms.is_pinned, freedoms.axis) {
                (false, _) => Vec2::ZERO,
                (true, None) => gap,
                (true, Some(axis)) => gap - axis * freedoms.sliding.nearest_allowed(gap.dot(axis)),
            },
            angular: if freedoms.is_square {
                angle
            } else {
                angle - freedoms.turning.nearest_allowed(angle)
            },
        }
    }

    /// The inertia to add to each body for a step whose substeps are `h` long.
    ///
    /// A force `F` on an arm `r` turns a body back like a spring of stiffness `F r`, and each of its
    /// `n` joints may add as much. That is stepped explicitly, and flutters unless
    /// `n F r h² ≤ φ² I`. Where more substeps cannot be had, each joint makes up its share of `I`.
    pub(crate) fn ballast(&self, bodies: [&Body; 2], h: f32) -> [f32; 2] {
        let per_metre = self.tension() * (h * h / FLUTTER_PHASE_SQUARED);
        [0, 1].map(|end| {
            let body = bodies[end];
            let arm = self.fixing.anchors[end].distance(body.local_center);
            let share = 1.0 / (body.inverse_inertia * body.joint_count as f32);
            greater(0.0, per_metre * arm - share)
        })
    }

    /// Roughly the work that its springs did in the last step, in joules: its mean reaction, times
    /// how far it moved in the ways that are sprung.
    pub(crate) fn spring_work(&self, [before, after]: [[&Body; 2]; 2], wrap: Wrap) -> f32 {
        // The force that mends a dislocation would swamp the spring's.
        if self.is_dislocated(before, wrap) {
            return 0.0;
        }
        let freedoms = self.kind.freedoms();
        let [before, after] = [before, after].map(|bodies| self.frame(bodies, wrap));
        let [from, to] = [&before, &after].map(|it| it.bodies.a.rotation.inverse().apply(it.gap()));
        // At a limit, the reaction is not the spring's.
        let within = |drive: JointDrive, [from, to]: [f32; 2]| {
            let is_free = [from, to].iter().all(|&it| drive.is_clear_of_limits(it));
            if is_free && drive.spring.is_some() {
                to - from
            } else {
                0.0
            }
        };
        let slid = match freedoms.axis {
            _ if freedoms.is_pulled => to - from,
            Some(axis) => axis * within(freedoms.sliding, [from.dot(axis), to.dot(axis)]),
            None => Vec2::ZERO,
        };
        let turned = within(
            freedoms.turning,
            [&before, &after].map(|it| it.angle_near(self.rough_angle)),
        );
        self.reaction.force.dot(after.bodies.a.rotation.apply(slid)) + self.reaction.torque * turned
    }
}
