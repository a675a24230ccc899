//! Measures of quality, and the limits that k14 is held to.

use crate::engines::NAMES;

/// How much more than Box2D's a figure may be. Two runs of a chaotic scene never quite agree.
const CHAOS: f32 = 0.1;

/// The most that k14 may have.
#[derive(Clone, Copy)]
pub enum Limit {
    AtMost(f32),
    /// Box2D's figure, exactly.
    Box2d,
    /// Box2D's figure with [`CHAOS`] to spare, and then this much, which is too little to notice.
    NearBox2d(f32),
    /// Within this fraction of Box2D's figure, either way.
    LikeBox2d(f32),
    /// The figure only shows that the engines had like work to do.
    None,
}

/// How the moments at which a figure is taken make one number.
#[derive(Clone, Copy)]
enum Summary {
    Worst,
    Mean,
    Last,
}

/// One measure of how well an engine did. Less is better, unless its limit is both ways.
pub struct Figure {
    name: &'static str,
    values: Vec<f32>,
    summary: Summary,
    limit: Limit,
}

impl Figure {
    pub fn worst(name: &'static str, value: f32, limit: Limit) -> Self {
        Self {
            name,
            values: vec![value],
            summary: Summary::Worst,
            limit,
        }
    }

    pub fn mean(name: &'static str, value: f32, limit: Limit) -> Self {
        Self {
            summary: Summary::Mean,
            ..Self::worst(name, value, limit)
        }
    }

    pub fn last(name: &'static str, value: f32, limit: Limit) -> Self {
        Self {
            summary: Summary::Last,
            ..Self::worst(name, value, limit)
        }
    }

    /// Takes in the same figure from a later moment.
    pub fn merge(&mut self, later: Self) {
        self.values.extend(later.values);
    }

    fn value(&self) -> f32 {
        let values = self.values.iter().copied();
        match self.summary {
            Summary::Worst => worst(values),
            Summary::Mean => mean(values),
            Summary::Last => self.values[self.values.len() - 1],
        }
    }

    fn most(&self, box2d: &Self) -> Option<f32> {
        match self.limit {
            Limit::AtMost(most) => Some(most),
            Limit::Box2d => Some(box2d.value()),
            Limit::NearBox2d(slack) => Some(box2d.value().max(0.0) * (1.0 + CHAOS) + slack),
            Limit::LikeBox2d(fraction) => Some(box2d.value() * (1.0 + fraction)),
            Limit::None => None,
        }
    }

    fn least(&self, box2d: &Self) -> Option<f32> {
        match self.limit {
            Limit::LikeBox2d(fraction) => Some(box2d.value() * (1.0 - fraction)),
            _ => None,
        }
    }

    pub fn holds(&self, box2d: &Self) -> bool {
        self.most(box2d).is_none_or(|most| self.value() <= most)
            && self.least(box2d).is_none_or(|least| self.value() >= least)
    }

    /// Prints one figure of each engine, with k14's limit.
    pub fn print(each: &[&Self]) {
        let (ours, box2d) = (each[0], each[1]);
        let verdict = if ours.holds(box2d) { "" } else { "  EXCEEDED" };
        let from = ours
            .least(box2d)
            .map_or(String::new(), |least| format!("{least:.3} to "));
        let limit = ours
            .most(box2d)
            .map(|most| format!("limit {from}{most:.3}{verdict}"));
        let values = each.iter().map(|figure| figure.value());
        println!("{}{}", line(ours.name, values), limit.unwrap_or_default());
    }
}

/// Never below zero. A NaN is kept, so that it fails any limit.
pub fn worst(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(0.0, |most, value| {
        if value > most || value.is_nan() {
            value
        } else {
            most
        }
    })
}

/// Zero if there are none.
pub fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| {
        (sum + f64::from(value), count + 1)
    });
    (sum / f64::from(count.max(1))) as f32
}

fn line(name: &str, values: impl IntoIterator<Item = f32>) -> String {
    let each = NAMES
        .iter()
        .zip(values)
        .map(|(name, value)| format!("{name} {value:<10.3}"));
    format!("    {name:<48} {}", each.collect::<String>())
}

pub fn print_figures(name: &str, figures: [f32; 3]) {
    println!("{}", line(name, figures));
}
