//! Box2D's dynamic tree. Pairs come from a query for each box that moved, as in its own broadphase.

use std::ffi::{c_int, c_void};

use boxdd_sys::ffi::*;
use k14_benches::boxes::categories;
use k14_benches::frames::Change;
use k14_geom::{Aabb, Ray};
use k14_physics::Categories;

use crate::{Broadphase, MISS, Movers, PairFinder, PairList, Slabs, changed};

/// How the tree is told of a move.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Way {
    /// As in a step: enlarge what moved, and then rebuild the enlarged branches.
    #[default]
    Enlarge,
    /// As when a body is teleported: take the proxy out and put it in again.
    Move,
}

#[derive(Default)]
pub struct Tree {
    tree: Option<b2DynamicTree>,
    proxies: Vec<c_int>,
    boxes: Vec<Aabb>,
    way: Way,
    movers: Movers,
    pairs: PairList,
}

fn vector(v: glam::Vec2) -> b2Vec2 {
    b2Vec2 { x: v.x, y: v.y }
}

fn bounds(one: Aabb) -> b2AABB {
    b2AABB {
        lowerBound: vector(one.min),
        upperBound: vector(one.max),
    }
}

fn query<F: FnMut(u32)>(tree: &b2DynamicTree, region: Aabb, mut visit: F) {
    unsafe extern "C" fn forward<F: FnMut(u32)>(_: c_int, tag: u64, visit: *mut c_void) -> bool {
        unsafe { (*visit.cast::<F>())(tag as u32) };
        true
    }
    unsafe {
        b2DynamicTree_Query(
            tree,
            bounds(region),
            u64::MAX,
            Some(forward::<F>),
            (&raw mut visit).cast(),
        )
    };
}

fn create_proxy(tree: &mut b2DynamicTree, one: Aabb, tag: u32) -> c_int {
    let categories = categories(tag).bits().into();
    unsafe { b2DynamicTree_CreateProxy(tree, bounds(one), categories, tag.into()) }
}

impl Tree {
    pub fn new(way: Way) -> Self {
        let mut tree = Self::default();
        tree.way = way;
        tree
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        if let Some(tree) = &mut self.tree {
            unsafe { b2DynamicTree_Destroy(tree) };
        }
    }
}

impl Broadphase for Tree {
    fn build(&mut self, boxes: &[Aabb]) {
        *self = Self::new(self.way);
        let tree = self
            .tree
            .insert(unsafe { b2DynamicTree_Create(boxes.len() as c_int) });
        let add = |(&one, tag)| create_proxy(tree, one, tag);
        self.proxies = boxes.iter().zip(0..).map(add).collect();
    }

    fn build_well(&mut self, boxes: &[Aabb]) {
        self.build(boxes);
        unsafe { b2DynamicTree_Rebuild(self.tree.as_mut().unwrap(), true) };
        self.boxes = boxes.to_vec();
    }

    fn query(&mut self, region: Aabb) -> u64 {
        let mut sum = 0;
        query(self.tree.as_ref().unwrap(), region, |tag| {
            sum += u64::from(tag)
        });
        sum
    }

    fn ray(&mut self, ray: Ray, mask: Categories) -> f32 {
        struct Search<'a> {
            slabs: Slabs,
            boxes: &'a [Aabb],
            best: f32,
        }
        unsafe extern "C" fn test(
            input: *const b2RayCastInput,
            _: c_int,
            tag: u64,
            search: *mut c_void,
        ) -> f32 {
            let Search { slabs, boxes, best } = unsafe { &mut *search.cast::<Search>() };
            let limit = unsafe { (*input).maxFraction };
            *best = best.min(slabs.entry(boxes[tag as usize]).unwrap_or(MISS));
            best.min(limit)
        }
        let mut search = Search {
            slabs: Slabs::new(ray),
            boxes: &self.boxes,
            best: MISS,
        };
        let input = b2RayCastInput {
            origin: vector(ray.from),
            translation: vector(ray.to - ray.from),
            maxFraction: 1.0,
        };
        unsafe {
            b2DynamicTree_RayCast(
                self.tree.as_ref().unwrap(),
                &input,
                mask.bits().into(),
                Some(test),
                (&raw mut search).cast(),
            )
        };
        search.best
    }
}

impl PairFinder for Tree {
    fn start(&mut self, boxes: &[Aabb]) {
        self.build_well(boxes);
    }

    fn frame(&mut self, boxes: &[Aabb], change: Change) {
        let tree = self.tree.as_mut().unwrap();
        let tags = changed(change, boxes.len());
        if let Change::Replaced(tags) = change {
            for &tag in tags {
                unsafe { b2DynamicTree_DestroyProxy(tree, self.proxies[tag as usize]) };
            }
            for &tag in tags {
                self.proxies[tag as usize] = create_proxy(tree, boxes[tag as usize], tag);
            }
        } else {
            let update = match self.way {
                Way::Enlarge => b2DynamicTree_EnlargeProxy,
                Way::Move => b2DynamicTree_MoveProxy,
            };
            for tag in tags.clone().map(|tag| tag as usize) {
                unsafe { update(tree, self.proxies[tag], bounds(boxes[tag])) };
            }
        }
        if self.way == Way::Enlarge {
            unsafe { b2DynamicTree_Rebuild(tree, false) };
        }
        self.pairs.clear();
        self.movers
            .list_pairs(boxes.len(), tags, &mut self.pairs, |mut mover| {
                query(tree, boxes[mover.tag as usize], |other| mover.offer(other));
            });
    }

    fn pairs(&self) -> PairList {
        self.pairs.clone()
    }

    fn ask(&mut self, region: Aabb) -> u64 {
        self.query(region)
    }
}
