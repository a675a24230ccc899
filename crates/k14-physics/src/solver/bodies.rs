//! The solver's copy of the moving bodies, packed into rows.
//!
//! Row 0 stands for every body that does not move: it has no velocity and no inverse mass. Moving
//! kinematic bodies come next and dynamic ones last, so one comparison tells whether a constraint
//! may write to a row.

use k14_geom::{Angle, Vec2};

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
    pub speed_limits: Vec<BodyRow>,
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
        self.speed_limits.resize(first, BodyRow::default());
        let limits = scene.settings.speed_limits(dt);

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
            self.speed_limits.push(BodyRow::new(
                limits.linear,
                limits.angular * spin_allowance(body),
            ));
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
        let rows = self.velocities.iter().zip(&self.speed_limits);
        for (&index, (velocity, limits)) in
            self.moving.iter().zip(rows.skip(FIRST_MOVING_ROW as usize))
        {
            let velocity = BodyRow::from_vector(limited(simd, velocity, limits));
            let body = &mut scene.bodies[index];
            body.velocity = velocity.linear();
            body.angular_velocity = velocity.angular();
            body.force = Vec2::ZERO;
            body.torque = 0.0;
            body.upset = Upset::None;
        }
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
