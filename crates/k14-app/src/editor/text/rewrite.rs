//! The splices that turn a text into one that holds another draft.

use std::collections::BTreeSet;
use std::sync::Arc;

use k14_geom::Vec2;
use toml_writer::ToTomlKey;

use super::lists::{Item, List};
use super::source::{FieldText, Form, GroupText, PointText, Source, TableText};
use super::splice::{Span, Splice, bare_line_start, line_end, line_start, next_line};
use crate::editor::draft::{Draft, Group, Table};
use crate::editor::value::Value;

/// `draft` began as a clone of the source's.
pub fn splices_for(source: &Source, draft: &Draft) -> Vec<Splice> {
    let mut writer = Writer {
        source,
        splices: Vec::new(),
        tail: String::new(),
    };
    for group in Group::ALL {
        writer.group(group, &draft.0[group as usize]);
    }
    let (text, tail) = (&source.text, writer.tail);
    if !tail.is_empty() {
        // Each new table begins by ending the line before it.
        let at = text.trim_end().len();
        writer
            .splices
            .push(Splice::insert(line_end(text, at), tail));
    }
    writer.splices
}

struct Writer<'a> {
    source: &'a Source,
    splices: Vec<Splice>,
    /// Tables of sorts that the file does not have yet, which go at its end.
    tail: String,
}

impl<'a> Writer<'a> {
    fn text(&self) -> &'a str {
        &self.source.text
    }

    fn group(&mut self, group: Group, tables: &[Arc<Table>]) {
        let (old, written) = (
            &self.source.draft.0[group as usize],
            &self.source.groups[group as usize],
        );
        let mut is_kept = vec![false; old.len()];
        for table in tables {
            if let Some(origin) = table.origin {
                is_kept[origin] = true;
                if !Arc::ptr_eq(table, &old[origin]) {
                    self.table(written, &written.tables[origin], &old[origin], table);
                }
            }
        }
        let added = Vec::from_iter(tables.iter().filter(|it| it.origin.is_none()));
        if added.is_empty() && !is_kept.contains(&false) {
            return;
        }
        if let Some(span) = &written.list {
            return self.inline_list(span, written, tables);
        }
        for (table, _) in written.tables.iter().zip(&is_kept).filter(|(_, it)| !**it) {
            self.delete_table(table);
        }
        let last_kept = written.tables.iter().zip(&is_kept).rfind(|(_, it)| **it);
        if !added.is_empty() {
            self.add_tables(group, last_kept.map(|it| it.0), &added);
        }
    }

    fn inline_list(&mut self, span: &Span, written: &GroupText, tables: &[Arc<Table>]) {
        let like = written.tables.last();
        let item = |table: &Arc<Table>| match table.origin {
            Some(origin) => Item::Kept(origin),
            None => Item::New(self.in_braces(table, like)),
        };
        let items = Vec::from_iter(tables.iter().map(item));
        self.list(
            span,
            written.tables.iter().map(|it| it.span.clone()),
            &items,
        );
    }

    fn list(&mut self, span: &Span, old: impl Iterator<Item = Span>, new: &[Item]) {
        let list = List {
            source: self.source,
            span: span.clone(),
            items: old.collect(),
        };
        list.rewrite(new, &mut self.splices);
    }

    /// Comments on lines above it stay, since they are often about its neighbours too.
    fn delete_table(&mut self, table: &TableText) {
        if table.form == Form::Dotted {
            return table
                .fields
                .iter()
                .for_each(|field| self.delete_field(field));
        }
        let Span { mut start, end } = self.lines(table.span.clone());
        let before = self.text()[..start].strip_suffix(self.source.line_break);
        if let Some(before) = before.filter(|it| it.ends_with('\n')) {
            start = before.len();
        }
        self.splices.push(Splice::delete(start..end));
    }

    fn delete_field(&mut self, field: &FieldText) {
        self.splices
            .push(Splice::delete(self.lines(field.key.start..field.value.end)));
    }

    fn lines(&self, span: Span) -> Span {
        line_start(self.text(), span.start)..next_line(self.text(), span.end)
    }

    fn add_tables(&mut self, group: Group, after: Option<&TableText>, tables: &[&Arc<Table>]) {
        let key = &self.source.groups[group as usize].key;
        let name = key.clone().map_or(group.name(), |key| &self.text()[key]);
        let line_break = self.source.line_break;
        let mut text = String::new();
        for table in tables {
            text += &match group {
                Group::Palette => format!("{line_break}{line_break}[{name}]"),
                _ => format!("{line_break}{line_break}[[{name}]]"),
            };
            for (key, value) in table.fields() {
                text += &format!("{line_break}{}", self.assignment(key, value));
            }
        }
        let Some(last) = after else {
            return self.tail += &text;
        };
        // A table that was the only one of its sort becomes the first of a list.
        match last.form {
            Form::Inline => {
                let added = tables
                    .iter()
                    .map(|it| format!(", {}", self.in_braces(it, Some(last))));
                let closing = String::from_iter(added) + "]";
                self.splices.push(Splice::insert(last.span.start, "["));
                return self.splices.push(Splice::insert(last.span.end, closing));
            }
            Form::Headed => {
                let brackets = key.iter().flat_map(|key| {
                    let closing = key.end + self.text()[key.end..].find(']').unwrap_or(0);
                    [
                        Splice::insert(last.span.start, "["),
                        Splice::insert(closing, "]"),
                    ]
                });
                let brackets = Vec::from_iter(brackets);
                self.splices.extend(brackets);
            }
            _ => {}
        }
        self.splices
            .push(Splice::insert(line_end(self.text(), last.span.end), text));
    }

    /// With spaces inside the braces, unless its neighbour has none.
    fn in_braces(&self, table: &Table, like: Option<&TableText>) -> String {
        let is_tight = like.is_some_and(|it| !self.text()[it.span.start + 1..].starts_with(' '));
        let pad = if is_tight { "" } else { " " };
        let fields = Vec::from_iter(
            table
                .fields()
                .map(|(key, value)| self.assignment(key, value)),
        );
        format!("{{{pad}{}{pad}}}", fields.join(", "))
    }

    fn assignment(&self, key: &str, value: &Value) -> String {
        let start = format!("{} = ", key.to_toml_key());
        let value = match value {
            Value::Points(points) => {
                let items = Vec::from_iter(points.iter().map(|&it| Value::Point(it).to_string()));
                List::fresh(&items, start.len(), self.source.line_break)
            }
            _ => value.to_string(),
        };
        start + value.as_str()
    }

    fn table(&mut self, group: &GroupText, written: &TableText, old: &Table, new: &Table) {
        let (mut items, mut kept) = (Vec::new(), Vec::new());
        for (index, ((key, old), field)) in old.fields().zip(&written.fields).enumerate() {
            match new.get(key).filter(|&new| field.is_plain || new == old) {
                Some(new) => {
                    self.value(field, old, new);
                    items.push(Item::Kept(index));
                    kept.push((key, old, field));
                }
                None if written.form == Form::Inline => {}
                None => self.delete_field(field),
            }
        }
        let added = new
            .fields()
            .filter(|(key, _)| kept.iter().all(|it| it.0 != *key));
        let added = Vec::from_iter(added.map(|(key, value)| self.assignment(key, value)));
        if written.form == Form::Inline {
            items.extend(added.into_iter().map(Item::New));
            let spans = written.fields.iter().map(|it| it.key.start..it.value.end);
            return self.list(&written.span, spans, &items);
        }

        let prefix = match (written.form, &group.key) {
            (Form::Dotted, Some(key)) => format!("{}.", &self.text()[key.clone()]),
            _ => String::new(),
        };
        // At the top, a new key goes with the short ones and not after the surface.
        let is_short =
            |value: &Value| !matches!(value, Value::Points(_)) || written.form != Form::Top;
        let last = kept
            .iter()
            .rfind(|(_, value, field)| field.is_plain && is_short(value));
        let (text, line_break) = (self.text(), self.source.line_break);
        for line in added {
            self.splices.push(match (last, written.form) {
                (Some((.., field)), _) => {
                    let start = bare_line_start(text, field.key.start);
                    let indent = start.map_or("", |start| &text[start..field.key.start]);
                    let line = format!("{line_break}{indent}{prefix}{line}");
                    Splice::insert(line_end(text, field.value.end), line)
                }
                (None, Form::Top | Form::Dotted) => {
                    let at = line_start(text, written.span.start);
                    Splice::insert(at, format!("{prefix}{line}{line_break}"))
                }
                (None, _) => Splice::insert(
                    line_end(text, written.span.start),
                    format!("{line_break}{line}"),
                ),
            });
        }
    }

    fn value(&mut self, field: &FieldText, old: &Value, new: &Value) {
        match (old, new) {
            _ if old == new => {}
            (&Value::Point(old), &Value::Point(new)) => self.point(&field.points[0], old, new),
            (Value::Points(old), Value::Points(new)) => self.points(field, old, new),
            _ => self
                .splices
                .push(Splice::replace(field.value.clone(), new.to_string())),
        }
    }

    fn point(&mut self, written: &PointText, old: Vec2, new: Vec2) {
        for axis in (0..2).filter(|&axis| old[axis] != new[axis]) {
            let span = written.coordinates[axis].clone();
            self.splices
                .push(Splice::replace(span, new[axis].to_string()));
        }
    }

    /// In a list of the same length, points have moved. Otherwise those that are still there are left alone, and
    /// the rest go with their comments.
    fn points(&mut self, field: &FieldText, old: &[Vec2], new: &[Vec2]) {
        if old.len() == new.len() {
            for (written, (&old, &new)) in field.points.iter().zip(old.iter().zip(new)) {
                self.point(written, old, new);
            }
            return;
        }
        let bits = |point: Vec2| (point + 0.0).to_array().map(f32::to_bits);
        let places = BTreeSet::from_iter(old.iter().map(|&it| bits(it)).zip(0..));
        let mut next = 0;
        let item = |&point: &Vec2| match places
            .range((bits(point), next)..(bits(point), old.len() + 1))
            .next()
        {
            Some(&(_, index)) => {
                next = index + 1;
                Item::Kept(index)
            }
            None => Item::New(Value::Point(point).to_string()),
        };
        let items = Vec::from_iter(new.iter().map(item));
        self.list(
            &field.value,
            field.points.iter().map(|it| it.span.clone()),
            &items,
        );
    }
}
