//! Keys, pad buttons and the mouse, and what they mean.

use winit::keyboard::KeyCode;

use crate::store::{Action, Settings, Slot};

/// As parts of a stick's full travel. They differ so that a stick held near one does not flicker.
const STICK_PUSHED: f32 = 0.5;
const STICK_LET_GO: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    Key(KeyCode),
    Pad(Pad),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ButtonState {
    Pressed,
    /// Still down, and reported again by the system.
    Repeated,
    Released,
}

/// What the mouse has done, where it now is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mouse {
    Moved,
    Clicked,
    /// Moved, with its button still down.
    Dragged,
    LetGo,
    /// Its right button or its back button, or a click on a screen's own way back.
    Back,
    /// Its middle button has been pressed.
    Grabbed,
    /// Any button but the left has been let go.
    Freed,
    /// One notch: -1 is up, and 1 is down.
    Wheel(i8),
}

/// The keys that change what others do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Modifiers {
    pub shift: bool,
    /// Ctrl, or on a Mac the Command key too.
    pub command: bool,
    pub alt: bool,
}

/// What the player has in hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    Keys,
    Pad,
    Mouse,
}

pub enum PadEvent {
    Button(Pad, ButtonState),
    Unplugged,
}

/// A pad's button. The four on its right are named by their places, since makers label them
/// differently.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pad {
    Left,
    Right,
    Up,
    Down,
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Start,
    Select,
}

/// What a button does in a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Choose,
    Back,
}

impl Nav {
    pub fn is_direction(self) -> bool {
        !matches!(self, Self::Choose | Self::Back)
    }
}

impl Button {
    /// What it does in flight.
    pub fn action(self, settings: &Settings) -> Option<Action> {
        Some(match self {
            Self::Key(key) => return settings.action_of(key),
            Self::Pad(Pad::Left) => Action::Left,
            Self::Pad(Pad::Right) => Action::Right,
            Self::Pad(Pad::South | Pad::RightTrigger) => Action::Thrust,
            Self::Pad(Pad::West | Pad::RightBumper) => Action::Fire,
            Self::Pad(Pad::East | Pad::LeftTrigger) => Action::Beam,
            Self::Pad(Pad::LeftBumper) => Action::Rewind,
            Self::Pad(Pad::North) => Action::Upright,
            Self::Pad(Pad::Select) => Action::Retry,
            Self::Pad(_) => return None,
        })
    }

    pub fn nav(self) -> Option<Nav> {
        Some(match self {
            Self::Key(KeyCode::ArrowUp | KeyCode::KeyW) | Self::Pad(Pad::Up) => Nav::Up,
            Self::Key(KeyCode::ArrowDown | KeyCode::KeyS) | Self::Pad(Pad::Down) => Nav::Down,
            Self::Key(KeyCode::ArrowLeft | KeyCode::KeyA) | Self::Pad(Pad::Left) => Nav::Left,
            Self::Key(KeyCode::ArrowRight | KeyCode::KeyD) | Self::Pad(Pad::Right) => Nav::Right,
            Self::Key(KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space)
            | Self::Pad(Pad::South) => Nav::Choose,
            Self::Key(KeyCode::Escape) | Self::Pad(Pad::East | Pad::Start) => Nav::Back,
            _ => return None,
        })
    }

    /// Which way it turns the pages of a long list: -1 is back, and 1 is on.
    pub fn page_turn(self) -> Option<i8> {
        match self {
            Self::Key(KeyCode::PageUp) | Self::Pad(Pad::LeftBumper) => Some(-1),
            Self::Key(KeyCode::PageDown) | Self::Pad(Pad::RightBumper) => Some(1),
            _ => None,
        }
    }

    /// Whether it rubs out a letter, or asks to delete something.
    pub fn erases(self) -> bool {
        matches!(
            self,
            Self::Key(KeyCode::Backspace | KeyCode::Delete) | Self::Pad(Pad::West)
        )
    }

    pub fn pauses(self) -> bool {
        matches!(self, Self::Key(KeyCode::Escape) | Self::Pad(Pad::Start))
    }
}

/// The letter that a key stands for with Ctrl: its own, or on a layout with no Latin letters, a US keyboard's.
pub fn shortcut_letter(key: KeyCode, text: &str) -> Option<char> {
    let only = |text: &str| text.parse::<char>().ok().filter(char::is_ascii_alphabetic);
    let is_latin = text.chars().all(|it| it.is_ascii_graphic());
    let letter = if is_latin {
        only(text)
    } else {
        only(&key_name(key))
    };
    letter.map(|it| it.to_ascii_lowercase())
}

/// As on a US keyboard: `A`, `1`, `Left`, `Right Shift`, `Page Up`, `Keypad 4`, `[`.
pub fn key_name(key: KeyCode) -> String {
    let name = match key {
        KeyCode::Backquote => "`",
        KeyCode::Backslash => "\\",
        KeyCode::BracketLeft => "[",
        KeyCode::BracketRight => "]",
        KeyCode::Equal => "=",
        KeyCode::ContextMenu => "Menu",
        KeyCode::IntlBackslash => "Extra \\",
        KeyCode::NumpadAdd => "Keypad +",
        KeyCode::NumpadSubtract => "Keypad -",
        KeyCode::NumpadMultiply => "Keypad *",
        KeyCode::NumpadDivide => "Keypad /",
        KeyCode::NumpadDecimal => "Keypad .",
        _ => return in_words(&format!("{key:?}")),
    };
    name.into()
}

/// From a key's name in code, such as `ShiftRight`.
fn in_words(code: &str) -> String {
    if let Some(short) = ["Key", "Digit", "Arrow"]
        .into_iter()
        .find_map(|it| code.strip_prefix(it))
    {
        return short.into();
    }
    if let Some(key) = code.strip_prefix("Numpad") {
        return format!("Keypad {}", in_words(key));
    }
    for side in ["Left", "Right"] {
        if let Some(key) = code.strip_suffix(side) {
            return format!("{side} {}", key.replace("Control", "Ctrl"));
        }
    }
    let mut words = String::new();
    for letter in code.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

/// The pad button that a prompt names for an action.
pub fn pad_name(action: Action) -> &'static str {
    match action {
        Action::Left => "Left",
        Action::Right => "Right",
        Action::Thrust => "A",
        Action::Fire => "X",
        Action::Beam => "B",
        Action::Rewind => "LB",
        Action::Upright => "Y",
        Action::Retry => "Select",
    }
}

/// Puts the names of keys in place of `{thrust}` and the like.
pub fn with_keys(text: &str, settings: &Settings) -> String {
    with_names(text, |action| {
        key_name(settings.key_for(action, Slot::First))
    })
}

pub fn with_pad_buttons(text: &str) -> String {
    with_names(text, |action| pad_name(action).into())
}

fn with_names(text: &str, name_of: impl Fn(Action) -> String) -> String {
    Action::ALL
        .into_iter()
        .fold(text.to_owned(), |text, action| {
            let placeholder = format!("{{{action:?}}}").to_lowercase();
            text.replace(
                &placeholder,
                &format!("[{}]", name_of(action).to_uppercase()),
            )
        })
}

/// One axis of a stick, as a pair of buttons.
pub struct StickAxis {
    negative: Pad,
    positive: Pad,
    pushed: Option<Pad>,
}

impl StickAxis {
    pub fn new(negative: Pad, positive: Pad) -> Self {
        Self {
            negative,
            positive,
            pushed: None,
        }
    }

    /// The release and the press, if any, that a position from -1 to 1 brings.
    pub fn move_to(&mut self, position: f32) -> Vec<(Pad, ButtonState)> {
        let side = if position > 0.0 {
            self.positive
        } else {
            self.negative
        };
        let threshold = if self.pushed == Some(side) {
            STICK_LET_GO
        } else {
            STICK_PUSHED
        };
        let pushed = (position.abs() > threshold).then_some(side);
        let mut changes = Vec::new();
        if pushed != self.pushed {
            changes.extend(self.pushed.map(|pad| (pad, ButtonState::Released)));
            changes.extend(pushed.map(|pad| (pad, ButtonState::Pressed)));
            self.pushed = pushed;
        }
        changes
    }
}
