//! What release 2 stored. Only ever append to these files.
//!
//! A replay is judged by its film, and whatever is simulated afresh only roughly, so that this holds under any rules.

mod films;

use std::collections::{BTreeMap, BTreeSet};

use k14_app::editor::Orphan;
use k14_app::files::{Library, Pack, read_level};
use k14_app::store::{Action, Best, Folders, Record, Store};
use k14_game::{Game, Happening, Input, Level, Options, Outcome, Sound, Theme, Ticks};
use k14_geom::vec2;
use tempfile::{TempDir, tempdir};
use winit::keyboard::KeyCode;

use self::films::describe_drawings;
use crate::commands::k14;
use crate::{copy_folder, in_repository, write};

/// A copy, since the game writes beside what it opens.
fn home() -> TempDir {
    let home = tempdir().unwrap();
    copy_folder(
        &in_repository("crates/k14-app/tests/stored/2/home"),
        home.path(),
    );
    home
}

fn open(home: &TempDir) -> Store {
    let store = Store::open(Folders::all_in(home.path().into()));
    assert_eq!(store.notices, [""; 0]);
    store
}

fn level(file: &str) -> Level {
    let loaded = read_level(&home().path().join("levels").join(file)).unwrap();
    assert_eq!(loaded.first_fault(), None);
    loaded.level
}

/// With no buttons.
fn played(level: &Level, ticks: u32) -> (Game, Vec<Happening>) {
    let (mut game, mut happenings) = (Game::new(level, Options::default()), Vec::new());
    while game.ticks().0 < ticks && game.outcome() == Outcome::Flying {
        game.tick(Input::NONE);
        happenings.extend(game.events().iter().map(|it| it.happening));
    }
    (game, happenings)
}

fn printed(game: &Game) -> Vec<&str> {
    game.script_messages().iter().map(|it| &*it.text).collect()
}

fn describe(record: Record) -> String {
    let Best { ticks, fuel, score } = record.best;
    let help = if record.was_helped { " helped" } else { "" };
    format!("{}/{fuel}/{score}{help}", ticks.0)
}

#[test]
fn settings_scores_and_expeditions() {
    let home = home();
    let store = open(&home);
    let settings = &store.settings.value;
    assert_eq!((settings.volume, settings.music_volume), (80, 30));
    assert_eq!(
        settings.keys_for(Action::Retry),
        [KeyCode::KeyT, KeyCode::Delete]
    );

    let scores = &store.scores.value;
    let entry = scores.arcade[0];
    assert_eq!(
        [scores.last_name, entry.name].map(String::from),
        ["Zoë \"Z\""; 2]
    );
    assert_eq!(
        (entry.score, entry.planets_won, entry.assisted),
        (2000, 1, false)
    );

    let log = store.expeditions.value.log().into_iter();
    let log = log.map(|(it, record)| {
        format!(
            "{}/{} {} {}",
            it.seed,
            it.difficulty,
            it.is_daily,
            describe(record)
        )
    });
    assert_eq!(
        Vec::from_iter(log),
        [
            "20818/3 true 3954/606/3500 helped",
            "14/1 false 3097/786/2000"
        ]
    );
}

/// Records and ghosts go by a planet's identity, which stands for all in it that affects play.
#[test]
fn planets_with_their_records_and_ghosts() {
    let home = home();
    let store = open(&home);
    let library = Library::default().reread(&store.levels_folder(), &[], &|| false);
    let found = library.planets().map(|planet| {
        let loaded = planet.loaded().unwrap();
        let level = &loaded.level;
        let record = store.record_of(loaded).map(describe);
        let ghost = store.ghost(level).map(|it| it.length().0);
        format!(
            "{} {:016x} {:?} {} {ghost:?}",
            level.name(),
            level.identity(),
            Game::new(level, Options::default()).frame().scenery.theme,
            record.as_deref().unwrap_or("unwon")
        )
    });
    let mut found = Vec::from_iter(found);
    found.sort();
    assert_eq!(
        found,
        [
            "Lists 67c63e295fec61c0 Moon unwon None",
            "Long Lift 7ec61626df191a02 Quarry 201/901/2000 helped Some(201)",
            "Machines de8adf44f4e1533a Foundry unwon None",
            "Short Lift 1c806c3f31ba118e Crystal 160/921/2000 Some(160)",
            "Show 55f50c2b937ff818 Abyss 90/974/2000 Some(90)",
            "Tür & Tor b2469d9bc9480139 Moon unwon None",
            "Workshop cefacd41053e65d4 Foundry unwon None"
        ]
    );

    let first = Level::built_in("First Light").unwrap();
    assert_eq!(describe(store.record(&first).unwrap()), "613/940/2000");
    assert_eq!(store.ghost(&first).unwrap().length(), Ticks(613));
}

#[test]
fn the_built_in_planets_keep_their_numbers_names_and_identities() {
    let planets = Level::campaign()[..30].iter();
    let text =
        String::from_iter(planets.map(|it| format!("{} {:016x}\n", it.name(), it.identity())));
    assert_eq!(crc32fast::hash(text.as_bytes()), 3_497_619_548, "{text}");
}

#[test]
fn a_level_with_every_key_and_kind() {
    let level = level("workshop.toml");
    assert_eq!(
        (level.author(), level.ace(), level.has_plan()),
        ("k14", Some(Ticks(2550)), true)
    );
    let (game, happenings) = played(&level, 300);
    let scenery = game.frame().scenery;
    assert_eq!((scenery.theme, scenery.dark), (Theme::Foundry, Some(18.0)));
    let wind = |tick| scenery.wind_at(vec2(46.0, 1.0), Ticks(tick));
    assert_eq!([wind(40), wind(160)], [vec2(-1.0, 2.0), vec2(0.0, 0.0)]);
    assert!(happenings.contains(&Happening::Landed) && happenings.contains(&Happening::Snapped));

    let things = BTreeMap::from_iter(game.things());
    for (id, x, y, degrees) in [
        ("ledge", 4.0, 12.5, 0.0),
        ("plug", 20.5, 3.0, 0.0),
        ("boulder", 31.0, 0.5, 0.0),
        ("lift", 44.0, 7.5, 0.0),
        ("rider", 44.0, 8.35, 0.0),
        ("vane", 52.0, 8.5, 75.0),
        ("flap", 62.0, 8.5, 45.0),
        ("ram", 73.0, 8.5, 0.0),
        ("keg", 35.0, 0.5, 0.0),
        ("gate", 84.5, 3.0, 0.0),
        ("guard", 93.0, 10.0, 0.0),
        ("twin", 101.0, 8.0, 0.0),
        ("lamp", 105.0, 7.0, 0.0),
        ("bouncer", 110.0, 8.0, 0.0),
        ("faller", 115.0, 0.5, 0.0),
    ] {
        let thing = things[id];
        let is_there = thing.position.distance(vec2(x, y)) < 0.2;
        assert!(
            is_there && (thing.angle.to_degrees() - degrees).abs() < 3.0,
            "{id}: {thing:?}"
        );
    }
}

#[test]
fn scripts_with_every_function_and_hook() {
    let show = level("show.toml");
    let first = Game::new(&show, Options::default()).frame();
    assert_eq!(
        (first.caption.as_deref(), first.health),
        (Some("Welcome"), Some(0.5))
    );
    let drawn = describe_drawings(&first);
    assert_eq!(crc32fast::hash(drawn.as_bytes()), 3_043_616_418, "{drawn}");
    let caption_at = |tick| played(&show, tick).0.frame().caption;
    assert_eq!(
        [caption_at(45), caption_at(60)],
        [Some("Stand back".into()), None]
    );

    let (game, happenings) = played(&show, 100);
    assert_eq!(
        printed(&game),
        [
            "lists 10 3 box 2 4",
            "moved 10 45 rock",
            "made crate barrel pad drone",
            "heard hello from host with nothing",
            "heard parcel from host with two 4",
            "pushed 1",
            "rod 3 true false true",
            "driven true true",
            "landed at 2",
            "blasted",
            "travel 2 3 load 0",
        ]
    );
    let sounds = happenings.iter().filter_map(|it| match it {
        Happening::Played(sound) => Some(Sound::name(*sound)),
        _ => None,
    });
    assert_eq!(BTreeSet::from_iter(sounds).len(), 17);
    let things = BTreeMap::from_iter(game.things());
    assert!((things["plug"].area - 12.9).abs() < 0.3 && things["gate"].position.y > 2.5);
    let end = game.frame();
    assert_eq!(
        (end.tick, end.outcome, end.reason.as_deref()),
        (Ticks(90), Outcome::Won, Some("The show is over"))
    );

    assert_eq!(printed(&played(&level("maps/lists.tmx"), 1).0), ["3 orb"]);
}

#[test]
fn a_pack_and_its_proof() {
    let home = home();
    let pack = Pack::read(&home.path().join("levels/lifts/pack.toml")).unwrap();
    assert_eq!((&*pack.name(), pack.author()), ("Lifts / 100%", "k14"));
    assert!(
        pack.planets()
            .iter()
            .map(|it| &it.file)
            .eq(["short.toml", "deep/long.toml"])
    );
    for path in ["levels/lifts", "levels/lifts/pack.toml"] {
        let said = k14(&home, &format!("check {path}"), 0).out;
        assert!(said.contains("0:02.66"), "{said}");
    }
}

#[test]
fn the_editors_unsaved_work() {
    let home = home();
    let (folder, mut failures) = (open(&home).recovery_folder(), Vec::new());
    let orphans =
        Vec::from_iter(std::iter::from_fn(|| Orphan::find(&folder, &mut failures)).take(3));
    assert_eq!((orphans.len(), failures.len()), (2, 0), "{failures:?}");
    let [mut copy, mut filed] = <[Orphan; 2]>::try_from(orphans)
        .ok()
        .unwrap()
        .map(|it| it.work);

    assert_eq!(filed.path(), Some("/planets/short.toml".as_ref()));
    assert!(filed.is_modified() && filed.document.text().contains("\"crate\""));
    filed.document.undo();
    assert_eq!(filed.document.text(), level("lifts/short.toml").text());

    // It has no file, and so holds its own scripts.
    assert_eq!(copy.path(), None);
    let path = home.path().join("copy.toml");
    copy.save_as(&path).unwrap();
    let (saved, show) = (read_level(&path).unwrap().level, level("show.toml"));
    assert!(
        saved.scripts().eq(show.scripts()) && saved.entities().len() == show.entities().len() + 1
    );
}

#[test]
fn commands_flags_and_json_keys() {
    let home = home();
    let fly = |button: &str| {
        write(&home, "inputs.txt", format!("5 {button}"));
        k14(&home, "fly levels/show.toml --inputs inputs.txt --json", 0).json()
    };
    for (button, outcome, lost_to, reason) in [
        ("", "flying", None, None),
        ("left", "won", None, Some("")),
        ("right", "lost", Some("script"), Some("")),
        ("fire", "lost", Some("script"), Some("No shooting")),
    ] {
        let report = fly(button);
        let ending = ["outcome", "lost_to", "reason"].map(|key| report[key].as_str());
        assert_eq!(ending, [Some(outcome), lost_to, reason]);
    }
    let chest = &fly("")["things"]["box"];
    let numbers = ["x", "y", "angle", "area"].map(|key| chest[key].as_f64().unwrap().round());
    assert_eq!(numbers, [30.0, 10.0, 45.0, 1.0]);

    let solved = k14(
        &home,
        "solve levels/lifts/short.toml --pace 2 --events --json",
        0,
    );
    assert!(solved.json()["outcome"] == "won" && solved.err.contains(" left the atmosphere"));
    let log = k14(
        &home,
        "fly levels/show.toml --inputs inputs.txt --events",
        0,
    )
    .err;
    assert!(log.contains("3 rock crumbled at [54.00, 4.00]\n"), "{log}");

    let first = &k14(&home, "levels --json", 0).json()[0];
    assert!(first["name"] == "First Light" && first["about"].is_string());
    assert_eq!(
        ["number", "chapter", "place"].map(|key| first[key].as_u64()),
        [Some(1); 3]
    );

    k14(&home, "import levels/maps/json.tmj --out imported.toml", 0);
    let imported = read_level(&home.path().join("imported.toml"))
        .unwrap()
        .level;
    assert_eq!(imported.identity(), level("maps/json.tmj").identity());
}

/// With no display, they get as far as the window. Elsewhere there always is one.
#[test]
#[cfg(target_os = "linux")]
fn commands_that_open_a_window() {
    let home = home();

    for line in ["edit", "edit levels/show.toml", "play levels/lifts"] {
        let said = k14(&home, line, 2).err;
        assert!(said.contains("display"), "{line}: {said}");
    }
}
