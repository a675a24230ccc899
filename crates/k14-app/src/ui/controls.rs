//! From keys and pad buttons to what they mean.

use k14_game::Input;
use winit::keyboard::KeyCode;

use crate::store::{Action, Settings};

/// A stick counts as pushed past the first, and as let go inside the second.
const STICK_THRESHOLDS: (f32, f32) = (0.5, 0.35);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    Key(KeyCode),
    Pad(Pad),
}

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

impl Button {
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

    pub fn pauses(self) -> bool {
        matches!(self, Self::Key(KeyCode::Escape) | Self::Pad(Pad::Start))
    }
}

pub fn key_name(key: KeyCode) -> String {
    let name = format!("{key:?}");
    ["Key", "Digit", "Arrow"]
        .into_iter()
        .fold(name.as_str(), |name, prefix| {
            name.strip_prefix(prefix).unwrap_or(name)
        })
        .into()
}

/// The pad button that a prompt names for an action.
pub fn pad_name(action: Action) -> &'static str {
    ["Left", "Right", "A", "X", "B", "LB", "Y", "Select"][action as usize]
}

#[derive(Default)]
pub struct Controls {
    /// In the order pressed.
    held: Vec<(Button, Action)>,
    /// Pressed since the last tick, and perhaps let go already.
    tapped: Vec<Action>,
}

impl Controls {
    pub fn press(&mut self, button: Button, action: Action) {
        self.release(button);
        self.held.push((button, action));
        self.tapped.push(action);
    }

    pub fn release(&mut self, button: Button) {
        self.held.retain(|&(held, _)| held != button);
    }

    pub fn is_on(&self, action: Action) -> bool {
        self.held.iter().any(|&(_, held)| held == action) || self.tapped.contains(&action)
    }

    /// The input for one tick. Of left and right, the later pressed wins.
    pub fn take(&mut self) -> Input {
        let latest_first = self
            .tapped
            .iter()
            .rev()
            .copied()
            .chain(self.held.iter().rev().map(|&(_, action)| action));
        let turn = latest_first
            .into_iter()
            .find(|action| matches!(action, Action::Left | Action::Right));
        let buttons = [
            (Action::Thrust, Input::THRUST),
            (Action::Fire, Input::FIRE),
            (Action::Beam, Input::BEAM),
        ];
        let turning = Input::LEFT.when(turn == Some(Action::Left))
            | Input::RIGHT.when(turn == Some(Action::Right));
        let input = buttons
            .into_iter()
            .fold(turning, |input, (action, button)| {
                input | button.when(self.is_on(action))
            });
        self.tapped.clear();
        input
    }
}

/// One axis of a stick, as a pair of buttons.
pub struct StickAxis {
    ends: [Pad; 2],
    pushed: Option<Pad>,
}

impl StickAxis {
    pub fn new(negative: Pad, positive: Pad) -> Self {
        Self {
            ends: [negative, positive],
            pushed: None,
        }
    }

    /// The releases and presses that this position brings.
    pub fn move_to(&mut self, position: f32) -> impl Iterator<Item = (Pad, bool)> + use<> {
        let end = self.ends[usize::from(position > 0.0)];
        let threshold = if self.pushed == Some(end) {
            STICK_THRESHOLDS.1
        } else {
            STICK_THRESHOLDS.0
        };
        let now = (position.abs() > threshold).then_some(end);
        let before = std::mem::replace(&mut self.pushed, now);
        [before.map(|pad| (pad, false)), now.map(|pad| (pad, true))]
            .into_iter()
            .flatten()
            .filter(move |_| before != now)
    }
}
