//! An object, with all that it gets from its template and its tile.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use k14_geom::Vec2;

use super::element::Element;
use super::links::Links;
use super::property::{Property, Source, properties_of};
use super::shape::Shape;
use super::tileset::{Picture, TilesetFiles, Tilesets};
use crate::files::disk::folder_of;

/// How to take a map.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    AsShown,
    /// Heeding only what release 1 did, for a map that it opened and that has faults as shown.
    AsRelease1,
}

#[derive(Clone)]
pub struct Object {
    pub name: String,
    pub shape: Shape,
    pub picture: Option<Picture>,
    pub is_visible: bool,
    pub opacity: f32,
    /// In degrees clockwise about its position.
    pub rotation: f32,
    /// In pixels.
    size: Vec2,
    own_class: String,
    /// Its template's and then its own.
    properties: Vec<Rc<[Property]>>,
}

pub struct Template {
    pub object: Object,
    pub bytes: usize,
}

/// The files that a map's objects draw on, each read once.
#[derive(Default)]
pub struct Templates {
    pub tileset_files: TilesetFiles,
    /// An error is a whole clause.
    read: BTreeMap<String, Result<Rc<Template>, Rc<str>>>,
}

impl Object {
    pub(super) fn plain() -> Self {
        Self {
            name: String::new(),
            shape: Shape::default(),
            picture: None,
            is_visible: true,
            opacity: 1.0,
            rotation: 0.0,
            size: Vec2::ZERO,
            own_class: String::new(),
            properties: Vec::new(),
        }
    }

    /// Overrides whatever the element gives.
    pub(super) fn with(
        mut self,
        element: &Element,
        tilesets: &Tilesets,
        source: &Source,
    ) -> Result<Self> {
        let size = element.pair(["width", "height"], 0.0)?;
        // Tiled overrides a template's size with a whole one or not at all.
        if self.size == Vec2::ZERO || (size.x > 0.0 && size.y > 0.0) {
            self.size = size;
        }
        self.name = element.get("name").map_or(self.name, Into::into);
        self.own_class = element.class().map_or(self.own_class, Into::into);
        self.shape = Shape::of(element)?.unwrap_or(self.shape);
        let picture = element.whole("gid")?.and_then(|id| tilesets.picture(id));
        self.picture = picture.or(self.picture);
        self.is_visible = element.visible()?.unwrap_or(self.is_visible);
        self.opacity = element.number("opacity")?.unwrap_or(self.opacity);
        self.rotation = element.number("rotation")?.unwrap_or(self.rotation);
        self.properties.push(properties_of(element, source).into());
        Ok(self)
    }

    pub(super) fn read_as(mut self, reading: Reading) -> Self {
        if reading == Reading::AsRelease1 {
            self.picture = self.picture.map(|picture| picture.class_only());
            if matches!(self.shape, Shape::Capsule) {
                self.shape = Shape::Ellipse;
            }
        }
        self
    }

    /// Its own class, or else its template's or its tile's. Empty if it has none.
    pub fn class(&self) -> &str {
        match &self.picture {
            Some(picture) if self.own_class.is_empty() => &picture.tile.class,
            _ => &self.own_class,
        }
    }

    /// Its tile's, its template's and then its own. Later ones override earlier ones.
    pub fn properties(&self) -> impl Iterator<Item = &Property> {
        let of_tile = self.picture.iter().flat_map(|it| &it.tile.properties);
        of_tile.chain(self.properties.iter().flat_map(|list| list.iter()))
    }

    /// In pixels from its position, before it is rotated.
    pub(super) fn corners(&self) -> Vec<Vec2> {
        match (&self.picture, &self.shape) {
            (Some(picture), Shape::Rectangle) => picture.corners(self.size).into(),
            (_, shape) => shape.corners(self.size),
        }
    }

    /// Where its top points, in degrees clockwise; `None` if it is neither rotated nor upended.
    pub fn heading(&self) -> Option<f32> {
        let turn = self.picture.as_ref().map_or(0.0, Picture::turn);
        (self.rotation != 0.0 || turn != 0.0).then_some(self.rotation + turn)
    }
}

impl Templates {
    pub(super) fn get(
        &mut self,
        map: &Path,
        link: &str,
        links: &mut Links,
    ) -> Result<Rc<Template>, Rc<str>> {
        let read = || {
            let path = Links::resolve(folder_of(map), link);
            let template = links.read(&path, "template").and_then(|root| {
                Template::read(&root, &path, links, &mut self.tileset_files)
                    .map_err(|error| format!("is not valid: {error:#}"))
            });
            let shown = path.to_string_lossy();
            (template.map(Rc::new)).map_err(|why| format!("the template {shown:.300} {why}").into())
        };
        self.read.entry(link.into()).or_insert_with(read).clone()
    }
}

impl Template {
    fn read(
        root: &Element,
        path: &Path,
        links: &mut Links,
        files: &mut TilesetFiles,
    ) -> Result<Self> {
        let element = root.child("object").context("it has no object")?;
        ensure!(
            element.get("template").is_none(),
            "only a map's objects may use templates"
        );
        let tilesets = Tilesets::of(root, path, links, files)?;
        Ok(Self {
            object: Object::plain().with(element, &tilesets, &Source::Template(path.into()))?,
            bytes: element.bytes(),
        })
    }
}
