//! The crate as its users see it.

mod bits;
mod boundary;
mod cases;
mod contacts;
mod outlines;
mod pairs;
mod random;
mod reference;
mod seams;
mod sight;
#[cfg(feature = "serde")]
mod stored;
mod values;

use k14_geom::Vec2;

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!(
        (found - expected).abs() <= tolerance,
        "found {found}, expected {expected} ± {tolerance}"
    );
}

#[track_caller]
fn assert_near_point(found: Vec2, expected: Vec2, tolerance: f32) {
    assert!(
        found.distance(expected) <= tolerance,
        "found {found}, expected {expected} ± {tolerance}"
    );
}

fn points<const N: usize>(pairs: [(f32, f32); N]) -> [Vec2; N] {
    pairs.map(Into::into)
}
