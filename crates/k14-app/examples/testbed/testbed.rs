//! The testbed as a user meets it. It knows no window: only keys, a mouse, time and a canvas.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use k14_app::canvas::{Canvas, Ink};
use k14_app::ui::{ButtonState, Clock};
use k14_benches::scenes::Variety;
use k14_geom::{Vec2, vec2};
use k14_physics::Drawing;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::exhibit::{Controls, Key};
use crate::list::{self, List};
use crate::panels::{self, FIGURES_WIDTH, FOOTER_HEIGHT, HEADER_HEIGHT};
use crate::pencil::Pencil;
use crate::picture;
use crate::scenes::Entry;
use crate::session::Session;
use crate::sight::{Layers, Sight};

/// The page of a 16:9 canvas, which is taken until one has been drawn on.
const USUAL_PAGE: Vec2 = vec2(1280.0, 720.0);
/// A scene is framed in this part of the space between the panels.
const FRAMED: f32 = 0.95;
/// A frame starts no more steps once it has spent this long on them. A scene that cannot keep up
/// then runs in slow motion, and the window still answers.
const STEP_BUDGET: Duration = Duration::from_millis(12);
/// How near the pointer must be to a body, in page units.
const GRAB_REACH: f32 = 5.0;
const ZOOM_A_NOTCH: f32 = 1.2;
const ROWS_A_NOTCH: f32 = 3.0;

pub struct Testbed {
    entries: Vec<Entry>,
    variety: Variety,
    chosen: usize,
    pub session: Session,
    /// Why the scene has stopped, if it has.
    pub fault: Option<String>,
    list: List,
    /// Kept for its memory.
    drawing: Drawing,
    layers: Layers,
    has_panels: bool,
    is_paused: bool,
    /// A single step waits for the next frame, so that a key that repeats faster than the scene
    /// can step builds up no queue.
    owes_a_step: bool,
    clock: Clock,
    held: HashSet<KeyCode>,
    /// Since the last step.
    pressed: HashSet<KeyCode>,
    /// On the page.
    pointer: Vec2,
    is_panning: bool,
    /// The sizes of the last page, and of its canvas in pixels.
    page: Vec2,
    extent: Vec2,
    /// How long the last picture took to draw and to show.
    pub drawing_time: Option<Duration>,
    pub wants_to_quit: bool,
}

/// The size of the part of a page in which a scene is framed.
fn space(page: Vec2) -> Vec2 {
    (page - vec2(list::WIDTH + FIGURES_WIDTH, HEADER_HEIGHT + FOOTER_HEIGHT)) * FRAMED
}

impl Testbed {
    pub fn new(entries: Vec<Entry>, chosen: usize, variety: Variety) -> Result<Self> {
        let mut list = List::new(&entries);
        list.reveal(chosen, USUAL_PAGE);
        Ok(Self {
            session: Session::new(entries[chosen].build(variety)?, space(USUAL_PAGE)),
            entries,
            variety,
            chosen,
            fault: None,
            list,
            drawing: Drawing::default(),
            layers: Layers {
                contacts: false,
                joints: true,
                bounds: false,
            },
            has_panels: true,
            is_paused: false,
            owes_a_step: false,
            clock: Clock::default(),
            held: HashSet::new(),
            pressed: HashSet::new(),
            pointer: USUAL_PAGE / 2.0,
            is_panning: false,
            page: USUAL_PAGE,
            extent: USUAL_PAGE,
            drawing_time: None,
            wants_to_quit: false,
        })
    }

    pub fn name(&self) -> String {
        self.entries[self.chosen].full_name()
    }

    pub fn is_running(&self) -> bool {
        !self.is_paused && self.fault.is_none()
    }

    pub fn sight(&self) -> Sight {
        let off_center = vec2(list::WIDTH - FIGURES_WIDTH, HEADER_HEIGHT - FOOTER_HEIGHT);
        Sight {
            camera: self.session.camera,
            anchor: (self.page + off_center) / 2.0,
            page: self.page,
            wrap: self.session.exhibit.simulation.wrap(),
            layers: self.layers,
        }
    }

    /// Takes the steps that are due, or as many as there is time for.
    pub fn advance(&mut self, elapsed: Duration) {
        if std::mem::take(&mut self.owes_a_step) && self.fault.is_none() {
            self.step();
        }
        let start = Instant::now();
        for _ in 0..self.clock.advance(elapsed, 1.0) {
            if !self.is_running() || start.elapsed() > STEP_BUDGET {
                break;
            }
            self.step();
        }
    }

    pub fn step(&mut self) {
        let controls = self.controls();
        self.pressed.clear();
        let outcome = self.session.step(controls);
        self.note(outcome);
    }

    /// A scene that fails is left on show, with the reason.
    fn note<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome
            .map_err(|error| self.fault = Some(format!("{error:#}")))
            .ok()
    }

    fn controls(&self) -> Controls {
        let key = |codes: &[KeyCode]| Key {
            is_held: codes.iter().any(|code| self.held.contains(code)),
            was_pressed: codes.iter().any(|code| self.pressed.contains(code)),
        };
        let push = |key: Key| f32::from(key.is_held || key.was_pressed);
        Controls {
            steer: push(key(&[KeyCode::ArrowRight, KeyCode::KeyD]))
                - push(key(&[KeyCode::ArrowLeft, KeyCode::KeyA])),
            up: key(&[KeyCode::ArrowUp, KeyCode::KeyW]),
            down: key(&[KeyCode::ArrowDown, KeyCode::KeyS]),
            space: key(&[KeyCode::Space]),
            pointer: self.sight().to_world(self.pointer),
        }
    }

    fn open(&mut self, chosen: usize) {
        self.chosen = chosen;
        self.list.reveal(chosen, self.page);
        self.fault = None;
        self.pressed.clear();
        let exhibit = self.entries[chosen].build(self.variety);
        if let Some(exhibit) = self.note(exhibit) {
            self.session = Session::new(exhibit, space(self.page));
        }
    }

    /// Keeps the camera on what the user was looking at, unless it has a subject to go back to.
    fn restart(&mut self) {
        let camera = self.session.camera;
        self.open(self.chosen);
        let exhibit = &self.session.exhibit;
        let subject = exhibit.director.subject(&exhibit.simulation);
        self.session.camera = camera;
        self.session.camera.center = subject.unwrap_or(camera.center);
    }

    pub fn key(&mut self, code: KeyCode, state: ButtonState) {
        match state {
            ButtonState::Pressed => {
                self.held.insert(code);
                self.pressed.insert(code);
                self.command(code);
                self.repeatable_command(code);
            }
            ButtonState::Repeated => self.repeatable_command(code),
            ButtonState::Released => _ = self.held.remove(&code),
        }
    }

    fn command(&mut self, code: KeyCode) {
        let count = self.entries.len();
        match code {
            KeyCode::KeyP => self.is_paused ^= true,
            KeyCode::KeyR => self.restart(),
            KeyCode::KeyC => self.layers.contacts ^= true,
            KeyCode::KeyJ => self.layers.joints ^= true,
            KeyCode::KeyB => self.layers.bounds ^= true,
            KeyCode::KeyF => self.session.reframe(space(self.page)),
            KeyCode::Tab => self.has_panels ^= true,
            KeyCode::PageDown | KeyCode::BracketRight => self.open((self.chosen + 1) % count),
            KeyCode::PageUp | KeyCode::BracketLeft => self.open((self.chosen + count - 1) % count),
            KeyCode::Escape => self.wants_to_quit = true,
            _ => {}
        }
    }

    fn repeatable_command(&mut self, code: KeyCode) {
        let camera = &mut self.session.camera;
        match code {
            KeyCode::KeyN => {
                self.is_paused = true;
                self.owes_a_step = true;
            }
            KeyCode::Equal | KeyCode::NumpadAdd => camera.magnify(ZOOM_A_NOTCH, camera.center),
            KeyCode::Minus | KeyCode::NumpadSubtract => {
                camera.magnify(1.0 / ZOOM_A_NOTCH, camera.center);
            }
            _ => {}
        }
    }

    /// For a window that has lost the focus, and so will hear of no release.
    pub fn release_all(&mut self) {
        self.held.clear();
        self.session.let_go();
        self.is_panning = false;
    }

    fn is_on_list(&self) -> bool {
        self.has_panels && self.pointer.x < list::WIDTH
    }

    pub fn point_at(&mut self, pixel: Vec2) {
        let pointer = pixel * (self.page.x / self.extent.x);
        if self.is_panning && pointer != self.pointer {
            let camera = &mut self.session.camera;
            camera.center -= camera.in_metres(pointer - self.pointer);
            self.session.is_following = false;
        }
        self.pointer = pointer;
    }

    pub fn press(&mut self, button: MouseButton) {
        if button != MouseButton::Left {
            self.is_panning = true;
        } else if self.is_on_list() {
            if let Some(scene) = self.list.scene_at(self.pointer) {
                self.open(scene);
            }
        } else {
            let sight = self.sight();
            let point = sight.to_world(self.pointer);
            let has_hold = self.session.grab(point, GRAB_REACH * sight.unit());
            self.is_panning = self.note(has_hold) == Some(false);
        }
    }

    pub fn release(&mut self, button: MouseButton) {
        self.is_panning = false;
        if button == MouseButton::Left {
            self.session.let_go();
        }
    }

    /// Turns the mouse's wheel, away from the user.
    pub fn roll(&mut self, notches: f32) {
        if self.is_on_list() {
            self.list.scroll(-notches * ROWS_A_NOTCH, self.page);
        } else {
            let fixed = self.sight().to_world(self.pointer);
            let factor = ZOOM_A_NOTCH.powf(notches);
            self.session.camera.magnify(factor, fixed);
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        (self.page, self.extent) = (canvas.use_page(), canvas.extent());
        let (sight, exhibit) = (self.sight(), &self.session.exhibit);
        let simulation = &exhibit.simulation;
        let mut pencil = Pencil::new(canvas, &sight);
        if let Err(error) = picture::draw(simulation, &mut self.drawing, &mut pencil, &sight) {
            self.fault = Some(error.to_string());
        }
        exhibit.director.sketch(&mut pencil, &sight);
        sight.use_world(canvas);
        exhibit.director.draw(simulation, canvas, &sight);
        if !self.has_panels {
            return;
        }

        let (state, text, ink) = match &self.fault {
            Some(fault) => ("Stopped", fault, Ink::RED),
            None if self.is_paused => ("Paused", &exhibit.hint, Ink::GREY),
            None => ("", &exhibit.hint, Ink::GREY),
        };
        panels::header(canvas, &self.name(), state, text, ink);
        panels::footer(canvas, self.layers, self.is_paused);
        let mut counts = panels::counts(simulation);
        counts.extend(exhibit.director.readings(simulation));
        panels::figures(canvas, counts, &self.session.timings, self.drawing_time);
        (self.list).draw(canvas, self.chosen, self.pointer, panels::BACKING);
    }
}
