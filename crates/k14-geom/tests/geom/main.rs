//! The crate as its users see it.

mod bits;
mod booleans;
mod boundary;
mod cases;
mod contacts;
mod fuzz;
mod interop;
mod movement;
mod offsets;
mod outlines;
mod pairs;
mod placed;
mod random;
mod reference;
mod regions;
mod rings;
mod seams;
mod sight;
mod sight_past;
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

/// An upright rectangle's corners.
fn rectangle(min: (f32, f32), max: (f32, f32)) -> [Vec2; 4] {
    points([min, (max.0, min.1), max, (min.0, max.1)])
}

fn points<const N: usize>(pairs: [(f32, f32); N]) -> [Vec2; N] {
    pairs.map(Into::into)
}
