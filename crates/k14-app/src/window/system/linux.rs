//! The libraries of X11 and Wayland, which are loaded only when a window is wanted.

use std::ffi::c_int;

use anyhow::{Result, bail};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11_dl::xlib::{Display, Xlib};

use crate::terminal::warn;
use crate::window::rescue;

struct Library {
    file: &'static str,
    debian_package: &'static str,
    loads: fn() -> bool,
}

const KEYBOARD: Library = Library {
    file: "libxkbcommon.so.0",
    debian_package: "libxkbcommon0",
    loads: || xkbcommon_dl::xkbcommon_option().is_some(),
};
const FOR_WAYLAND: &[Library] = &[
    Library {
        file: "libwayland-client.so.0",
        debian_package: "libwayland-client0",
        loads: wayland_sys::client::is_lib_available,
    },
    KEYBOARD,
];
const FOR_X11: &[Library] = &[
    Library {
        file: "libX11.so.6",
        debian_package: "libx11-6",
        loads: || Xlib::open().is_ok(),
    },
    Library {
        file: "libX11-xcb.so.1",
        debian_package: "libx11-xcb1",
        loads: || x11_dl::xlib_xcb::Xlib_xcb::open().is_ok(),
    },
    Library {
        file: "libXcursor.so.1",
        debian_package: "libxcursor1",
        loads: || x11_dl::xcursor::Xcursor::open().is_ok(),
    },
    Library {
        file: "libXi.so.6",
        debian_package: "libxi6",
        loads: || x11_dl::xinput2::XInput2::open().is_ok(),
    },
    KEYBOARD,
    Library {
        file: "libxkbcommon-x11.so.0",
        debian_package: "libxkbcommon-x11-0",
        loads: || xkbcommon_dl::x11::xkbcommon_x11_option().is_some(),
    },
];

/// Names any library that is missing, where winit would panic or find no display.
pub fn prepare() -> Result<()> {
    let is_set = |name| std::env::var(name).is_ok_and(|value| !value.is_empty());
    // This is how winit chooses.
    let (desktop, needed) = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        ("Wayland", FOR_WAYLAND)
    } else if is_set("DISPLAY") {
        ("X11", FOR_X11)
    } else {
        return Ok(());
    };
    let (files, packages): (Vec<_>, Vec<_>) = (needed.iter())
        .filter(|library| !(library.loads)())
        .map(|library| (library.file, library.debian_package))
        .unzip();
    if !files.is_empty() {
        bail!(
            "cannot load {}, which a window needs on {desktop}; on Debian or Ubuntu, run \
             `sudo apt install {}`",
            files.join(" or "),
            packages.join(" ")
        );
    }
    Ok(())
}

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
