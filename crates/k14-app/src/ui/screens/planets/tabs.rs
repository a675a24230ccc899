//! The column of shelves, down the left of the chapter map.

use k14_game::Chapter;
use k14_geom::{Aabb, Vec2, vec2};

use super::shelves::{Holding, Shelves};
use crate::canvas::{Canvas, Ink, text_width};
use crate::files::{ShelvedPack, ShelvedPlanet};
use crate::ui::services::Services;
use crate::ui::widgets::{
    Pen, add_rounded, area, draw_arrow, draw_medal, draw_panel, draw_pending, theme_ink,
};

pub const TABS: Aabb = area(30.0, 96.0, 250.0, 568.0);
const GAP: f32 = 8.0;
const INSET: f32 = 18.0;
const ROOM: f32 = TABS.max.x - TABS.min.x - 2.0 * INSET;
/// These lead to the shelves that are out of sight.
const ABOVE: Aabb = area(30.0, 76.0, 250.0, 20.0);
const BELOW: Aabb = area(30.0, 656.0, 250.0, 22.0);

/// Each shelf's index, and where a click opens it.
pub fn targets(shelves: &Shelves) -> impl Iterator<Item = (usize, Aabb)> {
    let in_sight = shelves.shelves_in_sight();
    let above = (in_sight.start.checked_sub(1)).map(|index| (index, ABOVE));
    let below = (in_sight.end < shelves.all.len()).then_some((in_sight.end, BELOW));
    let pitch = TABS.size().y / in_sight.len() as f32;
    let tabs = (0u8..).zip(in_sight).map(move |(row, index)| {
        let top = TABS.min.y + pitch * f32::from(row);
        (index, area(TABS.min.x, top, TABS.size().x, pitch - GAP))
    });
    tabs.chain(above).chain(below)
}

pub fn ink_of(holding: Holding<'_>) -> Ink {
    match holding {
        Holding::Chapter(chapter) => theme_ink(chapter.theme),
        Holding::Pack(pack) if !pack.is_sound => Ink::RED,
        Holding::Pack(_) => Ink::VIOLET,
        Holding::Loose => Ink::GREEN,
    }
}

pub fn name_of(holding: Holding<'_>) -> &str {
    match holding {
        Holding::Chapter(chapter) => chapter.name,
        Holding::Pack(pack) => &pack.name,
        Holding::Loose => "Your planets",
    }
}

pub fn draw_tabs(canvas: &mut Canvas, shelves: &Shelves, services: &Services) {
    let in_sight = shelves.shelves_in_sight();
    for (index, place) in targets(shelves) {
        if index < in_sight.start {
            draw_more(canvas, place, in_sight.start, -1.0, services);
        } else if index >= in_sight.end {
            draw_more(canvas, place, shelves.all.len() - index, 1.0, services);
        } else {
            draw_tab(canvas, shelves, index, place, services);
        }
    }
}

/// `way` is -1 for up, and 1 for down.
fn draw_more(canvas: &mut Canvas, place: Aabb, count: usize, way: f32, services: &Services) {
    let ink = if services.is_pointing_at(place) {
        Ink::AMBER
    } else {
        Ink::GREY
    };
    let at = vec2(place.max.x - GAP, place.center().y);
    draw_arrow(canvas, at, vec2(0.0, 9.0 * way), ink);
    let pen = Pen::new(10.0, ink).right();
    pen.write(canvas, &format!("+{count}"), at + vec2(-10.0, 5.0));
}

fn draw_tab(
    canvas: &mut Canvas,
    shelves: &Shelves,
    index: usize,
    place: Aabb,
    services: &Services,
) {
    let (shelf, is_open) = (&shelves.all[index], index == shelves.current());
    let holding = shelves.holding(shelf);
    draw_panel(canvas, place, is_open);
    let at = vec2(place.min.x + INSET, place.center().y);
    let is_lit = is_open || services.is_pointing_at(place);
    let name = Pen::new(17.0, if is_lit { Ink::WHITE } else { ink_of(holding) }).within(ROOM);
    match holding {
        Holding::Chapter(chapter) => {
            let numbered = format!("{}  {}", chapter.number, chapter.name);
            name.write(canvas, &numbered, at - vec2(0.0, 7.0));
            draw_pips(canvas, chapter, at + vec2(9.0, 18.0), services);
        }
        Holding::Pack(pack) => {
            name.write(canvas, &pack.name, at - vec2(0.0, 9.0));
            draw_progress(canvas, pack, at + vec2(0.0, 13.0), services);
        }
        Holding::Loose => {
            name.write(canvas, name_of(holding), at - vec2(0.0, 5.0));
            let count = format!("{} in all", shelf.planets.len());
            Pen::NOTE.write(canvas, &count, at + vec2(0.0, 22.0));
        }
    }
}

fn draw_pips(canvas: &mut Canvas, chapter: &Chapter, first: Vec2, services: &Services) {
    const SPACING: f32 = 26.0;
    for (pip, level) in (0u8..).zip(chapter.planets()) {
        let at = first + vec2(SPACING * f32::from(pip), 0.0);
        let record = services.store.record(level);
        match record.map(|it| services.medals(level, it.best)) {
            Some(Some(medals)) => draw_medal(canvas, medals.for_time, at, 9.0, true),
            Some(None) => draw_pending(canvas, at, 8.0),
            None => canvas.add_circle(at, 3.0).fill(Ink::GREY.faded(0.45)),
        }
    }
}

/// Its author and how many planets are won, on the baseline `at`, over a bar with a part for each.
fn draw_progress(canvas: &mut Canvas, pack: &ShelvedPack, at: Vec2, services: &Services) {
    const SIZE: f32 = 11.0;
    /// With more planets than this, the parts of the bar have no gaps between them.
    const MAX_PARTED: usize = 24;
    const WON: Ink = Ink::AMBER;
    const UNWON: Ink = Ink::GREY.faded(0.3);
    const BROKEN: Ink = Ink::RED.faded(0.8);

    let pen = Pen::new(SIZE, Ink::GREY);
    if !pack.is_sound {
        return pen.write(canvas, "Its pack.toml has a fault", at + vec2(0.0, 5.0));
    }
    let ink_of = |planet: &ShelvedPlanet| match planet.loaded() {
        None => BROKEN,
        Some(loaded) if services.store.record_of(loaded).is_some() => WON,
        Some(_) => UNWON,
    };
    let inks = Vec::from_iter(pack.planets.iter().map(ink_of));
    let (won, count) = (inks.iter().filter(|&&it| it == WON).count(), inks.len());
    let figure = format!("{won} of {count}");
    pen.right().write(canvas, &figure, at + vec2(ROOM, 0.0));
    if !pack.author.is_empty() {
        let room = ROOM - text_width(&figure, SIZE) - SIZE;
        pen.within(room)
            .write(canvas, &format!("by {}", pack.author), at);
    }
    let gap = if count > MAX_PARTED { 0.0 } else { 3.0 };
    let pitch = (ROOM + gap) / count as f32;
    let mut left = at.x;
    for run in inks.chunk_by(|one, next| count > MAX_PARTED && one == next) {
        let width = pitch * run.len() as f32;
        add_rounded(canvas, area(left, at.y + 10.0, width - gap, 4.0)).fill(run[0]);
        left += width;
    }
}
