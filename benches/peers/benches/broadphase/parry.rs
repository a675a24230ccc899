//! parry's `Bvh`.

use k14_benches::frames::Change;
use k14_geom::{Aabb, Ray};
use k14_physics::Categories;
use parry2d::bounding_volume::Aabb as Bounds;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

use crate::{Broadphase, MISS, Movers, PairFinder, PairList, Slabs, changed, is_in};

/// How the tree keeps up.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Way {
    /// As rapier drives it: partial updates, incremental optimisation, a refit, and the tree walked
    /// against itself.
    #[default]
    Refit,
    /// A new tree each frame, walked against itself.
    Rebuild,
    /// Each box that moved is removed, inserted and queried for.
    Reinsert,
    /// Each stays in its leaf, enlarges the branches above, and is queried for.
    Enlarge,
}

#[derive(Default)]
pub struct Tree {
    tree: Bvh,
    workspace: BvhWorkspace,
    boxes: Vec<Aabb>,
    way: Way,
    movers: Movers,
    pairs: PairList,
}

impl Tree {
    pub fn new(way: Way) -> Self {
        Self {
            way,
            ..Self::default()
        }
    }
}

fn vector(v: glam::Vec2) -> Vector {
    Vector::new(v.x, v.y)
}

fn bounds(one: Aabb) -> Bounds {
    Bounds::new(vector(one.min), vector(one.max))
}

impl Broadphase for Tree {
    fn build(&mut self, boxes: &[Aabb]) {
        self.tree = Bvh::from_iter(
            BvhBuildStrategy::Binned,
            boxes.iter().map(|&one| bounds(one)).enumerate(),
        );
    }

    fn build_well(&mut self, boxes: &[Aabb]) {
        self.build(boxes);
        self.tree.refit(&mut self.workspace);
        self.boxes = boxes.to_vec();
    }

    fn query(&mut self, region: Aabb) -> u64 {
        self.tree
            .intersect_aabb(&bounds(region))
            .map(u64::from)
            .sum()
    }

    fn ray(&mut self, ray: Ray, mask: Categories) -> f32 {
        let slabs = Slabs::new(ray);
        let cast = parry2d::query::Ray::new(vector(ray.from), vector(ray.to - ray.from));
        let test = |tag: u32, _| {
            if is_in(tag, mask) {
                slabs.entry(self.boxes[tag as usize])
            } else {
                None
            }
        };
        self.tree
            .cast_ray(&cast, 1.0, test)
            .map_or(MISS, |(_, fraction)| fraction)
    }
}

impl PairFinder for Tree {
    fn start(&mut self, boxes: &[Aabb]) {
        self.build_well(boxes);
        // Each refit ages the marks of change by a frame.
        self.tree.refit(&mut self.workspace);
    }

    fn frame(&mut self, boxes: &[Aabb], change: Change) {
        let tags = changed(change, boxes.len());
        let new_bounds = |tag: u32| bounds(boxes[tag as usize]);
        let is_all = matches!(change, Change::All);
        let is_replaced = matches!(change, Change::Replaced(_));
        self.pairs.clear();
        if is_replaced {
            tags.clone().for_each(|tag| self.tree.remove(tag));
        }
        match self.way {
            Way::Refit => {
                // Only a margin above zero marks a box as changed. This one is too small to swell
                // any.
                let margin = if is_all { 0.0 } else { f32::MIN_POSITIVE };
                for tag in tags {
                    _ = self
                        .tree
                        .insert_or_update_partially(new_bounds(tag), tag, margin);
                }
                self.tree.optimize_incremental(&mut self.workspace);
                self.tree.refit(&mut self.workspace);
            }
            Way::Rebuild => self.build(boxes),
            Way::Reinsert | Way::Enlarge => {
                for tag in tags.clone() {
                    if self.way == Way::Reinsert && !is_replaced {
                        self.tree.remove(tag);
                    }
                    self.tree.insert(new_bounds(tag), tag);
                }
                return self
                    .movers
                    .list_pairs(boxes.len(), tags, &mut self.pairs, |mut mover| {
                        let region = new_bounds(mover.tag);
                        self.tree
                            .intersect_aabb(&region)
                            .for_each(|other| mover.offer(other));
                    });
            }
        }
        let Self {
            tree, workspace, ..
        } = self;
        let push = &mut |a, b| self.pairs.push([a, b]);
        if is_all {
            tree.traverse_bvtt_single_tree::<false>(workspace, push);
        } else {
            tree.traverse_bvtt_single_tree::<true>(workspace, push);
        }
    }

    fn pairs(&self) -> PairList {
        self.pairs.clone()
    }

    fn ask(&mut self, region: Aabb) -> u64 {
        self.query(region)
    }
}
