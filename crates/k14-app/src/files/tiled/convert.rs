//! A whole map as a level's text.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use k14_game::Level;

use super::doors::Doors;
use super::doubts;
use super::draft::{Draft, Entry, Keys};
use super::keys::{Owner, Surroundings};
use super::map::{Classes, Element, Links, Placed, Reading, Source, properties_of, read_layers};
use super::parts::{Converter, Part};
use super::remarks::{Remarks, Weight};
use super::values::{Need, number};
use crate::files::disk::{MIB, folder_of};

/// Each map property that is a colour, and its key in the level's palette.
const PALETTE_KEYS: [(&str, &str); 3] = [("rim", "rim"), ("rock", "rock"), ("sky_colour", "sky")];

pub struct Converted {
    pub draft: Draft,
    pub pixels_per_metre: f32,
}

/// What is wrong with one object goes in `remarks`, so that all are told of at once.
pub fn convert(
    map: &Element,
    path: &Path,
    reading: Reading,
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
    let surroundings = Surroundings {
        map: path,
        reading,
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
    // A map that does not say is in format 1 for good, since its own kinds may have any later name.
    let format = top.remove("format").unwrap_or(1.into());
    let palette: Keys = (PALETTE_KEYS.into_iter())
        .filter_map(|(property, key)| Some((key.into(), top.remove(property)?)))
        .collect();

    let mut converter = Converter {
        surroundings,
        pixels_per_metre,
        format: number(&format.value).map_or(1, |it| it as u8),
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
    top.entry("name".into()).or_insert(Entry {
        value: file_stem.to_string_lossy().as_ref().into(),
        origin: Some("the file's name, for want of a map property `name`".into()),
    });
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
    for placed in objects {
        let Some(part) = converter.part_of(placed, remarks) else {
            doubts::about_decoration(placed, converter, remarks);
            continue;
        };
        doubts::about_part(placed, converter, remarks);
        let title = placed.title();
        match part {
            Part::Surface(_) if top.contains_key("surface") => {
                bail!("{title} is a second surface; keep one polyline, or hide the others")
            }
            Part::Surface(value) => {
                let origin = Some(title);
                top.insert("surface".into(), Entry { value, origin });
            }
            Part::Table { name, keys } => {
                let heading = format!("\n[[{name}]] # object {}\n", placed.id);
                tables.write_table(&heading, &title, &keys);
            }
        }
        ensure!(
            tables.text.len() <= Level::MAX_BYTES,
            "the planet is too large, at over {} MiB of text; use fewer objects or points",
            Level::MAX_BYTES / MIB
        );
    }
    ensure!(
        top.contains_key("surface"),
        "the map has no surface; draw the ground as a polyline on a visible object layer"
    );
    Ok(tables)
}
