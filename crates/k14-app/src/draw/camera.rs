use k14_geom::{Vec2, Wrap, vec2};

/// The least that is shown, in metres. A window of another shape shows more.
pub const VIEW: Vec2 = vec2(32.0, 18.0);
/// It looks this many seconds of travel ahead, up to this far.
const LEAD: f32 = 0.9;
const MAX_LEAD: Vec2 = vec2(7.0, 4.0);
/// The part of the remaining way that it goes each tick.
const EASE: f32 = 0.055;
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
    /// In metres, and dying away.
    pub shake: f32,
}

impl Camera {
    pub fn on(point: Vec2) -> Self {
        Self {
            previous: point,
            center: point,
            shake: 0.0,
        }
    }

    pub fn follow(&mut self, wrap: Wrap, subject: Option<Vec2>, velocity: Vec2) {
        self.previous = self.center;
        self.shake *= SHAKE_DECAY;
        if let Some(point) = subject {
            let offset = wrap.offset(self.center, point);
            self.center += (offset + (velocity * LEAD).clamp(-MAX_LEAD, MAX_LEAD)) * EASE;
            // However fast the subject goes, it stays on screen.
            self.center += (offset - offset.clamp(VIEW * -SAFE_AREA, VIEW * SAFE_AREA)) * CATCH_UP;
        }
    }

    pub fn center(&self, between_ticks: f32) -> Vec2 {
        self.previous.lerp(self.center, between_ticks)
    }
}
