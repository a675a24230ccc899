//! The arithmetic of samples.

pub const SAMPLE_RATE: u32 = 48_000;
/// The length of a sample, in seconds.
pub const STEP: f32 = 1.0 / SAMPLE_RATE as f32;
/// How much louder a sound wholly to one side is there, and quieter on the other.
const PAN_DEPTH: f32 = 0.7;
/// Per second: how fast a level goes to its target, so that it does not click.
const EASE_RATE: f32 = 45.0;
/// A level this near its target is there, so that silence is exact.
const INAUDIBLE: f32 = 1e-4;

/// Left and right.
pub type Stereo = [f32; 2];

/// `pan` runs from -1 on the left to 1 on the right.
pub fn panned(gain: f32, pan: f32) -> Stereo {
    let lean = PAN_DEPTH * pan.clamp(-1.0, 1.0);
    [gain * (1.0 - lean), gain * (1.0 + lean)]
}

/// Adds a sample to each side of a sum.
#[inline]
pub fn add(sum: &mut Stereo, value: f32, gains: Stereo) {
    sum[0] += value * gains[0];
    sum[1] += value * gains[1];
}

/// Takes a level one sample nearer to its target.
#[inline]
pub fn ease(level: &mut f32, target: f32) {
    if (target - *level).abs() < INAUDIBLE {
        *level = target;
    } else {
        *level += (target - *level) * EASE_RATE * STEP;
    }
}

/// The part of a turn past the last whole one. On most processors `floor` would be a call.
#[inline]
pub fn wrapped(turns: f32) -> f32 {
    let part = turns - turns as i32 as f32;
    if part < 0.0 { part + 1.0 } else { part }
}

/// The sine of an angle in turns, to a thousandth: a parabola, blended with its own square.
#[inline]
pub fn sine(turns: f32) -> f32 {
    let x = 1.0 - 2.0 * wrapped(turns);
    let parabola = 4.0 * x * (1.0 - x.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// From -1 to 1.
#[inline]
pub fn noise(rng: &mut fastrand::Rng) -> f32 {
    2.0 * rng.f32() - 1.0
}
