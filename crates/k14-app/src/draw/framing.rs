//! How much the camera should show, and of what. Lengths are in metres.

use k14_game::Frame;
use k14_geom::{Aabb, Vec2, vec2};

use super::machine::{gap_to, machine_near};
use super::pattern::ease;

/// The least that is shown. A window of another shape shows more.
pub const VIEW: Vec2 = vec2(32.0, 18.0);
/// A fight is shown at between these times the usual view.
const LEAST_FIGHT_ZOOM: f32 = 1.25;
const MOST_FIGHT_ZOOM: f32 = 1.6;
/// The camera takes full notice of a machine this near, and none of one this far off.
const NEAR: f32 = 26.0;
const FAR: f32 = 38.0;
/// What is kept in view round the subject, to fly in, and round the machine, for the gauges.
const SUBJECT_ROOM: Vec2 = vec2(7.0, 6.0);
const MACHINE_ROOM: f32 = 2.5;
/// For a machine's sake, the subject goes up to this part of the view from its middle.
const MAX_LEAN: Vec2 = vec2(0.32, 0.26);
/// In the dark it goes this part as far, since most of what can be seen is in its own lamplight.
const LEAN_IN_THE_DARK: f32 = 0.45;

#[derive(Clone, Copy)]
pub struct Framing {
    /// Times the usual view.
    pub zoom: f32,
    /// From the subject to the middle of the view, in parts of the view.
    pub lean: Vec2,
    /// How much notice is taken of a machine, from 0 to 1.
    pub pull: f32,
}

impl Default for Framing {
    fn default() -> Self {
        Self {
            zoom: 1.0,
            lean: Vec2::ZERO,
            pull: 0.0,
        }
    }
}

impl Framing {
    /// While the health bar shows, it takes in the machine too. If both cannot fit, the subject comes first.
    pub fn of(frame: &Frame, subject: Vec2) -> Self {
        if frame.health.is_none() {
            return Self::default();
        }
        let wide = Self {
            zoom: LEAST_FIGHT_ZOOM,
            ..Self::default()
        };
        let Some(machine) = machine_near(frame, subject, FAR) else {
            return wide;
        };
        let both = Aabb::around(Vec2::ZERO, SUBJECT_ROOM).union(machine.inflated(MACHINE_ROOM));
        let zoom = (both.size() / VIEW)
            .max_element()
            .clamp(LEAST_FIGHT_ZOOM, MOST_FIGHT_ZOOM);
        let most = MAX_LEAN * frame.scenery.dark.map_or(1.0, |_| LEAN_IN_THE_DARK);
        let lean = (both.center() / (VIEW * zoom)).clamp(-most, most);
        wide.towards(
            Self {
                zoom,
                lean,
                pull: 1.0,
            },
            ease((FAR - gap_to(machine)) / (FAR - NEAR)),
        )
    }

    pub fn towards(self, other: Self, part: f32) -> Self {
        Self {
            zoom: self.zoom + (other.zoom - self.zoom) * part,
            lean: self.lean.lerp(other.lean, part),
            pull: self.pull + (other.pull - self.pull) * part,
        }
    }

    /// The least that it shows.
    pub fn size(self) -> Vec2 {
        VIEW * self.zoom
    }

    /// From the subject to the middle of the view.
    pub fn offset(self) -> Vec2 {
        self.lean * self.size()
    }
}
