//! What the scores are written for.

#[derive(Clone, Copy)]
pub enum Wave {
    Sine,
    Saw,
    /// High for this part of each cycle.
    Pulse {
        width: f32,
    },
    /// A sine whose phase is swung by another, at `ratio` times its frequency and at first by `depth`
    /// turns. A whole ratio is a string or a bar, and any other a bell.
    Struck {
        ratio: f32,
        depth: f32,
    },
    /// A band of it, about the cutoff.
    Noise,
}

/// Times are in seconds, and intervals in semitones.
pub struct Instrument {
    pub wave: Wave,
    /// The foot of the octave in which its figures are rooted, with middle C at 60.
    pub lowest: i32,
    pub gain: f32,
    /// A note rises for `attack`, and sinks towards `sustain` of its peak with a time constant of
    /// `decay`. Once let go, it dies with one of `release`.
    pub attack: f32,
    pub decay: f32,
    pub sustain: f32,
    pub release: f32,
    /// Of its low-pass filter, in hertz. It starts higher by `sweep` times as much, and decays.
    pub cutoff: f32,
    pub sweep: f32,
    /// Below the root of 2, the filter rings.
    pub damping: f32,
    /// If above zero, each note is a pair: flat by this on the left, and sharp on the right.
    pub chorus: f32,
    pub vibrato: f32,
    /// How far above its pitch a note starts.
    pub drop: f32,
    pub pan: f32,
    /// How much of it the room answers.
    pub echo: f32,
}

const PLAIN: Instrument = Instrument {
    wave: Wave::Sine,
    lowest: 60,
    gain: 0.1,
    attack: 0.004,
    decay: 1.0,
    sustain: 1.0,
    release: 0.05,
    cutoff: 9000.0,
    sweep: 0.0,
    damping: 1.4,
    chorus: 0.0,
    vibrato: 0.0,
    drop: 0.0,
    pan: 0.0,
    echo: 0.1,
};

/// It rings for as long as it will, however short the note.
const DRUM: Instrument = Instrument {
    attack: 0.002,
    sustain: 0.0,
    release: f32::INFINITY,
    ..PLAIN
};

/// Slow strings, for chords.
pub const PAD: Instrument = Instrument {
    wave: Wave::Saw,
    lowest: 55,
    gain: 0.026,
    attack: 0.6,
    release: 0.45,
    cutoff: 1000.0,
    chorus: 0.07,
    echo: 0.3,
    ..PLAIN
};

/// Hollow, and slower still.
pub const CHOIR: Instrument = Instrument {
    wave: Wave::Pulse { width: 0.5 },
    lowest: 53,
    gain: 0.019,
    attack: 1.3,
    release: 0.8,
    cutoff: 620.0,
    damping: 0.6,
    chorus: 0.1,
    vibrato: 0.08,
    echo: 0.5,
    ..PLAIN
};

pub const ORGAN: Instrument = Instrument {
    wave: Wave::Pulse { width: 0.3 },
    lowest: 52,
    gain: 0.024,
    attack: 0.02,
    release: 0.08,
    cutoff: 1100.0,
    chorus: 0.05,
    echo: 0.25,
    ..PLAIN
};

/// Short, hard chords.
pub const STAB: Instrument = Instrument {
    wave: Wave::Saw,
    lowest: 58,
    gain: 0.035,
    decay: 0.09,
    sustain: 0.2,
    cutoff: 900.0,
    sweep: 4.0,
    chorus: 0.12,
    echo: 0.35,
    ..PLAIN
};

pub const LEAD: Instrument = Instrument {
    wave: Wave::Saw,
    gain: 0.06,
    attack: 0.02,
    decay: 0.4,
    sustain: 0.7,
    release: 0.12,
    cutoff: 2000.0,
    sweep: 1.0,
    chorus: 0.05,
    vibrato: 0.15,
    echo: 0.35,
    ..PLAIN
};

pub const FLUTE: Instrument = Instrument {
    wave: Wave::Pulse { width: 0.5 },
    gain: 0.06,
    attack: 0.07,
    decay: 0.8,
    sustain: 0.7,
    release: 0.15,
    cutoff: 1500.0,
    vibrato: 0.15,
    echo: 0.45,
    ..PLAIN
};

pub const HORN: Instrument = Instrument {
    wave: Wave::Saw,
    gain: 0.14,
    attack: 0.06,
    decay: 0.5,
    sustain: 0.7,
    release: 0.1,
    cutoff: 800.0,
    sweep: 1.0,
    vibrato: 0.12,
    echo: 0.3,
    ..PLAIN
};

pub const REED: Instrument = Instrument {
    wave: Wave::Pulse { width: 0.2 },
    gain: 0.09,
    decay: 0.2,
    sustain: 0.6,
    cutoff: 2200.0,
    sweep: 1.0,
    damping: 0.8,
    vibrato: 0.2,
    pan: 0.15,
    echo: 0.3,
    ..PLAIN
};

pub const WHISTLE: Instrument = Instrument {
    gain: 0.075,
    attack: 0.25,
    release: 0.4,
    vibrato: 0.28,
    echo: 0.7,
    ..PLAIN
};

/// An electric one.
pub const PIANO: Instrument = Instrument {
    wave: Wave::Struck {
        ratio: 1.0,
        depth: 0.25,
    },
    lowest: 53,
    gain: 0.08,
    decay: 0.7,
    sustain: 0.0,
    release: 0.25,
    pan: -0.3,
    echo: 0.3,
    ..PLAIN
};

pub const BELL: Instrument = Instrument {
    wave: Wave::Struck {
        ratio: 3.5,
        depth: 0.2,
    },
    lowest: 70,
    gain: 0.11,
    decay: 0.6,
    sustain: 0.0,
    release: 0.6,
    pan: 0.25,
    echo: 0.5,
    ..PLAIN
};

pub const GLASS: Instrument = Instrument {
    wave: Wave::Struck {
        ratio: 7.0,
        depth: 0.08,
    },
    lowest: 62,
    gain: 0.06,
    decay: 0.18,
    sustain: 0.0,
    release: 0.25,
    pan: -0.45,
    echo: 0.5,
    ..PLAIN
};

pub const MARIMBA: Instrument = Instrument {
    wave: Wave::Struck {
        ratio: 4.0,
        depth: 0.14,
    },
    lowest: 52,
    gain: 0.1,
    decay: 0.13,
    sustain: 0.0,
    release: 0.3,
    pan: 0.45,
    echo: 0.25,
    ..PLAIN
};

pub const HARP: Instrument = Instrument {
    wave: Wave::Saw,
    lowest: 55,
    gain: 0.075,
    decay: 0.2,
    sustain: 0.0,
    release: 0.25,
    cutoff: 700.0,
    sweep: 3.0,
    pan: -0.45,
    echo: 0.45,
    ..PLAIN
};

/// Rasps away in times of danger.
pub const SAW: Instrument = Instrument {
    wave: Wave::Saw,
    lowest: 48,
    gain: 0.075,
    decay: 0.07,
    sustain: 0.25,
    release: 0.03,
    cutoff: 600.0,
    sweep: 3.0,
    damping: 0.6,
    chorus: 0.15,
    echo: 0.15,
    ..PLAIN
};

pub const SOFT_BASS: Instrument = Instrument {
    wave: Wave::Pulse { width: 0.5 },
    lowest: 36,
    gain: 0.08,
    attack: 0.015,
    decay: 0.6,
    sustain: 0.55,
    release: 0.1,
    cutoff: 240.0,
    sweep: 0.6,
    echo: 0.0,
    ..PLAIN
};

pub const HEAVY_BASS: Instrument = Instrument {
    wave: Wave::Saw,
    lowest: 33,
    gain: 0.17,
    decay: 0.2,
    sustain: 0.6,
    cutoff: 260.0,
    sweep: 2.5,
    damping: 0.9,
    echo: 0.0,
    ..PLAIN
};

pub const ACID_BASS: Instrument = Instrument {
    wave: Wave::Saw,
    lowest: 31,
    gain: 0.14,
    decay: 0.07,
    sustain: 0.4,
    release: 0.025,
    cutoff: 280.0,
    sweep: 5.0,
    damping: 0.45,
    echo: 0.0,
    ..PLAIN
};

pub const DEEP_BASS: Instrument = Instrument {
    wave: Wave::Saw,
    lowest: 30,
    gain: 0.1,
    attack: 0.4,
    release: 0.4,
    cutoff: 190.0,
    damping: 0.9,
    echo: 0.0,
    ..PLAIN
};

pub const KICK: Instrument = Instrument {
    lowest: 33,
    gain: 0.26,
    decay: 0.09,
    drop: 22.0,
    echo: 0.0,
    ..DRUM
};

pub const TOM: Instrument = Instrument {
    lowest: 43,
    gain: 0.17,
    decay: 0.13,
    drop: 9.0,
    pan: -0.25,
    echo: 0.2,
    ..DRUM
};

pub const SNARE: Instrument = Instrument {
    wave: Wave::Noise,
    gain: 0.36,
    decay: 0.06,
    cutoff: 1900.0,
    echo: 0.2,
    ..DRUM
};

pub const BRUSH: Instrument = Instrument {
    wave: Wave::Noise,
    gain: 0.11,
    attack: 0.012,
    decay: 0.08,
    cutoff: 3200.0,
    pan: 0.2,
    ..DRUM
};

pub const HAT: Instrument = Instrument {
    wave: Wave::Noise,
    gain: 0.075,
    decay: 0.02,
    cutoff: 8500.0,
    damping: 0.9,
    pan: 0.4,
    ..DRUM
};

pub const STEAM: Instrument = Instrument {
    wave: Wave::Noise,
    gain: 0.09,
    attack: 0.3,
    decay: 0.4,
    cutoff: 2000.0,
    sweep: 2.0,
    pan: -0.4,
    ..DRUM
};

pub const ANVIL: Instrument = Instrument {
    wave: Wave::Struck {
        ratio: 2.76,
        depth: 0.5,
    },
    lowest: 79,
    gain: 0.06,
    decay: 0.08,
    pan: -0.5,
    echo: 0.35,
    ..DRUM
};

pub const DRIP: Instrument = Instrument {
    lowest: 89,
    gain: 0.05,
    decay: 0.04,
    drop: -10.0,
    pan: 0.6,
    echo: 1.0,
    ..DRUM
};
