//! What the keys do.

use anyhow::bail;
use k14_geom::{Vec2, vec2};
use winit::keyboard::KeyCode;

use super::command::{Command, Slot};
use super::field::{Field, shown, understood};
use super::gesture::TURN_STEP;
use super::state::Editor;
use super::tools::Tool;
use crate::editor::{Grip, Group, Sort, Value, edits};
use crate::ui::buttons::{Button, Modifiers, Nav};
use crate::ui::screen::Event;
use crate::ui::widgets::Line;

/// With Shift, an arrow goes this many times as far.
const STRIDE: f32 = 5.0;
/// How far an arrow pans, in units of the sheet.
const PAN_STEP: f32 = 40.0;

impl Editor {
    pub(super) fn follow_keys(&mut self, event: Event, modifiers: Modifiers) -> Option<Command> {
        if self.field.is_some() && self.type_in_field(event, modifiers) {
            return None;
        }
        let command = match (event, event.button()) {
            (Event::Shortcut(letter), _) => shortcut(letter, modifiers),
            (Event::Typed(letter), _) => self.hot_key(letter),
            (_, Some(Button::Key(key))) => return self.key(key, event, modifiers),
            // A pad cannot draw, but must be able to leave.
            _ => (event.nav() == Some(Nav::Back)).then_some(Command::Leave),
        };
        command.inspect(|_| self.remark = None)
    }

    fn hot_key(&mut self, letter: char) -> Option<Command> {
        match letter.to_ascii_lowercase() {
            '+' | '=' => self.zoom(1),
            '-' | '_' => self.zoom(-1),
            'f' => return Some(Command::Fit),
            'q' => return Some(Command::Turn(TURN_STEP)),
            'e' => return Some(Command::Turn(-TURN_STEP)),
            _ => return Tool::with_key(letter).map(Command::Use),
        }
        None
    }

    fn key(&mut self, key: KeyCode, event: Event, modifiers: Modifiers) -> Option<Command> {
        let (is_first, is_drawing) = (
            matches!(event, Event::Pressed(..)),
            !self.corners.is_empty(),
        );
        let remark = self.remark.take();
        match key {
            KeyCode::F5 if is_first && modifiers.shift => return Some(Command::FlyFromStart),
            KeyCode::F5 if is_first => return Some(Command::FlyFromHere),
            KeyCode::F1 => return Some(Command::Help),
            KeyCode::Escape if is_first => return (!self.back_out()).then_some(Command::Leave),
            KeyCode::Enter | KeyCode::NumpadEnter if is_drawing => self.finish_shape(),
            KeyCode::Delete | KeyCode::Backspace if is_drawing => _ = self.corners.pop(),
            KeyCode::Delete | KeyCode::Backspace if is_first => return Some(Command::Delete),
            KeyCode::ArrowLeft => self.nudge(Vec2::NEG_X, modifiers),
            KeyCode::ArrowRight => self.nudge(Vec2::X, modifiers),
            KeyCode::ArrowUp => self.nudge(Vec2::Y, modifiers),
            KeyCode::ArrowDown => self.nudge(Vec2::NEG_Y, modifiers),
            _ => self.remark = remark,
        }
        None
    }

    /// Moves the selection, or the view if there is none.
    fn nudge(&mut self, way: Vec2, modifiers: Modifiers) {
        let way = way * if modifiers.shift { STRIDE } else { 1.0 };
        if self.selection.is_empty() {
            return self.camera.slide(way * vec2(-PAN_STEP, PAN_STEP));
        }
        let (selection, by) = (
            self.selection.clone(),
            way * self.snap_with(modifiers).nudge(),
        );
        self.alter(|draft, layout| edits::shift(draft, layout, &selection, by));
    }

    /// Returns whether that is all that the event does.
    fn type_in_field(&mut self, event: Event, modifiers: Modifiers) -> bool {
        let Some(field) = &mut self.field else {
            return false;
        };
        if field.line.handle(event) {
            return true;
        }
        let slot = field.slot.clone();
        match (event, event.button()) {
            (Event::Shortcut('z'), _) | (_, Some(Button::Key(KeyCode::Escape))) => {
                (self.field, self.remark) = (None, None)
            }
            (_, Some(Button::Key(KeyCode::Enter | KeyCode::NumpadEnter))) => {
                _ = self.commit_field()
            }
            (_, Some(Button::Key(KeyCode::Tab))) if self.commit_field() => {
                if let Some(next) = self.slot_beside(&slot, modifiers.shift) {
                    self.change(next);
                }
            }
            (Event::Shortcut('s' | 'n' | 'o' | 'q'), _) | (_, Some(Button::Key(KeyCode::F5))) => {
                return !self.commit_field();
            }
            _ => {}
        }
        true
    }

    /// The value that all of a slot's parts share, if they do and it is written.
    pub(super) fn value_in(&self, slot: &Slot) -> Option<Value> {
        match slot {
            Slot::Corner(pick) => self.shown().place_of(*pick).map(Value::Point),
            Slot::Key { parts, key, .. } => {
                let mut values = parts
                    .iter()
                    .map(|&part| self.shown().draft.get(part)?.get(key));
                let first = values.next()?;
                values.all(|it| it == first).then(|| first.cloned())?
            }
        }
    }

    pub(super) fn change(&mut self, slot: Slot) {
        let value = self.value_in(&slot);
        let (sort, default) = match &slot {
            Slot::Key { sort, default, .. } => (*sort, default.clone().unwrap_or_default()),
            Slot::Corner(_) => (Sort::Point, String::new()),
        };
        match sort {
            Sort::Flag => {
                let usual = matches!(&*default, "true" | "yes");
                let flag = !value.map_or(usual, |it| it == Value::Flag(true));
                self.set(&slot, (flag != usual).then_some(Value::Flag(flag)));
            }
            Sort::Choice(words) => {
                let now = value.and_then(|it| it.word()).unwrap_or(default);
                let next = words
                    .iter()
                    .position(|it| *it == now)
                    .map_or(0, |index| index + 1);
                self.set(&slot, words.get(next).map(|&word| word.into()));
            }
            _ => {
                let first = value.map_or(String::new(), |it| shown(&it, sort));
                self.field = Some(Field {
                    slot,
                    line: Line::selected(first.clone()),
                    first,
                });
            }
        }
    }

    pub(super) fn set(&mut self, slot: &Slot, value: Option<Value>) -> bool {
        let made = self.edit(|draft, layout| {
            match (slot, value) {
                (Slot::Corner(pick), Some(Value::Point(to))) => {
                    if let Grip::Corner(index) = pick.grip {
                        edits::set_corner(draft, pick.part, index, to);
                    }
                }
                (Slot::Corner(_) | Slot::Key { default: None, .. }, None) => {
                    bail!("that cannot be left empty")
                }
                (Slot::Key { parts, key, .. }, value) => {
                    for &part in parts {
                        // A thing that is typed to another place takes its joints, as if it were dragged.
                        let was = draft.get(part).and_then(|it| it.point(key));
                        if let (Group::Entity, "at" | "on", Some(was), Some(Value::Point(to))) =
                            (part.group, &**key, was, &value)
                        {
                            edits::shift(draft, layout, &[part.into()].into(), *to - was);
                        }
                        edits::set(draft, part, key, value.clone());
                    }
                }
                (Slot::Corner(_), Some(_)) => {}
            }
            Ok(())
        });
        made.is_some()
    }

    /// Writes what has been typed, if anything is being. If it will not do, it stays to be mended.
    pub(super) fn commit_field(&mut self) -> bool {
        let Some(field) = self.field.take().filter(|it| it.line.text() != it.first) else {
            return true;
        };
        let sort = match field.slot {
            Slot::Key { sort, .. } => sort,
            Slot::Corner(_) => Sort::Point,
        };
        self.remark = None;
        let is_made = (self.or_complain(understood(field.line.text(), sort)))
            .is_some_and(|value| self.set(&field.slot, value));
        self.field = (!is_made).then_some(field);
        is_made
    }
}

fn shortcut(letter: char, modifiers: Modifiers) -> Option<Command> {
    Some(match (letter, modifiers.shift) {
        ('s', false) => Command::Save,
        ('s', true) => Command::SaveAs,
        ('z', false) => Command::Undo,
        ('z', true) | ('y', _) => Command::Redo,
        ('a', _) => Command::SelectAll,
        ('c', _) => Command::Copy,
        ('x', _) => Command::Cut,
        ('v', _) => Command::Paste,
        ('d', _) => Command::Duplicate,
        ('n', _) => Command::New,
        ('o', _) => Command::Open,
        ('q', _) => Command::Quit,
        _ => return None,
    })
}
