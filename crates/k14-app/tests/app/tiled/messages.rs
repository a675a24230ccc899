//! What an author is told, and whether the map opens all the same.

use k14_app::files::Weight::{Fault, Note, Refusal};
use k14_game::Vec2;

use super::bench::{Bench, assert_has, last, object, properties};

const GONE: &str = r#"<tileset firstgid="1" source="enemies.tsx"/>"#;
const TURRET: &str =
    r#"<tileset firstgid="1" tilecount="2"><tile id="0" type="turret"/></tileset>"#;

/// A scripted kind named `k`.
fn kind(parameters: &[(&str, &str, &str)]) -> String {
    let all = [&[("source", "string", "fn step() {}")], parameters].concat();
    object("kind", &all).replace(" x=", " name=\"k\" x=")
}

#[test]
fn a_refusal_names_the_object_and_its_property_and_never_speaks_of_toml() {
    let on_map = |name, type_name, value| (properties(&[(name, type_name, value)]), String::new());
    let alone = |objects: &str| (String::new(), objects.to_string());
    let on = |class, name, type_name, value| alone(&object(class, &[(name, type_name, value)]));
    let bench = Bench::new();
    for ((head, objects), phrases) in [
        (
            on_map("gravity", "string", "1,5"),
            &["`gravity` is `1,5`", "comma"][..],
        ),
        (
            on_map("fuel", "float", "1,000"),
            &["`fuel` is `1,000`", "comma"],
        ),
        (on_map("pixels_per_metre", "string", "7,5"), &["comma"]),
        (on_map("sky", "color", "#ff102030"), &["`sky_colour`"]),
        (on_map("scale", "int", "8"), &["pixels_per_metre"]),
        (on("fuel", "at", "string", "[3, 4]"), &["where it is drawn"]),
        (
            alone(
                &kind(&[("radius", "float", "1")]).replace(" x=", " width=\"9\" height=\"9\" x="),
            ),
            &["drawn with a shape"],
        ),
        (
            alone(&kind(&[("movement", "int\" propertytype=\"Movement", "2")])),
            &["enum"],
        ),
        (
            on_map("gravity", "string", "low"),
            &["property `gravity`", "make it a float"],
        ),
        (
            on_map("gravty", "float", "1"),
            &["takes no property `gravty`", "`gravity`?"],
        ),
        (
            on_map("sky_colour", "string", "blue"),
            &["`sky_colour` is `blue`", "type color"],
        ),
        (
            on("laser", "delay", "int", "-1"),
            &["object 9 (laser), property `delay`"],
        ),
        (
            on("door", "slide_x", "string", "2 m"),
            &["`slide_x` is `2 m`"],
        ),
        (
            on("switch", "opens", "object", "0"),
            &["points to no object"],
        ),
        (
            on("switch", "opens", "object", "77"),
            &["object 77", "hidden"],
        ),
        (on("switch", "opens", "object", "3"), &["not of class door"]),
        (
            on("switch", "opens", "string", "gate"),
            &["no door is named `gate`", "class door"],
        ),
        (
            alone(&object("switch", &[])),
            &["add an object property `opens`"],
        ),
        (alone(&object("prompt", &[])), &["add a custom property"]),
        (
            alone(&object("door", &[])),
            &["`slide_x` or `slide_y`", "draw it as a polygon"],
        ),
        (alone(&object("kind", &[])), &["it has no name"]),
        (
            alone(&object("turet", &[])),
            &["no class `turet`", "`turret`?"],
        ),
        (
            alone(r#"<object id="9" x="1,5"/>"#),
            &["object 9: its `x` has a comma"],
        ),
        (
            alone(r#"<object id="9" type="checkpoint" x="48" y="400"/>"#),
            &["at pixel 48, 400", "inside rock", "its property `on`"],
        ),
        (
            alone(r#"<object><polygon points="0,0 64,64 64,0 0,32"/></object>"#),
            &["at pixel", "move its points"],
        ),
    ] {
        let said = bench.said(Refusal, &head, &objects);
        assert_has(&said, phrases);
        let toml_words = ["quotes", "TOML", "[[", "a line", " key"];
        assert!(!toml_words.iter().any(|it| said.contains(it)), "{said}");
    }
}

#[test]
fn what_a_planet_cannot_follow_is_told_and_the_map_still_opens() {
    let bench = Bench::new();
    let layer = |attributes| {
        let fuel = object("fuel", &[]);
        format!(r#"<group {attributes}><objectgroup name="Far">{fuel}</objectgroup></group>"#)
    };
    let twice = properties(&[("fuel", "int", "1"), ("Fuel", "int", "2")]);
    let shaped = TURRET.replace("/>", "><objectgroup><object/></objectgroup></tile>");
    for (weight, head, objects, phrase) in [
        (
            Fault,
            GONE,
            r#"<object gid="1"/>"#,
            "enemies.tsx is missing",
        ),
        (
            Note,
            GONE,
            r#"<object gid="1" type="fuel"/>"#,
            "enemies.tsx is missing",
        ),
        (
            Fault,
            TURRET,
            r#"<object gid="3"/>"#,
            "none of the map's tilesets",
        ),
        (
            Fault,
            &layer(r#"parallaxy="0.5""#),
            "",
            "\"Far\" has parallax",
        ),
        (Note, &layer(r#"opacity="0""#), "", "opacity is 0"),
        (Fault, &twice, "", "given twice"),
        (
            Note,
            "",
            r#"<object type="fuel"><text>a</text></object>"#,
            "text is left out",
        ),
        (
            Note,
            "",
            r#"<object name="Fuel" width="16" height="16"/>"#,
            "so it is rock",
        ),
        (
            Note,
            "",
            &object("fuel", &[("kind", "string", "laser")]),
            "`kind` is not used",
        ),
        (
            Note,
            &shaped,
            r#"<object type="rock" gid="1" width="16" height="16"/>"#,
            "collision",
        ),
        (
            Note,
            "",
            &object("laser", &[("angle", "float", "0")]).replace(" x=", " rotation=\"45\" x="),
            "overrides its rotation",
        ),
        (
            Note,
            TURRET,
            r#"<object name="Turret" gid="2" width="16" height="16"/>"#,
            "only art",
        ),
        (
            Note,
            &format!(
                r#"{}<layer><data encoding="csv">1</data></layer>"#,
                TURRET.replace("turret", "rock")
            ),
            "",
            "class rock",
        ),
        (
            Note,
            "",
            &format!(r#"{}<object type="k" width="99" height="99"/>"#, kind(&[])),
            "its kind's shape",
        ),
        (
            Note,
            "",
            &kind(&[("target", "object", "3")]),
            "does not point to a door",
        ),
    ] {
        assert_has(&bench.said(weight, head, objects), &[phrase]);
    }
    // Art is free to do all of this.
    let art = r#"<objectgroup parallaxx="0.5" opacity="0"><object gid="2"/></objectgroup>"#;
    bench.level(&format!("{TURRET}{art}"), "");
    bench.level(GONE, r#"<object gid="1" visible="0"/>"#);
}

#[test]
fn an_entitys_tile_on_a_tile_layer_is_noticed_however_it_is_packed() {
    let bench = Bench::new();
    for data in [
        r#"encoding="csv">0,2147483649"#,
        r#"encoding="csv"><chunk>1,0</chunk>"#,
        r#"><tile/><tile gid="1"/>"#,
        r#"encoding="base64"> AQAAAA== "#,
        r#"encoding="base64" compression="zlib">eJxjZGBgAAAACAAC"#,
    ] {
        let head = format!(r#"{TURRET}<layer name="Art"><data {data}</data></layer>"#);
        assert_has(&bench.said(Note, &head, ""), &["\"Art\"", "class turret"]);
        bench.level(&head.replace("<layer", r#"<layer visible="0""#), "");
    }
}

#[test]
fn a_map_that_release_1_opened_plays_as_it_did_until_its_new_faults_are_mended() {
    let tileset = format!(
        r#"<tileset firstgid="1" objectalignment="center">
        <tile id="0" type="checkpoint">{}</tile></tileset>"#,
        properties(&[("artist", "string", "Ann")])
    );
    let object = r#"<object id="4" gid="1" x="480" y="160" width="32" height="32"/>"#;
    let bench = Bench::new();
    let phrases = ["object 4", "`artist` from its tile"];
    assert_has(&bench.said(Fault, &tileset, object), &phrases);
    let level = bench.read(&tileset, object).unwrap().level;
    assert_eq!(last(&level).pose.position, Vec2::new(31.0, -9.0));
}
