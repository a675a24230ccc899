//! A level's text while it is being read, and the faults found in it so far.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use k14_geom::Vec2;
use toml::Spanned;
use toml::de::DeValue;

use super::fault::Fault;
use crate::text::printable;

/// How far from the origin anything may be, in metres.
const MAX_DISTANCE: f32 = 10_000.0;
/// Past this many, more faults would only bury the first.
const MAX_FAULTS: usize = 100;

/// A range of bytes in the text.
pub(crate) type Span = Range<usize>;
pub(crate) type Value<'a> = Spanned<DeValue<'a>>;

pub(crate) struct Document<'a> {
    pub text: &'a str,
    faults: RefCell<Vec<Fault>>,
}

impl<'a> Document<'a> {
    /// Where a fault of the whole level is shown.
    pub const START: Span = 0..0;

    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            faults: RefCell::default(),
        }
    }

    pub fn report(&self, span: Span, cause: impl AsRef<str>, remedy: impl AsRef<str>) {
        if self.has_too_many_faults() {
            return;
        }
        let before = self.text.bytes().take(span.start);
        self.faults.borrow_mut().push(Fault {
            line: 1 + before.filter(|&byte| byte == b'\n').count(),
            span,
            cause: printable(cause.as_ref()),
            remedy: printable(remedy.as_ref()),
        });
    }

    /// Reports a fault and returns `None`, so that a reader can give up in one expression.
    pub fn refuse<T>(
        &self,
        span: Span,
        cause: impl AsRef<str>,
        remedy: impl AsRef<str>,
    ) -> Option<T> {
        self.report(span, cause, remedy);
        None
    }

    /// Whether further faults would be dropped, so that costly advice need not be worked out.
    pub fn has_too_many_faults(&self) -> bool {
        self.faults.borrow().len() >= MAX_FAULTS
    }

    /// The faults, in order of place.
    pub fn into_faults(self) -> Vec<Fault> {
        let mut faults = self.faults.into_inner();
        faults.sort_by_key(|fault| fault.span.start);
        faults
    }

    /// `what` names the value in a fault.
    pub fn number(
        &self,
        what: impl Display,
        value: &Value<'_>,
        range: RangeInclusive<f32>,
    ) -> Option<f32> {
        let number = match value.get_ref() {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
                .map_or(f32::INFINITY, |whole| whole as f32),
            DeValue::Float(decimal) => decimal.as_str().parse().unwrap_or(f32::NAN),
            other => {
                return self.refuse(
                    value.span(),
                    format!("{what} is {}", type_of(other)),
                    "write a number such as 1.5, without quotes",
                );
            }
        };
        if !range.contains(&number) {
            return self.refuse(
                value.span(),
                format!("{what} is {}", number.to_string().to_lowercase()),
                format!("use a number from {} to {}", range.start(), range.end()),
            );
        }
        // Adding zero turns -0.0 into 0.0, so that the two spellings play alike.
        Some(number + 0.0)
    }

    /// `what` names the value in a fault.
    pub fn point(&self, what: impl Display, value: &Value<'_>) -> Option<Vec2> {
        let Some([x, y]) = value.get_ref().as_array().map(|items| &items[..]) else {
            return self.refuse(
                value.span(),
                format!("{what} is not a point"),
                "write two numbers in brackets, such as [12, -3.5]",
            );
        };
        let [x, y] =
            [x, y].map(|value| self.number("a coordinate", value, -MAX_DISTANCE..=MAX_DISTANCE));
        Some(Vec2::new(x?, y?))
    }
}

/// As in "an array".
pub(super) fn type_of(value: &DeValue<'_>) -> String {
    let article = match value {
        DeValue::Array(_) | DeValue::Integer(_) => "an",
        _ => "a",
    };
    format!("{article} {}", value.type_str())
}
