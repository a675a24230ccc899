//! Angles, poses, boxes and wraparound.

use k14_geom::*;

use crate::{assert_near, assert_near_point};

#[test]
#[expect(
    clippy::disallowed_methods,
    reason = "the platform's trigonometry is the reference here"
)]
fn trigonometry_is_accurate() {
    for radians in (-20_000..20_000)
        .map(|step| step as f32 * 0.00731)
        .chain([1e6, -987_654.3])
    {
        let (sin, cos) = Angle::radians(radians).sin_cos();
        assert_near(sin, f64::from(radians).sin() as f32, 1e-7);
        assert_near(cos, f64::from(radians).cos() as f32, 1e-7);
        assert_near(
            Angle::of(vec2(cos, sin) * 7.0).to_radians(),
            f64::from(sin).atan2(cos.into()) as f32,
            3e-7,
        );
    }
}

#[test]
fn trigonometry_keeps_its_bits() {
    let digest = (-5000..5000).fold(0u32, |digest, step| {
        let direction = Angle::radians(step as f32 * 0.013).direction();
        let values = [
            direction.x,
            direction.y,
            Angle::of(direction + 0.3).to_radians(),
        ];
        values.iter().fold(digest, |digest, value| {
            digest.wrapping_mul(31).wrapping_add(value.to_bits())
        })
    });
    assert_eq!(digest, 3_107_854_461);
}

#[test]
fn an_angle_is_normalized_to_the_nearest_way_round() {
    for (given, expected) in [
        (10.0, 10.0),
        (190.0, -170.0),
        (-190.0, 170.0),
        (730.0, 10.0),
    ] {
        assert_near(
            Angle::degrees(given).normalized().to_degrees(),
            expected,
            1e-4,
        );
    }
}

#[test]
fn poses_compose_and_undo() {
    let outer = Pose::new(vec2(5.0, 0.0), Angle::degrees(90.0));
    let inner = Pose::new(vec2(1.0, 2.0), Angle::degrees(180.0));
    let placed = outer * inner;
    assert_near_point(placed.to_world(Vec2::X), vec2(3.0, 0.0), 1e-6);
    assert_near_point(placed.to_local(vec2(3.0, 0.0)), Vec2::X, 1e-6);
    assert_near_point(placed.inverse().to_world(vec2(3.0, 0.0)), Vec2::X, 1e-6);
    assert_near_point(
        placed.relative_to(outer).to_world(Vec2::X),
        vec2(0.0, 2.0),
        1e-6,
    );
}

#[test]
fn a_box_includes_its_boundary_and_nothing_beyond() {
    let unit = Aabb::around(Vec2::ZERO, Vec2::ONE);
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        assert!(unit.contains(side) && !unit.contains(side * 1.01));
        assert!(unit.overlaps(unit.translated(side * 2.0)));
        assert!(!unit.overlaps(unit.translated(side * 2.01)));
        assert!(unit.encloses(unit) && !unit.encloses(unit.translated(side * 0.01)));
    }
    assert_eq!(unit.union(Aabb::EMPTY), unit);
    assert!(unit.inflated(-1.0).is_valid() && !unit.inflated(-1.01).is_valid());
    assert!(!Aabb::EMPTY.is_valid() && !unit.inflated(f32::INFINITY).is_valid());
}

#[test]
fn wrapping_keeps_the_place() {
    let wrap = Wrap::new(-23.0, 92.0).unwrap();
    for laps in [-3.0, -1.0, 0.0, 1.0, 5.0] {
        assert_eq!(
            wrap.normalize(vec2(10.5 + 92.0 * laps, 7.0)),
            vec2(10.5, 7.0)
        );
    }
}

#[test]
fn wrapping_lands_in_range_by_the_shortest_way() {
    let wrap = Wrap::new(-23.0, 92.0).unwrap();
    for x in [-23.000002, -23.0, 68.999_99, 69.0, 1e7, -1e7, 0.1] {
        assert!((-23.0..69.0).contains(&wrap.normalize(vec2(x, 0.0)).x));
    }
    assert_eq!(
        wrap.offset(vec2(68.0, 1.0), vec2(-22.0, 3.0)),
        vec2(2.0, 2.0)
    );
    assert_eq!(
        wrap.offset(vec2(-22.0, 0.0), vec2(68.0 + 92.0 * 3.0, 0.0)),
        vec2(-2.0, 0.0)
    );
    assert_eq!(
        Wrap::NONE.offset(vec2(-1e9, 0.0), Wrap::NONE.normalize(vec2(1e9, 0.0))),
        vec2(2e9, 0.0)
    );
    assert!(Wrap::new(0.0, 0.0).is_err() && Wrap::new(f32::NAN, 1.0).is_err());
}
