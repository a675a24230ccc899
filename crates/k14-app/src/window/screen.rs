//! Getting a finished picture on to the window: through the GPU if there is a real one, and
//! otherwise without.

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use pixels::wgpu::DeviceType;
use pixels::{Pixels, SurfaceTexture};
use winit::window::Window;

use crate::canvas::Canvas;

pub enum Screen {
    Gpu(Box<Pixels<'static>>, [u16; 2]),
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

fn failed(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw to the window: {error}")
}

impl Screen {
    /// `K14_SCREEN` may insist on `pixels` or on `softbuffer`.
    pub fn new(window: &Arc<Window>) -> Result<Self> {
        let gpu = || Pixels::new(1, 1, SurfaceTexture::new(1, 1, window.clone())).map(Box::new);
        match std::env::var("K14_SCREEN").unwrap_or_default().as_str() {
            "pixels" => Ok(Self::Gpu(
                gpu().map_err(|error| anyhow!("K14_SCREEN is `pixels`, but: {error}"))?,
                [1, 1],
            )),
            "softbuffer" => Self::software(window),
            // A GPU that is emulated on the processor is ten times slower than doing without.
            "" => gpu()
                .ok()
                .filter(|gpu| gpu.adapter().get_info().device_type != DeviceType::Cpu)
                .map_or_else(|| Self::software(window), |gpu| Ok(Self::Gpu(gpu, [1, 1]))),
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
        let [width, height] = canvas.size().map(u32::from);
        match self {
            Self::Gpu(gpu, size) => {
                let is_resized = std::mem::replace(size, canvas.size()) != canvas.size();
                if is_resized
                    && gpu
                        .resize_buffer(width, height)
                        .and_then(|()| gpu.resize_surface(width, height))
                        .is_err()
                {
                    *self = Self::software(window)?;
                    return self.present(window, canvas);
                }
                canvas.finish(gpu.frame_mut());
                window.pre_present_notify();
                // A frame lost in the middle of a resize is soon replaced.
                _ = gpu.render();
            }
            Self::Software(surface) => {
                let [width, height] = [width, height]
                    .map(|pixels| NonZeroU32::new(pixels).unwrap_or(NonZeroU32::MIN));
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
