//! From text, as people save it, to a table.

use toml::de::DeTable;

use super::document::Document;
use super::fault::Fault;
use super::fields::Fields;
use super::format::Format;
use super::syntax::explain_syntax;

/// Hands `read` the top table, if the text is TOML. Returns what it makes of that, and every fault.
pub(crate) fn read_toml<T>(
    text: &str,
    read: impl FnOnce(Fields<'_>) -> Option<T>,
) -> (Option<T>, Vec<Fault>) {
    // TOML forbids the bare carriage returns of old Mac files, and the no-break spaces that come
    // with text pasted from a web page. Both are mended so that every byte keeps its place: a
    // no-break space is two bytes long.
    let pieces: Vec<String> = text
        .split("\r\n")
        .map(|it| it.replace('\r', "\n"))
        .collect();
    let with_line_ends = pieces.join("\r\n");
    let with_spaces;
    let (text, parsed) = match DeTable::parse(&with_line_ends) {
        Err(_) if text.contains('\u{a0}') => {
            with_spaces = with_line_ends.replace('\u{a0}', "  ");
            (&with_spaces, DeTable::parse(&with_spaces))
        }
        parsed => (&with_line_ends, parsed),
    };
    let document = Document::new(text);
    let value = match parsed {
        Ok(table) => read(Fields {
            table: table.get_ref(),
            span: Document::START,
            document: &document,
            format: Format::NEWEST,
        }),
        Err(error) => {
            let span = error.span().unwrap_or(Document::START);
            let (cause, remedy) = explain_syntax(text, &span, error.message());
            document.refuse(span, cause, remedy)
        }
    };
    (value, document.into_faults())
}
