//! Plain sums over a shape's corners, which hold even while it crosses itself.

use k14_geom::{Aabb, Segment, Vec2, vec2};

pub fn sides(ring: &[Vec2]) -> impl Iterator<Item = Segment> + Clone + '_ {
    (0..ring.len()).map(|index| Segment::new(ring[index], ring[(index + 1) % ring.len()]))
}

/// Positive if it runs anticlockwise. The sum is about its first corner, to keep its digits far from the origin.
pub fn area(ring: &[Vec2]) -> f32 {
    0.5 * sides(ring)
        .map(|it| (it.a - ring[0]).perp_dot(it.b - ring[0]))
        .sum::<f32>()
}

/// Its centroid: the mean of those of the triangles from its first corner, weighted by their signed areas. For a
/// shape whose folds nearly cancel, the middle of its box.
pub fn middle(ring: &[Vec2]) -> Vec2 {
    let bounds = Aabb::of_points(ring.iter().copied());
    let moments = sides(ring).map(|it| {
        let (a, b) = (it.a - ring[0], it.b - ring[0]);
        (a + b) * a.perp_dot(b)
    });
    let centroid = ring[0] + moments.sum::<Vec2>() / (6.0 * area(ring));
    if bounds.contains(centroid) {
        centroid
    } else {
        bounds.center()
    }
}

pub fn contains(ring: &[Vec2], point: Vec2) -> bool {
    let is_crossed = |Segment { a, b }: &Segment| {
        (a.y > point.y) != (b.y > point.y) && ((*b - *a).perp_dot(point - *a) > 0.0) == (b.y > a.y)
    };
    sides(ring).filter(is_crossed).count() % 2 == 1
}

/// A corner, and those beside it that only repeat it. A ring's last is beside its first.
pub fn repeats(points: &[Vec2], index: usize, is_a_ring: bool) -> impl Iterator<Item = usize> + '_ {
    let count = points.len();
    let [ahead, behind] = if is_a_ring {
        [count; 2]
    } else {
        [count.saturating_sub(index), index + 1]
    };
    let is_same = move |other: &usize| points.get(*other) == points.get(index);
    let onward = (1..ahead)
        .map(move |step| (index + step) % count)
        .take_while(is_same);
    let back = (1..behind)
        .map(move |step| (index + count - step) % count)
        .take_while(is_same);
    onward.chain(back).chain([index])
}

/// The corners of the box between two points.
pub fn rectangle(a: Vec2, b: Vec2) -> Vec<Vec2> {
    vec![a, vec2(b.x, a.y), b, vec2(a.x, b.y)]
}

/// The surface from left to right, with half of the stretch that joins its ends added at each. `None` unless its
/// ends are apart.
pub fn from_seam_to_seam(surface: &[Vec2]) -> Option<Vec<Vec2>> {
    let mut points = surface.to_vec();
    if surface.first()?.x > surface.last()?.x {
        points.reverse();
    }
    let (left, right) = (points[0], points[points.len() - 1]);
    let width = right.x - left.x;
    let start = vec2(left.x - 0.5 * width, left.y.midpoint(right.y));
    points.insert(0, start);
    points.push(start + Vec2::X * (2.0 * width));
    (width >= 1.0).then_some(points)
}
