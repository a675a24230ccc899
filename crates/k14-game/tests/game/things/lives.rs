//! A busy planet through deaths, restarts, rewinds and a long replay.

use super::*;

const BUSY: &str = "perch -5, 2, -90
    rock id = 'post', brittle = true, @box(-0.2, 0, 0.2, 6)
    barrel id = 'keg', on = @(4, 0)
    crate id = 'box', @at(8, 5, 0)
    joint kind = 'rope', a = 'box', to = @(10, 9), breaks = 2.1
    rock id = 'lift', path = [@v(0, 6)], spin = 25, @box(12, 3, 14, 4)
    fuel id = 'pod', on = @(13, 4)
    drone id = 'drone', path = [@v(6, 0)], @at(9, 16, 0)";

#[test]
fn what_was_broken_stays_broken_after_a_death() {
    stage(2.0, &format!("{BUSY}\nrock @box(-3, 2.3, -2, 4)"), |it| {
        let area = it.shoot(1).play("300").thing("post").area;
        it.until(Input::THRUST, |it| it.deaths() == 1).play("120");
        assert_at(it.ship(), -5.0, 2.0, 0.1);
        assert_eq!((it.thing("post").area, it.joints()), (area, 0));
        assert!(area < 1.0);
    });
}

#[test]
fn a_restart_puts_everything_back_and_plays_as_at_first() {
    let mut it = Stage::new(Setting::Seam, 2.0, BUSY);
    let things =
        |it: &Stage| Vec::from_iter(it.game.things().map(|(id, thing)| (id.to_owned(), thing)));
    let (first, broken) = (things(&it), things(it.shoot(2)));
    it.play("14 thrust; 19 left thrust")
        .until(Input::THRUST, |it| it.count(Kind::Ship, Restarted) > 0);
    assert_eq!((things(&it), it.joints()), (first, 1));
    assert_eq!(things(it.shoot(2)), broken);
    it.check_clones();
    it.check_replay();
}

#[test]
fn a_rewind_mends_what_was_broken_since() {
    let stage = Stage::new(Setting::Seam, 2.0, BUSY);
    let mut run = Run::new(stage.game.level(), Options::default());
    let mut past = vec![(run.game().checksum(), run.game().frame())];
    for tick in 0..400 {
        run.tick(Input::FIRE.when(tick % 45 == 5));
        past.push((run.game().checksum(), run.game().frame()));
    }
    for back in [1, 44, 200, 110, 20, 25] {
        run.rewind(Ticks(back));
        assert!((run.game().checksum(), run.game().frame()) == past[run.inputs().len()]);
    }
}

#[test]
fn a_minute_of_tumbling_and_digging_fits_in_200_kib() {
    let mut scene = format!(
        "{BUSY}\nrock brittle = true, @box(1, 7, 7, 14)\nsaw @at(4, 15, 0)
        kind name = 'saw', source = 'fn step() {{ if now() % 15 == 0 {{ carve(position() + vec(random() * 6 - 3, -1 - random() * 7), 0.6); }} }}'
        rock @box(-19, 0, -18, 25)\nrock @box(-10, 0, -9, 25)\nrock spin = 70, @box(-17.5, 3.6, -10.5, 4)\n"
    );
    for index in 0..20 {
        scene += &format!(
            "crate @at({}, {}, 0)\n",
            -17.0 + 1.5 * (index % 5) as f32,
            9 + 2 * (index / 5)
        );
    }
    let mut it = Stage::new(Setting::Open, 2.0, &scene);
    it.shoot(60);
    let bytes = it.check_replay();
    assert!(it.now() >= 3600 && bytes < 200 << 10, "{bytes} bytes");
}
