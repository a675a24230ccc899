//! Finding, moving and sending to other entities.

use k14_geom::{Aabb, Pose, Vec2};
use k14_world::{EntityId, Movement};

use crate::behaviour::Context;
use crate::kind::{Kind, category};
use crate::message::{Message, Value};
use crate::refusal::Refusal;
use crate::state::State;

/// The most messages that may wait for the next tick.
const MAX_MAIL: usize = 1000;
/// Each laser of a pile tests its beam against all the rest, so one is not moved to within this many metres of
/// this many convex pieces of their category.
const LASER_PILE_REACH: f32 = 0.5;
const MAX_LASER_PILE: usize = 32;

/// Other entities. Rock that is loose or moves is one too.
impl Context<'_> {
    /// The entity or the moving rock that the level gives this id, while it lasts.
    pub fn find(&self, id: &str) -> Option<EntityId> {
        let named = self.state().level.blueprint().ids.get(&id.to_lowercase())?;
        self.state().target_named(*named)?.entity()
    }

    /// Puts another entity somewhere at once, with all that rides on it. The ship and what it tows go together.
    /// In format 2, a free thing that is left inside fixed rock is crushed as the tick ends.
    ///
    /// This and the next two take it off whatever it stood on, and take rock off its own path for good. They refuse
    /// a door.
    pub fn set_pose_of(&mut self, id: EntityId, pose: impl Into<Pose>) -> Result<(), Refusal> {
        let (state, pose) = (self.state_mut(), pose.into());
        let (kind, old) = state.movable(id)?;
        State::check_place(pose.position)?;
        let around = Aabb::around(pose.position, Vec2::splat(LASER_PILE_REACH));
        if kind == Kind::Laser && state.world.pieces_near(around, category::ENEMY) > MAX_LASER_PILE
        {
            return Err(Refusal::new(
                "too many things are there to put a laser among them",
                "spread them out",
            ));
        }
        state.take_over(id);
        state.world.set_pose(id, pose)?;
        state.note_placed(id);
        state.reseat_riders_of(id);
        let train = [
            state.ship,
            state.tow().map(|(_, orb)| orb),
            state.cargo.map(|it| it.id),
        ];
        let way = pose.position - old.position;
        if train.contains(&Some(id)) && way != Vec2::ZERO {
            for other in train.into_iter().flatten().filter(|&other| other != id) {
                if let Ok((_, pose)) = state.movable(other) {
                    state.take_over(other);
                    state.world.set_pose(other, pose.translated(way))?;
                    state.note_placed(other);
                    state.reseat_riders_of(other);
                }
            }
        }
        Ok(())
    }

    /// Sets another entity's velocity, unless it is fixed.
    pub fn set_velocity_of(&mut self, id: EntityId, velocity: Vec2) -> Result<(), Refusal> {
        let state = self.state_mut();
        state.take_over_motion(id)?;
        Ok(state.world.set_velocity(id, velocity)?)
    }

    /// Sets how fast another entity turns, in rad/s, unless it is fixed.
    pub fn set_spin_of(&mut self, id: EntityId, spin: f32) -> Result<(), Refusal> {
        let state = self.state_mut();
        state.take_over_motion(id)?;
        Ok(state.world.set_spin(id, spin)?)
    }

    /// Pushes another entity for this tick, in newtons, if it is free. A landed ship leaves its pad if the push is
    /// enough to lift it, and otherwise holds on.
    pub fn apply_force_to(&mut self, id: EntityId, force: Vec2) -> Result<(), Refusal> {
        let state = self.state_mut();
        if force.is_finite() && state.is_lifted_off_pad(id, force) == Some(true) {
            state.dismount(id, Movement::Free);
        }
        Ok(state.world.apply_force(id, force)?)
    }

    /// Has an entity [hear](crate::Behaviour::hear_message) this as the next tick begins. Returns whether it is alive.
    /// At most 1,000 messages may wait.
    pub fn send(&mut self, to: EntityId, name: &str, value: Value) -> Result<bool, Refusal> {
        let (from, state) = (self.id(), self.state_mut());
        if state.living(to).is_none() {
            return Ok(false);
        }
        if state.mail.len() >= MAX_MAIL {
            return Err(Refusal::new(
                format!("more than {MAX_MAIL} messages were sent in one tick"),
                "tell many at once with `set_signal`",
            ));
        }
        let name = name.into();
        state.mail.push((to, Message { from, name, value }));
        Ok(true)
    }
}

impl State {
    pub(crate) fn check_place(point: Vec2) -> Result<(), Refusal> {
        /// In metres.
        const FARTHEST: f32 = 1e5;
        if point.x.abs() <= FARTHEST && point.y.abs() <= FARTHEST {
            return Ok(());
        }
        Err(Refusal::new(
            format!("{point} is not a place on the planet"),
            "see how it is worked out",
        ))
    }

    /// Its kind and its pose, if another may move it.
    fn movable(&self, id: EntityId) -> Result<(Kind, Pose), Refusal> {
        match self.living(id) {
            None => Err(Refusal::new(
                "a dead entity cannot be moved",
                "test that it is alive first",
            )),
            Some(actor) if actor.kind == Kind::Door => Err(Refusal::new(
                "a door keeps to its own track",
                "open it instead",
            )),
            Some(actor) => Ok((actor.kind, self.pose_of(actor))),
        }
    }

    /// `None` unless it is a landed ship.
    fn is_lifted_off_pad(&self, id: EntityId, force: Vec2) -> Option<bool> {
        let pad = self.carrier_of(id).filter(|_| self.ship == Some(id))?;
        let up = self.world.entity(pad)?.pose.rotation.y_axis();
        // The ship is 1 kg.
        Some((force + self.world.gravity()).dot(up) > 0.0)
    }

    /// Takes over an entity that is to be given a speed. One that is refused stays on what it stood on.
    fn take_over_motion(&mut self, id: EntityId) -> Result<(), Refusal> {
        self.movable(id)?;
        if self.ship != Some(id) && self.carrier_of(id).is_some() {
            return Err(Refusal::of_speed_for_fixed());
        }
        self.take_over(id);
        Ok(())
    }

    /// Stops the level itself from moving an entity.
    fn take_over(&mut self, id: EntityId) {
        let is_ship = self.ship == Some(id);
        self.dismount(
            id,
            if is_ship {
                Movement::Free
            } else {
                Movement::Fixed
            },
        );
        let is_driven = self
            .world
            .entity(id)
            .is_some_and(|it| it.movement == Movement::Driven);
        if let Some(index) = self.index_of(id)
            && !std::mem::replace(&mut self.actors[index].is_taken_over, true)
            && self.actors[index].kind == Kind::Rock
            && is_driven
        {
            _ = self.world.set_velocity(id, Vec2::ZERO);
            _ = self.world.set_spin(id, 0.0);
        }
    }

    /// Otherwise they would fly to their seats in one tick, through whatever is between.
    fn reseat_riders_of(&mut self, carrier: EntityId) {
        let own = self.riders.values().filter(|it| it.carrier == carrier);
        let mut riders = Vec::from_iter(own.copied());
        // The ship's pad may be one of them.
        let landed = self.ship.and_then(|ship| self.riders.get(&ship));
        riders.extend(landed.filter(|it| self.carrier_of(it.carrier) == Some(carrier)));
        for rider in riders {
            self.mount(rider);
        }
    }
}
