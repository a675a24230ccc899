//! Runs the stages of a step, on one thread or several. This is the crate's only unsafe code. It
//! knows bodies and batches, and nothing of what the constraints in a batch are.
//!
//! Threads write to body rows that are scattered through one array. Safe Rust can say that only
//! with atomics, and those cannot be loaded as vectors.
//!
//! # Safety argument
//!
//! 1. **Exclusive access.** [`run`] has the bodies and the sets by `&mut`, and each set has its
//!    batches by `&mut`.
//! 2. **One stage at a time.** `workers::run` gives each block of a stage to one thread, and all of
//!    a stage happens before any of the next.
//! 3. **Disjoint blocks.** [`Block::of`] cuts a range into parts that do not overlap. So a batch,
//!    and in a stage over the bodies a row, belongs to one thread.
//! 4. **Disjoint rows.** A stage that prepares only reads rows. A stage of one colour writes only
//!    dynamic rows, and `Graph::colour` says whether each of those is in one batch only. If not,
//!    one block takes the whole colour.
//! 5. **Rows in bounds.** `Graph::batches` has no row beyond `Graph::row_count`, and [`run`]
//!    asserts that the arrays are that long.
//! 6. **The right type.** Only [`ConstraintSet::new`] makes a set, and it pairs the pointer with
//!    the function for its type.
//!
//! So soundness rests on this file, `workers.rs` and `constraint/graph.rs`. A batch is given only
//! its own `&mut self` and copies of its bodies' motions, so no constraint can break it; nor can
//! any list of stages.
#![expect(unsafe_code, reason = "see above")]

use std::marker::PhantomData;
use std::ops::Range;

use super::bodies::{SolverBodies, SpeedLimits};
use super::integrator::{Integrator, integrate_position};
use super::prepare::{Prepare, Step, prefetch_next};
use super::row::BodyRow;
use super::schedule::{Pass, SetOutline, Stage};
use super::workers;
use crate::constraint::{
    Batch, BatchIndices, Ends, Graph, InverseMasses, Motion, Reach, WideVec2, to_columns, to_rows,
};
use crate::simd::*;

/// With fewer batches than this, waking other threads costs more than they save.
const PARALLEL_FROM: usize = 300;

/// Carries out the stages in order.
pub(super) fn run(
    stages: &[Stage],
    bodies: &mut SolverBodies,
    sets: &mut [ConstraintSet<'_>],
    step: &Step<'_>,
) {
    let row_count = bodies.velocities.len();
    assert!(bodies.moved.len() == row_count && bodies.inverse_masses.len() == row_count);
    assert!(sets.iter().all(|set| set.graph.row_count() == row_count));
    let runner = Runner {
        velocities: Shared::new(&mut bodies.velocities),
        moved: Shared::new(&mut bodies.moved),
        inverse_masses: Shared::new(&mut bodies.inverse_masses),
        integrators: Shared::new(&mut bodies.integrators),
        speed_limits: &bodies.speed_limits,
        step,
    };
    let sets = &*sets;

    let batch_count: usize = sets.iter().map(|set| set.graph.batches().len()).sum();
    let count = if batch_count >= PARALLEL_FROM {
        rayon::current_num_threads().min(workers::MAX_BLOCKS)
    } else {
        1
    };
    if count == 1 {
        for &stage in stages {
            // SAFETY: there is no other thread.
            unsafe { runner.run_block(sets, stage, Block { index: 0, count: 1 }) };
        }
    } else {
        workers::run(stages.len(), count, |stage, index| {
            // SAFETY: point 2.
            unsafe { runner.run_block(sets, stages[stage], Block { index, count }) };
        });
    }
}

/// The batches of one type of constraint, with that type erased, and the graph that they follow.
pub(super) struct ConstraintSet<'a> {
    graph: &'a Graph,
    repeats: bool,
    /// The first of as many batches as the graph has.
    batches: *mut (),
    run_batches: unsafe fn(&Runner<'_>, &ConstraintSet<'_>, Option<Pass>, Range<usize>),
    borrow: PhantomData<&'a mut ()>,
}

// SAFETY: batches are `Send`, and are reached only through `run_batches`, whose callers keep the
// threads apart.
unsafe impl Sync for ConstraintSet<'_> {}

impl<'a> ConstraintSet<'a> {
    /// Resizes `batches` to suit the graph.
    pub fn new<B: Prepare>(graph: &'a Graph, batches: &'a mut Vec<B>) -> Self {
        batches.resize_with(graph.batches().len(), B::default);
        Self {
            graph,
            repeats: B::REPEATS,
            batches: batches.as_mut_ptr().cast(),
            run_batches: run_batches::<B>,
            borrow: PhantomData,
        }
    }

    pub fn outline(&self) -> SetOutline<'a> {
        SetOutline {
            graph: self.graph,
            repeats: self.repeats,
        }
    }
}

/// One of the equal parts that each stage is cut into.
#[derive(Clone, Copy)]
struct Block {
    index: usize,
    count: usize,
}

impl Block {
    /// This block's part of a range.
    #[inline(always)]
    fn of(self, items: Range<usize>) -> Range<usize> {
        let bound = |index: usize| items.start + items.len() * index / self.count;
        bound(self.index)..bound(self.index + 1)
    }
}

/// What all the threads share.
struct Runner<'a> {
    velocities: Shared<'a, BodyRow>,
    moved: Shared<'a, BodyRow>,
    inverse_masses: Shared<'a, BodyRow>,
    integrators: Shared<'a, Integrator>,
    speed_limits: &'a SpeedLimits,
    step: &'a Step<'a>,
}

impl Runner<'_> {
    /// # Safety
    /// Other threads may be running only other blocks of the same stage. The sets must have passed
    /// [`run`]'s assertions.
    #[inline(always)]
    unsafe fn run_block(&self, sets: &[ConstraintSet<'_>], stage: Stage, block: Block) {
        let step = self.step;
        match stage {
            Stage::IntegrateVelocities => {
                let rows = block.of(0..self.velocities.len);
                // SAFETY: point 3.
                let (integrators, velocities) =
                    unsafe { (self.integrators.slice(&rows), self.velocities.slice(&rows)) };
                vectorized!(step.scene.level, simd => for (integrator, velocity) in integrators.iter_mut().zip(velocities) {
                    integrator.integrate_velocity(simd, velocity);
                });
            }
            Stage::IntegratePositions => {
                let rows = block.of(0..self.velocities.len);
                // SAFETY: point 3.
                let (moved, velocities) =
                    unsafe { (self.moved.slice(&rows), self.velocities.slice(&rows)) };
                let (SpeedLimits { usual, by_row }, h) = (self.speed_limits, step.substep.h);
                let motions = moved.iter_mut().zip(velocities);
                vectorized!(step.scene.level, simd => match by_row.get(rows) {
                    Some(limits) => {
                        for ((moved, velocity), limits) in motions.zip(limits) {
                            integrate_position(simd, moved, velocity, limits, h);
                        }
                    }
                    None => {
                        for (moved, velocity) in motions {
                            integrate_position(simd, moved, velocity, usual, h);
                        }
                    }
                });
            }
            Stage::Prepare { set } => {
                let set = &sets[set];
                let batches = block.of(0..set.graph.batches().len());
                // SAFETY: points 3 to 6.
                unsafe { (set.run_batches)(self, set, None, batches) };
            }
            Stage::Colour {
                set,
                colour,
                pass,
                backwards,
            } => {
                let set = &sets[set];
                let (mut batches, is_independent) = set.graph.colour(colour);
                if is_independent {
                    batches = block.of(batches);
                } else if block.index > 0 {
                    return;
                }
                if backwards && !is_independent {
                    for batch in batches.rev() {
                        // SAFETY: points 3 to 6.
                        unsafe { (set.run_batches)(self, set, Some(pass), batch..batch + 1) };
                    }
                    return;
                }
                // SAFETY: points 3 to 6.
                unsafe { (set.run_batches)(self, set, Some(pass), batches) };
            }
        }
    }

    /// # Safety
    /// The batches' rows must be in bounds, and no other thread may be writing any row.
    #[inline(always)]
    unsafe fn prepare<S: Simd, B: Prepare>(
        &self,
        simd: S,
        batches: &mut [B],
        indices: &[BatchIndices],
    ) {
        for (rank, own) in indices.iter().enumerate() {
            B::prefetch(self.step, &indices[rank..]);
            prefetch_next(batches, rank, Reach::Whole);
            // SAFETY: the caller's promise.
            let Ends { a, b } = unsafe { self.inverse_masses.gather(simd, own) };
            let masses = InverseMasses {
                linear: Ends {
                    a: a.linear.x,
                    b: b.linear.x,
                }
                .to_lanes(),
                angular: Ends {
                    a: a.angular,
                    b: b.angular,
                }
                .to_lanes(),
            };
            batches[rank].prepare_from(simd, self.step, &own.members, masses);
        }
    }

    /// Calls `visit(batch, moved, velocities)` for each batch, and writes the velocities back.
    /// Loads that `visit` does not use are compiled away.
    ///
    /// # Safety
    /// The batches' rows must be in bounds. No other thread may be using their dynamic rows, or
    /// writing the rest.
    #[inline(always)]
    unsafe fn visit<S: Simd, B: Batch>(
        &self,
        simd: S,
        batches: &mut [B],
        indices: &[BatchIndices],
        first_dynamic: u32,
        reach: Reach,
        visit: impl Fn(&mut B, &Ends<Motion<S>>, &mut Ends<Motion<S>>),
    ) {
        for (rank, indices) in indices.iter().enumerate().take(batches.len()) {
            prefetch_next(batches, rank, reach);
            let batch = &mut batches[rank];
            // SAFETY: the caller's promise.
            unsafe {
                let mut velocities = self.velocities.gather(simd, indices);
                visit(batch, &self.moved.gather(simd, indices), &mut velocities);
                self.velocities
                    .scatter(simd, &indices.rows.a, first_dynamic, velocities.a);
                self.velocities
                    .scatter(simd, &indices.rows.b, first_dynamic, velocities.b);
            }
        }
    }
}

/// Makes a pass over some of a set's batches, or with no pass prepares them.
///
/// # Safety
/// The set's batches must be of type `B`, no other thread may be using these, and the promise that
/// [`Runner::prepare`] or [`Runner::visit`] asks for must hold.
unsafe fn run_batches<B: Prepare>(
    runner: &Runner<'_>,
    set: &ConstraintSet<'_>,
    pass: Option<Pass>,
    range: Range<usize>,
) {
    let indices = &set.graph.batches()[range.clone()];
    // SAFETY: the range has just been checked against a list of the same length, and the caller
    // promises the rest.
    let batches = unsafe {
        std::slice::from_raw_parts_mut(set.batches.cast::<B>().add(range.start), indices.len())
    };
    let first_dynamic = set.graph.first_dynamic();
    let substep = &runner.step.substep;
    let level = runner.step.scene.level;
    // Each pass gets a loop of its own, with the batch's method inlined into it.
    macro_rules! visit {
        ($simd:ident, $reach:expr, $visit:expr) => {
            // SAFETY: the caller's promise.
            vectorized!(level, $simd => unsafe {
                runner.visit($simd, batches, indices, first_dynamic, $reach, #[inline(always)] $visit)
            })
        };
    }
    let Some(pass) = pass else {
        // SAFETY: the caller's promise.
        vectorized!(level, simd => unsafe { runner.prepare(simd, batches, indices) });
        return;
    };
    match pass {
        Pass::WarmStart => visit!(simd, Reach::Pass, |batch, _, velocities| {
            batch.warm_start(simd, velocities);
        }),
        Pass::Solve => visit!(simd, Reach::Solve, |batch, moved, velocities| {
            batch.solve(simd, substep, moved, velocities);
        }),
        Pass::Repeat => visit!(simd, Reach::Pass, |batch, _, velocities| {
            batch.repeat(simd, substep, velocities);
        }),
        Pass::Relax => visit!(simd, Reach::Relax, |batch, moved, velocities| {
            batch.relax(simd, substep, moved, velocities);
        }),
    }
}

/// A slice that several threads use at once.
struct Shared<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: it hands out elements only through unsafe functions, whose callers keep the threads
// apart.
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
    unsafe fn slice(&self, range: &Range<usize>) -> &'a mut [T] {
        assert!(range.start <= range.end && range.end <= self.len);
        // SAFETY: in bounds by the assertion, and unshared by the caller's promise.
        unsafe { std::slice::from_raw_parts_mut(self.start.add(range.start), range.len()) }
    }
}

impl Shared<'_, BodyRow> {
    /// The rows of a batch's bodies.
    ///
    /// # Safety
    /// The rows must be in bounds, and no other thread may be writing them.
    #[inline(always)]
    unsafe fn gather<S: Simd>(&self, simd: S, indices: &BatchIndices) -> Ends<Motion<S>> {
        // SAFETY: the caller's promise.
        unsafe {
            Ends {
                a: self.gather_end(simd, &indices.rows.a),
                b: self.gather_end(simd, &indices.rows.b),
            }
        }
    }

    /// # Safety
    /// As for [`gather`](Self::gather).
    #[inline(always)]
    unsafe fn gather_end<S: Simd>(&self, simd: S, rows: &[u32; LANES]) -> Motion<S> {
        debug_assert!(rows.iter().all(|&row| (row as usize) < self.len));
        // SAFETY: the caller's promise.
        let row = |lane: usize| unsafe { self.start.add(rows[lane] as usize).read() }.to_array();
        let [x, y, angular, _] = to_columns(simd, row);
        Motion {
            linear: WideVec2 { x, y },
            angular,
        }
    }

    /// Writes the rows that are dynamic.
    ///
    /// # Safety
    /// The rows must be in bounds, and no other thread may be using those from `first_dynamic` on.
    #[inline(always)]
    unsafe fn scatter<S: Simd>(
        &self,
        simd: S,
        rows: &[u32; LANES],
        first_dynamic: u32,
        motion: Motion<S>,
    ) {
        let Motion { linear, angular } = motion;
        let values = to_rows(simd, [linear.x, linear.y, angular, f32x8::splat(simd, 0.0)]);
        // Usually all are, and one test spares eight. Rows are under 2³¹, so the quicker signed
        // test will do.
        let all_dynamic = u32x8::load_array_ref(simd, rows)
            .cast_signed()
            .simd_ge(first_dynamic as i32)
            .all_true();
        for lane in 0..LANES {
            if all_dynamic || rows[lane] >= first_dynamic {
                // SAFETY: the caller's promise.
                unsafe {
                    self.start
                        .add(rows[lane] as usize)
                        .write(BodyRow::from_vector(values[lane]))
                };
            }
        }
    }
}
