//! Tilesets, and what a tile object gets from its tile.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use k14_geom::{Vec2, vec2};

use super::element::Element;
use super::links::Links;
use super::property::{Property, Source, properties_of};
use crate::files::disk::{folder_of, has_extension};

const MAX_TILESETS: usize = 256;
/// The top four bits of a global tile id are flags. The lowest of them is for hexagons alone.
const FLAGS: u32 = 0xf000_0000;
const FLIPPED_HORIZONTALLY: u32 = 0x8000_0000;
const FLIPPED_VERTICALLY: u32 = 0x4000_0000;
const FLIPPED_DIAGONALLY: u32 = 0x2000_0000;
const BOTTOM_LEFT: Vec2 = vec2(0.0, 1.0);

/// A tile that its tileset says something about.
#[derive(Default)]
pub struct Tile {
    pub class: String,
    pub properties: Vec<Property>,
    pub has_collision_shapes: bool,
    pub bytes: usize,
    /// In pixels, or 0 where it is the tileset's.
    size: Vec2,
}

#[derive(Default)]
struct Tileset {
    tiles: BTreeMap<u32, Rc<Tile>>,
    /// Tiles below this number exist even if they are not listed.
    count: Option<u32>,
    /// In pixels.
    tile_size: Vec2,
    offset: Vec2,
    anchor: Vec2,
    keeps_aspect: bool,
    is_tsx_or_embedded: bool,
}

/// A tileset, or a clause that says why it cannot be had.
type Loaded = Result<Rc<Tileset>, Rc<str>>;

/// A map's or a template's tilesets, by their first global id.
#[derive(Default)]
pub struct Tilesets(BTreeMap<u32, Loaded>);

/// The tileset files that have been read, since many templates may share one.
#[derive(Default)]
pub struct TilesetFiles(BTreeMap<Rc<Path>, Loaded>);

/// A tile as an object shows it.
#[derive(Clone)]
pub struct Picture {
    pub tile: Rc<Tile>,
    /// A clause that says why the tile is not known, if it is not.
    pub missing: Option<Rc<str>>,
    tileset: Rc<Tileset>,
    flags: u32,
}

impl Tilesets {
    /// Those of the map or template `owner`, which is in the file at `path`.
    pub(super) fn of(
        owner: &Element,
        path: &Path,
        links: &mut Links,
        files: &mut TilesetFiles,
    ) -> Result<Self> {
        ensure!(
            owner.all("tileset").count() <= MAX_TILESETS,
            "it has more than {MAX_TILESETS} tilesets"
        );
        let mut tilesets = Self::default();
        for element in owner.all("tileset") {
            let first = element.whole("firstgid").context("a tileset")?;
            let tileset = match element.get("source") {
                Some(link) => files.load(&Links::resolve(folder_of(path), link), links),
                None => Ok(Tileset::read(element, path, true).context("a tileset")?),
            };
            tilesets.0.insert(first.unwrap_or(1), tileset);
        }
        Ok(tilesets)
    }

    /// `None` for the id that stands for no tile.
    pub(super) fn picture(&self, global_id: u32) -> Option<Picture> {
        let (flags, id) = (global_id & FLAGS, global_id & !FLAGS);
        let unknown = || Some("its tile is in none of the map's tilesets".into());
        let mut picture = Picture {
            flags,
            ..Picture::blank()
        };
        match self.0.range(..=id).next_back() {
            _ if id == 0 => return None,
            None => picture.missing = unknown(),
            Some((_, Err(why))) => picture.missing = Some(why.clone()),
            Some((first, Ok(tileset))) => {
                picture.tileset = tileset.clone();
                match tileset.tiles.get(&(id - first)) {
                    Some(tile) => picture.tile = tile.clone(),
                    None if tileset.count.is_none_or(|count| id - first < count) => {}
                    None => picture.missing = unknown(),
                }
            }
        }
        Some(picture)
    }

    /// The class of each tile that has one, by global id.
    pub fn classes(&self) -> impl Iterator<Item = (u32, &str)> {
        let loaded = (self.0.iter()).filter_map(|(first, it)| Some((first, it.as_ref().ok()?)));
        // One file may be named many times over, so each stops where the next begins.
        loaded.flat_map(|(&first, tileset)| {
            let next = self.0.range(first..).nth(1).map_or(u32::MAX, |it| *it.0);
            let tiles = tileset.tiles.range(..next - first);
            tiles.map(move |(id, tile)| (first + id, tile.class.as_str()))
        })
    }

    pub(super) fn without_flags(global_id: u32) -> u32 {
        global_id & !FLAGS
    }
}

impl TilesetFiles {
    fn load(&mut self, path: &Path, links: &mut Links) -> Loaded {
        let read = || {
            let read_root = |root| {
                Tileset::read(&root, path, has_extension(path, "tsx"))
                    .map_err(|error| format!("is not valid: {error:#}"))
            };
            (links.read(path, "tileset").and_then(read_root))
                .map_err(|why| format!("the tileset {:.300} {why}", path.to_string_lossy()).into())
        };
        self.0.entry(path.into()).or_insert_with(read).clone()
    }
}

impl Tileset {
    fn read(element: &Element, path: &Path, is_tsx_or_embedded: bool) -> Result<Rc<Self>> {
        let source = Source::Tile(path.into());
        let mut tiles = BTreeMap::new();
        for tile in element.all("tile") {
            let id = tile.whole("id").context("a tile")?.unwrap_or(0);
            let tile = Tile::read(tile, &source).with_context(|| format!("tile {id}"))?;
            tiles.insert(id, Rc::new(tile));
        }
        let offset = element.child("tileoffset");
        Ok(Rc::new(Self {
            tiles,
            count: element.whole("tilecount")?,
            tile_size: element.pair(["tilewidth", "tileheight"], 0.0)?,
            offset: offset.map_or(Ok(Vec2::ZERO), |it| it.pair(["x", "y"], 0.0))?,
            anchor: anchor_of(element.get("objectalignment"))?,
            keeps_aspect: element.get("fillmode") == Some("preserve-aspect-fit"),
            is_tsx_or_embedded,
        }))
    }
}

/// The point of a tile that is at its object's position, as parts of its size from the top left.
fn anchor_of(alignment: Option<&str>) -> Result<Vec2> {
    Ok(match alignment.unwrap_or("unspecified") {
        "topleft" => vec2(0.0, 0.0),
        "top" => vec2(0.5, 0.0),
        "topright" => vec2(1.0, 0.0),
        "left" => vec2(0.0, 0.5),
        "center" => vec2(0.5, 0.5),
        "right" => vec2(1.0, 0.5),
        "bottomleft" | "unspecified" => BOTTOM_LEFT,
        "bottom" => vec2(0.5, 1.0),
        "bottomright" => vec2(1.0, 1.0),
        _ => bail!("its `objectalignment` is not one of Tiled's"),
    })
}

impl Tile {
    fn read(element: &Element, source: &Source) -> Result<Self> {
        let size_of = |it: &Element| it.pair(["width", "height"], 0.0);
        let image_size = element.child("image").map_or(Ok(Vec2::ZERO), size_of)?;
        let shapes = element.child("objectgroup");
        let properties = element.all("properties");
        let class = element.class().unwrap_or("");
        Ok(Self {
            class: class.into(),
            properties: properties_of(element, source),
            has_collision_shapes: shapes.is_some_and(|it| it.child("object").is_some()),
            bytes: class.len() + properties.map(Element::bytes).sum::<usize>(),
            size: where_unset(size_of(element)?, image_size),
        })
    }
}

/// Takes each side that is 0 from `default`.
fn where_unset(size: Vec2, default: Vec2) -> Vec2 {
    Vec2::select(size.cmpeq(Vec2::ZERO), default, size)
}

impl Picture {
    fn blank() -> Self {
        let tileset = Tileset {
            anchor: BOTTOM_LEFT,
            ..Tileset::default()
        };
        Self {
            tile: Rc::default(),
            missing: None,
            tileset: Rc::new(tileset),
            flags: 0,
        }
    }

    /// All that release 1 took from a tile: its class, unless its tileset was JSON.
    pub(super) fn class_only(&self) -> Self {
        let class = self.tileset.is_tsx_or_embedded.then_some(&self.tile.class);
        let tile = Tile {
            class: class.cloned().unwrap_or_default(),
            ..Tile::default()
        };
        Self {
            tile: Rc::new(tile),
            ..Self::blank()
        }
    }

    /// The corners of its box, in pixels from the position of an object of this size.
    pub(super) fn corners(&self, object_size: Vec2) -> [Vec2; 4] {
        let Tileset { offset, anchor, .. } = *self.tileset;
        let natural = where_unset(self.tile.size, self.tileset.tile_size);
        let frame = where_unset(object_size, natural);
        let (mut size, mut bottom_left) = (frame, (BOTTOM_LEFT - anchor) * frame);
        if natural.x > 0.0 && natural.y > 0.0 {
            let mut scale = frame / natural;
            if self.tileset.keeps_aspect {
                scale = Vec2::splat(scale.min_element());
                size = natural * scale;
            }
            bottom_left += offset * scale;
        }
        // Flips leave the box where it is, but for the diagonal one, which swaps its sides and
        // keeps the bottom left corner of its frame.
        let mut margin = (frame - size) * 0.5;
        if self.flags & FLIPPED_DIAGONALLY != 0 {
            (size, margin) = (vec2(size.y, size.x), vec2(margin.y, margin.x));
        }
        bottom_left += margin * vec2(1.0, -1.0);
        [(0.0, 0.0), (1.0, 0.0), (1.0, -1.0), (0.0, -1.0)]
            .map(|corner| bottom_left + Vec2::from(corner) * size)
    }

    /// Where its flips point the top of the tile, in degrees clockwise.
    pub(super) fn turn(&self) -> f32 {
        let has = |flag| self.flags & flag != 0;
        match (has(FLIPPED_DIAGONALLY), has(FLIPPED_HORIZONTALLY)) {
            (true, true) => 90.0,
            (true, false) => -90.0,
            _ if has(FLIPPED_VERTICALLY) => -180.0,
            _ => 0.0,
        }
    }
}
