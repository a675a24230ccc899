//! Box2D, through its C API. It is asked for no events.

use boxdd_sys::ffi::*;
use k14_benches::scenes::{DT, Edit, Freedom, GHOST, Joint, Part, Plan, Rod, Scene};
use k14_geom::{Angle, Pose, Rotation, Vec2, vec2};
use k14_physics::BodyKind;

use super::Engine;

struct Box2d {
    world: b2WorldId,
    saved: Vec<u8>,
    defs: Vec<Defs>,
    bodies: Vec<Option<b2BodyId>>,
    /// A chain has no single shape.
    shapes: Vec<Vec<Option<b2ShapeId>>>,
}

struct Defs {
    body: b2BodyDef,
    shape: b2ShapeDef,
    parts: Vec<Geometry>,
}

enum Geometry {
    Circle(b2Circle),
    Capsule(b2Capsule),
    Segment(b2Segment),
    Polygon(b2Polygon),
    Chain { points: Vec<b2Vec2>, is_loop: bool },
}

fn vector(v: Vec2) -> b2Vec2 {
    b2Vec2 { x: v.x, y: v.y }
}

fn rotation(angle: Angle) -> b2Rot {
    let Vec2 { x: c, y: s } = angle.direction();
    b2Rot { c, s }
}

/// Box2D prints a line whenever it has many new pairs, and that would count in its time.
extern "C" fn ignore_log(_: *const std::ffi::c_char) {}

pub fn build(scene: &Scene) -> Box<dyn Engine> {
    unsafe { b2SetLogFcn(Some(ignore_log)) };
    let mut def = unsafe { b2DefaultWorldDef() };
    def.gravity = vector(vec2(0.0, -scene.gravity));
    def.enableSleep = scene.can_sleep;
    def.workerCount = rayon::current_num_threads() as i32;
    let plans = || scene.bodies.iter();
    let mut engine = Box2d {
        world: unsafe { b2CreateWorld(&def) },
        saved: Vec::new(),
        defs: plans().map(Defs::new).collect(),
        bodies: vec![None; scene.bodies.len()],
        shapes: plans()
            .map(|plan| Vec::with_capacity(plan.parts.len()))
            .collect(),
    };
    for (body, _) in plans().enumerate().filter(|(_, plan)| !plan.is_late) {
        engine.add(body);
    }
    for &Rod { a, b, length } in &scene.rods {
        let mut def = unsafe { b2DefaultDistanceJointDef() };
        def.base.bodyIdA = engine.id(a);
        def.base.bodyIdB = engine.id(b);
        def.length = length;
        unsafe { b2CreateDistanceJoint(engine.world, &def) };
    }
    for joint in &scene.joints {
        engine.join(joint, &scene.bodies);
    }
    // It never improves the static tree unless it is told to.
    unsafe { b2World_RebuildStaticTree(engine.world) };
    Box::new(engine)
}

impl Defs {
    fn new(plan: &Plan) -> Self {
        let mut body = unsafe { b2DefaultBodyDef() };
        body.type_ = match plan.kind {
            BodyKind::Static => b2BodyType_b2_staticBody,
            BodyKind::Kinematic => b2BodyType_b2_kinematicBody,
            _ => b2BodyType_b2_dynamicBody,
        };
        body.position = vector(plan.position);
        body.rotation = rotation(plan.angle);
        body.linearVelocity = vector(plan.velocity);
        body.angularVelocity = plan.angular_velocity;
        body.gravityScale = plan.gravity_scale;
        body.isBullet = plan.is_bullet;

        let mut shape = unsafe { b2DefaultShapeDef() };
        shape.density = plan.density;
        shape.material.friction = plan.friction;
        shape.material.restitution = plan.restitution;
        // Static shapes are all there from the start, so the bodies that move will find them.
        shape.invokeContactCreation = false;
        if plan.is_ghost {
            shape.filter.categoryBits = GHOST.bits().into();
            shape.filter.maskBits = !shape.filter.categoryBits;
        }
        let parts = plan.parts.iter().copied().map(Geometry::new).collect();
        Self { body, shape, parts }
    }
}

impl Geometry {
    fn new(part: Part) -> Self {
        let points = |points: Vec<Vec2>| Vec::from_iter(points.into_iter().map(vector));
        match part {
            Part::Circle(radius) => Self::Circle(b2Circle {
                center: vector(Vec2::ZERO),
                radius,
            }),
            Part::Rect(at, half) => Self::Polygon(unsafe {
                b2MakeOffsetBox(half.x, half.y, vector(at), rotation(Angle::ZERO))
            }),
            Part::Segment(a, b) => Self::Segment(b2Segment {
                point1: vector(a),
                point2: vector(b),
            }),
            Part::Capsule {
                half_length,
                radius,
            } => Self::Capsule(b2Capsule {
                center1: vector(Vec2::NEG_X * half_length),
                center2: vector(Vec2::X * half_length),
                radius,
            }),
            Part::Polygon(polygon) => {
                let points = points(polygon.points());
                let hull = unsafe { b2ComputeHull(points.as_ptr(), points.len() as i32) };
                assert_eq!(hull.count as usize, points.len());
                Self::Polygon(unsafe { b2MakePolygon(&hull, 0.0) })
            }
            Part::Ring(ring) => Self::Chain {
                points: points(ring.points()),
                is_loop: true,
            },
            Part::Hills(hills) => Self::Chain {
                points: points(hills.points()),
                is_loop: false,
            },
        }
    }

    fn attach(&self, body: b2BodyId, def: &b2ShapeDef) -> Option<b2ShapeId> {
        unsafe {
            match self {
                Self::Circle(circle) => Some(b2CreateCircleShape(body, def, circle)),
                Self::Capsule(capsule) => Some(b2CreateCapsuleShape(body, def, capsule)),
                Self::Segment(segment) => Some(b2CreateSegmentShape(body, def, segment)),
                Self::Polygon(polygon) => Some(b2CreatePolygonShape(body, def, polygon)),
                Self::Chain { points, is_loop } => {
                    let mut chain = b2DefaultChainDef();
                    chain.points = points.as_ptr();
                    chain.count = points.len() as i32;
                    chain.materials = &def.material;
                    chain.isLoop = *is_loop;
                    b2CreateChain(body, &chain);
                    None
                }
            }
        }
    }
}

impl Box2d {
    fn add(&mut self, body: usize) {
        let defs = &mut self.defs[body];
        let id = unsafe { b2CreateBody(self.world, &defs.body) };
        for (index, part) in defs.parts.iter().enumerate() {
            // An update walks all the body's shapes, so only the last asks for one.
            defs.shape.updateBodyMass = index + 1 == defs.parts.len();
            self.shapes[body].push(part.attach(id, &defs.shape));
        }
        self.bodies[body] = Some(id);
    }

    fn join(&mut self, joint: &Joint, plans: &[Plan]) {
        let [on_a, on_b] = joint.frames(plans).map(|frame| {
            let Vec2 { x: c, y: s } = frame.rotation.x_axis();
            b2Transform {
                p: vector(frame.position),
                q: b2Rot { c, s },
            }
        });
        let placed = |base| b2JointDef {
            bodyIdA: self.id(joint.a),
            bodyIdB: self.id(joint.b),
            localFrameA: on_a,
            localFrameB: on_b,
            ..base
        };
        let (speed, max_torque) = joint
            .motor
            .map_or((0.0, 0.0), |it| (it.speed, it.max_torque));
        match joint.freedom {
            Freedom::Hinge(limits) => {
                let mut def = unsafe { b2DefaultRevoluteJointDef() };
                def.base = placed(def.base);
                def.enableLimit = limits.is_some();
                [def.lowerAngle, def.upperAngle] =
                    limits.map_or([0.0; 2], |it| it.map(Angle::to_radians));
                def.enableMotor = joint.motor.is_some();
                (def.motorSpeed, def.maxMotorTorque) = (speed, max_torque);
                unsafe { b2CreateRevoluteJoint(self.world, &def) };
            }
            Freedom::Wheel(suspension) => {
                let mut def = unsafe { b2DefaultWheelJointDef() };
                def.base = placed(def.base);
                def.enableSpring = true;
                (def.hertz, def.dampingRatio) = (suspension.hertz, suspension.damping_ratio);
                def.enableLimit = true;
                (def.lowerTranslation, def.upperTranslation) =
                    (-suspension.travel, suspension.travel);
                def.enableMotor = joint.motor.is_some();
                (def.motorSpeed, def.maxMotorTorque) = (speed, max_torque);
                unsafe { b2CreateWheelJoint(self.world, &def) };
            }
        }
    }

    fn id(&self, body: usize) -> b2BodyId {
        self.bodies[body].expect("the body has been added")
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.world) }
    }
}

impl Engine for Box2d {
    fn step(&mut self) {
        unsafe { b2World_Step(self.world, DT, 4) }
    }

    fn pose(&self, body: usize) -> Pose {
        let at = unsafe { b2Body_GetTransform(self.id(body)) };
        Pose::new(
            vec2(at.p.x, at.p.y),
            Rotation::towards(vec2(at.q.c, at.q.s)),
        )
    }

    fn velocity(&self, body: usize) -> Vec2 {
        let velocity = unsafe { b2Body_GetLinearVelocity(self.id(body)) };
        vec2(velocity.x, velocity.y)
    }

    fn angular_velocity(&self, body: usize) -> f32 {
        unsafe { b2Body_GetAngularVelocity(self.id(body)) }
    }

    fn is_asleep(&self, body: usize) -> bool {
        unsafe { !b2Body_IsAwake(self.id(body)) }
    }

    fn body_count(&self) -> usize {
        unsafe { b2World_GetCounters(self.world) }.bodyCount as usize
    }

    fn edit(&mut self, edit: Edit) {
        match edit {
            Edit::Add(body) => self.add(body),
            Edit::Remove(body) => unsafe { b2DestroyBody(self.id(body)) },
            Edit::Detach { body, part } => {
                let shape = self.shapes[body][part].expect("a convex part");
                // The body is static, so it has no mass to update.
                unsafe { b2DestroyShape(shape, false) }
            }
        }
    }

    /// The first call finds the size; later ones write once into the same buffer.
    fn save(&mut self) {
        let write = |buffer: &mut Vec<u8>| unsafe {
            b2World_Snapshot(self.world, buffer.as_mut_ptr(), buffer.len() as i32)
        } as usize;
        let size = write(&mut self.saved);
        let was_too_small = size > self.saved.len();
        self.saved.resize(size, 0);
        if was_too_small {
            write(&mut self.saved);
        }
    }

    fn restore(&mut self) {
        assert!(unsafe {
            b2World_Restore(self.world, self.saved.as_ptr(), self.saved.len() as i32)
        });
    }
}
