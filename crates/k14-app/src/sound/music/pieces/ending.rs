//! The title's tune, come home to C major.

use crate::sound::music::instruments::{
    BELL, BRUSH, CHOIR, FLUTE, GLASS, HARP, HAT, KICK, LEAD, PAD, PIANO, SAW, SNARE, SOFT_BASS, TOM,
};
use crate::sound::music::score::Part::{Figure, Melody};
use crate::sound::music::score::{Score, Section};

const VERSE: &str = "C F Am G C F G C";
const TUNE: &str = "\
    C5:6 G5 F5:2 G5 | A5:6 G5:2 F5:8 | E5:6 A5 G5:2 E5 | D5:12 r:4 | \
    C5:6 G5 B5:2 C6 | C6:6 A5:2 F5:8 | G5:4 F5 E5 D5 | C5:12 r:4";
const BRIDGE: &str = "F G Em Am F Fm C G";
const ANSWER: &str = "\
    A5:4 G5:2 F5 C6:8 | B5:4 A5:2 G5 D5:8 | E5:4 G5 B5 G5 | A5:8 E5 | \
    A5:4 G5:2 F5 C6:8 | Ab5:6 G5:2 F5:8 | E5:6 G5:2 C6:8 | B5:8 D6";
const HELD: &str = "#--- ---- ---- ----";
const ROCKING: &str = "0-2- 3-2- 4-2- 3-2-";
const TREAD: &str = "0--- --0- 2--- 3---";

pub const SCORE: Score = Score {
    beats_a_minute: 78.0,
    steps_a_beat: 4,
    steps_a_bar: 16,
    echo_steps: 4,
    sections: &[
        Section {
            chords: VERSE,
            parts: &[
                Melody(&BELL, TUNE),
                Figure(&PIANO, ROCKING),
                Figure(&PAD, HELD),
                Figure(&SOFT_BASS, "0--- ---- ---- ----"),
            ],
        },
        Section {
            chords: BRIDGE,
            parts: &[
                Melody(&FLUTE, ANSWER),
                Figure(&PIANO, ROCKING),
                Figure(&PAD, HELD),
                Figure(&SOFT_BASS, TREAD),
                Figure(&KICK, "o... ...."),
                Figure(&BRUSH, ".... x..."),
            ],
        },
        Section {
            chords: VERSE,
            parts: &[
                Melody(&LEAD, TUNE),
                Figure(&HARP, "0234 5432"),
                Figure(&PAD, HELD),
                Figure(&CHOIR, HELD),
                Figure(&SOFT_BASS, TREAD),
                Figure(&KICK, "x... ..o. x... ...."),
                Figure(&SNARE, ".... o..."),
                Figure(&HAT, "o.x."),
            ],
        },
        Section {
            chords: "Ab Bb C Gsus4",
            parts: &[
                Figure(&GLASS, "0.2. 3.4. 5.4. 3.2."),
                Figure(&PAD, HELD),
                Figure(&CHOIR, HELD),
                Figure(&SOFT_BASS, "0--- ---- ---- ----"),
            ],
        },
    ],
    danger: &[Figure(&SAW, "0030"), Figure(&TOM, "x..x ..x.")],
};
