//! Reading a level from TOML: its top-level keys here, and each kind of table in a module below.

mod custom_kinds;
mod entities;
mod ids;
mod joints;
mod parameters;
mod plan;
mod rocks;
mod scenery;
mod terrain;
mod winds;

use std::sync::{Arc, OnceLock};

use crate::blueprint::{Blueprint, fastenings};
use crate::level::{Contents, Level, Prompt};
use crate::palette::Palette;
use crate::scenery::Scenery;
use crate::schema::{Document, Fault, Fields, Format, Key, LevelError, read_toml};
use crate::text::is_inside_folder;
use crate::text::printable;
use crate::theme::Theme;
use crate::time::Ticks;
use custom_kinds::{ReadScript, Scripts};
use ids::Ids;
use rocks::Rocks;

const MAX_TERRAIN_POINTS: usize = 100_000;
const MAX_ENTITIES: usize = 10_000;
const MAX_NAME_CHARS: usize = 60;
const DEFAULT_FUEL: f32 = 1000.0;
/// In metres.
const DEFAULT_PROMPT_REACH: f32 = 6.0;

const FORMAT: Key<'_> = Key::new("format", Format::ONE);
const NAME: Key<'_> = Key::new("name", Format::ONE);
const ABOUT: Key<'_> = Key::new("about", Format::ONE);
const FUEL: Key<'_> = Key::new("fuel", Format::ONE);
const PALETTE: Key<'_> = Key::new("palette", Format::ONE);
const ROCK: Key<'_> = Key::new("rock", Format::ONE);
const ENTITY: Key<'_> = Key::new("entity", Format::ONE);
const KIND: Key<'_> = Key::new("kind", Format::ONE);
const PROMPT: Key<'_> = Key::new("prompt", Format::ONE);
const AUTHOR: Key<'_> = Key::new("author", Format::TWO);
const ACE: Key<'_> = Key::new("ace", Format::TWO);
const PROOF: Key<'_> = Key::new("proof", Format::TWO);
const DARK: Key<'_> = Key::new("dark", Format::TWO);
const THEME: Key<'_> = Key::new("theme", Format::TWO);
const JOINT: Key<'_> = Key::new("joint", Format::TWO);
const WIND: Key<'_> = Key::new("wind", Format::TWO);
const PLAN: Key<'_> = Key::new("plan", Format::TWO);
const KEYS: &[Key<'_>] = &[
    FORMAT,
    NAME,
    ABOUT,
    terrain::GRAVITY,
    terrain::SURFACE,
    FUEL,
    terrain::SKY,
    PALETTE,
    ROCK,
    ENTITY,
    KIND,
    PROMPT,
    AUTHOR,
    ACE,
    PROOF,
    DARK,
    THEME,
    JOINT,
    WIND,
    PLAN,
];

impl Level {
    /// Reads a level that names no script files, or lists every fault in it.
    pub fn parse(text: &str) -> Result<Self, LevelError> {
        Self::parse_with(text, |_| {
            Err("this level has no folder to find it in".into())
        })
    }

    /// Reads a level, calling `read_script` for each script file that it names. Those names are
    /// relative, and never lead out of the level's folder.
    pub fn parse_with(
        text: &str,
        mut read_script: impl FnMut(&str) -> Result<String, String>,
    ) -> Result<Self, LevelError> {
        read(text, &mut read_script).into_level()
    }
}

/// As much of a level as could be read, and what is wrong with it.
pub(crate) struct Draft {
    /// `None` if there is no terrain to put the rest on. With faults, it is fit only to look at.
    pub contents: Option<Contents>,
    faults: Vec<Fault>,
}

impl Draft {
    pub fn into_level(self) -> Result<Level, LevelError> {
        match self.contents {
            Some(contents) if self.faults.is_empty() => Ok(Level::new(contents)),
            _ => Err(LevelError {
                faults: self.faults,
            }),
        }
    }
}

/// A bare planet with this name, for a replay whose own level is refused.
pub(crate) fn stand_in(name: String) -> Level {
    const TEXT: &str = "format = 1\nname = 'Stand-in'\nsurface = [[0, 0], [40, 0]]\n\
        entity = [{ kind = 'ship', at = [10, 6] }, { kind = 'orb', on = [30, 0] }]\n";
    let draft = read(TEXT, &mut |_| Err(String::new()));
    let mut contents = draft.contents.expect("the stand-in is a sound level");
    Arc::make_mut(&mut contents.scenery).name = name;
    Level::new(contents)
}

pub(crate) fn read(text: &str, read_script: ReadScript<'_>) -> Draft {
    if text.len() > Level::MAX_BYTES {
        let document = Document::new(text);
        document.report(
            Document::START,
            "the level is larger than 4 MiB",
            "use fewer points or entities",
        );
        return Draft {
            contents: None,
            faults: document.into_faults(),
        };
    }
    let (contents, faults) = read_toml(text, |top| read_top(top, read_script));
    Draft { contents, faults }
}

fn read_top(mut top: Fields<'_>, read_script: ReadScript<'_>) -> Option<Contents> {
    let document = top.document;
    top.format = read_format(&top)?;
    top.allow_only(KEYS, "a level");
    let rock_tables = top.tables(ROCK);
    let entity_tables = top.tables(ENTITY);
    check_size(&top, &rock_tables, &entity_tables)?;

    let name = read_name(&top).unwrap_or_else(|| Scenery::UNNAMED.into());
    let about = printable(top.text(ABOUT).unwrap_or_default());
    let fuel = top.number(FUEL, 0.0..=1e6).unwrap_or(DEFAULT_FUEL);
    let author = printable(top.text(AUTHOR).unwrap_or_default().trim());
    if author.chars().count() > MAX_NAME_CHARS {
        top.report(
            AUTHOR,
            "the author's name is too long",
            "use at most 60 characters",
        );
    }
    let ace = top.number(ACE, 0.1..=86_400.0).map(Ticks::from_seconds);
    let proof = read_proof(&top);
    let dark = top.number(DARK, 1.0..=200.0);
    let theme = top.choice(THEME, Theme::NAMES).unwrap_or_default();

    let mut ids = Ids::default();
    let rocks = Rocks::read(&rock_tables, &mut ids);
    let (world, bedrock) = terrain::read(&top, &rocks).unzip();
    if let Some(world) = &world {
        rocks.try_bodies(world);
    }
    let (stone_tables, stones): (Vec<_>, Vec<_>) = rocks.stones.into_iter().unzip();
    let mut scripts = Scripts::new(read_script);
    let kinds = custom_kinds::read(&top.tables(KIND), world.as_ref(), &mut scripts);
    let ground = world.as_ref().map(|world| entities::Ground {
        world,
        stones: &stones,
    });
    let (entities, links) = entities::read(document, &entity_tables, ground, &kinds, &mut ids);
    let palette = read_palette(&top);
    let prompts = top.tables(PROMPT).iter().filter_map(read_prompt).collect();

    let (world, bedrock) = world.zip(bedrock)?;
    let planet = world.planet();
    let winds = winds::read(&top.tables(WIND), planet.wrap());
    let holders = joints::Holders {
        world: &world,
        stones: &stones,
        entities: &entities,
        kinds: &kinds,
    };
    let joints = joints::read(&top.tables(JOINT), &holders, &mut ids);
    rocks::report_buried(&stone_tables, &stones, &joints, &bedrock);
    let subjects = plan::Subjects {
        ids: &ids,
        stones: &stones,
        entities: &entities,
        joints: &joints,
        kinds: &kinds,
    };
    let plan = plan::read(&top.tables(PLAN), &subjects);

    let chains = bedrock.rocks().iter().chain([bedrock.ground()]);
    let outlines = stones.iter().map(|stone| stone.outline.boundary());
    Some(Contents {
        format: top.format,
        about,
        scenery: Arc::new(Scenery {
            name,
            wrap: planet.wrap(),
            bounds: planet.bounds(),
            focus: scenery::focus(planet, &entities, &stones),
            palette,
            full_tank: fuel,
            pedestals: scenery::pedestals(planet, &entities),
            kinds: scenery::kind_models(&kinds),
            placements: scenery::placement_models(&entities),
            author,
            theme,
            dark,
            winds,
        }),
        ace,
        proof,
        rocks: scenery::rocks(&bedrock),
        terrain_points: chains
            .chain(outlines)
            .map(|chain| chain.points().len())
            .sum(),
        world,
        bedrock,
        blueprint: Blueprint {
            fastenings: fastenings(&joints, entities.iter().map(|it| it.support)),
            stones,
            joints,
            ids: ids.0,
            plan,
        },
        entities,
        links,
        kinds,
        prompts,
        text: document.text.into(),
        files: scripts.files,
        spans: entity_tables.iter().map(|it| it.span.clone()).collect(),
        identity: OnceLock::new(),
    })
}

/// `None` for a format that this release does not know, where other faults would only mislead.
fn read_format(top: &Fields<'_>) -> Option<Format> {
    let written = top.require(FORMAT, &Format::NEWEST.to_string());
    let Some(number) = written.and_then(|top| top.number(FORMAT, 1.0..=f32::MAX)) else {
        return Some(Format::NEWEST);
    };
    if number > f32::from(Format::NEWEST.number()) {
        return top.refuse(
            FORMAT,
            format!("the level is in format {number}, newer than this k14 reads"),
            "update k14",
        );
    }
    let is_meant = |format: &Format| f32::from(format.number()) == number;
    Format::ALL.into_iter().find(is_meant).or_else(|| {
        top.refuse(
            FORMAT,
            format!("there is no format {number}"),
            "use a whole number",
        )
    })
}

/// Refuses a level that is past the limits, before any time is spent on it.
fn check_size(top: &Fields<'_>, rocks: &[Fields<'_>], entities: &[Fields<'_>]) -> Option<()> {
    let outlines = rocks.iter().chain(entities);
    let outline_points: usize = outlines.map(|it| it.count(rocks::OUTLINE)).sum();
    let points = top.count(terrain::SURFACE) + outline_points;
    if points > MAX_TERRAIN_POINTS {
        return top.document.refuse(
            Document::START,
            format!("the terrain has {points} points"),
            "use at most 100,000",
        );
    }
    if let Some(extra) = entities.get(MAX_ENTITIES) {
        return top.document.refuse(
            extra.span.clone(),
            format!("there are {} entities", entities.len()),
            "use at most 10,000",
        );
    }
    Some(())
}

fn read_name(top: &Fields<'_>) -> Option<String> {
    let name = printable(top.require(NAME, "\"My Planet\"")?.text(NAME)?.trim());
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        return top.refuse(
            NAME,
            "the name is empty or too long",
            "use 1 to 60 characters",
        );
    }
    Some(name)
}

fn read_proof(top: &Fields<'_>) -> Option<String> {
    let name = top.text(PROOF)?.replace('\\', "/");
    if name.is_empty() || !is_inside_folder(&name) {
        return top.refuse(
            PROOF,
            "the proof must be a replay inside the level's own folder",
            "move it there, and name it without `..` or a leading `/`",
        );
    }
    Some(name)
}

fn read_palette(top: &Fields<'_>) -> Palette {
    const ROCK: Key<'_> = Key::new("rock", Format::ONE);
    const RIM: Key<'_> = Key::new("rim", Format::ONE);
    const SKY: Key<'_> = Key::new("sky", Format::ONE);

    let Some(fields) = top.tables(PALETTE).pop() else {
        return Palette::from_rim(Palette::DEFAULT_RIM);
    };
    fields.allow_only(&[ROCK, RIM, SKY], "the palette");
    let shades = Palette::from_rim(fields.colour(RIM).unwrap_or(Palette::DEFAULT_RIM));
    Palette {
        rock: fields.colour(ROCK).unwrap_or(shades.rock),
        sky: fields.colour(SKY).unwrap_or(shades.sky),
        ..shades
    }
}

fn read_prompt(fields: &Fields<'_>) -> Option<Prompt> {
    const TEXT: Key<'_> = Key::new("text", Format::ONE);
    const AT: Key<'_> = Key::new("at", Format::ONE);
    const WITHIN: Key<'_> = Key::new("within", Format::ONE);
    const CARRYING: Key<'_> = Key::new("carrying", Format::ONE);

    fields.allow_only(&[TEXT, AT, WITHIN, CARRYING], "a prompt");
    let within = fields.number(WITHIN, 0.0..=1e5);
    let carrying = fields.flag(CARRYING);
    let at = fields.require(AT, "[10, 5]").and_then(|it| it.point(AT));
    let text = fields.require(TEXT, "\"Go down\"")?.text(TEXT)?;
    Some(Prompt {
        text: printable(text),
        at: at?,
        within: within.unwrap_or(DEFAULT_PROMPT_REACH),
        carrying: carrying.unwrap_or(false),
    })
}
