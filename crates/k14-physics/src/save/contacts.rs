//! Pairs of proxies, with their manifolds and their forces.

use k14_geom::ContactId;

use super::error::{LoadError, require};
use super::values::*;
use super::{events, format_1 as stored};
use crate::adjacency::{Adjacency, EdgeId};
use crate::constraint::GraphSlot;
use crate::contacts::{Apart, Contact, ContactPoint, Contacts, MAX_STEPS_LOADED, Place, Response};
use crate::error::{Error, check, check_not_negative};
use crate::scene::{PairKey, Scene};

const PAIRS: &str = "its pairs";

/// With the last step's events.
pub(super) fn store(contacts: &Contacts) -> (stored::Contacts, Vec<stored::Event>) {
    let Contacts {
        list,
        apart,
        parked,
        pairs,
        touches,
        sunk,
        has_blows,
        replaced,
        // From the lists.
        by_proxies: _,
        bouncy_count: _,
        one_way_count: _,
        // Scratch space.
        scratch: _,
    } = contacts;
    let store_pair = |pair: EdgeId| stored::Pair {
        index: pair.0,
        proxies: pairs.vertices(pair),
    };
    let (touches, events) = events::store(touches);
    let contacts = stored::Contacts {
        pairs: pairs.oldest_first().into_iter().map(store_pair).collect(),
        free_pairs: pairs.free_edges().iter().map(|pair| pair.0).collect(),
        moving: list.iter().map(store_contact).collect(),
        parked: parked.iter().map(store_contact).collect(),
        apart: apart.iter().map(store_apart).collect(),
        touches,
        sunk: sunk.clone(),
        has_blows: *has_blows,
        replaced: replaced.clone(),
    };
    (contacts, events)
}

pub(super) fn restore(saved: &stored::Simulation, scene: &Scene) -> Result<Contacts, LoadError> {
    let it = &saved.contacts;
    check_slots("its sunken bodies", &scene.bodies, &it.sunk)?;
    check_slots("its edits", &scene.broadphase.proxies, &it.replaced)?;
    let mut contacts = restore_pairs(it, scene)?;
    // Gives a pair its place in a list, and returns its proxies.
    let mut place = |pair: u32, place: Place| {
        let (pairs, pair) = (&mut contacts.pairs, EdgeId(pair));
        let count = it.pairs.len() + it.free_pairs.len();
        require(
            (pair.0 as usize) < count && pairs[pair] == Place::ParkedApart,
            PAIRS,
        )?;
        pairs[pair] = place;
        Ok::<_, LoadError>(pairs.vertices(pair))
    };
    for (index, contact) in (0..).zip(&it.moving) {
        let proxies = place(contact.pair, Place::Contact(index))?;
        contacts
            .list
            .push(restore_contact(contact, proxies, scene)?);
    }
    for (index, contact) in (0..).zip(&it.parked) {
        let proxies = place(contact.pair, Place::ParkedContact(index))?;
        contacts
            .parked
            .push(restore_contact(contact, proxies, scene)?);
    }
    for (index, apart) in (0..).zip(&it.apart) {
        let proxies = place(apart.pair, Place::Apart(index))?;
        contacts.apart.push(Apart {
            bodies: scene.bodies_of(proxies),
            proxies,
            pair: EdgeId(apart.pair),
            clearance: number("the clearance of a pair", apart.clearance)?,
            looks_ahead: apart.looks_ahead,
        });
    }
    let all = contacts.list.iter().chain(&contacts.parked);
    contacts.touches = events::restore(saved, scene, all)?;
    contacts.bouncy_count = it.moving.iter().filter(|it| it.restitution > 0.0).count();
    contacts.one_way_count = it.moving.iter().filter(|it| it.is_one_way).count();
    contacts.sunk.clone_from(&it.sunk);
    contacts.has_blows = it.has_blows;
    contacts.replaced.clone_from(&it.replaced);
    Ok(contacts)
}

/// They are all parked and apart.
fn restore_pairs(it: &stored::Contacts, scene: &Scene) -> Result<Contacts, LoadError> {
    let mut contacts = Contacts::default();
    let mut edges = Vec::with_capacity(it.pairs.len());
    for &stored::Pair { index, proxies } in &it.pairs {
        let [a, b] = proxies;
        let exists = |proxy| holds(&scene.broadphase.proxies, proxy);
        require(a < b && exists(a) && exists(b), PAIRS)?;
        let [a, b] = proxies.map(|proxy| &scene.broadphase.proxies[proxy]);
        require(a.body != b.body && a.collider != b.collider, PAIRS)?;
        let (key, pair) = (PairKey::new(proxies), EdgeId(index));
        require(contacts.by_proxies.get(key).is_none(), PAIRS)?;
        contacts.by_proxies.get_or_insert_with(key, || pair);
        edges.push((pair, proxies, Place::ParkedApart));
    }
    let free = it.free_pairs.iter().map(|&pair| EdgeId(pair)).collect();
    let pairs = Adjacency::restore(&edges, free, Place::Removed);
    contacts.pairs = pairs.ok_or(LoadError::Inconsistent(PAIRS))?;
    Ok(contacts)
}

fn store_apart(apart: &Apart) -> stored::Apart {
    let Apart {
        pair: EdgeId(pair),
        clearance,
        looks_ahead,
        // From the pair.
        bodies: _,
        proxies: _,
    } = *apart;
    stored::Apart {
        pair,
        clearance,
        looks_ahead,
    }
}

fn store_contact(contact: &Contact) -> stored::Contact {
    let Contact {
        point_count,
        response,
        is_touching,
        steps_loaded,
        normal,
        friction,
        set,
        points,
        found_at,
        local_normal,
        reuse_distance,
        restitution,
        proxies: [a, b],
        pair: EdgeId(pair),
        is_one_way,
        has_belt,
        ids,
        rolling_resistance,
        rolling_torque,
        // From the proxies.
        bodies: _,
        // It has none between steps.
        slot: _,
        // Only a hint of what to prefetch.
        is_restless: _,
    } = *contact;
    stored::Contact {
        pair,
        is_swapped: a > b,
        response: match response {
            Response::Plain => stored::Response::Plain,
            Response::Surfaced => stored::Response::Surfaced,
            Response::Sensor => stored::Response::Sensor,
            Response::Undecided => stored::Response::Undecided,
            Response::Passing => stored::Response::Passing,
        },
        is_touching,
        is_one_way,
        has_belt,
        steps_loaded,
        friction,
        restitution,
        rolling_resistance,
        rolling_torque,
        set,
        normal: normal.into(),
        local_normal: local_normal.into(),
        found_at: store_pose(found_at),
        reuse_distance,
        point_count,
        points: [0, 1].map(|index| store_point(points[index], ids[index])),
    }
}

fn restore_contact(
    it: &stored::Contact,
    [a, b]: [u32; 2],
    scene: &Scene,
) -> Result<Contact, LoadError> {
    let proxies = if it.is_swapped { [b, a] } else { [a, b] };
    let is_counted = it.point_count <= 2 && it.steps_loaded <= MAX_STEPS_LOADED;
    require(is_counted, "a contact's counts")?;
    check_not_negative("a contact's friction", it.friction)?;
    let is_part = (0.0..=1.0).contains(&it.restitution);
    check(
        "a contact's restitution",
        it.restitution,
        is_part,
        "from 0 to 1",
    )?;

    let resistance = finite("a contact's rolling resistance", it.rolling_resistance)?;
    Ok(Contact {
        bodies: scene.bodies_of(proxies),
        slot: GraphSlot::NONE,
        point_count: it.point_count,
        response: match it.response {
            stored::Response::Plain => Response::Plain,
            stored::Response::Surfaced => Response::Surfaced,
            stored::Response::Sensor => Response::Sensor,
            stored::Response::Undecided => Response::Undecided,
            stored::Response::Passing => Response::Passing,
        },
        is_touching: it.is_touching,
        steps_loaded: it.steps_loaded,
        normal: restore_normal(it.normal)?,
        friction: it.friction,
        set: measure("a contact's set", it.set)?,
        points: [restore_point(&it.points[0])?, restore_point(&it.points[1])?],
        found_at: restore_pose("where a contact was found", it.found_at)?,
        local_normal: restore_normal(it.local_normal)?,
        reuse_distance: measure("how far a contact is reused", it.reuse_distance)?,
        restitution: it.restitution,
        proxies,
        pair: EdgeId(it.pair),
        is_restless: true,
        is_one_way: it.is_one_way,
        has_belt: it.has_belt,
        ids: it.points.each_ref().map(|it| ContactId::from_bits(it.id)),
        rolling_resistance: amount("a contact's rolling resistance", resistance)?,
        rolling_torque: finite("a contact's torque", it.rolling_torque)?,
    })
}

fn store_point(point: ContactPoint, id: ContactId) -> stored::ContactPoint {
    let ContactPoint {
        normal_arm_a,
        normal_arm_b,
        tangent_arm_a,
        tangent_arm_b,
        separation,
        normal_force,
        friction_force,
        found_separation,
    } = point;
    stored::ContactPoint {
        id: id.to_bits(),
        normal_arms: [normal_arm_a, normal_arm_b],
        tangent_arms: [tangent_arm_a, tangent_arm_b],
        separation,
        found_separation,
        normal_force,
        friction_force,
    }
}

fn restore_point(it: &stored::ContactPoint) -> Result<ContactPoint, Error> {
    let arm = |arm| measure("a contact's lever arm", arm);
    Ok(ContactPoint {
        normal_arm_a: arm(it.normal_arms[0])?,
        normal_arm_b: arm(it.normal_arms[1])?,
        tangent_arm_a: arm(it.tangent_arms[0])?,
        tangent_arm_b: arm(it.tangent_arms[1])?,
        separation: measure("a contact's separation", it.separation)?,
        normal_force: finite("a contact's force", it.normal_force)?,
        friction_force: finite("a contact's force", it.friction_force)?,
        found_separation: measure("a contact's separation", it.found_separation)?,
    })
}
