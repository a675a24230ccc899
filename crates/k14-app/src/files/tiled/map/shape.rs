//! Objects' shapes, as corners in pixels with y down.

use anyhow::{Context, Result, ensure};
use k14_geom::{Angle, Vec2, vec2};

use super::element::Element;

/// A whole turn of a curve has this many corners.
const CORNERS_PER_TURN: u8 = 24;

#[derive(Clone, Default)]
pub enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    Text(String),
}

impl Shape {
    /// `None` if the object does not say, which leaves it a rectangle or its template's shape.
    pub(super) fn of(object: &Element) -> Result<Option<Self>> {
        let mut shape = None;
        for child in &object.children {
            shape = Some(match child.name {
                "ellipse" => Self::Ellipse,
                "capsule" => Self::Capsule,
                "point" => Self::Point,
                "polygon" => Self::Polygon(points_of(child)?),
                "polyline" => Self::Polyline(points_of(child)?),
                "text" => Self::Text(child.text.clone()),
                _ => continue,
            });
        }
        Ok(shape)
    }

    /// From the position of an object of this size, which is the top left of its box.
    pub(super) fn corners(&self, size: Vec2) -> Vec<Vec2> {
        match self {
            Self::Polygon(points) | Self::Polyline(points) => points.clone(),
            Self::Point => vec![Vec2::ZERO],
            Self::Rectangle | Self::Text(_) => {
                vec![Vec2::ZERO, vec2(size.x, 0.0), size, vec2(0.0, size.y)]
            }
            Self::Capsule if size.x != size.y => capsule(size),
            Self::Ellipse | Self::Capsule => (0..CORNERS_PER_TURN)
                .map(|corner| (direction_of(corner) + 1.0) * size * 0.5)
                .collect(),
        }
    }
}

fn direction_of(corner: u8) -> Vec2 {
    Angle::degrees(360.0 / f32::from(CORNERS_PER_TURN) * f32::from(corner)).direction()
}

/// A half circle at each end of the box's longer side.
fn capsule(size: Vec2) -> Vec<Vec2> {
    let half = size.abs() * 0.5;
    let radius = half.min_element();
    // From the middle to the centre of one end, whose arc starts a quarter turn before that way.
    let reach = half - radius;
    let first = if half.x > half.y {
        3 * CORNERS_PER_TURN / 4
    } else {
        0
    };
    let end = (0..=CORNERS_PER_TURN / 2).map(|it| reach + direction_of(first + it) * radius);
    let other_end = end.clone().map(|corner| -corner);
    end.chain(other_end).map(|it| it + size * 0.5).collect()
}

fn points_of(line: &Element) -> Result<Vec<Vec2>> {
    let read = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(vec2(x.parse().ok()?, y.parse().ok()?)).filter(|point| point.is_finite())
    };
    let pairs = line.get("points").unwrap_or("");
    let numbered = (1..).zip(pairs.split_whitespace());
    let points = numbered.map(|(number, pair)| {
        read(pair).with_context(|| {
            format!("its point {number} is not two numbers with one comma between, as 8,-2.5 is")
        })
    });
    let points: Vec<Vec2> = points.collect::<Result<_>>()?;
    ensure!(!points.is_empty(), "it has no points");
    Ok(points)
}
