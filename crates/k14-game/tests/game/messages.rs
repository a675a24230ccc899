//! What an author is told about a level that will not start, or is not TOML.

use k14_game::*;

use crate::{OVER_THE_ORB, text, with_ship};

#[test]
fn a_level_that_cannot_be_flown_opens_and_says_why() {
    let orb_aloft = "{kind = 'ship', at = [5, 5]}, {kind = 'orb', at = [9, 40]}";
    for (keys, entities, cause) in [
        (
            "",
            with_ship(5.0, 30.0, ""),
            "the ship is at y = 30, and the `sky` ends at 14",
        ),
        ("", orb_aloft.into(), "the orb is at y = 40"),
        ("", with_ship(5.0, 0.2, ""), "by touching the rock"),
        (
            "",
            with_ship(5.0, 1.0, "{kind = 'fuel', on = [5, 0]}"),
            "by touching the fuel",
        ),
        (
            "",
            with_ship(5.0, 6.0, "{kind = 'laser', on = [5, 0]}"),
            "by a laser",
        ),
        (
            "",
            with_ship(5.0, 6.0, "{kind = 'checkpoint', at = [9, 0.1]}"),
            "comes back to this checkpoint",
        ),
        (
            "",
            with_ship(5.0, 6.0, "{kind = 'checkpoint', at = [9, 16]}"),
            "the checkpoint is at y = 16",
        ),
        (
            "",
            "{kind = 'ship', at = [5, 5]}, {kind = 'orb', at = [9, 0.2]}".into(),
            "the orb touches rock",
        ),
        ("fuel = 0\n", OVER_THE_ORB.into(), "no `fuel`"),
    ] {
        let faults = Level::parse(&format!("{keys}{}", text(1.0, &entities, "")))
            .unwrap()
            .start_faults();
        assert!(
            matches!(&faults[..], [it] if it.cause.contains(cause) && it.line >= 5),
            "{faults:?}"
        );
    }
    assert!(
        Level::campaign()
            .iter()
            .all(|it| it.start_faults().is_empty())
    );
}

#[test]
fn a_slip_of_the_keyboard_is_named() {
    for (line, cause) in [
        ("sky = 1,5", "has a comma"),
        ("about = “Deep”", "curly"),
        ("about = Deep down", "no quotes"),
        ("sky = −5", "not a minus"),
        ("sky: 5", "colon"),
        ("sky =", "no value"),
        ("gravity = 2", "`gravity` is given twice"),
        ("about = \"C:\\mine\"", "backslash"),
        ("// A note", "comment"),
        ("```", "Markdown"),
        ("\u{1a}", "Ctrl-Z"),
        ("s\0k\0y\0", "UTF-16"),
        ("[[prompt]]\ncarrying = True", "capital"),
    ] {
        let error = Level::parse(&text(1.0, OVER_THE_ORB, line)).unwrap_err();
        assert!(error.to_string().contains(cause), "{line}: {error}");
    }
}
