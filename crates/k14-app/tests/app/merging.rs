//! Two copies of the game, with one set of files.

use k14_app::store::{Best, Folders, HighScore, Record, Store};
use k14_game::{Level, Ticks};
use tempfile::{TempDir, tempdir};

pub fn open(home: &TempDir) -> Store {
    Store::open(Folders::all_in(home.path().into()))
}

fn win(store: &mut Store, planet: usize, ticks: u32, fuel: u32) {
    let best = Best {
        ticks: Ticks(ticks),
        fuel,
        score: 1,
    };
    let was_helped = false;
    store
        .progress
        .value
        .add(&Level::campaign()[planet], Record { best, was_helped });
    store.progress.save(&mut store.notices).unwrap();
}

#[test]
fn both_copies_wins_scores_and_settings_are_kept() {
    let home = tempdir().unwrap();
    let [mut one, mut other] = [open(&home), open(&home)];
    win(&mut one, 0, 50, 1);
    win(&mut other, 1, 70, 1);
    win(&mut other, 0, 60, 9);
    one.settings.value.volume = 20;
    one.settings.value.music_volume = 10;
    other.settings.value.assists.speed = 60;
    for (store, score) in [(&mut one, 100), (&mut other, 300)] {
        store.scores.value.add(HighScore {
            score,
            ..HighScore::default()
        });
        store.scores.save(&mut store.notices).unwrap();
        store.settings.save(&mut store.notices).unwrap();
    }
    one.scores.save(&mut one.notices).unwrap();

    let store = open(&home);
    assert_eq!(store.notices, [""; 0]);
    assert_eq!(store.settings.value.music_volume, 10);
    let best = |planet: usize| store.record(&Level::campaign()[planet]).unwrap().best;
    assert_eq!(
        (best(0).ticks.0, best(0).fuel, best(1).ticks.0),
        (50, 9, 70)
    );
    let scores = store.scores.value.arcade.iter().map(|it| it.score);
    assert_eq!(scores.collect::<Vec<_>>(), [300, 100]);
    assert_eq!(
        (
            store.settings.value.volume,
            store.settings.value.assists.speed
        ),
        (20, 60)
    );
}

#[test]
fn copies_that_save_at_the_same_moment_lose_nothing() {
    let home = &tempdir().unwrap();
    std::thread::scope(|scope| {
        for copy in 0..4 {
            scope.spawn(move || {
                let mut store = open(home);
                (0..3).for_each(|planet| win(&mut store, 3 * copy + planet, 60, 1));
            });
        }
    });
    assert_eq!(open(home).progress.value.planets.len(), 12);
}
