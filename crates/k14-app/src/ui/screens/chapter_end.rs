//! A moment at the end of a chapter, to look back over it.

use std::time::Duration;

use k14_game::{Chapter, Level};
use k14_geom::{Vec2, vec2};

use crate::canvas::{Canvas, Ink};
use crate::files::Loaded;
use crate::sound::Cue;
use crate::ui::screen::{Event, Scene, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::tally::Tally;
use crate::ui::widgets::{
    Cursor, Layout, Menu, Pen, Response, SHEET, draw_horizon, draw_route, draw_stars, draw_stop,
    eased, on_sheet, theme_ink,
};

const LAYOUT: Layout = Layout {
    middle: 620.0,
    ..Layout::NARROW
};
const RADIUS: f32 = 62.0;
const MAX_STRIDE: f32 = 190.0;
/// The planets come one after another over this long, and all is still after twice that.
const PARADE: f32 = 1.5;

/// The answer that asks for the next chapter's first planet.
pub struct GoOn(pub &'static Level);

pub struct ChapterEnd {
    chapter: &'static Chapter,
    next: &'static Level,
    seconds: f32,
    cursor: Cursor,
}

impl ChapterEnd {
    pub fn new(chapter: &'static Chapter, next: &'static Level, services: &mut Services) -> Self {
        let won = chapter
            .planets()
            .filter(|it| services.store.record(it).is_some());
        services.pars.want(won.map(Loaded::without_files));
        services.play(Cue::Fanfare);
        Self {
            chapter,
            next,
            seconds: 0.0,
            cursor: Cursor::default(),
        }
    }

    fn menu(&self) -> Menu<()> {
        let mut menu = Menu::new("");
        menu.layout(LAYOUT);
        menu.item("Fly on", ());
        menu
    }

    fn draw_planets(&self, canvas: &mut Canvas, services: &Services) {
        let count = self.chapter.planets().len() as f32;
        let stride = MAX_STRIDE.min((SHEET.x - 100.0) / count);
        let place = |stop: u8| {
            let along = f32::from(stop) - 0.5 * (count - 1.0);
            vec2(0.5 * SHEET.x + stride * along, 268.0 + 4.0 * along * along)
        };
        let size = |stop: u8| {
            let due = PARADE * f32::from(stop) / count;
            eased(self.seconds, [due, due + 0.4])
        };
        let shown = Vec::from_iter(
            (0u8..)
                .zip(self.chapter.planets())
                .filter(|&(stop, _)| size(stop) > 0.1),
        );
        let places: Vec<Vec2> = shown.iter().map(|&(stop, _)| place(stop)).collect();
        draw_route(canvas, &places, theme_ink(self.chapter.theme));
        for (stop, level) in shown {
            let record = services.store.record(level);
            draw_stop(
                canvas,
                level,
                record,
                place(stop),
                RADIUS * size(stop),
                services,
            );
        }
    }
}

impl Screen for ChapterEnd {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        match self.menu().handle(event, &mut self.cursor, services) {
            Response::Chosen(()) => Transition::answer(GoOn(self.next)),
            Response::Back => Transition::Close,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        on_sheet(canvas, services, |canvas, _| {
            let (chapter, line) = (self.chapter, |y: f32| vec2(0.5 * SHEET.x, y));
            let heading = format!("End of chapter {}", chapter.number);
            Pen::BODY
                .ink(Ink::GREY)
                .centred()
                .write(canvas, &heading, line(84.0));
            Pen::new(46.0, theme_ink(chapter.theme)).centred().write(
                canvas,
                chapter.name,
                line(150.0),
            );
            self.draw_planets(canvas, services);

            let late = eased(self.seconds, [PARADE, 1.5 * PARADE]);
            let tally = Tally::of(chapter.planets(), services);
            let totals = format!(
                "Orbs {}        Time {}        Score {}",
                tally.won(),
                tally.time,
                tally.score
            );
            Pen::BODY
                .ink(Ink::WHITE.faded(late))
                .centred()
                .write(canvas, &totals, line(438.0));
            if let Some(next) = self.next.chapter() {
                let pen = Pen::NAME.ink(theme_ink(next.theme).faded(late)).centred();
                pen.write(canvas, &format!("Next: {}", next.name), line(536.0));
                Pen::BODY.ink(Ink::GREY.faded(late)).centred().write(
                    canvas,
                    next.about,
                    line(570.0),
                );
            }
            self.menu().draw_column(canvas, self.cursor, services);
        });
    }

    fn scene(&self) -> Option<&dyn Scene> {
        Some(self)
    }

    fn advance(&mut self, elapsed: Duration, _services: &mut Services) -> Transition {
        self.seconds += elapsed.as_secs_f32();
        Transition::Stay
    }

    fn is_animating(&self, _services: &Services) -> bool {
        self.seconds < 2.0 * PARADE
    }
}

impl Scene for ChapterEnd {
    fn draw_scene(&self, canvas: &mut Canvas, _between_ticks: f32, services: &Services) {
        let rise = eased(self.seconds, [-2.0 * PARADE, 2.0 * PARADE]);
        on_sheet(canvas, services, |canvas, page| {
            draw_stars(canvas, page, vec2(0.0, -200.0 * rise));
            draw_horizon(
                canvas,
                page,
                180.0 + 300.0 * rise,
                theme_ink(self.chapter.theme),
            );
        });
    }
}
