use k14_geom::{Vec2, Wrap, vec2};

use super::framing::Framing;

/// It looks this many seconds of travel ahead, up to this far.
const LEAD: f32 = 0.9;
const MAX_LEAD: Vec2 = vec2(7.0, 4.0);
/// In a fight it gives up this part of that, to hold the machine steady.
const LEAD_GIVEN_UP: f32 = 0.7;
/// The parts of the remaining way that it goes each tick, and that its framing does.
const EASE: f32 = 0.055;
const REFRAME: f32 = 0.025;
/// Beyond this part of the view from its middle, it goes this much more of the way each tick.
const SAFE_AREA: f32 = 0.36;
const CATCH_UP: f32 = 0.3;
/// The part of a shake that is left after a tick.
const SHAKE_DECAY: f32 = 0.9;

/// Its x runs on without wrapping, so that nothing drawn from it can jump at the seam.
#[derive(Clone, Copy, Default)]
pub struct Camera {
    previous: Vec2,
    center: Vec2,
    previous_framing: Framing,
    framing: Framing,
    /// In metres, and dying away.
    pub shake: f32,
}

impl Camera {
    /// At rest.
    pub fn on(subject: Vec2, framing: Framing) -> Self {
        let center = subject + framing.offset();
        Self {
            previous: center,
            center,
            previous_framing: framing,
            framing,
            shake: 0.0,
        }
    }

    /// With no subject, it holds still.
    pub fn follow(&mut self, wrap: Wrap, subject: Option<(Vec2, Framing)>, velocity: Vec2) {
        (self.previous, self.previous_framing) = (self.center, self.framing);
        self.shake *= SHAKE_DECAY;
        if let Some((point, wanted)) = subject {
            self.framing = self.framing.towards(wanted, REFRAME);
            let offset = wrap.offset(self.center, point);
            let lead = (velocity * LEAD).clamp(-MAX_LEAD, MAX_LEAD)
                * (1.0 - LEAD_GIVEN_UP * self.framing.pull);
            self.center += (offset + lead + self.framing.offset()) * EASE;
            // However fast the subject goes, it stays on screen.
            let safe = self.framing.size() * SAFE_AREA;
            self.center += (offset - offset.clamp(-safe, safe)) * CATCH_UP;
        }
    }

    /// The least that it shows, in metres.
    pub fn size(&self, between_ticks: f32) -> Vec2 {
        self.previous_framing
            .towards(self.framing, between_ticks)
            .size()
    }

    pub fn center(&self, between_ticks: f32) -> Vec2 {
        self.previous.lerp(self.center, between_ticks)
    }
}
