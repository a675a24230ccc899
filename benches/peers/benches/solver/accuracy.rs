//! Bullets that miss, and rods that lose energy.

use k14_benches::scenes::{BULLET_SPEED, DT, Part, Plan, Rod, Scene};
use k14_geom::{Angle, Rotation, Vec2, vec2};
use k14_physics::BodyKind;

use crate::engines::{BUILDERS, Builder, Engine};
use crate::figure::print_figures;

/// In how many of 1000 shots a bullet is turned aside by a target that meets it at the origin, this
/// far off centre.
fn hits(build: Builder, target: &Plan, [least, most]: [f32; 2]) -> f32 {
    let rng = &mut fastrand::Rng::with_seed(14);
    let is_hit = |_: &u16| {
        let angle = Angle::degrees(rng.f32() * 360.0);
        let time = (2.0 + rng.f32()) * DT;
        let turn = Rotation::from(angle);
        let aside = least + (most - least) * rng.f32();
        let aimed = |plan: &Plan| Plan {
            angle,
            position: turn.apply(plan.position - plan.velocity * time),
            velocity: turn.apply(plan.velocity),
            ..plan.clone()
        };
        let bodies = vec![
            aimed(target),
            aimed(&Plan::bullet(vec2(0.0, aside), vec2(BULLET_SPEED, 0.0))),
        ];
        let fired = bodies[1].velocity;
        let mut engine = build(&Scene {
            bodies,
            ..Scene::default()
        });
        // Any change counts, even if the bullet then bounces a second time and ends up on the far
        // side.
        for _ in 0..6 {
            engine.step();
            if engine.velocity(1).distance(fired) > 0.01 {
                return true;
            }
        }
        false
    };
    (0..1000).filter(is_hit).count() as f32
}

/// The part of the energy lost in a minute, comparing means over 6 s, and the worst error in
/// length.
fn swing(engine: &mut dyn Engine, scene: &Scene) -> (f32, f32) {
    let mut error = 0f32;
    let mut mean_energy = |steps: usize| {
        let mut total = 0.0;
        for _ in 0..steps {
            engine.step();
            error = error.max((engine.position(0).distance(engine.position(1)) - 2.0).abs());
            // Masses are in units of the pivot's.
            let bob = scene.bodies[1].density;
            let speed_squared = engine.velocity(0).distance_squared(engine.velocity(1));
            let reduced_mass = if scene.bodies[0].kind == BodyKind::Static {
                bob
            } else {
                bob / (1.0 + bob)
            };
            total += 0.5 * reduced_mass * speed_squared
                + bob * scene.gravity * (2.0 + engine.position(1).y - engine.position(0).y);
        }
        total / steps as f32
    };
    let first = mean_energy(360);
    mean_energy(3240);
    let last = mean_energy(360);
    (1.0 - last / first, error)
}

pub fn report() {
    println!("\nBullets at 300 m/s, of 1000");
    let plate = |velocity| Plan {
        velocity,
        ..Plan::new(
            BodyKind::Kinematic,
            Vec2::ZERO,
            Part::Rect(Vec2::ZERO, vec2(0.05, 1.0)),
        )
    };
    let approaching = plate(vec2(-60.0, 0.0));
    let oncoming = Plan::bullet(Vec2::ZERO, vec2(-BULLET_SPEED, 0.0));
    for (name, target, reach) in [
        ("an approaching plate", &approaching, 0.95),
        ("a crossing plate", &plate(vec2(0.0, 60.0)), 0.95),
        ("another bullet", &oncoming, 0.05),
    ] {
        print_figures(
            &format!("missed {name}"),
            BUILDERS.map(|build| 1000.0 - hits(build, target, [-reach, reach])),
        );
    }
    print_figures(
        "false hits at 0.03 m clearance",
        BUILDERS.map(|build| hits(build, &approaching, [1.08; 2])),
    );

    println!("\nA 2 m rod for 60 s");
    let ball = |kind, position| Plan::new(kind, position, Part::Circle(0.1));
    let bob = ball(BodyKind::Dynamic, vec2(3f32.sqrt(), -1.0));
    let spinner = |x: f32| Plan {
        velocity: vec2(0.0, 3.0 * x),
        ..ball(BodyKind::Dynamic, vec2(x, 0.0))
    };
    let hovering = Plan {
        gravity_scale: -100.0,
        ..ball(BodyKind::Dynamic, Vec2::ZERO)
    };
    for (name, gravity, bodies) in [
        (
            "pendulum",
            10.0,
            vec![ball(BodyKind::Static, Vec2::ZERO), bob.clone()],
        ),
        ("free spin", 0.0, vec![spinner(-1.0), spinner(1.0)]),
        (
            "towing 100 times the mass",
            10.0,
            vec![
                hovering,
                Plan {
                    density: 100.0,
                    ..bob
                },
            ],
        ),
    ] {
        let scene = Scene {
            gravity,
            bodies,
            rods: vec![Rod {
                a: 0,
                b: 1,
                length: 2.0,
            }],
            ..Scene::default()
        };
        let results = BUILDERS.map(|build| swing(&mut *build(&scene), &scene));
        print_figures(
            &format!("{name}: energy lost, %"),
            results.map(|(lost, _)| 100.0 * lost),
        );
        print_figures(
            &format!("{name}: length error, mm"),
            results.map(|(_, error)| 1000.0 * error),
        );
    }
}
