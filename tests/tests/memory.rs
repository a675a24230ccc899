//! What the engine allocates, counted for each thread.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use k14_benches::boxes::{Boxes, Spread, build};
use k14_benches::frames::{Change, Motion, Script};
use k14_benches::scenes::{DT, Scene};
use k14_game::{Replay, ReplayError};
use k14_physics::geom::Shape;
use k14_physics::{BodyDef, BodyKind, BoxDef, Bvh, Categories, ColliderDef, JointDef, Pairs, vec2};

thread_local! {
    /// How many allocations there have been, and their total size.
    static CALLS: Cell<usize> = const { Cell::new(0) };
    static BYTES_EVER: Cell<usize> = const { Cell::new(0) };
    /// How much is held now.
    static BYTES: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        BYTES_EVER.set(BYTES_EVER.get() + layout.size());
        BYTES.set(BYTES.get() + layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.set(BYTES.get() - layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn on_one_thread(test: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap()
        .install(test);
}

fn allocations(work: impl FnOnce()) -> usize {
    let before = CALLS.get();
    work();
    CALLS.get() - before
}

/// How much of the heap a value holds, which is what dropping it frees.
fn bytes_held_by<T>(value: T) -> usize {
    let before = BYTES.get();
    drop(value);
    (before - BYTES.get()) as usize
}

/// Every other test here would pass if nothing were counted.
#[test]
fn the_allocator_counts() {
    let ever_before = BYTES_EVER.get();
    let mut bytes = Vec::<u8>::new();
    assert_eq!(allocations(|| bytes.reserve_exact(100)), 1);
    assert_eq!(allocations(|| bytes.reserve_exact(300)), 1);
    assert_eq!(BYTES_EVER.get() - ever_before, 400);
    assert_eq!(bytes_held_by(std::hint::black_box(bytes)), 300);
}

#[test]
fn a_tree_stays_under_64_bytes_a_box_and_its_frames_do_not_allocate() {
    const BOXES: usize = 10_000;
    const REPLACED_A_FRAME: usize = 200;
    /// A prime, so that the boxes replaced are scattered.
    const STRIDE: usize = 7919;
    on_one_thread(|| {
        let mut data = Boxes::new(Spread::Uniform, BOXES);
        let mut pairs = Pairs::new();
        let (mut tree, mut ids) = build(&data.bounds);
        let mut play = |frames: std::ops::Range<usize>| {
            for frame in frames {
                _ = data.advance(frame, 1);
                tree.move_all(|tag| data.bounds[tag as usize]).unwrap();
                for offset in 0..REPLACED_A_FRAME {
                    let tag = (frame * REPLACED_A_FRAME + offset) * STRIDE % BOXES;
                    assert!(tree.remove(ids[tag]));
                    ids[tag] = tree
                        .insert(BoxDef::new(data.bounds[tag], tag as u32))
                        .unwrap();
                }
                tree.all_pairs(&mut pairs);
                assert!(pairs.len() > BOXES);
            }
        };
        play(0..30);
        assert_eq!(allocations(|| play(30..130)), 0);
        let held = bytes_held_by(tree);
        assert!(held <= 64 * BOXES, "{held}");
    });
}

/// Each motion takes its own way to the pairs, and the query brings on any rebuild that was put
/// off.
#[test]
fn the_same_holds_however_the_boxes_were_added_and_however_they_move() {
    const BOXES: usize = 10_000;
    let data = Boxes::new(Spread::Plain, BOXES);
    let def = |boxes: &Boxes, tag: u32| BoxDef::new(boxes.bounds[tag as usize], tag);
    for motion in [Motion::Teleport, Motion::FewTeleport, Motion::Churn] {
        on_one_thread(|| {
            let mut script = Script::new(&data, motion);
            let mut pairs = Pairs::new();
            let mut tree = Bvh::new();
            let insert = |tag| tree.insert(def(&data, tag)).unwrap();
            let mut ids: Vec<_> = (0..BOXES as u32).map(insert).collect();
            let mut play = |frames: usize| {
                for _ in 0..frames {
                    script.advance();
                    let bounds_of = |tag: u32| script.boxes.bounds[tag as usize];
                    match script.change() {
                        Change::All => tree.move_all(bounds_of).unwrap(),
                        Change::Moved(tags) => {
                            for &tag in tags {
                                tree.move_to(ids[tag as usize], bounds_of(tag)).unwrap();
                            }
                        }
                        Change::Replaced(tags) => {
                            for &tag in tags {
                                assert!(tree.remove(ids[tag as usize]));
                                ids[tag as usize] = tree.insert(def(&script.boxes, tag)).unwrap();
                            }
                        }
                    }
                    tree.moved_pairs(&mut pairs);
                    tree.query(data.queries[0], Categories::ALL, |_| {});
                }
            };
            play(30);
            assert_eq!(allocations(|| play(100)), 0, "{motion:?}");
            let held = bytes_held_by(tree);
            assert!(held <= 64 * BOXES, "{motion:?}: {held}");
        });
    }
}

#[test]
fn a_tree_grown_a_few_boxes_at_a_time_is_not_copied_each_time() {
    let bytes_allocated = |count: usize| {
        let data = Boxes::new(Spread::Uniform, count);
        let mut tree = Bvh::new();
        let before = BYTES_EVER.get();
        for few in data.bounds.chunks(3) {
            tree.extend(few.iter().map(|&one| BoxDef::new(one, 0)))
                .unwrap();
        }
        BYTES_EVER.get() - before
    };
    // Ten times the boxes would be a hundred times the copying.
    assert!(bytes_allocated(15_000) < 30 * bytes_allocated(1500));
}

#[test]
fn a_steady_step_and_a_restore_do_not_allocate() {
    on_one_thread(|| {
        for scene in [
            Scene::pyramid(7),
            Scene::pyramid(30),
            Scene::net(12),
            Scene::bullets(true),
        ] {
            let (mut world, _) = scene.build().unwrap();
            for _ in 0..200 {
                world.step(DT).unwrap();
            }
            let saved = world.clone();
            let mut replay = || {
                world.clone_from(&saved);
                for _ in 0..60 {
                    world.step(DT).unwrap();
                }
            };
            // Lists grow to the most that these steps need, so the second time through needs
            // nothing.
            replay();
            assert_eq!(allocations(replay), 0, "{} bodies", scene.bodies.len());
        }
    });
}

/// A restore also shortens a list that only ever grows, so the test above cannot see one.
#[test]
fn a_world_whose_bodies_come_and_go_does_not_grow() {
    let held_after = |rounds: usize| {
        let (mut world, stage) = Scene::pyramid(3).build().unwrap();
        let ball = ColliderDef::new(Shape::circle(0.2).unwrap());
        for _ in 0..rounds {
            let def = BodyDef::new(BodyKind::Dynamic, vec2(2.5, 0.3)).velocity(vec2(0.0, -30.0));
            let body = world.add_body(def.bullet()).unwrap();
            world.add_collider(body, ball.clone()).unwrap();
            world
                .add_joint(JointDef::rope(stage.id(0), body, 0.0, 9.0))
                .unwrap();
            world.step(DT).unwrap();
            assert!(!world.events().is_empty());
            world.remove_body(body);
        }
        bytes_held_by(world)
    };
    assert_eq!(held_after(5000), held_after(500));
}

#[test]
fn a_small_replay_that_claims_millions_of_checksums_gets_no_room_for_them() {
    const CHECKSUMS: usize = 1 << 22;
    // Revision 1, no level, no scripts, eight options, no inputs, the count as a varint, and
    // checksums of a byte each.
    let plain = [
        &[1][..],
        &[0; 11],
        &[0x80, 0x80, 0x80, 0x02],
        &vec![0; CHECKSUMS + 1],
    ]
    .concat();
    let mut file = b"K14R\x01\x00".to_vec();
    file.extend(miniz_oxide::deflate::compress_to_vec(&plain, 1));
    file.extend(crc32fast::hash(&file).to_le_bytes());

    let before = BYTES_EVER.get();
    let result = Replay::from_bytes(&file);
    let allocated = BYTES_EVER.get() - before;
    assert!(matches!(result, Err(ReplayError::Damaged(_))));
    assert!(
        allocated >= plain.len(),
        "it was refused before it was even unpacked"
    );
    // Room for the checksums would be eight bytes each.
    assert!(allocated < 6 * plain.len());
}
