//! Faults, the autopilot's verdict, flights and proofs.

use k14_app::editor::Workpiece;
use k14_app::files::read_level;
use k14_app::proofs;
use k14_app::ui::Mouse;
use k14_app::ui::screens::editor::{Trial, Verdict};
use k14_geom::{Vec2, vec2};
use winit::keyboard::KeyCode::*;

use super::author::Author;
use super::files::VALLEY;
use crate::{LIFT, write};

#[test]
fn crossed_ground_is_marked_as_it_is_dragged_and_can_be_saved_reopened_and_mended() {
    let mut author = Author::editing(VALLEY);
    author.drag([20.0, -4.3], [20.0, 6.0]);
    author.start_drag([30.0, -4.3], [10.0, 3.0]);
    author.wait_until(|editor| !editor.review().findings.is_empty());
    // From [10, 0] to [20, 6] meets from [10, 3] to [50, 0].
    let crossing = vec2(130.0 / 9.0, 8.0 / 3.0);
    assert!(
        author.editor().review().findings[0]
            .at
            .unwrap()
            .distance(crossing)
            < 1e-3
    );
    author.app.mouse(Mouse::LetGo);
    author.click_at([5.0, 6.0]);
    author.tap(&[Delete]);
    author.tap(&[F5]);
    assert!(
        author.remark().starts_with("It cannot be flown yet."),
        "{}",
        author.remark()
    );
    author.ctrl('s');

    let mut author = Author::editing(author.file("a.toml"));
    author.settle();
    let findings = &author.editor().review().findings;
    assert!(
        findings[0].text.starts_with("The planet has no ship.")
            && findings[1].text.contains("crosses"),
        "{findings:?}"
    );
    author.drag([10.0, 3.0], [30.0, -4.0]);
    author.place("Ship", [5.0, 6.0]);
    author.place("Orb", [40.0, -2.0]);
    author.settle();
    assert!(matches!(author.editor().verdict(), Verdict::Won { .. }));
}

#[test]
fn the_autopilot_shows_its_route_or_where_it_is_stuck() {
    let mut author = Author::new();
    author.settle();
    let Verdict::Won { route, .. } = author.editor().verdict() else {
        panic!("a new planet must be winnable");
    };
    assert_eq!(
        (route.points[0].at, route.points[0].has_orb),
        (vec2(8.0, 6.0), false)
    );
    assert!(
        route
            .points
            .last()
            .is_some_and(|it| it.has_orb && it.at.y > 13.0)
    );

    author.draw("Cave", [40.0, 2.0], [50.0, -12.0]);
    author.place("Orb", [45.0, -12.0]);
    author.draw("Rock", [38.0, -3.0], [52.0, -5.0]);
    author.settle();
    let Verdict::Stuck(Some(stuck)) = author.editor().verdict() else {
        panic!("the orb is walled in");
    };
    assert!(stuck.at.distance(vec2(45.0, -4.0)) < 8.0, "{stuck}");
    author.ctrl('z');
    author.settle();
    author.choose("Watch");
    assert_eq!(author.screen(), "Theatre");
}

#[test]
fn where_things_move_it_marks_the_obstacle_and_not_the_goal() {
    let mut author = Author::new();
    author.draw("Cave", [40.0, 2.0], [50.0, -24.0]);
    author.place("Orb", [45.0, -24.0]);
    author.draw("Brittle rock", [38.0, -3.0], [52.0, -5.0]);
    author.settle();
    let Verdict::Stuck(Some(stuck)) = author.editor().verdict() else {
        panic!("it has not been told to dig");
    };
    assert!((-6.0..-2.0).contains(&stuck.at.y), "{stuck}");
    author.place("Shoot", [45.0, -4.0]);
    author.settle();
    assert!(matches!(author.editor().verdict(), Verdict::Won { .. }));
}

#[test]
fn a_script_that_is_saved_is_checked_again() {
    let mut author = Author::editing(format!("{VALLEY}[[kind]]\nname = 'k'\nscript = 'k.rhai'\n"));
    author.settle();
    assert!(author.editor().review().findings[0].text.contains("k.rhai"));
    write(&author.home, "levels/k.rhai", "fn step() {}");
    author.wait_until(|editor| editor.review().findings.is_empty());
}

#[test]
fn one_key_flies_from_the_mouse_and_comes_back_to_the_same_view() {
    let mut author = Author::editing(VALLEY);
    author.point_at([40.0, 5.0]);
    author.app.turn_wheel(-2.0);
    let view = |author: &Author| [Vec2::ZERO, Vec2::ONE].map(|it| author.editor().on_sheet(it));
    let before = view(&author);
    for (mouse, start, back) in [
        ([35.0, 4.0], [35.0, 4.0], F5),
        ([35.0, -9.0], [5.0, 6.0], Escape),
    ] {
        author.point_at(mouse);
        author.tap(&[F5]);
        let ship = author
            .app
            .find::<Trial>()
            .unwrap()
            .flight()
            .run
            .game()
            .ship()
            .unwrap();
        assert!(
            ship.pose.position.distance(start.into()) < 0.01,
            "{}",
            ship.pose.position
        );
        author.hold(&[ArrowUp], 30);
        author.tap(&[back]);
        assert_eq!(
            (author.screen(), view(&author), author.text()),
            ("Editor", before, VALLEY.into())
        );
    }
}

fn win(author: &mut Author) {
    author.press(ArrowUp);
    author.press(ArrowDown);
    while author.screen() == "Trial" {
        author.wait(1);
    }
    author.release(ArrowUp);
    author.release(ArrowDown);
    author.settle();
}

#[test]
fn a_win_can_be_kept_on_the_way_out() {
    let mut author = Author::editing(LIFT);
    author.choose("Fly");
    win(&mut author);
    author.app.ask_to_quit();
    author.answer("Keep your win?", 0);
    assert!(author.app.wants_to_quit);
    proofs::authors(&read_level(&author.path("a.toml")).unwrap())
        .unwrap()
        .unwrap();
}

#[test]
fn a_win_from_the_start_is_kept_as_the_proof_until_the_planet_changes() {
    let mut author = Author::editing(LIFT);
    author.point_at([15.0, 2.7]);
    author.tap(&[F5]);
    win(&mut author);
    assert!(
        author.remark().contains("no proof")
            && author.editor().find_control("Keep as proof").is_none()
    );

    write(&author.home, "levels/a.proof.k14r", "someone else's");
    author.choose("Fly");
    win(&mut author);
    author.tap(&[Escape]);
    author.answer("Keep your win?", 2);
    author.choose("Keep as proof");
    let saved = read_level(&author.path("a.toml")).unwrap();
    assert_eq!(saved.level.proof(), Some("a.proof-2.k14r"));
    let proof = proofs::authors(&saved).unwrap().unwrap();
    author.settle();
    assert_eq!(author.editor().review().proof, Some(proof.length()));

    let elsewhere = write(&author.home, "elsewhere/note.txt", "").with_file_name("b.toml");
    Workpiece::open(&author.path("a.toml"))
        .unwrap()
        .save_as(&elsewhere)
        .unwrap();
    proofs::authors(&read_level(&elsewhere).unwrap())
        .unwrap()
        .unwrap();

    author.place("Fuel", [25.0, 0.0]);
    author.settle();
    assert!(
        author.editor().review().findings[0]
            .text
            .contains("before it was changed")
    );
}
