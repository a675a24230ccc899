//! From a film's sections to frames. It needs no level and no simulation.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::drawings::Gallery;
use super::names::{Names, OWN_NAMES};
use super::rows::{self, CounterTracks, EventRow, JointTracks, RockTracks, SpriteTracks};
use super::scenery::{read_scenery, read_shape};
use super::sections::{Sections, Tag};
use super::stream::StreamReader;
use super::stride::Stride;
use super::tracks::{Corrections, MAX_ROWS, Tracks};
use super::wire::Reader;
use super::words::Words;
use crate::drawing::Drawings;
use crate::frame::Frame;
use crate::replay::limits::{Work, check_sprites};
use crate::replay::recording::ReplayError;
use crate::rock::{Rock, RockShape};
use crate::scenery::Scenery;
use crate::time::Ticks;

#[derive(Clone, Debug)]
pub(in crate::replay) struct Player {
    pub scenery: Arc<Scenery>,
    names: Arc<Names>,
    /// The next frame's tick, and the last's.
    tick: Ticks,
    last_tick: Ticks,
    stride: Stride,
    /// In a film that lacks some ticks, the frame to show until the next sample.
    held: Option<Frame>,
    counters: Table<CounterTracks>,
    sprites: Table<SpriteTracks>,
    joints: Table<JointTracks>,
    events: StreamReader,
    /// Shared with clones until it changes, since there may be a great deal and it seldom does.
    rock: Table<Arc<RockState>>,
    /// The live rock that `rock` was last found to show; `None` since it changed.
    rock_shown: Option<Arc<[Rock]>>,
    gallery: Table<Gallery>,
    /// The same, for `gallery`.
    drawings_shown: Option<Drawings>,
    words: Table<Words>,
}

/// Something that changes, and the stream of its changes.
#[derive(Clone, Debug)]
struct Table<T> {
    state: T,
    stream: StreamReader,
}

#[derive(Clone, Debug, Default)]
struct RockState {
    tracks: RockTracks,
    shapes: BTreeMap<u32, Arc<RockShape>>,
    is_moving: bool,
    /// The tracks with their shapes, as frames share them.
    rocks: Arc<[Rock]>,
}

impl Player {
    /// Checks every stream to its end, in time that goes with the bytes however many rows they
    /// claim. Playing then cannot fail.
    pub fn new(sections: &Sections, last_tick: Ticks) -> Result<Self, ReplayError> {
        let names = sections.read(Tag::NAMES, Names::read)?;
        let scenery = sections.read(Tag::SCENERY, |from| read_scenery(from, &names))?;
        let stride = Stride::read(sections)?;
        let mut open = Opener {
            sections,
            last_tick,
            stride,
            work: Work::default(),
        };
        let mut trial_rock = RockState::default();
        let mut trial_gallery = Gallery::default();
        Ok(Self {
            scenery: Arc::new(scenery),
            names: Arc::new(names),
            tick: Ticks(0),
            last_tick,
            stride,
            held: None,
            counters: open.table(Tag::COUNTERS)?,
            sprites: open.table(Tag::SPRITES)?,
            joints: open.table(Tag::JOINTS)?,
            events: open.stream(Tag::EVENTS, |entry| {
                read_events(entry).map(|_| Load::default())
            })?,
            rock: Table {
                state: Arc::default(),
                stream: open.stream(Tag::ROCKS, |entry| {
                    trial_rock.correct(entry)?;
                    let rows = trial_rock.tracks.len();
                    // Rock costs nothing while it rests.
                    let lasting = if trial_rock.tracks.is_moving() {
                        rows
                    } else {
                        0
                    };
                    Some(Load {
                        once: rows,
                        lasting,
                    })
                })?,
            },
            rock_shown: None,
            gallery: Table {
                state: Gallery::default(),
                stream: open.stream(Tag::DRAWINGS, |entry| {
                    let once = trial_gallery.correct(entry)?;
                    Some(Load { once, lasting: 0 })
                })?,
            },
            drawings_shown: None,
            words: Table {
                state: Words::default(),
                stream: open.stream(Tag::WORDS, |entry| {
                    Words::read(entry).map(|_| Load::default())
                })?,
            },
        })
    }

    pub fn next(&mut self) -> Option<Frame> {
        let tick = self.tick;
        if tick > self.last_tick {
            return None;
        }
        self.tick = tick + Ticks(1);
        if self.is_sample(tick) {
            let frame = Frame {
                tick,
                ..self.read_sample(self.stride.sample_at(tick))?
            };
            if self.stride != Stride::EVERY_TICK {
                self.held = Some(Frame {
                    events: Vec::new(),
                    ..frame.clone()
                });
            }
            return Some(frame);
        }
        Some(Frame {
            tick,
            ..self.held.clone()?
        })
    }

    fn is_sample(&self, tick: Ticks) -> bool {
        self.stride.takes(tick) || tick == self.last_tick
    }

    fn read_sample(&mut self, tick: Ticks) -> Option<Frame> {
        self.counters.advance(tick)?;
        self.sprites.advance(tick)?;
        self.joints.advance(tick)?;
        self.advance_rock(tick)?;
        if let Some(mut entry) = self.gallery.stream.take_due(tick) {
            self.gallery.state.correct(&mut entry)?;
            self.drawings_shown = None;
        }
        if let Some(mut entry) = self.words.stream.take_due(tick) {
            self.words.state = Words::read(&mut entry)?;
        }
        let events = match self.events.take_due(tick) {
            Some(mut entry) => read_events(&mut entry)?,
            None => Vec::new(),
        };

        let names = &*self.names;
        let sprites = self.sprites.state.rows();
        let joints = self.joints.state.rows();
        let mut frame = Frame {
            tick,
            sprites: sprites
                .map(|(id, row)| rows::sprite_of(id, row, names))
                .collect(),
            joints: joints
                .filter_map(|(id, row)| rows::joint_of(id, row, names))
                .collect(),
            events: events
                .into_iter()
                .filter_map(|row| rows::event_of(row, names))
                .collect(),
            rocks: self.rock.state.rocks.clone(),
            scenery: self.scenery.clone(),
            drawings: self.gallery.state.drawings.clone(),
            caption: self.words.state.caption.clone(),
            reason: self.words.state.reason.clone(),
            ..Frame::default()
        };
        if let Some((_, counters)) = self.counters.state.rows().next() {
            rows::set_counters(&mut frame, counters, names);
        }
        Some(frame)
    }

    /// Plays a frame, and compares it with `live`, rounded as a film rounds.
    pub fn next_shows(&mut self, live: &Frame) -> bool {
        let Some(filmed) = self.next() else {
            return false;
        };
        if !self.is_sample(filmed.tick) {
            return true;
        }
        // Scenery, rock and drawings may be large, so each is compared only when it could have changed.
        if filmed.tick == Ticks(0) && filmed.scenery != live.scenery {
            return false;
        }
        let shown = self.rock_shown.replace(live.rocks.clone());
        if !shown.is_some_and(|shown| Arc::ptr_eq(&shown, &live.rocks)) {
            let rounded = |it: &Rock| rows::rock_of(it.id, rows::rock_row(it), it.shape.clone());
            if !live
                .rocks
                .iter()
                .map(rounded)
                .eq(filmed.rocks.iter().cloned())
            {
                return false;
            }
        }
        let shown = self.drawings_shown.replace(live.drawings.clone());
        if !shown.is_some_and(|it| it.is_shared_with(&live.drawings))
            && filmed.drawings != live.drawings
        {
            return false;
        }
        let rest = Frame {
            drawings: Drawings::default(),
            rocks: Arc::default(),
            scenery: Arc::default(),
            ..filmed
        };
        rest == rounded_without_large_parts(live)
    }

    fn advance_rock(&mut self, tick: Ticks) -> Option<()> {
        let entry = self.rock.stream.take_due(tick);
        if entry.is_none() && !self.rock.state.is_moving {
            return Some(());
        }
        let state = Arc::make_mut(&mut self.rock.state);
        state.tracks.predict();
        if let Some(mut entry) = entry {
            state.correct(&mut entry)?;
        }
        let with_shape = |(id, row)| Some(rows::rock_of(id, row, state.shapes.get(&id)?.clone()));
        state.rocks = state.tracks.rows().filter_map(with_shape).collect();
        state.is_moving = state.tracks.is_moving();
        self.rock_shown = None;
        Some(())
    }
}

impl<const N: usize, const STEADY: usize> Table<Tracks<N, STEADY>> {
    fn advance(&mut self, tick: Ticks) -> Option<()> {
        self.state.predict();
        match self.stream.take_due(tick) {
            Some(mut entry) => self.state.correct(&Corrections::read(&mut entry)?),
            None => Some(()),
        }
    }
}

impl RockState {
    fn correct(&mut self, entry: &mut Reader<'_>) -> Option<()> {
        let corrections = Corrections::read(entry)?;
        self.tracks.correct(&corrections)?;
        for id in &corrections.gone {
            self.shapes.remove(id);
        }
        for _ in 0..entry.take_count(MAX_ROWS)? {
            let id = entry.take().filter(|&id| self.tracks.contains(id))?;
            self.shapes.insert(id, Arc::new(read_shape(entry)?));
        }
        Some(())
    }
}

/// The rows that an entry leaves a player to go through.
#[derive(Clone, Copy, Default)]
struct Load {
    once: usize,
    /// At every tick until the next entry.
    lasting: usize,
}

/// Opens streams, once it has read each to its end.
struct Opener<'a> {
    sections: &'a Sections,
    last_tick: Ticks,
    stride: Stride,
    work: Work,
}

impl Opener<'_> {
    fn stream(
        &mut self,
        tag: Tag,
        mut try_entry: impl FnMut(&mut Reader<'_>) -> Option<Load>,
    ) -> Result<StreamReader, ReplayError> {
        let stream = StreamReader::new(match self.sections.bytes(tag) {
            Err(_) if Tag::OPTIONAL.contains(&tag) => Arc::default(),
            found => found?.clone(),
        });
        let (mut since, mut lasting, mut verdict) = (Ticks(0), 0, Ok(()));
        let is_sound = stream.is_sound(self.stride.sample_at(self.last_tick), |sample, entry| {
            let load = try_entry(entry)?;
            let tick = self.stride.tick_of(sample).min(self.last_tick);
            verdict = self
                .work
                .add(lasting, (tick - since).0)
                .and(self.work.add(load.once, 1))
                .and(check_sprites(if tag == Tag::SPRITES {
                    load.lasting
                } else {
                    0
                }));
            (since, lasting) = (tick, load.lasting);
            verdict.is_ok().then_some(())
        });
        verdict?;
        if !is_sound {
            return Err(tag.unreadable());
        }
        self.work.add(lasting, (self.last_tick - since).0)?;
        Ok(stream)
    }

    fn table<const N: usize, const STEADY: usize>(
        &mut self,
        tag: Tag,
    ) -> Result<Table<Tracks<N, STEADY>>, ReplayError> {
        let mut trial = Tracks::<N, STEADY>::default();
        let stream = self.stream(tag, |entry| {
            trial.correct(&Corrections::read(entry)?)?;
            Some(Load {
                once: 0,
                lasting: trial.len(),
            })
        })?;
        Ok(Table {
            state: Tracks::default(),
            stream,
        })
    }
}

fn read_events(entry: &mut Reader<'_>) -> Option<Vec<EventRow>> {
    entry.take_list(MAX_ROWS, Reader::take_fields)
}

/// What a frame becomes on its way through rows, without its scenery, rock and drawings.
fn rounded_without_large_parts(live: &Frame) -> Frame {
    let names = &*OWN_NAMES;
    let sprites = live.sprites.iter();
    let joints = live.joints.iter();
    let events = live.events.iter().take(MAX_ROWS);
    let mut frame = Frame {
        tick: live.tick,
        caption: live.caption.clone(),
        reason: live.reason.clone(),
        sprites: sprites
            .map(|it| rows::sprite_of(it.id, rows::sprite_row(it, names), names))
            .collect(),
        joints: joints
            .filter_map(|it| rows::joint_of(it.id, rows::joint_row(it, names), names))
            .collect(),
        events: events
            .filter_map(|it| rows::event_of(rows::event_row(it, names), names))
            .collect(),
        ..Frame::default()
    };
    rows::set_counters(&mut frame, rows::counter_row(live, names), names);
    frame
}
