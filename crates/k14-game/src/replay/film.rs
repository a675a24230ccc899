use super::{format_1, format_2};
use crate::frame::Frame;

/// A replay's frames in order, from tick 0. Positions are good to 2 mm. Clone it to keep a place.
#[derive(Clone, Debug)]
pub struct Film(pub(super) Player);

#[derive(Clone, Debug)]
pub(super) enum Player {
    Format1(format_1::Player),
    Format2(Box<format_2::Player>),
}

impl Film {
    /// Plays a frame, and says whether it shows `live`, as nearly as its format can.
    pub(super) fn next_shows(&mut self, live: &Frame) -> bool {
        match &mut self.0 {
            Player::Format1(player) => player.next_shows(live),
            Player::Format2(player) => player.next_shows(live),
        }
    }
}

impl Iterator for Film {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        match &mut self.0 {
            Player::Format1(player) => player.next(),
            Player::Format2(player) => player.next(),
        }
    }
}
