//! Writing pictures as a GIF.

use std::collections::HashMap;

use anyhow::Result;
use color_quant::NeuQuant;

/// A GIF's delays are in hundredths of a second, and three ticks are exactly five.
pub const TICKS_PER_PICTURE: u32 = 3;
const HUNDREDTHS_PER_PICTURE: u16 = 5;
/// Of a picture's 256 colours, this many are its commonest, exactly, so that flat areas do not
/// flicker.
const EXACT_COLOURS: usize = 96;
const TRANSPARENT: u8 = 255;
/// A pixel is left as it is until a channel has drifted by more than this. Soft light moves nearly
/// every pixel a little in every picture.
const UNSEEN_CHANGE: u8 = 3;

type Pixel = [u8; 4];

/// Pixels that have not changed are left transparent, which is most of what makes the file small.
pub fn gif([width, height]: [u16; 2], pictures: impl Iterator<Item = Vec<u8>>) -> Result<Vec<u8>> {
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown: Vec<Option<Pixel>> = vec![None; usize::from(width) * usize::from(height)];
    for picture in pictures {
        let change = |(pixel, old): (&Pixel, &mut Option<Pixel>)| {
            let is_like =
                |old: Pixel| (0..3).all(|it| old[it].abs_diff(pixel[it]) <= UNSEEN_CHANGE);
            (!old.is_some_and(is_like)).then(|| *old.insert(*pixel))
        };
        let changes: Vec<_> = picture
            .as_chunks()
            .0
            .iter()
            .zip(&mut shown)
            .map(change)
            .collect();
        let (palette, index_of) = choose_palette(changes.iter().flatten().copied());
        let indices: Vec<u8> = changes
            .iter()
            .map(|change| change.map_or(TRANSPARENT, |pixel| index_of[&pixel]))
            .collect();
        let frame =
            gif::Frame::from_palette_pixels(width, height, indices, palette, Some(TRANSPARENT));
        encoder.write_frame(&gif::Frame {
            delay: HUNDREDTHS_PER_PICTURE,
            dispose: gif::DisposalMethod::Keep,
            ..frame
        })?;
    }
    Ok(encoder.into_inner()?)
}

/// The rarer colours count once each, however few pixels have them. Otherwise small bright things
/// would get none.
fn choose_palette(pixels: impl Iterator<Item = Pixel>) -> (Vec<u8>, HashMap<Pixel, u8>) {
    let mut counts = HashMap::<Pixel, usize>::new();
    for pixel in pixels {
        *counts.entry(pixel).or_default() += 1;
    }
    let mut colours: Vec<Pixel> = counts.keys().copied().collect();
    colours.sort_by_cached_key(|colour| std::cmp::Reverse((counts[colour], *colour)));

    let (exact, rest) = colours.split_at(if colours.len() <= TRANSPARENT.into() {
        colours.len()
    } else {
        EXACT_COLOURS
    });
    let mut palette: Vec<u8> = exact
        .iter()
        .flat_map(|colour| &colour[..3])
        .copied()
        .collect();
    let mut index_of: HashMap<Pixel, u8> = exact.iter().copied().zip(0..=u8::MAX).collect();
    if !rest.is_empty() {
        // The quantiser needs some thousands of samples to settle.
        let samples = rest.as_flattened().repeat(1 + 10_000 / rest.len());
        let nearest = NeuQuant::new(1, usize::from(TRANSPARENT) - EXACT_COLOURS, &samples);
        palette.extend(nearest.color_map_rgb());
        index_of.extend(
            rest.iter()
                .map(|colour| (*colour, (EXACT_COLOURS + nearest.index_of(colour)) as u8)),
        );
    }
    palette.resize(3 * 256, 0);
    (palette, index_of)
}

#[cfg(test)]
#[test]
fn a_small_bright_thing_keeps_its_colour_on_a_busy_ground() {
    let ground = (0..200_000u32).map(|at| {
        [
            60 + (at % 13) as u8,
            30 + (at % 11) as u8,
            30 + (at % 7) as u8,
            255,
        ]
    });
    let orb = (0..40).map(|at| [100 + at, 200, 255, 255]);
    let (palette, index_of) = choose_palette(ground.chain(orb));
    for (colour, index) in index_of {
        assert!(
            (0..3).all(|part| colour[part].abs_diff(palette[3 * usize::from(index) + part]) <= 12),
            "{colour:?}"
        );
    }
}
