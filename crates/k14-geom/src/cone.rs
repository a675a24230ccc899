use glam::Vec2;

use crate::check::{check_number, check_points, check_positive};
use crate::{Aabb, Angle, Error, Pose, Ray, Shape};

/// A field of view: a sector of a disc, with a true arc, of any angle up to a whole turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    apex: Vec2,
    facing: Angle,
    fov: Angle,
    range: f32,
    /// The unit vector along the clockwise side.
    right: Vec2,
    /// The unit vector at `facing`.
    middle: Vec2,
    /// The unit vector along the anticlockwise side.
    left: Vec2,
}

/// The nearest part of a shape that is inside a [`Cone`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// Where it is.
    pub point: Vec2,
    /// How far it is from the apex; zero if the shape covers the apex.
    pub distance: f32,
}

impl Cone {
    /// A cone looking from `apex` at `facing` from the x axis, `fov` wide in all and `range` long.
    pub fn new(apex: Vec2, facing: Angle, fov: Angle, range: f32) -> Result<Self, Error> {
        check_points(&[apex])?;
        check_number(
            "facing",
            facing.to_degrees(),
            facing.to_radians().is_finite(),
            "finite",
        )?;
        check_number(
            "fov",
            fov.to_degrees(),
            Angle::ZERO <= fov && fov <= Angle::FULL_TURN,
            "from 0 to 360 degrees",
        )?;
        check_positive("range", range)?;
        let [right, middle, left] = [-0.5, 0.0, 0.5].map(|side| (facing + fov * side).direction());
        Ok(Self {
            apex,
            facing,
            fov,
            range,
            right,
            middle,
            left,
        })
    }

    /// Where it looks from.
    pub fn apex(&self) -> Vec2 {
        self.apex
    }

    /// The direction of its middle, from the x axis.
    pub fn facing(&self) -> Angle {
        self.facing
    }

    /// Its whole width.
    pub fn fov(&self) -> Angle {
        self.fov
    }

    /// How far it sees.
    pub fn range(&self) -> f32 {
        self.range
    }

    /// The smallest axis-aligned box round the cone.
    pub fn bounds(&self) -> Aabb {
        // The extremes are among the apex, the arc's ends, and the places where the arc crosses an
        // axis.
        let axes = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        let extremes = axes.into_iter().filter(|&axis| self.spans(axis)).chain([
            self.right,
            self.left,
            Vec2::ZERO,
        ]);
        Aabb::of_points(extremes.map(|direction| self.apex + direction * self.range))
    }

    /// Whether the point is in the cone.
    pub fn contains(&self, point: Vec2) -> bool {
        (point - self.apex).length() <= self.range && self.spans(point - self.apex)
    }

    /// The nearest part of the shape that is in the cone, if any part is.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let cone = Cone::new(Vec2::ZERO, Angle::degrees(90.0), Angle::degrees(5.0), 50.0)?;
    /// let wall = Shape::rect(vec2(20.0, 0.5))?;
    /// assert_eq!(cone.sees(&wall, Pose::at(0.0, 2.0)).unwrap().distance, 1.5);
    /// assert!(cone.sees(&wall, Pose::at(0.0, -2.0)).is_none());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn sees(&self, shape: &Shape, pose: Pose) -> Option<Sighting> {
        let nearest = shape.project(pose, self.apex);
        if !(nearest.distance <= self.range) {
            return None;
        }
        if nearest.distance <= 0.0 {
            return Some(Sighting {
                point: self.apex,
                distance: 0.0,
            });
        }
        if self.spans(-nearest.normal) {
            return Some(Sighting {
                point: nearest.point,
                distance: nearest.distance,
            });
        }
        // The shape is convex and its nearest point is outside the wedge, so any part inside comes
        // in across a side.
        let hits = [self.right, self.left]
            .map(|side| shape.raycast(pose, Ray::new(self.apex, self.apex + side * self.range)));
        let hit = hits
            .into_iter()
            .flatten()
            .min_by(|a, b| a.fraction.total_cmp(&b.fraction))?;
        Some(Sighting {
            point: hit.point,
            distance: hit.fraction * self.range,
        })
    }

    /// Whether a direction from the apex is between the two sides.
    fn spans(&self, direction: Vec2) -> bool {
        // Each side bounds a half-plane. The wedge is their intersection up to a half turn, and
        // their union beyond.
        let past_right = self.right.perp_dot(direction) >= 0.0;
        let before_left = direction.perp_dot(self.left) >= 0.0;
        if self.fov <= Angle::FULL_TURN * 0.25 {
            // As the sides close up, the half-planes come to share the line behind the apex too.
            past_right && before_left && self.middle.dot(direction) >= 0.0
        } else if self.fov <= Angle::FULL_TURN * 0.5 {
            past_right && before_left
        } else {
            // In a whole turn, rounding could leave a sliver between the sides.
            past_right || before_left || self.fov == Angle::FULL_TURN
        }
    }
}
