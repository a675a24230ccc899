//! A level's text, with the draft that it holds and the place of each of its values.

use std::sync::Arc;

use anyhow::{Result, ensure};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::splice::{Span, line_end};
use crate::editor::draft::{Draft, Group, Part, Table};
use crate::editor::value::Value;

/// Keys are looked up one by one. No table that a level accepts has a tenth as many.
const MAX_KEYS: usize = 1000;

pub struct Source {
    pub text: String,
    pub draft: Draft,
    /// `"\r\n"` or `"\n"`, as its first line has.
    pub(super) line_break: &'static str,
    pub(super) groups: [GroupText; Group::ALL.len()],
}

#[derive(Default)]
pub(super) struct GroupText {
    /// Its key as written; `None` if the file does not have it.
    pub key: Option<Span>,
    /// The brackets, if it is written `key = [{ ... }, { ... }]`.
    pub list: Option<Span>,
    pub tables: Vec<TableText>,
}

pub(super) struct TableText {
    pub form: Form,
    /// From its heading, brace or first key to the end of its last value.
    pub span: Span,
    /// In the order of the draft's.
    pub fields: Vec<FieldText>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Top,
    /// Under `[[key]]`.
    Listed,
    /// Under `[key]`.
    Headed,
    /// Between braces.
    Inline,
    /// As `key.field = ...`.
    Dotted,
}

pub(super) struct FieldText {
    pub key: Span,
    pub value: Span,
    /// Whether it is a plain `key = value`, and not a table with a heading or dotted keys of its own.
    pub is_plain: bool,
    /// Of a point, or of each of a list's points.
    pub points: Vec<PointText>,
}

pub(super) struct PointText {
    pub span: Span,
    pub coordinates: [Span; 2],
}

/// What a place in the text belongs to.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    pub part: Part,
    pub key: Option<String>,
    /// Its place in a list of points.
    pub point: Option<usize>,
}

type Entry<'a> = (&'a Spanned<DeString<'a>>, &'a Spanned<DeValue<'a>>);

impl Source {
    pub fn parse(text: String) -> Result<Self> {
        let top = DeTable::parse(&text)?;
        let mut draft = Draft(Default::default());
        let mut groups: [GroupText; Group::ALL.len()] = Default::default();
        let mut own = Vec::new();
        for (key, value) in in_order(top.get_ref()) {
            let is_meant = |group: &Group| key.get_ref().eq_ignore_ascii_case(group.name());
            let group = Group::ALL[1..].iter().copied().find(is_meant);
            let items = match value.get_ref().as_array() {
                Some(items) => items,
                None => std::slice::from_ref(value),
            };
            let Some(group) = group.filter(|&group| {
                groups[group as usize].key.is_none()
                    && items.iter().all(|it| it.get_ref().is_table())
            }) else {
                own.push((key, value));
                continue;
            };
            let found = &mut groups[group as usize];
            found.key = Some(key.span());
            for (index, item) in items.iter().enumerate() {
                let entries = item.get_ref().as_table().map_or(Vec::new(), in_order);
                let span = item.span().start..end_of(item);
                let (table, place) =
                    read_table(&text, &entries, form_of(&text, item), span, index)?;
                draft.0[group as usize].push(Arc::new(table));
                found.tables.push(place);
            }
            let is_inline = found.tables.iter().all(|it| it.form == Form::Inline);
            found.list = (value.get_ref().is_array() && is_inline).then(|| value.span());
        }
        let (table, place) = read_table(&text, &own, Form::Top, 0..0, 0)?;
        draft.0[Group::Top as usize].push(Arc::new(table));
        groups[Group::Top as usize].tables.push(place);
        drop(own);
        drop(top);

        let is_dos = text.find('\n').is_some_and(|at| text[..at].ends_with('\r'));
        Ok(Self {
            line_break: if is_dos { "\r\n" } else { "\n" },
            text,
            draft,
            groups,
        })
    }

    /// What a fault's span is about; `None` if that is the whole level.
    pub fn spot(&self, span: &Span) -> Option<Spot> {
        let holds = |outer: &Span| outer.start <= span.start && span.end <= outer.end;
        let in_group = |group: Group| {
            let tables = &self.groups[group as usize].tables;
            let index = tables
                .partition_point(|it| it.span.start <= span.start)
                .checked_sub(1)?;
            let (part, table) = (Part { group, index }, &tables[index]);
            let field = (table.fields.iter().zip(self.draft[part].fields()))
                .find(|(it, _)| holds(&it.key) || holds(&it.value));
            let point = field.and_then(|(it, _)| it.points.iter().position(|it| holds(&it.span)));
            let key = field.map(|(_, (key, _))| key.into());
            (key.is_some() || holds(&table.span)).then_some(Spot { part, key, point })
        };
        Group::ALL
            .into_iter()
            .filter(|_| !span.is_empty())
            .find_map(in_group)
    }

    /// The text of a table, where it is all in one piece.
    pub fn span_of(&self, part: Part) -> Option<Span> {
        let table = self.groups[part.group as usize].tables.get(part.index)?;
        match table.form {
            Form::Listed => Some(table.span.start..line_end(&self.text, table.span.end)),
            Form::Inline => Some(table.span.clone()),
            _ => None,
        }
    }
}

fn in_order<'a>(table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let mut entries = Vec::from_iter(table.iter());
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

fn form_of(text: &str, table: &Spanned<DeValue<'_>>) -> Form {
    match &text.as_bytes()[table.span()] {
        [b'[', b'[', ..] => Form::Listed,
        [b'[', ..] => Form::Headed,
        [b'{', ..] => Form::Inline,
        _ => Form::Dotted,
    }
}

/// The parser's span of a table with a heading is only that heading.
fn end_of(value: &Spanned<DeValue<'_>>) -> usize {
    let inside = match value.get_ref() {
        DeValue::Table(table) => table.values().map(end_of).max(),
        DeValue::Array(items) => items.last().map(end_of),
        _ => None,
    };
    value.span().end.max(inside.unwrap_or(0))
}

fn read_table(
    text: &str,
    entries: &[Entry<'_>],
    form: Form,
    span: Span,
    index: usize,
) -> Result<(Table, TableText)> {
    ensure!(
        entries.len() <= MAX_KEYS,
        "a table has more than {MAX_KEYS} keys"
    );
    let mut table = Table {
        fields: Vec::new(),
        origin: Some(index),
    };
    let mut fields = Vec::new();
    for (key, written) in entries {
        let name = key.get_ref().to_lowercase();
        if table.has(&name) {
            continue;
        }
        let is_plain = text[key.span().end..].trim_start().starts_with('=');
        let span = written.span().start..end_of(written);
        let value = match is_plain {
            true => Value::read(written.get_ref(), &text[span.clone()]),
            false => Value::Other(inline(text, written)),
        };
        let points = match (&value, written.get_ref().as_array()) {
            (Value::Point(_), _) => Vec::from_iter(point_text(written)),
            (Value::Points(_), Some(items)) => items.iter().filter_map(point_text).collect(),
            _ => Vec::new(),
        };
        table.fields.push((name, value));
        fields.push(FieldText {
            key: key.span(),
            value: span,
            is_plain,
            points,
        });
    }
    Ok((table, TableText { form, span, fields }))
}

fn point_text(point: &Spanned<DeValue<'_>>) -> Option<PointText> {
    let [x, y] = &point.get_ref().as_array()?[..] else {
        return None;
    };
    Some(PointText {
        span: point.span(),
        coordinates: [x.span(), y.span()],
    })
}

/// A value on one line, though its file gives it headings or dotted keys.
fn inline(text: &str, value: &Spanned<DeValue<'_>>) -> String {
    match value.get_ref() {
        DeValue::Table(table) => {
            let fields = (in_order(table).into_iter())
                .map(|(key, value)| format!("{} = {}", &text[key.span()], inline(text, value)));
            format!("{{ {} }}", Vec::from_iter(fields).join(", "))
        }
        DeValue::Array(items) => {
            let items = items.iter().map(|item| inline(text, item));
            format!("[{}]", Vec::from_iter(items).join(", "))
        }
        _ => text[value.span()].into(),
    }
}
