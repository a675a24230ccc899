//! k14-game: levels, chapters, packs and whole flights.

use k14_game::geom::{Angle, Cone, vec2};
use k14_game::*;

use super::{WORKS, works};
use crate::{Tested, hold, near};

#[test]
fn traits() {
    hold!(shared: Chapter);
    hold!(copied: Theme);
    hold!(cloned: Listing, Manifest, Track);
    hold!(compared: Listing, Manifest, Track);
    hold!(equated: Chapter);
    hold!(hashed: Theme);
    hold!(defaulted: Manifest, Theme);
}

#[test]
fn names_and_numbers() {
    use Kind::*;
    let level = works();
    assert_eq!(
        [Rock, Crate, Barrel, Plate, Pad, Drone]
            .map(|kind| level.name_of(kind))
            .join(" "),
        "rock crate barrel plate pad drone"
    );
    assert!(level.entities().iter().all(|it| it.kind != Unknown));
    assert_eq!((category::LOOSE.bits(), Event::BLAST_REACH), (128, 3.0_f32));
    assert!(Level::stands_on_ground(2_u8, "pad") && !Level::stands_on_ground(1, "pad"));
    let rim: Colour = Colour::parse("#ffb454").unwrap();
    assert_eq!(Palette::from_rim(rim).rim, Colour([0xff, 0xb4, 0x54]));
}

#[test]
fn levels() {
    let level = works();
    assert_eq!(
        (level.author(), level.ace(), level.proof()),
        ("Me", Some(Ticks(120)), Some("win.k14r"))
    );
    assert!(level.has_plan() && level.scripts().eq([("x.rhai", "fn step() {}")]));
    let renamed = Level::parse_with(&WORKS.replace("Works", "Other"), |_| {
        Ok::<_, String>("fn step() { }".into())
    });
    let identity: u64 = level.identity();
    assert_eq!(renamed.unwrap().identity(), identity);

    let tracks: Vec<Track> = level.tracks();
    let Track {
        stops,
        outline,
        spin,
        ..
    } = tracks[0].clone();
    assert_eq!(
        (stops, spin),
        (
            vec![vec2(41.0, 9.5), vec2(41.0, 12.5)],
            Angle::degrees(30.0)
        )
    );
    assert!(Vec::len(&outline) == 4 && outline.contains(&vec2(1.0, 0.5)));
    let cones: Vec<Cone> = level
        .entities()
        .iter()
        .filter_map(Placement::coverage)
        .collect();
    assert_eq!(cones.len(), 1);

    assert_eq!(LevelError::of(level.start_faults()), None);
    let too_high = "format = 1\nname = 'High'\nsurface = [[0, 0], [30, 0]]
entity = [{kind = 'ship', at = [15, 99]}, {kind = 'orb', on = [15, 0]}]";
    let faults: Vec<Fault> = Level::parse(too_high).unwrap().start_faults();
    assert_eq!(LevelError::of(faults.clone()).unwrap().faults, faults);
}

#[test]
fn chapters() {
    let chapters: &'static [Chapter] = Chapter::all();
    let Chapter {
        number,
        name,
        about,
        ..
    } = chapters[0];
    let words: [&'static str; 2] = [name, about];
    assert!(number == 1_u8 && !words.contains(&""));
    let themes = [
        Theme::Moon,
        Theme::Quarry,
        Theme::Crystal,
        Theme::Foundry,
        Theme::Abyss,
    ];
    assert!(chapters.iter().map(|it| it.theme).take(5).eq(themes));
    let first: &'static Level = Level::in_order_of_play().clone().next().unwrap();
    let planets = chapters[0].planets();
    assert!(
        planets.len() >= 6
            && planets
                .clone()
                .any(|it: &'static Level| it.name() == first.name())
    );
    let found: [Option<&'static Chapter>; 2] = [first.chapter(), works().chapter()];
    assert_eq!(found, [Some(&chapters[0]), None]);
}

#[test]
fn packs() {
    let text = "format = 1\nname = 'Deep'\nauthor = 'Me'\nplanets = ['a.toml', 'b.toml']";
    let check_file = |file: &str| match file {
        "a.toml" => Ok(()),
        _ => Err(("it is missing".to_owned(), "add it".to_owned())),
    };
    let Manifest {
        name,
        author,
        planets,
        faults,
        ..
    } = Manifest::read(text, check_file);
    assert!(name.len() < Manifest::MAX_NAME_CHARS);
    assert_eq!(
        (name + author.as_str(), faults),
        ("DeepMe".to_owned(), Vec::<Fault>::new())
    );
    let Listing { file, fault, .. } = Vec::into_iter(planets).nth(1).unwrap();
    let fault: Fault = fault.unwrap();
    assert_eq!((file.as_str(), fault.remedy.as_str()), ("b.toml", "add it"));
}

#[test]
fn replays_that_can_only_be_watched() -> Tested {
    let replay = Replay::from_bytes(
        &Replay::record(&works(), Options::default(), &[Input::NONE]).to_bytes(),
    )?;
    let error: Option<&LevelError> = replay.level_error();
    let refusal: Option<LevelError> = match replay.verify() {
        Verdict::LevelRefused(error) => Some(error),
        _ => None,
    };
    assert_eq!((error, refusal), (None, None));
    assert!(
        ReplayError::PastLimit("a year")
            .to_string()
            .contains("a year")
    );
    Ok(())
}

#[test]
fn the_autopilot() {
    let mut autopilot = Autopilot::with_pace(
        &Game::new(&works(), Options::default().carrying_over(1, 0, 0.0)),
        1.5,
    );
    assert!(!matches!(
        autopilot.search(Ticks(2000)),
        SearchState::Won(_)
    ));
    let Stuck { step, at, .. } = autopilot.stuck().unwrap();
    assert!(step == Some(1_usize) && near(at.x, 15.0));
}
