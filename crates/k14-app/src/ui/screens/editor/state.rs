//! All that the editor's screen holds, and the one way in which its planet is changed.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use k14_geom::{Aabb, Vec2};

use super::camera::Camera;
use super::examiner::{Examiner, Verdict};
use super::field::Field;
use super::gesture::{Gesture, Snap};
use super::regions::Regions;
use super::tools::Tool;
use super::trial::Win;
use crate::editor::edits::Clipping;
use crate::editor::{
    Draft, Grip, Group, Keeper, Layout, Part, Review, Route, Selection, Workpiece, sentence,
};
use crate::files::Complaint;
use crate::ui::flying::Watcher;
use crate::ui::services::Services;
use crate::ui::widgets::SHEET;

/// How near the mouse must be to take hold of something, in units of the sheet.
const REACH: f32 = 7.0;
/// A first view has this many metres under the ground, to dig in.
const ROOM_BELOW: f32 = 28.0;

pub struct Editor {
    pub(super) work: Workpiece,
    pub(super) keeper: Keeper,
    /// Over the planet's file, its scripts and its proof.
    pub(super) watcher: Watcher,
    pub(super) watched: Vec<PathBuf>,
    /// Whether one of those has changed since the editor last looked.
    pub(super) is_stirred: bool,
    /// What is to follow, once the chooser has been given a name.
    pub(super) after_saving: Option<Intent>,
    pub(super) examiner: Examiner,
    /// The author's last win from the start.
    pub(super) win: Option<Win>,
    /// Where the author last flew.
    pub(super) trail: Route,

    /// Of the document, and of what a drag has made of it. Each is worked out when it is first needed.
    layout: OnceCell<Rc<Layout>>,
    pub(super) dragged: OnceCell<Option<Rc<Layout>>>,
    /// Whether the examiner has yet to see the drag as it now is.
    pub(super) is_drag_new: bool,
    pub(super) selection: Selection,
    pub(super) clipping: Clipping,
    pub(super) tool: Tool,
    pub(super) gesture: Option<Gesture>,
    /// Of the shape that is being drawn.
    pub(super) corners: Vec<Vec2>,
    pub(super) snap: Snap,

    pub(super) camera: Camera,
    pub(super) regions: Regions,
    /// On the sheet, even while the keys are in use.
    pub(super) pointer: Option<Vec2>,
    /// Where a pan began on the sheet, and whether it has gone anywhere.
    pub(super) pan: Option<(Vec2, bool)>,
    pub(super) field: Option<Field>,
    /// The first row of the panel that is in sight.
    pub(super) scroll: usize,
    pub(super) remark: Option<Remark>,
}

/// What came of the last thing that was done. It stays until the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub text: String,
    pub is_error: bool,
}

/// What has to wait for unsaved work to be dealt with.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    New,
    Open,
    OpenFile(PathBuf),
    Leave,
    Quit,
    Pack,
    /// With what is to follow that.
    KeepProof(Option<Box<Intent>>),
}

impl Editor {
    pub fn new(work: Workpiece, services: &Services) -> Self {
        Self::with_keeper(work, Keeper::new(services.store.recovery_folder()))
    }

    pub(super) fn with_keeper(work: Workpiece, keeper: Keeper) -> Self {
        let regions = Regions::of(Aabb::new(Vec2::ZERO, SHEET), false);
        let layout = Layout::of(work.document.draft().clone());
        let mut editor = Self {
            work,
            keeper,
            watcher: Watcher::new(&[]),
            watched: Vec::new(),
            // Recovered work may be older than its file.
            is_stirred: true,
            after_saving: None,
            examiner: Examiner::default(),
            win: None,
            trail: Route::default(),
            camera: Camera::fitting(first_view(&layout), regions.view),
            layout: OnceCell::new(),
            dragged: OnceCell::new(),
            is_drag_new: false,
            selection: Selection::new(),
            clipping: Clipping::default(),
            tool: Tool::Select,
            gesture: None,
            corners: Vec::new(),
            snap: Snap::USUAL,
            regions,
            pointer: None,
            pan: None,
            field: None,
            scroll: 0,
            remark: None,
        };
        editor.refresh();
        editor
    }

    /// Takes up another planet. Whatever was unsaved has been dealt with.
    pub(super) fn start_on(&mut self, work: Workpiece, services: &Services) {
        self.keeper.discard();
        let old = std::mem::replace(self, Self::new(work, services));
        (self.clipping, self.snap, self.regions, self.pointer) =
            (old.clipping, old.snap, old.regions, old.pointer);
        self.camera = Camera::fitting(first_view(self.layout()), self.regions.view);
    }

    pub fn work(&self) -> &Workpiece {
        &self.work
    }

    pub fn review(&self) -> &Review {
        &self.examiner.review
    }

    pub fn verdict(&self) -> &Verdict {
        &self.examiner.verdict
    }

    /// Whether work on other threads has yet to catch up with the planet.
    pub fn is_busy(&self) -> bool {
        self.examiner.is_busy() || self.keeper.is_busy()
    }

    /// The author's win, if it is of the planet as it now is.
    pub(super) fn current_win(&self) -> Option<&Win> {
        let level = self.examiner.review.level.as_ref()?;
        self.win
            .as_ref()
            .filter(|win| win.level.identity() == level.identity())
    }

    pub fn remark(&self) -> Option<&Remark> {
        self.remark.as_ref()
    }

    /// Where a point of the planet is on the sheet.
    pub fn on_sheet(&self, point: Vec2) -> Vec2 {
        self.camera.to_sheet(point, self.regions.view)
    }

    pub(super) fn draft(&self) -> &Draft {
        self.work.document.draft()
    }

    pub(super) fn layout(&self) -> &Rc<Layout> {
        self.layout
            .get_or_init(|| Rc::new(Layout::of(self.draft().clone())))
    }

    /// The planet as it is to be drawn.
    pub(super) fn shown(&self) -> &Layout {
        let dragged = self.dragged.get_or_init(|| {
            let draft = self
                .gesture
                .as_ref()?
                .draft(self.layout(), &self.selection)?;
            Some(Rc::new(Layout::of(draft)))
        });
        dragged.as_ref().unwrap_or_else(|| self.layout())
    }

    /// In metres.
    pub(super) fn reach(&self) -> f32 {
        REACH / self.camera.zoom
    }

    /// Where the mouse is on the planet, if it is over that.
    pub(super) fn pointed_at(&self) -> Option<Vec2> {
        let at = self.pointer.filter(|&at| self.regions.view.contains(at))?;
        Some(self.camera.to_planet(at, self.regions.view))
    }

    /// Makes one step of an edit, or shows why it cannot be made.
    pub(super) fn edit<T>(
        &mut self,
        change: impl FnOnce(&mut Draft, &Layout) -> Result<T>,
    ) -> Option<T> {
        let (layout, format) = (self.layout().clone(), self.draft().format());
        let result = self.work.document.edit(|draft| change(draft, &layout));
        self.refresh();
        if format == Some(1.0) && self.draft().format() == Some(2.0) {
            self.tell(
                "The planet is now in format 2, since it uses something that format 1 lacks.",
            );
        }
        self.or_complain(result)
    }

    /// The same, for an edit that has no reason of its own to fail. Returns whether it was made.
    pub(super) fn alter(&mut self, change: impl FnOnce(&mut Draft, &Layout)) -> bool {
        let infallible = |draft: &mut Draft, layout: &Layout| {
            change(draft, layout);
            Ok(())
        };
        self.edit(infallible).is_some()
    }

    /// Catches up with a change to the document.
    pub(super) fn refresh(&mut self) {
        (self.layout, self.dragged) = Default::default();
        (self.gesture, self.field, self.is_drag_new) = (None, None, false);
        let (layout, mut selection) = (self.layout().clone(), std::mem::take(&mut self.selection));
        selection.retain(|&it| match it.grip {
            Grip::Whole => layout.draft.get(it.part).is_some(),
            _ => layout.place_of(it).is_some(),
        });
        self.selection = selection;
        if matches!(self.tool, Tool::PlaceOwn(index) if index >= self.draft().count(Group::Kind)) {
            self.tool = Tool::Select;
        }
        self.examiner
            .submit(self.work.document.source(), None, &self.work.companions);

        let mut watched = self.work.companions.paths(self.draft());
        watched.extend(self.work.path().map(PathBuf::from));
        if watched != self.watched {
            // A change since the last look would be lost with the old watcher.
            (self.watcher, self.watched, self.is_stirred) = (Watcher::new(&watched), watched, true);
        }
    }

    pub(super) fn select(&mut self, parts: impl IntoIterator<Item = Part>) {
        self.selection = parts.into_iter().map(Into::into).collect();
        self.scroll = 0;
    }

    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.remark = Some(Remark {
            text: text.into(),
            is_error: false,
        });
    }

    pub(super) fn complain(&mut self, text: impl Into<String>) {
        self.remark = Some(Remark {
            text: text.into(),
            is_error: true,
        });
    }

    pub(super) fn or_complain<T>(&mut self, result: Result<T>) -> Option<T> {
        result
            .map_err(|error| self.complain(as_sentence(error)))
            .ok()
    }
}

pub(super) fn as_sentence(error: anyhow::Error) -> String {
    sentence(&Complaint::from(error).to_string())
}

/// A shallow planet is shown with room to dig.
fn first_view(layout: &Layout) -> Aabb {
    let bounds = layout.bounds();
    let top = layout
        .item(Part::TOP)
        .map_or(bounds.max.y, |ground| ground.bounds.max.y);
    Aabb::new(
        bounds.min.with_y(bounds.min.y.min(top - ROOM_BELOW)),
        bounds.max,
    )
}
