//! Any calls in any order, with any numbers, give no panic, no NaN and no unmatched event, and a
//! refused call changes nothing.

use std::collections::BTreeSet;

use fastrand::Rng;
use k14_physics::geom::{Angle, Pose, Ray, Wrap};

use crate::*;

/// Usually within ±`size`, and now and then something wild.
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
    let def = match rng.u8(..8) {
        0 | 1 => def.one_way(vector(rng, 1.0)),
        2 => def.surface_speed(number(rng, 5.0)),
        3 => def.rolling_resistance(number(rng, 0.5).abs()),
        _ => def,
    };
    Some(if rng.u8(..6) == 0 { def.sensor() } else { def })
}

/// Changes one thing about a collider, or all.
fn change(world: &mut Simulation, rng: &mut Rng, id: ColliderId) -> Result<(), Error> {
    let points: Vec<Vec2> = (0..rng.u8(3..6)).map(|_| vector(rng, 1.5)).collect();
    match rng.u8(..12) {
        0 => world.set_density(id, number(rng, 5.0)),
        1 => world.set_friction(id, number(rng, 1.0)),
        2 => world.set_restitution(id, number(rng, 1.0)),
        3 => world.set_rolling_resistance(id, number(rng, 1.0)),
        4 => world.set_surface_speed(id, number(rng, 5.0)),
        5 => world.set_one_way(id, rng.bool().then(|| vector(rng, 1.0))),
        6 => world.set_sensor(id, rng.bool()),
        7 => world.set_collider_user_data(id, rng.u64(..)),
        8 => Shape::hull(&points).map_or(Ok(()), |it| world.set_shape(id, it)),
        9 => Outline::new(&points).map_or(Ok(()), |it| world.set_outline(id, &it)),
        10 => Chain::new(&points).map_or(Ok(()), |it| world.set_chain(id, &it)),
        _ => collider(rng).map_or(Ok(()), |def| world.set_collider(id, def)),
    }
}

/// Makes one call on one of the latest bodies, which may have been removed.
fn call(world: &mut Simulation, rng: &mut Rng, bodies: &mut Vec<BodyId>) -> Result<(), Error> {
    let latest = bodies.len().saturating_sub(25)..bodies.len();
    let a = bodies[rng.usize(latest.clone())];
    let b = bodies[rng.usize(latest)];
    let kinds = [
        BodyKind::Static,
        BodyKind::Kinematic,
        BodyKind::Dynamic,
        BodyKind::Dynamic,
    ];
    let kind = kinds[rng.usize(..kinds.len())];
    let pose = Pose::new(vector(rng, 6.0), Angle::radians(number(rng, 4.0)));
    let own_collider = world.colliders_of(a).last();
    match rng.u8(..26) {
        0..3 => {
            let def = BodyDef::new(kind, pose).gravity_scale(number(rng, 2.0));
            let body = world.add_body(if rng.bool() { def.bullet() } else { def })?;
            bodies.push(body);
            if let Some(def) = collider(rng) {
                // The body stays even if this is refused, so the call as a whole has not been.
                _ = world.add_collider(body, def);
            }
        }
        3 => {
            if let Some(def) = collider(rng) {
                world.add_collider(a, def)?;
            }
        }
        4 => assert_eq!(world.body(a).is_some(), world.remove_body(a)),
        5 => {
            if let Some(id) = own_collider {
                assert!(world.remove_collider(id));
            }
        }
        6 => world.set_pose(a, pose)?,
        7 => world.set_velocity(a, vector(rng, 100.0))?,
        8 => world.set_angular_velocity(a, number(rng, 50.0))?,
        9 => world.set_kind(a, kind)?,
        10 => world.apply_force_at(a, vector(rng, 100.0), vector(rng, 6.0))?,
        11 => world.apply_impulse_at(a, vector(rng, 10.0), vector(rng, 6.0))?,
        12 => {
            let rope = JointDef::rope(a, b, number(rng, 1.0).abs(), number(rng, 5.0).abs());
            world.add_joint(rope.anchors(vector(rng, 1.0), Vec2::ZERO))?;
        }
        13 => {
            let [length, hertz, damping_ratio] =
                [4.0, 90.0, 2.0].map(|size| number(rng, size).abs());
            world.add_joint(JointDef::spring(a, b, length, hertz, damping_ratio))?;
        }
        14 => {
            if let Some(id) = own_collider {
                let categories = Categories::from_bits(rng.u32(..4));
                let mask = Categories::from_bits(rng.u32(..4));
                world.set_filter(id, categories, mask)?;
            }
        }
        15..18 => {
            let any = ColliderId::from_bits(rng.u64(..2) << 32 | rng.u64(..40));
            change(world, rng, own_collider.unwrap_or(any))?;
        }
        18 => match (own_collider, world.colliders_of(b).last()) {
            (Some(own), Some(other)) if rng.bool() => {
                world.set_collider_pair_ignored(own, other, rng.bool())?;
            }
            _ => world.set_body_pair_ignored(a, b, rng.bool())?,
        },
        19 => match rng.u8(..3) {
            0 => world.set_bounce_threshold(number(rng, 2.0))?,
            1 => world.set_substeps(rng.u8(..6))?,
            _ => world.set_sleeping(rng.bool()),
        },
        21 | 22 => {
            let kind = jointed::any_kind(rng, number);
            let def = match rng.u8(..4) {
                0 => JointDef::to_world(a, kind),
                1 => JointDef::new(a, b, kind).anchors(vector(rng, 1.0), vector(rng, 1.0)),
                2 => JointDef::new(a, b, kind).breaking_force(number(rng, 300.0).abs()),
                _ => JointDef::new(a, b, kind).at(pose.position),
            };
            world.add_joint(def)?;
        }
        23 | 24 => {
            let latest = world.joints_of(a).last();
            if let Some(id) = latest {
                let def = world.joint(id).unwrap().def();
                let def = match rng.u8(..4) {
                    0 => def.collide(rng.bool()),
                    1 => def.reference_angle(Angle::radians(number(rng, 4.0))),
                    2 => def.breaking_torque(number(rng, 300.0)),
                    _ => def.kind(jointed::any_kind(rng, number)),
                };
                world.set_joint(id, def)?;
            }
        }
        20 => {
            for contact in world.contacts_of(a) {
                assert_eq!(contact.parties[0].body, a);
                assert!(world.collider(contact.parties[1].collider).is_some());
                assert!(contact.force().is_finite() && contact.points()[0].point.is_finite());
            }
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

/// All that can be seen of a world without stepping it.
fn observe(world: &Simulation) -> impl PartialEq + use<> {
    let bodies: Vec<_> = world
        .bodies()
        .map(|(id, body)| {
            let motion = (body.pose(), body.velocity(), body.angular_velocity());
            (
                id,
                body.kind(),
                motion,
                body.is_asleep(),
                world
                    .colliders_of(id)
                    .map(|it| settings_of(world.collider(it).unwrap()))
                    .collect::<Vec<_>>(),
            )
        })
        .collect();
    let settings = (world.bounce_threshold(), world.substeps(), world.sleeping());
    let joints: Vec<_> = world.joints().map(|(id, it)| (id, it.def())).collect();
    (bodies, joints, settings)
}

fn settings_of(it: &Collider) -> impl PartialEq + use<> {
    let material = [
        it.density(),
        it.friction(),
        it.restitution(),
        it.rolling_resistance(),
        it.surface_speed(),
    ];
    (
        material,
        it.one_way(),
        it.is_sensor(),
        it.shapes().next().cloned(),
    )
}

/// The pairs of colliders whose touch has begun and not ended.
#[derive(Default)]
struct OpenTouches {
    pairs: BTreeSet<BTreeSet<ColliderId>>,
}

impl OpenTouches {
    fn pair(touch: &Touch) -> BTreeSet<ColliderId> {
        touch.parties.map(|party| party.collider).into()
    }

    /// Whether the step's events alternate properly, and add up to what touches now.
    fn follow(&mut self, world: &Simulation) -> bool {
        for event in world.events() {
            let is_proper = match event {
                Event::Began(touch) => {
                    self.pairs.insert(Self::pair(touch))
                        && (touch.point + touch.normal).is_finite()
                        && [touch.approach_speed, touch.impulse]
                            .iter()
                            .all(|it| (0.0..f32::INFINITY).contains(it))
                }
                Event::Ended(touch) => self.pairs.remove(&Self::pair(touch)),
                _ => true,
            };
            if !is_proper {
                return false;
            }
        }
        self.pairs == world.touches().map(|touch| Self::pair(&touch)).collect()
    }
}

#[test]
fn random_calls_leave_the_world_sound() {
    const LAST_STEP: usize = 100;
    let mut events = 0;
    let mut refusals = 0;
    let mut joints = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let wrap = if seed % 2 == 0 {
            Wrap::new(-12.0, 24.0).unwrap()
        } else {
            Wrap::NONE
        };
        let mut world = Simulation::new(Settings::new(vec2(0.0, -10.0)).wrap(wrap)).unwrap();
        let mut bodies = vec![world.add(fixed(0.0, -6.0), rect(2.5, 1.0))];
        let mut open = OpenTouches::default();
        for step in 0..=LAST_STEP {
            for _ in 0..rng.u8(..11) {
                let before = observe(&world);
                if let Err(error) = call(&mut world, rng, &mut bodies) {
                    assert!(observe(&world) == before, "seed {seed}: {error}");
                    refusals += 1;
                }
            }
            if step == LAST_STEP {
                joints += world.joints().count();
                for &body in &bodies {
                    world.remove_body(body);
                }
            }
            world.step([DT, DT, DT, 1e-6, 0.3][rng.usize(..5)]).unwrap();
            events += world.events().len();
            assert!(open.follow(&world), "seed {seed}");
            for (_, body) in world.bodies() {
                let is_finite = body.pose().is_finite()
                    && body.velocity().is_finite()
                    && body.angular_velocity().is_finite();
                assert!(is_finite, "seed {seed}");
            }
            for (id, joint) in world.joints() {
                let state = world.joint_state(id).unwrap();
                let numbers = [
                    joint.tension(),
                    joint.force().x,
                    joint.torque(),
                    state.translation,
                    state.angle.to_radians(),
                ];
                assert!(numbers.iter().all(|it| it.is_finite()), "seed {seed}");
            }
        }
        assert!(open.pairs.is_empty() && world.joints().count() == 0);
    }
    // The calls did reach what they are meant to try.
    assert!(
        events > 5000 && refusals > 1000 && joints > 500,
        "{events} {refusals} {joints}"
    );
}
