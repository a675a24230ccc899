//! A level's text, and every change that has been made to it.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use k14_game::Level;

use super::draft::{Draft, Part};
use super::formats::{lower_if_spare, raise_if_needed};
use super::text::{Source, Splice, apply, splices_for};

const CANNOT_REWRITE: &str =
    "this part of the file is written in a way that the editor cannot change; use a text editor";

pub struct Document {
    source: Arc<Source>,
    /// Each step holds only the bytes that it replaced, so there is no need of a limit.
    done: Vec<Vec<Splice>>,
    undone: Vec<Vec<Splice>>,
    /// If so, any later format is the editor's doing, and the editor may take it back.
    began_in_format_1: bool,
}

impl Document {
    /// Any TOML will do, whatever its faults as a level.
    pub fn new(text: String) -> Result<Self> {
        let source = Source::parse(text)?;
        Ok(Self {
            began_in_format_1: source.draft.format() == Some(1.0),
            source: Arc::new(source),
            done: Vec::new(),
            undone: Vec::new(),
        })
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    pub fn draft(&self) -> &Draft {
        &self.source.draft
    }

    /// Makes one step of whatever `change` does to the draft. After an error, nothing has changed.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Draft) -> Result<T>) -> Result<T> {
        let mut draft = self.draft().clone();
        let result = change(&mut draft)?;
        if self.began_in_format_1 {
            lower_if_spare(self.draft(), &mut draft);
        }
        if let Some((source, undoing)) = rewritten(&self.source, draft)? {
            self.advance(source, undoing);
        }
        Ok(result)
    }

    /// Makes one step of having another text altogether.
    pub fn replace(&mut self, text: String) -> Result<()> {
        if text != self.text() {
            let undoing = vec![Splice::replace(0..text.len(), self.text())];
            self.advance(Source::parse(text)?, undoing);
        }
        Ok(())
    }

    /// Exchanges two tables, each with the comments inside it.
    pub fn swap(&mut self, a: Part, b: Part) -> Result<()> {
        let (a, b) =
            (self.source.span_of(a).zip(self.source.span_of(b))).context(CANNOT_REWRITE)?;
        let text = self.text();
        let splices = [
            Splice::replace(a.clone(), &text[b.clone()]),
            Splice::replace(b, &text[a]),
        ];
        let (text, undoing) = apply(text, &splices);
        self.advance(Source::parse(text).context(CANNOT_REWRITE)?, undoing);
        Ok(())
    }

    fn advance(&mut self, source: Source, undoing: Vec<Splice>) {
        self.source = Arc::new(source);
        self.done.push(undoing);
        self.undone.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        travel(&mut self.source, &mut self.done, &mut self.undone);
    }

    pub fn redo(&mut self) {
        travel(&mut self.source, &mut self.undone, &mut self.done);
    }
}

fn travel(source: &mut Arc<Source>, from: &mut Vec<Vec<Splice>>, to: &mut Vec<Vec<Splice>>) {
    if let Some(step) = from.pop() {
        let (text, back) = apply(&source.text, &step);
        *source = Arc::new(Source::parse(text).expect("this very text has been parsed before"));
        to.push(back);
    }
}

/// The source once it holds an edited clone of its draft, and the way back; `None` if that is no change.
pub(super) fn rewritten(
    source: &Source,
    mut draft: Draft,
) -> Result<Option<(Source, Vec<Splice>)>> {
    if draft == source.draft {
        return Ok(None);
    }
    raise_if_needed(&source.draft, &mut draft)?;
    let (text, undoing) = apply(&source.text, &splices_for(source, &draft));
    ensure!(
        text.len() <= Level::MAX_BYTES,
        "the level would be larger than the limit of 4 MiB"
    );
    // TOML has more ways to write a table than are worth rewriting, so the result is always read back.
    let read_back = Source::parse(text).ok().filter(|it| it.draft == draft);
    Ok(Some((read_back.context(CANNOT_REWRITE)?, undoing)))
}
