//! The tables that format 2 brought or added to: rock, winds, joints and the plan's steps.
//!
//! Whatever is drawn is in pixels with y down, and is converted. Whatever is typed into a property is
//! in the level's own units already.

use anyhow::{Context, Result, bail, ensure};
use k14_geom::Vec2;
use toml::Value;

use super::draft::{Entry, Keys};
use super::map::{Placed, Shape};
use super::roles::{Cast, JOINT_KINDS, ROCK_FLAGS, Role, Target, VERBS};
use super::values::{Need, number, point, points};

/// Enough of a path for the level's reader to see that it is too long.
const MOST_PATH_POINTS: usize = 300;
/// A line's end that is this near to a thing is on it, in metres. It covers a crate drawn as a point.
const TOUCH: f32 = 0.6;

/// Keys that are two numbers, for which Tiled has no type, and the two properties that give them.
const PUSH: (&str, [&str; 2]) = ("push", ["push_x", "push_y"]);
const AXIS: (&str, [&str; 2]) = ("axis", ["axis_x", "axis_y"]);
const LIMITS: (&str, [&str; 2]) = ("limits", ["limits_low", "limits_high"]);

/// What a property needs to be, where that is not a number.
pub fn need_of(role: Role, key: &str) -> Option<Need> {
    match (role, key) {
        (Role::Rock, "loose" | "brittle") => Some(Need::Flag),
        (Role::Joint, "a" | "b") | (Role::Step, "do" | "what" | "to" | "gravity") => {
            Some(Need::Word)
        }
        (Role::Step, "order") => Some(Need::Number),
        _ => [PUSH, AXIS, LIMITS]
            .iter()
            .any(|(_, halves)| halves.contains(&key))
            .then_some(Need::Number),
    }
}

/// An object on its way to being a table. An error completes the sentence "OBJECT: ...".
pub struct Drawn<'a> {
    pub placed: &'a Placed<'a>,
    pub class: &'a str,
    /// In metres, with y up.
    pub corners: &'a [Vec2],
    pub center: Vec2,
    pub cast: &'a Cast,
}

impl Drawn<'_> {
    pub fn rock(&self, keys: &mut Keys) -> Result<()> {
        if ROCK_FLAGS.contains(&self.class) {
            keys.entry(self.class.into()).or_insert(true.into());
        }
        self.give(keys, "outline", points(self.corners.iter().copied()))?;
        self.follow_references(keys)
    }

    pub fn wind(&self, keys: &mut Keys) -> Result<()> {
        join_halves(keys, PUSH)?;
        self.give(keys, "outline", points(self.corners.iter().copied()))?;
        self.follow_references(keys)
    }

    pub fn joint(&self, keys: &mut Keys) -> Result<()> {
        join_halves(keys, AXIS)?;
        join_halves(keys, LIMITS)?;
        if JOINT_KINDS.contains(&self.class) {
            self.give(keys, "kind", self.class.into())?;
        }
        let kind = word(keys, "kind");
        match (kind.as_str(), self.corners) {
            _ if !self.is_line() => self.give(keys, "at", point(self.center))?,
            ("hinge" | "weld", _) => bail!("a {kind} has only one anchor; draw it as a point"),
            ("slider", &[first, last]) => {
                self.give(keys, "at", point(first))?;
                self.give(keys, "axis", point(last - first))?;
            }
            (_, &[first, last]) => {
                let a = keys
                    .get("a")
                    .and_then(|it| self.cast.target(it.points_to?).ok());
                let is_on_a = |end| a.is_some_and(|a| a.bounds.inflated(TOUCH).contains(end));
                let is_backward = is_on_a(last) && !is_on_a(first);
                let (at, to) = if is_backward {
                    (last, first)
                } else {
                    (first, last)
                };
                self.give(keys, "at", point(at))?;
                self.give(keys, "to", point(to))?;
            }
            _ => bail!("a joint is straight; draw it as a line of two points"),
        }
        self.follow_references(keys)
    }

    /// Gives its `order`, if it has one.
    pub fn step(&self, keys: &mut Keys) -> Result<Option<f32>> {
        ensure!(
            !self.is_line(),
            "a step is at one place; draw it as a point"
        );
        if VERBS.contains(&self.class) {
            self.give(keys, "do", self.class.into())?;
        }
        let order = keys
            .remove("order")
            .map(|entry| number(&entry.value).filter(|it| it.is_finite()));
        let order =
            order.map(|it| it.context("its property `order` is not a number; make it an int"));
        for key in ["what", "to"] {
            if let Some(entry) = keys.get_mut(key).filter(|it| it.points_to.is_none())
                && let Some(Ok(typed @ Value::Array(_))) = entry.value.as_str().map(str::parse)
            {
                entry.value = typed;
            }
        }
        self.follow_references(keys)?;
        let place = match word(keys, "do").as_str() {
            "fly" if !keys.contains_key("what") => Some("to"),
            "shoot" if !keys.contains_key("to") => Some("what"),
            "carry" | "throw" => Some("to"),
            _ => None,
        };
        if let Some(key) = place {
            keys.entry(key.into()).or_insert(point(self.center).into());
        }
        order.transpose()
    }

    /// A drone that is drawn as a line patrols it.
    pub fn patrol(&self, keys: &mut Keys) -> Result<()> {
        self.give(keys, "path", offsets_along(self.corners))
    }

    /// Puts what each reference stands for in its place, and drops those that point to nothing.
    pub fn follow_references(&self, keys: &mut Keys) -> Result<()> {
        let mut unset = Vec::new();
        for (key, entry) in keys.iter_mut().filter(|(key, _)| *key != "opens") {
            let meaning = match entry.points_to {
                None => continue,
                Some(0) => Ok(None),
                Some(number) => self
                    .cast
                    .target(number)
                    .and_then(|it| self.meaning(key, it)),
            };
            match meaning {
                Ok(Some(value)) => entry.value = value,
                Ok(None) => unset.push(key.clone()),
                Err(why) => bail!("its {} {why}", entry.origin.as_deref().unwrap_or(key)),
            }
        }
        for key in unset {
            keys.remove(&key);
        }
        Ok(())
    }

    /// `None` for the planet, which a level names by leaving the key out.
    fn meaning(&self, key: &str, target: &Target) -> Result<Option<Value>> {
        let is_place = target.role == Role::Guide;
        let is_anchor = key == "to" && self.cast.role_of(self.placed) == Role::Joint;
        let title = &target.title;
        Ok(Some(match (key, &target.id) {
            ("path", _) if !is_place => {
                bail!(
                    "points to {title}, which is no path; pick a polyline or a point of class path"
                )
            }
            ("path", _) if target.route.is_empty() => points([target.center - self.center]),
            ("path", _) => offsets_along(&target.route),
            ("b", _) if target.role == Role::Surface => return Ok(None),
            _ if is_anchor || key == "from" => point(target.center),
            (_, Some(id)) => id.as_str().into(),
            ("what" | "to", None) if is_place || target.role == Role::Step => point(target.center),
            _ => bail!("points to {title}, which cannot be used here; pick a rock or an entity"),
        }))
    }

    fn is_line(&self) -> bool {
        matches!(self.placed.object.shape, Shape::Polyline(_))
    }

    /// Adds a key that comes from how the object is drawn.
    fn give(&self, keys: &mut Keys, key: &str, value: Value) -> Result<()> {
        let typed = keys.insert(key.into(), value.clone().into());
        let rival = typed.filter(|it| it.points_to != Some(0) && it.value != value);
        match rival.and_then(|it| it.origin) {
            Some(origin) => bail!("its class or its shape gives its `{key}`; remove its {origin}"),
            None => Ok(()),
        }
    }
}

/// A path may be drawn anywhere, so that several things can share one.
fn offsets_along(route: &[Vec2]) -> Value {
    let rest = route.iter().skip(1).take(MOST_PATH_POINTS);
    points(rest.map(|&stop| stop - route[0]))
}

fn word(keys: &Keys, key: &str) -> String {
    let text = keys.get(key).and_then(|entry| entry.value.as_str());
    text.unwrap_or("").trim().to_lowercase()
}

/// A half that is not given is 0.
fn join_halves(keys: &mut Keys, (key, names): (&str, [&str; 2])) -> Result<()> {
    let halves = names.map(|name| keys.remove(name));
    let Some(origin) = halves.iter().flatten().find_map(|it| it.origin.clone()) else {
        return Ok(());
    };
    ensure!(
        !keys.contains_key(key),
        "it has both `{key}` and the {origin}; keep one"
    );
    let pair = halves.map(|half| half.map_or(0.into(), |it| it.value));
    keys.insert(
        key.into(),
        Entry::from_part(Value::Array(pair.into()), origin),
    );
    Ok(())
}
