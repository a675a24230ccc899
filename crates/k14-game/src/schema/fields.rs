//! Typed values from a TOML table. A bad value adds a fault and reads as absent, so that reading
//! goes on and every fault is found at once.

use std::ops::RangeInclusive;

use k14_geom::{Outline, Vec2};
use toml::Spanned;
use toml::de::DeTable;

use super::document::{Document, Span, Value, type_of};
use super::format::{Format, Key};
use crate::palette::Colour;
use crate::text::{nearest_word, printable};

#[derive(Clone)]
pub(crate) struct Fields<'a> {
    pub table: &'a DeTable<'a>,
    /// The table's header.
    pub span: Span,
    pub document: &'a Document<'a>,
    /// The level's format. Keys from later ones read as absent.
    pub format: Format,
}

impl<'a> Fields<'a> {
    /// Keys match in any letter case.
    pub fn get(&self, key: Key<'_>) -> Option<&'a Value<'a>> {
        if key.since > self.format {
            return None;
        }
        self.table
            .iter()
            .find(|(name, _)| name.get_ref().eq_ignore_ascii_case(key.name))
            .map(|(_, value)| value)
    }

    /// The span of a key's value, or of the table's header if it has none.
    pub fn span_of(&self, key: Key<'_>) -> Span {
        self.get(key).map_or(self.span.clone(), Spanned::span)
    }

    pub fn report(&self, key: Key<'_>, cause: impl AsRef<str>, remedy: impl AsRef<str>) {
        self.document.report(self.span_of(key), cause, remedy);
    }

    /// Reports a fault and returns `None`, so that a reader can give up in one expression.
    pub fn refuse<T>(
        &self,
        key: Key<'_>,
        cause: impl AsRef<str>,
        remedy: impl AsRef<str>,
    ) -> Option<T> {
        self.document.refuse(self.span_of(key), cause, remedy)
    }

    /// The table, if it has the key. `example` is a value to show in the remedy if not.
    pub fn require(&self, key: Key<'_>, example: &str) -> Option<&Self> {
        if self.get(key).is_some() {
            return Some(self);
        }
        self.refuse(
            key,
            format!("{key} is missing"),
            format!("add a line such as: {} = {example}", key.name),
        )
    }

    /// Reports every key that is repeated, or is not among those of `known` that the level's
    /// format has. `whose` names the table, as in "a rock".
    pub fn allow_only(&self, known: &[Key<'_>], whose: &str) {
        let usable = known.iter().filter(|key| key.since <= self.format);
        let mut seen = Vec::new();
        for written in self.table.keys() {
            if self.document.has_too_many_faults() {
                return;
            }
            let name = written.get_ref().to_lowercase();
            if !usable.clone().any(|key| key.name == name) {
                let remedy = match known.iter().find(|key| key.name == name) {
                    Some(later) => later.since.advice_to_raise(),
                    None => nearest_word(&name, usable.clone().map(|key| key.name)),
                };
                let cause = format!("{whose} has no key `{name:.40}`");
                self.document.report(written.span(), cause, remedy);
            } else if seen.contains(&name) {
                let cause = format!("`{name}` is given twice");
                self.document.report(written.span(), cause, "remove one");
            }
            seen.push(name);
        }
    }

    pub fn number(&self, key: Key<'_>, range: RangeInclusive<f32>) -> Option<f32> {
        self.document.number(key, self.get(key)?, range)
    }

    pub fn point(&self, key: Key<'_>) -> Option<Vec2> {
        self.document.point(key, self.get(key)?)
    }

    pub fn flag(&self, key: Key<'_>) -> Option<bool> {
        self.get(key)?.get_ref().as_bool().or_else(|| {
            self.refuse(
                key,
                format!("{key} is not true or false"),
                "write true or false, without quotes",
            )
        })
    }

    pub fn text(&self, key: Key<'_>) -> Option<&'a str> {
        let value = self.get(key)?.get_ref();
        value.as_str().or_else(|| {
            self.refuse(
                key,
                format!("{key} is {}", type_of(value)),
                "write it as text, in quotes",
            )
        })
    }

    /// A name that is matched without regard to case or surrounding space. A whole number serves
    /// too.
    pub fn word(&self, key: Key<'_>) -> Option<String> {
        let word = match self.get(key)?.get_ref().as_integer() {
            Some(whole) => whole.as_str(),
            None => self.text(key)?,
        };
        Some(printable(word.trim()).to_lowercase())
    }

    /// The option that the key's word names.
    pub fn choice<T: Copy>(&self, key: Key<'_>, options: &[(&str, T)]) -> Option<T> {
        let word = self.word(key)?;
        match options.iter().find(|(name, _)| *name == word) {
            Some(&(_, option)) => Some(option),
            None => self.refuse(
                key,
                format!("there is no {} `{word:.40}`", key.name),
                nearest_word(&word, options.iter().map(|(name, _)| *name)),
            ),
        }
    }

    pub fn colour(&self, key: Key<'_>) -> Option<Colour> {
        Colour::parse(self.text(key)?).or_else(|| {
            self.refuse(
                key,
                format!("{key} is not a colour"),
                "write red, green and blue in hex, such as \"#ffb454\"",
            )
        })
    }

    /// How many items a list has, without reading them; 0 for anything else.
    pub fn count(&self, key: Key<'_>) -> usize {
        let items = self.get(key).and_then(|value| value.get_ref().as_array());
        items.map_or(0, |items| items.len())
    }

    pub fn points(&self, key: Key<'_>) -> Option<Vec<Vec2>> {
        let Some(items) = self.get(key)?.get_ref().as_array() else {
            return self.refuse(
                key,
                format!("{key} is not a list of points"),
                "write it as [[0, 0], [10, 2], ...]",
            );
        };
        // All are read before any is given up on, so that each bad one gets its fault.
        let points: Vec<Option<Vec2>> = items
            .iter()
            .map(|item| self.document.point("this", item))
            .collect();
        points.into_iter().collect()
    }

    /// The span of the point in a list that is nearest to `place`.
    pub fn span_near(&self, key: Key<'_>, points: &[Vec2], place: Vec2) -> Span {
        (0..points.len())
            .min_by_key(|&index| (points[index] - place).length_squared().to_bits())
            .and_then(|index| self.get(key)?.get_ref().as_array()?.get(index))
            .map_or(self.span_of(key), Spanned::span)
    }

    /// A required polygon, relative to the origin that `origin_of` picks from its points, and
    /// that origin.
    pub fn outline(
        &self,
        key: Key<'_>,
        origin_of: impl Fn(&[Vec2]) -> Vec2,
    ) -> Option<(Outline, Vec2)> {
        let points = self.require(key, "[[0, 0], [4, 0], [2, 3]]")?.points(key)?;
        let origin = origin_of(&points);
        let relative: Vec<Vec2> = points.iter().map(|&point| point - origin).collect();
        match Outline::new(&relative) {
            Ok(outline) => Some((outline, origin)),
            Err(k14_geom::Error::SelfIntersection(crossing)) => {
                let at = crossing.point + origin;
                self.document.refuse(
                    self.span_near(key, &points, at),
                    format!("the outline crosses itself at {at:.2}"),
                    "list its points in order round the edge",
                )
            }
            Err(error) => self.refuse(
                key,
                format!("this is not a shape: {error}"),
                "give three or more points that enclose an area",
            ),
        }
    }

    /// The tables under `[[key]]`, or the one under `[key]`.
    pub fn tables(&self, key: Key<'_>) -> Vec<Self> {
        let Some(value) = self.get(key) else {
            return Vec::new();
        };
        let items = match value.get_ref().as_array() {
            Some(items) => items,
            None => std::slice::from_ref(value),
        };
        let as_fields = |item: &'a Value<'a>| match item.get_ref().as_table() {
            Some(table) => Some(Self {
                table,
                span: item.span(),
                ..*self
            }),
            None => self.document.refuse(
                item.span(),
                format!("{key} is not a table"),
                format!("start each one with a line [[{}]]", key.name),
            ),
        };
        items.iter().filter_map(as_fields).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LATER: Key<'_> = Key::new("range", Format::FUTURE);

    /// What `LATER` reads as in a table that has only it, and the remedies for the table's faults.
    fn read(format: Format, known: &[Key<'_>]) -> (Option<f32>, Vec<String>) {
        let document = Document::new("range = 3");
        let table = DeTable::parse(document.text).unwrap();
        let fields = Fields {
            table: table.get_ref(),
            span: Document::START,
            document: &document,
            format,
        };
        fields.allow_only(known, "it");
        let number = fields.number(LATER, 0.0..=9.0);
        let faults = document.into_faults();
        (number, faults.into_iter().map(|it| it.remedy).collect())
    }

    #[test]
    fn a_key_exists_only_from_its_format_on() {
        assert_eq!(read(Format::FUTURE, &[LATER]), (Some(3.0), vec![]));
        let remedy = format!("raise the level's `format` to {}", Format::FUTURE);
        assert_eq!(read(Format::ONE, &[LATER]), (None, vec![remedy]));
    }

    #[test]
    fn an_older_level_keeps_a_later_keys_name_for_its_own_parameter() {
        let known = [LATER, Key::own("range")];
        assert_eq!(read(Format::ONE, &known), (None, vec![]));
    }
}
