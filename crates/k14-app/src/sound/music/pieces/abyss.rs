//! A slow waltz in B flat minor, over a heartbeat.

use crate::sound::music::instruments::{
    BELL, CHOIR, DEEP_BASS, DRIP, GLASS, HARP, HAT, KICK, PIANO, SAW, STEAM, TOM, WHISTLE,
};
use crate::sound::music::score::Part::{Figure, Melody};
use crate::sound::music::score::{Score, Section};

const VERSE: &str = "Bbm Gb Bbm Dm Bbm Gbm Ebm F";
const TUNE: &str = "\
    F5:8 Db5:4 | Bb4:12 | r:4 Db5 F5 | A5:8 F5:4 | \
    Bb5:8 F5:4 | A5:6 Gb5:2 Db5:4 | Eb5:4 Gb5 Bb4 | A4:8 r:4";
const BRIDGE: &str = "Ebm B Bbm Bbm Gb Ebm Cdim F";
const ANSWER: &str = "\
    Gb4:8 Bb4:4 | B4:8 Eb5:4 | Db5:12 | r:4 C5 Bb4 | \
    Db5:8 Gb5:4 | F5:4 Eb5:8 | Gb5:4 Eb5 C5 | C5:8 r:4";
const HELD: &str = "#--- ---- ----";
const DRONE: &str = "0--- ---- ----";
const HEART: &str = "xo.. .... ....";
const WATER: &str = ".... ..x. .... .o.. .... ...x";

pub const SCORE: Score = Score {
    beats_a_minute: 58.0,
    steps_a_beat: 4,
    steps_a_bar: 12,
    echo_steps: 3,
    sections: &[
        Section {
            chords: "Bbm Bbm Gb F",
            parts: &[
                Figure(&CHOIR, HELD),
                Figure(&DEEP_BASS, DRONE),
                Figure(&KICK, HEART),
                Figure(&DRIP, WATER),
            ],
        },
        Section {
            chords: VERSE,
            parts: &[
                Melody(&WHISTLE, TUNE),
                Figure(&CHOIR, HELD),
                Figure(&DEEP_BASS, DRONE),
                Figure(&KICK, HEART),
                Figure(&DRIP, WATER),
            ],
        },
        Section {
            chords: BRIDGE,
            parts: &[
                Melody(&PIANO, ANSWER),
                Figure(&GLASS, ".... 2..3 ..4."),
                Figure(&CHOIR, HELD),
                Figure(&DEEP_BASS, DRONE),
                Figure(&KICK, HEART),
                Figure(&STEAM, ".... .... .... .... o... ...."),
            ],
        },
        Section {
            chords: VERSE,
            parts: &[
                Melody(&BELL, TUNE),
                Figure(&HARP, "0.2. 3.4. 3.2."),
                Figure(&CHOIR, HELD),
                Figure(&DEEP_BASS, DRONE),
                Figure(&KICK, HEART),
                Figure(&TOM, ".... .... o..o"),
            ],
        },
    ],
    danger: &[
        Figure(&SAW, "0010 0020 0310"),
        Figure(&TOM, "x.oo x.o. xoxo"),
        Figure(&HAT, "xoxo"),
    ],
};
