//! The level reader's faults, in the terms of someone who sees only Tiled.

use k14_game::Fault;
use toml::Value;

use super::draft::Draft;
use super::values::number;

/// The remedy for using what only format 2 has. A map that does not give its format is spared it.
pub const RAISE_FORMAT: &str = "give the map an int property `format` of 2";

/// The reader's phrases, and what to say in their place.
const PHRASES: &[(&str, &str)] = &[
    ("raise the level's `format` to 2", RAISE_FORMAT),
    ("nothing has the id", "nothing is named"),
    ("add id =", "give the name"),
    ("add loose = true", "add a ticked bool property `loose`"),
    ("add brittle = true", "add a ticked bool property `brittle`"),
    ("a [[joint]] with", "a hinge or a slider with"),
    ("write do = \"lift\"", "use a step of class lift"),
    ("move `at` and `to` apart", "draw it as a longer line"),
    (
        "add a line such as: push = [2, 0]",
        "add the float property `push_x` or `push_y`, in m/s² with y up",
    ),
    (
        "add a line such as: path = [[0, 6]]",
        "add an object property `path` that points to a polyline",
    ),
    (
        "add a line such as: a = \"plank\"",
        "add an object property `a` that points to what it holds",
    ),
    (
        "add a line such as: what = \"box\"",
        "add an object property `what` that points to the cargo",
    ),
    (
        "add a line such as: axis = [0, 1]",
        "draw it as a line in the direction that it slides",
    ),
    (
        "add a line such as: to = [10, 8]",
        "draw it as a line from one anchor to the other",
    ),
    ("a level has no key", "a map takes no property"),
    ("has no key", "takes no property"),
    ("the level has no", "the map has no"),
    ("there is no kind", "there is no class"),
    (
        "add an [[entity]] with kind =",
        "add a visible object of class",
    ),
    ("no door has the id", "no door is named"),
    (
        "add a door with that id",
        "add an object of class door with that name",
    ),
    (
        "use `on` to stand it",
        "set its property `on` to true, to stand it",
    ),
    ("`slide` is missing", "it does not say how it slides"),
    (
        "add a line such as: slide = [-6, 0]",
        "add the float property `slide_x` or `slide_y`, in metres",
    ),
    (
        "add a line such as: opens = \"gate\"",
        "add an object property `opens` that points to a door",
    ),
    ("add a line such as:", "add a custom property such as"),
    (
        "write a number such as 1.5, without quotes",
        "make it a float",
    ),
    ("write it as text, in quotes", "make it a string"),
    (
        "give three or more points that enclose an area",
        "draw it as a polygon, rectangle, ellipse or capsule with some area",
    ),
    (
        "list its points in order round the edge",
        "move its points until no edges cross",
    ),
    (
        "list points from one end of the ground to the other",
        "draw the polyline from one end of the ground to the other",
    ),
];

pub fn reword(fault: &Fault, draft: &Draft, pixels_per_metre: f32) -> String {
    let in_tiled_terms = |text: &str| {
        let found = PHRASES.iter().find(|(phrase, _)| text.contains(phrase));
        found.map_or(text.into(), |(phrase, ours)| text.replacen(phrase, ours, 1))
    };
    let (cause, remedy) = (in_tiled_terms(&fault.cause), in_tiled_terms(&fault.remedy));
    // A map's properties are not quite a level's keys.
    let remedy = if cause.starts_with("a map takes no property") && remedy.starts_with("use one of")
    {
        "use one of: name, about, gravity, fuel, sky, rim, rock, sky_colour, pixels_per_metre, format, author, ace, proof, dark, theme".into()
    } else {
        remedy
    };
    if fault.span.end == 0 {
        return format!("{cause}; {remedy}");
    }
    let origin = draft.origin_at(fault.span.start);
    // The reader speaks of metres with y up, and Tiled's status bar of pixels with y down.
    let place = (draft.text.get(fault.span.clone()).and_then(point_in))
        .filter(|_| !origin.contains("property `"))
        .map(|[x, y]| [x, -y].map(|metres| (metres * pixels_per_metre).round() + 0.0))
        .map_or(String::new(), |[x, y]| format!(", at pixel {x}, {y}"));
    let origin = if origin.is_empty() { "the map" } else { origin };
    format!("{origin}{place}: {cause}; {remedy}")
}

fn point_in(text: &str) -> Option<[f32; 2]> {
    let value: Value = text.parse().ok()?;
    let [x, y] = &value.as_array()?[..] else {
        return None;
    };
    Some([number(x)?, number(y)?])
}
