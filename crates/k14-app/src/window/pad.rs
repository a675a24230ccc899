//! Gamepads. On Linux they need the `gamepad` feature, since reading them needs libudev's headers
//! to build.

pub use backend::Pads;

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod backend {
    use gilrs::{Axis, Button, EventType, Gilrs};

    use crate::ui::ButtonState::{self, Pressed, Released};
    use crate::ui::{Pad, StickAxis};

    const BUTTONS: [(Button, Pad); 14] = [
        (Button::DPadLeft, Pad::Left),
        (Button::DPadRight, Pad::Right),
        (Button::DPadUp, Pad::Up),
        (Button::DPadDown, Pad::Down),
        (Button::South, Pad::South),
        (Button::East, Pad::East),
        (Button::West, Pad::West),
        (Button::North, Pad::North),
        (Button::LeftTrigger, Pad::LeftBumper),
        (Button::RightTrigger, Pad::RightBumper),
        (Button::LeftTrigger2, Pad::LeftTrigger),
        (Button::RightTrigger2, Pad::RightTrigger),
        (Button::Start, Pad::Start),
        (Button::Select, Pad::Select),
    ];

    pub struct Pads {
        gilrs: Option<Gilrs>,
        stick_x: StickAxis,
        stick_y: StickAxis,
    }

    impl Pads {
        pub fn new() -> Self {
            Self {
                gilrs: Gilrs::new().ok(),
                stick_x: StickAxis::new(Pad::Left, Pad::Right),
                stick_y: StickAxis::new(Pad::Down, Pad::Up),
            }
        }

        pub fn are_supported(&self) -> bool {
            self.gilrs.is_some()
        }

        /// The presses and releases since the last call.
        pub fn poll(&mut self) -> Vec<(Pad, ButtonState)> {
            let change = |button: Button, state: ButtonState| {
                let (_, pad) = BUTTONS.into_iter().find(|&(known, _)| known == button)?;
                Some((pad, state))
            };
            let mut changes = Vec::new();
            while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
                match event.event {
                    EventType::ButtonPressed(button, _) => changes.extend(change(button, Pressed)),
                    EventType::ButtonReleased(button, _) => {
                        changes.extend(change(button, Released));
                    }
                    EventType::AxisChanged(Axis::LeftStickX, position, _) => {
                        changes.extend(self.stick_x.move_to(position));
                    }
                    EventType::AxisChanged(Axis::LeftStickY, position, _) => {
                        changes.extend(self.stick_y.move_to(position));
                    }
                    EventType::Disconnected => {
                        changes.extend(BUTTONS.map(|(_, pad)| (pad, Released)));
                    }
                    _ => {}
                }
            }
            changes
        }
    }
}

#[cfg(not(any(feature = "gamepad", not(target_os = "linux"))))]
mod backend {
    use crate::ui::{ButtonState, Pad};

    pub struct Pads;

    impl Pads {
        pub fn new() -> Self {
            Self
        }

        pub fn are_supported(&self) -> bool {
            false
        }

        pub fn poll(&mut self) -> Vec<(Pad, ButtonState)> {
            Vec::new()
        }
    }
}
