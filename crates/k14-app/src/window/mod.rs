//! The real window: events in, pixels out, and sleep in between.

mod gpu;
mod pad;
mod screen;
mod view;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use pad::Pads;
pub use view::View;
use winit::application::ApplicationHandler;
use winit::event::{ElementState, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::WindowId;

use crate::ui::{App, Button, ButtonState};

/// How often a still picture looks for pad buttons, and for work that has finished.
const PAD_POLL: Duration = Duration::from_millis(30);
const SLOW_FRAME: Duration = Duration::from_millis(120);

/// Opens a window, and runs the app in it until it quits.
pub fn run(app: App) -> Result<()> {
    let events = EventLoop::new().map_err(|_| {
        anyhow!(
            "there is no display to open a window on; run k14 on a desktop, with DISPLAY or \
             WAYLAND_DISPLAY set; `check`, `fly`, `solve` and `render` need none"
        )
    })?;
    crate::sound::start_device(app.services.mixer.clone());
    let mut shell = Shell {
        app,
        pads: Pads::new(),
        view: None,
        last_frame: Instant::now(),
        next_frame: None,
        was_animating: false,
        outcome: Ok(()),
    };
    let ended = events.run_app(&mut shell);
    shell.app.close();
    ended.context("the display failed").and(shell.outcome)
}

struct Shell {
    app: App,
    pads: Pads,
    view: Option<View>,
    last_frame: Instant,
    /// When the next frame is wanted, if nothing happens first.
    next_frame: Option<Instant>,
    was_animating: bool,
    /// An error here ends the loop.
    outcome: Result<()>,
}

impl Shell {
    fn frame(&mut self) -> Result<()> {
        let Some(view) = &mut self.view else {
            return Ok(());
        };
        let now = Instant::now();
        // Time spent asleep in a menu is not owed to the game that it has just started.
        if self.app.is_animating() && !self.was_animating {
            self.last_frame = now;
        }
        self.app.advance(now - self.last_frame);
        self.last_frame = now;
        self.was_animating = self.app.is_animating();

        view.set_full_screen(self.app.services.settings().full_screen);
        self.next_frame = if self.was_animating {
            Some(now + view.frame_time())
        } else {
            self.app.is_expecting().then(|| now + SLOW_FRAME)
        };

        view.show(|canvas| self.app.draw(canvas))
    }

    fn key(&mut self, event: &KeyEvent) {
        let state = match event.state {
            ElementState::Pressed if event.repeat => ButtonState::Repeated,
            ElementState::Pressed => ButtonState::Pressed,
            ElementState::Released => ButtonState::Released,
        };
        if let PhysicalKey::Code(key) = event.physical_key {
            self.app.button(Button::Key(key), state);
        }
    }

    /// Asks for a frame, since something may have changed.
    fn wake(&mut self) {
        // While animating a frame is due soon anyway, and key repeats must not add more.
        if !self.was_animating {
            self.next_frame = Some(Instant::now());
        }
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.view.is_none() {
            match View::open(events, "k14") {
                Ok(view) => self.view = Some(view),
                Err(error) => self.outcome = Err(error),
            }
            self.wake();
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested if self.outcome.is_ok() => {
                self.outcome = self.frame();
                return;
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.app.wants_to_quit = true,
            WindowEvent::Focused(is_focused) => self.app.set_focus(is_focused),
            // Synthetic presses are for keys that were already down when focus came back.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => self.key(&event),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {}
            _ => return,
        }
        self.wake();
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        for (pad, state) in self.pads.poll() {
            self.app.button(Button::Pad(pad), state);
            self.wake();
        }
        if self.app.wants_to_quit || self.outcome.is_err() {
            events.exit();
            return;
        }
        let now = Instant::now();
        if self.next_frame.take_if(|due| *due <= now).is_some()
            && let Some(view) = &self.view
        {
            view.request_redraw();
        }
        let next_poll = self.pads.are_supported().then(|| now + PAD_POLL);
        let due = self.next_frame.into_iter().chain(next_poll).min();
        events.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display is still connected.
        self.view = None;
    }
}
