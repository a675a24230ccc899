use k14_physics::geom::{Aabb, Angle, Chain, Cone, Outline, Pose, Ray, Shape, Wrap};
use k14_physics::*;

use crate::{Tested, hold, near};

const RED: Categories = Categories::from_bits(2);

fn unit_box(x: f32) -> Aabb {
    Aabb::around(vec2(x, 0.0), Vec2::splat(0.5))
}

fn add_ball(world: &mut Simulation, def: BodyDef) -> Result<(BodyId, ColliderId), Error> {
    let body = world.add_body(def)?;
    Ok((
        body,
        world.add_collider(
            body,
            ColliderDef::new(Shape::circle(0.5).unwrap()).user_data(7),
        )?,
    ))
}

#[test]
fn traits() {
    hold!(copied: BodyId, BodyKind, BodyDef, Body, BoxDef, BoxHit, BoxId, BoxOverlap, ColliderId, Error, Event, Party, Touch);
    hold!(copied: Categories, QueryFilter, Joint, JointDef, JointId, Settings, CastHit, Sighting);
    hold!(cloned: Bvh, Pairs, Collider, ColliderDef, Simulation);
    hold!(compared: BodyDef, BoxDef, BoxHit, BoxOverlap, Event, Touch, QueryFilter, JointDef, Settings, CastHit, Sighting);
    hold!(equated: Party);
    hold!(hashed: BodyId, BodyKind, BoxId, ColliderId, Categories, JointId);
    hold!(ordered: BodyId, BoxId, ColliderId, JointId);
    hold!(defaulted: Bvh, Pairs);
    hold!(error: Error);
}

#[test]
fn categories() {
    assert_eq!(
        [
            (RED | Categories::DEFAULT).bits(),
            (RED & Categories::ALL).bits()
        ],
        [3, 2]
    );
    assert!(RED.matches(!Categories::NONE) && QueryFilter::from(RED) == QueryFilter::new(RED));
}

#[test]
fn the_tree() -> Tested {
    let (mut tree, mut pairs) = (Bvh::wrapping(Wrap::new(0.0, 10.0)?), Pairs::new());
    let ids: Vec<BoxId> =
        tree.extend([BoxDef::new(unit_box(2.0), 0), BoxDef::new(unit_box(4.0), 1)])?;
    let red = tree.insert(BoxDef::new(unit_box(6.0), 2).categories(RED))?;
    tree.move_all(|tag: u32| unit_box(1.0 + 2.0 * tag as f32))?;
    tree.all_pairs(&mut pairs);
    assert!(
        pairs.is_empty()
            && Bvh::new().is_empty()
            && tree.len() == 3
            && tree.get(red) == Some(unit_box(5.0))
    );
    tree.move_to(ids[1], unit_box(4.5))?;
    tree.moved_pairs(&mut pairs);
    assert_eq!((pairs.len(), pairs.iter().next()), (1, Some([1, 2])));

    let mut found = Vec::new();
    tree.query(unit_box(15.0), RED, |BoxOverlap { tag, shift, .. }| {
        found.push((tag, shift.x))
    });
    tree.query_point(Vec2::X, Categories::ALL, |overlap| {
        found.push((overlap.tag, overlap.shift.x))
    });
    assert_eq!(found, [(2, 10.0), (0, 0.0)]);
    tree.set_categories(ids[0], RED)?;
    let BoxHit {
        tag,
        shift,
        fraction,
        ..
    } = tree.raycast(Ray::new(Vec2::ZERO, Vec2::X), RED).unwrap();
    assert_eq!((tag, shift, fraction), (0, Vec2::ZERO, 0.5));
    assert_eq!(
        tree.sweep(unit_box(3.0), Vec2::X * 2.0, RED, |hit: BoxHit| Some(
            hit.fraction
        ))
        .unwrap()
        .tag,
        2
    );
    assert!(tree.hierarchy().contains(&(unit_box(5.0), 0u32)) && tree.remove(red));

    assert!(matches!(
        tree.move_to(red, unit_box(0.0)),
        Err(Error::Stale("box"))
    ));
    assert_eq!(
        tree.move_to(ids[0], Aabb::EMPTY),
        Err(Error::BadBox(Aabb::EMPTY))
    );
    let wide = tree.move_to(ids[0], unit_box(0.0).inflated(3.0));
    assert!(matches!(
        wide,
        Err(Error::TooWide {
            what: _,
            width: 7.0,
            limit: 5.0,
            ..
        })
    ));
    assert!(!Error::Full.to_string().is_empty());
    Ok(())
}

#[test]
fn bodies() -> Tested {
    let mut world = Simulation::new(Settings::new(Vec2::Y).substeps(2).sleeping(true))?;
    world.set_gravity(Vec2::ZERO)?;
    assert_eq!((world.gravity(), world.wrap()), (Vec2::ZERO, Wrap::NONE));
    let (wall, _) = add_ball(
        &mut world,
        BodyDef::new(BodyKind::Static, Pose::at(9.0, 0.0)),
    )?;
    let def = BodyDef::new(BodyKind::Dynamic, Vec2::X)
        .velocity(Vec2::Y)
        .angular_velocity(2.0)
        .mass(2.0)
        .user_data(5);
    let (id, _) = add_ball(
        &mut world,
        def.gravity_scale(0.5)
            .damping(0.0, 0.0)
            .bullet()
            .ignoring(wall),
    )?;
    let body: &Body = world.body(id).unwrap();
    assert_eq!(
        [
            body.position(),
            body.pose().position,
            body.center_of_mass(),
            -body.velocity().perp()
        ],
        [Vec2::X; 4]
    );
    assert_eq!(
        (body.kind(), body.angle(), body.angular_velocity()),
        (BodyKind::Dynamic, Angle::ZERO, 2.0)
    );
    assert!(
        body.mass() == 2.0
            && near(body.inertia(), 0.25)
            && body.user_data() == 5u64
            && !body.is_asleep()
    );

    world
        .set_pose(id, Vec2::ZERO)
        .and(world.set_velocity(id, Vec2::ZERO))
        .and(world.set_angular_velocity(id, 0.0))?;
    world
        .apply_force(id, Vec2::X)
        .and(world.apply_force_at(id, Vec2::X, Vec2::ZERO))
        .and(world.apply_torque(id, 1.0))?;
    world
        .apply_impulse(id, Vec2::Y)
        .and(world.apply_impulse_at(id, Vec2::Y, Vec2::ZERO))
        .and(world.wake(id))?;
    world.step(0.1)?;
    let body = world.body(id).unwrap();
    assert!(
        near(body.velocity().x, 0.1)
            && near(body.velocity().y, 1.0)
            && near(body.angular_velocity(), 0.4)
    );

    assert_eq!(world.set_velocity(wall, Vec2::X), Err(Error::StaticBody));
    assert!(matches!(
        world.step(-1.0),
        Err(Error::BadNumber {
            name: _,
            value: -1.0,
            expected: _,
            ..
        })
    ));
    world.set_kind(wall, BodyKind::Kinematic)?;
    let upright = world.add_body(def.fixed_rotation())?;
    assert!(world.remove_body(wall));
    assert_eq!(
        world
            .bodies()
            .map(|(id, _): (BodyId, &Body)| id)
            .collect::<Vec<_>>(),
        [id, upright]
    );
    Ok(())
}

#[test]
fn colliders_events_and_queries() -> Tested {
    let mut world = Simulation::new(Settings::new(Vec2::ZERO).wrap(Wrap::new(-20.0, 40.0)?))?;
    let ground = world.add_body(BodyDef::new(BodyKind::Static, Vec2::ZERO).user_data(3))?;
    let (floor, corner) = (
        Chain::new(&[-20, -12, -4, 4, 12, 20].map(|x| vec2(x as f32, 0.0)))?,
        [vec2(0.0, 9.0), vec2(1.0, 9.0), vec2(0.0, 10.0)],
    );
    let def = ColliderDef::chain_round_world(&floor)
        .density(1.0)
        .friction(0.5)
        .restitution(0.0);
    world.add_collider(ground, def)?;
    world.add_collider(ground, ColliderDef::chain(&Chain::new(&corner)?))?;
    let zone = world.add_collider(
        ground,
        ColliderDef::outline(&Outline::new(&corner)?)
            .sensor()
            .categories(RED)
            .mask(RED)
            .user_data(4),
    )?;
    let collider: &Collider = world.collider(zone).unwrap();
    assert_eq!(
        (
            collider.body(),
            collider.shapes().count(),
            collider.user_data()
        ),
        (ground, 1, 4u64)
    );
    assert!(
        collider.is_sensor()
            && collider.categories() == collider.mask()
            && world.colliders_of(ground).count() == 3
    );

    let (ball, skin) = add_ball(&mut world, BodyDef::new(BodyKind::Dynamic, vec2(0.0, 0.5)))?;
    world.step(0.01)?;
    let &[
        Event::Began(Touch {
            parties,
            point,
            normal,
            is_sensor: false,
            ..
        }),
    ] = world.events()
    else {
        panic!("no touch")
    };
    let Party {
        body,
        collider,
        body_data,
        collider_data,
        ..
    } = *parties.iter().find(|party| party.body == ball).unwrap();
    assert_eq!(
        (body, collider, body_data, collider_data),
        (ball, skin, 0, 7)
    );
    assert!(
        near(point.y, 0.0)
            && near(normal.y.abs(), 1.0)
            && world.touches().count() == 1
            && !world.broadphase_hierarchy().is_empty()
    );

    let (down, probe, above) = (
        Ray::new(vec2(0.0, 3.0), vec2(0.0, -1.0)),
        Shape::circle(0.5)?,
        Pose::at(0.0, 3.0),
    );
    let CastHit { party, hit, .. } = world
        .raycast(
            down,
            QueryFilter::new(Categories::ALL).skip(ball).solid_only(),
        )
        .unwrap();
    assert!(party.body_data == 3 && hit.fraction == 0.75 && !world.raycast_any(down, RED));
    assert_eq!(world.raycast_all(down, Categories::ALL).len(), 2);
    assert_eq!(
        world
            .shape_cast(&probe, above, vec2(0.0, -3.0), Categories::ALL)
            .unwrap()
            .party
            .body,
        ball
    );
    assert_eq!(
        world.overlapping(&probe, Pose::at(0.0, 9.0), RED),
        world.containing(vec2(0.2, 9.2), RED)
    );
    let Sighting {
        party,
        offset,
        distance,
        ..
    } = world.seen_in(
        &Cone::new(above.position, Angle::ZERO, Angle::FULL_TURN, 9.0)?,
        RED,
    )[0];
    assert!(party.collider == zone && near(offset.y, 6.0) && near(distance, 6.0));

    world.set_filter(skin, RED, Categories::NONE)?;
    world.step(0.01)?;
    assert!(matches!(world.events(), [Event::Ended(Touch { .. })]) && world.remove_collider(skin));
    Ok(())
}

#[test]
fn joints() -> Tested {
    let mut world = Simulation::new(Settings::new(vec2(0.0, -10.0)))?;
    let (hook, _) = add_ball(&mut world, BodyDef::new(BodyKind::Static, Vec2::ZERO))?;
    let (bob, _) = add_ball(
        &mut world,
        BodyDef::new(BodyKind::Dynamic, vec2(0.0, -3.0)).mass(1.0),
    )?;
    assert_eq!(
        world.add_joint(JointDef::rod(bob, bob, 1.0)),
        Err(Error::SameBody)
    );
    for def in [
        JointDef::rod(hook, bob, 2.0),
        JointDef::rope(hook, bob, 0.0, 2.0),
        JointDef::spring(hook, bob, 1.99, 0.5, 1.0).limits(1.0, 2.0),
    ] {
        let id: JointId = world.add_joint(def.anchors(-Vec2::Y, Vec2::ZERO))?;
        (0..10).try_for_each(|_| world.step(1.0 / 60.0))?;
        let joint: &Joint = world.joint(id).unwrap();
        assert!(
            joint.bodies() == [hook, bob]
                && joint.anchors()[0] == -Vec2::Y
                && near(joint.tension() / 10.0, 1.0)
        );
        assert!(
            world.joints().map(|(id, _)| id).eq(world.joints_of(bob)) && world.remove_joint(id)
        );
    }
    Ok(())
}
