//! What a contact does about its points: its material, and whether it pushes at all.

use k14_geom::{Vec2, greater, lesser};

use super::contact::{Contact, Response};
use crate::impulse::{ImpactContact, ImpactPoint};
use crate::scene::Scene;
use crate::settings::TOUCH_DISTANCE;
use crate::surface::Material;

/// A bouncy contact that bears more than this, in m/s², is resting and not merely near.
const RESTING_LOAD: f32 = 0.5;

impl Contact {
    /// Takes its material from its colliders, as they are now.
    #[inline]
    pub(super) fn set_material(&mut self, scene: &Scene) {
        let material = scene.material_of(self.proxies);
        self.friction = material.friction;
        self.restitution = material.restitution;
        self.rolling_resistance = material.rolling_resistance;
        if material.rolling_resistance == 0.0 {
            self.rolling_torque = 0.0;
        }
        self.has_belt = material.surface_speed != 0.0 && material.friction > 0.0;
        self.is_one_way = scene.is_one_way(self.proxies);
        if scene.either_is_sensor(self.proxies) {
            self.response = Response::Sensor;
        } else if !self.is_one_way || self.response <= Response::Surfaced {
            self.make_solid();
        }
    }

    #[inline]
    pub(super) fn make_solid(&mut self) {
        self.response = if self.has_belt || self.rolling_resistance > 0.0 {
            Response::Surfaced
        } else {
            Response::Plain
        };
    }

    /// For a one-way platform that does not hold.
    pub(super) fn let_through(&mut self) {
        if self.separation() < 0.0 {
            self.response = Response::Passing;
        } else {
            self.response = Response::Undecided;
        }
        self.set = 0.0;
        self.rolling_torque = 0.0;
        for point in &mut self.points {
            point.normal_force = 0.0;
            point.friction_force = 0.0;
        }
    }

    #[inline]
    pub fn is_sensor(&self) -> bool {
        self.response == Response::Sensor
    }

    /// Whether it is solid, and has a belt or rolling resistance.
    #[inline]
    pub fn is_surfaced(&self) -> bool {
        self.response == Response::Surfaced
    }

    /// Whether a belt pulls on it, and so does work on its bodies.
    #[inline]
    pub fn is_driven(&self) -> bool {
        self.is_surfaced() && self.has_belt && self.point_count > 0
    }

    /// Whether a one-way platform is near, and does not hold.
    #[inline]
    pub(super) fn is_let_through(&self) -> bool {
        self.response >= Response::Undecided
    }

    /// See [`Material::surface_speed`]. Few contacts have one, so it is not kept.
    #[inline]
    pub fn surface_speed(&self, scene: &Scene) -> f32 {
        if self.has_belt {
            scene.material_of(self.proxies).surface_speed
        } else {
            0.0
        }
    }

    /// Whether it would pass on a blow. A bouncy contact that merely touches takes its own turn.
    #[inline]
    pub fn is_support(&self, scene: &Scene) -> bool {
        let bodies = self.bodies.map(|body| &scene.bodies[body]);
        self.separation() <= TOUCH_DISTANCE
            && (self.restitution == 0.0 || self.load(bodies) > RESTING_LOAD)
    }

    /// The direction in which it pushes one of its bodies.
    #[inline]
    pub fn normal_towards(&self, body: u32) -> Vec2 {
        if self.bodies[1] == body {
            self.normal
        } else {
            -self.normal
        }
    }

    /// The least and the greatest lever arm of that push, in metres.
    pub(super) fn arms_on(&self, body: u32) -> (f32, f32) {
        let last = usize::from(self.point_count == 2);
        let [first, last] = [0, last].map(|index| {
            let point = &self.points[index];
            if self.bodies[1] == body {
                point.normal_arm_b
            } else {
                -point.normal_arm_a
            }
        });
        (lesser(first, last), greater(first, last))
    }

    /// As an impact, with A and B at these places in a list of bodies. If it has been pushed clear
    /// in this step, its old point stands in.
    #[inline]
    pub fn impact(&self, scene: &Scene, ends: [usize; 2]) -> ImpactContact {
        let count = usize::from(self.point_count).max(1);
        let points = self.points[..count].iter().map(|point| ImpactPoint {
            normal_arms: [point.normal_arm_a, point.normal_arm_b],
            tangent_arms: [point.tangent_arm_a, point.tangent_arm_b],
            separation: point.separation,
        });
        let material = Material {
            friction: self.friction,
            restitution: self.restitution,
            rolling_resistance: self.rolling_resistance,
            surface_speed: self.surface_speed(scene),
        };
        ImpactContact::new(ends, self.normal, points, material)
    }
}
