//! The player's choices of sound, display, assists and keys.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use winit::keyboard::KeyCode;

use super::saved::Merge;

/// What a key can be bound to.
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

/// One of an action's two keys. There are two because some keyboards block some chords.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    First,
    Second,
}

impl Action {
    pub const ALL: [Self; 8] = [
        Self::Left,
        Self::Right,
        Self::Thrust,
        Self::Fire,
        Self::Beam,
        Self::Rewind,
        Self::Upright,
        Self::Retry,
    ];

    /// Keys go by their position, not by the letter that a layout gives them.
    fn default_keys(self) -> [KeyCode; 2] {
        match self {
            Self::Left => [KeyCode::ArrowLeft, KeyCode::KeyA],
            Self::Right => [KeyCode::ArrowRight, KeyCode::KeyD],
            Self::Thrust => [KeyCode::ArrowUp, KeyCode::KeyW],
            Self::Fire => [KeyCode::Space, KeyCode::KeyJ],
            Self::Beam => [KeyCode::ArrowDown, KeyCode::KeyS],
            Self::Rewind => [KeyCode::Backspace, KeyCode::KeyQ],
            Self::Upright => [KeyCode::ShiftRight, KeyCode::KeyE],
            Self::Retry => [KeyCode::KeyR, KeyCode::Delete],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// In percent.
    pub volume: u8,
    /// In percent of `volume`, so that whoever has turned the sound down or off has done so to the music.
    pub music_volume: u8,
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
            music_volume: 70,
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

impl Assists {
    /// In percent.
    pub const MIN_SPEED: u8 = 50;

    /// Game seconds to a real second. The file may hold any number, so it is limited here.
    pub fn time_scale(self) -> f32 {
        f32::from(self.speed.clamp(Self::MIN_SPEED, 100)) / 100.0
    }
}

impl Settings {
    /// From 0 to 1.
    pub fn loudness(&self) -> f32 {
        if self.mute {
            0.0
        } else {
            f32::from(self.volume.min(100)) / 100.0
        }
    }

    /// From 0 to 1.
    pub fn music_loudness(&self) -> f32 {
        f32::from(self.music_volume.min(100)) / 100.0
    }

    pub fn keys_for(&self, action: Action) -> [KeyCode; 2] {
        let changed = self.keys.get(&action).copied();
        changed.unwrap_or(action.default_keys())
    }

    pub fn key_for(&self, action: Action, slot: Slot) -> KeyCode {
        self.keys_for(action)[slot as usize]
    }

    pub fn action_of(&self, key: KeyCode) -> Option<Action> {
        Action::ALL
            .into_iter()
            .find(|&action| self.keys_for(action).contains(&key))
    }

    /// If another action has the key, the two swap, so that none is ever left without one.
    pub fn bind(&mut self, action: Action, slot: Slot, new: KeyCode) {
        let old = self.key_for(action, slot);
        let swap = |key| match key {
            _ if key == new => old,
            _ if key == old => new,
            _ => key,
        };
        for action in Action::ALL {
            let swapped = self.keys_for(action).map(swap);
            if swapped != self.keys_for(action) {
                self.keys.insert(action, swapped);
            }
        }
    }
}

/// Each setting that has not been changed here takes the saved value.
impl Merge for Settings {
    fn merge(&mut self, base: &Self, saved: &Self) {
        macro_rules! follow {
            ($($($field:ident).+),+) => {$(
                if self.$($field).+ == base.$($field).+ {
                    self.$($field).+.clone_from(&saved.$($field).+);
                }
            )+};
        }
        // The keys go together, since half of each of two sets could bind one key twice.
        follow!(volume, music_volume, mute);
        follow!(full_screen, shake_and_flashes, ghost, keys);
        follow!(
            assists.speed,
            assists.unlimited_ships,
            assists.upright_button,
            assists.predicted_path
        );
    }
}
