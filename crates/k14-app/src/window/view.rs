//! A window that shows a canvas. It knows nothing of what is drawn there.

use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use k14_geom::Vec2;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Icon, Window};

use super::screen::Screen;
use super::system;
use crate::canvas::Canvas;

/// A desktop matches this to `k14.desktop`, and on Wayland takes the icon from there.
#[cfg(target_os = "linux")]
const APPLICATION_ID: &str = "k14";
/// With eight bits each of red, green, blue and opacity.
const ICON: &[u8] = include_bytes!("../../assets/k14.png");
const FIRST_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
/// The most that is drawn each way, in pixels. Wayland needs a multiple of the display's scale.
const MAX_SIZE: u32 = 16_380;
/// A monitor that gives no refresh rate, or one below the least, is taken to have the usual one.
const LEAST_MILLIHERTZ: u32 = 24_000;
const USUAL_MILLIHERTZ: u32 = 60_000;
/// Where presenting waits for the display, the timer only has to stop a runaway, and so it waits
/// just this part of a refresh.
const SYNCHRONISED_WAIT: f64 = 0.85;

/// An open window, and the way to get pictures on to it.
pub struct View {
    window: Arc<Window>,
    screen: Screen,
    canvas: Canvas,
    is_full_screen: bool,
    shows_pointer: bool,
}

impl View {
    pub fn open(events: &ActiveEventLoop, title: &str) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_window_icon(icon())
            .with_inner_size(FIRST_SIZE);
        // It serves as X11's class too.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
            attributes,
            APPLICATION_ID,
            APPLICATION_ID,
        );
        let window = events
            .create_window(attributes)
            .context("cannot open a window")?;
        system::adopt(&window);
        let window = Arc::new(window);
        Ok(Self {
            screen: Screen::new(&window)?,
            window,
            canvas: Canvas::new([1, 1]),
            is_full_screen: false,
            shows_pointer: true,
        })
    }

    pub fn set_full_screen(&mut self, is_full_screen: bool) {
        if is_full_screen != self.is_full_screen {
            self.is_full_screen = is_full_screen;
            let mode = is_full_screen.then_some(Fullscreen::Borderless(None));
            self.window.set_fullscreen(mode);
        }
    }

    pub fn show_pointer(&mut self, shows_pointer: bool) {
        if shows_pointer != self.shows_pointer {
            self.shows_pointer = shows_pointer;
            self.window.set_cursor_visible(shows_pointer);
        }
    }

    /// In pixels.
    pub fn extent(&self) -> Vec2 {
        self.size().unwrap_or_default().map(f32::from).into()
    }

    /// How long to wait between the frames of a moving picture.
    pub fn frame_time(&self) -> Duration {
        let millihertz = (self.window.current_monitor())
            .and_then(|monitor| monitor.refresh_rate_millihertz())
            .filter(|&rate| rate >= LEAST_MILLIHERTZ)
            .unwrap_or(USUAL_MILLIHERTZ);
        let refresh = Duration::from_secs(1000) / millihertz;
        if self.screen.is_synchronised() {
            refresh.mul_f64(SYNCHRONISED_WAIT)
        } else {
            refresh
        }
    }

    /// In pixels; or `None` if there is nothing to draw on, as when the window is minimised.
    fn size(&self) -> Option<[u16; 2]> {
        let size = self.window.inner_size();
        let size = [size.width, size.height].map(|pixels| pixels.min(MAX_SIZE) as u16);
        (!size.contains(&0)).then_some(size)
    }

    /// Wayland never says so.
    pub fn is_minimised(&self) -> bool {
        self.window.is_minimized() == Some(true)
    }

    /// A drop leaves the keys with the window that the file came from.
    pub fn take_focus(&self) {
        self.window.focus_window();
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    /// Draws a picture and shows it, unless there is nothing to draw on.
    pub fn show(&mut self, draw: impl FnOnce(&mut Canvas)) -> Result<()> {
        let Some(size) = self.size() else {
            return Ok(());
        };
        self.canvas.begin(size);
        draw(&mut self.canvas);
        self.screen.present(&self.window, &mut self.canvas)
    }
}

fn icon() -> Option<Icon> {
    let mut reader = png::Decoder::new(Cursor::new(ICON)).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, frame.width, frame.height).ok()
}
