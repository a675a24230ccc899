//! `render`.

use anyhow::{Result, bail, ensure};
use k14_game::{Level, Replay, Ticks};

use super::arguments::Render;
use super::status::Status;
use crate::canvas::{Canvas, TICKS_PER_PICTURE, gif};
use crate::draw::{Stage, Style, draw_map, map_size};
use crate::files::{self, has_extension};
use crate::store::Settings;
use crate::ui::with_keys;

/// In pixels, unless `--size` says otherwise.
const FRAME_SIZE: [u16; 2] = [1280, 720];
const FILM_SIZE: [u16; 2] = [640, 360];

#[derive(Clone, Copy)]
enum Format {
    Png,
    Gif,
}

pub fn render(request: &Render) -> Result<Status> {
    let format = if has_extension(&request.out, "png") {
        Format::Png
    } else if has_extension(&request.out, "gif") {
        Format::Gif
    } else {
        let out = request.out.display();
        bail!("cannot tell what to write to {out}; end its name in .png or .gif");
    };
    let bytes = if files::is_replay(&request.source) {
        let replay = files::read_replay(&request.source)?;
        match format {
            Format::Png => one_frame(&replay, request)?,
            Format::Gif => film(&replay, request)?,
        }
    } else {
        ensure!(
            request.tick.is_none() && request.until.is_none(),
            "--tick and --until are for replays; `k14 fly` and `k14 solve` make those"
        );
        map(&files::find_level(&request.source)?.level, request, format)?
    };
    files::write_output(&request.out, &bytes)?;
    Ok(Status::Done)
}

fn map(level: &Level, request: &Render, format: Format) -> Result<Vec<u8>> {
    let mut canvas = Canvas::new(request.size.unwrap_or_else(|| map_size(level)));
    draw_map(&mut canvas, level);
    match format {
        Format::Png => canvas.png(),
        Format::Gif => gif(canvas.size(), std::iter::once(canvas.pixels())),
    }
}

fn one_frame(replay: &Replay, request: &Render) -> Result<Vec<u8>> {
    let tick = request.tick.map_or(replay.length(), Ticks);
    check_order(tick, replay.length())?;
    // The camera and the debris depend on every frame before.
    let mut stage = Stage::default();
    for frame in replay.film().take_while(|frame| frame.tick <= tick) {
        stage.show(frame);
    }
    let mut canvas = Canvas::new(request.size.unwrap_or(FRAME_SIZE));
    draw(&stage, &mut canvas);
    canvas.png()
}

fn film(replay: &Replay, request: &Render) -> Result<Vec<u8>> {
    let first = Ticks(request.tick.unwrap_or(0));
    let last = Ticks(request.until.unwrap_or(u32::MAX)).min(replay.length());
    check_order(first, last)?;
    let mut stage = Stage::default();
    let mut canvas = Canvas::new(request.size.unwrap_or(FILM_SIZE));
    let size = canvas.size();
    let frames = replay.film().take_while(|frame| frame.tick <= last);
    let pictures = frames.filter_map(|frame| {
        let tick = frame.tick;
        stage.show(frame);
        if tick < first || !(tick - first).0.is_multiple_of(TICKS_PER_PICTURE) {
            return None;
        }
        draw(&stage, &mut canvas);
        Some(canvas.pixels())
    });
    gif(size, pictures)
}

fn check_order(first: Ticks, last: Ticks) -> Result<()> {
    let (first, last) = (first.0, last.0);
    ensure!(
        first <= last,
        "tick {first} is past the end, which is tick {last}"
    );
    Ok(())
}

fn draw(stage: &Stage, canvas: &mut Canvas) {
    canvas.begin(canvas.size());
    stage.draw(canvas, 1.0, Style::default());
    // A picture is the same whoever makes it.
    stage.draw_hud_naming_buttons(canvas, |text| with_keys(text, &Settings::default()));
}
