//! The short sounds, and what each is made of.

const NOTE_GAIN: f32 = 0.17;
const BELL_GAIN: f32 = 0.11;
pub const MAX_LAYERS: usize = 7;

#[derive(Clone, Copy)]
pub enum Timbre {
    Tone,
    /// With overtones that are out of tune with it.
    Metal,
    /// Noise, through a low-pass filter.
    Rush,
}

/// A sound that glides from one frequency to another as it dies away.
#[derive(Clone, Copy)]
pub struct Layer {
    pub timbre: Timbre,
    /// At first and at last.
    pub hertz: [f32; 2],
    pub seconds: f32,
    pub gain: f32,
    /// In seconds from the start of its cue.
    pub delay: f32,
}

impl Layer {
    const fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    const fn of(self, timbre: Timbre) -> Self {
        Self { timbre, ..self }
    }
}

const fn tone(hertz: [f32; 2], seconds: f32, gain: f32) -> Layer {
    Layer {
        timbre: Timbre::Tone,
        hertz,
        seconds,
        gain,
        delay: 0.0,
    }
}

const fn metal(hertz: [f32; 2], seconds: f32, gain: f32) -> Layer {
    tone(hertz, seconds, gain).of(Timbre::Metal)
}

const fn rush(hertz: [f32; 2], seconds: f32, gain: f32) -> Layer {
    tone(hertz, seconds, gain).of(Timbre::Rush)
}

const fn note(hertz: f32, seconds: f32) -> Layer {
    tone([hertz; 2], seconds, NOTE_GAIN)
}

const fn bell(hertz: f32, seconds: f32) -> Layer {
    metal([hertz; 2], seconds, BELL_GAIN)
}

macro_rules! cues {
    ($($(#[$about:meta])* $name:ident = $layers:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Cue {
            $($(#[$about])* $name),+
        }

        impl Cue {
            pub const ALL: &[Self] = &[$(Self::$name),+];

            pub(super) fn layers(self) -> &'static [Layer] {
                match self {
                    $(Self::$name => const {
                        assert!($layers.len() <= MAX_LAYERS);
                        &$layers
                    }),+
                }
            }
        }
    };
}

cues! {
    Shot = [tone([1400.0, 260.0], 0.16, 0.2)];
    EnemyShot = [tone([520.0, 130.0], 0.22, 0.22)];
    /// A shot meets rock.
    Spark = [rush([5000.0, 1500.0], 0.07, 0.25)];
    /// A shot meets anything else.
    Ricochet = [metal([2100.0, 1500.0], 0.12, 0.1), rush([6000.0, 3000.0], 0.03, 0.2)];
    ReactorHit = [metal([150.0, 190.0], 0.35, 0.22), tone([600.0, 900.0], 0.12, 0.08)];
    GuardianHurt = [
        metal([260.0, 90.0], 0.45, 0.25),
        tone([185.0, 140.0], 0.3, 0.18).after(0.06),
    ];
    Explosion = [rush([2200.0, 60.0], 1.2, 1.3), tone([110.0, 30.0], 0.5, 0.4)];
    /// One that breaks rock.
    Blast = [
        rush([7000.0, 800.0], 0.12, 0.6),
        rush([900.0, 40.0], 1.9, 1.7),
        tone([75.0, 26.0], 0.9, 0.5),
    ];
    /// The end of a ship.
    Wreck = [
        rush([3200.0, 60.0], 1.5, 1.2),
        tone([110.0, 30.0], 0.6, 0.4),
        metal([700.0, 60.0], 1.1, 0.14),
    ];
    /// The end of the orb.
    Shatter = [
        rush([7000.0, 300.0], 0.7, 0.6),
        bell(2349.3, 0.5),
        bell(1661.2, 0.6).after(0.06),
        bell(1108.7, 0.9).after(0.14),
    ];
    /// The end of a crate.
    Splinter = [
        rush([3500.0, 500.0], 0.25, 0.6),
        tone([330.0, 170.0], 0.07, 0.25),
        tone([260.0, 140.0], 0.08, 0.2).after(0.08),
    ];
    /// The end of a barrel, whose blast follows.
    Burst = [metal([380.0, 620.0], 0.2, 0.2)];
    DroneAlert = [
        metal([880.0, 1320.0], 0.12, 0.13),
        metal([880.0, 1760.0], 0.2, 0.13).after(0.13),
    ];
    DroneDown = [metal([1500.0, 110.0], 0.6, 0.17), rush([3000.0, 120.0], 0.6, 0.8)];
    Crumble = [
        rush([1800.0, 300.0], 0.25, 0.6),
        rush([2600.0, 700.0], 0.08, 0.3).after(0.11),
        rush([1500.0, 500.0], 0.14, 0.3).after(0.21),
    ];
    /// Rock comes loose.
    Crack = [
        rush([6500.0, 1000.0], 0.05, 0.55),
        rush([350.0, 70.0], 0.9, 1.3).after(0.04),
        tone([95.0, 50.0], 0.4, 0.2).after(0.04),
    ];
    Snap = [rush([7000.0, 4000.0], 0.025, 0.5), metal([620.0, 210.0], 0.3, 0.18)];
    /// The ship or the orb knocks against something.
    Bump = [tone([210.0, 120.0], 0.12, 0.25), metal([470.0, 450.0], 0.15, 0.06)];
    CrateKnock = [tone([290.0, 200.0], 0.07, 0.3), rush([1600.0, 600.0], 0.05, 0.35)];
    BarrelKnock = [metal([175.0, 165.0], 0.4, 0.2), rush([2000.0, 900.0], 0.03, 0.2)];
    RockKnock = [tone([90.0, 45.0], 0.22, 0.35), rush([800.0, 120.0], 0.25, 0.8)];
    /// Anything else knocks.
    Clank = [metal([540.0, 520.0], 0.16, 0.13)];
    Land = [
        tone([130.0, 70.0], 0.15, 0.3),
        rush([4500.0, 2500.0], 0.45, 0.12).after(0.06),
        note(523.3, 0.25).after(0.14),
    ];
    Grab = [tone([220.0, 660.0], 0.14, 0.2), metal([740.0, 740.0], 0.1, 0.12).after(0.08)];
    Release = [tone([560.0, 180.0], 0.2, 0.17)];
    /// The orb leaves its pedestal.
    Lift = [
        tone([196.0, 392.0], 0.4, 0.15),
        bell(784.0, 0.6).after(0.1),
        bell(1174.7, 0.8).after(0.2),
    ];
    Switch = [
        rush([5000.0, 2500.0], 0.02, 0.4),
        note(440.0, 0.1).after(0.03),
        note(880.0, 0.25).after(0.12),
    ];
    PlateDown = [
        metal([200.0, 130.0], 0.14, 0.22),
        note(392.0, 0.15).after(0.1),
        note(587.3, 0.3).after(0.2),
    ];
    PlateUp = [metal([130.0, 200.0], 0.14, 0.18), note(293.7, 0.3).after(0.1)];
    DoorStop = [tone([70.0, 50.0], 0.3, 0.3), metal([240.0, 230.0], 0.25, 0.12)];
    Chime = [note(659.3, 0.3), note(987.8, 0.3).after(0.07)];
    Checkpoint = [bell(587.3, 0.5), bell(740.0, 0.5).after(0.09), bell(880.0, 0.7).after(0.18)];
    Respawn = [tone([110.0, 880.0], 0.5, 0.14), note(880.0, 0.3).after(0.3)];
    Restart = [tone([880.0, 110.0], 0.6, 0.16), note(220.0, 0.4).after(0.35)];
    /// Something passes out of the atmosphere.
    Vanish = [rush([300.0, 5000.0], 0.6, 0.3)];
    ExtraShip = [
        note(784.0, 0.2),
        note(987.8, 0.2).after(0.08),
        note(1174.7, 0.2).after(0.16),
        note(1568.0, 0.2).after(0.24),
        note(1174.7, 0.2).after(0.32),
        note(1568.0, 0.2).after(0.40),
    ];
    Fanfare = [
        note(392.0, 0.6),
        note(523.3, 0.6).after(0.12),
        note(659.3, 0.6).after(0.24),
        note(784.0, 0.6).after(0.36),
        note(659.3, 0.6).after(0.48),
        note(784.0, 0.6).after(0.60),
        note(1046.5, 0.6).after(0.72),
    ];
    Defeat = [
        note(392.0, 0.5).after(0.3),
        note(311.1, 0.5).after(0.55),
        note(293.7, 0.5).after(0.8),
        note(261.6, 1.0).after(1.05),
    ];
    /// This and the next six are only for scripts to play.
    Siren = [
        tone([520.0, 1040.0], 0.45, 0.2),
        tone([520.0, 1040.0], 0.45, 0.2).after(0.4),
    ];
    Beep = [note(1244.5, 0.14)];
    Charge = [
        tone([160.0, 420.0], 0.5, 0.1),
        tone([280.0, 760.0], 0.5, 0.13).after(0.25),
        tone([480.0, 1300.0], 0.5, 0.16).after(0.5),
        metal([820.0, 2200.0], 0.45, 0.13).after(0.75),
    ];
    Gong = [metal([98.0, 96.0], 1.9, 0.3), metal([147.0, 145.0], 1.4, 0.12), rush([1200.0, 200.0], 0.1, 0.3)];
    Hiss = [rush([8000.0, 4500.0], 0.9, 0.3)];
    Roar = [
        rush([500.0, 120.0], 1.3, 1.2),
        metal([70.0, 115.0], 0.5, 0.25),
        metal([115.0, 48.0], 1.1, 0.28).after(0.25),
    ];
    Zap = [
        metal([3000.0, 300.0], 0.14, 0.16),
        rush([7500.0, 2500.0], 0.06, 0.35),
        metal([2400.0, 500.0], 0.1, 0.12).after(0.06),
    ];
    /// A menu's cursor moves.
    Click = [note(880.0, 0.05)];
    Choose = [note(659.3, 0.08), note(1318.5, 0.12).after(0.05)];
    Back = [note(659.3, 0.08), note(440.0, 0.12).after(0.05)];
    Medal = [
        bell(1046.5, 0.7),
        bell(1318.5, 0.7).after(0.07),
        bell(1568.0, 0.7).after(0.14),
        bell(2093.0, 1.1).after(0.21),
    ];
}
