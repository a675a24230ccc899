//! The player's quickest win, kept in step with the flight through its rewinds.

use k14_game::{Film, Frame, Replay, Ticks};

/// A film reads only forwards, so a copy is kept this often, to go back to.
const BOOKMARK_EVERY: usize = 60;

pub struct Ghost {
    /// Bookmark `n` is the film as it was after `n * BOOKMARK_EVERY` frames.
    bookmarks: Vec<Film>,
    film: Film,
    /// Also the tick of the next frame, since the first is that of tick 0.
    frames_read: usize,
    /// The frame before, and this one.
    pub frames: [Frame; 2],
}

impl Ghost {
    pub fn new(replay: &Replay) -> Self {
        Self {
            bookmarks: vec![replay.film()],
            film: replay.film(),
            frames_read: 0,
            frames: Default::default(),
        }
    }

    pub fn frame(&self) -> &Frame {
        let [_, now] = &self.frames;
        now
    }

    /// Goes to a tick, or rests at the film's end if that comes first.
    pub fn seek(&mut self, tick: Ticks) {
        let goal = tick.0 as usize;
        let [before, now] = &mut self.frames;
        if tick < now.tick {
            let bookmark = goal / BOOKMARK_EVERY;
            self.film = self.bookmarks[bookmark].clone();
            self.frames_read = bookmark * BOOKMARK_EVERY;
            *now = Frame::default();
        }
        while self.frames_read <= goal {
            let Some(next) = self.film.next() else {
                before.clone_from(now);
                return;
            };
            *before = std::mem::replace(now, next);
            self.frames_read += 1;
            if self.frames_read == self.bookmarks.len() * BOOKMARK_EVERY {
                self.bookmarks.push(self.film.clone());
            }
        }
    }
}
