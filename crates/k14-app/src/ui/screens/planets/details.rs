//! The panel for the planet under the cursor: its map and its medals, or what is wrong with it.

use std::path::Path;

use k14_geom::{Aabb, vec2};

use crate::canvas::{Canvas, Ink, first_lines};
use crate::files::{Complaint, Loaded, ShelvedPlanet};
use crate::ui::medals::Medal;
use crate::ui::services::Services;
use crate::ui::widgets::{
    Pen, add_rounded, area, draw_broken_globe, draw_ladder, draw_panel, draw_preview, record_text,
};

pub const DETAILS: Aabb = area(310.0, 344.0, 940.0, 312.0);
const PREVIEW: Aabb = area(324.0, 358.0, 440.0, 284.0);
const WORDS: Aabb = area(788.0, 358.0, 444.0, 284.0);
const FAULTS: Aabb = area(540.0, 358.0, 686.0, 284.0);

pub fn draw_details(canvas: &mut Canvas, planet: &ShelvedPlanet, services: &Services) {
    match &planet.contents {
        Ok(loaded) => draw_planet(canvas, loaded, services),
        Err(complaint) => draw_faults(canvas, &planet.label, complaint),
    }
}

fn draw_faults(canvas: &mut Canvas, label: &str, complaint: &Complaint) {
    const SIZE: f32 = 13.0;
    const SPACING: f32 = 23.0;
    const MAX_LINES: usize = 7;

    draw_panel(canvas, DETAILS, false);
    add_rounded(canvas, DETAILS).stroke(1.4, Ink::RED.faded(0.6));
    let globe = vec2(0.5 * (DETAILS.min.x + FAULTS.min.x), DETAILS.center().y);
    draw_broken_globe(canvas, globe, 78.0);
    let (room, line) = (FAULTS.size().x, |drop: f32| FAULTS.min + vec2(0.0, drop));
    Pen::NAME.within(room).write(canvas, label, line(28.0));
    let count = match complaint.faults.len() {
        1 => "a fault".into(),
        count => format!("{count} faults"),
    };
    let verdict = match Path::new(&complaint.origin).file_name() {
        Some(name)
            if name.eq_ignore_ascii_case("pack.toml")
                && label.eq_ignore_ascii_case("pack.toml") =>
        {
            format!("It has {count}. Until that is mended, its planets are under Your planets")
        }
        Some(name) if !label.ends_with(&*name.to_string_lossy()) => {
            format!("Cannot be played: {} has {count}", name.display())
        }
        _ => format!("Cannot be played: it has {count}"),
    };
    let pen = Pen::new(SIZE, Ink::RED).within(room);
    pen.write(canvas, &verdict, line(58.0));

    let (mut drop, mut lines_left) = (96.0, MAX_LINES);
    for fault in &complaint.faults {
        if lines_left == 0 {
            break;
        }
        for text in first_lines(fault, SIZE, room, lines_left) {
            pen.ink(Ink::WHITE).write(canvas, &text, line(drop));
            (drop, lines_left) = (drop + SPACING, lines_left - 1);
        }
    }
    Pen::NOTE
        .within(room)
        .write(canvas, &complaint.origin, line(274.0));
}

fn draw_planet(canvas: &mut Canvas, planet: &Loaded, services: &Services) {
    const ABOUT_SIZE: f32 = 13.0;
    const MAX_ABOUT_LINES: usize = 3;

    let level = &planet.level;
    draw_panel(canvas, DETAILS, services.is_pointing_at(DETAILS));
    let (targets, record) = (
        services.pars.targets(level),
        services.store.record_of(planet),
    );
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
