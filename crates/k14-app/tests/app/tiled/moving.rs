//! Maps in level format 2.

use k14_app::files::Weight::{Note, Refusal};
use k14_app::files::read_level;
use k14_game::{Game, Level, Options};
use serde_json::json;
use toml::{Table, Value};

use super::bench::{Bench, assert_has, object, properties};
use crate::{in_repository, write};

const FORMAT_2: &str = r#"<properties><property name="format" type="int" value="2"/></properties>"#;

/// A square of 2 m with its top left at (10, -5).
fn square(id: u32, class: &str, name: &str, all: &[(&str, &str, &str)]) -> String {
    let properties = properties(all);
    format!(
        r#"<object id="{id}" type="{class}" name="{name}" x="160" y="80" width="32" height="32">{properties}</object>"#
    )
}

fn as_line(object: &str, points: &str) -> String {
    object.replace(
        "</object>",
        &format!(r#"<polyline points="{points}"/></object>"#),
    )
}

fn ids(level: &Level) -> Vec<String> {
    let game = Game::new(level, Options::default());
    game.things().map(|(id, _)| id.into()).collect()
}

/// An identity leaves the plan out. Whole numbers become decimals, so that both spellings match.
fn plan_of(level: &Level) -> Value {
    fn in_decimals(value: &Value) -> Value {
        match value {
            &Value::Integer(whole) => (whole as f64).into(),
            Value::Array(items) => Value::Array(items.iter().map(in_decimals).collect()),
            Value::Table(table) => Value::Table(
                table
                    .iter()
                    .map(|(key, it)| (key.clone(), in_decimals(it)))
                    .collect(),
            ),
            other => other.clone(),
        }
    }
    in_decimals(&level.text().parse::<Table>().unwrap()["plan"])
}

#[test]
fn a_map_with_everything_is_the_level_that_was_typed() {
    let read = |name: &str| {
        read_level(&in_repository("crates/k14-app/tests/app/tiled").join(name)).unwrap()
    };
    let (map, typed) = (read("everything.tmx"), read("everything.toml").level);
    map.remarks.require_no_faults().unwrap();
    assert_eq!(map.remarks.of(Note).next(), None);
    let drawn = map.level;
    assert_eq!(drawn.identity(), typed.identity(), "{}", drawn.text());
    assert_eq!(plan_of(&drawn), plan_of(&typed));
    assert_eq!(ids(&drawn), ids(&typed));
    assert_eq!(
        (drawn.author(), drawn.ace(), drawn.proof()),
        ("1984", typed.ace(), Some("win.k14r"))
    );
    assert!(drawn.text().contains("theme = \"foundry\""));
}

#[test]
fn a_json_map_has_references_too() {
    let point = |id: u32, class: &str, x: u32| json!({"id": id, "type": class, "x": x, "y": 240, "point": true});
    let line = |x: u32, y: i32| json!([{"x": 0, "y": 0}, {"x": x, "y": y}]);
    let objects = json!([
        {"id": 1, "x": 0, "y": 320, "polyline": line(640, 0)},
        point(2, "ship", 80),
        point(3, "orb", 320),
        {"id": 4, "x": 160, "y": 80, "width": 32, "height": 32, "ellipse": true,
         "properties": [{"name": "loose", "type": "bool", "value": true}]},
        {"id": 5, "type": "rope", "x": 176, "y": 96, "polyline": line(0, -64),
         "properties": [{"name": "a", "type": "object", "value": 4}]},
    ]);
    let map = json!({"type": "map", "orientation": "orthogonal", "tilewidth": 16,
        "layers": [{"type": "objectgroup", "objects": objects}]});
    let level = read_level(&write(&Bench::new().0, "map.tmj", map.to_string()))
        .unwrap()
        .level;
    let lines = [
        "loose = true",
        "a = \"object 4\"",
        "at = [11.0, -6.0]",
        "to = [11.0, -2.0]",
    ];
    assert_has(level.text(), &lines);
}

#[test]
fn whatever_only_format_2_has_raises_the_format() {
    let bench = Bench::new();
    for (head, objects) in [
        (FORMAT_2.into(), String::new()),
        (properties(&[("dark", "float", "9")]), String::new()),
        (String::new(), object("crate", &[])),
        (String::new(), object("drone", &[])),
        (String::new(), object("lift", &[])),
        (String::new(), object("turret", &[("range", "float", "5")])),
        (String::new(), square(9, "loose", "", &[])),
        (
            String::new(),
            square(9, "wind", "", &[("push_x", "float", "1")]),
        ),
    ] {
        assert!(
            bench
                .level(&head, &objects)
                .text()
                .starts_with("format = 2\n"),
            "{objects}"
        );
    }
    let format_1 = FORMAT_2.replace('2', "1");
    let said = bench.said(Refusal, &format_1, &object("crate", &[]));
    assert_has(&said, &["object 9 (crate)", "`format` of 2"]);
}

#[test]
fn a_map_that_release_1_accepted_stays_in_format_1() {
    let bench = Bench::new();
    let script = [
        ("source", "string", "fn step() {}"),
        ("range", "float", "1"),
        ("speed", "float", "1"),
    ];
    for name in ["crate", "drone", "wind", "rope", "path", "fly"] {
        let objects =
            square(8, "kind", name, &script) + object(name, &[("range", "float", "7")]).as_str();
        let level = bench.level("", &objects);
        assert_has(
            level.text(),
            &["format = 1\n", "range = 7.0", "at = [30.0, -10.0]"],
        );
    }
    // It took no heed of a rock's name or properties.
    let plain = bench.level("", &square(9, "rock", "", &[]));
    let lively = square(9, "rock", "boulder", &[("loose", "bool", "true")]);
    assert_eq!(bench.read("", &lively).unwrap().level.text(), plain.text());
    assert_has(
        &bench.said(Note, "", &lively),
        &["object 9", "`loose`", "`format` of 2"],
    );
    assert_eq!(ids(&bench.level(FORMAT_2, &lively)), ["boulder"]);
}

#[test]
fn a_scripts_parameters_may_point_to_things_and_places() {
    let script = [
        ("source", "string", "fn step() {}"),
        ("guards", "object", "0"),
        ("home", "object", "0"),
    ];
    let objects = [
        square(6, "loose", "", &[]),
        square(7, "place", "", &[]),
        square(8, "kind", "wind", &script),
        object(
            "wind",
            &[("guards", "object", "6"), ("home", "object", "7")],
        ),
    ];
    let level = Bench::new().level(FORMAT_2, &objects.concat());
    assert_has(
        level.text(),
        &["guards = \"object 6\"", "home = [11.0, -6.0]"],
    );
}

#[test]
fn faults_name_the_object_and_the_remedy() {
    let bench = Bench::new();
    let a = ("a", "object", "8");
    let first = ("order", "int", "1");
    for (objects, phrases) in [
        (
            object("hinge", &[]),
            ["object 9 (hinge)", "object property `a`"],
        ),
        (
            object("hinge", &[("a", "object", "77")]),
            ["property `a`", "hidden or has been deleted"],
        ),
        (
            object("hinge", &[("a", "object", "1")]),
            ["points to object 1", "pick a rock"],
        ),
        (
            object("hinge", &[("a", "string", "plnak")]),
            ["nothing is named", "`plank`?"],
        ),
        (
            object("hinge", &[a, ("at", "string", "[1, 2]")]),
            ["object 9", "remove its property `at`"],
        ),
        (
            // On the plank itself, where it could hang nothing.
            object("rope", &[a]).replace(r#"x="480" y="160""#, r#"x="170" y="90""#),
            ["object 9 (rope)", "draw it as a line"],
        ),
        (
            object("slider", &[a]),
            ["object 9 (slider)", "in the direction"],
        ),
        (
            as_line(&object("hinge", &[a]), "0,0 9,9"),
            ["object 9 (hinge)", "as a point"],
        ),
        (
            as_line(&object("rope", &[a]), "0,0 9,9 20,0"),
            ["object 9 (rope)", "two points"],
        ),
        (
            square(7, "rock", "Plank", &[]) + object("weld", &[("a", "string", "plank")]).as_str(),
            ["object 9", "any of the objects named"],
        ),
        (square(9, "wind", "", &[]), ["object 9 (wind)", "`push_x`"]),
        (
            square(9, "rock", "", &[("lose", "bool", "true")]),
            ["property `lose`", "`loose`?"],
        ),
        (
            square(9, "rock", "", &[("path", "object", "3")]),
            ["object 3 (orb)", "is no path"],
        ),
        (
            square(9, "rock", "", &[("speed", "float", "3")]),
            ["property `speed`", "points to a polyline"],
        ),
        (
            square(7, "fly", "", &[first]) + object("lift", &[]).as_str(),
            ["object 9 (lift)", "`order`"],
        ),
        (
            square(7, "fly", "", &[first]) + object("lift", &[first]).as_str(),
            ["object 9 (lift)", "same `order` as object 7"],
        ),
        (
            object("carry", &[]),
            ["object 9 (carry)", "points to the cargo"],
        ),
    ] {
        let objects = square(8, "loose", "plank", &[]) + objects.as_str();
        assert_has(&bench.said(Refusal, "", &objects), &phrases);
    }
    let unused = as_line(&object("path", &[]), "0,0 9,9");
    assert_has(
        &bench.said(Note, "", &unused),
        &["object 9 (path)", "nothing uses it"],
    );
}

#[test]
fn a_parameter_may_be_a_list_of_values_or_of_objects_or_a_path() {
    let map = |value: &str| {
        let kind = properties(&[
            ("source", "string", "fn start() { print(this.all); }"),
            ("all", "string", "[]"),
        ]);
        format!(
            r#"<object id="4" type="kind" name="reader">{kind}<point/></object>{}
            <object id="6" type="place" x="32" y="48"><point/></object>
            <object id="7" type="path" x="16" y="16"><polyline points="0,0 32,16"/></object>
            <object id="9" type="reader" x="480" y="160"><properties><property name="all" {value}</property></properties></object>"#,
            square(5, "crate", "", &[])
        )
    };
    let list = |items: &[(&str, &str)]| {
        let items = items
            .iter()
            .map(|(kind, value)| format!(r#"<item type="{kind}" value="{value}"/>"#));
        format!(r#"type="list">{}"#, String::from_iter(items))
    };
    for (value, said) in [
        (
            list(&[
                ("int", "1"),
                ("float", "2.5"),
                ("string", "up"),
                ("bool", "true"),
            ]),
            r#"[1.0, 2.5, "up", true]"#,
        ),
        (list(&[("int", "1"), ("int", "2")]), "[1.0, 2.0]"),
        (list(&[]), "[]"),
        (
            list(&[("object", "5"), ("object", "6")]),
            r#"["object 5", [2, -3]]"#,
        ),
        (r#"value="[4, 5, 6]">"#.into(), "[4.0, 5.0, 6.0]"),
        (r#"type="object" value="7">"#.into(), "[[1, -1], [3, -2]]"),
        (r#"type="object" value="5">"#.into(), r#"["object 5"]"#),
    ] {
        let level = Bench::new().read(FORMAT_2, &map(&value)).unwrap().level;
        let game = Game::new(&level, Options::default());
        assert_eq!(game.script_messages()[0].text, said);
    }
    let said = Bench::new().said(Refusal, FORMAT_2, &map(&list(&[("object", "77")])));
    assert_has(&said, &["property `all`", "object 77"]);
}
