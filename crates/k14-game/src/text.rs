//! Text that people wrote: making it safe to show, and guessing what they meant.

/// Messages quote what a level wrote, which could be megabytes long.
const MAX_PRINTED_CHARS: usize = 400;
/// Comparing words takes time in the product of their lengths.
const MAX_COMPARED_CHARS: usize = 40;

/// Replaces whatever a terminal would act on, or that would reorder the text round it.
pub(crate) fn printable(text: &str) -> String {
    let safe = |c: char| {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_whitespace() {
            ' '
        } else if c.is_control() || reorders {
            '?'
        } else {
            c
        }
    };
    text.chars().take(MAX_PRINTED_CHARS).map(safe).collect()
}

/// The most letters that a behaviour may put on the screen at once.
pub(crate) const MAX_CAPTION_CHARS: usize = 200;

/// Words for the screen: printable, and cut to the length that fits.
pub(crate) fn caption_of(text: &str) -> String {
    let start = String::from_iter(text.chars().take(MAX_CAPTION_CHARS));
    printable(&start).trim().into()
}

/// A script with no byte-order mark, and with Unix line ends in place of Windows ones.
///
/// Decoding a file removes the mark, but callers may hand over text that has one, and format 1's
/// replays hold scripts that do.
pub(crate) fn plain_lines(script: &str) -> String {
    script.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// Whether a path, with `/` between its parts, stays under the folder that it is relative to.
pub(crate) fn is_inside_folder(path: &str) -> bool {
    !(path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == ".."))
}

/// Advice for a word that is not one of `known`.
pub(crate) fn nearest_word<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    did_you_mean(word, known.iter().copied())
        .unwrap_or_else(|| format!("use one of: {}", known.join(", ")))
}

/// The same, but only if the word could be a slip for one of them.
pub(crate) fn did_you_mean<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let start = |text: &str| String::from_iter(text.chars().take(MAX_COMPARED_CHARS));
    let word = start(word);
    let distance = |name| (strsim::damerau_levenshtein(&word, &start(name)), name);
    let (edits, name) = known.into_iter().map(distance).min()?;
    // A slip is two edits, or a third of a long name, but never the whole of a short one.
    let length = name.len().min(MAX_COMPARED_CHARS);
    (edits <= 2.max(length / 3) && edits < length).then(|| format!("did you mean `{name}`?"))
}

/// The cause and the remedy, for a file that could not be read and has a NUL in it.
pub(crate) const ZERO_BYTES: &str =
    "this file has zero bytes in it, so some of it is UTF-16 or UTF-32, or is not text";
pub(crate) const SAVE_AS_UTF_8: &str = "save all of it as UTF-8";
