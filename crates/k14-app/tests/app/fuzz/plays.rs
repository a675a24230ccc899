//! What must hold for any level or replay that is accepted, and for any level's faults.

use k14_app::canvas::Canvas;
use k14_app::draw::{Stage, Style};
use k14_app::files::Faults;
use k14_game::{Frame, Game, Input, Kind, Level, Options, Outcome, Replay, Ticks, Verdict};

const TICKS_PLAYED: u32 = 40;
/// In metres. A film keeps positions to 1/256 m.
const FILM_TOLERANCE: f32 = 0.01;

/// It starts with a ship and an orb, stays finite, and makes a replay that stands alone.
pub fn assert_plays(level: &Level) {
    assert!(!level.name().is_empty() && !level.name().contains(char::is_control));
    let mut game = Game::new(level, Options::default());
    for kind in [Kind::Ship, Kind::Orb] {
        let sprites = game.frame().sprites.into_iter();
        assert_eq!(sprites.filter(|sprite| sprite.kind == kind).count(), 1);
    }
    let mut inputs = Vec::new();
    let mut frames = vec![game.frame()];
    while game.ticks() < Ticks(TICKS_PLAYED) && game.outcome() == Outcome::Flying {
        let is_firing = inputs.len() % 8 < 4;
        let input = Input::THRUST | Input::LEFT | if is_firing { Input::FIRE } else { Input::BEAM };
        game.tick(input);
        inputs.push(input);
        let frame = game.frame();
        assert!(frame.sprites.iter().all(|it| it.position.is_finite()));
        frames.push(frame);
    }

    let bytes = Replay::record(level, Options::default(), &inputs).to_bytes();
    let replay = Replay::from_bytes(&bytes).unwrap();
    assert_eq!(replay.level().fingerprint(), level.fingerprint());
    assert_films_agree(&replay, frames.into_iter());
    assert!(matches!(replay.verify(), Verdict::Same(end) if end.checksum() == game.checksum()));
    assert_draws(&replay);
}

/// The replay's film shows these frames, as nearly as a film can.
pub fn assert_films_agree(replay: &Replay, frames: impl Iterator<Item = Frame>) {
    let mut film = replay.film();
    for frame in frames {
        let filmed = film.next().expect("the film is too short");
        let counters = |it: &Frame| (it.tick, it.outcome, it.score, it.ships, it.sprites.len());
        assert_eq!(counters(&filmed), counters(&frame));
        for (filmed, sprite) in filmed.sprites.iter().zip(&frame.sprites) {
            assert_eq!(filmed.kind, sprite.kind);
            let error = filmed.position.distance(sprite.position);
            assert!(error < FILM_TOLERANCE, "{filmed:?} is not {sprite:?}");
        }
    }
    assert!(film.next().is_none(), "the film is too long");
}

/// Its film has a frame for every tick, and the last fills a picture.
pub fn assert_draws(replay: &Replay) {
    let mut stage = Stage::default();
    for (tick, frame) in (0..).zip(replay.film()) {
        assert_eq!(frame.tick, Ticks(tick));
        stage.show(frame);
    }
    assert_eq!(stage.frame().tick, replay.length());
    let mut canvas = Canvas::new([64, 36]);
    stage.draw(&mut canvas, 1.0, Style::default());
    let is_opaque = |&[.., alpha]: &[u8; 4]| alpha == 255;
    assert!(canvas.pixels().as_chunks().0.iter().all(is_opaque));
}

/// Each fault has a cause, a remedy and the line that it is really on, and the report shows them
/// with nothing that a terminal would act on.
pub fn assert_explained(faults: &Faults) {
    let (text, report) = (&faults.text, faults.to_string());
    assert!(!faults.faults.is_empty());
    assert!(!report.contains(|c: char| c.is_control() && c != '\n'));
    let bytes = text.as_bytes();
    let ends_line =
        |&at: &usize| matches!(bytes[at], b'\r' | b'\n') && !bytes[at..].starts_with(b"\r\n");
    for fault in &faults.faults {
        assert!(!fault.cause.is_empty() && !fault.remedy.is_empty());
        assert!(fault.span.end <= text.len(), "{fault:?}");
        let line = 1 + (0..fault.span.start).filter(ends_line).count();
        assert_eq!(fault.line, line, "{fault:?}");
        assert!(
            report.contains(&format!("{}:{line}:", faults.origin)),
            "{report}"
        );
    }
}
