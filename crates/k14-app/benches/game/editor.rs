//! The editor on a planet of 10,000 points and 1,000 entities, through the same calls as the window makes.

use std::fmt::Write;
use std::time::Duration;

use criterion::Criterion;
use k14_app::canvas::Canvas;
use k14_app::editor::{Part, Workpiece, edits};
use k14_app::store::{Folders, Store};
use k14_app::ui::screens::editor::Editor;
use k14_app::ui::{App, Mouse};
use k14_geom::{Vec2, vec2};

const WINDOW: [u16; 2] = [1920, 1080];
/// Pixels to a unit of the sheet.
const SCALE: f32 = 1.5;
const GROUND_POINTS: u16 = 8000;
const ROCKS: u16 = 200;
const ROCK_POINTS: u16 = 10;
const ENTITIES: u16 = 1000;
/// In metres.
const WIDTH: f32 = 4000.0;
/// Each view's name, and the wheel's notches inwards from the whole planet.
const VIEWS: [(&str, u8); 3] = [("whole", 0), ("500_m", 10), ("50_m", 20)];

fn ground(index: u16) -> Vec2 {
    let x = WIDTH * f32::from(index) / f32::from(GROUND_POINTS);
    let y = 60.0 * (x / 90.0).sin() + 9.0 * (x / 11.0).sin() + 0.3 * (x * 1.7).sin();
    vec2(x, (y * 100.0).round() / 100.0)
}

fn planet() -> String {
    let list = |points: &mut dyn Iterator<Item = Vec2>| {
        Vec::from_iter(points.map(|it| format!("{it:.2}"))).join(", ")
    };
    let mut text = format!(
        "format = 2\nname = 'Vast'\nsurface = [{}]\n",
        list(&mut (0..GROUND_POINTS).map(ground))
    );
    for rock in 0..ROCKS {
        let middle = ground(rock * (GROUND_POINTS / ROCKS)) + vec2(0.0, 30.0);
        let turns = (0..ROCK_POINTS).map(|it| f32::from(it) / f32::from(ROCK_POINTS));
        let mut corners =
            turns.map(|it| middle + Vec2::from_angle(it * std::f32::consts::TAU) * 4.0);
        _ = writeln!(text, "[[rock]]\noutline = [{}]", list(&mut corners));
    }
    for entity in 0..ENTITIES {
        let kind = match entity {
            0 => "ship",
            1 => "orb",
            _ => [
                "turret",
                "fuel",
                "turret",
                "laser",
                "crate",
                "barrel",
                "reactor",
                "checkpoint",
            ][usize::from(entity % 8)],
        };
        _ = writeln!(
            text,
            "[[entity]]\nkind = '{kind}'\non = {:.2}",
            ground(entity * (GROUND_POINTS / ENTITIES))
        );
    }
    text
}

/// Where a point of the planet is in the window.
fn pixel_of(app: &App, point: Vec2) -> Vec2 {
    app.find::<Editor>().expect("it is open").on_sheet(point) * SCALE
}

pub fn cases(criterion: &mut Criterion) {
    let home = tempfile::tempdir().expect("a folder");
    let path = home.path().join("vast.toml");
    std::fs::write(&path, planet()).expect("a file");
    let (window, mut canvas) = (Vec2::from(WINDOW.map(f32::from)), Canvas::new(WINDOW));
    let mut buffer = canvas.pixels();
    let mut frame = |app: &mut App| {
        app.advance(Duration::from_millis(16));
        canvas.begin(WINDOW);
        app.draw(&mut canvas);
        canvas.finish(&mut buffer);
    };

    let mut group = criterion.benchmark_group("editor");
    for (view, notches) in VIEWS {
        let mut app = App::new(Store::open(Folders::all_in(home.path().into())));
        app.edit(Workpiece::open(&path).expect("it is TOML"));
        // Half way between two entities.
        let corner = ground(GROUND_POINTS / 2 + 4);
        let start = pixel_of(&app, corner);
        app.point(start, window);
        app.turn_wheel(-f32::from(notches));
        let mut drag = |app: &mut App, step: &mut u8| {
            *step = (*step + 1) % 30;
            app.point(start + vec2(0.0, 20.0 + f32::from(*step)), window);
            frame(app);
        };

        // The checks of the dragged planet run meanwhile, as they do in the window.
        let mut step = 0;
        app.mouse(Mouse::Clicked);
        group.bench_function(format!("drag_1080p/{view}"), |bencher| {
            bencher.iter(|| drag(&mut app, &mut step))
        });
        drag(&mut app, &mut step);
        app.mouse(Mouse::LetGo);
        let document = &app.find::<Editor>().expect("it is open").work().document;
        let surface = document.draft()[Part::TOP].points("surface");
        assert!(
            !surface.contains(&corner),
            "the drag did not move the point"
        );
        // So that the next view is not offered this one's work.
        drop(app);
        _ = std::fs::remove_dir_all(home.path().join("recovery"));
    }

    let mut document = Workpiece::open(&path).expect("it is TOML").document;
    let mut rise = 0.0;
    group.bench_function("write_a_moved_point", |bencher| {
        bencher.iter(|| {
            rise = 1.0 - rise;
            document.edit(|draft| {
                edits::set_corner(draft, Part::TOP, 1, vec2(0.5, rise));
                Ok(())
            })
        });
    });
}
