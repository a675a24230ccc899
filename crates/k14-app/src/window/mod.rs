//! The real window: events in, pixels out, and sleep in between.

mod gpu;
mod pad;
mod rescue;
mod screen;
mod shell;
mod system;
mod view;

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use shell::{Quit, Shell};
pub use view::View;
use winit::event_loop::EventLoop;

use crate::ui::App;

/// Opens a window, and runs the app in it until it quits. However that comes about, the run is saved.
pub fn run(app: App) -> Result<()> {
    system::prepare()?;
    let events = EventLoop::with_user_event().build().map_err(|_| {
        if let Some(name) = std::env::var_os("WAYLAND_DISPLAY").filter(|it| !it.is_empty()) {
            return anyhow!(
                "there is no display at {}, which WAYLAND_DISPLAY names; unset that to use X11",
                name.display()
            );
        }
        anyhow!(
            "there is no display to open a window on; run k14 on a desktop, with DISPLAY or \
             WAYLAND_DISPLAY set; `check`, `fly`, `solve` and `render` need none"
        )
    })?;
    let proxy = events.create_proxy();
    system::on_request_to_end(move || _ = proxy.send_event(Quit))
        .context("cannot listen for Ctrl-C")?;
    crate::sound::start_device(app.services.mixer.clone());

    let app = Rc::new(RefCell::new(app));
    rescue::watch_over(&app);
    let mut shell = Shell::new(app);
    // winit panics in places if the display goes away.
    let ended = panic::catch_unwind(AssertUnwindSafe(|| events.run_app(&mut shell)));
    rescue::save();
    let ended = ended.unwrap_or_else(|cause| panic::resume_unwind(cause));
    ended.context("the display failed").and(shell.outcome)
}
