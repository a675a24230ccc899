//! As rapier drives it: partial updates, incremental optimisation, a refit, and the tree walked
//! against itself.

use k14_geom::{Aabb, Ray};
use k14_physics::Categories;
use parry2d::bounding_volume::Aabb as Bounds;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

use crate::{Broadphase, MISS, PairList, Slabs, is_in};

#[derive(Default)]
pub struct Tree {
    tree: Bvh,
    workspace: BvhWorkspace,
    boxes: Vec<Aabb>,
    pairs: PairList,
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

    fn frame(&mut self, boxes: &[Aabb], moved: Option<&[u32]>) -> bool {
        // Only a margin above zero marks a box as changed. This one is too small to swell any.
        let margin = if moved.is_some() {
            f32::MIN_POSITIVE
        } else {
            0.0
        };
        let mut update = |tag: u32| {
            _ = self
                .tree
                .insert_or_update_partially(bounds(boxes[tag as usize]), tag, margin)
        };
        if let Some(moved) = moved {
            for &tag in moved {
                update(tag);
            }
        } else {
            for tag in 0..boxes.len() as u32 {
                update(tag);
            }
        }
        self.tree.optimize_incremental(&mut self.workspace);
        self.tree.refit(&mut self.workspace);
        self.pairs.clear();
        let push = &mut |a, b| self.pairs.push([a, b]);
        match moved {
            Some(_) => self
                .tree
                .traverse_bvtt_single_tree::<true>(&mut self.workspace, push),
            None => self
                .tree
                .traverse_bvtt_single_tree::<false>(&mut self.workspace, push),
        }
        true
    }

    fn pairs(&self) -> PairList {
        self.pairs.clone()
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
