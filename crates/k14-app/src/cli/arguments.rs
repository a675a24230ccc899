//! What may be typed. The comments on commands and arguments are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use k14_game::{Difficulty, Vec2};

/// In metres. It is beyond any planet, and keeps out infinity and NaN.
const MAX_COORDINATE: f32 = 1e5;
const MAX_PIXELS: u16 = 8192;

const EXAMPLES: &str = "\
LEVEL is a built-in planet's name, or a .toml, .tmx or .tmj file.
PACK is a folder of planets with a pack.toml, or that file.

Examples:
  k14                                         open the title screen
  k14 play \"First Light\"                      play one planet
  k14 edit my-cave.toml                       draw your own
  k14 play my-cave.toml --at 20,-8            try it, reloading it on every save
  k14 solve my-cave.toml --out proof.k14r     have the autopilot win it
  k14 render proof.k14r --out proof.gif       make a film of that
  k14 generate --seed 7 --out seven.toml      make a planet
  k14 check deep-caves                        check a pack, and every planet in it
  k14 play deep-caves                         open that pack in the menu

Exit status: 0 done; 1 the answer is no; 2 bad input or usage; 3 a replay that can only be watched.";

/// A cave-flying game: fly in, lift the orb, and carry it out.
#[derive(Parser)]
#[command(name = "k14", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play one planet, reloading a file when it is saved; or open a pack in the menu
    Play {
        #[command(flatten)]
        planet: Planet,
        /// Start the ship here
        #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
        at: Option<Vec2>,
        /// Start with the debug view on (F3)
        #[arg(long)]
        debug: bool,
    },
    /// Draw a planet with the mouse
    Edit {
        /// A new planet, if it does not exist yet. A built-in planet or a Tiled map opens as a copy
        #[arg(value_name = "FILE.toml")]
        file: Option<PathBuf>,
    },
    /// List the built-in planets
    Levels {
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Report every fault in levels and packs
    Check {
        #[arg(required = true, value_name = "LEVEL|PACK")]
        levels: Vec<PathBuf>,
    },
    /// Run an input script, with no window
    Fly {
        #[command(flatten)]
        planet: Planet,
        /// Lines such as `45 thrust beam`
        #[arg(long, value_name = "FILE")]
        inputs: PathBuf,

        #[command(flatten)]
        output: Output,
    },
    /// Have the autopilot win a planet without losing a ship
    Solve {
        #[command(flatten)]
        planet: Planet,
        /// Give up after this long
        #[arg(long, value_name = "SECONDS", default_value_t = 45)]
        timeout: u32,
        /// Fly this many times as fast as usual, from 0.5 to 4
        #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = pace)]
        pace: f32,
        #[command(flatten)]
        output: Output,
    },
    /// Simulate a replay again and compare
    Verify {
        replay: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Play a replay back, with pause, speed and scrubbing
    Watch { replay: PathBuf },
    /// Draw a level's whole map, or a replay's frame or film
    Render(Render),
    /// Convert a Tiled map to a level
    Import {
        #[arg(value_name = "MAP.tmx")]
        map: PathBuf,
        /// The level to write
        #[arg(long, value_name = "LEVEL")]
        out: PathBuf,
    },
    /// Make a planet that is proven winnable
    Generate {
        /// The same seed gives the same planet everywhere
        #[arg(long, value_name = "N")]
        seed: u64,
        /// The level to write
        #[arg(long, value_name = "LEVEL")]
        out: PathBuf,
        /// How deep and how dangerous
        #[arg(long, value_name = "1..5", default_value = "3", value_parser = difficulty)]
        difficulty: Difficulty,
    },
}

#[derive(Args)]
pub struct Planet {
    /// A built-in planet's name, or a .toml, .tmx or .tmj file
    pub level: PathBuf,
    /// Make everything fall the other way
    #[arg(long)]
    pub reverse_gravity: bool,
}

#[derive(Args)]
pub struct Output {
    /// Save a replay here
    #[arg(long, value_name = "REPLAY")]
    pub out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Log each shot, collision, blast, death and exit of the flight to stderr
    #[arg(long)]
    pub events: bool,
}

#[derive(Args)]
pub struct Render {
    /// A planet, a level file or a .k14r replay
    #[arg(value_name = "LEVEL|REPLAY")]
    pub source: PathBuf,
    /// A .png or .gif file
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// The replay's tick to draw (default: the last), or to start the film at
    #[arg(long, value_name = "N")]
    pub tick: Option<u32>,
    /// The tick to end the film at
    #[arg(long, value_name = "N")]
    pub until: Option<u32>,
    /// In pixels
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u16; 2]>,
}

fn point(text: &str) -> Result<Vec2, &'static str> {
    let parse = |part: &str| {
        part.trim()
            .parse::<f32>()
            .ok()
            .filter(|number| number.abs() <= MAX_COORDINATE)
    };
    text.split_once(',')
        .and_then(|(x, y)| Some(Vec2::new(parse(x)?, parse(y)?)))
        .ok_or("write two numbers, as in 20,-8")
}

fn size(text: &str) -> Result<[u16; 2], String> {
    let parse = |part: &str| {
        part.trim()
            .parse::<u16>()
            .ok()
            .filter(|pixels| (1..=MAX_PIXELS).contains(pixels))
    };
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| Some([parse(width)?, parse(height)?]))
        .ok_or_else(|| format!("write it as 1280x720, each from 1 to {MAX_PIXELS}"))
}

fn difficulty(text: &str) -> Result<Difficulty, &'static str> {
    text.parse()
        .ok()
        .and_then(Difficulty::new)
        .ok_or("use a whole number from 1 to 5")
}

fn pace(text: &str) -> Result<f32, &'static str> {
    let pace = text.parse().ok().filter(|it| (0.5..=4.0).contains(it));
    pace.ok_or("write a number from 0.5 to 4, such as 1.5")
}
