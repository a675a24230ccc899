use crate::*;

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
