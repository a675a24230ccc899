//! The real window: events in, and pictures out.

use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use k14_app::ui::ButtonState;
use k14_app::window::View;
use k14_geom::vec2;
use winit::application::ApplicationHandler;
use winit::event::{ElementState, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::WindowId;

use crate::testbed::Testbed;

/// A touchpad's scrolling counts as a notch of a wheel for each this many pixels.
const PIXELS_A_NOTCH: f64 = 40.0;

/// Opens a window, and runs the testbed in it until it quits.
pub fn run(testbed: Testbed) -> Result<()> {
    let events = EventLoop::new().map_err(|_| {
        anyhow!(
            "there is no display to open a window on; set DISPLAY or WAYLAND_DISPLAY, or use \
             --picture, which needs none"
        )
    })?;
    let mut shell = Shell {
        testbed,
        view: None,
        last_frame: Instant::now(),
        is_stale: true,
        was_running: false,
        outcome: Ok(()),
    };
    let ended = events.run_app(&mut shell);
    ended.context("the display failed").and(shell.outcome)
}

struct Shell {
    testbed: Testbed,
    view: Option<View>,
    last_frame: Instant,
    /// Whether anything has happened since the last frame.
    is_stale: bool,
    was_running: bool,
    /// An error here ends the loop.
    outcome: Result<()>,
}

impl Shell {
    fn frame(&mut self) -> Result<()> {
        let Some(view) = &mut self.view else {
            return Ok(());
        };
        let now = Instant::now();
        // Time spent paused is not owed to the scene.
        if !self.was_running {
            self.last_frame = now;
        }
        self.testbed.advance(now - self.last_frame);
        (self.last_frame, self.is_stale) = (now, false);
        self.was_running = self.testbed.is_running();

        let start = Instant::now();
        view.show(|canvas| self.testbed.draw(canvas))?;
        self.testbed.drawing_time = Some(start.elapsed());
        Ok(())
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.view.is_none() {
            match View::open(events, "k14 testbed") {
                Ok(view) => self.view = Some(view),
                Err(error) => self.outcome = Err(error),
            }
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let testbed = &mut self.testbed;
        match event {
            WindowEvent::RedrawRequested if self.outcome.is_ok() => {
                self.outcome = self.frame();
                return;
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => testbed.wants_to_quit = true,
            WindowEvent::Focused(false) => testbed.release_all(),
            // Synthetic presses are for keys that were already down when focus came back.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => {
                let state = match event.state {
                    ElementState::Pressed if event.repeat => ButtonState::Repeated,
                    ElementState::Pressed => ButtonState::Pressed,
                    ElementState::Released => ButtonState::Released,
                };
                if let PhysicalKey::Code(code) = event.physical_key {
                    testbed.key(code, state);
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                testbed.point_at(vec2(position.x as f32, position.y as f32));
            }
            WindowEvent::MouseInput { state, button, .. } => match state {
                ElementState::Pressed => testbed.press(button),
                ElementState::Released => testbed.release(button),
            },
            WindowEvent::MouseWheel { delta, .. } => testbed.roll(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches,
                MouseScrollDelta::PixelDelta(pixels) => (pixels.y / PIXELS_A_NOTCH) as f32,
            }),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {}
            _ => return,
        }
        self.is_stale = true;
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.testbed.wants_to_quit || self.outcome.is_err() {
            events.exit();
            return;
        }
        events.set_control_flow(ControlFlow::Wait);
        if let Some(view) = &self.view
            && (self.is_stale || self.testbed.is_running())
        {
            let due = self.last_frame + view.frame_time();
            if due <= Instant::now() {
                view.request_redraw();
            } else {
                events.set_control_flow(ControlFlow::WaitUntil(due));
            }
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display is still connected.
        self.view = None;
    }
}
