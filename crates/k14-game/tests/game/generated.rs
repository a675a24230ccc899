use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::*;

/// Four seeds at each difficulty.
static PROOFS: LazyLock<Vec<Replay>> = LazyLock::new(|| {
    let prove = |seed: u8| {
        let mut generator = Generator::new(seed.into(), Difficulty::new(1 + seed % 5).unwrap());
        (0..8).find_map(|_| generator.attempt()).unwrap()
    };
    (0..20).map(prove).collect()
});

#[test]
fn they_are_proven_and_the_same_everywhere() {
    for proof in &*PROOFS {
        assert!(matches!(proof.verify(), Verdict::Same(game) if game.outcome() == Outcome::Won));
        assert_eq!(proof.level().start_faults(), []);
    }
    let texts = String::from_iter(PROOFS.iter().map(|proof| proof.level().text()));
    assert_eq!(crc32fast::hash(texts.as_bytes()), 507_434_357);
}

#[test]
fn they_differ_in_kind() {
    let abouts = BTreeSet::from_iter(PROOFS.iter().map(|proof| proof.level().about()));
    assert_eq!(abouts.len(), 5);
    let features = [
        "switch", "plate", "rope", "brittle", "path", "loose", "drone", "wind", "dark", "pad",
    ];
    for feature in features {
        let count = PROOFS
            .iter()
            .filter(|proof| proof.level().text().contains(feature))
            .count();
        assert!((1..15).contains(&count), "{count} have {feature}");
    }
}

/// With what opens any one door taken away, there is no route to the orb.
#[test]
fn every_door_guards_the_orb() {
    let mut doors_tried = 0;
    for level in PROOFS.iter().map(Replay::level) {
        for door in level.entities().iter().filter(|it| it.kind == Kind::Door) {
            let is_kept = |table: &&str| {
                let is_rock = table.starts_with("rock]]")
                    && !table.contains("\nid")
                    && !["loose", "path", "spin"]
                        .iter()
                        .any(|it| table.contains(it));
                let has = |text: &str| table.contains(text);
                is_rock
                    || has("\"ship\"")
                    || has("\"orb\"")
                    || (has("\"door\"") && has(&format!("\"{}\"", door.link)))
            };
            let mut tables = level.text().split("\n[[");
            let bare = Vec::from_iter(tables.next().into_iter().chain(tables.filter(is_kept)))
                .join("\n[[");
            let mut autopilot = Autopilot::new(&Game::new(
                &Level::parse(&bare).unwrap(),
                Options::default(),
            ));
            assert_eq!(
                autopilot.search(Ticks(1000)),
                SearchState::Hopeless,
                "{}",
                level.name()
            );
            assert!(
                autopilot
                    .stuck()
                    .unwrap()
                    .to_string()
                    .contains("no way through")
            );
            doors_tried += 1;
        }
    }
    assert!(doors_tried > 10);
}
