//! The debug view: what the engine sees.

use k14_game::{Game, Kind};
use k14_geom::{Aabb, Vec2};

use super::terrain::{add_outlines, laps, rock_outlines};
use super::{Canvas, Ink};

const THIN: f32 = 0.025;

pub fn draw_debug(canvas: &mut Canvas, game: &Game, view: Aabb) {
    let (planet, sketch, frame) = (game.level().planet(), game.world().sketch(), game.frame());
    let images = |bounds: Aabb| laps(planet, bounds, view);
    canvas.wash(Ink::NIGHT.faded(0.72));
    for (bounds, height) in sketch.boxes {
        images(bounds).for_each(|lap| {
            canvas.add_box(bounds.translated(lap)).stroke(
                THIN,
                [Ink::GREEN, Ink::CYAN, Ink::VIOLET][height as usize % 3].faded(0.35),
            )
        });
    }
    add_outlines(canvas, &rock_outlines(planet, view)).stroke(THIN, Ink::WHITE);
    let ship = frame.find(Kind::Ship);
    for (id, shape, pose) in sketch.shapes {
        for pose in images(shape.bounds(pose)).map(|lap| pose.translated(lap)) {
            match shape.points() {
                &[center] => canvas.add_circle(pose.to_world(center), shape.radius()),
                points => canvas.add_loop(points.iter().map(|&point| pose.to_world(point))),
            };
            match ship
                .filter(|ship| ship.id == id.number())
                .map(|ship| (ship.appearance.thrusting, ship.appearance.active))
            {
                Some((true, true)) => canvas.fill(Ink::hex(0xa020f0)),
                Some((true, false)) => canvas.fill(Ink::hex(0xff0000)),
                Some((false, true)) => canvas.fill(Ink::hex(0x0050ff)),
                Some((false, false)) => canvas.fill(Ink::hex(0xffff00)),
                None => canvas.stroke(THIN, Ink::WHITE),
            }
        }
    }
    for cone in game.trace().iter().flat_map(|trace| &trace.cones) {
        let first = cone.facing() - cone.fov() * 0.5;
        for apex in images(cone.bounds()).map(|lap| cone.apex() + lap) {
            let sides =
                [first, first + cone.fov()].map(|side| apex + side.direction() * cone.range());
            canvas
                .add([sides[0], apex, sides[1]])
                .add_arc(apex, cone.range(), first, cone.fov())
                .stroke(THIN, Ink::AMBER);
        }
    }
    let rays = game
        .trace()
        .into_iter()
        .flat_map(|trace| &trace.rays)
        .map(|ray| ([ray.from, ray.to], Ink::RED));
    for (ends, ink) in rays.chain(
        sketch
            .contacts
            .iter()
            .map(|&(point, normal)| ([point + normal, point], Ink::GREEN)),
    ) {
        images(Aabb::of_points(ends)).for_each(|lap: Vec2| {
            canvas
                .add(ends.map(|end| end + lap))
                .add_circle(ends[1] + lap, 0.08)
                .stroke(THIN, ink)
        });
    }
}
