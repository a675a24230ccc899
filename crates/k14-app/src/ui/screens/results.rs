//! How a planet was won or lost, and what to do next.

use std::any::Any;
use std::time::Duration;

use k14_game::{Chapter, Level, Outcome, Ticks};
use k14_geom::{Aabb, vec2};

use super::busy::Busy;
use super::chapter_end::{ChapterEnd, GoOn};
use super::ending::Ending;
use super::game_over;
use super::theatre::Theatre;
use crate::campaign::{chapter_ended_by, next_planet};
use crate::canvas::{Canvas, Ink, wrap_text};
use crate::ending::cause_of_ending;
use crate::files::{Complaint, Loaded};
use crate::sound::Cue;
use crate::store::{Action, Best};
use crate::ui::flying::{Flight, Mode, SharedFlight, Summary};
use crate::ui::medals::{Medal, Medals};
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{
    Cursor, Layout, Menu, Pen, Response, area, draw_ladder, draw_panel, draw_pending, draw_preview,
    eased, medal_ink, on_sheet,
};

const REWIND: Ticks = Ticks::from_seconds(5.0);
const CARD: Aabb = area(70.0, 66.0, 720.0, 568.0);
const PREVIEW: Aabb = area(220.0, 296.0, 420.0, 200.0);
const LAYOUT: Layout = Layout {
    left: 830.0,
    ..Layout::NARROW
};
/// The medals come one after another, this many seconds apart.
const MEDAL_GAP: f32 = 0.28;
const CEREMONY: f32 = MEDAL_GAP * (Medal::ALL.len() + 1) as f32;

/// The first and the last baselines of the remarks, from the top of the card, and how far the card may grow to
/// have more of them.
const REMARKS_SPAN: [f32; 2] = [468.0, 536.0];
const MOST_GROWTH: f32 = 44.0;
/// Remarks are written at the first of these sizes at which they fit.
const REMARK_SIZES: [f32; 8] = [15.0, 14.0, 13.0, 12.0, 11.0, 10.0, 9.0, 8.0];
const USUAL_PITCH: f32 = 34.0;
/// In heights of a capital.
const LEAST_PITCH: f32 = 1.55;

pub struct Results {
    flight: SharedFlight,
    summary: Summary,
    /// Whether it is a win, in a pack that has a sound planet after it.
    pack_goes_on: bool,
    /// Since its medals were known.
    seconds: f32,
    cursor: Cursor,
}

#[derive(Clone, Copy)]
enum Command {
    FlyOn,
    NextPlanet(&'static Level),
    NextInPack,
    EndChapter(&'static Chapter, &'static Level),
    Ending,
    Retry,
    Rewind,
    ShowMe,
    Watch,
    Leave,
}

impl Results {
    pub fn new(flight: &SharedFlight, summary: Summary) -> Self {
        let ended = flight.borrow();
        let is_won = ended.frame().outcome == Outcome::Won;
        Self {
            flight: flight.clone(),
            summary,
            pack_goes_on: is_won && ended.loaded.rest_of_pack().any(|it| it.is_ok()),
            seconds: 0.0,
            cursor: Cursor::default(),
        }
    }

    /// Whether this flight is a win in Campaign.
    fn earns_medals(&self) -> bool {
        let flight = self.flight.borrow();
        flight.mode == Mode::Campaign && flight.frame().outcome == Outcome::Won
    }

    /// What this flight has earned, if it earns any and its planet's par is known.
    pub fn medals(&self, services: &Services) -> Option<Medals> {
        let flight = self.flight.borrow();
        services
            .medals(flight.level(), Best::of(flight.frame()))
            .filter(|_| self.earns_medals())
    }

    /// The lines at the foot of the card: what to aim for, and how this compares.
    pub fn remarks(&self, services: &Services) -> Vec<(String, Ink)> {
        let flight = self.flight.borrow();
        let (end, before) = (
            flight.frame(),
            self.summary.best_before.and_then(Best::time),
        );
        let mut remarks = Vec::from_iter(cause_of_ending(end).map(|why| (why, Ink::WHITE)));
        if let (Mode::Arcade(before), Some(after)) = (flight.mode, flight.arcade_standing()) {
            remarks.push((
                format!(
                    "Planets won: {}     Ships: {}",
                    after.planets_won, end.ships
                ),
                Ink::GREY,
            ));
            if after.twist() != before.twist() {
                remarks.push((after.twist().announcement.into(), Ink::AMBER));
            }
        } else if end.outcome == Outcome::Won && flight.mode != Mode::Practice {
            let ticks = before.map_or(end.tick, |it| it.min(end.tick));
            let next = services.pars.targets(flight.level()).next(Best {
                ticks,
                ..Best::default()
            });
            remarks.push(match next.filter(|_| flight.mode == Mode::Campaign) {
                Some((medal, time)) => (
                    format!("Next to beat: {time}, for {medal:?}"),
                    medal_ink(medal),
                ),
                None => (format!("Next to beat: {ticks}, your own best"), Ink::WHITE),
            });
            remarks.push(match before {
                _ if flight.mode == Mode::Campaign && !services.pars.is_settled(flight.level()) => {
                    ("The autopilot is setting the medals…".into(), Ink::GREY)
                }
                None => ("Your first win here".into(), Ink::AMBER),
                Some(best) if end.tick < best => (
                    format!("Your best time, by {:.2} s", (best - end.tick).seconds()),
                    Ink::AMBER,
                ),
                Some(best) => (format!("Your best is {best}"), Ink::GREY),
            });
        }
        let help = match (self.summary.was_assisted, self.summary.was_rewound) {
            (true, true) => "* Assisted and rewound",
            (true, false) => "* Assisted",
            (false, true) => "* Rewound",
            (false, false) => return remarks,
        };
        remarks.push((help.into(), Ink::VIOLET));
        remarks
    }

    fn menu(&self) -> Menu<Command> {
        let flight = self.flight.borrow();
        let mut menu = Menu::new("");
        menu.layout(LAYOUT);
        if let Mode::Arcade(_) = flight.mode {
            menu.item("Fly on", Command::FlyOn);
        } else if flight.frame().outcome == Outcome::Won {
            let ended = chapter_ended_by(flight.level()).filter(|_| flight.mode == Mode::Campaign);
            match (ended, next_planet(flight.level())) {
                _ if self.pack_goes_on => menu.item("Next planet", Command::NextInPack),
                _ if flight.loaded.pack.is_some() => menu.item("Finish the pack", Command::Leave),
                (Some(chapter), Some(next)) => {
                    menu.item("Finish the chapter", Command::EndChapter(chapter, next))
                }
                (Some(_), None) => menu.item("Bring them home", Command::Ending),
                (None, Some(next)) => menu.item("Next planet", Command::NextPlanet(next)),
                (None, None) => {}
            }
            menu.item("Play again", Command::Retry);
        } else {
            menu.item("Retry", Command::Retry);
            menu.item("Rewind five seconds", Command::Rewind);
            menu.item("Show me", Command::ShowMe);
        }
        menu.item("Watch the replay", Command::Watch);
        menu.item("Leave", Command::Leave);
        menu
    }

    fn obey(&self, command: Command, services: &mut Services) -> Transition {
        match command {
            Command::FlyOn => self.go_back(|flight| flight.fly_on(services)),
            Command::NextPlanet(level) => self.go_on_to(Loaded::without_files(level), services),
            Command::NextInPack => self.go_on_in_pack(services),
            Command::EndChapter(chapter, next) => {
                Transition::open(ChapterEnd::new(chapter, next, services))
            }
            Command::Ending => Transition::open(Ending::new(services)),
            Command::Retry => self.go_back(|flight| flight.retry(services)),
            Command::Rewind => self.go_back(|flight| flight.rewind(REWIND)),
            Command::ShowMe => Transition::open(Busy::show_me(&self.flight, services)),
            Command::Watch => {
                let replay = self.flight.borrow().run.replay();
                Transition::open(Theatre::new(&replay, Ticks(0)))
            }
            Command::Leave => game_over::leave(&self.flight, services),
        }
    }

    fn go_on_to(&self, planet: Loaded, services: &mut Services) -> Transition {
        self.go_back(|flight| {
            flight.finish(services);
            *flight = Flight::launch_campaign(planet, services);
        })
    }

    /// The files are read again, since they may have been changed while this was on show.
    fn go_on_in_pack(&self, services: &mut Services) -> Transition {
        let (won, mut notices) = (self.flight.borrow().loaded.clone(), Vec::new());
        let next = won.rest_of_pack().find_map(|planet| {
            let skip =
                |error| notices.push(format!("Skipped a planet: {}", Complaint::from(error)));
            planet.map_err(skip).ok()
        });
        notices.extend(next.as_ref().and_then(Loaded::first_fault));
        services.tell_each(notices);
        match next {
            Some(planet) => self.go_on_to(planet, services),
            None => self.obey(Command::Leave, services),
        }
    }

    /// Goes back to flying, once the flight has been changed.
    fn go_back(&self, change: impl FnOnce(&mut Flight)) -> Transition {
        change(&mut self.flight.borrow_mut());
        Transition::Close
    }

    fn draw_card(&self, canvas: &mut Canvas, services: &Services) {
        let flight = self.flight.borrow();
        let (level, end) = (flight.level(), flight.frame());
        let (room, line) = (CARD.size().x - 40.0, |drop: f32| {
            vec2(CARD.center().x, CARD.min.y + drop)
        });
        let remarks = WrappedRemarks::new(&self.remarks(services), room);
        draw_panel(
            canvas,
            Aabb::new(CARD.min, CARD.max + vec2(0.0, remarks.growth())),
            false,
        );
        let (heading, ink) = match end.outcome {
            Outcome::Won if end.reason.is_some() => ("Planet won", Ink::AMBER),
            Outcome::Won => ("Orb recovered", Ink::AMBER),
            _ => ("Planet lost", Ink::RED),
        };
        Pen::HEADING
            .ink(ink)
            .centred()
            .write(canvas, heading, line(62.0));
        let name = match level.author() {
            "" => level.name().into(),
            author => format!("{}, by {author}", level.name()),
        };
        Pen::BODY
            .centred()
            .within(room)
            .write(canvas, &name, line(98.0));
        for (across, label, figure) in [
            (-200.0, "TIME", end.tick.to_string()),
            (0.0, "FUEL", end.whole_fuel().to_string()),
            (200.0, "SCORE", end.score.to_string()),
        ] {
            Pen::NOTE
                .centred()
                .write(canvas, label, line(152.0) + vec2(across, 0.0));
            let pen = Pen::HEADING.ink(Ink::WHITE).centred().within(190.0);
            pen.write(canvas, &figure, line(196.0) + vec2(across, 0.0));
        }
        match self.medals(services) {
            Some(medals) => {
                let size = |medal| {
                    let due = moment_of(medal);
                    // It grows a little too large, and settles.
                    let grown = eased(self.seconds, [due - 0.1, due + 0.06]);
                    f32::from(medals.include(medal))
                        * grown
                        * (1.3 - 0.3 * eased(self.seconds, [due, due + MEDAL_GAP]))
                };
                draw_ladder(
                    canvas,
                    services.pars.targets(level),
                    line(300.0),
                    40.0,
                    size,
                );
            }
            None if self.earns_medals() => {
                draw_pending(canvas, line(300.0), 40.0);
                Pen::NOTE
                    .centred()
                    .write(canvas, "Medal pending", line(364.0));
            }
            None => {
                let is_won = end.outcome == Outcome::Won
                    || services.store.record_of(&flight.loaded).is_some();
                draw_preview(canvas, level, PREVIEW, is_won, services);
            }
        }
        for (row, (text, ink)) in (0u8..).zip(&remarks.lines) {
            let at = line(REMARKS_SPAN[0] + remarks.pitch * f32::from(row));
            Pen::new(remarks.size, *ink)
                .centred()
                .write(canvas, text, at);
        }
    }
}

/// A script's reason may take several lines.
struct WrappedRemarks {
    lines: Vec<(String, Ink)>,
    size: f32,
    /// From one baseline to the next.
    pitch: f32,
}

impl WrappedRemarks {
    fn new(remarks: &[(String, Ink)], room: f32) -> Self {
        let at_size = |size| {
            let wrapped = remarks.iter().flat_map(|(text, ink)| {
                wrap_text(text, size, room)
                    .into_iter()
                    .map(|line| (line, *ink))
            });
            let lines = Vec::from_iter(wrapped);
            let gaps = lines.len().max(2) - 1;
            let height = REMARKS_SPAN[1] - REMARKS_SPAN[0] + MOST_GROWTH;
            let pitch = USUAL_PITCH.min(height / gaps as f32);
            Self { lines, size, pitch }
        };
        let [larger @ .., least] = REMARK_SIZES;
        let fitting = larger
            .into_iter()
            .map(at_size)
            .find(|it| it.pitch >= LEAST_PITCH * it.size);
        fitting.unwrap_or_else(|| at_size(least))
    }

    /// How much taller the card must be.
    fn growth(&self) -> f32 {
        let last = REMARKS_SPAN[0] + self.pitch * self.lines.len().saturating_sub(1) as f32;
        (last - REMARKS_SPAN[1]).max(0.0)
    }
}

/// When a medal is awarded, in seconds.
fn moment_of(medal: Medal) -> f32 {
    MEDAL_GAP * f32::from(medal as u8 + 1)
}

impl Screen for Results {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        if event.shortcut() == Some(Action::Retry) && self.flight.borrow().has_second_chances() {
            return self.obey(Command::Retry, services);
        }
        match self.menu().handle(event, &mut self.cursor, services) {
            Response::Chosen(command) => self.obey(command, services),
            Response::Back => self.obey(Command::Leave, services),
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu().draw(canvas, self.cursor, services);
        on_sheet(canvas, services, |canvas, _| {
            self.draw_card(canvas, services)
        });
    }

    fn way_back(&self, _services: &Services) -> Option<&'static str> {
        Some("Leave")
    }

    fn advance(&mut self, elapsed: Duration, services: &mut Services) -> Transition {
        let Some(medals) = self.medals(services) else {
            // A planet that was reloaded in flight has a par of its own, which nothing has asked for.
            if self.earns_medals() && !services.pars.are_pending() {
                services.pars.want([self.flight.borrow().loaded.clone()]);
            }
            return Transition::Stay;
        };
        // The window may have slept while the par was searched for.
        let step = elapsed.as_secs_f32().min(if self.seconds > 0.0 {
            CEREMONY
        } else {
            MEDAL_GAP
        });
        let passed = self.seconds..(self.seconds + step).min(CEREMONY);
        self.seconds = passed.end;
        if passed.contains(&moment_of(medals.for_time)) {
            services.play(Cue::Medal);
        }
        Transition::Stay
    }

    fn is_animating(&self, services: &Services) -> bool {
        self.seconds < CEREMONY && self.medals(services).is_some()
    }

    fn receive(&mut self, answer: &dyn Any, services: &mut Services) -> Option<Transition> {
        let &GoOn(level) = answer.downcast_ref()?;
        Some(self.obey(Command::NextPlanet(level), services))
    }
}
