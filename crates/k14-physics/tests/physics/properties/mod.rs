//! Reading and changing what a body was made with.

mod asleep;

use k14_physics::geom::Wrap;

use crate::*;

type Setter = fn(&mut Simulation, BodyId) -> Result<(), Error>;
type Definer = fn(BodyDef) -> BodyDef;

/// Each property, as a definition sets it and as a call does. The first body is the ground.
fn changes() -> [(Definer, Setter); 10] {
    [
        (
            |it| it.gravity_scale(0.5),
            |world, id| world.set_gravity_scale(id, 0.5),
        ),
        (
            |it| it.damping(1.0, 2.0),
            |world, id| world.set_damping(id, 1.0, 2.0),
        ),
        (|it| it.mass(7.0), |world, id| world.set_mass(id, 7.0)),
        (|it| it.inertia(3.0), |world, id| world.set_inertia(id, 3.0)),
        (
            |it| it.local_center_of_mass(Vec2::Y),
            |world, id| world.set_local_center_of_mass(id, Vec2::Y),
        ),
        (BodyDef::fixed_rotation, |world, id| {
            world.set_fixed_rotation(id, true)
        }),
        (BodyDef::fast_rotation, |world, id| {
            world.set_fast_rotation(id, true)
        }),
        (BodyDef::bullet, |world, id| world.set_bullet(id, true)),
        (BodyDef::never_sleeping, |world, id| {
            world.set_can_sleep(id, false)
        }),
        (
            |it| it.ignoring(BodyId::from_bits(0)),
            |world, id| world.set_ignored(id, BodyId::from_bits(0)),
        ),
    ]
}

fn properties_of(world: &Simulation, id: BodyId) -> impl PartialEq + std::fmt::Debug + use<> {
    let it = world.body(id).unwrap();
    (
        (
            it.gravity_scale(),
            it.linear_damping(),
            it.angular_damping(),
        ),
        (
            it.fixed_mass(),
            it.fixed_inertia(),
            it.fixed_center_of_mass(),
        ),
        (it.mass(), it.inertia(), it.local_center_of_mass()),
        (it.has_fixed_rotation(), it.has_fast_rotation()),
        (it.is_bullet(), it.can_sleep(), it.ignored()),
    )
}

#[test]
fn a_property_set_later_reads_and_acts_as_one_set_at_creation() {
    for (define, set) in changes() {
        let def = BodyDef::new(
            BodyKind::Dynamic,
            Pose::new(Vec2::Y * 2.0, Angle::radians(0.4)),
        );
        let [mut early, mut late] = [on_ground(), on_ground()];
        let id = early.add(define(def), rect(0.5, 0.25));
        late.add(def, rect(0.5, 0.25));
        assert_ne!(properties_of(&early, id), properties_of(&late, id));
        set(&mut late, id).unwrap();
        assert_eq!(properties_of(&early, id), properties_of(&late, id));
        early.run(60);
        late.run(60);
        assert_near(early.at(id).distance(late.at(id)), 0.0, 1e-3);
    }
}

#[test]
fn a_change_wakes_without_ending_touches_and_the_same_again_wakes_nothing() {
    // The last lets it through the ground.
    for (_, set) in &changes()[..9] {
        let mut world = on_ground();
        let [id, _] = [0.5, 1.5].map(|y| world.add(free(0.0, y), rect(0.5, 0.5)));
        world.run(60);
        assert!(world.is_asleep(id));
        set(&mut world, id).unwrap();
        assert!(!world.is_asleep(id));
        assert_eq!(world.run(120), []);
        let can_sleep = world.body(id).unwrap().can_sleep();
        set(&mut world, id).unwrap();
        world.set_kind(id, BodyKind::Dynamic).unwrap();
        world.set_user_data(id, 9).unwrap();
        world.apply_angular_impulse(id, 0.0).unwrap();
        assert_eq!(world.is_asleep(id), can_sleep);
        assert_eq!(
            world.containing(Vec2::Y * 0.5, Categories::ALL)[0].body_data,
            9
        );
    }
}

#[test]
fn nonsense_is_refused_by_name_and_changes_nothing() {
    let mut world = on_ground();
    let id = world.add(free(0.0, 0.5), rect(0.5, 0.5));
    let gone = world.add_body(free(0.0, 9.0)).unwrap();
    world.remove_body(gone);
    world.run(60);
    let before = properties_of(&world, id);
    for (result, name) in [
        (world.set_gravity_scale(id, f32::NAN), "gravity scale"),
        (world.set_damping(id, 1.0, -1.0), "angular damping"),
        (world.set_mass(id, 0.0), "mass"),
        (world.set_mass(id, f32::from_bits(u32::MAX)), "mass"),
        (world.set_inertia(id, f32::INFINITY), "inertia"),
        (
            world.set_local_center_of_mass(id, Vec2::NAN),
            "centre of mass",
        ),
        (world.set_ignored(id, gone), "that ignored body"),
        (world.apply_angular_impulse(id, f32::NAN), "angular impulse"),
        (
            world.add_body(free(0.0, 0.0).inertia(-1.0)).map(drop),
            "inertia",
        ),
        (
            world
                .add_body(free(0.0, 0.0).asleep().velocity(Vec2::Y))
                .map(drop),
            "velocity",
        ),
    ] {
        assert!(result.unwrap_err().to_string().starts_with(name), "{name}");
    }
    assert_eq!(properties_of(&world, id), before);
    assert!(world.is_asleep(id));
    for (_, set) in changes() {
        assert_eq!(set(&mut world, gone), Err(Error::Stale("body")));
    }
}

#[test]
fn fixed_mass_properties_outlast_colliders_and_kinds_until_they_are_given_up() {
    let mut world = world(0.0);
    let id = world.add(fixed(3.0, 0.0), rect(1.0, 0.5).density(3.0));
    let mass_of = |world: &Simulation| {
        let body = world.body(id).unwrap();
        vec2(body.mass(), body.inertia())
    };
    world.set_mass(id, 12.0).unwrap();
    world.set_local_center_of_mass(id, Vec2::X).unwrap();
    world.set_kind(id, BodyKind::Dynamic).unwrap();
    // m (w² + h²) / 12 about the middle, and m d² more about a point d from there.
    assert_near(mass_of(&world).distance(vec2(12.0, 5.0 + 12.0)), 0.0, 1e-4);
    assert_eq!(world.body(id).unwrap().center_of_mass(), vec2(4.0, 0.0));
    world.set_inertia(id, 2.0).unwrap();
    let extra = world.add_collider(id, circle(1.0)).unwrap();
    assert_near(mass_of(&world).distance(vec2(12.0, 2.0)), 0.0, 1e-4);
    world.remove_collider(extra);
    world.set_mass(id, None).unwrap();
    world.set_inertia(id, None).unwrap();
    world.set_local_center_of_mass(id, None).unwrap();
    assert_near(mass_of(&world).distance(vec2(6.0, 2.5)), 0.0, 1e-4);
    assert_eq!(world.at(id), vec2(3.0, 0.0));
}

#[test]
fn a_resting_body_that_is_made_far_lighter_or_heavier_is_not_thrown() {
    family(20, |dice| {
        let mut world = on_ground();
        let stack = [0.5, 1.5].map(|y| world.add(free(0.0, y).mass(100.0), rect(0.5, 0.5)));
        world.run(dice.pick(&[20, 60]));
        let mass = dice.pick(&[0.1, 1.0, 1e4]);
        for &id in &stack[dice.pick(&[0, 1])..] {
            world.set_mass(id, mass).unwrap();
        }
        for _ in 0..30 {
            assert_eq!(world.run(1), []);
            assert!(top_speed(&world) < 0.3, "{}", top_speed(&world));
        }
    });
}

#[test]
fn a_body_made_a_bullet_in_flight_hits_what_it_would_have_jumped_over() {
    for (was_bullet, is_bullet) in [(false, true), (true, false)] {
        let mut world = world(0.0);
        let plate = world.add(free(12.0, 0.0), rect(0.05, 1.0));
        let def = free(0.0, 0.0).velocity(vec2(300.0, 0.0));
        let shot = world.add(if was_bullet { def.bullet() } else { def }, circle(0.1));
        world.run(1);
        world.set_bullet(shot, is_bullet).unwrap();
        world.run(3);
        assert_eq!(world.velocity(plate).x > 1.0, is_bullet);
    }
}

#[test]
fn either_body_can_start_and_stop_ignoring_the_other() {
    for is_shelf_asking in [false, true] {
        let mut world = on_ground();
        let shelf = world.add(fixed(0.0, 0.9), rect(5.0, 0.1));
        let [id, other] = [0.0, 3.0].map(|x| world.add(free(x, 1.25), rect(0.25, 0.25)));
        let (asker, asked) = if is_shelf_asking {
            (shelf, id)
        } else {
            (id, shelf)
        };
        world.run(60);
        world.set_ignored(asker, asked).unwrap();
        assert!(matches!(world.run(5)[..], [Event::Ended(_)]));
        assert!(world.at(id).y < 1.22 && world.is_asleep(other));
        world.set_ignored(asker, None).unwrap();
        assert!(matches!(world.run(60)[..], [Event::Began(_)]));
        assert_near(world.at(id).y, 1.25, 0.01);
    }
}

#[test]
fn an_angular_impulse_spins_a_body_until_its_rotation_is_fixed() {
    let wrap = Wrap::new(0.0, 20.0).unwrap();
    let mut world = Simulation::new(Settings::new(Vec2::ZERO).wrap(wrap)).unwrap();
    let id = world.add(free(19.5, 0.0).inertia(2.0).velocity(Vec2::X), circle(1.0));
    world.apply_angular_impulse(id, 6.0).unwrap();
    assert_eq!(world.velocity_at(id, vec2(0.5, 0.0)), Some(vec2(1.0, 3.0)));
    world.set_fixed_rotation(id, true).unwrap();
    world.apply_angular_impulse(id, 6.0).unwrap();
    assert_eq!(world.spin(id), 0.0);
    world.set_fixed_rotation(id, false).unwrap();
    world.apply_angular_impulse(id, -2.0).unwrap();
    assert_eq!(world.spin(id), -1.0);
}

#[test]
fn only_a_live_bodys_number_names_a_body() {
    let mut world = world(0.0);
    let ids = [(); 3].map(|()| world.add_body(free(0.0, 0.0)).unwrap());
    world.remove_body(ids[0]);
    world.remove_body(ids[1]);
    let live = [ids[2], world.add_body(free(0.0, 0.0)).unwrap()];
    let parts = [0, 1, 2, 3, u64::from(u32::MAX)];
    for bits in parts
        .into_iter()
        .flat_map(|high| parts.map(|low| high << 32 | low))
    {
        let id = BodyId::from_bits(bits);
        assert_eq!(id.to_bits(), bits);
        assert_eq!(world.clone().remove_body(id), live.contains(&id));
    }
}
