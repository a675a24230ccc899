//! Serde support. Everything read goes through the same checks as the constructors.

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::error::{check_number, check_points};
use crate::{Aabb, Angle, Chain, Cone, Error, Outline, Pose, Ray, Rotation, Segment, Shape, Wrap};

/// Stores a type as the listed fields, and rebuilds it from them with an expression that may refuse.
macro_rules! stored_as {
    ($type:ident, |$this:ident| { $($field:ident: $stored:ty = $value:expr),+ } => $rebuild:expr) => {
        const _: () = {
            #[derive(Serialize, Deserialize)]
            struct Stored {
                $($field: $stored),+
            }

            impl Serialize for $type {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let $this = self;
                    Stored { $($field: $value),+ }.serialize(serializer)
                }
            }

            impl<'de> Deserialize<'de> for $type {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let Stored { $($field),+ } = Stored::deserialize(deserializer)?;
                    let rebuilt: Result<Self, Error> = $rebuild;
                    rebuilt.map_err(de::Error::custom)
                }
            }
        };
    };
}

stored_as!(Angle, |angle| { radians: f32 = angle.to_radians() } => {
    check_number("radians", radians, radians.is_finite(), "finite").map(Angle::radians)
});
stored_as!(Rotation, |rotation| { cos: f32 = rotation.cos, sin: f32 = rotation.sin } => {
    let length = Vec2::new(cos, sin).length();
    check_number("the length of (cos, sin)", length, (length - 1.0).abs() < 1e-3, "1").map(|_| Rotation { cos, sin })
});
stored_as!(Pose, |pose| { position: Vec2 = pose.position, rotation: Rotation = pose.rotation } => {
    check_points(&[position]).map(|()| Pose { position, rotation })
});
stored_as!(Aabb, |aabb| { min: Vec2 = aabb.min, max: Vec2 = aabb.max } => {
    let least = (max - min).min_element();
    check_points(&[min, max]).and(check_number("max - min", least, least >= 0.0, "0 or more")).map(|_| Aabb { min, max })
});
stored_as!(Ray, |ray| { from: Vec2 = ray.from, to: Vec2 = ray.to } => {
    check_points(&[from, to]).map(|()| Ray { from, to })
});
stored_as!(Segment, |segment| { a: Vec2 = segment.a, b: Vec2 = segment.b } => {
    check_points(&[a, b]).map(|()| Segment { a, b })
});
stored_as!(Shape, |shape| { points: Vec<Vec2> = shape.points().to_vec(), radius: f32 = shape.radius() } => {
    match points[..] {
        [center] => Shape::capsule(center, center, radius),
        [a, b] => Shape::segment(a, b).and_then(|core| core.rounded(radius)),
        // Validating starts the corners at the leftmost; a stored order that is already valid is kept.
        _ => Shape::polygon(&points).and_then(|core| {
            let mut corners = core.points().to_vec();
            let first = corners.iter().position(|&corner| corner == points[0]).unwrap_or(0);
            corners.rotate_left(first);
            Shape::from_core(&corners, 0.0).rounded(radius)
        }),
    }
});
stored_as!(Chain, |chain| { points: Vec<Vec2> = chain.points().to_vec(), closed: bool = chain.is_closed() } => {
    if closed { Chain::closed(&points) } else { Chain::new(&points) }
});
stored_as!(Outline, |outline| { points: Vec<Vec2> = outline.points().to_vec() } => Outline::new(&points));
stored_as!(Cone, |cone| {
    apex: Vec2 = cone.apex(), facing: Angle = cone.facing(), fov: Angle = cone.fov(), range: f32 = cone.range()
} => Cone::new(apex, facing, fov, range));
stored_as!(Wrap, |wrap| { start_and_period: Option<(f32, f32)> = wrap.period().map(|period| (wrap.start(), period)) } => {
    start_and_period.map_or(Ok(Wrap::NONE), |(start, period)| Wrap::new(start, period))
});
