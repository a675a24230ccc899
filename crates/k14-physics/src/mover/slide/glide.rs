//! Sliding that knows no up or down.

use k14_geom::{Vec2, lesser};

use super::space::{Contact, PARALLEL, Space};

/// One move meets at most this many surfaces, and the rest of it is dropped.
pub(super) const MAX_SURFACES: usize = 16;
/// A shove squeezes the figure along a surface only if this part of it gets through. That is the
/// square of the sine of a wedge of 8°.
const LEAST_GAIN: f32 = 0.02;

/// A vector without the part that goes into a surface.
pub(super) fn clipped(vector: Vec2, normal: Vec2) -> Vec2 {
    vector - normal * lesser(0.0, vector.dot(normal))
}

/// Whether a move goes into a surface by more than rounding.
pub(super) fn goes_into(motion: Vec2, normal: Vec2) -> bool {
    motion.dot(normal) < -PARALLEL * motion.length()
}

impl Space<'_> {
    /// Moves as far as it can, sliding along what it meets, and returns where it ends.
    pub fn glide(self, mut position: Vec2, mut motion: Vec2, mut met: impl FnMut(Contact)) -> Vec2 {
        let mut last_normal = Vec2::ZERO;
        for _ in 0..MAX_SURFACES {
            let Some(stop) = self.cast(position, motion) else {
                return position + motion;
            };
            met(stop.contact);
            position = stop.contact.position;
            motion = clipped(motion * (1.0 - stop.fraction), stop.contact.normal);
            // In a plane, two surfaces that each turn a move into the other leave no way on.
            if goes_into(motion, last_normal) {
                break;
            }
            last_normal = stop.contact.normal;
        }
        position
    }

    /// Gives way to a surface that advances by `depth` along its `normal`. If something else turns
    /// the figure aside, it goes as much farther as it takes to get clear.
    pub fn give_way(self, position: Vec2, normal: Vec2, depth: f32) -> Vec2 {
        let end = self.glide(position, normal * depth, |_| {});
        let gain = (end - position).dot(normal);
        if gain > LEAST_GAIN * depth && gain < depth {
            self.glide(end, (end - position) * (depth / gain - 1.0), |_| {})
        } else {
            end
        }
    }

    /// Glides, and takes from a velocity what the surfaces on the way stop.
    pub fn glide_with(
        self,
        position: Vec2,
        motion: Vec2,
        velocity: &mut Vec2,
        mut met: impl FnMut(Contact),
    ) -> Vec2 {
        let mut last_normal = Vec2::ZERO;
        self.glide(position, motion, |contact| {
            *velocity = clipped(*velocity, contact.normal);
            if goes_into(*velocity, last_normal) {
                *velocity = Vec2::ZERO;
            }
            last_normal = contact.normal;
            met(contact);
        })
    }
}
