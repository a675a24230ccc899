//! Joints that are made in play, and the handles of all joints.

use std::ops::RangeInclusive;

use k14_geom::{Vec2, greater};
use k14_world::{EntityId, JointId};

use crate::blueprint::{JointSpec, Motor};
use crate::frame::JointKind;
use crate::refusal::Refusal;

/// In metres.
const FARTHEST_ANCHOR: f32 = 1000.0;
/// In metres or degrees.
const WIDEST_LIMIT: f32 = 1e4;

/// A joint of the level's, or one that was [made in play](crate::Context::fasten). It never comes to mean another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JointHandle(u32);

impl JointHandle {
    /// A level's joints are numbered from here, after all that behaviours make.
    const FIRST_OF_LEVEL: u32 = u32::MAX - (1 << 16);

    /// Its [`Joint::id`](crate::Joint::id) in frames.
    pub fn number(self) -> u32 {
        self.0
    }

    pub(crate) fn of_level(index: u16) -> Self {
        Self(Self::FIRST_OF_LEVEL + u32::from(index))
    }

    /// `None` once the numbers have run out.
    pub(crate) fn made(number: u32) -> Option<Self> {
        (number < Self::FIRST_OF_LEVEL).then_some(Self(number))
    }

    /// It may be the handle of nothing.
    pub(crate) fn from_number(number: u32) -> Self {
        Self(number)
    }

    pub(crate) fn is_made(self) -> bool {
        self.0 < Self::FIRST_OF_LEVEL
    }
}

/// A joint in play: the engine's, and what frames show of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rigged {
    pub id: JointId,
    pub kind: JointKind,
    pub length: f32,
    pub rail: [Vec2; 2],
}

/// A joint that is to be [made](crate::Context::fasten). Its settings are those of a level's `[[joint]]`, in the same
/// units, and its points are in the world as it is when it is made.
#[derive(Clone, Copy, Debug)]
pub struct Fastener {
    pub(crate) kind: JointKind,
    pub(crate) a: EntityId,
    pub(crate) b: Option<EntityId>,
    at: Option<Vec2>,
    to: Option<Vec2>,
    axis: Option<Vec2>,
    limits: Option<[f32; 2]>,
    motor: Option<f32>,
    strength: Option<f32>,
    frequency: Option<f32>,
    breaks: Option<f32>,
}

impl Fastener {
    /// A hinge, a slider, a weld, a rod, a rope or a spring, between two entities. With no `b`, to the planet.
    pub fn new(kind: JointKind, a: EntityId, b: Option<EntityId>) -> Self {
        Self {
            kind,
            a,
            b,
            at: None,
            to: None,
            axis: None,
            limits: None,
            motor: None,
            strength: None,
            frequency: None,
            breaks: None,
        }
    }

    /// Its anchor on `a`. Unless given, that is where `a` is.
    pub fn at(mut self, point: Vec2) -> Self {
        self.at = Some(point);
        self
    }

    /// A rod's, a rope's or a spring's anchor on `b`. Unless given, that is where `b` is.
    pub fn to(mut self, point: Vec2) -> Self {
        self.to = Some(point);
        self
    }

    /// The way that a slider goes, which it must have.
    pub fn axis(mut self, direction: Vec2) -> Self {
        self.axis = Some(direction);
        self
    }

    /// In degrees for a hinge, and in metres for a slider, a rope or a spring.
    pub fn limits(mut self, low: f32, high: f32) -> Self {
        self.limits = Some([low, high]);
        self
    }

    /// A hinge's or a slider's speed, in degrees or metres a second.
    pub fn motor(mut self, speed: f32) -> Self {
        self.motor = Some(speed);
        self
    }

    /// The most that its motor gives, in newtons or newton metres. Alone, it is friction.
    pub fn strength(mut self, force: f32) -> Self {
        self.strength = Some(force);
        self
    }

    /// Of a spring, or of one that draws a hinge or a slider back to where it began.
    pub fn frequency(mut self, hertz: f32) -> Self {
        self.frequency = Some(hertz);
        self
    }

    /// The newtons that snap it.
    pub fn breaks(mut self, force: f32) -> Self {
        self.breaks = Some(force);
        self
    }

    /// The settings that a kind has besides `at` and `breaks`; `None` if it cannot be made.
    pub(crate) fn settings_of(kind: JointKind) -> Option<&'static [&'static str]> {
        Some(match kind {
            JointKind::Hinge => &["limits", "motor", "strength", "frequency"],
            JointKind::Slider => &["axis", "limits", "motor", "strength", "frequency"],
            JointKind::Weld => &[],
            JointKind::Rod => &["to"],
            JointKind::Rope => &["to", "limits"],
            JointKind::Spring => &["to", "limits", "frequency"],
            JointKind::Unknown | JointKind::Tether => return None,
        })
    }

    /// Checks it, given where its ends are. `shift` gives the laps that bring its second point beside its first.
    pub(crate) fn spec(
        &self,
        a: Vec2,
        b: Option<Vec2>,
        shift: impl Fn(Vec2, Vec2) -> Vec2,
    ) -> Result<JointSpec, Refusal> {
        let has_length = self.check_settings()?;
        self.check_numbers(has_length)?;
        let name = self.kind.name();
        let at = self.at.unwrap_or(a);
        let to = match self.to.or(b) {
            _ if !has_length => at,
            Some(to) => to,
            None => {
                let cause = format!("a {name} to the planet has no `to`");
                return Err(Refusal::new(cause, "give the point that it hangs from"));
            }
        };
        let is_near = |anchor: Vec2, end: Vec2| {
            (anchor + shift(end, anchor) - end).length() <= FARTHEST_ANCHOR
        };
        if !(at.is_finite() && to.is_finite() && is_near(at, a) && is_near(to, b.unwrap_or(a))) {
            return Err(Refusal::new(
                format!("an anchor is more than {FARTHEST_ANCHOR} m from what it holds"),
                "give `at` and `to` as points of the world",
            ));
        }
        let at = at + shift(a, at);
        let to = to + shift(at, to);
        if has_length && (to - at).length() < JointSpec::LEAST_LENGTH {
            let cause = format!("a {name} needs a length, and its ends are together");
            return Err(Refusal::new(
                cause,
                "move `at` and `to` apart, or use a hinge",
            ));
        }
        let axis = self.axis.unwrap_or_default();
        let axis = match axis.length() {
            _ if self.kind != JointKind::Slider => Vec2::ZERO,
            length if length.is_finite() && length >= 1e-6 => axis / length,
            _ => {
                return Err(Refusal::new(
                    "a slider has no direction",
                    "give it an `axis`",
                ));
            }
        };
        Ok(JointSpec {
            kind: self.kind,
            ends: [None; 2],
            anchors: [at, to],
            axis,
            limits: self.limits,
            motor: Motor::of(self.motor, self.strength),
            frequency: self.frequency,
            breaks: self.breaks,
        })
    }

    /// Returns whether its kind has a length.
    fn check_settings(&self) -> Result<bool, Refusal> {
        let name = self.kind.name();
        let Some(own) = Self::settings_of(self.kind) else {
            let remedy = "make a hinge, a slider, a weld, a rod, a rope or a spring";
            return Err(Refusal::new(format!("a {name} cannot be made"), remedy));
        };
        let given = [
            ("to", self.to.is_some()),
            ("axis", self.axis.is_some()),
            ("limits", self.limits.is_some()),
            ("motor", self.motor.is_some()),
            ("strength", self.strength.is_some()),
            ("frequency", self.frequency.is_some()),
        ];
        match given
            .iter()
            .find(|(key, is_given)| *is_given && !own.contains(key))
        {
            Some((key, _)) => Err(Refusal::new(
                format!("a {name} has no `{key}`"),
                "remove it",
            )),
            None => Ok(own.contains(&"to")),
        }
    }

    fn check_numbers(&self, has_length: bool) -> Result<(), Refusal> {
        let (lowest, least_high) = match has_length {
            true => (0.0, JointSpec::LEAST_LENGTH),
            false => (-WIDEST_LIMIT, -WIDEST_LIMIT),
        };
        check("motor", self.motor, JointSpec::SPEEDS)?;
        check("strength", self.strength, JointSpec::STRENGTHS)?;
        check("frequency", self.frequency, JointSpec::FREQUENCIES)?;
        check("breaks", self.breaks, JointSpec::BREAKING_FORCES)?;
        let Some([low, high]) = self.limits else {
            return Ok(());
        };
        check("lower limit", Some(low), lowest..=WIDEST_LIMIT)?;
        check(
            "upper limit",
            Some(high),
            greater(low, least_high)..=WIDEST_LIMIT,
        )
    }
}

fn check(what: &str, number: Option<f32>, range: RangeInclusive<f32>) -> Result<(), Refusal> {
    match number.filter(|it| !range.contains(it)) {
        Some(number) => Err(Refusal::new(
            format!("a joint's {what} is {number}"),
            format!("use a number from {} to {}", range.start(), range.end()),
        )),
        None => Ok(()),
    }
}
