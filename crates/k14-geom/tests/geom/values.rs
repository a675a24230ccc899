//! Angles and wraparound.

use k14_geom::*;

use crate::assert_near;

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
