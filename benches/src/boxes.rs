//! Boxes, queries and rays for the broadphase.

use fastrand::Rng;
use k14_geom::{Aabb, Angle, Ray, Vec2, vec2};
use k14_physics::{BoxDef, BoxId, Bvh, Categories};

use crate::{between, direction};

/// Boxes a square metre, which gives about 2.5 overlaps a box.
const DENSITY: f32 = 0.625;
const CLUSTER_SIZE: usize = 500;
/// A cluster's standard deviation, in metres.
const CLUSTER_SIGMA: f32 = 8.2;
/// Metres a frame.
const SPEED: f32 = 0.1;
/// How many box queries and rays a data set has.
pub const PROBES: usize = 20_000;
/// The category that one box in sixteen has.
pub const RARE: Categories = Categories::from_bits(2);

/// How boxes are spread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread {
    /// Evenly.
    Uniform,
    /// In Gaussian clusters of 500, in a world five times as wide.
    Clustered,
    /// Evenly, with one box in a hundred up to 1000 times the area.
    Mixed,
    /// Round the edges of a random walk, in order: long and thin.
    Terrain,
}

/// A data set.
#[derive(Clone, Debug)]
pub struct Boxes {
    /// Such as `uniform-10k`.
    pub name: String,
    /// The boxes. A box's tag is its index.
    pub bounds: Vec<Aabb>,
    /// How far each goes when it moves.
    pub steps: Vec<Vec2>,
    /// 2 x 2 m, each near some box.
    pub queries: Vec<Aabb>,
    /// 100 m long, from anywhere.
    pub rays: Vec<Ray>,
}

impl Spread {
    /// Every spread.
    pub const ALL: [Self; 4] = [Self::Uniform, Self::Clustered, Self::Mixed, Self::Terrain];

    /// The name of the data set of this many boxes.
    pub fn name(self, count: usize) -> String {
        let size = if count >= 1_000_000 {
            format!("{}M", count / 1_000_000)
        } else {
            format!("{}k", count / 1000)
        };
        format!("{self:?}-").to_lowercase() + &size
    }
}

/// The categories of the box with this tag.
pub fn categories(tag: u32) -> Categories {
    if tag.is_multiple_of(16) {
        RARE
    } else {
        Categories::DEFAULT
    }
}

impl Boxes {
    /// The same boxes on every call.
    pub fn new(spread: Spread, count: usize) -> Self {
        let rng = &mut Rng::with_seed(14);
        let side = (count as f32 / DENSITY).sqrt();
        let within =
            |rng: &mut Rng, area: Aabb| area.min + area.size() * vec2(rng.f32(), rng.f32());
        let square = |side: f32| Aabb::new(Vec2::ZERO, Vec2::splat(side));
        let clusters: Vec<Vec2> = (0..count.div_ceil(CLUSTER_SIZE))
            .map(|_| within(rng, square(5.0 * side)))
            .collect();
        let mut walker = Vec2::ZERO;
        let make = |_| {
            let half = vec2(between(rng, 0.25, 0.75), between(rng, 0.25, 0.75));
            match spread {
                Spread::Clustered => {
                    // The Box-Muller transform.
                    let radius = CLUSTER_SIGMA * (-2.0 * (1.0 - rng.f32()).ln()).sqrt();
                    Aabb::around(
                        clusters[rng.usize(..clusters.len())] + direction(rng) * radius,
                        half,
                    )
                }
                Spread::Mixed if rng.u8(..100) == 0 => Aabb::around(
                    within(rng, square(side)),
                    half * 1000f32.powf(rng.f32()).sqrt(),
                ),
                Spread::Uniform | Spread::Mixed => Aabb::around(within(rng, square(side)), half),
                Spread::Terrain => {
                    let next = walker
                        + Angle::degrees(between(rng, -80.0, 80.0)).direction()
                            * between(rng, 0.5, 3.0);
                    let edge = Aabb::of_points([walker, next]);
                    walker = next;
                    edge.inflated(0.01)
                }
            }
        };
        let bounds: Vec<Aabb> = (0..count).map(make).collect();
        let whole = bounds
            .iter()
            .fold(Aabb::EMPTY, |whole, &one| whole.union(one));
        let steps = (0..count).map(|_| direction(rng) * SPEED).collect();
        let queries = (0..PROBES)
            .map(|_| {
                Aabb::around(
                    bounds[rng.usize(..count)].center() + direction(rng),
                    Vec2::ONE,
                )
            })
            .collect();
        let ray = |_| {
            let from = within(rng, whole);
            Ray::new(from, from + direction(rng) * 100.0)
        };
        Self {
            name: spread.name(count),
            rays: (0..PROBES).map(ray).collect(),
            bounds,
            steps,
            queries,
        }
    }

    /// Moves one box in every `stride`, a different set each frame, and returns their tags. Boxes
    /// turn back every hundred moves, so that the spread lasts.
    pub fn advance(
        &mut self,
        frame: usize,
        stride: usize,
    ) -> impl Iterator<Item = u32> + Clone + use<> {
        let moved = (frame % stride..self.bounds.len()).step_by(stride);
        let sense = if (frame / stride / 100).is_multiple_of(2) {
            1.0
        } else {
            -1.0
        };
        for index in moved.clone() {
            self.bounds[index] = self.bounds[index].translated(self.steps[index] * sense);
        }
        moved.map(|index| index as u32)
    }
}

/// A tree of these boxes, and their ids.
pub fn build(bounds: &[Aabb]) -> (Bvh, Vec<BoxId>) {
    let mut tree = Bvh::new();
    let defs = bounds.iter().enumerate().map(|(index, &one)| {
        let tag = index as u32;
        BoxDef::new(one, tag).categories(categories(tag))
    });
    let ids = tree.extend(defs).expect("the boxes are valid");
    (tree, ids)
}

/// What is measured of a broadphase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Row {
    /// Making a tree.
    Build,
    /// Moving every box, and listing all the pairs.
    MoveAll,
    /// Moving a tenth of the boxes, and listing their pairs.
    MoveTenth,
    /// Box queries.
    Query,
    /// The closest hit of each ray.
    Ray,
    /// The same, among the [`RARE`] boxes.
    MaskedRay,
}

impl Row {
    /// Every row.
    pub const ALL: [Self; 6] = [
        Self::Build,
        Self::MoveAll,
        Self::MoveTenth,
        Self::Query,
        Self::Ray,
        Self::MaskedRay,
    ];

    /// Its name in reports, and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Build => "build",
            Self::MoveAll => "move_all",
            Self::MoveTenth => "move_tenth",
            Self::Query => "query",
            Self::Ray => "ray",
            Self::MaskedRay => "masked_ray",
        }
    }
}
