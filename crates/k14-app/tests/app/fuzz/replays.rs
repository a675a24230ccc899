use k14_app::files::read_replay;
use k14_game::{Input, Level, Options, Replay, ReplayError, Verdict};
use tempfile::{TempDir, tempdir};

use super::harness::{Reading, fuzz, stored};
use super::plays::{assert_draws, assert_films_agree};
use crate::format_1::{pack, seal, unpack, unseal};
use crate::{LIFT, format_2, write};

fn stored_replays() -> [Vec<u8>; 4] {
    [
        "home/replays/everything.k14r",
        "home/replays/first-light-1798193061.k14r",
        "home/ghosts/lift-15224909c162488f.k14r",
        "own-names/replays/warehouse-reversed.k14r",
    ]
    .map(stored)
}

/// In the format that is written now.
fn fresh_replays() -> [Vec<u8>; 3] {
    let inputs = Input::parse_script("20 thrust left\n5 fire\n60 beam").unwrap();
    let levels = [
        Level::parse(LIFT).unwrap(),
        Level::built_in("hive").unwrap(),
        Level::built_in("the-vault").unwrap(),
    ];
    levels.map(|level| Replay::record(&level, Options::default(), &inputs).to_bytes())
}

fn replays_of_every_format() -> Vec<Vec<u8>> {
    [&stored_replays()[..], &fresh_replays()].concat()
}

fn check(folder: &TempDir, file: &[u8]) -> Reading {
    let path = write(folder, "run.k14r", file);
    let replay = match read_replay(&path) {
        Ok(replay) => replay,
        Err(error) => {
            let cause: &ReplayError = error.downcast_ref().unwrap();
            assert!(*cause != ReplayError::Damaged(String::new()));
            assert_eq!(format!("{error:#}"), format!("{}: {cause}", path.display()));
            return Reading::Refused;
        }
    };
    assert_draws(&replay);

    let copy = Replay::from_bytes(&replay.to_bytes()).unwrap();
    assert!(copy.inputs().eq(replay.inputs()));
    assert_films_agree(&copy, replay.film());

    // What is verified shows what its inputs really do.
    if let Verdict::Same(_) = replay.verify() {
        let inputs: Vec<Input> = replay.inputs().collect();
        let honest = Replay::record(replay.level(), replay.options(), &inputs);
        assert_films_agree(&replay, honest.film());
        let [shown, real] = [&replay, &honest].map(|it| it.film().next().unwrap());
        assert_eq!((shown.scenery, shown.rocks), (real.scenery, real.rocks));
    }
    Reading::Accepted
}

#[test]
fn any_change_to_a_file_is_refused() {
    let samples = replays_of_every_format();
    let folder = tempdir().unwrap();
    fuzz(&samples, 0..=10, |file| {
        let is_unchanged = samples.iter().any(|sample| sample == file);
        assert_eq!(Replay::from_bytes(file).is_ok(), is_unchanged);
        check(&folder, file)
    });
}

/// It knows no layout, so most changes fall in compressed data and few get through.
#[test]
fn a_change_with_its_checksum_mended_is_refused_or_can_be_watched() {
    let files = replays_of_every_format();
    let bodies: Vec<Vec<u8>> = files.iter().map(|file| unseal(file).into()).collect();
    let folder = tempdir().unwrap();
    fuzz(&bodies, 1..=30, |body| check(&folder, &seal(body)));
}

#[test]
fn a_change_inside_format_1_is_refused_or_can_be_watched() {
    let insides = stored_replays().map(|file| unpack(&file));
    let folder = tempdir().unwrap();
    fuzz(&insides, 5..=50, |inside| check(&folder, &pack(inside)));
}

/// A sample is the number of a file, the number of one of its sections, and that section's bytes.
#[test]
fn a_change_inside_format_2_is_refused_or_can_be_watched() {
    let files = fresh_replays().map(|file| format_2::unpack(&file));
    let mut samples = Vec::new();
    for (file, sections) in (0..).zip(&files) {
        for (section, (_, bytes)) in (0..).zip(sections) {
            samples.push([&[file, section], &bytes[..]].concat());
        }
    }
    let folder = tempdir().unwrap();
    fuzz(&samples, 15..=70, |sample| {
        let &[file, section, ref bytes @ ..] = sample else {
            return Reading::Refused;
        };
        let mut sections = files[usize::from(file) % files.len()].clone();
        let section = usize::from(section) % sections.len();
        sections[section].1 = bytes.into();
        check(&folder, &format_2::pack(&sections))
    });
}
