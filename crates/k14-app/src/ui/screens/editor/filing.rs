//! Opening and saving, and asking before any work would be lost.

use std::any::Any;
use std::path::{Path, PathBuf};

use super::chooser::{Chooser, Chosen};
use super::question::{Question, SAVE};
use super::state::{Editor, Intent};
use super::trial::Flown;
use crate::editor::{Part, Workpiece};
use crate::files::{Loaded, Pack, folder_of};
use crate::proofs::alteration;
use crate::sound::Cue;
use crate::ui::screen::Transition;
use crate::ui::screens::packing::{Packed, Packing};
use crate::ui::services::Services;

/// The answer to a question of the editor's.
#[derive(Clone)]
enum Reply {
    Save(Intent),
    Discard(Intent),
    SaveAs(Option<Intent>),
    WriteOver(PathBuf, Option<Intent>),
    TakeTheirs(String),
    KeepMine(String),
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

impl Editor {
    /// Goes ahead, unless there is unsaved work to ask about.
    pub(super) fn proceed(&mut self, intent: Intent, services: &mut Services) -> Transition {
        // A sound change that has not been taken in yet loses nothing.
        if let Some(theirs) = self.work.look_at_file().filter(|_| !self.work.is_edited()) {
            self.take_theirs(theirs);
        }
        if !self.work.is_modified() {
            return self.perform(intent, services);
        }
        let question = Question::new(
            "Save your changes?",
            format!("{} has changes that are not saved.", self.draft().name()),
        )
        .offer(SAVE, Reply::Save(intent.clone()))
        .offer("Discard them", Reply::Discard(intent));
        Transition::open(question.or_cancel())
    }

    /// Whether the planet has no proof, and the author has made one that would be dropped.
    pub(super) fn has_a_win_to_lose(&self) -> bool {
        self.current_win().is_some() && self.review().proof.is_none()
    }

    fn perform(&mut self, intent: Intent, services: &mut Services) -> Transition {
        if self.has_a_win_to_lose() && !matches!(intent, Intent::Pack | Intent::KeepProof(_)) {
            let keeping = Intent::KeepProof(Some(Box::new(intent.clone())));
            let question = Question::new(
                "Keep your win?",
                "It can be saved with the planet, as its proof.".into(),
            )
            .offer(SAVE, Reply::Save(keeping))
            .offer("Do without", Reply::Discard(intent));
            return Transition::open(question.or_cancel());
        }
        match intent {
            Intent::New => self.start_on(Workpiece::default(), services),
            Intent::Open => {
                return Transition::open(Chooser::to_open(self.folder(services), services));
            }
            Intent::OpenFile(path) => self.open(Workpiece::open(&path), services),
            Intent::Leave | Intent::Quit => {
                // What is left unsaved by choice is not offered back.
                self.start_on(Workpiece::default(), services);
                return if intent == Intent::Quit {
                    Transition::Quit
                } else {
                    Transition::Close
                };
            }
            Intent::Pack => {
                if let Some(path) = self.work.path() {
                    return Transition::open(Packing::new(path.into(), services));
                }
            }
            Intent::KeepProof(then) => return self.keep_proof(then.map(|it| *it), services),
        }
        Transition::Stay
    }

    /// If it cannot be opened, the planet that was there stays.
    fn open(&mut self, work: anyhow::Result<Workpiece>, services: &Services) {
        if let Some(work) = self.or_complain(work) {
            self.start_on(work, services);
            if self.work.path().is_none() {
                self.tell("This is a copy. Saving it will ask for a name.");
            }
        }
    }

    fn folder(&self, services: &Services) -> PathBuf {
        let home = self
            .work
            .companions
            .home
            .as_deref()
            .map(folder_of)
            .filter(|it| it.is_dir());
        home.map_or_else(|| services.store.levels_folder(), PathBuf::from)
    }

    pub(super) fn save(&mut self, then: Option<Intent>, services: &mut Services) -> Transition {
        let Some(path) = self.work.path().map(PathBuf::from) else {
            return self.choose_a_name(then, services);
        };
        if self.work.look_at_file().is_none() {
            return self.write(&path, then, services);
        }
        let question = Question::new(
            "The file has changed",
            format!("Something else has written to {}.", file_name(&path)),
        )
        .offer("Save under another name", Reply::SaveAs(then.clone()))
        .offer("Write over it", Reply::WriteOver(path, then));
        Transition::open(question.or_cancel())
    }

    pub(super) fn choose_a_name(
        &mut self,
        then: Option<Intent>,
        services: &Services,
    ) -> Transition {
        self.after_saving = then;
        Transition::open(Chooser::to_save(
            self.folder(services),
            self.draft().name(),
            services,
        ))
    }

    fn write(&mut self, path: &Path, then: Option<Intent>, services: &mut Services) -> Transition {
        let written = self.work.save_as(path);
        self.refresh();
        if self.or_complain(written).is_none() {
            services.play(Cue::Back);
            return Transition::Stay;
        }
        self.keeper.discard();
        let packs = Vec::from_iter(Pack::around(path).flatten());
        let is_unlisted = !packs.is_empty() && packs.iter().all(|it| it.place_of(path).is_none());
        let advice = if is_unlisted {
            ". The pack there does not list it; Pack adds it."
        } else {
            ""
        };
        self.tell(format!("Saved as {}{advice}", path.display()));
        then.map_or(Transition::Stay, |intent| self.perform(intent, services))
    }

    fn keep_proof(&mut self, then: Option<Intent>, services: &mut Services) -> Transition {
        let Some(win) = self.win.take() else {
            return Transition::Stay;
        };
        let kept = self.work.keep_proof(&win.replay());
        self.refresh();
        if self.or_complain(kept).is_none() {
            self.win = Some(win);
            return Transition::Stay;
        }
        let next = self.save(then, services);
        if self.work.is_saved() && self.draft()[Part::TOP].has("proof") {
            self.tell("Your win is the planet's proof, and both are saved.");
        }
        next
    }

    /// Takes in whatever has happened to the planet's file, its scripts or its proof.
    pub(super) fn look_at_files(&mut self) -> Transition {
        let theirs = self.work.look_at_file();
        self.examiner
            .submit(self.work.document.source(), None, &self.work.companions);
        let (Some(theirs), Some(path)) = (theirs, self.work.path()) else {
            return Transition::Stay;
        };
        if !self.work.is_edited() || theirs == self.work.document.text() {
            self.take_theirs(theirs);
            return Transition::Stay;
        }
        let line = format!(
            "Something else has written to {}, and you have changes here too.",
            file_name(path)
        );
        let question = Question::new("The file has changed", line)
            .offer("Keep mine", Reply::KeepMine(theirs.clone()))
            .offer("Load the file", Reply::TakeTheirs(theirs));
        Transition::open(question.or_cancel())
    }

    fn take_theirs(&mut self, theirs: String) {
        let taken = self.work.take_theirs(theirs);
        self.select(None);
        self.refresh();
        if self.or_complain(taken).is_some() {
            self.tell(
                "The file changed, and has been loaded again. Undo brings back what was here.",
            );
        }
    }

    /// Whatever a screen above has answered.
    pub(super) fn hear(&mut self, answer: &dyn Any, services: &mut Services) -> Transition {
        if let Some(reply) = answer.downcast_ref::<Reply>() {
            match reply.clone() {
                Reply::Save(intent) => return self.save(Some(intent), services),
                Reply::Discard(intent) => {
                    self.win = None;
                    return self.perform(intent, services);
                }
                Reply::SaveAs(then) => return self.choose_a_name(then, services),
                Reply::WriteOver(path, then) => return self.write(&path, then, services),
                Reply::TakeTheirs(theirs) => self.take_theirs(theirs),
                Reply::KeepMine(theirs) => self.work.keep_mine(theirs),
            }
        } else if let Some(chosen) = answer.downcast_ref::<Chosen>() {
            match chosen {
                Chosen::BuiltIn(level) => {
                    self.open(Workpiece::copy_of(&Loaded::without_files(level)), services)
                }
                Chosen::File(path) => self.open(Workpiece::open(path), services),
                Chosen::Name(path) => return self.save_as(path, services),
            }
        } else if let Some(Packed(path)) = answer.downcast_ref() {
            let followed = self.work.follow(path);
            self.refresh();
            if self.or_complain(followed).is_some() {
                self.tell(format!(
                    "It is in the pack, and in the Campaign menu. You are editing {}",
                    path.display()
                ));
            }
        } else if let Some(flown) = answer.downcast_ref() {
            self.land(flown);
        }
        Transition::Stay
    }

    fn save_as(&mut self, path: &Path, services: &mut Services) -> Transition {
        let then = self.after_saving.take();
        if self.work.path() == Some(path) {
            return self.save(then, services);
        }
        if !path.is_file() {
            return self.write(path, then, services);
        }
        let question = Question::new(
            "Write over it?",
            format!("There is a {} there already.", file_name(path)),
        )
        .offer("Choose another name", Reply::SaveAs(then.clone()))
        .offer("Write over it", Reply::WriteOver(path.into(), then));
        Transition::open(question.or_cancel())
    }

    fn land(&mut self, Flown { route, win }: &Flown) {
        self.trail = route.clone();
        let Some(win) = win else {
            return;
        };
        let rest = match alteration(win.options) {
            Some(_) if win.options == win.options.unlimited_ships(true) => {
                "It is no proof, since the assist of unlimited ships is on."
            }
            Some(_) => "It is no proof, since it did not begin at the start. Shift+F5 does.",
            None => {
                self.win = Some(win.clone());
                "Keep as proof stores that flight with the planet."
            }
        };
        self.tell(format!("You won in {}. {rest}", win.time()));
    }
}
