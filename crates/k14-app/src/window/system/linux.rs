//! The libraries of X11 and Wayland, which are loaded only when a window is wanted.

use std::ffi::c_int;

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11_dl::xlib::{Display, Xlib};

use crate::terminal::warn;
use crate::window::rescue;

/// Xlib ends the process when its server goes, as at a log-out, but calls one function first.
#[allow(unsafe_code)]
pub fn adopt(window: &Window) {
    extern "C" fn on_losing_the_server(_: *mut Display) -> c_int {
        rescue::save();
        warn("error: the display has closed");
        0
    }

    let handle = window.window_handle().map(|handle| handle.as_raw());
    if let Ok(RawWindowHandle::Xlib(_)) = handle
        && let Ok(xlib) = Xlib::open()
    {
        // SAFETY: this only stores a pointer to a function, which lasts as long as the process and
        // makes no call to Xlib.
        unsafe { (xlib.XSetIOErrorHandler)(Some(on_losing_the_server)) };
    }
}
