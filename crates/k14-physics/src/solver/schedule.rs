//! The substep loop, written out as a list of stages.
//!
//! ```text
//! prepare the constraints
//! for each substep:
//!     integrate velocities     gravity, forces and damping
//!     warm start               apply the impulses that held last time
//!     solve                    softly, with a bias that mends overlap and stretch
//!     repeat                   the same again, for the joints that ask
//!     integrate positions
//!     relax                    rigidly, with no bias
//! ```
//!
//! Each pass visits each constraint once. Short substeps do more for stiffness than more passes
//! would, since the errors are measured again after each. They are cheap because nothing is
//! collided again within a step.
//!
//! The bias mends a position error by giving the bodies velocity. Left in them, that would be
//! energy from nowhere, and a pile that began overlapped would fly apart. Once the positions have
//! had the good of it, relaxing takes it back.
//!
//! Contacts are solved after joints. Hinges and their like then repeat, so that a limb which has just
//! been stopped holds its body before either moves.
//!
//! Joints are repeated and relaxed in the opposite order to that in which they are solved. Going round the
//! spokes of a wheel always one way turns the error a little each time, and warm starting winds
//! that up until it explodes. A pass and its reverse together are symmetric, and cannot turn it.
//!
//! A stage is work that threads can share with no order among them: all the bodies, or one colour
//! of one set of constraints. Each must end before the next begins.

use crate::constraint::Graph;

/// One visit to each constraint. Each is a method of `Batch`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pass {
    WarmStart,
    Solve,
    Repeat,
    Relax,
}

/// `set` is an index into the step's sets of constraints.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stage {
    IntegrateVelocities,
    IntegratePositions,
    Prepare {
        set: usize,
    },
    Colour {
        set: usize,
        colour: usize,
        pass: Pass,
        /// It matters only for a colour whose batches are not independent.
        backwards: bool,
    },
}

/// What the schedule must know of a set of constraints.
#[derive(Clone, Copy, Debug)]
pub(super) struct SetOutline<'a> {
    pub graph: &'a Graph,
    /// Whether it has [`Pass::Repeat`].
    pub repeats: bool,
}

#[derive(Debug, Default)]
pub(super) struct Schedule {
    stages: Vec<Stage>,
    joint_sets: usize,
}

impl Schedule {
    /// Plans a step for these sets, of which so many at the start are of joints.
    pub fn plan<'a>(
        &mut self,
        sets: impl Iterator<Item = SetOutline<'a>> + Clone,
        joint_sets: usize,
        substeps: u32,
    ) {
        let sets = sets.enumerate();
        self.joint_sets = joint_sets;
        self.stages.clear();
        for (set, _) in sets.clone() {
            self.stages.push(Stage::Prepare { set });
        }
        for substep in 0..substeps {
            self.stages.push(Stage::IntegrateVelocities);
            // After the first substep, integrating the velocities does the warm start too.
            if substep == 0 {
                self.add_pass(Pass::WarmStart, sets.clone());
            }
            self.add_pass(Pass::Solve, sets.clone());
            self.add_pass(Pass::Repeat, sets.clone().filter(|(_, it)| it.repeats));
            self.stages.push(Stage::IntegratePositions);
            self.add_pass(Pass::Relax, sets.clone());
        }
    }

    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    fn add_pass<'a>(&mut self, pass: Pass, sets: impl Iterator<Item = (usize, SetOutline<'a>)>) {
        for (set, SetOutline { graph, .. }) in sets {
            let backwards = matches!(pass, Pass::Repeat | Pass::Relax) && set < self.joint_sets;
            let first = self.stages.len();
            for colour in graph.colours() {
                self.stages.push(Stage::Colour {
                    set,
                    colour,
                    pass,
                    backwards,
                });
            }
            if backwards {
                self.stages[first..].reverse();
            }
        }
    }
}
