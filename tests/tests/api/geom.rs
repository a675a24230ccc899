use k14_geom::*;

use crate::{Tested, hold, near};

const SQUARE: [Vec2; 4] = [
    vec2(0.0, 0.0),
    vec2(2.0, 0.0),
    vec2(2.0, 2.0),
    vec2(0.0, 2.0),
];
const DOWN: Ray = Ray::new(vec2(1.0, 4.0), vec2(1.0, 0.0));

#[test]
fn traits() {
    hold!(copied: Aabb, Angle, Rotation, Cone, Sighting, Error, Winding, Crossing, Motion, Manifold, ContactPoint);
    hold!(copied: ContactId, ClosestPoints, Penetration, Projection, Pose, Ray, Hit, Segment, Wrap);
    hold!(cloned: Shape, Link, Chain, Outline);
    hold!(compared: Aabb, Angle, Rotation, Cone, Sighting, Crossing, Motion, Manifold, ContactPoint, ClosestPoints);
    hold!(compared: Penetration, Projection, Pose, Ray, Hit, Segment, Wrap, Shape, Link, Chain, Outline);
    hold!(hashed: Winding, ContactId);
    hold!(defaulted: Aabb, Angle, Rotation, Motion, ContactPoint, ContactId, Pose, Ray, Segment, Wrap);
    hold!(stored: Aabb, Angle, Rotation, Cone, Pose, Ray, Segment, Wrap, Shape, Chain, Outline);
    hold!(error: Error);
}

#[test]
fn angles_and_poses() {
    const QUARTER: Angle = Angle::degrees(90.0);
    let mut angle = -(Angle::ZERO - Angle::radians(QUARTER.to_radians())) + Angle::FULL_TURN * 0.5;
    angle += Angle::of(Vec2::X);
    assert!(angle > QUARTER && near(angle.normalized().to_degrees(), -90.0));
    assert!(near(QUARTER.sin_cos().0, 1.0) && near(QUARTER.direction().y, 1.0));

    let turn = Rotation::towards(Vec2::Y);
    assert!(
        turn * turn.inverse() == Rotation::IDENTITY
            && near(Rotation::from(QUARTER).angle().to_degrees(), 90.0)
    );
    assert_eq!(
        [turn.x_axis(), turn.y_axis()],
        [turn.apply(Vec2::X), -Vec2::X]
    );

    let pose = Pose::new(Vec2::X, turn).translated(Vec2::Y);
    assert!(
        pose == Pose {
            position: Vec2::ONE,
            rotation: turn
        } && pose.is_finite()
    );
    assert_eq!(
        [pose.to_world(Vec2::X), pose.to_local(vec2(1.0, 2.0))],
        [vec2(1.0, 2.0), Vec2::X]
    );
    assert_eq!(
        [pose * pose.inverse(), pose.relative_to(pose)],
        [Pose::IDENTITY; 2]
    );
    assert_eq!(
        [Pose::from(Vec2::ONE), Pose::new(Vec2::ONE, Angle::ZERO)],
        [Pose::at(1.0, 1.0); 2]
    );
}

#[test]
fn plain_values() -> Tested {
    let unit = Aabb {
        min: Vec2::ZERO,
        max: Vec2::ONE,
    };
    assert_eq!(
        [
            Aabb::new(unit.min, unit.max),
            Aabb::of_points([unit.max, unit.min]),
            Aabb::EMPTY.union(unit)
        ],
        [unit; 3]
    );
    assert_eq!(Aabb::around(unit.center(), unit.size()), unit.inflated(0.5));
    assert!(
        unit.is_valid()
            && unit.overlaps(unit.translated(Vec2::X))
            && unit.contains(Vec2::X)
            && unit.encloses(unit)
    );

    let top = Segment {
        a: SQUARE[2],
        b: SQUARE[3],
    };
    assert_eq!(
        [
            top.nearest(DOWN.from),
            Ray {
                from: DOWN.from,
                to: DOWN.to
            }
            .at(0.5)
        ],
        [vec2(1.0, 2.0); 2]
    );
    assert_eq!(
        top.intersection(Segment::new(DOWN.from, DOWN.to)),
        Some(vec2(1.0, 2.0))
    );
    let Hit {
        fraction,
        point,
        normal,
        started_inside,
        ..
    } = top.raycast(DOWN).unwrap();
    assert_eq!(
        (fraction, point, normal, started_inside),
        (0.5, vec2(1.0, 2.0), Vec2::Y, false)
    );

    let (wrap, far) = (Wrap::new(0.0, 10.0)?, vec2(9.0, 0.0));
    assert_eq!(
        (wrap.start(), wrap.period(), Wrap::NONE.period()),
        (0.0, Some(10.0), None)
    );
    assert_eq!(
        [
            wrap.normalize(-Vec2::X),
            wrap.shift(far, Vec2::ZERO),
            wrap.offset(far, Vec2::ZERO)
        ],
        [far, Vec2::X * 10.0, Vec2::X]
    );
    assert_eq!((lesser(1.0, 2.0), greater(1.0, 2.0)), (1.0, 2.0));
    Ok(())
}

#[test]
fn shapes() -> Tested {
    let square = Shape::polygon(&SQUARE)?;
    assert_eq!(
        [
            Shape::hull(&SQUARE)?.area(),
            Shape::rect(Vec2::ONE)?
                .transformed(Pose::at(1.0, 1.0))?
                .area()
        ],
        [4.0; 2]
    );
    assert_eq!(
        Shape::segment(Vec2::ZERO, Vec2::X)?.rounded(0.5)?,
        Shape::capsule(Vec2::ZERO, Vec2::X, 0.5)?
    );
    assert_eq!(
        (
            square.points().len(),
            Shape::circle(2.0)?.radius(),
            square.centroid()
        ),
        (4, 2.0, Vec2::ONE)
    );
    assert!(near(square.inertia(), 8.0 / 3.0) && square.bounds(Pose::IDENTITY).max == SQUARE[2]);
    assert!(
        square.contains(Pose::IDENTITY, Vec2::ONE)
            && square.raycast(Pose::IDENTITY, DOWN).is_some()
    );
    let Projection {
        point,
        normal,
        distance,
        ..
    } = square.project(Pose::IDENTITY, DOWN.from);
    assert_eq!((point, normal, distance), (vec2(1.0, 2.0), Vec2::Y, 2.0));
    Ok(())
}

#[test]
fn pairs() -> Tested {
    let (ball, here, close, far) = (
        &Shape::circle(1.0)?,
        Pose::IDENTITY,
        Pose::at(1.5, 0.0),
        Pose::at(4.0, 0.0),
    );
    assert!(overlap(ball, here, ball, close) && distance(ball, here, ball, far) == 2.0);
    let ClosestPoints { a, b, distance, .. } = closest_points(ball, here, ball, far).unwrap();
    assert_eq!((a.x, b.x, distance), (1.0, 3.0, 2.0));
    let Penetration { normal, depth, .. } = penetration(ball, here, ball, close).unwrap();
    assert_eq!((normal, depth), (Vec2::X, 0.5));

    let contact: Manifold = manifold(ball, here, ball, close, 0.1).unwrap();
    let ContactPoint {
        point,
        separation,
        id,
        ..
    } = contact.points()[0];
    assert_eq!(
        (contact.normal(), contact.separation(), point.x),
        (Vec2::X, separation, 0.75)
    );
    assert_eq!(
        id,
        manifold(ball, here, ball, close, 0.0).unwrap().points()[0].id
    );

    let motion = Motion::new(here)
        .translation(far.position)
        .turn(Angle::degrees(90.0))
        .pivot(Vec2::ZERO);
    let hits = [
        shape_cast(ball, here, far.position, ball, far),
        time_of_impact(ball, motion, ball, Motion::new(far)),
    ];
    assert!(
        hits.iter().all(|hit| near(hit.unwrap().fraction, 0.5))
            && motion.at(1.0).position == far.position
    );
    Ok(())
}

#[test]
fn outlines() -> Tested {
    assert_eq!(
        (convex_hull(&SQUARE)?.len(), winding(&SQUARE)),
        (4, Some(Winding::Anticlockwise))
    );
    assert!(matches!(
        winding(&[Vec2::ZERO, Vec2::Y, Vec2::X]).unwrap(),
        Winding::Clockwise
    ));
    let (outline, chain) = (
        Outline::new(&SQUARE)?.simplified(0.1)?,
        Chain::closed(&SQUARE)?.simplified(0.1)?,
    );
    assert_eq!(
        (outline.points(), outline.bounds(), outline.raycast(DOWN)),
        (chain.points(), chain.bounds(), chain.raycast(DOWN))
    );
    assert!(
        outline.boundary().is_closed()
            && outline.contains(outline.centroid())
            && near(outline.inertia(), 8.0 / 3.0)
    );
    let (triangles, pieces): (Vec<[usize; 3]>, Vec<Shape>) =
        (outline.triangulate(), outline.convex_pieces());
    assert_eq!(
        (
            outline.area(),
            triangles.len(),
            pieces.len(),
            chain.segments().clone().count()
        ),
        (4.0, 2, 1, 4)
    );

    let floor: Link = chain.links().next().unwrap();
    assert_eq!(floor.shape().points(), &SQUARE[..2]);
    assert!(
        floor
            .manifold(
                Pose::IDENTITY,
                &Shape::circle(0.5)?,
                Pose::at(1.0, -0.4),
                0.0
            )
            .is_some()
    );
    let Crossing { point, edges, .. } = Chain::new(&[0, 2, 1, 3].map(|i| SQUARE[i]))?
        .self_intersection()
        .unwrap();
    assert_eq!((point, edges), (Vec2::ONE, [0, 2]));
    Ok(())
}

#[test]
fn sight() -> Tested {
    let cone = Cone::new(Vec2::ZERO, Angle::ZERO, Angle::degrees(90.0), 5.0)?;
    assert_eq!(
        (cone.apex(), cone.facing(), cone.fov(), cone.range()),
        (Vec2::ZERO, Angle::ZERO, Angle::degrees(90.0), 5.0)
    );
    assert!(cone.contains(Vec2::X) && cone.bounds().contains(Vec2::X));
    let Sighting {
        point, distance, ..
    } = cone.sees(&Shape::circle(1.0)?, Pose::at(3.0, 0.0)).unwrap();
    assert!(near(point.x, 2.0) && near(distance, 2.0));
    let lit: Vec<Vec2> = visibility_polygon(
        &cone,
        &[Segment::new(vec2(1.0, -9.0), vec2(1.0, 9.0))],
        0.01,
    )?;
    assert!(near(Outline::new(&lit)?.area(), 1.0));
    Ok(())
}

#[test]
fn errors() {
    let far = Vec2::splat(2.0 * MAX_COORDINATE);
    assert!(
        matches!(Shape::segment(Vec2::ZERO, far), Err(Error::BadPoint { index: 1, point, .. }) if point == far)
    );
    assert!(matches!(
        Shape::circle(-1.0),
        Err(Error::BadNumber {
            name: "radius",
            value: -1.0,
            expected: _,
            ..
        })
    ));
    assert!(matches!(
        Outline::new(&SQUARE[..2]),
        Err(Error::TooFewPoints {
            found: 2,
            needed: 3,
            ..
        })
    ));
    assert_eq!(
        convex_hull(&[Vec2::ZERO, Vec2::X, -Vec2::X]),
        Err(Error::Collinear)
    );
    let dented = [SQUARE[0], SQUARE[1], Vec2::splat(0.5), SQUARE[3]];
    assert!(
        matches!(Shape::polygon(&dented), Err(Error::NotConvex { index: 2, point, .. }) if point == dented[2])
    );
    assert!(matches!(
        Outline::new(&[0, 2, 1, 3].map(|i| SQUARE[i])),
        Err(Error::SelfIntersection(Crossing { .. }))
    ));
}

#[test]
fn what_serde_stored_still_reads() -> Tested {
    type All = (
        Aabb,
        Angle,
        Pose,
        Ray,
        Segment,
        Wrap,
        Shape,
        Chain,
        Outline,
        Cone,
    );
    let text = r#"[{"min":[0,0],"max":[2,2]}, {"radians":1}, {"position":[1,1],"rotation":{"cos":1,"sin":0}},
        {"from":[1,4],"to":[1,0]}, {"a":[0,0],"b":[2,0]}, {"start_and_period":[0,10]}, {"points":[[0,0]],"radius":2},
        {"points":[[0,0],[2,0],[2,2],[0,2]],"closed":false}, {"points":[[0,0],[2,0],[2,2],[0,2]]},
        {"apex":[0,0],"facing":{"radians":0},"fov":{"radians":1},"range":5}]"#;
    let expected: All = (
        Aabb::of_points(SQUARE),
        Angle::radians(1.0),
        Pose::at(1.0, 1.0),
        DOWN,
        Segment::new(SQUARE[0], SQUARE[1]),
        Wrap::new(0.0, 10.0)?,
        Shape::circle(2.0)?,
        Chain::new(&SQUARE)?,
        Outline::new(&SQUARE)?,
        Cone::new(Vec2::ZERO, Angle::ZERO, Angle::radians(1.0), 5.0)?,
    );
    assert_eq!(serde_json::from_str::<All>(text)?, expected);
    Ok(())
}
