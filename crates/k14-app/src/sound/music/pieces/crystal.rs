//! Bells in F sharp minor, in a bar of seven with its last beat broken off.

use crate::sound::music::instruments::{
    BELL, BRUSH, CHOIR, DRIP, GLASS, HARP, HAT, KICK, MARIMBA, PAD, SAW, SNARE, SOFT_BASS, TOM,
    WHISTLE,
};
use crate::sound::music::score::Part::{Figure, Melody};
use crate::sound::music::score::{Score, Section};

const VERSE: &str = "F#m F#m D E F#m A Bm C#";
const TUNE: &str = "\
    C#6:4 F#5 A5:6 | G#5:4 A5:2 G#5 F#5:6 | D6:4 F#5 A5:6 | B5:4 G#5 E5:6 | \
    C#6:4 F#6 E6:6 | C#6:4 B5:2 A5 E5:6 | D6:4 B5 F#5:6 | G#5:8 E#5:6";
const BRIDGE: &str = "D A Bm F#m G D C#sus4 C#";
const ANSWER: &str = "\
    A5:8 F#5:6 | E5:8 C#5:6 | D5:4 F#5 B5:6 | A5:14 | \
    B5:8 G5:6 | A5:4 F#5 D5:6 | F#5:8 G#5:6 | E#5:14";
const HELD: &str = "#--- ---- ------";
const FACETS: &str = "0234 0235 023432";
const GLINTS: &str = "0.2. 3.2. 4.3.2.";
const LIMP: &str = "0--. 0--. 2-3-2-";
const STEPS: &str = "x... .... x..o..";
const TICKS: &str = "o.x. o.x. o.x.xo";

pub const SCORE: Score = Score {
    beats_a_minute: 126.0,
    steps_a_beat: 4,
    steps_a_bar: 14,
    echo_steps: 3,
    sections: &[
        Section {
            chords: "F#m F#m D E F#m F#m D C#",
            parts: &[
                Figure(&GLASS, GLINTS),
                Figure(&CHOIR, HELD),
                Figure(&SOFT_BASS, "0--- ---- ------"),
                Figure(&DRIP, ".... .... ..x..."),
            ],
        },
        Section {
            chords: VERSE,
            parts: &[
                Melody(&BELL, TUNE),
                Figure(&GLASS, GLINTS),
                Figure(&CHOIR, HELD),
                Figure(&SOFT_BASS, LIMP),
                Figure(&HAT, TICKS),
            ],
        },
        Section {
            chords: BRIDGE,
            parts: &[
                Melody(&WHISTLE, ANSWER),
                Figure(&GLASS, FACETS),
                Figure(&PAD, HELD),
                Figure(&SOFT_BASS, LIMP),
                Figure(&KICK, STEPS),
                Figure(&HAT, TICKS),
            ],
        },
        Section {
            chords: VERSE,
            parts: &[
                Melody(&BELL, TUNE),
                Figure(&GLASS, FACETS),
                Figure(&PAD, HELD),
                Figure(&SOFT_BASS, LIMP),
                Figure(&KICK, STEPS),
                Figure(&BRUSH, ".... x... ....x."),
                Figure(&HAT, TICKS),
            ],
        },
        Section {
            chords: "Bm Bm F#m F#m G G C#sus4 C#",
            parts: &[
                Figure(&MARIMBA, FACETS),
                Figure(&BELL, "3--- ---- 2-----"),
                Figure(&CHOIR, HELD),
                Figure(&SOFT_BASS, "0--- ---- ------"),
                Figure(&DRIP, "..x. .... o....."),
            ],
        },
        Section {
            chords: BRIDGE,
            parts: &[
                Melody(&BELL, ANSWER),
                Figure(&HARP, GLINTS),
                Figure(&PAD, HELD),
                Figure(&SOFT_BASS, LIMP),
                Figure(&KICK, STEPS),
                Figure(&BRUSH, ".... x... ....x."),
            ],
        },
    ],
    danger: &[
        Figure(&SAW, "0030 0030 003020"),
        Figure(&TOM, "x..o x..o x.x.oo"),
        Figure(&SNARE, ".... x... ..x..o"),
    ],
};
