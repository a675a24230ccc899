//! Where everything in a draft is, for drawing it and for pointing at it. Lengths are in metres.

use std::collections::BTreeMap;

use k14_game::{Colour, Kind, Level, Model};
use k14_geom::{Aabb, Angle, Cone, Pose, Rotation, Segment, Vec2, Wrap, vec2};

use super::draft::{Draft, Group, Part, Table};
use super::edges::{Edges, Footing};
use super::item::{Body, Item, Stuff, Thing};
use super::key::Since;
use super::rings;
use super::specimens::{specimen, usual_sky};
use super::value::{Value, to_centimetres};
use crate::kinds::look_of;

/// A step's number is drawn this far from its place, so that it hides nothing.
const STEP_OFFSET: Vec2 = vec2(0.9, 1.3);
/// A crate or a barrel that is put farther than this from the ground starts in mid-air.
const DROP: f32 = 2.0;
const CIRCLE_CORNERS: u8 = 24;
const USUAL_PROMPT_REACH: f32 = 6.0;
const USUAL_OWN_COLOUR: Colour = Colour([0xff, 0x6a, 0x7a]);
/// No number in a sound level is larger.
const LARGEST: f32 = 1e4;

pub struct Layout {
    pub draft: Draft,
    pub wrap: Wrap,
    /// From seam to seam; empty while the surface has no width.
    pub ground: Vec<Vec2>,
    /// The height at which the atmosphere ends.
    pub sky: f32,
    pub edges: Edges,
    /// In the order of their parts. A table that has no place has no item.
    pub items: Vec<Item>,
    pub ids: BTreeMap<String, Vec<Part>>,
}

impl Layout {
    pub fn of(draft: Draft) -> Self {
        let ground =
            rings::from_seam_to_seam(draft[Part::TOP].points("surface")).unwrap_or_default();
        let wrap = match ground[..] {
            [start, .., end] => Wrap::new(start.x, end.x - start.x).unwrap_or(Wrap::NONE),
            _ => Wrap::NONE,
        };
        let mut ids: BTreeMap<String, Vec<Part>> = BTreeMap::new();
        for (id, part) in draft.ids() {
            ids.entry(id).or_default().push(part);
        }
        let mut layout = Self {
            draft: draft.clone(),
            wrap,
            ground,
            sky: 0.0,
            edges: Edges::new(wrap),
            items: Vec::new(),
            ids,
        };
        layout.add_terrain(&draft);
        layout.add_entities(&draft);
        for (part, table) in draft.of(Group::Joint) {
            layout.add_joint(part, table);
        }
        for (part, _) in draft.of(Group::Wind) {
            layout.add_shape(part, Stuff::Wind);
        }
        for (part, table) in draft.of(Group::Prompt) {
            let reach = table
                .number("within")
                .unwrap_or(USUAL_PROMPT_REACH)
                .clamp(0.0, LARGEST);
            layout.add_points(part, table.point("at").as_slice(), Body::Prompt { reach });
        }
        layout.add_plan(&draft);
        layout
    }

    pub fn item(&self, part: Part) -> Option<&Item> {
        let index = self.items.binary_search_by_key(&part, |it| it.part).ok()?;
        Some(&self.items[index])
    }

    /// None, unless it is a shape.
    pub fn corners(&self, part: Part) -> &[Vec2] {
        match self.item(part).map(|it| &it.body) {
            Some(Body::Shape(_)) => self.draft[part].points(part.corners_key()),
            _ => &[],
        }
    }

    /// Everything with the id that a table gives under a key.
    pub fn named(&self, table: &Table, key: &str) -> &[Part] {
        table
            .word(key)
            .and_then(|id| self.ids.get(&id))
            .map_or(&[], Vec::as_slice)
    }

    /// The number that a door shares with whatever opens it.
    fn link_numbers(&self) -> BTreeMap<String, u16> {
        let is_a_door = |parts: &[Part]| parts.iter().any(|&it| self.draft[it].kind() == "door");
        let doors = self.ids.iter().filter(|(_, parts)| is_a_door(parts));
        doors.map(|(id, _)| id.clone()).zip(0..=u16::MAX).collect()
    }

    /// How each door looks, about the middle of its box.
    pub fn door_models(&self) -> impl Iterator<Item = (&Item, Model)> {
        let numbers = self.link_numbers();
        let doors = self
            .items
            .iter()
            .filter(|it| matches!(it.body, Body::Shape(Stuff::Door)));
        doors.map(move |door| {
            let mut model = Model::default();
            model.outline = self
                .corners(door.part)
                .iter()
                .map(|&it| it - door.bounds.center())
                .collect();
            model.link_number = self.draft[door.part]
                .word("id")
                .and_then(|id| numbers.get(&id).copied());
            (door, model)
        })
    }

    /// The key and the point for a new entity that is put here: `on` the nearest ground if that is where its kind
    /// belongs, and otherwise `at` this very point.
    pub fn place_for(&self, kind: &str, at: Vec2) -> (&'static str, Vec2) {
        let is_own = self.draft.own_kind(kind).is_some() && !Since::Two.is_in(&self.draft);
        let stands = |foot: &Footing| {
            let is_dropped = matches!(kind, "crate" | "barrel")
                && foot.point.distance(at) > DROP
                && !self.edges.is_solid(at);
            Level::stands_on_ground(if is_own { 1 } else { 2 }, kind) && !is_dropped
        };
        match self.edges.footing(at).filter(stands) {
            Some(foot) => ("on", to_centimetres(foot.point)),
            None => ("at", to_centimetres(at)),
        }
    }

    /// How a new entity of a built-in kind would be, if it were put here.
    pub fn thing_placed(&self, kind: &str, at: Vec2) -> Option<Thing> {
        let (key, point) = self.place_for(kind, at);
        self.thing(&Table::default().with(key, Value::Point(point)), kind, None)
    }

    /// All that there is to see.
    pub fn bounds(&self) -> Aabb {
        let all = self
            .items
            .iter()
            .fold(Aabb::EMPTY, |all, it| all.union(it.bounds));
        match all.is_valid() {
            true => all.union(Aabb::around(all.max.with_y(self.sky), Vec2::ZERO)),
            false => Aabb::around(Vec2::ZERO, Vec2::splat(20.0)),
        }
    }

    fn add_points(&mut self, part: Part, points: &[Vec2], body: Body) {
        if let Some(&middle) = points.first() {
            let bounds = Aabb::of_points(points.iter().copied());
            self.items.push(Item {
                part,
                middle,
                bounds,
                body,
            });
        }
    }

    fn add_shape(&mut self, part: Part, stuff: Stuff) {
        let corners = self.draft[part].points(part.corners_key());
        if !corners.is_empty() {
            let bounds = Aabb::of_points(corners.iter().copied());
            self.items.push(Item {
                part,
                middle: if stuff == Stuff::Ground {
                    bounds.center()
                } else {
                    rings::middle(corners)
                },
                bounds,
                body: Body::Shape(stuff),
            });
        }
    }

    fn add_terrain(&mut self, draft: &Draft) {
        self.add_shape(Part::TOP, Stuff::Ground);
        let ground = self.ground.windows(2).map(|it| Segment::new(it[0], it[1]));
        self.edges.add(Part::TOP, true, ground);
        for (part, rock) in draft.of(Group::Rock) {
            let (stuff, mut corners) = (Stuff::of_rock(rock), rock.points("outline").to_vec());
            self.add_shape(part, stuff);
            if rings::area(&corners) > 0.0 {
                corners.reverse();
            }
            self.edges
                .add(part, stuff.is_fixed_rock(), rings::sides(&corners));
        }
        let fixed = self
            .items
            .iter()
            .filter(|it| matches!(it.body, Body::Shape(it) if it.is_fixed_rock()));
        let highest = fixed
            .map(|it| it.bounds.max.y)
            .reduce(f32::max)
            .unwrap_or(0.0);
        self.sky = highest
            + draft[Part::TOP]
                .number("sky")
                .unwrap_or(usual_sky())
                .clamp(0.0, LARGEST);
    }

    fn add_entities(&mut self, draft: &Draft) {
        let numbers = self.link_numbers();
        let own_kinds: BTreeMap<String, Model> = (draft.of(Group::Kind))
            .filter_map(|(_, kind)| Some((kind.word("name")?, own_model(kind))))
            .collect();
        for (part, table) in draft.of(Group::Entity) {
            let name = table.kind();
            if name == "door" {
                self.add_shape(part, Stuff::Door);
            } else if let Some(mut thing) = self.thing(table, &name, own_kinds.get(&name)) {
                thing.model.link_number =
                    table.word("opens").and_then(|id| numbers.get(&id).copied());
                let half = 0.5 * look_of(thing.kind).size.unwrap_or(Vec2::ONE);
                let corners = match &thing.model.outline[..] {
                    [] => rings::rectangle(-half, half),
                    outline => outline.to_vec(),
                };
                self.items.push(Item {
                    part,
                    middle: thing.pose.position,
                    bounds: Aabb::of_points(corners.iter().map(|&it| thing.pose.to_world(it))),
                    body: Body::Thing(Box::new(thing)),
                });
            }
        }
    }

    fn thing(&self, table: &Table, name: &str, own: Option<&Model>) -> Option<Thing> {
        // An own kind with a built-in name keeps the built-in body, unless its format lacks that kind.
        let built_in = specimen(name).filter(|it| own.is_none() || it.since.is_in(&self.draft));
        let mut model = own
            .filter(|_| built_in.is_none())
            .cloned()
            .unwrap_or_default();
        model.mass = table.number("mass").or(table.number("needs"));
        let lowest = model
            .outline
            .iter()
            .fold(0.0, |height: f32, it| height.max(-it.y));
        let height = built_in.map_or(lowest, |it| it.height);

        let angle = table
            .number("angle")
            .map(|it| Rotation::from(Angle::degrees(it % 360.0)));
        let footing = table.point("on").filter(|_| !table.has("at"));
        let footing = footing.and_then(|near| self.edges.footing(near));
        let pose = match footing {
            Some(Footing { point, up, .. }) => Pose::new(
                point + up * height,
                angle.unwrap_or(Rotation::towards(-up.perp())),
            ),
            None => Pose::new(
                table.point("at").or(table.point("on"))?,
                angle.unwrap_or(Rotation::IDENTITY),
            ),
        };
        let coverage = built_in.and_then(|it| it.coverage).and_then(|usual| {
            let fov = table
                .number("sweep")
                .map_or(usual.fov(), |it| Angle::degrees(it.abs()));
            let range = table.number("range").unwrap_or(usual.range()).min(LARGEST);
            Cone::new(pose.position, Angle::of(pose.rotation.y_axis()), fov, range).ok()
        });
        let kind = built_in.map_or(own.map_or(Kind::Unknown, |_| Kind::Custom(0)), |it| it.kind);
        Some(Thing {
            kind,
            pose,
            model,
            footing,
            coverage,
        })
    }

    fn middle_of(&self, table: &Table, key: &str) -> Option<Vec2> {
        Some(self.item(*self.named(table, key).first()?)?.middle)
    }

    fn add_joint(&mut self, part: Part, table: &Table) {
        let (a, b) = (self.middle_of(table, "a"), self.middle_of(table, "b"));
        let Some(at) = table.point("at").or(a) else {
            return;
        };
        // With nothing at its far end, the thing hangs from `at`.
        let to = table
            .point("to")
            .or(b)
            .or(a)
            .filter(|_| has_length(&table.kind()));
        let ends = [
            at,
            at + to.map_or(Vec2::ZERO, |to| self.wrap.offset(at, to)),
        ];
        self.add_points(part, &ends, Body::Joint { ends });
    }

    fn add_plan(&mut self, draft: &Draft) {
        let mut firsts = BTreeMap::new();
        for item in self
            .items
            .iter()
            .filter(|it| it.part.group == Group::Entity && draft.count(Group::Plan) > 0)
        {
            firsts.entry(draft[item.part].kind()).or_insert(item.middle);
        }
        let mut marked: Vec<Vec2> = Vec::new();
        for (part, table) in draft.of(Group::Plan) {
            let place = |key| {
                let named = self.named(table, key).first().and_then(|&it| self.item(it));
                let named = named.map(|it| {
                    if it.part.group == Group::Joint {
                        it.bounds.center()
                    } else {
                        it.middle
                    }
                });
                table
                    .point(key)
                    .or(named)
                    .or_else(|| firsts.get(&table.word(key)?).copied())
            };
            let (what, to) = (place("what"), place("to"));
            let orb = firsts
                .get("orb")
                .copied()
                .filter(|_| table.kind() == "lift");
            let last = marked
                .last()
                .or(firsts.get("ship"))
                .map(|&it| it - STEP_OFFSET);
            let mut mark = what.or(to).or(orb).or(last).unwrap_or_default() + STEP_OFFSET;
            // Steps at one place stand in a row.
            for earlier in marked.iter().rev().take(8).rev() {
                if earlier.distance(mark) < STEP_OFFSET.x {
                    mark.x = earlier.x + STEP_OFFSET.y;
                }
            }
            marked.push(mark);
            self.add_points(part, &[mark], Body::Step { what, to });
        }
    }
}

/// Whether a kind of joint has two ends apart.
pub fn has_length(kind: &str) -> bool {
    matches!(kind, "rod" | "rope" | "spring")
}

fn own_model(kind: &Table) -> Model {
    let mut model = Model::default();
    model.outline = match (kind.number("radius"), kind.get("outline")) {
        (Some(radius), _) => (0..CIRCLE_CORNERS)
            .map(|corner| Angle::FULL_TURN * (f32::from(corner) / f32::from(CIRCLE_CORNERS)))
            .map(|angle| angle.direction() * radius.clamp(0.02, 100.0))
            .collect(),
        (None, Some(Value::Points(corners))) => corners.clone(),
        _ => Vec::new(),
    };
    model.look = kind.word("look").and_then(|it| Some(specimen(&it)?.kind));
    model.colour = kind
        .text("colour")
        .and_then(Colour::parse)
        .or(Some(USUAL_OWN_COLOUR));
    model
}
