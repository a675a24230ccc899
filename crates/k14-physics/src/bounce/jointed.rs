//! A bounce off a body that is on joints, such as a pinball's off a flipper.
//!
//! Taken as loose, the flipper would have the ball's momentum, and its hinge would then destroy it.
//! So the contact and the joints are one system: impulses `λ` on its rows `J` change their speeds
//! by `J M⁻¹ Jᵀ λ`, which must be `1 + e` times the approach at the contact, and nothing at a joint.
//! It is small, and solved directly, so the masses do not matter. A row that cannot give the impulse
//! that is asked of it is left out, and the rest solved again. There is no friction.

use k14_geom::Vec2;
use smallvec::SmallVec;

use super::blow::report_push;
use crate::contacts::Contacts;
use crate::event::Blow;
use crate::joint::Restraint;
use crate::scene::Scene;
use crate::settings::TOUCH_DISTANCE;

/// Joints farther off than this many rows are left to the solver.
const MAX_ROWS: usize = 24;
/// A row that has under this part of its mobility left by the earlier ones repeats them.
const REDUNDANT: f64 = 1e-9;
/// A bounce may add this part of the energy that the two bodies alone would meet with.
const MAX_GAIN: f32 = 0.02;

#[derive(Clone, Copy)]
struct Row {
    /// `None` for the world.
    bodies: [Option<u32>; 2],
    restraint: Restraint,
    /// What its speed is to gain.
    change: f32,
}

impl Row {
    fn speed(&self, scene: &Scene) -> f32 {
        let [a, b] = [0, 1].map(|end| {
            self.bodies[end].map_or(0.0, |body| {
                let body = &scene.bodies[body];
                self.restraint.direction.dot(body.velocity)
                    + self.restraint.arms[end] * body.angular_velocity
            })
        });
        b - a
    }
}

type Rows = SmallVec<[Row; MAX_ROWS]>;
pub(super) type Bodies = SmallVec<[u32; 16]>;

/// For a contact that is struck. Returns the bodies that it may have moved; `None` if it is no such
/// bounce.
pub(super) fn bounce_on_joints(
    scene: &mut Scene,
    contacts: &mut Contacts,
    index: u32,
) -> Option<Bodies> {
    let contact = &contacts.list[index as usize];
    if contact.restitution == 0.0 || !contact.bodies.iter().any(|&it| scene.is_pinned(it)) {
        return None;
    }
    let pair @ [a, b] = contact.bodies.map(|body| &scene.bodies[body]);
    let (approach, _) = contact.fastest_approach(pair);
    if approach <= scene.settings.bounce_threshold {
        return None;
    }
    let (mut rows, bodies) = joints_near(scene, contact.bodies);
    let first_point = rows.len();
    let arrived = contact.separation() + TOUCH_DISTANCE;
    for point in contact
        .points()
        .iter()
        .filter(|it| it.separation <= arrived)
    {
        let arms = [point.normal_arm_a, point.normal_arm_b];
        let closing = contact.normal.dot(a.velocity - b.velocity) + a.angular_velocity * arms[0]
            - b.angular_velocity * arms[1];
        rows.push(Row {
            bodies: contact.bodies.map(Some),
            restraint: Restraint {
                direction: contact.normal,
                arms,
                bounds: [0.0, f32::INFINITY],
                motor_speed: 0.0,
            },
            change: closing + contact.restitution * k14_geom::greater(0.0, closing),
        });
    }
    let impulses = solve_within_bounds(scene, &rows);
    let total: f32 = impulses[first_point..].iter().sum();
    // Impulses that take the speeds from `u` to `v` add the energy `Σ λ (u + v) / 2`. That can be vast
    // if the approach comes from joints that are giving, since the system takes them to be rigid.
    let energy_of = |(row, &impulse): (&Row, &f32)| {
        impulse * (row.speed(scene) + 0.5 * row.change) - impulse.abs() * row.restraint.motor_speed
    };
    let gain: f32 = rows.iter().zip(&impulses).map(energy_of).sum();
    let lone_mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    if !(total > 0.0
        && gain.is_finite()
        && gain <= MAX_GAIN * 0.5 * lone_mass * approach * approach)
    {
        return None;
    }
    for (row, impulse) in rows.iter().zip(impulses) {
        for (end, push) in [-impulse, impulse].into_iter().enumerate() {
            if let Some(body) = row.bodies[end] {
                let body = &mut scene.bodies[body];
                body.velocity += row.restraint.direction * (body.inverse_mass * push);
                body.angular_velocity += body.inverse_inertia * row.restraint.arms[end] * push;
            }
        }
    }
    report_push(scene, contacts, index, Blow::new(approach, total));
    Some(bodies)
}

/// The rows of the joints that lead from two bodies, nearest first, and all the bodies on them.
fn joints_near(scene: &Scene, first: [u32; 2]) -> (Rows, Bodies) {
    let (mut rows, mut bodies) = (Rows::new(), Bodies::from_slice(&first));
    let mut searched = 0;
    while let Some(&body) = bodies.get(searched) {
        searched += 1;
        if !scene.bodies[body].is_dynamic() {
            continue;
        }
        for index in scene.joints_of(body).take(MAX_ROWS) {
            let joint = &scene.joints[index];
            let [a, b] = joint.body_indices();
            let other = if a == body { b } else { a };
            let is_listed =
                bodies[..searched - 1].contains(&other) && scene.bodies[other].is_dynamic();
            if is_listed {
                continue;
            }
            let restraints = joint.restraints(scene.bodies_on(joint), scene.wrap(), scene.pace.dt);
            if rows.len() + restraints.len() > MAX_ROWS {
                return (rows, bodies);
            }
            if !restraints.is_empty() && !bodies.contains(&other) {
                bodies.push(other);
            }
            rows.extend(restraints.into_iter().map(|restraint| Row {
                bodies: [(!joint.is_to_world()).then_some(a), Some(b)],
                restraint,
                change: 0.0,
            }));
        }
    }
    (rows, bodies)
}

fn solve_within_bounds(scene: &Scene, rows: &[Row]) -> Vec<f32> {
    let mut is_used = vec![true; rows.len()];
    loop {
        let impulses = solve(scene, rows, &is_used);
        let excess = |index: usize| {
            let [least, greatest] = rows[index].restraint.bounds;
            k14_geom::greater(least - impulses[index], impulses[index] - greatest)
        };
        let over = (0..rows.len()).filter(|&index| is_used[index] && excess(index) > 0.0);
        match over.max_by(|&a, &b| excess(a).total_cmp(&excess(b))) {
            Some(worst) => is_used[worst] = false,
            None => return impulses,
        }
    }
}

/// Gaussian elimination. The matrix is symmetric and has no negative eigenvalue, so it needs no
/// pivoting.
fn solve(scene: &Scene, rows: &[Row], is_used: &[bool]) -> Vec<f32> {
    let count = rows.len();
    let couplings = |row: &Row| -> Vec<f64> {
        let entries = rows.iter().map(|other| coupling(scene, row, other));
        entries.chain([f64::from(row.change)]).collect()
    };
    let mut system: Vec<Vec<f64>> = rows.iter().map(couplings).collect();
    let mut pivots = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let (pivot, later) = system[index..].split_first_mut().expect("it has this row");
        if !(is_used[index] && pivot[index] > REDUNDANT * coupling(scene, row, row)) {
            continue;
        }
        pivots.push(index);
        for other in later {
            let part = other[index] / pivot[index];
            for column in index..=count {
                other[column] -= part * pivot[column];
            }
        }
    }
    let mut impulses = vec![0.0; count];
    for &index in pivots.iter().rev() {
        let row = &system[index];
        let known: f64 = (index + 1..count).map(|it| row[it] * impulses[it]).sum();
        impulses[index] = (row[count] - known) / row[index];
    }
    impulses.into_iter().map(|it| it as f32).collect()
}

/// How much a unit of impulse on one row changes the other's speed.
fn coupling(scene: &Scene, one: &Row, other: &Row) -> f64 {
    let wide = |Vec2 { x, y }: Vec2| [f64::from(x), f64::from(y)];
    let ([ax, ay], [bx, by]) = (
        wide(one.restraint.direction),
        wide(other.restraint.direction),
    );
    let mut sum = 0.0;
    for (own, theirs) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        if let Some(body) = one.bodies[own].filter(|&it| other.bodies[theirs] == Some(it)) {
            let body = &scene.bodies[body];
            let arms = f64::from(one.restraint.arms[own]) * f64::from(other.restraint.arms[theirs]);
            let shared = f64::from(body.inverse_mass) * (ax * bx + ay * by)
                + f64::from(body.inverse_inertia) * arms;
            sum += if own == theirs { shared } else { -shared };
        }
    }
    sum
}
