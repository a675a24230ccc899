//! Wind.

use super::*;

const GALE: &str = "wind push = @v(2, 0), @box(-6, 2, 6, 20)";

#[test]
fn it_pushes_all_that_is_free_alike_and_nothing_else() {
    let scene = format!(
        "{GALE}\nship @at(-1, 4, 0)\ncrate id = 'light', @at(-0.5, 6, 0)\ncrate id = 'heavy', mass = 90, @at(-0.5, 8, 0)
        rock id = 'rock', loose = true, @box(-1, 10, 0, 11)\norb id = 'orb', @at(0, 13, 0)\ncrate id = 'outside', @at(-6.2, 15, 0)"
    );
    stage(0.0, &scene, |it| {
        it.play("60");
        for id in ["light", "heavy", "rock"] {
            assert_near(it.place(id).x, 0.5, 0.03);
        }
        // 2 m/s² against a drag of 0.2 a second.
        assert_at(it.ship_velocity(), 1.81, 0.0, 0.02);
        assert_at(it.place("orb"), 0.0, 13.0, 1e-4);
        assert_at(it.place("outside"), -6.2, 15.0, 1e-4);
    });
}

#[test]
fn it_spares_bullets_and_a_landed_ship() {
    stage(0.0, &format!("{GALE}\nperch 0, 4, 0"), |it| {
        let bullet = it
            .play("2; 1 fire; 50")
            .frame()
            .find(Kind::Bullet)
            .unwrap()
            .position;
        assert_near(it.local(bullet).x, 0.0, 0.01);
        assert_near(it.ship().x, 0.0, 0.01);
    });
}

#[test]
fn a_gust_wakes_a_sleeper_and_comes_round_again() {
    stage(
        0.0,
        &format!("{GALE}, on_for = 0.5, off_for = 3, delay = 2\ncrate id = 'box', @at(-5, 6, 0)"),
        |it| {
            assert!(it.play("110").is_asleep("box"));
            assert_near(it.play("50").velocity("box").x, 1.0, 0.03);
            assert_near(it.play("150").velocity("box").x, 0.94, 0.03);
            assert_near(it.play("50").velocity("box").x, 1.91, 0.05);
        },
    );
}

#[test]
fn winds_add_up() {
    stage(
        2.0,
        &format!(
            "{GALE}\nwind push = @v(-2, 2), @box(-3, 2, 3, 9)\ncrate id = 'box', @at(0, 6, 0)"
        ),
        |it| {
            assert_at(it.play("120").place("box"), 0.0, 6.0, 0.01);
        },
    );
}
