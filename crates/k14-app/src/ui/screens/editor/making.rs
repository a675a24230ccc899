//! What each tool makes of a click or a drag.

use k14_geom::Vec2;

use super::command::{Command, Slot};
use super::gesture::Snap;
use super::state::Editor;
use super::tools::Tool;
use crate::editor::edits::{self, Mark};
use crate::editor::{Group, Part, Sort, parts};

impl Editor {
    /// For a click, `from` and `to` are the same.
    pub(super) fn use_tool(&mut self, from: Vec2, to: Vec2, snap: Snap) -> Option<Command> {
        let (layout, reach) = (self.layout().clone(), self.reach());
        let lap = layout.at_home(from) - from;
        let mark = |at: Vec2| Mark {
            at: snap.point(at + lap),
            things: layout.things_at(at, reach),
        };
        let mut marks = [mark(from), mark(to)];
        let here = marks[1].at;
        let made = match self.tool {
            Tool::Cave | Tool::Draw(_) => {
                self.add_to_shape(from, to, snap);
                None
            }
            Tool::Place(kind) => {
                self.edit(|draft, layout| Ok(edits::place(draft, layout, kind, here)))
            }
            Tool::PlaceOwn(index) => self.edit(|draft, layout| {
                let name = draft[Part {
                    group: Group::Kind,
                    index,
                }]
                .word("name")
                .unwrap_or_default();
                Ok(edits::place(draft, layout, &name, here))
            }),
            Tool::Prompt => {
                let part = self.edit(|draft, _| Ok(edits::add_prompt(draft, here)))?;
                self.select([part]);
                return Some(Command::Change(Slot::Key {
                    parts: vec![part],
                    key: "text".into(),
                    sort: Sort::Text,
                    default: None,
                }));
            }
            Tool::Link => self.edit(|draft, _| edits::link(draft, &marks)),
            Tool::Joint(kind) => self.edit(|draft, _| edits::join(draft, kind, &marks)),
            Tool::Step(verb) => {
                let rope = layout
                    .joints_at(to, reach)
                    .find(|&it| verb == "shoot" && layout.draft[it].kind() == "rope");
                marks[1].things.splice(..0, rope);
                self.edit(|draft, _| edits::add_step(draft, verb, &marks))
            }
            Tool::Path => self.extend_path(&marks, snap.point(to - from)),
            Tool::Select | Tool::Pan => None,
        };
        self.select([made?]);
        None
    }

    fn extend_path(&mut self, [from, to]: &[Mark; 2], way: Vec2) -> Option<Part> {
        let layout = self.layout().clone();
        let selected = parts(&self.selection)
            .into_iter()
            .find(|&it| layout.can_patrol(it));
        let grabbed = from
            .things
            .iter()
            .copied()
            .find(|&it| layout.can_patrol(it));
        let (part, offset) = match (grabbed, selected) {
            (Some(part), _) if way != Vec2::ZERO => (part, way),
            (Some(part), None) => return Some(part),
            (_, Some(part)) => (
                part,
                self.snap
                    .point(layout.wrap.offset(layout.item(part)?.middle, to.at)),
            ),
            (None, None) => {
                self.complain("Drag from a rock or a drone to where it is to go.");
                return None;
            }
        };
        self.edit(|draft, layout| edits::add_stop(draft, layout, part, offset).map(|()| part))
    }
}
