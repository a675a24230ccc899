//! The crate as its users see it.

mod cases;
mod outlines;
mod pairs;
mod reference;
mod sight;
#[cfg(feature = "serde")]
mod stored;
mod values;

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!(
        (found - expected).abs() <= tolerance,
        "found {found}, expected {expected} ± {tolerance}"
    );
}

fn points<const N: usize>(pairs: [(f32, f32); N]) -> [k14_geom::Vec2; N] {
    pairs.map(Into::into)
}
