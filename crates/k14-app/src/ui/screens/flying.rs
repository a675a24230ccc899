//! Flying a planet, with its advice and its messages.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

use k14_game::{Kind, Level, Loss, OrbState, Outcome, Prompt, Ticks};
use k14_geom::vec2;

use super::game_over::GameOver;
use super::pause::Pause;
use super::results::Results;
use crate::canvas::{Align, Canvas, Ink, first_lines, fit_text, text_width};
use crate::draw::{Clearance, Style};
use crate::sound::Music;
use crate::store::Action;
use crate::ui::buttons::{Device, Mouse};
use crate::ui::flying::{AdviceBox, Controls, Flight, HEADLINE_Y, SharedFlight, draw_caption};
use crate::ui::screen::{ButtonUse, Event, Scene, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::footer;

const HOW_TO_FLY: &str =
    "{left} {right} Turn    {thrust} Thrust    {beam} Beam    {fire} Fire    Press one to fly";
const HOW_TO_RECOVER: &str = "Hold {rewind} to rewind, or press {retry} to start again.";

const OUT_OF_FUEL: &str = "Out of fuel. Hold {rewind} to rewind, or press {retry} to start again.";

/// In page units.
const REWIND_SIZE: f32 = 20.0;
const MESSAGE_SIZE: f32 = 14.0;

pub struct Flying {
    flight: SharedFlight,
    controls: Controls,
    advice: AdviceBox,
}

impl Flying {
    pub fn new(flight: Flight) -> Self {
        Self {
            flight: Rc::new(RefCell::new(flight)),
            controls: Controls::default(),
            advice: AdviceBox::default(),
        }
    }

    pub fn flight(&self) -> Ref<'_, Flight> {
        self.flight.borrow()
    }

    /// Another screen or window will hear the releases, so none can be waited for.
    fn let_go(&mut self) {
        self.controls = Controls::default();
    }

    fn pause(&mut self) -> Transition {
        self.let_go();
        self.flight.borrow_mut().is_waiting = true;
        Transition::open(Pause::new(&self.flight))
    }

    fn show_results(&mut self, services: &mut Services) -> Transition {
        self.let_go();
        let summary = self.flight.borrow_mut().conclude(services);
        if self.flight().is_game_over() {
            Transition::open(GameOver::new(&self.flight, services))
        } else {
            Transition::open(Results::new(&self.flight, summary))
        }
    }
}

impl Screen for Flying {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        // A planet that has not begun needs no pausing, and some systems start a window by saying
        // that it has no focus.
        let has_begun = !self.flight().run.inputs().is_empty();
        match event {
            Event::Pressed(button, _) if button.pauses() => return self.pause(),
            Event::Mouse(Mouse::Back, _) => return self.pause(),
            Event::Pressed(_, Some(Action::Retry)) if self.flight().has_second_chances() => {
                self.let_go();
                self.flight.borrow_mut().retry(services);
            }
            Event::Pressed(button, Some(action)) => self.controls.press(button, action),
            Event::Released(button) => self.controls.release(button),
            Event::FocusLost | Event::Interrupted if has_begun => return self.pause(),
            Event::FocusLost | Event::FocusGained | Event::Interrupted => self.let_go(),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        let flight = self.flight();
        let clearance = &mut flight.stage.clearance(canvas);
        flight.stage.draw_gauges(canvas, clearance);
        flight
            .stage
            .draw_message(canvas, clearance, |text| services.with_buttons(text));
        if !flight.is_dark() {
            flight.stage.draw_minimap(canvas);
        }
        if flight.is_rewinding {
            draw_caption(canvas, clearance, "<< REWIND", REWIND_SIZE, Ink::VIOLET);
        } else if flight.is_waiting {
            draw_how_to_fly(canvas, clearance, services);
            if flight.run.game().ticks() == Ticks(0) {
                draw_planet_name(canvas, clearance, flight.level());
            }
        }
        for (text, ink) in messages(&flight, services.is_debugging) {
            draw_caption(canvas, clearance, text, MESSAGE_SIZE, ink);
        }
        if let Some(advice) = advice(&flight) {
            self.advice
                .draw(canvas, clearance, &services.with_buttons(advice));
        }
        flight.stage.draw_orb_pointer(canvas, clearance);
    }

    fn clearance(&self, canvas: &mut Canvas) -> Option<Clearance> {
        Some(self.flight().stage.clearance(canvas))
    }

    fn scene(&self) -> Option<&dyn Scene> {
        Some(self)
    }

    fn way_back(&self, services: &Services) -> Option<&'static str> {
        (services.device == Device::Mouse).then_some("Menu")
    }

    fn button_use(&self) -> ButtonUse {
        ButtonUse::Holding
    }

    fn music(&self) -> Option<Music> {
        Some(Music::of(self.flight().frame()))
    }

    fn advance(&mut self, elapsed: Duration, services: &mut Services) -> Transition {
        let mut flight = self.flight.borrow_mut();
        flight.run.set_tracing(services.is_debugging);
        let speed = services.settings().assists.time_scale();
        for _ in 0..services.clock.advance(elapsed, speed) {
            flight.tick(&mut self.controls, services);
        }
        if !flight.is_over() {
            return Transition::Stay;
        }
        drop(flight);
        self.show_results(services)
    }

    fn is_animating(&self, _services: &Services) -> bool {
        true
    }

    fn poll(&mut self, elapsed: Duration) {
        self.flight.borrow_mut().reload_if_saved(elapsed);
    }

    fn is_expecting(&self) -> bool {
        !self.flight().loaded.sources.is_empty()
    }

    fn on_close(&mut self, services: &mut Services) {
        self.flight.borrow_mut().finish(services);
    }
}

impl Scene for Flying {
    fn draw_scene(&self, canvas: &mut Canvas, between_ticks: f32, services: &Services) {
        let flight = self.flight();
        let style = Style {
            is_dark: flight.is_dark(),
            ghost: flight.ghost.as_ref().map(|ghost| &ghost.frames),
            debug: services.is_debugging.then_some(flight.run.game()),
            predicted_path: &flight.predicted_path,
            ..services.style()
        };
        flight.stage.draw(canvas, between_ticks, style);
    }
}

fn draw_planet_name(canvas: &mut Canvas, clearance: &mut Clearance, level: &Level) {
    const NAME_SIZE: f32 = 34.0;
    const ABOUT_SIZE: f32 = 15.0;
    const ABOUT_DROP: f32 = 36.0;
    const ABOUT_SPACING: f32 = 26.0;
    const MAX_ABOUT_LINES: usize = 3;
    /// Under the last line, and under the lowest place that it may move to.
    const GAP: f32 = 12.0;
    const FOOT_MARGIN: f32 = 120.0;
    /// On each side, to keep clear of the small map.
    const MARGIN: f32 = 225.0;
    /// Of the ground behind the words, which hides whatever is in the sky there.
    const PADDING: f32 = 14.0;
    const OPACITY: f32 = 0.92;

    let page = canvas.use_page();
    let width = page.x - 2.0 * MARGIN;
    let (name, size) = fit_text(level.name(), NAME_SIZE, width);
    let mut about = first_lines(level.about(), ABOUT_SIZE, width, MAX_ABOUT_LINES);
    if !level.author().is_empty() {
        about.splice(
            ..0,
            first_lines(&format!("by {}", level.author()), ABOUT_SIZE, width, 1),
        );
    }
    let widths = about.iter().map(|line| text_width(line, ABOUT_SIZE));
    let height = NAME_SIZE + ABOUT_DROP + ABOUT_SPACING * (about.len() as f32 - 1.0) + GAP;
    let block = vec2(
        widths.fold(text_width(&name, size), f32::max) + 2.0 * PADDING,
        height,
    );
    let Some(place) = clearance.claim(
        block,
        &[HEADLINE_Y - NAME_SIZE, page.y - FOOT_MARGIN - height],
    ) else {
        return;
    };
    canvas.add_box(place).fill(Ink::NIGHT.faded(OPACITY));
    let mut at = vec2(0.5 * page.x, place.min.y + NAME_SIZE);
    canvas.text(&name, at, size, Align::Centre, level.palette().rim.into());
    at.y += ABOUT_DROP - ABOUT_SPACING;
    for line in about {
        at.y += ABOUT_SPACING;
        canvas.text(&line, at, ABOUT_SIZE, Align::Centre, Ink::WHITE);
    }
}

fn draw_how_to_fly(canvas: &mut Canvas, clearance: &Clearance, services: &Services) {
    const HEIGHT: f32 = 42.0;
    const TEXT_RISE: f32 = 16.0;
    const TEXT_SIZE: f32 = 13.0;

    let page = canvas.use_page();
    let at = vec2(0.5 * page.x, page.y - TEXT_RISE);
    let (text, size) = fit_text(&services.with_buttons(HOW_TO_FLY), TEXT_SIZE, page.x);
    let strip = clearance.centred(vec2(page.x, HEIGHT), page.y - HEIGHT);
    // It is all that tells a new player what to press, so it only thins.
    canvas.faded(clearance.opacity_of(strip), |canvas| footer(canvas, HEIGHT));
    canvas.text(&text, at, size, Align::Centre, Ink::WHITE);
}

/// What the level's author needs to know: why it did not reload, which script last failed, and, in
/// the debug view, what one last printed.
fn messages(flight: &Flight, is_debugging: bool) -> Vec<(&str, Ink)> {
    let from_scripts = flight.run.game().script_messages();
    let mut messages = Vec::new();
    if let Some(error) = &flight.reload_error {
        messages.push((error.as_str(), Ink::RED));
    }
    if let Some(failure) = from_scripts.iter().rfind(|message| message.is_failure) {
        messages.push((&failure.text, Ink::RED));
    }
    if let Some(printed) = from_scripts.last()
        && is_debugging
        && !printed.is_failure
    {
        messages.push((&printed.text, Ink::GREY));
    }
    messages
}

/// Arcade gives none.
fn advice(flight: &Flight) -> Option<&str> {
    if !flight.has_second_chances() {
        return None;
    }
    if flight.frame().loss() == Some(Loss::Fuel) {
        return Some(OUT_OF_FUEL);
    }
    let is_wrecked = flight.run.game().ship().is_none() && !flight.is_rewinding;
    match prompt(flight) {
        Some(prompt) => Some(&prompt.text),
        None => is_wrecked.then_some(HOW_TO_RECOVER),
    }
}

/// Of the level's prompts that reach the ship, the one with the least reach.
fn prompt(flight: &Flight) -> Option<&Prompt> {
    let (level, frame) = (flight.level(), flight.frame());
    if frame.outcome != Outcome::Flying {
        return None;
    }
    let ship = frame.find(Kind::Ship)?.position;
    let is_carrying = frame.orb == OrbState::Lifted;
    let wrap = level.planet().wrap();
    (level.prompts().iter())
        .filter(|prompt| prompt.carrying == is_carrying)
        .filter(|prompt| wrap.offset(ship, prompt.at).length() <= prompt.within)
        .min_by(|a, b| a.within.total_cmp(&b.within))
}
