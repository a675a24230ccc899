//! What stops light, and what a light can see past it.

use k14_game::{Frame, Kind, Sprite};
use k14_geom::{Aabb, Angle, Cone, Pose, Segment, Vec2, vec2, visibility_polygon};

use crate::draw::outlines::{edges, is_plain, outlines_of};
use crate::draw::pattern::laps;

/// In metres.
const CRATE: Vec2 = vec2(1.0, 1.0);
const BARREL: Vec2 = vec2(0.8, 1.0);
const ARC_TOLERANCE: f32 = 0.1;

/// Outlines in the world, each with the air on its left.
pub struct Solids {
    pub plain: Vec<Vec<Vec2>>,
    /// Other rock, doors, crates and barrels.
    pub others: Vec<Vec<Vec2>>,
}

impl Solids {
    pub fn within(frame: &Frame, area: Aabb) -> Self {
        let mut others = outlines_of(frame, area, |rock| !is_plain(rock));
        for sprite in &frame.sprites {
            let Some(outline) = outline_of(frame, sprite) else {
                continue;
            };
            for lap in laps(
                &frame.scenery,
                Aabb::of_points(outline.iter().copied()),
                area,
            ) {
                others.push(outline.iter().map(|&point| point + lap).collect());
            }
        }
        Self {
            plain: outlines_of(frame, area, is_plain),
            others,
        }
    }

    /// The outline of all that can be seen from a point, within a range.
    pub fn seen_from(&self, at: Vec2, range: f32) -> Vec<Vec2> {
        let Ok(cone) = Cone::new(at, Angle::ZERO, Angle::FULL_TURN, range) else {
            return Vec::new();
        };
        // An edge that faces away is behind one that does not.
        let walls: Vec<Segment> = (self.plain.iter().chain(&self.others))
            .flat_map(|outline| edges(outline))
            .filter(|&(a, b)| (b - a).perp_dot(at - a) > 0.0)
            .map(|(a, b)| Segment::new(a, b))
            .filter(|wall| wall.nearest(at).distance_squared(at) < range * range)
            .collect();
        visibility_polygon(&cone, &walls, ARC_TOLERANCE).unwrap_or_default()
    }
}

/// Clockwise, if it casts a shadow.
fn outline_of(frame: &Frame, sprite: &Sprite) -> Option<Vec<Vec2>> {
    let corners = |size: Vec2| {
        [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)].map(|it| Vec2::from(it) * size)
    };
    let mut outline = match sprite.kind {
        Kind::Crate => corners(CRATE).to_vec(),
        Kind::Barrel => corners(BARREL).to_vec(),
        Kind::Door => frame.model_of(sprite)?.outline.clone(),
        _ => return None,
    };
    if edges(&outline).map(|(a, b)| a.perp_dot(b)).sum::<f32>() > 0.0 {
        outline.reverse();
    }
    let pose = Pose::new(sprite.position, sprite.angle);
    Some(outline.into_iter().map(|it| pose.to_world(it)).collect())
}
