//! The broadphase. Its trees are built again, since their shapes reach no result.

use std::sync::Arc;

use k14_geom::{Aabb, Wrap};

use super::error::{LoadError, require};
use super::format_1 as stored;
use super::values::{restore_arena, restore_bounds, store_bounds};
use crate::arena::{Arena, CacheLine, Key};
use crate::body::Body;
use crate::broadphase::{Broadphase, Proxy, ProxyKind, Reach};
use crate::bvh::BoxDef;
use crate::collider::Collider;
use crate::filter::Categories;

const PROXIES: &str = "its broadphase";

pub(super) fn store(broadphase: &Broadphase, index: u32) -> stored::Proxy {
    let Proxy {
        fat_bounds,
        is_buffered,
        is_clear,
        // From its collider.
        body: _,
        collider: _,
        pieces: _,
        piece: _,
        mask: _,
        kind: _,
        id: _,
    } = broadphase.proxies[index];
    let Reach { now, offered } = broadphase.reaches[index as usize];
    stored::Proxy {
        index,
        fat_bounds: store_bounds(fat_bounds),
        reach: (now != fat_bounds).then(|| store_bounds(now)),
        offered: if offered == Aabb::EMPTY {
            stored::Offered::Unknown
        } else if offered == now {
            stored::Offered::AsNow
        } else {
            stored::Offered::Was(store_bounds(offered))
        },
        is_buffered,
        is_clear,
    }
}

/// The proxies that belong to no collider: the removed, and the free.
pub(super) fn store_others(broadphase: &Broadphase) -> (Vec<stored::RemovedProxy>, Vec<u32>) {
    let Broadphase {
        proxies,
        removed,
        // With each proxy. The pairs that the buffer leads to are sorted, so its order is not kept.
        reaches: _,
        move_buffer: _,
        // From the proxies and the settings.
        trees: _,
        wrap: _,
        // Scratch space.
        staged: _,
        pairs: _,
    } = broadphase;
    let store = |&index: &u32| stored::RemovedProxy {
        index,
        body: proxies[index].body,
        collider: proxies[index].collider,
        kind: match proxies[index].kind {
            ProxyKind::Static => stored::ProxyKind::Static,
            ProxyKind::Kinematic => stored::ProxyKind::Kinematic,
            ProxyKind::Dynamic => stored::ProxyKind::Dynamic,
            ProxyKind::Bullet => stored::ProxyKind::Bullet,
            ProxyKind::Sensor => stored::ProxyKind::Sensor,
        },
    };
    let mut removed: Vec<_> = removed.iter().map(store).collect();
    removed.sort_unstable_by_key(|proxy| proxy.index);
    (removed, proxies.free_keys().map(|key| key.index).collect())
}

/// The bodies and the colliders are those of the same save. `blank` lends its shape to the proxies
/// that have no collider.
pub(super) fn restore(
    saved: &stored::Simulation,
    bodies: &Arena<Body, CacheLine>,
    colliders: &Arena<Collider>,
    blank: &Collider,
    wrap: Wrap,
) -> Result<Broadphase, LoadError> {
    let blank = Proxy {
        fat_bounds: Aabb::EMPTY,
        body: 0,
        collider: 0,
        pieces: Arc::clone(&blank.def.pieces),
        piece: 0,
        mask: Categories::NONE,
        kind: ProxyKind::Static,
        id: None,
        is_buffered: false,
        is_clear: false,
    };
    // Nothing asks for a proxy's generation.
    let id = |index, generation| stored::Id { index, generation };
    let mut used: Vec<(Key, Proxy)> = Vec::new();
    for (index, piece, it) in live(saved) {
        let collider = &colliders[index];
        let proxy = Proxy {
            fat_bounds: restore_bounds(it.fat_bounds)?,
            body: collider.body.index(),
            collider: index,
            pieces: Arc::clone(&collider.def.pieces),
            piece,
            mask: collider.mask(),
            kind: ProxyKind::of(&bodies[collider.body.index()], collider),
            id: None,
            is_buffered: it.is_buffered,
            is_clear: it.is_clear,
        };
        used.push((id(it.index, 0).into(), proxy));
    }
    for it in &saved.removed_proxies {
        let is_valid = it.body < bodies.slot_count() && it.collider < colliders.slot_count();
        require(is_valid, PROXIES)?;
        used.push((id(it.index, 0).into(), restore_removed(it, &blank)));
    }
    let free: Vec<_> = saved.free.proxies.iter().map(|&it| id(it, 1)).collect();

    let mut broadphase = Broadphase::new(wrap);
    broadphase.proxies = restore_arena(PROXIES, used, &free, blank)?;
    broadphase.removed = saved.removed_proxies.iter().map(|it| it.index).collect();
    let count = broadphase.proxies.slot_count() as usize;
    broadphase.reaches = vec![Reach::new(Aabb::EMPTY); count];
    for (_, _, it) in live(saved) {
        broadphase.reaches[it.index as usize] = restore_reach(it)?;
        broadphase
            .move_buffer
            .extend(it.is_buffered.then_some(it.index));
    }
    plant_trees(&mut broadphase, saved, colliders)?;
    Ok(broadphase)
}

/// Each proxy that has a collider, after that collider's index and its own piece's.
fn live(saved: &stored::Simulation) -> impl Iterator<Item = (u32, u32, &stored::Proxy)> {
    let colliders = saved.bodies.iter().flat_map(|body| &body.colliders);
    colliders.flat_map(|collider| {
        let proxies = (0..).zip(&collider.proxies);
        proxies.map(|(piece, proxy)| (collider.id.index, piece, proxy))
    })
}

fn restore_removed(it: &stored::RemovedProxy, blank: &Proxy) -> Proxy {
    Proxy {
        body: it.body,
        collider: it.collider,
        kind: match it.kind {
            stored::ProxyKind::Static => ProxyKind::Static,
            stored::ProxyKind::Kinematic => ProxyKind::Kinematic,
            stored::ProxyKind::Dynamic => ProxyKind::Dynamic,
            stored::ProxyKind::Bullet => ProxyKind::Bullet,
            stored::ProxyKind::Sensor => ProxyKind::Sensor,
        },
        ..blank.clone()
    }
}

fn restore_reach(it: &stored::Proxy) -> Result<Reach, LoadError> {
    let now = restore_bounds(it.reach.unwrap_or(it.fat_bounds))?;
    let offered = match it.offered {
        stored::Offered::Unknown => Aabb::EMPTY,
        stored::Offered::AsNow => now,
        stored::Offered::Was(bounds) => restore_bounds(bounds)?,
    };
    Ok(Reach { now, offered })
}

fn plant_trees(
    broadphase: &mut Broadphase,
    saved: &stored::Simulation,
    colliders: &Arena<Collider>,
) -> Result<(), LoadError> {
    let proxies = &mut broadphase.proxies;
    for (kind, tree) in ProxyKind::ALL.into_iter().zip(&mut broadphase.trees) {
        let all = live(saved).map(|(_, _, proxy)| proxy.index);
        let indices: Vec<u32> = all.filter(|&index| proxies[index].kind == kind).collect();
        let ids = tree.extend(indices.iter().map(|&index| {
            let proxy = &proxies[index];
            BoxDef::new(proxy.fat_bounds, index).categories(colliders[proxy.collider].categories())
        }))?;
        for (index, id) in indices.into_iter().zip(ids) {
            proxies[index].id = Some(id);
        }
    }
    // Every box now counts as moved, so the next step offers pairs that it would not have. Those
    // that are in reach and may touch are pairs already, so nothing comes of it.
    Ok(())
}
