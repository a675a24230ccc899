//! Events, and the touches that have yet to end.

use std::collections::BTreeMap;

use super::error::{LoadError, require};
use super::format_1 as stored;
use super::values::{amount, finite, finite_vector};
use crate::body::BodyId;
use crate::collider::ColliderId;
use crate::contacts::{Contact, OpenTouch, Touches};
use crate::event::{Event, Party, Touch};
use crate::joint::{Breakage, JointId};
use crate::scene::{PairKey, Scene};

/// The open touches, and the events.
pub(super) fn store(touches: &Touches) -> (Vec<stored::Touch>, Vec<stored::Event>) {
    let Touches {
        open,
        events,
        // From the touches.
        by_colliders: _,
    } = touches;
    let began_as = |(_, open): (u32, &OpenTouch)| {
        // Its contacts are counted again, and its event matters only in the step that it began in.
        let OpenTouch {
            touch,
            contacts: _,
            event: _,
        } = *open;
        touch
    };
    let mut open: Vec<Touch> = open.iter().map(began_as).collect();
    open.sort_unstable_by_key(colliders_of);
    let open = open.into_iter().map(store_touch).collect();
    (open, events.iter().map(store_event).collect())
}

pub(super) fn restore<'a>(
    saved: &stored::Simulation,
    scene: &Scene,
    contacts: impl Iterator<Item = &'a Contact>,
) -> Result<Touches, LoadError> {
    const TOUCHES: &str = "its touches";
    let mut counts = BTreeMap::new();
    for contact in contacts.filter(|contact| contact.is_touching) {
        let colliders = (contact.proxies).map(|it| scene.broadphase.proxies[it].collider);

        *counts.entry(PairKey::new(colliders)).or_insert(0) += 1;
    }
    let mut touches = Touches::default();
    for touch in &saved.contacts.touches {
        let touch = restore_touch(touch)?;
        let key = colliders_of(&touch);
        let open = OpenTouch {
            contacts: (counts.remove(&key)).ok_or(LoadError::Inconsistent(TOUCHES))?,
            touch,
            event: u32::MAX,
        };
        let index = touches.open.insert(open).index;
        touches.by_colliders.get_or_insert_with(key, || index);
    }
    require(counts.is_empty(), TOUCHES)?;
    let events = saved.events.iter().map(restore_event);
    touches.events = events.collect::<Result<_, _>>()?;
    Ok(touches)
}

fn colliders_of(touch: &Touch) -> PairKey {
    PairKey::new(touch.parties.map(|party| party.collider.index()))
}

fn store_event(event: &Event) -> stored::Event {
    match *event {
        Event::Began(touch) => stored::Event::Began(store_touch(touch)),
        Event::Ended(touch) => stored::Event::Ended(store_touch(touch)),
        Event::Broke(Breakage {
            joint: JointId(joint),
            bodies,
            user_data,
            point,
            force,
            torque,
        }) => stored::Event::Broke(stored::Breakage {
            joint: joint.into(),
            bodies: bodies.map(|BodyId(key)| key.into()),
            user_data,
            point: point.into(),
            force: force.into(),
            torque,
        }),
    }
}

fn restore_event(event: &stored::Event) -> Result<Event, LoadError> {
    Ok(match event {
        stored::Event::Began(touch) => Event::Began(restore_touch(touch)?),
        stored::Event::Ended(touch) => Event::Ended(restore_touch(touch)?),
        stored::Event::Broke(it) => Event::Broke(Breakage {
            joint: JointId(it.joint.into()),
            bodies: it.bodies.map(|id| BodyId(id.into())),
            user_data: it.user_data,
            point: finite_vector("where a joint broke", it.point)?,
            force: finite_vector("the force that broke a joint", it.force)?,
            torque: finite("the torque that broke a joint", it.torque)?,
        }),
    })
}

fn store_touch(touch: Touch) -> stored::Touch {
    let Touch {
        parties,
        point,
        normal,
        is_sensor,
        approach_speed,
        impulse,
    } = touch;
    stored::Touch {
        parties: parties.map(store_party),
        point: point.into(),
        normal: normal.into(),
        is_sensor,
        approach_speed,
        impulse,
    }
}

fn restore_touch(it: &stored::Touch) -> Result<Touch, LoadError> {
    Ok(Touch {
        parties: it.parties.each_ref().map(restore_party),
        point: finite_vector("the point of a touch", it.point)?,
        normal: finite_vector("the normal of a touch", it.normal)?,
        is_sensor: it.is_sensor,
        approach_speed: amount("the speed of a touch", it.approach_speed)?,
        impulse: amount("the impulse of a touch", it.impulse)?,
    })
}

pub(super) fn store_party(party: Party) -> stored::Party {
    let Party {
        body: BodyId(body),
        collider: ColliderId(collider),
        body_data,
        collider_data,
    } = party;
    stored::Party {
        body: body.into(),
        collider: collider.into(),
        body_data,
        collider_data,
    }
}

pub(super) fn restore_party(it: &stored::Party) -> Party {
    Party {
        body: BodyId(it.body.into()),
        collider: ColliderId(it.collider.into()),
        body_data: it.body_data,
        collider_data: it.collider_data,
    }
}
