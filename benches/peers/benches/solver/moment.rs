//! An engine's state part of the way through a script, and what can be measured in it.

use std::collections::HashSet;

use k14_benches::scenes::{Edit, Plan, Script};
use k14_geom::{Pose, Shape, Vec2, penetration};
use k14_physics::{BodyKind, BoxDef, Bvh, Pairs};

use crate::engines::Engine;

pub struct Moment<'a> {
    pub script: &'a Script,
    pub engine: &'a dyn Engine,
    /// How many steps have been taken.
    pub steps: usize,
    /// The bodies that the edits so far should have left.
    pub present: Vec<usize>,
    /// As body and part.
    detached: HashSet<(usize, usize)>,
}

/// A dynamic body with one part, which is centred on its origin.
pub struct Mover<'a> {
    pub index: usize,
    pub plan: &'a Plan,
    pub mass: f32,
    pub position: Vec2,
    pub velocity: Vec2,
    /// In joules, with its spin.
    pub kinetic_energy: f32,
    /// Kinetic and potential, beyond what it was made with.
    pub energy_gained: f32,
}

struct Piece {
    body: usize,
    shape: Shape,
    pose: Pose,
}

impl<'a> Moment<'a> {
    pub fn new(script: &'a Script, engine: &'a dyn Engine, steps: usize) -> Self {
        let mut is_present = Vec::from_iter(script.scene.bodies.iter().map(|plan| !plan.is_late));
        let mut detached = HashSet::new();
        for &edit in (0..steps).flat_map(|step| script.edits(step)) {
            match edit {
                Edit::Add(body) => is_present[body] = true,
                Edit::Remove(body) => is_present[body] = false,
                Edit::Detach { body, part } => detached.extend([(body, part)]),
            }
        }
        let present = (0..is_present.len())
            .filter(|&body| is_present[body])
            .collect();
        Self {
            script,
            engine,
            steps,
            present,
            detached,
        }
    }

    pub fn plan(&self, body: usize) -> &'a Plan {
        &self.script.scene.bodies[body]
    }

    fn is_dynamic(&self, body: usize) -> bool {
        self.plan(body).kind == BodyKind::Dynamic
    }

    fn dynamic(&self) -> impl Iterator<Item = usize> {
        self.present
            .iter()
            .copied()
            .filter(|&body| self.is_dynamic(body))
    }

    pub fn movers(&self) -> Vec<Mover<'a>> {
        let mover = |index: usize| {
            let plan = self.plan(index);
            let shape = plan.parts[0].shapes().unwrap().remove(0);
            let (mass, inertia) = (plan.density * shape.area(), plan.density * shape.inertia());
            let kinetic = |velocity: Vec2, spin: f32| {
                0.5 * (mass * velocity.length_squared() + inertia * spin * spin)
            };
            let (position, velocity) = (self.engine.position(index), self.engine.velocity(index));
            let kinetic_energy = kinetic(velocity, self.engine.angular_velocity(index));
            let lifted = mass * self.script.scene.gravity * (position.y - plan.position.y);
            let energy_gained =
                kinetic_energy + lifted - kinetic(plan.velocity, plan.angular_velocity);
            Mover {
                index,
                plan,
                mass,
                position,
                velocity,
                kinetic_energy,
                energy_gained,
            }
        };
        self.dynamic().map(mover).collect()
    }

    /// How deep each dynamic body is in whatever it overlaps most, in metres, from least to most.
    /// Bodies that share a hinge or a wheel are free to overlap.
    pub fn overlaps(&self) -> Vec<f32> {
        let pieces = self.pieces();
        let boxes = pieces
            .iter()
            .zip(0..)
            .map(|(piece, tag)| BoxDef::new(piece.shape.bounds(piece.pose), tag));
        let (mut tree, mut pairs) = (Bvh::new(), Pairs::new());
        tree.extend(boxes).expect("every pose is finite");
        tree.all_pairs(&mut pairs);
        let mut deepest = vec![0f32; self.script.scene.bodies.len()];
        let joints = self.script.scene.joints.iter();
        let joined: HashSet<_> = joints.flat_map(|it| [(it.a, it.b), (it.b, it.a)]).collect();
        for pair in pairs.iter() {
            let [a, b] = pair.map(|tag| &pieces[tag as usize]);
            if (self.is_dynamic(a.body) || self.is_dynamic(b.body))
                && !joined.contains(&(a.body, b.body))
                && let Some(sunk) = penetration(&a.shape, a.pose, &b.shape, b.pose)
            {
                for body in [a.body, b.body] {
                    deepest[body] = deepest[body].max(sunk.depth);
                }
            }
        }
        let mut depths: Vec<f32> = self.dynamic().map(|body| deepest[body]).collect();
        depths.sort_by(f32::total_cmp);
        depths
    }

    fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for &body in &self.present {
            let pose = self.engine.pose(body);
            for (index, part) in self.plan(body).parts.iter().enumerate() {
                if !self.detached.contains(&(body, index)) {
                    let shapes = part.shapes().unwrap().into_iter();
                    pieces.extend(shapes.map(|shape| Piece { body, shape, pose }));
                }
            }
        }
        pieces
    }
}
