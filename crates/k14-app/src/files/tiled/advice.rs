//! The level reader's faults, in the terms of someone who sees only Tiled.

use k14_game::Fault;
use toml::Value;

use super::draft::Draft;
use super::values::number;

/// The reader's phrases, and what to say in their place.
const PHRASES: [(&str, &str); 17] = [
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
        "use one of: name, about, gravity, fuel, sky, rim, rock, sky_colour, pixels_per_metre, format".into()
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
