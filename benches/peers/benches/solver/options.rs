//! What the command line and the environment ask for.

use std::str::FromStr;

use k14_benches::scenes::Variety;

pub struct Options {
    pub variety: Variety,
    /// In place of each row's own number.
    pub rounds: Option<usize>,
    /// k14 plays alone and is not judged, so that a profile shows little else.
    pub is_alone: bool,
    pub shows_slowest_steps: bool,
}

fn variable<T: FromStr>(
    name: &str,
    expected: &str,
    is_valid: fn(&T) -> bool,
) -> Result<Option<T>, String> {
    let Some(text) = std::env::var_os(name) else {
        return Ok(None);
    };
    let value = text
        .to_str()
        .and_then(|text| text.parse().ok())
        .filter(is_valid);
    value
        .map(Some)
        .ok_or_else(|| format!("{name} must be {expected}, not {text:?}"))
}

impl Options {
    pub fn from_env() -> Result<Self, String> {
        let usual = Variety::default();
        let scale = variable("K14_BENCH_SCALE", "a number above 0", |scale: &f32| {
            scale.is_finite() && *scale > 0.0
        })?;
        let seed = variable("K14_BENCH_SEED", "a whole number", |_| true)?;
        let only = variable("K14_BENCH_ONLY", "k14", |name: &String| name == "k14")?;
        let steps = variable("K14_BENCH_STEPS", "0 or 1", |switch: &u8| *switch <= 1)?;
        Ok(Self {
            variety: Variety {
                scale: scale.unwrap_or(usual.scale),
                seed: seed.unwrap_or(usual.seed),
            },
            rounds: variable("K14_BENCH_ROUNDS", "1 or more", |rounds| *rounds > 0)?,
            is_alone: only.is_some(),
            shows_slowest_steps: steps == Some(1),
        })
    }
}

/// The rows that the command line picks.
pub struct Selection {
    /// Words that are a row's whole name. If there are any, only those rows run.
    names: Vec<String>,
    /// The other words, which a row must all have.
    words: Vec<String>,
}

impl Selection {
    pub fn from_args(is_name: impl Fn(&str) -> bool) -> Self {
        let args = std::env::args()
            .skip(1)
            .filter(|word| !word.starts_with('-'));
        let (names, words) = args.partition(|word| is_name(word));
        Self { names, words }
    }

    /// A word may be any part of the name, but only a whole word of the data, so that 2000 does not
    /// pick 22000.
    pub fn has(&self, name: &str, data: &str) -> bool {
        let is_found = |word: &String| name.contains(word) || data.split(' ').any(|it| it == word);
        (self.names.is_empty() || self.names.iter().any(|it| it == name))
            && self.words.iter().all(is_found)
    }
}
