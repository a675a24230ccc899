//! Drawing the convex pieces of colliders, and their boxes.

use std::f32::consts::{PI, TAU};

use k14_geom::{Aabb, Angle, Pose, Shape, Vec2, greater};

use super::drawing::DrawnKind;
use super::pen::{Ink, Pen};
use crate::body::BodyKind;
use crate::scene::Scene;

pub(super) fn draw_bounds(pen: &mut Pen<'_>, scene: &Scene, proxy: u32) {
    let ink = Ink {
        kind: DrawnKind::Bounds,
        body: scene.collider_of(proxy).body(),
    };
    let Aabb { min, max } = scene.broadphase.proxies[proxy].fat_bounds;
    let corners = [min, max.with_y(min.y), max, min.with_y(max.y), min];
    for &[from, to] in corners.array_windows() {
        pen.line(ink, from, to);
    }
}

pub(super) fn draw_piece(pen: &mut Pen<'_>, scene: &Scene, proxy: u32) {
    let collider = scene.collider_of(proxy);
    let body = &scene.bodies[collider.body().index()];
    let ink = Ink {
        kind: match body.kind() {
            _ if collider.is_sensor() => DrawnKind::Sensor,
            BodyKind::Static => DrawnKind::Static,
            BodyKind::Kinematic => DrawnKind::Kinematic,
            BodyKind::Dynamic if body.is_asleep() => DrawnKind::Asleep,
            BodyKind::Dynamic => DrawnKind::Awake,
        },
        body: collider.body(),
    };
    let (shape, pose) = (scene.piece(proxy).shape(), body.pose());
    draw_outline(pen, ink, shape, pose);
    if let Some(up) = collider.one_way().filter(|_| !collider.is_sensor()) {
        let middle = shape.centroid();
        let heights = shape.points().iter().map(|&it| (it - middle).dot(up));
        let top = middle + up * (heights.fold(0.0, greater) + shape.radius());
        let [from, to] = [top, top + up * pen.marker_size].map(|it| pose.to_world(it));
        pen.line(ink.of_kind(DrawnKind::OneWay), from, to);
    }
}

/// A shape is a point, a segment or an anticlockwise polygon, grown by its radius. So its outline
/// is each side moved out by that, with an arc round each corner.
fn draw_outline(pen: &mut Pen<'_>, ink: Ink, shape: &Shape, pose: Pose) {
    let (points, radius) = (shape.points(), shape.radius());
    let count = points.len();
    let corner = |index: usize| pose.to_world(points[index % count]);
    if count == 1 {
        let spoke = pose.rotation.x_axis() * radius;
        pen.arc(ink, corner(0), [spoke; 2], TAU);
        return pen.line(ink, corner(0), corner(0) + spoke);
    }
    if radius == 0.0 {
        let sides = if count == 2 { 1 } else { count };
        for index in 0..sides {
            pen.line(ink, corner(index), corner(index + 1));
        }
        return;
    }
    let outward = |index: usize| {
        let side = points[(index + 1) % count] - points[index % count];
        pose.rotation.apply(-side.perp() * (radius / side.length()))
    };
    for index in 0..count {
        let (own, next) = (outward(index), outward(index + 1));
        pen.line(ink, corner(index) + own, corner(index + 1) + own);
        let sweep = if count == 2 {
            PI
        } else {
            Angle::of(Vec2::new(own.dot(next), own.perp_dot(next))).to_radians()
        };
        pen.arc(ink, corner(index + 1), [own, next], sweep);
    }
}
