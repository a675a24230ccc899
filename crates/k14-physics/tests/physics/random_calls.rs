//! Any calls in any order, with any numbers, give no panic, no NaN and no unmatched event.

use std::collections::BTreeSet;

use fastrand::Rng;
use k14_physics::geom::{Angle, Pose, Ray, Wrap};

use crate::*;

fn number(rng: &mut Rng, size: f32) -> f32 {
    let wild = [
        f32::NAN,
        f32::INFINITY,
        0.0,
        -0.0,
        1e-11,
        1e11,
        -1e11,
        f32::MAX,
        3000.0,
    ];
    if rng.u8(..40) == 0 {
        wild[rng.usize(..wild.len())]
    } else {
        (rng.f32() * 2.0 - 1.0) * size
    }
}

fn vector(rng: &mut Rng, size: f32) -> Vec2 {
    vec2(number(rng, size), number(rng, size))
}

fn collider(rng: &mut Rng) -> Option<ColliderDef> {
    let points: Vec<Vec2> = (0..5).map(|_| vector(rng, 1.5)).collect();
    let def = match rng.u8(..5) {
        0 => ColliderDef::chain(&Chain::new(&points).ok()?),
        1 => ColliderDef::new(Shape::segment(points[0], points[1]).ok()?),
        2 => ColliderDef::new(Shape::hull(&points).ok()?),
        _ => ColliderDef::new(Shape::circle(number(rng, 1.0).abs()).ok()?),
    };
    let def = def
        .density(number(rng, 5.0).abs())
        .friction(number(rng, 1.0).abs())
        .restitution(number(rng, 1.0).abs());
    Some(if rng.u8(..6) == 0 { def.sensor() } else { def })
}

fn call(world: &mut Simulation, rng: &mut Rng, bodies: &mut Vec<BodyId>) -> Result<(), Error> {
    let [a, b] = [(); 2].map(|()| bodies[rng.usize(bodies.len().saturating_sub(25)..bodies.len())]);
    let kind = [
        BodyKind::Static,
        BodyKind::Kinematic,
        BodyKind::Dynamic,
        BodyKind::Dynamic,
    ][rng.usize(..4)];
    let (pose, own) = (
        Pose::new(vector(rng, 6.0), Angle::radians(number(rng, 4.0))),
        world.colliders_of(a).last(),
    );
    match rng.u8(..16) {
        0..3 => {
            let def = BodyDef::new(kind, pose).gravity_scale(number(rng, 2.0));
            let body = world.add_body(if rng.bool() { def.bullet() } else { def })?;
            bodies.push(body);
            collider(rng)
                .map(|def| world.add_collider(body, def))
                .transpose()?;
        }
        3 => {
            _ = collider(rng)
                .map(|def| world.add_collider(a, def))
                .transpose()?
        }
        4 => _ = world.remove_body(a),
        5 => _ = own.map(|id| world.remove_collider(id)),
        6 => world.set_pose(a, pose)?,
        7 => world.set_velocity(a, vector(rng, 100.0))?,
        8 => world.set_angular_velocity(a, number(rng, 50.0))?,
        9 => world.set_kind(a, kind)?,
        10 => world.apply_force_at(a, vector(rng, 100.0), vector(rng, 6.0))?,
        11 => world.apply_impulse_at(a, vector(rng, 10.0), vector(rng, 6.0))?,
        12 => {
            _ = world.add_joint(
                JointDef::rope(a, b, number(rng, 1.0).abs(), number(rng, 5.0).abs())
                    .anchors(vector(rng, 1.0), Vec2::ZERO),
            )?
        }
        13 => {
            _ = world.add_joint(JointDef::spring(
                a,
                b,
                number(rng, 4.0),
                number(rng, 90.0),
                number(rng, 2.0),
            ))?
        }
        14 => {
            _ = own.map(|id| {
                world.set_filter(
                    id,
                    Categories::from_bits(rng.u32(..4)),
                    Categories::from_bits(rng.u32(..4)),
                )
            })
        }
        _ => {
            let ray = Ray::new(vector(rng, 9.0), vector(rng, 9.0));
            assert_eq!(
                world.raycast(ray, Categories::ALL).is_some(),
                world.raycast_any(ray, Categories::ALL)
            );
        }
    }
    Ok(())
}

#[test]
fn random_calls_leave_the_world_sound() {
    let mut touches = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let wrap = if seed % 2 == 0 {
            Wrap::new(-12.0, 24.0).unwrap()
        } else {
            Wrap::NONE
        };
        let mut world = Simulation::new(Settings::new(vec2(0.0, -10.0)).wrap(wrap)).unwrap();
        let (mut bodies, mut open) = (
            vec![world.add(fixed(0.0, -6.0), rect(2.5, 1.0))],
            BTreeSet::new(),
        );
        for step in 0..=100 {
            for _ in 0..rng.u8(..8) {
                _ = call(&mut world, rng, &mut bodies);
            }
            if step == 100 {
                bodies.iter().for_each(|&body| _ = world.remove_body(body));
            }
            world.step([DT, DT, DT, 1e-6, 0.3][rng.usize(..5)]).unwrap();
            for event in world.events() {
                let key = |touch: &Touch| BTreeSet::from(touch.parties.map(|party| party.collider));
                match event {
                    Event::Began(touch) => {
                        assert!(
                            open.insert(key(touch)) && (touch.point + touch.normal).is_finite(),
                            "seed {seed}"
                        )
                    }
                    Event::Ended(touch) => assert!(open.remove(&key(touch)), "seed {seed}"),
                    _ => {}
                }
                touches += 1;
            }
            assert!(
                world
                    .bodies()
                    .all(|(_, body)| body.pose().is_finite() && body.velocity().is_finite()),
                "seed {seed}"
            );
        }
        assert!(open.is_empty() && world.joints().count() == 0);
    }
    assert!(touches > 5000);
}
