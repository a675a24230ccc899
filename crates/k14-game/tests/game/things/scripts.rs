//! What format 2 gives to scripts.

use super::*;

const MACHINE: &str = "rock id = 'arm', loose = true, @box(-3, 4.8, 3, 5.2)
    joint id = 'pin', kind = 'hinge', a = 'arm'
    crate id = 'box', @at(0, 9, 0)
    joint id = 'cord', kind = 'rope', a = 'box', to = @(0, 12)
    rock id = 'wall', brittle = true, @box(6, 0, 9, 4)
    door id = 'gate', slide = @v(0, 4), @box(-8, 0, -7, 4)";

/// A script that stands at the wall's top left corner does `first` in the first tick, and `later` after two seconds.
fn run(first: &str, later: &str, test: impl Fn(&mut Stage)) {
    let source =
        format!("fn step() {{ if now() == 1 {{ {first} }} if now() == 121 {{ {later} }} }}");
    stage(
        2.0,
        &format!("{MACHINE}\nmind @at(5.99, 4.01, 0)\nkind name = 'mind', source = '{source}'"),
        |it| test(it.play("122")),
    );
}

#[test]
fn it_drives_reads_and_snaps_joints() {
    let later = r#"print(round(travel("pin"))); print(round(angle(find("Arm")))); print(round(travel("cord")));
        print(snap("cord")); print(snap("cord")); print(travel("cord") == ());"#;
    run(
        r#"print(drive("pin", 20)); print(drive("cord", 1));"#,
        &later.replace('\n', ""),
        |it| {
            assert_eq!(
                it.said(),
                [
                    "true", "false", "40.0", "40.0", "3.0", "true", "false", "true"
                ]
            );
            assert_eq!(it.count(Kind::Rock, Snapped), 1);
        },
    );
    run(r#"drive("pin", 20, 0);"#, "", |it| {
        assert_near(it.turned("arm"), 0.0, 0.01)
    });
}

#[test]
fn it_finds_pushes_and_destroys_things_by_id() {
    let first = r#"print(kind(find("box"))); print(find("wall") == ()); kill(find("arm"));"#;
    run(
        first,
        r#"print(find("arm") == ()); push(find("box"), direction(angle()) * 122);"#,
        |it| {
            assert_eq!(it.said(), ["crate", "true", "true"]);
            assert!(!it.has("arm") && it.joints() == 1);
            assert_near(it.velocity("box").y, 1.87, 0.1);
        },
    );
}

#[test]
fn it_carves_blasts_opens_doors_and_shows_health() {
    let quarter_disc = |radius: f32| 0.25 * std::f32::consts::PI * radius * radius;
    run(
        r#"carve(position(), 2); open("gate", 3); show_health(0.5);"#,
        "",
        |it| {
            assert_near(it.thing("wall").area, 12.0 - quarter_disc(2.0), 0.15);
            assert_at(it.place("gate"), -7.5, 6.0, 0.01);
            assert_eq!(it.frame().health, Some(0.5));
            assert_at(it.play("120").place("gate"), -7.5, 2.0, 0.01);
        },
    );
    run(
        "blast(position()); show_health(7);",
        "show_health(0);",
        |it| {
            assert_near(it.thing("wall").area, 12.0 - quarter_disc(3.0), 0.25);
            assert_eq!(it.frame().health, None);
        },
    );
}

#[test]
fn it_feels_blasts_loads_and_the_speed_of_a_hit() {
    let source = "fn step() { if blasted() { print(now()); } if now() == 200 { print(round(load())); blast(position()); } } \
        fn hit_entity(hit) { if now() < 70 { print(`${hit.kind} ${hit.category} ${round(hit.speed)}`); } }";
    let scene = format!(
        "scales on = @(0, 0)\ncrate mass = 3, @at(0, 2.5, 0)
        kind name = 'scales', outline = [[-1, 0], [1, 0], [1, 1], [-1, 1]], source = '{source}'"
    );
    stage(2.0, &scene, |it| {
        assert_eq!(it.play("210").said(), ["crate 129 2.0", "3.0", "201"])
    });
}

#[test]
fn it_makes_the_new_kinds_and_sees_loose_things_as_category_128() {
    let first = r#"for name in ["crate", "barrel", "pad", "drone"] { this.y = (this.y ?? 0) + 3; create(name, position() + direction(angle()) * this.y); } print(peek(position(), 0, 360, 9, 128).map(|it| it.kind));"#;
    run(first, "", |it| {
        assert_eq!(it.said(), [r#"["crate", "rock", "barrel", "crate"]"#])
    });
}

#[test]
fn a_wrong_call_stops_the_script_and_says_why() {
    for (call, words) in [
        (r#"find("boks")"#, "box"),
        (r#"drive("box", 1)"#, "not a joint"),
        (r#"drive("pin", 0.0 / 0.0)"#, "stopped"),
        (r#"drive("pin", 1, -1)"#, "stopped"),
        (r#"open("box", 1)"#, "not a door"),
        ("carve(position(), 21)", "at most 20"),
        ("blast(vec(1e30, 0))", "not a place"),
    ] {
        run(call, "", |it| {
            assert!(
                matches!(it.said()[..], [text] if text.contains(words)),
                "{:?}",
                it.said()
            )
        });
    }
}

#[test]
fn a_blast_at_the_point_of_a_hit_is_not_shielded_by_what_was_hit() {
    let bomb = "bomb @at(0, 3, 0)\nturret id = 'gun', range = 1, @at(2, 2.5, 0)
        kind name = 'bomb', radius = 0.2, movement = 'free', source = 'fn hit_surface(hit) { blast(hit.point); } fn hit_entity(hit) { blast(hit.point); }'";
    for floor in [
        "rock @box(-1, 0, 1, 2)",
        "door id = 'floor', slide = [0, 1], @box(-1, 0, 1, 2)",
    ] {
        stage(2.0, &format!("{bomb}\n{floor}"), |it| {
            assert!(!it.play("90").has("gun"))
        });
    }
}
