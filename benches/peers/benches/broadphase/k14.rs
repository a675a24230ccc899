use k14_geom::{Aabb, Ray};
use k14_physics::{BoxId, Bvh, Categories, Pairs};

use crate::{Broadphase, MISS, PairList};

#[derive(Default)]
pub struct Tree {
    pub tree: Bvh,
    pub ids: Vec<BoxId>,
    pairs: Pairs,
}

impl Broadphase for Tree {
    fn build(&mut self, boxes: &[Aabb]) {
        (self.tree, self.ids) = k14_benches::boxes::build(boxes);
    }

    fn frame(&mut self, boxes: &[Aabb], moved: Option<&[u32]>) -> bool {
        if let Some(moved) = moved {
            for &tag in moved {
                self.tree
                    .move_to(self.ids[tag as usize], boxes[tag as usize])
                    .unwrap();
            }
            self.tree.moved_pairs(&mut self.pairs);
        } else {
            self.tree.move_all(|tag| boxes[tag as usize]).unwrap();
            self.tree.all_pairs(&mut self.pairs);
        }
        true
    }

    fn pairs(&self) -> PairList {
        self.pairs.iter().collect()
    }

    fn query(&mut self, region: Aabb) -> u64 {
        let mut sum = 0;
        self.tree
            .query(region, Categories::ALL, |found| sum += u64::from(found.tag));
        sum
    }

    fn ray(&mut self, ray: Ray, mask: Categories) -> f32 {
        self.tree
            .raycast(ray, mask)
            .map_or(MISS, |hit| hit.fraction)
    }
}
