//! `render`.

use anyhow::{Result, bail};
use k14_game::{Replay, Ticks};

use super::arguments::Render;
use crate::draw::{Canvas, Stage, Style, draw_map, map_size};
use crate::files::{self, has_extension};

/// A GIF's delays are in hundredths of a second, and three ticks are exactly five.
const TICKS_PER_PICTURE: u32 = 3;

pub fn render(request: &Render) -> Result<()> {
    let is_gif = has_extension(&request.out, "gif");
    if !is_gif && !has_extension(&request.out, "png") {
        bail!("cannot tell what to write to {}; end its name in .png or .gif", request.out.display());
    }
    let bytes = if has_extension(&request.source, "k14r") {
        film(&files::read_replay(&request.source)?, request, is_gif)?
    } else if request.tick.or(request.until).is_some() {
        bail!("--tick and --until are for replays; `k14 fly` and `k14 solve` make those");
    } else {
        let level = files::find_level(&request.source)?.level;
        let mut canvas = Canvas::new(request.size.unwrap_or_else(|| map_size(&level)));
        draw_map(&mut canvas, &level);
        if is_gif { gif(canvas.size(), [canvas.pixels()].into_iter())? } else { canvas.png()? }
    };
    files::write_atomically(&request.out, &bytes)
}

fn film(replay: &Replay, request: &Render, is_gif: bool) -> Result<Vec<u8>> {
    let first = Ticks(request.tick.unwrap_or(if is_gif { 0 } else { replay.length().0 }));
    let last = if is_gif { request.until.map_or(replay.length(), Ticks).min(replay.length()) } else { first };
    if first > last.min(replay.length()) {
        bail!("tick {} is past the end, which is tick {}", first.0, last.min(replay.length()).0);
    }
    let mut canvas = Canvas::new(request.size.unwrap_or(if is_gif { [640, 360] } else { [1280, 720] }));
    let (size, mut stage) = (canvas.size(), Stage::new(replay.level(), replay.options()));
    let mut pictures = replay.film().take_while(|frame| frame.tick <= last).filter_map(|frame| {
        let is_wanted = frame.tick >= first && (frame.tick - first).0.is_multiple_of(TICKS_PER_PICTURE);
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

/// Pixels that have not changed are left transparent, which is most of what makes the file small.
fn gif([width, height]: [u16; 2], pictures: impl Iterator<Item = Vec<u8>>) -> Result<Vec<u8>> {
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown: Vec<[u8; 4]> = Vec::new();
    for mut picture in pictures {
        shown.resize(picture.len() / 4, [0; 4]);
        for (pixel, shown) in picture.as_chunks_mut().0.iter_mut().zip(&mut shown) {
            if pixel == shown { *pixel = [0; 4] } else { *shown = *pixel }
        }
        let frame = gif::Frame::from_rgba_speed(width, height, &mut picture, 10);
        encoder.write_frame(&gif::Frame { delay: 5, dispose: gif::DisposalMethod::Keep, ..frame })?;
    }
    Ok(encoder.into_inner()?)
}
