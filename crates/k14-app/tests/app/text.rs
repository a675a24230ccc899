//! Every kind of text file, in every encoding that k14 opens.

use k14_app::files::{read_level, read_text};
use k14_app::store::{Folders, Store};
use tempfile::tempdir;

use crate::{LIFT, tiled, write};

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

/// The text as UTF-8, UTF-8 with a byte-order mark, UTF-16 of both byte orders, and Latin-1.
fn encodings(text: &str) -> [Vec<u8>; 5] {
    let marked = format!("\u{feff}{text}");
    [
        text.into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        latin_1(text),
    ]
}

#[test]
fn every_latin_1_letter_reads_the_same_in_every_encoding() {
    let folder = tempdir().unwrap();
    for letter in '\u{a0}'..='\u{ff}' {
        let text = format!("name = 'Ch{letter}teau'\n");
        for bytes in encodings(&text) {
            assert_eq!(read_text(&write(&folder, "text", bytes)).unwrap(), text);
        }
    }
}

#[test]
fn a_stray_byte_after_utf_16_is_ignored() {
    let folder = tempdir().unwrap();
    let [_, _, little_endian, big_endian, _] = encodings(LIFT);
    for mut bytes in [little_endian, big_endian] {
        bytes.push(b'\n');
        let path = write(&folder, "level.toml", bytes);
        assert_eq!(read_text(&path).unwrap(), LIFT);
    }
}

/// A guess from the letters takes each of these for an eastern European encoding.
#[test]
fn a_level_keeps_the_name_that_its_records_are_under() {
    let folder = tempdir().unwrap();
    for name in ["Château", "Irmã", "Così", "£5", "µ", "«Nord»", "Naïve"] {
        for bytes in encodings(&LIFT.replace("Lift", name)) {
            let loaded = read_level(&write(&folder, "level.toml", bytes)).unwrap();
            assert_eq!(loaded.level.name(), name);
        }
    }
}

#[test]
fn a_scripts_encoding_does_not_change_which_ghost_is_raced() {
    let folder = tempdir().unwrap();
    let level = format!("{LIFT}[[kind]]\nname = 'x'\nscript = 'x.rhai'");
    let level = write(&folder, "level.toml", level);
    let fingerprints = encodings("fn step() { print(\"é\"); }").map(|bytes| {
        write(&folder, "x.rhai", bytes);
        read_level(&level).unwrap().level.fingerprint()
    });
    assert_eq!(fingerprints, [fingerprints[0]; 5]);
}

#[test]
fn maps_and_their_templates_open_in_every_encoding() {
    let folder = tempdir().unwrap();
    let name = r#"<properties><property name="name" value="Forêt"/></properties><tileset"#;
    let maps = encodings(&tiled::MAP.replace("<tileset", name));
    for (map, template) in maps.into_iter().zip(encodings(tiled::ORB_TEMPLATE)) {
        write(&folder, "common/orb.tx", template);
        let loaded = read_level(&write(&folder, "maps/map.tmx", map)).unwrap();
        assert_eq!(loaded.level.name(), "Forêt");
    }
}

#[test]
fn saves_open_in_every_encoding() {
    let progress = "format = 1\n[planets.'own/Tür']\nticks = 1\nfuel = 2\nscore = 3\n# end\n";
    for bytes in encodings(progress) {
        let home = tempdir().unwrap();
        write(&home, "progress.toml", bytes);
        let store = Store::open(Folders::all_in(home.path().into()));
        assert_eq!(store.progress.value.planets["own/Tür"].score, 3);
    }
}

#[test]
fn a_dash_from_windows_is_a_dash_and_its_record_is_still_found() {
    let home = tempdir().unwrap();
    let path = write(
        &home,
        "level.toml",
        latin_1(&LIFT.replace("Lift", "Up \u{96} \u{80}5")),
    );
    let level = read_level(&path).unwrap().level;
    assert_eq!(level.name(), "Up – €5");
    write(
        &home,
        "progress.toml",
        "format = 1\n[planets.'own/Up ? ?5']\nscore = 3\n# end\n",
    );
    let store = Store::open(Folders::all_in(home.path().into()));
    assert_eq!(store.record(&level).unwrap().best.score, 3);
}

#[test]
fn a_line_added_in_another_encoding_spoils_no_other() {
    let home = tempdir().unwrap();
    for mark in ["", "\u{feff}"] {
        let start = format!("{mark}{}", LIFT.replace("Lift", "Grüße"));
        let path = write(
            &home,
            "level.toml",
            [start.as_bytes(), b"\n# caf\xe9\n"].concat(),
        );
        let level = read_level(&path).unwrap().level;
        assert!(level.name() == "Grüße" && level.text().contains("café"));
        // As release 1 read that name.
        write(
            &home,
            "progress.toml",
            "format = 1\n[planets.'own/GrÃ¼Ã?e']\nscore = 3\n# end\n",
        );
        let store = Store::open(Folders::all_in(home.path().into()));
        assert_eq!(store.record(&level).unwrap().best.score, 3);
    }
}
