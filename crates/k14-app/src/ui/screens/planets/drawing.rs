//! How the chapter map looks, and so what the mouse is over.

use k14_game::Level;
use k14_geom::{Aabb, Vec2, vec2};

use super::details::{DETAILS, draw_details};
use super::shelves::{Holding, PLANETS_IN_SIGHT, Shelves};
use super::tabs::{self, TABS, draw_tabs, ink_of, name_of};
use crate::canvas::{Canvas, Ink};
use crate::files::ShelvedPlanet;
use crate::ui::services::Services;
use crate::ui::tally::Tally;
use crate::ui::widgets::{
    Pen, area, draw_arrow, draw_broken_stop, draw_button, draw_hints, draw_horizon, draw_route,
    draw_stars, draw_stop, draw_tally,
};

/// The shelf's name stands on its foot, clear of the tally.
const TITLE: Aabb = area(324.0, 42.0, 560.0, 30.0);
const TALLY: Vec2 = vec2(920.0, 58.0);
/// The baseline of what is said under those two.
const SUBTITLE_BASELINE: f32 = 104.0;
/// The first planet's place, and how far each is from the last. They go up and down by turns.
const FIRST_STOP: Vec2 = vec2(402.0, 208.0);
const STRIDE: Vec2 = vec2(152.0, -18.0);
const RADIUS: f32 = 56.0;
/// Under the panel, so that the mouse can reach it without passing over another planet.
const EDIT: Aabb = area(1130.0, 662.0, 120.0, 28.0);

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
    Edit,
}

pub fn target_at(shelves: &Shelves, at: Vec2) -> Option<Target> {
    let tabs = tabs::targets(shelves).map(|(index, place)| (Target::Tab(index), place));
    let planets = stops(shelves).map(|(index, centre)| {
        let with_name = Aabb::around(
            centre + vec2(0.0, 18.0),
            Vec2::splat(RADIUS) + vec2(8.0, 26.0),
        );
        (Target::Planet(index), with_name)
    });
    let more = arrows(shelves).map(|(step, place)| (Target::More(step), place));
    let mut all = tabs.chain(more).chain(planets).chain([
        (Target::Edit, EDIT),
        (Target::Planet(shelves.cursor), DETAILS),
    ]);
    Some(all.find(|(_, place)| place.contains(at))?.0)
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

pub fn draw_sky(canvas: &mut Canvas, page: Aabb, shelves: &Shelves) {
    draw_stars(canvas, page, vec2(0.0, 140.0 * shelves.current() as f32));
    draw_horizon(
        canvas,
        page,
        420.0,
        ink_of(shelves.holding(shelves.shelf())),
    );
}

pub fn draw(canvas: &mut Canvas, shelves: &Shelves, services: &Services) {
    Pen::HEADING.write(canvas, "Campaign", vec2(TABS.min.x, TITLE.max.y));
    draw_tabs(canvas, shelves, services);
    draw_title(canvas, shelves, services);

    draw_route(
        canvas,
        &Vec::from_iter(stops(shelves).map(|(_, at)| at)),
        ink_of(shelves.holding(shelves.shelf())),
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
        let planet = &shelves.planets[index];
        match planet.loaded() {
            Some(loaded) => {
                let record = services.store.record_of(loaded);
                draw_stop(canvas, &loaded.level, record, at, RADIUS, services);
            }
            None => draw_broken_stop(canvas, &planet.label, at, RADIUS),
        }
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
    draw_details(canvas, shelves.picked(), services);
    draw_button(canvas, EDIT, "Edit (E)", services.is_pointing_at(EDIT));
    draw_hints(canvas, DETAILS.center().x, HINTS, services);
}

/// The shelf's name and what it is, with its medals.
fn draw_title(canvas: &mut Canvas, shelves: &Shelves, services: &Services) {
    let holding = shelves.holding(shelves.shelf());
    let at = TITLE.max.with_x(TITLE.min.x);
    let pen = Pen::HEADING.ink(ink_of(holding)).within(TITLE.size().x);
    pen.write(canvas, name_of(holding), at);

    let about = match holding {
        Holding::Chapter(chapter) => chapter.about.into(),
        Holding::Pack(pack) if pack.author.is_empty() => "A pack".into(),
        Holding::Pack(pack) => format!("A pack by {}", pack.author),
        Holding::Loose => format!("levels/{}", shelves.picked().label),
    };
    let status = status(shelves, services);
    let whole_room = DETAILS.max.x - at.x;
    let room = if status.is_empty() {
        whole_room
    } else {
        TITLE.size().x
    };
    (Pen::BODY.ink(Ink::GREY).within(room)).write(canvas, &about, at.with_y(SUBTITLE_BASELINE));
    let pen = Pen::NOTE.right().within(whole_room - TITLE.size().x);
    pen.write(canvas, &status, vec2(DETAILS.max.x, SUBTITLE_BASELINE));

    let tally = match holding {
        Holding::Pack(pack) => {
            let planets = pack.planets.iter().filter_map(ShelvedPlanet::loaded);
            let records = planets.map(|it| (&it.level, services.store.record_of(it)));
            Tally::of_records(records, services)
        }
        _ => Tally::of(Level::in_order_of_play(), services),
    };
    draw_tally(canvas, &tally, TALLY, 12.0);
}

/// The most pressing thing to say under the tally, which may be nothing.
fn status(shelves: &Shelves, services: &Services) -> String {
    let shelf = shelves.shelf();
    if services.librarian.has_gaps() {
        "Reading the levels folder…".into()
    } else if shelves.pack_on(shelf).is_some_and(|pack| pack.is_guest) {
        "To keep it here, move it to the levels folder".into()
    } else if shelves.library.is_cut_short {
        "The levels folder is too large to list in full".into()
    } else if shelf.planets.len() > PLANETS_IN_SIGHT {
        let place = shelves.cursor - shelf.planets.start + 1;
        format!("Planet {place} of {}", shelf.planets.len())
    } else {
        String::new()
    }
}
