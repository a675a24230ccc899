use k14_geom::{Aabb, vec2};

use crate::simd::*;

/// Eight boxes side by side, in three cache lines. An unused lane holds [`Aabb::EMPTY`] and no categories.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Node {
    pub min_x: Lanes,
    pub min_y: Lanes,
    pub max_x: Lanes,
    pub max_y: Lanes,
    /// In a leaf the user's tags; in a branch, [`NodeRef`]s.
    pub payload: [u32; LANES],
    /// In a branch, everything beneath the lane.
    pub categories: [u32; LANES],
}

/// What queries never read, kept out of their cache lines.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kin {
    /// In a leaf, the slot of each lane's box.
    pub slots: [u32; LANES],
    pub parent: Place,
    pub is_leaf: bool,
}

/// A node's index and its height above the leaves, which are all at the same depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct NodeRef(pub u32);

/// A lane of a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place(pub u32);

/// One lane's contents.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    pub bounds: Aabb,
    pub payload: u32,
    pub categories: u32,
}

impl NodeRef {
    #[inline(always)]
    pub fn new(index: usize, height: u32) -> Self {
        Self((index as u32) << 4 | height)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 >> 4) as usize
    }

    #[inline(always)]
    pub fn height(self) -> u32 {
        self.0 & 15
    }
}

impl Place {
    pub const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(node: usize, lane: usize) -> Self {
        Self((node * LANES + lane) as u32)
    }

    #[inline(always)]
    pub fn node(self) -> usize {
        self.0 as usize / LANES
    }

    #[inline(always)]
    pub fn lane(self) -> usize {
        self.0 as usize % LANES
    }
}

impl Lane {
    pub const EMPTY: Self = Self {
        bounds: Aabb::EMPTY,
        payload: 0,
        categories: 0,
    };
}

impl Kin {
    pub const LEAF: Self = Self {
        slots: [0; LANES],
        parent: Place::NONE,
        is_leaf: true,
    };
    pub const BRANCH: Self = Self {
        is_leaf: false,
        ..Self::LEAF
    };
}

impl Node {
    pub const EMPTY: Self = Self {
        min_x: [f32::INFINITY; LANES],
        min_y: [f32::INFINITY; LANES],
        max_x: [f32::NEG_INFINITY; LANES],
        max_y: [f32::NEG_INFINITY; LANES],
        payload: [0; LANES],
        categories: [0; LANES],
    };

    #[inline(always)]
    pub fn bounds(&self, lane: usize) -> Aabb {
        Aabb::new(
            vec2(self.min_x[lane], self.min_y[lane]),
            vec2(self.max_x[lane], self.max_y[lane]),
        )
    }

    #[inline(always)]
    pub fn set_bounds(&mut self, lane: usize, Aabb { min, max }: Aabb) {
        (
            self.min_x[lane],
            self.min_y[lane],
            self.max_x[lane],
            self.max_y[lane],
        ) = (min.x, min.y, max.x, max.y);
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Lane {
        Lane {
            bounds: self.bounds(lane),
            payload: self.payload[lane],
            categories: self.categories[lane],
        }
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, contents: Lane) {
        self.set_bounds(lane, contents.bounds);
        (self.payload[lane], self.categories[lane]) = (contents.payload, contents.categories);
    }

    /// A bit for each lane in use.
    #[inline(always)]
    pub fn used(&self) -> u64 {
        (0..LANES)
            .fold(0, |bits, lane| {
                bits | u32::from(self.min_x[lane] < f32::INFINITY) << lane
            })
            .into()
    }

    /// The same, for code that is vectorised.
    #[inline(always)]
    pub fn used_wide<S: Simd>(&self, simd: S) -> u64 {
        load(simd, &self.min_x).simd_lt(f32::INFINITY).to_bitmask()
    }

    /// The lane that stands for this node in its parent.
    #[inline(always)]
    pub fn summary(&self, own: NodeRef) -> Lane {
        #[inline(always)]
        fn reduce(l: &Lanes, pick: impl Fn(f32, f32) -> f32) -> f32 {
            let half = [
                pick(l[0], l[4]),
                pick(l[1], l[5]),
                pick(l[2], l[6]),
                pick(l[3], l[7]),
            ];
            pick(pick(half[0], half[2]), pick(half[1], half[3]))
        }
        let min = vec2(
            reduce(&self.min_x, k14_geom::lesser),
            reduce(&self.min_y, k14_geom::lesser),
        );
        let max = vec2(
            reduce(&self.max_x, k14_geom::greater),
            reduce(&self.max_y, k14_geom::greater),
        );
        Lane {
            bounds: Aabb::new(min, max),
            payload: own.0,
            categories: self.categories.iter().fold(0, |all, c| all | c),
        }
    }

    #[inline(always)]
    pub fn overlapping<S: Simd>(&self, simd: S, other: Aabb) -> mask32x8<S> {
        load(simd, &self.min_x).simd_le(other.max.x)
            & load(simd, &self.min_y).simd_le(other.max.y)
            & load(simd, &self.max_x).simd_ge(other.min.x)
            & load(simd, &self.max_y).simd_ge(other.min.y)
    }

    #[inline(always)]
    pub fn matching<S: Simd>(&self, simd: S, mask: u32) -> mask32x8<S> {
        !(u32x8::load_array_ref(simd, &self.categories) & mask).simd_eq(0)
    }
}

/// Half the perimeter, which in 2D is proportional to the chance that a ray meets the box.
#[inline(always)]
pub(super) fn girth(bounds: Aabb) -> f32 {
    let size = bounds.size();
    size.x + size.y
}
