//! Drawing from simple shapes.

use k14_geom::Vec2;
use rhai::{Array, Dynamic};

use super::settings::{check_keys, spelt};
use super::table::{Function, function};
use super::values::{mismatch, to_amount, to_number, to_point};
use crate::drawing::Primitive;
use crate::ledger::Holding;
use crate::palette::Colour;
use crate::refusal::Refusal;
use crate::script::call::{Answer, ask_game, hold, make_room, spend, spend_on, thrown, with_game};
use crate::text::{did_you_mean, nearest_word};

pub(in crate::script) const SETTINGS: &[&str] = &["colour", "width", "opacity", "shines"];

const WHITE: Colour = Colour([0xf2, 0xf6, 0xff]);
const COLOURS: &[(&str, Colour)] = &[
    ("white", WHITE),
    ("grey", Colour([0x98, 0xa4, 0xbd])),
    ("black", Colour([0x06, 0x08, 0x0f])),
    ("red", Colour([0xff, 0x5d, 0x5d])),
    ("orange", Colour([0xff, 0x8a, 0x3c])),
    ("yellow", Colour([0xff, 0xd8, 0x5e])),
    ("green", Colour([0x74, 0xee, 0x9a])),
    ("cyan", Colour([0x6f, 0xdc, 0xff])),
    ("blue", Colour([0x5a, 0x8c, 0xff])),
    ("violet", Colour([0xc9, 0x8b, 0xff])),
];

// Costs are in operations.
const SHAPE_COST: u32 = 30;
const POINT_COST: u32 = 3;

pub(super) const FUNCTIONS: &[Function] = &[
    function!(TWO, "draw_circle", draw_circle),
    function!(
        TWO,
        "draw_line",
        |from: Dynamic, to: Dynamic, style: Dynamic| draw_line(vec![from, to], style)
    ),
    function!(TWO, "draw_line", draw_line_through),
    function!(TWO, "draw_polygon", draw_polygon),
    function!(TWO, "clear_drawing", clear_drawing),
];

pub(in crate::script) fn colour_named(name: &str) -> Result<Colour, Refusal> {
    let found = COLOURS.iter().find(|(known, _)| *known == name);
    let found = found
        .map(|&(_, colour)| colour)
        .or_else(|| Colour::parse(name));
    found.ok_or_else(|| {
        let names = COLOURS.iter().map(|&(known, _)| known);
        let remedy = did_you_mean(name, names.clone()).unwrap_or_else(|| {
            format!(
                "write one such as \"#ffb454\", or {}",
                nearest_word(name, names)
            )
        });
        Refusal::new(format!("there is no colour `{name:.40}`"), remedy)
    })
}

fn draw_circle(center: Dynamic, radius: Dynamic, style: Dynamic) -> Answer<()> {
    let (center, radius) = (to_point(&center)?, to_number(&radius)?);
    draw(&style, |colour| Primitive::circle(center, radius, colour))
}

/// With its style forgotten, a line between two points comes here.
fn draw_line_through(points: Dynamic, style: Dynamic) -> Answer<()> {
    if to_point(&points).is_ok() {
        return Err(thrown(Refusal::new(
            "`draw_line` lacks a style or a second point",
            "write `draw_line(from, to, \"red\")`, or `draw_line([from, to], \"red\")`",
        )));
    }
    let points = points
        .into_array()
        .map_err(|found| mismatch("array", found))?;
    draw_line(points, style)
}

fn draw_line(points: Array, style: Dynamic) -> Answer<()> {
    let points = to_points(&points)?;
    draw(&style, |colour| Primitive::line(&points, colour))
}

fn draw_polygon(points: Array, style: Dynamic) -> Answer<()> {
    let points = to_points(&points)?;
    draw(&style, |colour| Primitive::polygon(&points, colour))
}

fn clear_drawing() -> Answer<()> {
    spend(SHAPE_COST)?;
    with_game(|cx| cx.clear_drawing());
    hold(Holding::Drawing(with_game(|cx| cx.id())), 0);
    Ok(())
}

fn to_points(points: &Array) -> Answer<Vec<Vec2>> {
    spend_on(points.len(), POINT_COST)?;
    points.iter().map(to_point).collect()
}

fn to_colour(value: &Dynamic) -> Answer<Colour> {
    let name = value.as_immutable_string_ref();
    spelt(colour_named(
        &name.map_err(|found| mismatch("colour", found))?,
    ))
}

/// A style is a colour, or a map of settings.
fn styled(
    style: &Dynamic,
    shape: impl FnOnce(Colour) -> Result<Primitive, Refusal>,
) -> Answer<Primitive> {
    let Ok(settings) = style.as_map_ref() else {
        return shape(to_colour(style)?).map_err(thrown);
    };
    check_keys(&settings, SETTINGS, "a shape")?;
    let mut primitive =
        shape(settings.get("colour").map_or(Ok(WHITE), to_colour)?).map_err(thrown)?;
    if let Some(width) = settings.get("width") {
        primitive = primitive.stroked(to_number(width)?).map_err(thrown)?;
    }
    if let Some(opacity) = settings.get("opacity") {
        primitive = primitive.faded(to_amount(opacity, "a shape's opacity")?);
    }
    if let Some(shines) = settings.get("shines") {
        primitive = primitive.shining(shines.as_bool().map_err(|found| mismatch("bool", found))?);
    }
    Ok(primitive)
}

fn draw(style: &Dynamic, shape: impl FnOnce(Colour) -> Result<Primitive, Refusal>) -> Answer<()> {
    spend(SHAPE_COST)?;
    let primitive = styled(style, shape)?;
    let (id, weight) = (with_game(|cx| cx.id()), primitive.weight());
    // The drawing that this replaces gives up its room first.
    let so_far = with_game(|cx| cx.scene.state.easel.begin(id));
    hold(Holding::Drawing(id), so_far);
    make_room(weight)?;
    ask_game(|cx| cx.draw(primitive))?;
    hold(Holding::Drawing(id), so_far + weight);
    Ok(())
}
