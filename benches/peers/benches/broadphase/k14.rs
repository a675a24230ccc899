use k14_benches::boxes::categories;
use k14_benches::frames::Change;
use k14_geom::{Aabb, Ray};
use k14_physics::{BoxDef, BoxId, Bvh, Categories, Pairs};

use crate::{Broadphase, MISS, PairFinder, PairList, Slabs};

#[derive(Default)]
pub struct Tree {
    pub tree: Bvh,
    pub ids: Vec<BoxId>,
    boxes: Vec<Aabb>,
    pairs: Pairs,
}

impl Broadphase for Tree {
    fn build(&mut self, boxes: &[Aabb]) {
        (self.tree, self.ids) = k14_benches::boxes::build(boxes);
    }

    fn build_well(&mut self, boxes: &[Aabb]) {
        self.build(boxes);
        self.boxes = boxes.to_vec();
    }

    fn query(&mut self, region: Aabb) -> u64 {
        let mut sum = 0;
        self.tree
            .query(region, Categories::ALL, |found| sum += u64::from(found.tag));
        sum
    }

    fn ray(&mut self, ray: Ray, mask: Categories) -> f32 {
        let slabs = Slabs::new(ray);
        let point = Aabb::new(ray.from, ray.from);
        self.tree
            .sweep(point, ray.to - ray.from, mask, |hit| {
                slabs.entry(self.boxes[hit.tag as usize])
            })
            .map_or(MISS, |hit| hit.fraction)
    }
}

impl PairFinder for Tree {
    fn start(&mut self, boxes: &[Aabb]) {
        self.build(boxes);
        self.tree.all_pairs(&mut self.pairs);
    }

    fn frame(&mut self, boxes: &[Aabb], change: Change) {
        let Self { tree, ids, .. } = self;
        match change {
            Change::All => {
                tree.move_all(|tag| boxes[tag as usize]).unwrap();
                return tree.all_pairs(&mut self.pairs);
            }
            Change::Moved(tags) => {
                for &tag in tags {
                    tree.move_to(ids[tag as usize], boxes[tag as usize])
                        .unwrap();
                }
            }
            Change::Replaced(tags) => {
                for &tag in tags {
                    tree.remove(ids[tag as usize]);
                }
                for &tag in tags {
                    let def = BoxDef::new(boxes[tag as usize], tag).categories(categories(tag));
                    ids[tag as usize] = tree.insert(def).unwrap();
                }
            }
        }
        tree.moved_pairs(&mut self.pairs);
    }

    fn pairs(&self) -> PairList {
        self.pairs.iter().collect()
    }

    fn ask(&mut self, region: Aabb) -> u64 {
        self.query(region)
    }
}
