//! `pack.toml`, and the commands that are given one.

use k14_app::files::{Complaint, Pack};
use tempfile::{TempDir, tempdir};

use super::{manifest, planet, write_pack};
use crate::commands::k14;
use crate::{LIFT, write};

fn with_pack() -> TempDir {
    let folder = tempdir().unwrap();
    write_pack(&folder, "deep", "Deep", &["One", "Three"]);
    write(&folder, "outside.toml", LIFT);
    folder
}

fn read(folder: &TempDir, text: impl AsRef<[u8]>) -> Pack {
    Pack::read(&write(folder, "deep/pack.toml", text)).unwrap()
}

fn faults(pack: &Pack) -> Vec<String> {
    Complaint::from(pack.require_no_faults().unwrap_err()).faults
}

#[test]
fn a_pack_as_people_save_it_means_the_same() {
    let (folder, clean) = (with_pack(), manifest("Café", &["One.toml", "Three.toml"]));
    let utf_16 = format!("\u{feff}{clean}");
    for bytes in [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into(),
        utf_16.clone().into(),
        utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.chars().map(|it| it as u8).collect(),
        clean.replace(" = ", "\u{a0}=\u{a0}").into(),
        clean
            .replace("name", "Name")
            .replace("planets", "PLANETS")
            .into(),
        clean.replace("= 1", "= 1.0").into(),
        clean.replace("\"One.toml\"", "' .\\One.toml '").into(),
    ] {
        let pack = read(&folder, &bytes);
        pack.require_no_faults().unwrap();
        assert_eq!(pack.title(), "Café, by Ada");
        let places = ["One", "Three"]
            .map(|it| pack.place_of(&pack.folder().join(it).with_extension("toml")));
        assert_eq!(places, [Some(0), Some(1)]);
    }
}

#[test]
fn a_fault_of_the_whole_pack_has_its_line_cause_and_remedy() {
    let (folder, clean) = (with_pack(), manifest("Deep", &["One.toml"]));
    for (text, fault) in [
        (
            clean.replace("author", "auther"),
            "line 3: a pack has no key `auther`; did you mean `author`?",
        ),
        (
            clean.replace("= 1", "= 2\nnew = 1"),
            "line 1: the pack is in format 2, newer than this k14 reads; update",
        ),
        (
            clean.replace("format = 1", ""),
            "line 1: `format` is missing; add a line such as: format = 1",
        ),
        (
            clean.replace("Deep", " "),
            "line 2: the name is empty; use 1 to 60",
        ),
        (
            clean.replace("Ada", &"a".repeat(61)),
            "line 3: `author` is too long; use at most 60",
        ),
        (
            clean.replace("\"Deep\"", "“Deep”"),
            "line 2: these quotes are curly",
        ),
        (
            clean.replace(['[', ']'], ""),
            "line 4: `planets` is not a list; list the planets'",
        ),
        (
            clean.replace("]", ", 2]"),
            "line 4: this is not the name of a file, in quotes; list",
        ),
        (
            manifest("Deep", &[]),
            "line 4: the pack has no planets; list",
        ),
        (
            manifest("Deep", &["a"; 501]),
            "line 4: there are 501 planets; use at most 500",
        ),
        (
            clean.clone() + "#".repeat(1 << 16).as_str(),
            "line 1: this is larger than 64 KiB",
        ),
    ] {
        let pack = read(&folder, text);
        let found = faults(&pack);
        assert!(found.len() == 1 && found[0].starts_with(fault), "{found:?}");
        assert!(!pack.is_sound());
    }
}

#[test]
fn a_bad_name_in_the_list_costs_only_its_own_planet() {
    let folder = with_pack();
    let outside = folder.path().join("outside.toml");
    write(&folder, "deep/caves/Five.toml", LIFT);
    let mut cases = vec![
        ("../outside.toml", "is outside the pack's folder"),
        ("caves/../../outside.toml", "is outside the pack's folder"),
        ("..\\outside.toml", "is outside the pack's folder"),
        ("\\outside.toml", "is outside the pack's folder"),
        ("C:\\outside.toml", "is outside the pack's folder"),
        (outside.to_str().unwrap(), "is outside the pack's folder"),
        (
            "Two.toml",
            "is not in the pack's folder; put the planet there",
        ),
        ("three", "did you mean `Three.toml`?"),
        ("./One.toml", "is in the list already"),
        ("caves", "is not a file"),
        ("caves\two.toml", "use / between folders"),
        ("pack.toml", "is a pack, not a planet"),
        ("", "this name is empty"),
    ];
    #[cfg(unix)]
    {
        let link = |to: &str, name: &str| std::os::unix::fs::symlink(to, folder.path().join(name));
        link("../outside.toml", "deep/link.toml").unwrap();
        link("..", "deep/up").unwrap();
        link("deep/Three.toml", "back.toml").unwrap();
        link("One.toml", "deep/again.toml").unwrap();
        link("circle.toml", "deep/circle.toml").unwrap();
        cases.extend([
            ("link.toml", "leads outside the pack's folder"),
            ("up/outside.toml", "leads outside the pack's folder"),
            ("up/back.toml", "leads outside the pack's folder"),
            ("again.toml", "is in the list already"),
            ("circle.toml", "cannot be read"),
        ]);
    }
    for (name, words) in cases {
        let text = manifest("Deep", &["One.toml", name, "caves\\Five.toml"]);
        let pack = read(&folder, text.replace("\", \"", "\",\n\""));
        let found = faults(&pack);
        assert!(
            found.len() == 1 && found[0].starts_with("line 5: ") && found[0].contains(words),
            "{found:?}"
        );
        assert!(pack.is_sound());
        assert_eq!(
            [0, 1, 2].map(|place| pack.path_of(place).is_ok()),
            [true, false, true]
        );
    }
}

#[test]
fn check_takes_a_folder_or_its_manifest_and_reports_every_planet() {
    let folder = with_pack();
    for pack in ["deep", "deep/pack.toml"] {
        let out = k14(&folder, &format!("check {pack}"), 0)
            .out
            .replace('\\', "/");
        let planets =
            "deep/One.toml: ok (One, 2 entities)\ndeep/Three.toml: ok (Three, 2 entities)";
        assert_eq!(
            out,
            format!("{planets}\n{pack}: ok (Deep, by Ada, 2 planets)\n")
        );
    }
    write(
        &folder,
        "deep/Two.toml",
        planet("Two").replace("'orb'", "'orbb'"),
    );
    let text = manifest(
        "Deep",
        &["One.toml", "../outside.toml", "Two.toml", "Three.toml"],
    );
    read(&folder, text.replace("author", "auther"));
    let printed = k14(&folder, "check deep outside.toml", 2);
    assert_eq!(printed.out.matches(": ok").count(), 3, "{}", printed.out);
    for words in [
        "pack.toml:3:",
        "pack.toml:4:",
        "Two.toml:4:",
        "faults in 2 of its 4 planets",
    ] {
        assert!(printed.err.contains(words), "{}", printed.err);
    }
}

#[test]
fn other_commands_say_what_to_do_with_a_pack() {
    let folder = with_pack();
    write(&folder, "inputs.txt", "9 thrust");
    for line in [
        "solve deep",
        "fly deep/pack.toml --inputs inputs.txt",
        "render deep --out map.png",
        "verify deep",
        "watch deep",
        "import deep --out new.toml",
        "play deep --at 3,4",
    ] {
        let err = k14(&folder, line, 2).err;
        assert!(
            err.contains("is a pack") && err.contains("One.toml"),
            "{line}: {err}"
        );
    }
    assert!(k14(&folder, "check .", 2).err.contains("no pack.toml"));
    read(&folder, "format = 1");
    assert!(
        k14(&folder, "play deep", 2)
            .err
            .contains("`name` is missing")
    );
}

#[test]
fn a_level_called_pack_is_still_a_level_and_a_folder_does_not_hide_a_built_in_planet() {
    let folder = tempdir().unwrap();
    write(&folder, "pack.toml", LIFT);
    write(&folder, "Crossfire/notes.txt", "");
    let out = k14(&folder, "check pack.toml Crossfire", 0).out;
    assert!(out.contains("ok (Lift,") && out.contains("ok (Crossfire,"));
}
