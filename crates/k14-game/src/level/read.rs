//! The top level of the file, and its terrain.

use std::borrow::Cow;
use std::collections::BTreeMap;

use k14_geom::Vec2;
use k14_world::{Error, Ground, Planet, World};
use toml::de::DeTable;

use super::fields::{Faults, Fields};
use super::{Contents, Fault, Level, Palette, Prompt, entities, kinds, printable};

const FORMAT: f32 = 1.0;
const MAX_TERRAIN_POINTS: usize = 100_000;
const MAX_ENTITIES: usize = 10_000;
const KEYS: [&str; 12] = [
    "format", "name", "about", "gravity", "surface", "fuel", "sky", "palette", "rock", "entity",
    "kind", "prompt",
];

pub(super) type ReadScript<'a> = &'a mut dyn FnMut(&str) -> Result<String, String>;

pub(super) fn read(text: &str, read_script: ReadScript<'_>) -> Result<Contents, Vec<Fault>> {
    let text = &*tidied(text);
    let faults = Faults {
        text,
        found: Default::default(),
    };
    let contents = if text.len() > Level::MAX_BYTES {
        faults.add(
            0..0,
            "the level is larger than 4 MiB",
            "use fewer points or entities",
        )
    } else {
        match DeTable::parse(text) {
            Ok(table) => read_table(
                &Fields {
                    table: table.get_ref(),
                    span: 0..0,
                    faults: &faults,
                },
                read_script,
            ),
            Err(error) => faults.add(
                error.span().unwrap_or(0..0),
                format!("this is not valid TOML: {}", error.message()),
                "check the quotes, commas and brackets here",
            ),
        }
    };
    let mut found = faults.found.into_inner();
    found.sort_by_key(|fault| fault.span.start);
    contents.filter(|_| found.is_empty()).ok_or(found)
}

/// Mends bare carriage returns and pasted no-break spaces, which TOML forbids. Every byte keeps its place.
fn tidied(text: &str) -> Cow<'_, str> {
    let has_bare_returns = text.contains('\r') && !text.contains('\n');
    if text.len() <= Level::MAX_BYTES
        && (has_bare_returns || text.contains('\u{a0}') && DeTable::parse(text).is_err())
    {
        return text
            .replace('\r', if has_bare_returns { "\n" } else { "\r" })
            .replace('\u{a0}', "  ")
            .into();
    }
    text.into()
}

fn read_table(top: &Fields<'_>, read_script: ReadScript<'_>) -> Option<Contents> {
    match top
        .require("format", "1")
        .and_then(|top| top.number("format", 1.0..=f32::MAX))
    {
        Some(format) if format > FORMAT => {
            return top.refuse(
                "format",
                format!("the level is in format {format}, newer than this k14 reads"),
                "update k14",
            );
        }
        _ => top.allow_only(&KEYS, "a level"),
    }
    let (rocks, placed) = (top.tables("rock"), top.tables("entity"));
    let count = |fields: &Fields<'_>, key| {
        fields
            .get(key)
            .and_then(|value| value.get_ref().as_array())
            .map_or(0, |points| points.len())
    };
    let points = count(top, "surface")
        + rocks
            .iter()
            .chain(&placed)
            .map(|fields| count(fields, "outline"))
            .sum::<usize>();
    if points > MAX_TERRAIN_POINTS {
        return top.faults.add(
            0..0,
            format!("the terrain has {points} points"),
            "use at most 100,000",
        );
    }
    if let Some(extra) = placed.get(MAX_ENTITIES) {
        return top.faults.add(
            extra.span.clone(),
            format!("there are {} entities", placed.len()),
            "use at most 10,000",
        );
    }

    let name = top
        .require("name", "\"My Planet\"")
        .and_then(|top| top.text("name"))
        .map(|name| printable(name.trim()));
    let name = name.and_then(|name| {
        if (1..=60).contains(&name.chars().count()) {
            Some(name)
        } else {
            top.refuse(
                "name",
                "the name is empty or too long",
                "use 1 to 60 characters",
            )
        }
    });
    let about = printable(top.text("about").unwrap_or_default());
    let fuel = top.number("fuel", 0.0..=1e6).unwrap_or(1000.0);
    let gravity = top.number("gravity", -100.0..=100.0).unwrap_or(1.0);
    let world = read_planet(top, &rocks).and_then(|planet| {
        World::new(planet, gravity).map_or_else(
            |error| top.refuse("surface", error.to_string(), "make the planet wider"),
            Some,
        )
    });
    let mut files = BTreeMap::new();
    let kinds = kinds::read(top, world.as_ref(), &mut files, read_script);
    let entities = entities::read(top, &placed, world.as_ref(), &kinds);
    let (palette, prompts) = (
        read_palette(top),
        top.tables("prompt")
            .iter()
            .filter_map(read_prompt)
            .collect(),
    );
    let planet = world.as_ref()?.planet();
    let terrain_points = planet
        .rocks()
        .iter()
        .chain([planet.ground()])
        .map(|chain| chain.points().len())
        .sum();
    Some(Contents {
        name: name?,
        about,
        fuel,
        palette,
        world: world?,
        terrain_points,
        entities,
        kinds,
        prompts,
        text: top.faults.text.into(),
        files,
    })
}

fn read_planet(top: &Fields<'_>, rocks: &[Fields<'_>]) -> Option<Planet> {
    let sky = top.number("sky", 1.0..=10_000.0).unwrap_or(14.0);
    let read_rock = |rock: &Fields<'_>| {
        rock.allow_only(&["outline"], "a rock");
        rock.outline("outline", |_| Vec2::ZERO)
            .map(|(outline, _)| outline)
    };
    let (sound, outlines): (Vec<_>, Vec<_>) = rocks
        .iter()
        .filter_map(|rock| Some((rock, read_rock(rock)?)))
        .unzip();
    let surface = top
        .require("surface", "[[0, 0], [40, 0]]")?
        .points("surface")?;
    Planet::new(&surface, &outlines, sky).map(Some).unwrap_or_else(|error| {
        let (span, remedy) = match error {
            Error::GroundCrosses(at) => (
                top.span_near("surface", &surface, at),
                "move the points near there apart, and keep clear of the flat ground beyond each end",
            ),
            Error::PastSeam(at) => {
                (top.span_near("surface", &surface, at), "move the surface's first and last points farther out")
            }
            Error::TooLarge(Ground::Rock(index)) => {
                (sound[index].span_of("outline"), "make the rock smaller or the surface wider")
            }
            _ => (
                top.span_of("surface"),
                "list points from one end of the ground to the other, with the ends far enough apart",
            ),
        };
        top.faults.add(span, error.to_string(), remedy)
    })
}

fn read_palette(top: &Fields<'_>) -> Palette {
    let Some(fields) = top.tables("palette").pop() else {
        return Palette::from_rim(Palette::DEFAULT_RIM);
    };
    fields.allow_only(&["rock", "rim", "sky"], "the palette");
    let shades = Palette::from_rim(fields.colour("rim").unwrap_or(Palette::DEFAULT_RIM));
    Palette {
        rock: fields.colour("rock").unwrap_or(shades.rock),
        sky: fields.colour("sky").unwrap_or(shades.sky),
        ..shades
    }
}

fn read_prompt(fields: &Fields<'_>) -> Option<Prompt> {
    fields.allow_only(&["text", "at", "within", "carrying"], "a prompt");
    let (within, carrying) = (
        fields.number("within", 0.0..=1e5).unwrap_or(6.0),
        fields.flag("carrying").unwrap_or(false),
    );
    let at = fields
        .require("at", "[10, 5]")
        .and_then(|fields| fields.point("at"));
    Some(Prompt {
        text: printable(fields.require("text", "\"Go down\"")?.text("text")?),
        at: at?,
        within,
        carrying,
    })
}
