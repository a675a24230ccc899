//! Cutting a shape out of the terrain, or adding one to the ground.

use anyhow::{Context, Result, bail, ensure};
use k14_geom::{Aabb, FillRule, Region, Segment, Vec2, vec2};

use super::placing::add_shape;
use crate::editor::draft::{Draft, Group, Part};
use crate::editor::item::{Body, Stuff};
use crate::editor::layout::Layout;
use crate::editor::rings;
use crate::editor::value::{Value, to_centimetres};

/// In metres. Booleans move a point by far less than this, and no two that an author drew are so near.
const SAME: f32 = 0.004;
/// The ground is closed this many metres below the lowest point of it and of the shape.
const DEPTH: f32 = 10.0;
/// In m². A smaller piece that is cut off is dropped.
const CRUMB: f32 = 0.05;

/// Takes a shape out of the ground and the fixed rocks. What that cuts off becomes rocks.
pub fn dig(draft: &mut Draft, layout: &Layout, corners: &[Vec2]) -> Result<()> {
    const NO_MOUTH: &str =
        "a cave needs a mouth: let the shape reach into the open air, or into another cave";
    let shape = region_of(corners)?;
    let mut is_dug = reshape_ground(draft, layout, corners, NO_MOUTH, |ground| {
        ground.difference(&shape)
    })?;
    let mut dug_away = Vec::new();
    for item in layout
        .items
        .iter()
        .filter(|it| it.part.group == Group::Rock)
    {
        let old = layout.corners(item.part);
        let is_hit = matches!(item.body, Body::Shape(it) if it.is_fixed_rock())
            && item.bounds.overlaps(shape.bounds());
        let Some(rock) = is_hit.then(|| Region::new(old, &[]).ok()).flatten() else {
            continue;
        };
        if rock.intersection(&shape).area() < CRUMB * CRUMB {
            continue;
        }
        let left = rock.difference(&shape);
        ensure!(left.polygons().all(|it| it.holes().len() == 0), NO_MOUTH);
        let mut pieces = Vec::from_iter(left.polygons().filter(|it| it.area() > CRUMB));
        pieces.sort_by(|a, b| b.area().total_cmp(&a.area()));
        let originals = Originals::new(old, corners);
        let mut outlines = pieces
            .iter()
            .map(|it| Value::Points(originals.restore(it.rim(), rings::area(old) < 0.0)));
        match outlines.next() {
            Some(largest) => draft[item.part].set("outline", largest),
            None => dug_away.push(item.part),
        }
        for outline in outlines {
            let mut piece = draft[item.part].clone().with("outline", outline);
            piece.remove("id");
            draft.add(Group::Rock, piece);
        }
        is_dug = true;
    }
    draft.remove(&dug_away.into_iter().collect());
    ensure!(
        is_dug,
        "there is no rock there to dig; draw the cave over the ground"
    );
    Ok(())
}

/// Adds a shape to the ground. One that does not touch it becomes a rock.
pub fn heap(draft: &mut Draft, layout: &Layout, corners: &[Vec2]) -> Result<()> {
    const SEALED: &str =
        "that would seal a hollow inside the ground; cover all of the hollow, or draw a Rock";
    let shape = region_of(corners)?;
    let is_changed = reshape_ground(draft, layout, corners, SEALED, |ground| {
        ground.union(&shape)
    })?;
    ensure!(
        is_changed,
        "that is all ground already; let the shape reach into the air"
    );
    Ok(())
}

fn region_of(corners: &[Vec2]) -> Result<Region> {
    Region::repair_rings([corners], FillRule::NonZero)
        .ok()
        .context("a shape needs three corners or more, and some width")
}

/// Returns whether anything changed. `sealed` is the error for a result with a hole in it.
fn reshape_ground(
    draft: &mut Draft,
    layout: &Layout,
    corners: &[Vec2],
    sealed: &'static str,
    change: impl FnOnce(&Region) -> Region,
) -> Result<bool> {
    const CROSSED: &str = "mend the ground first, where it crosses itself";
    let [start, .., end] = layout.ground[..] else {
        bail!("the ground's two ends must be apart");
    };
    let bounds = Aabb::of_points(corners.iter().copied());
    ensure!(
        start.x < bounds.min.x && bounds.max.x < end.x,
        "the ground cannot be changed across the seam; drag its nearer end outward first, which moves the seam"
    );
    let bottom = layout
        .ground
        .iter()
        .fold(bounds.min.y, |low, it| low.min(it.y))
        - DEPTH;
    let ring = [
        &layout.ground[..],
        &[vec2(end.x, bottom), vec2(start.x, bottom)],
    ]
    .concat();
    let before = Region::new(&ring, &[]).ok().context(CROSSED)?;
    let after = change(&before);
    ensure!(after.polygons().all(|it| it.holes().len() == 0), sealed);

    let originals = Originals::new(&ring, corners);
    let mut surface = None;
    let rocks_before = draft.count(Group::Rock);
    for piece in after.polygons().filter(|it| it.area() > CRUMB) {
        let outline = originals.restore(piece.rim(), true);
        match outline
            .iter()
            .position(|&it| it == end)
            .filter(|_| outline[0] == start)
        {
            Some(last) => surface = Some(outline[1..last].to_vec()),
            None => _ = add_shape(draft, Stuff::Rock, &outline)?,
        }
    }
    let mut surface = surface.context(CROSSED)?;
    let old = layout.corners(Part::TOP);
    if old[0].x > old[old.len() - 1].x {
        surface.reverse();
    }
    let mut unrepeated = old.to_vec();
    unrepeated.dedup();
    if surface == unrepeated {
        return Ok(draft.count(Group::Rock) > rocks_before);
    }
    draft[Part::TOP].set("surface", Value::Points(surface));
    Ok(true)
}

/// The points that went into a boolean. It snaps them to a grid and drops those in a straight line, and an author's
/// file should keep them as they were.
struct Originals<'a> {
    ring: &'a [Vec2],
    /// Each with its index in the ring, unless it is the drawn shape's. In order of x.
    by_x: Vec<(Vec2, Option<usize>)>,
}

impl<'a> Originals<'a> {
    fn new(ring: &'a [Vec2], drawn: &[Vec2]) -> Self {
        let own = ring.iter().copied().zip((0..).map(Some));
        let mut by_x = Vec::from_iter(own.chain(drawn.iter().map(|&it| (it, None))));
        by_x.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        Self { ring, by_x }
    }

    fn find(&self, point: Vec2) -> (Vec2, Option<usize>) {
        let first = self.by_x.partition_point(|it| it.0.x < point.x - SAME);
        let column = self.by_x[first..]
            .iter()
            .take_while(|it| it.0.x <= point.x + SAME);
        let near = column.filter(|it| it.0.distance(point) <= SAME);
        near.min_by_key(|it| (it.1.is_none(), it.0.distance(point).to_bits()))
            .copied()
            .unwrap_or((to_centimetres(point), None))
    }

    /// The ring's points that follow one of them along a line, short of its end. `step` is 1 or its length less 1.
    fn along(&self, from: usize, step: usize, line: Segment) -> Vec<(Vec2, Option<usize>)> {
        let indices = (1..self.ring.len()).map(|count| (from + count * step) % self.ring.len());
        let is_on = |point: Vec2| {
            line.nearest(point).distance(point) <= SAME && point.distance(line.b) > SAME
        };
        indices
            .map(|index| (self.ring[index], Some(index)))
            .take_while(|it| is_on(it.0))
            .collect()
    }

    /// An anticlockwise rim, with the ring's own points, winding and first corner.
    fn restore(&self, rim: &[Vec2], is_clockwise: bool) -> Vec<Vec2> {
        let mut rim = rim.to_vec();
        if is_clockwise {
            rim.reverse();
        }
        let mut points = Vec::new();
        for side in rings::sides(&rim) {
            let (from, to) = (self.find(side.a), self.find(side.b));
            points.push(from);
            let onward = from
                .1
                .map_or(Vec::new(), |index| self.along(index, 1, side));
            let back = Segment::new(side.b, onward.last().map_or(side.a, |it| it.0));
            points.extend(onward);
            points.extend(
                to.1.iter()
                    .flat_map(|&index| self.along(index, self.ring.len() - 1, back))
                    .rev(),
            );
        }
        let first = (0..points.len()).min_by_key(|&index| points[index].1.unwrap_or(usize::MAX));
        points.rotate_left(first.unwrap_or(0));
        let mut points = Vec::from_iter(points.into_iter().map(|it| it.0));
        points.dedup();
        points
    }
}
