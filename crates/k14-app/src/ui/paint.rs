//! Drawing the screens.

use k14_game::{Game, Level, Options};
use k14_geom::{Aabb, Vec2, vec2};

use super::controls::{key_name, pad_name};
use super::modes::progress_key;
use super::{App, Flight, Page, Theatre};
use crate::draw::{Align, Canvas, Ink, Style, draw_thumbnail, text_width, wrap_text};
use crate::store::Action;

const ROW: f32 = 38.0;
const ROWS_SHOWN: usize = 12;

/// Text in a dark box, centred, with its top at `top`. Returns where its bottom is.
fn banner(canvas: &mut Canvas, text: &str, top: f32, size: f32, ink: Ink) -> f32 {
    let page = canvas.use_page();
    let lines: Vec<String> = wrap_text(text, size, page.x - 300.0)
        .into_iter()
        .take(5)
        .collect();
    let half = lines
        .iter()
        .map(|line| text_width(line, size))
        .fold(0.0, f32::max)
        * 0.5
        + 20.0;
    let bottom = top + 1.7 * size * lines.len() as f32 + size;
    canvas
        .add_box(Aabb::new(
            vec2(0.5 * page.x - half, top),
            vec2(0.5 * page.x + half, bottom),
        ))
        .fill(Ink::NIGHT.faded(0.78));
    (1u8..).zip(&lines).for_each(|(row, line)| {
        canvas.text(
            line,
            vec2(0.5 * page.x, top + 1.7 * size * f32::from(row) + 0.1 * size),
            size,
            Align::Centre,
            ink,
        )
    });
    bottom
}

impl App {
    pub fn draw(&self, canvas: &mut Canvas) {
        let between_ticks = if self.is_animating() {
            self.clock.between_ticks()
        } else {
            1.0
        };
        let style = Style {
            is_calm: !self.store.settings.value.shake_and_flashes,
            ..Style::default()
        };
        match (&self.theatre, &self.flight, &self.demo) {
            (Some(theatre), ..) => draw_theatre(canvas, theatre, between_ticks, style),
            (None, Some(flight), _) => self.draw_flight(canvas, flight, between_ticks, style),
            (None, None, Some(demo)) => demo.stage.draw(canvas, between_ticks, style),
            (None, None, None) => canvas.wash(Ink::NIGHT),
        }
        if let Some(&(page, cursor)) = self.pages.last().filter(|_| self.theatre.is_none()) {
            self.draw_menu(canvas, page, cursor);
        }
        if let Some((notice, _)) = &self.notice {
            banner(canvas, notice, 8.0, 13.0, Ink::AMBER);
        }
    }

    /// Puts the player's own buttons in place of `{thrust}` and the like.
    fn with_buttons(&self, text: &str) -> String {
        Action::DEFAULTS
            .into_iter()
            .fold(text.into(), |text: String, (action, _)| {
                let name = if self.uses_pad {
                    pad_name(action).into()
                } else {
                    key_name(self.store.settings.value.keys_for(action)[0])
                };
                text.replace(
                    &format!("{{{action:?}}}").to_lowercase(),
                    &format!("[{}]", name.to_uppercase()),
                )
            })
    }

    fn draw_flight(
        &self,
        canvas: &mut Canvas,
        flight: &Flight,
        between_ticks: f32,
        style: Style<'_>,
    ) {
        let (game, is_dark) = (flight.run.game(), flight.is_dark());
        let (ghost, debug) = (
            flight.ghost.as_ref().map(|ghost| &ghost.frames),
            self.is_debugging.then_some(game),
        );
        flight.stage.draw(
            canvas,
            between_ticks,
            Style {
                is_dark,
                ghost,
                debug,
                predicted_path: &flight.predicted_path,
                ..style
            },
        );
        if self.page().is_some() {
            return;
        }
        flight.stage.draw_hud(canvas);
        if !is_dark {
            flight.stage.draw_minimap(canvas);
        }
        let (page, mut top) = (canvas.use_page(), 120.0);
        if flight.is_rewinding {
            banner(canvas, "<< REWIND", top, 20.0, Ink::VIOLET);
        } else if flight.is_waiting && game.ticks().0 == 0 {
            canvas.text(
                game.level().name(),
                vec2(0.5 * page.x, top),
                34.0,
                Align::Centre,
                game.level().palette().rim.into(),
            );
            canvas.text(
                game.level().about(),
                vec2(0.5 * page.x, top + 36.0),
                15.0,
                Align::Centre,
                Ink::WHITE,
            );
            top += 56.0;
        }
        if flight.is_waiting && !flight.is_rewinding {
            canvas
                .add_box(Aabb::new(vec2(0.0, page.y - 42.0), page))
                .fill(Ink::NIGHT.faded(0.78));
            canvas.text(
                &self.with_buttons(
                    "{left} {right} Turn    {thrust} Thrust    {beam} Beam    {fire} Fire    Press one to fly",
                ),
                vec2(0.5 * page.x, page.y - 16.0),
                13.0,
                Align::Centre,
                Ink::WHITE,
            );
        }
        let failure = game
            .script_messages()
            .iter()
            .rfind(|message| message.is_failure)
            .map(|message| &message.text);
        let printed = game
            .script_messages()
            .last()
            .filter(|message| self.is_debugging && !message.is_failure)
            .map(|message| &message.text);
        for (text, ink) in [
            (flight.reload_error.as_ref(), Ink::RED),
            (failure, Ink::RED),
            (printed, Ink::GREY),
        ] {
            top = text.map_or(top, |text| banner(canvas, text, top, 14.0, ink) + 8.0);
        }
        let is_wrecked = game.ship().is_none() && flight.may_rewind() && !flight.is_rewinding;
        if let Some(text) = flight
            .prompt()
            .or(is_wrecked.then_some("Hold {rewind} to rewind, or press {retry} to start again."))
        {
            banner(
                canvas,
                &self.with_buttons(text),
                page.y - 92.0,
                16.0,
                Ink::AMBER,
            );
        }
    }

    fn draw_menu(&self, canvas: &mut Canvas, page: Page, cursor: usize) {
        let (size, menu) = (canvas.use_page(), self.menu(page));
        let corner = (size - vec2(1280.0, 720.0)) * 0.5;
        let (left, width) = match page {
            Page::Title => (70.0, 330.0),
            Page::Planets => (60.0, 540.0),
            _ if menu.items.iter().all(|item| item.value.is_empty()) => (450.0, 380.0),
            _ => (310.0, 660.0),
        };
        let (left, is_title) = (corner.x + left, page == Page::Title);
        canvas
            .add_box(Aabb::new(
                Vec2::ZERO,
                vec2(
                    if is_title {
                        left + width + 70.0
                    } else {
                        size.x
                    },
                    size.y,
                ),
            ))
            .fill(Ink::NIGHT.faded(if is_title { 0.8 } else { 0.86 }));

        let (middle, heading, rows) = (
            left + 0.5 * width,
            if is_title { 110.0 } else { 34.0 },
            menu.items.len().min(ROWS_SHOWN),
        );
        let height = heading + 30.0 * menu.lines.len() as f32 + 40.0 + ROW * rows as f32;
        let mut y = 0.5 * (size.y - height) + heading - 12.0;
        canvas.text(
            &menu.title,
            vec2(middle, y),
            heading,
            Align::Centre,
            Ink::AMBER,
        );
        y += 16.0;
        for line in &menu.lines {
            y += 30.0;
            canvas.text(line, vec2(middle, y), 15.0, Align::Centre, Ink::WHITE);
        }
        y += 18.0;
        let first = cursor
            .saturating_sub(ROWS_SHOWN - 2)
            .min(menu.items.len() - rows);
        // Arrows show that the list goes on.
        for (is_more, base, way) in [
            (first > 0, y + 6.0, -1.0),
            (
                first + rows < menu.items.len(),
                y + ROW * rows as f32 + 16.0,
                1.0,
            ),
        ] {
            if is_more {
                let corners = [vec2(-9.0, 0.0), vec2(9.0, 0.0), vec2(0.0, 9.0 * way)];
                canvas
                    .add_loop(corners.map(|corner| corner + vec2(middle, base)))
                    .fill(Ink::GREY);
            }
        }
        for (index, item) in menu.items.iter().enumerate().skip(first).take(rows) {
            y += ROW;
            if index == cursor {
                canvas
                    .add_box(Aabb::new(vec2(left, y - 26.0), vec2(left + width, y + 9.0)))
                    .fill(Ink::CYAN.faded(0.14));
                canvas
                    .add_loop(
                        [vec2(10.0, -16.0), vec2(24.0, -9.0), vec2(10.0, -2.0)]
                            .map(|point| point + vec2(left, y)),
                    )
                    .fill(Ink::CYAN);
            }
            let ink = if index == cursor {
                Ink::WHITE
            } else {
                Ink::GREY
            };
            canvas.text(&item.label, vec2(left + 38.0, y), 18.0, Align::Left, ink);
            canvas.text(
                &item.value,
                vec2(left + width - 14.0, y - 1.0),
                15.0,
                Align::Right,
                if page == Page::Planets {
                    Ink::AMBER
                } else {
                    ink
                },
            );
        }
        let hint = if self.uses_pad {
            "A chooses     B goes back"
        } else {
            "Enter chooses     Esc goes back"
        };
        if rows > 0 {
            canvas.text(
                hint,
                vec2(middle, corner.y + 696.0),
                12.0,
                Align::Centre,
                Ink::GREY,
            );
        }
        if let Some(planet) = self.planets.get(cursor).filter(|_| page == Page::Planets) {
            self.draw_preview(canvas, &planet.level, corner + vec2(650.0, 95.0));
        }
    }

    fn draw_preview(&self, canvas: &mut Canvas, level: &Level, corner: Vec2) {
        draw_thumbnail(
            canvas,
            level,
            &Game::new(level, Options::default()).frame().sprites,
            Aabb::new(corner, corner + vec2(570.0, 370.0)),
        );
        let best =
            self.store
                .progress
                .value
                .best(&progress_key(level))
                .map(|(best, was_helped)| {
                    format!(
                        "Your best {}, fuel {}{}",
                        best.ticks,
                        best.fuel,
                        if was_helped {
                            "   * assisted or rewound"
                        } else {
                            ""
                        }
                    )
                });
        let par = self.par(level).map(|par| {
            format!(
                "Gold {:.0} s    Silver {:.0} s    Fuel medal {}",
                par.gold.seconds(),
                par.silver.seconds(),
                par.fuel
            )
        });
        let about = wrap_text(level.about(), 15.0, 570.0)
            .into_iter()
            .take(2)
            .map(|line| (line, Ink::WHITE));
        let facts = [
            (Some(format!("Gravity {:.1}", level.gravity())), Ink::GREY),
            (par, Ink::GREY),
            (best, Ink::AMBER),
        ];
        for (row, (line, ink)) in (0u8..).zip(
            about.chain(
                facts
                    .into_iter()
                    .filter_map(|(line, ink)| Some((line?, ink))),
            ),
        ) {
            canvas.text(
                &line,
                corner + vec2(0.0, 410.0 + 30.0 * f32::from(row)),
                15.0,
                Align::Left,
                ink,
            );
        }
    }
}

fn draw_theatre(canvas: &mut Canvas, theatre: &Theatre, between_ticks: f32, style: Style<'_>) {
    theatre.stage.draw(canvas, between_ticks, style);
    theatre.stage.draw_hud(canvas);
    theatre.stage.draw_minimap(canvas);
    let (page, part) = (
        canvas.use_page(),
        theatre.stage.frame().tick.seconds() / theatre.replay.length().seconds().max(0.01),
    );
    let bar = |part: f32| Aabb::new(vec2(0.0, page.y - 46.0), vec2(page.x * part, page.y - 41.0));
    canvas
        .add_box(Aabb::new(vec2(0.0, page.y - 46.0), page))
        .fill(Ink::NIGHT.faded(0.78));
    canvas.add_box(bar(1.0)).fill(Ink::GREY.faded(0.3));
    canvas.add_box(bar(part)).fill(Ink::CYAN);
    let state = if theatre.is_paused {
        "Paused".into()
    } else {
        format!("Replay x{}", theatre.speed())
    };
    canvas.text(
        &state,
        vec2(24.0, page.y - 14.0),
        15.0,
        Align::Left,
        Ink::CYAN,
    );
    canvas.text(
        "Space pauses    Left, Right seek    Up, Down change speed    Esc leaves",
        vec2(page.x - 24.0, page.y - 14.0),
        13.0,
        Align::Right,
        Ink::GREY,
    );
}
