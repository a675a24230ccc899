//! Weightless, in D with a raised fourth.

use crate::sound::music::instruments::{
    BELL, BRUSH, FLUTE, GLASS, HARP, HAT, KICK, PAD, PIANO, SAW, SNARE, SOFT_BASS, TOM,
};
use crate::sound::music::score::Part::{Figure, Melody};
use crate::sound::music::score::{Score, Section};

const VERSE: &str = "D E D E Bm A G A";
const TUNE: &str = "\
    F#5:8 A5:4 F#5 | G#5:12 E5:4 | F#5:4 A5 D6 C#6 | B5:12 r:4 | \
    D6:6 C#6:2 B5:4 F#5 | A5:6 E5:2 C#5:8 | D5:4 G5 B5:6 A5:2 | A5:12 r:4";
const BRIDGE: &str = "G A F#m Bm G D E A";
const ANSWER: &str = "\
    B4:4 D5 G5:8 | E5:6 C#5:2 A4:8 | C#5:4 F#5 A5:8 | F#5:6 D5:2 B4:8 | \
    G5:4 F#5:2 G5 B5:8 | A5:6 F#5:2 D5:8 | E5:4 G#5 B5 G#5 | A5:8 E5";
const HELD: &str = "#--- ---- ---- ----";
const DRIFT: &str = "0-2- 3-4- --3- 2---";
const STROLL: &str = "0--- --2- 3--- 2---";

pub const SCORE: Score = Score {
    beats_a_minute: 92.0,
    steps_a_beat: 4,
    steps_a_bar: 16,
    echo_steps: 6,
    sections: &[
        Section {
            chords: "D E D E",
            parts: &[
                Figure(&PAD, HELD),
                Figure(&PIANO, DRIFT),
                Figure(&SOFT_BASS, "0--- ---- ---- ----"),
            ],
        },
        Section {
            chords: VERSE,
            parts: &[
                Melody(&FLUTE, TUNE),
                Figure(&PAD, HELD),
                Figure(&PIANO, DRIFT),
                Figure(&SOFT_BASS, "0--- ---- --0- 2---"),
                Figure(&HAT, ".... o..."),
            ],
        },
        Section {
            chords: BRIDGE,
            parts: &[
                Melody(&BELL, ANSWER),
                Figure(&PAD, HELD),
                Figure(&HARP, "0.2. 3.2."),
                Figure(&SOFT_BASS, STROLL),
                Figure(&KICK, "o... .... ..o. ...."),
                Figure(&BRUSH, ".... x..."),
                Figure(&HAT, "..o."),
            ],
        },
        Section {
            chords: VERSE,
            parts: &[
                Melody(&FLUTE, TUNE),
                Figure(&PAD, HELD),
                Figure(&HARP, "0.23 4.32"),
                Figure(&SOFT_BASS, STROLL),
                Figure(&KICK, "x... ..o. ..o. ...."),
                Figure(&BRUSH, ".... x... .... x..o"),
                Figure(&HAT, "o.x."),
            ],
        },
        Section {
            chords: "Bm G D A Bm G Esus4 A",
            parts: &[
                Figure(&PAD, HELD),
                Figure(&PIANO, DRIFT),
                Figure(&GLASS, ".... ..5. .... 4.3."),
                Figure(&SOFT_BASS, "0--- ---- ---- ----"),
                Figure(&BRUSH, ".... .... o... ...."),
            ],
        },
    ],
    danger: &[
        Figure(&SAW, "0.00 3.00"),
        Figure(&TOM, "x..x ..x. ..x. x.oo"),
        Figure(&SNARE, ".... x..."),
        Figure(&HAT, "xooo"),
    ],
};
