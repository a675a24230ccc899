//! A whole map as a level's text.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use k14_game::Level;

use super::doors::Doors;
use super::doubts;
use super::draft::{Draft, Entry, Keys};
use super::keys::{Owner, Surroundings};
use super::map::{Classes, Element, Links, Placed, Reading, Source, properties_of, read_layers};
use super::parts::{Converter, Part};
use super::plan::{self, Step};
use super::remarks::{Remarks, Weight};
use super::roles::Cast;
use super::values::{Need, number};
use crate::files::disk::{MIB, folder_of};

/// Each map property that is a colour, and its key in the level's palette.
const PALETTE_KEYS: [(&str, &str); 3] = [("rim", "rim"), ("rock", "rock"), ("sky_colour", "sky")];

pub struct Converted {
    pub draft: Draft,
    pub pixels_per_metre: f32,
}

/// One way to take a map.
#[derive(Clone, Copy)]
pub struct Approach {
    pub reading: Reading,
    /// The level's format, unless the map gives one.
    pub format: u8,
}

/// What is wrong with one object goes in `remarks`, so that all are told of at once.
pub fn convert(
    map: &Element,
    path: &Path,
    Approach { reading, format }: Approach,
    links: &mut Links,
    remarks: &mut Remarks,
) -> Result<Converted> {
    let orientation = map.get("orientation").unwrap_or("of no orientation");
    ensure!(
        orientation == "orthogonal",
        "the map is {orientation:.40}, but only orthogonal maps can be used; change its \
         Orientation under Map Properties"
    );
    let classes = match reading {
        Reading::AsShown => Classes::for_maps_in(folder_of(path), links),
        Reading::AsRelease1 => Ok(Classes::default()),
    };
    let classes = classes.unwrap_or_else(|why| {
        let remark = format_args!("{why}, so objects get no properties from their classes");
        remarks.add(Weight::Note, remark);
        Classes::default()
    });
    let contents = read_layers(map, path, reading, &classes, links)?;
    let mut doors = Doors::of(&contents.objects);
    if reading == Reading::AsShown {
        doors.tell_apart(&contents.objects, remarks);
    }
    let mut surroundings = Surroundings {
        map: path,
        reading,
        format,
        classes: &classes,
        doors: &doors,
    };

    // The map's properties become the level's top-level keys, but for the scale and the colours.
    let mut top = top_keys(map, &surroundings, remarks);
    let pixels_per_metre = match top.remove("pixels_per_metre") {
        Some(entry) => number(&entry.value),
        None => map.number("tilewidth").context("the map")?,
    };
    let pixels_per_metre = pixels_per_metre
        .filter(|&scale| scale > 0.0 && scale.is_finite())
        .context("`pixels_per_metre`, or else the map's Tile Width, must be a number above 0")?;
    let format = top.remove("format").unwrap_or(format.into());
    surroundings.format = number(&format.value).map_or(1, |it| it as u8);
    let is_format_1 = surroundings.format <= 1;
    ensure!(
        is_format_1 || reading == Reading::AsShown,
        "release 1 had only format 1"
    );
    let palette: Keys = (PALETTE_KEYS.into_iter())
        .filter_map(|(property, key)| Some((key.into(), top.remove(property)?)))
        .collect();

    let mut converter = Converter {
        surroundings,
        pixels_per_metre,
        cast: (!is_format_1).then(|| Cast::of(&contents.objects, &doors, pixels_per_metre)),
        own_kinds: Default::default(),
    };
    for placed in contents.objects.iter().filter(|it| it.class() == "kind") {
        converter.learn_kind(placed);
    }
    doubts::about_tile_layers(&contents, &converter, remarks);
    let tables = convert_objects(&contents.objects, &converter, &mut top, remarks)?;

    let mut draft = Draft::default();
    draft.write_table("", "", &Keys::from([("format".into(), format)]));
    draft.write_table("", "", &top);
    if !palette.is_empty() {
        draft.write_table("\n[palette]\n", "", &palette);
    }
    draft.append(tables);
    Ok(Converted {
        draft,
        pixels_per_metre,
    })
}

fn top_keys(map: &Element, surroundings: &Surroundings<'_>, remarks: &mut Remarks) -> Keys {
    let need_of = |key: &str| match key {
        "pixels_per_metre" => Need::Number,
        "author" => Need::Text,
        "proof" | "theme" => Need::Word,
        _ if PALETTE_KEYS.iter().any(|(name, _)| *name == key) => Need::Colour,
        _ => Need::LikelyNumber,
    };
    let owner = Owner {
        title: "the map",
        class: map.get("class").unwrap_or(""),
        need_of: &need_of,
    };
    let properties = properties_of(map, &Source::Own);
    let mut top = surroundings.keys_of(&owner, properties.iter(), remarks);
    let file_stem = surroundings.map.file_stem().unwrap_or_default();
    top.entry("name".into()).or_insert(Entry::from_part(
        file_stem.to_string_lossy().as_ref().into(),
        "the file's name, for want of a map property `name`".into(),
    ));
    top
}

/// Gives the tables, and puts the surface among the `top` keys.
fn convert_objects(
    objects: &[Placed<'_>],
    converter: &Converter<'_>,
    top: &mut Keys,
    remarks: &mut Remarks,
) -> Result<Draft> {
    let mut tables = Draft::default();
    let (mut steps, mut bytes_of_steps) = (Vec::new(), 0);
    for placed in objects {
        let Some(part) = converter.part_of(placed, remarks) else {
            doubts::about_decoration(placed, converter, remarks);
            continue;
        };
        doubts::about_part(placed, converter, remarks);
        let title = placed.title();
        match part {
            Part::Surface(_) if top.contains_key("surface") => {
                let words = "is a second surface; keep one polyline, and hide the others or give them a class";
                remarks.add(Weight::Refusal, format_args!("{title} {words}"));
            }
            Part::Surface(value) => {
                top.insert("surface".into(), Entry::from_part(value, title));
            }
            Part::Table { name, keys } => {
                let heading = format!("\n[[{name}]] # object {}\n", placed.id);
                tables.write_table(&heading, &title, &keys);
            }
            Part::Step { order, keys } => {
                let mut table = Draft::default();
                table.write_table(
                    &format!("\n[[plan]] # object {}\n", placed.id),
                    &title,
                    &keys,
                );
                bytes_of_steps += table.text.len();
                steps.push(Step {
                    title,
                    order,
                    table,
                });
            }
        }
        ensure!(
            tables.text.len() + bytes_of_steps <= Level::MAX_BYTES,
            "the planet is too large, at over {} MiB of text; use fewer objects or points",
            Level::MAX_BYTES / MIB
        );
    }
    ensure!(
        top.contains_key("surface"),
        "the map has no surface; draw the ground as a polyline on a visible object layer"
    );
    tables.append(plan::in_order(steps, remarks));
    Ok(tables)
}
