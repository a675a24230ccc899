use std::marker::PhantomData;

use k14_geom::{Aabb, Angle, Chain, Pose, Vec2, vec2};
use k14_world::*;

use super::{DT, block, disc, near_point, slab};
use crate::{Tested, hold, near};

const FLAT: [Vec2; 2] = [vec2(0.0, 0.0), vec2(40.0, 0.0)];
const RED: Categories = Categories::from_bits(2);

fn flat() -> World {
    World::new(Planet::new(&FLAT, &[], 20.0).unwrap(), 10.0).unwrap()
}

fn ball(x: f32, y: f32) -> EntityDef {
    EntityDef::new(disc(), vec2(x, y)).movement(Movement::Free)
}

#[test]
fn traits() {
    hold!(copied: Contact, BlastHit, Explosion, Material, LoadError, Settings);
    hold!(compared: Contact, BlastHit, Explosion, Material, Settings);
    hold!(hashed: Ground);
    hold!(ordered: Ground);
    hold!(defaulted: Material);
    hold!(stored: EntityId, World);
    hold!(error: LoadError);
}

#[test]
fn the_engines_types() {
    macro_rules! offers {
        ($module:path: $($name:ident),+) => {{
            use $module as module;
            $(let _: PhantomData<k14_physics::$name> = PhantomData::<module::$name>;)+
        }};
    }
    offers!(k14_world: Body, BodyId, BodyKind, Breakage, Collider, ColliderId, Party, Joint, JointDef, JointId, JointState);
    offers!(k14_world: DrawOptions, Drawing, DrawnKind, DrawnLine, DrawnPoint, Mover, MoverDef, MoverHit, MoverSide);
    offers!(k14_world: JointKind, JointDrive, JointLimits, JointMotor, JointSpring, DistanceJoint, HingeJoint);
    offers!(k14_world: SliderJoint, WeldJoint, WheelJoint, MotorJoint, DragJoint);
    offers!(k14_physics::joint_kinds: JointKind, JointDrive, JointLimits, JointMotor, JointSpring, DistanceJoint, HingeJoint);
    offers!(k14_physics::joint_kinds: SliderJoint, WeldJoint, WheelJoint, MotorJoint, DragJoint);
    let _: PhantomData<(
        k14_physics::Error,
        k14_physics::LoadError,
        k14_physics::Ground,
    )> = PhantomData::<(PhysicsError, PhysicsLoadError, MoverGround)>;
}

#[test]
fn settings_and_sleep() -> Tested {
    let settings = Settings::new(10.0)
        .sleeping(true)
        .substeps(2)
        .bounce_threshold(3.0);
    let mut world = World::with_settings(Planet::new(&FLAT, &[], 20.0)?, settings)?;
    let settings =
        |it: &World| -> (bool, u8, f32) { (it.sleeping(), it.substeps(), it.bounce_threshold()) };
    assert_eq!(settings(&world), (true, 2, 3.0));
    let sleeper = world.spawn(ball(5.0, 5.0).asleep())?;
    let restless = world.spawn(ball(9.0, 5.0).never_sleeping())?;
    assert!(world.body(sleeper).unwrap().is_asleep() && !world.put_to_sleep(restless)?);
    world
        .wake(sleeper)
        .and(world.set_can_sleep(restless, true))?;
    assert!(!world.body(sleeper).unwrap().is_asleep() && world.put_to_sleep(restless)?);

    world.set_sleeping(false);
    world
        .set_substeps(6)
        .and(world.set_bounce_threshold(0.5))
        .and(world.set_gravity(2.0))?;
    assert_eq!(
        (settings(&world), world.gravity().y),
        ((false, 6, 0.5), -2.0)
    );
    Ok(())
}

#[test]
fn materials_and_shapes() -> Tested {
    const PLAIN: Material = Material::new();
    let belt = PLAIN
        .friction(0.1)
        .restitution(0.2)
        .rolling_resistance(0.3)
        .surface_speed(4.0)
        .one_way(Vec2::Y);
    let Material {
        friction,
        restitution,
        rolling_resistance,
        surface_speed,
        one_way,
        ..
    } = belt;
    assert_eq!(
        [friction, restitution, rolling_resistance, surface_speed],
        [0.1_f32, 0.2, 0.3, 4.0]
    );
    assert_eq!((one_way, PLAIN.one_way(None)), (Some(Vec2::Y), PLAIN));

    let mut world = flat();
    let def = ball(5.0, 5.0)
        .friction(0.1)
        .restitution(0.2)
        .rolling_resistance(0.3);
    let id = world.spawn(def.surface_speed(4.0).one_way(Vec2::Y).density(2.0))?;
    assert_eq!(
        (world.material(id), world.collider(id).unwrap().density()),
        (Some(belt), 2.0)
    );
    world
        .set_material(id, PLAIN)
        .and(world.set_filter(id, RED, TERRAIN))?;
    world
        .set_shape(id, block())
        .and(world.set_outline(id, &slab(0.0, 0.0, 2.0, 1.0)))?;
    world.set_density(id, 3.0)?;
    assert!(near(world.body(id).unwrap().mass(), 6.0));
    world.set_intangible(id, true)?;
    let collider: &Collider = world.collider(id).unwrap();
    assert!(
        collider.is_sensor() && collider.mask() == TERRAIN && world.material(id) == Some(PLAIN)
    );
    assert_eq!(
        world.pieces_near(Aabb::around(vec2(5.0, 5.0), Vec2::ONE), RED),
        1_usize
    );
    let marker = world.spawn(EntityDef::marker(Vec2::ONE))?;
    assert_eq!(world.set_material(marker, PLAIN), Err(Error::NoShape));
    Ok(())
}

#[test]
fn bodies_and_forces() -> Tested {
    let mut world = flat();
    let def = ball(5.0, 5.0)
        .rotating()
        .velocity(Vec2::X)
        .spin(2.0)
        .inertia(3.0)
        .center_of_mass(Vec2::Y);
    let id = world.spawn(def.damping(0.1, 0.2).bullet().fast_rotation())?;
    let Entity { spin, .. } = world.entity(id).unwrap();
    let body: &Body = world.body(id).unwrap();
    assert_eq!(
        [spin, body.inertia(), body.angular_damping()],
        [2.0, 3.0, 0.2]
    );
    assert!(body.is_bullet() && body.has_fast_rotation());
    assert_eq!(world.velocity_at(id, vec2(6.0, 6.0)), Some(vec2(1.0, 2.0)));

    world
        .set_inertia(id, None)
        .and(world.set_center_of_mass(id, None))?;
    world
        .set_mass(id, 2.0)
        .and(world.set_inertia(id, 1.0))
        .and(world.set_center_of_mass(id, Vec2::ZERO))?;
    world
        .set_gravity_scale(id, 0.0)
        .and(world.set_damping(id, 0.0, 0.0))?;
    world
        .set_bullet(id, false)
        .and(world.set_fast_rotation(id, false))?;
    world
        .set_rotating(id, false)
        .and(world.set_rotating(id, true))?;
    world.set_velocity(id, Vec2::ZERO)?;
    let centre = vec2(5.0, 5.0);
    world
        .apply_impulse(id, Vec2::X)
        .and(world.apply_impulse_at(id, Vec2::X, centre))?;
    world
        .apply_angular_impulse(id, 1.0)
        .and(world.apply_torque(id, 60.0))?;
    world.apply_force_at(id, 120.0 * Vec2::Y, centre)?;
    world.step(DT)?;
    let entity = world.entity(id).unwrap();
    assert!(near_point(entity.velocity, 1.0, 1.0) && near(entity.spin, 2.0));
    Ok(())
}

#[test]
fn terrain_that_changes() -> Tested {
    let mut world = flat();
    let rock: Ground = world.add_rock(&slab(0.0, 4.0, 2.0, 5.0))?;
    world.set_rock(rock, &slab(4.0, 4.0, 8.0, 6.0))?;
    world.set_surface(&[FLAT[0], vec2(30.0, 1.0), FLAT[1]])?;
    let ice = Material::new().friction(0.0);
    world.set_terrain_material(rock, ice)?;
    assert_eq!(world.terrain_material(rock), Some(ice));
    let parts: Vec<(Ground, &Chain)> = world.planet().parts().collect();
    assert!(parts[0].0 == Ground::Surface && Some(parts[1].1) == world.planet().part(rock));
    let RayHit { part, .. } = world
        .raycast(vec2(5.0, 9.0), vec2(5.0, 2.0), TERRAIN)
        .unwrap();
    assert_eq!(part, Some(rock));

    let id = world.spawn(ball(6.0, 5.8))?;
    assert!(world.unbury(id)? && near_point(world.entity(id).unwrap().pose.position, 6.0, 6.5));
    world.set_part_ignored(id, rock, true)?;
    assert!(world.is_part_ignored(id, rock) && !world.is_pair_ignored(id, Target::Surface));
    let other = world.spawn(ball(20.0, 9.0))?;
    world.set_pair_ignored(id, other, true)?;
    assert!(world.is_pair_ignored(other, id) && world.remove_rock(rock));
    assert_eq!(
        world.set_terrain_material(rock, ice),
        Err(Error::NoSuchRock)
    );
    assert_eq!(
        world.set_surface(&[FLAT[0], vec2(50.0, 0.0)]),
        Err(Error::SurfaceEndsMoved)
    );
    Ok(())
}

#[test]
fn impacts_contacts_and_drawing() -> Tested {
    let mut world = flat();
    let id = world.spawn(ball(5.0, 0.5).mass(2.0).velocity(-5.0 * Vec2::Y))?;
    world.step(DT)?;
    let &[
        Event::Hit(Collision {
            part,
            approach_speed,
            impulse,
            ..
        }),
    ] = world.events()
    else {
        panic!("{:?}", world.events())
    };
    assert_eq!(part, Some(Ground::Surface));
    assert!((4.9..5.3_f32).contains(&approach_speed) && (9.5..11.0_f32).contains(&impulse));
    (0..60).try_for_each(|_| world.step(DT))?;
    let Contact {
        other,
        part,
        point,
        normal,
        force,
        is_solid,
        ..
    } = world.contacts_of(id).next().unwrap();
    assert_eq!(
        (other, part, is_solid),
        (Target::Surface, Some(Ground::Surface), true)
    );
    assert!(
        near_point(point, 5.0, 0.0) && near_point(normal, 0.0, 1.0) && near_point(force, 0.0, 20.0)
    );

    let mut drawing = Drawing::default();
    world.draw_into(&mut drawing, DrawOptions::new())?;
    assert!(!drawing.lines.is_empty() && world.draw(DrawOptions::new())? == drawing);
    Ok(())
}

#[test]
fn joints() -> Tested {
    let mut world = flat();
    let arm = world.spawn(ball(5.0, 5.0).mass(1.0).rotating())?;
    let (surface, body): (BodyId, BodyId) = (world.body_id(Target::Surface)?, world.body_id(arm)?);
    assert_eq!(world.target_of(body), Some(Target::from(arm)));
    let def = JointDef::hinge(surface, body, vec2(5.0, 7.0));
    let (id, spare): (JointId, JointId) = (world.add_joint(def)?, world.add_joint(def)?);
    assert!(world.remove_joint(spare) && world.joints_of(arm) == vec![id]);
    assert!(world.joints().map(|(id, _): (JointId, &Joint)| id).eq([id]));
    world.change_joint(id, |hinge: HingeJoint| hinge.motor(0.0, 9.0))?;
    let state: JointState = world.joint_state(id).unwrap();
    assert!(near_point(state.anchors[1], 5.0, 7.0));
    world.set_joint(id, world.joint(id).unwrap().def().breaking_force(1.0))?;
    world.step(DT)?;
    assert!(matches!(world.events(), [Event::Broke(Breakage { joint, .. })] if *joint == id));
    Ok(())
}

#[test]
fn explosions() -> Tested {
    let mut world = flat();
    let (bomb, victim) = (world.spawn(ball(5.0, 5.0))?, world.spawn(ball(8.0, 5.0))?);
    let explosion = Explosion::new(vec2(5.0, 5.0), 4.0, 2.0)
        .falloff(1.0)
        .mask(Categories::ALL);
    let hits: Vec<BlastHit> = world.explode(explosion.shielded_by(TERRAIN).sparing(bomb))?;
    let [
        BlastHit {
            entity,
            point,
            distance,
            impulse,
            ..
        },
    ] = hits[..]
    else {
        panic!("{hits:?}")
    };
    assert!(entity == victim && near_point(point, 7.5, 5.0));
    assert!(near(distance, 2.5) && near_point(impulse, 2.0, 0.0));
    Ok(())
}

#[test]
fn movers() -> Tested {
    let mut world = flat();
    let id = world.spawn_mover(MoverDef::new(block()), Pose::at(5.0, 0.51))?;
    world.set_mover(id, MoverDef::new(disc()))?;
    world
        .turn_mover(id, Angle::degrees(90.0))
        .and(world.drop_through(id))?;
    world.walk(id, vec2(60.0, -1.0), DT)?;
    let mover: &Mover = world.mover(id).unwrap();
    assert!(near_point(mover.position(), 6.0, 0.5));
    assert_eq!(
        world.part_of(mover.ground().unwrap().party),
        Some(Ground::Surface)
    );
    assert_eq!(world.set_shape(id, block()), Err(Error::IsAMover));
    let other = world.spawn(ball(20.0, 9.0))?;
    assert_eq!(world.drop_through(other), Err(Error::NotAMover));
    Ok(())
}

#[test]
fn saving() -> Tested {
    const FIRST: EntityId = EntityId::from_number(0_u32);
    let mut world = flat();
    assert_eq!(serde_json::to_string(&world.spawn(ball(5.0, 5.0))?)?, "0");
    let bytes: Vec<u8> = world.to_bytes();
    assert_eq!(
        World::from_bytes(&bytes)?.entity(FIRST),
        world.entity(FIRST)
    );

    let refusal = |bytes: &[u8]| -> LoadError { World::from_bytes(bytes).unwrap_err() };
    assert_eq!(
        [
            refusal(b"no"),
            refusal(b"K14W\xff\0\0\0"),
            refusal(&bytes[..30])
        ],
        [
            LoadError::NotASave,
            LoadError::UnknownVersion(255_u32),
            LoadError::Damaged
        ]
    );
    let cause = PhysicsLoadError::WrongChecksum;
    assert_eq!(LoadError::from(cause), LoadError::Physics(cause));
    assert!(
        LoadError::Inconsistent("its rods")
            .to_string()
            .contains("its rods")
    );
    Ok(())
}
