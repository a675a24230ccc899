//! Properties: their types, where they are inherited from, and what they point to.

use k14_app::files::Weight;
use k14_game::{Level, Vec2};

use super::bench::{Bench, assert_has, last, object, properties};

fn door(id: u32, name: &str) -> String {
    let slide = properties(&[("slide_y", "float", "-5")]);
    format!(
        r#"<object id="{id}" name="{name}" type="door" x="{}" y="240" width="16" height="80">
        {slide}</object>"#,
        id * 100
    )
}

fn links(level: &Level) -> Vec<&str> {
    level.entities()[2..].iter().map(|it| &*it.link).collect()
}

#[test]
fn an_object_overrides_its_template_which_overrides_its_tile_which_overrides_its_class() {
    let keys = ["on_for", "off_for", "delay", "sweep"];
    let from = |first: usize, value| {
        let all: Vec<_> = keys[first..].iter().map(|&it| (it, "int", value)).collect();
        properties(&all)
    };
    let members = keys.map(|it| format!(r#"{{"name": "{it}", "type": "int", "value": 1}}"#));
    let project = format!(
        r#"{{"folders": ["."], "propertyTypes":
        [{{"type": "class", "name": "laser", "members": [{}]}}]}}"#,
        members.join(",")
    );
    let tileset = format!(
        r#"<tileset><tile id="0" type="laser">{}</tile></tileset>"#,
        from(1, "2")
    );
    let template = format!(
        r#"<template><tileset firstgid="5" source="a.tsx"/><object gid="5">{}</object></template>"#,
        from(2, "3")
    );
    let bench = (Bench::new().with("a.tiled-project", project))
        .with("art/a.tsx", tileset)
        .with("art/a.tx", template);
    let own = from(3, "4").replace("sweep", "Sweep");
    let level = bench.level(
        "",
        &format!(r#"<object template="art\a.tx" x="480">{own}</object>"#),
    );
    let lines = [
        "on_for = 1\n",
        "off_for = 2\n",
        "delay = 3\n",
        "sweep = 4\n",
    ];
    assert_has(level.text(), &lines);
}

#[test]
fn an_older_projects_object_types_are_classes_too() {
    let types = r#"<objecttypes><objecttype name="laser">
        <property name="on_for" type="float" default="2"/></objecttype></objecttypes>"#;
    let project = r#"{"folders": ["."], "objectTypesFile": "types.xml"}"#;
    let bench = (Bench::new().with("types.xml", types)).with("a.tiled-project", project);
    assert_has(
        bench.level("", &object("laser", &[])).text(),
        &["on_for = 2.0"],
    );
}

#[test]
fn a_script_is_found_from_the_template_that_names_it() {
    let script = properties(&[("script", "file", "../blob.rhai")]);
    let template =
        format!(r#"<template><object type="kind" name="blob">{script}</object></template>"#);
    let bench = (Bench::new().with("kinds/blob.tx", template)).with("blob.rhai", "fn step() {}");
    let level = bench.level("", r#"<object template="kinds/blob.tx"/>"#);
    assert_has(level.text(), &["script = \"blob.rhai\""]);
}

#[test]
fn false_is_false_however_it_is_typed() {
    let bench = Bench::new();
    let height = |type_name, value| {
        let level = bench.level("", &object("fuel", &[("on", type_name, value)]));
        last(&level).pose.position.y
    };
    for (type_name, value) in [
        ("string", "False"),
        ("string", " FALSE "),
        ("string", "no"),
        ("bool", "false"),
        ("int", "0"),
    ] {
        assert_eq!(height(type_name, value), -10.0, "{value}");
    }
    assert!(height("string", "True") < -19.0);
    let said = bench.said(
        Weight::Fault,
        "",
        &object("fuel", &[("on", "string", "air")]),
    );
    assert_has(&said, &["object 9", "`on` is `air`", "bool"]);
}

#[test]
fn an_entitys_parameter_is_read_as_the_type_of_its_default() {
    let defaults = properties(&[
        ("source", "string", "fn step() {}"),
        ("armed", "bool", "true"),
        ("reach", "float", "0.00125"),
        ("label", "string", "none"),
    ]);
    let kind = format!(r#"<object type="kind" name="Blob">{defaults}</object>"#);
    let given = [
        ("armed", "string", "False"),
        ("reach", "string", ".5"),
        ("label", "string", "007"),
    ];
    let bench = Bench::new();
    let level = bench.level("", &(object("blob", &given) + kind.as_str()));
    let lines = [
        "armed = false\n",
        "reach = 0.5\n",
        "label = \"007\"\n",
        "reach = 0.00125",
    ];
    assert_has(level.text(), &lines);
    let with_comma = object("blob", &[("reach", "string", "1,5")]) + kind.as_str();
    assert_has(
        &bench.said(Weight::Fault, "", &with_comma),
        &["`reach`", "comma"],
    );
}

#[test]
fn a_property_that_is_unset_leaves_the_default() {
    let bench = Bench::new();
    let unset = properties(&[
        ("rim", "color", ""),
        ("gravity", "string", ""),
        ("name", "string", ""),
    ]);
    assert_eq!(bench.level(&unset, "").text(), bench.level("", "").text());
}

#[test]
fn a_list_or_a_class_can_be_a_point() {
    for value in [
        r#"type="list"><item type="int" value="0"/><item type="float" value="2.5"/>"#.into(),
        format!(r#"type="class">{}"#, properties(&[("y", "float", "2.5")])),
    ] {
        let door = format!(
            r#"<object type="door" width="16" height="16"><properties>
            <property name="slide" {value}</property></properties></object>"#
        );
        assert_eq!(
            last(&Bench::new().level("", &door)).slide,
            Vec2::new(0.0, 2.5)
        );
    }
}

#[test]
fn a_reference_opens_one_door_and_a_name_opens_all_that_have_it() {
    let bench = Bench::new();
    let by_reference = object("switch", &[("opens", "object", "5")]);
    let by_name = object("switch", &[("opens", "string", "door")]);
    let twins = door(4, "Door") + door(5, "door ").as_str();
    let level = bench.level("", &format!("{twins}{}{by_reference}", door(6, "door #5")));
    assert_eq!(links(&level), ["door", "door #5.1", "door #5", "door #5.1"]);
    assert_eq!(
        links(&bench.level("", &format!("{twins}{by_name}"))),
        ["door"; 3]
    );
    let said = bench.said(
        Weight::Fault,
        "",
        &format!("{twins}{by_name}{by_reference}"),
    );
    assert_has(&said, &["object 5", "rename it"]);
}

#[test]
fn names_stay_text_whatever_they_look_like() {
    let bench = Bench::new();
    for name in [
        "1.5",
        "true",
        "0x10",
        "[1, 2]",
        "'a'",
        "2024-01-01",
        "a\\",
        "'''",
        "# b",
    ] {
        let switch = object("switch", &[("opens", "string", name)]);
        let head = properties(&[("name", "string", name)]);
        let level = bench.level(&head, &(door(4, name) + switch.as_str()));
        assert_eq!((level.name(), links(&level)), (name, vec![name; 2]));
    }
    // As keys too, where Rust's escapes are not TOML's.
    let name = "a&quot;&#10;[[rock]]&#127;e\u{301}\u{200b}";
    let all = properties(&[("source", "string", "fn step() {}"), (name, "int", "1")]);
    let kind = format!(r#"<object type="kind" name="b">{all}</object>"#);
    let level = bench.level("", &(kind + object("b", &[(name, "int", "2")]).as_str()));
    assert_eq!(
        (level.entities().len(), level.planet().rocks().len()),
        (3, 0)
    );
}
