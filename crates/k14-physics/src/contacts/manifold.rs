//! The manifold of two pieces, as parts of whatever they are pieces of.
//!
//! All the pieces of one body make one solid, and so do those of all static bodies. Nothing is kept
//! about which are flush with which. It is looked up when a manifold is found, so edits cost
//! nothing.

use k14_geom::{Aabb, Manifold, Pose, Shape, Tile, Vec2, greater, manifold, vec2};

use crate::body::BodyKind;
use crate::filter::Categories;
use crate::piece::Piece;
use crate::scene::Scene;
use crate::settings::CONTACT_MARGIN;

/// A gap or a step between pieces that is less than this counts as none, in metres.
const FLUSH: f32 = 1e-3;
/// A one-way platform's upper side has the normals whose cosine with its `up` is more than this,
/// which is 87° each way.
pub(super) const UPPER_SIDE: f32 = 0.05;

/// `poses` are those of the two bodies, in any one frame.
#[inline(always)]
pub(crate) fn manifold_of(
    scene: &Scene,
    proxies: [u32; 2],
    poses: [Pose; 2],
    margin: f32,
) -> Option<Manifold> {
    let ([a, b], [pose_a, pose_b]) = (proxies, poses);
    let mut manifold = scene
        .piece(a)
        .manifold(pose_a, scene.piece(b), pose_b, margin)?;
    if may_have_seams(scene, a) {
        manifold = smooth(scene, manifold, [a, b], [pose_a, pose_b], margin)?;
    }
    if may_have_seams(scene, b) {
        manifold = smooth(scene, manifold.swapped(), [b, a], [pose_b, pose_a], margin)?.swapped();
    }
    Some(manifold)
}

#[inline]
fn may_have_seams(scene: &Scene, proxy: u32) -> bool {
    let proxy = &scene.broadphase.proxies[proxy];
    let body = &scene.bodies[proxy.body];
    body.is_compound
        || (body.kind == BodyKind::Static && scene.broadphase.tree(proxy.kind).len() > 1)
}

/// Removes what is due to the first proxy's seams.
#[inline(never)]
fn smooth(
    scene: &Scene,
    plain: Manifold,
    [own, other]: [u32; 2],
    [pose, other_pose]: [Pose; 2],
    margin: f32,
) -> Option<Manifold> {
    if scene.either_is_sensor([own, other]) {
        return Some(plain);
    }
    if is_bridged(scene, &plain, [own, other], [pose, other_pose]) {
        return None;
    }
    let tile = Tile::new(scene.piece(own).shape(), pose, FLUSH, |region, add| {
        neighbours(scene, [own, other], [pose, other_pose], region, add);
    });
    tile.smooth(plain, scene.piece(other).shape(), other_pose, margin)
}

/// Whether a contact is only a sliver of a polygon's side, met by something that has sunk a little
/// into a chain which ends level with its top. A link has no inside, so it buries no such side.
#[inline]
fn is_bridged(scene: &Scene, plain: &Manifold, proxies: [u32; 2], poses: [Pose; 2]) -> bool {
    let [first, second] = plain.points() else {
        return false;
    };
    let [ledge, rider] = proxies.map(|proxy| scene.piece(proxy).shape());
    if first.point.distance(second.point) > CONTACT_MARGIN || ledge.points().len() < 3 {
        return false;
    }
    let reach = CONTACT_MARGIN + plain.separation().abs();
    let region = Aabb::around(first.point, Vec2::splat(reach));
    let mut is_bridged = false;
    neighbours(scene, proxies, poses, region, &mut |link, pose| {
        let &[a, b] = link.points() else {
            return;
        };
        let [a, b] = [a, b].map(|end| pose.to_world(end));
        let across = (b - a).perp() / a.distance(b);
        let up = across * across.dot(poses[1].to_world(rider.centroid()) - a).signum();
        let leads_out = |end: Vec2, far: Vec2| {
            ledge.project(poses[0], end).distance <= FLUSH
                && (far - end).dot(plain.normal()) > up.dot(plain.normal()).abs() * a.distance(b)
        };
        is_bridged |= (leads_out(a, b) || leads_out(b, a))
            && reach_along(ledge, poses[0], a, up) <= FLUSH
            && reach_along(rider, poses[1], a, -up) <= CONTACT_MARGIN;
    });
    is_bridged
}

/// How far a shape reaches beyond a point, along a unit vector.
fn reach_along(shape: &Shape, pose: Pose, point: Vec2, direction: Vec2) -> f32 {
    let corners = shape.points().iter();
    let heights = corners.map(|&corner| direction.dot(pose.to_world(corner) - point));
    heights.fold(f32::NEG_INFINITY, greater) + shape.radius()
}

/// Passes on the pieces in `region` that are one solid with `own`, as far as `other` can tell. The
/// region and the poses are in the frame in which `own`'s body is at `pose` and `other`'s
/// at `other_pose`.
fn neighbours<'a>(
    scene: &'a Scene,
    [own, other]: [u32; 2],
    [pose, other_pose]: [Pose; 2],
    region: Aabb,
    add: &mut dyn FnMut(&'a Shape, Pose),
) {
    let proxy = &scene.broadphase.proxies[own];
    let body = &scene.bodies[proxy.body];
    let in_world = body.pose();
    let Aabb { min, max } = region;
    let corners = [min, vec2(min.x, max.y), max, vec2(max.x, min.y)];
    let region = Aabb::of_points(corners.map(|corner| in_world.to_world(pose.to_local(corner))));
    // A link knows its own chain already.
    let is_link = matches!(scene.piece(own), Piece::Link(_));

    let tree = scene.broadphase.tree(proxy.kind);
    tree.query(region, Categories::ALL, |found| {
        let neighbour = &scene.broadphase.proxies[found.tag];
        if found.tag == own
            || (is_link && neighbour.collider == proxy.collider)
            || (neighbour.body != proxy.body && body.kind != BodyKind::Static)
            || scene.collider_of(found.tag).is_sensor()
            || !scene.may_touch([found.tag, other])
        {
            return;
        }
        let there = scene.bodies[neighbour.body].pose();
        let there = there.translated(scene.shift_between([own, found.tag]));
        let here = if there == in_world {
            pose
        } else {
            pose * there.relative_to(in_world)
        };
        let is_apart = scene.collider_of(found.tag).def.one_way.is_some()
            && neighbour.collider != proxy.collider
            && !is_no_higher(scene, [found.tag, own], [here, pose])
            && !is_underfoot(scene, [found.tag, other], [here, other_pose]);
        if !is_apart {
            add(scene.piece(found.tag).shape(), here);
        }
    });
}

/// Whether a contact is on the upper side of each piece that is one-way. The normal and the poses
/// of the two bodies are in any one frame.
pub(crate) fn is_on_upper_side(
    scene: &Scene,
    proxies: [u32; 2],
    poses: [Pose; 2],
    normal: Vec2,
) -> bool {
    [normal, -normal]
        .into_iter()
        .enumerate()
        .all(|(side, out)| {
            let up = scene.collider_of(proxies[side]).one_way();
            up.is_none_or(|up| poses[side].rotation.apply(up).dot(out) > UPPER_SIDE)
        })
}

/// Whether a piece is solid just now to a rider, for the purpose of smoothing seams. A platform is
/// only if the rider is on top of it. The poses are those of the two bodies.
fn is_underfoot(scene: &Scene, proxies: [u32; 2], poses: [Pose; 2]) -> bool {
    let [platform, rider] = proxies.map(|proxy| scene.piece(proxy).shape());
    manifold(platform, poses[0], rider, poses[1], 2.0 * CONTACT_MARGIN).is_some_and(|found| {
        found.separation() >= -CONTACT_MARGIN
            && is_on_upper_side(scene, proxies, poses, found.normal())
    })
}

/// Whether a piece is under the line of each of a one-way platform's upper faces, and so hides
/// none of them. The poses are those of the two bodies.
fn is_no_higher(scene: &Scene, proxies: [u32; 2], poses: [Pose; 2]) -> bool {
    let [piece, platform] = proxies.map(|proxy| scene.piece(proxy).shape());
    scene.collider_of(proxies[1]).one_way().is_some_and(|up| {
        let corners = platform.points();
        let mut edges = corners.iter().zip(corners.iter().cycle().skip(1));
        edges.all(|(&from, &to)| {
            // Corners run anticlockwise.
            let out = (from - to).perp() / from.distance(to);
            let (from, is_upper) = (poses[1].to_world(from), out.dot(up) > UPPER_SIDE);
            !is_upper || reach_along(piece, poses[0], from, poses[1].rotation.apply(out)) <= FLUSH
        })
    })
}
