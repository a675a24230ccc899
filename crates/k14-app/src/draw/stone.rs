//! Rock that is not plain. Each nature has markings of its own, the same in every theme: brittle
//! rock is cracked all over, a boulder is bevelled and pitted, and machinery has a striped edge.
//! They are drawn in the rock's own frame, and so turn with it. Lengths are in metres.

use k14_game::{Frame, Rock, RockShape};
use k14_geom::{Aabb, Angle, Pose, Vec2, vec2};
use k14_world::Movement;

use super::pattern::{cells, laps, noise};
use super::rock::{bounds_of, edges, is_plain};
use crate::canvas::{Canvas, Ink};

const STEEL: Ink = Ink::hex(0x39414f);
const WARNING: Ink = Ink::hex(0xffc93c);
const CHALK: Ink = Ink::hex(0xb9b2a6);
/// The way to the light that shades a bevel.
const SUN: Vec2 = vec2(-0.45, 0.89);
const BEVEL: f32 = 0.32;
const STRIPE: f32 = 0.3;
const CRACK_CELL: Vec2 = vec2(0.5, 0.75);
const PIT_CELL: f32 = 0.75;
const PANEL: f32 = 1.5;

pub fn draw_stones(canvas: &mut Canvas, frame: &Frame, view: Aabb) {
    let palette = frame.scenery.palette;
    let (body, rim) = (Ink::from(palette.rock), Ink::from(palette.rim));
    for movement in [Movement::Driven, Movement::Free, Movement::Fixed] {
        let stones = frame.rocks.iter().filter(|rock| !is_plain(rock));
        for rock in stones.filter(|rock| rock.shape.movement() == movement) {
            for lap in laps(&frame.scenery, bounds_of(rock), view.inflated(0.5)) {
                let pose = rock.pose().translated(lap);
                canvas.at(pose, |canvas| draw(canvas, rock, pose, view, body, rim));
            }
        }
    }
}

fn add_rings<'a>(canvas: &'a mut Canvas, shape: &RockShape) -> &'a mut Canvas {
    for ring in shape.rings() {
        canvas.add_loop(ring.iter().copied());
    }
    canvas
}

fn draw(canvas: &mut Canvas, rock: &Rock, pose: Pose, view: Aabb, body: Ink, rim: Ink) {
    let shape = &*rock.shape;
    let corners = [
        view.min,
        view.max,
        vec2(view.min.x, view.max.y),
        vec2(view.max.x, view.min.y),
    ];
    let seen = Aabb::of_points(corners.map(|corner| pose.to_local(corner)));
    let own = shape.bounds();
    let area = Aabb::new(own.min.max(seen.min), own.max.min(seen.max));
    let (body, edge) = match shape.movement() {
        Movement::Driven => (STEEL, WARNING),
        Movement::Free => (body.towards(CHALK, 0.42), rim.towards(Ink::WHITE, 0.75)),
        _ => (
            body.towards(rim, 0.3).towards(CHALK, 0.15),
            rim.towards(Ink::WHITE, 0.4),
        ),
    };
    add_rings(canvas, shape).fill_and_keep(body).clip(|canvas| {
        match shape.movement() {
            Movement::Driven => draw_plating(canvas, shape, area),
            Movement::Free => draw_boulder(canvas, shape, pose, area),
            _ => {}
        }
        if shape.is_brittle() {
            draw_cracks(canvas, area);
        }
    });
    add_rings(canvas, shape).stroke(0.05, edge);
}

fn draw_cracks(canvas: &mut Canvas, area: Aabb) {
    // Courses of bricks, with every corner pushed out of line.
    let corner = |x: i64, y: i64| {
        let peak = if (x + y) % 2 == 0 { 0.15 } else { -0.15 };
        (vec2(x as f32, y as f32 - peak) + (noise(x, y, 7) - 0.5) * vec2(0.85, 0.6)) * CRACK_CELL
    };
    for (x, y) in cells(area.inflated(0.5), CRACK_CELL) {
        canvas.add([corner(x, y), corner(x + 1, y)]);
        if (x + y) % 2 != 0 {
            canvas.add([corner(x, y), corner(x, y + 1)]);
        }
    }
    canvas.stroke(0.06, Ink::NIGHT.faded(0.8));
}

fn draw_boulder(canvas: &mut Canvas, shape: &RockShape, pose: Pose, area: Aabb) {
    for (x, y) in cells(area, Vec2::splat(PIT_CELL)) {
        let at = (vec2(x as f32, y as f32) + noise(x, y, 8)) * PIT_CELL;
        canvas.add_circle(at, 0.04 + 0.09 * noise(x, y, 9).x);
    }
    canvas.fill(Ink::NIGHT.faded(0.3));
    let width = BEVEL.min(0.2 * shape.bounds().size().min_element());
    for (a, b) in shape.rings().iter().flat_map(|ring| edges(ring)) {
        let out = (b - a).normalize_or_zero().perp();
        let facing = (pose.to_world(out) - pose.position).dot(SUN);
        let ink = if facing > 0.0 { Ink::WHITE } else { Ink::NIGHT };
        canvas
            .add_loop([a, b, b - out * width, a - out * width])
            .fill(ink.faded(0.1 + 0.25 * facing.abs()));
    }
}

fn draw_plating(canvas: &mut Canvas, shape: &RockShape, area: Aabb) {
    for (x, y) in cells(area, Vec2::splat(PANEL)) {
        let low = vec2(x as f32, y as f32) * PANEL;
        canvas.add([low + Vec2::Y * PANEL, low, low + Vec2::X * PANEL]);
    }
    canvas.stroke(0.04, Ink::NIGHT.faded(0.5));
    let width = STRIPE.min(0.25 * shape.bounds().size().min_element());
    add_rings(canvas, shape).stroke(2.0 * width, Ink::NIGHT);
    for (a, b) in shape.rings().iter().flat_map(|ring| edges(ring)) {
        let count = (a.distance(b) / (2.0 * STRIPE)).round().clamp(1.0, 400.0);
        let step = (b - a) / count;
        let slant = (b - a)
            .normalize_or_zero()
            .rotate(Angle::degrees(-45.0).direction());
        let across = slant * width * std::f32::consts::SQRT_2;
        for index in 0..count as u16 {
            let from = a + step * f32::from(index);
            let to = from + step * 0.5;
            canvas.add_loop([from, to, to + across, from + across]);
        }
    }
    canvas.fill(WARNING);
}
