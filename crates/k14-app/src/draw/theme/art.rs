//! What a theme must say, and what it is told.

use k14_game::Scenery;
use k14_geom::{Aabb, Pose, Vec2, vec2};

use crate::canvas::{Canvas, Ink};
use crate::draw::footprint::Footprint;
use crate::draw::pattern::Grid;
use crate::draw::rim::Stretch;

/// The way to the light that shades faces and bevels.
pub const SUN: Vec2 = vec2(-0.45, 0.89);
/// On a dark planet the far wall is this much paler, to show where the lamp's light falls.
const LAMPLIT_WALL: f32 = 1.75;
/// What stands against it then has this part of its contrast, so as not to pass for a shadow.
const LAMPLIT_CONTRAST: f32 = 0.55;

pub struct Art {
    /// Its own colours, which the planet's palette tints.
    pub rock: Ink,
    pub zenith: Ink,
    pub horizon: Ink,
    pub wall: Ink,
    /// From 0 to 1.
    pub starlight: f32,
    /// Whether its heavens belong to the day, and so not to a dark planet.
    pub is_daytime: bool,
    /// What is too far off to move. The view's middle is at the origin.
    pub heavens: fn(&mut Canvas, &Setting),
    /// Hills and buildings, with the horizon at a height of 0.
    pub distance: fn(&mut Canvas, &Setting),
    /// What stands against the far wall of a cave.
    pub cavern: fn(&mut Canvas, &Setting),
    /// At least all of the footprint. It is then cut to the rock.
    pub texture: fn(&mut Canvas, &Setting, &Footprint),
    /// Just inside the rock's edge, and just outside it.
    pub crust: fn(&mut Canvas, &Setting, &[Stretch]),
    pub scenery: fn(&mut Canvas, &Setting, &[Stretch]),
}

/// A theme's colours on one planet.
#[derive(Clone, Copy)]
pub struct Tones {
    pub rock: Ink,
    pub rim: Ink,
    pub zenith: Ink,
    pub horizon: Ink,
    pub wall: Ink,
    wall_contrast: f32,
}

impl Tones {
    pub fn new(art: &Art, scenery: &Scenery) -> Self {
        let palette = scenery.palette;
        let (rim, sky) = (Ink::from(palette.rim), Ink::from(palette.sky));
        let wall = art.wall.towards(sky, 0.3).towards(rim, 0.02);
        let day = Self {
            rock: art.rock.towards(Ink::from(palette.rock).times(1.3), 0.45),
            rim,
            zenith: art.zenith.towards(sky, 0.5),
            horizon: art.horizon.towards(sky, 0.15).towards(rim, 0.08),
            wall,
            wall_contrast: 1.0,
        };
        if scenery.dark.is_none() {
            return day;
        }
        Self {
            zenith: day.zenith.towards(wall, 0.7),
            horizon: day.horizon.towards(wall.times(LAMPLIT_WALL), 0.6),
            wall: wall.times(LAMPLIT_WALL),
            wall_contrast: LAMPLIT_CONTRAST,
            ..day
        }
    }

    /// Something against the far wall, about this many times as bright as it.
    pub fn on_wall(&self, light: f32) -> Ink {
        self.wall.times(1.0 + (light - 1.0) * self.wall_contrast)
    }

    /// Rock, from 0 in shadow through 0.5 as it is to 1 in the light.
    pub fn shade(&self, light: f32) -> Ink {
        let glint = (light - 0.5).max(0.0) * 0.3;
        self.rock.times(0.5 + light).towards(self.rim, glint)
    }

    /// Something out of doors, from 0 on the horizon to 1 as near as the cave's wall.
    pub fn hazy(&self, nearness: f32) -> Ink {
        self.horizon.towards(self.wall, nearness)
    }

    /// Scenery, from 0 as dim as the far wall to 1 as plain as the rock.
    pub fn dim(&self, part: f32) -> Ink {
        self.wall.towards(self.rock, part)
    }
}

#[derive(Clone, Copy)]
pub struct Setting {
    pub art: &'static Art,
    pub tones: Tones,
    /// The way round the planet.
    pub period: f32,
    /// The part that is to be drawn, and where it is seen from.
    pub view: Aabb,
    pub eye: Vec2,
    /// Since the planet began, for animation.
    pub seconds: f32,
}

impl Setting {
    /// Cells of about this size that go round the planet.
    pub fn grid(&self, width: f32, height: f32) -> Grid {
        Grid::round(self.period, vec2(width, height))
    }

    /// Draws with the origin moved, and gives the view as it is from there.
    pub fn from(&self, canvas: &mut Canvas, origin: Vec2, draw: impl FnOnce(&mut Canvas, &Self)) {
        let (view, eye) = (self.view.translated(-origin), self.eye - origin);
        canvas.at(Pose::from(origin), |canvas| {
            draw(canvas, &Self { view, eye, ..*self })
        });
    }

    /// Draws a layer that moves by `parallax` when the rock moves by 1.
    pub fn far(&self, canvas: &mut Canvas, parallax: f32, draw: impl FnOnce(&mut Canvas, Aabb)) {
        let drift = self.eye * (1.0 - parallax);
        self.from(canvas, drift, |canvas, layer| draw(canvas, layer.view));
    }
}
