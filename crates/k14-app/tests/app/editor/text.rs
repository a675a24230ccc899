//! An edit rewrites only what it changes.

use k14_app::editor::{Document, Grip, Group, Part, Pick, Stuff, Value, edits};
use k14_game::Level;
use k14_geom::vec2;

use super::{edited, part, points};

const COMMENTED: &str = "\
# My planet.
Format = 1   # for now
name   = 'Mine'
surface = [
    [0.0, 0],    # the west end
    [ 1e1 , -2.50 ], # a dip
    # The long flat.
    [40,0]
]

# Where it starts.
[[entity]]
kind = \"Ship\"
at = [5, 6] # high up

# The prize.
[[entity]]
kind = 'orb'
on = [30, 0]
";

fn corner(part: Part, index: usize) -> Pick {
    Pick {
        part,
        grip: Grip::Corner(index),
    }
}

fn without(text: &str, picks: &[Pick]) -> String {
    edited(text, |draft, _| {
        edits::remove(draft, &picks.iter().copied().collect()).unwrap()
    })
}

#[test]
fn moving_one_point_changes_only_that_number() {
    for text in [COMMENTED.into(), COMMENTED.replace('\n', "\r\n")] {
        let moved = edited(&text, |draft, layout| {
            edits::shift(
                draft,
                layout,
                &[corner(Part::TOP, 1)].into(),
                vec2(0.0, -0.7),
            )
        });
        assert_eq!(moved, text.replace("-2.50", "-3.2"));
    }
}

#[test]
fn a_new_point_is_written_as_its_neighbours_are() {
    let with = |text, index| {
        edited(text, |draft, _| {
            edits::add_corner(draft, Part::TOP, index, vec2(7.0, 1.5))
        })
    };
    assert_eq!(
        with(COMMENTED, 1),
        COMMENTED.replace("    [ 1e1", "    [7, 1.5],\n    [ 1e1")
    );
    assert_eq!(
        with(COMMENTED, 3),
        COMMENTED.replace("[40,0]\n", "[40,0],\n    [7, 1.5]\n")
    );
    assert_eq!(
        with("surface = [[0, 0], [9, 0]]", 1),
        "surface = [[0, 0], [7, 1.5], [9, 0]]"
    );
    assert_eq!(
        with("surface = [[0, 0], [9, 0],]", 2),
        "surface = [[0, 0], [9, 0], [7, 1.5],]"
    );
}

#[test]
fn a_deleted_point_takes_only_its_own_comment() {
    let line = "    [ 1e1 , -2.50 ], # a dip\n";
    assert_eq!(
        without(COMMENTED, &[corner(Part::TOP, 1)]),
        COMMENTED.replace(line, "")
    );
    let one_line = "surface = [[0, 0], [1, 0], [2, 0], [3, 0]]";
    for (gone, left) in [
        ([0, 1], "[[2, 0], [3, 0]]"),
        ([0, 2], "[[1, 0], [3, 0]]"),
        ([2, 3], "[[0, 0], [1, 0]]"),
    ] {
        assert_eq!(
            without(one_line, &gone.map(|it| corner(Part::TOP, it))),
            format!("surface = {left}")
        );
    }
}

#[test]
fn a_deleted_table_leaves_the_comment_above_it() {
    let ship = "[[entity]]\nkind = \"Ship\"\nat = [5, 6] # high up\n";
    assert_eq!(
        without(COMMENTED, &[part(Group::Entity, 0).into()]),
        COMMENTED.replace(ship, "")
    );
}

#[test]
fn a_new_table_goes_with_its_sort_and_in_their_manner() {
    let with_fuel = |text| {
        edited(text, |draft, layout| {
            _ = edits::place(draft, layout, "fuel", vec2(45.0, 1.0))
        })
    };
    let headed = format!("{COMMENTED}\n[palette]\nrim = '#ffffff'\n");
    assert_eq!(
        with_fuel(&headed),
        headed.replace(
            "[30, 0]\n",
            "[30, 0]\n\n[[entity]]\nkind = \"fuel\"\non = [45, 0]\n"
        )
    );
    let listed =
        "surface = [[0, 0], [40, 0]]\nentity = [\n  {kind = 'ship', at = [1, 5]}, # first\n]\n";
    assert_eq!(
        with_fuel(listed),
        listed.replace("first\n", "first\n  {kind = \"fuel\", on = [45, 0]},\n")
    );
}

#[test]
fn a_lone_table_becomes_a_list() {
    let triangle = points([[0.0, 5.0], [2.0, 5.0], [1.0, 6.0]]);
    let with_rock = |text| {
        edited(text, |draft, _| {
            _ = edits::add_shape(draft, Stuff::Rock, &triangle).unwrap()
        })
    };
    assert_eq!(
        with_rock("[rock] # one\nid = 1\n"),
        "[[rock]] # one\nid = 1\n\n[[rock]]\noutline = [[0, 5], [2, 5], [1, 6]]\n"
    );
    assert_eq!(
        with_rock("rock = { id = 1 }"),
        "rock = [{ id = 1 }, { outline = [[0, 5], [2, 5], [1, 6]] }]"
    );
}

#[test]
fn what_cannot_be_rewritten_is_refused_and_left_alone() {
    let text = "entity = 5\n";
    let mut document = Document::new(text.into()).unwrap();
    let error = document
        .edit(|draft| Ok(draft.add(Group::Entity, Default::default())))
        .unwrap_err();
    assert!(error.to_string().contains("use a text editor"), "{error}");
    assert_eq!((document.text(), document.can_undo()), (text, false));
}

#[test]
fn text_stays_text() {
    let name = "a \"b\" \\ # ] \u{1b}[0m\n[[entity]] é";
    let text = edited(COMMENTED, |draft, _| {
        edits::set(draft, Part::TOP, "about", Some(name.into()))
    });
    assert_eq!(
        Document::new(text.clone()).unwrap().draft()[Part::TOP].text("about"),
        Some(name)
    );
    assert_eq!(Level::parse(&text).unwrap().entities().len(), 2);
}

#[test]
fn it_stays_format_1_until_it_needs_format_2() {
    let format_after = |kind| {
        let text = edited(COMMENTED, |draft, layout| {
            _ = edits::place(draft, layout, kind, vec2(20.0, 0.0))
        });
        Level::parse(&text).unwrap();
        text.lines().nth(1).unwrap().to_owned()
    };
    assert_eq!(format_after("turret"), "Format = 1   # for now");
    assert_eq!(format_after("crate"), "Format = 2   # for now");
    for (parameters, format) in [("{ home = [1, 2] }", 1), ("{ stops = [1, 2, 3] }", 2)] {
        let text = edited(COMMENTED, |draft, _| {
            let kind = edits::add_kind(draft);
            edits::set(draft, kind, "parameters", Value::parse(parameters));
        });
        assert!(
            text.contains(&format!("Format = {format}")) && Level::parse(&text).is_ok(),
            "{text}"
        );
    }
}

#[test]
fn a_format_1_level_keeps_its_own_crate_and_its_own_mass() {
    let text = format!(
        "{COMMENTED}[[kind]]\nname = 'crate'\nsource = 'fn step() {{}}'\nradius = 1\nparameters = {{ mass = 1 }}\n"
    );
    let text = edited(&text, |draft, layout| {
        let own = edits::place(draft, layout, "crate", vec2(20.0, 5.0));
        draft[own].set("mass", Value::Number(2.0));
    });
    assert!(
        text.contains("Format = 1") && Level::parse(&text).is_ok(),
        "{text}"
    );

    let mut document = Document::new(text.clone()).unwrap();
    let sign = |draft: &mut _| {
        edits::set(draft, Part::TOP, "author", Some("Me".into()));
        Ok(())
    };
    let error = document.edit(sign).unwrap_err();
    assert!(
        error.to_string().contains("rename your own `crate`"),
        "{error}"
    );
    let renamed = edited(&text, |draft, _| {
        edits::set(draft, part(Group::Kind, 0), "name", Some("chest".into()))
    });
    assert_eq!(
        renamed,
        text.replace("'crate'", "\"chest\"")
            .replace("\"crate\"", "\"chest\"")
    );
}

#[test]
fn a_step_is_reordered_with_its_comment() {
    let text = "[[plan]]\ndo = 'lift' # last\n\n[[plan]]\n# rest\ndo = 'wait'\nfor = 2\n";
    let mut document = Document::new(text.into()).unwrap();
    document
        .swap(part(Group::Plan, 0), part(Group::Plan, 1))
        .unwrap();
    assert_eq!(
        document.text(),
        "[[plan]]\n# rest\ndo = 'wait'\nfor = 2\n\n[[plan]]\ndo = 'lift' # last\n"
    );
    document.undo();
    assert_eq!(document.text(), text);
}

#[test]
fn a_point_that_is_repeated_is_one_corner() {
    let text = "surface = [[0, 0], [9, 0], [9, 0], [40, 0]]\nrock = [{ outline = [[20, 5], [26, 5], [26, 8], [20, 8], [20, 5]] }]";
    let picks = [corner(Part::TOP, 2), corner(part(Group::Rock, 0), 0)];
    let moved = edited(text, |draft, layout| {
        edits::shift(draft, layout, &picks.into(), vec2(-2.0, 0.0))
    });
    assert_eq!(
        moved,
        text.replace("[9, 0]", "[7, 0]")
            .replace("[20, 5]", "[18, 5]")
    );
    assert_eq!(
        without(text, &picks),
        "surface = [[0, 0], [40, 0]]\nrock = [{ outline = [[26, 5], [26, 8], [20, 8]] }]"
    );
}
