//! The most that a level may hold.

use k14_game::world::Movement;

use super::*;

/// A planet 2 km wide, with a line for each of `count` places in rows of 200.
fn crowded(
    count: usize,
    spacing: f32,
    line: impl Fn(usize, f32, f32) -> String,
    rest: &str,
) -> Stage {
    let place = |index: usize| {
        line(
            index,
            30.0 + spacing * (index % 200) as f32,
            spacing * (index / 200) as f32,
        )
    };
    let scene = Vec::from_iter((0..count).map(place).chain([rest.into()])).join("\n");
    let text = Setting::Open
        .text(2.0, &scene)
        .replace("[40, 0]]", "[2000, 0]]");
    Stage::of(Setting::Open, &text)
}

#[test]
fn a_thousand_each_of_crates_rocks_joints_and_riders_play_with_none_lost() {
    let line = |index, x: f32, y: f32| {
        format!(
            "rock id = 'r{index}', loose = true, @box({x}, {}, {}, {})\ncrate id = 'c{index}', @at({x}, {}, 0)
            joint kind = 'rope', a = 'r{index}', b = 'c{index}'\npad on = @({}, {})",
            y + 0.1, x + 3.0, y + 0.6, y + 2.0, x + 1.5, y + 0.6
        )
    };
    let mut it = crowded(1000, 4.0, line, "");
    it.shoot(1);
    assert_eq!(
        (it.game.things().count(), it.joints(), it.said().len()),
        (2000, 1000, 0)
    );
}

#[test]
fn a_chain_of_a_thousand_barrels_runs_to_its_end_through_brittle_rock() {
    let line = |_, x: f32, y: f32| {
        let rock = format!(
            "rock brittle = true, @box({}, {}, {}, {})",
            x + 0.5,
            y,
            x + 0.9,
            y + 1.3
        );
        format!("barrel @at({x}, {}, 0)\n{rock}", y + 0.5)
    };
    let fuses = [29, 99, 169, 239]
        .map(|x| format!("fuse @at({x}, 8, 0)"))
        .join("\n");
    let rest = format!(
        "{fuses}\nkind name = 'fuse', source = 'fn step() {{ if now() == 1 {{ blast(position()); }} }}'"
    );
    let mut it = crowded(1000, 1.4, line, &rest);
    it.play("400");
    // A few may be thrown clear before they are lit.
    assert!(
        it.count(Kind::Barrel, Exploded) > 950,
        "{}",
        it.count(Kind::Barrel, Exploded)
    );
    assert!(it.brittle(Movement::Free).len() <= 150);
}

#[test]
fn past_150_pieces_the_oldest_rubble_turns_to_dust() {
    let line = |_, x: f32, _| format!("rock brittle = true, @box({x}, 0, {}, 2)", x + 0.4);
    let saw = "saw @at(30.2, 2.5, 0)
        kind name = 'saw', source = 'fn step() { if now() <= 200 { carve(position() + vec(2 * now() - 2, -1.7), 0.3); } }'";
    let mut it = crowded(200, 2.0, line, saw);
    assert_eq!(it.play("210").count(Kind::Rock, CameLoose), 200);
    let frame = it.frame();
    let rubble = Vec::from_iter(
        frame
            .rocks
            .iter()
            .filter(|it| it.shape.movement() == Movement::Free),
    );
    assert_eq!(rubble.len(), 150);
    assert_near(rubble[0].position.x, 150.2, 1.0);
}

#[test]
fn harm_to_a_pile_of_rocks_waits_its_turn() {
    let line = |_, _, _| "rock brittle = true, @box(-9, 2, 9, 5)".into();
    let saw = "saw @at(-9, 5.01, 0)
        kind name = 'saw', source = 'fn step() { carve(position() + vec(0.1 * now(), 0), 0.3); }'";
    let mut it = crowded(1000, 0.0, line, saw);
    let bites = it.play("12").count(Kind::Rock, Crumbled);
    assert!((2..=6).contains(&bites), "{bites}");
}

#[test]
fn a_script_may_blast_carve_and_drive_in_every_tick() {
    let source = r#"fn step() { let at = position() + vec(random() * 20, -random() * 9); blast(at); carve(at, 1); drive("pin", random() * 3600 - 1800, 1e9); }"#;
    let scene = format!(
        "rock brittle = true, @box(-9, 0, 9, 9)\nrock id = 'arm', loose = true, @box(-3, 12, 3, 12.4)
        joint id = 'pin', kind = 'hinge', a = 'arm'\ncrate @at(1, 14, 0)\nmind @at(-10, 10, 0)\nkind name = 'mind', source = '{source}'"
    );
    let mut it = Stage::new(Setting::Seam, 2.0, &scene);
    assert_eq!(it.play("300").said(), [""; 0]);
    assert_eq!(it.count(Kind::Custom(0), Exploded), 300);
    assert!(
        it.game
            .world()
            .entities()
            .all(|(_, it)| it.pose.is_finite())
    );
    it.check_replay();
}
