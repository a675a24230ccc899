//! Films of things that the game does not do yet. Whole files are tested from outside the crate.

use std::sync::Arc;

use k14_geom::{Angle, Vec2, vec2};

use super::player::Player;
use super::recorder::Recorder;
use super::sections::{Sections, Tag};
use super::tracks::{Corrections, Tracks};
use super::wire::{Reader, Writer};
use crate::frame::{Event, Frame, Happening, Holder, Joint, JointEnd, OrbState, Outcome, Sprite};
use crate::kind::Kind;
use crate::random::Random;
use crate::rock::{Rock, RockShape};
use crate::time::Ticks;

fn film(frames: &[Frame]) -> Sections {
    let mut recorder = Recorder::default();
    for frame in frames {
        recorder.record(frame);
    }
    Sections::unpack(&recorder.finish().pack()).unwrap()
}

fn player(frames: &[Frame]) -> Player {
    Player::new(&film(frames), frames[frames.len() - 1].tick).unwrap()
}

fn random_point(random: &mut Random) -> Vec2 {
    vec2(random.within(-1e4..1e4), random.within(-1e4..1e4))
}

fn random_shape(random: &mut Random, points: usize) -> Arc<RockShape> {
    let rings = 1 + random.below(2);
    let ring = |_| (0..points).map(|_| random_point(random)).collect();
    Arc::new(RockShape::new(false, (0..rings).map(ring).collect()))
}

fn random_rock(random: &mut Random, id: u32, points: usize) -> Rock {
    Rock {
        position: random_point(random),
        ..Rock::new(id, random_shape(random, points))
    }
}

/// Rock slides, turns, stops, is carved, splits off and crumbles, in bursts with calm between.
fn change_rock(random: &mut Random, frame: &mut Frame) {
    let tick = frame.tick.0;
    if tick / 10 % 2 == 1 {
        return;
    }
    let mut rocks = frame.rocks.to_vec();
    for rock in &mut rocks {
        if rock.id % 2 == 0 {
            rock.position += vec2(0.013, -0.25);
            rock.angle = (rock.angle + Angle::degrees(7.77)).normalized();
        }
        if random.chance(0.05) {
            rock.version += 1;
            rock.shape = random_shape(random, 4);
        }
    }
    rocks.retain(|_| random.chance(0.98));
    if random.chance(0.4) {
        rocks.push(random_rock(random, tick, 3));
    }
    frame.rocks = rocks.into();
}

fn change_the_rest(random: &mut Random, frame: &mut Frame) {
    let id = frame.tick.0;
    let kinds = [Kind::Laser, Kind::Custom(0), Kind::Custom(u16::MAX)];
    let kind = kinds[random.below(kinds.len())];
    frame.sprites.retain(|_| random.chance(0.9));
    frame.sprites.push(Sprite {
        placement: [None, Some(0), Some(u16::MAX)][random.below(3)],
        position: random_point(random),
        angle: Angle::degrees(random.within(-180.0..180.0)),
        ..Sprite::new(id, kind)
    });
    let holders = [Holder::Planet, Holder::Sprite(id), Holder::Rock(u32::MAX)];
    let ends = [(); 2].map(|()| JointEnd {
        holder: holders[random.below(holders.len())],
        anchor: random_point(random).round(),
    });
    frame.joints.retain(|_| random.chance(0.7));
    frame.joints.push(Joint {
        id,
        ends,
        length: random_point(random).x.round(),
        rail: [Vec2::NEG_X, Vec2::ONE],
        ..Joint::tow_rod(0, 0)
    });
    let happenings = [
        Happening::Fired,
        Happening::Hit(None),
        Happening::Hit(Some(kind)),
        Happening::Died,
        Happening::LeftAtmosphere,
        Happening::Activated,
        Happening::Respawned,
        Happening::Restarted,
        Happening::ExtraShip,
    ];
    let at = random_point(random).round();
    let happened = happenings.into_iter().filter(|_| random.chance(0.1));
    frame.events = happened
        .map(|happening| Event {
            happening,
            kind,
            at,
        })
        .collect();
    frame.outcome = [Outcome::Flying, Outcome::Won, Outcome::Lost][random.below(3)];
    frame.orb = [OrbState::Resting, OrbState::Attached, OrbState::Lifted][random.below(3)];
    frame.score = random.bits() as u32;
    frame.meltdown = random.chance(0.5).then(|| Ticks(random.below(3) as u32));
    frame.gravity = vec2(0.0, random.within(-100.0..100.0));
}

fn restless_frames(seed: u64) -> Vec<Frame> {
    let random = &mut Random(seed);
    let mut frame = Frame::default();
    let next = |tick| {
        frame.tick = Ticks(tick);
        change_rock(random, &mut frame);
        change_the_rest(random, &mut frame);
        frame.clone()
    };
    (0..120).map(next).collect()
}

#[track_caller]
fn assert_same_pose(a: (Vec2, Angle), b: (Vec2, Angle)) {
    let ((position_a, angle_a), (position_b, angle_b)) = (a, b);
    assert!((position_a - position_b).abs().max_element() <= 0.002);
    assert!((angle_a - angle_b).to_degrees().abs() <= 0.000_6);
}

#[test]
fn a_film_carries_changing_rock_joints_and_angles() {
    for seed in 0..20 {
        let frames = restless_frames(seed);
        let mut player = player(&frames);
        for live in &frames {
            assert!(player.clone().next_shows(live));
            let mut filmed = player.next().unwrap();
            let mut rocks = filmed.rocks.to_vec();
            for (a, b) in rocks.iter_mut().zip(&*live.rocks) {
                assert_same_pose((a.position, a.angle), (b.position, b.angle));
                (a.position, a.angle) = (b.position, b.angle);
            }
            for (a, b) in filmed.sprites.iter_mut().zip(&live.sprites) {
                assert_same_pose((a.position, a.angle), (b.position, b.angle));
                (a.position, a.angle) = (b.position, b.angle);
            }
            filmed.rocks = rocks.into();
            assert_eq!(&filmed, live, "seed {seed}");
        }
        assert_eq!(player.next(), None);
    }
}

#[test]
fn a_film_does_not_show_a_frame_that_differs_in_any_part() {
    fn with_rock(frame: &mut Frame, change: fn(&mut Rock)) {
        let mut rocks = frame.rocks.to_vec();
        change(&mut rocks[0]);
        frame.rocks = rocks.into();
    }
    let changes: [fn(&mut Frame); 9] = [
        |frame| frame.fuel += 1.0,
        |frame| frame.gravity.y += 1.0,
        |frame| frame.sprites[0].angle += Angle::degrees(0.01),
        |frame| frame.sprites[0].appearance.active = true,
        |frame| frame.joints[0].ends[1].anchor.x += 0.01,
        |frame| frame.rocks = Arc::default(),
        |frame| with_rock(frame, |rock| rock.position.y += 0.01),
        |frame| with_rock(frame, |rock| rock.shape = random_shape(&mut Random(0), 3)),
        |frame| {
            frame.events.push(Event {
                happening: Happening::Died,
                kind: Kind::Ship,
                at: Vec2::ZERO,
            });
        },
    ];
    let frames = restless_frames(1);
    // Rock is changing at the first of these ticks, and calm at the second.
    for tick in [45, 55] {
        let mut player = player(&frames);
        assert!(frames[..tick].iter().all(|live| player.next_shows(live)));
        for (index, change) in changes.iter().enumerate() {
            let mut other = frames[tick].clone();
            change(&mut other);
            assert!(!player.clone().next_shows(&other), "{index} at {tick}");
        }
    }
}

#[test]
fn rock_costs_a_film_only_its_changes() {
    let random = &mut Random(3);
    let mut rocks: Vec<Rock> = (0..200).map(|id| random_rock(random, id, 50)).collect();
    let mut frames = Vec::new();
    for tick in 0..600 {
        // One rock moves steadily throughout, and another is carved once.
        rocks[7].position.x = tick as f32 * 0.25;
        if tick == 300 {
            rocks[9].version += 1;
            rocks[9].shape = random_shape(random, 10);
        }
        frames.push(Frame {
            tick: Ticks(tick),
            rocks: rocks.clone().into(),
            ..Frame::default()
        });
    }
    let size = |frames: &[Frame]| film(frames).bytes(Tag::ROCKS).unwrap().len();
    let added = size(&frames) - size(&frames[..1]);
    assert!((80..200).contains(&added), "{added} bytes");

    let mut player = player(&frames);
    let [first, second] = [(); 2].map(|()| player.next().unwrap());
    assert!(Arc::ptr_eq(&first.rocks[7].shape, &second.rocks[7].shape));
}

#[test]
fn rows_may_gain_fields_without_a_new_format() {
    /// The rows that a reader of `READ` fields makes of a writer's `WRITTEN`.
    fn read_as<const WRITTEN: usize, const READ: usize>(
        rows: &[[i32; WRITTEN]],
    ) -> Vec<[i32; READ]> {
        let mut written = Tracks::<WRITTEN, 2>::default();
        let mut read = Tracks::<READ, 2>::default();
        let pass_on = |&row| {
            let mut out = Writer::default();
            written.follow(&[(7, row)]).write(&mut out);
            read.predict();
            let corrections = Corrections::read(&mut Reader::new(&out.bytes)).unwrap();
            read.correct(&corrections).unwrap();
            read.rows().next().unwrap().1
        };
        rows.iter().map(pass_on).collect()
    }
    let rows = [[1, 2, 3, 4], [2, 4, 3, -9], [3, 6, 0, 500], [3, 6, 0, 0]];
    assert_eq!(read_as::<4, 3>(&rows), rows.map(|[a, b, c, _]| [a, b, c]));
    assert_eq!(
        read_as::<4, 5>(&rows),
        rows.map(|[a, b, c, d]| [a, b, c, d, 0])
    );
}
