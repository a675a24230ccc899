//! What a script puts inside fixed rock.

use super::*;

fn at_tick_10(gravity: f32, scene: &str, calls: &str, test: impl Fn(&mut Stage)) {
    let source = format!("fn step() {{ if now() == 10 {{ {calls} }} }}");
    stage(gravity, &format!("{scene}\n{}", mind(&source)), test);
}

#[test]
fn a_ship_crashes_in_the_ground_and_in_plain_or_brittle_rock() {
    let scene = "rock @box(-8, 4, -4, 8)\nrock brittle = true, @box(4, -1, 8, 8)";
    for place in ["0, -1", "-6, 6", "6, 6"] {
        at_tick_10(
            2.0,
            scene,
            &format!("set_position(ship(), spot({place}));"),
            |it| {
                assert_eq!(it.play("20").when(Kind::Ship, Died), [10]);
            },
        );
    }
}

#[test]
fn a_ship_that_is_buried_by_start_crashes_in_the_first_tick() {
    stage(
        2.0,
        &mind("fn start() { set_position(ship(), spot(0, -1)); }"),
        |it| {
            assert_eq!(it.play("5").when(Kind::Ship, Died), [1]);
        },
    );
}

#[test]
fn a_carried_orb_crashes_and_nothing_is_won_under_the_planet() {
    // At the first, the ship is in the open and only the orb is in the rock.
    for height in [1.5, -500.0] {
        let source = format!(
            "fn step() {{ if now() == 200 {{ set_position(ship(), spot(0, {height:?})); }} }}"
        );
        let scene = format!("ship @at(9, 3, 0)\norb on = @(9, 0)\n{}", mind(&source));
        let mut it = Stage::new(Setting::Open, 0.0, &scene);
        assert_eq!(
            it.climb(0.5, Input::BEAM, 199).frame().orb,
            OrbState::Lifted
        );
        it.play("20 beam").check_replay();
        assert_eq!(it.when(Kind::Orb, Died), [200]);
        assert_eq!((it.deaths(), it.game.outcome()), (1, Outcome::Flying));
    }
}

#[test]
fn free_things_are_crushed_whether_moved_made_or_moving_themselves() {
    let scene = "crate id = 'box', on = @(-8, 0)\nbarrel id = 'keg', on = @(-5, 0)
        rock id = 'slab', loose = true, @box(-2, 0, -1, 1)\nmole id = 'mole', @at(3, 0.5, 0)
        kind name = 'mole', radius = 0.3, movement = 'free', source = 'fn hear(message) { set_position(message.value); }'";
    let calls = r#"for id in ["box", "keg", "slab"] { set_position(find(id), position(find(id)) + offset(spot(0, 1.5), spot(0, 0))); }
        send(find("mole"), "dig", spot(3, -1)); create("crate", spot(8, -1));"#;
    at_tick_10(2.0, scene, calls, |it| {
        it.play("30");
        assert_eq!(
            ["box", "keg", "slab", "mole"].map(|id| it.has(id)),
            [false; 4]
        );
        assert_eq!(it.when(Kind::Crate, Died), [10, 10]);
        assert_eq!(it.count(Kind::Barrel, Exploded), 1);
        assert_eq!(it.when(Kind::Rock, Crumbled), [10]);
    });
}

#[test]
fn what_is_fixed_or_jointed_or_passes_through_rock_or_is_moved_on_is_spared() {
    let scene = "crate id = 'box', on = @(-8, 0)\ncrate id = 'hung', @at(-4, 5, 0)\nturret id = 'gun', range = 1, on = @(0, 0)
        ghost id = 'ghost', @at(3, 5, 0)
        kind name = 'ghost', radius = 0.3, movement = 'free', mask = 2, source = 'fn step() {}'";
    let calls = r#"for id in ["box", "hung", "gun", "ghost"] { set_position(find(id), spot(0, -1)); }
        set_position(find("box"), spot(8, 3)); fasten("hinge", find("hung"), #{});"#;
    at_tick_10(2.0, scene, calls, |it| {
        it.play("30");
        assert_eq!(
            ["box", "hung", "gun", "ghost"].map(|id| it.has(id)),
            [true; 4]
        );
    });
}
