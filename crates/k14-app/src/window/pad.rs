//! Gamepads. On Linux they need the `gamepad` feature, since reading them needs libudev's headers
//! to build.

pub use backend::Pads;

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod backend {
    use gilrs::{Axis, Button, EventType, Gilrs};

    use crate::ui::ButtonState::{self, Pressed, Released};
    use crate::ui::{Pad, PadEvent, StickAxis};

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

        /// What has happened since the last call.
        pub fn poll(&mut self) -> Vec<PadEvent> {
            let change = |button: Button, state: ButtonState| {
                let known = BUTTONS.into_iter().find(|&(known, _)| known == button);
                Vec::from_iter(known.map(|(_, pad)| (pad, state)))
            };
            let mut events = Vec::new();
            while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
                let changes = match event.event {
                    EventType::ButtonPressed(button, _) => change(button, Pressed),
                    EventType::ButtonReleased(button, _) => change(button, Released),
                    EventType::AxisChanged(Axis::LeftStickX, to, _) => self.stick_x.move_to(to),
                    EventType::AxisChanged(Axis::LeftStickY, to, _) => self.stick_y.move_to(to),
                    EventType::Disconnected => {
                        // Pausing lets go of every button, but the sticks must be centred too.
                        self.stick_x.move_to(0.0);
                        self.stick_y.move_to(0.0);
                        events.push(PadEvent::Unplugged);
                        continue;
                    }
                    _ => continue,
                };
                for (pad, state) in changes {
                    events.push(PadEvent::Button(pad, state));
                }
            }
            events
        }
    }
}

#[cfg(not(any(feature = "gamepad", not(target_os = "linux"))))]
mod backend {
    use crate::ui::PadEvent;

    pub struct Pads;

    impl Pads {
        pub fn new() -> Self {
            Self
        }

        pub fn are_supported(&self) -> bool {
            false
        }

        pub fn poll(&mut self) -> Vec<PadEvent> {
            Vec::new()
        }
    }
}
