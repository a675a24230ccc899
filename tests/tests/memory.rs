//! What the engine allocates, counted for each thread.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use k14_benches::boxes::{Boxes, Spread, build};
use k14_benches::scenes::{DT, Scene};
use k14_game::{Replay, ReplayError};
use k14_physics::{BoxDef, Bvh, Pairs};

thread_local! {
    static CALLS: Cell<usize> = const { Cell::new(0) };
    static BYTES_EVER: Cell<usize> = const { Cell::new(0) };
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

#[test]
fn a_tree_stays_under_64_bytes_a_box_and_its_frames_do_not_allocate() {
    on_one_thread(|| {
        let (mut data, mut pairs) = (Boxes::new(Spread::Uniform, 10_000), Pairs::new());
        let (mut tree, mut ids) = build(&data.bounds);
        let mut frame = |frame: usize| {
            _ = data.advance(frame, 1);
            tree.move_all(|tag| data.bounds[tag as usize]).unwrap();
            for tag in (0..200).map(|offset| (frame * 200 + offset) * 7919 % 10_000) {
                tree.remove(ids[tag]);
                ids[tag] = tree
                    .insert(BoxDef::new(data.bounds[tag], tag as u32))
                    .unwrap();
            }
            tree.all_pairs(&mut pairs);
        };
        (0..30).for_each(&mut frame);
        assert_eq!(allocations(|| (30..130).for_each(frame)), 0);
        let held = BYTES.get();
        drop(tree);
        println!("{} bytes a box", (held - BYTES.get()) as f32 / 1e4);
        assert!(held - BYTES.get() <= 64 * 10_000);
    });
}

#[test]
fn a_tree_grown_a_few_boxes_at_a_time_is_not_copied_each_time() {
    let copied = |count: usize| {
        let (data, mut tree, before) = (
            Boxes::new(Spread::Uniform, count),
            Bvh::new(),
            BYTES_EVER.get(),
        );
        data.bounds.chunks(3).for_each(|few| {
            _ = tree
                .extend(few.iter().map(|&one| BoxDef::new(one, 0)))
                .unwrap()
        });
        BYTES_EVER.get() - before
    };
    // Ten times the boxes would be a hundred times the copying.
    assert!(copied(15_000) < 30 * copied(1500));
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
            (0..200).for_each(|_| world.step(DT).unwrap());
            // Lists have by now grown to the most that these steps need, so the second time through needs nothing.
            let saved = world.clone();
            let mut replay = || {
                world.clone_from(&saved);
                (0..60).for_each(|_| world.step(DT).unwrap());
            };
            let counts = [(); 2].map(|()| allocations(&mut replay));
            assert_eq!(counts[1], 0, "{} bodies", scene.bodies.len());
        }
    });
}

#[test]
fn a_small_replay_that_claims_millions_of_checksums_gets_no_room_for_them() {
    // Revision 1, no level, no scripts, eight options, no inputs, and then 2^22 checksums of a byte each.
    let plain = [
        &[1; 1][..],
        &[0; 11],
        &[0x80, 0x80, 0x80, 0x02],
        &vec![0; (1 << 22) + 1],
    ]
    .concat();
    let body = [
        b"K14R\x01\x00",
        &miniz_oxide::deflate::compress_to_vec(&plain, 1)[..],
    ]
    .concat();
    let (bytes, before) = (
        [&body[..], &crc32fast::hash(&body).to_le_bytes()].concat(),
        BYTES_EVER.get(),
    );
    assert!(matches!(
        Replay::from_bytes(&bytes),
        Err(ReplayError::Damaged(_))
    ));
    assert!(BYTES_EVER.get() - before < 6 * plain.len());
}
