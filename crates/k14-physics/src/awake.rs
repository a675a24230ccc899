//! What is awake. A step walks these lists and never an arena, so that static bodies and sleepers
//! cost it nothing.

use crate::clone::clone_by_field;
use crate::roster::Roster;

#[derive(Debug, Default)]
pub(crate) struct Awake {
    /// The dynamic bodies that are not asleep, and the kinematic ones that have a velocity.
    pub bodies: Roster,
    /// The second kind alone.
    pub kinematic: Roster,
    /// The joints on any of them.
    pub joints: Roster,
    /// Bodies that have started or stopped, whose joints and contacts have yet to follow.
    pub changed: Vec<u32>,
    /// Pairs of bodies that press on or hold each other, where one was seen to be asleep.
    pub disturbed: Vec<[u32; 2]>,
    /// The bodies that have been made asleep, or put to sleep by hand, since the last step.
    pub put_to_sleep: Vec<u32>,
}

clone_by_field!(Awake {
    bodies,
    kinematic,
    joints,
    changed,
    disturbed,
    put_to_sleep
});

impl Awake {
    /// Brings the lists of bodies and joints up to date.
    pub fn settle(&mut self) {
        self.bodies.settle();
        self.kinematic.settle();
        self.joints.settle();
    }
}
