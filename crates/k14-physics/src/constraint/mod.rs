//! What contacts and joints are made of. Nothing here knows of either.
//!
//! The solver is Box2D's "soft step": sequential impulses on soft constraints, in substeps.
//! Constraints of one type are solved eight at a time, one in each SIMD lane, as a [`Batch`]. The
//! comments use these symbols.
//!
//! | Symbol | Meaning |
//! |---|---|
//! | `h` | The length of a substep |
//! | `C`, `C'` | A constraint's position error, and its rate of change |
//! | `J` | Its [`Jacobian`], so that `C' = J v` for the two bodies' velocities `v` |
//! | `m` | Its effective mass |
//! | `λ` | Its accumulated impulse: all that it applies in one substep |

mod batch;
mod graph;
mod jacobian;
mod rotation;
mod softness;
mod transpose;
mod wide;

pub(crate) use batch::{Batch, CONTACT_PHASE, JOINT_DAMPING_RATIO, JOINT_PHASE, Reach, Substep};
pub(crate) use graph::{BatchIndices, Graph, GraphSlot, Members};
pub(crate) use jacobian::{InverseMasses, Jacobian};
pub(crate) use rotation::WideRotation;
pub(crate) use softness::Softness;
pub(crate) use transpose::{to_columns, to_rows};
pub(crate) use wide::{Ends, Motion, Vec2Lanes, WideVec2};
