use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use winit::keyboard::KeyCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Left,
    Right,
    Thrust,
    Fire,
    Beam,
    Rewind,
    Upright,
    Retry,
}

impl Action {
    /// Each action's two keys, by position. There are two sets because some keyboards block some chords.
    pub const DEFAULTS: [(Self, [KeyCode; 2]); 8] = [
        (Self::Left, [KeyCode::ArrowLeft, KeyCode::KeyA]),
        (Self::Right, [KeyCode::ArrowRight, KeyCode::KeyD]),
        (Self::Thrust, [KeyCode::ArrowUp, KeyCode::KeyW]),
        (Self::Fire, [KeyCode::Space, KeyCode::KeyJ]),
        (Self::Beam, [KeyCode::ArrowDown, KeyCode::KeyS]),
        (Self::Rewind, [KeyCode::Backspace, KeyCode::KeyQ]),
        (Self::Upright, [KeyCode::ShiftRight, KeyCode::KeyE]),
        (Self::Retry, [KeyCode::KeyR, KeyCode::Delete]),
    ];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// In percent.
    pub volume: u8,
    pub mute: bool,
    pub full_screen: bool,
    pub shake_and_flashes: bool,
    pub ghost: bool,
    pub assists: Assists,
    /// Only the actions whose keys have been changed.
    pub keys: BTreeMap<Action, [KeyCode; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assists {
    /// In percent.
    pub speed: u8,
    pub unlimited_ships: bool,
    pub upright_button: bool,
    pub predicted_path: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 70,
            mute: false,
            full_screen: false,
            shake_and_flashes: true,
            ghost: true,
            assists: Assists::default(),
            keys: BTreeMap::new(),
        }
    }
}

impl Default for Assists {
    fn default() -> Self {
        Self {
            speed: 100,
            unlimited_ships: false,
            upright_button: false,
            predicted_path: false,
        }
    }
}

impl Settings {
    pub fn keys_for(&self, action: Action) -> [KeyCode; 2] {
        self.keys
            .get(&action)
            .copied()
            .unwrap_or(Action::DEFAULTS[action as usize].1)
    }

    pub fn action_of(&self, key: KeyCode) -> Option<Action> {
        Action::DEFAULTS
            .into_iter()
            .map(|(action, _)| action)
            .find(|&action| self.keys_for(action).contains(&key))
    }

    /// If another action has the key, the two swap, so that none is ever left without one.
    pub fn bind(&mut self, action: Action, slot: usize, key: KeyCode) {
        let old = self.keys_for(action)[slot];
        for (other, _) in Action::DEFAULTS {
            let swapped = self.keys_for(other).map(|bound| {
                if bound == key {
                    old
                } else if bound == old {
                    key
                } else {
                    bound
                }
            });
            if swapped != self.keys_for(other) {
                self.keys.insert(other, swapped);
            }
        }
    }
}
