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
/// How far off the box is that [`Spread::Outlier`] has, in metres.
const OUTLIER_DISTANCE: f32 = 1e7;
/// What data sets are made from unless another is given.
pub const SEED: u64 = 14;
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
    /// Evenly, with two overlaps each.
    Plain,
    /// Evenly, with fourteen overlaps each.
    Pile,
    /// The bounds of rods of 5 to 20 m at any angle, with two overlaps each.
    Rods,
    /// From 0.1 to 100 m, ten times as rare at ten times the size, with two overlaps each.
    Sizes,
    /// As [`Plain`](Self::Plain), with one box 10,000 km away.
    Outlier,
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
    /// Two [`scale`](Self::scale)s a side, each near some box.
    pub queries: Vec<Aabb>,
    /// A hundred long, from anywhere.
    pub rays: Vec<Ray>,
    /// The size of a typical box, in metres. It is 1 in all the seeded sets.
    pub scale: f32,
    /// What it was made from.
    pub seed: u64,
}

impl Spread {
    /// The spreads that every [`Row`] is run on.
    pub const ALL: [Self; 4] = [Self::Uniform, Self::Clustered, Self::Mixed, Self::Terrain];

    /// The name of the data set of this many boxes.
    pub fn name(self, count: usize) -> String {
        let size = if count.is_multiple_of(1_000_000) {
            format!("{}M", count / 1_000_000)
        } else if count.is_multiple_of(1000) {
            format!("{}k", count / 1000)
        } else {
            count.to_string()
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

/// Boxes of a [`Spread`] that is set by its overlaps.
fn with_overlaps(spread: Spread, count: usize, rng: &mut Rng) -> Vec<Aabb> {
    let size = |_| {
        let usual = vec2(between(rng, 0.5, 1.5), between(rng, 0.5, 1.5));
        match spread {
            Spread::Rods => (direction(rng) * between(rng, 5.0, 20.0)).abs() + 0.1,
            Spread::Sizes => usual * 0.1 / between(rng, 0.001, 1.0),
            _ => usual,
        }
    };
    let sizes: Vec<Vec2> = (0..count).map(size).collect();
    // Two boxes overlap if one's centre is within an area of (w + w')(h + h') about the other's.
    let mean_size = sizes.iter().sum::<Vec2>() / count as f32;
    let mean_area = sizes.iter().map(|size| size.x * size.y).sum::<f32>() / count as f32;
    let meeting_area = 2.0 * (mean_area + mean_size.x * mean_size.y);
    let overlaps = if spread == Spread::Pile { 14.0 } else { 2.0 };
    let side = (count as f32 * meeting_area / overlaps).sqrt();
    let place = |size: Vec2| Aabb::around(vec2(rng.f32(), rng.f32()) * side, size * 0.5);
    let mut bounds: Vec<Aabb> = sizes.into_iter().map(place).collect();
    if spread == Spread::Outlier {
        bounds[count / 2] = bounds[count / 2].translated(direction(rng) * OUTLIER_DISTANCE);
    }
    bounds
}

fn within(rng: &mut Rng, area: Aabb) -> Vec2 {
    area.min + area.size() * vec2(rng.f32(), rng.f32())
}

impl Boxes {
    /// The same boxes on every call.
    pub fn new(spread: Spread, count: usize) -> Self {
        Self::seeded(spread, count, SEED)
    }

    /// Other boxes for each seed.
    pub fn seeded(spread: Spread, count: usize, seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let bounds = if Spread::ALL.contains(&spread) {
            Self::at_density(spread, count, rng)
        } else {
            with_overlaps(spread, count, rng)
        };
        Self::with_probes(spread.name(count), bounds, 1.0, seed, rng)
    }

    /// A data set of at least one box, with steps, queries and rays to suit their size.
    pub fn of_bounds(name: &str, bounds: Vec<Aabb>, seed: u64) -> Self {
        let mut sizes: Vec<f32> = bounds.iter().map(|one| one.size().max_element()).collect();
        sizes.retain(|&size| size > 0.0);
        sizes.sort_by(f32::total_cmp);
        let median = sizes.get(sizes.len() / 2).copied().unwrap_or(1.0);
        Self::with_probes(name.into(), bounds, median, seed, &mut Rng::with_seed(seed))
    }

    /// Boxes of one of [`Spread::ALL`].
    fn at_density(spread: Spread, count: usize, rng: &mut Rng) -> Vec<Aabb> {
        let side = (count as f32 / DENSITY).sqrt();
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
                Spread::Terrain => {
                    let next = walker
                        + Angle::degrees(between(rng, -80.0, 80.0)).direction()
                            * between(rng, 0.5, 3.0);
                    let edge = Aabb::of_points([walker, next]);
                    walker = next;
                    edge.inflated(0.01)
                }
                _ => Aabb::around(within(rng, square(side)), half),
            }
        };
        (0..count).map(make).collect()
    }

    fn with_probes(name: String, bounds: Vec<Aabb>, scale: f32, seed: u64, rng: &mut Rng) -> Self {
        let count = bounds.len();
        let steps = (0..count).map(|_| direction(rng) * SPEED * scale).collect();
        let query = |_| {
            let center = bounds[rng.usize(..count)].center() + direction(rng) * scale;
            Aabb::around(center, Vec2::splat(scale))
        };
        let queries = (0..PROBES).map(query).collect();
        let world = Aabb::of_points(bounds.iter().map(|one| one.center()));
        let ray = |_| {
            let from = within(rng, world);
            Ray::new(from, from + direction(rng) * 100.0 * scale)
        };
        Self {
            name,
            rays: (0..PROBES).map(ray).collect(),
            bounds,
            steps,
            queries,
            scale,
            seed,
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
