//! What a solver needs of contacts: two points on a flat, ids that last, and chains that never
//! snag.

use k14_geom::*;

use crate::{assert_near, assert_near_point, points};

const HERE: Pose = Pose::IDENTITY;

fn block() -> Shape {
    Shape::rect(Vec2::splat(0.5)).unwrap()
}

fn floor() -> Shape {
    Shape::rect(vec2(2.0, 1.0)).unwrap()
}

fn ids(contact: Manifold) -> Vec<ContactId> {
    contact.points().iter().map(|point| point.id).collect()
}

/// The contacts that a shape makes with all of a chain's links.
fn contacts_with(chain: &[Vec2], shape: &Shape, at: Vec2) -> Vec<Manifold> {
    let chain = Chain::new(chain).unwrap();
    chain
        .links()
        .filter_map(|link| link.manifold(HERE, shape, at.into(), 0.0))
        .collect()
}

#[test]
fn a_block_that_overhangs_is_held_at_the_edge() {
    for side in [-1.0, 1.0] {
        let contact = manifold(&floor(), HERE, &block(), Pose::at(2.0 * side, 1.4), 0.0).unwrap();
        let mut held: Vec<Vec2> = contact.points().iter().map(|at| at.point).collect();
        held.sort_by(|a, b| a.x.abs().total_cmp(&b.x.abs()));
        assert_eq!((contact.normal(), held.len()), (Vec2::Y, 2));
        assert_near_point(held[0], vec2(1.5 * side, 0.95), 1e-6);
        assert_near_point(held[1], vec2(2.0 * side, 0.95), 1e-6);
    }
}

#[test]
fn ids_differ_from_each_other_and_last_while_a_block_slides_and_rocks() {
    let ids_at = |x: f32, radians: f32| {
        let at = Pose::new(vec2(x, 1.49), Angle::radians(radians));
        ids(manifold(&floor(), HERE, &block(), at, 0.02).unwrap())
    };
    let resting = ids_at(0.0, 0.0);
    assert_ne!(resting[0], resting[1]);
    for step in -20..=20_i8 {
        // Rocking by so little must not hand the reference face to the block, even where it
        // overhangs.
        let rocking = 2e-5 * f32::from(step % 3);
        assert_eq!(ids_at(0.1 * f32::from(step), rocking), resting);
    }
    assert_ne!(ids_at(0.0, std::f32::consts::FRAC_PI_2), resting);
}

#[test]
fn a_level_joint_does_not_snag() {
    let level = points([(-5.0, 0.0), (0.0, 0.0), (5.0, 0.0)]);
    for up in [Vec2::Y, Vec2::NEG_Y] {
        for x in [-0.499, 0.499] {
            // Sunk by 0.01, and 0.001 past the joint, so the far edge alone would push it back.
            let contacts = contacts_with(&level, &block(), vec2(x, 0.0) + up * 0.49);
            assert_eq!(contacts.len(), 2);
            for contact in contacts {
                assert_eq!(contact.normal(), up);
                assert_near(contact.separation(), -0.01, 1e-6);
            }
        }
    }
}

#[test]
fn a_peak_is_round_only_between_the_normals_of_its_slopes() {
    let peak = points([(-5.0, -5.0), (0.0, 0.0), (5.0, -5.0)]);
    let ball = Shape::circle(1.0).unwrap();
    let on_top = contacts_with(&peak, &ball, vec2(0.0, 0.9));
    assert!(!on_top.is_empty());
    for contact in on_top {
        assert_near_point(contact.normal(), Vec2::Y, 1e-6);
    }

    // Just down one slope the ball still reaches the end of the other, which must not push it.
    let (down_slope, off_slope) = (Angle::degrees(-45.0), Angle::degrees(45.0));
    let at = down_slope.direction() * 0.2 + off_slope.direction() * 0.9;
    let on_slope = contacts_with(&peak, &ball, at);
    assert_eq!(on_slope.len(), 1);
    assert_near_point(on_slope[0].normal(), off_slope.direction(), 1e-6);
}

#[test]
fn the_end_of_a_chain_is_solid() {
    let ledge = points([(0.0, 0.0), (5.0, 0.0), (9.0, 0.0)]);
    let contacts = contacts_with(&ledge, &Shape::circle(1.0).unwrap(), vec2(-0.9, 0.0));
    assert_eq!(contacts.len(), 1);
    assert_eq!(contacts[0].normal(), Vec2::NEG_X);
}
