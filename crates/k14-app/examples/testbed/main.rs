//! A testbed for k14-physics: pick a scene, drag its bodies, pause, step, and see contacts and
//! timings. `docs/testbed.md` is its manual.
//!
//! Each file of `scenes` is an example of the physics API. The rest runs one way: `shell` is the
//! window, `testbed` takes its input and lays out its page, and `session` runs one scene.

mod exhibit;
mod grip;
mod list;
mod panels;
mod pencil;
mod picture;
mod scenes;
mod session;
mod shell;
mod sight;
mod testbed;
#[cfg(test)]
mod tests;
mod timings;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Parser;
use k14_app::canvas::Canvas;
use k14_benches::scenes::Variety;

use testbed::Testbed;

const PICTURE_SIZE: [u16; 2] = [1280, 720];
const SCALES: std::ops::RangeInclusive<f32> = 0.01..=10.0;

/// Shows k14-physics at work, in a window.
#[derive(Parser)]
#[command(name = "testbed")]
struct Arguments {
    /// The scene to start with, such as `bridge` or `solver/pyramid`
    #[arg(default_value = "car")]
    scene: String,
    /// Multiplies the number of bodies or boxes, in the benchmarks that can vary
    #[arg(long, default_value_t = 1.0, value_parser = scale)]
    scale: f32,
    /// Takes this many steps first
    #[arg(long, default_value_t = 0)]
    steps: u32,
    /// Writes a PNG, and opens no window
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

fn scale(text: &str) -> Result<f32> {
    let (least, greatest) = SCALES.into_inner();
    (text.parse().ok())
        .filter(|scale| SCALES.contains(scale))
        .with_context(|| format!("use a number from {least} to {greatest}"))
}

fn write_picture(testbed: &mut Testbed, path: &Path) -> Result<()> {
    let mut canvas = Canvas::new(PICTURE_SIZE);
    testbed.draw(&mut canvas);
    std::fs::write(path, canvas.png()?).with_context(|| format!("cannot write {}", path.display()))
}

fn run(arguments: Arguments) -> Result<()> {
    let entries = scenes::all();
    let chosen = scenes::find(&entries, &arguments.scene)?;
    let variety = Variety {
        scale: arguments.scale,
        ..Variety::default()
    };
    let mut testbed = Testbed::new(entries, chosen, variety)?;
    for _ in 0..arguments.steps {
        testbed.step();
        if let Some(fault) = &testbed.fault {
            bail!("{} stopped: {fault}", testbed.name());
        }
    }
    match arguments.picture {
        Some(path) => write_picture(&mut testbed, &path),
        None => shell::run(testbed),
    }
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
