//! Panels about regions alone.

use k14_geom::*;

use crate::svg::{self, AMBER, BLUE, GREEN};

pub fn points(pairs: &[(f32, f32)]) -> Vec<Vec2> {
    pairs.iter().map(|&pair| pair.into()).collect()
}

/// A ring of `count` points whose distance from the centre wavers about `radius`.
fn blob(center: Vec2, radius: f32, count: u16) -> Vec<Vec2> {
    let point = |index: u16| {
        let angle = Angle::FULL_TURN * (f32::from(index) / f32::from(count));
        let wave = |lobes: f32| (angle * lobes).direction().y;
        center + angle.direction() * radius * (1.0 + 0.16 * wave(5.0) + 0.05 * wave(17.0))
    };
    (0..count).map(point).collect()
}

fn island(detail: u16) -> Result<Region, Error> {
    let lakes = [
        blob(vec2(-1.2, 0.8), 0.9, 7 * detail),
        blob(vec2(1.2, -1.0), 0.8, 6 * detail),
    ];
    Region::new(&blob(Vec2::ZERO, 3.6, 20 * detail), &[&lakes[0], &lakes[1]])
}

fn disc(x: f32, y: f32, radius: f32) -> Result<Region, Error> {
    Region::from_shape(&Shape::circle(radius)?, Pose::at(x, y), 0.01)
}

pub fn triangles() -> Result<(), Error> {
    let island = island(1)?;
    for triangle in island.triangulate() {
        svg::rings([&triangle.map(|index| island.points()[index])[..]], BLUE);
    }
    Ok(())
}

pub fn pieces() -> Result<(), Error> {
    let colours = [BLUE, AMBER, GREEN].into_iter().cycle();
    for (piece, colour) in island(1)?.convex_pieces().iter().zip(colours) {
        svg::rings([piece.points()], colour);
    }
    Ok(())
}

pub fn booleans() -> Result<(), Error> {
    type Boolean = fn(&Region, &Region) -> Region;
    let each: [(Boolean, f32, f32); 4] = [
        (Region::union, -2.4, 1.8),
        (Region::intersection, 1.8, 1.8),
        (Region::difference, -2.4, -2.5),
        (Region::xor, 1.8, -2.5),
    ];
    for (boolean, x, y) in each {
        let block = Region::from_shape(&Shape::rect(Vec2::splat(1.3))?, Pose::at(x, y), 0.01)?;
        svg::rings(
            boolean(&block, &disc(x + 1.0, y + 1.0, 1.1)?).rings(),
            GREEN,
        );
    }
    Ok(())
}

pub fn offsets() -> Result<(), Error> {
    let joins = [
        (Join::Round { tolerance: 0.01 }, -2.2, 2.2),
        (Join::MITRE, 2.2, 2.2),
        (Join::Bevel, 0.0, -2.2),
    ];
    for (join, x, y) in joins {
        let ell = [
            (-1.3, -1.3),
            (1.3, -1.3),
            (1.3, 0.1),
            (0.1, 0.1),
            (0.1, 1.3),
            (-1.3, 1.3),
        ];
        let ell = Region::new(&ell.map(|corner| Vec2::from(corner) + vec2(x, y)), &[])?;
        for (distance, colour) in [(0.55, GREEN), (0.0, BLUE), (-0.45, AMBER)] {
            svg::rings(ell.offset(distance, join)?.rings(), colour);
        }
    }
    Ok(())
}

pub fn repair() -> Result<(), Error> {
    let rim = points(&[(-4.0, -3.5), (4.0, 2.5), (4.0, -3.5), (-4.0, 3.8)]);
    let hole = points(&[(-3.0, -0.5), (-1.5, -3.0), (-1.5, 0.8)]);
    for ring in [&rim, &hole] {
        svg::line(&[ring, &ring[..1]].concat(), AMBER);
    }
    svg::rings(Region::repair_polygons([[rim, hole]])?.rings(), GREEN);
    Ok(())
}

pub fn simplified() -> Result<(), Error> {
    let island = island(8)?;
    svg::rings(island.rings(), BLUE);
    for ring in island.simplified(0.45)?.rings() {
        svg::line(&[ring, &ring[..1]].concat(), AMBER);
    }
    Ok(())
}
