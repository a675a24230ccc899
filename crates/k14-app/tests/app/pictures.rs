use k14_app::canvas::Canvas;
use k14_app::draw::{Stage, Style};
use k14_game::{Game, Input, Level, Options};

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
