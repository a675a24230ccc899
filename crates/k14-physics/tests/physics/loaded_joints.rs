//! Joints under loads far beyond their bodies' weights.

use crate::*;

/// The length of each joint now.
fn lengths(world: &Simulation) -> impl Iterator<Item = f32> {
    world.joints().map(|(_, joint)| {
        let [a, b] = [0, 1].map(|end| {
            let pose = world.body(joint.bodies()[end]).unwrap().pose();
            pose.to_world(joint.anchors()[end])
        });
        a.distance(b)
    })
}

/// Level planks on rods between their ends, from one fixed point to another.
fn bridge(masses: &[f32], half: Vec2, rod: f32) -> Simulation {
    let mut world = world(10.0);
    let pitch = 2.0 * half.x + rod;
    let mut last = world.add_body(fixed(0.0, 0.0)).unwrap();
    for place in 0..=masses.len() {
        let x = pitch * (place + 1) as f32;
        let next = match masses.get(place) {
            Some(&mass) => world.add(free(x, 0.0).mass(mass), rect(half.x, half.y)),
            None => world.add_body(fixed(x, 0.0)).unwrap(),
        };
        let def = JointDef::rod(last, next, rod).anchors(vec2(half.x, 0.0), vec2(-half.x, 0.0));
        world.add_joint(def).unwrap();
        last = next;
    }
    world
}

#[test]
fn a_bridge_sags_and_settles() {
    family(16, |dice| {
        let half = vec2(dice.vary(0.5, 0.25..1.0), dice.vary(0.125, 0.05..0.2));
        let rod = dice.vary(0.1, 0.02..0.4);
        let count = dice.pick(&[50, 5, 20, 80]);
        let heavy = dice.vary(100.0, 10.0..1000.0);
        for masses in [vec![1.0; count], vec![1.0, heavy]] {
            let mut world = bridge(&masses, half, rod);
            let weight = 10.0 * masses.iter().sum::<f32>();
            let span = masses.len() as f32 * (2.0 * half.x + rod);
            for step in 0..900 {
                world.run(1);
                let found = energy(&world);
                assert!(found < 0.002 * weight, "{found} J at step {step}");
                assert!(
                    found > -0.1 * span * weight,
                    "it has fallen, at step {step}"
                );
            }
            assert!(
                top_speed(&world) < 0.5,
                "{} m/s with {}",
                top_speed(&world),
                masses.len()
            );
            let longest = lengths(&world).fold(0.0, geom::greater);
            assert!(longest < rod + 0.01, "{longest} for {rod}");
        }
    });
}

#[test]
fn a_hub_on_stiff_springs_stays_as_it_was_nudged() {
    family(40, |dice| {
        let (count, hertz) = (
            dice.pick(&[16, 2, 3, 8, 64_u8]),
            dice.vary(30.0, 1.0..300.0),
        );
        let (radius, hub_radius) = (dice.vary(2.0, 0.5..3.0), dice.pick(&[0.0, 0.3]));
        let mut world = world(0.0);
        let nudge = Angle::degrees(dice.any(0.0..360.0)).direction() * 0.3;
        let hub = world.add(free(0.0, 0.0).velocity(nudge), circle(0.3));
        for i in 0..count {
            let out = Angle::degrees(360.0 * f32::from(i) / f32::from(count)).direction();
            let pin = world
                .add_body(BodyDef::new(BodyKind::Static, out * radius))
                .unwrap();
            let anchor = out.perp() * hub_radius;
            let def = JointDef::spring(hub, pin, (out * radius).distance(anchor), hertz, 0.0);
            world.add_joint(def.anchors(anchor, Vec2::ZERO)).unwrap();
        }
        for step in 0..600 {
            world.run(1);
            assert!(
                top_speed(&world) < 0.4,
                "{} at step {step}",
                top_speed(&world)
            );
        }
    });
}

#[test]
fn a_chain_with_a_heavy_weight_hardly_stretches() {
    family(24, |dice| {
        let (count, rod) = (dice.pick(&[12, 3, 6, 30_u8]), dice.vary(0.5, 0.2..1.0));
        let weight = dice.vary(100.0, 10.0..1000.0);
        let is_rope = dice.pick(&[false, true]);
        let mut world = world(10.0);
        let mut last = world.add_body(fixed(0.0, 0.0)).unwrap();
        for i in 1..=count {
            let def = free(rod * f32::from(i), 0.0).mass(if i == count { weight } else { 1.0 });
            let link = world.add(def, circle(0.05));
            let least = if is_rope { 0.0 } else { rod };
            world
                .add_joint(JointDef::rope(last, link, least, rod))
                .unwrap();
            last = link;
        }
        let length = rod * f32::from(count);
        for step in 0..600 {
            world.run(1);
            let stretch = lengths(&world).fold(0.0, geom::greater) / rod - 1.0;
            assert!(stretch < 0.02, "{stretch} at step {step}");
            let gained = energy(&world) / (10.0 * weight * length);
            assert!(gained < 0.01, "{gained} at step {step}");
        }
    });
}

/// Here they cannot hold, but they must give way quietly.
#[test]
fn no_joint_adds_energy_at_any_mass_ratio_or_step() {
    family(60, |dice| {
        let mut mass = || dice.pick(&[1e-3, 1.0, 1.0, 1e3, 1e6]);
        let masses = [mass(), mass(), mass(), mass()];
        let rod = dice.pick(&[0.001, 0.1, 1.0]);
        let mut world = bridge(&masses, vec2(0.5, 0.1), rod);
        if dice.pick(&[false, true]) {
            let (last, _) = world.joints().last().unwrap();
            world.remove_joint(last);
        }
        let scale = 10.0 * masses.iter().sum::<f32>() * (4.0 + 4.0 * rod);
        let dt = dice.pick(&[DT, 1e-3, 1.0 / 30.0, 0.1]);
        for step in 0..200 {
            world.step(dt).unwrap();
            assert!(
                energy(&world) < 0.01 * scale,
                "{} of {scale} at {step} {dt} {masses:?} {rod}",
                energy(&world)
            );
        }
    });
}

#[test]
fn a_rod_gives_nothing_to_a_body_that_whirls() {
    family(20, |dice| {
        let mut world = world(0.0);
        let pivot = world.add_body(fixed(0.0, 0.0)).unwrap();
        let half = dice.vary(0.5, 0.2..0.8);
        let def = BodyDef::new(BodyKind::Dynamic, vec2(1.0 + half, 0.0))
            .angular_velocity(dice.vary(60.0, 25.0..80.0));
        let plank = world.add(def, rect(half, 0.1));
        let rod = JointDef::rod(pivot, plank, 1.0).anchors(Vec2::ZERO, vec2(-half, 0.0));
        world.add_joint(rod).unwrap();
        let start = energy(&world);
        let dt = dice.pick(&[DT, 2.0 * DT]);
        for step in 0..120 {
            world.step(dt).unwrap();
            let part = energy(&world) / start;
            assert!(part < 1.01, "{part} at {step}");
        }
    });
}
