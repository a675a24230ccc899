//! Random play in every mode. `.ci/endure` runs a million ticks.

use std::time::Duration;

use fastrand::Rng;
use k14_app::draw::Canvas;
use k14_app::files::Loaded;
use k14_app::store::{Folders, Store};
use k14_app::ui::{App, Button, Flight, Mode};
use k14_game::{
    Autopilot, Difficulty, Game, Generator, Input, Kind, Level, Options, Replay, SearchState,
    Ticks, Verdict,
};
use winit::keyboard::KeyCode::*;

use crate::*;

const EPISODE_TICKS: u64 = 900;

/// A level, and the inputs that win it. Episodes start part of the way through, since random keys never get far.
fn with_route(level: &Level, options: Options) -> (Level, Options, Vec<Input>) {
    let SearchState::Won(inputs) =
        Autopilot::new(&Game::new(level, options)).search(Ticks(400_000))
    else {
        panic!("{} was not won", level.name())
    };
    (level.clone(), options, inputs)
}

fn assert_sound(game: &Game) {
    let frame = game.frame();
    assert!(frame.fuel >= 0.0 && frame.fuel.is_finite());
    assert!(
        game.world()
            .entities()
            .all(|(_, entity)| entity.pose.is_finite() && entity.velocity.is_finite())
    );
    for sprite in frame
        .sprites
        .iter()
        .filter(|sprite| matches!(sprite.kind, Kind::Ship | Kind::Orb))
    {
        assert!(
            !game.level().planet().is_solid(sprite.position),
            "{sprite:?} is in the rock of {}",
            game.level().name()
        );
    }
}

#[test]
fn random_play_with_rewinds_stays_sound_and_replays_exactly() {
    let generated = (1..=5).map(|level| {
        let mut generator = Generator::new(14, Difficulty::new(level).unwrap());
        std::iter::repeat_with(|| generator.attempt())
            .flatten()
            .next()
            .unwrap()
            .level()
            .clone()
    });
    let levels: Vec<Level> = Level::campaign().iter().cloned().chain(generated).collect();
    let mut routes = std::collections::BTreeMap::new();
    let (mut played, mut rewound, mut deaths, rng) = (0, 0, 0, &mut Rng::with_seed(14));
    for episode in 0.. {
        if played >= setting("K14_SOAK_TICKS", 15_000) {
            break;
        }
        let (planet, round) = (episode % levels.len(), rng.u32(..4));
        let (level, options, route) = routes.entry((planet, round % 2)).or_insert_with(|| {
            with_route(
                &levels[planet],
                Options::default().reverse_gravity(round % 2 == 1),
            )
        });
        let arcade = Mode::Arcade {
            won: round * Level::campaign().len() as u32,
            assisted: false,
        };
        let mode = [Mode::Campaign, Mode::Practice, arcade][rng.usize(..3)];
        let mut flight = Flight::new(
            mode,
            Loaded {
                level: level.clone(),
                sources: Vec::new(),
            },
            options.unlimited_ships(rng.bool()),
        );
        route[..rng.usize(..route.len())]
            .iter()
            .for_each(|&input| flight.run.tick(input));

        let home = tempfile::tempdir().unwrap();
        let mut app = App::new(Store::open(Folders::all_in(home.path().into())));
        app.play(flight.loaded.clone(), *options, rng.bool());
        app.flight = Some(flight);
        let assists = &mut app.store.settings.value.assists;
        (assists.upright_button, assists.predicted_path) = (rng.bool(), rng.u8(..8) == 0);

        for _ in 0..EPISODE_TICKS {
            for (key, odds) in [
                (KeyA, 9),
                (KeyD, 9),
                (KeyW, 12),
                (KeyJ, 6),
                (KeyS, 30),
                (KeyE, 40),
                (KeyQ, 10),
            ] {
                if rng.u8(..odds) == 0 {
                    app.button(
                        Button::Key(key),
                        rng.u8(..if key == KeyQ { 12 } else { 2 }) == 0,
                        false,
                    );
                }
            }
            let before = app.flight.as_ref().unwrap().run.game().ticks();
            app.advance(Duration::from_nanos(16_666_667));
            let game = app.flight.as_ref().unwrap().run.game();
            assert_sound(game);
            (played, rewound) = (
                played + u64::from(game.ticks() > before),
                rewound + u64::from(game.ticks() < before),
            );
            if app.page().is_some() {
                break;
            }
        }
        app.draw(&mut Canvas::new([160, 90]));
        let run = &app.flight.as_ref().unwrap().run;
        let verdict = Replay::from_bytes(&run.replay().to_bytes())
            .unwrap()
            .verify();
        assert!(
            matches!(verdict, Verdict::Same(game) if game.checksum() == run.game().checksum()),
            "episode {episode}"
        );
        deaths += run.game().frame().ships_lost;
    }
    println!("{played} ticks forward, {rewound} of rewinding and {deaths} deaths");
    assert!(rewound > 0 && deaths > 0);
}
