//! The load on a contact, and the strain of bearing it.

use k14_geom::{Manifold, Pose, greater, lesser, shape_cast};

use super::contact::Contact;
use super::manifold::manifold_of;
use crate::body::Body;
use crate::scene::Scene;
use crate::settings::CONTACT_MARGIN;
use crate::strain::{LIGHT_LOAD, Strain, UNEVEN, foreseen_force, lighter_of_uneven};

/// A load that lasts fewer steps than this is only a blow.
const LASTING_STEPS: u8 = 3;
const WEIGHED_EVERY: u8 = 6;
/// From here the count goes back to [`LASTING_STEPS`].
pub(crate) const MAX_STEPS_LOADED: u8 = LASTING_STEPS + WEIGHED_EVERY - 1;
/// As a part of the inner radius. With the most that an unswept body moves, it is short of the
/// core.
const SUNK: f32 = 0.15;
/// An approach faster than this would rebound off the solver's springs, in m/s.
const HARD_BLOW: f32 = 2.0;

/// What a contact has to report.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Alarm {
    /// Its island may need more substeps: for a heavy body that is coming, or for its present load.
    pub is_threatened: bool,
    pub is_overloaded: bool,
    /// A body is so far into something immovable that it might be pressed through, however slowly.
    pub is_sunk: bool,
    pub is_hard_blow: bool,
}

impl Contact {
    /// The force in the last substep, in newtons for each kilogram of the lighter body.
    #[inline]
    pub fn load(&self, [a, b]: [&Body; 2]) -> f32 {
        let [first, second] = &self.points;
        (first.normal_force + second.normal_force) * greater(a.inverse_mass, b.inverse_mass)
    }

    /// Counts the step's load.
    #[inline(always)]
    pub(super) fn note_load(&mut self, scene: &Scene, was_solved: bool) -> Alarm {
        if !self.is_solid() {
            self.steps_loaded = 0;
            return Alarm::default();
        }
        let bodies @ [a, b] = self.bodies.map(|body| &scene.bodies[body]);
        let is_loaded = self.load(bodies) > LIGHT_LOAD;
        // It counts round and round from there, so that a lasting load is weighed only now and
        // then.
        let next = if self.steps_loaded == MAX_STEPS_LOADED {
            LASTING_STEPS
        } else {
            self.steps_loaded + 1
        };
        self.steps_loaded = next * u8::from(is_loaded);
        let are_alike = greater(a.inverse_mass, b.inverse_mass)
            <= UNEVEN * lesser(a.inverse_mass, b.inverse_mass);
        let is_quiet = (self.steps_loaded != LASTING_STEPS) & !self.is_closing_hard(bodies);
        if are_alike & (self.set == 0.0) & is_quiet {
            return Alarm::default();
        }
        self.look_closer(scene, was_solved)
    }

    #[inline]
    fn is_closing_hard(&self, [a, b]: [&Body; 2]) -> bool {
        self.normal.dot(a.velocity - b.velocity) > HARD_BLOW
    }

    /// A great heap is excused: it swallows a blow.
    #[inline]
    pub fn is_hard_blow(&self, scene: &Scene) -> bool {
        self.is_closing_hard(self.bodies.map(|body| &scene.bodies[body]))
            && !scene.is_either_in_heap(self.bodies)
    }

    #[inline(never)]
    fn look_closer(&mut self, scene: &Scene, was_solved: bool) -> Alarm {
        let bodies @ [a, b] = self.bodies.map(|body| &scene.bodies[body]);
        let overlap = -self.separation();
        let kept = match lighter_of_uneven(bodies) {
            Some(_) => scene.pace.set_kept,
            None => scene.pace.brief_set_kept,
        };
        self.set = greater(0.0, lesser(self.set * kept, overlap));
        let is_threatened = lighter_of_uneven(bodies).is_some()
            && !scene.are_both_excused(self.bodies)
            && bodies.iter().any(|body| body.is_moving())
            && self.foreseen_strain(scene).1.is_too_much();
        let is_overloaded = was_solved
            && self.steps_loaded >= LASTING_STEPS
            && !scene.are_excused(self.bodies)
            && self
                .strain(scene)
                .max(self.strain_in_column(scene, self.lasting_load(bodies)))
                .is_too_much();
        let dynamic = if a.is_dynamic() { a } else { b };
        Alarm {
            is_threatened,
            is_overloaded,
            is_hard_blow: self.is_hard_blow(scene),
            is_sunk: a.is_dynamic() != b.is_dynamic() && overlap > SUNK * dynamic.min_extent,
        }
    }

    /// Readies it for being stiffer than the last step's by this factor.
    ///
    /// The overlap that it has would then spring back, with energy that was never put in. So most
    /// of that becomes a *set*, which the solver does not see and which goes slowly, and the force
    /// stays as it was. A contact that bore nothing has only just sunk in, and all its overlap is
    /// set.
    pub fn take_up_set(&mut self, stiffening: f32, set_kept: f32) {
        let overlap = greater(0.0, -self.separation());
        if self.points().iter().all(|point| point.normal_force == 0.0) {
            self.set = overlap * set_kept;
        } else if stiffening > 1.0 {
            self.set = overlap - (overlap - self.set) / stiffening;
        }
    }

    /// For pieces that are beyond the margin: a manifold all the same, if a heavy one will reach a
    /// light one in the next step. Found only then, it could be half way through.
    #[inline]
    pub(super) fn manifold_ahead(&self, scene: &Scene, poses: [Pose; 2]) -> Option<Manifold> {
        let [a, b] = self.bodies.map(|body| &scene.bodies[body]);
        lighter_of_uneven([a, b])?;
        let travel = a.rotation.inverse().apply(b.velocity - a.velocity) * scene.pace.dt;
        // A bounce would come too early, and bullets are swept.
        if travel.length() <= CONTACT_MARGIN
            || self.restitution > 0.0
            || a.properties.is_bullet
            || b.properties.is_bullet
            || scene.either_is_sensor(self.proxies)
        {
            return None;
        }
        let [shape_a, shape_b] = self.proxies.map(|proxy| scene.piece(proxy).shape());
        shape_cast(shape_b, poses[1], travel, shape_a, poses[0])?;
        manifold_of(scene, self.proxies, poses, travel.length() + CONTACT_MARGIN)
    }

    pub fn lasting_load(&self, bodies: [&Body; 2]) -> f32 {
        self.load(bodies) * f32::from(self.steps_loaded >= LASTING_STEPS)
    }

    /// To give little under the load that it has.
    pub fn strain(&self, scene: &Scene) -> Strain {
        let bodies = self.bodies.map(|body| &scene.bodies[body]);
        Strain::of_contact(self.lasting_load(bodies), bodies, &scene.pace)
    }

    /// To hold a load upright, if nothing else does.
    pub fn strain_in_column(&self, scene: &Scene, load: f32) -> Strain {
        let bodies = self.bodies.map(|body| &scene.bodies[body]);
        let ([first, second], true) = (self.points(), bodies.iter().all(|it| it.is_dynamic()))
        else {
            return Strain::NONE;
        };
        let half_width = 0.5 * (first.normal_arm_a - second.normal_arm_a);
        let height = first.tangent_arm_a - first.tangent_arm_b;
        Strain::of_column(
            load,
            half_width,
            height,
            scene.settings.gravity,
            &scene.pace,
        )
    }

    /// If the masses are uneven: the lighter body, and the strain that is coming if something holds
    /// it in the heavier's way.
    pub fn foreseen_strain(&self, scene: &Scene) -> (u32, Strain) {
        let bodies = self.bodies.map(|body| &scene.bodies[body]);
        let Some(lighter) = lighter_of_uneven(bodies) else {
            return (self.bodies[0], Strain::NONE);
        };
        let (light, heavy) = (bodies[lighter], bodies[1 - lighter]);
        let towards = if lighter == 1 {
            self.normal
        } else {
            -self.normal
        };
        let speed = towards.dot(heavy.velocity);
        let force = foreseen_force(heavy, speed, towards.dot(scene.fall_of(heavy)));
        let strain = Strain::of_contact(force * light.inverse_mass, bodies, &scene.pace);
        (self.bodies[lighter], strain)
    }
}
