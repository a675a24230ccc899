//! Light, darkness and the look of rock, judged by pixels.

use k14_app::canvas::Canvas;
use k14_app::draw::{Stage, Style, draw_map};
use k14_game::{Frame, Game, Happening, Input, Kind, Level, Options};
use k14_geom::{Vec2, vec2};

const SIZE: [u16; 2] = [640, 360];
const PIXELS_PER_METRE: f32 = 20.0;
const THEMES: [&str; 5] = ["moon", "quarry", "crystal", "foundry", "abyss"];
/// The ship starts this high, and the camera 1.5 m below it.
const HEIGHT: f32 = 6.0;
/// A ship at the first is mid-planet, and one at the second is 1 m short of the seam.
const PLACES: [f32; 2] = [20.0, 59.0];

fn level(x: f32, keys: &str, entities: &str) -> Level {
    Level::parse(&format!(
        "format = 2\nname = 'T'\ngravity = 0\nsky = 60\nsurface = [[0, 0], [40, 0]]\n{keys}\n\
         entity = [{{kind = 'ship', at = [{x}, {HEIGHT}]}}, {{kind = 'orb', at = [5, 40]}}, {entities}]"
    ))
    .unwrap()
}

/// A box from `left` to `right`, level with the ship and 3 m tall. Past the seam it is given a lap back.
fn pillar(left: f32, right: f32) -> String {
    let [left, right] = [left, right].map(|x| if left > 60.0 { x - 80.0 } else { x });
    format!("outline = [[{left}, 4.5], [{right}, 4.5], [{right}, 7.5], [{left}, 7.5]]")
}

struct Picture(Vec<[u8; 4]>);

impl Picture {
    fn of(stage: &Stage, style: Style<'_>) -> Self {
        let mut canvas = Canvas::new(SIZE);
        stage.draw(&mut canvas, 1.0, style);
        Self(canvas.pixels().as_chunks().0.to_vec())
    }

    fn of_frame(frame: Frame) -> Self {
        let mut stage = Stage::default();
        stage.show(frame);
        Self::of(&stage, Style::default())
    }

    fn at_start(level: &Level) -> Self {
        Self::of_frame(Game::new(level, Options::default()).frame())
    }

    /// The sum of red, green and blue, this far from where the ship started.
    fn light(&self, x: f32, y: f32) -> u32 {
        let at = 0.5 * Vec2::from(SIZE.map(f32::from)) + vec2(x, -y - 1.5) * PIXELS_PER_METRE;
        let pixel = self.0[at.y as usize * usize::from(SIZE[0]) + at.x as usize];
        pixel[..3].iter().copied().map(u32::from).sum()
    }

    fn differences(&self, other: &Self) -> usize {
        let differ = |(a, b): &(&[u8; 4], &[u8; 4])| (0..3).any(|it| a[it].abs_diff(b[it]) > 24);
        self.0.iter().zip(&other.0).filter(differ).count()
    }
}

#[test]
fn every_solid_casts_a_shadow_and_shows_its_face_even_across_the_seam() {
    for x in PLACES {
        let outline = pillar(x + 3.0, x + 4.0);
        let middle = if x + 3.5 > 60.0 { x - 76.5 } else { x + 3.5 };
        let rock = |keys: &str| (format!("rock = [{{{outline}{keys}}}]"), String::new());
        let entity = |keys: String| (String::new(), keys);
        for (rocks, entities) in [
            rock(""),
            rock(", brittle = true"),
            rock(", loose = true"),
            rock(", spin = 10"),
            entity(format!(
                "{{kind = 'door', id = 'd', {outline}, slide = [0, 4]}}, {{kind = 'switch', at = [9, 40], opens = 'd'}}"
            )),
            entity(format!("{{kind = 'crate', at = [{middle}, 6]}}")),
            entity(format!("{{kind = 'barrel', at = [{middle}, 6]}}")),
        ] {
            let picture = Picture::at_start(&level(x, &format!("dark = 14\n{rocks}"), &entities));
            let [behind, open, face] = [7.0, -7.0, 3.3].map(|it| picture.light(it, 0.0));
            assert!(
                behind == 0 && open > 40 && face > 25,
                "{x} {rocks}{entities}: {behind} {open} {face}"
            );
        }
    }
}

#[test]
fn the_lamp_fades_to_nothing_at_its_reach_and_a_map_is_not_dark() {
    let dark = level(20.0, "dark = 8", "");
    let picture = Picture::at_start(&dark);
    let [near, far, beyond] = [2.0, 7.0, 8.5].map(|x| picture.light(x, 0.0));
    assert!(
        near > 2 * far && far > 0 && beyond == 0,
        "{near} {far} {beyond}"
    );

    let maps = [dark, level(20.0, "", "")].map(|level| {
        let mut canvas = Canvas::new([200, 200]);
        draw_map(&mut canvas, &level);
        Picture(canvas.pixels().as_chunks().0.to_vec())
    });
    assert!(maps[0].differences(&maps[1]) < 200);
}

#[test]
fn a_laser_beam_shows_in_the_dark_and_an_idle_turret_does_not() {
    let entities = "{kind = 'laser', on = [30, 0]}, {kind = 'turret', at = [10, 6], angle = 90}";
    let mut game = Game::new(&level(20.0, "dark = 4", entities), Options::default());
    game.tick(Input::NONE);
    let picture = Picture::of_frame(game.frame());
    assert!(picture.light(10.0, 0.0) > 200);
    assert_eq!(picture.light(-10.0, 0.0), 0);
}

/// The picture some ticks after the first frame that `is_it`. The ship holds still, but for these buttons at first.
fn picture_after(level: &Level, input: Input, is_it: fn(&Frame) -> bool, ticks: u32) -> Picture {
    let (mut game, mut stage) = (Game::new(level, Options::default()), Stage::default());
    stage.show(game.frame());
    let mut tick = |input| {
        game.tick(input);
        stage.show(game.frame());
        is_it(stage.frame())
    };
    assert!(tick(input) || (0..600).any(|_| tick(Input::NONE)));
    (0..ticks).for_each(|_| _ = tick(Input::NONE));
    Picture::of(
        &stage,
        Style {
            is_calm: true,
            ..Style::default()
        },
    )
}

#[test]
fn shots_and_blasts_give_light_that_passes() {
    let has_shot = |frame: &Frame| frame.find(Kind::Bullet).is_some();
    let empty = level(20.0, "dark = 2", "");
    assert_eq!(Picture::at_start(&empty).light(1.0, 4.5), 0);
    assert!(picture_after(&empty, Input::FIRE, has_shot, 22).light(1.0, 4.5) > 15);

    let has_blast = |frame: &Frame| {
        frame
            .events
            .iter()
            .any(|it| it.happening == Happening::Exploded)
    };
    let mined = level(20.0, "dark = 2", "{kind = 'barrel', at = [20, 11]}");
    let [during, after] =
        [9, 200].map(|it| picture_after(&mined, Input::FIRE, has_blast, it).light(6.0, 4.0));
    assert!(during > 10 && after == 0, "{during} {after}");
}

#[test]
fn a_wreck_keeps_some_of_its_lamp() {
    let level = level(20.0, "dark = 12", "{kind = 'laser', on = [20, 0]}");
    let picture = picture_after(&level, Input::NONE, |it| it.find(Kind::Ship).is_none(), 90);
    assert!(picture.light(-4.0, 0.0) > 20);
}

#[test]
fn rock_that_shows_only_under_the_beam_leaves_no_trace_without_it() {
    for dark in ["", "dark = 14"] {
        for (input, is_shown) in [(Input::NONE, false), (Input::BEAM, true)] {
            let [with, without] = [
                format!("rock = [{{{}}}]", pillar(23.0, 25.0)),
                String::new(),
            ]
            .map(|rock| {
                let mut game = Game::new(
                    &level(20.0, &format!("{dark}\n{rock}"), ""),
                    Options::default(),
                );
                game.tick(input);
                let mut stage = Stage::default();
                stage.show(game.frame());
                Picture::of(
                    &stage,
                    Style {
                        is_dark: true,
                        ..Style::default()
                    },
                )
            });
            assert_eq!(with.0 != without.0, is_shown, "{dark}");
        }
    }
}

#[test]
fn each_nature_of_rock_has_its_own_pattern_in_every_theme() {
    let mut seen: Vec<Picture> = Vec::new();
    for theme in THEMES {
        let pictures = ["", ", brittle = true", ", loose = true", ", spin = 10"].map(|nature| {
            let keys = format!(
                "theme = '{theme}'\nrock = [{{{}{nature}}}]",
                pillar(23.0, 26.0)
            );
            Picture::at_start(&level(20.0, &keys, ""))
        });
        // Which points of the rock are lighter than its mean. No change of colour alters that.
        let patterns = pictures.each_ref().map(|picture| {
            let light = |it: u16| {
                picture.light(
                    3.1 + 0.1 * f32::from(it % 28),
                    0.1 * f32::from(it / 28) - 1.4,
                )
            };
            let mean = (0..784).map(light).sum::<u32>() / 784;
            (0..784).map(|it| light(it) > mean).collect::<Vec<_>>()
        });
        for (index, pattern) in patterns.iter().enumerate() {
            for other in &patterns[..index] {
                let unlike = pattern.iter().zip(other).filter(|(a, b)| a != b).count();
                assert!(unlike > pattern.len() / 10, "{theme} {index}: {unlike}");
            }
        }
        let [plain, ..] = pictures;
        assert!(
            seen.iter().all(|other| other.differences(&plain) > 10_000),
            "{theme}"
        );
        seen.push(plain);
    }
}

#[test]
fn rock_and_its_scenery_are_the_same_from_either_side_of_the_seam() {
    for theme in THEMES {
        let frame = Game::new(
            &level(59.0, &format!("theme = '{theme}'"), ""),
            Options::default(),
        )
        .frame();
        let mut lap_back = frame.clone();
        lap_back
            .sprites
            .iter_mut()
            .for_each(|it| it.position.x -= 80.0);
        // Under the ground's rim. What is above has parallax, and so is another lap's.
        let [a, b] =
            [frame, lap_back].map(|it| Picture(Picture::of_frame(it).0.split_off(640 * 272)));
        assert!(a.differences(&b) < 10, "{theme}: {}", a.differences(&b));
    }
}

#[test]
fn any_theme_draws_on_a_canvas_of_any_shape() {
    for theme in THEMES {
        let level = level(20.0, &format!("theme = '{theme}'\ndark = 100"), "");
        let mut stage = Stage::default();
        stage.show(Game::new(&level, Options::default()).frame());
        for size in [[1, 1], [3, 700], [1001, 2], [37, 23]] {
            let mut canvas = Canvas::new(size);
            stage.draw(&mut canvas, 1.0, Style::default());
            assert!(
                canvas
                    .pixels()
                    .as_chunks::<4>()
                    .0
                    .iter()
                    .all(|it| it[3] == 255),
                "{theme} {size:?}"
            );
        }
    }
}
