use k14_app::sound::{Cue, Mixer, Music, Piece, SAMPLE_RATE};
use k14_game::{Frame, Game, Happening, Input, Kind, Level, Options, Theme, Ticks};
use k14_geom::{Vec2, vec2};
use tempfile::tempdir;
use winit::keyboard::KeyCode;

use crate::driver::Player;
use crate::{LIFT, write};

/// The loudness of the left and right channels over the next tenths of a second.
fn loudness(mixer: &mut Mixer, tenths: u32) -> [f32; 2] {
    let mut samples = vec![0.0; (SAMPLE_RATE / 5 * tenths) as usize];
    mixer.mix(&mut samples);
    assert!(samples.iter().all(|sample| sample.abs() < 1.0));
    [0, 1].map(|side| {
        (samples
            .iter()
            .skip(side)
            .step_by(2)
            .map(|sample| sample * sample)
            .sum::<f32>()
            / samples.len() as f32
            * 2.0)
            .sqrt()
    })
}

#[test]
fn each_button_is_heard_and_then_fades_to_silence() {
    for input in [Input::THRUST, Input::BEAM, Input::FIRE] {
        let (mut game, mut mixer) = (
            Game::new(&Level::campaign()[0], Options::default()),
            Mixer::default(),
        );
        assert_eq!(loudness(&mut mixer, 3), [0.0; 2]);
        let [held, _] = [input, Input::NONE].map(|input| {
            game.tick(input);
            mixer.hear(&game.frame());
            loudness(&mut mixer, 3)
        });
        assert!(held[0] > 0.02, "{input:?}: {held:?}");
        assert_eq!(loudness(&mut mixer, 1), [0.0; 2]);
    }
}

#[test]
fn volume_and_pan_are_obeyed_and_nothing_clips() {
    let heard = |volume: f32, cues: usize| {
        let mut mixer = Mixer::default();
        mixer.volume = volume;
        (0..cues).for_each(|_| mixer.play(Cue::Explosion, 1.0, 1.0));
        loudness(&mut mixer, 5)
    };
    assert!(heard(1.0, 1)[1] > 3.0 * heard(1.0, 1)[0] && heard(1.0, 1)[1] > 3.0 * heard(0.5, 1)[1]);
    assert!(heard(1.0, 100) == heard(1.0, 1) && heard(0.0, 100) == [0.0; 2]);
}

const KINDS: [Kind; 19] = {
    use Kind::*;
    [
        Ship,
        Orb,
        Fuel,
        Turret,
        Bullet,
        Reactor,
        Laser,
        Door,
        Switch,
        Checkpoint,
        Tractor,
        Custom(0),
        Unknown,
        Rock,
        Crate,
        Barrel,
        Plate,
        Pad,
        Drone,
    ]
};

const HAPPENINGS: [Happening; 17] = {
    use Happening::*;
    [
        Fired,
        Hit(None),
        Hit(Some(Kind::Bullet)),
        Hit(Some(Kind::Crate)),
        Died,
        LeftAtmosphere,
        Activated,
        Respawned,
        Restarted,
        ExtraShip,
        Exploded,
        Crumbled,
        CameLoose,
        Snapped,
        Landed,
        Grabbed,
        Released,
    ]
};

fn record(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
    let mut samples = vec![0.0; 2 * (seconds * SAMPLE_RATE as f32) as usize];
    mixer.mix(&mut samples);
    samples
}

fn level(samples: &[f32]) -> f32 {
    (samples.iter().map(|it| it * it).sum::<f32>() / samples.len() as f32).sqrt()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |most, it| it.abs().max(most))
}

/// From 0 for two that have nothing in common, to 1 for two that differ only in loudness.
fn likeness(one: &[f32], other: &[f32]) -> f32 {
    let product: f32 = one.iter().zip(other).map(|(a, b)| a * b).sum();
    product.abs() / one.len() as f32 / (level(one) * level(other))
}

fn playing(music: impl Into<Music>) -> Mixer {
    let mut mixer = Mixer::default();
    mixer.set_music(Some(music.into()));
    mixer
}

/// A frame with only the ship, at the origin, and the event of its firing.
fn bare_frame() -> Frame {
    let mut game = Game::new(&Level::campaign()[0], Options::default());
    game.tick(Input::FIRE);
    let mut frame = game.frame();
    frame.sprites.retain(|sprite| sprite.kind == Kind::Ship);
    frame.sprites[0].position = Vec2::ZERO;
    assert_eq!(frame.events.len(), 1);
    frame
}

/// The same with no event, and with one more sprite if a kind is given.
fn quiet_frame(kind: Option<Kind>) -> Frame {
    let mut frame = bare_frame();
    frame.events.clear();
    if let Some(kind) = kind {
        let mut sprite = frame.sprites[0];
        (sprite.id, sprite.kind, sprite.position) = (sprite.id + 1, kind, vec2(10.0, 0.0));
        frame.sprites.push(sprite);
    }
    frame
}

fn hear_next(mixer: &mut Mixer, frame: &mut Frame) {
    frame.tick = frame.tick + Ticks(1);
    mixer.hear(frame);
}

#[test]
fn every_cue_is_heard_ends_and_is_like_no_other() {
    let mut mixer = Mixer::default();
    let mut heard: Vec<(Cue, Vec<f32>)> = Vec::new();
    for &cue in Cue::ALL {
        record(&mut mixer, 0.1);
        mixer.play(cue, 1.0, 0.0);
        let mut samples = record(&mut mixer, 2.5);
        assert!((0.05..0.9).contains(&peak(&samples)), "{cue:?}");
        assert_eq!(mixer.cues_sounding(), 0, "{cue:?}");
        samples.truncate(SAMPLE_RATE as usize);
        for (other, its) in &heard {
            assert!(likeness(&samples, its) < 0.9, "{cue:?} and {other:?}");
        }
        heard.push((cue, samples));
    }
}

#[test]
fn every_event_has_a_sound_but_the_end_of_a_shot() {
    let (mut mixer, mut frame) = (Mixer::default(), bare_frame());
    for kind in KINDS {
        for happening in HAPPENINGS {
            let event = &mut frame.events[0];
            (event.kind, event.happening, event.at) = (kind, happening, Vec2::X);
            mixer.hear(&frame);
            let is_spent = kind == Kind::Bullet
                && matches!(happening, Happening::Died | Happening::LeftAtmosphere);
            assert_eq!(
                mixer.cues_sounding(),
                usize::from(!is_spent),
                "{kind:?} {happening:?}"
            );
            while mixer.cues_sounding() > 0 {
                record(&mut mixer, 0.05);
            }
        }
    }
}

#[test]
fn events_that_a_player_must_tell_apart_sound_different() {
    let knocks =
        [Kind::Ship, Kind::Crate, Kind::Barrel, Kind::Rock].map(|it| (it, Happening::Hit(None)));
    let deaths = [
        Kind::Ship,
        Kind::Orb,
        Kind::Turret,
        Kind::Drone,
        Kind::Crate,
    ]
    .map(|it| (it, Happening::Died));
    let uses = [
        Kind::Fuel,
        Kind::Tractor,
        Kind::Switch,
        Kind::Plate,
        Kind::Drone,
    ]
    .map(|it| (it, Happening::Activated));
    let rest = HAPPENINGS[7..].iter().map(|&it| (Kind::Ship, it));
    let (mut frame, mut heard) = (bare_frame(), Vec::new());
    for (kind, happening) in knocks.into_iter().chain(deaths).chain(uses).chain(rest) {
        let (event, mut mixer) = (&mut frame.events[0], Mixer::default());
        (event.kind, event.happening, event.at) = (kind, happening, Vec2::ZERO);
        mixer.hear(&frame);
        let samples = record(&mut mixer, 0.2);
        assert!(!heard.contains(&samples), "{kind:?} {happening:?}");
        heard.push(samples);
    }
}

#[test]
fn a_sound_is_placed_from_the_ship_or_its_wreck() {
    for is_wrecked in [false, true] {
        let heard = |at: Vec2| {
            let (mut mixer, mut frame) = (Mixer::default(), bare_frame());
            mixer.hear(&quiet_frame(None));
            frame.sprites.truncate(usize::from(!is_wrecked));
            frame.events[0].at = at;
            hear_next(&mut mixer, &mut frame);
            loudness(&mut mixer, 2)
        };
        let [left, right] = heard(vec2(-10.0, 0.0));
        assert!(left > 2.0 * right);
        assert!(heard(vec2(0.0, 2.0))[0] > 2.0 * heard(vec2(0.0, 20.0))[0]);
        assert_eq!(heard(vec2(0.0, 40.0)), [0.0; 2]);
    }
}

#[test]
fn a_chain_of_blasts_stays_within_bounds_and_drowns_no_news() {
    let mut mixer = playing(Piece::Planet(Theme::Foundry));
    for _ in 0..50 {
        for cue in [
            Cue::Blast,
            Cue::Burst,
            Cue::Crumble,
            Cue::Crack,
            Cue::RockKnock,
        ] {
            (0..10).for_each(|_| mixer.play(cue, 1.0, 0.3));
        }
        assert!(peak(&record(&mut mixer, 1.0 / 60.0)) < 1.0);
        assert!(mixer.cues_sounding() <= 18);
    }
    let before = mixer.cues_sounding();
    mixer.play(Cue::Wreck, 1.0, 0.0);
    assert_eq!(mixer.cues_sounding(), before + 1);
}

#[test]
fn a_door_grinds_while_it_moves_and_thuds_as_it_stops() {
    let (mut mixer, mut frame) = (Mixer::default(), quiet_frame(Some(Kind::Door)));
    hear_next(&mut mixer, &mut frame);
    assert_eq!(loudness(&mut mixer, 1), [0.0; 2]);
    frame.sprites[1].position.y += 0.05;
    hear_next(&mut mixer, &mut frame);
    let [left, right] = loudness(&mut mixer, 3);
    assert!(right > 0.03 && right > 2.0 * left);
    hear_next(&mut mixer, &mut frame);
    assert_eq!((mixer.hums.door.loudness, mixer.cues_sounding()), (0.0, 1));
}

#[test]
fn a_refuelling_pad_a_chasing_drone_and_a_rising_plate_are_heard() {
    for (kind, was_on) in [
        (Kind::Pad, false),
        (Kind::Drone, false),
        (Kind::Plate, true),
    ] {
        let (mut mixer, mut frame) = (Mixer::default(), quiet_frame(Some(kind)));
        let [before, after] = [was_on, !was_on].map(|is_on| {
            let appearance = &mut frame.sprites[1].appearance;
            (appearance.active, appearance.thrusting) = (is_on, is_on);
            hear_next(&mut mixer, &mut frame);
            loudness(&mut mixer, 3)[1]
        });
        assert!(before == 0.0 && after > 0.02, "{kind:?}: {after}");
    }
}

#[test]
fn wind_is_heard_only_from_within() {
    let wind = "\n[[wind]]\noutline = [[-3, 1], [3, 1], [3, 7], [-3, 7]]\npush = [6, 0]\n";
    let level = Level::parse(&(LIFT.replace("format = 1", "format = 2") + wind)).unwrap();
    let mut frame = quiet_frame(None);
    frame.scenery = Game::new(&level, Options::default()).frame().scenery;
    let [outside, inside] = [9.0, 4.0].map(|height| {
        let mut mixer = Mixer::default();
        frame.sprites[0].position.y = height;
        mixer.hear(&frame);
        loudness(&mut mixer, 3)
    });
    assert!(outside == [0.0; 2] && inside[0] > 0.03 && inside[0] > inside[1]);
}

#[test]
fn a_guardian_cries_out_when_hurt_but_not_at_a_seek() {
    let (mut mixer, mut frame) = (Mixer::default(), quiet_frame(None));
    for (health, ticks, cries) in [(1.0, 0, 0), (1.0, 0, 0), (0.8, 100, 0), (0.7, 0, 1)] {
        (frame.health, frame.tick) = (Some(health), frame.tick + Ticks(ticks));
        hear_next(&mut mixer, &mut frame);
        assert_eq!(mixer.cues_sounding(), cries);
    }
}

#[test]
fn each_piece_is_long_steady_and_its_own_even_in_danger() {
    let mut openings: Vec<Vec<f32>> = Vec::new();
    for piece in Piece::ALL {
        assert!(piece.seconds() > 60.0, "{piece:?}");
        let mut mixer = playing(Music {
            is_tense: true,
            ..piece.into()
        });
        let opening = record(&mut mixer, 3.0);
        assert!(
            openings.iter().all(|it| likeness(it, &opening) < 0.3),
            "{piece:?}"
        );
        openings.push(opening);
        // To play them all past the place where they come round would take too long.
        let is_played_out = piece == Piece::Planet(Theme::Foundry);
        let seconds = if is_played_out { piece.seconds() } else { 2.0 };
        for second in 0..seconds as u32 {
            let samples = record(&mut mixer, 1.0);
            let offset = samples.iter().sum::<f32>() / samples.len() as f32;
            assert!(
                (0.03..0.25).contains(&level(&samples))
                    && peak(&samples) < 0.8
                    && offset.abs() < 0.01,
                "{piece:?} at {second} s"
            );
        }
    }
}

#[test]
fn a_guardian_or_a_meltdown_makes_the_music_tense() {
    let mut frames = [(); 3].map(|()| quiet_frame(None));
    frames[1].health = Some(1.0);
    frames[2].meltdown = Some(Ticks(100));
    let [calm, guarded, melting] = frames.map(|it| record(&mut playing(Music::of(&it)), 4.0));
    assert!(guarded == melting && level(&guarded) > 1.1 * level(&calm));
}

#[test]
fn a_piece_plays_on_when_asked_for_again_and_fades_into_the_next() {
    let [mut left_alone, mut asked] = [Piece::Title; 2].map(playing);
    for _ in 0..4 {
        asked.set_music(Some(Piece::Title.into()));
        assert!(record(&mut asked, 0.5) == record(&mut left_alone, 0.5));
    }
    asked.set_music(Some(Piece::Ending.into()));
    let mut next = playing(Piece::Ending);
    assert!(likeness(&record(&mut asked, 0.125), &record(&mut left_alone, 0.125)) > 0.95);
    record(&mut asked, 2.0);
    record(&mut next, 2.125);
    assert!(likeness(&record(&mut asked, 0.5), &record(&mut next, 0.5)) > 0.99);
}

#[test]
fn music_follows_the_screens_and_is_silent_while_the_player_is_away() {
    let music = |player: &Player| player.app.services.lock_mixer().music();
    assert_eq!(music(&Player::new()), Some(Piece::Title.into()));
    let mut player = Player::flying(LIFT);
    let planet = Music::from(Piece::Planet(Theme::Moon));
    player.hold(&[KeyCode::ArrowUp], 2);
    player.tap(&[KeyCode::KeyR]);
    assert_eq!(music(&player), Some(planet));
    player.tap(&[KeyCode::Escape]);
    let hushed = Music {
        is_hushed: true,
        ..planet
    };
    assert_eq!(music(&player), Some(hushed));
    let [full, quiet] = [planet, hushed].map(|it| level(&record(&mut playing(it), 2.0)));
    assert!(0.0 < quiet && quiet < 0.5 * full);

    player.app.set_focus(false);
    assert_eq!(music(&player), None);
    assert_eq!(loudness(&mut player.app.services.lock_mixer(), 3), [0.0; 2]);
    player.app.set_focus(true);
    assert_eq!(music(&player), Some(hushed));
}

#[test]
fn settings_that_silenced_the_game_silence_the_music() {
    for (setting, is_heard) in [
        ("volume = 50", true),
        ("volume = 0", false),
        ("mute = true", false),
        ("music_volume = 0", false),
    ] {
        let home = tempdir().unwrap();
        write(
            &home,
            "settings.toml",
            format!("format = 1\n{setting}\n# end\n"),
        );
        let player = Player::in_home(home);
        assert_eq!(player.app.services.notice(), None);
        let heard = loudness(&mut player.app.services.lock_mixer(), 10);
        assert_eq!(heard != [0.0; 2], is_heard, "{setting}");
    }
}

#[test]
fn a_menu_sounds_different_for_a_move_a_choice_and_going_back() {
    let [moved, chosen, back] = [KeyCode::ArrowDown, KeyCode::Enter, KeyCode::Escape].map(|key| {
        let mut player = Player::flying(LIFT);
        player
            .app
            .services
            .change_settings(|settings| settings.music_volume = 0);
        player.tap(&[KeyCode::Escape, key]);
        record(&mut player.app.services.lock_mixer(), 0.2)
    });
    assert!(likeness(&moved, &chosen) < 0.9 && likeness(&chosen, &back) < 0.9);
}
