//! No work is ever lost.

use std::fs;

use k14_app::editor::{Group, Orphan, Workpiece};
use k14_app::files::read_level;
use k14_app::ui::{ButtonState, Modifiers};
use k14_game::Level;
use winit::keyboard::KeyCode::*;

use super::author::Author;
use crate::driver::Player;
use crate::{in_repository, write};

const ASKING: &str = "Save your changes?";
const CHANGED: &str = "The file has changed";
pub const VALLEY: &str = "# A valley.
format = 1
name = 'Valley'
surface = [[0, 0], [10, 0], [20, -4.3], [30, -4.3], [50, 0]] # by eye
entity = [{ kind = 'ship', at = [5, 6] }, { kind = 'orb', on = [25, -4] }]
";

fn with_an_edit() -> Author {
    let mut author = Author::editing(VALLEY);
    author.drag([20.0, -4.3], [18.0, -4.3]);
    assert_eq!(author.text(), moved());
    author
}

fn moved() -> String {
    VALLEY.replace("[20, -4.3]", "[18, -4.3]")
}

#[test]
fn four_steps_are_undone_and_redone_to_the_byte() {
    let mut author = Author::editing(VALLEY);
    author.draw("Door", [32.0, 4.0], [34.0, -3.0]);
    author.place("Switch", [12.0, -1.0]);
    author.draw("Link", [12.0, -0.7], [33.0, 0.0]);
    author.draw("Select", [33.0, 0.0], [36.0, 0.0]);
    let last = author.text();
    assert!(
        last.contains("[[35, 4], [37, 4]") && last.contains("opens = \"door-1\""),
        "{last}"
    );
    for (letter, expected) in [('z', VALLEY), ('Z', &last)] {
        (0..4).for_each(|_| author.ctrl(letter));
        author.ctrl('s');
        assert_eq!(author.file("a.toml"), expected);
    }
    assert_eq!(
        read_level(&author.path("a.toml")).unwrap().level.entities()[3].link,
        "door-1"
    );
}

#[test]
fn a_file_keeps_its_mark_and_its_line_ends_and_an_unchanged_one_its_encoding() {
    let as_notepad_saves = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut author = Author::editing(as_notepad_saves(VALLEY));
    author.drag([20.0, -4.3], [18.0, -4.3]);
    author.ctrl('s');
    assert_eq!(author.file("a.toml"), as_notepad_saves(&moved()));

    let wide = Vec::from_iter(
        as_notepad_saves(VALLEY)
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    for bytes in [
        wide,
        VALLEY.replace('\n', "\r").into(),
        VALLEY.replace("= ", "=\u{a0}").into(),
    ] {
        let mut author = Author::editing(&bytes);
        author.ctrl('s');
        assert_eq!(fs::read(author.path("a.toml")).unwrap(), bytes);
        assert_eq!(author.draft().name(), "Valley");
    }
}

#[test]
fn every_way_out_asks_and_cancel_keeps_the_edit_and_its_undo() {
    let ways: [fn(&mut Author); 7] = [
        |it| it.choose("New"),
        |it| it.choose("Open"),
        |it| it.choose("‹ Leave"),
        |it| it.ctrl('q'),
        |it| it.app.ask_to_quit(),
        |it| {
            it.tap(&[F5]);
            it.app.ask_to_quit();
        },
        |it| {
            let other = write(&it.home, "b.toml", VALLEY);
            it.app.open_dropped(&other);
        },
    ];
    for way in ways {
        let mut author = with_an_edit();
        way(&mut author);
        author.answer(ASKING, 2);
        assert_eq!(
            (author.screen(), author.app.wants_to_quit),
            ("Editor", false)
        );
        assert_eq!(
            (author.text(), author.file("a.toml")),
            (moved(), VALLEY.into())
        );
        author.ctrl('z');
        assert_eq!(author.text(), VALLEY);
    }
}

#[test]
fn closing_the_window_saves_or_discards_as_asked_and_leaves_nothing_to_recover() {
    for (down, expected) in [(0, moved()), (1, VALLEY.into())] {
        let mut author = with_an_edit();
        author.settle();
        author.app.ask_to_quit();
        author.answer(ASKING, down);
        assert!(author.app.wants_to_quit);
        author.app.close();
        assert_eq!(author.file("a.toml"), expected);
        assert_eq!(
            author.store().recovery_folder().read_dir().unwrap().count(),
            0
        );
    }
}

#[test]
fn saving_one_planet_leaves_the_last_one_alone() {
    let mut author = with_an_edit();
    write(
        &author.home,
        "levels/b.toml",
        VALLEY.replace("Valley", "Other"),
    );
    author.ctrl('o');
    author.answer(ASKING, 1);
    author.type_a_name("b");
    assert!(!author.editor().work().document.can_undo());
    author.ctrl('a');
    author.tap(&[ArrowUp]);
    author.ctrl('s');
    assert_eq!(author.file("a.toml"), VALLEY);
    assert!(
        author
            .file("b.toml")
            .contains("'Other'\nsurface = [[0, 0.5], [10, 0.5], [20, -3.8]")
    );
}

#[test]
fn a_save_that_fails_stops_the_quit() {
    let mut author = Author::new();
    author.place("Fuel", [20.0, 0.0]);
    author.app.ask_to_quit();
    author.answer(ASKING, 0);
    author.type_a_name("no/such/folder");
    assert!(
        author.remark().starts_with("Cannot write"),
        "{}",
        author.remark()
    );
    assert_eq!(
        (author.screen(), author.app.wants_to_quit),
        ("Editor", false)
    );
    assert!(author.editor().work().is_modified() && author.editor().work().path().is_none());
}

#[test]
fn another_file_is_written_over_only_when_asked() {
    let mut author = with_an_edit();
    write(&author.home, "levels/b.toml", "theirs");
    author.ctrl('S');
    author.type_a_name("b");
    author.answer("Write over it?", 2);
    assert_eq!(author.file("b.toml"), "theirs");
    author.ctrl('S');
    author.type_a_name("b.toml");
    author.answer("Write over it?", 1);
    assert_eq!(
        (author.file("a.toml"), author.file("b.toml")),
        (VALLEY.into(), moved())
    );
}

#[test]
fn a_file_that_changes_is_reloaded_unless_there_is_an_edit() {
    let theirs = VALLEY.replace("Valley", "Their own valley");
    let mut author = Author::editing(VALLEY);
    author.settle();
    fs::write(author.path("a.toml"), &theirs).unwrap();
    author.wait(20);
    assert_eq!((author.screen(), author.text()), ("Editor", theirs.clone()));
    assert!(author.editor().work().is_saved());

    for (down, expected) in [(0, moved()), (1, theirs.clone())] {
        let mut author = with_an_edit();
        fs::write(author.path("a.toml"), &theirs).unwrap();
        author.wait(20);
        author.answer(CHANGED, down);
        author.ctrl('s');
        assert_eq!(author.file("a.toml"), expected);
    }
}

#[test]
fn a_change_that_has_not_been_seen_or_answered_is_not_saved_over() {
    let mut author = with_an_edit();
    fs::write(author.path("a.toml"), "theirs = 1").unwrap();
    author.ctrl('s');
    author.answer(CHANGED, 2);
    assert_eq!(author.file("a.toml"), "theirs = 1");
}

#[test]
fn a_file_that_is_broken_or_deleted_leaves_the_planet_here() {
    let mut author = Author::editing(VALLEY);
    fs::write(author.path("a.toml"), "name = [").unwrap();
    author.wait(20);
    assert!(author.remark().contains("line 1"), "{}", author.remark());
    assert_eq!(author.text(), VALLEY);
    fs::remove_file(author.path("a.toml")).unwrap();
    author.ctrl('q');
    author.answer(ASKING, 0);
    assert_eq!(author.file("a.toml"), VALLEY);
}

#[test]
fn work_is_offered_back_after_a_kill_but_not_while_its_editor_runs() {
    let mut author = with_an_edit();
    author.settle();
    assert!(Orphan::find(&author.store().recovery_folder(), &mut Vec::new()).is_none());

    let start_again = |Author(Player { app, home })| {
        drop(app);
        let mut author = Author(Player::in_home(home));
        author.app.offer_unsaved_work();
        author
    };
    let mut author = start_again(author);
    author.answer("Offer", 1);
    let mut author = start_again(author);
    author.answer("Offer", 0);
    assert_eq!(
        (author.text(), author.file("a.toml")),
        (moved(), VALLEY.into())
    );
    let mut author = start_again(author);
    author.answer("Offer", 0);
    author.ctrl('s');
    assert_eq!(author.file("a.toml"), moved());
    assert_eq!(start_again(author).screen(), "Title");
}

#[test]
fn a_signal_keeps_the_very_last_edit() {
    let mut author = with_an_edit();
    author.tap(&[Escape]);
    author.choose("Name");
    author.write("Half typed");
    let mut author = Author(author.0.restart());
    author.app.edit(Workpiece::default());
    author.answer("Offer", 0);
    assert_eq!(author.text(), moved().replace("'Valley'", "\"Half typed\""));
}

#[test]
fn a_built_in_planet_is_saved_as_a_copy_with_its_scripts() {
    let mut author = Author::new();
    author.choose("Open");
    author.type_a_name("leeward");
    author.ctrl('s');
    author.tap(&[Enter]);
    let (copy, original) = (
        read_level(&author.path("leeward.toml")).unwrap(),
        Level::built_in("Leeward").unwrap(),
    );
    assert_eq!(
        (copy.level.text(), copy.sources.len()),
        (original.text(), 2)
    );
    assert_eq!(copy.level.identity(), original.identity());
}

#[test]
fn a_tiled_map_opens_as_a_copy() {
    let map = in_repository("docs/guide/workings.tmx");
    let work = Workpiece::open(&map).unwrap();
    assert_eq!(
        (work.path(), work.document.draft().count(Group::Joint)),
        (None, 2)
    );
}

#[test]
fn what_cannot_be_edited_says_why() {
    let home = tempfile::tempdir().unwrap();
    for (name, contents, cause) in [
        ("a.toml", "format = 3", "newer than this k14"),
        ("a.toml", "gravity = 1,5", "has a comma"),
        ("a.rhai", "", "end the name in .toml"),
        ("a.k14r", "", "is a replay"),
        ("pack.toml", "", "lists a pack's planets"),
    ] {
        let error = Workpiece::open(&write(&home, name, contents))
            .err()
            .unwrap();
        assert!(format!("{error:#}").contains(cause), "{error:#}");
    }
}

#[test]
fn the_menu_opens_a_broken_planet_to_be_mended() {
    let mut author = Author(Player::new());
    author.save_level(&VALLEY.replace("'orb'", "'fuel'"));
    author.tap(&[Enter]);
    author.wait_while(|player| player.app.services.librarian.is_reading());
    author.tap(&[Home, ArrowUp, KeyE]);
    author.place("Orb", [40.0, -2.0]);
    author.ctrl('s');
    read_level(&author.path("level.toml")).unwrap();
}

#[test]
fn ctrl_s_at_the_question_saves() {
    let mut author = with_an_edit();
    author.ctrl('n');
    let held = Modifiers {
        command: true,
        ..Modifiers::default()
    };
    author.holding(held, |it| it.app.key(KeyS, ButtonState::Pressed, "s"));
    assert_eq!(
        (author.file("a.toml"), author.draft().name()),
        (moved(), "New Planet")
    );
}

#[test]
fn an_edit_keeps_the_files_encoding() {
    let wide = |text: &str| {
        Vec::from_iter(
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes),
        )
    };
    // The comment is in Windows-1251, and the last line in UTF-8.
    let mixed = |text: &str| {
        [
            b"# \xcf\xe5\xf9\xe5\xf0\xe0\n",
            text.as_bytes(),
            "# é\n".as_bytes(),
        ]
        .concat()
    };
    let encodings: [fn(&str) -> Vec<u8>; 2] = [wide, mixed];
    for encode in encodings {
        let mut author = Author::editing(encode(VALLEY));
        author.drag([20.0, -4.3], [18.0, -4.3]);
        author.ctrl('s');
        assert_eq!(fs::read(author.path("a.toml")).unwrap(), encode(&moved()));
    }
}

#[test]
fn a_planet_whose_file_is_damaged_counts_as_unsaved() {
    let mut author = Author::editing(VALLEY);
    fs::write(author.path("a.toml"), &VALLEY[..60]).unwrap();
    author.settle();
    author.ctrl('q');
    author.answer(ASKING, 0);
    author.answer(CHANGED, 1);
    assert_eq!(author.file("a.toml"), VALLEY);
}

#[test]
fn a_built_in_planets_scripts_outlast_a_paste_and_an_undo() {
    let mut author = Author::new();
    author.choose("Open");
    author.type_a_name("Hive");
    author.ctrl('a');
    author.ctrl('c');
    author.ctrl('n');
    author.ctrl('v');
    author.ctrl('z');
    author.ctrl('s');
    author.type_a_name("mine");
    author.ctrl('Z');
    author.ctrl('s');
    for (name, text) in Level::built_in("Hive").unwrap().scripts() {
        assert_eq!(author.file(name), text);
    }
}
