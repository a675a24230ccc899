//! Writing a `pack.toml`, and changing its list of planets with every comment kept beside its planet.

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, DocumentMut, RawString, Value};

/// What comes before a planet that has a line of its own, where the file shows no other way.
const NEW_LINE: &str = "\n  ";

/// A pack with no planets yet.
pub fn new_pack(name: &str, author: &str) -> String {
    let [name, author] = [name, author].map(Value::from);
    format!("format = 1\nname = {name}\nauthor = {author}\nplanets = [\n]\n")
}

pub fn with_planet_added(text: &str, file: &str) -> Result<String> {
    change_list(text, |list| {
        list.push(file);
        Ok(())
    })
}

/// Places count from 0.
pub fn with_planet_moved(text: &str, from: usize, to: usize) -> Result<String> {
    change_list(text, |list| {
        ensure!(from.max(to) < list.rows.len(), "the list is now shorter");
        list.shift(from, to);
        Ok(())
    })
}

fn change_list(text: &str, change: impl FnOnce(&mut List) -> Result<()>) -> Result<String> {
    // The reader mends the same things.
    let mended = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut document =
        (mended.parse::<DocumentMut>()).or_else(|_| mended.replace('\u{a0}', "  ").parse())?;
    let array = (document.iter_mut())
        .find(|(key, _)| key.eq_ignore_ascii_case("planets"))
        .and_then(|(_, item)| item.as_array_mut())
        .context("it has no list of `planets`")?;
    let mut list = List::of(array);
    change(&mut list)?;
    list.write_to(array);
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(document.to_string().replace('\n', line_end))
}

/// An array as a person sees it. To toml_edit, the comment after one value belongs to the next.
struct List {
    /// The rest of the line that has the opening bracket.
    opening: String,
    rows: Vec<Row>,
    /// What comes between the last row and the closing bracket.
    closing: String,
    has_last_comma: bool,
}

struct Row {
    /// A line end, any lines of comment and an indent; or only a space.
    lead: String,
    value: Value,
    /// The rest of its line, after its comma.
    remark: String,
}

impl List {
    fn of(array: &Array) -> Self {
        let text =
            |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or("").to_owned();
        let mut values = Vec::from_iter(array.iter().cloned());
        let mut gaps = Vec::from_iter(values.iter().map(|it| text(it.decor().prefix())));
        let mut last_gap = text(Some(array.trailing()));
        if let Some(last) = values.last_mut().filter(|_| !array.trailing_comma()) {
            last_gap.insert_str(0, &text(last.decor().suffix()));
            last.decor_mut().set_suffix("");
        }
        gaps.push(last_gap);

        let split = |gap: &String| {
            let (remark, lead) = gap.split_at(gap.find('\n').unwrap_or(0));
            (remark.to_owned(), lead.to_owned())
        };
        let rows = values.into_iter().zip(gaps.windows(2));
        Self {
            opening: split(&gaps[0]).0,
            rows: Vec::from_iter(rows.map(|(value, around)| Row {
                lead: split(&around[0]).1,
                value,
                remark: split(&around[1]).0,
            })),
            closing: split(&gaps[array.len()]).1,
            has_last_comma: array.trailing_comma(),
        }
    }

    fn push(&mut self, file: &str) {
        let has_lines = self.closing.contains('\n');
        let last_line = self.rows.last().and_then(|it| it.lead.rsplit_once('\n'));
        let lead = match last_line {
            Some((_, indent)) => format!("\n{indent}"),
            None if has_lines => NEW_LINE.into(),
            None if self.rows.is_empty() => String::new(),
            None => " ".into(),
        };
        self.has_last_comma |= self.rows.is_empty() && has_lines;
        self.rows.push(Row {
            lead,
            value: file.into(),
            remark: String::new(),
        });
    }

    fn shift(&mut self, from: usize, to: usize) {
        let leads = Vec::from_iter(self.rows.iter().map(|it| it.lead.clone()));
        let row = self.rows.remove(from);
        self.rows.insert(to, row);
        let has_comment = |it: &Row| it.lead.contains('#') || it.remark.contains('#');
        if !self.rows.iter().any(has_comment) {
            // Only the names move, and the layout stays.
            for (row, lead) in self.rows.iter_mut().zip(leads) {
                row.lead = lead;
            }
            return;
        }
        // A comment would swallow whatever came to follow it on its line.
        for row in self.rows.iter_mut().filter(|it| !it.lead.contains('\n')) {
            row.lead = NEW_LINE.into();
        }
        if !self.closing.contains('\n') {
            self.closing = "\n".into();
        }
    }

    fn write_to(self, array: &mut Array) {
        array.clear();
        let mut remark = self.opening;
        for mut row in self.rows {
            row.value.decor_mut().set_prefix(remark + row.lead.as_str());
            array.push_formatted(row.value);
            remark = row.remark;
        }
        array.set_trailing(remark + self.closing.as_str());
        array.set_trailing_comma(self.has_last_comma);
    }
}
