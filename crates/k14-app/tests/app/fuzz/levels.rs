use k14_app::files::read_level;
use k14_game::Level;
use tempfile::tempdir;
use toml::{Table, Value};

use super::harness::{Reading, fuzz, sample, stored};
use super::plays::{assert_explained, assert_plays};
use crate::{LIFT, copy_folder, in_repository, write};

/// A level with a script inside it, so that the script is mutated too.
fn level_around(script_path: &str) -> Vec<u8> {
    let level = LIFT.replace("}]", "}, {kind = 'x', at = [12, 3]}]");
    let script = String::from_utf8(sample(script_path)).unwrap();
    let kind = "name = 'x'\nradius = 0.5\nmovement = 'free'\nparameters = {speed = 2, sight = 9}";
    format!("{level}[[kind]]\n{kind}\nsource = '''\n{script}'''\n").into()
}

/// The level holds what a plain reading of its TOML says: nothing was skipped or put right unasked.
fn assert_means_what_it_says(level: &Level) {
    let table: Table = level.text().parse().unwrap();
    let get = |key: &str| {
        let mut entries = table.iter();
        let (_, value) = entries.find(|(name, _)| name.eq_ignore_ascii_case(key))?;
        Some(value)
    };
    let number = |key: &str| match *get(key)? {
        Value::Integer(whole) => Some(whole as f32),
        Value::Float(decimal) => Some(decimal as f32),
        ref other => panic!("{key} = {other} was accepted"),
    };
    let count = |key: &str| match get(key) {
        Some(Value::Array(tables)) => tables.len(),
        other => usize::from(other.is_some()),
    };
    let mut known =
        "format name about gravity surface fuel sky palette rock entity kind prompt".to_owned();
    if number("format") == Some(2.0) {
        known += " author ace proof dark theme joint wind plan";
    }
    for key in table.keys() {
        assert!(
            known.split(' ').any(|it| it.eq_ignore_ascii_case(key)),
            "{key} was accepted"
        );
    }
    let tables = get("entity")
        .and_then(Value::as_array)
        .into_iter()
        .flatten();
    for (written, placed) in tables.zip(level.entities()) {
        let is_buried = level.planet().is_solid(placed.pose.position);
        assert!(
            !(is_buried && written.get("at").is_some()),
            "{written} is in rock"
        );
    }
    assert_eq!(level.gravity(), number("gravity").unwrap_or(1.0));
    assert_eq!(level.fuel(), number("fuel").unwrap_or(1000.0));
    assert_eq!(level.entities().len(), count("entity"));
    assert_eq!(level.kinds().len(), count("kind"));
    assert_eq!(level.prompts().len(), count("prompt"));
}

#[test]
fn a_level_is_explained_or_plays_as_written() {
    let mut samples = vec![
        stored("home/levels/everything.toml"),
        level_around("crates/k14-game/levels/drone.rhai"),
        level_around("crates/k14-game/levels/mine.rhai"),
        level_around("docs/guide/turret.rhai"),
        sample("crates/k14-app/tests/app/machinery.toml"),
        sample("docs/guide/workings.toml"),
    ];
    samples.extend(Level::campaign().iter().map(|level| level.text().into()));
    let folder = tempdir().unwrap();
    for scripts in ["k14-game/levels", "k14-app/tests/stored/1/home/levels"] {
        copy_folder(&in_repository("crates").join(scripts), folder.path());
    }
    fuzz(&samples, 8..=40, |bytes| {
        match read_level(&write(&folder, "level.toml", bytes)) {
            Ok(loaded) => {
                assert_means_what_it_says(&loaded.level);
                assert_plays(&loaded.level);
                Reading::Accepted
            }
            Err(error) => {
                match error.downcast_ref() {
                    Some(faults) => assert_explained(faults),
                    None => assert!(bytes.len() > Level::MAX_BYTES, "{error:#}"),
                }
                Reading::Refused
            }
        }
    });
}
