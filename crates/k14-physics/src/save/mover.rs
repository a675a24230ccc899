//! A character mover. Its ids are checked against a simulation at each update, as they always are.

use k14_geom::Angle;

use super::error::LoadError;
use super::events::{restore_party, store_party};
use super::format_1 as stored;
use super::values::*;
use crate::body::BodyId;
use crate::collider::ColliderId;
use crate::filter::Categories;
use crate::mover::{Ground, Mover, MoverDef, MoverHit, MoverSide, Stance};

pub(super) fn store(mover: &Mover) -> stored::Mover {
    let &Mover {
        ref def,
        body: BodyId(body),
        collider: ColliderId(collider),
        pose,
        velocity,
        drift,
        stance,
        ref hits,
        is_crushed,
        is_dropping,
    } = mover;
    stored::Mover {
        def: store_def(def),
        body: body.into(),
        collider: collider.into(),
        pose: store_pose(pose),
        velocity: velocity.into(),
        drift: drift.into(),
        stance: stance.map(store_stance),
        hits: hits.iter().map(store_hit).collect(),
        is_crushed,
        is_dropping,
    }
}

pub(super) fn restore(it: &stored::Mover) -> Result<Mover, LoadError> {
    Ok(Mover {
        def: restore_def(&it.def)?,
        body: BodyId(it.body.into()),
        collider: ColliderId(it.collider.into()),
        pose: restore_pose("a mover's position", it.pose)?,
        velocity: measure_vector("a mover's velocity", it.velocity)?,
        drift: measure_vector("a mover's drift", it.drift)?,
        stance: it.stance.as_ref().map(restore_stance).transpose()?,
        hits: it.hits.iter().map(restore_hit).collect::<Result<_, _>>()?,
        is_crushed: it.is_crushed,
        is_dropping: it.is_dropping,
    })
}

fn store_def(def: &MoverDef) -> stored::MoverDef {
    let &MoverDef {
        ref shape,
        skin,
        up,
        max_slope,
        step_height,
        snap_distance,
        mass,
        strength,
        categories,
        mask,
        user_data,
    } = def;
    stored::MoverDef {
        points: store_points(shape),
        radius: shape.radius(),
        skin,
        up: up.map(Into::into),
        max_slope: max_slope.to_radians(),
        step_height,
        snap_distance,
        mass,
        strength,
        categories: categories.bits(),
        mask: mask.bits(),
        user_data,
    }
}

fn restore_def(it: &stored::MoverDef) -> Result<MoverDef, LoadError> {
    let def = MoverDef {
        shape: restore_convex(&it.points, it.radius)?,
        skin: it.skin,
        up: it.up.map(Into::into),
        max_slope: Angle::radians(it.max_slope),
        step_height: it.step_height,
        snap_distance: it.snap_distance,
        mass: it.mass,
        strength: it.strength,
        categories: Categories::from_bits(it.categories),
        mask: Categories::from_bits(it.mask),
        user_data: it.user_data,
    };
    def.check()?;
    Ok(def)
}

fn store_stance(stance: Stance) -> stored::Stance {
    let Stance {
        ground:
            Ground {
                party,
                point,
                normal,
                velocity,
            },
        expected,
        sink_speed,
    } = stance;
    stored::Stance {
        party: store_party(party),
        point: point.into(),
        normal: normal.into(),
        velocity: velocity.into(),
        expected: store_pose(expected),
        sink_speed,
    }
}

fn restore_stance(it: &stored::Stance) -> Result<Stance, LoadError> {
    const PLACE: &str = "where a mover's ground is";
    Ok(Stance {
        ground: Ground {
            party: restore_party(&it.party),
            point: measure_vector(PLACE, it.point)?,
            normal: restore_normal(it.normal)?,
            velocity: finite_vector("the velocity of a mover's ground", it.velocity)?,
        },
        expected: restore_pose(PLACE, it.expected)?,
        sink_speed: finite("how fast a mover sinks", it.sink_speed)?,
    })
}

fn store_hit(hit: &MoverHit) -> stored::MoverHit {
    let MoverHit {
        party,
        point,
        normal,
        speed,
        side,
    } = *hit;
    stored::MoverHit {
        party: store_party(party),
        point: point.into(),
        normal: normal.into(),
        speed,
        side: match side {
            MoverSide::Floor => stored::MoverSide::Floor,
            MoverSide::Wall => stored::MoverSide::Wall,
            MoverSide::Ceiling => stored::MoverSide::Ceiling,
        },
    }
}

fn restore_hit(it: &stored::MoverHit) -> Result<MoverHit, LoadError> {
    Ok(MoverHit {
        party: restore_party(&it.party),
        point: finite_vector("the point of a mover's hit", it.point)?,
        normal: restore_normal(it.normal)?,
        speed: amount("the speed of a mover's hit", it.speed)?,
        side: match it.side {
            stored::MoverSide::Floor => MoverSide::Floor,
            stored::MoverSide::Wall => MoverSide::Wall,
            stored::MoverSide::Ceiling => MoverSide::Ceiling,
        },
    })
}
