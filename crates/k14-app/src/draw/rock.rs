//! The ground and other plain rock, in the manner of the planet's theme. Lengths are in metres.

use k14_game::Frame;
use k14_geom::{Aabb, Vec2};

use super::footprint::Footprint;
use super::outlines::{add_grown_outlines, add_outlines, is_plain, outlines_of};
use super::rim::{Stretch, stretches};
use super::theme::Setting;
use crate::canvas::Canvas;

/// In a view larger than this, rock is bare.
const LARGEST_DETAILED_VIEW: f32 = 300.0;
/// How far the bright edge stands out from the rock.
const RIM: f32 = 0.055;

/// The plain rock in a view.
pub struct Bedrock<'a> {
    /// Where it can be seen.
    seen: &'a Footprint,
    setting: Setting,
    outlines: Vec<Vec<Vec2>>,
    stretches: Vec<Stretch>,
    is_detailed: bool,
}

impl<'a> Bedrock<'a> {
    pub fn in_view(frame: &Frame, view: Aabb, seconds: f32, seen: &'a Footprint) -> Self {
        let outlines = outlines_of(frame, view.inflated(2.0), is_plain);
        let is_detailed = view.size().max_element() < LARGEST_DETAILED_VIEW;
        Self {
            seen,
            setting: Setting::new(&frame.scenery, view, seconds),
            stretches: match is_detailed {
                true => stretches(frame, view, &outlines, seen),
                false => Vec::new(),
            },
            outlines,
            is_detailed,
        }
    }

    /// It goes behind everything that matters, and never has a bright edge, as all solid things do.
    pub fn draw_scenery(&self, canvas: &mut Canvas) {
        (self.setting.art.scenery)(canvas, &self.setting, &self.stretches);
    }

    /// Scenery may reach into the light from rock that is in shadow, but crust cannot.
    fn lit_stretches(&self) -> Vec<Stretch> {
        let is_lit = |it: &Stretch| {
            !self.setting.view.contains(it.middle) || self.seen.is_near(it.middle, it.half)
        };
        self.stretches.iter().copied().filter(is_lit).collect()
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let Setting { art, tones, .. } = self.setting;
        // The rock hides the rim where two rocks overlap.
        let rim = RIM.max(1.3 * canvas.pixel());
        add_grown_outlines(canvas, &self.outlines, rim).fill(tones.rim);
        add_outlines(canvas, &self.outlines).fill_and_clip(tones.rock, |canvas| {
            if self.is_detailed {
                (art.texture)(canvas, &self.setting, self.seen);
                (art.crust)(canvas, &self.setting, &self.lit_stretches());
            }
        });
    }
}
