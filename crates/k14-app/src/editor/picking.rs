//! What is under the mouse. A `reach` is how many metres from a thing it may be.

use std::collections::BTreeSet;

use k14_geom::{Aabb, Segment, Vec2};

use super::draft::{Draft, Group, Part};
use super::item::{Body, Item, Stuff};
use super::layout::{Layout, has_length};
use super::rings;

/// A shape must be this many reaches across before its corners can be taken without selecting it first.
const ROOMY: f32 = 4.0;

/// A part, and where it is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pick {
    pub part: Part,
    pub grip: Grip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grip {
    Whole,
    Corner(usize),
    /// On its path.
    Stop(usize),
    /// The point under this key.
    Point(&'static str),
    /// The tip of the vector under this key.
    Arrow(&'static str),
}

pub type Selection = BTreeSet<Pick>;

impl From<Part> for Pick {
    fn from(part: Part) -> Self {
        Self {
            part,
            grip: Grip::Whole,
        }
    }
}

/// The parts that are selected whole.
pub fn wholes(selection: &Selection) -> BTreeSet<Part> {
    selection
        .iter()
        .filter(|it| it.grip == Grip::Whole)
        .map(|it| it.part)
        .collect()
}

/// The parts of which anything is selected.
pub fn parts(selection: &Selection) -> BTreeSet<Part> {
    selection.iter().map(|it| it.part).collect()
}

/// A file may give a point twice, as when it closes an outline, and mean one corner. This adds the repeats.
pub fn with_repeats(draft: &Draft, selection: &Selection) -> Selection {
    let mut all = Selection::new();
    for &Pick { part, grip } in selection {
        if let (true, Grip::Corner(index)) = (all.insert(Pick { part, grip }), grip) {
            let corners = draft[part].points(part.corners_key());
            let repeats = rings::repeats(corners, index, part != Part::TOP);
            all.extend(repeats.map(|index| Pick {
                part,
                grip: Grip::Corner(index),
            }));
        }
    }
    all
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Pick(Pick),
    /// A place on an edge, where a drag would add a corner with this index.
    Edge {
        part: Part,
        index: usize,
        at: Vec2,
    },
}

impl Layout {
    /// The same place, on the lap of the planet that an item is on.
    pub fn near(&self, item: &Item, point: Vec2) -> Vec2 {
        point + self.wrap.shift(item.bounds.center(), point)
    }

    /// The same place, between the seams.
    pub fn at_home(&self, point: Vec2) -> Vec2 {
        self.wrap.normalize(point)
    }

    /// What can be dragged once an item is selected, besides its corners.
    pub fn handles(&self, item: &Item) -> Vec<(Grip, Vec2)> {
        let (table, kind) = (&self.draft[item.part], self.draft[item.part].kind());
        let arrow = |key| {
            Vec::from_iter(
                table
                    .point(key)
                    .map(|way| (Grip::Arrow(key), item.middle + way)),
            )
        };
        match item.body {
            Body::Shape(Stuff::Door) => arrow("slide"),
            Body::Shape(Stuff::Wind) => arrow("push"),
            Body::Joint { ends } if has_length(&kind) => {
                vec![(Grip::Point("at"), ends[0]), (Grip::Point("to"), ends[1])]
            }
            Body::Joint { .. } => arrow("axis"),
            Body::Step { .. } => (["what", "to", "from"].into_iter())
                .filter_map(|key| Some((Grip::Point(key), table.point(key)?)))
                .collect(),
            _ if self.can_patrol(item.part) => (table.points("path").iter().enumerate())
                .map(|(index, &offset)| (Grip::Stop(index), item.middle + offset))
                .collect(),
            _ => Vec::new(),
        }
    }

    pub fn can_patrol(&self, part: Part) -> bool {
        part.group == Group::Rock
            || part.group == Group::Entity && self.draft[part].kind() == "drone"
    }

    pub fn place_of(&self, pick: Pick) -> Option<Vec2> {
        let item = self.item(pick.part)?;
        match pick.grip {
            Grip::Whole => Some(item.middle),
            Grip::Corner(index) => self.corners(pick.part).get(index).copied(),
            grip => self
                .handles(item)
                .into_iter()
                .find(|it| it.0 == grip)
                .map(|it| it.1),
        }
    }

    pub fn bounds_of(&self, selection: &Selection) -> Aabb {
        let bounds = selection.iter().filter_map(|&pick| match pick.grip {
            Grip::Whole => Some(self.item(pick.part)?.bounds),
            _ => Some(Aabb::around(self.place_of(pick)?, Vec2::ZERO)),
        });
        bounds.fold(Aabb::EMPTY, Aabb::union)
    }

    /// Small things win over large, and handles over all.
    pub fn target(&self, at: Vec2, reach: f32, selection: &Selection) -> Option<Target> {
        let selected = parts(selection);
        let mut nearest = Nearest::default();
        for item in selected.iter().filter_map(|&part| self.item(part)) {
            for (grip, place) in self.handles(item) {
                nearest.offer(
                    self.wrap.offset(at, place).length(),
                    reach,
                    Pick {
                        part: item.part,
                        grip,
                    },
                );
            }
        }
        if let Some(handle) = nearest.best {
            return Some(Target::Pick(handle));
        }

        let mut on_edge = Nearest::default();
        for item in &self.items {
            let (part, at) = (item.part, self.near(item, at));
            if !item.bounds.inflated(2.0 * reach).contains(at) {
                continue;
            }
            let Body::Shape(stuff) = item.body else {
                // An anchor may cover all of a small thing, so it wins only once its joint is selected.
                let lead = match item.body {
                    Body::Joint { .. } if selected.contains(&part) => 4.0 * reach,
                    Body::Thing(_) if item.bounds.contains(at) => 2.0 * reach,
                    Body::Thing(_) => 0.0,
                    _ => 0.5 * reach,
                };
                if is_over(item, at, reach) {
                    nearest.offer(distance_to(item, at) - lead, f32::INFINITY, part.into());
                }
                continue;
            };
            let (corners, is_selected) = (self.corners(part), selected.contains(&part));
            if is_selected || item.bounds.size().max_element() > ROOMY * reach {
                for (index, corner) in corners.iter().enumerate() {
                    nearest.offer(
                        corner.distance(at),
                        reach,
                        Pick {
                            part,
                            grip: Grip::Corner(index),
                        },
                    );
                }
            }
            // From inside, a drag moves the shape, however thin it is.
            let is_ground = stuff == Stuff::Ground;
            if is_ground || is_selected && !rings::contains(corners, at) {
                let sides = rings::sides(corners).take(corners.len() - usize::from(is_ground));
                for (index, side) in (1..).zip(sides) {
                    let foot = side.nearest(at);
                    on_edge.offer(
                        foot.distance(at),
                        reach,
                        Target::Edge {
                            part,
                            index,
                            at: foot,
                        },
                    );
                }
            }
        }
        let inside = |is_wind: bool| {
            let shapes = self.shapes_at(at, 0.4 * reach).into_iter();
            let mut shapes = shapes.filter(|it| (it.group == Group::Wind) == is_wind);
            shapes.next().map(|it| Target::Pick(it.into()))
        };
        let on_own_edge = on_edge.best.filter(|it| {
            !matches!(
                it,
                Target::Edge {
                    part: Part::TOP,
                    ..
                }
            )
        });
        (nearest.best.map(Target::Pick).or(on_own_edge))
            .or_else(|| inside(false))
            .or(on_edge.best)
            .or_else(|| inside(true))
    }

    /// The shapes other than the ground that a point is in or near, smallest first.
    fn shapes_at(&self, at: Vec2, reach: f32) -> Vec<Part> {
        let holds = |item: &&Item| {
            let (at, corners) = (self.near(item, at), || self.corners(item.part));
            item.part != Part::TOP
                && item.bounds.inflated(reach).contains(at)
                && (rings::contains(corners(), at)
                    || rings::sides(corners()).any(|side| side.nearest(at).distance(at) <= reach))
        };
        let mut found = Vec::from_iter(self.items.iter().filter(holds));
        found.sort_by(|a, b| {
            a.bounds
                .size()
                .element_product()
                .total_cmp(&b.bounds.size().element_product())
        });
        found.into_iter().map(|it| it.part).collect()
    }

    /// The entities and then the rocks at a point, nearest and smallest first.
    pub fn things_at(&self, at: Vec2, reach: f32) -> Vec<Part> {
        let is_hit =
            |it: &&Item| matches!(it.body, Body::Thing(_)) && is_over(it, self.near(it, at), reach);
        let mut things = Vec::from_iter(self.items.iter().filter(is_hit));
        let distance = |item: &Item| item.middle.distance(self.near(item, at));
        things.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let shapes = self
            .shapes_at(at, 0.4 * reach)
            .into_iter()
            .filter(|it| it.group != Group::Wind);
        things.into_iter().map(|it| it.part).chain(shapes).collect()
    }

    pub fn joints_at(&self, at: Vec2, reach: f32) -> impl Iterator<Item = Part> {
        let joints = self.items.iter().filter(|it| it.part.group == Group::Joint);
        joints
            .filter(move |it| is_over(it, self.near(it, at), reach))
            .map(|it| it.part)
    }

    /// What is wholly in a box, and the corners there of what is not.
    pub fn within(&self, area: Aabb) -> Selection {
        let mut found = Selection::new();
        for item in &self.items {
            let part = item.part;
            let area = area.translated(self.wrap.shift(item.bounds.center(), area.center()));
            let is_shape = matches!(item.body, Body::Shape(_));
            if area.encloses(item.bounds)
                || matches!(item.body, Body::Thing(_)) && area.contains(item.middle)
            {
                found.insert(part.into());
            } else if is_shape && area.overlaps(item.bounds) {
                let corners = self
                    .corners(part)
                    .iter()
                    .enumerate()
                    .filter(|(_, it)| area.contains(**it));
                found.extend(corners.map(|(index, _)| Pick {
                    part,
                    grip: Grip::Corner(index),
                }));
            }
        }
        found
    }

    pub fn everything(&self) -> Selection {
        self.items.iter().map(|it| it.part.into()).collect()
    }
}

fn distance_to(item: &Item, at: Vec2) -> f32 {
    match item.body {
        Body::Joint { ends: [a, b] } => Segment::new(a, b).nearest(at).distance(at),
        _ => item.middle.distance(at),
    }
}

fn is_over(item: &Item, at: Vec2, reach: f32) -> bool {
    match item.body {
        Body::Thing(_) => {
            item.bounds.inflated(0.5 * reach).contains(at) || distance_to(item, at) < reach
        }
        Body::Joint { .. } => distance_to(item, at) < reach,
        _ => distance_to(item, at) < 1.5 * reach,
    }
}

/// The nearest of what it has been offered.
struct Nearest<T> {
    best: Option<T>,
    distance: f32,
}

impl<T> Default for Nearest<T> {
    fn default() -> Self {
        Self {
            best: None,
            distance: f32::INFINITY,
        }
    }
}

impl<T> Nearest<T> {
    fn offer(&mut self, distance: f32, reach: f32, candidate: T) {
        if distance <= reach && distance < self.distance {
            (self.best, self.distance) = (Some(candidate), distance);
        }
    }
}
