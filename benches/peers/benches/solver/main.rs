//! k14's solver beside Box2D and rapier2d: speed, with each engine's quality under it.

mod accuracy;
mod engines;

use engines::{BUILDERS, Engine, NAMES};
use k14_benches::scenes::{BULLET_SPEED, DT, ROOM, Scene};
use k14_geom::{Shape, Vec2, penetration};
use k14_peers::{Report, best_of, is_wanted, on_threads, timed};

const ROUNDS: usize = 3;

/// Named figures, each with the most that k14 may have.
type Quality = Vec<(&'static str, f32, f32)>;

struct Row {
    name: &'static str,
    scene: Scene,
    steps: usize,
    threads: usize,
    /// Called every tenth step; the worst of each figure is kept.
    judge: fn(&Row, &dyn Engine, usize) -> Quality,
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
        ("top sinks, m", -moved.y, 0.75),
        ("top drifts, m", moved.x.abs(), 0.05),
    ]
}

fn judge_tumbler(row: &Row, engine: &dyn Engine, step: usize) -> Quality {
    let (shape, poses) = (
        Shape::rect(Vec2::splat(0.125)).unwrap(),
        (1..row.scene.bodies.len()).map(|body| engine.pose(body)),
    );
    let poses: Vec<_> = poses.collect();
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
        ("escaped", escaped as f32, 0.0),
        ("deepest overlap at the end, m", deepest, AS_BOX2D),
    ]
}

/// As a limit: no worse than Box2D's figure.
const AS_BOX2D: f32 = f32::INFINITY;

fn judge_net(row: &Row, engine: &dyn Engine, _: usize) -> Quality {
    let stretches = row
        .scene
        .rods
        .iter()
        .map(|&(a, b, length)| engine.position(a).distance(engine.position(b)) / length - 1.0);
    vec![("stretch, %", 100.0 * worst(stretches), 1.2)]
}

fn judge_bullets(row: &Row, engine: &dyn Engine, step: usize) -> Quality {
    let bullets = 1..row.scene.bodies.len();
    let escaped = bullets
        .clone()
        .filter(|&body| engine.position(body).abs().max_element() > ROOM)
        .count();
    let mut quality = vec![("escaped", escaped as f32, 0.0)];
    if row.scene.bodies[1].is_aloof {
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
        quality.push(("speed error, %", 100.0 * worst(speed_errors), 1.0));
        quality.push((
            "off the exact path, m",
            worst(bullets.map(|body| engine.position(body).distance(expected(body)))),
            0.05,
        ));
    }
    quality
}

/// Returns the seconds a step, the quality, and where everything ended.
fn play(row: &Row, build: fn(&Scene) -> Box<dyn Engine>) -> (f64, Quality, Vec<Vec2>) {
    on_threads(row.threads, || {
        let (mut engine, mut seconds) = (build(&row.scene), 0.0);
        let mut quality = (row.judge)(row, &*engine, 0);
        for step in (10..=row.steps).step_by(10) {
            seconds += timed(|| (0..10).for_each(|_| engine.step())).1;
            quality
                .iter_mut()
                .zip((row.judge)(row, &*engine, step))
                .for_each(|(kept, now)| kept.1 = kept.1.max(now.1));
        }
        (
            seconds / row.steps as f64,
            quality,
            positions(&*engine, &row.scene),
        )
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
    let mut players = BUILDERS.map(|build| (build, Quality::new(), Vec::new()));
    let times = best_of(ROUNDS, &mut players, |(build, quality, ending)| {
        let seconds;
        (seconds, *quality, *ending) = play(row, *build);
        seconds * 1e3
    });
    let [ours, box2d, _] = &players;
    let holds = ours
        .1
        .iter()
        .zip(&box2d.1)
        .all(|(ours, theirs)| ours.1 <= if ours.2 == AS_BOX2D { theirs.1 } else { ours.2 });
    let is_repeatable = row.threads == 1
        || play(
            &Row {
                threads: 1,
                scene: row.scene.clone(),
                ..*row
            },
            ours.0,
        )
        .2 == ours.2;
    report.row(
        row.name,
        &format!("{} bodies", row.scene.bodies.len()),
        &NAMES,
        &times,
        holds && is_repeatable,
    );
    (0..ours.1.len()).for_each(|figure| {
        print_figures(
            ours.1[figure].0,
            players.each_ref().map(|player| player.1[figure].1),
        )
    });
}

fn snapshot(report: &mut Report) {
    let scene = Scene::tumbler();
    let mut engines = BUILDERS.map(|build| build(&scene));
    engines
        .iter_mut()
        .for_each(|engine| (0..150).for_each(|_| engine.step()));
    let times = best_of(20, &mut engines, |engine| {
        timed(|| (engine.save(), engine.restore())).1 * 1e3
    });
    let same = engines.map(|mut engine| {
        let [first, second] = [(); 2].map(|()| {
            engine.restore();
            (0..60).for_each(|_| engine.step());
            positions(&*engine, &scene)
        });
        f32::from(first == second)
    });
    report.row("snapshot", "2001 bodies", &NAMES, &times, same[0] == 1.0);
    print_figures("the same future", same);
}

fn main() {
    let mut report = Report::new("ms a step");
    let row = |name, scene, steps, threads, judge| Row {
        name,
        scene,
        steps,
        threads,
        judge,
    };
    let rows = [
        row(
            "pyramid",
            Scene::pyramid(100),
            200,
            1,
            judge_pyramid as fn(&Row, &dyn Engine, usize) -> Quality,
        ),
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
    rows.iter()
        .filter(|row| is_wanted(row.name))
        .for_each(|row| race(&mut report, row));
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
        let times = BUILDERS.map(|build| best_of(2, &mut sizes, |row| play(row, build).0));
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
}
