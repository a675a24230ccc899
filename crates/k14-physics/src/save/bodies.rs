//! Bodies, their masses, and the rings that they sleep in.

use k14_geom::{Aabb, MAX_COORDINATE, Rotation, Vec2};

use super::error::{LoadError, require};
use super::format_1 as stored;
use super::values::*;
use crate::arena::{Arena, CacheLine, Key};
use crate::body::{Body, BodyId, BodyKind, Excuse, FixedAmount, FixedPoint, Properties, Upset};
use crate::error::check;
use crate::extents::Extents;
use crate::mass::{Spread, Tally};
use crate::pace::Refinement;

/// Far beyond the densest and largest shapes, in kg or kg·m², and far short of overflowing a sum.
const MAX_TOTAL: f64 = 1e100;

pub(super) fn store(
    key: Key,
    body: &Body,
    tally: &Tally,
    colliders: Vec<stored::Collider>,
) -> stored::Body {
    let Body {
        center,
        rotation,
        velocity,
        angular_velocity,
        kind,
        is_fast_bullet,
        refinement: Refinement(refinement),
        max_extent,
        core_extent,
        min_extent,
        is_edited,
        upset,
        was_put_to_sleep,
        room,
        sleep_time,
        force,
        torque,
        properties,
        strain,
        energy_credit,
        excuse: Excuse {
            until,
            constraints,
            is_heap,
        },
        // From the tally and the properties.
        local_center: _,
        inverse_mass: _,
        inverse_inertia: _,
        // From the colliders, the joints and the rings.
        is_compound: _,
        first_collider: _,
        joint_count: _,
        is_asleep: _,
        next_sleeper: _,
    } = *body;
    let Tally {
        spread,
        peaks,
        changes,
        // From the colliders.
        pieces: _,
    } = *tally;
    let Spread {
        mass,
        center: local_center,
        inertia,
    } = spread;
    let bulk = stored::Bulk {
        mass,
        center: local_center,
        inertia,
        peaks,
        changes,
        max_extent,
        core_extent,
        min_extent,
    };
    stored::Body {
        id: key.into(),
        kind: match kind {
            BodyKind::Static => stored::BodyKind::Static,
            BodyKind::Kinematic => stored::BodyKind::Kinematic(bulk),
            BodyKind::Dynamic => stored::BodyKind::Dynamic(bulk),
        },
        center: center.into(),
        rotation: rotation.x_axis().into(),
        velocity: velocity.into(),
        angular_velocity,
        force: force.into(),
        torque,
        properties: store_properties(properties),
        colliders,
        room: store_bounds(room),
        sleep_time,
        is_fast_bullet,
        is_edited,
        upset: match upset {
            Upset::None => stored::Upset::None,
            Upset::Deflected => stored::Upset::Deflected,
            Upset::HeldUp => stored::Upset::HeldUp,
        },
        was_put_to_sleep,
        refinement,
        strain,
        energy_credit,
        excuse: stored::Excuse {
            until,
            constraints,
            is_heap,
        },
    }
}

/// The body is awake, and has yet to be given its colliders and joints.
pub(super) fn restore(body: &stored::Body) -> Result<(Body, Tally), LoadError> {
    let pieces = body
        .colliders
        .iter()
        .map(|it| it.proxies.len() as u32)
        .sum();
    let (kind, (tally, extents)) = match &body.kind {
        stored::BodyKind::Static => (BodyKind::Static, (Tally::default(), Extents::STATIC)),
        stored::BodyKind::Kinematic(bulk) => (BodyKind::Kinematic, restore_bulk(bulk, pieces)?),
        stored::BodyKind::Dynamic(bulk) => (BodyKind::Dynamic, restore_bulk(bulk, pieces)?),
    };
    let rotation = Rotation::from_x_axis(body.rotation.into())?;

    let refinement = Refinement(body.refinement);
    require(refinement <= Refinement::FINEST, "a body's substeps")?;
    let is_still = body.velocity == [0.0; 2] && body.angular_velocity == 0.0;
    require(is_still || kind != BodyKind::Static, "a static body")?;
    for &room in body.room.as_flattened() {
        number("a body's room", room)?;
    }
    let [min, max] = body.room.map(Vec2::from);
    let mut restored = Body {
        center: measure_vector("a body's position", body.center)?,
        rotation,
        velocity: measure_vector("a body's velocity", body.velocity)?,
        angular_velocity: measure("a body's angular velocity", body.angular_velocity)?,
        kind,
        is_asleep: false,
        is_fast_bullet: body.is_fast_bullet,
        refinement,
        local_center: Vec2::ZERO,
        inverse_mass: 0.0,
        inverse_inertia: 0.0,
        max_extent: extents.max,
        core_extent: extents.core,
        min_extent: extents.min,
        is_compound: pieces > 1,
        is_edited: body.is_edited,
        upset: match body.upset {
            stored::Upset::None => Upset::None,
            stored::Upset::Deflected => Upset::Deflected,
            stored::Upset::HeldUp => Upset::HeldUp,
        },
        was_put_to_sleep: body.was_put_to_sleep,
        room: Aabb { min, max },
        sleep_time: amount("a body's time at rest", body.sleep_time)?,
        force: finite_vector("the force on a body", body.force)?,
        torque: finite("the torque on a body", body.torque)?,
        first_collider: body.colliders.first().map(|it| it.id.index),
        joint_count: 0,
        next_sleeper: 0,
        properties: restore_properties(&body.properties)?,
        strain: amount("a body's strain", body.strain)?,
        energy_credit: number("a body's credit of energy", body.energy_credit)?,
        excuse: Excuse {
            until: body.excuse.until,
            constraints: body.excuse.constraints,
            is_heap: body.excuse.is_heap,
        },
    };
    tally.weigh(&mut restored);
    Ok((restored, tally))
}

fn restore_bulk(bulk: &stored::Bulk, pieces: u32) -> Result<(Tally, Extents), LoadError> {
    let &stored::Bulk {
        mass,
        center,
        inertia,
        peaks,
        changes,
        max_extent: max,
        core_extent: core,
        min_extent: min,
    } = bulk;
    let is_total = |total: &f64| (0.0..=MAX_TOTAL).contains(total);
    // A rounded shape reaches twice as far as any coordinate, and its parts round outwards.
    let is_inside = |coordinate: &f64| coordinate.abs() <= 4.0 * f64::from(MAX_COORDINATE);
    let is_valid = [mass, inertia.abs()].iter().chain(&peaks).all(is_total);
    require(is_valid && center.iter().all(is_inside), "a body's mass")?;
    for extent in [max, core] {
        amount("a body's extent", measure("a body's extent", extent)?)?;
    }
    check("a body's thickness", min, min > 0.0, "above 0")?;
    let tally = Tally {
        spread: Spread {
            mass,
            center,
            inertia,
        },
        peaks,
        pieces,
        changes,
    };
    Ok((tally, Extents { max, core, min }))
}

fn store_properties(properties: Properties) -> stored::Properties {
    let Properties {
        gravity_scale,
        linear_damping,
        angular_damping,
        is_bullet,
        fixed_rotation,
        fast_rotation,
        can_sleep,
        mass,
        inertia,
        center,
        is_mover,
        ignored,
        user_data,
    } = properties;
    stored::Properties {
        gravity_scale,
        linear_damping,
        angular_damping,
        is_bullet,
        fixed_rotation,
        fast_rotation,
        can_sleep,
        is_mover,
        mass: mass.get(),
        inertia: inertia.get(),
        center: center.get().map(Into::into),
        ignored: ignored.map(|BodyId(key)| key.into()),
        user_data,
    }
}

fn restore_properties(it: &stored::Properties) -> Result<Properties, LoadError> {
    let properties = Properties {
        gravity_scale: it.gravity_scale,
        linear_damping: it.linear_damping,
        angular_damping: it.angular_damping,
        is_bullet: it.is_bullet,
        fixed_rotation: it.fixed_rotation,
        fast_rotation: it.fast_rotation,
        can_sleep: it.can_sleep,
        mass: FixedAmount::new(it.mass),
        inertia: FixedAmount::new(it.inertia),
        center: FixedPoint::new(it.center.map(Vec2::from)),
        is_mover: it.is_mover,
        ignored: it.ignored.map(|id| BodyId(id.into())),
        user_data: it.user_data,
    };
    properties.check()?;
    Ok(properties)
}

/// Each ring starts from its lowest index.
pub(super) fn store_rings(bodies: &Arena<Body, CacheLine>) -> Vec<Vec<u32>> {
    let mut is_listed = vec![false; bodies.slot_count() as usize];
    let mut rings = Vec::new();
    for (mut index, _) in bodies.iter().filter(|(_, body)| body.is_asleep) {
        let mut ring = Vec::new();
        while !std::mem::replace(&mut is_listed[index as usize], true) {
            ring.push(index);
            index = bodies[index].next_sleeper;
        }
        rings.extend((!ring.is_empty()).then_some(ring));
    }
    rings
}

pub(super) fn restore_rings(
    bodies: &mut Arena<Body, CacheLine>,
    rings: &[Vec<u32>],
) -> Result<(), LoadError> {
    for ring in rings {
        for (&index, &next) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let is_awake = |body: &Body| body.is_dynamic() && !body.is_asleep;
            require(
                holds(bodies, index) && is_awake(&bodies[index]),
                "its sleepers",
            )?;
            bodies[index].is_asleep = true;
            bodies[index].next_sleeper = next;
        }
    }
    Ok(())
}
