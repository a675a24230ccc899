//! Turning a key's value into something to type over, and what was typed back into a value.

use anyhow::{Context, Result, bail, ensure};
use k14_geom::vec2;

use super::command::Slot;
use crate::editor::{Sort, Value};
use crate::ui::widgets::Line;

/// A row of the panel that is being typed in.
pub struct Field {
    pub slot: Slot,
    pub line: Line,
    /// What it began as. If it is left so, nothing is written.
    pub first: String,
}

pub fn shown(value: &Value, sort: Sort) -> String {
    match value {
        Value::Text(text) if sort != Sort::Written => text.clone(),
        Value::Point(point) if sort != Sort::Written => format!("{}, {}", point.x, point.y),
        Value::Flag(flag) => if *flag { "yes" } else { "no" }.into(),
        _ => value.to_string(),
    }
}

/// `None` for nothing typed, which leaves the key out.
pub fn understood(typed: &str, sort: Sort) -> Result<Option<Value>> {
    if typed.trim().is_empty() {
        return Ok(None);
    }
    Ok(Some(match sort {
        Sort::Number => Value::Number(number(typed)?),
        Sort::Point => point(typed)?,
        Sort::Place => point(typed).unwrap_or_else(|_| typed.trim().into()),
        Sort::Written => Value::parse(typed)
            .context("that is not a TOML value; check its quotes, commas and brackets")?,
        Sort::Text | Sort::Flag | Sort::Choice(_) => typed.into(),
    }))
}

fn number(typed: &str) -> Result<f32> {
    ensure!(
        !typed.contains(','),
        "write decimals with a point, as 1.5, and thousands with nothing, as 1500"
    );
    let number = typed.trim().parse::<f32>().ok().filter(|it| it.is_finite());
    Ok(number.with_context(|| format!("`{:.20}` is not a number", typed.trim()))? + 0.0)
}

fn point(typed: &str) -> Result<Value> {
    let words = typed
        .split([',', ' ', '[', ']', '(', ')'])
        .filter(|it| !it.is_empty());
    let [x, y] = Vec::from_iter(words)[..] else {
        bail!("type two numbers, such as 12, -3.5");
    };
    let point = Value::Point(vec2(number(x)?, number(y)?));
    ensure!(
        Value::parse(&point.to_string()).as_ref() == Some(&point),
        "that is too far: a planet reaches 10,000 m"
    );
    Ok(point)
}
