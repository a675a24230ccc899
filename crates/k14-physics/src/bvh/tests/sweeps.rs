//! Pairs by a sweep, against testing every box with every other.

use super::*;
use crate::bvh::layout::Layout;
use crate::bvh::strips::Strips;
use crate::simd::{Simd, vectorized};

type Scene = fn(&mut Rng) -> Aabb;

fn with_size(rng: &mut Rng, size: Vec2) -> Aabb {
    Aabb::around(eighths(rng, 30), size * 0.5)
}

fn scaled(bounds: Aabb, factor: f32) -> Aabb {
    Aabb::new(bounds.min * factor, bounds.max * factor)
}

/// Scenes that fit a world of [`PERIOD`], and whose shifts are exact.
const NEAR: [(&str, Scene); 9] = [
    ("mixed", any_box),
    ("tiles", |rng| unit_box(eighths(rng, 16).round())),
    ("pile", |rng| unit_box(eighths(rng, 4))),
    ("identical", |_| unit_box(Vec2::ONE)),
    ("points", |rng| Aabb::around(eighths(rng, 2), Vec2::ZERO)),
    ("a row", |rng| {
        Aabb::around(eighths(rng, 40) * Vec2::X, Vec2::X)
    }),
    ("a column", |rng| unit_box(eighths(rng, 300) * Vec2::Y)),
    ("on the seam", |rng| {
        unit_box(eighths(rng, 1) * vec2(1.0, 40.0) + vec2(32.0, 0.0))
    }),
    ("rods", |rng| {
        let size = if rng.bool() {
            vec2(30.0, 0.0)
        } else {
            vec2(0.0, 50.0)
        };
        with_size(rng, size)
    }),
];

const EXTREME: [(&str, Scene); 5] = [
    ("huge", |rng| scaled(any_box(rng), 1e30)),
    ("tiny", |rng| scaled(any_box(rng), 1e-42)),
    ("coarse floats", |rng| {
        any_box(rng).translated(Vec2::splat(-3e7))
    }),
    ("outliers", |rng| match rng.u16(..300) {
        0 => unit_box(eighths(rng, 1).signum() * 3e38),
        _ => any_box(rng),
    }),
    ("giants", |rng| match rng.u16(..300) {
        0 => with_size(rng, Vec2::splat(1e38)),
        _ => any_box(rng),
    }),
];

/// Moves a share of the boxes to new places in a scene, and checks the pairs. Returns whether they
/// came from a sweep, which alone leaves the branches stale.
fn check_frame(twins: &mut Twins, scene: Scene, percent_moved: u8) -> bool {
    for entry in twins.list.values_mut() {
        if twins.rng.u8(..100) < percent_moved {
            entry.bounds = scene(&mut twins.rng);
        }
    }
    let stored = |twins: &Twins| -> Vec<_> {
        let entries = twins.list.values();
        entries.map(|entry| twins.tree.get(entry.id)).collect()
    };
    let before = stored(twins);
    twins.tree.move_all(|tag| twins.list[&tag].bounds).unwrap();
    for ((after, before), entry) in stored(twins)
        .into_iter()
        .zip(before)
        .zip(twins.list.values_mut())
    {
        entry.moved |= after != before;
    }
    twins.check_pairs();
    is_stale(&twins.tree)
}

#[test]
fn a_sweep_finds_the_pairs_in_every_kind_of_scene() {
    for (name, scene) in NEAR.into_iter().chain(EXTREME) {
        let is_near = NEAR.iter().any(|&(near, _)| near == name);
        let mut sweeps = 0;
        // Even seeds have worlds that wrap.
        for seed in (0..8).filter(|seed| is_near || seed % 2 == 1) {
            let mut twins = Twins::new(seed);
            twins.add(150 + 53 * seed as u32);
            // So that leaves are part empty, and some nodes are free.
            for _ in 0..seed * 20 {
                twins.edit(true);
            }
            for percent_moved in [100, 100, 50, 20] {
                sweeps += usize::from(check_frame(&mut twins, scene, percent_moved));
            }
            if is_near {
                twins.check_query();
            }
            check_structure(&twins.tree);
        }
        // Cells cannot be as small as the tiniest boxes, so the larger of those sets are walked.
        let least = if name == "tiny" { 4 } else { 8 };
        assert!(sweeps >= least, "{name}: {sweeps}");
    }
}

#[test]
fn boxes_that_no_strips_suit_are_walked_for_a_while() {
    let far_apart: Scene = |rng| {
        let bounds = Aabb::around(eighths(rng, 40), Vec2::splat(0.125));
        bounds.translated(Vec2::splat(1e6 * f32::from(rng.u8(..2))))
    };
    let too_wide_to_measure: Scene = |rng| unit_box(eighths(rng, 8) * 4e37);
    for scene in [far_apart, too_wide_to_measure] {
        let mut twins = Twins::new(1);
        twins.add(1200);
        assert!(!check_frame(&mut twins, scene, 100));
        let walks = (0..40).take_while(|_| !check_frame(&mut twins, any_box, 100));
        assert_eq!(walks.count(), 32);
    }
}

#[test]
fn tall_boxes_that_the_sample_misses_are_not_copied_without_end() {
    let mut twins = Twins::new(1);
    twins.add(1000);
    // Only the first box of a leaf is ever sampled.
    for (_, leaf) in twins.tree.tree.ready().leaves() {
        for lane in set_bits(leaf.used()) {
            let height = if lane == 0 { 0.125 } else { 50.0 };
            let entry = twins.list.get_mut(&leaf.tag(lane)).unwrap();
            entry.bounds = with_size(&mut twins.rng, vec2(0.125, height));
        }
    }
    assert!(check_frame(&mut twins, any_box, 0));

    let tree = twins.tree.tree.leaves_mut();
    let mut layout = Layout::for_boxes_of(tree).unwrap();
    let strips_planned = layout.y.last as usize + 1;
    let mut strips = Strips::default();
    vectorized!(tree.state.level, simd => strips.fill(simd, tree, &mut layout));
    let copies: usize = (0..strips.count())
        .map(|strip| strips.get(strip).len())
        .sum();
    assert!(strips.count() < strips_planned / 2 && copies <= 2000);
}

#[test]
fn a_sweep_does_little_work_for_each_box_even_with_an_outlier() {
    let mut crowd = Crowd::new(20_000);
    crowd.boxes[0] = unit_box(Vec2::splat(1e7));
    let Crowd {
        tree, boxes, rng, ..
    } = &mut crowd;
    for _ in 0..20 {
        rng.shuffle(boxes);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        let work = pool.unwrap().install(|| {
            work::done_by(|| {
                tree.move_all(|tag| boxes[tag as usize]).unwrap();
                tree.all_pairs(&mut Pairs::new());
            })
        });
        assert!(is_stale(tree) && work < 2 * boxes.len(), "{work}");
    }
}
