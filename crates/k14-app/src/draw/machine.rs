//! Finds the machine that the ship is fighting, from nothing but a frame. Lengths are in metres.

use std::collections::{BTreeMap, BTreeSet};

use k14_game::{Frame, Holder, Joint, JointKind};
use k14_geom::{Aabb, Vec2};
use k14_world::Movement;

use crate::kinds::parts::CORNERS;

/// How far an entity with no outline reaches from its centre.
const USUAL_REACH: f32 = 0.7;

/// Something that a machine is made of, by its id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Sprite(u32),
    Rock(u32),
}

impl Part {
    fn of(holder: Holder) -> Option<Self> {
        match holder {
            Holder::Sprite(id) => Some(Self::Sprite(id)),
            Holder::Rock(id) => Some(Self::Rock(id)),
            _ => None,
        }
    }

    fn bounds(self, frame: &Frame) -> Option<Aabb> {
        Some(match self {
            Self::Sprite(id) => {
                let sprite =
                    &frame.sprites[frame.sprites.binary_search_by_key(&id, |it| it.id).ok()?];
                let corners = frame
                    .model_of(sprite)
                    .into_iter()
                    .flat_map(|it| &it.outline);
                let reach = corners.fold(USUAL_REACH, |reach, corner| corner.length().max(reach));
                Aabb::around(sprite.position, Vec2::splat(reach))
            }
            Self::Rock(id) => {
                let rock = &frame.rocks[frame.rocks.binary_search_by_key(&id, |it| it.id).ok()?];
                let (own, pose) = (rock.shape.bounds(), rock.pose());
                Aabb::of_points(
                    CORNERS.map(|it| pose.to_world(own.center() + 0.5 * it * own.size())),
                )
            }
        })
    }
}

/// Whether it holds its ends close, as a hinge does and a rope does not.
pub fn is_bearing(joint: &Joint) -> bool {
    matches!(
        joint.kind,
        JointKind::Hinge | JointKind::Slider | JointKind::Weld
    )
}

/// Everything on a hinge, a slider or a weld, with the other parts that those join it to.
pub fn jointed_parts(frame: &Frame) -> BTreeMap<Part, Vec<Part>> {
    let mut parts = BTreeMap::<Part, Vec<Part>>::new();
    for joint in frame.joints.iter().filter(|joint| is_bearing(joint)) {
        let [a, b] = joint.ends.map(|end| Part::of(end.holder));
        for (part, other) in [(a, b), (b, a)] {
            if let Some(part) = part {
                parts.entry(part).or_default().extend(other);
            }
        }
    }
    parts
}

/// From the origin to the nearest point of a box.
pub fn gap_to(bounds: Aabb) -> f32 {
    bounds.min.max(-bounds.max).max(Vec2::ZERO).length()
}

/// The box round the machine of most parts within a range of a point, as seen from that point. A machine is
/// whatever is jointed together, or a moving rock. Of equals it takes the nearest.
pub fn machine_near(frame: &Frame, point: Vec2, range: f32) -> Option<Aabb> {
    let mut parts = jointed_parts(frame);
    for rock in frame
        .rocks
        .iter()
        .filter(|it| it.shape.movement() == Movement::Driven)
    {
        parts.entry(Part::Rock(rock.id)).or_default();
    }
    let wrap = frame.scenery.wrap;
    let mut found = BTreeSet::new();
    let mut machines = Vec::new();
    for &first in parts.keys() {
        let (mut waiting, mut boxes) = (vec![first], Vec::new());
        while let Some(part) = waiting.pop() {
            if found.insert(part) {
                waiting.extend(&parts[&part]);
                boxes.extend(part.bounds(frame));
            }
        }
        let count = boxes.len();
        let join = |whole: Aabb, it: Aabb| {
            whole.union(it.translated(wrap.shift(whole.center(), it.center())))
        };
        if let Some(whole) = boxes.into_iter().reduce(join) {
            machines.push((
                count,
                whole.translated(wrap.shift(point, whole.center()) - point),
            ));
        }
    }
    (machines.into_iter())
        .filter(|&(_, bounds)| gap_to(bounds) < range)
        .max_by(|a, b| a.0.cmp(&b.0).then(gap_to(b.1).total_cmp(&gap_to(a.1))))
        .map(|(_, bounds)| bounds)
}
