//! The autopilot's wins, kept so that none is searched for twice. Any of these files may be missing
//! or damaged, and is then just made again.

use std::path::PathBuf;

use k14_game::{Level, RULES_REVISION, Replay};

use super::folders::write;
use super::records::Best;
use crate::files;

#[derive(Clone)]
pub struct Cache {
    pub folder: PathBuf,
}

impl Cache {
    /// How the autopilot's win of a planet ended.
    pub fn result(&self, level: &Level) -> Option<Best> {
        let text = files::read_text(&self.path(level, "json")).ok()?;
        let [ticks, fuel, score] = serde_json::from_str(&text).ok()?;
        let ticks = k14_game::Ticks(ticks);
        Some(Best { ticks, fuel, score })
    }

    /// The win itself, which is kept only for a built-in planet.
    pub fn win(&self, level: &Level) -> Option<Replay> {
        let win = files::read_replay(&self.path(level, "k14r")).ok()?;
        (win.level().text() == level.text()).then_some(win)
    }

    /// A failure to write costs only a search, so nobody is told of it.
    pub fn keep(&self, win: &Replay) {
        let level = win.level();
        if let Some(Best { ticks, fuel, score }) = win.film().last().as_ref().map(Best::of) {
            let text = serde_json::json!([ticks.0, fuel, score]).to_string();
            _ = write(&self.path(level, "json"), text.as_bytes());
        }
        if level.number().is_some() {
            _ = write(&self.path(level, "k14r"), &win.to_bytes());
        }
    }

    /// Another release may have another autopilot, even under the same rules.
    fn path(&self, level: &Level, extension: &str) -> PathBuf {
        let (identity, release) = (level.identity(), env!("CARGO_PKG_VERSION"));
        let name = format!("{identity:016x}-{RULES_REVISION}-{release}.{extension}");
        self.folder.join(name)
    }
}
