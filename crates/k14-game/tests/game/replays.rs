use crate::*;

#[test]
fn the_film_shows_what_the_game_did_in_little_room() {
    let mut game = Game::new(
        &Level::built_in("the-long-dark").unwrap(),
        Options::default(),
    );
    let bytes = Replay::record(game.level(), game.options(), &win(&game)).to_bytes();
    let replay = Replay::from_bytes(&bytes).unwrap();
    assert!((bytes.len() as f32) < 100.0 * 1024.0 * replay.length().seconds() / 60.0);
    assert_eq!(replay.film().next().unwrap().scenery, game.frame().scenery);
    for (input, filmed) in replay.inputs().zip(replay.film().skip(1)) {
        game.tick(input);
        let frame = game.frame();
        let summary = |frame: &Frame| {
            (
                frame.tick,
                frame.outcome,
                frame.orb,
                frame.score,
                frame.ships,
                frame.sprites.len(),
                frame.events.len(),
            )
        };
        assert_eq!(summary(&filmed), summary(&frame));
        assert_eq!(
            (&filmed.rocks, &filmed.joints),
            (&frame.rocks, &frame.joints)
        );
        for (a, b) in filmed.sprites.iter().zip(&frame.sprites) {
            assert!(
                (a.id, a.kind, a.placement, a.appearance.active)
                    == (b.id, b.kind, b.placement, b.appearance.active)
                    && a.position.distance(b.position) < 0.003
            );
        }
    }
    for _ in 0..2 {
        assert!(
            matches!(replay.verify(), Verdict::Same(again) if again.checksum() == game.checksum())
        );
    }
}

#[test]
fn damage_is_named_as_damage() {
    let bytes = Replay::record(
        &Level::campaign()[0],
        Options::default(),
        &[Input::THRUST; 70],
    )
    .to_bytes();
    for place in 4..bytes.len() {
        let mut altered = bytes.clone();
        altered[place] ^= 0x10;
        assert!(
            [&altered[..], &bytes[..place]]
                .iter()
                .all(|bad| matches!(Replay::from_bytes(bad), Err(ReplayError::Damaged(_))))
        );
    }
    let sealed = |body: &[u8]| {
        Replay::from_bytes(&[body, &crc32fast::hash(body).to_le_bytes()].concat()).unwrap_err()
    };
    assert_eq!(sealed(b"K14R\x63\x00anything"), ReplayError::Newer(99));
    assert_eq!(sealed(b"PK\x03\x04 anything"), ReplayError::NotAReplay);
    let bomb = miniz_oxide::deflate::compress_to_vec(&vec![0; Replay::MAX_BYTES + 1], 1);
    assert_eq!(
        sealed(&[b"K14R\x01\x00", &bomb[..]].concat()),
        ReplayError::TooLarge
    );
}

#[test]
fn rewinding_reaches_any_tick_even_out_of_a_death() {
    let mut run = Run::new(
        &Level::campaign()[0],
        Options::default().unlimited_ships(true),
    );
    let mut checksums = vec![run.game().checksum()];
    for tick in 0..9000 {
        run.tick(Input::RIGHT.when(tick % 7 == 0));
        checksums.push(run.game().checksum());
    }
    assert!(run.game().frame().ships_lost > 10);
    let mut tick = 9000_usize;
    for back in [1, 2, 29, 30, 31, 500, 4000, 99_999] {
        run.rewind(Ticks(back));
        tick = tick.saturating_sub(back as usize);
        assert_eq!(run.inputs().len(), tick);
        assert_eq!(run.game().checksum(), checksums[tick]);
    }
    assert_eq!(
        (run.game().ticks(), run.game().frame().ships_lost),
        (Ticks(0), 0)
    );
}
