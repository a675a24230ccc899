use std::ops::BitOr;

use crate::text::{SAVE_AS_UTF_8, ZERO_BYTES, nearest_word, plain_lines, printable};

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

    const NAMED: [(&str, Self); 5] = [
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

    /// The button that scripts of either sort call `name`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let found = Self::NAMED.iter().find(|(known, _)| *known == name);
        found.map(|&(_, button)| button)
    }

    /// Reads an input script, in which each line is a number of ticks and the buttons held, as in
    /// `45 thrust beam`.
    pub fn parse_script(text: &str) -> Result<Vec<Self>, InputScriptError> {
        let mut inputs = Vec::new();
        for (line, content) in (1..).zip(plain_lines(text).split(['\n', '\r'])) {
            add_line(&mut inputs, content).map_err(|message| InputScriptError {
                line,
                message: if content.contains('\0') {
                    format!("{ZERO_BYTES}; {SAVE_AS_UTF_8}")
                } else {
                    printable(&message)
                },
            })?;
        }
        Ok(inputs)
    }

    /// Writes inputs as a script that [`parse_script`](Self::parse_script) reads back.
    pub fn write_script(inputs: &[Self]) -> String {
        let mut script = String::new();
        for run in inputs.chunk_by(|a, b| a == b) {
            script += &run.len().to_string();
            for (name, button) in Self::NAMED {
                if run[0].has(button) {
                    script += " ";
                    script += name;
                }
            }
            script += "\n";
        }
        script
    }
}

fn add_line(inputs: &mut Vec<Input>, line: &str) -> Result<(), String> {
    let before_comment = line.split('#').next().unwrap_or_default().to_lowercase();
    let mut words = before_comment
        .split(|c: char| c.is_whitespace() || c == ',' || c == '+')
        .filter(|word| !word.is_empty());
    let Some(count) = words.next() else {
        return Ok(());
    };
    let ticks: usize = count.parse().map_err(|_| {
        format!("`{count:.40}` is not a number of ticks; write a line like `45 thrust beam`")
    })?;
    if ticks > MAX_TICKS - inputs.len() {
        return Err(format!(
            "the script runs past {MAX_TICKS} ticks, which is a day"
        ));
    }
    let mut held = Input::NONE;
    for word in words {
        let Some(button) = Input::named(word) else {
            let remedy = nearest_word(word, Input::NAMED.map(|(name, _)| name));
            return Err(format!("there is no button `{word:.40}`; {remedy}"));
        };
        held = held | button;
    }
    inputs.resize(inputs.len() + ticks, held);
    Ok(())
}

impl BitOr for Input {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
