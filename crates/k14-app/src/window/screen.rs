//! Getting a finished picture on to the window: through the GPU if there is a real one, and
//! otherwise without.

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use winit::window::Window;

use super::gpu::Gpu;
use crate::canvas::Canvas;
use crate::terminal::warn;

pub enum Screen {
    Gpu(Box<Gpu>),
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

fn failed(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw to the window: {error}")
}

impl Screen {
    /// `K14_SCREEN` may insist on `pixels` or on `softbuffer`.
    pub fn new(window: &Arc<Window>) -> Result<Self> {
        let gpu = || Gpu::new(window).map(Box::new);
        match std::env::var("K14_SCREEN").unwrap_or_default().as_str() {
            "pixels" => {
                Ok(Self::Gpu(gpu().map_err(|error| {
                    anyhow!("K14_SCREEN is `pixels`, but: {error}")
                })?))
            }
            "softbuffer" => Self::software(window),
            // A GPU that is emulated on the processor is ten times slower than doing without.
            "" => gpu()
                .ok()
                .filter(|gpu| !gpu.is_emulated())
                .map_or_else(|| Self::software(window), |gpu| Ok(Self::Gpu(gpu))),
            other => {
                bail!("K14_SCREEN is `{other}`; use `pixels` or `softbuffer`, or leave it unset")
            }
        }
    }

    fn software(window: &Arc<Window>) -> Result<Self> {
        let context = softbuffer::Context::new(window.clone()).map_err(failed)?;
        Ok(Self::Software(
            softbuffer::Surface::new(&context, window.clone()).map_err(failed)?,
        ))
    }

    pub fn is_synchronised(&self) -> bool {
        matches!(self, Self::Gpu(..))
    }

    pub fn present(&mut self, window: &Arc<Window>, canvas: &mut Canvas) -> Result<()> {
        match self {
            Self::Gpu(gpu) => {
                if let Err(error) = gpu.present(window, canvas) {
                    warn(format_args!("drawing without the GPU from now on: {error}"));
                    *self = Self::software(window)?;
                    return self.present(window, canvas);
                }
            }
            Self::Software(surface) => {
                let [width, height] = (canvas.size())
                    .map(|pixels| NonZeroU32::new(pixels.into()).unwrap_or(NonZeroU32::MIN));
                surface.resize(width, height).map_err(failed)?;
                let mut buffer = surface.buffer_mut().map_err(failed)?;
                canvas.finish(bytemuck::cast_slice_mut(&mut buffer));
                buffer
                    .iter_mut()
                    .for_each(|pixel| *pixel = u32::from_be_bytes(pixel.to_ne_bytes()) >> 8);
                window.pre_present_notify();
                buffer.present().map_err(failed)?;
            }
        }
        Ok(())
    }
}
