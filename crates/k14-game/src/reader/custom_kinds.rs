//! `[[kind]]` tables: entities that a level defines with a script.

use std::collections::BTreeMap;

use k14_geom::{Angle, Pose, Shape, Vec2};
use k14_world::{Categories, EntityDef, Movement, World};

use super::parameters;
use crate::kind::{Kind, category};
use crate::kinds;
use crate::level::{CustomKind, Level, ScriptFiles};
use crate::palette::Colour;
use crate::program::{Flaw, Origin, Parameters, Program};
use crate::schema::{Fields, Format, Key};
use crate::text::is_inside_folder;

const MAX_KINDS: usize = 256;
const MAX_CORNERS: usize = 64;
/// Masks are read as `f32`s, which hold whole numbers exactly up to 24 bits.
const MAX_MASK: f32 = 16_777_215.0;
/// A circle is drawn as a polygon with a corner this many degrees from the last.
const DEGREES_PER_CORNER: u16 = 15;
const DEFAULT_COLOUR: Colour = Colour([0xff, 0x6a, 0x7a]);

const NAME: Key<'_> = Key::new("name", Format::ONE);
const SCRIPT: Key<'_> = Key::new("script", Format::ONE);
const SOURCE: Key<'_> = Key::new("source", Format::ONE);
const PARAMETERS: Key<'_> = Key::new("parameters", Format::ONE);
const SCRIPT_KEYS: &[Key<'_>] = &[NAME, SCRIPT, SOURCE, PARAMETERS];

const RADIUS: Key<'_> = Key::new("radius", Format::ONE);
const OUTLINE: Key<'_> = Key::new("outline", Format::ONE);
const CATEGORY: Key<'_> = Key::new("category", Format::ONE);
const MASK: Key<'_> = Key::new("mask", Format::ONE);
const MOVEMENT: Key<'_> = Key::new("movement", Format::ONE);
const SOLID: Key<'_> = Key::new("solid", Format::ONE);
const MASS: Key<'_> = Key::new("mass", Format::ONE);
const GRAVITY_SCALE: Key<'_> = Key::new("gravity_scale", Format::ONE);
/// Fingerprints take these in this order.
const BODY_KEYS: &[Key<'_>] = &[
    RADIUS,
    OUTLINE,
    CATEGORY,
    MASK,
    MOVEMENT,
    SOLID,
    MASS,
    GRAVITY_SCALE,
];

const LOOK: Key<'_> = Key::new("look", Format::ONE);
const COLOUR: Key<'_> = Key::new("colour", Format::ONE);
const LOOK_KEYS: &[Key<'_>] = &[LOOK, COLOUR];

const MOVEMENTS: &[(&str, Movement)] = &[
    ("fixed", Movement::Fixed),
    ("driven", Movement::Driven),
    ("free", Movement::Free),
];

/// What physics engines call them.
const ENGINE_MOVEMENTS: [(&str, &str); 3] = [
    ("static", "`fixed`"),
    (
        "kinematic",
        "`driven`, which goes at the velocity that its script sets",
    ),
    ("dynamic", "`free`, which has mass and falls"),
];

/// Gives a script file's text, or the reason that it cannot.
pub(crate) type ReadScript<'a> = &'a mut dyn FnMut(&str) -> Result<String, String>;

/// The level's script files, each read and compiled once however many kinds name it.
pub(super) struct Scripts<'a> {
    read: ReadScript<'a>,
    pub files: ScriptFiles,
    compiled: BTreeMap<String, Result<Program, Flaw>>,
}

impl<'a> Scripts<'a> {
    pub fn new(read: ReadScript<'a>) -> Self {
        Self {
            read,
            files: ScriptFiles::new(),
            compiled: BTreeMap::new(),
        }
    }

    /// Reads the file that `fields` names as `name`.
    fn load(&mut self, fields: &Fields<'_>, name: &str) -> Option<()> {
        if !is_inside_folder(name) {
            return fields.refuse(
                SCRIPT,
                "a script must be inside the level's own folder",
                "move it there, and name it without `..` or a leading `/`",
            );
        }
        if !self.files.contains_key(name) {
            let source = match (self.read)(name) {
                Ok(source) => source,
                Err(why) => {
                    let cause = format!("cannot read `{name}`: {why}");
                    return fields.refuse(SCRIPT, cause, "put the script beside the level");
                }
            };
            let loaded: usize = self.files.values().map(String::len).sum();
            if loaded + source.len() > Level::MAX_BYTES {
                let cause = "the scripts come to more than 4 MiB";
                return fields.refuse(SCRIPT, cause, "make them smaller");
            }
            self.files.insert(name.into(), source);
        }
        Some(())
    }
}

pub(super) fn read(
    tables: &[Fields<'_>],
    world: Option<&World>,
    scripts: &mut Scripts<'_>,
) -> Vec<CustomKind> {
    if let Some(extra) = tables.get(MAX_KINDS) {
        let span = extra.span.clone();
        extra
            .document
            .report(span, "there are too many kinds", "use at most 256");
    }
    // Spawning each body once, here, shows that play will be able to.
    let mut trial = world.cloned();
    let mut kinds = Vec::new();
    for fields in tables.iter().take(MAX_KINDS) {
        kinds.extend(read_kind(fields, &kinds, trial.as_mut(), scripts));
    }
    kinds
}

fn read_kind(
    fields: &Fields<'_>,
    earlier: &[CustomKind],
    trial: Option<&mut World>,
    scripts: &mut Scripts<'_>,
) -> Option<CustomKind> {
    let name = fields.require(NAME, "\"drone\"")?.word(NAME)?;
    let built_in: Vec<(&str, Kind)> = kinds::in_format(fields.format)
        .map(|def| (def.name, def.kind))
        .collect();
    let namesake = built_in.iter().find(|(known, _)| *known == name);
    let replaces = namesake.map(|&(_, kind)| kind);
    if earlier.iter().any(|kind| kind.name == name)
        || matches!(replaces, Some(Kind::Bullet | Kind::Rock))
    {
        let cause = format!("the kind `{name}` is defined already");
        fields.report(NAME, cause, "choose another name");
    }
    if replaces.is_some() {
        fields.allow_only(SCRIPT_KEYS, "a replacement for a built-in kind");
    } else {
        fields.allow_only(&[SCRIPT_KEYS, BODY_KEYS, LOOK_KEYS].concat(), "a kind");
    }

    let mut body_words = Vec::new();
    let movement = read_movement(fields).unwrap_or_default();
    let (body, outline) = read_body(fields, movement, &mut body_words).unwrap_or_else(no_shape);
    if let Some(Err(error)) = trial.map(|world| world.spawn(body.clone())) {
        fields.report(
            NAME,
            format!("this kind cannot exist here: {error}"),
            "make it smaller or the surface wider",
        );
    }
    let program = read_program(fields, scripts).unwrap_or_else(Program::empty);
    let script = fields.get(SOURCE).or(fields.get(SCRIPT));
    let parameters = parameters::read_defaults(fields, PARAMETERS);
    Some(CustomKind {
        name,
        look: fields.choice(LOOK, &built_in),
        outline,
        colour: fields.colour(COLOUR).unwrap_or(DEFAULT_COLOUR),
        replaces,
        body,
        movement,
        body_words,
        fingerprint: program.fingerprint ^ body_fingerprint(fields, &parameters),
        program,
        script_span: script.map_or(fields.span.clone(), |value| value.span()),
        parameters,
    })
}

/// A body's definition has no stable text of its own, so this digests what the level wrote.
fn body_fingerprint(fields: &Fields<'_>, parameters: &Parameters) -> u32 {
    let written = |&key: &Key<'_>| match fields.get(key) {
        Some(value) => Some(&fields.document.text[value.span()]),
        None => (key.since == Format::ONE).then_some(""),
    };
    let written: Vec<&str> = BODY_KEYS.iter().filter_map(written).collect();
    crc32fast::hash(format!("{written:?}{parameters:?}").as_bytes())
}

/// The body and its corners. `words` gets the rest of what it is made of.
fn read_body(
    fields: &Fields<'_>,
    movement: Movement,
    words: &mut Vec<u32>,
) -> Option<(EntityDef, Vec<Vec2>)> {
    let (shaped, corners) = read_shape(fields)?;
    let bits = |key| {
        Some(Categories::from_bits(
            fields.number(key, 0.0..=MAX_MASK)? as u32
        ))
    };
    let categories = bits(CATEGORY).unwrap_or(category::ENEMY);
    let mask = bits(MASK).unwrap_or(Categories::ALL);
    let mass = fields.number(MASS, 0.001..=1e6).unwrap_or(1.0);
    let gravity_scale = fields.number(GRAVITY_SCALE, -100.0..=100.0).unwrap_or(1.0);
    let is_solid = fields.flag(SOLID).unwrap_or(true);
    let flags = [
        is_solid,
        movement == Movement::Driven,
        movement == Movement::Free,
        fields.get(RADIUS).is_some(),
    ];
    words.extend(flags.map(u32::from));
    words.extend([
        categories.bits(),
        mask.bits(),
        mass.to_bits(),
        gravity_scale.to_bits(),
    ]);

    let mut body = shaped
        .categories(categories)
        .mask(mask)
        .movement(movement)
        .mass(mass)
        .gravity_scale(gravity_scale);
    if !is_solid {
        body = body.intangible();
    }
    Some((body, corners))
}

fn read_movement(fields: &Fields<'_>) -> Option<Movement> {
    let word = fields.word(MOVEMENT)?;
    match ENGINE_MOVEMENTS.iter().find(|(theirs, _)| *theirs == word) {
        Some((_, ours)) => fields.refuse(
            MOVEMENT,
            format!("there is no movement `{word}`"),
            format!("write {ours}"),
        ),
        None => fields.choice(MOVEMENT, MOVEMENTS),
    }
}

fn no_shape() -> (EntityDef, Vec<Vec2>) {
    (EntityDef::marker(Pose::IDENTITY), Vec::new())
}

fn read_shape(fields: &Fields<'_>) -> Option<(EntityDef, Vec<Vec2>)> {
    match (fields.get(RADIUS), fields.get(OUTLINE)) {
        (None, None) => Some(no_shape()),
        (Some(_), Some(_)) => {
            fields.refuse(OUTLINE, "this has both `radius` and `outline`", "keep one")
        }
        (Some(_), None) => {
            let radius = fields.number(RADIUS, 0.02..=100.0)?;
            let corners = (0..360 / DEGREES_PER_CORNER)
                .map(|corner| Angle::degrees((corner * DEGREES_PER_CORNER).into()))
                .map(|angle| angle.direction() * radius);
            let body = EntityDef::new(Shape::circle(radius).ok()?, Pose::IDENTITY);
            Some((body, corners.collect()))
        }
        (None, Some(_)) => {
            let (outline, _) = fields.outline(OUTLINE, |_| Vec2::ZERO)?;
            if outline.points().len() > MAX_CORNERS {
                return fields.refuse(OUTLINE, "the outline has too many points", "use at most 64");
            }
            let body = EntityDef::outline(&outline, Pose::IDENTITY);
            Some((body, outline.points().to_vec()))
        }
    }
}

fn read_program(fields: &Fields<'_>, scripts: &mut Scripts<'_>) -> Option<Program> {
    let (key, compiled, origin) = match (fields.get(SCRIPT), fields.get(SOURCE)) {
        (Some(_), Some(_)) => {
            return fields.refuse(SOURCE, "this has both `script` and `source`", "keep one");
        }
        (None, Some(value)) => {
            let (before, quoted) = fields.document.text.split_at(value.span().start);
            // TOML drops a line break that comes straight after the opening quotes.
            let opens_with_break = quoted[..value.span().len()]
                .trim_start_matches(['"', '\''])
                .starts_with(['\r', '\n']);
            let lines_before = before.matches('\n').count() + usize::from(opens_with_break);
            let origin = Origin::Level { lines_before };
            (
                SOURCE,
                Program::compile(fields.text(SOURCE)?, origin.clone(), fields.format),
                origin,
            )
        }
        (_, None) => {
            let written = fields.require(SCRIPT, "\"drone.rhai\"")?.text(SCRIPT)?;
            let name = written.replace('\\', "/");
            scripts.load(fields, &name)?;
            let origin = Origin::File(name.as_str().into());
            let compile = |name: &String| {
                Program::compile(&scripts.files[name], origin.clone(), fields.format)
            };
            let compiled = scripts.compiled.entry(name).or_insert_with_key(compile);
            (SCRIPT, compiled.clone(), origin)
        }
    };
    match compiled {
        Ok(program) => Some(program),
        Err(flaw) => fields.refuse(key, origin.cause_of(&flaw), flaw.remedy),
    }
}
