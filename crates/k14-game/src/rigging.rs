//! A level's joints in play: making, driving, cutting and showing them.

use k14_geom::{Aabb, Join, Pose, Region, Segment, Shape, Vec2, lesser};
use k14_world::{BodyId, EntityId, HingeJoint, JointDef, JointId, RayFilter, SliderJoint, Target};

use crate::blueprint::{Motor, Named};
use crate::frame::{Happening, Holder, Joint, JointEnd, JointKind};
use crate::kind::{Kind, category};
use crate::state::State;
use crate::stone::StoneBody;
use crate::time::TICK;

/// A shot cuts a rope that it passes within this many metres of.
const CUTTING_REACH: f32 = 0.12;
/// Frames number a level's joints from here, after the rods that behaviours make, and then the tether.
const FIRST_ID: u32 = u32::MAX - (1 << 16);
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
        let [a, b] = [0, 1].map(|end| self.ready_end(spec.ends[end], spec.anchors[end]));
        let def = spec.def([a?, b?]).user_data(index.into());
        // Things that are pinned together pass through each other, but not through the ground unless they must.
        let is_to_planet = [a?.0, b?.0].contains(&self.world.body_id(Target::Surface).ok()?);
        let def = if is_to_planet && !self.starts_in_terrain(spec.ends) {
            def.collide(true)
        } else {
            def
        };
        self.joints.insert(index, self.world.add_joint(def).ok()?);
        Some(())
    }

    /// Whether a stone at either end starts sunk into the terrain, as a gate in its slot or a bridge at its
    /// hinge often is. It must then pass through it.
    fn starts_in_terrain(&self, ends: [Option<Named>; 2]) -> bool {
        /// Less deep than this, in metres, it is only resting there.
        const SUNK: f32 = 0.03;
        let planet = self.world.planet();
        let stones = ends.into_iter().filter_map(|end| match end? {
            Named::Stone(source) => self.stones.parts_of(source).next(),
            _ => None,
        });
        stones
            .filter(|stone| stone.body.entity().is_some())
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

    fn ready_end(&mut self, end: Option<Named>, anchor: Vec2) -> Option<(BodyId, Pose)> {
        let target = end.map_or(Some(Target::Surface), |named| self.target_named(named))?;
        let pose = match target.entity() {
            Some(id) => {
                if matches!(self.living(id)?.kind, Kind::Custom(_)) {
                    _ = self.world.set_rotating(id, true);
                }
                self.pose_beside(id, anchor)?
            }
            None => Pose::IDENTITY,
        };
        Some((self.world.body_id(target).ok()?, pose))
    }

    /// Each of the level's joints that is on an entity, and its anchor in that entity's frame.
    pub fn anchors_on(&self, id: EntityId) -> Vec<(u16, Vec2)> {
        let anchor = |joint_id: JointId| {
            let joint = self.world.joint(joint_id)?;
            let index = u16::try_from(joint.user_data())
                .ok()
                .filter(|it| self.joints.get(it) == Some(&joint_id))?;
            let end = joint
                .bodies()
                .iter()
                .position(|&it| self.world.target_of(it) == Some(id.into()))?;
            Some((index, joint.anchors()[end]))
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
        index: u16,
        from: EntityId,
        to: EntityId,
        shift: Vec2,
    ) -> Option<()> {
        let old = *self.joints.get(&index)?;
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
        self.joints.insert(index, self.world.add_joint(def).ok()?);
        self.world.remove_joint(old).then_some(())
    }

    /// A joint's two anchors, side by side, while it lasts. The first is on `b`.
    pub fn span_of_joint(&self, index: u16) -> Option<Segment> {
        let [on_b, on_a] = self.world.joint_state(*self.joints.get(&index)?)?.anchors;
        Some(Segment::new(on_b, on_a))
    }

    /// Returns whether it was there.
    pub fn snap_joint(&mut self, index: u16, at: Option<Vec2>) -> bool {
        let Some((span, id)) = self.span_of_joint(index).zip(self.joints.remove(&index)) else {
            return false;
        };
        self.announce(Happening::Snapped, Kind::Rock, at.unwrap_or(span.b));
        self.world.remove_joint(id)
    }

    /// Sets the motor of a hinge or a slider. Returns whether it is one, and is there.
    pub fn drive_joint(
        &mut self,
        index: u16,
        Motor { speed, strength }: Motor,
    ) -> Result<bool, k14_world::Error> {
        let Some(&id) = self
            .joints
            .get(&index)
            .filter(|&&id| self.world.joint(id).is_some())
        else {
            return Ok(false);
        };
        match self.kind_of_joint(index) {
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
    pub fn travel_of_joint(&self, index: u16) -> Option<f32> {
        let joint = self.world.joint_state(*self.joints.get(&index)?)?;
        Some(match self.kind_of_joint(index) {
            JointKind::Hinge | JointKind::Weld => joint.angle.to_degrees(),
            _ => joint.translation,
        })
    }

    pub fn kind_of_joint(&self, index: u16) -> JointKind {
        self.level.blueprint().joints[usize::from(index)].kind
    }

    /// Each of the level's ropes that is left.
    pub fn ropes(&self) -> impl Iterator<Item = (u16, Segment)> {
        let ropes = self
            .joints
            .keys()
            .filter(|&&index| self.kind_of_joint(index) == JointKind::Rope);
        ropes.filter_map(|&index| Some((index, self.span_of_joint(index)?)))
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
            let meetings = ropes.iter().filter_map(|&(index, rope)| {
                let lap = wrap.shift(from, rope.a);
                Some((
                    index,
                    meeting(path, Segment::new(rope.a + lap, rope.b + lap))?,
                ))
            });
            let first = meetings.min_by_key(|(_, at)| (*at - from).length().to_bits());
            if let Some((index, at)) = first
                && !self
                    .world
                    .raycast_any(from, at, RayFilter::skipping(id, category::TERRAIN))
                && self.snap_joint(index, Some(at))
            {
                self.remove(id);
                self.world.remove(id);
            }
        }
    }

    /// The level's joints and the tether, in order of id.
    pub fn joints_shown(&self) -> impl Iterator<Item = Joint> {
        let own = self.joints.iter().filter_map(|(&index, &joint)| {
            let spec = &self.level.blueprint().joints[usize::from(index)];
            // The axis was given in the world, which the rail's holder may have been placed at an angle to.
            let holder = match spec.ends[1] {
                Some(Named::Entity(index)) => self.level.placement(index).pose,
                _ => Pose::IDENTITY,
            };
            Some(Joint {
                id: FIRST_ID + u32::from(index),
                kind: spec.kind,
                ends: self.ends_of(joint)?,
                length: spec.shown_length(),
                rail: spec.rail().map(|end| holder.rotation.inverse().apply(end)),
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
