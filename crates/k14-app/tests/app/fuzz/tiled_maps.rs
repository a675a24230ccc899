use std::path::Path;

use k14_app::files::{read_level, read_text};
use k14_game::Level;
use tempfile::tempdir;

use super::harness::{Reading, fuzz, sample};
use super::plays::assert_plays;
use crate::{copy_folder, in_repository, tiled, write};

/// Tiled shows none of this, so it must change nothing.
const UNSEEN: &str = r#"
<objectgroup visible="0"><object type="fuel" x="1" y="1"/></objectgroup>
<group visible="0"><objectgroup><object type="fuel" x="1" y="1"/></objectgroup></group>
<objectgroup><object visible="0" type="fuel" x="1" y="1"/></objectgroup>
"#;

/// Overwrites the map.
fn assert_unseen_objects_are_ignored(path: &Path, level: &Level) {
    let map = read_text(path).unwrap();
    if map.matches("</map>").count() == 1 {
        std::fs::write(path, map.replace("</map>", &format!("{UNSEEN}</map>"))).unwrap();
        assert_eq!(read_level(path).unwrap().level.text(), level.text());
    }
}

#[test]
fn a_map_is_refused_by_name_or_converts_to_a_level_that_plays() {
    let samples = [
        sample("docs/guide/starter.tmx"),
        sample("crates/k14-app/tests/app/tiled/everything.tmx"),
        tiled::MAP.into(),
        sample("crates/k14-app/tests/maps/everything.tmx"),
        sample("crates/k14-app/tests/maps/everything.tmj"),
    ];
    let folder = tempdir().unwrap();
    let linked = in_repository("crates/k14-app/tests/maps");
    copy_folder(&linked, &folder.path().join("maps"));
    write(&folder, "common/orb.tx", tiled::ORB_TEMPLATE);
    fuzz(&samples, 10..=50, |bytes| {
        let path = write(&folder, "maps/map.tmx", bytes);
        match read_level(&path) {
            Ok(loaded) => {
                // This is what `k14 import` writes.
                let imported = Level::parse(loaded.level.text()).unwrap();
                assert_eq!(imported.fingerprint(), loaded.level.fingerprint());
                assert_unseen_objects_are_ignored(&path, &loaded.level);
                assert_plays(&loaded.level);
                Reading::Accepted
            }
            Err(error) => {
                let message = format!("{error:#}");
                let cause = message.strip_prefix(path.to_str().unwrap());
                let has_words = |cause: &str| cause.split_whitespace().count() > 4;
                assert!(cause.is_some_and(has_words), "{message}");
                assert!(!message.contains("not valid TOML"), "{message}");
                Reading::Refused
            }
        }
    });
}
