//! Converting a Tiled map to a level's text. docs/making-planets.md says how objects are read.

mod keys;
mod load;
mod objects;
mod prune;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use keys::{DoorIds, Keys, keys_of, number, write_keys};
use objects::Part;
use tiled::Orientation;

/// Each map property that is a colour, and its key in the level's palette.
const PALETTE_KEYS: [(&str, &str); 3] = [("rim", "rim"), ("rock", "rock"), ("sky_colour", "sky")];

pub fn convert(path: &Path) -> Result<String> {
    let file = path.display();
    let map = load::load(path)?;
    ensure!(
        map.orientation == Orientation::Orthogonal,
        "{file} is {}, but only orthogonal maps can be used; change it under Map Properties",
        map.orientation
    );
    let objects = objects::visible_in(&map);
    let door_ids: DoorIds = objects
        .iter()
        .map(|object| (object.id(), object.door_id()))
        .collect();

    // The map's properties become the level's top-level keys, but for the scale and the colours.
    let mut top = keys_of(&map.properties, &door_ids);
    let pixels_per_metre = top
        .remove("pixels_per_metre")
        .map_or(Some(map.tile_width as f32), |value| number(&value))
        .filter(|&scale| scale > 0.0)
        .with_context(|| format!("{file}: `pixels_per_metre` must be a number above 0"))?;
    // A map that does not say is in format 1 for good, since its own kinds may have any later name.
    let format = top.remove("format").unwrap_or(1.into());
    let mut tables = take_palette(&mut top);
    let file_stem = path.file_stem().unwrap_or_default().to_string_lossy();
    top.entry("name".into())
        .or_insert(file_stem.as_ref().into());

    for object in &objects {
        let id = object.id();
        let part = object
            .to_part(
                &door_ids,
                pixels_per_metre,
                number(&format).map_or(1, |it| it as u8),
            )
            .with_context(|| format!("{file}: object {id}"))?;
        match part {
            Part::Surface(_) if top.contains_key("surface") => {
                bail!(
                    "{file}: object {id} is a second surface; keep one polyline, or hide the others"
                )
            }
            Part::Surface(points) => {
                top.insert("surface".into(), points);
            }
            Part::Table { name, keys } => {
                tables += &format!("\n[[{name}]] # object {id}\n{}", write_keys(&keys));
            }
            Part::Decoration => {}
        }
    }
    ensure!(
        top.contains_key("surface"),
        "{file} has no surface; draw the ground as a polyline on a visible object layer"
    );
    Ok(format!("format = {format}\n{}{tables}", write_keys(&top)))
}

/// Moves the colours out of the top-level keys, and returns the text of their table.
fn take_palette(top: &mut Keys) -> String {
    let palette: Keys = PALETTE_KEYS
        .into_iter()
        .filter_map(|(property, key)| Some((key.into(), top.remove(property)?)))
        .collect();
    if palette.is_empty() {
        String::new()
    } else {
        format!("\n[palette]\n{}", write_keys(&palette))
    }
}
