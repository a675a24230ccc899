//! Typed values from a TOML table. A bad value adds a fault and reads as absent, so that reading goes on.

use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};

use k14_geom::{Outline, Vec2};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Colour, Fault, nearest_word, printable};

/// How far from the origin anything may be, in metres.
const MAX_DISTANCE: f32 = 10_000.0;
/// Past this many, more faults would only bury the first.
const MAX_FAULTS: usize = 100;

pub(super) type Span = Range<usize>;
pub(super) type Value<'a> = Spanned<DeValue<'a>>;

pub(super) struct Faults<'a> {
    pub text: &'a str,
    pub found: RefCell<Vec<Fault>>,
}

impl Faults<'_> {
    /// Returns `None`, so that a reader can report and give up in one expression.
    pub fn add<T>(&self, span: Span, cause: impl AsRef<str>, remedy: impl AsRef<str>) -> Option<T> {
        if !self.is_full() {
            let line = 1 + self
                .text
                .bytes()
                .take(span.start)
                .filter(|&byte| byte == b'\n')
                .count();
            self.found.borrow_mut().push(Fault {
                span,
                line,
                cause: printable(cause.as_ref()),
                remedy: printable(remedy.as_ref()),
            });
        }
        None
    }

    pub fn is_full(&self) -> bool {
        self.found.borrow().len() >= MAX_FAULTS
    }

    pub fn number(&self, name: &str, value: &Value<'_>, range: RangeInclusive<f32>) -> Option<f32> {
        let number = match value.get_ref() {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
                .map_or(f32::INFINITY, |whole| whole as f32),
            DeValue::Float(decimal) => decimal.as_str().parse().unwrap_or(f32::NAN),
            other => {
                return self.add(
                    value.span(),
                    format!("{name} is {}", described(other)),
                    "write a number such as 1.5, without quotes",
                );
            }
        };
        if range.contains(&number) {
            return Some(number + 0.0);
        }
        let cause = format!("{name} is {}", number.to_string().to_lowercase());
        self.add(
            value.span(),
            cause,
            format!("use a number from {} to {}", range.start(), range.end()),
        )
    }

    pub fn point(&self, name: &str, value: &Value<'_>) -> Option<Vec2> {
        let Some([x, y]) = value.get_ref().as_array().map(|items| &items[..]) else {
            return self.add(
                value.span(),
                format!("{name} is not a point"),
                "write two numbers in brackets, such as [12, -3.5]",
            );
        };
        let [x, y] =
            [x, y].map(|value| self.number("a coordinate", value, -MAX_DISTANCE..=MAX_DISTANCE));
        Some(Vec2::new(x?, y?))
    }
}

fn described(value: &DeValue<'_>) -> String {
    format!(
        "{} {}",
        if matches!(value, DeValue::Array(_) | DeValue::Integer(_)) {
            "an"
        } else {
            "a"
        },
        value.type_str()
    )
}

#[derive(Clone)]
pub(super) struct Fields<'a> {
    pub table: &'a DeTable<'a>,
    /// The table's header.
    pub span: Span,
    pub faults: &'a Faults<'a>,
}

impl<'a> Fields<'a> {
    /// Keys match in any letter case.
    pub fn get(&self, key: &str) -> Option<&'a Value<'a>> {
        self.table
            .iter()
            .find(|(name, _)| name.get_ref().eq_ignore_ascii_case(key))
            .map(|(_, value)| value)
    }

    pub fn span_of(&self, key: &str) -> Span {
        self.get(key).map_or(self.span.clone(), Spanned::span)
    }

    pub fn refuse<T>(
        &self,
        key: &str,
        cause: impl AsRef<str>,
        remedy: impl AsRef<str>,
    ) -> Option<T> {
        self.faults.add(self.span_of(key), cause, remedy)
    }

    pub fn require(&self, key: &str, example: &str) -> Option<&Self> {
        self.get(key).map(|_| self).or_else(|| {
            self.refuse(
                key,
                format!("`{key}` is missing"),
                format!("add a line such as: {key} = {example}"),
            )
        })
    }

    pub fn allow_only(&self, known: &[&str], whose: &str) {
        let mut seen = Vec::new();
        for (key, _) in self.table.iter().take_while(|_| !self.faults.is_full()) {
            let name = key.get_ref().to_lowercase();
            if !known.contains(&name.as_str()) {
                self.faults.add::<()>(
                    key.span(),
                    format!("{whose} has no key `{name:.40}`"),
                    nearest_word(&name, known.iter().copied()),
                );
            } else if seen.contains(&name) {
                self.faults
                    .add::<()>(key.span(), format!("`{name}` is given twice"), "remove one");
            }
            seen.push(name);
        }
    }

    pub fn number(&self, key: &str, range: RangeInclusive<f32>) -> Option<f32> {
        self.faults
            .number(&format!("`{key}`"), self.get(key)?, range)
    }

    pub fn point(&self, key: &str) -> Option<Vec2> {
        self.faults.point(&format!("`{key}`"), self.get(key)?)
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.get(key)?.get_ref().as_bool().or_else(|| {
            self.refuse(
                key,
                format!("`{key}` is not true or false"),
                "write true or false, without quotes",
            )
        })
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        let value = self.get(key)?.get_ref();
        value.as_str().or_else(|| {
            self.refuse(
                key,
                format!("`{key}` is {}", described(value)),
                "write it as text, in quotes",
            )
        })
    }

    /// A name that is matched without regard to case or surrounding space. A whole number serves too.
    pub fn word(&self, key: &str) -> Option<String> {
        let number = self
            .get(key)?
            .get_ref()
            .as_integer()
            .map(|whole| whole.as_str());
        number
            .or_else(|| self.text(key))
            .map(|word| printable(word.trim()).to_lowercase())
    }

    pub fn colour(&self, key: &str) -> Option<Colour> {
        Colour::parse(self.text(key)?).or_else(|| {
            self.refuse(
                key,
                format!("`{key}` is not a colour"),
                "write red, green and blue in hex, such as \"#ffb454\"",
            )
        })
    }

    pub fn points(&self, key: &str) -> Option<Vec<Vec2>> {
        let items = self.get(key)?.get_ref().as_array();
        let items = items.or_else(|| {
            self.refuse(
                key,
                format!("`{key}` is not a list of points"),
                "write it as [[0, 0], [10, 2], ...]",
            )
        })?;
        let points: Vec<Option<Vec2>> = items
            .iter()
            .map(|item| self.faults.point("this", item))
            .collect();
        points.into_iter().collect()
    }

    /// The span of the point in a list that is nearest to `place`.
    pub fn span_near(&self, key: &str, points: &[Vec2], place: Vec2) -> Span {
        let nearest = (0..points.len())
            .min_by_key(|&index| (points[index] - place).length_squared().to_bits());
        nearest
            .and_then(|index| self.get(key)?.get_ref().as_array()?.get(index))
            .map_or(self.span_of(key), Spanned::span)
    }

    /// A polygon, moved so that `origin` of its points is at zero.
    pub fn outline(&self, key: &str, origin: impl Fn(&[Vec2]) -> Vec2) -> Option<(Outline, Vec2)> {
        let points = self.require(key, "[[0, 0], [4, 0], [2, 3]]")?.points(key)?;
        let origin = origin(&points);
        match Outline::new(
            &points
                .iter()
                .map(|&point| point - origin)
                .collect::<Vec<_>>(),
        ) {
            Ok(outline) => Some((outline, origin)),
            Err(k14_geom::Error::SelfIntersection(crossing)) => {
                let at = crossing.point + origin;
                self.faults.add(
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
    pub fn tables(&self, key: &str) -> Vec<Fields<'a>> {
        let Some(value) = self.get(key) else {
            return Vec::new();
        };
        let as_fields = |item: &'a Value<'a>| match item.get_ref().as_table() {
            Some(table) => Some(Fields {
                table,
                span: item.span(),
                faults: self.faults,
            }),
            None => self.faults.add(
                item.span(),
                format!("`{key}` is not a table"),
                format!("start each one with a line [[{key}]]"),
            ),
        };
        value
            .get_ref()
            .as_array()
            .map_or(std::slice::from_ref(value), |items| items)
            .iter()
            .filter_map(as_fields)
            .collect()
    }
}
