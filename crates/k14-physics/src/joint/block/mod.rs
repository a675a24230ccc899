//! What the hinge, the slider, the weld, the wheel, the motor and the drag joint are made of.
//!
//! Each has up to three rows, for the three ways in which one body can move against another. Box2D
//! solves them in turn. Here they are solved together, as a block, so that one pass gets a joint
//! exactly right. A motor then holds up a long arm, and a limit stops one, however little inertia
//! the arm has about its own centre.
//!
//! Each pass takes the joint's whole impulse back out of the velocities, asks its [`Block`] what
//! the impulse should be for those *free* velocities, and puts that in. `row` has how the rows are
//! made independent, and `drive` and `tether` have limits, springs and motors.

mod batch;
mod drive;
mod forces;
mod layout;
mod row;
mod tether;

pub(crate) use batch::{Block, BlockBatch, Solving};
pub(crate) use drive::DriveLanes;
pub(crate) use forces::BlockForces;
pub(crate) use layout::Layout;
pub(crate) use row::{Push, RowLanes};
pub(crate) use tether::{Tether, TetherLanes};
