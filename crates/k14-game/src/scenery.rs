//! What a planet looks like, apart from all that can change in play.

use std::collections::BTreeMap;

use k14_geom::{Aabb, Angle, Vec2, Wrap};

use crate::kind::Kind;
use crate::palette::{Colour, Palette};
use crate::theme::Theme;
use crate::time::Ticks;
use crate::wind::Wind;

/// The part of a [`Frame`](crate::Frame) that is the same in every tick. With it, a frame can be
/// drawn without its level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenery {
    /// The planet's name, free of control characters.
    pub name: String,
    /// How x repeats.
    pub wrap: Wrap,
    /// From seam to seam, and from under the lowest ground to the top of the atmosphere.
    pub bounds: Aabb,
    /// The part that has anything in it, for a map to show.
    pub focus: Aabb,
    /// Its colours.
    pub palette: Palette,
    /// The fuel that the level gives.
    pub full_tank: f32,
    /// What the orb rests on, if it starts near the ground.
    pub pedestals: Vec<Pedestal>,
    /// The look of each [`Kind::Custom`], by its index.
    pub kinds: Vec<Model>,
    /// The look of each placed entity that has one of its own, by its index in the level.
    pub placements: BTreeMap<u16, Model>,
    /// Who made it, free of control characters; perhaps empty.
    pub author: String,
    /// The character of its rock, sky and music.
    pub theme: Theme,
    /// On a dark planet, how far the ship's lamp reaches, in metres.
    pub dark: Option<f32>,
    /// Its winds.
    pub winds: Vec<Wind>,
}

/// A stand for an orb. It is not solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pedestal {
    /// Where it holds the orb's centre.
    pub position: Vec2,
    /// Anticlockwise, 0 being up.
    pub angle: Angle,
}

/// What a level says about how an entity looks.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// A built-in kind to draw it as.
    pub look: Option<Kind>,
    /// Its corners, in its own frame; perhaps none.
    pub outline: Vec<Vec2>,
    /// Its colour, if the level chooses that.
    pub colour: Option<Colour>,
    /// The id that a door shares with its switches; otherwise empty.
    pub link: String,
    /// A number for that id, which no other id in its level has. They count up from 0.
    pub link_number: Option<u16>,
    /// The kilograms that a crate has or that a plate needs, if the level gives them.
    pub mass: Option<f32>,
}

impl Scenery {
    pub(crate) const UNNAMED: &str = "Unknown planet";

    /// The acceleration that the winds together give a free thing at this point and tick, in m/s².
    pub fn wind_at(&self, point: Vec2, now: Ticks) -> Vec2 {
        let winds = self.winds.iter();
        let felt = winds.filter(|wind| wind.is_blowing(now) && wind.covers(point, self.wrap));
        felt.map(|wind| wind.push).sum()
    }
}

/// Empty space, wider than any level may be.
impl Default for Scenery {
    fn default() -> Self {
        const REACH: f32 = 30_000.0;
        let bounds = Aabb::around(Vec2::ZERO, Vec2::splat(REACH));
        Self {
            name: Self::UNNAMED.into(),
            wrap: Wrap::new(-REACH, 2.0 * REACH).expect("the period is positive"),
            bounds,
            focus: bounds,
            palette: Palette::from_rim(Palette::DEFAULT_RIM),
            full_tank: 0.0,
            pedestals: Vec::new(),
            kinds: Vec::new(),
            placements: BTreeMap::new(),
            author: String::new(),
            theme: Theme::default(),
            dark: None,
            winds: Vec::new(),
        }
    }
}
