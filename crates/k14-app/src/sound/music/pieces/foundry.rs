//! Pistons and hammers, in C minor with a flattened second.

use crate::sound::music::instruments::{
    ACID_BASS, ANVIL, HAT, HEAVY_BASS, KICK, LEAD, MARIMBA, PAD, REED, SAW, SNARE, STAB, STEAM, TOM,
};
use crate::sound::music::score::Part::{Figure, Melody};
use crate::sound::music::score::{Score, Section};

const VERSE: &str = "Cm Cm Db Cm Cm Cm Ab G";
const TUNE: &str = "\
    C5:3 C5 Eb5:2 G5:4 r | F5:3 Eb5 Db5:2 C5:4 r | Db5:3 Db5 F5:2 Ab5:4 F5 | G5:8 r | \
    C5:3 C5 Eb5:2 G5:4 Bb5 | C6:3 Bb5 G5:2 Eb5:4 G5 | Ab5:3 G5 Eb5:2 C5:4 Eb5 | D5:8 B4";
const BRIDGE: &str = "Fm Fm Cm Cm Db Eb G G";
const ANSWER: &str = "\
    Ab5:12 G5:2 F5 | C5:12 r:4 | G5:12 F5:2 Eb5 | C5:12 r:4 | \
    F5:6 Ab5 Db6:4 | Bb5:6 G5 Eb5:4 | D5:6 G5 B5:4 | D6:12 r:4";
const HELD: &str = "#--- ---- ---- ----";
const PISTON: &str = "0.03 0.00 3.02 0.30";
const HAMMER: &str = "...x ..o. .x.. ..xo";
const VENT: &str = ".... .... .... .... .... .... x... ....";

pub const SCORE: Score = Score {
    beats_a_minute: 134.0,
    steps_a_beat: 4,
    steps_a_bar: 16,
    echo_steps: 3,
    sections: &[
        Section {
            chords: "Cm Cm Db Cm Cm Cm Db G",
            parts: &[
                Figure(&ACID_BASS, PISTON),
                Figure(&STAB, ".... ..#. .... ...."),
                Figure(&KICK, "x..."),
                Figure(&ANVIL, HAMMER),
                Figure(&STEAM, VENT),
            ],
        },
        Section {
            chords: VERSE,
            parts: &[
                Melody(&REED, TUNE),
                Figure(&STAB, "..#. ...# ..#. ...."),
                Figure(&ACID_BASS, PISTON),
                Figure(&KICK, "x..."),
                Figure(&SNARE, ".... x..."),
                Figure(&HAT, "..x."),
            ],
        },
        Section {
            chords: BRIDGE,
            parts: &[
                Melody(&LEAD, ANSWER),
                Figure(&PAD, HELD),
                Figure(&ACID_BASS, ".030"),
                Figure(&KICK, "x..."),
                Figure(&SNARE, ".... x..."),
                Figure(&ANVIL, HAMMER),
                Figure(&HAT, "ooxo"),
            ],
        },
        Section {
            chords: "Ab Ab Fm Fm Db Db Gsus4 G",
            parts: &[
                Figure(&PAD, HELD),
                Figure(&MARIMBA, "3.03 .04. 3.03 .52."),
                Figure(&HEAVY_BASS, "0--- ---- ---- --0-"),
                Figure(&ANVIL, HAMMER),
                Figure(&STEAM, VENT),
            ],
        },
        Section {
            chords: VERSE,
            parts: &[
                Melody(&REED, TUNE),
                Figure(&STAB, "#..# ..#. .... #.#."),
                Figure(&ACID_BASS, PISTON),
                Figure(&KICK, "x..."),
                Figure(&SNARE, ".... x... .... x..o"),
                Figure(&ANVIL, HAMMER),
                Figure(&HAT, "ooxo"),
            ],
        },
        Section {
            chords: BRIDGE,
            parts: &[
                Melody(&REED, ANSWER),
                Figure(&STAB, "..#."),
                Figure(&ACID_BASS, PISTON),
                Figure(&KICK, "x..."),
                Figure(&SNARE, ".... x..."),
                Figure(&STEAM, VENT),
            ],
        },
    ],
    danger: &[
        Figure(&SAW, "3343 3353"),
        Figure(&TOM, "..xo ..x. .ox. xoxo"),
        Figure(&HAT, "xx.x"),
    ],
};
