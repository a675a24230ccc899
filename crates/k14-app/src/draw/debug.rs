//! The debug view: what the engine sees.

use k14_game::world::{EntityId, Movement};
use k14_game::{Appearance, Game, Kind};
use k14_geom::{Aabb, Cone, Vec2};

use super::joints::Rigging;
use super::outlines::{add_outlines, rock_outlines};
use super::pattern::laps;
use crate::canvas::{Canvas, Ink};

/// In metres.
const THIN: f32 = 0.025;
/// Metres for each m/s².
const WIND_ARROW: f32 = 0.3;
const JOINT_INK: Ink = Ink::hex(0xff4fd8);
/// The broadphase's boxes take these in turn, by their height in the tree.
const TREE_INKS: [Ink; 3] = [Ink::GREEN, Ink::CYAN, Ink::VIOLET];

pub fn draw_debug(canvas: &mut Canvas, game: &Game, view: Aabb) {
    let sketch = game.world().sketch();
    let frame = game.frame();
    let laps = |bounds: Aabb| laps(&frame.scenery, bounds, view);
    canvas.wash(Ink::NIGHT.faded(0.72));
    for (bounds, height) in sketch.boxes {
        let ink = TREE_INKS[height as usize % TREE_INKS.len()].faded(0.35);
        for lap in laps(bounds) {
            canvas.add_box(bounds.translated(lap)).stroke(THIN, ink);
        }
    }
    add_outlines(canvas, &rock_outlines(&frame, view)).stroke(THIN, Ink::WHITE);

    let ship = frame.find(Kind::Ship);
    for (id, shape, pose) in sketch.shapes {
        for pose in laps(shape.bounds(pose)).map(|lap| pose.translated(lap)) {
            match shape.points() {
                &[center] => canvas.add_circle(pose.to_world(center), shape.radius()),
                corners => canvas.add_loop(corners.iter().map(|&corner| pose.to_world(corner))),
            };
            match ship {
                Some(ship) if ship.id == id.number() => canvas.fill(ship_ink(ship.appearance)),
                _ => canvas.stroke(THIN, body_ink(game, id)),
            }
        }
    }

    let arrow = |canvas: &mut Canvas, from: Vec2, to: Vec2, ink: Ink| {
        for lap in laps(Aabb::of_points([from, to])) {
            canvas
                .add([from + lap, to + lap])
                .add_circle(to + lap, 0.08)
                .stroke(THIN, ink);
        }
    };
    for wind in &frame.scenery.winds {
        let bounds = wind.outline.bounds();
        for lap in laps(bounds) {
            canvas
                .add_loop(wind.outline.points().iter().map(|&corner| corner + lap))
                .stroke(THIN, Ink::CYAN);
        }
        if wind.is_blowing(frame.tick) {
            arrow(
                canvas,
                bounds.center(),
                bounds.center() + wind.push * WIND_ARROW,
                Ink::CYAN,
            );
        }
    }
    for rig in Rigging::in_view(&frame, view).rigs {
        let [from, to] = rig.places();
        canvas
            .add(rig.rail())
            .add([from, to])
            .add_circle(from, 0.16)
            .add_circle(to, 0.08)
            .stroke(2.0 * THIN, JOINT_INK);
    }
    if let Some(trace) = game.trace() {
        for cone in &trace.cones {
            for lap in laps(cone.bounds()) {
                draw_cone(canvas, cone, lap);
            }
        }
        for ray in &trace.rays {
            arrow(canvas, ray.from, ray.to, Ink::RED);
        }
    }
    for (point, normal) in sketch.contacts {
        arrow(canvas, point + normal, point, Ink::GREEN);
    }
}

/// Amber if it is driven, grey if it is free and asleep, and otherwise white.
fn body_ink(game: &Game, id: EntityId) -> Ink {
    let world = game.world();
    match world.entity(id).map(|entity| entity.movement) {
        Some(Movement::Driven) => Ink::AMBER,
        Some(Movement::Free) if world.body(id).is_some_and(|body| body.is_asleep()) => {
            Ink::GREY.faded(0.7)
        }
        _ => Ink::WHITE,
    }
}

/// Red under thrust, blue with the beam on, purple with both, and otherwise yellow.
fn ship_ink(appearance: Appearance) -> Ink {
    Ink::hex(match (appearance.thrusting, appearance.active) {
        (true, false) => 0xff0000,
        (false, true) => 0x0050ff,
        (true, true) => 0xa020f0,
        (false, false) => 0xffff00,
    })
}

fn draw_cone(canvas: &mut Canvas, cone: &Cone, lap: Vec2) {
    let apex = cone.apex() + lap;
    let start = cone.facing() - cone.fov() * 0.5;
    let [first, last] =
        [start, start + cone.fov()].map(|side| apex + side.direction() * cone.range());
    canvas
        .add([first, apex, last])
        .add_arc(apex, cone.range(), start, cone.fov())
        .stroke(THIN, Ink::AMBER);
}
