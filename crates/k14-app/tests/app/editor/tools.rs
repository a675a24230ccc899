//! Each tool, by mouse and keys.

use k14_app::editor::{Group, Part};
use k14_app::ui::{ButtonState, Modifiers, Mouse};
use k14_geom::vec2;
use winit::keyboard::KeyCode::*;

use super::author::{Author, WINDOW};
use super::files::VALLEY;
use super::part;

const SHIFT: Modifiers = Modifiers {
    shift: true,
    command: false,
    alt: false,
};

fn assert_has(author: &Author, expected: &[&str]) {
    let text = author.text();
    for it in expected {
        assert!(text.contains(it), "{it} in\n{text}\n{}", author.remark());
    }
}

#[test]
fn everything_in_format_2_can_be_made_without_a_fault() {
    let mut author = Author::new();
    author.draw("Cave", [20.0, 2.0], [36.0, -14.0]);
    author.draw("Ground", [52.0, -1.0], [58.0, 3.0]);
    for (x, tool) in [
        (2.0, "Fuel"),
        (5.0, "Pad"),
        (11.0, "Crate"),
        (13.0, "Barrel"),
        (16.0, "Plate"),
        (18.5, "Switch"),
        (39.0, "Reactor"),
        (49.0, "Laser"),
        (55.0, "Turret"),
    ] {
        author.place(tool, [x, if x > 52.0 { 3.0 } else { 0.5 }]);
    }
    author.place("Checkpoint", [28.0, 4.0]);
    author.place("Drone", [40.0, 10.0]);
    author.draw("Path", [40.0, 10.0], [46.0, 10.0]);
    author.click_at([46.0, 7.0]);
    author.draw("Door", [20.0, -1.0], [36.0, -2.0]);
    author.draw("Link", [16.0, 0.1], [25.0, -1.5]);
    author.drag([30.0, -1.5], [18.5, 0.2]);
    author.draw("Brittle rock", [19.0, -11.0], [37.0, -12.0]);
    author.draw("Wind", [10.0, 8.0], [16.0, 12.0]);
    author.draw("Rock", [22.0, -4.0], [27.0, -5.0]);
    author.place("Hinge", [22.5, -4.5]);
    author.draw("Rope", [26.0, -4.5], [36.0, -3.0]);
    author.draw("Loose rock", [30.0, -7.0], [33.0, -9.0]);
    author.draw("Slider", [31.0, -8.0], [31.0, -5.0]);
    author.draw("Spring", [36.0, -8.0], [32.0, -8.0]);
    author.draw("Rod", [31.0, -7.5], [25.0, -4.5]);
    author.draw("Weld", [11.0, 0.5], [13.0, 0.5]);
    author.draw("Carry", [11.0, 0.5], [16.0, 0.1]);
    author.draw("Throw", [13.0, 0.5], [28.0, -10.0]);
    author.place("Shoot", [31.0, -3.75]);
    author.place("Wait", [32.5, -8.5]);
    author.place("Fly to", [5.0, 0.1]);
    author.place("Lift orb", [10.0, 5.0]);
    author.place("Advice", [8.0, 9.0]);
    author.write("Mind the step");
    author.tap(&[Enter]);
    assert_has(
        &author,
        &[
            "[20, 0], [20, -14], [36, -14], [36, 0]",
            "[52, 0], [52, 3],\n  [58, 3], [58, 0]",
            "kind = \"drone\"\nat = [40, 10]\npath = [[6, 0], [6, -3]]",
            "kind = \"plate\"\non = [16, 0]\nopens = \"door-1\"",
            "kind = \"switch\"\non = [18.5, 0]\nopens = \"door-1\"",
            "kind = \"hinge\"\na = \"rock-1\"\nat = [22.5, -4.5]\n",
            "kind = \"rope\"\na = \"rock-1\"\nat = [26, -4.5]\nto = [36, -3]\nid = \"rope-1\"",
            "at = [31, -8]\naxis = [0, 3]\nlimits = [0, 3]",
            "kind = \"spring\"\na = \"rock-2\"\nat = [32, -8]\nto = [36, -8]",
            "kind = \"rod\"\na = \"rock-2\"\nb = \"rock-1\"",
            "kind = \"weld\"\na = \"crate-1\"\nb = \"barrel-1\"",
            "do = \"carry\"\nwhat = \"crate-1\"\nto = \"plate-1\"",
            "do = \"throw\"\nwhat = \"barrel-1\"\nto = [28, -10]",
            "do = \"shoot\"\nwhat = \"rope-1\"",
            "do = \"wait\"\nwhat = \"rock-2\"",
            "do = \"fly\"\nto = \"pad-1\"",
            "text = \"Mind the step\"",
        ],
    );
    let level = k14_game::Level::parse(&author.text()).unwrap();
    assert!(level.start_faults().is_empty());

    author.ctrl('a');
    author.tap(&[Delete]);
    assert_eq!(author.draft().all().count(), 1, "only the ground is left");
}

#[test]
fn a_shape_is_clicked_out_and_reshaped() {
    let mut author = Author::new();
    author.write("r");
    for corner in [[20.0, 4.0], [30.0, 4.0], [33.0, 9.0], [28.0, 10.0]] {
        author.click_at(corner);
    }
    author.tap(&[Backspace]);
    author.click_at([20.1, 4.1]);
    assert_has(&author, &["outline = [[20, 4], [30, 4], [33, 9]]"]);
    author.tap(&[Escape]);
    author.drag([25.0, 3.8], [25.0, 1.8]);
    assert_has(&author, &["outline = [[20, 4], [25, 2], [30, 4], [33, 9]]"]);
    author.fill_in("Corner", "24.25, 1");
    author.click_at([30.0, 4.0]);
    author.tap(&[Delete]);
    assert_has(&author, &["outline = [[20, 4], [24.25, 1], [33, 9]]"]);
}

#[test]
fn many_are_selected_moved_turned_and_copied() {
    let mut author = Author::new();
    author.draw("Rock", [20.0, 4.0], [24.0, 6.0]);
    author.place("Checkpoint", [28.0, 5.0]);
    author.place("Checkpoint", [36.0, 5.0]);
    author.draw("Select", [18.0, 8.0], [30.0, 2.0]);
    author.holding(SHIFT, |it| it.click_at([36.0, 5.0]));
    author.holding(SHIFT, |it| it.click_at([28.0, 5.0]));
    author.drag([22.0, 5.0], [22.1, 7.0]);
    author.holding(SHIFT, |it| it.tap(&[ArrowLeft]));
    assert_has(
        &author,
        &["[[17.5, 6], [21.5, 6]", "at = [28, 5]", "at = [33.5, 7]"],
    );

    author.click_at([19.5, 7.0]);
    author.write("qqqqqq");
    let outline = author.draft()[part(Group::Rock, 0)]
        .points("outline")
        .to_vec();
    assert!(outline[0].distance(vec2(20.5, 5.0)) < 0.03, "{outline:?}");
    author.ctrl('c');
    author.ctrl('n');
    author.answer("Save your changes?", 1);
    author.point_at([40.0, 7.0]);
    author.ctrl('v');
    let pasted = author.draft()[part(Group::Rock, 0)].points("outline");
    assert!(
        (pasted[0] - outline[0] - vec2(20.5, 0.0)).length() < 1e-3,
        "{pasted:?}"
    );
}

#[test]
fn a_drag_that_is_dropped_changes_nothing() {
    let ways: [fn(&mut Author); 2] = [|it| it.tap(&[Escape]), |it| it.app.set_focus(false)];
    for way in ways {
        let mut author = Author::new();
        author.start_drag([20.0, 0.0], [20.0, 5.0]);
        way(&mut author);
        author.app.mouse(Mouse::LetGo);
        assert!(!author.editor().work().document.can_undo());
    }
}

#[test]
fn the_panel_sets_clears_and_refuses() {
    let mut author = Author::new();
    author.fill_in("Gravity", "1,5");
    assert!(author.remark().contains("with a point"));
    author.tap(&[Backspace, Backspace]);
    author.write(".5");
    author.tap(&[Tab]);
    author.write("300");
    author.choose("Theme");
    author.fill_in("Rim colour", "#112233");
    assert_has(
        &author,
        &[
            "format = 2\nname = \"New Planet\"\ngravity = 1.5\nfuel = 300\ntheme = \"quarry\"\nsurface",
            "[palette]\nrim = \"#112233\"",
        ],
    );
    author.choose("Clear Rim colour");
    author.choose("Clear Fuel");
    assert!(!author.draft()[Part::TOP].has("fuel") && !author.text().contains("palette"));

    author.place("Turret", [20.0, 1.0]);
    author.click_at([30.0, 1.0]);
    author.draw("Select", [15.0, 3.0], [35.0, 0.1]);
    author.fill_in("Range", "9");
    author.choose("On the ground");
    assert_has(
        &author,
        &["range = 9\nat = [20, 0.35]", "range = 9\nat = [30, 0.35]"],
    );
}

#[test]
fn an_own_kind_is_made_placed_and_given_parameters() {
    let mut author = Author::new();
    author.choose("New kind");
    author.fill_in("Parameters", "{ reach = 3 }");
    author.place("Place one", [25.0, 5.0]);
    author.fill_in("reach", "4");
    author.settle();
    assert_has(
        &author,
        &["kind = \"gadget-1\"\nat = [25, 5]\nreach = 4", "format = 1"],
    );
    assert!(
        author.editor().review().findings.is_empty(),
        "{:?}",
        author.editor().review().findings
    );
}

#[test]
fn things_are_reached_and_made_across_the_seam() {
    let mut author = Author::new();
    author.point_at([30.0, 0.0]);
    author.app.mouse(Mouse::Back);
    let pixel = author.editor().on_sheet(vec2(-80.0, 0.0));
    author.point(pixel, WINDOW);
    author.app.mouse(Mouse::Freed);
    author.drag([128.0, 6.0], [130.0, 6.0]);
    author.place("Fuel", [140.0, 1.0]);
    assert_has(&author, &["at = [10, 6]", "on = [20, 0]"]);
}

#[test]
fn shortcuts_go_by_letter_or_on_a_layout_without_latin_ones_by_place() {
    for (key, text, undoes) in [(KeyW, "z", true), (KeyZ, "я", true), (KeyZ, "w", false)] {
        let mut author = Author::new();
        author.place("Fuel", [20.0, 0.0]);
        author.holding(
            Modifiers {
                command: true,
                ..Modifiers::default()
            },
            |it| it.app.key(key, ButtonState::Pressed, text),
        );
        assert_eq!(author.editor().work().document.can_redo(), undoes, "{text}");
    }
}

#[test]
fn a_format_that_the_editor_raised_is_lowered_again() {
    for first in [
        VALLEY.to_owned(),
        VALLEY.replace("format = 1", "format = 2"),
    ] {
        let mut author = Author::editing(&first);
        author.place("Crate", [40.0, -2.0]);
        assert_has(&author, &["format = 2"]);
        author.tap(&[Delete]);
        assert_eq!(author.text(), first);
    }
}

#[test]
fn a_shape_is_finished_when_another_tool_is_taken() {
    let mut author = Author::new();
    author.choose("Rock");
    for corner in [[20.0, 4.0], [30.0, 4.0], [33.0, 9.0]] {
        author.click_at(corner);
    }
    author.choose("Turret");
    assert_has(&author, &["outline = [[20, 4], [30, 4], [33, 9]]"]);
}

#[test]
fn a_small_thing_is_dragged_with_its_anchor_and_a_second_click_takes_the_joint() {
    let mut author = Author::new();
    author.place("Crate", [20.0, 5.0]);
    author.place("Hinge", [20.0, 5.0]);
    author.tap(&[Escape, Escape]);
    author.drag([20.0, 5.0], [20.0, 8.0]);
    assert_has(
        &author,
        &["\"crate\"\nat = [20, 8]", "a = \"crate-1\"\nat = [20, 8]"],
    );
    author.click_at([20.0, 8.0]);
    author.tap(&[Delete]);
    assert_eq!(
        [Group::Entity, Group::Joint].map(|it| author.draft().count(it)),
        [3, 0]
    );
}

#[test]
fn a_shape_that_is_refused_stays_to_be_mended() {
    let mut author = Author::new();
    author.choose("Cave");
    for corner in [[20.0, -4.0], [20.0, -12.0], [30.0, -12.0], [30.0, -4.0]] {
        author.click_at(corner);
    }
    author.tap(&[Enter]);
    author.ctrl('s');
    author.app.ask_to_quit();
    assert!(
        author.remark().contains("needs a mouth")
            && author.screen() == "Editor"
            && !author.app.wants_to_quit
    );
    author.click_at([25.0, 3.0]);
    author.app.ask_to_quit();
    author.answer("Save your changes?", 2);
    assert_has(&author, &["[20, -12], [30, -12]"]);
}

#[test]
fn a_copy_in_the_middle_of_a_shape_finishes_it_as_what_it_was() {
    let mut author = Author::new();
    author.draw("Rock", [10.0, 9.0], [12.0, 11.0]);
    for corner in [[22.0, 4.0], [22.0, -8.0], [34.0, -8.0]] {
        author.click_at(corner);
    }
    author.ctrl('d');
    assert_eq!(
        (
            author.draft().count(Group::Rock),
            author.draft()[Part::TOP].points("surface").len()
        ),
        (3, 7)
    );
}

#[test]
fn what_stands_on_a_rock_is_cut_with_it_and_keeps_its_joints_as_it_moves() {
    let mut author = Author::new();
    author.draw("Rock", [20.0, 4.0], [28.0, 6.0]);
    author.place("Crate", [24.0, 6.5]);
    author.draw("Rope", [24.0, 6.5], [32.0, 0.0]);
    author.draw("Select", [21.5, 5.0], [21.5, 8.0]);
    assert_has(&author, &["on = [24, 9]", "at = [24, 9.5]\nto = [32, 0]"]);
    author.click_at([24.0, 9.5]);
    author.fill_in("On", "26, 9");
    assert_has(&author, &["on = [26, 9]", "at = [26, 9.5]\nto = [32, 0]"]);
    author.click_at([21.5, 8.0]);
    author.ctrl('x');
    author.ctrl('v');
    assert_eq!(
        [Group::Rock, Group::Entity, Group::Joint].map(|it| author.draft().count(it)),
        [1, 3, 1]
    );
}

#[test]
fn a_thing_that_hangs_leaves_its_hook_where_it_is() {
    let hook = "joint = [{ kind = 'rope', a = 'c', at = [30, 10] }]\n";
    let text = VALLEY
        .replace("= 1", "= 2")
        .replace("}]", "}, { kind = 'crate', id = 'c', at = [30, 6] }]")
        + hook;
    let mut author = Author::editing(&text);
    author.drag([30.0, 6.0], [30.0, 4.0]);
    assert_eq!(author.text(), text.replace("[30, 6]", "[30, 4]"));
}

#[test]
fn a_pan_ends_with_its_button_whatever_comes_between() {
    let ways: [fn(&mut Author); 2] = [
        |it| {
            it.write("h");
            it.app.mouse(Mouse::Clicked);
            it.write("v");
            it.app.mouse(Mouse::LetGo);
        },
        |it| {
            it.app.mouse(Mouse::Back);
            it.tap(&[F1, Escape]);
        },
    ];
    for way in ways {
        let mut author = Author::new();
        author.point_at([30.0, 5.0]);
        let before = author.editor().on_sheet(vec2(0.0, 0.0));
        way(&mut author);
        author.point_at([40.0, 9.0]);
        assert_eq!(author.editor().on_sheet(vec2(0.0, 0.0)), before);
    }
}

#[test]
fn a_format_that_could_not_be_opened_again_is_refused() {
    let mut author = Author::new();
    author.fill_in("Format", "3");
    assert_eq!(
        (author.remark().as_str(), author.draft().format()),
        ("The format is 1 or 2.", Some(1.0))
    );
}
