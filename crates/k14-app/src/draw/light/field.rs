//! The light at each node of the canvas's lattice. Lengths are in metres.
//!
//! Two small pictures are drawn: where the solids are, and what the lights can see. Both are then
//! blurred. Blurred rock says how deep in the rock a node is, and blurred light is what soaks into
//! the faces that it strikes.

use glam::Vec4;
use k14_game::Frame;
use k14_geom::{Aabb, Vec2, vec2};

use super::shadows::Solids;
use super::sources::{Light, Lighting};
use crate::canvas::{Canvas, Gains, Ink, Lattice};
use crate::draw::footprint::Footprint;
use crate::draw::outlines::add_outlines;
use crate::draw::pattern::ease;

/// The distances over which light, and the brightness of the rim, fall by e inside rock.
const SOAK: f32 = 0.62;
const RELIEF: f32 = 1.3;
/// The edge of a shadow needs more nodes than daylight does.
const NODES_IN_THE_DARK: usize = 24_000;
const NODES_BY_DAY: usize = 15_000;
/// The pictures reach outside the view as far as the blur matters, up to so many nodes.
const MAX_MARGIN: usize = 32;
/// The strength that white stands for in the picture of the light.
const FULL_STRENGTH: f32 = 3.0;
/// A face has light on one side only, so blurring leaves it half. This gives that back, and more.
const FACE_GAIN: f32 = 2.8;
/// By day: how bright rock is at its edge and deep inside, and how much its rim lights the air.
const EDGE: f32 = 1.18;
const DEEP: f32 = 0.6;
const RIM_GLOW: f32 = 0.9;
/// By day, lights have this part of their effect on the far wall, and on solids.
const AIR_BY_DAY: f32 = 0.55;
const ROCK_BY_DAY: f32 = 0.8;
/// How much of its light another solid loses where it meets plain rock.
const CONTACT_SHADOW: f32 = 0.4;
/// In the dark, the sky shows this brightly from the top of the atmosphere, fading over this depth.
const STARLIGHT: f32 = 0.6;
const STARLIGHT_DEPTH: f32 = 10.0;
/// Strong light is eased towards this gain, so that a blast does not bleach what it shows.
const GLARE: f32 = 3.6;
/// Under these gains, detail cannot be made out: on plain rock, and on other solids, which are paler.
const PLAIN_UNSEEN: f32 = 0.07;
const OTHERS_UNSEEN: f32 = 0.035;

pub struct Field {
    pub gains: Gains,
    /// Where there is light enough to see plain rock, and other solids.
    pub plain: Footprint,
    pub others: Footprint,
}

/// The canvas must be in the world's space, showing this view.
pub fn light_field(canvas: &Canvas, frame: &Frame, view: Aabb, lighting: &Lighting) -> Field {
    let lights = &lighting.lights;
    let (nodes, margin) = match lighting.is_dark {
        true => (NODES_IN_THE_DARK, 2.0 * SOAK),
        false => (NODES_BY_DAY, 2.0 * RELIEF),
    };
    let lattice = Lattice::over(canvas.size(), nodes);
    let step = canvas.pixel() * lattice.spacing as f32;
    let margin = ((margin / step) as usize).min(MAX_MARGIN);
    let area = view.inflated((margin + 2) as f32 * step);
    let with_lights = |area: Aabb, light: &Light| area.union(Aabb::around(light.at, Vec2::ONE));
    let solids = Solids::within(frame, lights.iter().fold(area, with_lights));

    let cover = draw_cover(canvas.coarse(lattice, margin), &solids);
    let direct = draw_lights(canvas.coarse(lattice, margin), &solids, lights, area);
    let (cover, direct): (&[[u8; 4]], &[[u8; 4]]) = (cover.as_chunks().0, direct.as_chunks().0);
    let width = lattice.columns + 2 * margin;
    let mut blurred: Vec<Vec4> = std::iter::zip(direct, cover)
        .map(|(&[red, green, blue, _], &[plain, ..])| parts([red, green, blue, plain]))
        .collect();
    let kept = [SOAK, SOAK, SOAK, RELIEF].map(|distance| (-step / distance).exp());
    blur(&mut blurred, width, Vec4::from(kept));

    let scenery = &frame.scenery;
    let glow = parts(Ink::from(scenery.palette.rim).0) * RIM_GLOW;

    let (mut plain_seen, mut others_seen) = (Footprint::empty(view), Footprint::empty(view));
    let gains = Gains::new(lattice, |column, row| {
        let at = (row + margin) * width + column + margin;
        let place = vec2(
            view.min.x + column as f32 * step,
            view.max.y - row as f32 * step,
        );
        let (covered, soaked) = (parts(cover[at]), blurred[at]);
        let (plain, solid, depth) = (covered.x, covered.y, soaked.w);
        let light = (parts(direct[at]) + soaked * (FACE_GAIN * solid)) * FULL_STRENGTH;
        let light = light * GLARE / (light + (GLARE - 1.0));
        let gain = if lighting.is_dark {
            light + STARLIGHT * ease(1.0 - (scenery.bounds.max.y - place.y) / STARLIGHT_DEPTH)
        } else {
            let in_rock = EDGE + (DEEP - EDGE) * ease(1.8 * depth - 0.8);
            let in_other = 1.0 - CONTACT_SHADOW * (2.0 * depth).min(1.0);
            let in_air = 1.0 + glow * depth.min(0.5) + light * AIR_BY_DAY;
            in_air * (1.0 - solid)
                + (in_rock * plain + in_other * (solid - plain))
                + light * (ROCK_BY_DAY * solid)
        };
        if solid > 0.0 {
            let brightest = gain.truncate().max_element();
            if plain > 0.0 && brightest > PLAIN_UNSEEN {
                plain_seen.mark(place);
            }
            if solid > plain && brightest > OTHERS_UNSEEN {
                others_seen.mark(place);
            }
        }
        gain
    });
    Field {
        gains,
        plain: plain_seen,
        others: others_seen,
    }
}

fn parts([red, green, blue, alpha]: [u8; 4]) -> Vec4 {
    Vec4::new(red.into(), green.into(), blue.into(), alpha.into()) * (1.0 / 255.0)
}

/// Red is plain rock, and green any solid.
fn draw_cover(mut canvas: Canvas, solids: &Solids) -> Vec<u8> {
    add_outlines(&mut canvas, &solids.others).fill(Ink::hex(0x00ff00));
    add_outlines(&mut canvas, &solids.plain).fill(Ink::hex(0xffff00));
    canvas.pixels()
}

fn draw_lights(mut canvas: Canvas, solids: &Solids, lights: &[Light], area: Aabb) -> Vec<u8> {
    for light in lights {
        let farthest = light.at.distance(area.center()) + area.size().length();
        let ink = light.ink.times(light.strength / FULL_STRENGTH);
        canvas
            .add_loop(solids.seen_from(light.at, light.reach.min(farthest)))
            .fill_with_light(light.at, light.reach, ink, light.falloff);
    }
    canvas.pixels()
}

/// An exponential blur: a running mean that keeps this part at each node, run each of four ways.
fn blur(nodes: &mut [Vec4], width: usize, kept: Vec4) {
    // The speck keeps a long fade out of the subnormal numbers, which are slow.
    let mix = |node: Vec4, before: Vec4| (node * (1.0 - kept) + 1e-9) + before * kept;
    for row in nodes.chunks_exact_mut(width) {
        let mut mean = row[0];
        let mut visit = |node: &mut Vec4| {
            mean = mix(*node, mean);
            *node = mean;
        };
        row.iter_mut().for_each(&mut visit);
        row.iter_mut().rev().for_each(&mut visit);
    }
    let mut means = nodes[..width].to_vec();
    let mut visit = |row: &mut [Vec4]| {
        for (node, mean) in row.iter_mut().zip(&mut means) {
            *mean = mix(*node, *mean);
            *node = *mean;
        }
    };
    nodes.chunks_exact_mut(width).for_each(&mut visit);
    nodes.chunks_exact_mut(width).rev().for_each(&mut visit);
}
