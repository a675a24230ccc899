//! What a user can set for a mover.

use k14_geom::{Angle, Pose, Rotation, Shape, Vec2, greater};

use super::slide::{Figure, Gait};
use crate::collider::ColliderDef;
use crate::error::{Error, check, check_not_negative, check_positive, check_vector};
use crate::filter::Categories;
use crate::settings::Settings;

/// The least distance from a mover's middle to its skin's outside, in metres.
const LEAST_THICKNESS: f32 = 0.005;
/// The most that a skin, a step or a snap may be, in metres.
const MAX_LENGTH: f32 = 1e3;
const MAX_SLOPE: Angle = Angle::degrees(89.0);
/// Unless it is told otherwise, a mover pushes with its mass times this, in m/s²: about twice its
/// weight.
const STRENGTH_PER_MASS: f32 = 20.0;

/// A [`Mover`](crate::Mover) to make. Units are metres, kilograms and seconds.
#[derive(Clone, Debug, PartialEq)]
pub struct MoverDef {
    pub(crate) shape: Shape,
    pub(crate) skin: f32,
    /// `None` in a view from above.
    pub(crate) up: Option<Vec2>,
    pub(crate) max_slope: Angle,
    pub(crate) step_height: f32,
    pub(crate) snap_distance: f32,
    pub(crate) mass: Option<f32>,
    pub(crate) strength: Option<f32>,
    pub(crate) categories: Categories,
    pub(crate) mask: Categories,
    pub(crate) user_data: u64,
}

impl MoverDef {
    /// A mover of any convex shape, with +y for up and a skin of 1 cm. It walks on slopes of up to
    /// 50°, and up and down steps of up to 0.3 m.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            skin: 0.01,
            up: Some(Vec2::Y),
            max_slope: Angle::degrees(50.0),
            step_height: 0.3,
            snap_distance: 0.3,
            mass: None,
            strength: None,
            categories: Categories::DEFAULT,
            mask: Categories::ALL,
            user_data: 0,
        }
    }

    /// Sets another shape, as for crouching.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Sets the gap that it keeps from everything. It may be zero. At under 5 mm, its body reports
    /// touches with the dynamic bodies that it walks up to.
    pub fn skin(self, skin: f32) -> Self {
        Self { skin, ..self }
    }

    /// Sets which way is up, by a vector of any length. This does not turn the shape.
    pub fn up(self, up: Vec2) -> Self {
        Self {
            up: Some(up),
            ..self
        }
    }

    /// Makes it a mover for a view from above: nothing is ground, and it slides along everything.
    pub fn top_down(self) -> Self {
        Self { up: None, ..self }
    }

    /// Sets the steepest slope that it can stand on and climb, from 0° to 89°.
    pub fn max_slope(self, max_slope: Angle) -> Self {
        Self { max_slope, ..self }
    }

    /// Sets the highest step that it walks up. A round foot also rolls over any edge that it meets
    /// at less than the steepest slope.
    pub fn step_height(self, step_height: f32) -> Self {
        Self {
            step_height,
            ..self
        }
    }

    /// Sets the deepest drop that it walks down without leaving the ground. With zero, it flies off
    /// the top of a slope too.
    pub fn snap_distance(self, snap_distance: f32) -> Self {
        Self {
            snap_distance,
            ..self
        }
    }

    /// Sets its mass, which is otherwise its area, as for a collider of density 1. It weighs on
    /// what it stands on, stops lighter bodies that run into it, and gives way to heavier ones.
    pub fn mass(self, mass: f32) -> Self {
        Self {
            mass: Some(mass),
            ..self
        }
    }

    /// Sets the greatest force with which it pushes, in newtons. That is otherwise 20 for each
    /// kilogram of its mass, which slides a crate of about three times that mass. It also holds back
    /// with this force against a body that shoves it.
    pub fn strength(self, strength: f32) -> Self {
        Self {
            strength: Some(strength),
            ..self
        }
    }

    /// Sets what it is.
    pub fn categories(self, categories: Categories) -> Self {
        Self { categories, ..self }
    }

    /// Sets what it collides with. It and a collider must each match the other's mask.
    pub fn mask(self, mask: Categories) -> Self {
        Self { mask, ..self }
    }

    /// Attaches a number of yours to its body and its collider.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        for (name, length) in [
            ("skin", self.skin),
            ("step height", self.step_height),
            ("snap distance", self.snap_distance),
        ] {
            let is_valid = (0.0..=MAX_LENGTH).contains(&length);
            check(name, length, is_valid, "from 0 to 1000")?;
        }
        if let Some(up) = self.up {
            check_vector("up", up)?;
            check_positive("the length of up", up.length())?;
        }
        let slope = self.max_slope.to_radians();
        let is_valid = (0.0..=MAX_SLOPE.to_radians()).contains(&slope);
        check("max slope", slope, is_valid, "from 0° to 89°, in radians")?;
        if let Some(mass) = self.mass {
            check_positive("mass", mass)?;
        }
        if let Some(strength) = self.strength {
            check_not_negative("strength", strength)?;
        }
        self.figure(Pose::IDENTITY).map(drop)
    }

    /// Also refuses one that is too wide for a world that wraps.
    pub(super) fn check_in(&self, settings: &Settings) -> Result<(), Error> {
        self.check()?;
        let bounds = self.shape.bounds(Pose::IDENTITY).inflated(self.skin);
        self.collider().check(settings)?;
        settings.check_span("the mover", bounds.size().max_element())
    }

    pub(super) fn figure(&self, pose: Pose) -> Result<Figure, Error> {
        let figure = Figure::new(&self.shape, self.skin, pose).ok();
        let thickness = figure.as_ref().map_or(0.0, |it| it.thickness);
        figure
            .filter(|_| thickness >= LEAST_THICKNESS)
            .ok_or(Error::BadNumber {
                name: "the inner radius of the shape with its skin",
                value: thickness,
                expected: "at least 0.005",
            })
    }

    pub(super) fn gait(&self) -> Option<Gait> {
        self.up.map(|up| Gait {
            up: Rotation::towards(up).x_axis(),
            slope: self.max_slope.direction(),
            step_height: self.step_height,
            snap_distance: self.snap_distance,
        })
    }

    pub(super) fn collider(&self) -> ColliderDef {
        ColliderDef::new(self.shape.clone())
            .categories(self.categories)
            .mask(self.mask)
            .user_data(self.user_data)
    }

    pub(super) fn actual_mass(&self) -> f32 {
        // A segment has only its skin.
        let least = LEAST_THICKNESS * LEAST_THICKNESS;
        self.mass
            .unwrap_or_else(|| greater(self.shape.area(), least))
    }

    pub(super) fn actual_strength(&self) -> f32 {
        self.strength
            .unwrap_or_else(|| STRENGTH_PER_MASS * self.actual_mass())
    }
}
