//! Links and tiles make only the contacts that the whole solid would.

use fastrand::Rng;
use k14_geom::*;

use crate::random::between;
use crate::{assert_near, assert_near_point, points};

const MARGIN: f32 = 0.02;

fn on_chain(chain: &Chain, shape: &Shape, pose: Pose) -> Vec<Manifold> {
    let touch = |link: Link| link.manifold(Pose::IDENTITY, shape, pose, MARGIN);
    chain.links().filter_map(touch).collect()
}

fn on_pieces(pieces: &[Shape], shape: &Shape, pose: Pose) -> Vec<Manifold> {
    let touch = |piece: &Shape| {
        let plain = manifold(piece, Pose::IDENTITY, shape, pose, MARGIN)?;
        let tile = Tile::new(piece, Pose::IDENTITY, 1e-3, |_, add| {
            for other in pieces.iter().filter(|&other| other != piece) {
                add(other, Pose::IDENTITY);
            }
        });
        tile.smooth(plain, shape, pose, MARGIN)
    };
    pieces.iter().filter_map(touch).collect()
}

/// A convex hill, with points along its edges too, and that hill cut into columns.
fn hill(rng: &mut Rng) -> (Vec<Vec2>, Vec<Shape>) {
    let mut top = vec![vec2(-3.0, 0.0)];
    let mut slope = between(rng, 0.0, 3.0);
    while top[top.len() - 1].x < 3.0 {
        top.push(top[top.len() - 1] + vec2(1.0, slope) * between(rng, 0.2, 1.5));
        if rng.bool() {
            slope -= between(rng, 0.0, 2.0);
        }
    }
    let floor = |point: Vec2| vec2(point.x, -60.0);
    let column = |&[a, b]: &[Vec2; 2]| Shape::polygon(&[a, b, floor(b), floor(a)]).unwrap();
    let columns = top.array_windows().map(column).collect();
    top.extend([floor(top[top.len() - 1]), floor(top[0])]);
    (top, columns)
}

#[test]
fn a_hill_pushes_the_same_way_however_it_is_built() {
    for seed in 0..10_000 {
        let rng = &mut Rng::with_seed(seed);
        let (corners, columns) = hill(rng);
        let solid = Shape::hull(&corners).unwrap();
        let size = vec2(between(rng, 0.1, 2.0), between(rng, 0.1, 0.5));
        let shape = match rng.u8(..4) {
            0 => Shape::circle(size.y),
            1 => Shape::capsule(size * Vec2::NEG_X, size * Vec2::X, size.y),
            _ => Shape::rect(size),
        };
        let shape = shape.unwrap();
        // Dropped near a joint, often lying flat on the edge there, and then let sink a little.
        let joint = rng.usize(..corners.len() - 3);
        let flat = Angle::of(corners[joint + 1] - corners[joint]);
        let tilt = [0.0, 0.0, 0.1, 90.0][rng.usize(..4)] * between(rng, -1.0, 1.0);
        let aside = size.x * [-1.0, 0.0, 1.0][rng.usize(..3)] + between(rng, -0.03, 0.03);
        let above = corners[joint] + flat.direction() * aside + Vec2::Y * 30.0;
        let start = Pose::new(above, flat + Angle::degrees(tilt));
        let Some(hit) = shape_cast(&shape, start, Vec2::Y * -50.0, &solid, Pose::IDENTITY) else {
            continue;
        };
        let sunk = between(rng, 0.0, 0.008);
        let pose = start.translated(Vec2::Y * (-50.0 * hit.fraction) - hit.normal * sunk);
        let whole = manifold(&solid, Pose::IDENTITY, &shape, pose, MARGIN).unwrap();

        let chain = Chain::closed(&corners).unwrap();
        let pieces = Outline::new(&corners).unwrap().convex_pieces();
        for (built, contacts) in [
            ("chain", on_chain(&chain, &shape, pose)),
            ("columns", on_pieces(&columns, &shape, pose)),
            ("outline", on_pieces(&pieces, &shape, pose)),
        ] {
            let deepest = contacts.iter().map(Manifold::separation).fold(1.0, lesser);
            // Near a joint, the way out of one edge may be a little longer than the best of all.
            let allowed = 3.0 * lesser(0.0, whole.separation()) - 0.004..whole.separation() + 0.004;
            assert!(
                allowed.contains(&deepest),
                "seed {seed}, {built}: {whole:?} {contacts:?}"
            );
            // A contact is a wall. Each must be one that the hill is behind.
            for contact in &contacts {
                let heights = corners.iter().map(|&it| it - contact.points()[0].point);
                let highest = heights.map(|it| it.dot(contact.normal()) - 0.011 * it.length());
                assert!(
                    highest.fold(0.0, greater) < 0.02,
                    "seed {seed}, {built}: {contact:?}"
                );
            }
        }
    }
}

#[test]
fn a_plank_on_teeth_rests_on_their_tips() {
    let teeth: Vec<Vec2> = (-8..=8i8)
        .map(|i| vec2(f32::from(i) / 2.0, -f32::from(i.abs() % 2)))
        .collect();
    let plank = Shape::rect(vec2(1.8, 0.2)).unwrap();
    let contacts = on_chain(&Chain::new(&teeth).unwrap(), &plank, Pose::at(0.1, 0.195));
    assert_eq!(contacts.len(), 6);
    for contact in contacts {
        assert_near_point(contact.normal(), Vec2::Y, 1e-6);
        assert_near(contact.separation(), -0.005, 1e-6);
    }
}

#[test]
fn a_real_step_or_corner_between_tiles_is_kept() {
    let tile = |x, y| Shape::rect(Vec2::splat(0.5))?.transformed(Pose::at(x, y));
    let block = Shape::rect(Vec2::splat(0.4)).unwrap();
    for height in [0.01, 0.3, 1.0] {
        let tiles = [tile(-0.5, -0.5), tile(0.5, height - 0.5)].map(Result::unwrap);
        let contacts = on_pieces(&tiles, &block, Pose::at(-0.398, 0.397));
        let normals: Vec<Vec2> = contacts.iter().map(Manifold::normal).collect();
        assert_eq!(normals, [Vec2::Y, Vec2::NEG_X]);
    }
}

#[test]
fn a_buried_ball_is_shown_the_nearest_way_out() {
    let valley = points([
        (-6.0, -4.0),
        (6.0, -4.0),
        (6.0, 2.0),
        (0.0, 0.0),
        (-6.0, 2.0),
    ]);
    let pieces = Outline::new(&valley).unwrap().convex_pieces();
    let ball = Shape::circle(0.25).unwrap();
    for x in [-0.2, -0.01, 0.0, 0.01, 0.2] {
        let contacts = on_pieces(&pieces, &ball, Pose::at(x, -0.4));
        assert!(!contacts.is_empty());
        for contact in contacts {
            assert!(contact.normal().y > 0.9, "{contact:?}");
            assert_near(contact.separation(), -0.66, 0.05);
        }
    }
}
