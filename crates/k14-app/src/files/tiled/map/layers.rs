//! Walking a map's layers for what is visible, and where.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use k14_geom::{Angle, Pose, Vec2, vec2};

use super::classes::Classes;
use super::element::Element;
use super::links::Links;
use super::object::{Object, Reading, Templates};
use super::property::{Property, Source};
use super::shape::Shape;
use super::tileset::Tilesets;

/// Several times what a level can hold, to leave room for decoration.
const MAX_OBJECTS: usize = 200_000;

/// What a layer does to its objects, with the groups round it.
#[derive(Clone, Copy)]
pub struct Layer<'map> {
    pub name: &'map str,
    pub parallax: Vec2,
    pub opacity: f32,
    /// In pixels.
    offset: Vec2,
    is_visible: bool,
}

/// A visible object.
pub struct Placed<'map> {
    pub id: u32,
    pub object: Object,
    pub layer: Layer<'map>,
    /// In the map's pixels, with y down.
    pose: Pose,
}

/// What Tiled shows of a map.
pub struct Contents<'map> {
    pub objects: Vec<Placed<'map>>,
    pub tile_layers: Vec<&'map Element>,
    pub tilesets: Tilesets,
}

struct Walk<'a, 'map> {
    path: &'a Path,
    reading: Reading,
    classes: &'a Classes,
    links: &'a mut Links,
    templates: Templates,
    contents: Contents<'map>,
}

pub fn read_layers<'map>(
    map: &'map Element,
    path: &Path,
    reading: Reading,
    classes: &Classes,
    links: &mut Links,
) -> Result<Contents<'map>> {
    let mut templates = Templates::default();
    let contents = Contents {
        objects: Vec::new(),
        tile_layers: Vec::new(),
        tilesets: Tilesets::of(map, path, links, &mut templates.tileset_files)?,
    };
    let mut walk = Walk {
        path,
        reading,
        classes,
        links,
        templates,
        contents,
    };
    let whole_map = Layer {
        name: "",
        parallax: Vec2::ONE,
        opacity: 1.0,
        offset: Vec2::ZERO,
        is_visible: true,
    };
    walk.group(map, whole_map)?;
    Ok(walk.contents)
}

impl<'map> Walk<'_, 'map> {
    fn group(&mut self, group: &'map Element, outer: Layer<'map>) -> Result<()> {
        for element in &group.children {
            if !matches!(element.name, "group" | "objectgroup" | "layer") {
                continue;
            }
            let name = element.get("name").unwrap_or("");
            let layer = (outer.around(element, name))
                .with_context(|| format!("the layer \"{name:.40}\""))?;
            match element.name {
                "group" => self.group(element, layer)?,
                "layer" if layer.is_visible => self.contents.tile_layers.push(element),
                _ => {
                    for object in element.all("object") {
                        let id = object.get("id").unwrap_or("0");
                        (self.object(object, layer)).with_context(|| format!("object {id:.12}"))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn object(&mut self, element: &Element, layer: Layer<'map>) -> Result<()> {
        // A hidden object's template is read all the same, so that no command writes over it.
        let link = element.get("template");
        let template = link.map(|link| self.templates.get(self.path, link, self.links));
        if !layer.is_visible || element.visible()? == Some(false) {
            return Ok(());
        }
        let base = match template.transpose().map_err(|why| anyhow!("{why}"))? {
            Some(template) => {
                self.links.inherit(template.bytes)?;
                template.object.clone()
            }
            None => Object::plain(),
        };
        let object = base.with(element, &self.contents.tilesets, &Source::Own)?;
        if !object.is_visible {
            return Ok(());
        }
        if !object.class().is_empty() {
            let tile = object.picture.as_ref().map(|picture| &picture.tile);
            let of_tile = tile.map_or(0, |tile| match self.reading {
                Reading::AsShown => tile.bytes,
                Reading::AsRelease1 => tile.class.len(),
            });
            let of_class = self.classes.get(object.class()).map_or(0, |it| it.bytes);
            self.links.inherit(of_tile + of_class)?;
        }
        ensure!(
            self.contents.objects.len() < MAX_OBJECTS,
            "the map has more than {MAX_OBJECTS} visible objects"
        );
        let position = layer.offset + element.pair(["x", "y"], 0.0)?;
        self.contents.objects.push(Placed {
            id: element.whole("id")?.unwrap_or(0),
            pose: Pose::new(position, Angle::degrees(object.rotation)),
            object: object.read_as(self.reading),
            layer,
        });
        Ok(())
    }
}

impl<'map> Layer<'map> {
    fn around(self, inner: &Element, name: &'map str) -> Result<Self> {
        Ok(Self {
            name,
            parallax: self.parallax * inner.pair(["parallaxx", "parallaxy"], 1.0)?,
            opacity: self.opacity * inner.number("opacity")?.unwrap_or(1.0),
            offset: self.offset + inner.pair(["offsetx", "offsety"], 0.0)?,
            is_visible: self.is_visible && inner.visible()?.unwrap_or(true),
        })
    }
}

impl Placed<'_> {
    /// In the map's pixels, with y down. There is at least one.
    pub fn corners(&self) -> impl Iterator<Item = Vec2> {
        let local = self.object.corners().into_iter();
        local.map(|corner| self.pose.to_world(corner))
    }

    /// Its corners and their middle, in metres with y up.
    pub fn in_metres(&self, pixels_per_metre: f32) -> (Vec<Vec2>, Vec2) {
        let to_metres = |corner| corner * vec2(1.0, -1.0) / pixels_per_metre;
        let corners: Vec<Vec2> = self.corners().map(to_metres).collect();
        let center = corners.iter().sum::<Vec2>() / corners.len() as f32;
        (corners, center)
    }

    /// Whether it is drawn as a closed shape of some size.
    pub fn is_area(&self) -> bool {
        let mut corners = self.corners();
        let first = corners.next();
        let is_line = matches!(self.object.shape, Shape::Polyline(_));
        !is_line && self.object.picture.is_none() && corners.any(|it| Some(it) != first)
    }

    /// None for a tile that is only art, whose properties are not counted against the limit on what
    /// objects inherit.
    pub fn properties_in_use(&self) -> impl Iterator<Item = &Property> {
        let is_art = self.object.class().is_empty() && self.object.picture.is_some();
        (!is_art)
            .then(|| self.object.properties())
            .into_iter()
            .flatten()
    }

    /// Its class as a level would spell it.
    pub fn class(&self) -> String {
        self.object.class().trim().to_lowercase()
    }

    /// How a message names it.
    pub fn title(&self) -> String {
        let (name, class) = (&self.object.name, self.object.class());
        match (name.is_empty(), class.is_empty()) {
            (true, true) => format!("object {}", self.id),
            (true, false) => format!("object {} ({class:.40})", self.id),
            (false, true) => format!("object {} (\"{name:.40}\")", self.id),
            (false, false) => format!("object {} ({class:.40} \"{name:.40}\")", self.id),
        }
    }
}
