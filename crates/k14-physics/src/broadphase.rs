//! Where each convex piece is: four trees, so that things which never meet are never paired.

use k14_geom::{Aabb, Vec2, Wrap, lesser};

use crate::arena::{Arena, clone_by_field};
use crate::{Body, BodyKind, BoxDef, BoxId, Bvh, Categories, Pairs};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Layer {
    Static,
    Kinematic,
    Dynamic,
    Bullet,
}

impl Layer {
    pub const ALL: [Self; 4] = [Self::Static, Self::Kinematic, Self::Dynamic, Self::Bullet];

    pub fn of(body: &Body) -> Self {
        match body.kind {
            BodyKind::Static => Self::Static,
            BodyKind::Kinematic => Self::Kinematic,
            BodyKind::Dynamic if body.traits.is_bullet => Self::Bullet,
            BodyKind::Dynamic => Self::Dynamic,
        }
    }
}

/// One piece of a collider. Its index is its tag in the trees.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    /// Holds the piece with room to move, in its body's own lap of a world that wraps.
    pub fat: Aabb,
    pub body: u32,
    pub collider: u32,
    pub piece: u32,
    pub mask: Categories,
    pub layer: Layer,
    /// `None` once removed.
    pub id: Option<BoxId>,
    is_queued: bool,
}

#[derive(Debug)]
pub(crate) struct Broadphase {
    pub parts: Arena<Part>,
    trees: [Bvh; 4],
    wrap: Wrap,
    /// Parts that have yet to look for new neighbours.
    queued: Vec<u32>,
    /// Removed parts, whose indices cannot be reused until their contacts have ended.
    retired: Vec<u32>,
    /// For each layer, the parts whose `fat` the tree has not yet been told.
    staged: [Vec<u32>; 4],
    pairs: Pairs,
}

clone_by_field!(Broadphase { parts, trees, wrap, queued, retired; staged, pairs });

/// Bounds are built from checked, clamped state and cut to width, so the trees have no reason to refuse them.
const ALWAYS_VALID: &str = "a part's bounds are finite and narrow";

impl Broadphase {
    pub fn new(wrap: Wrap) -> Self {
        Self {
            parts: Arena::default(),
            trees: Layer::ALL.map(|_| Bvh::wrapping(wrap)),
            wrap,
            queued: Vec::new(),
            retired: Vec::new(),
            staged: Default::default(),
            pairs: Pairs::new(),
        }
    }

    pub fn tree(&self, layer: Layer) -> &Bvh {
        &self.trees[layer as usize]
    }

    /// Adds a part for each of a collider's pieces, and returns their indices.
    pub fn add(
        &mut self,
        (body, collider): (u32, u32),
        layer: Layer,
        (categories, mask): (Categories, Categories),
        bounds: impl Iterator<Item = Aabb>,
    ) -> smallvec::SmallVec<[u32; 4]> {
        let add_part = |(piece, fat)| {
            let part = Part {
                fat: self.narrowed(fat),
                body,
                collider,
                piece,
                mask,
                layer,
                id: None,
                is_queued: false,
            };
            self.parts.insert(part).index
        };
        let indices: smallvec::SmallVec<_> = (0..).zip(bounds).map(add_part).collect();
        let defs = indices
            .iter()
            .map(|&index| BoxDef::new(self.parts[index].fat, index).categories(categories));
        let ids = self.trees[layer as usize].extend(defs).expect(ALWAYS_VALID);
        for (&index, id) in indices.iter().zip(ids) {
            self.parts[index].id = Some(id);
            self.queue(index);
        }
        indices
    }

    pub fn remove(&mut self, index: u32) {
        let part = &mut self.parts[index];
        if let Some(id) = part.id.take() {
            self.trees[part.layer as usize].remove(id);
            self.retired.push(index);
        }
    }

    pub fn release_retired(&mut self) {
        self.retired
            .drain(..)
            .for_each(|index| self.parts.remove(index));
    }

    /// Changes a part's filter, and has it look for neighbours afresh.
    pub fn refilter(&mut self, index: u32, categories: Categories, mask: Categories) {
        let part = &mut self.parts[index];
        part.mask = mask;
        if let Some(id) = part.id {
            self.trees[part.layer as usize]
                .set_categories(id, categories)
                .expect(ALWAYS_VALID);
            self.trees[part.layer as usize]
                .move_to(id, part.fat)
                .expect(ALWAYS_VALID);
        }
        self.queue(index);
    }

    /// Gives a part new bounds. Queries see them after [`commit`](Self::commit).
    #[inline]
    pub fn stage(&mut self, index: u32, fat: Aabb) {
        self.parts[index].fat = self.narrowed(fat);
        self.staged[self.parts[index].layer as usize].push(index);
    }

    pub fn commit(&mut self) {
        let parts = &mut self.parts;
        for (tree, staged) in self.trees.iter_mut().zip(&mut self.staged) {
            if staged.len() > 8 && staged.len() * 4 > tree.len() {
                tree.move_all(|index| parts[index].fat).expect(ALWAYS_VALID);
            } else {
                for (id, fat) in staged
                    .iter()
                    .filter_map(|&index| Some((parts[index].id?, parts[index].fat)))
                {
                    tree.move_to(id, fat).expect(ALWAYS_VALID);
                }
            }
            self.queued.extend(
                staged
                    .drain(..)
                    .filter(|&index| !std::mem::replace(&mut parts[index].is_queued, true)),
            );
        }
    }

    pub fn queue(&mut self, index: u32) {
        if !std::mem::replace(&mut self.parts[index].is_queued, true) {
            self.queued.push(index);
        }
    }

    /// Offers each overlapping pair with a queued part, perhaps twice. Flying bullets do not look for neighbours.
    pub fn new_pairs(
        &mut self,
        bodies: &Arena<Body>,
        mut offer: impl FnMut(&Arena<Part>, [u32; 2]),
    ) {
        if self.queued.is_empty() {
            return;
        }
        self.trees[Layer::Dynamic as usize].moved_pairs(&mut self.pairs);
        self.pairs.iter().for_each(|pair| offer(&self.parts, pair));
        for index in self.queued.drain(..) {
            self.parts[index].is_queued = false;
            let part = self.parts[index];
            if part.id.is_none() || (part.layer == Layer::Bullet && bodies[part.body].is_flying) {
                continue;
            }
            for (layer, tree) in Layer::ALL.into_iter().zip(&self.trees) {
                let is_covered =
                    layer == part.layer && matches!(layer, Layer::Static | Layer::Dynamic);
                if !is_covered && !tree.is_empty() {
                    tree.query(part.fat, part.mask, |other| {
                        offer(&self.parts, [index.min(other.tag), index.max(other.tag)])
                    });
                }
            }
        }
    }

    /// What to add to a part's own coordinates to reach the image that a tree reported at `shift`.
    pub fn image_shift(&self, part: &Part, shift: Vec2) -> Vec2 {
        let stored = part
            .id
            .and_then(|id| self.tree(part.layer).get(id))
            .unwrap_or(part.fat);
        shift + self.wrap.shift(stored.center(), part.fat.center())
    }

    /// A part swung fast on a long arm could sweep more of a wrapping world than a tree accepts.
    #[inline]
    fn narrowed(&self, fat: Aabb) -> Aabb {
        match self.wrap.period() {
            Some(period) if fat.size().x > 0.45 * period => {
                let near = self.wrap.normalize(fat.center());
                Aabb::around(
                    near,
                    Vec2::new(lesser(fat.size().x, 0.45 * period), fat.size().y) * 0.5,
                )
            }
            _ => fat,
        }
    }
}
