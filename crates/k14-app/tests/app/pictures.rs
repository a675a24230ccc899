use k14_app::canvas::{Canvas, Ink};
use k14_app::draw::{Stage, Style};
use k14_game::{Frame, Game, Input, Level, Options, Rock};
use k14_geom::{Angle, vec2};

use crate::LIFT;

/// The ship at `x`, with a laser 5 m to its right firing back over it.
fn picture(x: f32, size: [u16; 2], debug_input: Option<Input>) -> Vec<[u8; 4]> {
    let entities = format!(
        "{{kind = 'ship', at = [{x}, 40]}}, {{kind = 'orb', on = [20, 0]}}, {{kind = 'laser', at = [{}, 42], angle = 90}}",
        x + 5.0
    );
    let level = Level::parse(&format!(
        "format = 1\nname = 'T'\nsky = 90\nsurface = [[0, 0], [40, 0]]\nentity = [{entities}]"
    ))
    .unwrap();
    let (mut game, mut stage, mut canvas) = (
        Game::new(&level, Options::default()),
        Stage::default(),
        Canvas::new(size),
    );
    game.tick(debug_input.unwrap_or_default());
    stage.show(game.frame());
    stage.draw(
        &mut canvas,
        1.0,
        Style {
            debug: debug_input.map(|_| &game),
            ..Style::default()
        },
    );
    canvas.pixels().as_chunks().0.to_vec()
}

fn red_pixels(picture: &[[u8; 4]]) -> usize {
    picture
        .iter()
        .filter(|[red, green, ..]| *red > 120 && red - 40 > *green)
        .count()
}

#[test]
fn things_across_the_seam_are_drawn_as_anywhere_else() {
    let [middle, seam] = [20.0, 58.0].map(|x| red_pixels(&picture(x, [640, 360], None)));
    assert!(
        middle > 400 && middle.abs_diff(seam) < 20,
        "{middle} {seam}"
    );
}

#[test]
fn a_window_of_any_shape_or_scale_shows_the_whole_view() {
    let usual = red_pixels(&picture(20.0, [1280, 720], None)) as f32;
    for (size, scale) in [([1280, 1500], 1.0), ([1600, 900], 1.25)] {
        assert!(
            (0.7..1.4)
                .contains(&(red_pixels(&picture(20.0, size, None)) as f32 / usual / scale / scale))
        );
    }
}

#[test]
fn the_debug_view_colours_the_ship_by_its_buttons() {
    let both = Input::THRUST | Input::BEAM;
    for (input, colour) in [
        (Input::NONE, [255, 255, 0]),
        (Input::THRUST, [255, 0, 0]),
        (Input::BEAM, [0, 0x50, 255]),
        (both, [0xa0, 0x20, 0xf0]),
    ] {
        assert!(
            picture(20.0, [640, 360], Some(input))
                .iter()
                .filter(|pixel| pixel[..3] == colour)
                .count()
                > 80
        );
    }
}

/// The first frame of a planet with a floating rock, and with the ship 2.5 m above the orb.
fn frame_with_rock(outline: &str) -> Frame {
    let text = format!(
        "format = 1\nname = 'T'\nsurface = [[0, 0], [40, 0]]\nrock = [{{outline = {outline}}}]\n\
         entity = [{{kind = 'ship', at = [20, 3.5]}}, {{kind = 'orb', on = [20, 0]}}]"
    );
    Game::new(&Level::parse(&text).unwrap(), Options::default()).frame()
}

/// The last of these frames, with the map and the counters. Nothing but they is given.
fn picture_after(frames: &[&Frame]) -> Vec<[u8; 4]> {
    let mut stage = Stage::default();
    let mut canvas = Canvas::new([640, 360]);
    for &frame in frames {
        stage.show(frame.clone());
        canvas.begin(canvas.size());
        stage.draw(&mut canvas, 1.0, Style::default());
        stage.draw_hud(&mut canvas);
        // Drawing is put off until the pixels are asked for.
        canvas.pixels();
    }
    canvas.pixels().as_chunks().0.to_vec()
}

fn pixels_that_differ(a: &[[u8; 4]], b: &[[u8; 4]]) -> usize {
    let differ = |(a, b): &(&[u8; 4], &[u8; 4])| (0..3).any(|i| a[i].abs_diff(b[i]) > 24);
    std::iter::zip(a, b).filter(differ).count()
}

fn with_last_rock(frame: &Frame, change: impl FnOnce(&mut Rock)) -> Frame {
    let mut rocks = frame.rocks.to_vec();
    change(rocks.last_mut().unwrap());
    let mut changed = frame.clone();
    changed.rocks = rocks.into();
    changed
}

#[test]
fn rock_that_moves_turns_or_is_carved_is_drawn_as_the_frame_has_it() {
    let before = frame_with_rock("[[22, 5], [26, 5], [24, 8]]");
    let moved = with_last_rock(&before, |rock| rock.position.x -= 9.0);
    let turned = with_last_rock(&before, |rock| {
        rock.angle = Angle::degrees(180.0);
        rock.position = vec2(48.0, 13.0);
    });
    let carved = with_last_rock(&before, |rock| {
        let smaller = frame_with_rock("[[22, 5], [23, 5], [24, 8]]");
        rock.shape = smaller.rocks[1].shape.clone();
        rock.version += 1;
    });
    for (after, outline) in [
        (moved, "[[13, 5], [17, 5], [15, 8]]"),
        (turned, "[[26, 8], [22, 8], [24, 5]]"),
        (carved, "[[22, 5], [23, 5], [24, 8]]"),
    ] {
        let built_so = frame_with_rock(outline);
        let drawn = picture_after(&[&before, &after]);
        let [unchanged, expected] = [&before, &built_so].map(|it| picture_after(&[it, it]));
        let [change, error] = [unchanged, expected].map(|it| pixels_that_differ(&drawn, &it));
        assert!(change > 200 && error < 10, "{outline}: {change} {error}");
    }
}

#[test]
fn a_joint_is_drawn_because_the_frame_lists_it() {
    let mut game = Game::new(&Level::parse(LIFT).unwrap(), Options::default());
    while game.frame().joints.is_empty() {
        game.tick(Input::THRUST | Input::BEAM);
    }
    game.tick(Input::NONE);
    let with_rod = game.frame();
    let mut without = with_rod.clone();
    without.joints.clear();
    let [a, b] = [&with_rod, &without].map(|frame| picture_after(&[frame]));
    assert!(pixels_that_differ(&a, &b) > 20);
}

fn map_of(entities: &str, kinds: &str) -> Vec<[u8; 4]> {
    let level = format!(
        "format = 1\nname = 'T'\nsurface = [[0, 0], [40, 0]]\nsky = 30\n\
         entity = [{{kind = 'ship', at = [2, 28]}}, {{kind = 'orb', on = [38, 0]}}, {entities}]\n{kinds}"
    );
    let mut canvas = Canvas::new([400, 400]);
    k14_app::draw::draw_map(&mut canvas, &Level::parse(&level).unwrap());
    canvas.pixels().as_chunks().0.to_vec()
}

/// How many pixels of a map some entities change.
fn pixels_of(entities: &str, kinds: &str) -> f32 {
    let pairs = map_of(entities, kinds).into_iter().zip(map_of("", ""));
    pairs.filter(|(with, without)| with != without).count() as f32
}

#[test]
fn a_map_shades_the_whole_of_a_wide_sweep() {
    let shaded = |sweep| {
        pixels_of(
            &format!("{{kind = 'laser', at = [20, 15], sweep = {sweep}}}"),
            "",
        )
    };
    assert!(shaded(270) > 2.5 * shaded(90) && shaded(360) > shaded(270));
    assert_eq!(shaded(-270), shaded(270));
}

#[test]
fn a_borrowed_look_is_drawn_as_large_as_its_body() {
    let drawn = |radius: f32, look: &str| {
        let kind = format!(
            "[[kind]]\nname = 'x'\nsource = 'fn step() {{}}'\nradius = {radius}\nlook = '{look}'"
        );
        pixels_of("{kind = 'x', at = [20, 15]}", &kind)
    };
    for look in ["fuel", "turret", "orb", "switch"] {
        assert!(
            (3.0..5.0).contains(&(drawn(6.0, look) / drawn(3.0, look))),
            "{look}"
        );
    }
}

#[test]
fn the_cheap_ways_to_draw_match_the_plain_ones() {
    let pixels = |draw: &dyn Fn(&mut Canvas)| {
        let mut canvas = Canvas::new([64, 48]);
        canvas.wash(Ink::NIGHT);
        canvas.use_world(vec2(1.0, 0.0), vec2(32.0, 24.0), 10.0);
        draw(&mut canvas);
        canvas.pixels()
    };
    let difference = |a: Vec<u8>, b: Vec<u8>| a.iter().zip(b).map(|(a, b)| a.abs_diff(b)).max();
    // Inside the picture, over its edge, and outside it.
    for at in [vec2(1.0, 0.0), vec2(-2.0, 2.0), vec2(30.0, 0.0)] {
        let inside = |canvas: &mut Canvas| canvas.add_circle(at + 1.0, 1.0).fill(Ink::RED);
        let cheap = pixels(&|it| it.add_circle(at, 1.5).fill_and_clip(Ink::CYAN, inside));
        let plain = pixels(&|it| it.add_circle(at, 1.5).fill_and_keep(Ink::CYAN).clip(inside));
        assert!(difference(cheap, plain) <= Some(2), "{at}");

        let cheap = pixels(&|it| it.add_ring(at, 1.5, 0.4).fill(Ink::CYAN));
        let plain = pixels(&|it| it.add_circle(at, 1.5).stroke(0.4, Ink::CYAN));
        assert!(difference(cheap, plain) < Some(80), "{at}");
    }
}
