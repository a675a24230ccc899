//! k14-physics: bodies and colliders.

use k14_physics::geom::Chain;
use k14_physics::*;

use super::{DT, add, block, disc, free, near_point, room, slab};
use crate::{Tested, hold, near};

#[test]
fn traits() {
    hold!(copied: BodyContact, BodyContactPoint);
    hold!(compared: BodyContact, BodyContactPoint);
    hold!(stored: BodyId, ColliderId, JointId);
}

#[test]
fn ids_as_numbers() -> Tested {
    const BITS: [u64; 3] = [
        BodyId::from_bits(7).to_bits(),
        ColliderId::from_bits(8).to_bits(),
        JointId::from_bits(9).to_bits(),
    ];
    let ids: (BodyId, ColliderId, JointId) = serde_json::from_str("[7,8,9]")?;
    assert_eq!(serde_json::to_string(&ids)?, serde_json::to_string(&BITS)?);
    Ok(())
}

#[test]
fn bodies_as_defined() {
    let (mut world, _) = room();
    world.set_sleeping(true);
    let def = free(0.0, 5.0).inertia(3.0).local_center_of_mass(Vec2::X);
    let (restless, _) = add(&mut world, def.fast_rotation().never_sleeping(), disc());
    let (sleeper, _) = add(&mut world, free(5.0, 5.0).asleep(), disc());
    let body = world.body(restless).unwrap();
    assert!(body.inertia() == 3.0 && body.local_center_of_mass() == Vec2::X);
    assert!(body.has_fast_rotation() && !body.can_sleep());
    assert!(world.body(sleeper).unwrap().is_asleep());
}

#[test]
fn bodies_as_changed() -> Tested {
    let (mut world, floor) = room();
    let (id, _) = add(&mut world, free(0.0, 5.0), disc());
    world.set_mass(id, 2.0).and(world.set_inertia(id, 4.0))?;
    world.set_local_center_of_mass(id, Vec2::Y)?;
    world.apply_angular_impulse(id, 4.0)?;
    assert_eq!(world.velocity_at(id, vec2(1.0, 6.0)), Some(Vec2::Y));
    world
        .set_gravity_scale(id, 0.5)
        .and(world.set_damping(id, 1.0, 2.0))?;
    world
        .set_fixed_rotation(id, true)
        .and(world.set_fast_rotation(id, true))?;
    world
        .set_bullet(id, true)
        .and(world.set_can_sleep(id, false))?;
    world
        .set_ignored(id, floor)
        .and(world.set_user_data(id, u64::MAX))?;
    let body = world.body(id).unwrap();
    let numbers: [f32; 3] = [
        body.gravity_scale(),
        body.linear_damping(),
        body.angular_damping(),
    ];
    let given: [Option<f32>; 2] = [body.fixed_mass(), body.fixed_inertia()];
    assert_eq!((numbers, given), ([0.5, 1.0, 2.0], [Some(2.0), Some(4.0)]));
    assert_eq!(
        (body.fixed_center_of_mass(), body.ignored()),
        (Some(Vec2::Y), Some(floor))
    );
    assert!(body.has_fixed_rotation() && body.has_fast_rotation() && body.is_bullet());
    assert!(!body.can_sleep() && body.user_data() == u64::MAX);

    world.set_mass(id, None).and(world.set_inertia(id, None))?;
    world
        .set_local_center_of_mass(id, None)
        .and(world.set_ignored(id, None))?;
    assert_eq!(world.body(id).unwrap().fixed_mass(), None);
    Ok(())
}

#[test]
fn colliders() -> Tested {
    let (mut world, floor) = room();
    let def = ColliderDef::new(disc())
        .rolling_resistance(0.25)
        .surface_speed(2.0);
    let id = world.add_collider(floor, def.one_way(Vec2::Y))?;
    let settings = |world: &Simulation| -> ([f32; 5], Option<Vec2>) {
        let it = world.collider(id).unwrap();
        (
            [
                it.density(),
                it.friction(),
                it.restitution(),
                it.rolling_resistance(),
                it.surface_speed(),
            ],
            it.one_way(),
        )
    };
    let first = ([1.0, 0.6, 0.0, 0.25, 2.0], Some(Vec2::Y));
    assert_eq!(settings(&world), first);
    let def: ColliderDef = world.collider(id).unwrap().to_def();

    world
        .set_density(id, 3.0)
        .and(world.set_friction(id, 0.1))?;
    world
        .set_restitution(id, 0.2)
        .and(world.set_rolling_resistance(id, 0.3))?;
    world
        .set_surface_speed(id, 4.0)
        .and(world.set_one_way(id, None))?;
    assert_eq!(settings(&world), ([3.0, 0.1, 0.2, 0.3, 4.0], None));
    world
        .set_sensor(id, true)
        .and(world.set_collider_user_data(id, u64::MAX))?;
    world
        .set_shape(id, block())
        .and(world.set_outline(id, &slab(0.0, 0.0, 1.0, 1.0)))?;
    world.set_chain(id, &Chain::new(&[Vec2::ZERO, Vec2::X, Vec2::ONE])?)?;
    let collider = world.collider(id).unwrap();
    assert!(
        collider.is_sensor() && collider.user_data() == u64::MAX && collider.shapes().count() == 2
    );
    world.set_collider(id, def)?;
    assert_eq!(settings(&world), first);
    Ok(())
}

#[test]
fn ignored_pairs() -> Tested {
    let (mut world, _) = room();
    let [(a, skin), (b, hide)] = [0.0, 5.0].map(|x| add(&mut world, free(x, 5.0), disc()));
    world.set_body_pair_ignored(a, b, true)?;
    assert!(world.is_body_pair_ignored(b, a) && !world.is_collider_pair_ignored(skin, hide));
    world.set_collider_pair_ignored(skin, hide, true)?;
    assert!(world.is_collider_pair_ignored(hide, skin));
    Ok(())
}

#[test]
fn impacts_and_contacts() -> Tested {
    let (mut world, floor) = room();
    let (ball, _) = add(
        &mut world,
        free(0.0, 0.5).mass(2.0).velocity(-5.0 * Vec2::Y),
        disc(),
    );
    world.step(DT)?;
    let &[
        Event::Began(Touch {
            approach_speed,
            impulse,
            ..
        }),
    ] = world.events()
    else {
        panic!("{:?}", world.events())
    };
    assert!((4.9..5.3_f32).contains(&approach_speed) && (9.5..11.0_f32).contains(&impulse));

    (0..60).try_for_each(|_| world.step(DT))?;
    let contact: BodyContact = world.contacts_of(ball).next().unwrap();
    let BodyContact {
        parties,
        normal,
        is_sensor,
        ..
    } = contact;
    assert!(
        parties.map(|it| it.body) == [ball, floor] && near_point(normal, 0.0, -1.0) && !is_sensor
    );
    assert!(near(contact.normal_force(), 20.0) && near_point(contact.force(), 0.0, 20.0));
    let &[
        BodyContactPoint {
            point,
            separation,
            normal_force,
            friction_force,
            ..
        },
    ] = contact.points()
    else {
        panic!("{contact:?}")
    };
    assert!(near_point(point, 0.0, 0.0) && near(separation, 0.0));
    assert!(near(normal_force, 20.0) && near_point(friction_force, 0.0, 0.0));
    Ok(())
}

/// Release 1's could be, and `repr(align)` on one or on any of its fields would forbid it.
#[test]
fn a_body_and_a_joint_can_be_kept_in_a_packed_struct() {
    #[repr(C, packed)]
    struct Packed {
        _body: Body,
        _joint: Joint,
    }
    assert_eq!(align_of::<Packed>(), 1);
}
