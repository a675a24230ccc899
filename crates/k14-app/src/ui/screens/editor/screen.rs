//! The editor among the other screens.

use std::any::Any;
use std::path::Path;
use std::time::Duration;

use super::command::Command;
use super::regions::Regions;
use super::state::{Editor, as_sentence};
use crate::canvas::Canvas;
use crate::files::{self, has_extension};
use crate::ui::screen::{ButtonUse, Event, Scene, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::on_sheet;

impl Screen for Editor {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        let command = match event {
            Event::Mouse(mouse, at) => {
                self.regions = Regions::of(services.page, services.notice().is_some());
                self.follow_mouse(mouse, at, services.modifiers)
            }
            // Another window will hear the button being let go.
            Event::FocusLost | Event::Interrupted => {
                self.pan = None;
                if self.gesture.is_some() {
                    self.back_out();
                }
                None
            }
            Event::AskedToQuit => {
                self.commit_field();
                Some(Command::Quit)
            }
            Event::FocusGained | Event::Released(_) => None,
            _ => self.follow_keys(event, services.modifiers),
        };
        let next = command.map_or(Transition::Stay, |it| self.obey(it, services));
        // Another screen will hear the button being let go.
        self.pan.take_if(|_| !matches!(next, Transition::Stay));
        next
    }

    /// It is all in the scene, so that it shows behind its questions.
    fn draw(&self, _canvas: &mut Canvas, _services: &Services) {}

    fn scene(&self) -> Option<&dyn Scene> {
        Some(self)
    }

    fn button_use(&self) -> ButtonUse {
        ButtonUse::Editing
    }

    fn way_back(&self, _services: &Services) -> Option<&'static str> {
        None
    }

    fn poll(&mut self, elapsed: Duration) {
        if std::mem::take(&mut self.is_drag_new) {
            self.shown();
            if let Some(Some(dragged)) = self.dragged.get() {
                let (source, draft) = (self.work.document.source(), dragged.draft.clone());
                self.examiner
                    .submit(source, Some(draft), &self.work.companions);
            }
        }
        self.examiner.poll(elapsed);
        self.is_stirred |= self.watcher.poll(elapsed);
        if let Err(error) = self.keeper.follow(&self.work) {
            self.complain(format!(
                "Save soon: no spare copy can be kept. {}",
                as_sentence(error)
            ));
        }
    }

    fn advance(&mut self, _elapsed: Duration, _services: &mut Services) -> Transition {
        let is_at_rest = self.gesture.is_none() && self.pan.is_none() && self.field.is_none();
        if is_at_rest && std::mem::take(&mut self.is_stirred) {
            return self.look_at_files();
        }
        Transition::Stay
    }

    fn is_expecting(&self) -> bool {
        self.is_busy() || !self.watched.is_empty()
    }

    fn receive(&mut self, answer: &dyn Any, services: &mut Services) -> Option<Transition> {
        Some(self.hear(answer, services))
    }

    fn take_dropped(&mut self, path: &Path, services: &mut Services) -> Option<Transition> {
        let is_a_planet = (has_extension(path, "toml") || files::is_map(path))
            && files::find_manifest(path).is_none();
        self.commit_field();
        is_a_planet.then(|| self.obey(Command::OpenFile(path.into()), services))
    }

    fn has_unsaved_work(&self) -> bool {
        self.work.is_modified()
            || self.has_a_shape_in_hand()
            || self.has_a_win_to_lose()
            || self
                .field
                .as_ref()
                .is_some_and(|it| it.line.text() != it.first)
    }

    fn on_close(&mut self, services: &mut Services) {
        self.commit_field();
        self.put_down_shape();
        let kept = self.keeper.finish(&self.work);
        services.check_saved(kept);
    }
}

impl Scene for Editor {
    fn draw_scene(&self, canvas: &mut Canvas, _between_ticks: f32, services: &Services) {
        let mut regions = self.regions;
        on_sheet(canvas, services, |_, page| {
            regions = Regions::of(page, services.notice().is_some())
        });
        self.draw_planet(canvas, &regions, services.modifiers);
        on_sheet(canvas, services, |canvas, _| {
            self.draw_labels(canvas, &regions);
            self.draw_chrome(canvas, &regions);
        });
    }
}
