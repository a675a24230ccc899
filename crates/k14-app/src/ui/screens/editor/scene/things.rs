//! Entities, and what their guns cover.

use std::collections::BTreeSet;

use k14_game::{Appearance, Kind, Model};
use k14_geom::{Aabb, Angle, Cone, Pose, Segment, Vec2, visibility_polygon};

use super::painter::Painter;
use crate::canvas::{Canvas, Ink};
use crate::editor::{Body, Item, Part, Stuff, Thing, rings};
use crate::kinds::{Badge, Figure, MapSpot, draw_borrowed, look_of, orb};

/// Things are drawn as on the map when a metre is fewer units of the sheet than this, or when more than this many
/// are in view; and as plain dots when more than that many are.
const LEAST_ZOOM: f32 = 7.0;
const MOST_DRAWN: usize = 120;
const MOST_MARKED: usize = 400;
/// A door that is fewer units of the sheet across is plain.
const SMALLEST_STRIPED: f32 = 20.0;
/// What the selected guns cover is always shown. The others' is, nearest first, until there are this many or this
/// many edges have been looked at.
const MOST_COVERED: usize = 24;
const MOST_WALLS: usize = 4000;

fn figure(model: &Model) -> Figure<'_> {
    Figure {
        appearance: Appearance::default(),
        model: Some(model),
        seconds: 0.0,
    }
}

fn thing_of(item: &Item) -> Option<&Thing> {
    match &item.body {
        Body::Thing(thing) => Some(thing),
        _ => None,
    }
}

impl Painter<'_> {
    pub fn draw_coverage(&self, canvas: &mut Canvas, selected: &BTreeSet<Part>) {
        let armed = self
            .layout
            .items
            .iter()
            .filter_map(|item| Some((item, thing_of(item)?, thing_of(item)?.coverage?)));
        let mut armed =
            Vec::from_iter(armed.filter(|(.., cone)| self.laps(cone.bounds()).next().is_some()));
        let distance = |item: &Item| {
            self.layout
                .wrap
                .offset(self.view.center(), item.middle)
                .length()
                .to_bits()
        };
        armed.sort_by_cached_key(|(item, ..)| (!selected.contains(&item.part), distance(item)));
        let mut walls_seen = 0;
        for (item, thing, cone) in armed.into_iter().take(MOST_COVERED) {
            if walls_seen > MOST_WALLS {
                break;
            }
            let mut walls = self.layout.edges.touching(cone.bounds());
            for door in self
                .layout
                .items
                .iter()
                .filter(|it| matches!(it.body, Body::Shape(Stuff::Door)))
            {
                let lap = self.layout.wrap.shift(cone.apex(), door.middle);
                if door.bounds.translated(lap).overlaps(cone.bounds()) {
                    let sides =
                        rings::sides(self.layout.corners(door.part)).filter(|it| it.a != it.b);
                    walls.extend(sides.map(|it| Segment::new(it.a + lap, it.b + lap)));
                }
            }
            walls_seen += walls.len();
            self.draw_cone(canvas, thing, &cone, &walls, selected.contains(&item.part));
        }
    }

    fn draw_cone(
        &self,
        canvas: &mut Canvas,
        thing: &Thing,
        cone: &Cone,
        walls: &[Segment],
        is_selected: bool,
    ) {
        let look = look_of(thing.kind);
        let seen = visibility_polygon(cone, walls, 0.3 * self.unit).unwrap_or_default();
        let aim = Segment::new(
            cone.apex(),
            cone.apex() + thing.pose.rotation.y_axis() * cone.range(),
        );
        self.each_lap(canvas, cone.bounds(), |canvas| {
            canvas.add_loop(seen.iter().copied());
            if is_selected {
                canvas.fill_and_keep(look.coverage_ink);
            }
            canvas.fill(look.coverage_ink);
            if let Some(ink) = look.aim_ink {
                let hits = walls.iter().filter_map(|wall| wall.intersection(aim));
                let end = hits
                    .min_by_key(|hit| hit.distance(aim.a).to_bits())
                    .unwrap_or(aim.b);
                canvas.add_bar(aim.a, end, [1.6 * self.unit; 2]).fill(ink);
            }
        });
    }

    pub fn draw_things(&self, canvas: &mut Canvas) {
        for (door, model) in self.layout.door_models() {
            let is_small = door.bounds.size().max_element() < SMALLEST_STRIPED * self.unit;
            for lap in self.laps(door.bounds) {
                if is_small {
                    let corners = self.layout.corners(door.part).iter().map(|&it| it + lap);
                    canvas.add_loop(corners).fill(Badge::of(Some(&model)).ink());
                    continue;
                }
                canvas.at(Pose::from(door.bounds.center() + lap), |canvas| {
                    (look_of(Kind::Door).draw)(canvas, &figure(&model))
                });
            }
        }
        let things = Vec::from_iter(
            self.in_view(1.0)
                .filter_map(|(item, lap)| Some((thing_of(item)?, lap))),
        );
        let is_close = self.unit * LEAST_ZOOM < 1.0 && things.len() <= MOST_DRAWN;
        for &(thing, lap) in &things {
            let is_vital = matches!(thing.kind, Kind::Ship | Kind::Orb);
            if is_close {
                self.draw_thing(canvas, thing, lap);
            } else if is_vital || things.len() <= MOST_MARKED {
                self.draw_mark(canvas, thing, lap);
            } else {
                self.draw_dot(canvas, thing, lap);
            }
        }
    }

    pub fn draw_thing(&self, canvas: &mut Canvas, thing: &Thing, lap: Vec2) {
        let figure = figure(&thing.model);
        let is_unseen = matches!(thing.kind, Kind::Custom(_))
            && thing.model.outline.is_empty()
            && thing.model.look.is_none();
        canvas.at(thing.pose.translated(lap), |canvas| {
            if thing.kind == Kind::Orb && thing.footing.is_some() {
                orb::draw_pedestal(canvas);
            }
            match thing.model.look {
                _ if is_unseen => {
                    let corners =
                        (0..4u8).map(|it| Angle::degrees(90.0 * f32::from(it)).direction() * 0.5);
                    canvas
                        .add_loop(corners)
                        .stroke(0.08, thing.model.colour.map_or(Ink::GREY, Ink::from));
                }
                Some(kind) => draw_borrowed(canvas, look_of(kind), &figure),
                None => (look_of(thing.kind).draw)(canvas, &figure),
            }
        });
    }

    fn draw_mark(&self, canvas: &mut Canvas, thing: &Thing, lap: Vec2) {
        // Not every kind has a mark, and here each must be seen.
        self.draw_dot(canvas, thing, lap);
        let spot = MapSpot {
            figure: &figure(&thing.model),
            at: thing.pose.position + lap,
            angle: thing.pose.rotation.angle(),
            dot: 2.6 * self.unit,
            view: self.view,
            number: None,
        };
        (look_of(thing.kind).mark)(canvas, spot);
    }

    fn draw_dot(&self, canvas: &mut Canvas, thing: &Thing, lap: Vec2) {
        let ink = match thing.kind {
            Kind::Turret | Kind::Laser | Kind::Drone | Kind::Barrel => Ink::RED,
            Kind::Fuel | Kind::Pad | Kind::Checkpoint => Ink::GREEN,
            _ => Ink::WHITE,
        };
        canvas.fill_box(
            Aabb::around(thing.pose.position + lap, Vec2::splat(1.6 * self.unit)),
            ink,
        );
    }
}
