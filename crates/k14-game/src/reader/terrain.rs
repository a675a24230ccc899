//! The surface, the sky and gravity.

use k14_geom::Outline;
use k14_world::{Error, Ground, Planet, World};

use super::rocks::{OUTLINE, Rocks};
use crate::schema::{Fields, Format, Key};

pub(super) const GRAVITY: Key<'_> = Key::new("gravity", Format::ONE);
pub(super) const SURFACE: Key<'_> = Key::new("surface", Format::ONE);
pub(super) const SKY: Key<'_> = Key::new("sky", Format::ONE);

/// In m/s².
const DEFAULT_GRAVITY: f32 = 1.0;
/// In metres above the highest ground.
const DEFAULT_SKY: f32 = 14.0;

/// The planet with nothing on it, and its terrain without the brittle rock.
pub(super) fn read(top: &Fields<'_>, rocks: &Rocks<'_>) -> Option<(World, Planet)> {
    let gravity = top.number(GRAVITY, -100.0..=100.0);
    let sky = top.number(SKY, 1.0..=10_000.0).unwrap_or(DEFAULT_SKY);
    let planet = read_planet(top, sky, rocks.terrain())?;
    let bedrock = if planet.rocks().len() == rocks.plain.len() {
        planet.clone()
    } else {
        read_planet(top, sky, rocks.terrain().take(rocks.plain.len()))?
    };
    match World::new(planet, gravity.unwrap_or(DEFAULT_GRAVITY)) {
        Ok(world) => Some((world, bedrock)),
        Err(error) => top.refuse(SURFACE, error.to_string(), "make the planet wider"),
    }
}

fn read_planet<'a, 'b>(
    top: &Fields<'_>,
    sky: f32,
    rocks: impl Iterator<Item = (&'a Fields<'a>, &'b Outline)>,
) -> Option<Planet> {
    let (sound_rocks, outlines): (Vec<_>, Vec<_>) = rocks
        .map(|(fields, outline)| (fields, outline.clone()))
        .unzip();
    let surface = top.require(SURFACE, "[[0, 0], [40, 0]]")?.points(SURFACE)?;
    let error = match Planet::new(&surface, &outlines, sky) {
        Ok(planet) => return Some(planet),
        Err(error) => error,
    };
    let (span, remedy) = match error {
        Error::GroundCrosses(at) => (
            top.span_near(SURFACE, &surface, at),
            "move the points near there apart, and keep clear of the flat ground beyond each end",
        ),
        Error::PastSeam(at) => (
            top.span_near(SURFACE, &surface, at),
            "move the surface's first and last points farther out",
        ),
        Error::TooLarge(Ground::Rock(index)) => (
            sound_rocks[index].span_of(OUTLINE),
            "make the rock smaller or the surface wider",
        ),
        _ => (
            top.span_of(SURFACE),
            "list points from one end of the ground to the other, with the ends far enough apart",
        ),
    };
    top.document.refuse(span, error.to_string(), remedy)
}
