//! A picture falls between two ticks, so what moves is drawn part of the way. Joints go with their holders.

use std::sync::Arc;

use k14_game::Frame;
use k14_geom::{Angle, Vec2, Wrap};

/// Anything that moves farther than this in a tick, in metres, has jumped.
const JUMP: f32 = 2.0;

/// The way that something went in a tick; `None` if it jumped.
pub fn step_between(wrap: Wrap, from: Vec2, to: Vec2) -> Option<Vec2> {
    Some(wrap.offset(from, to)).filter(|step| step.length() < JUMP)
}

/// The later frame, with everything `part` of the way to there from the earlier.
pub fn between([before, now]: &[Frame; 2], part: f32) -> Frame {
    let mut frame = now.clone();
    let hold_back = |position: &mut Vec2, angle: &mut Angle, old_position, old_angle: Angle| {
        if let Some(back) = step_between(now.scenery.wrap, *position, old_position) {
            *position += back * (1.0 - part);
            *angle += (old_angle - *angle).normalized() * (1.0 - part);
        }
    };
    for it in &mut frame.sprites {
        if let Ok(index) = before.sprites.binary_search_by_key(&it.id, |old| old.id) {
            let old = &before.sprites[index];
            hold_back(&mut it.position, &mut it.angle, old.position, old.angle);
            let (look, old_look) = (&mut it.appearance, old.appearance);
            look.aim += (old_look.aim - look.aim).normalized() * (1.0 - part);
            // A beam that comes on, goes off or finds something nearer does so at once.
            if look.line.distance(old_look.line) < JUMP.min(0.5 * look.line.length()) {
                look.line = old_look.line.lerp(look.line, part);
            }
        }
    }
    if !Arc::ptr_eq(&before.rocks, &now.rocks) {
        for it in Arc::make_mut(&mut frame.rocks) {
            if let Ok(index) = before.rocks.binary_search_by_key(&it.id, |old| old.id) {
                let old = &before.rocks[index];
                hold_back(&mut it.position, &mut it.angle, old.position, old.angle);
            }
        }
    }
    frame
}
