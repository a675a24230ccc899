//! All that is behind the rock: the air, the stars, the far hills, and the far wall of the caves.
//! Lengths are in metres.

use k14_game::Frame;
use k14_geom::{Aabb, Vec2, vec2};

use super::pattern::{cells, ease, noise};
use super::skyline::{horizon_of, skyline};
use super::theme::Setting;
use crate::canvas::{Canvas, Ink};

const SPACE: Ink = Ink::hex(0x020308);
/// The horizon's glow fades over this height, and moves this much when the rock moves by 1.
const GLOW_HEIGHT: f32 = 11.0;
const GLOW_PARALLAX: f32 = 0.15;
/// The air thins to space over this height, about the top of the atmosphere.
const THINNING: f32 = 14.0;
const DASH_SPACING: f32 = 1.5;

struct StarLayer {
    /// How far it moves when the rock moves by 1.
    parallax: f32,
    spacing: f32,
    radius: f32,
    brightness: f32,
}

const STARS: [StarLayer; 3] = [
    StarLayer {
        parallax: 0.03,
        spacing: 1.7,
        radius: 0.024,
        brightness: 0.35,
    },
    StarLayer {
        parallax: 0.06,
        spacing: 3.6,
        radius: 0.036,
        brightness: 0.6,
    },
    StarLayer {
        parallax: 0.1,
        spacing: 7.6,
        radius: 0.055,
        brightness: 0.85,
    },
];

/// The far wall follows the ground, and so is left out where rock is not to be seen.
pub fn draw_sky(canvas: &mut Canvas, frame: &Frame, view: Aabb, seconds: f32, shows_rock: bool) {
    let setting = Setting::new(&frame.scenery, view, seconds);
    let ceiling = frame.scenery.bounds.max.y;
    let skyline = if shows_rock {
        skyline(frame, view)
    } else {
        Vec::new()
    };
    if !skyline.is_empty() && skyline.iter().all(|point| point.y > view.max.y) {
        canvas.wash(setting.tones.wall);
        return (setting.art.cavern)(canvas, &setting);
    }

    let horizon = horizon_of(frame);
    draw_air(canvas, &setting, horizon, ceiling);
    draw_stars(canvas, &setting);
    if !(setting.art.is_daytime && frame.scenery.dark.is_some()) {
        setting.from(canvas, view.center(), setting.art.heavens);
    }
    setting.from(canvas, Vec2::Y * horizon, setting.art.distance);
    let highest = skyline.iter().fold(f32::MIN, |top, point| top.max(point.y));
    if highest > view.min.y {
        let below = Setting {
            view: Aabb::new(view.min, view.max.with_y(highest.min(view.max.y))),
            ..setting
        };
        let bottom = [view.max.x + 1.0, view.min.x - 1.0].map(|x| vec2(x, view.min.y - 1.0));
        let top = skyline
            .iter()
            .map(|point| point.with_y(point.y.max(view.min.y - 1.0)));
        canvas
            .add_loop(top.chain(bottom))
            .fill_and_clip(setting.tones.wall, |canvas| {
                (setting.art.cavern)(canvas, &below)
            });
    }
    draw_ceiling(canvas, &setting, ceiling);
}

fn draw_air(canvas: &mut Canvas, setting: &Setting, horizon: f32, ceiling: f32) {
    let Setting { view, tones, .. } = *setting;
    let glow = view.center().y + (horizon - view.center().y) * GLOW_PARALLAX;
    canvas.wash_graded(|down| {
        let y = view.max.y - down * view.size().y;
        let clear = 1.0 - (1.0 - (y - glow) / GLOW_HEIGHT).clamp(0.0, 1.0).powi(2);
        let thin = ease((y - ceiling) / THINNING + 0.3);
        tones
            .horizon
            .towards(tones.zenith, clear)
            .towards(SPACE, 0.6 * thin)
    });
}

fn draw_stars(canvas: &mut Canvas, setting: &Setting) {
    for (index, layer) in (0..).zip(STARS).filter(|_| setting.art.starlight > 0.0) {
        setting.far(canvas, layer.parallax, |canvas, view| {
            for (column, row) in cells(view, Vec2::splat(layer.spacing)) {
                let place = vec2(column as f32, row as f32) + noise(column, row, index);
                let points = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
                canvas.add_loop(points.map(|way| place * layer.spacing + way * layer.radius));
            }
            canvas.fill(Ink::WHITE.faded(layer.brightness * setting.art.starlight));
        });
    }
}

/// The top of the atmosphere.
fn draw_ceiling(canvas: &mut Canvas, setting: &Setting, ceiling: f32) {
    let grid = setting.grid(DASH_SPACING, 1.0);
    for dash in grid.columns(setting.view) {
        canvas.add([0.0, 0.5].map(|part| vec2((dash as f32 + part) * grid.size.x, ceiling)));
    }
    canvas.stroke(0.04, setting.tones.rim.faded(0.45));
}
