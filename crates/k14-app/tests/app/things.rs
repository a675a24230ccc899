//! Pictures of what level format 2 adds.

use k14_app::canvas::Canvas;
use k14_app::draw::{Stage, Style, draw_map};
use k14_game::{Frame, Game, Happening, Input, JointKind, Kind, Level, Options, Run, Ticks};
use k14_geom::{Aabb, Vec2, vec2};
use winit::keyboard::KeyCode::{ArrowDown, Enter, Escape};

use crate::driver::Player;

const SHOWCASE: &str = include_str!("showcase.toml");
const SIZE: [u16; 2] = [640, 360];
/// The seam of [`level`]'s planet, and a place far from it.
const SEAM: f32 = 60.0;
const MIDDLE: f32 = 20.0;

type Picture = Vec<[u8; 4]>;

/// A weightless planet, with the ship at [x, 30].
fn level(x: f32, entities: &str, rest: &str) -> Level {
    let text = format!(
        "format = 2\nname = 'T'\ngravity = 0\nsky = 60\nsurface = [[0, 0], [40, 0]]\n\
         entity = [{{kind = 'ship', at = [{x}, 30]}}, {{kind = 'orb', on = [38, 0]}}, {entities}]\n{rest}"
    );
    Level::parse(&text).unwrap_or_else(|error| panic!("{error}"))
}

fn frame_after(level: &Level, ticks: u32) -> Frame {
    let mut game = Game::new(level, Options::default());
    (0..ticks).for_each(|_| game.tick(Input::NONE));
    game.frame()
}

fn paint(draw: impl FnOnce(&mut Canvas)) -> Picture {
    let mut canvas = Canvas::new(SIZE);
    draw(&mut canvas);
    canvas.pixels().as_chunks().0.to_vec()
}

fn staged(frame: &Frame) -> Stage {
    let mut stage = Stage::default();
    stage.cut_to(frame.clone());
    stage
}

fn scene(stage: &Stage) -> Picture {
    paint(|canvas| stage.draw(canvas, 1.0, Style::default()))
}

fn chart(stage: &Stage) -> Picture {
    paint(|canvas| {
        let page = canvas.use_page();
        stage.draw_chart(canvas, Aabb::new(Vec2::ZERO, page));
    })
}

/// How many pixels differ in brightness, so that colour alone does not count.
fn difference(a: &Picture, b: &Picture) -> usize {
    let brightness = |pixel: &[u8; 4]| pixel[..3].iter().copied().max().unwrap();
    std::iter::zip(a, b)
        .filter(|(a, b)| brightness(a).abs_diff(brightness(b)) > 30)
        .count()
}

fn assert_all_differ(pictures: &[(&str, Picture)], least: usize) {
    for (index, (name, picture)) in pictures.iter().enumerate() {
        for (other_name, other) in &pictures[..index] {
            let count = difference(picture, other);
            assert!(count >= least, "{name} and {other_name} differ by {count}");
        }
    }
}

const DOORS: &str = "{kind = 'door', id = 'a', outline = [[1, 1], [2, 1], [2, 5], [1, 5]], slide = [0, 4]}, \
                     {kind = 'door', id = 'e', outline = [[4, 1], [5, 1], [5, 5], [4, 5]], slide = [0, 4]}";

#[test]
fn each_thing_has_a_shape_of_its_own() {
    let things = [
        "kind = 'fuel'",
        "kind = 'crate'",
        "kind = 'crate', mass = 3",
        "kind = 'crate', mass = 4",
        "kind = 'barrel'",
        "kind = 'pad'",
        "kind = 'drone'",
        "kind = 'plate', opens = 'a'",
        "kind = 'plate', opens = 'e'",
        "kind = 'plate', opens = 'a', needs = 2",
    ];
    let pictures = things.map(|thing| {
        let level = level(MIDDLE, &format!("{DOORS}, {{{thing}, at = [24, 30]}}"), "");
        (thing, scene(&staged(&frame_after(&level, 0))))
    });
    assert_all_differ(&pictures, 8);
}

/// The first frame of a crate on a joint, to the right of a ship at `x`.
fn jointed(x: f32, keys: &str) -> Frame {
    let keys = keys.replace("FAR", &format!("to = [{}, 33]", x + 6.0));
    let entity = format!("{{kind = 'crate', id = 'it', at = [{}, 28]}}", x + 1.5);
    frame_after(
        &level(x, &entity, &format!("joint = [{{a = 'it', {keys}}}]")),
        0,
    )
}

const JOINTS: [&str; 7] = [
    "kind = 'hinge'",
    "kind = 'weld'",
    "kind = 'slider', axis = [3, 0], limits = [0, 5]",
    "kind = 'rod', FAR",
    "kind = 'rope', FAR",
    "kind = 'rope', FAR, limits = [0, 9]",
    "kind = 'spring', FAR",
];

#[test]
fn each_joint_has_a_shape_of_its_own() {
    assert_all_differ(
        &JOINTS.map(|keys| (keys, scene(&staged(&jointed(MIDDLE, keys))))),
        20,
    );
}

#[test]
fn a_joint_is_drawn_across_the_seam_as_anywhere_else() {
    for keys in JOINTS {
        let [middle, seam] = [MIDDLE, SEAM - 3.0].map(|x| {
            let mut frame = jointed(x, keys);
            let with = scene(&staged(&frame));
            frame.joints.clear();
            difference(&with, &scene(&staged(&frame)))
        });
        assert!(
            middle > 30 && middle.abs_diff(seam) < 5 + middle / 8,
            "{keys}: {middle} {seam}"
        );
    }
}

#[test]
fn a_rail_runs_between_its_limits_though_its_holder_is_turned() {
    let entities = "{kind = 'crate', id = 'it', at = [24, 28]}, {kind = 'crate', id = 'base', at = [27, 28], angle = 90}";
    let joint =
        "joint = [{kind = 'slider', a = 'it', b = 'base', axis = [3, 0], limits = [-1, 2]}]";
    let rail = frame_after(&level(MIDDLE, entities, joint), 0).joints[0].rail;
    assert!(
        rail[0].abs_diff_eq(vec2(0.0, 1.0), 1e-4) && rail[1].abs_diff_eq(vec2(0.0, -2.0), 1e-4),
        "{rail:?}"
    );
}

#[test]
fn a_film_shows_what_the_game_did() {
    let mut run = Run::new(&Level::parse(SHOWCASE).unwrap(), Options::default());
    (0..30).for_each(|_| run.tick(Input::BEAM));
    let (live, filmed) = (run.game().frame(), run.replay().film().last().unwrap());
    assert!(live.joints.iter().any(|it| it.kind == JointKind::Tether));
    assert_eq!(live.scenery, filmed.scenery);
    assert!(difference(&scene(&staged(&live)), &scene(&staged(&filmed))) < 40);
}

#[test]
fn rock_and_its_joint_are_drawn_part_of_the_way_between_ticks() {
    let rest = "rock = [{id = 'it', loose = true, outline = [[22, 28], [24, 28], [23, 30]]}]\n\
                joint = [{kind = 'rod', a = 'it', to = [28, 33]}]";
    let start = frame_after(&level(MIDDLE, "", rest), 0);
    let raised = |metres: f32| {
        let (mut frame, mut rocks) = (start.clone(), start.rocks.to_vec());
        rocks.last_mut().unwrap().position.y += metres;
        frame.rocks = rocks.into();
        frame
    };
    let mut stage = staged(&start);
    stage.show(raised(1.0));
    let halfway = paint(|canvas| stage.draw(canvas, 0.5, Style::default()));
    let [at_half, at_end] = [0.5, 1.0].map(|it| difference(&halfway, &scene(&staged(&raised(it)))));
    assert!(at_half < 10 && at_end > 200, "{at_half} {at_end}");
}

#[test]
fn wind_streaks_as_it_blows_and_warns_before_a_gust() {
    // How many pixels it brightens, and how many of those are amber.
    let motes = |push: f32, tick: u32| {
        let wind = format!(
            "wind = [{{outline = [[22, 22], [35, 22], [35, 36], [22, 36]], push = [{push}, 0], on_for = 2, off_for = 3}}]"
        );
        let [with, without] =
            [&wind[..], ""].map(|it| scene(&staged(&frame_after(&level(MIDDLE, "", it), tick))));
        let amber = |picture: &Picture| {
            picture
                .iter()
                .filter(|[red, _, blue, _]| red.saturating_sub(*blue) > 40)
                .count()
        };
        (
            difference(&with, &without),
            amber(&with).saturating_sub(amber(&without)),
        )
    };
    let [gale, breeze, calm, warning] =
        [(12.0, 60), (1.0, 60), (12.0, 180), (12.0, 290)].map(|(push, tick)| motes(push, tick));
    assert!(
        gale.0 > 3 * breeze.0 / 2 && breeze.0 > calm.0 && calm.0 > 0,
        "{gale:?} {breeze:?} {calm:?}"
    );
    assert!(
        warning.1 > 200 && gale.1 + calm.1 < 10,
        "{warning:?} {gale:?} {calm:?}"
    );
}

/// The frame in which a shot sets off a barrel 6 m above the ship.
fn blast() -> Frame {
    let mut game = Game::new(
        &level(MIDDLE, "{kind = 'barrel', at = [20, 36]}", ""),
        Options::default(),
    );
    game.tick(Input::FIRE);
    while !game
        .events()
        .iter()
        .any(|it| it.happening == Happening::Exploded)
    {
        assert!(game.ticks() < Ticks(99));
        game.tick(Input::NONE);
    }
    game.frame()
}

fn just_after(frame: &Frame, style: Style<'_>) -> Picture {
    let mut stage = staged(frame);
    stage.show(frame.clone());
    (0..3).for_each(|_| stage.linger());
    paint(|canvas| stage.draw(canvas, 1.0, style))
}

#[test]
fn each_event_shows_and_a_flood_of_them_shows_no_more_than_a_few() {
    let calm = Style {
        is_calm: true,
        ..Style::default()
    };
    let blast = blast();
    let with = |happening, count: usize| {
        let (mut frame, mut event) = (blast.clone(), blast.events[0]);
        (event.happening, event.kind) = (happening, Kind::Rock);
        frame.events = vec![event; count];
        just_after(&frame, calm)
    };
    for happening in [
        Happening::Exploded,
        Happening::Crumbled,
        Happening::CameLoose,
        Happening::Hit(None),
        Happening::Snapped,
        Happening::Landed,
        Happening::Grabbed,
        Happening::Released,
    ] {
        assert!(
            difference(&with(happening, 1), &with(happening, 0)) > 3,
            "{happening:?}"
        );
        assert!(
            with(happening, 20) == with(happening, 5000),
            "{happening:?}"
        );
    }
}

#[test]
fn a_blast_does_not_flash_for_a_player_who_has_turned_that_off() {
    let bright = |is_calm| {
        let picture = just_after(
            &blast(),
            Style {
                is_calm,
                ..Style::default()
            },
        );
        picture.iter().filter(|[_, green, ..]| *green > 110).count()
    };
    assert!(
        bright(false) > 2 * bright(true),
        "{} {}",
        bright(false),
        bright(true)
    );
}

#[test]
fn the_health_bar_is_as_long_as_the_health() {
    let bar = |health| {
        let mut frame = frame_after(&level(MIDDLE, "", ""), 0);
        frame.health = health;
        paint(|canvas| staged(&frame).draw_hud(canvas))
    };
    let [quarter, whole] = [0.25, 1.0].map(|it| difference(&bar(Some(it)), &bar(Some(0.0))) as f32);
    assert!((3.2..4.8).contains(&(whole / quarter)), "{quarter} {whole}");
    assert!(difference(&bar(Some(0.0)), &bar(None)) > 0);
}

#[test]
fn the_small_map_shows_every_thing_and_each_sort_of_rock() {
    let outline = "outline = [[8, 20], [11, 20], [11, 23]]";
    let rock = |keys: &str| format!("rock = [{{{outline}, {keys}}}]");
    let thing = |keys: &str| format!("{DOORS}, {{at = [10, 20], {keys}}}");
    let cases = [
        ("nothing", String::new(), String::new()),
        ("doors", DOORS.into(), String::new()),
        ("laser", thing("kind = 'laser'"), String::new()),
        ("turret", thing("kind = 'turret'"), String::new()),
        ("crate", thing("kind = 'crate'"), String::new()),
        ("barrel", thing("kind = 'barrel'"), String::new()),
        ("pad", thing("kind = 'pad'"), String::new()),
        ("plate", thing("kind = 'plate', opens = 'e'"), String::new()),
        ("plain", String::new(), rock("loose = false")),
        ("loose", String::new(), rock("loose = true")),
        ("brittle", String::new(), rock("brittle = true")),
        ("moving", String::new(), rock("spin = 5")),
    ];
    let charts = cases.map(|(name, entities, rest)| {
        (
            name,
            chart(&staged(&frame_after(&level(MIDDLE, &entities, &rest), 1))),
        )
    });
    assert_all_differ(&charts, 4);
}

#[test]
fn the_large_map_shows_paths_winds_and_links() {
    let map = |entities: &str, rest: &str| {
        paint(|canvas| draw_map(canvas, &level(MIDDLE, entities, rest)))
    };
    let rock = |keys: &str| {
        map(
            "",
            &format!("rock = [{{outline = [[8, 20], [14, 20], [11, 23]], {keys}}}]"),
        )
    };
    let drone = |path: &str| {
        map(
            &format!("{{kind = 'drone', at = [9, 9], path = {path}}}"),
            "",
        )
    };
    let plate = |door: &str| {
        map(
            &format!("{DOORS}, {{kind = 'plate', at = [30, 20], opens = '{door}'}}"),
            "",
        )
    };
    let wind = "wind = [{outline = [[5, 5], [25, 5], [25, 25]], push = [0, 5]}]";
    for (name, a, b) in [
        (
            "rock's path",
            rock("path = [[9, 0]]"),
            rock("path = [[0, 9]]"),
        ),
        ("rock's spin", rock("spin = 9"), rock("spin = -9")),
        ("drone's path", drone("[[9, 0]]"), drone("[[0, 9]]")),
        ("link", plate("a"), plate("e")),
        ("wind", map("", wind), map("", "")),
    ] {
        assert!(difference(&a, &b) > 40, "{name}");
    }
}

/// A dark planet, with a wall just to the right of the ship.
fn dark(entities: &str) -> Level {
    level(
        MIDDLE,
        entities,
        "dark = 10\nrock = [{outline = [[22, 24], [24, 24], [24, 36], [22, 36]]}]",
    )
}

#[test]
fn a_dark_planets_map_shows_only_what_the_lamp_has_seen() {
    let chart_with = |entities: &str| chart(&staged(&frame_after(&dark(entities), 0)));
    for (place, is_seen) in [([14, 30], true), ([27, 30], false), ([6, 30], false)] {
        let with_crate = chart_with(&format!("{{kind = 'crate', at = {place:?}}}"));
        assert_eq!(
            difference(&with_crate, &chart_with("")) > 0,
            is_seen,
            "{place:?}"
        );
    }
}

#[test]
fn the_pause_menus_map_shows_what_is_out_of_view_unless_it_is_dark() {
    for (rest, is_shown) in [("", true), ("dark = 10", false)] {
        let [left, right] = [5, 30].map(|x| {
            let level = level(MIDDLE, &format!("{{kind = 'crate', on = [{x}, 0]}}"), rest);
            let mut player = Player::flying(level.text());
            player.tap(&[Escape, ArrowDown, ArrowDown, ArrowDown, Enter]);
            assert_eq!(player.screen(), "Chart");
            let picture = player.picture(SIZE).as_chunks().0.to_vec();
            player.tap(&[Escape]);
            assert_eq!(player.screen(), "Pause");
            picture
        });
        assert_eq!(difference(&left, &right) > 0, is_shown, "{rest}");
    }
}

#[test]
fn a_dark_planets_map_is_the_same_however_a_moment_is_reached() {
    let mut game = Game::new(&dark(""), Options::default());
    let mut frames = vec![game.frame()];
    for _ in 0..150 {
        game.tick(Input::THRUST);
        frames.push(game.frame());
    }
    let played_to = |tick: usize| {
        let mut stage = Stage::default();
        frames[..=tick]
            .iter()
            .for_each(|frame| stage.show(frame.clone()));
        stage
    };
    let (early, late) = (chart(&played_to(70)), chart(&played_to(150)));
    assert!(difference(&chart(&staged(&frames[150])), &late) > 50);

    let mut stage = played_to(150);
    frames[70..]
        .iter()
        .rev()
        .step_by(2)
        .for_each(|frame| stage.show(frame.clone()));
    assert!(chart(&stage) == early);
    frames.iter().for_each(|frame| stage.skip(frame));
    stage.cut_to(frames[150].clone());
    assert!(chart(&stage) == late);
    stage.cut_to(frames[70].clone());
    assert!(chart(&stage) == early);
}

#[test]
fn the_debug_view_shows_joints_and_a_ghost_shows_its_cargo() {
    let debug_view = |rest: &str| {
        let game = Game::new(
            &level(MIDDLE, "{kind = 'crate', id = 'it', at = [24, 30]}", rest),
            Options::default(),
        );
        let stage = staged(&frame_after(&level(MIDDLE, "", ""), 0));
        paint(|canvas| {
            stage.draw(
                canvas,
                1.0,
                Style {
                    debug: Some(&game),
                    ..Style::default()
                },
            )
        })
    };
    assert!(
        difference(
            &debug_view("joint = [{kind = 'rope', a = 'it', to = [29, 33]}]"),
            &debug_view("")
        ) > 60
    );

    let ghost_after = |input| {
        let mut game = Game::new(
            &level(25.0, "{kind = 'crate', at = [25, 28]}", ""),
            Options::default(),
        );
        game.tick(input);
        let (stage, frames) = (
            staged(&frame_after(&level(MIDDLE, "", ""), 0)),
            [game.frame(), game.frame()],
        );
        paint(|canvas| {
            stage.draw(
                canvas,
                1.0,
                Style {
                    ghost: Some(&frames),
                    ..Style::default()
                },
            )
        })
    };
    assert!(difference(&ghost_after(Input::BEAM), &ghost_after(Input::NONE)) > 60);
}
