//! A call to set out, in A minor.

use crate::sound::music::instruments::{
    BELL, BRUSH, FLUTE, GLASS, HARP, HAT, HEAVY_BASS, KICK, LEAD, PAD, SAW, SNARE, SOFT_BASS, TOM,
};
use crate::sound::music::score::Part::{Figure, Melody};
use crate::sound::music::score::{Score, Section};

const VERSE: &str = "Am F C G Am F G E";
const TUNE: &str = "\
    A4:6 E5 D5:2 E5 | F5:6 E5:2 C5:8 | G4:6 C5 D5:2 E5 | D5:12 r:4 | \
    A4:6 E5 G5:2 A5 | C6:6 A5:2 F5:8 | G5:4 F5 E5 D5 | E5:12 r:4";
const BRIDGE: &str = "Dm Am F C Dm Am Bb E";
const ANSWER: &str = "\
    F5:4 E5:2 D5 A5:8 | E5:4 D5:2 C5 A4:8 | A4:4 C5 F5 A5 | G5:8 E5 | \
    F5:4 E5:2 D5 A5:4 D6 | C6:6 B5:2 A5:8 | Bb5:6 A5:2 F5:4 D5 | B4:8 G#4";
const HELD: &str = "#--- ---- ---- ----";
const RIPPLE: &str = "0232 4232 0232 4532";
const DRIVE: &str = "0-.0 0-.0 0-.0 3-2-";

pub const SCORE: Score = Score {
    beats_a_minute: 112.0,
    steps_a_beat: 4,
    steps_a_bar: 16,
    echo_steps: 3,
    sections: &[
        Section {
            chords: "Am Am F G",
            parts: &[
                Figure(&PAD, HELD),
                Figure(&HARP, RIPPLE),
                Figure(&SOFT_BASS, "0--- ---- ---- 2---"),
            ],
        },
        Section {
            chords: VERSE,
            parts: &[
                Melody(&LEAD, TUNE),
                Figure(&PAD, HELD),
                Figure(&HARP, RIPPLE),
                Figure(&HEAVY_BASS, "0--- --0- 0--- ----"),
                Figure(&KICK, "x... .... x... ...."),
                Figure(&HAT, "..x."),
            ],
        },
        Section {
            chords: BRIDGE,
            parts: &[
                Melody(&FLUTE, ANSWER),
                Figure(&PAD, HELD),
                Figure(&HARP, "0.2. 3.4."),
                Figure(&HEAVY_BASS, DRIVE),
                Figure(&KICK, "x... ..o. x... ...."),
                Figure(&SNARE, ".... x..."),
                Figure(&HAT, "o.x."),
            ],
        },
        Section {
            chords: VERSE,
            parts: &[
                Melody(&LEAD, TUNE),
                Figure(&PAD, HELD),
                Figure(&GLASS, RIPPLE),
                Figure(&HEAVY_BASS, DRIVE),
                Figure(&KICK, "x..."),
                Figure(&SNARE, ".... x... .... x... .... x... .... x.oo"),
                Figure(&HAT, "ooxo"),
            ],
        },
        Section {
            chords: BRIDGE,
            parts: &[
                Melody(&BELL, ANSWER),
                Figure(&PAD, HELD),
                Figure(&SOFT_BASS, "0--- ---- 2--- ----"),
                Figure(&BRUSH, ".... x..."),
            ],
        },
    ],
    danger: &[Figure(&SAW, "0030"), Figure(&TOM, "x..x ..x.")],
};
