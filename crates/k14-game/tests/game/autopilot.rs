use crate::*;

#[test]
fn the_first_twelve_planets_are_won_either_way_up() {
    let mut digest = 0u64;
    for (level, reversed) in Level::campaign()[..12]
        .iter()
        .flat_map(|level| [(level, false), (level, true)])
    {
        let mut game = Game::new(level, Options::default().reverse_gravity(reversed));
        for input in win(&game) {
            game.tick(input);
        }
        assert_eq!(
            (
                game.outcome(),
                game.frame().ships_lost,
                game.script_messages()
            ),
            (Outcome::Won, 0, &[][..]),
            "{}",
            level.name()
        );
        digest = digest.rotate_left(7) ^ game.checksum();
    }
    // If the simulation has changed, raise RULES_REVISION as well as this. A change to a planet or
    // to the pilot needs only this.
    assert_eq!((RULES_REVISION, digest), (2, 15_154_432_800_755_174_378));
}

#[test]
fn it_refuels_when_it_must_and_flies_without_gravity() {
    let thirsty = game(
        2.0,
        &with_ship(5.0, 6.0, "{kind = 'fuel', on = [9, 0]}"),
        "fuel = 45",
    );
    for (mut game, pods_left) in [
        (thirsty, 0),
        (
            game(
                0.0,
                &with_ship(5.0, 6.0, "{kind = 'fuel', on = [9, 0]}"),
                "",
            ),
            1,
        ),
    ] {
        for input in win(&game) {
            game.tick(input);
        }
        assert_eq!(game.frame().find(Kind::Fuel).into_iter().count(), pods_left);
    }
}

#[test]
fn it_says_where_it_got_stuck() {
    let walled_in = game(
        1.0,
        &with_ship(5.0, 6.0, ""),
        "[[rock]]\noutline = [[30, -1], [30, 6], [40, 6], [40, -1], [39, -1], [39, 5], [31, 5], [31, -1]]",
    );
    let mut autopilot = Autopilot::new(&walled_in);
    assert_eq!(autopilot.search(Ticks(50_000)), SearchState::Hopeless);
    assert!(
        autopilot
            .stuck()
            .unwrap()
            .to_string()
            .contains("no way through")
    );

    let mut autopilot = Autopilot::new(&game(1.0, &with_ship(5.0, 6.0, ""), "fuel = 3"));
    assert!(matches!(
        autopilot.search(Ticks(20_000)),
        SearchState::Searching(_)
    ));
    assert!(
        autopilot
            .stuck()
            .unwrap()
            .to_string()
            .contains("out of fuel")
    );
}
