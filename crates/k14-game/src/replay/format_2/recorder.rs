//! From frames to a film's sections.

use std::sync::Arc;

use super::drawings;
use super::names::{Names, OWN_NAMES};
use super::rows::{self, CounterTracks, JointTracks, RockTracks, SpriteTracks};
use super::scenery::{write_scenery, write_shape};
use super::sections::{Sections, Tag};
use super::stream::StreamWriter;
use super::stride::Stride;
use super::tracks::{Corrections, MAX_ROWS};
use super::wire::Writer;
use super::words::Words;
use crate::drawing::Drawings;
use crate::frame::Frame;
use crate::rock::Rock;
use crate::scenery::Scenery;
use crate::time::Ticks;

/// A table, and the stream of its corrections.
#[derive(Default)]
struct Table<T> {
    tracks: T,
    stream: StreamWriter,
}

#[derive(Default)]
pub(in crate::replay) struct Recorder {
    stride: Stride,
    scenery: Arc<Scenery>,
    counters: Table<CounterTracks>,
    sprites: Table<SpriteTracks>,
    joints: Table<JointTracks>,
    rocks: Table<RockTracks>,
    events: StreamWriter,
    drawings: StreamWriter,
    words: StreamWriter,
    last_drawings: Drawings,
    last_words: Words,
    last_rocks: Arc<[Rock]>,
    is_rock_moving: bool,
}

impl Recorder {
    pub fn new(stride: Stride) -> Self {
        Self {
            stride,
            ..Self::default()
        }
    }

    /// How many it has written so far.
    pub fn bytes(&self) -> usize {
        let streams = [
            &self.counters.stream,
            &self.sprites.stream,
            &self.joints.stream,
            &self.rocks.stream,
            &self.events,
            &self.drawings,
            &self.words,
        ];
        streams.iter().map(|it| it.out.bytes.len()).sum()
    }

    /// Frames come one a sample, from tick 0.
    pub fn record(&mut self, frame: &Frame) {
        let (tick, names) = (self.stride.sample_at(frame.tick), &*OWN_NAMES);
        if tick == Ticks(0) {
            self.scenery = frame.scenery.clone();
        }

        let counters = [(0, rows::counter_row(frame, names))];
        let corrections = self.counters.tracks.follow(&counters);
        add_if_any(&mut self.counters.stream, tick, &corrections);

        let sprites = frame.sprites.iter();
        let sprites = Vec::from_iter(sprites.map(|it| (it.id, rows::sprite_row(it, names))));
        let corrections = self.sprites.tracks.follow(&sprites);
        add_if_any(&mut self.sprites.stream, tick, &corrections);

        let joints = frame.joints.iter();
        let joints = Vec::from_iter(joints.map(|it| (it.id, rows::joint_row(it, names))));
        let corrections = self.joints.tracks.follow(&joints);
        add_if_any(&mut self.joints.stream, tick, &corrections);

        if !frame.events.is_empty() {
            let mut entry = Writer::default();
            entry.put_list(frame.events.iter().take(MAX_ROWS), |out, event| {
                out.put_fields(&rows::event_row(event, names));
            });
            self.events.add(tick, &entry);
        }

        if let Some(entry) = drawings::changes(&self.last_drawings, &frame.drawings) {
            self.drawings.add(tick, &entry);
        }
        self.last_drawings = frame.drawings.clone();

        let words = Words::of(frame);
        if words != self.last_words {
            let mut entry = Writer::default();
            words.write(&mut entry);
            self.words.add(tick, &entry);
            self.last_words = words;
        }

        // Rock that has stopped needs one more entry, to say so.
        if self.is_rock_moving || !Arc::ptr_eq(&frame.rocks, &self.last_rocks) {
            self.record_rocks(tick, &frame.rocks);
        }
    }

    pub fn finish(self) -> Sections {
        let mut sections = Sections::default();
        self.stride.write(&mut sections);
        sections.write(Tag::NAMES, Names::write_own);
        sections.write(Tag::SCENERY, |out| {
            write_scenery(out, &self.scenery, &OWN_NAMES);
        });
        for (tag, stream) in [
            (Tag::COUNTERS, self.counters.stream),
            (Tag::SPRITES, self.sprites.stream),
            (Tag::JOINTS, self.joints.stream),
            (Tag::ROCKS, self.rocks.stream),
            (Tag::EVENTS, self.events),
            (Tag::DRAWINGS, self.drawings),
            (Tag::WORDS, self.words),
        ] {
            if !(stream.out.bytes.is_empty() && Tag::OPTIONAL.contains(&tag)) {
                sections.write(tag, |out| *out = stream.out);
            }
        }
        sections
    }

    /// An entry is the corrections, and then the shape of each rock that is new or has a new
    /// version. Either of those is a correction too.
    fn record_rocks(&mut self, tick: Ticks, rocks: &Arc<[Rock]>) {
        let rows = Vec::from_iter(rocks.iter().map(|it| (it.id, rows::rock_row(it))));
        let corrections = self.rocks.tracks.follow(&rows);
        if !corrections.is_empty() {
            let last = &self.last_rocks;
            let is_reshaped = |rock: &&Rock| {
                let found = last.binary_search_by_key(&rock.id, |old| old.id);
                !found.is_ok_and(|index| last[index].version == rock.version)
            };
            let mut entry = Writer::default();
            corrections.write(&mut entry);
            let reshaped = Vec::from_iter(rocks.iter().filter(is_reshaped));
            entry.put_list(reshaped, |out, rock| {
                out.put(rock.id);
                write_shape(out, &rock.shape);
            });
            self.rocks.stream.add(tick, &entry);
        }
        self.last_rocks = rocks.clone();
        self.is_rock_moving = self.rocks.tracks.is_moving();
    }
}

fn add_if_any<const N: usize>(stream: &mut StreamWriter, tick: Ticks, news: &Corrections<N>) {
    if !news.is_empty() {
        let mut entry = Writer::default();
        news.write(&mut entry);
        stream.add(tick, &entry);
    }
}
