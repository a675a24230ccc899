//! Seeded data for the criterion suite and for the comparisons in `peers`.

pub mod box_file;
pub mod boxes;
pub mod coasts;
pub mod frames;
pub mod scenes;

fn between(rng: &mut fastrand::Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

fn direction(rng: &mut fastrand::Rng) -> k14_geom::Vec2 {
    k14_geom::Angle::degrees(between(rng, 0.0, 360.0)).direction()
}
