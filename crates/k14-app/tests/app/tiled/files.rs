//! The forms that maps and their linked files come in, and the limits on them.

use k14_app::files::{Weight, read_level, read_text};

use super::bench::{Bench, assert_has, map_with, properties};
use crate::{in_repository, write};

const SAMPLES: &str = "crates/k14-app/tests/maps";

/// Tiled 1.8.2 exported the JSON map and tileset from the XML ones.
#[test]
fn json_means_what_xml_does() {
    let read = |name: &str| {
        let loaded = read_level(&in_repository(&format!("{SAMPLES}/{name}"))).unwrap();
        loaded.remarks.require_no_faults().unwrap();
        // The map, its tileset and its template are all watched for changes.
        assert_eq!(loaded.sources.len(), 3);
        loaded.level
    };
    let level = read("everything.tmx");
    assert_eq!(read("everything.tmj").text(), level.text());
    assert_eq!((level.name(), level.entities().len()), ("Tür & Tor", 6));
    assert_eq!(level.prompts()[0].text, "Go east");
    let lines = [
        "at = [31.0, -9.5]",
        "on_for = 2.0",
        "on_for = 3.0",
        "sweep = 40",
        "if 1 < 2",
    ];
    assert_has(level.text(), &lines);
}

#[test]
fn a_map_is_known_by_what_is_in_it_and_may_link_to_either_form() {
    let bench = Bench::new();
    crate::copy_folder(&in_repository(SAMPLES), bench.0.path());
    let text = |name| read_text(&bench.0.path().join(name)).unwrap();
    let (xml, json) = (text("everything.tmx"), text("everything.tmj"));
    let level_of = |name, text: &str| read_level(&write(&bench.0, name, text)).unwrap().level;
    let clean = level_of("a.tmx", &xml);
    for (name, text) in [
        ("a.json", json.clone()),
        ("a.xml", xml.replace('\n', "\r\n")),
        ("a.TMX", xml.replace('\n', "\r")),
        ("a.tmx", json),
        ("a.tmx", xml.replace(".tsx", ".tsj").replace(".tx", ".tj")),
        ("a.tmx", xml.replace("0,0 ", " 0,0\n  ") + "\u{1a}"),
    ] {
        assert_eq!(level_of(name, &text).text(), clean.text(), "{name}");
    }
}

#[test]
fn a_file_that_is_no_map_is_told_what_it_is() {
    let bench = Bench::new();
    let deep = format!(r#"{{"layers": {}"#, "[".repeat(9000));
    for (name, text, phrase) in [
        ("a.tsx", "<tileset/>", "is a tileset, not a map"),
        (
            "a.tj",
            r#"{"type": "template"}"#,
            "is a template, not a map",
        ),
        ("a.tmx", "\n", "is empty"),
        ("a.tmx", "format = 1", "neither XML nor JSON"),
        ("a.tmx", "<map>\n<group>\n</map>", "line 3"),
        ("a.tmj", r#"{"layers": ["#, "cut short"),
        ("a.tmj", "{\n\"layers\": [,]}", "line 2"),
        ("a.tmj", &deep, "recursion limit"),
    ] {
        let error = read_level(&write(&bench.0, name, text)).err().unwrap();
        assert_has(&format!("{error:#}"), &[name, phrase]);
    }
}

#[test]
fn linked_files_have_limits_alone_and_together() {
    let padded = |mib: usize| format!("<tileset/>{}", " ".repeat((mib << 20) - 10));
    let bench = (Bench::new().with("big.tsx", padded(5))).with("full.tsx", padded(4));
    let object = r#"<object gid="99"/>"#;
    let said = bench.said(Weight::Fault, r#"<tileset source="big.tsx"/>"#, object);
    assert_has(&said, &["big.tsx", "limit of 4 MiB"]);

    // Each spelling of the path is read anew.
    write(&bench.0, "a/keep", "");
    let spelling = |n| {
        format!(
            r#"<tileset firstgid="{n}" source="{}full.tsx"/>"#,
            "a/../".repeat(n)
        )
    };
    let many: String = (1..=10).map(spelling).collect();
    assert_has(
        &bench.said(Weight::Fault, &many, object),
        &["limit of 32 MiB"],
    );
}

#[test]
fn a_large_tile_cannot_be_multiplied_by_its_objects() {
    let note = "x".repeat(1 << 20);
    let tileset = format!(
        r#"<tileset firstgid="1"><tile id="0" type="rock">{}</tile></tileset>"#,
        properties(&[("note", "string", &note)])
    );
    let map = map_with(&tileset, &r#"<object gid="1"/>"#.repeat(40));
    let bench = Bench::new();
    let error = read_level(&write(&bench.0, "a.xml", map)).err().unwrap();
    assert_has(&error.to_string(), &["too large for the number of objects"]);
}
