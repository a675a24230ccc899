//! `render`.

use anyhow::{Result, bail};
use k14_game::{Replay, Ticks};

use super::arguments::Render;
use crate::draw::{Canvas, Stage, Style, TICKS_PER_PICTURE, draw_map, gif, map_size};
use crate::files::{self, has_extension};

pub fn render(request: &Render) -> Result<()> {
    let is_gif = has_extension(&request.out, "gif");
    if !is_gif && !has_extension(&request.out, "png") {
        bail!(
            "cannot tell what to write to {}; end its name in .png or .gif",
            request.out.display()
        );
    }
    let bytes = if has_extension(&request.source, "k14r") {
        film(&files::read_replay(&request.source)?, request, is_gif)?
    } else if request.tick.or(request.until).is_some() {
        bail!("--tick and --until are for replays; `k14 fly` and `k14 solve` make those");
    } else {
        let level = files::find_level(&request.source)?.level;
        let mut canvas = Canvas::new(request.size.unwrap_or_else(|| map_size(&level)));
        draw_map(&mut canvas, &level);
        if is_gif {
            gif(canvas.size(), [canvas.pixels()].into_iter())?
        } else {
            canvas.png()?
        }
    };
    files::write_atomically(&request.out, &bytes)
}

fn film(replay: &Replay, request: &Render, is_gif: bool) -> Result<Vec<u8>> {
    let first = Ticks(
        request
            .tick
            .unwrap_or(if is_gif { 0 } else { replay.length().0 }),
    );
    let last = if is_gif {
        request
            .until
            .map_or(replay.length(), Ticks)
            .min(replay.length())
    } else {
        first
    };
    if first > last.min(replay.length()) {
        bail!(
            "tick {} is past the end, which is tick {}",
            first.0,
            last.min(replay.length()).0
        );
    }
    let mut canvas =
        Canvas::new(
            request
                .size
                .unwrap_or(if is_gif { [640, 360] } else { [1280, 720] }),
        );
    let (size, mut stage) = (canvas.size(), Stage::new(replay.level(), replay.options()));
    let mut pictures = replay
        .film()
        .take_while(|frame| frame.tick <= last)
        .filter_map(|frame| {
            let is_wanted =
                frame.tick >= first && (frame.tick - first).0.is_multiple_of(TICKS_PER_PICTURE);
            stage.show(frame);
            is_wanted.then(|| {
                canvas.begin(size);
                stage.draw(&mut canvas, 1.0, Style::default());
                stage.draw_hud(&mut canvas);
                canvas.pixels()
            })
        });
    if is_gif {
        return gif(size, pictures);
    }
    pictures.next();
    canvas.png()
}
