//! The panel's keys are the reader's.

use k14_app::editor::{Document, Group, Since, Sort, Table, Value, keys_of};
use k14_game::Level;
use k14_geom::Vec2;

use super::EVERYTHING;

#[test]
fn every_key_that_a_planet_uses_is_offered() {
    let texts = Level::campaign()
        .iter()
        .map(Level::text)
        .chain([EVERYTHING]);
    for draft in texts.map(|text| Document::new(text.into()).unwrap().draft().clone()) {
        for (part, table) in draft.all() {
            let parameters = draft
                .own_kind(&table.kind())
                .map(Table::parameters)
                .unwrap_or_default();
            for (name, _) in table.fields() {
                let is_offered = ["kind", "do", part.corners_key()].contains(&name)
                    || keys_of(part.group, &table.kind()).any(|key| key.name == name)
                    || parameters.iter().any(|it| it.0 == name);
                assert!(is_offered, "{}: `{name}` of {part:?}", draft.name());
            }
        }
    }
}

#[test]
fn every_key_that_is_offered_is_one_that_the_reader_knows_from_that_format() {
    let sorts: [(Group, &[&str]); 9] = [
        (Group::Top, &[""]),
        (Group::Palette, &[""]),
        (Group::Kind, &[""]),
        (Group::Rock, &[""]),
        (Group::Prompt, &[""]),
        (Group::Wind, &[""]),
        (
            Group::Entity,
            &[
                "ship",
                "orb",
                "fuel",
                "turret",
                "reactor",
                "laser",
                "door",
                "switch",
                "checkpoint",
                "crate",
                "barrel",
                "plate",
                "pad",
                "drone",
            ],
        ),
        (
            Group::Joint,
            &["hinge", "slider", "weld", "rod", "rope", "spring"],
        ),
        (
            Group::Plan,
            &["fly", "shoot", "carry", "throw", "wait", "lift"],
        ),
    ];
    for (group, kind) in sorts
        .into_iter()
        .flat_map(|(group, kinds)| kinds.iter().map(move |kind| (group, kind)))
    {
        let heading = match group {
            Group::Top => String::new(),
            Group::Kind => "[[kind]]\nNAME = 'own'\n".into(),
            Group::Plan => format!("[[plan]]\ndo = '{kind}'\n"),
            Group::Entity | Group::Joint => format!("[[{}]]\nkind = '{kind}'\n", group.name()),
            _ => format!("[[{}]]\n", group.name()),
        };
        let objections = |format, line: &str| {
            let text = format!("FORMAT = {format}\nsurface = [[0, 0], [40, 0]]\n{heading}{line}");
            let faults = Level::parse(&text).unwrap_err().faults;
            faults
                .iter()
                .filter(|it| it.cause.contains("has no key") || it.cause.starts_with("there is no"))
                .count()
        };
        assert_eq!(objections(2, "nonsense = 1"), 1, "{group:?} {kind}");
        for key in keys_of(group, kind).filter(|it| it.name != "look") {
            let values = match key.sort {
                Sort::Choice(words) => words.iter().map(|&it| it.into()).collect(),
                Sort::Number => vec![Value::Number(2.0)],
                _ => vec![Value::Point(Vec2::ONE)],
            };
            for line in values.iter().map(|value| format!("{} = {value}", key.name)) {
                assert_eq!(objections(2, &line), 0, "{group:?} {kind}: {line}");
                if objections(1, "") == 0 {
                    assert_eq!(
                        objections(1, &line) > 0,
                        key.since == Since::Two,
                        "{group:?} {kind}: {line}"
                    );
                }
            }
        }
    }
}
