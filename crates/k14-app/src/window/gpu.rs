//! Showing a picture through `pixels`, in such a way that no failure of the GPU's ends the game.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, bail, ensure};
use pixels::wgpu::{DeviceType, SurfaceError};
use pixels::{Pixels, SurfaceTexture};
use winit::window::Window;

use crate::canvas::Canvas;

/// `pixels` works out its buffer's length in an `f32`, which is exact only up to here.
const MAX_PIXELS: u32 = 1 << 24;
/// In a row. A few go missing while a window is dragged to a new size.
const MAX_FRAMES_LOST: u32 = 30;

pub struct Gpu {
    pixels: Pixels<'static>,
    size: [u16; 2],
    losses: Losses,
    /// The first error that wgpu has reported, in place of panicking.
    fault: Arc<OnceLock<String>>,
}

/// wgpu still panics at some things that a driver can do, such as losing the device.
fn without_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!("its driver failed")))
}

impl Gpu {
    pub fn new(window: &Arc<Window>) -> Result<Self> {
        let surface = SurfaceTexture::new(1, 1, window.clone());
        let pixels =
            without_panic(|| Pixels::new(1, 1, surface).map_err(|error| anyhow!("{error}")))?;
        let fault = Arc::new(OnceLock::new());
        let reported = fault.clone();
        let report = move |error: pixels::wgpu::Error| _ = reported.set(error.to_string());
        pixels.device().on_uncaptured_error(Arc::new(report));
        Ok(Self {
            pixels,
            size: [1, 1],
            losses: Losses::default(),
            fault,
        })
    }

    pub fn is_emulated(&self) -> bool {
        self.pixels.adapter().get_info().device_type == DeviceType::Cpu
    }

    /// After an error it is of no more use.
    pub fn present(&mut self, window: &Window, canvas: &mut Canvas) -> Result<()> {
        without_panic(|| {
            self.resize(canvas.size())?;
            canvas.finish(self.pixels.frame_mut());
            let rendered = self.pixels.render_with(|encoder, target, context| {
                context.scaling_renderer.render(encoder, target);
                // Only now is a frame sure to follow. Without one, Wayland never gives another turn.
                window.pre_present_notify();
                Ok(())
            });
            if rendered.is_err() {
                window.request_redraw();
            }
            self.losses.bear(rendered)
        })?;
        self.fault.get().map_or(Ok(()), |fault| bail!("{fault}"))
    }

    fn resize(&mut self, size: [u16; 2]) -> Result<()> {
        if std::mem::replace(&mut self.size, size) != size {
            let [width, height] = size.map(u32::from);
            ensure!(width * height <= MAX_PIXELS, "the window is too large");
            self.pixels.resize_buffer(width, height)?;
            self.pixels.resize_surface(width, height)?;
        }
        Ok(())
    }
}

/// How many frames have been lost since the last that was shown.
#[derive(Default)]
struct Losses(u32);

impl Losses {
    /// Passes on only an error that trying again will not mend.
    fn bear(&mut self, rendered: Result<(), pixels::Error>) -> Result<()> {
        match rendered {
            Ok(()) => self.0 = 0,
            Err(pixels::Error::Surface(SurfaceError::Outdated)) if self.0 < MAX_FRAMES_LOST => {
                self.0 += 1;
            }
            Err(error) => bail!("{error}"),
        }
        Ok(())
    }
}

#[cfg(test)]
#[test]
fn the_gpu_is_given_up_unless_it_only_loses_a_few_frames_to_a_resize() {
    let fail = |losses: &mut Losses, error| losses.bear(Err(pixels::Error::Surface(error)));
    let mut losses = Losses::default();
    for _ in 0..100 {
        assert!(fail(&mut losses, SurfaceError::Outdated).is_ok());
        assert!(losses.bear(Ok(())).is_ok());
    }
    assert!((0..100).any(|_| fail(&mut losses, SurfaceError::Outdated).is_err()));
    for error in [SurfaceError::Lost, SurfaceError::Timeout] {
        assert!(fail(&mut Losses::default(), error).is_err());
    }
}
