//! Colliders, the shapes that they share, and the pairs that pass through each other.

use std::collections::BTreeMap;
use std::sync::Arc;

use k14_geom::{Link, Shape, Vec2};

use super::envelope::encode;
use super::error::{LoadError, require};
use super::format_1 as stored;
use super::proxies;
use super::values::{holds, restore_convex, store_points};
use crate::arena::{Arena, Key};
use crate::body::BodyId;
use crate::collider::{Collider, ColliderDef};
use crate::filter::Categories;
use crate::piece::Piece;
use crate::scene::{IgnoredPairs, PairKey, Scene};
use crate::settings::Settings;

/// The shapes that have been met so far, in that order.
#[derive(Default)]
pub(super) struct ShapeTable {
    pub shapes: Vec<Vec<stored::Piece>>,
    /// Their places. Equal shapes share one whether or not they share memory, so that the bytes of
    /// a save do not depend on that.
    by_content: BTreeMap<Vec<u8>, u32>,
    by_address: BTreeMap<*const Piece, u32>,
}

impl ShapeTable {
    fn place_of(&mut self, pieces: &Arc<[Piece]>) -> u32 {
        *self.by_address.entry(pieces.as_ptr()).or_insert_with(|| {
            let shape: Vec<_> = pieces.iter().map(store_piece).collect();
            *self.by_content.entry(encode(&shape)).or_insert_with(|| {
                self.shapes.push(shape);
                self.shapes.len() as u32 - 1
            })
        })
    }
}

fn store_piece(piece: &Piece) -> stored::Piece {
    match piece {
        Piece::Convex(shape) => stored::Piece::Convex {
            points: store_points(shape),
            radius: shape.radius(),
        },
        Piece::Link(link) => stored::Piece::Link {
            ends: [0, 1].map(|end| link.shape().points()[end].into()),
            neighbours: link.neighbours().map(|point| point.map(Into::into)),
        },
    }
}

pub(super) fn restore_shape(
    pieces: &[stored::Piece],
    settings: &Settings,
) -> Result<Arc<[Piece]>, LoadError> {
    require(!pieces.is_empty(), "its shapes")?;
    let restore = |piece: &stored::Piece| {
        Ok::<_, LoadError>(match piece {
            stored::Piece::Convex { points, radius } => {
                Piece::Convex(restore_convex(points, *radius)?)
            }
            stored::Piece::Link { ends, neighbours } => {
                let neighbours = neighbours.map(|point| point.map(Vec2::from));
                Piece::Link(Link::from_parts(ends.map(Vec2::from), neighbours)?)
            }
        })
    };
    let pieces: Vec<Piece> = pieces.iter().map(restore).collect::<Result<_, _>>()?;
    // It is measured here, and not again for each of the colliders that share it.
    let def = ColliderDef::of_pieces(pieces);
    def.check(settings)?;
    Ok(def.pieces)
}

pub(super) fn store(scene: &Scene, index: u32, shapes: &mut ShapeTable) -> stored::Collider {
    let Collider {
        def,
        proxies,
        // From its place in its body's list.
        body: _,
        previous_on_body: _,
        next_on_body: _,
    } = &scene.colliders[index];
    let &ColliderDef {
        ref pieces,
        density,
        friction,
        restitution,
        rolling_resistance,
        surface_speed,
        one_way,
        categories,
        mask,
        is_sensor,
        user_data,
    } = def;
    let store_proxy = |&proxy: &u32| proxies::store(&scene.broadphase, proxy);
    stored::Collider {
        id: scene.colliders.key(index).into(),
        shape: shapes.place_of(pieces),
        density,
        friction,
        restitution,
        rolling_resistance,
        surface_speed,
        one_way: one_way.map(Into::into),
        categories: categories.bits(),
        mask: mask.bits(),
        is_sensor,
        user_data,
        proxies: proxies.iter().map(store_proxy).collect(),
    }
}

/// The collider that is at `place` in a body's list.
pub(super) fn restore(
    body: &stored::Body,
    place: usize,
    shapes: &[Arc<[Piece]>],
) -> Result<(Key, Collider), LoadError> {
    let it = &body.colliders[place];
    let pieces = shapes.get(it.shape as usize);
    let pieces = pieces.filter(|pieces| pieces.len() == it.proxies.len());
    let def = ColliderDef {
        pieces: Arc::clone(pieces.ok_or(LoadError::Inconsistent("a collider's shape"))?),
        density: it.density,
        friction: it.friction,
        restitution: it.restitution,
        rolling_resistance: it.rolling_resistance,
        surface_speed: it.surface_speed,
        one_way: it.one_way.map(Vec2::from),
        categories: Categories::from_bits(it.categories),
        mask: Categories::from_bits(it.mask),
        is_sensor: it.is_sensor,
        user_data: it.user_data,
    };
    def.check_material()?;
    let index_at = |place: usize| Some(body.colliders.get(place)?.id.index);
    let collider = Collider {
        def,
        body: BodyId(body.id.into()),
        previous_on_body: place.checked_sub(1).and_then(index_at),
        next_on_body: index_at(place + 1),
        proxies: it.proxies.iter().map(|proxy| proxy.index).collect(),
    };
    Ok((it.id.into(), collider))
}

/// What is left in a free slot, with one piece for the proxies that outlast their collider.
pub(super) fn blank() -> Result<Collider, LoadError> {
    Ok(Collider {
        def: ColliderDef::new(Shape::circle(1.0)?),
        body: BodyId::from_bits(0),
        previous_on_body: None,
        next_on_body: None,
        proxies: Default::default(),
    })
}

pub(super) fn store_ignored<T, A>(ignored: &IgnoredPairs, arena: &Arena<T, A>) -> Vec<[u32; 2]> {
    // When void entries are dropped reaches no result.
    let IgnoredPairs { pairs, kept: _ } = ignored;
    let mut pairs: Vec<_> = pairs.keys().map(PairKey::indices).collect();
    pairs.retain(|&pair| ignored.contains(arena, pair));
    pairs.sort_unstable();
    pairs
}

pub(super) fn restore_ignored<T, A>(
    pairs: &[[u32; 2]],
    arena: &Arena<T, A>,
) -> Result<IgnoredPairs, LoadError> {
    let mut ignored = IgnoredPairs::default();
    for &[a, b] in pairs {
        let is_valid = a < b && holds(arena, a) && holds(arena, b);
        require(is_valid, "the pairs that it ignores")?;
        ignored.set(arena, [a, b], true);
    }
    Ok(ignored)
}
