//! One update of a mover: catch up, plan the move, and carry it out.

use std::f32::consts::FRAC_1_SQRT_2;

use k14_geom::{Pose, Vec2, greater, lesser};

use super::character::{Mover, Stance};
use super::plan::{Meeting, Plan, plan};
use super::push::{Push, PushKind};
use super::report::{Ground, MoverHit, MoverSide};
use super::start::{Start, catch_up};
use crate::body::{BodyId, BodyKind};
use crate::error::{Error, check, check_vector};
use crate::settings::STILL_SPEED;
use crate::simulation::Simulation;

/// Two hits on one collider are the same if their normals are this near, as a cosine.
const SAME_NORMAL: f32 = 0.99;

/// All that an update changes.
struct Outcome {
    /// Where it set out from, and how far it goes.
    start: Vec2,
    travel: Vec2,
    velocity: Vec2,
    drift: Vec2,
    stance: Option<Stance>,
    hits: Vec<MoverHit>,
    is_crushed: bool,
    pushes: Vec<Push>,
    /// Its ground, if that is dynamic.
    burdened: Option<BodyId>,
}

impl Mover {
    /// Moves at `velocity` for `dt` seconds, or as far as it can. Call this once before each
    /// [`step`](Simulation::step), with the same `dt`.
    ///
    /// The velocity is on top of what its ground gives it, and it keeps that through a jump. On the
    /// ground, the part across is kept on any slope that it can walk, a part downwards does
    /// nothing, and any part upwards is a jump.
    pub fn update(
        &mut self,
        simulation: &mut Simulation,
        velocity: Vec2,
        dt: f32,
    ) -> Result<(), Error> {
        check_vector("velocity", velocity)?;
        let is_valid = (1e-6..=1.0).contains(&dt);
        check("the time step", dt, is_valid, "from 1e-6 to 1 second")?;
        let is_own = |id| id == self.body;
        let collider = simulation.collider(self.collider);
        if !collider.is_some_and(|it| is_own(it.body())) {
            return Err(Error::Stale("mover"));
        }
        if simulation.scene().bodies[self.body.index()].kind == BodyKind::Static {
            return Err(Error::StaticBody);
        }

        let figure = self.def.figure(self.pose)?;
        let start = catch_up(simulation, self, &figure);
        let plan = plan(simulation, self, &figure, &start, velocity, dt);
        let outcome = self.outcome(simulation, &start, &plan, velocity, dt);
        check_vector("the resulting position", outcome.start + outcome.travel)?;
        check_vector("the resulting velocity", outcome.travel / dt)?;
        self.carry_out(simulation, outcome, figure.slop, dt)
    }

    fn outcome(
        &self,
        simulation: &Simulation,
        start: &Start<'_>,
        plan: &Plan<'_>,
        asked: Vec2,
        dt: f32,
    ) -> Outcome {
        let mut outcome = Outcome {
            start: start.position,
            travel: plan.travel,
            velocity: plan.velocity,
            drift: Vec2::ZERO,
            stance: None,
            hits: Vec::new(),
            is_crushed: plan.is_crushed,
            pushes: Vec::new(),
            burdened: None,
        };
        // What is reported goes through the seam with the mover.
        let end = start.position + plan.travel;
        let origin = start.position + (simulation.wrap().normalize(end) - end);
        for meeting in &plan.meetings {
            self.meet(&mut outcome, meeting, plan, asked, origin, dt);
        }
        let Some(up) = self.def.gait().map(|gait| gait.up) else {
            return outcome;
        };
        let Some(ground) = plan.ground else {
            // Its speed up or down becomes its own, for gravity to work on.
            let rise = up * plan.drift.dot(up);
            outcome.velocity += rise;
            outcome.drift = plan.drift - rise;
            return outcome;
        };

        let gravity = simulation.gravity();
        let before = self
            .stance
            .map_or(-(asked + plan.carried).dot(up), |it| it.sink_speed);
        let in_free_fall = greater(0.0, before) + greater(0.0, -gravity.dot(up)) * dt;
        let sinking = -ground.velocity().dot(up);
        if ground.other.is_dynamic() {
            outcome.burdened = Some(ground.other.party.body);
            // Ground that has outrun a free fall has no weight on it.
            if sinking <= in_free_fall + STILL_SPEED {
                outcome.pushes.push(ground.load(&self.def, gravity, up));
            }
        }
        let expected = if ground.other.is_moving() {
            ground.pose.translated(origin)
        } else {
            // To the bit, so that still ground is never seen to slip.
            let pose = ground.other.body.pose();
            pose.translated(
                simulation
                    .wrap()
                    .shift(ground.pose.position + origin, pose.position),
            )
        };
        outcome.stance = Some(Stance {
            ground: Ground {
                party: ground.other.party,
                point: origin + ground.point,
                normal: ground.normal,
                velocity: ground.velocity() + ground.other.belt(ground.normal),
            },
            expected,
            sink_speed: lesser(sinking, in_free_fall),
        });
        outcome
    }

    /// Reports a meeting, and pushes what was met.
    fn meet(
        &self,
        outcome: &mut Outcome,
        meeting: &Meeting<'_>,
        plan: &Plan<'_>,
        asked: Vec2,
        origin: Vec2,
        dt: f32,
    ) {
        let Meeting { other, normal, .. } = *meeting;
        let is_known = |hit: &MoverHit| {
            hit.party.collider == other.party.collider && hit.normal.dot(normal) > SAME_NORMAL
        };
        if outcome.hits.iter().any(is_known) {
            return;
        }
        let side = self.side_of(meeting, plan);
        let approach = asked + plan.carried - meeting.velocity();
        let is_pushed_already = outcome.pushes.iter().any(|it| it.body == other.party.body);
        outcome.hits.push(MoverHit {
            party: other.party,
            point: origin + meeting.point,
            normal,
            speed: greater(0.0, -approach.dot(normal)),
            side,
        });

        // On the ground it pushes straight across, whatever the shape of its foot.
        let direction = match self.def.gait() {
            Some(gait) if side == MoverSide::Floor => -gait.up,
            Some(gait) if plan.ground.is_some() => {
                gait.across() * -normal.dot(gait.across()).signum()
            }
            _ => -normal,
        };
        let closing = approach.dot(direction);
        if closing <= 0.0 {
            return;
        }
        let mut gain = 0.0;
        if other.is_dynamic() && !is_pushed_already {
            let is_blow =
                side == MoverSide::Floor || (side == MoverSide::Ceiling && plan.ground.is_none());
            let push;
            (push, gain) = if is_blow {
                meeting.blow(&self.def, direction, closing)
            } else {
                meeting.shove(&self.def, direction, closing, dt)
            };
            outcome.pushes.push(push);
        }
        if side != MoverSide::Floor {
            // It keeps as much of its speed as what it hit is going away with.
            let retreat = (meeting.velocity() - plan.carried).dot(direction) + gain;
            let kept = lesser(retreat, asked.dot(direction));
            if kept > 0.0 {
                outcome.velocity +=
                    direction * greater(0.0, kept - outcome.velocity.dot(direction));
            }
        }
    }

    fn side_of(&self, meeting: &Meeting<'_>, plan: &Plan<'_>) -> MoverSide {
        let Some(gait) = self.def.gait() else {
            return MoverSide::Wall;
        };
        let is_perch = plan.ground.is_some_and(|ground| {
            ground.other.party == meeting.other.party
                && ground.normal.dot(meeting.normal) > SAME_NORMAL
        });
        if gait.is_walkable(meeting.normal) || is_perch {
            MoverSide::Floor
        } else if meeting.normal.dot(gait.up) < -FRAC_1_SQRT_2 {
            MoverSide::Ceiling
        } else {
            MoverSide::Wall
        }
    }

    fn carry_out(
        &mut self,
        simulation: &mut Simulation,
        outcome: Outcome,
        slop: f32,
        dt: f32,
    ) -> Result<(), Error> {
        self.send_body(simulation, &outcome, slop, dt)?;
        // The body cannot give, so it would hold down a seesaw that the mover stands on.
        let unburdened = simulation.scene().bodies[self.body.index()].ignored();
        simulation.set_ignored(self.body, outcome.burdened)?;
        let has_shifted =
            unburdened != outcome.burdened || outcome.travel.length() > STILL_SPEED * dt;
        for body in [unburdened, outcome.burdened].into_iter().flatten() {
            if has_shifted && simulation.body(body).is_some() {
                simulation.wake(body)?;
            }
        }
        for Push { body, point, kind } in outcome.pushes {
            let point = outcome.start + point;
            // Only a push beyond all reason is refused, and the move stands without it.
            let _ = match kind {
                PushKind::Impulse(impulse) => simulation.apply_impulse_at(body, impulse, point),
                PushKind::Force(force) => simulation.apply_force_at(body, force, point),
                PushKind::Load(force) => {
                    simulation.rest_load_on(body, force, point);
                    Ok(())
                }
            };
        }
        self.pose.position = simulation.wrap().normalize(outcome.start + outcome.travel);
        self.velocity = outcome.velocity;
        self.drift = outcome.drift;
        self.stance = outcome.stance;
        self.hits = outcome.hits;
        self.is_crushed = outcome.is_crushed;
        self.is_dropping = false;
        Ok(())
    }

    /// Gives the body the velocity that takes it along. It is put in place only if it has strayed,
    /// and is quite still when the mover is, so that what rests on it can sleep.
    fn send_body(
        &self,
        simulation: &mut Simulation,
        outcome: &Outcome,
        slop: f32,
        dt: f32,
    ) -> Result<(), Error> {
        let now = simulation.scene().bodies[self.body.index()].pose();
        let mut lag = simulation.wrap().offset(now.position, outcome.start);
        if lag.length() > slop || outcome.travel == Vec2::ZERO || now.rotation != self.pose.rotation
        {
            let position = simulation.wrap().normalize(outcome.start);
            simulation.set_pose(self.body, Pose::new(position, self.pose.rotation))?;
            lag = Vec2::ZERO;
        }
        simulation.set_velocity(self.body, (outcome.travel + lag) / dt)?;
        simulation.set_angular_velocity(self.body, 0.0)
    }
}
