//! Replays, by all that their films hold.

use k14_app::files::read_replay;
use k14_game::{Frame, Input, Options, Outcome, Replay, Verdict};
use k14_geom::vec2;

use super::home;
use crate::commands::k14;
use crate::stored::add_to_digest;

pub fn describe_drawings(frame: &Frame) -> String {
    let shapes = frame.sprites.iter().flat_map(|it| frame.drawings.of(it.id));
    String::from_iter(shapes.map(|it| {
        let points = Vec::from_iter(it.points().map(|point| point.to_array()));
        let sizes = (it.radius(), it.width(), it.opacity());
        format!(
            "{:?} {points:.2?} {sizes:.2?} {:?} {}\n",
            it.form(),
            it.colour().0,
            it.shines()
        )
    }))
}

/// What release 2's frames held besides release 1's.
fn describe_frame(frame: &Frame) -> String {
    let words = (&frame.caption, &frame.reason, frame.loss());
    let mut text = format!("{:.2} {:.2?} {words:?}", frame.gravity, frame.health);
    for joint in &frame.joints {
        let ends = joint.ends.map(|end| (end.holder, end.anchor.to_array()));
        let rail = joint.rail.map(|it| it.to_array());
        text += &format!("{:.2?}", (joint.id, joint.kind, ends, joint.length, rail));
    }
    for rock in frame.rocks.iter() {
        let shape = &rock.shape;
        let sort = (shape.movement(), shape.is_brittle(), shape.is_ground());
        let degrees = rock.angle.to_degrees();
        text += &format!(
            "{} {} {:.2} {degrees:.2} {sort:?}",
            rock.id, rock.version, rock.position
        );
        text.extend(
            shape
                .rings()
                .iter()
                .flatten()
                .map(|point| format!("{point:.2}")),
        );
    }
    text + describe_drawings(frame).as_str()
}

fn describe_scenery(frame: &Frame) -> String {
    let it = &frame.scenery;
    let colours = [it.palette.rim, it.palette.rock, it.palette.sky].map(|colour| colour.0);
    let corners =
        [it.bounds.min, it.bounds.max, it.focus.min, it.focus.max].map(|point| point.to_array());
    let mut text = format!(
        "{:.2?}",
        (
            &it.name,
            &it.author,
            it.theme,
            it.dark,
            it.full_tank,
            it.wrap.period(),
            colours,
            corners
        )
    );
    for pedestal in &it.pedestals {
        text += &format!(
            "{:.2} {:.2}",
            pedestal.position,
            pedestal.angle.to_degrees()
        );
    }
    for model in it.kinds.iter().chain(it.placements.values()) {
        let colour = model.colour.map(|colour| colour.0);
        text += &format!(
            "{:.2?}",
            (
                model.look,
                colour,
                &model.link,
                model.link_number,
                model.mass
            )
        );
        text.extend(model.outline.iter().map(|point| format!("{point:.2}")));
    }
    for wind in &it.winds {
        text += &format!(
            "{:.2} {:?}",
            wind.push,
            [wind.on_for.0, wind.off_for.0, wind.delay.0]
        );
        text.extend(
            wind.outline
                .points()
                .iter()
                .map(|point| format!("{point:.2}")),
        );
    }
    text
}

fn digest_of(replay: &Replay) -> u32 {
    let mut digest = crc32fast::Hasher::new();
    digest.update(Input::write_script(&Vec::from_iter(replay.inputs())).as_bytes());
    digest.update(describe_scenery(&replay.film().next().unwrap()).as_bytes());
    for frame in replay.film() {
        add_to_digest(&mut digest, &frame, |kind| {
            replay.level().name_of(kind).into()
        });
        digest.update(describe_frame(&frame).as_bytes());
    }
    digest.finalize()
}

#[test]
fn replays_with_every_section() {
    let home = home();
    let read = |name: &str| read_replay(&home.path().join(format!("replays/{name}.k14r"))).unwrap();
    let opened = [
        "first-light",
        "forfeit",
        "landing",
        "show",
        "thinned",
        "workshop",
    ]
    .map(|name| {
        let replay = read(name);
        assert!(
            matches!(replay.verify(), Verdict::Same(_) | Verdict::OtherRules(2)),
            "{name}: raise RULES_REVISION"
        );
        let status = if k14_game::RULES_REVISION == 2 { 0 } else { 3 };
        k14(&home, &format!("verify replays/{name}.k14r"), status);
        assert_eq!(replay.level_error(), None);
        let end = replay.film().last().unwrap();
        (end.tick.0, end.outcome, digest_of(&replay))
    });
    assert_eq!(
        opened,
        [
            (613, Outcome::Won, 2_218_177_924),
            (21, Outcome::Lost, 1_990_261_675),
            (70, Outcome::Flying, 3_708_080_795),
            (90, Outcome::Won, 2_151_340_719),
            (130, Outcome::Flying, 2_893_846_319),
            (2180, Outcome::Won, 629_149_434)
        ]
    );

    let options = Options::default()
        .seed(7)
        .planet_number(3)
        .unlimited_ships(true)
        .carrying_over(2, 50, 400.0);
    assert_eq!(
        read("thinned").options(),
        options.start_at(vec2(12.0, 6.0)).reverse_gravity(true)
    );
}
