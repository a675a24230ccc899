//! Saves that are wrong though their checksums are right. Each is refused, or else is a simulation
//! that takes any calls with no panic and no NaN.

use std::cell::Cell;

use format_1 as stored;

use crate::*;

pub fn take_apart(world: &Simulation) -> stored::Simulation {
    postcard::from_bytes(&world.to_bytes()[HEADER_LENGTH..]).unwrap()
}

fn load(saved: &stored::Simulation) -> Result<Simulation, LoadError> {
    Simulation::from_bytes(&sealed(1, &postcard::to_allocvec(saved).unwrap()))
}

/// A game that has been played for a while, and has edits that no step has seen.
fn under_way(seed: u64, rng: &mut Rng) -> Play {
    let mut play = Play::new(seed);
    for _ in 0..rng.u8(1..60) {
        play.step();
        if rng.bool() {
            play.call();
        }
    }
    for _ in 0..rng.u8(..8) {
        play.call();
    }
    play
}

fn play_on(mut play: Play, rng: &mut Rng) {
    for _ in 0..9 {
        while rng.u8(..3) == 0 {
            play.call();
        }
        for (id, _) in play.world.bodies() {
            play.world.contacts_of(id).for_each(drop);
        }
        play.step();
        for (_, body) in play.world.bodies() {
            assert!(body.pose().is_finite() && body.velocity().is_finite());
        }
    }
}

/// Tries many forgeries of each of several games, and sees that both outcomes are common.
fn try_forgeries(forge: impl Fn(&Simulation, &mut Rng) -> Result<Simulation, LoadError>) {
    let counts = [Cell::new(0), Cell::new(0)];
    for_seeds(20, |seed| {
        let rng = &mut Rng::with_seed(seed);
        let play = under_way(seed, rng);
        for _ in 0..60 {
            let loaded = forge(&play.world, rng);
            counts[usize::from(loaded.is_ok())].update(|it| it + 1);
            if let Ok(world) = loaded {
                let mut forged = Play::of(world, rng.u64(..));
                forged.movers.clone_from(&play.movers);
                play_on(forged, rng);
            }
        }
    });
    assert!(counts.iter().all(|it| it.get() > 100), "{counts:?}");
}

/// Changes a byte, or writes an extreme float over four.
fn scribble(data: &mut [u8], rng: &mut Rng) {
    let extremes = [
        f32::NAN,
        f32::INFINITY,
        f32::MAX,
        1e15,
        1e9,
        1e-30,
        1.0,
        0.0,
    ];
    let place = rng.usize(..data.len() - 3);
    match rng.u8(..5) {
        0 => data[place] ^= 1 << rng.u8(..8),
        1 => data[place] = data[place].wrapping_add_signed([-1, 1][rng.usize(..2)]),
        2 => data[place] = rng.u8(..),
        _ => {
            let extreme = extremes[rng.usize(..extremes.len())] * [-1.0, 1.0][rng.usize(..2)];
            data[place..place + 4].copy_from_slice(&extreme.to_le_bytes());
        }
    }
}

#[test]
fn no_change_to_the_bytes_leads_to_a_panic() {
    try_forgeries(|world, rng| {
        let mut data = world.to_bytes().split_off(HEADER_LENGTH);
        for _ in 0..rng.u8(1..5) {
            scribble(&mut data, rng);
        }
        Simulation::from_bytes(&sealed(1, &data))
    });
}

#[test]
fn no_change_to_a_mover_leads_to_a_panic() {
    let loads = Cell::new(0);
    for_seeds(20, |seed| {
        let rng = &mut Rng::with_seed(seed);
        let play = under_way(seed, rng);
        let saved = postcard::to_allocvec(&play.movers[0]).unwrap();
        let (version, _, data): (u32, u32, Vec<u8>) = postcard::from_bytes(&saved).unwrap();
        for _ in 0..20 {
            let mut data = data.clone();
            scribble(&mut data, rng);
            let forged = postcard::to_allocvec(&(version, checksum(version, &data), data));
            if let Ok(mover) = postcard::from_bytes(&forged.unwrap()) {
                let mut play = play.clone();
                play.movers = vec![mover];
                play_on(play, rng);
                loads.update(|it| it + 1);
            }
        }
    });
    assert!(loads.get() > 50);
}

/// Drops, repeats or swaps entries.
fn disorder<T: Clone>(list: &mut Vec<T>, rng: &mut Rng) {
    if list.is_empty() {
        return;
    }
    let [a, b] = [(); 2].map(|()| rng.usize(..list.len()));
    match rng.u8(..4) {
        0 => _ = list.remove(a),
        1 => list.push(list[a].clone()),
        2 => list.swap(a, b),
        _ => list.clear(),
    }
}

/// The same, or adds an index.
fn misplace(list: &mut Vec<u32>, rng: &mut Rng) {
    if rng.bool() {
        disorder(list, rng);
    } else {
        list.push(rng.u32(..30));
    }
}

/// Changes one list, index or state, mostly to something that could have been there.
fn rearrange(it: &mut stored::Simulation, rng: &mut Rng) -> Option<()> {
    use stored::Response::*;
    let mut pick = |count: usize| rng.usize(..count.max(1));
    let (contacts, pending) = (&mut it.contacts, &mut it.pending);
    let [body, other] = [(); 2].map(|()| pick(it.bodies.len()));
    let contact = pick(contacts.moving.len());
    let (pair, joint) = (pick(contacts.pairs.len()), pick(it.joints.len()));
    let index = it.bodies.get(other)?.id.index;
    match rng.u8(..36) {
        0 => disorder(&mut it.shapes, rng),
        1 => disorder(&mut it.bodies, rng),
        2 => disorder(&mut it.bodies[body].colliders, rng),
        3 => disorder(&mut it.joints, rng),
        4 => disorder(&mut it.removed_proxies, rng),
        5 => disorder(&mut it.free.bodies, rng),
        6 => misplace(&mut it.free.proxies, rng),
        7 => disorder(&mut it.sleepers, rng),
        8..11 => it.sleepers.push(vec![index]),
        11 => disorder(&mut contacts.pairs, rng),
        12 => disorder(&mut contacts.moving, rng),
        13 => disorder(&mut contacts.apart, rng),
        14 => disorder(&mut contacts.touches, rng),
        15 => contacts.parked.append(&mut contacts.moving),
        16 => contacts.moving.append(&mut contacts.parked),
        17 => misplace(&mut contacts.sunk, rng),
        18 => misplace(&mut contacts.replaced, rng),
        19 => misplace(&mut pending.edited_bodies, rng),
        20 => misplace(&mut pending.edited_proxies, rng),
        21 => misplace(&mut pending.changed, rng),
        22 => misplace(&mut pending.strained, rng),
        23 => pending.disturbed = vec![[index, rng.u32(..20)]],
        24 => misplace(&mut it.stepped_bodies, rng),
        25 => contacts.pairs.get_mut(pair)?.proxies[rng.usize(..2)] = rng.u32(..30),
        26 => it.joints.get_mut(joint)?.bodies[rng.usize(..2)] = index,
        27 => it.bodies[body].kind = it.bodies[other].kind.clone(),
        28 => it.bodies[body].refinement = rng.u8(..7),
        29 => it.bodies[body].is_fast_bullet ^= true,
        30 => it.bodies[body].was_put_to_sleep ^= true,
        31 => it.bodies[body].colliders.first_mut()?.is_sensor ^= true,
        32 => contacts.moving.get_mut(contact)?.is_swapped ^= true,
        33 => contacts.moving.get_mut(contact)?.is_one_way ^= true,
        34 => contacts.moving.get_mut(contact)?.point_count = rng.u8(..4),
        _ => {
            let response = rng.choice([Plain, Surfaced, Sensor, Undecided, Passing])?;
            contacts.moving.get_mut(contact)?.response = response;
        }
    }
    Some(())
}

#[test]
fn no_rearrangement_leads_to_a_panic() {
    try_forgeries(|world, rng| {
        let mut saved = take_apart(world);
        for _ in 0..rng.u8(1..5) {
            rearrange(&mut saved, rng);
        }
        load(&saved)
    });
}

#[test]
fn a_refusal_names_what_is_wrong() {
    let mut world = Simulation::new(Settings::new(vec2(0.0, -10.0))).unwrap();
    let ground = add(&mut world, fixed(0.0, -1.0), rect(5.0, 1.0));
    let ball = add(&mut world, free(0.0, 0.5), circle(0.5));
    world
        .add_joint(JointDef::rope(ground, ball, 0.0, 3.0))
        .unwrap();
    world.step(DT).unwrap();
    let refuses = |expected: &str, forge: fn(&mut stored::Simulation)| {
        let mut saved = take_apart(&world);
        forge(&mut saved);
        let message = load(&saved).map(drop).expect_err(expected).to_string();
        assert!(message.contains(expected), "{message}");
    };
    refuses("substeps is 0", |it| it.settings.substeps = 0);
    refuses("the last step is 0", |it| it.clock.dt = 0.0);
    refuses("its count of steps", |it| it.clock.step_count = u64::MAX);
    refuses("its bodies", |it| it.bodies[1].id.index = 0);
    refuses("its bodies", |it| it.bodies[1].id.index = u32::MAX);
    refuses("its bodies", |it| it.bodies[1].id.generation = 1);
    refuses("position is NaN", |it| it.bodies[1].center[0] = f32::NAN);
    refuses("a static body", |it| it.bodies[0].velocity[0] = 1.0);
    refuses("the length of the axis", |it| {
        it.bodies[1].rotation = [0.0; 2]
    });
    refuses("a collider's shape", |it| {
        it.bodies[1].colliders[0].shape = 2
    });
    refuses("friction is -1", |it| {
        it.bodies[1].colliders[0].friction = -1.0
    });
    refuses("its sleepers", |it| it.sleepers.push(vec![0]));
    refuses("its sleepers", |it| it.sleepers.push(vec![1, 1]));
    refuses("a joint's bodies", |it| it.joints[0].bodies[1] = 2);
    refuses("its joints", |it| it.joints.push(it.joints[0].clone()));
    refuses("its pairs", |it| it.contacts.pairs[0].index = u32::MAX);
    refuses("its pairs", |it| {
        it.contacts.parked = it.contacts.moving.clone()
    });
    refuses("a contact's counts", |it| {
        it.contacts.moving[0].point_count = 3
    });
    refuses("a contact's counts", |it| {
        it.contacts.moving[0].steps_loaded = 255
    });
    refuses("its touches", |it| it.contacts.touches.clear());
    refuses("its lists of bodies", |it| it.pending.strained.push(2));
    refuses("a joint's kind", |it| {
        it.joints[0].kind = stored::JointKind::Weld {
            linear: None,
            angular: None,
        };
    });
}
