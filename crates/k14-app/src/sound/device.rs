//! The only place that knows the audio library.

use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::Mixer;

/// Neither list has the library's null backend, which would play on for ever to nobody.
const SERVERS: &[Backend] = &[
    Backend::Wasapi,
    Backend::DSound,
    Backend::WinMm,
    Backend::CoreAudio,
    Backend::Sndio,
    Backend::Audio4,
    Backend::PulseAudio,
];
const HARDWARE: &[Backend] = &[Backend::Oss, Backend::Alsa, Backend::Jack];

/// A device that has asked for no samples in this time is taken to be dead. A wireless one can be
/// slow to ask for its first.
const LONGEST_GAP: Duration = Duration::from_secs(2);
const LONGEST_OPENING: Duration = Duration::from_secs(10);
const TIME_BETWEEN_TRIES: Duration = Duration::from_secs(1);

/// Plays the mixer on the default device for the rest of the process. While there is no device there
/// is silence, and one is looked for.
pub fn start_device(mixer: Arc<Mutex<Mixer>>) {
    thread::spawn(move || {
        // Hardware is tried only for as long as that works. Asked for a device that is not there,
        // ALSA fills the terminal with complaints; and to take the device while its server restarts
        // would keep the server from it.
        let mut may_use_hardware = true;
        loop {
            if may_have_device() {
                let has_used_server = play_while_it_lasts(SERVERS, &mixer);
                may_use_hardware =
                    may_use_hardware && !has_used_server && play_while_it_lasts(HARDWARE, &mixer);
            }
            thread::sleep(TIME_BETWEEN_TRIES);
            let mut mixer = mixer.lock().unwrap_or_else(PoisonError::into_inner);
            mixer.forget_cues();
        }
    });
}

/// Returns whether it played at all.
fn play_while_it_lasts(backends: &'static [Backend], mixer: &Arc<Mutex<Mixer>>) -> bool {
    let (heart, beats) = mpsc::channel();
    let (_keeps_it_open, ended) = mpsc::channel::<()>();
    let mixer = mixer.clone();
    // Each device has a thread, since opening or closing one can hang if its server has died.
    thread::spawn(move || {
        if let Ok(_device) = open(backends, mixer, heart.clone()) {
            _ = ended.recv();
        } else {
            _ = heart.send(Beat::Failed);
        }
    });
    let has_played = beats.recv_timeout(LONGEST_OPENING) == Ok(Beat::Mixed);
    while has_played && beats.recv_timeout(LONGEST_GAP) == Ok(Beat::Mixed) {}
    has_played
}

#[derive(PartialEq)]
enum Beat {
    Mixed,
    Failed,
}

fn open(
    backends: &[Backend],
    mixer: Arc<Mutex<Mixer>>,
    heart: Sender<Beat>,
) -> MaResult<Device<f32>> {
    let context = ContextBuilder::new()
        .preferred_backends(backends.iter().copied())
        .build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr48000)
        .with_callback(move |_, samples| {
            // One that was given up for dead must not take samples from the next.
            match (heart.send(Beat::Mixed), mixer.lock()) {
                (Ok(()), Ok(mut mixer)) => mixer.mix(samples),
                _ => samples.fill(0.0),
            }
        })?;
    device.device_start()?;
    Ok(device)
}

fn may_have_device() -> bool {
    let has_server = std::env::var_os("XDG_RUNTIME_DIR")
        .is_some_and(|folder| Path::new(&folder).join("pulse").exists());
    !cfg!(target_os = "linux")
        || has_server
        || std::env::var_os("PULSE_SERVER").is_some()
        || Path::new("/dev/snd").exists()
}
