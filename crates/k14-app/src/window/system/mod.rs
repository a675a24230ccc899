//! What each operating system needs beyond winit. Each has the same three functions:
//!
//! - `prepare`, before the display is opened;
//! - `on_request_to_end`, which calls back from any thread at Ctrl-C and the like;
//! - `adopt`, for a window that has just opened.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod signals;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub use linux::{adopt, prepare};
#[cfg(unix)]
pub use signals::on_request_to_end;
#[cfg(windows)]
pub use windows::{adopt, on_request_to_end, prepare};

#[cfg(not(any(target_os = "linux", windows)))]
pub fn prepare() -> anyhow::Result<()> {
    Ok(())
}

#[cfg(not(any(target_os = "linux", windows)))]
pub fn adopt(_: &winit::window::Window) {}
