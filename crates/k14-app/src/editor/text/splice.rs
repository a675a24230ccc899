//! Replacing ranges of a text, and finding the ends of its lines.

use std::ops::Range;

/// A range of bytes.
pub type Span = Range<usize>;

const BLANKS: [char; 2] = [' ', '\t'];

#[derive(Clone, Debug)]
pub struct Splice {
    pub span: Span,
    pub text: String,
}

impl Splice {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self {
            span,
            text: text.into(),
        }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }
}

/// The text after the splices, and the splices that would undo them. Those at one place apply in the order given,
/// and deletions may overlap.
pub fn apply(text: &str, splices: &[Splice]) -> (String, Vec<Splice>) {
    let mut in_order = Vec::from_iter(splices);
    in_order.sort_by_key(|it| it.span.start);
    let (mut result, mut undoing) = (String::with_capacity(text.len()), Vec::new());
    let mut copied = 0;
    for splice in in_order {
        let start = splice.span.start.max(copied);
        result += &text[copied..start];
        copied = splice.span.end.max(start);
        let new = result.len()..result.len() + splice.text.len();
        undoing.push(Splice::replace(new, &text[start..copied]));
        result += &splice.text;
    }
    (result + &text[copied..], undoing)
}

pub fn after_blanks(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches(BLANKS).len()
}

pub fn before_blanks(text: &str, at: usize) -> usize {
    text[..at].trim_end_matches(BLANKS).len()
}

/// Where the line starts, if only blanks come before `at` on it.
pub fn bare_line_start(text: &str, at: usize) -> Option<usize> {
    let start = before_blanks(text, at);
    (start == 0 || text[..start].ends_with('\n')).then_some(start)
}

/// Where the line ends, if only blanks and a comment come after `at` on it.
pub fn bare_line_end(text: &str, at: usize) -> Option<usize> {
    let rest = &text[after_blanks(text, at)..];
    (rest.is_empty() || rest.starts_with(['#', '\r', '\n'])).then(|| line_end(text, at))
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

/// Before the line's break.
pub fn line_end(text: &str, at: usize) -> usize {
    text[at..]
        .find(['\r', '\n'])
        .map_or(text.len(), |it| at + it)
}

pub fn next_line(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |it| at + it + 1)
}
