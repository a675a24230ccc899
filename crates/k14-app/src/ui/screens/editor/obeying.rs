//! Carrying out a command.

use k14_game::{Options, Ticks};
use k14_geom::{Angle, Vec2, vec2};

use super::camera::Camera;
use super::command::Command;
use super::examiner::Verdict;
use super::help::Help;
use super::state::{Editor, Intent};
use super::tools::Tool;
use super::trial::Trial;
use crate::editor::edits::{self, Clipping};
use crate::editor::{Document, Group, Part, Review, wholes};
use crate::ui::flying::has_room_for_a_start;
use crate::ui::screen::Transition;
use crate::ui::screens::theatre::Theatre;
use crate::ui::services::Services;

/// How far a copy lands from its original when the mouse does not say, in metres.
const BESIDE: Vec2 = vec2(2.0, 0.0);
/// A ship is started only this far from rock or farther, in metres.
const SHIP_ROOM: f32 = 0.7;

impl Editor {
    pub(super) fn obey(&mut self, command: Command, services: &mut Services) -> Transition {
        if self.gesture.is_some() && !matches!(command, Command::Scroll(_)) {
            self.refresh();
        }
        if !command.leaves_a_shape_in_hand() && !self.put_down_shape() {
            return Transition::Stay;
        }
        let selection = self.selection.clone();
        match command {
            Command::New => return self.proceed(Intent::New, services),
            Command::Open => return self.proceed(Intent::Open, services),
            Command::OpenFile(path) => return self.proceed(Intent::OpenFile(path), services),
            Command::Leave => return self.proceed(Intent::Leave, services),
            Command::Quit => return self.proceed(Intent::Quit, services),
            Command::Save => return self.save(None, services),
            Command::SaveAs => return self.choose_a_name(None, services),
            Command::Pack => return self.save(Some(Intent::Pack), services),
            Command::KeepProof => return self.save(Some(Intent::KeepProof(None)), services),
            Command::FlyFromHere => return self.fly(self.pointed_at(), services),
            Command::FlyFromStart => return self.fly(None, services),
            Command::WatchAutopilot => {
                let replay = self.examiner.replay();
                return replay.map_or(Transition::Stay, |it| {
                    Transition::open(Theatre::new(&it, Ticks(0)))
                });
            }
            Command::Undo if !self.corners.is_empty() => _ = self.corners.pop(),
            Command::Undo => self.travel(Document::undo),
            Command::Redo => self.travel(Document::redo),
            Command::Use(tool) => {
                self.tool = tool;
                if tool == Tool::Path {
                    self.selection.retain(|_| selection.len() == 1);
                }
            }
            Command::Help => return Transition::open(Help),
            Command::Snap => self.snap = self.snap.next(),
            Command::Fit => {
                self.camera = Camera::fitting(self.layout().bounds(), self.regions.view)
            }
            Command::SelectAll => {
                (self.selection, self.tool, self.scroll) =
                    (self.layout().everything(), Tool::Select, 0);
            }
            Command::Select(part) => {
                self.select(part);
                self.bring_into_view(part.and_then(|it| Some(self.layout().item(it)?.middle)));
            }
            Command::GoToFault(index) => {
                if let Some(finding) = self.examiner.review.findings.get(index).cloned() {
                    self.select(
                        finding
                            .part
                            .filter(|&it| it != Part::TOP && self.draft().get(it).is_some()),
                    );
                    self.bring_into_view(finding.at);
                    self.complain(finding.text);
                }
            }
            Command::GoToStuck => {
                if let Verdict::Stuck(stuck) | Verdict::Trying { stuck, .. } = self.examiner.verdict
                {
                    self.camera.center = stuck.map_or(self.camera.center, |it| it.at);
                }
            }
            Command::Copy => _ = self.copy(),
            Command::Cut if self.copy() => {
                self.selection = self.clipping.taken.clone();
                self.delete();
            }
            Command::Cut => {}
            Command::Paste => {
                let at = self
                    .layout()
                    .at_home(self.pointed_at().unwrap_or(self.camera.center));
                self.paste(
                    &self.clipping.clone(),
                    self.snap.point(at - self.clipping.middle),
                );
            }
            Command::Duplicate => {
                let width = self.layout().bounds_of(&selection).size().x.max(0.0);
                self.paste(
                    &Clipping::of(self.layout(), &selection),
                    self.snap.point(BESIDE.with_x(width + 1.0).max(BESIDE)),
                );
            }
            Command::Delete => self.delete(),
            Command::Turn(degrees) => {
                self.alter(|draft, layout| {
                    edits::turn(draft, layout, &selection, Angle::degrees(degrees))
                });
            }
            Command::Reorder(part, step) => self.reorder(part, step),
            Command::AddKind => {
                let kind = self.edit(|draft, _| Ok(edits::add_kind(draft)));
                self.select(kind);
            }
            Command::Stand(stands) => {
                self.alter(|draft, layout| {
                    for part in wholes(&selection) {
                        edits::set_standing(draft, layout, part, stands);
                    }
                });
            }
            Command::Change(slot) => self.change(slot),
            Command::Clear(slot) => _ = self.set(&slot, None),
            Command::Scroll(rows) if self.commit_field() => self.scroll_by(rows),
            Command::Scroll(_) => {}
        }
        Transition::Stay
    }

    /// Tables and corners go by number, so a selection means nothing once there are more or fewer.
    pub(super) fn travel(&mut self, step: impl FnOnce(&mut Document)) {
        let census = |editor: &Self| {
            let draft = editor.draft();
            let corners = editor.selection.iter().map(|it| {
                draft
                    .get(it.part)
                    .map(|table| table.points(it.part.corners_key()).len())
            });
            (
                Group::ALL.map(|group| draft.count(group)),
                Vec::from_iter(corners),
            )
        };
        let before = census(self);
        step(&mut self.work.document);
        if census(self) != before {
            self.select(None);
        }
        self.refresh();
    }

    fn bring_into_view(&mut self, place: Option<Vec2>) {
        let in_view = self.camera.area(self.regions.view.inflated(-110.0));
        self.camera.center = place
            .filter(|&it| !in_view.contains(it))
            .unwrap_or(self.camera.center);
    }

    /// Returns whether there was anything to copy.
    fn copy(&mut self) -> bool {
        let clipping = Clipping::of(self.layout(), &self.selection);
        if clipping.is_empty() {
            self.complain("Select whole things to copy. The ground and single corners cannot be.");
            return false;
        }
        self.clipping = clipping;
        self.clipping.scripts = self.work.companions.scripts(self.draft());
        self.tell("Copied. Ctrl+V pastes at the mouse.");
        true
    }

    fn paste(&mut self, clipping: &Clipping, by: Vec2) {
        if clipping.is_empty() {
            return self.complain("Select whole things to copy first.");
        }
        let kinds = self.draft().count(Group::Kind);
        let pasted = self.edit(|draft, _| Ok(clipping.paste(draft, by)));
        if self.draft().count(Group::Kind) > kinds {
            self.work.companions.carry(&clipping.scripts);
            self.refresh();
        }
        match pasted {
            Some(parts) if parts.is_empty() => {
                self.complain("A planet has just one ship and one orb.")
            }
            Some(parts) => {
                self.select(parts);
                self.tool = Tool::Select;
            }
            None => {}
        }
    }

    fn delete(&mut self) {
        let selection = self.selection.clone();
        if self
            .edit(|draft, _| edits::remove(draft, &selection))
            .is_some()
        {
            self.select(None);
        }
    }

    fn reorder(&mut self, part: Part, step: isize) {
        let other = Part {
            index: part.index.saturating_add_signed(step),
            ..part
        };
        if other != part && self.draft().get(other).is_some() {
            let swapped = self.work.document.swap(part, other);
            self.refresh();
            if self.or_complain(swapped).is_some() {
                self.select([other]);
            }
        }
    }

    /// From a point if there is room for a ship there, and otherwise from the start.
    fn fly(&mut self, from: Option<Vec2>, services: &mut Services) -> Transition {
        let source = self.work.document.source();
        let level = match self.work.companions.load(&source.text) {
            Ok(loaded) => loaded.level,
            Err(error) => {
                let findings = Review::of_faults(source, &error.faults).findings;
                let first = findings.first().map_or("", |it| &it.text);
                self.complain(format!("It cannot be flown yet. {first}"));
                return Transition::Stay;
            }
        };
        let layout = self.layout();
        let start = from.map(|at| layout.at_home(at)).filter(|&at| {
            let is_clear = layout
                .edges
                .footing(at)
                .is_none_or(|it| it.point.distance(at) > SHIP_ROOM);
            let is_solid = |&part: &Part| !layout.corners(part).is_empty();
            has_room_for_a_start(&level, at)
                && is_clear
                && !layout.things_at(at, SHIP_ROOM).iter().any(is_solid)
        });
        let options = start.map_or(Options::default(), |at| Options::default().start_at(at));
        let mut trial = Trial::new(&level, options, services);
        trial.remark = (from.is_some() && start.is_none())
            .then_some("There is no room for a ship at the mouse, so this is from the start.");
        Transition::open(trial)
    }
}
