//! obvhs's eight-wide tree, with the boxes given a thickness in z and stored in the tree's order.
//! It has no pairs.

use std::time::Duration;

use ::obvhs::BvhBuildParams;
use ::obvhs::aabb::Aabb as Bounds;
use ::obvhs::cwbvh::CwBvh;
use ::obvhs::cwbvh::builder::build_cwbvh;
use ::obvhs::ray::RayHit;
use glam::{UVec2, Vec3A, vec3a};
use k14_geom::{Aabb, Ray};
use k14_physics::Categories;

use crate::{Broadphase, MISS, Slabs, is_in};

#[derive(Default)]
pub struct Tree {
    tree: CwBvh,
    ordered: Vec<(Aabb, u32)>,
}

fn bounds(one: Aabb) -> Bounds {
    Bounds::new(one.min.extend(-0.5).into(), one.max.extend(0.5).into())
}

impl Tree {
    fn build_with(&mut self, boxes: &[Aabb], params: BvhBuildParams) {
        self.tree = build_cwbvh(
            &boxes.iter().map(|&one| bounds(one)).collect::<Vec<_>>(),
            params,
            &mut Duration::default(),
        );
        self.ordered = self
            .tree
            .primitive_indices
            .iter()
            .map(|&tag| (boxes[tag as usize], tag))
            .collect();
    }
}

impl Broadphase for Tree {
    fn build(&mut self, boxes: &[Aabb]) {
        self.build_with(boxes, BvhBuildParams::fastest_build());
    }

    fn build_well(&mut self, boxes: &[Aabb]) {
        self.build_with(boxes, BvhBuildParams::medium_build());
    }

    fn query(&mut self, region: Aabb) -> u64 {
        let mut sum = 0;
        let wide = bounds(region);
        let tree = &self.tree;
        let mut state = tree.new_traversal(Vec3A::ZERO);
        let mut node;
        ::obvhs::traverse!(
            tree,
            node,
            state,
            node.intersect_aabb(&wide, state.oct_inv4),
            {
                let (one, tag) = self.ordered[state.primitive_id as usize];
                sum += u64::from(tag) * u64::from(one.overlaps(region));
            }
        );
        sum
    }

    fn ray(&mut self, ray: Ray, mask: Categories) -> f32 {
        // It skips nodes that the ray leaves within 0.0001 of t, so t must run far past 1 for that
        // to be nothing.
        const END: f32 = 65_536.0;
        let slabs = Slabs::new(ray);
        let travel = (ray.to - ray.from) / END;
        let mut hit = RayHit::none();
        let cast = ::obvhs::ray::Ray::new(
            vec3a(ray.from.x, ray.from.y, 0.0),
            vec3a(travel.x, travel.y, 0.0),
            0.0,
            END,
        );
        let test = |_: &_, index: usize| {
            let (one, tag) = self.ordered[index];
            if is_in(tag, mask) {
                slabs.entry(one).map_or(f32::INFINITY, |at| at * END)
            } else {
                f32::INFINITY
            }
        };
        if self.tree.ray_traverse(cast, &mut hit, test) {
            hit.t / END
        } else {
            MISS
        }
    }
}
