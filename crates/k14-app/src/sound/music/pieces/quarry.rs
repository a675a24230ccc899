//! A work song in E minor, with a heavy swing.

use crate::sound::music::instruments::{
    ANVIL, HAT, HEAVY_BASS, HORN, KICK, MARIMBA, ORGAN, REED, SAW, SNARE, TOM,
};
use crate::sound::music::score::Part::{Figure, Melody};
use crate::sound::music::score::{Score, Section};

const VERSE: &str = "Em Em G A Em Em C B";
const TUNE: &str = "\
    E4:5 G4:1 A4:3 B4 | Bb4:2 A4:1 G4:3 E4:6 | D4:3 G4 B4:5 A4:1 | A4:9 r:3 | \
    E4:5 G4:1 A4:3 B4 | D5:3 B4:2 A4:1 B4:6 | C5:3 G4 E4:5 G4:1 | F#4:6 D#4";
const BRIDGE: &str = "Am Am Em Em C D B B";
const ANSWER: &str = "\
    C5:6 B4:2 A4:1 E4:3 | A4:9 r:3 | B4:6 A4:2 G4:1 E4:3 | G4:9 r:3 | \
    G4:3 C5 E5:6 | F#5:3 D5 A4:6 | B4:5 A4:1 F#4:3 A4 | B4:9 r:3";
const TRUDGE: &str = "0-. ..0 1-. 2-0";
const STAMP: &str = "x.. ..o x.. ...";
const PICK: &str = "... x.. ... x.o";

pub const SCORE: Score = Score {
    beats_a_minute: 74.0,
    steps_a_beat: 3,
    steps_a_bar: 12,
    echo_steps: 2,
    sections: &[
        Section {
            chords: "Em Em Em B",
            parts: &[
                Figure(&HEAVY_BASS, TRUDGE),
                Figure(&MARIMBA, "3.2 ..3 4.3 2.."),
                Figure(&KICK, STAMP),
                Figure(&ANVIL, PICK),
            ],
        },
        Section {
            chords: VERSE,
            parts: &[
                Melody(&HORN, TUNE),
                Figure(&ORGAN, "... #-. ... #-."),
                Figure(&HEAVY_BASS, TRUDGE),
                Figure(&KICK, STAMP),
                Figure(&ANVIL, PICK),
                Figure(&TOM, "... ... ... .oo"),
            ],
        },
        Section {
            chords: BRIDGE,
            parts: &[
                Melody(&REED, ANSWER),
                Figure(&ORGAN, "#-- --- --- --."),
                Figure(&MARIMBA, "023 432"),
                Figure(&HEAVY_BASS, "0-- 1-- 2-- 3-2"),
                Figure(&KICK, STAMP),
                Figure(&SNARE, "... x.."),
                Figure(&HAT, "x.o"),
            ],
        },
        Section {
            chords: VERSE,
            parts: &[
                Melody(&HORN, TUNE),
                Figure(&ORGAN, "..# ... ..# #-."),
                Figure(&MARIMBA, "3.5 ..4"),
                Figure(&HEAVY_BASS, TRUDGE),
                Figure(&KICK, STAMP),
                Figure(&SNARE, "... x.."),
                Figure(&ANVIL, PICK),
                Figure(&HAT, "x.o"),
            ],
        },
    ],
    danger: &[
        Figure(&SAW, "003 002"),
        Figure(&TOM, "xoo x.o"),
        Figure(&HAT, "oxx"),
    ],
};
