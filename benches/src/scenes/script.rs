//! A scene with the edits that are made to it as it runs.

use std::ops::Range;

use k14_geom::{Aabb, Vec2};

use super::plan::Plan;
use super::scene::Scene;

/// Seconds a step.
pub const DT: f32 = 1.0 / 60.0;

/// A change to a running scene. Bodies go by their index in it.
#[derive(Clone, Copy, Debug)]
pub enum Edit {
    /// Makes a late body.
    Add(usize),
    /// Destroys a body.
    Remove(usize),
    /// Takes a collider off a static body.
    Detach {
        /// The body.
        body: usize,
        /// An index into its parts.
        part: usize,
    },
}

/// Where a scene's walls should keep its bodies.
#[derive(Clone, Copy, Debug)]
pub enum Pen {
    /// There are no walls.
    Open,
    /// Within this box.
    Box(Aabb),
    /// Within this distance of the origin.
    Disc(f32),
}

/// A scene, how long it runs, and what is done to it.
#[derive(Clone, Debug)]
pub struct Script {
    /// How it starts.
    pub scene: Scene,
    /// The steps to time. Those before them bring the scene to the state that is of interest.
    pub timed: Range<usize>,
    /// The bodies that are asleep when the timing starts.
    pub sleepers: Range<usize>,
    /// Outside this, a body has escaped.
    pub pen: Pen,
    /// What is done before each step.
    edits: Vec<Vec<Edit>>,
}

impl Pen {
    /// Whether a body here is still in.
    pub fn contains(self, point: Vec2) -> bool {
        match self {
            Self::Open => point.is_finite(),
            Self::Box(bounds) => bounds.contains(point),
            Self::Disc(radius) => point.length() <= radius,
        }
    }
}

impl Script {
    /// With no edits, sleepers or pen.
    pub fn new(scene: Scene, timed: Range<usize>) -> Self {
        Self {
            scene,
            edits: vec![Vec::new(); timed.end],
            timed,
            sleepers: 0..0,
            pen: Pen::Open,
        }
    }

    /// What to do before this step, which is nothing once the script has run out.
    pub fn edits(&self, step: usize) -> &[Edit] {
        self.edits.get(step).map_or(&[], Vec::as_slice)
    }

    /// With sleep on and the usual gravity.
    pub(super) fn of_bodies(bodies: Vec<Plan>, timed: Range<usize>) -> Self {
        let scene = Scene {
            gravity: 10.0,
            can_sleep: true,
            bodies,
            ..Scene::default()
        };
        Self::new(scene, timed)
    }

    /// An edit for a step after the last is dropped.
    pub(super) fn schedule(&mut self, step: usize, edit: Edit) {
        if let Some(edits) = self.edits.get_mut(step) {
            edits.push(edit);
        }
    }

    /// Adds a body before the first step of its life, and removes it after the last.
    pub(super) fn spawn(&mut self, plan: Plan, life: Range<usize>) {
        let body = self.scene.bodies.len();
        self.scene.bodies.push(Plan {
            is_late: true,
            ..plan
        });
        self.schedule(life.start, Edit::Add(body));
        self.schedule(life.end, Edit::Remove(body));
    }
}
