//! The end of the campaign: a short film, and then the player's totals.

mod film;
pub mod words;

use std::time::Duration;

use k14_game::Level;
use k14_geom::{Aabb, Angle, Pose, vec2};

use crate::canvas::{Canvas, Ink};
use crate::files::Loaded;
use crate::sound::{Music, Piece};
use crate::ui::buttons::{Mouse, Nav};
use crate::ui::screen::{Event, Scene, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::tally::Tally;
use crate::ui::widgets::{
    Cursor, Layout, Menu, Pen, Response, area, draw_panel, draw_tally, eased, on_sheet,
};

const CARD: Aabb = area(730.0, 84.0, 500.0, 420.0);
const LAYOUT: Layout = Layout {
    left: 730.0,
    width: 500.0,
    middle: 570.0,
    ..Layout::NARROW
};

/// The answer that goes back through every screen.
pub struct ToTheTitle;

pub struct Ending {
    seconds: f32,
    cursor: Cursor,
}

#[derive(Clone, Copy)]
enum Command {
    Title,
    Again,
}

fn menu() -> Menu<Command> {
    let mut menu = Menu::new("");
    menu.layout(LAYOUT);
    menu.item("To the title", Command::Title);
    menu.item("Watch it again", Command::Again);
    menu
}

impl Ending {
    pub fn new(services: &mut Services) -> Self {
        let won = Level::in_order_of_play().filter(|it| services.store.record(it).is_some());
        services.pars.want(won.map(Loaded::without_files));
        Self {
            seconds: 0.0,
            cursor: Cursor::default(),
        }
    }

    pub fn shows_totals(&self) -> bool {
        self.seconds >= film::LENGTH
    }
}

fn draw_totals(canvas: &mut Canvas, services: &Services) {
    let tally = Tally::of(Level::in_order_of_play(), services);
    let line = |drop: f32| vec2(CARD.center().x, CARD.min.y + drop);
    draw_panel(canvas, CARD, false);
    Pen::HEADING
        .centred()
        .write(canvas, "The star is lit", line(62.0));
    let remark = match tally.planets - tally.medals.len() {
        0 => "Every orb is home.".into(),
        1 => "One more orb is still out there.".into(),
        left => format!("{left} more orbs are still out there."),
    };
    Pen::BODY.centred().write(canvas, &remark, line(100.0));
    if let Some(next) = Level::in_order_of_play().find(|it| services.store.record(it).is_none()) {
        let invitation = format!("The next is on {}, in Campaign.", next.name());
        Pen::NOTE
            .ink(Ink::AMBER)
            .centred()
            .write(canvas, &invitation, line(128.0));
    }
    for (drop, label, figure) in [
        (170.0, "Orbs brought home", tally.won()),
        (214.0, "Best times, in all", tally.time.to_string()),
        (258.0, "Best scores, in all", tally.score.to_string()),
    ] {
        Pen::BODY
            .ink(Ink::GREY)
            .write(canvas, label, line(drop).with_x(CARD.min.x + 40.0));
        Pen::NAME
            .right()
            .write(canvas, &figure, line(drop + 2.0).with_x(CARD.max.x - 40.0));
    }
    draw_tally(canvas, &tally, line(326.0).with_x(CARD.min.x + 52.0), 19.0);
    let footnote = match tally.helped {
        _ if services.pars.are_pending() => "The autopilot is setting the medals…".into(),
        0 => "Thank you for flying.".into(),
        helped => format!("* {helped} assisted or rewound. Thank you for flying."),
    };
    Pen::NOTE.centred().write(canvas, &footnote, line(392.0));
}

impl Screen for Ending {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        if !self.shows_totals() {
            let is_click = matches!(event, Event::Mouse(Mouse::Clicked, _));
            if is_click || matches!(event.nav(), Some(Nav::Choose | Nav::Back)) {
                self.seconds = film::LENGTH;
            }
            return Transition::Stay;
        }
        match menu().handle(event, &mut self.cursor, services) {
            Response::Chosen(Command::Title) | Response::Back => {
                return Transition::answer(ToTheTitle);
            }
            Response::Chosen(Command::Again) => *self = Self::new(services),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        // The totals slide in as the film ends.
        let arrival = eased(self.seconds, [film::LENGTH - 1.2, film::LENGTH]);
        if arrival > 0.0 {
            on_sheet(canvas, services, |canvas, page| {
                let offset = vec2((page.max.x - CARD.min.x) * (1.0 - arrival), 0.0);
                canvas.at(Pose::new(offset, Angle::ZERO), |canvas| {
                    draw_totals(canvas, services);
                    menu().draw_column(canvas, self.cursor, services);
                });
            });
        }
    }

    fn scene(&self) -> Option<&dyn Scene> {
        Some(self)
    }

    fn music(&self) -> Option<Music> {
        Some(Piece::Ending.into())
    }

    fn way_back(&self, _services: &Services) -> Option<&'static str> {
        Some(if self.shows_totals() { "Title" } else { "Skip" })
    }

    fn advance(&mut self, elapsed: Duration, services: &mut Services) -> Transition {
        if self.is_animating(services) {
            self.seconds += elapsed.as_secs_f32();
        }
        Transition::Stay
    }

    fn is_animating(&self, services: &Services) -> bool {
        services.is_focused || !self.shows_totals()
    }
}

impl Scene for Ending {
    fn draw_scene(&self, canvas: &mut Canvas, _between_ticks: f32, services: &Services) {
        on_sheet(canvas, services, |canvas, page| {
            film::draw(canvas, page, self.seconds, services)
        });
    }
}
