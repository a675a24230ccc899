//! Nothing that is written over a flight hides the ship or the orb.

use k14_app::canvas::{Canvas, Ink};
use k14_game::Input;

use crate::driver::Player;

const SIZES: [[u16; 2]; 4] = [[1280, 720], [1100, 1100], [1100, 1700], [2200, 620]];
const SHORT: &str = "Hold the beam over the orb, and pull away gently until it comes up";

/// A planet with a prompt that is always on show, a name, and a guardian's health bar.
fn planet(orb: [f32; 2], text: &str) -> String {
    format!(
        "format = 2\nname = 'A Planet With a Long Name'\nabout = '{SHORT}'\nsky = 90\nsurface = [[0, 0], [100, 0]]\n\
         entity = [{{kind = 'ship', at = [50, 40]}}, {{kind = 'orb', at = {orb:?}}}, {{kind = 'boss', at = [5, 5]}}]\n\
         kind = [{{name = 'boss', source = 'fn step() {{ show_health(0.5); }}'}}]\n\
         prompt = [{{at = [50, 40], within = 99, text = '{text}'}}, \
                   {{at = [50, 40], within = 99, text = '{text}', carrying = true}}]"
    )
}

/// The rims of the ship and the orb are all that is pure white in the scene, and must still be so in the whole
/// picture. The prompt must be there too.
fn check(player: &Player, size: [u16; 2], case: &str) {
    let services = &player.app.services;
    let mut canvas = Canvas::new(size);
    player.flight().stage.draw(
        &mut canvas,
        services.clock.between_ticks(),
        services.style(),
    );
    let (scene, whole) = (canvas.pixels(), player.picture(size));
    let gauge_rows = (54.0 * canvas.extent().y / canvas.use_page().y) as usize;
    let pixels = std::iter::zip(scene.as_chunks::<4>().0, whole.as_chunks::<4>().0);
    let (mut rims, mut hidden, mut words) = (0, 0, 0);
    for (&bare, &covered) in pixels.skip(gauge_rows * usize::from(size[0])) {
        rims += usize::from(bare == Ink::WHITE.0);
        hidden += usize::from(bare == Ink::WHITE.0 && covered[0] < 230);
        words += usize::from(
            covered[0] > 200 && covered[2] < 120 && covered != bare && covered[1] > 160,
        );
    }
    assert!(
        rims > 10 && hidden == 0 && words > 50,
        "{case} at {size:?}: {rims} {hidden} {words}"
    );
}

#[test]
fn nothing_covers_the_orb_wherever_it_lies() {
    let long = SHORT.repeat(4);
    for text in [SHORT, &long] {
        for (step, y) in (22..56).enumerate() {
            let orb = [50.0 + [2.0, -4.0, 13.0][step % 3], y as f32 + 0.3];
            let mut player = Player::flying(&planet(orb, text));
            let size = SIZES[step % SIZES.len()];
            check(&player, size, &format!("waiting, with the orb at {orb:?}"));
            player.fly(&[Input::LEFT, Input::RIGHT]);
            for size in [SIZES[0], size] {
                check(&player, size, &format!("flying, with the orb at {orb:?}"));
            }
        }
    }
}

#[test]
fn nothing_covers_a_ship_that_climbs_fast_with_the_orb_swinging() {
    let mut player = Player::flying(&planet([51.0, 38.0], &SHORT.repeat(4)));
    for step in 0..30 {
        player.fly(&[Input::THRUST | Input::BEAM; 11]);
        check(&player, SIZES[step % SIZES.len()], &format!("step {step}"));
    }
    assert_eq!(player.flight().frame().orb, k14_game::OrbState::Lifted);
}
