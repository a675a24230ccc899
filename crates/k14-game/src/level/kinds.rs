//! `[[kind]]` tables: entities that a level defines with a script.

use std::collections::BTreeMap;

use k14_geom::{Angle, Pose, Shape, Vec2};
use k14_world::{Categories, EntityDef, Movement, World};
use toml::de::DeValue;

use super::fields::Fields;
use super::read::ReadScript;
use super::{Colour, CustomKind, Level, nearest_word};
use crate::script::{Parameter, Parameters, Program};
use crate::{Kind, category};

const MAX_KINDS: usize = 256;
const MAX_PARAMETERS: usize = 64;
const MAX_CORNERS: usize = 64;
const SCRIPT_KEYS: [&str; 4] = ["name", "script", "source", "parameters"];
const BODY_KEYS: [&str; 10] = [
    "radius",
    "outline",
    "category",
    "mask",
    "movement",
    "solid",
    "mass",
    "gravity_scale",
    "look",
    "colour",
];
const MOVEMENTS: [(&str, Movement); 3] = [
    ("fixed", Movement::Fixed),
    ("driven", Movement::Driven),
    ("free", Movement::Free),
];

pub(super) fn read(
    top: &Fields<'_>,
    world: Option<&World>,
    files: &mut BTreeMap<String, String>,
    read_script: ReadScript<'_>,
) -> Vec<CustomKind> {
    let (mut kinds, mut trial, tables) =
        (Vec::<CustomKind>::new(), world.cloned(), top.tables("kind"));
    if let Some(extra) = tables.get(MAX_KINDS) {
        top.faults.add::<()>(
            extra.span.clone(),
            "there are too many kinds",
            "use at most 256",
        );
    }
    for fields in tables.iter().take(MAX_KINDS) {
        let Some(name) = fields
            .require("name", "\"drone\"")
            .and_then(|fields| fields.word("name"))
        else {
            continue;
        };
        let replaced = Kind::built_in(&name);
        if kinds.iter().any(|kind| kind.name == name) || replaced == Some(Kind::Bullet) {
            fields.refuse::<()>(
                "name",
                format!("the kind `{name}` is defined already"),
                "choose another name",
            );
        }
        let body_keys = if replaced.is_some() {
            &[][..]
        } else {
            &BODY_KEYS
        };
        fields.allow_only(
            &[&SCRIPT_KEYS, body_keys].concat(),
            if replaced.is_some() {
                "a replacement for a built-in kind"
            } else {
                "a kind"
            },
        );
        let (body, outline) =
            read_body(fields).unwrap_or((EntityDef::marker(Pose::IDENTITY), Vec::new()));
        if let Some(Err(error)) = trial.as_mut().map(|world| world.spawn(body.clone())) {
            fields.refuse::<()>(
                "name",
                format!("this kind cannot exist here: {error}"),
                "make it smaller or the surface wider",
            );
        }
        let mut program = read_program(fields, files, read_script).unwrap_or_default();
        let parameters = read_parameters(fields);
        // The body's definition has no stable text of its own, so the fingerprint takes what the level wrote.
        let written = BODY_KEYS[..8].iter().map(|key| {
            fields
                .get(key)
                .map_or("", |value| &fields.faults.text[value.span()])
        });
        program.fingerprint ^=
            crc32fast::hash(format!("{:?}{parameters:?}", written.collect::<Vec<_>>()).as_bytes());
        let look = choose(fields, "look", &Kind::NAMED);
        kinds.push(CustomKind {
            name,
            look,
            outline,
            colour: fields
                .colour("colour")
                .unwrap_or(Colour([0xff, 0x6a, 0x7a])),
            body,
            program,
            parameters,
        });
    }
    kinds
}

fn choose<T: Copy>(fields: &Fields<'_>, key: &str, options: &[(&str, T)]) -> Option<T> {
    let word = fields.word(key)?;
    let found = options
        .iter()
        .find(|(name, _)| *name == word)
        .map(|&(_, option)| option);
    found.or_else(|| {
        fields.refuse(
            key,
            format!("there is no {key} `{word:.40}`"),
            nearest_word(&word, options.iter().map(|(name, _)| *name)),
        )
    })
}

/// The body and its corners; `None` for a kind that has no shape.
fn read_body(fields: &Fields<'_>) -> Option<(EntityDef, Vec<Vec2>)> {
    let bits = |key| {
        fields
            .number(key, 0.0..=16_777_215.0)
            .map(|bits| Categories::from_bits(bits as u32))
    };
    let (def, corners) = match (fields.get("radius"), fields.get("outline")) {
        (Some(_), Some(_)) => {
            return fields.refuse(
                "outline",
                "this has both `radius` and `outline`",
                "keep one",
            );
        }
        (None, None) => (EntityDef::marker(Pose::IDENTITY), Vec::new()),
        (Some(_), None) => {
            let radius = fields.number("radius", 0.02..=100.0)?;
            let corners =
                (0..24u8).map(|i| Angle::degrees(15.0 * f32::from(i)).direction() * radius);
            (
                EntityDef::new(Shape::circle(radius).ok()?, Pose::IDENTITY),
                corners.collect(),
            )
        }
        (None, Some(_)) => match fields.outline("outline", |_| Vec2::ZERO)?.0 {
            outline if outline.points().len() > MAX_CORNERS => {
                return fields.refuse(
                    "outline",
                    "the outline has too many points",
                    "use at most 64",
                );
            }
            outline => (
                EntityDef::outline(&outline, Pose::IDENTITY),
                outline.points().to_vec(),
            ),
        },
    };
    let def = def
        .categories(bits("category").unwrap_or(category::ENEMY))
        .mask(bits("mask").unwrap_or(Categories::ALL));
    let def = def
        .movement(choose(fields, "movement", &MOVEMENTS).unwrap_or_default())
        .mass(fields.number("mass", 0.001..=1e6).unwrap_or(1.0));
    let def = def.gravity_scale(
        fields
            .number("gravity_scale", -100.0..=100.0)
            .unwrap_or(1.0),
    );
    Some((
        if fields.flag("solid") == Some(false) {
            def.intangible()
        } else {
            def
        },
        corners,
    ))
}

fn read_program(
    fields: &Fields<'_>,
    files: &mut BTreeMap<String, String>,
    read_script: ReadScript<'_>,
) -> Option<Program> {
    let (key, compiled) = match (fields.get("script"), fields.get("source")) {
        (Some(_), Some(_)) => {
            return fields.refuse("source", "this has both `script` and `source`", "keep one");
        }
        (None, Some(source)) => {
            let before = &fields.faults.text[..source.span().start];
            let opens_with_break = fields.faults.text[source.span()]
                .trim_start_matches(['"', '\''])
                .starts_with(['\r', '\n']);
            (
                "source",
                Program::compile(
                    fields.text("source")?,
                    "",
                    before.matches('\n').count() + usize::from(opens_with_break),
                ),
            )
        }
        _ => {
            let name = fields
                .require("script", "\"drone.rhai\"")?
                .text("script")?
                .replace('\\', "/");
            if name.starts_with('/')
                || name.contains(':')
                || name.split('/').any(|part| part == "..")
            {
                return fields.refuse(
                    "script",
                    "a script must be inside the level's own folder",
                    "move it there, and name it without `..` or a leading `/`",
                );
            }
            if !files.contains_key(&name) {
                let source = read_script(&name).map_or_else(
                    |why| {
                        fields.refuse(
                            "script",
                            format!("cannot read `{name}`: {why}"),
                            "put the script beside the level",
                        )
                    },
                    Some,
                )?;
                if source.len() + files.values().map(String::len).sum::<usize>() > Level::MAX_BYTES
                {
                    return fields.refuse(
                        "script",
                        "the scripts come to more than 4 MiB",
                        "make them smaller",
                    );
                }
                files.insert(name.clone(), source);
            }
            ("script", Program::compile(&files[&name], &name, 0))
        }
    };
    compiled.map_or_else(|(cause, remedy)| fields.refuse(key, cause, remedy), Some)
}

fn read_parameters(fields: &Fields<'_>) -> Parameters {
    let Some(table) = fields.tables("parameters").pop() else {
        return Parameters::new();
    };
    if table.table.len() > MAX_PARAMETERS {
        return fields
            .refuse(
                "parameters",
                "there are too many parameters",
                "use at most 64",
            )
            .unwrap_or_default();
    }
    table
        .table
        .keys()
        .filter_map(|name| {
            Some((
                name.get_ref().to_lowercase(),
                read_parameter(&table, name.get_ref())?,
            ))
        })
        .collect()
}

pub(super) fn read_parameter(fields: &Fields<'_>, name: &str) -> Option<Parameter> {
    match fields.get(name)?.get_ref() {
        DeValue::Boolean(flag) => Some(Parameter::Flag(*flag)),
        DeValue::String(text) => Some(Parameter::Text(super::printable(text))),
        DeValue::Array(_) => fields.point(name).map(Parameter::Point),
        _ => fields.number(name, -1e9..=1e9).map(Parameter::Number),
    }
}
