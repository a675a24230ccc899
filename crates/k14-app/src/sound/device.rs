//! The only place that knows the audio library.

use std::sync::{Arc, Mutex};

use maudio::audio::sample_rate::SampleRate;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::Mixer;

/// Plays the mixer on the default device for the rest of the process. With no device there is
/// silence.
pub fn start_device(mixer: Arc<Mutex<Mixer>>) {
    if !may_have_device() {
        return;
    }
    // On its own thread, since opening can be slow; and never closed, since that hangs if the sound
    // server has died.
    std::thread::spawn(move || {
        let device = DeviceBuilder::playback()
            .f32()
            .playback_channels(2)
            .sample_rate(SampleRate::Sr48000)
            .with_callback(move |_, samples| match mixer.lock() {
                Ok(mut mixer) => mixer.mix(samples),
                Err(_) => samples.fill(0.0),
            });
        if let Ok(mut device) = device {
            _ = device.device_start();
            loop {
                std::thread::park();
            }
        }
    });
}

/// Asked for a device that is not there, ALSA fills the terminal with complaints.
fn may_have_device() -> bool {
    let has_server = std::env::var_os("XDG_RUNTIME_DIR")
        .is_some_and(|folder| std::path::Path::new(&folder).join("pulse").exists());
    !cfg!(target_os = "linux")
        || has_server
        || std::env::var_os("PULSE_SERVER").is_some()
        || std::path::Path::new("/dev/snd").exists()
}
