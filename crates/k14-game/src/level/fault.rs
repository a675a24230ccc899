use std::ops::Range;

/// Something wrong in a level. Its texts are free of control characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}; {remedy}")]
#[non_exhaustive]
pub struct Fault {
    /// The bytes of the level's text that it is about.
    pub span: Range<usize>,
    /// The line that they start on, from 1.
    pub line: usize,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub remedy: String,
}

/// Why a level cannot be read. It displays a fault a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
#[non_exhaustive]
pub struct LevelError {
    /// Every fault, in order of place. There is at least one.
    pub faults: Vec<Fault>,
}

/// Replaces whatever a terminal would act on, or that would reorder the text round it.
pub(crate) fn printable(text: &str) -> String {
    let is_active =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .take(400)
        .map(|c| {
            if c.is_whitespace() {
                ' '
            } else if is_active(c) {
                '?'
            } else {
                c
            }
        })
        .collect()
}

/// Advice for a word that is not one of `known`.
pub(crate) fn nearest_word<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let (word, known): (String, Vec<&str>) =
        (word.chars().take(40).collect(), known.into_iter().collect());
    match known
        .iter()
        .map(|name| (strsim::damerau_levenshtein(&word, name), name))
        .min()
    {
        Some((edits, name)) if edits <= 2.max(name.len() / 3) && edits < name.len() => {
            format!("did you mean `{name}`?")
        }
        _ => format!("use one of: {}", known.join(", ")),
    }
}
