//! Showing a level's faults, each underlined in its line.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use k14_game::Fault;

use crate::terminal::plain;

/// A line may be megabytes long, so only this many bytes before and after a fault's start are
/// shown.
const BYTES_BEFORE: usize = 80;
const BYTES_AFTER: usize = 100;
/// Wide enough that the renderer cuts nothing more.
const COLUMNS: usize = 240;
const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// A level's faults, with the text that they point into.
#[derive(Debug)]
pub struct Faults {
    /// The name of the file.
    pub origin: String,
    pub text: String,
    pub faults: Vec<Fault>,
}

impl Faults {
    fn render(&self, fault: &Fault) -> String {
        let text = &self.text;
        let boundary = |at: usize| text.floor_char_boundary(at);
        let start = boundary(fault.span.start);
        let line_start = text[..start].rfind(LINE_ENDS).map_or(0, |at| at + 1);
        let line_end = text[start..]
            .find(LINE_ENDS)
            .map_or(text.len(), |at| start + at);
        let shown_start = line_start.max(boundary(start.saturating_sub(BYTES_BEFORE)));
        let shown_end = line_end.min(boundary(start + BYTES_AFTER));
        let end = boundary(fault.span.end).clamp(start, shown_end);

        // Making text plain can change its length, so the mark is measured afterwards.
        let before = plain(&text[shown_start..start]);
        let marked = plain(&text[start..end]);
        let after = plain(&text[end..shown_end]);
        let mark = AnnotationKind::Primary
            .span(before.len()..before.len() + marked.len())
            .label(&fault.remedy);
        let snippet = Snippet::source(format!("{before}{marked}{after}"))
            .line_start(fault.line)
            .path(plain(&self.origin))
            .annotation(mark);
        let report = [Level::ERROR.primary_title(&fault.cause).element(snippet)];
        Renderer::plain().term_width(COLUMNS).render(&report)
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for fault in &self.faults {
            writeln!(f, "{}\n", self.render(fault))?;
        }
        let count = self.faults.len();
        let noun = if count == 1 { "fault" } else { "faults" };
        write!(f, "{}: {count} {noun}", plain(&self.origin))
    }
}

impl std::error::Error for Faults {}

/// What is wrong with a file, in few enough words for a screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Complaint {
    /// The file that the lines are in. It is empty if each fault names its own.
    pub origin: String,
    /// There is at least one.
    pub faults: Vec<String>,
}

impl From<anyhow::Error> for Complaint {
    fn from(error: anyhow::Error) -> Self {
        match error.downcast::<Faults>() {
            Ok(Faults { origin, faults, .. }) => Self {
                origin,
                faults: faults.iter().map(Fault::to_string).collect(),
            },
            // A map's faults come as one error, with this between them.
            Err(error) => Self {
                origin: String::new(),
                faults: (format!("{error:#}").split("\nerror: ").map(Into::into)).collect(),
            },
        }
    }
}

/// Its first fault.
impl fmt::Display for Complaint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.origin.is_empty() {
            write!(f, "{}, ", self.origin)?;
        }
        f.write_str(self.faults.first().map_or("", String::as_str))?;
        match self.faults.len() {
            0 | 1 => Ok(()),
            count => write!(f, " (`k14 check` lists all {count} faults)"),
        }
    }
}
