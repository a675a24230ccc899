//! What the panel offers: the keys of whatever is selected, or else of the planet.

use super::control::{Control, Face};
use crate::editor::{
    Body, Draft, Grip, Group, Key, Part, Since, Sort, Value, keys_of, parts, wholes,
};
use crate::ui::screens::editor::command::{Command, Slot};
use crate::ui::screens::editor::field::shown;
use crate::ui::screens::editor::gesture::TURN_STEP;
use crate::ui::screens::editor::state::Editor;
use crate::ui::screens::editor::tools::Tool;

/// Controls side by side.
type Row = Vec<Control>;

/// No more of a value than this many letters fits in a row.
const MOST_SHOWN: usize = 40;

impl Editor {
    pub(super) fn rows(&self) -> Vec<Row> {
        let (draft, parts) = (&self.shown().draft, Vec::from_iter(parts(&self.selection)));
        let Some(&first) = parts.first() else {
            return self.planet_rows();
        };
        let back = Control::button(
            "‹ The planet",
            Command::Select(None),
            "Selects nothing, and shows the planet's own properties (Esc).",
        );
        let is_alike =
            |part: &Part| part.group == first.group && draft[*part].kind() == draft[first].kind();
        let (is_one_sort, name) = (parts.iter().all(is_alike), title(draft, first));
        let title = match parts.len() {
            1 => name,
            count if is_one_sort => format!("{name} × {count}"),
            count => format!("{count} things"),
        };
        let mut rows = vec![vec![back], vec![Control::new(Face::Title, title)]];
        rows.extend(self.action_rows(first));
        if let Some(&pick) = self
            .selection
            .first()
            .filter(|it| self.selection.len() == 1 && matches!(it.grip, Grip::Corner(_)))
        {
            rows.push(self.row("Corner", "Where it is: x, and then y.", Slot::Corner(pick)));
        }
        if is_one_sort && first != Part::TOP {
            rows.extend(self.key_rows(&parts));
        }
        rows
    }

    fn action_rows(&self, first: Part) -> Vec<Row> {
        let button = Control::button;
        let delete = button(
            "Delete",
            Command::Delete,
            "Deletes what is selected, with the joints that hold it (Delete).",
        );
        let is_alone = self.selection.len() == 1;
        match first.group {
            Group::Kind => vec![vec![
                button(
                    "Place one",
                    Command::Use(Tool::PlaceOwn(first.index)),
                    "Then click on the planet.",
                ),
                delete,
            ]],
            Group::Plan if is_alone => {
                let is_last = first.index + 1 == self.draft().count(Group::Plan);
                vec![vec![
                    button(
                        "Earlier",
                        Command::Reorder(first, -1),
                        "Moves it up the plan.",
                    )
                    .only_if(first.index > 0),
                    button(
                        "Later",
                        Command::Reorder(first, 1),
                        "Moves it down the plan.",
                    )
                    .only_if(!is_last),
                    delete,
                ]]
            }
            _ if is_alone && wholes(&self.selection).is_empty() => vec![vec![delete]],
            _ => vec![
                vec![
                    button(
                        "Copy",
                        Command::Duplicate,
                        "Makes another beside it (Ctrl+D). Ctrl+C and Ctrl+V copy to the mouse, even in another planet.",
                    ),
                    delete,
                ],
                vec![
                    button(
                        "↺ Turn",
                        Command::Turn(TURN_STEP),
                        "Turns it anticlockwise (Q). Its round handle can be dragged too.",
                    ),
                    button(
                        "↻ Turn",
                        Command::Turn(-TURN_STEP),
                        "Turns it clockwise (E). Its round handle can be dragged too.",
                    ),
                ],
            ],
        }
    }

    fn planet_rows(&self) -> Vec<Row> {
        let draft = &self.shown().draft;
        let heading = |text| vec![Control::new(Face::Heading, text)];
        let palette = Part {
            group: Group::Palette,
            index: draft.count(Group::Palette).saturating_sub(1),
        };
        let mut rows = vec![vec![Control::new(Face::Title, "The planet")]];
        rows.extend(self.key_rows(&[Part::TOP]));
        rows.extend(self.key_rows(&[palette]));

        let entry = |text: String, part, tip| {
            vec![Control::new(Face::Entry, text).doing(Command::Select(Some(part)), tip)]
        };
        rows.push(heading("Your own kinds"));
        for (part, kind) in draft.of(Group::Kind) {
            rows.push(entry(
                kind.word("name").unwrap_or("No name".into()),
                part,
                "Click to change it, or to place one.",
            ));
        }
        rows.push(vec![Control::button(
            "New kind",
            Command::AddKind,
            "A kind of thing that a script of yours drives.",
        )]);
        if draft.count(Group::Plan) > 0 {
            rows.push(heading("The autopilot's plan"));
        }
        for (part, step) in draft.of(Group::Plan) {
            let words = ["what", "to", "for"]
                .into_iter()
                .filter_map(|key| Some(shown(step.get(key)?, Sort::Place)));
            let text = format!(
                "{}. {} {}",
                part.index + 1,
                step.kind(),
                Vec::from_iter(words).join(" → ")
            );
            rows.push(entry(
                text,
                part,
                "Click to change this step, or to move it.",
            ));
        }
        rows
    }

    /// For parts of one group and kind.
    fn key_rows(&self, parts: &[Part]) -> Vec<Row> {
        let (layout, first) = (self.shown(), parts[0]);
        let table = layout.draft.get(first).cloned().unwrap_or_default();
        let slot = |key: &str, sort, default: Option<String>| Slot::Key {
            parts: parts.into(),
            key: key.into(),
            sort,
            default,
        };
        let own_kind = layout
            .draft
            .own_kind(&table.kind())
            .filter(|_| first.group == Group::Entity);
        let parameters = own_kind.map(|kind| kind.parameters()).unwrap_or_default();

        let (mut rows, mut listed) = (Vec::new(), Vec::new());
        if let Some(Body::Thing(_)) = layout.item(first).map(|it| &it.body) {
            let stands = table.has("on");
            let face = Face::Row {
                value: if stands { "yes" } else { "no" }.into(),
                is_set: true,
            };
            let tip = "Whether it stands upright on the nearest terrain, or is placed freely.";
            rows.push(vec![
                Control::new(face, "On the ground").doing(Command::Stand(!stands), tip),
            ]);
        }
        for key in keys_of(first.group, &table.kind())
            .filter(|key| parameters.iter().all(|it| it.0 != key.name))
        {
            listed.push(key.name);
            let is_other_place = first.group == Group::Entity
                && key.name == if table.has("on") { "at" } else { "on" }
                && !table.has(key.name);
            let is_its_own = parts.len() > 1 && matches!(key.name, "id" | "at" | "on");
            if !is_other_place && !is_its_own {
                rows.push(self.row(
                    key.label,
                    &tip(key, &layout.draft),
                    slot(key.name, key.sort, key.default.map(Into::into)),
                ));
            }
        }
        for (name, default) in &parameters {
            listed.push(name);
            let sort = sort_of(default);
            rows.push(self.row(
                name,
                "One of its script's parameters.",
                slot(name, sort, Some(shown(default, sort))),
            ));
        }
        // A key that does not belong is listed too, so that it can be taken out.
        for (key, _) in table.fields().filter(|(key, _)| !listed.contains(key)) {
            let is_drawn = key == first.corners_key() && !layout.corners(first).is_empty();
            let is_in_the_title = matches!(key, "kind" | "do") && first.group > Group::Rock;
            if !is_drawn && !is_in_the_title {
                rows.push(self.row(
                    key,
                    "The editor does not know this key here.",
                    slot(key, Sort::Written, Some("not there".into())),
                ));
            }
        }
        rows
    }

    fn row(&self, label: &str, tip: &str, slot: Slot) -> Row {
        let (value, is_set) = match (self.value_in(&slot), &slot) {
            (Some(value), Slot::Key { sort, .. }) => (shown(&value, *sort), true),
            (Some(value), _) => (shown(&value, Sort::Point), true),
            (
                None,
                Slot::Key {
                    parts,
                    key,
                    default,
                    ..
                },
            ) => {
                let varies = parts
                    .iter()
                    .any(|&it| self.draft().get(it).is_some_and(|it| it.has(key)));
                let usual = match default.as_deref() {
                    Some("true") => "yes",
                    Some("false") => "no",
                    other => other.unwrap_or("missing"),
                };
                (if varies { "varies" } else { usual }.into(), varies)
            }
            (None, Slot::Corner(_)) => (String::new(), false),
        };
        let value = value.chars().take(MOST_SHOWN).collect();
        vec![Control::new(Face::Row { value, is_set }, label).doing(Command::Change(slot), tip)]
    }
}

fn tip(key: &Key, draft: &Draft) -> String {
    let note = if Since::is_in(key.since, draft) {
        ""
    } else {
        " It raises the file to format 2."
    };
    let choices = match key.sort {
        Sort::Choice(words) => format!(" Clicks go through {}.", words.join(", ")),
        _ => String::new(),
    };
    format!("{} (`{}`): {}{choices}{note}", key.label, key.name, key.tip)
}

fn sort_of(value: &Value) -> Sort {
    match value {
        Value::Number(_) => Sort::Number,
        Value::Flag(_) => Sort::Flag,
        Value::Text(_) => Sort::Text,
        Value::Point(_) => Sort::Point,
        Value::Points(_) | Value::Other(_) => Sort::Written,
    }
}

fn title(draft: &Draft, part: Part) -> String {
    let kind = draft[part].kind();
    match part.group {
        Group::Top => "The ground".into(),
        Group::Kind => "Your own kind".into(),
        Group::Prompt => "Advice".into(),
        Group::Plan => format!("Step {}: {kind}", part.index + 1),
        group => {
            let mut letters = if kind.is_empty() { group.name() } else { &kind }.chars();
            String::from_iter(
                letters
                    .next()
                    .map(|it| it.to_ascii_uppercase())
                    .into_iter()
                    .chain(letters),
            )
        }
    }
}
