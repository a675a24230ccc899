//! `[[entity]]` tables. What is particular to a kind comes from its [`KindDef`].

use std::collections::BTreeMap;

use k14_geom::{Angle, Pose, Rotation, greater};
use k14_world::{Planet, World};

use super::custom_kinds::read_parameter;
use crate::kind::Kind;
use crate::kinds::{self, ID, KindDef, Placing, Site};
use crate::level::{CustomKind, Links, Placement, own_kinds, script_for};
use crate::schema::{Document, Fields, Format, Key};

const KIND: Key<'_> = Key::new("kind", Format::ONE);
const AT: Key<'_> = Key::new("at", Format::ONE);
const ON: Key<'_> = Key::new("on", Format::ONE);
const ANGLE: Key<'_> = Key::new("angle", Format::ONE);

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
    world: Option<&World>,
    custom_kinds: &[CustomKind],
) -> (Vec<Placement>, Links) {
    let entries: Vec<Entry<'_>> = tables
        .iter()
        .filter_map(|fields| read_entry(fields, custom_kinds))
        .collect();
    for def in kinds::ALL.iter().filter(|def| def.is_unique) {
        require_one(document, &entries, def);
    }
    let mut site = Site {
        trial: world.cloned(),
        links: Links::new(entries.iter().filter_map(|entry| entry.id.clone())),
    };
    let mut census = Census::new();
    let place = |entry: &Entry<'_>| {
        let script = script_for(custom_kinds, entry.kind);
        let mut placement = Placement::new(entry.kind, Pose::IDENTITY);
        read_keys(entry, script, &mut placement);
        if let Some(height) = standing_height(entry, script)
            && let Some(pose) = read_pose(entry.fields, world.map(World::planet), height)
        {
            placement.pose = pose;
            check_crowding(entry, pose, &mut census);
        }
        placement.link = entry.id.clone().unwrap_or_default();
        if let Some(def) = entry.def {
            (def.read)(entry.fields, &mut site, &mut placement);
        }
        placement.link_id = site.links.find(&placement.link).unwrap_or_default();
        placement
    };
    let placements = entries.iter().map(place).collect();
    (placements, site.links)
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
            if let Some(value) = entry.fields.number(number.key, number.range.clone()) {
                placement.numbers.insert(number.key.name, value);
            }
        }
    }
    known.push(KIND);
    for name in script.iter().flat_map(|script| script.parameters.keys()) {
        known.push(Key::own(name));
        if let Some(value) = read_parameter(entry.fields, name) {
            placement.parameters.insert(name.clone(), value);
        }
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

fn read_pose(fields: &Fields<'_>, planet: Option<&Planet>, height: f32) -> Option<Pose> {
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
            if planet?.is_solid(at) {
                fields.report(
                    AT,
                    format!("{at} is inside rock"),
                    "move it into the open, or use `on` to stand it on the ground",
                );
            }
            Some(Pose::new(at, angle.unwrap_or_default()))
        }
        (None, Some(_)) => {
            let near = fields.point(ON)?;
            let footing = planet?.footing(near)?;
            let upright = Rotation::towards(-footing.up.perp());
            let rotation = angle.map_or(upright, Rotation::from);
            Some(Pose::new(footing.point + footing.up * height, rotation))
        }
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
