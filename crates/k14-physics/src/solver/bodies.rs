//! The solver's copy of the moving bodies, packed into rows.
//!
//! Row 0 stands for every body that does not move: it has no velocity and no inverse mass. Moving
//! kinematic bodies come next and dynamic ones last, so one comparison tells whether a constraint
//! may write to a row.

use k14_geom::{Angle, Vec2, greater};

use super::integrator::{Integrator, limited};
use super::island::Selection;
use super::row::BodyRow;
use crate::body::Upset;
use crate::constraint::Graph;
use crate::pace::Refinement;
use crate::path::spin_allowance;
use crate::scene::Scene;
use crate::simd::*;
use crate::table::grow_table;

const FIRST_MOVING_ROW: u32 = 1;
/// As a part of the usual cap on spin.
const NEAR_CAP: f32 = 0.5;
/// Marks, in `row_of`, a bullet whose contacts are left to the sweeps. No row needs this bit.
const FAST_BULLET: u32 = 1 << 31;

/// How far a body's centre of mass went in a step, and how far the body turned.
pub(crate) struct Movement {
    pub body: u32,
    pub travel: Vec2,
    pub turn: Angle,
}

impl Movement {
    #[inline]
    fn new(body: u32, moved: BodyRow) -> Self {
        Self {
            body,
            travel: moved.linear(),
            turn: Angle::radians(moved.angular()),
        }
    }
}

/// What each row's velocity is held within.
#[derive(Debug, Default)]
pub(super) struct SpeedLimits {
    pub usual: BodyRow,
    /// One for each row, or none if all have the usual.
    pub by_row: Vec<BodyRow>,
}

#[derive(Debug, Default)]
pub(super) struct SolverBodies {
    /// For each body, its row.
    row_of: Vec<u32>,
    /// The body in each row from [`FIRST_MOVING_ROW`] on.
    moving: Vec<u32>,
    first_dynamic: u32,
    // These have one entry for each row.
    pub velocities: Vec<BodyRow>,
    /// How far each has gone and turned since the step began.
    pub moved: Vec<BodyRow>,
    pub inverse_masses: Vec<BodyRow>,
    pub integrators: Vec<Integrator>,
    /// As they were loaded.
    first_velocities: Vec<BodyRow>,
    pub speed_limits: SpeedLimits,
}

impl SolverBodies {
    /// Fills the rows with the moving bodies that have this refinement, from the selection if there
    /// is one, and notes which bullets are fast.
    pub fn load(
        &mut self,
        scene: &mut Scene,
        refinement: Refinement,
        selection: Option<&Selection>,
    ) {
        let (h, dt) = (scene.pace.substep(refinement), scene.pace.dt);
        let (kinematic, others) = match selection {
            Some(selection) => (&selection.kinematic[..], &selection.dynamic[..]),
            None => (
                scene.awake.kinematic.members(),
                scene.awake.bodies.members(),
            ),
        };
        self.clear();
        grow_table(&mut self.row_of, scene.bodies.slot_count(), 0);
        self.first_dynamic = FIRST_MOVING_ROW + kinematic.len() as u32;
        let first = FIRST_MOVING_ROW as usize;
        self.velocities.resize(first, BodyRow::default());
        self.inverse_masses.resize(first, BodyRow::default());
        self.integrators.resize(first, Integrator::default());

        let limits = scene.settings.speed_limits(dt);
        let mut fastest_spin = 0.0;

        for (rank, &index) in kinematic.iter().chain(others).enumerate() {
            let body = &mut scene.bodies[index];
            if rank >= kinematic.len() && (!body.is_dynamic() || body.refinement != refinement) {
                continue;
            }
            body.update_fast_bullet(dt);
            self.row_of[index as usize] =
                self.velocities.len() as u32 | (FAST_BULLET * u32::from(body.is_fast_bullet));
            self.moving.push(index);
            self.velocities
                .push(BodyRow::new(body.velocity, body.angular_velocity));
            self.inverse_masses.push(BodyRow::new(
                Vec2::splat(body.inverse_mass),
                body.inverse_inertia,
            ));
            self.integrators
                .push(Integrator::new(body, scene.settings.gravity, h));
            fastest_spin = greater(fastest_spin, body.angular_velocity.abs());
        }
        self.first_velocities.clone_from(&self.velocities);
        self.speed_limits.usual = BodyRow::new(limits.linear, limits.angular);
        self.speed_limits.by_row.clear();
        // A body has its allowance from the step after it has come near the usual cap.
        if fastest_spin > NEAR_CAP * limits.angular {
            let limits_of = |&index: &u32| {
                let body = &scene.bodies[index];
                let is_near = body.angular_velocity.abs() > NEAR_CAP * limits.angular;
                let allowance = if is_near { spin_allowance(body) } else { 1.0 };
                BodyRow::new(limits.linear, limits.angular * allowance)
            };
            self.speed_limits.by_row.resize(first, BodyRow::default());
            self.speed_limits
                .by_row
                .extend(self.moving.iter().map(limits_of));
        }
        self.moved.clear();
        self.moved.resize(self.velocities.len(), BodyRow::default());
    }

    pub fn clear(&mut self) {
        for body in self.moving.drain(..) {
            self.row_of[body as usize] = 0;
        }
    }

    pub fn kinematic_count(&self) -> usize {
        self.first_dynamic.saturating_sub(FIRST_MOVING_ROW) as usize
    }

    /// Empties a graph, ready to colour constraints between these rows.
    pub fn reset_graph(&self, graph: &mut Graph) {
        graph.reset(self.velocities.len(), self.first_dynamic);
    }

    /// The rows of a contact's bodies; `None` if neither is dynamic and awake, or either is a fast
    /// bullet.
    #[inline]
    pub fn contact_rows(&self, bodies: [u32; 2]) -> Option<[u32; 2]> {
        let [a, b] = bodies.map(|body| self.row_of[body as usize]);
        (self.first_dynamic..FAST_BULLET)
            .contains(&a.max(b))
            .then_some([a, b])
    }

    /// The rows of a joint's bodies; `None` if neither is dynamic and awake. One that names a body
    /// twice joins it to the world.
    #[inline]
    pub fn joint_rows(&self, bodies: [u32; 2]) -> Option<[u32; 2]> {
        let [a, b] = bodies.map(|body| self.row_of[body as usize] & !FAST_BULLET);
        (a.max(b) >= self.first_dynamic).then_some([if a == b { 0 } else { a }, b])
    }

    /// Makes two rows harder to turn, for this step.
    pub fn add_inertia(&mut self, rows: [u32; 2], inertias: [f32; 2]) {
        for (row, inertia) in rows.into_iter().zip(inertias) {
            let masses = &mut self.inverse_masses[row as usize];
            let old = masses.angular();
            if old > 0.0 {
                *masses = BodyRow::new(masses.linear(), old / (1.0 + old * inertia));
            }
        }
    }

    /// Gives the bodies their new velocities, and clears the forces that have now been used.
    pub fn store_velocities(&self, scene: &mut Scene) {
        vectorized!(scene.level, simd => self.store_velocities_with(simd, scene));
    }

    #[inline(always)]
    fn store_velocities_with<S: Simd>(&self, simd: S, scene: &mut Scene) {
        let rows = self
            .velocities
            .iter()
            .enumerate()
            .skip(FIRST_MOVING_ROW as usize);
        for (&index, (row, velocity)) in self.moving.iter().zip(rows) {
            let limits = self
                .speed_limits
                .by_row
                .get(row)
                .unwrap_or(&self.speed_limits.usual);
            let velocity = BodyRow::from_vector(limited(simd, velocity, limits));
            let body = &mut scene.bodies[index];
            body.velocity = velocity.linear();
            body.angular_velocity = velocity.angular();
            body.force = Vec2::ZERO;
            body.torque = 0.0;
            body.upset = Upset::None;
        }
    }

    /// A body's velocities as the step found them; `None` if it has no row.
    pub fn first_velocities_of(&self, body: u32) -> Option<(Vec2, f32)> {
        let row = self.row_of.get(body as usize)? & !FAST_BULLET;
        let first = self.first_velocities[row as usize];
        (row >= FIRST_MOVING_ROW).then_some((first.linear(), first.angular()))
    }

    /// For a body that has a row.
    pub fn movement_of(&self, body: u32) -> Movement {
        let row = self.row_of[body as usize] & !FAST_BULLET;
        Movement::new(body, self.moved[row as usize])
    }

    pub fn movements(&self) -> impl Iterator<Item = Movement> + '_ {
        let moved = self
            .moved
            .get(FIRST_MOVING_ROW as usize..)
            .unwrap_or_default();
        self.moving
            .iter()
            .zip(moved)
            .map(|(&body, &moved)| Movement::new(body, moved))
    }
}
