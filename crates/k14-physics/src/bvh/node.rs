//! A node, and the two ways of pointing into the tree.

use k14_geom::{Aabb, greater, lesser, vec2};

use crate::simd::*;

/// Eight boxes side by side, in three cache lines. An unused lane holds [`Aabb::EMPTY`] and no
/// categories, so it fails every test without being asked whether it is in use.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Node {
    pub min_x: Lanes,
    pub min_y: Lanes,
    pub max_x: Lanes,
    pub max_y: Lanes,
    /// In a leaf the user's tags; in a branch, the children's [`NodeRef`]s.
    pub payload: [u32; LANES],
    /// In a branch, the union of all the categories beneath the lane, so that a masked query skips
    /// whole subtrees.
    pub categories: [u32; LANES],
}

/// The part of a node that only edits read, kept out of the queries' cache lines.
#[derive(Clone, Copy, Debug)]
pub(super) struct NodeLinks {
    /// In a leaf, the slot of each lane's box. In a branch, how many entries each child has, and
    /// zero for an unused lane.
    pub lanes: [u32; LANES],
    /// The lane that bounds this node; [`Place::NONE`] for the root. In a free node, lane 0 of the
    /// next free one.
    pub parent: Place,
    /// The smallest that it has been since it last gained an entry.
    pub least_size: Size,
    /// Above the leaves.
    pub height: u8,
}

/// A half perimeter on a logarithmic scale, of 256 steps to a doubling: the top bits of the float.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Size(u16);

/// A node's index and its height above the leaves, packed so that a traversal knows what a child is
/// without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NodeRef(u32);

/// One lane of one node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place(u32);

/// One lane's contents.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Lane {
    pub bounds: Aabb,
    pub payload: u32,
    pub categories: u32,
}

impl NodeRef {
    const HEIGHT_BITS: u32 = 4;

    #[inline(always)]
    pub fn new(index: usize, height: u32) -> Self {
        Self((index as u32) << Self::HEIGHT_BITS | height)
    }

    #[inline(always)]
    pub fn leaf(index: usize) -> Self {
        Self::new(index, 0)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 >> Self::HEIGHT_BITS) as usize
    }

    #[inline(always)]
    pub fn height(self) -> u32 {
        self.0 & ((1 << Self::HEIGHT_BITS) - 1)
    }

    #[inline(always)]
    pub fn is_leaf(self) -> bool {
        self.height() == 0
    }
}

impl Place {
    pub const NONE: Self = Self(u32::MAX);

    /// A `lane` past the last runs on into the nodes that follow.
    #[inline(always)]
    pub fn new(node: usize, lane: usize) -> Self {
        Self((node * LANES + lane) as u32)
    }

    #[inline(always)]
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub fn to_bits(self) -> u32 {
        self.0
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

impl Size {
    /// Greater than any other, so that the next size seen replaces it as the least.
    pub const UNKNOWN: Self = Self(u16::MAX);
    /// About a fifteenth. Each swelling sets a new standard, so with more the tree would decay.
    const LEAF_SWELLING: u16 = 24;
    /// About a hundredth, since a branch is large against any one move.
    const BRANCH_SWELLING: u16 = 4;

    #[inline(always)]
    pub fn of(bounds: Aabb) -> Self {
        // The sign bit falls off the top.
        Self((half_perimeter(bounds).to_bits() >> (u16::BITS - 1)) as u16)
    }

    #[inline(always)]
    pub fn has_swollen_from(self, least: Self, is_leaf: bool) -> bool {
        let allowed = if is_leaf {
            Self::LEAF_SWELLING
        } else {
            Self::BRANCH_SWELLING
        };
        self.0.saturating_sub(least.0) > allowed
    }
}

impl NodeLinks {
    /// For an empty node with no parent.
    #[inline(always)]
    pub fn at_height(height: u32) -> Self {
        Self {
            lanes: [0; LANES],
            parent: Place::NONE,
            least_size: Size::UNKNOWN,
            height: height as u8,
        }
    }

    /// A free node counts as a leaf with no boxes.
    #[inline(always)]
    pub fn is_leaf(&self) -> bool {
        self.height == 0
    }

    /// How many children a branch has, and how many entries they have between them.
    #[inline(always)]
    pub fn family_size(&self) -> (usize, usize) {
        let children: u32 = self.lanes.iter().map(|&fill| u32::from(fill != 0)).sum();
        (children as usize, self.lanes.iter().sum::<u32>() as usize)
    }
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
    pub fn set_bounds(&mut self, lane: usize, bounds: Aabb) {
        self.min_x[lane] = bounds.min.x;
        self.min_y[lane] = bounds.min.y;
        self.max_x[lane] = bounds.max.x;
        self.max_y[lane] = bounds.max.y;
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
        self.payload[lane] = contents.payload;
        self.categories[lane] = contents.categories;
    }

    /// Grows a branch's lane to hold one more box.
    #[inline(always)]
    pub fn enlarge(&mut self, lane: usize, bounds: Aabb, categories: u32) {
        self.set_bounds(lane, self.bounds(lane).union(bounds));
        self.categories[lane] |= categories;
    }

    /// The node that a branch's lane bounds. The remainder changes no valid lane, and saves a
    /// bounds check.
    #[inline(always)]
    pub fn child(&self, lane: usize) -> NodeRef {
        NodeRef(self.payload[lane % LANES])
    }

    /// The user's tag in a leaf's lane.
    #[inline(always)]
    pub fn tag(&self, lane: usize) -> u32 {
        self.payload[lane % LANES]
    }

    /// A bit for each lane in use.
    #[inline(always)]
    pub fn used(&self) -> u64 {
        let mut bits = 0;
        for lane in 0..LANES {
            bits |= u32::from(self.min_x[lane] < f32::INFINITY) << lane;
        }
        bits.into()
    }

    /// How many lanes are in use.
    #[inline(always)]
    pub fn fill(&self) -> u32 {
        let lanes = self.min_x.iter();
        lanes.map(|&min_x| u32::from(min_x < f32::INFINITY)).sum()
    }

    /// [`used`](Self::used), for code that is vectorised.
    #[inline(always)]
    pub fn used_wide<S: Simd>(&self, simd: S) -> u64 {
        self.is_used(simd).to_bitmask()
    }

    #[inline(always)]
    pub fn is_used<S: Simd>(&self, simd: S) -> mask32x8<S> {
        load(simd, &self.min_x).simd_lt(f32::INFINITY)
    }

    /// The box round all the lanes.
    #[inline(always)]
    pub fn total_bounds(&self) -> Aabb {
        /// Folds the upper half onto the lower, three times, which the compiler turns into vector
        /// operations.
        #[inline(always)]
        fn reduce(&[a, b, c, d, e, f, g, h]: &Lanes, pick: impl Fn(f32, f32) -> f32) -> f32 {
            let [a, b, c, d] = [pick(a, e), pick(b, f), pick(c, g), pick(d, h)];
            pick(pick(a, c), pick(b, d))
        }
        Aabb::new(
            vec2(reduce(&self.min_x, lesser), reduce(&self.min_y, lesser)),
            vec2(reduce(&self.max_x, greater), reduce(&self.max_y, greater)),
        )
    }

    /// The lane that stands for this node, which is `own`, in its parent.
    #[inline(always)]
    pub fn summary(&self, own: NodeRef) -> Lane {
        Lane {
            bounds: self.total_bounds(),
            payload: own.0,
            categories: self.categories.iter().fold(0, |all, one| all | one),
        }
    }

    /// The lanes that overlap or touch `other`.
    #[inline(always)]
    pub fn overlapping<S: Simd>(&self, simd: S, other: Aabb) -> mask32x8<S> {
        load(simd, &self.min_x).simd_le(other.max.x)
            & load(simd, &self.min_y).simd_le(other.max.y)
            & load(simd, &self.max_x).simd_ge(other.min.x)
            & load(simd, &self.max_y).simd_ge(other.min.y)
    }

    /// The lanes that share a category with `mask`.
    #[inline(always)]
    pub fn matching<S: Simd>(&self, simd: S, mask: u32) -> mask32x8<S> {
        !(u32x8::load_array_ref(simd, &self.categories) & mask).simd_eq(0)
    }
}

/// The 2D form of the surface area heuristic: a random line meets a convex shape with a chance
/// proportional to its perimeter. The sum over all the branches' lanes is thus the tree's cost: how
/// many nodes a query can expect to open.
#[inline(always)]
pub(super) fn half_perimeter(bounds: Aabb) -> f32 {
    let size = bounds.size();
    size.x + size.y
}
