//! The constraint solver. Each substep applies forces, solves softly, moves the bodies, and relaxes.
//!
//! Everything here is scratch space, rebuilt each step from the bodies, contacts and joints.

mod contact_batch;
mod crew;
mod drive;
mod graph;
mod joint_batch;
mod rows;
mod stages;

use contact_batch::ContactBatch;
use drive::{Drive, limited};
pub(crate) use graph::Seat;
use graph::{Graph, NO_MEMBER};
use joint_batch::JointBatch;
use k14_geom::{Angle, Vec2};
pub(crate) use rows::Row;

use crate::BodyKind;
use crate::contacts::Contact;
use crate::simd::*;
use crate::simulation::Scene;

#[derive(Debug, Default)]
pub(crate) struct Solver {
    /// For each body its row, or 0 if it is not moving. Kinematic rows come before dynamic ones.
    row_of: Vec<u32>,
    /// The body in each row after the first.
    bodies: Vec<u32>,
    first_dynamic: u32,
    velocities: Vec<Row>,
    moved: Vec<Row>,
    inverse_masses: Vec<Row>,
    drives: Vec<Drive>,
    contact_graph: Graph,
    joint_graph: Graph,
    contact_batches: Vec<ContactBatch>,
    joint_batches: Vec<JointBatch>,
    stages: Vec<stages::Stage>,
    substep_rate: f32,
}

/// Marks, in `row_of`, a bullet whose contacts are left to the sweeps.
const FLYING: u32 = 1 << 31;

impl Solver {
    /// Finds every moving body's new velocity and how far it goes. The bodies are not moved yet.
    pub fn solve(&mut self, scene: &mut Scene, contacts: &mut [Contact], dt: f32) {
        let h = dt / f32::from(scene.settings.substeps);
        let [across, up, about] = scene.settings.speed_limits(dt);
        let limits = Row([across, up, about, 0.0]);
        self.substep_rate = 1.0 / h;
        self.load_bodies(scene, h, dt);
        let has_bounce = self.seat_constraints(scene, contacts);
        self.plan_stages(scene.settings.substeps, has_bounce);
        self.run_stages(scene, contacts, h, limits);

        vectorized!(scene.level, simd => for (&index, velocity) in self.bodies.iter().zip(&self.velocities[1..]) {
            let ([x, y, spin, _], body) = (limited(simd, velocity, &limits).to_array(), &mut scene.bodies[index]);
            (body.velocity, body.spin, body.force, body.torque) = (Vec2::new(x, y), spin, Vec2::ZERO, 0.0);
        });
        for (batch, seating) in self.joint_batches.iter().zip(&self.joint_graph.batches) {
            for (lane, &member) in seating
                .members
                .iter()
                .enumerate()
                .filter(|(_, member)| **member != NO_MEMBER)
            {
                scene.joints[member].tension = batch.tension(lane, self.substep_rate);
            }
        }
    }

    /// Each moving body, with how far its centre of mass went and how far it turned.
    pub fn movements(&self) -> impl Iterator<Item = (u32, Vec2, Angle)> + '_ {
        let rows = self.bodies.iter().zip(&self.moved[1..]);
        rows.map(|(&body, &Row([x, y, turn, _]))| (body, Vec2::new(x, y), Angle::radians(turn)))
    }

    /// Gives a contact the forces found for it, and returns whether it was pushed on.
    #[inline]
    pub fn return_forces(&self, seat: Seat, contact: &mut Contact) -> bool {
        let (batch, lane) = self.contact_graph.locate(seat);
        self.contact_batches[batch].return_forces(lane, self.substep_rate, contact)
    }

    fn load_bodies(&mut self, scene: &mut Scene, h: f32, dt: f32) {
        self.bodies.clear();
        self.first_dynamic = 1;
        for (index, body) in scene.bodies.iter().filter(|(_, body)| body.is_moving()) {
            self.bodies.push(index);
            if body.kind == BodyKind::Kinematic {
                let last = self.bodies.len() - 1;
                self.bodies.swap(self.first_dynamic as usize - 1, last);
                self.first_dynamic += 1;
            }
        }
        let rows = self.bodies.len() + 1;
        self.row_of.clear();
        self.row_of.resize(scene.bodies.slots() as usize, 0);
        self.moved.clear();
        self.moved.resize(rows, Row::default());
        self.velocities.resize(rows, Row::default());
        self.inverse_masses.resize(rows, Row::default());
        self.drives.resize(rows, Drive::default());
        for (row, &index) in (1..).zip(&self.bodies) {
            let body = &mut scene.bodies[index];
            body.note_flight(dt);
            self.row_of[index as usize] = row as u32 | (FLYING * u32::from(body.is_flying));
            self.velocities[row] = Row([body.velocity.x, body.velocity.y, body.spin, 0.0]);
            self.inverse_masses[row] = Row([
                body.inverse_mass,
                body.inverse_mass,
                body.inverse_inertia,
                0.0,
            ]);
            self.drives[row] = Drive::new(body, scene.settings.gravity, h);
        }
    }

    /// Returns whether any contact has restitution.
    fn seat_constraints(&mut self, scene: &Scene, contacts: &mut [Contact]) -> bool {
        let (first_dynamic, mut has_bounce) = (self.first_dynamic, false);
        self.contact_graph.clear(self.velocities.len());
        for (index, contact) in (0..)
            .zip(contacts)
            .filter(|(_, contact)| contact.count > 0 && !contact.is_sensor)
        {
            let rows = contact.bodies.map(|body| self.row_of[body as usize]);
            if (first_dynamic..FLYING).contains(&rows[0].max(rows[1])) {
                contact.seat = self.contact_graph.seat(index, rows, first_dynamic);
                has_bounce |= contact.surface.0[3] > 0.0;
            }
        }
        self.joint_graph.clear(self.velocities.len());
        for (index, joint) in scene.joints.iter() {
            let rows = joint
                .body_indices()
                .map(|body| self.row_of[body as usize] & !FLYING);
            if rows[0].max(rows[1]) >= first_dynamic {
                self.joint_graph.seat(index, rows, first_dynamic);
            }
        }
        self.contact_graph.finish();
        self.joint_graph.finish();
        self.contact_batches
            .resize(self.contact_graph.batches.len(), ContactBatch::default());
        self.joint_batches
            .resize(self.joint_graph.batches.len(), JointBatch::default());
        has_bounce
    }
}
