use crate::Happening::*;
use crate::*;

#[test]
fn the_ship_thrusts_turns_and_burns_as_specified() {
    let mut game = game(0.0, &with_ship(5.0, 3.0, ""), "");
    play(&mut game, "60 thrust");
    assert_near(game.ship().unwrap().velocity.y, 7.90, 0.02);
    assert_near(game.frame().fuel, 987.5, 0.01);
    play(&mut game, "19 left beam");
    assert_near(
        sprite(&game, Kind::Ship).angle.to_degrees(),
        19.0 * 360.0 / 76.8,
        0.01,
    );
    assert_near(game.frame().fuel, 987.5 - 17.0 * 19.0 / 60.0, 0.01);
}

#[test]
fn without_fuel_neither_engine_nor_beam_works() {
    let mut game = game(0.0, OVER_THE_ORB, "fuel = 0");
    play(&mut game, "30 thrust beam");
    assert_eq!(
        (game.ship().unwrap().velocity, game.frame().orb),
        (Vec2::ZERO, OrbState::Resting)
    );
}

#[test]
fn the_gun_fires_once_a_press_four_at_a_time_and_not_with_the_beam_on() {
    let shots = |script: &str| {
        ticks_of(
            &play(&mut game(0.0, &with_ship(5.0, 1.0, ""), "sky = 50"), script),
            Kind::Ship,
            Fired,
        )
    };
    assert_eq!(shots("50 fire"), [1]);
    assert_eq!(
        shots(&("1 fire;1;".repeat(6) + "62;1 fire")),
        [1, 3, 5, 7, 75]
    );
    assert_eq!(shots("1 fire beam;1"), [0; 0]);
}

#[test]
fn the_orb_is_attached_then_lifted_then_carried_out() {
    let mut game = game(1.0, OVER_THE_ORB, "");
    for (script, state) in [
        ("2 beam", OrbState::Attached),
        ("1", OrbState::Resting),
        ("10 beam thrust", OrbState::Attached),
    ] {
        play(&mut game, script);
        assert_eq!(
            (game.frame().orb, sprite(&game, Kind::Orb).position),
            (state, Vec2::new(20.0, 1.0))
        );
    }
    play(&mut game, "30 beam thrust;10");
    assert_eq!(game.frame().orb, OrbState::Lifted);
    play(&mut game, "300 thrust");
    assert_eq!((game.outcome(), game.frame().score), (Outcome::Won, 2000));
}

#[test]
fn rock_between_stops_the_beam() {
    let mut game = game(
        0.0,
        OVER_THE_ORB,
        "[[rock]]\noutline = [[18, 1.8], [22, 1.8], [20, 2]]",
    );
    play(&mut game, "5 beam");
    assert_eq!(game.frame().orb, OrbState::Resting);
}

#[test]
fn the_orb_is_towed_across_the_seam_with_the_rod_intact() {
    let mut game = game(
        0.0,
        "{kind = 'ship', at = [52, 5], angle = -90}, {kind = 'orb', at = [50, 5.5]}",
        "",
    );
    play(&mut game, "40 thrust beam");
    let (wrap, mut ticks_astride) = (game.level().planet().wrap(), 0);
    for _ in 0..150 {
        game.tick(Input::THRUST);
        let [ship, orb] = [Kind::Ship, Kind::Orb].map(|kind| sprite(&game, kind).position);
        assert_near(wrap.offset(ship, orb).length(), 2.5, 0.002);
        ticks_astride += u32::from(ship.distance(orb) > 70.0);
    }
    assert!(
        ticks_astride > 5
            && sprite(&game, Kind::Orb).position.x < 0.0
            && game.frame().ships_lost == 0
    );
}

#[test]
fn a_turret_holds_fire_behind_rock_and_sees_across_the_seam() {
    let wall = "[[rock]]\noutline = [[12, 0], [13, 0], [13, 9], [12, 9]]";
    for (ship_x, turret_x, rest, expected) in [
        (8.0, 15, "", vec![61, 181]),
        (8.0, 15, wall, vec![]),
        (57.0, -16, "", vec![61, 181]),
        (0.0, 15, "", vec![]),
    ] {
        let mut game = game(
            0.0,
            &with_ship(
                ship_x,
                5.0,
                &format!("{{kind = 'turret', on = [{turret_x}, 0]}}"),
            ),
            rest,
        );
        assert_eq!(
            ticks_of(&play(&mut game, "290 beam"), Kind::Turret, Fired),
            expected
        );
        assert_eq!(game.frame().ships_lost, 0, "the shield stops bullets");
        play(&mut game, "100");
        assert_eq!(game.frame().ships_lost, u32::from(!expected.is_empty()));
    }
}

#[test]
fn a_laser_passes_fuel_and_the_orb_and_stops_at_the_ship_even_across_the_seam() {
    let entities = "{kind = 'ship', at = [-15, 5]}, {kind = 'orb', at = [59, 5]}, {kind = 'fuel', at = [57, 5]}, {kind = 'laser', at = [55, 5], angle = -90}";
    let mut game = game(0.0, entities, "");
    assert_eq!(ticks_of(&play(&mut game, "1 beam"), Kind::Ship, Died), [1]);
    assert_near(sprite(&game, Kind::Laser).appearance.line.x, 9.75, 0.01);
    play(&mut game, "1");
    assert_near(sprite(&game, Kind::Laser).appearance.line.x, 40.0, 0.01);
    assert!(game.frame().find(Kind::Fuel).is_some() && game.frame().find(Kind::Orb).is_some());
}

#[test]
fn a_death_costs_one_ship_however_many_things_hit() {
    let lasers = "{kind = 'laser', on = [5, 0], on_for = 1, off_for = 99}, {kind = 'laser', at = [1, 3], angle = -90, on_for = 1, off_for = 99}";
    let mut game = game(0.0, &with_ship(5.0, 3.0, lasers), "");
    assert_eq!(
        ticks_of(&play(&mut game, "200"), Kind::Ship, Respawned),
        [109]
    );
    assert_eq!((game.frame().ships, game.frame().ships_lost), (3, 1));
}

#[test]
fn the_last_ship_loses_the_planet() {
    let mut game = game(5.0, &with_ship(5.0, 1.0, ""), "");
    assert_eq!(ticks_of(&play(&mut game, "900"), Kind::Ship, Died).len(), 4);
    assert_eq!(game.outcome(), Outcome::Lost);
}

#[test]
fn fuel_is_taken_from_above_or_shot() {
    let mut taken = game(
        0.0,
        &with_ship(5.0, 2.5, "{kind = 'fuel', on = [5, 0]}"),
        "",
    );
    play(&mut taken, "48 beam");
    assert_near(taken.frame().fuel, 1000.0 + 286.0 - 13.6, 0.05);
    let mut shot = game(
        0.0,
        &with_ship(
            5.0,
            2.5,
            "{kind = 'fuel', at = [5, 7]}, {kind = 'turret', at = [5, 10]}",
        ),
        "",
    );
    play(&mut shot, "1 fire;40;1 fire;60");
    assert_eq!(
        [&taken, &shot].map(|game| (game.frame().score, game.frame().find(Kind::Fuel).is_some())),
        [(300, false), (900, false)]
    );
}

#[test]
fn a_door_opens_for_its_time_after_its_switch_is_shot() {
    let door = "{kind = 'switch', at = [5, 6], opens = 'A'}, {kind = 'door', id = 'a', outline = [[10, 0], [11, 0], [11, 4], [10, 4]], slide = [0, -4]}";
    let mut game = game(0.0, &with_ship(5.0, 3.0, door), "");
    let shot_at = ticks_of(&play(&mut game, "1 fire;99"), Kind::Switch, Activated)[0];
    for (script, height) in [
        (format!("{}", shot_at + 458 - 100), -2.0),
        ("60".into(), 2.0),
    ] {
        play(&mut game, &script);
        assert_near(sprite(&game, Kind::Door).position.y, height, 1e-4);
    }
}

#[test]
fn the_reactor_silences_turrets_and_melts_down_at_the_fifteenth_hit() {
    let mut game = game(
        0.0,
        &with_ship(
            5.0,
            3.0,
            "{kind = 'reactor', at = [5, 6]}, {kind = 'turret', on = [9, 0]}",
        ),
        "",
    );
    assert_eq!(
        ticks_of(
            &play(&mut game, &"1 fire;19;".repeat(14)),
            Kind::Turret,
            Fired
        ),
        [0; 0]
    );
    assert_eq!(game.frame().meltdown, None);
    play(&mut game, "1 fire;590");
    assert_eq!(
        (game.outcome(), game.frame().meltdown.is_some()),
        (Outcome::Flying, true)
    );
    play(&mut game, "30");
    assert_eq!((game.outcome(), game.frame().ships), (Outcome::Lost, 3));
}

#[test]
fn escaping_a_meltdown_pays_a_bonus_and_can_earn_a_ship() {
    let level = Level::parse(&text(
        0.0,
        &format!("{OVER_THE_ORB}, {{kind = 'reactor', at = [17, 3]}}"),
        "",
    ))
    .unwrap();
    let mut game = Game::new(
        &level,
        Options::default()
            .planet_number(3)
            .carrying_over(2, 6000, 500.0),
    );
    play(
        &mut game,
        &format!(
            "19 left;{}19 right;300 thrust beam",
            "1 fire;19;".repeat(15)
        ),
    );
    assert_eq!(
        (game.outcome(), game.frame().score, game.frame().ships),
        (Outcome::Won, 6000 + 2800 + 2000, 3)
    );
}

#[test]
fn leaving_without_the_orb_restarts_the_planet() {
    let mut game = game(
        0.0,
        &with_ship(5.0, 3.0, "{kind = 'fuel', at = [5, 7]}"),
        "",
    );
    assert_eq!(
        ticks_of(
            &play(&mut game, "1 fire;30;60 thrust;100"),
            Kind::Ship,
            Restarted
        )
        .len(),
        1
    );
    assert!(
        (game.frame().score, game.frame().fuel) == (0, 1000.0)
            && game.frame().find(Kind::Fuel).is_some()
    );
}

#[test]
fn a_checkpoint_passed_with_the_orb_brings_both_back() {
    let mut game = game(
        0.0,
        &format!("{OVER_THE_ORB}, {{kind = 'checkpoint', at = [22, 8]}}"),
        "[[rock]]\noutline = [[10, 13], [30, 13], [20, 14]]",
    );
    let died_at = ticks_of(&play(&mut game, "60 thrust beam;120"), Kind::Orb, Died)[0];
    play(&mut game, &(died_at + 110 - 180).to_string());
    assert_eq!(
        (game.frame().orb, sprite(&game, Kind::Ship).position),
        (OrbState::Lifted, Vec2::new(22.0, 8.0))
    );
}

#[test]
fn under_reversed_gravity_the_orb_falls_upward_too() {
    let mut game = Game::new(
        &Level::parse(&text(1.0, OVER_THE_ORB, "")).unwrap(),
        Options::default().reverse_gravity(true),
    );
    play(&mut game, "70 beam");
    let before = game.ship().unwrap().velocity.y;
    play(&mut game, "60");
    assert_eq!(game.frame().orb, OrbState::Lifted);
    assert_near(game.ship().unwrap().velocity.y - before, 0.95, 0.03);
}
