use std::ops::BitOr;

use crate::level::{nearest_word, printable};

/// An input script may run for at most a day.
const MAX_TICKS: usize = 24 * 3600 * 60;

/// The buttons held during one tick. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input(pub(crate) u8);

/// A line of an input script that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct InputScriptError {
    /// Which line, from 1.
    pub line: usize,
    /// The cause and the remedy.
    pub message: String,
}

impl Input {
    /// No buttons.
    pub const NONE: Self = Self(0);
    /// Turn anticlockwise.
    pub const LEFT: Self = Self(1);
    /// Turn clockwise.
    pub const RIGHT: Self = Self(2);
    /// Thrust.
    pub const THRUST: Self = Self(4);
    /// Fire, once a press.
    pub const FIRE: Self = Self(8);
    /// Shield, tractor and refuelling.
    pub const BEAM: Self = Self(16);

    pub(crate) const NAMED: [(&str, Self); 5] = [
        ("left", Self::LEFT),
        ("right", Self::RIGHT),
        ("thrust", Self::THRUST),
        ("fire", Self::FIRE),
        ("beam", Self::BEAM),
    ];

    /// Whether all of `buttons` are held.
    pub fn has(self, buttons: Self) -> bool {
        self.0 & buttons.0 == buttons.0
    }

    /// These buttons if `held`, and none otherwise.
    pub fn when(self, held: bool) -> Self {
        if held { self } else { Self::NONE }
    }

    /// The button, if any, that turns a ship at `heading` towards `wanted` by the shorter way.
    pub fn turning(heading: k14_geom::Angle, wanted: k14_geom::Angle) -> Self {
        let (error, slack) = (
            (wanted - heading).normalized().to_radians(),
            0.55 * crate::behaviours::TURN_RATE * crate::TICK,
        );
        Self::LEFT.when(error > slack) | Self::RIGHT.when(error < -slack)
    }

    /// Reads an input script, in which each line is a number of ticks and the buttons held, as in `45 thrust beam`.
    pub fn parse_script(text: &str) -> Result<Vec<Self>, InputScriptError> {
        let mut inputs = Vec::new();
        for (line, content) in (1..).zip(
            text.trim_start_matches('\u{feff}')
                .replace("\r\n", "\n")
                .split(['\n', '\r']),
        ) {
            let fault = |message: String| InputScriptError {
                line,
                message: printable(&message),
            };
            let content = content.split('#').next().unwrap_or_default().to_lowercase();
            let mut words = content
                .split(|c: char| c.is_whitespace() || c == ',' || c == '+')
                .filter(|word| !word.is_empty());
            let Some(count) = words.next() else { continue };
            let ticks = count.parse::<usize>().map_err(|_| {
                fault(format!(
                    "`{count:.40}` is not a number of ticks; write a line like `45 thrust beam`"
                ))
            })?;
            if ticks > MAX_TICKS - inputs.len() {
                return Err(fault(format!(
                    "the script runs past {MAX_TICKS} ticks, which is a day"
                )));
            }
            let held = words.try_fold(Self::NONE, |held, word| {
                match Self::NAMED.iter().find(|(name, _)| *name == word) {
                    Some(&(_, button)) => Ok(held | button),
                    None => Err(fault(format!(
                        "there is no button `{word:.40}`; {}",
                        nearest_word(word, Self::NAMED.map(|(name, _)| name))
                    ))),
                }
            })?;
            inputs.resize(inputs.len() + ticks, held);
        }
        Ok(inputs)
    }

    /// Writes inputs as a script that [`parse_script`](Self::parse_script) reads back.
    pub fn write_script(inputs: &[Self]) -> String {
        let line = |run: &[Self]| {
            let names = Self::NAMED.iter().filter(|(_, button)| run[0].has(*button));
            names.fold(run.len().to_string(), |line, (name, _)| {
                format!("{line} {name}")
            }) + "\n"
        };
        inputs.chunk_by(|a, b| a == b).map(line).collect()
    }
}

impl BitOr for Input {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
