//! Changing entities and joints once they are made.

use k14_geom::Angle;
use k14_world::*;

use super::*;

#[test]
fn what_is_set_later_reads_and_acts_as_what_is_given_at_first() {
    let mut world = flat_world(10.0);
    let (categories, mask) = (Categories::from_bits(8), !Categories::from_bits(8));
    let def = block(5.0, 3.0)
        .density(3.0)
        .friction(0.2)
        .restitution(0.5)
        .rolling_resistance(0.1)
        .surface_speed(1.0);
    let def = def
        .gravity_scale(0.5)
        .damping(0.1, 0.2)
        .rotating()
        .bullet()
        .fast_rotation()
        .never_sleeping();
    let def = def
        .inertia(2.0)
        .center_of_mass(vec2(0.25, 0.0))
        .categories(categories)
        .mask(mask);
    let given = world.spawn(def).unwrap();
    let set = world
        .spawn(post(5.0, 3.0).one_way(Vec2::Y).intangible())
        .unwrap();
    world.set_movement(set, Movement::Free).unwrap();
    world.set_intangible(set, false).unwrap();
    world
        .set_shape(set, Shape::rect(Vec2::splat(0.5)).unwrap())
        .unwrap();
    world.set_density(set, 3.0).unwrap();
    world
        .set_material(set, world.material(given).unwrap())
        .unwrap();
    world.set_gravity_scale(set, 0.5).unwrap();
    world.set_damping(set, 0.1, 0.2).unwrap();
    world.set_rotating(set, true).unwrap();
    world.set_bullet(set, true).unwrap();
    world.set_fast_rotation(set, true).unwrap();
    world.set_can_sleep(set, false).unwrap();
    world.set_inertia(set, 2.0).unwrap();
    world.set_center_of_mass(set, vec2(0.25, 0.0)).unwrap();
    world.set_filter(set, categories, mask).unwrap();
    let material = Material::new()
        .friction(0.2)
        .restitution(0.5)
        .rolling_resistance(0.1)
        .surface_speed(1.0);
    for id in [given, set] {
        world.apply_angular_impulse(id, 1.0).unwrap();
        let body = world.body(id).unwrap();
        assert_eq!(
            (body.mass(), body.inertia(), body.angular_velocity()),
            (3.0, 2.0, 0.5)
        );
        assert!(body.is_bullet() && body.has_fast_rotation() && !body.can_sleep());
        assert_eq!(world.velocity_at(id, vec2(7.25, 3.0)), Some(Vec2::Y));
        assert_eq!(world.material(id), Some(material));
        assert_eq!(world.entity(id).unwrap().categories, categories);
    }
    let seen = world.peek(Vec2::ZERO, Angle::degrees(0.0), Angle::degrees(360.0), 9.0);
    assert_eq!(seen.unwrap().len(), 2);
    run(&mut world, 120);
    assert_near_point(position(&world, set), position(&world, given), 0.01);

    world.set_outline(set, &slab(0.0, 0.0, 2.0, 3.0)).unwrap();
    assert_near(world.body(set).unwrap().mass(), 18.0, 1e-3);
    world.set_mass(set, 4.0).unwrap();
    assert_eq!(world.body(set).unwrap().mass(), 4.0);
}

#[test]
fn nonsense_is_refused_and_any_number_is_a_safe_id() {
    let mut world = flat_world(10.0);
    let id = world.spawn(ball(0.0, 3.0).one_way(Vec2::Y)).unwrap();
    let marker = world.spawn(EntityDef::marker(Vec2::ZERO)).unwrap();
    let before = world.material(id);
    assert!(
        world
            .set_material(id, Material::new().restitution(2.0))
            .is_err()
    );
    assert!(world.set_density(id, -1.0).is_err());
    assert_eq!(
        (world.material(id), world.body(id).unwrap().mass()),
        (before, 1.0)
    );
    assert_eq!(
        world.set_material(marker, Material::new()),
        Err(Error::NoShape)
    );
    assert_eq!(EntityId::from_number(id.number()), id);
    assert_eq!(
        world.set_mass(EntityId::from_number(u32::MAX), 1.0),
        Err(Error::NoSuchEntity)
    );
    assert!(world.set_substeps(0).is_err() && world.set_bounce_threshold(f32::NAN).is_err());
    world.set_substeps(8).unwrap();
    world.set_bounce_threshold(0.5).unwrap();
    assert_eq!((world.substeps(), world.bounce_threshold()), (8, 0.5));
}

#[test]
fn an_entity_that_starts_asleep_hangs_until_it_is_woken() {
    let mut world = drowsy_world();
    let id = world.spawn(ball(5.0, 5.0).asleep()).unwrap();
    run(&mut world, 30);
    assert_eq!(position(&world, id), vec2(5.0, 5.0));
    world.wake(id).unwrap();
    run(&mut world, 30);
    assert_near(position(&world, id).y, 3.75, 0.05);
    assert_eq!(world.put_to_sleep(id), Ok(true));
    world.set_sleeping(false);
    assert!(!world.sleeping() && !is_asleep(&world, id));
}

#[test]
fn a_hinge_is_driven_read_and_changed() {
    let mut world = flat_world(0.0);
    let door = world.spawn(block(-19.0, 5.0).rotating()).unwrap();
    let ends = [
        world.body_id(Target::Surface).unwrap(),
        world.body_id(door).unwrap(),
    ];
    let hinge = JointDef::hinge(ends[0], ends[1], vec2(59.5, 5.0)).limits(0.0, 4.5);
    let hinge = world.add_joint(hinge).unwrap();
    world
        .change_joint(hinge, |it: HingeJoint| it.motor(2.0, 500.0))
        .unwrap();
    run(&mut world, 240);
    assert_near(
        world.joint_state(hinge).unwrap().angle.to_radians(),
        4.5,
        0.01,
    );
    let wrong = world.change_joint(hinge, |it: WeldJoint| it);
    assert!(matches!(
        wrong,
        Err(Error::Physics(PhysicsError::WrongKind(_)))
    ));
}

#[test]
fn a_joint_reports_its_load_and_breaks_with_one_event() {
    let mut world = flat_world(10.0);
    let hook = world.spawn(post(5.0, 9.0)).unwrap();
    let load = world.spawn(ball(5.0, 7.0).mass(3.0)).unwrap();
    world.join(hook, load, 2.0).unwrap();
    let rod = world.joints_of(load)[0];
    run(&mut world, 60);
    assert_near(world.joint(rod).unwrap().force().y, 30.0, 0.1);
    let weak = world.joint(rod).unwrap().def().breaking_force(25.0);
    world.set_joint(rod, weak).unwrap();
    let events = run(&mut world, 30);
    let [Event::Broke(breakage)] = events[..] else {
        panic!("{events:?}");
    };
    assert_eq!(breakage.joint, rod);
    assert_eq!(world.target_of(breakage.bodies[1]), Some(load.into()));
    assert!(!world.are_joined(hook, load) && position(&world, load).y < 6.0);
}
