//! The large map of a level: all of it as it starts, with what the guns cover and how it works.

use k14_game::{Game, Level, Options, Placement, category};
use k14_geom::{Aabb, Vec2, vec2, visibility_polygon};

use super::pattern::laps;
use super::plan_view::fit;
use super::planet::Shot;
use super::workings::Workings;
use crate::canvas::{Align, Canvas, Ink, fit_text};
use crate::kinds::look_of;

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
