//! The command line.

mod arguments;
mod flights;
mod levels;
mod pictures;
mod play;
mod report;
mod status;

use std::process::ExitCode;

use anyhow::Result;
use arguments::{Arguments, Command};
use clap::Parser;
use status::{Status, complain};

pub fn main() -> ExitCode {
    let status = run(Arguments::parse().command).unwrap_or_else(|error| complain(&error));
    ExitCode::from(status as u8)
}

fn run(command: Option<Command>) -> Result<Status> {
    let Some(command) = command else {
        return play::title();
    };
    match command {
        Command::Play { planet, at, debug } => play::play(&planet, at, debug),
        Command::Edit { file } => play::edit(file.as_deref()),
        Command::Watch { replay } => play::watch(&replay),
        Command::Levels { json } => Ok(levels::list(json)),
        Command::Check { levels } => Ok(levels::check(&levels)),
        Command::Import { map, out } => levels::import(&map, &out),
        Command::Generate {
            seed,
            out,
            difficulty,
        } => levels::generate(seed, difficulty, &out),
        Command::Fly {
            planet,
            inputs,
            output,
        } => flights::fly(&planet, &inputs, &output),
        Command::Solve {
            planet,
            timeout,
            pace,
            output,
        } => flights::solve(&planet, timeout, pace, &output),
        Command::Verify { replay, json } => flights::verify(&replay, json),
        Command::Render(request) => pictures::render(&request),
    }
}
