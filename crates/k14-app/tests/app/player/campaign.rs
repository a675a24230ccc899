//! The chapter map, medals, the ends of chapters and the ending.

use k14_app::files::Loaded;
use k14_app::store::{Best, Record};
use k14_app::ui::flying::Arcade;
use k14_app::ui::medals::{Medal, Targets};
use k14_app::ui::screens::ending::Ending;
use k14_app::ui::screens::planets::Planets;
use k14_app::ui::screens::results::Results;
use k14_game::{Chapter, Game, Level, Options, Ticks};
use winit::keyboard::KeyCode::*;

use crate::LIFT;
use crate::driver::Player;

const SMALL: [u16; 2] = [320, 180];

fn taking(seconds: f32) -> Best {
    Best {
        ticks: Ticks::from_seconds(seconds),
        fuel: 500,
        score: 2000,
    }
}

fn add_win(player: &mut Player, level: &Level) {
    let win = Record {
        best: taking(60.0),
        was_helped: false,
    };
    player.app.services.store.progress.value.add(level, win);
}

pub fn with_a_win_of(level: &Level) -> Player {
    let mut player = Player::new();
    add_win(&mut player, level);
    player
}

fn picked(player: &Player) -> &str {
    player
        .app
        .find::<Planets>()
        .unwrap()
        .picked()
        .unwrap()
        .name()
}

fn having_won(level: &Level) -> Player {
    let mut player = Player::new();
    let options = Options::default().planet_number(level.number().unwrap());
    player.app.play(Loaded::without_files(level), options);
    player.win();
    player
}

#[test]
fn the_map_and_arcade_follow_the_order_of_play_and_nothing_is_locked() {
    let mut player = Player::new();
    player.tap(&[Enter]);
    for (planets_won, level) in (0..).zip(Level::in_order_of_play()) {
        assert_eq!(picked(&player), level.name());
        assert_eq!(
            Arcade {
                planets_won,
                assisted: false
            }
            .level()
            .name(),
            level.name()
        );
        player.tap(&[ArrowRight]);
    }
    for chapter in Chapter::all() {
        player.tap(&[Enter]);
        assert_eq!(
            player.flight().level().name(),
            chapter.planets().next().unwrap().name()
        );
        player.tap(&[Escape, ArrowUp, Enter, ArrowDown]);
    }
}

#[test]
fn each_of_many_planets_of_the_players_own_can_be_reached() {
    let mut player = Player::new();
    for number in 10..24 {
        let text = LIFT.replace("Lift", &format!("Own {number}"));
        crate::write(&player.home, &format!("levels/{number}.toml"), text);
    }
    player.tap(&[Enter, ArrowUp, PageDown, PageDown, ArrowRight]);
    assert_eq!(picked(&player), "Own 23");
    player.tap(&[PageUp]);
    assert_eq!(picked(&player), "Own 16");
}

#[test]
fn a_dark_planets_thumbnail_shows_its_caves_only_once_it_is_won() {
    let picture = |fuel_at: u8, is_won: bool| {
        let text = LIFT
            .replace("format = 1", "format = 2\ndark = 9")
            .replace("30, 0", "90, 0");
        let text = text.replace(
            "}]",
            &format!("}}, {{kind = 'fuel', on = [{fuel_at}, 0]}}]"),
        );
        let mut player = Player::new();
        player.save_level(&text);
        if is_won {
            add_win(&mut player, &Level::parse(&text).unwrap());
        }
        player.tap(&[Enter, ArrowUp]);
        player.wait_for_pars();
        player.picture(SMALL)
    };
    assert!(picture(70, false) == picture(80, false));
    assert!(picture(70, true) != picture(80, true));
}

#[test]
fn the_medals_for_time_stay_in_order_whatever_the_ace() {
    let seconds = Ticks::from_seconds;
    let usual = Targets::new(Some(taking(20.0)), Some(seconds(15.0)));
    let earned = [15.0, 15.1, 23.0, 23.1, 36.0, 36.1].map(|it| usual.medals(taking(it)).for_time);
    use Medal::*;
    assert_eq!(earned, [Ace, Gold, Gold, Silver, Silver, Bronze]);
    assert_eq!(usual.next(taking(30.0)), Some((Gold, seconds(23.0))));
    assert_eq!(usual.next(taking(15.0)), None);

    let slow_ace = Targets::new(Some(taking(20.0)), Some(seconds(40.0)));
    let earned = [40.0, 46.0, 72.0, 73.0].map(|it| slow_ace.medals(taking(it)).for_time);
    assert_eq!(earned, [Ace, Gold, Silver, Bronze]);

    let no_par = Targets::new(None, Some(seconds(15.0)));
    assert_eq!(no_par.medals(taking(14.0)).for_time, Ace);
    assert_eq!(no_par.next(taking(16.0)), Some((Ace, seconds(15.0))));
}

#[test]
fn release_1s_medals_ask_what_they_did_and_need_no_search() {
    let mut player = Player::new();
    let (pars, crossfire) = (
        &mut player.app.services.pars,
        Level::built_in("Crossfire").unwrap(),
    );
    pars.want(Level::campaign()[..12].iter().map(Loaded::without_files));
    assert!(!pars.are_pending());
    let targets = pars.targets(&crossfire);
    assert_eq!(
        (targets.gold, targets.fuel),
        (Some(Ticks::from_seconds(22.0)), Some(890))
    );
}

#[test]
fn a_par_is_kept_between_runs_and_found_again_if_it_is_damaged() {
    let level = Level::parse(LIFT).unwrap();
    let ask = |player: &mut Player| {
        player
            .app
            .services
            .pars
            .want([Loaded::without_files(&level)]);
        let has_to_search = player.app.services.pars.are_pending();
        player.wait_for_pars();
        (
            has_to_search,
            player.app.services.pars.targets(&level).gold.unwrap(),
        )
    };
    let mut player = Player::new();
    let (has_to_search, gold) = ask(&mut player);
    assert!(has_to_search);
    player = player.restart();
    assert_eq!(ask(&mut player), (false, gold));
    for file in player.home.path().join("cache").read_dir().unwrap() {
        std::fs::write(file.unwrap().path(), "[1, 2").unwrap();
    }
    assert_eq!(ask(&mut player.restart()), (true, gold));
}

#[test]
fn the_results_name_the_next_time_to_beat_and_mark_any_help() {
    let mut player = Player::flying(&LIFT.replace("format = 1", "format = 2\nace = 0.5"));
    player.wait_for_pars();
    let remarks = |player: &mut Player| {
        player.hold(&[ArrowUp, ArrowDown], 400);
        let remarks = player
            .app
            .find::<Results>()
            .unwrap()
            .remarks(&player.app.services);
        Vec::from_iter(remarks.into_iter().map(|(text, _)| text))
    };
    assert_eq!(
        remarks(&mut player),
        ["Next to beat: 0:00.50, for Ace", "Your first win here"]
    );
    let best = player.flight().frame().tick;
    player.tap(&[Enter]);
    assert_eq!(remarks(&mut player)[1], format!("Your best is {best}"));
    player
        .app
        .services
        .change_settings(|it| it.assists.predicted_path = true);
    player.tap(&[Enter]);
    assert_eq!(remarks(&mut player)[2], "* Assisted");
}

#[test]
fn a_chapters_last_planet_leads_through_its_end_to_the_next_chapter() {
    let [first, second, ..] = Chapter::all() else {
        panic!("too few chapters")
    };
    let mut player = having_won(first.planets().last().unwrap());
    player.tap(&[Enter]);
    assert_eq!(player.screen(), "ChapterEnd");
    player.tap(&[Escape, Enter, Enter]);
    assert_eq!(player.screen(), "Flying");
    assert_eq!(
        player.flight().level().name(),
        second.planets().next().unwrap().name()
    );
}

#[test]
fn the_last_planet_leads_to_the_ending_which_the_title_then_offers() {
    let mut player = having_won(Level::in_order_of_play().last().unwrap());
    player.tap(&[Enter]);
    let mut last = Vec::new();
    while !player.app.find::<Ending>().unwrap().shows_totals() {
        player.wait(45);
        let picture = player.picture(SMALL);
        assert!(picture != last);
        last = picture;
    }
    player.tap(&[Enter]);
    assert_eq!(player.screen(), "Title");
    let mut player = player.restart();
    player.tap(&[ArrowUp, ArrowUp, ArrowUp, Enter]);
    assert_eq!(player.screen(), "Ending");
}

#[test]
fn the_title_shows_a_planet_before_any_search_has_ended() {
    let picture = Player::new().picture(SMALL);
    let beside_the_menu = picture
        .as_chunks::<4>()
        .0
        .chunks(320)
        .flat_map(|row| &row[160..]);
    assert!(std::collections::BTreeSet::from_iter(beside_the_menu).len() > 50);
}

#[test]
fn arcade_tops_up_the_tank_only_where_there_is_work_to_do() {
    let start_with = |planets_won, fuel| {
        let options = Options::default().carrying_over(2, 0, fuel);
        let end = Game::new(&Level::campaign()[0], options).frame();
        let arcade = Arcade {
            planets_won,
            assisted: false,
        };
        (
            Game::new(arcade.level(), arcade.options_after(&end))
                .frame()
                .fuel,
            arcade.level().fuel(),
        )
    };
    assert_eq!(start_with(1, 40.0).0, 40.0);
    let (topped_up, own) = start_with(6, 40.0);
    assert_eq!((topped_up, start_with(6, 5000.0).0), (own, 5000.0));
}
