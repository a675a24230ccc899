//! Passing the desktop's events to the app, and deciding when to draw it.

use std::cell::{RefCell, RefMut};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use k14_geom::vec2;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::PhysicalKey;
use winit::window::WindowId;

use super::pad::Pads;
use super::rescue;
use super::view::View;
use crate::ui::{App, Button, ButtonState, Device, Modifiers, Mouse, PadEvent};

/// How often a still picture looks for pad buttons, and for work that has finished.
const PAD_POLL: Duration = Duration::from_millis(30);
const SLOW_FRAME: Duration = Duration::from_millis(120);
/// Wayland does not say that a window is out of sight. It just stops letting it draw, and this long
/// a wait for a turn is taken to mean so.
const OUT_OF_SIGHT: Duration = Duration::from_millis(500);

/// A touchpad scrolls by pixels. This part of the window's height counts as one notch of a wheel.
const NOTCH: f32 = 0.06;

/// Sent from another thread, when the system asks the process to end.
pub struct Quit;

pub struct Shell {
    /// Shared with [`rescue`], and so never left borrowed across a call to the window.
    app: Rc<RefCell<App>>,
    pads: Pads,
    view: Option<View>,
    last_frame: Instant,
    /// When the next frame is wanted, if nothing happens first.
    next_frame: Option<Instant>,
    /// When the turn to draw that has been asked for will be overdue.
    turn_overdue: Option<Instant>,
    was_animating: bool,
    /// The files of one drop come one event each, and are opened together.
    dropped: Vec<PathBuf>,
    /// An error here ends the loop.
    pub outcome: Result<()>,
}

impl Shell {
    pub fn new(app: Rc<RefCell<App>>) -> Self {
        Self {
            app,
            pads: Pads::new(),
            view: None,
            last_frame: Instant::now(),
            next_frame: None,
            turn_overdue: None,
            was_animating: false,
            dropped: Vec::new(),
            outcome: Ok(()),
        }
    }

    fn app(&self) -> RefMut<'_, App> {
        self.app.borrow_mut()
    }

    /// Lets the app catch up with the clock.
    fn advance(&mut self, now: Instant) {
        let mut app = self.app.borrow_mut();
        // Time spent asleep in a menu is not owed to the game that it has just started.
        if app.is_animating() && !self.was_animating {
            self.last_frame = now;
        }
        app.advance(now - self.last_frame);
        self.last_frame = now;
        self.was_animating = app.is_animating();
    }

    fn frame(&mut self) -> Result<()> {
        self.turn_overdue = None;
        // Asking costs a round trip on X11, and a window that has the focus is not minimised.
        let is_focused = self.app().services.is_focused;
        if !is_focused && self.view.as_ref().is_some_and(View::is_minimised) {
            self.app().interrupt();
        }
        let now = Instant::now();
        self.advance(now);

        let is_full_screen = self.app().services.settings().full_screen;
        let uses_mouse = self.app().services.device == Device::Mouse;
        let Some(view) = &mut self.view else {
            return Ok(());
        };
        view.set_full_screen(is_full_screen);
        view.show_pointer(uses_mouse || !is_full_screen);
        self.next_frame = if self.was_animating {
            Some(now + view.frame_time())
        } else {
            self.app.borrow().is_expecting().then(|| now + SLOW_FRAME)
        };
        view.show(|canvas| self.app.borrow().draw(canvas))
    }

    fn key(&self, event: &KeyEvent) {
        let state = match event.state {
            ElementState::Pressed if event.repeat => ButtonState::Repeated,
            ElementState::Pressed => ButtonState::Pressed,
            ElementState::Released => ButtonState::Released,
        };
        if let PhysicalKey::Code(key) = event.physical_key {
            self.app()
                .key(key, state, event.text.as_deref().unwrap_or_default());
        }
    }

    fn point(&self, at: PhysicalPosition<f64>) {
        if let Some(view) = &self.view {
            let window = view.extent();
            self.app().point(vec2(at.x as f32, at.y as f32), window);
        }
    }

    fn click(&self, button: MouseButton, state: ElementState) {
        let mouse = match (button, state.is_pressed()) {
            (MouseButton::Left, true) => Mouse::Clicked,
            (MouseButton::Left, false) => Mouse::LetGo,
            (MouseButton::Right | MouseButton::Back, true) => Mouse::Back,
            (MouseButton::Middle, true) => Mouse::Grabbed,
            (MouseButton::Right | MouseButton::Back | MouseButton::Middle, false) => Mouse::Freed,
            _ => return,
        };
        self.app().mouse(mouse);
    }

    fn scroll(&self, delta: MouseScrollDelta) {
        let upwards = match (delta, &self.view) {
            (MouseScrollDelta::LineDelta(_, notches), _) => notches,
            (MouseScrollDelta::PixelDelta(by), Some(view)) => {
                by.y as f32 / (NOTCH * view.extent().y)
            }
            _ => return,
        };
        self.app().turn_wheel(-upwards);
    }

    /// Asks for a frame, since something may have changed.
    fn wake(&mut self) {
        // While animating a frame is due soon anyway, and key repeats must not add more.
        if !self.was_animating {
            self.next_frame = Some(Instant::now());
        }
    }
}

impl ApplicationHandler<Quit> for Shell {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.view.is_none() {
            match View::open(events, "k14") {
                Ok(view) => self.view = Some(view),
                Err(error) => self.outcome = Err(error),
            }
            self.wake();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, _: Quit) {
        self.app().wants_to_quit = true;
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested if self.outcome.is_ok() => {
                self.outcome = self.frame();
                return;
            }
            WindowEvent::CloseRequested => self.app().ask_to_quit(),
            WindowEvent::Destroyed => self.app().wants_to_quit = true,
            WindowEvent::ModifiersChanged(modifiers) => {
                let held = modifiers.state();
                self.app().services.modifiers = Modifiers {
                    shift: held.shift_key(),
                    command: held.control_key() || cfg!(target_os = "macos") && held.super_key(),
                    alt: held.alt_key(),
                };
            }
            WindowEvent::Focused(is_focused) => self.app().set_focus(is_focused),
            WindowEvent::Occluded(true) => self.app().interrupt(),
            // Synthetic presses are for keys that were already down when focus came back.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => self.key(&event),
            WindowEvent::CursorMoved { position, .. } => self.point(position),
            WindowEvent::MouseInput { button, state, .. } => self.click(button, state),
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta),
            WindowEvent::DroppedFile(path) => self.dropped.push(path),
            WindowEvent::Resized(_)
            | WindowEvent::ScaleFactorChanged { .. }
            | WindowEvent::Occluded(false) => {}
            _ => return,
        }
        self.wake();
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if !self.dropped.is_empty() {
            let paths = std::mem::take(&mut self.dropped);
            self.app().open_all_dropped(&paths);
            if let Some(view) = &self.view {
                view.take_focus();
            }
            self.wake();
        }
        for event in self.pads.poll() {
            match event {
                PadEvent::Button(pad, state) => self.app().button(Button::Pad(pad), state),
                PadEvent::Unplugged => self.app().unplug_pad(),
            }
            self.wake();
        }
        if self.app().wants_to_quit || self.outcome.is_err() {
            events.exit();
            return;
        }
        let now = Instant::now();
        if self.turn_overdue.take_if(|due| *due <= now).is_some() {
            self.app().interrupt();
            // The frame that ends the wait owes the game no time.
            self.was_animating = false;
        }
        if self.next_frame.take_if(|due| *due <= now).is_some()
            && let Some(view) = &self.view
        {
            view.request_redraw();
            // A first frame is slow for other reasons, and a still picture has nothing to stop.
            self.turn_overdue = self.was_animating.then(|| now + OUT_OF_SIGHT);
        }
        let next_poll = self.pads.are_supported().then(|| now + PAD_POLL);
        let dues = [self.next_frame, self.turn_overdue, next_poll];
        let due = dues.into_iter().flatten().min();
        events.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // After Quit on macOS the loop never returns.
        rescue::save();
        // The surface must go while the display is still connected.
        self.view = None;
    }
}
