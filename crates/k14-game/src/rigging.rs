//! Joints in play: making, driving, cutting and showing them.

use k14_geom::{Aabb, Join, Pose, Region, Segment, Shape, Vec2, lesser};
use k14_world::{
    BodyId, EntityId, HingeJoint, JointDef, JointId, Movement, RayFilter, SliderJoint, Target,
};

use crate::blueprint::{JointSpec, Motor, Named};
use crate::fastener::{Fastener, JointHandle, Rigged};
use crate::frame::{Happening, Holder, Joint, JointEnd, JointKind};
use crate::kind::{Kind, category};
use crate::refusal::Refusal;
use crate::state::State;
use crate::stone::StoneBody;
use crate::time::TICK;

/// A shot cuts a rope that it passes within this many metres of.
const CUTTING_REACH: f32 = 0.12;
/// The most that may be in play, the level's included.
const MAX_JOINTS: usize = 2500;
/// In frames, it comes after every other joint.
const TETHER_ID: u32 = u32::MAX;

impl State {
    /// The body that an id names, which for rock that does not move is the planet's.
    pub fn target_named(&self, named: Named) -> Option<Target> {
        match named {
            Named::PlainRock(_) => Some(Target::Surface),
            Named::Stone(source) => {
                let entity = self.stones.parts_of(source).next()?.body.entity();
                Some(entity.map_or(Target::Surface, Target::Entity))
            }
            Named::Entity(index) => Some(Target::Entity(self.living(*self.named.get(&index)?)?.id)),
            Named::Joint(_) => None,
        }
    }

    pub fn make_joints(&mut self) {
        for index in 0..self.level.blueprint().joints.len() as u16 {
            self.make_joint(index);
        }
    }

    /// Reading a level proves that each can be made.
    fn make_joint(&mut self, index: u16) -> Option<()> {
        let level = self.level.clone();
        let spec = &level.blueprint().joints[usize::from(index)];
        let [a, b] = spec
            .ends
            .map(|end| end.map_or(Some(Target::Surface), |named| self.target_named(named)));
        self.rig(JointHandle::of_level(index), spec, [a?, b?]).ok()
    }

    pub fn fasten(&mut self, fastener: &Fastener) -> Result<JointHandle, Refusal> {
        let alive = |id| {
            let entity = self.living(id).and_then(|_| self.world.entity(id));
            entity.ok_or_else(|| {
                Refusal::new(
                    "an end of the joint is dead",
                    "test that both are alive first",
                )
            })
        };
        let (a, b) = (alive(fastener.a)?, fastener.b.map(alive).transpose()?);
        if Some(fastener.a) == fastener.b {
            return Err(Refusal::new(
                "this joins a thing to itself",
                "join it to another, or to the planet",
            ));
        }
        // The orb is free once it is lifted, and the ship once it leaves its pad.
        let may_move = |id| [self.orb, self.ship].contains(&Some(id));
        let is_free = [Some(a), b]
            .iter()
            .flatten()
            .any(|it| it.movement == Movement::Free);
        if !(is_free || may_move(fastener.a) || fastener.b.is_some_and(may_move)) {
            let remedy = "join a loose rock, a crate, a barrel or a free kind";
            return Err(Refusal::new(
                "neither end of this joint is free to move",
                remedy,
            ));
        }
        let wrap = self.world.planet().wrap();
        let spec = fastener.spec(
            a.pose.position,
            b.map(|it| it.pose.position),
            |near, point| wrap.shift(near, point),
        )?;
        let handle = JointHandle::made(self.joints_made.saturating_add(1))
            .filter(|_| self.joints.len() < MAX_JOINTS)
            .ok_or_else(|| {
                Refusal::new(
                    "there are too many joints",
                    "snap those that are not needed",
                )
            })?;
        let ends = [
            fastener.a.into(),
            fastener.b.map_or(Target::Surface, Target::Entity),
        ];
        self.rig(handle, &spec, ends)?;
        self.joints_made = handle.number();
        Ok(handle)
    }

    fn rig(
        &mut self,
        handle: JointHandle,
        spec: &JointSpec,
        ends: [Target; 2],
    ) -> Result<(), k14_world::Error> {
        let [a, b] = [0, 1].map(|end| self.ready_end(ends[end], spec.anchors[end]));
        let (a, b) = (a?, b?);
        let def = spec.def([a, b]).user_data(handle.number().into());
        // Things that are pinned together pass through each other, but not through the ground unless they must.
        let def = if ends.contains(&Target::Surface) && !self.starts_in_terrain(ends) {
            def.collide(true)
        } else {
            def
        };
        // The axis was given in the world, which the rail's holder may be at an angle to.
        let (_, holder) = b;
        let rigged = Rigged {
            id: self.world.add_joint(def)?,
            kind: spec.kind,
            length: spec.shown_length(),
            rail: spec.rail().map(|end| holder.rotation.inverse().apply(end)),
        };
        self.joints.insert(handle, rigged);
        Ok(())
    }

    /// Whether a stone at either end starts sunk into the terrain, as a gate in its slot or a bridge at its
    /// hinge often is. It must then pass through it.
    fn starts_in_terrain(&self, ends: [Target; 2]) -> bool {
        /// Less deep than this, in metres, it is only resting there.
        const SUNK: f32 = 0.03;
        let planet = self.world.planet();
        ends.into_iter()
            .filter_map(|end| self.stones.with_body(StoneBody::Entity(end.entity()?)))
            .any(|stone| {
                let pose = stone.pose(&self.world);
                let Ok(core) = Region::from(&*stone.outline).offset(-SUNK, Join::Bevel) else {
                    return false;
                };
                let core = core.at(pose);
                let mut is_crossed = false;
                planet.edges_near(core.bounds(), |edge| {
                    let shape = Shape::segment(edge.a, edge.b);
                    is_crossed |= shape.is_ok_and(|edge| core.overlaps(&edge));
                });
                is_crossed || planet.is_solid(pose.position)
            })
    }

    fn ready_end(&mut self, end: Target, anchor: Vec2) -> Result<(BodyId, Pose), k14_world::Error> {
        let body = self.world.body_id(end)?;
        let Some(id) = end.entity() else {
            return Ok((body, Pose::IDENTITY));
        };
        if self
            .living(id)
            .is_some_and(|it| matches!(it.kind, Kind::Custom(_)))
        {
            _ = self.world.set_rotating(id, true);
        }
        Ok((body, self.pose_beside(id, anchor).unwrap_or(Pose::IDENTITY)))
    }

    /// Each joint that was made in play and is fastened to the planet, and its anchor there.
    pub fn anchors_made_on_planet(&self) -> impl Iterator<Item = (JointHandle, Vec2)> {
        let made = self
            .joints
            .iter()
            .take_while(|(handle, _)| handle.is_made());
        made.filter_map(|(&handle, rigged)| {
            let [on_b, _] = self.ends_of(rigged.id)?;
            (on_b.holder == Holder::Planet).then_some((handle, on_b.anchor))
        })
    }

    /// Each joint that is on an entity, and its anchor in that entity's frame.
    pub fn anchors_on(&self, id: EntityId) -> Vec<(JointHandle, Vec2)> {
        let anchor = |joint_id: JointId| {
            let joint = self.world.joint(joint_id)?;
            let handle = JointHandle::from_number(joint.user_data().try_into().ok()?);
            self.joints.get(&handle).filter(|it| it.id == joint_id)?;
            let end = joint
                .bodies()
                .iter()
                .position(|&it| self.world.target_of(it) == Some(id.into()))?;
            Some((handle, joint.anchors()[end]))
        };
        self.world
            .joints_of(id)
            .into_iter()
            .filter_map(anchor)
            .collect()
    }

    /// Fastens a joint to another entity in place of one, which is turned the same way. `shift` takes a point
    /// from the old one's frame to the new one's.
    pub fn move_joint(
        &mut self,
        handle: JointHandle,
        from: EntityId,
        to: EntityId,
        shift: Vec2,
    ) -> Option<()> {
        let old = self.joints.get(&handle)?.id;
        let joint = self.world.joint(old)?;
        let (mut bodies, mut anchors) = (joint.bodies(), joint.anchors());
        let end = bodies
            .iter()
            .position(|&it| self.world.target_of(it) == Some(from.into()))?;
        (bodies[end], anchors[end]) = (self.world.body_id(to).ok()?, anchors[end] + shift);
        let def = JointDef::new(bodies[0], bodies[1], *joint.kind())
            .anchors(anchors[0], anchors[1])
            .reference_angle(joint.reference_angle())
            .collide(joint.collides())
            .breaking_force(joint.breaking_force())
            .user_data(joint.user_data());
        self.joints.get_mut(&handle)?.id = self.world.add_joint(def).ok()?;
        self.world.remove_joint(old).then_some(())
    }

    /// A joint's two anchors, side by side, while it lasts. The first is on `b`.
    pub fn span_of_joint(&self, handle: JointHandle) -> Option<Segment> {
        let [on_b, on_a] = self
            .world
            .joint_state(self.joints.get(&handle)?.id)?
            .anchors;
        Some(Segment::new(on_b, on_a))
    }

    /// Returns whether it was there.
    pub fn snap_joint(&mut self, handle: JointHandle, at: Option<Vec2>) -> bool {
        let Some((span, Rigged { id, .. })) =
            self.span_of_joint(handle).zip(self.joints.remove(&handle))
        else {
            return false;
        };
        self.announce(Happening::Snapped, Kind::Rock, at.unwrap_or(span.b));
        self.world.remove_joint(id)
    }

    /// Sets the motor of a hinge or a slider. Returns whether it is one, and is there.
    pub fn drive_joint(
        &mut self,
        handle: JointHandle,
        Motor { speed, strength }: Motor,
    ) -> Result<bool, k14_world::Error> {
        let found = self.joints.get(&handle);
        let Some(&Rigged { id, kind, .. }) = found.filter(|it| self.world.joint(it.id).is_some())
        else {
            return Ok(false);
        };
        match kind {
            JointKind::Hinge => self
                .world
                .change_joint(id, |it: HingeJoint| it.motor(speed.to_radians(), strength))?,
            JointKind::Slider => self
                .world
                .change_joint(id, |it: SliderJoint| it.motor(speed, strength))?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A hinge's or a weld's angle in degrees, a slider's travel, or any other's length.
    pub fn travel_of_joint(&self, handle: JointHandle) -> Option<f32> {
        let rigged = self.joints.get(&handle)?;
        let joint = self.world.joint_state(rigged.id)?;
        Some(match rigged.kind {
            JointKind::Hinge | JointKind::Weld => joint.angle.to_degrees(),
            _ => joint.translation,
        })
    }

    /// Each joint of a kind that is left, with its span.
    pub fn joints_of_kind(&self, kind: JointKind) -> impl Iterator<Item = (JointHandle, Segment)> {
        let found = self.joints.iter().filter(move |(_, it)| it.kind == kind);
        found.filter_map(|(&handle, _)| Some((handle, self.span_of_joint(handle)?)))
    }

    pub fn ropes(&self) -> impl Iterator<Item = (JointHandle, Segment)> {
        self.joints_of_kind(JointKind::Rope)
    }

    /// Cuts each rope that a bullet will reach in this tick, and spends the bullet.
    pub fn cut_ropes(&mut self) {
        if self.joints.is_empty() {
            return;
        }
        let bullets = self
            .actors
            .iter()
            .filter(|it| it.kind == Kind::Bullet && it.is_alive);
        let bullets =
            Vec::from_iter(bullets.filter_map(|it| Some((it.id, self.world.entity(it.id)?))));
        let ropes = if bullets.is_empty() {
            Vec::new()
        } else {
            Vec::from_iter(self.ropes())
        };
        let wrap = self.world.planet().wrap();
        for (id, bullet) in bullets {
            let from = bullet.pose.position;
            let path = Segment::new(from, from + bullet.velocity * TICK);
            let meetings = ropes.iter().filter_map(|&(handle, rope)| {
                let lap = wrap.shift(from, rope.a);
                Some((
                    handle,
                    meeting(path, Segment::new(rope.a + lap, rope.b + lap))?,
                ))
            });
            let first = meetings.min_by_key(|(_, at)| (*at - from).length().to_bits());
            if let Some((handle, at)) = first
                && !self
                    .world
                    .raycast_any(from, at, RayFilter::skipping(id, category::TERRAIN))
                && self.snap_joint(handle, Some(at))
            {
                self.remove(id);
                self.world.remove(id);
            }
        }
    }

    /// Those that have handles, and the tether.
    pub fn joints_shown(&self) -> impl Iterator<Item = Joint> {
        let own = self.joints.iter().filter_map(|(handle, rigged)| {
            Some(Joint {
                id: handle.number(),
                kind: rigged.kind,
                ends: self.ends_of(rigged.id)?,
                length: rigged.length,
                rail: rigged.rail,
            })
        });
        let tether = self.cargo.and_then(|cargo| {
            Some(Joint {
                id: TETHER_ID,
                kind: JointKind::Tether,
                ends: self.ends_of(cargo.tether)?,
                length: 0.0,
                rail: [Vec2::ZERO; 2],
            })
        });
        own.chain(tether)
    }

    fn ends_of(&self, joint: JointId) -> Option<[JointEnd; 2]> {
        let joint = self.world.joint(joint)?;
        let [first, second] = [0, 1].map(|end| {
            let holder = match self.world.target_of(joint.bodies()[end])?.entity() {
                None => Holder::Planet,
                Some(id) if self.living(id)?.kind != Kind::Rock => Holder::Sprite(id.number()),
                Some(id) => Holder::Rock(self.stones.with_body(StoneBody::Entity(id))?.id),
            };
            Some(JointEnd {
                holder,
                anchor: joint.anchors()[end],
            })
        });
        Some([first?, second?])
    }
}

/// The point of a rope that a shot's path crosses, or passes near enough to cut.
fn meeting(path: Segment, rope: Segment) -> Option<Vec2> {
    let reach = Aabb::of_points([path.a, path.b]).inflated(CUTTING_REACH);
    if !reach.overlaps(Aabb::of_points([rope.a, rope.b])) {
        return None;
    }
    let nearest = rope.nearest(path.b);
    let gap = lesser(
        (nearest - path.b).length(),
        (path.nearest(nearest) - nearest).length(),
    );
    rope.intersection(path)
        .or((gap < CUTTING_REACH).then_some(nearest))
}
