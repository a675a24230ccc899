//! A scene astride the seam behaves as it does in mid-world.

use k14_physics::geom::{Pose, Ray, Wrap};

use crate::*;

/// An event, without where it happened.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Happening {
    has_begun: bool,
    bodies: [BodyId; 2],
}

/// Plays one scene round x = `middle`. Returns its events, and where its bodies end as seen from
/// there.
fn play(middle: f32) -> (Vec<Happening>, Vec<Vec2>) {
    let wrap = Wrap::new(-32.0, 64.0).unwrap();
    let mut world = Simulation::new(Settings::new(vec2(0.0, -10.0)).wrap(wrap)).unwrap();
    let ground: Vec<Vec2> = (-8..=8).map(|i| vec2(4.0 * i as f32, 0.0)).collect();
    world.add(
        fixed(0.0, 0.0),
        ColliderDef::chain_round_world(&Chain::new(&ground).unwrap()),
    );
    let tug = world.add(
        free(middle - 1.0, 0.5).velocity(vec2(5.0, 0.0)),
        rect(0.5, 0.5).friction(0.05),
    );
    let load = world.add(
        free(middle - 4.0, 0.5).velocity(vec2(5.0, 0.0)),
        circle(0.5),
    );
    world.add_joint(JointDef::rod(tug, load, 3.0)).unwrap();
    world.add(free(middle + 2.0, 0.5), rect(0.5, 0.5));
    world.add(fixed(middle - 1.0, 5.0), rect(0.25, 1.0));
    world.add(
        free(middle + 7.0, 5.0)
            .velocity(vec2(-200.0, 0.0))
            .gravity_scale(0.0)
            .bullet(),
        circle(0.125).restitution(0.01),
    );
    let seen = world.raycast(
        Ray::new(vec2(middle + 5.0, 5.5), vec2(middle - 5.0, 5.5)),
        Categories::ALL,
    );
    assert_near(seen.unwrap().hit.fraction, 0.575, 1e-5);

    let mut events = Vec::new();
    for _ in 0..120 {
        let first_of_step = events.len();
        for event in world.run(1) {
            let (Event::Began(touch) | Event::Ended(touch)) = event else {
                continue;
            };
            events.push(Happening {
                has_begun: matches!(event, Event::Began(_)),
                bodies: touch.parties.map(|party| party.body),
            });
        }
        events[first_of_step..].sort();
    }
    assert!(
        world
            .bodies()
            .all(|(_, body)| (-32.0..32.0).contains(&body.center_of_mass().x))
    );
    (
        events,
        world
            .bodies()
            .skip(1)
            .map(|(_, body)| wrap.offset(vec2(middle, 0.0), body.position()))
            .collect(),
    )
}

#[test]
fn the_seam_changes_neither_events_nor_motion() {
    let (events, places) = play(0.0);
    let (seam_events, seam_places) = play(32.0);
    assert!(events.len() >= 6 && places[0].x > 1.0);
    assert_eq!(events, seam_events);
    for (place, on_seam) in places.into_iter().zip(seam_places) {
        assert_near(place.distance(on_seam), 0.0, 0.01);
    }
}

#[test]
fn things_too_wide_to_wrap_are_refused() {
    let mut world = forty_metres_round();
    let [a, b] = [0.0, 5.0].map(|x| world.add_body(free(x, 0.0)).unwrap());
    assert!(matches!(
        world.add_collider(a, rect(6.0, 1.0)),
        Err(Error::TooWide { .. })
    ));
    assert!(matches!(
        world.add_joint(JointDef::rod(a, b, 10.0)),
        Err(Error::TooWide { .. })
    ));
}

fn forty_metres_round() -> Simulation {
    let wrap = Wrap::new(0.0, 40.0).unwrap();
    Simulation::new(Settings::new(Vec2::ZERO).wrap(wrap)).unwrap()
}

#[test]
fn overlaps_are_found_across_the_seam() {
    let mut world = forty_metres_round();
    let ball = world.add(free(39.5, 0.0), circle(1.0));
    let probe = Shape::circle(1.0).unwrap();
    assert_eq!(
        world.containing(vec2(0.4, 0.0), Categories::ALL)[0].body,
        ball
    );
    assert_eq!(world.containing(vec2(0.6, 0.0), Categories::ALL), []);
    let counts = [1.4, 1.6].map(|x| {
        world
            .overlapping(&probe, Pose::at(x, 0.0), Categories::ALL)
            .len()
    });
    assert_eq!(counts, [1, 0]);
}

#[test]
fn a_body_goes_at_most_an_eighth_of_the_way_round_in_a_step() {
    let mut world = forty_metres_round();
    let ball = world.add(free(1.0, 0.0).velocity(Vec2::splat(6000.0)), circle(0.5));
    world.run(1);
    assert_near(world.at(ball).x, 6.0, 1e-3);
    assert_near(world.at(ball).y, 100.0, 1e-3);
}
