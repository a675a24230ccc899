//! Panels about one thing against another.

use k14_geom::*;

use crate::regions::points;
use crate::svg::{self, AMBER, BLUE, GREEN};

/// Rock with a cave in it, and a pillar in the cave.
fn cave() -> Result<Region, Error> {
    let rock = Region::from_rings([
        points(&[(-4.4, -4.2), (4.4, -4.2), (4.4, 4.2), (-4.4, 4.2)]),
        points(&[
            (-4.0, -0.8),
            (-2.4, -2.8),
            (-0.5, -3.5),
            (3.8, -3.5),
            (3.9, 2.0),
            (2.0, 3.7),
            (-3.6, 3.6),
        ]),
        points(&[(0.0, -0.6), (1.2, -0.6), (1.2, 0.8), (0.0, 0.8)]),
    ])?;
    svg::rings(rock.rings(), BLUE);
    Ok(rock)
}

pub fn slide() -> Result<(), Error> {
    let (rock, ball) = (cave()?, Shape::circle(0.4)?);
    let mut pose = Pose::at(-2.2, 2.8);
    for step in 0..14 {
        svg::shape(&ball, pose, if step == 0 { AMBER } else { GREEN })?;
        let wanted = if step < 5 {
            vec2(-0.7, -0.9)
        } else {
            vec2(0.8, -0.7)
        };
        pose = move_and_slide(&ball, pose, wanted, &[(&rock).into()], 0.01)?.pose;
    }
    Ok(())
}

pub fn sight() -> Result<(), Error> {
    let (rock, thief) = (cave()?, Shape::circle(0.4)?);
    let guard = Cone::new(vec2(-3.2, 0.0), Angle::ZERO, Angle::degrees(70.0), 9.0)?;
    svg::rings([&rock.visibility_polygon(&guard, 0.01)?[..]], AMBER);
    for pose in [Pose::at(2.8, 0.1), Pose::at(2.6, 1.6)] {
        let sighting = guard.sees_past(thief.at(pose), &[(&rock).into()]);
        svg::shape(&thief, pose, sighting.map_or(BLUE, |_| GREEN))?;
        if let Some(sighting) = sighting {
            svg::line(&[guard.apex(), sighting.point], GREEN);
        }
    }
    Ok(())
}

pub fn nearest() -> Result<(), Error> {
    let rock = cave()?;
    let tile = Shape::rect(vec2(0.6, 0.25))?.rounded(0.2)?;
    let hook = Outline::new(&points(&[
        (-0.6, -0.4),
        (0.6, -0.4),
        (0.0, 0.0),
        (-0.2, 0.7),
    ]))?;
    let (tile_pose, hook_pose) = (
        Pose::new(vec2(-1.7, 1.7), Angle::degrees(30.0)),
        Pose::at(-1.2, -1.6),
    );
    svg::shape(&tile, tile_pose, AMBER)?;
    let corners: Vec<Vec2> = hook
        .points()
        .iter()
        .map(|&it| hook_pose.to_world(it))
        .collect();
    svg::rings([&corners[..]], AMBER);
    let (tile, hook, rock) = (tile.at(tile_pose), hook.at(hook_pose), Placed::from(&rock));
    for (one, other) in [(tile, rock), (hook, rock), (tile, hook)] {
        if let Some(nearest) = one.closest_points(other) {
            svg::line(&[nearest.a, nearest.b], GREEN);
        }
    }
    Ok(())
}

pub fn contacts() -> Result<(), Error> {
    let rock = cave()?;
    let bodies = [
        (Shape::circle(1.0)?, Pose::at(2.9, -2.6)),
        (Shape::rect(vec2(1.4, 0.4))?, Pose::at(0.3, 1.15)),
    ];
    for (body, pose) in bodies {
        svg::shape(&body, pose, AMBER)?;
        for PartManifold { manifold, .. } in body.at(pose).contacts(&rock, 0.0) {
            for contact in manifold.points() {
                svg::line(
                    &[contact.point, contact.point - manifold.normal() * 0.7],
                    GREEN,
                );
            }
        }
    }
    Ok(())
}

pub fn casts() -> Result<(), Error> {
    let rock = cave()?;
    let show = |shape: &Shape, start: Pose, travel: Vec2, hit: Option<Hit>| {
        let end = start.translated(travel * hit.map_or(1.0, |hit| hit.fraction));
        svg::line(&[start.position, end.position], GREEN);
        svg::shape(shape, start, AMBER)?;
        svg::shape(shape, end, GREEN)
    };
    let pill = Shape::capsule(vec2(-0.4, -0.2), vec2(0.4, 0.2), 0.35)?;
    let (start, travel) = (Pose::at(-2.5, 2.7), vec2(6.0, -4.0));
    show(&pill, start, travel, pill.at(start).cast(travel, &rock))?;

    // This one starts on the floor, and ignores it.
    let block = Shape::rect(Vec2::splat(0.5))?;
    let (start, travel) = (Pose::at(0.2, -3.0), vec2(9.0, 0.0));
    let found = cast_among(
        block.at(start),
        travel,
        &[(&rock).into()],
        InitialContact::Ignore,
    );
    show(&block, start, travel, found.map(|found| found.hit))
}

pub fn rays() -> Result<(), Error> {
    let (center, half) = (vec2(1.2, -1.0), vec2(1.8, 1.4));
    svg::shape(&Shape::rect(half)?, center.into(), BLUE)?;
    for step in 0..7u8 {
        let from = vec2(-4.0, 3.5);
        let ray = Ray::new(
            from,
            from + Angle::degrees(-14.0 - 8.0 * f32::from(step)).direction() * 8.4,
        );
        let hit = Aabb::around(center, half).raycast(ray);
        svg::line(&[from, hit.map_or(ray.to, |hit| hit.point)], AMBER);
        if let Some(hit) = hit {
            svg::line(&[hit.point, hit.point + hit.normal * 0.7], GREEN);
        }
    }
    Ok(())
}
