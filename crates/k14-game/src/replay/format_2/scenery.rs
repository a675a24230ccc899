//! Scenery and rock's shapes, which a film holds exactly.

use k14_geom::{Aabb, Angle, Outline, Wrap};
use k14_world::Movement;

use super::names::Names;
use super::tracks::MAX_ROWS;
use super::wire::{Reader, Writer};
use crate::palette::{Colour, Palette};
use crate::rock::RockShape;
use crate::scenery::{Model, Pedestal, Scenery};
use crate::text::printable;
use crate::theme::Theme;
use crate::wind::Wind;

/// No planet is narrower or lower than this, in metres. Drawing divides by both.
const LEAST_SIZE: f32 = 1.0;
const LEAST_RING_POINTS: usize = 2;
/// Ten times what a level may have.
const FARTHEST_LAMP: f32 = 2000.0;
const MAX_WINDS: usize = 1000;
const MAX_WIND_POINTS: usize = 1280;
/// A rock's shape stores its index here.
const MOVEMENTS: [Movement; 3] = [Movement::Fixed, Movement::Driven, Movement::Free];

pub(super) fn write_scenery(out: &mut Writer, scenery: &Scenery, names: &Names) {
    let Scenery {
        name,
        wrap,
        bounds,
        focus,
        palette,
        full_tank,
        pedestals,
        kinds,
        placements,
        author,
        theme,
        dark,
        winds,
    } = scenery;
    out.put(name);
    out.put((wrap.start(), wrap.period().unwrap_or_default()));
    for corner in [bounds.min, bounds.max, focus.min, focus.max] {
        out.put_point(corner);
    }
    out.put([palette.rock.0, palette.rim.0, palette.sky.0]);
    out.put(full_tank);
    out.put_list(pedestals, |out, pedestal| {
        out.put_point(pedestal.position);
        out.put(pedestal.angle.to_radians());
    });
    out.put_list(kinds, |out, model| write_model(out, model, names));
    out.put_list(placements, |out, (index, model)| {
        out.put(index);
        write_model(out, model, names);
    });
    out.put(author);
    out.put(
        Theme::NAMES
            .iter()
            .find(|(_, it)| it == theme)
            .map_or("", |(name, _)| name),
    );
    out.put(dark);
    out.put_list(winds, |out, wind| {
        out.put_points(wind.outline.points());
        out.put_point(wind.push);
        out.put([wind.on_for, wind.off_for, wind.delay]);
    });
}

pub(super) fn read_scenery(from: &mut Reader<'_>, names: &Names) -> Option<Scenery> {
    let read_pedestal = |from: &mut Reader<'_>| {
        Some(Pedestal {
            position: from.take_point()?,
            angle: Angle::radians(from.take_number()?),
        })
    };
    let read_placement = |from: &mut Reader<'_>| Some((from.take()?, read_model(from, names)?));
    Some(Scenery {
        name: printable(from.take()?),
        wrap: Wrap::new(from.take_number()?, from.take_number().filter(is_a_size)?).ok()?,
        bounds: read_area(from)?,
        focus: read_area(from)?,
        palette: Palette {
            rock: Colour(from.take()?),
            rim: Colour(from.take()?),
            sky: Colour(from.take()?),
        },
        full_tank: from.take_number()?,
        pedestals: from.take_list(MAX_ROWS, read_pedestal)?,
        kinds: from.take_list(MAX_ROWS, |from| read_model(from, names))?,
        placements: from
            .take_list(MAX_ROWS, read_placement)?
            .into_iter()
            .collect(),
        author: printable(from.take()?),
        theme: read_theme(from)?,
        dark: from
            .take::<Option<f32>>()?
            .filter(|reach| (LEAST_SIZE..=FARTHEST_LAMP).contains(reach)),
        winds: from.take_list(MAX_WINDS, read_wind)?,
    })
}

/// One that came with a later release is shown as the default.
fn read_theme(from: &mut Reader<'_>) -> Option<Theme> {
    let name: &str = from.take()?;
    let known = Theme::NAMES.iter().find(|(known, _)| *known == name);
    Some(known.map(|&(_, theme)| theme).unwrap_or_default())
}

fn read_wind(from: &mut Reader<'_>) -> Option<Wind> {
    let points = from.take_list(MAX_WIND_POINTS, Reader::take_point)?;
    let (outline, push) = (Outline::new(&points).ok()?, from.take_point()?);
    let [on_for, off_for, delay] = from.take()?;
    Some(Wind {
        outline,
        push,
        on_for,
        off_for,
        delay,
    })
}

fn is_a_size(length: &f32) -> bool {
    *length >= LEAST_SIZE
}

fn read_area(from: &mut Reader<'_>) -> Option<Aabb> {
    let (min, max) = (from.take_point()?, from.take_point()?);
    let sizes = (max - min).to_array();
    sizes.iter().all(is_a_size).then(|| Aabb::new(min, max))
}

/// After its length, so that it can gain fields.
fn write_model(out: &mut Writer, model: &Model, names: &Names) {
    let mut fields = Writer::default();
    fields.put(names.kind_number(model.look));
    fields.put_points(&model.outline);
    fields.put(model.colour.map(|colour| colour.0));
    fields.put(&model.link);
    fields.put(model.link_number);
    fields.put(model.mass);
    out.put(fields.bytes);
}

fn read_model(from: &mut Reader<'_>, names: &Names) -> Option<Model> {
    let mut fields = Reader::new(from.take()?);
    Some(Model {
        look: names.kind(fields.take()?),
        outline: fields.take_points()?,
        colour: fields.take::<Option<[u8; 3]>>()?.map(Colour),
        link: printable(fields.take()?),
        link_number: fields.take().flatten(),
        mass: fields
            .take::<Option<f32>>()
            .flatten()
            .filter(|mass| mass.is_finite()),
    })
}

/// After its length, so that it can gain fields.
pub(super) fn write_shape(out: &mut Writer, shape: &RockShape) {
    let mut fields = Writer::default();
    fields.put(shape.is_ground());
    fields.put_list(shape.rings(), |out, ring| out.put_points(ring));
    fields.put(
        MOVEMENTS
            .iter()
            .take_while(|&&it| it != shape.movement())
            .count(),
    );
    fields.put(shape.is_brittle());
    out.put(fields.bytes);
}

pub(super) fn read_shape(from: &mut Reader<'_>) -> Option<RockShape> {
    let mut fields = Reader::new(from.take()?);
    let is_ground = fields.take()?;
    let rings = fields.take_list(MAX_ROWS, |from| {
        from.take_points()
            .filter(|ring| ring.len() >= LEAST_RING_POINTS)
    })?;
    let movement = MOVEMENTS
        .get(fields.take::<usize>().unwrap_or(0))
        .copied()
        .unwrap_or_default();
    let is_brittle = fields.take().unwrap_or(false);
    (!rings.is_empty()).then(|| RockShape::new(is_ground, rings).made_of(movement, is_brittle))
}
