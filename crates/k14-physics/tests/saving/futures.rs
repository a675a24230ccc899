//! What is loaded has the same future as a twin that was never saved.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::*;

fn by_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn by_postcard<T: Serialize + DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap()
}

/// Replaces all that a game would store with what comes back from one of the three ways.
fn save_and_load(play: &mut Play, rng: &mut Rng) {
    let all = (play.world.clone(), play.movers.clone(), play.bodies.clone());
    (play.world, play.movers, play.bodies) = match rng.u8(..3) {
        0 => by_json(&all),
        1 => by_postcard(&all),
        _ => {
            let world = Simulation::from_bytes(&play.world.to_bytes()).unwrap();
            (world, all.1, all.2)
        }
    };
}

#[track_caller]
fn assert_alike(twin: &Play, loaded: &Play) {
    let texts = [twin, loaded].map(Play::observe);
    for (expected, found) in texts[0].lines().zip(texts[1].lines()) {
        assert_eq!(expected, found);
    }
    assert_eq!(texts[0].len(), texts[1].len());
}

/// The first few lines in which their saves differ.
fn differences(twin: &Play, loaded: &Play) -> String {
    let [a, b] = [twin, loaded].map(|it| format!("{:#?}", forged::take_apart(&it.world)));
    let [a, b] = [&a, &b].map(|text| text.lines().map(str::trim).collect::<Vec<_>>());
    let places = (0..a.len().min(b.len())).filter(|&at| a[at] != b[at]);
    let show = |at: usize| format!("\n{} but {}", a[at.saturating_sub(8)..=at].join(" "), b[at]);
    places.take(8).map(show).collect()
}

/// Which of the rarer things a save has.
fn rarities_in(world: &Simulation) -> Vec<&'static str> {
    let it: format_1::Simulation = forged::take_apart(world);
    let contacts = &it.contacts;
    let is_passing = |it: &format_1::Contact| matches!(it.response, format_1::Response::Passing);
    let is_break = |it: &format_1::Event| matches!(it, format_1::Event::Broke(_));
    let all = [
        ("a ring", it.sleepers.iter().any(|it| it.len() > 1)),
        (
            "a new sleeper",
            it.bodies.iter().any(|it| it.was_put_to_sleep),
        ),
        (
            "a fast bullet",
            it.bodies.iter().any(|it| it.is_fast_bullet),
        ),
        ("refinement", it.bodies.iter().any(|it| it.refinement > 0)),
        ("a parked contact", !contacts.parked.is_empty()),
        ("a passage", contacts.moving.iter().any(is_passing)),
        ("a sunken body", !contacts.sunk.is_empty()),
        ("a new shape", !contacts.replaced.is_empty()),
        ("a removal", !it.removed_proxies.is_empty()),
        ("a disturbance", !it.pending.disturbed.is_empty()),
        ("ignored bodies", !it.ignored_bodies.is_empty()),
        ("ignored colliders", !it.ignored_colliders.is_empty()),
        ("a free joint", !it.free.joints.is_empty()),
        ("a breakage", it.events.iter().any(is_break)),
    ];
    all.into_iter().filter(|it| it.1).map(|it| it.0).collect()
}

#[test]
fn a_game_that_is_saved_at_any_moment_goes_on_as_if_it_had_not_been() {
    let rarities = RefCell::new(BTreeSet::new());
    for_seeds(40, |seed| {
        let rng = &mut Rng::with_seed(seed);
        let (mut twin, mut loaded) = (Play::new(seed), Play::new(seed));
        // Quiet games let things fall asleep, and rare saves let a difference grow.
        let busyness = [0.03, 0.3, 0.75][rng.usize(..3)];
        let saves_per_move = [0.03, 0.3][rng.usize(..2)];
        let mut steps = 0;
        while steps < 120 {
            if rng.f32() < saves_per_move {
                rarities.borrow_mut().extend(rarities_in(&loaded.world));
                save_and_load(&mut loaded, rng);
                if rng.u8(..4) == 0 {
                    assert_alike(&twin, &loaded);
                }
            }
            if rng.f32() < busyness {
                assert_eq!(twin.call(), loaded.call(), "before step {steps}");
            } else {
                twin.step();
                loaded.step();
                assert_eq!(twin.world.events(), loaded.world.events(), "step {steps}");
                let is_same = twin.world.to_bytes() == loaded.world.to_bytes();
                assert!(is_same, "step {steps}: {}", differences(&twin, &loaded));
                steps += 1;
            }
        }
        assert_alike(&twin, &loaded);
    });
    let rarities = rarities.into_inner();
    assert_eq!(rarities.len(), 14, "only {rarities:?} were saved");
}

#[test]
fn a_heap_that_is_saved_on_one_thread_goes_on_alike_on_several() {
    let mut world = Simulation::new(Settings::new(vec2(0.0, -10.0))).unwrap();
    add(&mut world, fixed(0.0, -1.0), rect(40.0, 1.0));
    let heap = (0..1500_u16).map(|it| {
        let (x, y) = (f32::from(it % 50), f32::from(it / 50));
        let shape = if it % 7 == 0 {
            circle(0.5)
        } else {
            rect(0.5, 0.5)
        };
        add(&mut world, free(x - 25.0 + 0.01 * y, 0.5 + y), shape)
    });
    let heap: Vec<BodyId> = heap.collect();
    for pair in heap[1400..1450].windows(2) {
        world.add_joint(JointDef::weld(pair[0], pair[1])).unwrap();
    }
    let run = |world: &mut Simulation, threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let steps = || (0..8).for_each(|_| world.step(DT).unwrap());
        pool.unwrap().install(steps);
    };
    run(&mut world, 1);
    assert!(world.touches().count() > 2000, "too few to be shared out");
    let saved = world.to_bytes();
    run(&mut world, 1);
    let twin = Play::of(world, 0);
    for threads in [1, 3] {
        let mut loaded = Simulation::from_bytes(&saved).unwrap();
        run(&mut loaded, threads);
        assert_alike(&twin, &Play::of(loaded, 0));
    }
}

#[test]
fn an_empty_simulation_keeps_its_settings() {
    let wrap = Wrap::new(-3.0, 50.0).unwrap();
    let settings = Settings::new(vec2(1.0, 2.0)).wrap(wrap).substeps(7);
    let settings = settings.sleeping(false).bounce_threshold(0.25);
    let it = by_json(&Simulation::new(settings).unwrap());
    assert_eq!((it.gravity(), it.wrap()), (vec2(1.0, 2.0), wrap));
    assert_eq!((it.substeps(), it.sleeping()), (7, false));
    assert_eq!((it.bounce_threshold(), it.bodies().count()), (0.25, 0));
}

#[test]
fn a_stale_id_stays_stale_though_its_slot_is_used_again() {
    let mut world = Simulation::new(Settings::new(Vec2::ZERO)).unwrap();
    let gone = world.add_body(free(0.0, 0.0)).unwrap();
    world.remove_body(gone);
    let (mut loaded, gone) = by_json(&(world.clone(), gone));
    assert_eq!(
        loaded.add_body(free(1.0, 0.0)),
        world.add_body(free(1.0, 0.0))
    );
    assert!(loaded.body(gone).is_none());
}

/// Serde buffers what is flattened, and then calls every format readable.
#[test]
fn it_can_be_part_of_a_larger_save() {
    #[derive(Serialize, Deserialize)]
    struct Game {
        #[serde(flatten)]
        world: Simulation,
        names: BTreeMap<BodyId, String>,
        rope: (JointId, ColliderId),
    }
    let Play { world, bodies, .. } = Play::new(0);
    let game = Game {
        world,
        names: BTreeMap::from([(bodies[1], "ledge".into())]),
        rope: (
            JointId::from_bits(u64::MAX),
            ColliderId::from_bits(2 << 32 | 5),
        ),
    };
    let loaded = by_json(&game);
    assert_eq!(loaded.world.to_bytes(), game.world.to_bytes());
    assert_eq!((loaded.names, loaded.rope), (game.names, game.rope));
    assert_eq!(serde_json::to_string(&game.rope.1).unwrap(), "8589934597");
}

#[test]
fn a_shape_that_many_colliders_have_is_stored_once() {
    let mut world = Simulation::new(Settings::new(Vec2::ZERO)).unwrap();
    for x in 0..10_u8 {
        add(&mut world, free(x.into(), 0.0), rect(0.4, 0.3));
    }
    assert_eq!(forged::take_apart(&world).shapes.len(), 1);
}
