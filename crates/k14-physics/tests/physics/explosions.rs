//! What an explosion strikes, and how hard.

use k14_physics::geom::Wrap;

use crate::*;

fn block(min: Vec2, max: Vec2) -> ColliderDef {
    let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
    ColliderDef::new(Shape::polygon(&corners).unwrap())
}

/// A body of unit squares at these cells, each cut in `cuts` by `cuts`.
fn of_cells(world: &mut Simulation, pose: Pose, cells: &[(i8, i8)], cuts: u8) -> BodyId {
    let body = world.add_body(BodyDef::new(BodyKind::Dynamic, pose));
    let (body, size) = (body.unwrap(), 1.0 / f32::from(cuts));
    for &(x, y) in cells {
        for part in 0..cuts * cuts {
            let within = vec2((part % cuts).into(), (part / cuts).into()) * size;
            let min = vec2(x.into(), y.into()) + within;
            world.add_collider(body, block(min, min + size)).unwrap();
        }
    }
    body
}

#[test]
fn the_push_goes_with_width_and_fades_over_the_falloff() {
    family(30, |dice| {
        let (radius, gap) = (dice.vary(0.5, 0.1..1.0), dice.vary(3.0, 0.1..5.0));
        let (away, per_length) = (
            Angle::radians(dice.vary(0.0, -3.0..3.0)),
            dice.any(-9.0..9.0),
        );
        let center = vec2(dice.any(-20.0..20.0), dice.any(-20.0..20.0));
        let at = center + away.direction() * (gap + radius);
        let mut world = world(0.0);
        let ball = world.add(free(at.x, at.y).mass(2.0), circle(radius));
        let blast = Explosion::new(center, 2.0, per_length).falloff(2.0);
        let hits = world.explode(blast).unwrap();

        let strength = ((4.0 - gap) / 2.0).clamp(0.0, 1.0);
        let impulse = away.direction() * (2.0 * radius * per_length * strength);
        assert_near(world.velocity(ball).distance(impulse / 2.0), 0.0, 1e-3);
        assert_near(world.spin(ball), 0.0, 1e-2);
        assert_eq!(hits.len(), usize::from(gap < 4.0));
        for hit in hits {
            assert_eq!(hit.party.body, ball);
            assert_near(hit.distance, gap, 1e-4);
            assert_near(hit.impulse.distance(impulse), 0.0, 2e-3);
            assert_near(
                hit.point.distance(center + away.direction() * gap),
                0.0,
                1e-4,
            );
        }
    });
}

#[test]
fn a_plank_struck_near_one_end_spins_and_only_its_width_in_reach_counts() {
    let mut world = world(0.0);
    let plank = world.add(free(0.0, 1.0).mass(1.0).inertia(10.0), rect(10.0, 0.1));
    world
        .explode(Explosion::new(vec2(9.0, 0.0), 2.0, 1.0))
        .unwrap();
    // From x = 7 to its end at 10, pushed at x = 9.
    assert_near(world.velocity(plank).distance(vec2(0.0, 3.0)), 0.0, 1e-4);
    assert_near(world.spin(plank), 2.7, 1e-4);
}

#[test]
fn a_body_is_pushed_alike_however_it_is_cut() {
    let bar: &[_] = &[(0, 0), (1, 0)];
    let ell: &[_] = &[(0, 0), (1, 0), (2, 0), (0, 1), (0, 2)];
    let cup: &[_] = &[(-1, 0), (0, 0), (1, 0), (-1, 1), (1, 1), (-1, 2), (1, 2)];
    family(120, |dice| {
        let cells = dice.pick(&[bar, ell, cup]);
        let pose = Pose::new(Vec2::ZERO, Angle::radians(dice.vary(0.0, -3.0..3.0)));
        let center = vec2(dice.vary(-2.0, -4.0..4.0), dice.vary(0.5, -4.0..4.0));
        let [whole, cut] = [1, dice.pick(&[2, 3, 5])].map(|cuts| {
            let mut world = world(0.0);
            let body = of_cells(&mut world, pose, cells, cuts);
            let blast = Explosion::new(center, 3.0, 10.0).falloff(5.0);
            assert_eq!(world.explode(blast).unwrap().len(), 1);
            world.velocity(body).extend(world.spin(body))
        });
        assert!(whole.length() > 0.01);
        assert_near(whole.distance(cut), 0.0, 0.02);
    });
}

#[test]
fn a_blast_on_the_axis_of_a_dumbbell_or_a_ring_favours_no_side() {
    let mut world = world(0.0);
    let dumbbell = of_cells(&mut world, Pose::IDENTITY, &[(-2, 0), (1, 0)], 1);
    let ring = [
        (-1, -1),
        (0, -1),
        (1, -1),
        (-1, 0),
        (1, 0),
        (-1, 1),
        (0, 1),
        (1, 1),
    ];
    let ring = of_cells(&mut world, Pose::at(50.0, 0.0), &ring, 1);
    for center in [vec2(0.0, -2.0), vec2(50.5, 0.5)] {
        assert_eq!(
            world
                .explode(Explosion::new(center, 9.0, 1.0))
                .unwrap()
                .len(),
            1
        );
    }
    assert!(world.velocity(dumbbell).y > 0.5);
    assert_near(
        world.velocity(dumbbell).x.abs() + world.spin(dumbbell).abs(),
        0.0,
        1e-4,
    );
    assert_near(
        world.velocity(ring).length() + world.spin(ring).abs(),
        0.0,
        1e-4,
    );
}

#[test]
fn a_blast_inside_a_body_or_on_its_outline_pushes_it_as_hard_as_one_beside_it() {
    for (x, expected) in [(0.0, 1.0), (0.2, -1.0), (-0.5, 1.0), (0.5, -1.0)] {
        for collider in [rect(0.5, 0.5), circle(0.5)] {
            let mut world = world(0.0);
            let body = world.add(free(0.0, 0.0).mass(1.0), collider);
            let blast = Explosion::new(vec2(x, 0.0), 2.0, 1.0).shielded_by(Categories::ALL);
            assert_eq!(world.explode(blast).unwrap()[0].distance, 0.0);
            assert_eq!(
                (world.velocity(body), world.spin(body)),
                (vec2(expected, 0.0), 0.0)
            );
        }
    }
}

#[test]
fn it_strikes_only_solid_dynamic_colliders_that_the_filter_admits_nearest_first() {
    let mut world = world(0.0);
    let debris = Categories::from_bits(2);
    let piece = || circle(0.2).categories(debris);
    let far = world.add(free(3.0, 0.0).bullet(), piece());
    let near = world.add(free(0.0, 1.0).user_data(7), piece());
    let bomb = world.add(free(0.0, 0.0), piece());
    world.add(free(-1.0, 0.0), circle(0.2));
    world.add(free(-2.0, 0.0), piece().sensor());
    world.add(fixed(0.0, -1.0), piece());
    world.add(BodyDef::new(BodyKind::Kinematic, vec2(0.0, -2.0)), piece());
    // Its box is in the blast's, but it is not in reach.
    world.add(free(3.5, 3.5), piece());
    let blast = Explosion::new(Vec2::ZERO, 4.0, 1.0).filter(QueryFilter::new(debris).skip(bomb));
    let hits = world.explode(blast).unwrap();
    let struck: Vec<_> = hits
        .iter()
        .map(|it| (it.party.body, it.party.body_data))
        .collect();
    assert_eq!(struck, [(near, 7), (far, 0)]);
    for (id, body) in world.bodies() {
        assert_eq!(body.velocity() != Vec2::ZERO, id == near || id == far);
    }
}

#[test]
fn a_wall_shelters_what_it_hides() {
    // The crate's face is from y = -1 to 1, twice as far away as the wall.
    for (wall_top, exposed) in [(-2.0, 1.0), (0.05, 4.0 / 9.0), (2.0, 0.0)] {
        let mut world = world(0.0);
        let target = world.add(free(5.0, 0.0).mass(1.0), rect(1.0, 1.0));
        let bomb = world.add(free(0.0, 0.0), circle(0.1));
        world.add(fixed(0.0, 0.0), chain([(2.0, -9.0), (2.0, wall_top)]));
        world.add(fixed(1.0, 0.0), rect(0.1, 5.0).sensor());
        let blast = Explosion::new(Vec2::ZERO, 9.0, 1.0);
        let blast = blast.filter(QueryFilter::new(Categories::ALL).skip(bomb));
        assert_eq!(
            world.clone().explode(blast).unwrap()[0].impulse,
            vec2(2.0, 0.0)
        );
        let hits = world.explode(blast.shielded_by(Categories::ALL)).unwrap();
        assert_eq!(hits.len(), usize::from(exposed > 0.0));
        assert_near(world.velocity(target).x, 2.0 * exposed, 1e-4);
        assert_eq!(world.spin(target) < 0.0, wall_top == 0.05);
    }
}

#[test]
fn the_floor_does_not_shelter_a_crate_from_a_shell_that_bursts_on_it() {
    let mut world = on_ground();
    let target = world.add(free(3.0, 0.5).mass(1.0), rect(0.5, 0.5));
    let beneath = world.add(free(0.0, -3.0).gravity_scale(0.0), circle(0.5));
    world.run(60);
    let blast = Explosion::new(Vec2::ZERO, 5.0, 1.0).shielded_by(Categories::ALL);
    assert_eq!(world.explode(blast).unwrap().len(), 1);
    assert_near(world.velocity(target).x, 1.0, 0.01);
    assert!(!world.is_asleep(target) && world.is_asleep(beneath));
}

#[test]
fn it_reaches_across_the_seam_and_strikes_each_body_once() {
    family(30, |dice| {
        let wrap = Wrap::new(0.0, 20.0).unwrap();
        let (x, laps) = (dice.vary(19.5, 17.0..23.0), dice.pick(&[0.0, -3.0, 2.0]));
        let (radius, offset) = (dice.pick(&[4.0, 1e6]), dice.vary(1.0, -3.0..3.0));
        let [plain, wrapped] = [(Wrap::NONE, 0.0), (wrap, laps)].map(|(wrap, laps)| {
            let mut world = Simulation::new(Settings::new(Vec2::ZERO).wrap(wrap)).unwrap();
            let body = of_cells(&mut world, Pose::at(x + offset, 1.0), &[(-1, 0), (0, 0)], 2);
            world.add(fixed(x, 0.5), rect(0.1, 0.1));
            let blast = Explosion::new(vec2(x + 20.0 * laps, 0.0), radius, 1.0);
            let hits = world.explode(blast.shielded_by(Categories::ALL)).unwrap();
            assert_eq!(hits.len(), 1);
            world.velocity(body).extend(world.spin(body))
        });
        assert_near(plain.distance(wrapped), 0.0, 1e-3);
    });
}

#[test]
fn a_blast_of_no_strength_reports_but_wakes_nothing() {
    let mut world = world(0.0);
    let body = world.add(free(1.0, 0.0), circle(0.5));
    world.run(60);
    let hits = world.explode(Explosion::new(Vec2::ZERO, 2.0, 0.0)).unwrap();
    assert!(hits.len() == 1 && world.is_asleep(body));
}

#[test]
fn nonsense_is_refused_by_name_and_pushes_nothing() {
    let mut world = world(0.0);
    world.add(free(1.0, 0.0), circle(0.5));
    world.add(free(0.0, 2.0).mass(1e-9), circle(0.5));
    for (blast, name) in [
        (Explosion::new(Vec2::NAN, 1.0, 1.0), "centre"),
        (Explosion::new(Vec2::ZERO, -1.0, 1.0), "radius"),
        (
            Explosion::new(Vec2::ZERO, 1.0, 1.0).falloff(-1.0),
            "falloff",
        ),
        (
            Explosion::new(Vec2::ZERO, 1.0, f32::NAN),
            "impulse per length",
        ),
        (
            Explosion::new(Vec2::ZERO, 3.0, 1e6),
            "the resulting velocity",
        ),
    ] {
        assert!(
            world
                .explode(blast)
                .unwrap_err()
                .to_string()
                .starts_with(name)
        );
        assert_eq!(top_speed(&world), 0.0);
    }
}
