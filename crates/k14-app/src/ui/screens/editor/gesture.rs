//! A press of the mouse's button, from then until it is let go.

use std::rc::Rc;

use k14_geom::{Angle, Vec2};

use crate::editor::{Draft, Layout, Pick, Selection, edits, to_centimetres};

/// A turn snaps to this many degrees.
pub const TURN_STEP: f32 = 15.0;

pub struct Gesture {
    pub aim: Aim,
    /// On the planet, in metres.
    pub from: Vec2,
    pub to: Vec2,
    /// Whether it has gone too far to be a click.
    pub is_drag: bool,
    pub snap: Snap,
}

pub enum Aim {
    /// Moves what is picked in `base`, which has a corner more than the document if the drag began on an edge.
    Move {
        base: Rc<Layout>,
        picks: Selection,
        /// The point that lands on the grid. With none, the whole move is in steps of it.
        anchor: Option<Vec2>,
        /// What a click, and not a drag, would leave selected.
        on_click: Option<Pick>,
    },
    Turn {
        pivot: Vec2,
    },
    Marquee,
    /// For the tool in hand to make sense of.
    Stroke,
}

/// The grid's spacing, in metres. Without one, points still go to the centimetre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snap(pub Option<f32>);

impl Snap {
    pub const USUAL: Self = Self(Some(0.5));
    pub const OFF: Self = Self(None);
    const ALL: [Self; 5] = [
        Self(Some(0.25)),
        Self::USUAL,
        Self(Some(1.0)),
        Self(Some(2.0)),
        Self::OFF,
    ];

    pub fn next(self) -> Self {
        let index = Self::ALL.iter().position(|&it| it == self).unwrap_or(0);
        Self::ALL[(index + 1) % Self::ALL.len()]
    }

    pub fn point(self, point: Vec2) -> Vec2 {
        to_centimetres(self.0.map_or(point, |step| (point / step).round() * step))
    }

    /// How far an arrow key moves things, in metres.
    pub fn nudge(self) -> f32 {
        self.0.unwrap_or(0.1)
    }
}

impl Gesture {
    /// What it has made of the planet so far, if it is one that changes the planet as it goes.
    pub fn draft(&self, layout: &Layout, selection: &Selection) -> Option<Draft> {
        match &self.aim {
            _ if !self.is_drag => None,
            Aim::Move {
                base,
                picks,
                anchor,
                ..
            } => {
                let mut draft = base.draft.clone();
                edits::shift(&mut draft, base, picks, self.shift(*anchor));
                Some(draft)
            }
            Aim::Turn { pivot } => {
                let mut draft = layout.draft.clone();
                edits::turn(&mut draft, layout, selection, self.angle(*pivot));
                Some(draft)
            }
            Aim::Marquee | Aim::Stroke => None,
        }
    }

    /// A coordinate that has hardly been dragged stays as it is, though it be off the grid.
    fn shift(&self, anchor: Option<Vec2>) -> Vec2 {
        let (way, anchor) = (self.to - self.from, anchor.unwrap_or_default());
        let is_still = self.snap.point(way).cmpeq(Vec2::ZERO);
        Vec2::select(is_still, Vec2::ZERO, self.snap.point(anchor + way) - anchor)
    }

    pub fn angle(&self, pivot: Vec2) -> Angle {
        let degrees = (Angle::of(self.to - pivot) - Angle::of(self.from - pivot))
            .normalized()
            .to_degrees();
        let step = if self.snap == Snap::OFF {
            1.0
        } else {
            TURN_STEP
        };
        Angle::degrees((degrees / step).round() * step)
    }
}
