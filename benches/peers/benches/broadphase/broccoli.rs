//! broccoli has no updates: its advice is to build a tree each frame, over boxes stored in the
//! elements themselves.

use ::broccoli::aabb::pin::AabbPin;
use ::broccoli::axgeom::{self, CastResult, Rect};
use k14_benches::frames::Change;
use k14_geom::{Aabb, Ray, vec2};
use k14_physics::Categories;

use crate::{Broadphase, MISS, PairFinder, PairList, Slabs, changed, is_in};

type Element = ::broccoli::aabb::ManySwappable<(Rect<f32>, u32)>;

#[derive(Default)]
pub struct Tree {
    /// Borrows `elements`, and so is declared, and dropped, first.
    tree: Option<::broccoli::Tree<'static, Element>>,
    elements: Vec<Element>,
    has_moved: Vec<bool>,
    pairs: PairList,
}

fn rect(one: Aabb) -> Rect<f32> {
    ::broccoli::rect(one.min.x, one.max.x, one.min.y, one.max.y)
}

fn tag_of(::broccoli::aabb::ManySwappable((_, tag)): &Element) -> u32 {
    *tag
}

/// Its box query never finds a box of no width or no height, so it sits out the rows that have
/// queries if there is one.
pub fn can_query(boxes: &[Aabb]) -> bool {
    boxes.iter().all(|one| one.size().min_element() > 0.0)
}

impl Broadphase for Tree {
    fn build(&mut self, boxes: &[Aabb]) {
        self.tree = None;
        self.elements.clear();
        self.elements.extend(
            boxes
                .iter()
                .zip(0..)
                .map(|(&one, tag)| ::broccoli::aabb::ManySwappable((rect(one), tag))),
        );
        // SAFETY: the elements are touched only here, after the tree that borrowed them has been
        // dropped.
        self.tree = Some(::broccoli::Tree::new(unsafe {
            &mut *std::ptr::from_mut(self.elements.as_mut_slice())
        }));
    }

    fn query(&mut self, region: Aabb) -> u64 {
        // Its test leaves out boxes that only touch, so the region is one float larger all round.
        let mut closed = rect(Aabb::new(
            region.min.map(f32::next_down),
            region.max.map(f32::next_up),
        ));
        let mut sum = 0;
        self.tree
            .as_mut()
            .unwrap()
            .find_all_intersect_rect(AabbPin::new(&mut closed), |_, found| {
                sum += u64::from(tag_of(&found))
            });
        sum
    }

    fn ray(&mut self, ray: Ray, mask: Categories) -> f32 {
        let slabs = Slabs::new(ray);
        let travel = ray.to - ray.from;
        let cast = axgeom::Ray {
            point: axgeom::vec2(ray.from.x, ray.from.y),
            dir: axgeom::vec2(travel.x, travel.y),
        };
        let result = |fraction: Option<f32>| {
            fraction
                .filter(|at| (0.0..=1.0).contains(at))
                .map_or(CastResult::NoHit, CastResult::Hit)
        };
        let found = self.tree.as_mut().unwrap().cast_ray_closure(
            cast,
            |_, _| None,
            |_, element| {
                let (Rect { x, y }, tag) = element.0;
                result(
                    is_in(tag, mask)
                        .then(|| slabs.entry(Aabb::new(vec2(x.start, y.start), vec2(x.end, y.end))))
                        .flatten(),
                )
            },
            |_, x| result(Some((x - ray.from.x) * slabs.inverse_travel.x)),
            |_, y| result(Some((y - ray.from.y) * slabs.inverse_travel.y)),
        );
        if let CastResult::Hit(answer) = found {
            answer.mag
        } else {
            MISS
        }
    }
}

impl PairFinder for Tree {
    fn start(&mut self, _: &[Aabb]) {}

    fn frame(&mut self, boxes: &[Aabb], change: Change) {
        self.build(boxes);
        self.pairs.clear();
        let is_all = matches!(change, Change::All);
        if !is_all {
            self.has_moved.clear();
            self.has_moved.resize(boxes.len(), false);
            for tag in changed(change, boxes.len()) {
                self.has_moved[tag as usize] = true;
            }
        }
        self.tree.as_mut().unwrap().find_colliding_pairs(|a, b| {
            let [a, b] = [tag_of(&a), tag_of(&b)];
            if is_all || self.has_moved[a as usize] || self.has_moved[b as usize] {
                self.pairs.push([a, b]);
            }
        });
    }

    fn pairs(&self) -> PairList {
        self.pairs.clone()
    }

    fn ask(&mut self, region: Aabb) -> u64 {
        self.query(region)
    }
}
