//! As Box2D's own broadphase drives it: enlarge what moved, rebuild the enlarged branches, query
//! for each mover.

use std::ffi::{c_int, c_void};

use boxdd_sys::ffi::*;
use k14_benches::boxes::categories;
use k14_geom::{Aabb, Ray};
use k14_physics::Categories;

use crate::{Broadphase, MISS, PairList, Slabs};

#[derive(Default)]
pub struct Tree {
    tree: Option<b2DynamicTree>,
    proxies: Vec<c_int>,
    boxes: Vec<Aabb>,
    has_moved: Vec<bool>,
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

impl Drop for Tree {
    fn drop(&mut self) {
        if let Some(tree) = &mut self.tree {
            unsafe { b2DynamicTree_Destroy(tree) };
        }
    }
}

impl Broadphase for Tree {
    fn build(&mut self, boxes: &[Aabb]) {
        *self = Self::default();
        let tree = self
            .tree
            .insert(unsafe { b2DynamicTree_Create(boxes.len() as c_int) });
        let add = |(&one, tag): (&Aabb, u32)| unsafe {
            b2DynamicTree_CreateProxy(tree, bounds(one), categories(tag).bits().into(), tag.into())
        };
        self.proxies = boxes.iter().zip(0..).map(add).collect();
    }

    fn build_well(&mut self, boxes: &[Aabb]) {
        self.build(boxes);
        unsafe { b2DynamicTree_Rebuild(self.tree.as_mut().unwrap(), true) };
        self.boxes = boxes.to_vec();
    }

    fn frame(&mut self, boxes: &[Aabb], moved: Option<&[u32]>) -> bool {
        let tree = self.tree.as_mut().unwrap();
        let all = 0..if moved.is_none() {
            boxes.len() as u32
        } else {
            0
        };
        let movers = || all.clone().chain(moved.into_iter().flatten().copied());
        self.has_moved.clear();
        self.has_moved.resize(boxes.len(), false);
        for tag in movers().map(|tag| tag as usize) {
            self.has_moved[tag] = true;
            if std::mem::replace(&mut self.boxes[tag], boxes[tag]) != boxes[tag] {
                unsafe { b2DynamicTree_EnlargeProxy(tree, self.proxies[tag], bounds(boxes[tag])) };
            }
        }
        unsafe { b2DynamicTree_Rebuild(tree, false) };
        self.pairs.clear();
        for tag in movers() {
            query(tree, boxes[tag as usize], |other| {
                if other > tag || !self.has_moved[other as usize] {
                    self.pairs.push([tag, other]);
                }
            });
        }
        true
    }

    fn pairs(&self) -> PairList {
        self.pairs.clone()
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
