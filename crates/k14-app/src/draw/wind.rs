//! Wind, as motes that drift with it. They depend on nothing but the time, so rewinding runs them backwards.

use std::f32::consts::PI;

use k14_game::{Scenery, TICK, Ticks, Wind};
use k14_geom::{Aabb, Vec2};

use super::pattern::{cells, laps, noise};
use crate::canvas::{Canvas, Ink};

pub const WIND_INK: Ink = Ink::hex(0xcfeaff);
/// There is a mote to each square this many metres across, unless that would put too many in view.
const SPACING: f32 = 0.9;
const MAX_MOTES: f32 = 600.0;
/// Each fades in, goes this many metres, and fades out.
const RUN: f32 = 5.0;
/// In seconds: how long before a gust the motes warn of it, how long one takes to rise and to drop, and how
/// much of its travel a mote's streak shows.
const WARNING: f32 = 1.0;
const RAMP: f32 = 0.2;
const STREAK: f32 = 0.11;
/// In a calm they creep at this part of their speed.
const CREEP: f32 = 0.04;
/// Motes are drawn together, at this many levels of brightness.
const SHADES: usize = 4;
/// The layers of noise that place a mote and that time it.
const PLACE_NOISE: i64 = 20;
const PHASE_NOISE: i64 = 21;

/// Where a wind is in its pulse.
struct Gust {
    /// From 0 in a calm to 1.
    strength: f32,
    /// It rises from 0 to 1 as a gust comes near.
    warning: f32,
    /// For how many seconds it has blown, in all.
    blown: f32,
}

impl Gust {
    fn of(wind: &Wind, seconds: f32) -> Self {
        if wind.off_for == Ticks(0) {
            return Self {
                strength: 1.0,
                warning: 0.0,
                blown: seconds,
            };
        }
        let (on, off) = (wind.on_for.seconds(), wind.off_for.seconds());
        let since = seconds - wind.delay.seconds();
        let (pulses, phase) = (since.div_euclid(on + off), since.rem_euclid(on + off));
        let rising = (phase + TICK) / RAMP;
        let dropping = 1.0 - (phase - on) / RAMP;
        Self {
            strength: rising.min(dropping).clamp(0.0, 1.0),
            warning: (1.0 - (on + off - phase) / WARNING.min(off)).max(0.0),
            blown: pulses * on + phase.min(on),
        }
    }
}

pub fn draw_winds(canvas: &mut Canvas, scenery: &Scenery, view: Aabb, seconds: f32) {
    // Each wind in view, with its lap and the part of it whose motes may be seen.
    let mut shown = Vec::new();
    for wind in &scenery.winds {
        let bounds = wind.outline.bounds();
        for lap in laps(scenery, bounds, view) {
            let near = view.translated(-lap).inflated(0.5 * RUN);
            let whole = bounds.inflated(0.5 * RUN);
            shown.push((
                wind,
                lap,
                Aabb::new(whole.min.max(near.min), whole.max.min(near.max)),
            ));
        }
    }
    let area: f32 = shown
        .iter()
        .map(|(.., part)| part.size().element_product())
        .sum();
    // The grid goes by doubling, so that motes do not jump about as the area in view changes.
    let crowding = (area / (2.0 * MAX_MOTES)).sqrt() / SPACING;
    let spacing = SPACING * crowding.max(1.0).log2().ceil().exp2();
    for (wind, lap, part) in shown {
        draw_wind(
            canvas,
            wind,
            lap,
            cells(part, Vec2::splat(spacing)),
            spacing,
            seconds,
        );
    }
}

fn draw_wind(
    canvas: &mut Canvas,
    wind: &Wind,
    lap: Vec2,
    cells: impl Iterator<Item = (i64, i64)>,
    spacing: f32,
    seconds: f32,
) {
    let Some(heading) = wind.push.try_normalize() else {
        return;
    };
    let gust = Gust::of(wind, seconds);
    // In m/s: what a free thing would gain over one run.
    let speed = (2.0 * wind.push.length() * RUN).sqrt().min(25.0);
    let runs = speed * (gust.blown + CREEP * seconds) / RUN;
    let tail = heading * (0.06 + speed * STREAK * gust.strength);
    let across = heading.perp();

    let mut shades: [Vec<Vec2>; SHADES] = Default::default();
    for (column, row) in cells {
        let timing = noise(column, row, PHASE_NOISE);
        let phase = (runs * (0.8 + 0.4 * timing.y) + timing.x).rem_euclid(1.0);
        let home =
            (Vec2::new(column as f32, row as f32) + noise(column, row, PLACE_NOISE)) * spacing;
        let sway = 0.1 * (5.0 * phase + 9.0 * timing.y).sin()
            + 0.05 * gust.warning * (40.0 * seconds + 9.0 * timing.x).sin();
        let at = home + heading * RUN * (phase - 0.5) + across * sway;
        if wind.outline.contains(at) && wind.outline.contains(at - 0.5 * tail) {
            shades[(((PI * phase).sin() * SHADES as f32) as usize).min(SHADES - 1)].push(at + lap);
        }
    }

    let ink = WIND_INK.towards(Ink::AMBER, (3.0 * gust.warning).min(1.0));
    let boldness = gust.strength.max(gust.warning);

    let half_width = across * canvas.pixel().max(0.035);
    for (shade, motes) in (1u8..).zip(shades) {
        for at in motes {
            if gust.warning > 0.0 {
                // An arrowhead, which grows as the gust comes near.
                let (back, wing) = (
                    heading * (0.08 + 0.14 * gust.warning),
                    across * (0.05 + 0.11 * gust.warning),
                );
                canvas.add_loop([
                    at + 0.5 * back,
                    at - back + wing,
                    at - 0.4 * back,
                    at - back - wing,
                ]);
            } else {
                canvas.add_loop([
                    at + heading * 0.06,
                    at + half_width,
                    at - tail,
                    at - half_width,
                ]);
            }
        }
        canvas.fill(ink.faded((0.35 + 0.25 * boldness) * f32::from(shade) / SHADES as f32));
    }
}
