//! What the player's hands are in the middle of, from one event to the next.

use std::time::Duration;

use k14_geom::Vec2;

use super::buttons::Button;

/// The system repeats keys but not a pad's buttons, so those repeat after this long, this often.
const FIRST_REPEAT: Duration = Duration::from_millis(400);
const NEXT_REPEAT: Duration = Duration::from_millis(90);

#[derive(Default)]
pub struct Hands {
    /// The one button that may repeat: the last pressed, unless that was in flight.
    repeatable: Option<Button>,
    until_repeat: Duration,
    /// Where the mouse is, as parts of the window's width and height; and that size, in pixels.
    pub mouse: Option<(Vec2, Vec2)>,
    pub is_dragging: bool,
    /// The part of a notch that the wheel has turned, since a touchpad sends many small ones.
    wheel: f32,
}

impl Hands {
    pub fn hold(&mut self, repeatable: Option<Button>) {
        (self.repeatable, self.until_repeat) = (repeatable, FIRST_REPEAT);
    }

    pub fn release(&mut self, button: Button) {
        self.repeatable.take_if(|held| *held == button);
    }

    pub fn may_repeat(&self, button: Button) -> bool {
        self.repeatable == Some(button)
    }

    /// The pad's button that is being held, if any.
    pub fn on_the_pad(&self) -> Option<Button> {
        self.repeatable.filter(|it| matches!(it, Button::Pad(_)))
    }

    /// That button, if it is now due to repeat.
    pub fn advance(&mut self, elapsed: Duration) -> Option<Button> {
        let button = self.on_the_pad()?;
        // A window that has been asleep may owe any amount of time.
        self.until_repeat = self
            .until_repeat
            .saturating_sub(elapsed.min(FIRST_REPEAT / 2));
        self.until_repeat.is_zero().then(|| {
            self.until_repeat = NEXT_REPEAT;
            button
        })
    }

    /// Returns the whole notches that the wheel has now turned.
    pub fn turn_wheel(&mut self, notches: f32) -> i8 {
        let turned = self.wheel + notches;
        self.wheel = if turned.is_finite() {
            turned.fract()
        } else {
            0.0
        };
        turned as i8
    }
}
