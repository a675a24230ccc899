//! Printing. A reader that has gone away, as `head` does, is no fault, so nothing here can fail.

use std::fmt::Display;
use std::io::Write;

/// Prints a line to standard output. It may quote a stranger's name for a file, so it is made
/// [`plain`].
pub fn say(line: impl Display) {
    _ = writeln!(std::io::stdout(), "{}", plain(&line.to_string()));
}

/// Prints a line to standard error. It may quote a stranger's file, so it is made [`plain`].
pub fn warn(line: impl Display) {
    _ = writeln!(std::io::stderr(), "{}", plain(&line.to_string()));
}

/// Text with nothing in it that a terminal would act on.
pub fn plain(text: &str) -> String {
    let harmless = |c: char| match c {
        '\n' => c,
        '\t' => ' ',
        _ if c.is_control() => '?',
        // These reorder the text round them.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '?',
        _ => c,
    };
    text.chars().map(harmless).collect()
}
