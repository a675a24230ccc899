//! `[[joint]]` tables.

use k14_geom::{Pose, Vec2, greater};
use k14_world::{EntityDef, Movement, Target, World};

use super::ids::{ID, Ids};
use crate::blueprint::{DEFAULT_FREQUENCY, JointSpec, Motor, Named, StoneDef};
use crate::frame::JointKind;
use crate::kind::Kind;
use crate::kinds;
use crate::level::{CustomKind, Placement, script_for};
use crate::schema::{Fields, Format, Key};

const KIND: Key<'_> = Key::new("kind", Format::TWO);
const A: Key<'_> = Key::new("a", Format::TWO);
const B: Key<'_> = Key::new("b", Format::TWO);
const AT: Key<'_> = Key::new("at", Format::TWO);
const TO: Key<'_> = Key::new("to", Format::TWO);
const AXIS: Key<'_> = Key::new("axis", Format::TWO);
const LIMITS: Key<'_> = Key::new("limits", Format::TWO);
const MOTOR: Key<'_> = Key::new("motor", Format::TWO);
const STRENGTH: Key<'_> = Key::new("strength", Format::TWO);
const FREQUENCY: Key<'_> = Key::new("frequency", Format::TWO);
const BREAKS: Key<'_> = Key::new("breaks", Format::TWO);
const COMMON_KEYS: &[Key<'_>] = &[KIND, ID, A, B, AT, BREAKS];

/// Each kind's name, and the keys that are its own.
const KINDS: &[(&str, (JointKind, &[Key<'_>]))] = &[
    (
        "hinge",
        (JointKind::Hinge, &[LIMITS, MOTOR, STRENGTH, FREQUENCY]),
    ),
    (
        "slider",
        (
            JointKind::Slider,
            &[AXIS, LIMITS, MOTOR, STRENGTH, FREQUENCY],
        ),
    ),
    ("weld", (JointKind::Weld, &[])),
    ("rod", (JointKind::Rod, &[TO])),
    ("rope", (JointKind::Rope, &[TO, LIMITS])),
    ("spring", (JointKind::Spring, &[TO, LIMITS, FREQUENCY])),
];

const MAX_JOINTS: usize = 1000;

/// In metres.
const NEARLY_ON: f32 = 0.5;

/// What a joint may be fastened to.
pub(super) struct Holders<'a> {
    pub world: &'a World,
    pub stones: &'a [StoneDef],
    pub entities: &'a [Placement],
    pub kinds: &'a [CustomKind],
}

/// One end, as the level starts.
#[derive(Clone, Copy, Default)]
struct End {
    /// `None` for the planet, and for plain rock.
    named: Option<Named>,
    middle: Option<Vec2>,
    is_free: bool,
}

pub(super) fn read(tables: &[Fields<'_>], holders: &Holders<'_>, ids: &mut Ids) -> Vec<JointSpec> {
    if let Some(extra) = tables.get(MAX_JOINTS) {
        extra.report(KIND, "there are too many joints", "use at most 1,000");
        return Vec::new();
    }
    for (index, fields) in (0..).zip(tables) {
        ids.read(fields, Named::Joint(index));
    }
    let mut trial = None;
    let read_and_try = |fields: &Fields<'_>| {
        let spec = read_joint(fields, holders, ids)?;
        if let Err(error) = try_joint(trial.get_or_insert_with(|| holders.world.clone()), &spec) {
            let cause = format!("this joint cannot be made: {error}");
            return fields.refuse(KIND, cause, "make it shorter or the surface wider");
        }
        Some(spec)
    };
    tables.iter().filter_map(read_and_try).collect()
}

fn read_joint(fields: &Fields<'_>, holders: &Holders<'_>, ids: &Ids) -> Option<JointSpec> {
    let (kind, own_keys) = fields.require(KIND, "\"hinge\"")?.choice(KIND, KINDS)?;
    let whose = format!("a {}", fields.word(KIND)?);
    fields.allow_only(&[COMMON_KEYS, own_keys].concat(), &whose);
    let has_length = own_keys.iter().any(|key| key.name == TO.name);

    let limits = read_limits(fields, has_length);
    let speed = fields.number(MOTOR, JointSpec::SPEEDS);
    let strength = fields.number(STRENGTH, JointSpec::STRENGTHS);
    let frequency = fields.number(FREQUENCY, JointSpec::FREQUENCIES);
    let breaks = fields.number(BREAKS, JointSpec::BREAKING_FORCES);
    let axis = match kind {
        JointKind::Slider => read_axis(fields),
        _ => Some(Vec2::ZERO),
    };
    let [a, b] = read_ends(fields, holders, ids)?;
    let at = match fields.get(AT) {
        Some(_) => fields.point(AT)?,
        None => a.middle?,
    };
    let is_on_a = |point| holders.is_on(a, point);
    let (at, to) = match b.middle.filter(|_| fields.get(TO).is_none()) {
        _ if !has_length => (at, at),
        Some(middle) => (at, middle),
        // It can only mean that the thing hangs from there.
        None if fields.get(TO).is_none() && !is_on_a(at) => (a.middle?, at),
        None => (at, fields.require(TO, "[10, 8]")?.point(TO)?),
    };
    if has_length && a.is_free && !is_on_a(at) && is_on_a(to) {
        let cause = "`at` is not on `a`, and `to` is";
        return fields.refuse(AT, cause, "swap them: `at` is the end on `a`");
    }
    let to = to + holders.world.planet().wrap().shift(at, to);
    if has_length && (to - at).length() < JointSpec::LEAST_LENGTH {
        let remedy = "move `at` and `to` apart, or use a hinge";
        return fields.refuse(
            TO,
            format!("{whose} needs a length, and its ends are together"),
            remedy,
        );
    }
    Some(JointSpec {
        kind,
        ends: [a.named, b.named],
        anchors: [at, to],
        axis: axis?,
        // A default that is written out is read as if it were not, so that the level's identity is the same.
        limits: limits.filter(|&it| kind != JointKind::Rope || it != [0.0, (to - at).length()]),
        motor: Motor::of(speed, strength),
        frequency: frequency.filter(|&it| kind != JointKind::Spring || it != DEFAULT_FREQUENCY),
        breaks,
    })
}

fn read_axis(fields: &Fields<'_>) -> Option<Vec2> {
    let axis = fields.require(AXIS, "[0, 1]")?.point(AXIS)?;
    if axis.length() < 1e-6 {
        return fields.refuse(
            AXIS,
            "the axis has no direction",
            "write one such as [0, 1]",
        );
    }
    Some(axis / axis.length())
}

fn read_limits(fields: &Fields<'_>, is_length: bool) -> Option<[f32; 2]> {
    if fields.get(LIMITS).is_some() && fields.count(LIMITS) != 2 {
        let remedy = "write the lowest and the highest, such as [0, 45]";
        return fields.refuse(LIMITS, "`limits` is not two numbers", remedy);
    }
    let [low, high] = fields.point(LIMITS)?.to_array();
    if low > high {
        let remedy = format!("write the lower first: [{high}, {low}]");
        return fields.refuse(LIMITS, "the limits are the wrong way round", remedy);
    }
    if is_length && (low < 0.0 || high < JointSpec::LEAST_LENGTH) {
        let remedy = "write the shortest and the longest in metres, such as [0, 4]";
        return fields.refuse(LIMITS, "these limits are not lengths", remedy);
    }
    Some([low, high])
}

fn read_ends(fields: &Fields<'_>, holders: &Holders<'_>, ids: &Ids) -> Option<[End; 2]> {
    let end = |key| match ids.find(fields, key)? {
        Named::Joint(_) => {
            fields.refuse(key, format!("{key} is a joint"), "name a rock or an entity")
        }
        named => holders.end(named),
    };
    let a = fields.require(A, "\"plank\"").and_then(|_| end(A));
    let b = fields.get(B).map_or(Some(End::default()), |_| end(B));
    let (a, b) = a.zip(b)?;
    if a.named.is_some() && a.named == b.named {
        let remedy = "name another, or remove `b` to join it to the planet";
        return fields.refuse(B, "this joins a thing to itself", remedy);
    }
    if !(a.is_free || b.is_free) {
        let remedy = "add loose = true to the rock, or join a crate, a barrel or a free kind";
        return fields.refuse(A, "neither end of this joint is free to move", remedy);
    }
    Some([a, b])
}

impl Holders<'_> {
    /// Whether a point is on an end, or near enough to be meant to be.
    fn is_on(&self, end: End, point: Vec2) -> bool {
        let Some(middle) = end.middle else {
            return false;
        };
        let way = self.world.planet().wrap().offset(middle, point);
        let reach = match end.named {
            Some(Named::Stone(index)) => {
                let outline = &self.stones[usize::from(index)].outline;
                return outline
                    .project(outline.centroid() + way)
                    .is_some_and(|it| it.distance < NEARLY_ON);
            }
            Some(Named::Entity(index)) => {
                let script = script_for(self.kinds, self.entities[usize::from(index)].kind);
                let corners = script.iter().flat_map(|kind| &kind.outline);
                corners.fold(NEARLY_ON, |reach, corner| greater(reach, corner.length()))
            }
            _ => f32::INFINITY,
        };
        way.length() < reach + NEARLY_ON
    }

    /// `None` if what it names has a fault of its own.
    fn end(&self, named: Named) -> Option<End> {
        let (middle, is_free) = match named {
            Named::PlainRock(number) => {
                let chain = self.world.planet().rocks().get(number)?;
                let middle = k14_geom::Outline::new(chain.points()).ok()?.centroid();
                return Some(End {
                    middle: Some(middle),
                    ..End::default()
                });
            }
            Named::Stone(index) => {
                let stone = self.stones.get(usize::from(index))?;
                (
                    stone.origin + stone.outline.centroid(),
                    stone.movement() == Movement::Free,
                )
            }
            Named::Entity(index) => {
                let placement = self.entities.get(usize::from(index))?;
                let movement =
                    kinds::movement_of(placement, script_for(self.kinds, placement.kind));
                // The orb is free once it is lifted.
                (
                    placement.pose.position,
                    movement == Movement::Free || placement.kind == Kind::Orb,
                )
            }
            Named::Joint(_) => return None,
        };
        Some(End {
            named: Some(named),
            middle: Some(middle),
            is_free,
        })
    }
}

/// Adding it once, here, shows that play will be able to.
fn try_joint(trial: &mut World, spec: &JointSpec) -> Result<(), k14_world::Error> {
    let stand_in = trial.spawn(EntityDef::marker(spec.anchors[0]).movement(Movement::Free))?;
    let a = (trial.body_id(stand_in)?, Pose::from(spec.anchors[0]));
    let b = (trial.body_id(Target::Surface)?, Pose::IDENTITY);
    let result = trial.add_joint(spec.def([a, b]));
    trial.remove(stand_in);
    result.map(|_| ())
}
