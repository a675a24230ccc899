//! Saying in an author's terms why a level is not TOML.

use super::document::Span;
use crate::text::{SAVE_AS_UTF_8, ZERO_BYTES};

/// The cause and the remedy, from the line that the parser stopped on and what it said.
pub(super) fn explain_syntax(text: &str, span: &Span, message: &str) -> (String, &'static str) {
    let at = text.floor_char_boundary(span.start);
    let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let (before, from_there) = (text[line_start..at].trim_end(), &text[at..]);
    let value = line
        .split_once('=')
        .map(|(_, value)| value.split('#').next().unwrap_or(value).trim());
    let is_comma_number =
        |value: &str| value.contains(',') && value.replacen(',', ".", 1).parse::<f32>().is_ok();
    let known = |cause: &str, remedy| (cause.to_owned(), remedy);

    if text.contains('\0') {
        known(ZERO_BYTES, SAVE_AS_UTF_8)
    } else if line.contains('\u{1a}') {
        known(
            "this has a Ctrl-Z in it, as DOS ends a file with",
            "delete that character",
        )
    } else if line.trim_start().starts_with("```") {
        known(
            "this is a Markdown code fence",
            "delete this line, and the one that closes it",
        )
    } else if text.trim_start().starts_with(['{', '<']) {
        known(
            "this looks like JSON or XML, and a level is TOML",
            "if it is a Tiled map, save it as .tmx",
        )
    } else if message.contains("duplicate") {
        let name = text.get(span.clone()).unwrap_or_default();
        (
            format!("`{name:.40}` is given twice"),
            "keep one; each thing in a list starts with its own heading, such as [[entity]]",
        )
    } else if from_there.starts_with(['“', '”', '„', '‘', '’', '«']) {
        known(
            "these quotes are curly, as a word processor makes them",
            "type straight ones: \"",
        )
    } else if from_there.starts_with(['−', '–', '—']) {
        known("this dash is not a minus sign", "type a plain -")
    } else if value.is_some_and(is_comma_number) {
        known(
            "this number has a comma in it",
            "write decimals with a point, as 1.5, and thousands with nothing, as 1500",
        )
    } else if value.is_none() && line.contains(':') && !line.contains("//") {
        known("this has a colon after its key", "write key = value")
    } else if value == Some("") {
        known(
            "this key has no value",
            "put one after the =, on the same line",
        )
    } else if message.contains("escape") || message.contains("unicode") {
        known(
            "this text has a backslash in it",
            "use / in a path, or put the text in 'single quotes'",
        )
    } else if [line.trim_start(), from_there]
        .iter()
        .any(|it| it.starts_with("//") || it.starts_with(';'))
    {
        known(
            "this is not how a comment starts",
            "start it with #, and end a line with nothing",
        )
    } else if before.ends_with('=')
        && ["True", "False", "TRUE", "FALSE"]
            .iter()
            .any(|it| from_there.starts_with(it))
    {
        known("this has capital letters", "write true or false")
    } else if message.contains("must be quoted") && from_there.starts_with(char::is_alphabetic) {
        known("this text has no quotes", "put it between \" and \"")
    } else {
        (
            format!("this is not valid TOML: {message}"),
            "check the quotes, commas and brackets here",
        )
    }
}
