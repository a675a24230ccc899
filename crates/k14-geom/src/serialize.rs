//! Serde support. Everything read goes through the same checks as the constructors.

use alloc::vec::Vec;

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::check::{check_number, check_points};
use crate::{
    Aabb, Angle, Chain, Cone, Error, Outline, Pose, Ray, Region, Rotation, Segment, Shape, Wrap,
};

/// The plain fields that a type is stored as. In a format that writes the names of structs, each is
/// called `Stored`.
trait Stored<T>: Sized {
    fn store(value: &T) -> Self;
    fn rebuild(self) -> Result<T, Error>;
}

/// Implements serde's traits for each type by way of its stored form.
macro_rules! stored_as {
    ($($type:ty => $stored:ty,)+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$stored>::store(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$stored>::deserialize(deserializer)?.rebuild().map_err(de::Error::custom)
            }
        }
    )+};
}

stored_as! {
    Aabb => StoredAabb,
    Angle => StoredAngle,
    Chain => StoredChain,
    Cone => StoredCone,
    Outline => StoredOutline,
    Pose => StoredPose,
    Ray => StoredRay,
    Region => StoredRegion,
    Rotation => StoredRotation,
    Segment => StoredSegment,
    Shape => StoredShape,
    Wrap => StoredWrap,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stored")]
struct StoredAabb {
    min: Vec2,
    max: Vec2,
}

impl Stored<Aabb> for StoredAabb {
    fn store(aabb: &Aabb) -> Self {
        Self {
            min: aabb.min,
            max: aabb.max,
        }
    }

    fn rebuild(self) -> Result<Aabb, Error> {
        check_points(&[self.min, self.max])?;
        let least = (self.max - self.min).min_element();
        check_number("max - min", least, least >= 0.0, "0 or more")?;
        Ok(Aabb::new(self.min, self.max))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stored")]
struct StoredAngle {
    radians: f32,
}

impl Stored<Angle> for StoredAngle {
    fn store(angle: &Angle) -> Self {
        Self {
            radians: angle.to_radians(),
        }
    }

    fn rebuild(self) -> Result<Angle, Error> {
        check_number("radians", self.radians, self.radians.is_finite(), "finite")?;
        Ok(Angle::radians(self.radians))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stored")]
struct StoredChain {
    points: Vec<Vec2>,
    closed: bool,
}

impl Stored<Chain> for StoredChain {
    fn store(chain: &Chain) -> Self {
        Self {
            points: chain.points().to_vec(),
            closed: chain.is_closed(),
        }
    }

    fn rebuild(self) -> Result<Chain, Error> {
        if self.closed {
            Chain::closed(&self.points)
        } else {
            Chain::new(&self.points)
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stored")]
struct StoredCone {
    apex: Vec2,
    facing: Angle,
    fov: Angle,
    range: f32,
}

impl Stored<Cone> for StoredCone {
    fn store(cone: &Cone) -> Self {
        Self {
            apex: cone.apex(),
            facing: cone.facing(),
            fov: cone.fov(),
            range: cone.range(),
        }
    }

    fn rebuild(self) -> Result<Cone, Error> {
        Cone::new(self.apex, self.facing, self.fov, self.range)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stored")]
struct StoredOutline {
    points: Vec<Vec2>,
}

impl Stored<Outline> for StoredOutline {
    fn store(outline: &Outline) -> Self {
        Self {
            points: outline.points().to_vec(),
        }
    }

    fn rebuild(self) -> Result<Outline, Error> {
        Outline::new(&self.points)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stored")]
struct StoredPose {
    position: Vec2,
    rotation: Rotation,
}

impl Stored<Pose> for StoredPose {
    fn store(pose: &Pose) -> Self {
        Self {
            position: pose.position,
            rotation: pose.rotation,
        }
    }

    fn rebuild(self) -> Result<Pose, Error> {
        check_points(&[self.position])?;
        Ok(Pose::new(self.position, self.rotation))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stored")]
struct StoredRay {
    from: Vec2,
    to: Vec2,
}

impl Stored<Ray> for StoredRay {
    fn store(ray: &Ray) -> Self {
        Self {
            from: ray.from,
            to: ray.to,
        }
    }

    fn rebuild(self) -> Result<Ray, Error> {
        check_points(&[self.from, self.to])?;
        Ok(Ray::new(self.from, self.to))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stored")]
struct StoredRegion {
    /// Each is its rim, and then its holes.
    polygons: Vec<Vec<Vec<Vec2>>>,
}

impl Stored<Region> for StoredRegion {
    fn store(region: &Region) -> Self {
        let polygons = region
            .polygons()
            .map(|polygon| polygon.rings().map(<[Vec2]>::to_vec).collect());
        Self {
            polygons: polygons.collect(),
        }
    }

    fn rebuild(self) -> Result<Region, Error> {
        if self.polygons.is_empty() {
            Ok(Region::EMPTY)
        } else {
            Region::from_polygons(self.polygons)
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stored")]
struct StoredRotation {
    cos: f32,
    sin: f32,
}

impl Stored<Rotation> for StoredRotation {
    fn store(rotation: &Rotation) -> Self {
        Self {
            cos: rotation.cos,
            sin: rotation.sin,
        }
    }

    fn rebuild(self) -> Result<Rotation, Error> {
        let Self { cos, sin } = self;
        let length = Vec2::new(cos, sin).length();
        let is_unit = (length - 1.0).abs() < 1e-3;
        check_number("the length of (cos, sin)", length, is_unit, "1")?;
        Ok(Rotation { cos, sin })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stored")]
struct StoredSegment {
    a: Vec2,
    b: Vec2,
}

impl Stored<Segment> for StoredSegment {
    fn store(segment: &Segment) -> Self {
        Self {
            a: segment.a,
            b: segment.b,
        }
    }

    fn rebuild(self) -> Result<Segment, Error> {
        check_points(&[self.a, self.b])?;
        Ok(Segment::new(self.a, self.b))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stored")]
struct StoredShape {
    points: Vec<Vec2>,
    radius: f32,
}

impl Stored<Shape> for StoredShape {
    fn store(shape: &Shape) -> Self {
        Self {
            points: shape.points().to_vec(),
            radius: shape.radius(),
        }
    }

    fn rebuild(self) -> Result<Shape, Error> {
        match self.points[..] {
            [center] => Shape::capsule(center, center, self.radius),
            [a, b] => Shape::segment(a, b)?.rounded(self.radius),
            _ => {
                // Checking starts the corners at the leftmost. Contacts depend on their order, so
                // put it back.
                let mut corners = Shape::polygon(&self.points)?.points().to_vec();
                let first = corners.iter().position(|&corner| corner == self.points[0]);
                corners.rotate_left(first.unwrap_or(0));
                Shape::from_core(&corners, 0.0).rounded(self.radius)
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stored")]
struct StoredWrap {
    start_and_period: Option<(f32, f32)>,
}

impl Stored<Wrap> for StoredWrap {
    fn store(wrap: &Wrap) -> Self {
        Self {
            start_and_period: wrap.period().map(|period| (wrap.start(), period)),
        }
    }

    fn rebuild(self) -> Result<Wrap, Error> {
        match self.start_and_period {
            Some((start, period)) => Wrap::new(start, period),
            None => Ok(Wrap::NONE),
        }
    }
}
