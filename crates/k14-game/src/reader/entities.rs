//! `[[entity]]` tables. What is particular to a kind comes from its [`KindDef`].

use std::collections::BTreeMap;

use k14_geom::{Angle, Pose, Rotation, Vec2, greater};
use k14_world::{Movement, World};

use super::ids::{self, Ids};
use super::parameters::read_overrides;
use crate::blueprint::{Named, StoneDef, Support};
use crate::kind::Kind;
use crate::kinds::{self, ID, KindDef, Placing, Site};
use crate::level::{CustomKind, Links, Placement, own_kinds, script_for};
use crate::schema::{Document, Fields, Format, Key};

const KIND: Key<'_> = Key::new("kind", Format::ONE);
const AT: Key<'_> = Key::new("at", Format::ONE);
const ON: Key<'_> = Key::new("on", Format::ONE);
const ANGLE: Key<'_> = Key::new("angle", Format::ONE);

const MAX_CARGO: usize = 1000;
/// A point this near to a stone's edge, in metres, is on it. So a stone that lies flush with the ground is stood on.
const ON_EDGE: f32 = 0.002;
/// A place to stand on a stone has at least this much air above it, in metres.
const HEADROOM: f32 = 0.05;

/// What entities are placed on.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub world: &'a World,
    pub stones: &'a [StoneDef],
}

/// An entity's table, with what must be known of every entity before any is placed.
struct Entry<'a> {
    fields: &'a Fields<'a>,
    kind: Kind,
    /// `None` for one of the level's own kinds.
    def: Option<&'static KindDef>,
    /// What other entities call it.
    id: Option<String>,
}

/// How many entities of each kind, by name, are in each square metre.
type Census = BTreeMap<(&'static str, [i32; 2]), usize>;

/// An entity with a fault is kept as far as it could be read, so that the rest keep their indices.
pub(super) fn read(
    document: &Document<'_>,
    tables: &[Fields<'_>],
    ground: Option<Ground<'_>>,
    custom_kinds: &[CustomKind],
    ids: &mut Ids,
) -> (Vec<Placement>, Links) {
    let entries: Vec<Entry<'_>> = tables
        .iter()
        .filter_map(|fields| read_entry(fields, custom_kinds))
        .collect();
    for def in kinds::ALL.iter().filter(|def| def.is_unique) {
        require_one(document, &entries, def);
    }
    let mut cargo = entries
        .iter()
        .filter(|it| matches!(it.kind, Kind::Crate | Kind::Barrel));
    if let Some(extra) = cargo.nth(MAX_CARGO) {
        extra.fields.report(
            KIND,
            "there are too many crates and barrels",
            "use at most 1,000",
        );
    }
    let mut site = Site {
        trial: ground.map(|it| it.world.clone()),
        links: Links::new(entries.iter().filter_map(|entry| entry.id.clone())),
    };
    let mut census = Census::new();
    let place = |(index, entry): (u16, &Entry<'_>)| {
        let script = script_for(custom_kinds, entry.kind);
        let mut placement = Placement::new(entry.kind, Pose::IDENTITY);
        read_keys(entry, script, &mut placement);
        if let Some(height) = standing_height(entry, script)
            && let Some((pose, support)) = read_pose(entry, ground, height)
        {
            placement.pose = pose;
            placement.support = support;
            check_crowding(entry, pose, &mut census);
        }
        placement.link = entry.id.clone().unwrap_or_default();
        placement.is_named = read_id(entry, index, &entries, ids);
        if let Some(def) = entry.def {
            (def.read)(entry.fields, &mut site, &mut placement);
        }
        placement.link_id = site.links.find(&placement.link).unwrap_or_default();
        placement
    };
    let placements = (0..).zip(&entries).map(place).collect();
    (placements, site.links)
}

/// Returns whether it has one.
fn read_id(entry: &Entry<'_>, index: u16, entries: &[Entry<'_>], ids: &mut Ids) -> bool {
    let Some(door) = &entry.id else {
        return ids.read(entry.fields, Named::Entity(index));
    };
    match *ids.0.entry(door.clone()).or_insert(Named::Entity(index)) {
        Named::Entity(first) if entries[usize::from(first)].id.is_some() => {}
        _ => ids::report_taken(entry.fields, door),
    }
    true
}

fn read_entry<'a>(fields: &'a Fields<'a>, custom_kinds: &[CustomKind]) -> Option<Entry<'a>> {
    let kind = read_kind(fields, custom_kinds)?;
    let def = kinds::def_of(kind);
    let id = def
        .filter(|def| def.needs_id)
        .and_then(|_| fields.require(ID, "\"gate\"")?.word(ID));
    Some(Entry {
        fields,
        kind,
        def,
        id,
    })
}

fn read_kind(fields: &Fields<'_>, custom_kinds: &[CustomKind]) -> Option<Kind> {
    let name = fields.require(KIND, "\"turret\"")?.word(KIND)?;
    let known = kinds::in_format(fields.format)
        .filter(|def| def.placing != Placing::Never)
        .map(|def| (def.name, def.kind))
        .chain(own_kinds(custom_kinds));
    if let Some((_, kind)) = known.clone().find(|(known, _)| *known == name) {
        return Some(kind);
    }
    if fields.document.has_too_many_faults() {
        return None;
    }
    let remedy = kinds::remedy_for(&name, fields.format, known.map(|(known, _)| known));
    fields.refuse(KIND, format!("there is no kind `{name:.40}`"), remedy)
}

fn require_one(document: &Document<'_>, entries: &[Entry<'_>], def: &KindDef) {
    let name = def.name;
    let mut found = entries.iter().filter(|entry| entry.kind == def.kind);
    if found.next().is_none() {
        document.report(
            Document::START,
            format!("the level has no {name}"),
            format!("add an [[entity]] with kind = \"{name}\""),
        );
    }
    for extra in found {
        let cause = format!("this is a second {name}");
        extra.fields.report(KIND, cause, "a level has exactly one");
    }
}

/// Checks that the keys suit the kind, and reads its numbers and its script's parameters.
fn read_keys(entry: &Entry<'_>, script: Option<&CustomKind>, placement: &mut Placement) {
    let mut known = Vec::new();
    if standing_height(entry, script).is_some() {
        known.extend([AT, ON, ANGLE]);
    }
    if let Some(def) = entry.def {
        known.extend(def.needs_id.then_some(ID));
        known.extend(def.keys);
        for number in def.numbers {
            known.push(number.key);
            let value = entry.fields.number(number.key, number.range.clone());
            if let Some(value) = value.filter(|&it| Some(it) != number.default) {
                placement.numbers.insert(number.key.name, value);
            }
        }
    }
    known.extend([KIND, ids::ID]);
    if let Some(script) = script {
        known.extend(script.parameters.keys().map(|name| Key::own(name)));
        placement.parameters = read_overrides(entry.fields, &script.parameters);
    }
    entry.fields.allow_only(&known, "this kind of entity");
}

/// How high its centre stands above the ground, in metres; `None` if it takes no `at` or `on`.
fn standing_height(entry: &Entry<'_>, script: Option<&CustomKind>) -> Option<f32> {
    match entry.def.map(|def| def.placing) {
        Some(Placing::Standing(height) | Placing::Hovering(height)) => Some(height),
        Some(Placing::ByItsOwnKeys | Placing::Never) => None,
        None => {
            let corners = script?.outline.iter();
            Some(corners.fold(0.0, |height, corner| greater(height, -corner.y)))
        }
    }
}

fn read_pose(
    entry: &Entry<'_>,
    ground: Option<Ground<'_>>,
    height: f32,
) -> Option<(Pose, Option<Support>)> {
    let fields = entry.fields;
    let angle = fields.number(ANGLE, -3600.0..=3600.0).map(Angle::degrees);
    match (fields.get(AT), fields.get(ON)) {
        (Some(_), Some(_)) => fields.refuse(
            ON,
            "this has both `at` and `on`",
            "keep `at` to place it freely, or `on` to stand it on the ground",
        ),
        (None, None) => fields.refuse(
            KIND,
            "this has no place",
            "add `at = [x, y]`, or `on = [x, y]` to stand it on the ground",
        ),
        (Some(_), None) => {
            let at = fields.point(AT)?;
            // A level's own kind may be set into a stone, as a part of a machine.
            let is_in_stone = entry.def.is_some() && ground?.is_in_stone(at);
            if ground?.world.planet().is_solid(at) || is_in_stone {
                fields.report(
                    AT,
                    format!("{at} is inside rock"),
                    "move it into the open, or use `on` to stand it on the ground",
                );
            }
            Some((Pose::new(at, angle.unwrap_or_default()), None))
        }
        (None, Some(_)) => {
            let near = fields.point(ON)?;
            let (foot, up, support) = ground?.footing(near)?;
            let rotation = angle.map_or(Rotation::towards(-up.perp()), Rotation::from);
            Some((Pose::new(foot + up * height, rotation), support))
        }
    }
}

impl Ground<'_> {
    /// A point in a stone's own frame.
    fn in_frame_of(self, stone: &StoneDef, point: Vec2) -> Vec2 {
        let middle = stone.origin + stone.outline.bounds().center();
        point + self.world.planet().wrap().shift(middle, point) - stone.origin
    }

    fn is_in_stone(self, point: Vec2) -> bool {
        let mut bodies = self
            .stones
            .iter()
            .filter(|it| it.movement() != Movement::Fixed);
        bodies.any(|stone| {
            let local = self.in_frame_of(stone, point);
            stone.outline.bounds().contains(local) && stone.outline.contains(local)
        })
    }

    /// The nearest place to stand, the way up from it, and the stone that it is on.
    fn footing(self, near: Vec2) -> Option<(Vec2, Vec2, Option<Support>)> {
        let planet = self.world.planet();
        let footing = planet.footing(near)?;
        let mut best = (footing.point, footing.up, None);
        let mut reach = planet.wrap().offset(near, footing.point).length();
        for (index, stone) in (0..).zip(self.stones) {
            let support = |foot| Some(Support { stone: index, foot });
            if stone.movement() == Movement::Fixed {
                // It is part of the terrain, so the footing may be on it already.
                if best.2.is_none()
                    && let Some((foot, ..)) = self.edge_within(stone, footing.point, ON_EDGE)
                {
                    best.2 = support(foot);
                }
            } else if let Some((foot, up, distance)) = self.edge_within(stone, near, reach + ON_EDGE)
                // The underside of a rock that rests on the ground is no place to stand.
                && !planet.is_solid(stone.origin + foot + up * HEADROOM)
            {
                reach = distance - ON_EDGE;
                best = (stone.origin + foot, up, support(foot));
            }
        }
        Some(best)
    }

    /// The nearest point of a stone's edge in its own frame, the way out there, and how far off that is.
    fn edge_within(self, stone: &StoneDef, point: Vec2, reach: f32) -> Option<(Vec2, Vec2, f32)> {
        let local = self.in_frame_of(stone, point);
        if !stone.outline.bounds().inflated(reach).contains(local) {
            return None;
        }
        let found = stone.outline.project(local)?;
        let distance = found.distance.abs();
        (distance < reach).then_some((found.point, found.normal, distance))
    }
}

fn check_crowding(entry: &Entry<'_>, pose: Pose, census: &mut Census) {
    let Some(def) = entry.def else { return };
    let Some(most) = def.most_per_square_metre else {
        return;
    };
    let square = pose.position.to_array().map(|metres| metres.floor() as i32);
    let count = census.entry((def.name, square)).or_default();
    *count += 1;
    // A heap is one fault, however high.
    if *count == most + 1 {
        let cause = format!("too many {}s are on top of each other here", def.name);
        entry.fields.report(KIND, cause, "spread them out");
    }
}
