//! The curve that runs beside a path, and what it does at the corners.

use alloc::vec::Vec;

use glam::Vec2;

use crate::arc::{chord_angle, directions_between};
use crate::check::{check_number, check_positive};
use crate::precise::Precise;
use crate::predicates::orient;
use crate::{Error, MAX_COORDINATE};

/// How [`Region::offset`](crate::Region::offset) fills the gap that opens at a corner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Join {
    /// With an arc about the corner.
    Round {
        /// How far the edges that stand for the arc may stray from it.
        tolerance: f32,
    },
    /// By carrying both edges on until they meet.
    Mitre {
        /// How far the tip may reach from the corner, in multiples of the distance; at least 1. A
        /// longer one is cut off there. A right angle's reaches 1.42.
        limit: f32,
    },
    /// With a straight edge across it.
    Bevel,
}

impl Join {
    /// A mitre with SVG's usual limit of 4, which cuts off corners sharper than 29°.
    pub const MITRE: Self = Self::Mitre { limit: 4.0 };

    pub(super) fn check(self) -> Result<(), Error> {
        match self {
            Self::Round { tolerance } => check_positive("tolerance", tolerance).map(drop),
            Self::Mitre { limit } => check_number(
                "limit",
                limit,
                (1.0..=MAX_COORDINATE).contains(&limit),
                "from 1 to 1e9",
            )
            .map(drop),
            Self::Bevel => Ok(()),
        }
    }

    /// The curve at `distance` to the right of a path.
    ///
    /// With the path it winds once round each edge's rectangle and each corner's wedge. So where two
    /// rectangles overlap, it goes in to the corner and out again.
    pub(super) fn right_side(self, path: &[Vec2], distance: f64) -> Vec<Precise> {
        let edge = |from: Vec2, to: Vec2| {
            let along = Precise::between(from, to);
            (along.perp() * (-1.0 / along.length()), along.length())
        };
        let mut curve = Vec::new();
        let mut add =
            |corner: Vec2, offset: Precise| curve.push(Precise::from(corner) + offset * distance);
        let (mut normal, mut length) = edge(path[0], path[1]);
        add(path[0], normal);
        for &[before, corner, after] in path.array_windows() {
            let (next, next_length) = edge(corner, after);
            // The two sides meet tan(θ / 2) = sin θ / (1 + cos θ) short of the corner, for a turn of θ.
            let (sin, cos) = (normal.cross(next).abs(), normal.dot(next));
            if orient(before, corner, after) > 0.0 {
                self.fill_gap([normal, next], distance, &mut |offset| add(corner, offset));
            } else if distance * sin < 0.5 * length.min(next_length) * (1.0 + cos) && cos > -0.99 {
                // They meet within their own halves of the edges, which spares the detour.
                add(corner, mitre([normal, next]));
            } else {
                for offset in [normal, Precise::default(), next] {
                    add(corner, offset);
                }
            }
            (normal, length) = (next, next_length);
        }
        add(path[path.len() - 1], normal);
        curve
    }

    /// Adds the offsets, in multiples of the distance, that go anticlockwise between two normals.
    fn fill_gap(
        self,
        normals @ [from, to]: [Precise; 2],
        distance: f64,
        add: &mut dyn FnMut(Precise),
    ) {
        match self {
            Self::Round { tolerance } => {
                // At a slight corner one point is as good as two, and growing again and again would
                // otherwise double them each time.
                let overshoot = (mitre(normals).length() - 1.0) * distance;
                if from.dot(to) > 0.5 && overshoot <= f64::from(tolerance) {
                    return add(mitre(normals));
                }
                add(from);
                let step = chord_angle(distance as f32, tolerance);
                for direction in directions_between(normals.map(Precise::round), 1.0, step) {
                    add(direction.into());
                }
                add(to);
            }
            Self::Mitre { limit } => {
                let limit = f64::from(limit);
                if mitre(normals).length() <= limit {
                    return add(mitre(normals));
                }
                // Both of these sums point to the tip, and they never cancel together. Each side goes
                // on along its tangent until it is `limit` out in that direction.
                let middle = from + to + (from - to).perp();
                let middle = middle * (1.0 / middle.length());
                let onward = (limit - middle.dot(from)) / middle.dot(from.perp());
                add(from + from.perp() * onward);
                add(to - to.perp() * onward);
            }
            Self::Bevel => normals.into_iter().for_each(add),
        }
    }
}

/// The offset that is 1 along each of two unit normals. It is their sum `s`, scaled: s · normal is
/// 1 + cos θ, which is |s|² / 2.
fn mitre([from, to]: [Precise; 2]) -> Precise {
    let sum = from + to;
    sum * (2.0 / sum.dot(sum))
}
