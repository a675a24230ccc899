//! k14's solver beside Box2D and rapier2d: speed, with each engine's quality under it.

mod accuracy;
mod engines;
mod random;

use std::process::ExitCode;

use engines::{BUILDERS, Builder, Engine, NAMES};
use k14_benches::scenes::{BULLET_SPEED, DT, ROOM, Rod, Scene};
use k14_geom::{Shape, Vec2, penetration};
use k14_peers::{Report, best_of, is_wanted, on_threads, seconds};

const ROUNDS: usize = 3;

/// Steps between judgements.
const JUDGE_EVERY: usize = 10;

/// One measure of how well an engine did. Less is better.
struct Figure {
    name: &'static str,
    value: f32,
    /// The most that k14 may have; `None` for no worse than Box2D.
    limit: Option<f32>,
}

fn figure(name: &'static str, value: f32, limit: Option<f32>) -> Figure {
    Figure { name, value, limit }
}

type Quality = Vec<Figure>;
/// Measures an engine's state after this many steps.
type Judge = fn(&Row, &dyn Engine, usize) -> Quality;

/// What came of playing a row in one engine.
#[derive(Default)]
struct Played {
    seconds_a_step: f64,
    quality: Quality,
    /// Where each body ended.
    ending: Vec<Vec2>,
}

struct Row {
    name: &'static str,
    scene: Scene,
    steps: usize,
    threads: usize,
    /// The worst of each figure is kept.
    judge: Judge,
}

fn worst(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(0.0, f32::max)
}

fn judge_pyramid(row: &Row, engine: &dyn Engine, step: usize) -> Quality {
    let top = row.scene.bodies.len() - 1;
    // The stack bounces as it takes its own weight, so it is judged where it ends.
    let moved =
        (engine.position(top) - row.scene.bodies[top].position) * f32::from(step == row.steps);
    vec![
        figure("top sinks, m", -moved.y, Some(0.75)),
        figure("top drifts, m", moved.x.abs(), Some(0.05)),
    ]
}

fn judge_tumbler(row: &Row, engine: &dyn Engine, step: usize) -> Quality {
    let shape = Shape::rect(Vec2::splat(0.125)).unwrap();
    let poses: Vec<_> = (1..row.scene.bodies.len())
        .map(|body| engine.pose(body))
        .collect();
    let escaped = poses
        .iter()
        .filter(|pose| engine.pose(0).to_local(pose.position).abs().max_element() > 9.5)
        .count();
    let pairs = (0..if step == row.steps { poses.len() } else { 0 })
        .flat_map(|a| (0..a).map(move |b| (a, b)));
    let near =
        pairs.filter(|&(a, b)| poses[a].position.distance_squared(poses[b].position) < 0.125);
    let deepest = worst(
        near.filter_map(|(a, b)| penetration(&shape, poses[a], &shape, poses[b]))
            .map(|sunk| sunk.depth),
    );
    vec![
        figure("escaped", escaped as f32, Some(0.0)),
        figure("deepest overlap at the end, m", deepest, None),
    ]
}

fn judge_net(row: &Row, engine: &dyn Engine, _: usize) -> Quality {
    let stretches = row.scene.rods.iter().map(|&Rod { a, b, length }| {
        engine.position(a).distance(engine.position(b)) / length - 1.0
    });
    vec![figure("stretch, %", 100.0 * worst(stretches), Some(2.0))]
}

fn judge_bullets(row: &Row, engine: &dyn Engine, step: usize) -> Quality {
    let bullets = 1..row.scene.bodies.len();
    let escaped = bullets
        .clone()
        .filter(|&body| engine.position(body).abs().max_element() > ROOM)
        .count();
    let mut quality = vec![figure("escaped", escaped as f32, Some(0.0))];
    if row.scene.bodies[1].is_ghost {
        // With no time lost, each axis is a triangle wave.
        let half = ROOM - 0.05;
        let folded = |x: f32| half - ((x + half).rem_euclid(4.0 * half) - 2.0 * half).abs();
        let expected = |body: usize| {
            (row.scene.bodies[body].position + row.scene.bodies[body].velocity * DT * step as f32)
                .map(folded)
        };
        let speed_errors = bullets
            .clone()
            .map(|body| (engine.velocity(body).length() / BULLET_SPEED - 1.0).abs());
        quality.push(figure(
            "speed error, %",
            100.0 * worst(speed_errors),
            Some(1.0),
        ));
        quality.push(figure(
            "off the exact path, m",
            worst(bullets.map(|body| engine.position(body).distance(expected(body)))),
            Some(0.05),
        ));
    }
    quality
}

fn play(row: &Row, build: Builder) -> Played {
    on_threads(row.threads, || {
        let mut engine = build(&row.scene);
        let mut total = 0.0;
        let mut quality = (row.judge)(row, &*engine, 0);
        for step in (JUDGE_EVERY..=row.steps).step_by(JUDGE_EVERY) {
            total += seconds(|| engine.run(JUDGE_EVERY));
            for (kept, now) in quality.iter_mut().zip((row.judge)(row, &*engine, step)) {
                kept.value = kept.value.max(now.value);
            }
        }
        Played {
            seconds_a_step: total / row.steps as f64,
            quality,
            ending: positions(&*engine, &row.scene),
        }
    })
}

fn positions(engine: &dyn Engine, scene: &Scene) -> Vec<Vec2> {
    (0..scene.bodies.len())
        .map(|body| engine.position(body))
        .collect()
}

fn print_figures(name: &str, figures: [f32; 3]) {
    println!(
        "    {name:<48} {}",
        NAMES
            .iter()
            .zip(figures)
            .map(|(name, value)| format!("{name} {value:<10.3}"))
            .collect::<String>()
    );
}

fn race(report: &mut Report, row: &Row) {
    let mut players = BUILDERS.map(|build| (build, Played::default()));
    let times = best_of(ROUNDS, &mut players, |(build, played)| {
        *played = play(row, *build);
        played.seconds_a_step * 1e3
    });
    let [(build_k14, ours), (_, box2d), _] = &players;
    let holds = ours
        .quality
        .iter()
        .zip(&box2d.quality)
        .all(|(ours, theirs)| ours.value <= ours.limit.unwrap_or(theirs.value));
    let on_one_thread = Row {
        threads: 1,
        scene: row.scene.clone(),
        ..*row
    };
    let is_repeatable = row.threads == 1 || play(&on_one_thread, *build_k14).ending == ours.ending;
    report.row(
        row.name,
        &format!("{} bodies", row.scene.bodies.len()),
        &NAMES,
        &times,
        holds && is_repeatable,
    );
    for (index, figure) in ours.quality.iter().enumerate() {
        let values = players
            .each_ref()
            .map(|(_, played)| played.quality[index].value);
        print_figures(figure.name, values);
    }
}

fn snapshot(report: &mut Report) {
    let scene = Scene::tumbler();
    let mut engines = BUILDERS.map(|build| build(&scene));
    for engine in &mut engines {
        engine.run(150);
    }
    let times = best_of(20, &mut engines, |engine| {
        1e3 * seconds(|| {
            engine.save();
            engine.restore();
        })
    });
    let same = engines.map(|mut engine| {
        let [first, second] = [(); 2].map(|()| {
            engine.restore();
            engine.run(60);
            positions(&*engine, &scene)
        });
        f32::from(first == second)
    });
    report.row("snapshot", "2001 bodies", &NAMES, &times, same[0] == 1.0);
    print_figures("the same future", same);
}

fn main() -> ExitCode {
    let mut report = Report::new("ms a step");
    let row = |name, scene, steps, threads, judge: Judge| Row {
        name,
        scene,
        steps,
        threads,
        judge,
    };
    let rows = [
        row("pyramid", Scene::pyramid(100), 200, 1, judge_pyramid),
        row("tumbler", Scene::tumbler(), 300, 1, judge_tumbler),
        row("net", Scene::net(50), 200, 1, judge_net),
        row("bullets", Scene::bullets(false), 100, 1, judge_bullets),
        row(
            "bullets_colliding",
            Scene::bullets(true),
            100,
            1,
            judge_bullets,
        ),
        row(
            "pyramid_2_threads",
            Scene::pyramid(100),
            200,
            2,
            judge_pyramid,
        ),
        row("small_pyramid", Scene::pyramid(7), 2000, 1, judge_pyramid),
    ];
    for row in &rows {
        if is_wanted(row.name) {
            race(&mut report, row);
        }
    }
    if is_wanted("snapshot") {
        on_threads(1, || snapshot(&mut report));
    }
    if is_wanted("scaling") {
        let mut sizes = [1, 10, 100].map(|copies| {
            row(
                "",
                Scene::pyramid(31).repeated(copies),
                60,
                1,
                judge_pyramid,
            )
        });
        let times =
            BUILDERS.map(|build| best_of(2, &mut sizes, |row| play(row, build).seconds_a_step));
        println!("\nPyramids of 496 boxes: how many times as long a step takes");
        print_figures(
            "from 1 to 10",
            times.each_ref().map(|times| (times[1] / times[0]) as f32),
        );
        print_figures(
            "from 10 to 100",
            times.each_ref().map(|times| (times[2] / times[1]) as f32),
        );
        print_figures(
            "ms a step at 100",
            times.each_ref().map(|times| (times[2] * 1e3) as f32),
        );
    }
    if is_wanted("accuracy") {
        on_threads(1, accuracy::report);
    }
    if is_wanted("random") {
        on_threads(1, random::report);
    }
    report.finish()
}
