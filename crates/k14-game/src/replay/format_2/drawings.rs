//! What entities have drawn. An entry lists each drawing that has changed: its sprite, how many shapes it now has, and
//! each shape that differs from the one that was in its place. So what stays the same costs nothing.

use std::sync::Arc;

use super::tracks::MAX_ROWS;
use super::wire::{Reader, Writer};
use crate::drawing::{Drawings, Form, MAX_POINTS, MAX_PRIMITIVES, MAX_WEIGHT, Primitive};
use crate::palette::Colour;

/// Stored films have these in this order.
const FORMS: [Form; 3] = [Form::Circle, Form::Line, Form::Polygon];
const SHINES: i32 = 1;

/// `None` if they are the same.
pub(super) fn changes(old: &Drawings, new: &Drawings) -> Option<Writer> {
    if old.is_shared_with(new) {
        return None;
    }
    let gone = old.0.keys().filter(|id| !new.0.contains_key(id));
    let redrawn = new
        .0
        .iter()
        .filter(|&(id, shapes)| old.0.get(id) != Some(shapes));
    let sprites = Vec::from_iter(gone.chain(redrawn.map(|(id, _)| id)).copied());
    let mut entry = Writer::default();
    entry.put_list(&sprites, |out, &sprite| {
        let (old, new) = (old.of(sprite), new.of(sprite));
        out.put((sprite, new.len()));
        let changed = (0..new.len()).filter(|&place| old.get(place) != new.get(place));
        out.put_list(Vec::from_iter(changed), |out, place| {
            out.put(place);
            write_primitive(out, &new[place], old.get(place));
        });
    });
    (!sprites.is_empty()).then_some(entry)
}

/// Each point is stored as its difference from this one, of the shape that was there, since most move only a little.
fn base_of(old: Option<&Primitive>, form: Form, index: usize) -> [i16; 2] {
    let point = old
        .filter(|it| it.form == form)
        .and_then(|it| it.points.get(index));
    point.copied().unwrap_or_default()
}

fn write_primitive(out: &mut Writer, primitive: &Primitive, old: Option<&Primitive>) {
    let [red, green, blue] = primitive.colour.0;
    out.put_fields(&[
        FORMS.iter().take_while(|&&it| it != primitive.form).count() as i32,
        primitive.radius.into(),
        primitive.width.into(),
        i32::from_be_bytes([0, red, green, blue]),
        (u8::MAX - primitive.opacity).into(),
        SHINES * i32::from(primitive.shines),
    ]);
    out.put_list(
        primitive.points.iter().enumerate(),
        |out, (index, [x, y])| {
            let [base_x, base_y] = base_of(old, primitive.form, index);
            out.put([x.wrapping_sub(base_x), y.wrapping_sub(base_y)]);
        },
    );
}

fn read_primitive(from: &mut Reader<'_>, old: Option<&Primitive>) -> Option<Primitive> {
    let [form, radius, width, rgb, clearness, flags] = from.take_fields()?;
    let differences: Vec<[i16; 2]> = from.take_list(MAX_POINTS, Reader::take)?;
    let [_, red, green, blue] = rgb.to_be_bytes();
    let colour = Colour([red, green, blue]);
    let Some(&form) = FORMS.get(usize::try_from(form).ok()?) else {
        // It is a later release's. A circle with no size keeps its place.
        return Primitive::circle(Default::default(), 0.0, colour).ok();
    };
    let point = |(index, [x, y]): (usize, [i16; 2])| {
        let [base_x, base_y] = base_of(old, form, index);
        [x.wrapping_add(base_x), y.wrapping_add(base_y)]
    };
    let primitive = Primitive {
        form,
        points: differences.into_iter().enumerate().map(point).collect(),
        radius: radius.try_into().ok()?,
        width: width.try_into().ok()?,
        colour,
        opacity: u8::MAX - u8::try_from(clearness).ok()?,
        shines: flags & SHINES != 0,
    };
    primitive.is_whole().then_some(primitive)
}

/// The drawings, as a film's entries leave them.
#[derive(Clone, Debug, Default)]
pub(super) struct Gallery {
    pub drawings: Drawings,
    /// A film may show no more than a game can.
    weight: u64,
}

impl Gallery {
    /// Returns the most drawings and shapes that this copies, which it does only where a frame shares them.
    pub fn correct(&mut self, entry: &mut Reader<'_>) -> Option<usize> {
        let all = Arc::make_mut(&mut self.drawings.0);
        let weight_of = |primitive: &Primitive| u64::from(primitive.weight());
        let mut copied = 0;
        for _ in 0..entry.take_count(MAX_ROWS)? {
            let (sprite, count) = (entry.take()?, entry.take_count(MAX_PRIMITIVES)?);
            let shapes = Arc::make_mut(all.entry(sprite).or_default());
            let dropped = shapes.drain(count.min(shapes.len())..);
            self.weight -= dropped.map(|it| weight_of(&it)).sum::<u64>();
            for _ in 0..entry.take_count(count)? {
                let place: usize = entry.take()?;
                let primitive = read_primitive(entry, shapes.get(place))?;
                self.weight += weight_of(&primitive);
                if place == shapes.len() {
                    shapes.push(primitive);
                } else {
                    self.weight -= weight_of(&std::mem::replace(shapes.get_mut(place)?, primitive));
                }
            }
            if shapes.len() != count {
                return None;
            }
            if count == 0 {
                all.remove(&sprite);
            }
            copied += count;
        }
        (self.weight <= MAX_WEIGHT.into()).then_some(copied + all.len())
    }
}

#[cfg(test)]
mod tests {
    use k14_geom::{Vec2, vec2};

    use super::*;
    use crate::random::Random;

    fn random_drawings(random: &mut Random) -> Drawings {
        let colour = Colour([9, 99, 199]);
        let shape = |random: &mut Random| {
            let points = Vec::from_iter(
                (0..3 + random.below(3)).map(|_| vec2(random.within(-99.0..99.0), 1.0)),
            );
            let shape = match random.below(4) {
                0 => Primitive::circle(Vec2::ZERO, 1.0, colour),
                1 => Primitive::circle(points[0], random.unit(), colour).map(|it| it.faded(0.5)),
                2 => Primitive::line(&points, colour).map(|it| it.shining(true)),
                _ => Primitive::polygon(&points, colour),
            };
            shape.unwrap()
        };
        let drawing = |sprite| {
            let shapes = Vec::from_iter((0..random.below(4)).map(|_| shape(random)));
            (!shapes.is_empty()).then(|| (sprite, Arc::new(shapes)))
        };
        Drawings(Arc::new((0..4).filter_map(drawing).collect()))
    }

    #[test]
    fn any_change_is_read_back_and_damage_gives_only_whole_shapes() {
        let (random, mut gallery) = (&mut Random(1), Gallery::default());
        for _ in 0..2000 {
            let new = random_drawings(random);
            let Some(Writer { bytes }) = changes(&gallery.drawings, &new) else {
                continue;
            };
            let (mut damaged, mut other) = (bytes.clone(), gallery.clone());
            damaged[random.below(bytes.len())] = random.bits() as u8;
            if other.correct(&mut Reader::new(&damaged)).is_some() {
                assert!(
                    other
                        .drawings
                        .0
                        .values()
                        .flat_map(|it| it.iter())
                        .all(Primitive::is_whole)
                );
            }
            gallery.correct(&mut Reader::new(&bytes)).unwrap();
            assert_eq!(gallery.drawings, new);
        }
    }

    #[test]
    fn a_film_may_not_show_more_than_a_game_can() {
        let disc = Primitive::circle(Vec2::ZERO, 100.0, Colour([0; 3])).unwrap();
        let read = |count| {
            let new = Drawings(Arc::new([(1, Arc::new(vec![disc.clone(); count]))].into()));
            let entry = changes(&Drawings::default(), &new).unwrap();
            Gallery::default().correct(&mut Reader::new(&entry.bytes))
        };
        assert!(read(3).is_some() && read(4).is_none());
    }
}
