//! Remarks on what Tiled shows and a planet cannot follow.

use std::collections::BTreeMap;

use k14_geom::Vec2;

use super::map::{Contents, Placed, Shape, painted_classes};
use super::parts::Converter;
use super::remarks::{Remarks, Weight};
use super::roles::Role;
use crate::files::disk::MIB;

/// Four million tiles.
const MAX_UNPACKED_BYTES: usize = 16 * MIB;

/// For an object that has become nothing.
pub fn about_decoration(placed: &Placed<'_>, converter: &Converter<'_>, remarks: &mut Remarks) {
    let (title, class) = (placed.title(), placed.class());
    let guide = converter
        .cast
        .as_ref()
        .filter(|cast| cast.role_of(placed) == Role::Guide);
    if let Some(cast) = guide {
        if !cast.is_pointed_to(placed) {
            let words =
                "nothing uses it; point to it with an object property, such as a rock's `path`";
            remarks.add(Weight::Note, format_args!("{title}: {words}"));
        }
    } else if let Some(why) = missing_tile(placed) {
        let words = "so the object's class is not known and it is left out; restore the tileset, \
                     or give the object a class, or hide it";
        remarks.add(Weight::Fault, format_args!("{title}: {why}, {words}"));
    } else if matches!(placed.object.shape, Shape::Text(_)) && converter.is_kind(&class) {
        let words = "text is left out, whatever its class; use a point in its place";
        remarks.add(Weight::Note, format_args!("{title}: {words}"));
    } else if class.is_empty()
        && placed.object.picture.is_some()
        && converter.is_kind(&placed.object.name.trim().to_lowercase())
    {
        let words = "it has a name but no class, so it is only art; set its Class";
        remarks.add(Weight::Note, format_args!("{title}: {words}"));
    }
}

/// For an object that is in the planet.
pub fn about_part(placed: &Placed<'_>, converter: &Converter<'_>, remarks: &mut Remarks) {
    let (object, layer, class) = (&placed.object, &placed.layer, placed.class());
    if layer.parallax != Vec2::ONE && class != "kind" {
        let remark = format_args!(
            "the layer \"{:.40}\" has parallax, so Tiled moves its objects with the view, and a \
             planet cannot; set its Parallax Factor, and that of any group round it, to 1",
            layer.name
        );
        remarks.add(Weight::Fault, remark);
    }
    let mut note = |words: &str| {
        remarks.add(Weight::Note, format_args!("{}: {words}", placed.title()));
    };
    if let Some(why) = missing_tile(placed) {
        note(&format!(
            "{why}, so it is aligned by its bottom left and gets no properties from its tile"
        ));
    }
    if layer.opacity * object.opacity <= 0.0 {
        note("its opacity is 0, but it is in the planet; hide it to leave it out");
    }
    let has_shapes = (object.picture.as_ref()).is_some_and(|it| it.tile.has_collision_shapes);
    if has_shapes && matches!(class.as_str(), "rock" | "door" | "kind") {
        note("its tile's collision shapes are not used; draw a polygon for another outline");
    }
    let is_line = matches!(object.shape, Shape::Polyline(_));
    let role = converter.cast.as_ref().map(|cast| cast.role_of(placed));
    let is_closed =
        matches!(class.as_str(), "rock" | "door") || matches!(role, Some(Role::Rock | Role::Wind));
    if is_line && is_closed {
        note("it is a polyline, so its ends are joined; make it a polygon to see that in Tiled");
    }
    let is_drawn = object.picture.is_none()
        && placed
            .corners()
            .zip(placed.corners().skip(1))
            .any(|(a, b)| a != b);
    if is_drawn && converter.own_kinds.contains_key(&class) {
        note("it takes its kind's shape, not the one that it is drawn with; make it a point");
    }
    let has_kind = || object.properties().any(|it| it.name == "kind");
    let name = object.name.trim().to_lowercase();
    if class.is_empty() && !is_line && (converter.is_kind(&name) || has_kind()) {
        note("it has no class, so it is rock; set its Class, to `rock` if that is meant");
    }
}

/// For tiles that stand for entities, but were painted and not placed as objects.
pub fn about_tile_layers(
    contents: &Contents<'_>,
    converter: &Converter<'_>,
    remarks: &mut Remarks,
) {
    // A kind's name is short, and a class may be megabytes long.
    let is_kind = |class: &str| {
        class.len() < 400 && {
            let class = class.trim().to_lowercase();
            matches!(class.as_str(), "rock" | "surface" | "prompt") || converter.is_kind(&class)
        }
    };
    let tiles = contents.tilesets.classes();
    let wanted: BTreeMap<_, _> = tiles.filter(|(_, class)| is_kind(class)).collect();
    if wanted.is_empty() {
        return;
    }
    let mut budget = MAX_UNPACKED_BYTES;
    for layer in &contents.tile_layers {
        for class in painted_classes(layer, &wanted, &mut budget) {
            let remark = format_args!(
                "the tile layer \"{:.40}\" has a tile of class {class:.40}, but tile layers are \
                 left out; place it on an object layer with Insert Tile",
                layer.get("name").unwrap_or("")
            );
            remarks.add(Weight::Note, remark);
        }
    }
}

fn missing_tile<'a>(placed: &'a Placed<'_>) -> Option<&'a str> {
    placed.object.picture.as_ref()?.missing.as_deref()
}
