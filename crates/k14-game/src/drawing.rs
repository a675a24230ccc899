//! The simple shapes that behaviours draw themselves from.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use k14_geom::{Aabb, Vec2, greater};

use crate::palette::Colour;
use crate::refusal::Refusal;

/// Lengths are kept in whole steps, so that a film has them exactly.
const STEPS_PER_METRE: f32 = 256.0;
// Lengths are in metres.
const FARTHEST: f32 = 100.0;
const WIDEST_LINE: f32 = 10.0;
const USUAL_LINE: f32 = 0.08;
pub(crate) const MAX_POINTS: usize = 128;
/// In one entity's drawing.
pub(crate) const MAX_PRIMITIVES: usize = 128;
/// Of all drawings together. It is over twice the upkeep that scripts may have, so they meet that limit first.
pub(crate) const MAX_WEIGHT: u32 = 10_000;
/// Each of these takes about as long to draw as a small shape does, and so weighs 1.
const POINTS_PER_WEIGHT: usize = 8;
const METRES_PER_WEIGHT: f32 = 10.0;
const SQUARE_METRES_PER_WEIGHT: f32 = 10.0;

/// What a [`Primitive`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// About its one point.
    Circle,
    /// Through its points.
    Line,
    /// Through its points, and back to the first.
    Polygon,
}

/// One shape of a drawing, in its entity's own frame. Lengths are in metres, and are kept to 1/256.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Primitive {
    pub(crate) form: Form,
    /// In steps, as are the radius and the width.
    pub(crate) points: Arc<[[i16; 2]]>,
    pub(crate) radius: u16,
    /// Zero if it is filled.
    pub(crate) width: u16,
    pub(crate) colour: Colour,
    /// Out of 255.
    pub(crate) opacity: u8,
    pub(crate) shines: bool,
}

impl Primitive {
    /// A filled circle, with a radius of up to 100 m. Every shape's points are within 100 m along each axis.
    pub fn circle(center: Vec2, radius: f32, colour: Colour) -> Result<Self, Refusal> {
        if !(0.0..=FARTHEST).contains(&radius) {
            let remedy = format!("use a radius from 0 to {FARTHEST}");
            return Err(Refusal::new(
                format!("a circle's radius is {radius}"),
                remedy,
            ));
        }
        Ok(Self {
            radius: steps(radius) as u16,
            ..Self::new(Form::Circle, &[center], colour)?
        })
    }

    /// A thin line through 2 to 128 points.
    pub fn line(points: &[Vec2], colour: Colour) -> Result<Self, Refusal> {
        Self::new(Form::Line, points, colour)?.stroked(USUAL_LINE)
    }

    /// A filled polygon of 3 to 128 points. It need not be convex.
    pub fn polygon(points: &[Vec2], colour: Colour) -> Result<Self, Refusal> {
        Self::new(Form::Polygon, points, colour)
    }

    /// Draws only its edge, with a line of this width, up to 10 m.
    pub fn stroked(self, width: f32) -> Result<Self, Refusal> {
        if !(width > 0.0 && width <= WIDEST_LINE) {
            let remedy = format!("use a width above 0 and at most {WIDEST_LINE}");
            return Err(Refusal::new(format!("a line's width is {width}"), remedy));
        }
        let width = (steps(width) as u16).max(1);
        Ok(Self { width, ..self })
    }

    /// From 0, which is unseen, to 1.
    pub fn faded(self, opacity: f32) -> Self {
        let opacity = (opacity * 255.0).round() as u8;
        Self { opacity, ..self }
    }

    /// Has it seen in the dark, and drawn over the shapes that do not shine.
    pub fn shining(self, shines: bool) -> Self {
        Self { shines, ..self }
    }

    /// What it is.
    pub fn form(&self) -> Form {
        self.form
    }

    /// A circle's centre, or any other's corners.
    pub fn points(&self) -> impl Iterator<Item = Vec2> + Clone + '_ {
        let in_metres = |&[x, y]: &[i16; 2]| Vec2::new(x.into(), y.into()) / STEPS_PER_METRE;
        self.points.iter().map(in_metres)
    }

    /// A circle's; otherwise zero.
    pub fn radius(&self) -> f32 {
        f32::from(self.radius) / STEPS_PER_METRE
    }

    /// Of its line; `None` if it is filled.
    pub fn width(&self) -> Option<f32> {
        (self.width > 0).then(|| f32::from(self.width) / STEPS_PER_METRE)
    }

    /// Its colour.
    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// From 0 to 1.
    pub fn opacity(&self) -> f32 {
        f32::from(self.opacity) / 255.0
    }

    /// Whether it is seen in the dark.
    pub fn shines(&self) -> bool {
        self.shines
    }

    /// None of it is farther than this from its entity's origin.
    pub fn reach(&self) -> f32 {
        let farthest = self.points().map(Vec2::length).fold(0.0, greater);
        farthest + self.radius() + self.width().unwrap_or(0.0)
    }

    /// How long it takes to draw, counted in small shapes.
    pub(crate) fn weight(&self) -> u32 {
        let ends = self.points().cycle().skip(1);
        let sides = self.points.len() - usize::from(self.form == Form::Line);
        let lengths = self.points().zip(ends).map(|(a, b)| (b - a).length());
        let edge = lengths.take(sides).sum::<f32>() + TAU * self.radius();
        let area = match (self.width(), self.form) {
            (Some(width), _) => (edge + width) * width,
            (None, Form::Circle) => PI * self.radius() * self.radius(),
            (None, _) => {
                let size = Aabb::of_points(self.points()).size();
                size.x * size.y
            }
        };
        1 + (self.points.len() / POINTS_PER_WEIGHT) as u32
            + (edge / METRES_PER_WEIGHT) as u32
            + (area / SQUARE_METRES_PER_WEIGHT) as u32
    }

    /// Whether it has the points and the line that its form needs. One from a film may not.
    pub(crate) fn is_whole(&self) -> bool {
        self.form.takes(self.points.len()) && (self.form != Form::Line || self.width > 0)
    }

    fn new(form: Form, points: &[Vec2], colour: Colour) -> Result<Self, Refusal> {
        if !form.takes(points.len()) {
            return Err(Refusal::new(
                format!("a shape has {} points", points.len()),
                format!(
                    "give a line at least 2, a polygon at least 3, and either at most {MAX_POINTS}"
                ),
            ));
        }
        let is_near = |point: &&Vec2| point.x.abs() <= FARTHEST && point.y.abs() <= FARTHEST;
        if let Some(far) = points.iter().find(|point| !is_near(point)) {
            return Err(Refusal::new(
                format!("a shape has a point at {far}"),
                format!("draw in the entity's own frame, within {FARTHEST} m of vec(0, 0)"),
            ));
        }
        Ok(Self {
            form,
            points: points.iter().map(|it| [steps(it.x), steps(it.y)]).collect(),
            radius: 0,
            width: 0,
            colour,
            opacity: u8::MAX,
            shines: false,
        })
    }
}

impl Form {
    fn takes(self, points: usize) -> bool {
        match self {
            Self::Circle => points == 1,
            Self::Line => (2..=MAX_POINTS).contains(&points),
            Self::Polygon => (3..=MAX_POINTS).contains(&points),
        }
    }
}

fn steps(metres: f32) -> i16 {
    (metres * STEPS_PER_METRE).round() as i16
}

/// What each entity has drawn. Frames share it while none of it changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drawings(pub(crate) Arc<BTreeMap<u32, Arc<Vec<Primitive>>>>);

impl Drawings {
    /// The shapes of the [`Sprite`](crate::Sprite) with this id, from the back to the front; perhaps none.
    pub fn of(&self, sprite: u32) -> &[Primitive] {
        self.0.get(&sprite).map_or(&[], |shapes| shapes)
    }

    /// Whether nothing has drawn anything.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The drawings and their shapes, counted together.
    pub(crate) fn size(&self) -> usize {
        self.0.values().map(|shapes| 1 + shapes.len()).sum()
    }
}
