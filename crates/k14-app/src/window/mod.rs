//! The real window: events in, pixels out, and sleep in between.

mod pad;
mod screen;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use screen::Screen;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Window, WindowId};

use crate::draw::Canvas;
use crate::ui::{App, Button};

/// How often a still screen looks for pad buttons, and for work that has finished.
const PAD_POLL: Duration = Duration::from_millis(30);
const SLOW_FRAME: Duration = Duration::from_millis(120);

struct Shell {
    app: App,
    canvas: Canvas,
    pads: pad::Pads,
    view: Option<(Arc<Window>, Screen)>,
    last_frame: Instant,
    /// When the next frame is wanted, if nothing happens first.
    next_frame: Option<Instant>,
    was_animating: bool,
    is_full_screen: bool,
    outcome: Result<()>,
}

pub fn run(app: App) -> Result<()> {
    let remedy = "run k14 on a desktop, with DISPLAY or WAYLAND_DISPLAY set; `check`, `fly`, `solve` and `render` need none";
    let events = EventLoop::new()
        .map_err(|_| anyhow!("there is no display to open a window on; {remedy}"))?;
    crate::sound::start_device(app.mixer.clone());
    let (canvas, pads, last_frame) = (Canvas::new([1, 1]), pad::Pads::new(), Instant::now());
    let mut shell = Shell {
        app,
        canvas,
        pads,
        view: None,
        last_frame,
        next_frame: None,
        was_animating: false,
        is_full_screen: false,
        outcome: Ok(()),
    };
    let ended = events.run_app(&mut shell);
    shell.app.close();
    ended.context("the display failed").and(shell.outcome)
}

impl Shell {
    fn open(events: &ActiveEventLoop) -> Result<(Arc<Window>, Screen)> {
        let attributes = Window::default_attributes()
            .with_title("k14")
            .with_inner_size(LogicalSize::new(1280, 720));
        let window = Arc::new(
            events
                .create_window(attributes)
                .context("cannot open a window")?,
        );
        Ok((window.clone(), Screen::new(&window)?))
    }

    fn frame(&mut self) -> Result<()> {
        let Some((window, screen)) = &mut self.view else {
            return Ok(());
        };
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        // Time spent asleep in a menu is not owed to the game that it has just started.
        self.app
            .advance(if self.app.is_animating() && !self.was_animating {
                Duration::ZERO
            } else {
                elapsed
            });
        self.was_animating = self.app.is_animating();

        if std::mem::replace(
            &mut self.is_full_screen,
            self.app.store.settings.value.full_screen,
        ) != self.is_full_screen
        {
            window.set_fullscreen(self.is_full_screen.then_some(Fullscreen::Borderless(None)));
            window.set_cursor_visible(!self.is_full_screen);
        }
        let millihertz = window
            .current_monitor()
            .and_then(|monitor| monitor.refresh_rate_millihertz())
            .filter(|&rate| rate >= 24_000);
        // Where presenting waits for the display, this only has to stop a runaway, and so comes a little early.
        let period = Duration::from_secs_f64(
            if screen.is_synchronised() {
                850.0
            } else {
                1000.0
            } / f64::from(millihertz.unwrap_or(60_000)),
        );
        self.next_frame = if self.was_animating {
            Some(now + period)
        } else {
            self.app.is_expecting().then(|| now + SLOW_FRAME)
        };

        let size = [window.inner_size().width, window.inner_size().height]
            .map(|pixels| pixels.min(8192) as u16);
        if size.contains(&0) {
            return Ok(());
        }
        self.canvas.begin(size);
        self.app.draw(&mut self.canvas);
        screen.present(window, &mut self.canvas)
    }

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
            self.outcome = Self::open(events).map(|view| self.view = Some(view));
            self.wake();
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.app.wants_to_quit = true,
            WindowEvent::RedrawRequested if self.outcome.is_ok() => {
                return self.outcome = self.frame();
            }
            WindowEvent::Focused(is_focused) => self.app.set_focus(is_focused),
            // Synthetic presses are for keys that were already down when focus came back.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.app
                        .button(Button::Key(key), event.state.is_pressed(), event.repeat);
                }
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {}
            _ => return,
        }
        self.wake();
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        for (pad, is_down) in self.pads.poll() {
            self.app.button(Button::Pad(pad), is_down, false);
            self.wake();
        }
        if self.app.wants_to_quit || self.outcome.is_err() {
            return events.exit();
        }
        if let (Some(_), Some((window, _))) = (
            self.next_frame.take_if(|due| *due <= Instant::now()),
            &self.view,
        ) {
            window.request_redraw();
        }
        let due = [
            self.next_frame,
            self.pads.are_supported().then(|| Instant::now() + PAD_POLL),
        ]
        .into_iter()
        .flatten()
        .min();
        events.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display is still connected.
        self.view = None;
    }
}
