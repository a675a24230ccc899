//! A seeded game that makes every sort of call, so that two copies can be given the same ones.

use std::fmt::Write;

use k14_physics::geom::Ray;

use crate::*;

#[derive(Clone)]
pub struct Play {
    pub world: Simulation,
    pub movers: Vec<Mover>,
    /// Some have been removed.
    pub bodies: Vec<BodyId>,
    rng: Rng,
    /// Whether a number is now and then extreme.
    is_wild: bool,
}

impl Play {
    /// A floor, a platform, a stack with a weight on it, a mover, and whatever the seed adds.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let wrap = [Wrap::NONE, Wrap::new(-9.0, 24.0).unwrap()][rng.usize(..2)];
        let gravity = vec2(0.0, [-10.0, -10.0, -10.0, 0.0][rng.usize(..4)]);
        let mut world = Simulation::new(Settings::new(gravity).wrap(wrap)).unwrap();
        let floor: Vec<Vec2> = (-3..=5_i8)
            .map(|x| vec2(3.0 * f32::from(x), -4.0))
            .collect();
        let floor = ColliderDef::chain(&Chain::new(&floor).unwrap());
        add(&mut world, fixed(0.0, 0.0), floor);
        add(
            &mut world,
            fixed(-3.0, -2.0),
            rect(2.0, 0.2).one_way(Vec2::Y),
        );
        for (y, density) in [(-3.5, 1.0), (-2.5, 1.0), (-1.5, 1.0 + 200.0 * rng.f32())] {
            add(&mut world, free(4.0, y), rect(0.5, 0.5).density(density));
        }
        let def = MoverDef::new(Shape::capsule(-0.4 * Vec2::Y, 0.4 * Vec2::Y, 0.3).unwrap());
        let movers = vec![Mover::new(&mut world, def, vec2(-3.0, -1.0)).unwrap()];
        let mut play = Self::of(world, seed);
        play.movers = movers;
        play.is_wild = seed % 4 == 3;
        for _ in 0..rng.u8(..20) {
            _ = play.add_body();
        }
        play
    }

    pub fn of(world: Simulation, seed: u64) -> Self {
        Self {
            bodies: world.bodies().map(|(id, _)| id).collect(),
            world,
            movers: Vec::new(),
            rng: Rng::with_seed(!seed),
            is_wild: false,
        }
    }

    /// Takes a step, usually of the usual length.
    pub fn step(&mut self) {
        let dt = match self.rng.u8(..30) {
            0 => 1e-6,
            1 => 0.04,
            _ => DT,
        };
        for mover in &mut self.movers {
            let mut velocity = mover.velocity() + self.world.gravity() * dt;
            match self.rng.u8(..20) {
                0 => velocity.y = 5.0,
                1 | 2 => velocity.x = 8.0 * self.rng.f32() - 4.0,
                3 => mover.drop_through(),
                _ => {}
            }
            // Its body may have been removed.
            _ = mover.update(&mut self.world, velocity, dt);
        }
        self.world.step(dt).unwrap();
    }

    /// All that a user can see. A float's text tells it from any other.
    pub fn observe(&self) -> String {
        let (world, mut text) = (&self.world, String::new());
        let mut note = |it: &dyn std::fmt::Debug| writeln!(text, "{it:?}").unwrap();
        for (id, it) in world.bodies() {
            let motion = (it.pose(), it.velocity(), it.angular_velocity());
            note(&(
                id,
                it.kind(),
                motion,
                it.mass(),
                it.inertia(),
                it.is_asleep(),
            ));
            world.colliders_of(id).for_each(|it| note(&it));
            world.contacts_of(id).for_each(|it| note(&it));
        }
        for (id, it) in world.joints() {
            let reaction = (it.force(), it.torque(), it.motor_effort(), it.tension());
            note(&(id, it.def(), reaction, world.joint_state(id)));
        }
        world.stepped_bodies().for_each(|(id, _)| note(&id));
        world.touches().for_each(|it| note(&it));
        world.events().iter().for_each(|it| note(it));
        self.movers.iter().for_each(|it| note(it));
        text
    }

    /// Makes one call, and returns what it did, as text.
    pub fn call(&mut self) -> String {
        if self.bodies.is_empty() {
            return format!("{:?}", self.add_body());
        }
        let [a, b] = [(); 2].map(|()| {
            let latest = self.bodies.len().saturating_sub(30)..;
            self.bodies[self.rng.usize(latest.start..self.bodies.len())]
        });
        match self.rng.u8(..20) {
            0..3 => format!("{:?}", self.add_body()),
            3 => format!("{:?}", self.world.remove_body(a)),
            4..7 => format!("{:?}", self.add_joint(a, b)),
            7 => format!("{:?}", self.change_joint(a)),
            8..13 => format!("{:?}", self.change_body(a, b)),
            13..17 => format!("{:?}", self.change_collider(a, b)),
            17 => format!("{:?}", self.world.put_to_sleep(a)),
            18 => format!("{:?}", self.change_world()),
            _ => {
                let ray = Ray::new(self.vector(9.0), self.vector(9.0));
                format!("{:?}", self.world.raycast_all(ray, Categories::ALL))
            }
        }
    }

    fn number(&mut self, size: f32) -> f32 {
        let wild = [f32::INFINITY, 0.0, -0.0, 1e-11, 1e8, 1e12, -1e12, 3000.0];
        if self.is_wild && self.rng.u8(..20) == 0 {
            wild[self.rng.usize(..wild.len())]
        } else {
            (self.rng.f32() * 2.0 - 1.0) * size
        }
    }

    fn amount(&mut self, size: f32) -> f32 {
        self.number(size).abs()
    }

    fn vector(&mut self, size: f32) -> Vec2 {
        vec2(self.number(size), self.number(size))
    }

    fn pose(&mut self) -> Pose {
        let position = self.vector(1.0) * vec2(8.0, 3.5);
        Pose::new(position, Angle::radians(self.number(4.0)))
    }

    fn kind(&mut self) -> BodyKind {
        match self.rng.u8(..8) {
            0 => BodyKind::Static,
            1 => BodyKind::Kinematic,
            _ => BodyKind::Dynamic,
        }
    }

    fn collider(&mut self) -> ColliderDef {
        let points: Vec<Vec2> = (0..self.rng.u8(3..6)).map(|_| self.vector(1.2)).collect();
        let def = match self.rng.u8(..8) {
            0 => Chain::new(&points).map(|it| ColliderDef::chain(&it)),
            1 => Outline::new(&points).map(|it| ColliderDef::outline(&it)),
            2 => Shape::capsule(points[0], points[1], 0.2).map(ColliderDef::new),
            3 => Shape::hull(&points).map(ColliderDef::new),
            4 | 5 => Shape::circle(self.amount(0.8)).map(ColliderDef::new),
            _ => Shape::rect(self.vector(0.9).abs()).map(ColliderDef::new),
        };
        let def = def.unwrap_or_else(|_| circle(0.3));
        let def = def.density(self.amount(5.0)).friction(self.amount(1.0));
        match self.rng.u8(..12) {
            0 => def.one_way(self.vector(1.0)),
            1 => def.surface_speed(self.number(3.0)),
            2 => def.rolling_resistance(self.amount(0.3)),
            3 | 4 => def.restitution(self.amount(1.0)),
            5 => def.sensor(),
            6 => def.user_data(self.rng.u64(..)),
            _ => def,
        }
    }

    fn add_body(&mut self) -> Result<(BodyId, ColliderId), Error> {
        let def = BodyDef::new(self.kind(), self.pose());
        let style = self.rng.u8(..12);
        let def = match style {
            0 => def.bullet().velocity(self.vector(80.0)),
            1 | 2 => def.asleep(),
            3 => def.mass(self.amount(500.0)),
            _ => def,
        };
        let body = self.world.add_body(def)?;
        self.bodies.push(body);
        // With so many pieces, its mass is a running total.
        for _ in 0..40 * u8::from(style == 4 && self.rng.u8(..4) == 0) {
            let center = self.vector(1.0);
            let bead = Shape::capsule(center, center, 0.1).map(ColliderDef::new);
            _ = bead.map(|def| self.world.add_collider(body, def));
        }
        let collider = self.collider();
        Ok((body, self.world.add_collider(body, collider)?))
    }

    fn joint_kind(&mut self) -> JointKind {
        let [low, high, rest] = [-self.amount(2.0), self.amount(3.0), self.amount(2.0)];
        let [hertz, damping] = [self.amount(8.0), self.amount(1.5)];
        let (speed, effort, axis) = (self.number(3.0), self.amount(200.0), self.vector(1.0));
        let angle = Angle::radians;
        let hinge = HingeJoint::new();
        let (slider, wheel) = (SliderJoint::new(axis), WheelJoint::new(axis));
        let (weld, motor) = (WeldJoint::new(), MotorJoint::new());
        let spring = DistanceJoint::spring(rest, hertz, damping);
        let kinds: [JointKind; _] = [
            DistanceJoint::rod(high).into(),
            DistanceJoint::rope(0.0, high).motor(speed, effort).into(),
            spring.into(),
            hinge.into(),
            hinge.motor(speed, f32::INFINITY).into(),
            (hinge.limits(angle(low), angle(high)))
                .spring(angle(rest), hertz, damping)
                .into(),
            slider.limits(low, high).motor(speed, effort).into(),
            slider.spring(rest, hertz, damping).into(),
            weld.into(),
            (weld.linear_spring(hertz, damping))
                .angular_spring(damping, hertz)
                .into(),
            (wheel.spring(hertz, damping).limits(low, high))
                .motor(speed, effort)
                .into(),
            (motor.linear_motor(axis, effort))
                .angular_motor(speed, rest)
                .into(),
            (motor.linear_spring(axis, hertz, damping, effort))
                .angular_spring(angle(rest), hertz, damping, high)
                .into(),
            DragJoint::new(axis, hertz, damping)
                .max_force(effort)
                .into(),
        ];
        kinds[self.rng.usize(..kinds.len())]
    }

    fn add_joint(&mut self, a: BodyId, b: BodyId) -> Result<JointId, Error> {
        let def = match self.rng.u8(..5) {
            0 => JointDef::to_world(a, self.joint_kind()),
            _ => JointDef::new(a, b, self.joint_kind()),
        };
        let def = match self.rng.u8(..8) {
            0 | 1 => def.breaking_force(self.amount(100.0)),
            2 => def.breaking_torque(self.amount(30.0)),
            3 => def.anchors(self.vector(1.0), self.vector(1.0)),
            4 => def.collide(self.rng.bool()).user_data(self.rng.u64(..)),
            _ => def,
        };
        self.world.add_joint(def)
    }

    fn change_joint(&mut self, body: BodyId) -> Result<bool, Error> {
        let id = self.world.joints_of(body).next();
        let id = id.ok_or(Error::Stale("joint"))?;
        let def = self.world.joint(id).unwrap().def();
        let def = match self.rng.u8(..3) {
            0 => return Ok(self.world.remove_joint(id)),
            1 => def.collide(self.rng.bool()),
            _ => def.kind(self.joint_kind()),
        };
        self.world.set_joint(id, def).map(|()| true)
    }

    fn change_body(&mut self, id: BodyId, other: BodyId) -> Result<(), Error> {
        let (pose, kind, flag) = (self.pose(), self.kind(), self.rng.bool());
        let (vector, amount) = (self.vector(1.0), self.amount(5.0));
        let world = &mut self.world;
        match self.rng.u8(..18) {
            0 => world.set_pose(id, pose),
            1 => world.set_velocity(id, vector * 30.0 * f32::from(flag)),
            2 => world.set_angular_velocity(id, amount * f32::from(flag)),
            3 => world.set_kind(id, kind),
            4 => world.apply_force_at(id, vector * 100.0, pose.position),
            5 => world.apply_impulse_at(id, vector, pose.position),
            6 => world.set_gravity_scale(id, vector.x),
            7 => world.set_damping(id, amount, vector.y.abs()),
            8 => world.set_mass(id, flag.then_some(amount)),
            9 => world.set_inertia(id, flag.then_some(amount)),
            10 => world.set_local_center_of_mass(id, flag.then_some(vector)),
            11 => world.set_fixed_rotation(id, flag),
            12 => world.set_fast_rotation(id, flag),
            13 => world.set_bullet(id, flag),
            14 => world.set_ignored(id, flag.then_some(other)),
            15 => world.set_can_sleep(id, flag),
            16 => world.set_user_data(id, self.rng.u64(..)),
            _ => world.set_body_pair_ignored(id, other, flag),
        }
    }

    fn change_collider(&mut self, body: BodyId, other: BodyId) -> Result<ColliderId, Error> {
        let (def, flag) = (self.collider(), self.rng.bool());
        let world = &mut self.world;
        let [own, other] = [body, other].map(|it| world.colliders_of(it).next());
        let Some(id) = own.filter(|_| self.rng.u8(..5) > 0) else {
            return world.add_collider(body, def);
        };
        let [categories, mask] = [(); 2].map(|()| Categories::from_bits(self.rng.u32(1..4)));
        match self.rng.u8(..9) {
            0 => assert!(world.remove_collider(id)),
            1 | 2 => world.set_collider(id, def)?,
            3 => world.set_filter(id, categories, mask)?,
            4 => world.set_sensor(id, flag)?,
            5 => world.set_one_way(id, flag.then_some(Vec2::Y))?,
            6 => world.set_restitution(id, self.rng.f32())?,
            7 => world.set_density(id, 10.0 * self.rng.f32())?,
            _ => world.set_collider_pair_ignored(id, other.unwrap_or(id), flag)?,
        }
        Ok(id)
    }

    fn change_world(&mut self) -> Result<Vec<BlastHit>, Error> {
        let (vector, amount) = (self.vector(5.0), self.amount(3.0));
        let world = &mut self.world;
        match self.rng.u8(..6) {
            0 => world.set_bounce_threshold(amount)?,
            1 => world.set_substeps(self.rng.u8(..6))?,
            2 => world.set_sleeping(self.rng.u8(..4) > 0),
            3 => world.set_gravity(vec2(0.0, -3.0 * amount))?,
            _ => return world.explode(Explosion::new(vector, amount, 2.0)),
        }
        Ok(Vec::new())
    }
}
