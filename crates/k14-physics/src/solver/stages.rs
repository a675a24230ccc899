//! The stages of a step, and the crate's only unsafe code.
//!
//! Threads write to body rows that are scattered through one array, which safe Rust can say only with atomics, and
//! those cannot be loaded as vectors. It is sound because:
//!
//! 1. `crew::run` never overlaps two stages, and gives each share of a stage to one thread.
//! 2. The shares of a stage are disjoint ranges of batches or of rows.
//! 3. A constraint stage is one colour. `Graph::seat` puts a dynamic row in a colour at most once, and the other rows
//!    are never written. The overflow colour, where that does not hold, is a single share.
//! 4. Every row in a `Seating` comes from `Solver::row_of`, and so is within the arrays.
#![expect(unsafe_code, reason = "see above")]

use std::marker::PhantomData;
use std::ops::Range;

use super::contact_batch::{ContactBatch, ContactTuning};
use super::drive::{Drive, limited};
use super::graph::Seating;
use super::joint_batch::JointBatch;
use super::rows::{Masses, Movement, Row, columns, rows};
use super::{Solver, crew};
use crate::contacts::Contact;
use crate::simd::*;
use crate::simulation::Scene;

/// With fewer batches than this, waking other threads costs more than they save.
const PARALLEL_FROM: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pass {
    Prepare,
    WarmStart,
    Solve,
    Relax,
    Bounce,
}

#[derive(Clone, Copy, Debug)]
enum Work {
    Accelerate,
    Advance,
    Joints(Pass),
    Contacts(Pass),
}

#[derive(Clone, Debug)]
pub(super) struct Stage {
    work: Work,
    items: Range<usize>,
    may_split: bool,
}

/// A slice that several threads use at once, under the rules above.
struct Shared<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: it hands out elements only through unsafe functions, whose callers keep the threads apart.
unsafe impl<T: Send + Sync> Sync for Shared<'_, T> {}

impl<'a, T> Shared<'a, T> {
    fn new(slice: &'a mut [T]) -> Self {
        Self {
            start: slice.as_mut_ptr(),
            len: slice.len(),
            borrow: PhantomData,
        }
    }

    /// # Safety
    /// Nothing else may use these elements while the result lives.
    #[inline(always)]
    unsafe fn part(&self, range: &Range<usize>) -> &'a mut [T] {
        assert!(range.start <= range.end && range.end <= self.len);
        // SAFETY: in bounds by the assertion, and unshared by the caller's promise.
        unsafe { std::slice::from_raw_parts_mut(self.start.add(range.start), range.len()) }
    }
}

impl Shared<'_, Row> {
    /// # Safety
    /// The rows must be in bounds, and no other thread may be writing them.
    #[inline(always)]
    unsafe fn gather<S: Simd>(&self, simd: S, seating: &Seating) -> [Movement<S>; 2] {
        debug_assert!(
            seating
                .rows
                .as_flattened()
                .iter()
                .all(|&row| (row as usize) < self.len)
        );
        // SAFETY: the caller's promise.
        let at =
            |end: usize, lane: usize| unsafe { &*self.start.add(seating.rows[end][lane] as usize) };
        let [ax, ay, a_turn, _] = columns(
            simd,
            [
                at(0, 0),
                at(0, 1),
                at(0, 2),
                at(0, 3),
                at(0, 4),
                at(0, 5),
                at(0, 6),
                at(0, 7),
            ],
        );
        let [bx, by, b_turn, _] = columns(
            simd,
            [
                at(1, 0),
                at(1, 1),
                at(1, 2),
                at(1, 3),
                at(1, 4),
                at(1, 5),
                at(1, 6),
                at(1, 7),
            ],
        );
        [
            Movement {
                x: ax,
                y: ay,
                turn: a_turn,
            },
            Movement {
                x: bx,
                y: by,
                turn: b_turn,
            },
        ]
    }

    /// # Safety
    /// The rows must be in bounds, and no other thread may be using those from `first_dynamic` on.
    #[inline(always)]
    unsafe fn scatter<S: Simd>(
        &self,
        simd: S,
        seating: &Seating,
        first_dynamic: u32,
        ends: &[Movement<S>; 2],
    ) {
        for (Movement { x, y, turn }, targets) in ends.iter().zip(&seating.rows) {
            let values = rows(simd, [*x, *y, *turn, f32x8::splat(simd, 0.0)]);
            let all_dynamic = u32x8::load_array_ref(simd, targets)
                .cast_signed()
                .simd_ge(first_dynamic as i32)
                .all_true();
            for lane in 0..LANES {
                if all_dynamic || targets[lane] >= first_dynamic {
                    // SAFETY: the caller's promise.
                    unsafe { self.start.add(targets[lane] as usize).write(values[lane]) };
                }
            }
        }
    }
}

struct Workspace<'a> {
    velocities: Shared<'a, Row>,
    moved: Shared<'a, Row>,
    inverse_masses: Shared<'a, Row>,
    drives: Shared<'a, Drive>,
    contact_batches: Shared<'a, ContactBatch>,
    joint_batches: Shared<'a, JointBatch>,
    contact_seating: &'a [Seating],
    joint_seating: &'a [Seating],
    contacts: &'a [Contact],
    scene: &'a Scene,
    first_dynamic: u32,
    tuning: ContactTuning,
    limits: Row,
    h: f32,
}

impl Solver {
    pub(super) fn plan_stages(&mut self, substeps: u8, has_bounce: bool) {
        let (contacts, joints, stages) = (&self.contact_graph, &self.joint_graph, &mut self.stages);
        let whole = |work, len: usize| {
            (len > 0).then_some(Stage {
                work,
                items: 0..len,
                may_split: true,
            })
        };
        let by_colour = |pass: Pass| {
            let joints = joints
                .colours()
                .filter(move |_| pass != Pass::Bounce)
                .map(move |colour| (Work::Joints(pass), colour));
            let all = joints.chain(
                contacts
                    .colours()
                    .map(move |colour| (Work::Contacts(pass), colour)),
            );
            all.map(|(work, (items, may_split))| Stage {
                work,
                items,
                may_split,
            })
        };
        stages.clear();
        stages.extend(whole(Work::Joints(Pass::Prepare), joints.batches.len()));
        stages.extend(whole(Work::Contacts(Pass::Prepare), contacts.batches.len()));
        for substep in 0..substeps {
            stages.extend(whole(Work::Accelerate, self.velocities.len()));
            if substep == 0 {
                stages.extend(by_colour(Pass::WarmStart));
            }
            stages.extend(by_colour(Pass::Solve));
            stages.extend(whole(Work::Advance, self.velocities.len()));
            stages.extend(by_colour(Pass::Relax));
        }
        if has_bounce {
            stages.extend(by_colour(Pass::Bounce));
        }
    }

    pub(super) fn run_stages(&mut self, scene: &Scene, contacts: &[Contact], h: f32, limits: Row) {
        let workspace = Workspace {
            velocities: Shared::new(&mut self.velocities),
            moved: Shared::new(&mut self.moved),
            inverse_masses: Shared::new(&mut self.inverse_masses),
            drives: Shared::new(&mut self.drives),
            contact_batches: Shared::new(&mut self.contact_batches),
            joint_batches: Shared::new(&mut self.joint_batches),
            contact_seating: &self.contact_graph.batches,
            joint_seating: &self.joint_graph.batches,
            contacts,
            scene,
            first_dynamic: self.first_dynamic,
            tuning: ContactTuning::new(h),
            limits,
            h,
        };
        let is_large =
            workspace.contact_seating.len() + workspace.joint_seating.len() >= PARALLEL_FROM;
        let shares = if is_large {
            rayon::current_num_threads().min(crew::MAX_SHARES)
        } else {
            1
        };
        let run_share = |stage: usize, share: usize| {
            let Stage {
                work,
                ref items,
                may_split,
            } = self.stages[stage];
            let bound = |share: usize| {
                items.start
                    + items.len()
                        * if may_split {
                            share
                        } else {
                            shares * share.min(1)
                        }
                        / shares
            };
            // SAFETY: rules 1 to 4.
            vectorized!(scene.level, simd => unsafe { workspace.run(simd, work, bound(share)..bound(share + 1)) });
        };
        if shares == 1 {
            (0..self.stages.len()).for_each(|stage| run_share(stage, 0));
        } else {
            crew::run(self.stages.len(), shares, run_share);
        }
    }
}

impl Workspace<'_> {
    /// # Safety
    /// Rules 1 to 4 must hold for `items`.
    #[inline(always)]
    unsafe fn run<S: Simd>(&self, simd: S, work: Work, items: Range<usize>) {
        /// Runs a kernel on each batch, with its bodies' velocities loaded before and stored after.
        macro_rules! each {
            ($batches:ident, $seating:ident, |$batch:ident, $seats:pat_param, $ends:ident| $kernel:expr) => {
                for ($batch, seating) in self
                    .$batches
                    .part(&items)
                    .iter_mut()
                    .zip(&self.$seating[items])
                {
                    let ($seats, $ends) = (seating, &mut self.velocities.gather(simd, seating));
                    $kernel;
                    self.velocities
                        .scatter(simd, seating, self.first_dynamic, $ends);
                }
            };
        }
        let (h, tuning) = (self.h, &self.tuning);
        // SAFETY: the caller's promise. Stages that prepare only read the rows.
        unsafe {
            match work {
                Work::Accelerate => {
                    for (drive, velocity) in self
                        .drives
                        .part(&items)
                        .iter_mut()
                        .zip(self.velocities.part(&items))
                    {
                        drive.accelerate(simd, velocity);
                    }
                }
                Work::Advance => {
                    for (moved, velocity) in self
                        .moved
                        .part(&items)
                        .iter_mut()
                        .zip(self.velocities.part(&items))
                    {
                        moved.0 = (f32x4::load_array(simd, moved.0)
                            + limited(simd, velocity, &self.limits) * h)
                            .to_array();
                    }
                }
                Work::Contacts(Pass::Prepare) => {
                    for (batch, seating) in self
                        .contact_batches
                        .part(&items)
                        .iter_mut()
                        .zip(&self.contact_seating[items])
                    {
                        batch.prepare(
                            simd,
                            seating,
                            self.contacts,
                            masses(self.inverse_masses.gather(simd, seating)),
                            h,
                        );
                        if batch.is_bouncy() {
                            batch.note_approach(simd, &self.velocities.gather(simd, seating));
                        }
                    }
                }
                Work::Joints(Pass::Prepare) => {
                    for (batch, seating) in self
                        .joint_batches
                        .part(&items)
                        .iter_mut()
                        .zip(&self.joint_seating[items])
                    {
                        batch.prepare(
                            simd,
                            seating,
                            self.scene,
                            masses(self.inverse_masses.gather(simd, seating)),
                            h,
                        );
                    }
                }
                Work::Contacts(Pass::WarmStart) => {
                    each!(contact_batches, contact_seating, |batch, _, ends| batch
                        .warm_start(simd, ends))
                }
                Work::Contacts(Pass::Solve) => {
                    each!(contact_batches, contact_seating, |batch, _, ends| batch
                        .solve(simd, tuning, ends))
                }
                Work::Contacts(Pass::Relax) => {
                    each!(contact_batches, contact_seating, |batch, seating, ends| {
                        batch.relax(simd, tuning, &self.moved.gather(simd, seating), ends);
                    })
                }
                Work::Contacts(Pass::Bounce) => {
                    each!(contact_batches, contact_seating, |batch, _, ends| batch
                        .bounce(simd, ends))
                }
                Work::Joints(Pass::WarmStart) => {
                    each!(joint_batches, joint_seating, |batch, _, ends| batch
                        .warm_start(simd, ends))
                }
                Work::Joints(Pass::Solve) => {
                    each!(joint_batches, joint_seating, |batch, seating, ends| {
                        batch.solve(simd, h, &self.moved.gather(simd, seating), ends);
                    })
                }
                Work::Joints(Pass::Relax) => {
                    each!(joint_batches, joint_seating, |batch, _, ends| batch
                        .relax(simd, h, ends))
                }
                Work::Joints(Pass::Bounce) => {}
            }
        }
    }
}

#[inline(always)]
fn masses<S: Simd>([a, b]: [Movement<S>; 2]) -> Masses {
    Masses {
        linear: [a.x.to_array(), b.x.to_array()],
        angular: [a.turn.to_array(), b.turn.to_array()],
    }
}
