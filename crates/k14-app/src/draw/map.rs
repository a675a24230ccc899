//! A whole planet at once: large, with what the guns cover, or as a thumbnail.

use k14_game::{Frame, Game, Level, Options, Placement, category};
use k14_geom::{Aabb, Vec2, vec2, visibility_polygon};

use super::pattern::laps;
use super::planet::Shot;
use super::rock::{add_outlines, rock_outlines};
use super::workings::Workings;
use crate::canvas::{Align, Canvas, Ink, fit_text};
use crate::kinds::{Figure, MapSpot, look_of};

/// In pixels.
const LONGER_SIDE: f32 = 1600.0;
const LEAST_SIDE: u16 = 400;
/// The scale is marked every one of these metres: the least that gives fewer than `MAX_MARKS`.
const MARK_STEPS: [f32; 6] = [5.0, 10.0, 20.0, 50.0, 200.0, 1000.0];
const LARGEST_MARK_STEP: f32 = 5000.0;
const MAX_MARKS: f32 = 14.0;
/// How far the arc of a cone may stray from true, in metres.
const ARC_TOLERANCE: f32 = 0.02;

pub fn map_size(level: &Level) -> [u16; 2] {
    let frame = Game::new(level, Options::default()).frame();
    let size = frame.scenery.focus.size();
    let pixels = size * LONGER_SIDE / size.max_element();
    pixels.to_array().map(|side| (side as u16).max(LEAST_SIDE))
}

pub fn draw_map(canvas: &mut Canvas, level: &Level) {
    let game = Game::new(level, Options::default());
    let frame = &game.frame();
    let scenery = &frame.scenery;
    let (view, scale) = fit(scenery.focus, canvas.extent());
    canvas.use_world(view.center(), canvas.extent() * 0.5, scale);
    canvas.wash(scenery.palette.sky.into());
    canvas
        .add([view.min.x, view.max.x].map(|x| vec2(x, scenery.bounds.max.y)))
        .stroke(0.06, Ink::from(scenery.palette.rim).faded(0.5));

    let shot = Shot {
        frame,
        view,
        seconds: 0.0,
        shows_rock: true,
    };
    for placement in level.entities() {
        draw_coverage(canvas, &game, placement, &shot);
    }
    let workings = Workings { level, frame, view };
    workings.draw_winds(canvas);
    shot.draw(canvas);
    workings.draw_tracks(canvas);
    workings.draw_links(canvas);

    let page = canvas.use_page();
    draw_scale(canvas, view, page);
    let corner = vec2(page.x - 20.0, 62.0);
    // It keeps clear of the scale on the left.
    let (name, size) = fit_text(&scenery.name, 22.0, corner.x - 80.0);
    canvas.text(&name, corner, size, Align::Right, Ink::WHITE);
}

/// Draws into a box on the page, and leaves the canvas on the page.
pub fn draw_thumbnail(canvas: &mut Canvas, frame: &Frame, place: Aabb) {
    let scenery = &frame.scenery;
    let rim = Ink::from(scenery.palette.rim);
    let pixels_per_unit = 1.0 / canvas.pixel();
    let (view, scale) = fit(scenery.focus, place.size());
    let draw_contents = |canvas: &mut Canvas| {
        let anchor = place.center() * pixels_per_unit;
        canvas.use_world(view.center(), anchor, scale * pixels_per_unit);
        add_outlines(canvas, &rock_outlines(frame, view))
            .fill_and_keep(scenery.palette.rock.into())
            .stroke(1.2 / scale, rim);
        let dot = (0.006 * place.size().x + 0.9) / scale;
        for sprite in &frame.sprites {
            let at = sprite.position + scenery.wrap.shift(view.center(), sprite.position);
            let figure = &Figure {
                appearance: sprite.appearance,
                model: frame.model_of(sprite),
                seconds: 0.0,
            };
            (look_of(sprite.kind).mark)(
                canvas,
                MapSpot {
                    figure,
                    at,
                    angle: sprite.angle,
                    dot,
                    view,
                },
            );
        }
    };
    canvas
        .add_box(place)
        .fill_and_keep(Ink::NIGHT.faded(0.75))
        .clip(draw_contents);
    canvas.use_page();
    canvas.add_box(place).stroke(1.0, rim.faded(0.4));
}

/// The view that fills `room` with all of `area` in it, and its units to the metre.
fn fit(area: Aabb, room: Vec2) -> (Aabb, f32) {
    let scale = (room / area.size()).min_element();
    (Aabb::around(area.center(), 0.5 * room / scale), scale)
}

/// Shades the part of an entity's coverage that rock does not hide.
fn draw_coverage(canvas: &mut Canvas, game: &Game, placement: &Placement, shot: &Shot<'_>) {
    let Some(cone) = placement.coverage() else {
        return;
    };
    let look = look_of(placement.kind);
    let world = game.world();
    let mut walls = Vec::new();
    world
        .planet()
        .edges_near(cone.bounds(), |edge| walls.push(edge));
    let seen = visibility_polygon(&cone, &walls, ARC_TOLERANCE).unwrap_or_default();
    for lap in laps(&shot.frame.scenery, cone.bounds(), shot.view) {
        canvas
            .add_loop(seen.iter().map(|&point| point + lap))
            .fill_and_keep(look.coverage_ink)
            .stroke(0.04, look.coverage_ink);
        if let Some(ink) = look.aim_ink {
            let farthest = cone.apex() + placement.pose.rotation.y_axis() * cone.range();
            let hit = world.raycast(cone.apex(), farthest, category::TERRAIN);
            let end = hit.map_or(farthest, |hit| hit.point);
            canvas.add([cone.apex() + lap, end + lap]).stroke(0.12, ink);
        }
    }
}

/// Marks metres along the bottom and the left of the page.
fn draw_scale(canvas: &mut Canvas, view: Aabb, page: Vec2) {
    let is_sparse = |step: &f32| view.size().max_element() / step < MAX_MARKS;
    let step = MARK_STEPS.into_iter().find(is_sparse);
    let step = step.unwrap_or(LARGEST_MARK_STEP);
    // Each mark's metres, and its part of the way from `low` to `high`.
    let marks = |low: f32, high: f32| {
        ((low / step).ceil() as i32..=(high / step).floor() as i32)
            .map(move |mark| mark as f32 * step)
            .map(move |metres| (metres.to_string(), (metres - low) / (high - low)))
    };
    for (label, part) in marks(view.min.x, view.max.x) {
        let foot = vec2(part * page.x, page.y);
        canvas
            .add([foot, foot - vec2(0.0, 8.0)])
            .stroke(1.4, Ink::GREY);
        canvas.text(
            &label,
            foot - vec2(0.0, 14.0),
            10.0,
            Align::Centre,
            Ink::GREY,
        );
    }
    // The lowest would run into the other row.
    for (label, part) in marks(view.min.y, view.max.y).filter(|&(_, part)| part > 0.04) {
        let foot = vec2(0.0, (1.0 - part) * page.y);
        canvas
            .add([foot, foot + vec2(8.0, 0.0)])
            .stroke(1.4, Ink::GREY);
        canvas.text(&label, foot + vec2(13.0, 5.0), 10.0, Align::Left, Ink::GREY);
    }
}
