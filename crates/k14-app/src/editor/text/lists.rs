//! Adding to and taking from a list with commas, in the manner that it is written in.

use super::source::Source;
use super::splice::{
    Span, Splice, after_blanks, bare_line_end, bare_line_start, before_blanks, next_line,
};

/// New items go on to another line past this many bytes.
const WIDTH: usize = 110;
const INDENT: &str = "  ";

pub enum Item {
    /// The old item with this index. These come in their old order.
    Kept(usize),
    New(String),
}

/// An array, or a table between braces.
pub struct List<'a> {
    pub source: &'a Source,
    /// With its brackets.
    pub span: Span,
    pub items: Vec<Span>,
}

impl List<'_> {
    pub fn rewrite(&self, new: &[Item], splices: &mut Vec<Splice>) {
        let (mut waiting, mut last_kept) = (Vec::new(), None);
        for item in new {
            match *item {
                Item::New(ref text) => waiting.push(text.as_str()),
                Item::Kept(index) => {
                    self.delete(last_kept.map_or(0, |it| it + 1)..index, splices);
                    self.insert_before(index, &waiting, splices);
                    waiting.clear();
                    last_kept = Some(index);
                }
            }
        }
        self.finish(last_kept, &waiting, splices);
        self.delete(last_kept.map_or(0, |it| it + 1)..self.items.len(), splices);
    }

    fn text(&self) -> &str {
        &self.source.text
    }

    /// Only blanks, line breaks and comments can come between an item and its comma.
    fn comma_after(&self, index: usize) -> Option<usize> {
        let mut at = self.items[index].end;
        loop {
            at = after_blanks(self.text(), at);
            match self.text().as_bytes()[at] {
                b',' => return Some(at),
                b'#' | b'\r' | b'\n' => at = next_line(self.text(), at),
                _ => return None,
            }
        }
    }

    /// With its comma, if that is on the same line.
    fn end_of(&self, index: usize) -> usize {
        let next = after_blanks(self.text(), self.items[index].end);
        match self.comma_after(index) {
            Some(comma) if comma == next => comma + 1,
            _ => self.items[index].end,
        }
    }

    /// Items that share a line go as one, and take the line with them if they are all that is on it.
    fn delete(&self, indices: Span, splices: &mut Vec<Splice>) {
        let text = self.text();
        let mut first = indices.start;
        for index in indices.clone() {
            let end = self.end_of(index);
            let far_comma = self.comma_after(index).filter(|&comma| comma >= end);
            splices.extend(far_comma.map(|comma| Splice::delete(comma..comma + 1)));
            if index + 1 < indices.end && after_blanks(text, end) == self.items[index + 1].start {
                continue;
            }
            let start = self.items[first].start;
            // The closing bracket goes back up to the last item's line, unless a comment ends that.
            let is_last = after_blanks(text, end) + 1 == self.span.end;
            let before = first
                .checked_sub(1)
                .map(|it| self.end_of(it))
                .filter(|&it| is_last && it <= start && text[it..start].trim().is_empty());
            splices.push(Splice::delete(
                match (bare_line_start(text, start), bare_line_end(text, end)) {
                    (Some(line), Some(_)) => line..next_line(text, end),
                    (Some(_), None) => before.unwrap_or(start)..after_blanks(text, end),
                    (None, None) if first == 0 => start..after_blanks(text, end),
                    (None, _) => before_blanks(text, start)..end,
                },
            ));
            first = index + 1;
        }
    }

    /// What goes before the next item, if this one has a line to itself.
    fn own_line(&self, index: usize) -> Option<String> {
        let start = self.items[index].start;
        let line = bare_line_start(self.text(), start)?;
        bare_line_end(self.text(), self.end_of(index))?;
        Some(format!(
            "{}{}",
            self.source.line_break,
            &self.text()[line..start]
        ))
    }

    /// Items that go on from a place in a line. Each has a space or a line break before it.
    fn flow(&self, at: usize, items: &[&str]) -> Vec<String> {
        let text = self.text().as_bytes();
        let line = text[..at].iter().rev().take(WIDTH);
        let mut column = line.take_while(|&&byte| byte != b'\n').count();
        // TOML before 1.1 allows no line break between braces.
        let may_break = text[self.span.start] == b'[';
        let place = |item: &&str| {
            column += item.len() + 2;
            if column <= WIDTH || !may_break {
                return format!(" {item}");
            }
            column = INDENT.len() + item.len();
            format!("{}{INDENT}{item}", self.source.line_break)
        };
        items.iter().map(place).collect()
    }

    fn insert_before(&self, index: usize, items: &[&str], splices: &mut Vec<Splice>) {
        if items.is_empty() {
            return;
        }
        let at = self.items[index].start;
        let text = match self.own_line(index) {
            Some(gap) => String::from_iter(items.iter().map(|item| format!("{item},{gap}"))),
            None => format!("{}, ", self.flow(at, items).join(",").trim_start()),
        };
        splices.push(Splice::insert(at, text));
    }

    /// Adds items after the last that is kept. The list ends in a comma only if it did before.
    fn finish(&self, last_kept: Option<usize>, items: &[&str], splices: &mut Vec<Splice>) {
        let last = self.items.len().checked_sub(1);
        let ends_in_comma = last.is_some_and(|last| self.comma_after(last).is_some());
        let tail = if ends_in_comma { "," } else { "" };
        let Some(index) = last_kept else {
            let at = self.span.start + 1;
            let text = self.flow(at, items).join(",");
            return splices.push(Splice::insert(at, text.trim_start_matches(' ')));
        };
        let comma = self.comma_after(index);
        if items.is_empty() {
            let spare = comma.filter(|_| !ends_in_comma);
            return splices.extend(spare.map(|comma| Splice::delete(comma..comma + 1)));
        }
        if comma.is_none() {
            splices.push(Splice::insert(self.items[index].end, ","));
        }
        let after = comma.map_or(self.items[index].end, |comma| comma + 1);
        splices.push(
            match self.own_line(index).zip(bare_line_end(self.text(), after)) {
                Some((gap, line_end)) => {
                    let lines = Vec::from_iter(items.iter().map(|item| format!("{gap}{item}")));
                    Splice::insert(line_end, lines.join(",") + tail)
                }
                None => Splice::insert(after, self.flow(after, items).join(",") + tail),
            },
        );
    }

    /// A new array, for a place that is `column` bytes into its line.
    pub fn fresh(items: &[String], column: usize, line_break: &str) -> String {
        let on_one_line = format!("[{}]", items.join(", "));
        if column + on_one_line.len() <= WIDTH {
            return on_one_line;
        }
        let (mut text, mut column) = (String::from("["), WIDTH);
        for item in items {
            column += item.len() + 2;
            if column > WIDTH {
                text += &format!("{line_break}{INDENT}");
                column = INDENT.len() + item.len() + 1;
            } else {
                text.push(' ');
            }
            text += &format!("{item},");
        }
        text + line_break + "]"
    }
}
