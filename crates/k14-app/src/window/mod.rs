//! The real window: events in, pixels out, and sleep in between.

mod gpu;
mod pad;
mod screen;
mod shell;
mod view;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use shell::Shell;
pub use view::View;
use winit::event_loop::EventLoop;

use crate::ui::App;

/// Opens a window, and runs the app in it until it quits.
pub fn run(app: App) -> Result<()> {
    let events = EventLoop::new().map_err(|_| {
        anyhow!(
            "there is no display to open a window on; run k14 on a desktop, with DISPLAY or \
             WAYLAND_DISPLAY set; `check`, `fly`, `solve` and `render` need none"
        )
    })?;
    crate::sound::start_device(app.services.mixer.clone());

    let app = Rc::new(RefCell::new(app));
    let mut shell = Shell::new(app.clone());
    let ended = events.run_app(&mut shell);
    app.borrow_mut().close();
    ended.context("the display failed").and(shell.outcome)
}
