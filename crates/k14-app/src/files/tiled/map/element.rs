//! The tree that each of Tiled's files becomes, XML or JSON, with the names of the TMX reference.

use std::str::FromStr;

use anyhow::{Result, bail};
use k14_geom::{Vec2, vec2};

#[derive(Default)]
pub struct Element {
    pub name: &'static str,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            ..Self::default()
        }
    }

    pub fn with(mut self, attribute: &str, value: impl Into<String>) -> Self {
        self.attributes.push((attribute.into(), value.into()));
        self
    }

    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &'static str) -> Option<&Self> {
        self.all(name).next()
    }

    /// An attribute, unless it is absent or empty, which Tiled takes for the same.
    pub fn get(&self, attribute: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().rfind(|(key, _)| key == attribute)?;
        Some(value.as_str()).filter(|value| !value.is_empty())
    }

    /// Tiled 1.9 wrote `class`, where earlier and later versions write `type`.
    pub fn class(&self) -> Option<&str> {
        self.get("class").or(self.get("type"))
    }

    pub fn whole(&self, attribute: &str) -> Result<Option<u32>> {
        self.parse(attribute, "a whole number", |_| true)
    }

    pub fn number(&self, attribute: &str) -> Result<Option<f32>> {
        self.parse(attribute, "a number", |number: &f32| number.is_finite())
    }

    pub fn pair(&self, [x, y]: [&str; 2], default: f32) -> Result<Vec2> {
        let (x, y) = (self.number(x)?, self.number(y)?);
        Ok(vec2(x.unwrap_or(default), y.unwrap_or(default)))
    }

    pub fn visible(&self) -> Result<Option<bool>> {
        let number = self.parse("visible", "0 or 1", |_: &i32| true)?;
        Ok(number.map(|number| number != 0))
    }

    /// About how many bytes a copy of it holds.
    pub fn bytes(&self) -> usize {
        let attributes = self.attributes.iter();
        let own: usize = attributes.map(|(key, value)| key.len() + value.len()).sum();
        let inner: usize = self.children.iter().map(Self::bytes).sum();
        self.name.len() + self.text.len() + own + inner
    }

    /// The error does not quote the value, since a map may link to a file that is not its own.
    fn parse<T: FromStr>(
        &self,
        attribute: &str,
        wanted: &str,
        will_do: impl Fn(&T) -> bool,
    ) -> Result<Option<T>> {
        let Some(text) = self.get(attribute) else {
            return Ok(None);
        };
        match text.trim().parse() {
            Ok(value) if will_do(&value) => Ok(Some(value)),
            _ if text.contains(',') => {
                bail!("its `{attribute}` has a comma, where Tiled needs {wanted} with none")
            }
            _ => bail!("its `{attribute}` is not {wanted}"),
        }
    }
}
