//! The editor works out for itself where things are. The level reader is its twin.

use k14_app::editor::edits::{self, Clipping};
use k14_app::editor::{Body, Document, Group, Layout, Selection};
use k14_game::Level;
use k14_geom::{Angle, vec2};

use super::{EVERYTHING, edited, part};

fn layout_of(text: &str) -> Layout {
    Layout::of(Document::new(text.into()).unwrap().draft().clone())
}

#[test]
fn every_entity_is_shown_where_the_game_puts_it() {
    let mut compared = 0;
    for level in Level::campaign()
        .iter()
        .chain([&Level::parse(EVERYTHING).unwrap()])
    {
        let layout = layout_of(level.text());
        assert_eq!(layout.wrap, level.planet().wrap(), "{}", level.name());
        assert!(
            (layout.sky - level.planet().bounds().max.y).abs() < 1e-3,
            "{}",
            level.name()
        );
        for (index, placement) in level.entities().iter().enumerate() {
            let Body::Thing(thing) = &layout.item(part(Group::Entity, index)).unwrap().body else {
                continue;
            };
            let which = format!("{}, entity {index}", level.name());
            assert!(
                layout
                    .wrap
                    .offset(thing.pose.position, placement.pose.position)
                    .length()
                    < 2e-3,
                "{which}"
            );
            assert!(
                thing
                    .pose
                    .rotation
                    .y_axis()
                    .distance(placement.pose.rotation.y_axis())
                    < 2e-3,
                "{which}"
            );
            let figures = |cone: k14_geom::Cone| (cone.fov(), cone.range());
            assert_eq!(
                thing.coverage.map(figures),
                placement.coverage().map(figures),
                "{which}"
            );
            compared += 1;
        }
    }
    assert!(compared > 300);
}

#[test]
fn solid_is_what_the_game_calls_solid() {
    let mut rng = fastrand::Rng::with_seed(1);
    for level in Level::campaign() {
        let (layout, bounds) = (
            layout_of(level.text()),
            level.planet().bounds().inflated(40.0),
        );
        for _ in 0..200 {
            let point = bounds.min + bounds.size() * vec2(rng.f32(), rng.f32());
            assert_eq!(
                layout.edges.is_solid(point),
                level.planet().is_solid(point),
                "{} at {point}",
                level.name()
            );
        }
    }
}

#[test]
fn moving_everything_moves_the_whole_planet() {
    let by = vec2(3.5, -0.5);
    for level in Level::campaign() {
        let text = edited(level.text(), |draft, layout| {
            edits::shift(draft, layout, &layout.everything(), by)
        });
        let scripts = |name: &str| Ok(level.scripts().find(|it| it.0 == name).unwrap().1.into());
        let moved = Level::parse_with(&text, scripts).unwrap();
        for (old, new) in level.entities().iter().zip(moved.entities()) {
            let gone = level
                .planet()
                .wrap()
                .offset(old.pose.position + by, new.pose.position);
            // At a very corner, rounding chooses the edge to stand on.
            assert!(
                gone.length() < 0.5,
                "{}: {:?} is {gone} out",
                level.name(),
                old.kind
            );
        }
        assert_eq!(text.lines().count(), level.text().lines().count());
    }
}

#[test]
fn a_rock_takes_its_rider_and_its_joints_with_it() {
    let [plank, lift] = [0, 2].map(|it| part(Group::Rock, it));
    let moved = edited(EVERYTHING, |draft, layout| {
        edits::shift(
            draft,
            layout,
            &[plank.into(), lift.into()].into(),
            vec2(0.0, 1.0),
        )
    });
    for expected in [
        "at = [10.5, -9.5]",
        "at = [13.5, -9], to = [13.5, -5]",
        "every = 4, on = [36, -9]",
    ] {
        assert!(moved.contains(expected), "{expected} in\n{moved}");
    }
}

#[test]
fn turning_a_door_turns_its_slide_and_a_turret_turns_where_it_stands() {
    let turned = |index| {
        let selection = Selection::from([part(Group::Entity, index).into()]);
        edited(EVERYTHING, |draft, layout| {
            edits::turn(draft, layout, &selection, Angle::degrees(90.0))
        })
    };
    assert!(turned(5).contains(
        "slide = [-2, 0], outline = [[27.5, -19.5], [27.5, -18.5], [29.5, -18.5], [29.5, -19.5]]"
    ));
    assert_eq!(
        turned(10),
        EVERYTHING.replace("on = [36, -10] }", "on = [36, -10], angle = 90 }")
    );
}

#[test]
fn a_copy_is_linked_and_jointed_to_copies() {
    let copied = [
        part(Group::Rock, 0),
        part(Group::Entity, 0),
        part(Group::Entity, 5),
        part(Group::Entity, 6),
    ];
    let text = edited(EVERYTHING, |draft, layout| {
        Clipping::of(layout, &copied.map(Into::into).into()).paste(draft, vec2(2.0, 0.0));
    });
    for expected in [
        "id = \"plank-1\"",
        "\"rope\", id = \"stay-1\", a = \"plank-1\"",
        "id = \"scale-1\", opens = \"gate-1\"",
    ] {
        assert!(text.contains(expected), "{expected} in\n{text}");
    }
    assert_eq!(
        Level::parse(&text).unwrap().entities().len(),
        13,
        "there is no second ship"
    );
}

#[test]
fn an_id_is_renamed_everywhere_and_joints_go_with_what_they_hold() {
    let renamed = edited(EVERYTHING, |draft, _| {
        edits::set(draft, part(Group::Entity, 2), "id", Some("chest".into()))
    });
    assert_eq!(renamed, EVERYTHING.replace("\"box\"", "\"chest\""));
    let deleted = edited(EVERYTHING, |draft, _| {
        edits::remove(draft, &[part(Group::Rock, 5).into()].into()).unwrap()
    });
    let is_left = |line: &&str| !line.contains("boulder #15");
    assert!(
        deleted.lines().eq(EVERYTHING.lines().filter(is_left)),
        "{deleted}"
    );
}
