//! What the commands print of chapters, and of things that move and break.

use k14_game::Level;
use serde_json::json;
use tempfile::tempdir;

use crate::commands::k14;
use crate::{LIFT, write};

/// A lamp too heavy for its rope falls on a barrel, far from the ship.
const MISHAP: &str = "\
format = 2
name = 'Mishap'
gravity = 2
surface = [[0, 0], [60, 0]]
rock = [
    {id = 'ledge', outline = [[30, 5], [34, 5], [34, 6], [30, 6]]},
    {id = 'wheel', spin = 90, outline = [[24, 8], [26, 8], [26, 10], [24, 10]]},
    {id = 'lamp', loose = true, outline = [[49, 8], [51, 8], [51, 9], [49, 9]]},
]
joint = [{kind = 'rope', a = 'lamp', to = [50, 12], breaks = 0.1}]
entity = [
    {kind = 'ship', at = [15, 2.6]},
    {kind = 'orb', on = [15, 0]},
    {kind = 'barrel', id = 'keg', on = [50, 0]},
]
";

#[test]
fn things_are_reported_while_they_exist() {
    let folder = tempdir().unwrap();
    write(&folder, "mishap.toml", MISHAP);
    write(&folder, "lift.toml", LIFT);
    write(&folder, "second.txt", "60 beam");
    let flown = k14(
        &folder,
        "fly mishap.toml --inputs second.txt --out it.k14r --json",
        0,
    )
    .json();
    let things = &flown["things"];
    assert_eq!(
        things["ledge"],
        json!({"x": 32.0, "y": 5.5, "angle": 0.0, "area": 4.0})
    );
    assert!(
        (things["wheel"]["angle"].as_f64().unwrap() - 90.0).abs() < 2.0,
        "{things}"
    );
    assert!(things["keg"].is_object());
    assert_eq!(
        &k14(&folder, "verify it.k14r --json", 0).json()["things"],
        things
    );

    let solved = k14(&folder, "solve mishap.toml --json --events", 0);
    assert!(solved.json()["things"]["keg"].is_null());
    for line in [
        " joint snapped at ",
        " barrel exploded at ",
        " left the atmosphere",
    ] {
        assert!(solved.err.contains(line), "{}", solved.err);
    }
    let plain = k14(&folder, "fly lift.toml --inputs second.txt --json", 0);
    assert_eq!(plain.json()["things"], json!({}));
}

#[test]
fn planets_are_listed_by_number_for_programs_and_by_chapter_for_people() {
    let folder = tempdir().unwrap();
    let rows = k14(&folder, "levels --json", 0).json();
    let text = k14(&folder, "levels", 0).out;
    assert!(text.starts_with("Chapter 1: "), "{text}");
    let mut lines = text.lines();
    for (place, level) in (1..).zip(Level::in_order_of_play()) {
        let number = level.number().unwrap();
        let expected = json!({
            "number": number,
            "name": level.name(),
            "about": level.about(),
            "chapter": level.chapter().unwrap().number,
            "place": place,
        });
        assert_eq!(rows[usize::from(number) - 1], expected);
        let start = format!("{place:>2}  {}", level.name());
        assert!(lines.any(|line| line.starts_with(&start)), "{text}");
    }
}
