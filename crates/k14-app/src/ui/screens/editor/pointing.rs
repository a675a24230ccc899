//! What the mouse does on the planet: panning, selecting and dragging.

use std::rc::Rc;

use k14_geom::{Aabb, Vec2, vec2};

use super::command::Command;
use super::gesture::{Aim, Gesture, Snap};
use super::state::Editor;
use super::tools::Tool;
use crate::editor::{Body, Grip, Group, Layout, Part, Pick, Target, edits, to_centimetres, wholes};
use crate::ui::buttons::{Modifiers, Mouse};

/// A press that moves less than this on the sheet is a click.
const SLOP: f32 = 4.0;
const ZOOM_STEP: f32 = 1.25;
/// It zooms out until the view is this many times the size of the planet.
const FARTHEST_VIEW: f32 = 2.5;
/// The handle that turns a selection is this many reaches above it.
const HANDLE_RISE: f32 = 4.0;

impl Editor {
    /// Returns the command of a control that has been clicked.
    pub(super) fn follow_mouse(
        &mut self,
        mouse: Mouse,
        at: Vec2,
        modifiers: Modifiers,
    ) -> Option<Command> {
        let before = self.pointer.replace(at).unwrap_or(at);
        let is_over_planet = self.regions.view.contains(at);
        match mouse {
            Mouse::Clicked => {
                self.pan = None;
                let control = self
                    .controls(&self.regions)
                    .into_iter()
                    .rfind(|it| it.area.contains(at));
                let command = control.as_ref().and_then(|it| it.command.clone());
                let typed_in = self
                    .field
                    .as_ref()
                    .map(|it| Command::Change(it.slot.clone()));
                let is_in_field = command.is_some() && command == typed_in;
                if is_in_field || !self.commit_field() {
                    return None;
                }
                self.remark = None;
                if control.is_none() && is_over_planet {
                    self.press(at, modifiers);
                }
                return command;
            }
            Mouse::Moved | Mouse::Dragged => {
                if let Some((start, has_moved)) = &mut self.pan {
                    *has_moved |= start.distance(at) > SLOP;
                    self.camera.slide(at - before);
                }
                self.drag(at, modifiers);
            }
            Mouse::LetGo if self.gesture.is_none() => self.pan = None,
            Mouse::LetGo => return self.release(modifiers),
            Mouse::Back | Mouse::Grabbed => {
                self.pan = is_over_planet.then_some((at, mouse == Mouse::Grabbed))
            }
            // A right click that goes nowhere drops what is in hand.
            Mouse::Freed => {
                if let Some((_, false)) = self.pan.take() {
                    self.back_out();
                }
            }
            Mouse::Wheel(step) if self.regions.panel.contains(at) => {
                return Some(Command::Scroll(3 * isize::from(step)));
            }
            Mouse::Wheel(step) if is_over_planet => {
                self.zoom(-step);
                self.drag(at, modifiers);
            }
            Mouse::Wheel(_) => {}
        }
        None
    }

    /// Inwards by so many steps, about the mouse if it is over the planet.
    pub(super) fn zoom(&mut self, steps: i8) {
        let view = self.regions.view;
        let (seen, layout) = (self.camera.area(view).size(), self.layout());
        let enough = vec2(layout.wrap.period().unwrap_or(0.0), 0.0).max(layout.bounds().size())
            * FARTHEST_VIEW;
        if steps < 0 && seen.cmpgt(enough).all() {
            return;
        }
        let about = self
            .pointer
            .filter(|&at| view.contains(at))
            .unwrap_or(view.center());
        self.camera
            .zoom_about(about, ZOOM_STEP.powi(steps.into()), view);
    }

    /// Drops one thing: a drag, a shape, the tool or the selection. Returns whether there was any.
    pub(super) fn back_out(&mut self) -> bool {
        if self.gesture.is_some() {
            self.refresh();
        } else if !self.corners.is_empty() {
            self.corners.clear();
        } else if self.tool != Tool::Select {
            self.tool = Tool::Select;
        } else if !self.selection.is_empty() {
            self.select(None);
        } else {
            return false;
        }
        true
    }

    pub(super) fn snap_with(&self, modifiers: Modifiers) -> Snap {
        if modifiers.alt { Snap::OFF } else { self.snap }
    }

    /// Where the selection can be dragged round, and about what.
    pub(super) fn turn_handle(&self) -> Option<(Vec2, Vec2)> {
        let layout = self.layout();
        let turns = |part: &Part| matches!(part.group, Group::Rock | Group::Entity | Group::Wind);
        let is_turnable = self.tool == Tool::Select && wholes(&self.selection).iter().any(turns);
        let bounds =
            Some(layout.bounds_of(&self.selection)).filter(|it| is_turnable && it.is_valid())?;
        let bounds = bounds.translated(layout.wrap.shift(self.camera.center, bounds.center()));
        // To one side, since a door's arrow is often straight above it.
        Some((
            bounds.max + vec2(0.5, 0.7) * HANDLE_RISE * self.reach(),
            bounds.center(),
        ))
    }

    fn press(&mut self, on_sheet: Vec2, modifiers: Modifiers) {
        let from = self.camera.to_planet(on_sheet, self.regions.view);
        let handle = self
            .turn_handle()
            .filter(|(handle, _)| handle.distance(from) < 1.5 * self.reach());
        let aim = match (self.tool, handle) {
            (Tool::Pan, _) => return self.pan = Some((on_sheet, true)),
            (Tool::Select, Some((_, pivot))) => Aim::Turn { pivot },
            (Tool::Select, None) => self.take_hold(from, modifiers),
            _ => Aim::Stroke,
        };
        let snap = self.snap_with(modifiers);
        self.gesture = Some(Gesture {
            aim,
            from,
            to: from,
            is_drag: false,
            snap,
        });
    }

    fn take_hold(&mut self, at: Vec2, modifiers: Modifiers) -> Aim {
        let layout = self.layout().clone();
        match layout.target(at, self.reach(), &self.selection) {
            Some(Target::Pick(pick)) => {
                // A corner of what is selected among others stands for them all.
                let is_held = self.selection.contains(&pick)
                    || self.selection.len() > 1
                        && matches!(pick.grip, Grip::Corner(_))
                        && self.selection.contains(&pick.part.into());
                // A click picks one out of many. A second goes on to a joint at the same place.
                let joint = layout
                    .joints_at(at, self.reach())
                    .find(|&it| it > pick.part);
                let joint = joint
                    .filter(|_| is_held && self.selection.len() == 1 && pick.grip == Grip::Whole);
                let on_click = (!modifiers.shift).then(|| joint.map_or(pick, Pick::from));
                if !modifiers.shift && !is_held {
                    (self.selection, self.scroll) = ([pick].into(), 0);
                } else if modifiers.shift && !self.selection.remove(&pick) {
                    self.selection.insert(pick);
                }
                let is_a_shape = pick.grip == Grip::Whole && !layout.corners(pick.part).is_empty();
                let anchor = match layout.item(pick.part).map(|it| &it.body) {
                    Some(Body::Thing(thing))
                        if pick.grip == Grip::Whole && thing.footing.is_some() =>
                    {
                        thing.footing.map(|it| it.point)
                    }
                    _ if is_a_shape || matches!(pick.grip, Grip::Stop(_) | Grip::Arrow(_)) => None,
                    _ => layout.place_of(pick),
                };
                Aim::Move {
                    base: layout,
                    picks: self.selection.clone(),
                    anchor,
                    on_click,
                }
            }
            Some(Target::Edge { part, index, at }) if !modifiers.shift => {
                // On a neighbour, it would be only a repeat of that.
                let snapped = Some(self.snap_with(modifiers).point(at))
                    .filter(|it| !layout.corners(part).contains(it));
                let (mut draft, at) = (layout.draft.clone(), snapped.unwrap_or(to_centimetres(at)));
                edits::add_corner(&mut draft, part, index, at);
                let picks = [Pick {
                    part,
                    grip: Grip::Corner(index),
                }]
                .into();
                Aim::Move {
                    base: Rc::new(Layout::of(draft)),
                    picks,
                    anchor: Some(at),
                    on_click: None,
                }
            }
            _ => Aim::Marquee,
        }
    }

    fn drag(&mut self, on_sheet: Vec2, modifiers: Modifiers) {
        let (to, snap) = (
            self.camera.to_planet(on_sheet, self.regions.view),
            self.snap_with(modifiers),
        );
        if let Some(gesture) = &mut self.gesture {
            gesture.is_drag |= gesture.from.distance(to) * self.camera.zoom > SLOP;
            (gesture.to, gesture.snap) = (to, snap);
            self.dragged.take();
            self.is_drag_new = true;
        }
    }

    fn release(&mut self, modifiers: Modifiers) -> Option<Command> {
        let gesture = self.gesture.take()?;
        self.dragged.take();
        if let Some(dragged) = gesture.draft(self.layout(), &self.selection) {
            let is_made = self.alter(|draft, _| *draft = dragged);
            if let (Aim::Move { picks, .. }, true) = (gesture.aim, is_made) {
                self.selection = picks;
            }
            return None;
        }
        let Gesture {
            from,
            to,
            is_drag,
            snap,
            ..
        } = gesture;
        match gesture.aim {
            Aim::Stroke => return self.use_tool(from, if is_drag { to } else { from }, snap),
            Aim::Marquee => {
                if !modifiers.shift {
                    self.select(None);
                }
                let inside = is_drag.then(|| self.layout().within(Aabb::of_points([from, to])));
                self.selection.extend(inside.into_iter().flatten());
            }
            Aim::Move {
                on_click: Some(pick),
                ..
            } => self.selection = [pick].into(),
            Aim::Move { .. } | Aim::Turn { .. } => {}
        }
        None
    }
}
