//! How the chapter map looks, and so what the mouse is over.

use k14_game::Level;
use k14_geom::{Aabb, Vec2, vec2};

use super::shelves::{PLANETS_IN_SIGHT, Shelf, Shelves};
use crate::canvas::{Canvas, Ink, first_lines};
use crate::ui::medals::Medal;
use crate::ui::services::Services;
use crate::ui::tally::Tally;
use crate::ui::widgets::{
    Pen, area, draw_arrow, draw_hints, draw_horizon, draw_ladder, draw_medal, draw_panel,
    draw_pending, draw_preview, draw_route, draw_stars, draw_stop, draw_tally, record_text,
    theme_ink,
};

const TABS: Aabb = area(30.0, 96.0, 250.0, 568.0);
const TAB_GAP: f32 = 8.0;
const HEADING_BASELINE: f32 = 72.0;
/// The first planet's place, and how far each is from the last. They go up and down by turns.
const FIRST_STOP: Vec2 = vec2(402.0, 208.0);
const STRIDE: Vec2 = vec2(152.0, -18.0);
const RADIUS: f32 = 56.0;
const DETAILS: Aabb = area(310.0, 344.0, 940.0, 312.0);
const PREVIEW: Aabb = area(324.0, 358.0, 440.0, 284.0);
const WORDS: Aabb = area(788.0, 358.0, 444.0, 284.0);
const HINTS: [&str; 2] = [
    "Left, Right: planet     Up, Down: chapter     Enter flies     Esc goes back",
    "Left, Right: planet     Up, Down: chapter     A flies     B goes back",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    /// A shelf's index.
    Tab(usize),
    Planet(usize),
    /// An arrow to the page before, or after.
    More(i8),
}

pub fn target_at(shelves: &Shelves, at: Vec2) -> Option<Target> {
    let tabs = (0..shelves.all.len()).map(|index| (Target::Tab(index), tab(shelves, index)));
    let planets = stops(shelves).map(|(index, centre)| {
        let with_name = Aabb::around(
            centre + vec2(0.0, 18.0),
            Vec2::splat(RADIUS) + vec2(8.0, 26.0),
        );
        (Target::Planet(index), with_name)
    });
    let more = arrows(shelves).map(|(step, place)| (Target::More(step), place));
    let mut all = tabs
        .chain(more)
        .chain(planets)
        .chain([(Target::Planet(shelves.cursor), DETAILS)]);
    Some(all.find(|(_, place)| place.contains(at))?.0)
}

fn tab(shelves: &Shelves, index: usize) -> Aabb {
    let pitch = TABS.size().y / shelves.all.len() as f32;
    area(
        TABS.min.x,
        TABS.min.y + pitch * index as f32,
        TABS.size().x,
        pitch - TAB_GAP,
    )
}

/// Each planet in sight, and its centre. A short route is centred.
fn stops(shelves: &Shelves) -> impl Iterator<Item = (usize, Vec2)> + use<> {
    let spare = 0.5 * (PLANETS_IN_SIGHT - shelves.in_sight().len()) as f32;
    (0u8..).zip(shelves.in_sight()).map(move |(stop, index)| {
        (
            index,
            FIRST_STOP + STRIDE * vec2(f32::from(stop) + spare, f32::from(stop % 2)),
        )
    })
}

fn arrows(shelves: &Shelves) -> impl Iterator<Item = (i8, Aabb)> + use<> {
    let (all, in_sight) = (&shelves.shelf().planets, shelves.in_sight());
    let before = (all.start < in_sight.start).then_some((-1, area(296.0, 160.0, 36.0, 80.0)));
    let after = (in_sight.end < all.end).then_some((1, area(1232.0, 160.0, 36.0, 80.0)));
    before.into_iter().chain(after)
}

fn ink_of(shelf: &Shelf) -> Ink {
    shelf
        .chapter
        .map_or(Ink::GREEN, |chapter| theme_ink(chapter.theme))
}

fn name_of(shelf: &Shelf) -> &'static str {
    shelf.chapter.map_or("Your planets", |chapter| chapter.name)
}

pub fn draw_sky(canvas: &mut Canvas, page: Aabb, shelves: &Shelves) {
    draw_stars(canvas, page, vec2(0.0, 140.0 * shelves.current() as f32));
    draw_horizon(canvas, page, 420.0, ink_of(shelves.shelf()));
}

pub fn draw(canvas: &mut Canvas, shelves: &Shelves, services: &Services) {
    let shelf = shelves.shelf();
    Pen::HEADING.write(canvas, "Campaign", vec2(TABS.min.x, HEADING_BASELINE));
    for index in 0..shelves.all.len() {
        draw_tab(canvas, shelves, index, services);
    }
    let title_at = vec2(PREVIEW.min.x, HEADING_BASELINE);
    Pen::HEADING
        .ink(ink_of(shelf))
        .write(canvas, name_of(shelf), title_at);
    let about = shelf
        .chapter
        .map_or("From the levels folder.", |chapter| chapter.about);
    Pen::BODY
        .ink(Ink::GREY)
        .write(canvas, about, title_at + vec2(0.0, 32.0));
    let tally = Tally::of(Level::in_order_of_play(), services);
    draw_tally(canvas, &tally, vec2(920.0, 58.0), 12.0);

    draw_route(
        canvas,
        &Vec::from_iter(stops(shelves).map(|(_, at)| at)),
        ink_of(shelf),
    );
    for (index, at) in stops(shelves) {
        if index == shelves.cursor {
            canvas
                .add_circle(at, RADIUS + 8.0)
                .stroke_and_keep(11.0, Ink::WHITE.faded(0.14))
                .stroke(2.6, Ink::WHITE);
            draw_arrow(
                canvas,
                vec2(at.x, DETAILS.min.y - 7.0),
                vec2(0.0, -13.0),
                Ink::WHITE,
            );
        }
        draw_stop(canvas, shelves.level(index), at, RADIUS, services);
    }
    for (step, place) in arrows(shelves) {
        let ink = if services.is_pointing_at(place) {
            Ink::AMBER
        } else {
            Ink::WHITE
        };
        draw_arrow(
            canvas,
            place.center(),
            vec2(16.0 * f32::from(step), 0.0),
            ink,
        );
    }
    draw_details(canvas, shelves.level(shelves.cursor), services);
    draw_hints(canvas, DETAILS.center().x, HINTS, services);
}

fn draw_tab(canvas: &mut Canvas, shelves: &Shelves, index: usize, services: &Services) {
    const PIP_SPACING: f32 = 26.0;
    let (shelf, place) = (&shelves.all[index], tab(shelves, index));
    let is_open = index == shelves.current();
    draw_panel(canvas, place, is_open);
    let at = vec2(place.min.x + 18.0, place.center().y);
    let is_lit = is_open || services.is_pointing_at(place);
    let name = Pen::new(17.0, if is_lit { Ink::WHITE } else { ink_of(shelf) });
    let Some(chapter) = shelf.chapter else {
        name.write(canvas, name_of(shelf), at - vec2(0.0, 5.0));
        let count = format!("{} in all", shelf.planets.len());
        return Pen::NOTE.write(canvas, &count, at + vec2(0.0, 22.0));
    };
    name.write(
        canvas,
        &format!("{}  {}", chapter.number, chapter.name),
        at - vec2(0.0, 7.0),
    );
    for (pip, level) in (0u8..).zip(chapter.planets()) {
        let at = at + vec2(9.0 + PIP_SPACING * f32::from(pip), 18.0);
        match services
            .store
            .record(level)
            .map(|it| services.medals(level, it.best))
        {
            Some(Some(medals)) => draw_medal(canvas, medals.for_time, at, 9.0, true),
            Some(None) => draw_pending(canvas, at, 8.0),
            None => canvas.add_circle(at, 3.0).fill(Ink::GREY.faded(0.45)),
        }
    }
}

fn draw_details(canvas: &mut Canvas, level: &Level, services: &Services) {
    const ABOUT_SIZE: f32 = 13.0;
    const MAX_ABOUT_LINES: usize = 3;

    draw_panel(canvas, DETAILS, services.is_pointing_at(DETAILS));
    let (targets, record) = (services.pars.targets(level), services.store.record(level));
    draw_preview(canvas, level, PREVIEW, record.is_some(), services);
    let (room, line) = (WORDS.size().x, |drop: f32| WORDS.min + vec2(0.0, drop));
    Pen::NAME
        .within(room)
        .write(canvas, level.name(), line(28.0));
    let gravity = format!("Gravity {:.1}", level.gravity());
    let byline = match level.author() {
        "" => gravity,
        author => format!("by {author}     {gravity}"),
    };
    Pen::NOTE.within(room).write(canvas, &byline, line(54.0));
    for (row, text) in (0u8..).zip(first_lines(
        level.about(),
        ABOUT_SIZE,
        room,
        MAX_ABOUT_LINES,
    )) {
        Pen::new(ABOUT_SIZE, Ink::WHITE).write(canvas, &text, line(84.0 + 22.0 * f32::from(row)));
    }

    let held = record.and_then(|it| services.medals(level, it.best));
    let is_held = |medal: Medal| held.is_some_and(|it| it.include(medal));
    let ladder_at = line(170.0).with_x(WORDS.center().x);
    draw_ladder(canvas, targets, ladder_at, 20.0, |medal| {
        f32::from(is_held(medal))
    });
    let (text, ink) = match record {
        _ if !services.pars.is_settled(level) => {
            ("The autopilot is setting the medals…".into(), Ink::GREY)
        }
        Some(record) => {
            let mark = if record.was_helped {
                "     * assisted or rewound"
            } else {
                ""
            };
            (
                format!(
                    "Your best {}, fuel {}{mark}",
                    record_text(record),
                    record.best.fuel
                ),
                Ink::AMBER,
            )
        }
        None => ("Not yet won".into(), Ink::GREY),
    };
    let pen = Pen::new(ABOUT_SIZE, ink).centred().within(room);
    pen.write(canvas, &text, line(274.0).with_x(WORDS.center().x));
}
