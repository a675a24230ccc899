//! `[[entity]]` tables.

use std::collections::{BTreeMap, BTreeSet};

use k14_geom::{Aabb, Angle, Pose, Rotation, Vec2, greater};
use k14_world::{EntityDef, Planet, World};

use super::fields::Fields;
use super::kinds::read_parameter;
use super::{CustomKind, LaserTiming, Placement, nearest_word};
use crate::{Kind, Ticks};

/// How high the centres of things that do not touch the ground stand, in metres.
const ORB_HEIGHT: f32 = 1.0;
const HOVER_HEIGHT: f32 = 3.0;
/// In one square metre. Each one's beam is tested against all the others.
const MAX_LASERS_TOGETHER: usize = 32;

pub(super) fn read(
    top: &Fields<'_>,
    tables: &[Fields<'_>],
    world: Option<&World>,
    kinds: &[CustomKind],
) -> Vec<Placement> {
    let named: Vec<(&Fields<'_>, Kind)> = tables
        .iter()
        .filter_map(|fields| Some((fields, read_kind(fields, kinds)?)))
        .collect();
    for (kind, name) in [(Kind::Ship, "ship"), (Kind::Orb, "orb")] {
        let mut all = named.iter().filter(|(_, found)| *found == kind);
        if all.next().is_none() {
            top.faults.add::<()>(
                0..0,
                format!("the level has no {name}"),
                format!("add an [[entity]] with kind = \"{name}\""),
            );
        }
        all.for_each(|(extra, _)| {
            _ = extra.refuse::<()>(
                "kind",
                format!("this is a second {name}"),
                "a level has exactly one",
            )
        });
    }
    let doors = named.iter().filter(|(_, kind)| *kind == Kind::Door);
    let doors: BTreeSet<String> = doors
        .filter_map(|(fields, _)| fields.require("id", "\"gate\"")?.word("id"))
        .collect();
    let (mut trial, mut lasers) = (world.cloned(), BTreeMap::new());
    let place = |&(fields, kind): &(&Fields<'_>, Kind)| {
        let custom = match kind {
            Kind::Custom(index) => kinds.get(usize::from(index)),
            _ => kinds
                .iter()
                .find(|custom| Kind::built_in(&custom.name) == Some(kind)),
        };
        let mut placement = Placement::new(kind, Pose::IDENTITY);
        read_keys(fields, custom, &mut placement);
        match kind {
            Kind::Door => return read_door(fields, trial.as_mut(), placement),
            Kind::Laser => placement.laser = read_laser(fields),
            Kind::Switch => placement.link = read_opens(fields, &doors).unwrap_or_default(),
            _ => {}
        }
        let height = match (kind, custom) {
            (Kind::Orb, _) => ORB_HEIGHT,
            (Kind::Custom(_), Some(custom)) => custom
                .outline
                .iter()
                .fold(0.0, |height, corner| greater(height, -corner.y)),
            _ => kind.size().map_or(HOVER_HEIGHT, |size| 0.5 * size.y),
        };
        let pose = read_pose(fields, world.map(World::planet), height)?;
        if kind == Kind::Laser {
            let count = lasers
                .entry(pose.position.to_array().map(|metres| metres.floor() as i32))
                .or_insert(0);
            *count += 1;
            if *count == MAX_LASERS_TOGETHER + 1 {
                return fields.refuse(
                    "kind",
                    "too many lasers are on top of each other here",
                    "spread them out",
                );
            }
        }
        Some(Placement { pose, ..placement })
    };
    named
        .iter()
        .take_while(|_| !top.faults.is_full())
        .filter_map(place)
        .collect()
}

fn read_kind(fields: &Fields<'_>, kinds: &[CustomKind]) -> Option<Kind> {
    let name = fields.require("kind", "\"turret\"")?.word("kind")?;
    let placeable = Kind::NAMED
        .into_iter()
        .filter(|(_, kind)| !matches!(kind, Kind::Bullet | Kind::Tractor));
    let custom = (0..)
        .zip(kinds)
        .filter(|(_, kind)| Kind::built_in(&kind.name).is_none());
    let all =
        placeable.chain(custom.map(|(index, kind)| (kind.name.as_str(), Kind::Custom(index))));
    let found = all
        .clone()
        .find(|(known, _)| *known == name)
        .map(|(_, kind)| kind);
    found.or_else(|| {
        fields.refuse(
            "kind",
            format!("there is no kind `{name:.40}`"),
            nearest_word(&name, all.map(|(known, _)| known)),
        )
    })
}

/// Checks that the keys suit the kind, and reads those that are its script's parameters.
fn read_keys(fields: &Fields<'_>, custom: Option<&CustomKind>, placement: &mut Placement) {
    let own: &[&str] = match placement.kind {
        Kind::Door => &["id", "outline", "slide"],
        Kind::Switch => &["at", "on", "angle", "opens"],
        Kind::Laser => &[
            "at",
            "on",
            "angle",
            "on_for",
            "off_for",
            "delay",
            "sweep",
            "sweep_time",
        ],
        _ => &["at", "on", "angle"],
    };
    let parameters = custom.iter().flat_map(|custom| custom.parameters.keys());
    let known: Vec<&str> = own
        .iter()
        .copied()
        .chain(["kind"])
        .chain(parameters.clone().map(String::as_str))
        .collect();
    fields.allow_only(&known, "this kind of entity");
    placement.parameters = parameters
        .filter_map(|name| Some((name.clone(), read_parameter(fields, name)?)))
        .collect();
}

fn read_pose(fields: &Fields<'_>, planet: Option<&Planet>, height: f32) -> Option<Pose> {
    let angle = fields.number("angle", -3600.0..=3600.0).map(Angle::degrees);
    match (fields.get("at"), fields.get("on")) {
        (Some(_), Some(_)) => fields.refuse(
            "on",
            "this has both `at` and `on`",
            "keep `at` to place it freely, or `on` to stand it on the ground",
        ),
        (None, None) => fields.refuse(
            "kind",
            "this has no place",
            "add `at = [x, y]`, or `on = [x, y]` to stand it on the ground",
        ),
        (Some(_), None) => match fields.point("at")? {
            at if planet?.is_solid(at) => fields.refuse(
                "at",
                format!("{at} is inside rock"),
                "move it into the open, or use `on` to stand it on the ground",
            ),
            at => Some(Pose::new(at, angle.unwrap_or_default())),
        },
        (None, Some(_)) => {
            let footing = fields.point("on").and_then(|near| planet?.footing(near))?;
            Some(Pose::new(
                footing.point + footing.up * height,
                angle.map_or(Rotation::towards(-footing.up.perp()), Rotation::from),
            ))
        }
    }
}

fn read_door(
    fields: &Fields<'_>,
    trial: Option<&mut World>,
    placement: Placement,
) -> Option<Placement> {
    let slide = fields
        .require("slide", "[-6, 0]")
        .and_then(|fields| fields.point("slide"));
    let (outline, middle) = fields.outline("outline", |points| {
        Aabb::of_points(points.iter().copied()).center()
    })?;
    if let Err(error) = trial?.spawn(EntityDef::outline(&outline, middle)) {
        return fields.refuse(
            "outline",
            format!("the door is too large: {error}"),
            "make it smaller or the surface wider",
        );
    }
    let link = fields.get("id").and_then(|id| {
        id.get_ref()
            .as_str()
            .or(id.get_ref().as_integer().map(|whole| whole.as_str()))
    })?;
    Some(Placement {
        pose: Pose::from(middle),
        outline: Some(outline),
        slide: slide?,
        link: super::printable(link.trim()).to_lowercase(),
        ..placement
    })
}

fn read_opens(fields: &Fields<'_>, doors: &BTreeSet<String>) -> Option<String> {
    let door = fields.require("opens", "\"gate\"")?.word("opens")?;
    if doors.contains(&door) {
        return Some(door);
    }
    let remedy = if doors.is_empty() {
        "add a door with that id".into()
    } else {
        nearest_word(&door, doors.iter().map(String::as_str))
    };
    fields.refuse("opens", format!("no door has the id `{door:.40}`"), remedy)
}

fn read_laser(fields: &Fields<'_>) -> LaserTiming {
    let time = |key: &str, least: f32| fields.number(key, least..=3600.0).map(Ticks::from_seconds);
    let (on_for, off_for) = (time("on_for", 0.02), time("off_for", 0.0));
    LaserTiming {
        on_for: on_for.or(off_for).unwrap_or(Ticks(1)),
        off_for: off_for.or(on_for).unwrap_or(Ticks(0)),
        delay: time("delay", 0.0).unwrap_or_default(),
        sweep: Angle::degrees(fields.number("sweep", -360.0..=360.0).unwrap_or(0.0)),
        sweep_time: time("sweep_time", 0.1).unwrap_or(Ticks::from_seconds(6.0)),
    }
}

impl Placement {
    /// For a laser, the two ends of its sweep as unit vectors in the world.
    pub fn sweep_limits(&self) -> [Vec2; 2] {
        [-0.5, 0.5].map(|side| {
            self.pose
                .rotation
                .apply((self.laser.sweep * side).direction().perp())
        })
    }
}
