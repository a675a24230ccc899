//! Boxes that change from frame to frame, and the rows that time them.

use fastrand::Rng;
use k14_geom::{Aabb, Vec2, vec2};

use crate::boxes::{Boxes, Spread};
use crate::{between, direction};

/// How boxes change in a frame. Distances are in [`Boxes::scale`]s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// All go 0.1 in their own directions.
    Slow,
    /// All go 1 to 5 in their own directions, and rebound from the edges of the world.
    Fast,
    /// All jump anywhere.
    Teleport,
    /// A different tenth go 0.1.
    TenthMove,
    /// The same hundredth go up to 1, and rebound.
    FewMove,
    /// A different hundredth jump anywhere.
    FewTeleport,
    /// A tenth are removed, and as many are inserted anywhere.
    Churn,
}

/// Which boxes changed in a frame.
#[derive(Clone, Copy, Debug)]
pub enum Change<'a> {
    /// All of them moved.
    All,
    /// Those with these tags moved.
    Moved(&'a [u32]),
    /// Those with these tags were removed, and new boxes have their tags.
    Replaced(&'a [u32]),
}

/// A row whose frames are each some edits and then the exact pairs.
#[derive(Clone, Copy, Debug)]
pub struct FrameRow {
    /// Its name in reports, and on the command line.
    pub name: &'static str,
    /// The boxes that it starts with.
    pub spread: Spread,
    /// How they change.
    pub motion: Motion,
    /// Whether each frame ends with a box query, which no method can answer from pairs alone.
    pub is_queried: bool,
}

impl FrameRow {
    /// Every row.
    pub const ALL: [Self; 12] = [
        Self::new("slow", Spread::Plain, Motion::Slow),
        Self::new("fast", Spread::Plain, Motion::Fast),
        Self::new("teleport", Spread::Plain, Motion::Teleport),
        Self::new("pile", Spread::Pile, Motion::Slow),
        Self::new("rods", Spread::Rods, Motion::Slow),
        Self::new("sizes", Spread::Sizes, Motion::Slow),
        Self::new("outlier", Spread::Outlier, Motion::Slow),
        Self::new("slow_asked", Spread::Plain, Motion::Slow).queried(),
        Self::new("fast_asked", Spread::Plain, Motion::Fast).queried(),
        Self::new("few_move", Spread::Plain, Motion::FewMove),
        Self::new("few_teleport", Spread::Plain, Motion::FewTeleport),
        Self::new("churn", Spread::Plain, Motion::Churn),
    ];

    const fn new(name: &'static str, spread: Spread, motion: Motion) -> Self {
        Self {
            name,
            spread,
            motion,
            is_queried: false,
        }
    }

    const fn queried(self) -> Self {
        Self {
            is_queried: true,
            ..self
        }
    }
}

impl Motion {
    /// Whether every box moves in every frame.
    pub fn moves_all(self) -> bool {
        matches!(self, Self::Slow | Self::Fast | Self::Teleport)
    }
}

/// Plays frames: the same ones every time.
#[derive(Debug)]
pub struct Script {
    /// The boxes as they are now.
    pub boxes: Boxes,
    motion: Motion,
    /// Where the boxes' centres started.
    starts: Vec<Vec2>,
    /// The box round those.
    world: Aabb,
    /// Every tag, with those that last changed first.
    tags: Vec<u32>,
    changed: usize,
    frame: usize,
    rng: Rng,
}

impl Script {
    /// Before the first frame.
    pub fn new(start: &Boxes, motion: Motion) -> Self {
        let mut boxes = start.clone();
        let mut rng = Rng::with_seed(!start.seed);
        let (slowest, fastest) = if motion == Motion::Fast {
            (1.0, 5.0)
        } else {
            (0.1, 1.0)
        };
        if matches!(motion, Motion::Fast | Motion::FewMove) {
            for step in &mut boxes.steps {
                *step = direction(&mut rng) * between(&mut rng, slowest, fastest) * start.scale;
            }
        }
        let starts: Vec<Vec2> = boxes.bounds.iter().map(|one| one.center()).collect();
        let mut tags: Vec<u32> = (0..starts.len() as u32).collect();
        rng.shuffle(&mut tags);
        Self {
            boxes,
            motion,
            world: Aabb::of_points(starts.iter().copied()),
            starts,
            tags,
            changed: 0,
            frame: 0,
            rng,
        }
    }

    /// Goes on to the next frame.
    pub fn advance(&mut self) {
        let count = self.starts.len();
        match self.motion {
            Motion::Slow => _ = self.boxes.advance(self.frame, 1),
            Motion::Fast => (0..count).for_each(|tag| self.step(tag)),
            Motion::Teleport => (0..count).for_each(|tag| self.jump(tag)),
            Motion::TenthMove => {
                self.tags.clear();
                self.tags.extend(self.boxes.advance(self.frame, 10));
                self.changed = self.tags.len();
            }
            Motion::FewMove => {
                self.changed = count.div_ceil(100);
                (0..self.changed).for_each(|rank| self.step(self.tags[rank] as usize));
            }
            Motion::FewTeleport => self.jump_some(count.div_ceil(100)),
            Motion::Churn => self.jump_some(count.div_ceil(10)),
        }
        self.frame += 1;
    }

    /// What the last frame changed.
    pub fn change(&self) -> Change<'_> {
        match self.motion {
            motion if motion.moves_all() => Change::All,
            Motion::Churn => Change::Replaced(&self.tags[..self.changed]),
            _ => Change::Moved(&self.tags[..self.changed]),
        }
    }

    fn step(&mut self, tag: usize) {
        let bounds = &mut self.boxes.bounds[tag];
        let step = &mut self.boxes.steps[tag];
        let next = bounds.center() + *step;
        for axis in 0..2 {
            if next[axis] < self.world.min[axis] || next[axis] > self.world.max[axis] {
                step[axis] = -step[axis];
            }
        }
        *bounds = bounds.translated(*step);
    }

    fn jump_some(&mut self, count: usize) {
        self.changed = count;
        for rank in 0..count {
            let pick = self.rng.usize(rank..self.tags.len());
            self.tags.swap(rank, pick);
            self.jump(self.tags[rank] as usize);
        }
    }

    /// It lands within a few boxes' widths of where some box started, so that the spread lasts,
    /// whatever it is.
    fn jump(&mut self, tag: usize) {
        let rng = &mut self.rng;
        let offset = vec2(between(rng, -4.0, 4.0), between(rng, -4.0, 4.0)) * self.boxes.scale;
        let landing = self.starts[rng.usize(..self.starts.len())] + offset;
        let bounds = &mut self.boxes.bounds[tag];
        *bounds = bounds.translated(landing - bounds.center());
    }
}
