//! The console, and the end of the session.
//!
//! k14 is built as a console program, since a shell waits for no other kind, and would get neither a
//! command's output in order nor its exit code. The game leaves any console that was made just for it.
#![allow(unsafe_code)]

use std::io;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::Console::{
    CTRL_BREAK_EVENT, FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE,
    SetConsoleCtrlHandler, SetStdHandle,
};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::WM_ENDSESSION;
use windows_sys::core::BOOL;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use crate::window::rescue;

static QUIT: Mutex<Option<Box<dyn Fn() + Send>>> = Mutex::new(None);

pub fn prepare() -> Result<()> {
    use std::io::IsTerminal;

    let mut sharers = [0; 2];
    // SAFETY: the count is the length of the buffer.
    if unsafe { GetConsoleProcessList(sharers.as_mut_ptr(), 2) } != 1 {
        return Ok(());
    }
    // The console's handles close with it, and their numbers could come to stand for a saved file.
    for (stream, is_console) in [
        (STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
        (STD_ERROR_HANDLE, io::stderr().is_terminal()),
    ] {
        if is_console {
            // SAFETY: the standard library looks the handle up for each write, and allows for none.
            unsafe { SetStdHandle(stream, std::ptr::null_mut()) };
        }
    }
    // SAFETY: nothing now uses the console.
    unsafe { FreeConsole() };
    Ok(())
}

pub fn on_request_to_end(quit: impl Fn() + Send + 'static) -> io::Result<()> {
    /// Windows calls this on a new thread.
    extern "system" fn on_console_event(event: u32) -> BOOL {
        // Ctrl-Break is left to end the process there and then.
        if event == CTRL_BREAK_EVENT {
            return false.into();
        }
        if let Some(quit) = &*QUIT.lock().unwrap_or_else(PoisonError::into_inner) {
            quit();
        }
        // If the console is closing, to return would end the process before it has saved.
        loop {
            std::thread::park();
        }
    }

    *QUIT.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(quit));
    // SAFETY: the function lasts as long as the process. With no console it is just never called.
    unsafe { SetConsoleCtrlHandler(Some(on_console_event), true.into()) };
    Ok(())
}

/// winit does not pass on a log-out or a shutdown, after which the process is ended unasked.
pub fn adopt(window: &Window) {
    unsafe extern "system" fn on_message(
        window: HWND,
        message: u32,
        first: WPARAM,
        second: LPARAM,
        _id: usize,
        _data: usize,
    ) -> LRESULT {
        // Zero means that it has been called off.
        if message == WM_ENDSESSION && first != 0 {
            rescue::save();
        }
        // SAFETY: the message is passed on as Windows gave it.
        unsafe { DefSubclassProc(window, message, first, second) }
    }

    if let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(|it| it.as_raw()) {
        // SAFETY: the window is open, and is this thread's, or winit would give no handle.
        unsafe { SetWindowSubclass(handle.hwnd.get() as HWND, Some(on_message), 0, 0) };
    }
}
