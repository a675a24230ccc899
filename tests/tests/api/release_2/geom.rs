use k14_geom::*;
use mint::{ColumnMatrix2, ColumnMatrix2x3, IntoMint};

use super::{block, corners, disc, near_point, slab};
use crate::{Tested, hold, near};

const DOWN: Ray = Ray::new(vec2(0.5, 8.0), vec2(0.5, 0.0));

type NeighbourSearch = fn(Aabb, &mut dyn FnMut(&'static Shape, Pose));

/// A square of side 4 with a hole of side 2.
fn frame() -> Region {
    let hole = corners(1.0, 1.0, 3.0, 3.0);
    Region::new(&corners(0.0, 0.0, 4.0, 4.0), &[&hole]).unwrap()
}

#[test]
fn traits() {
    hold!(copied: InitialContact, ObstacleHit, PartManifold, Placed<'static>, FillRule, Join, Polygon<'static>, RingFault);
    hold!(copied: Tile<'static, NeighbourSearch>);
    hold!(cloned: Slide, Region);
    hold!(compared: ObstacleHit, Slide, PartManifold, Join, Region, RingFault);
    hold!(hashed: InitialContact, FillRule);
    hold!(defaulted: InitialContact, Region);
    hold!(stored: Region);
}

#[test]
fn values_from_their_parts() -> Tested {
    const ID: ContactId = ContactId::from_bits(7);
    const BITS: u32 = ID.to_bits();
    assert_eq!(BITS, 7);
    let (shape, neighbours) = (block(), [Some(-Vec2::X), None]);
    assert_eq!(Shape::from_parts(shape.points(), 0.0)?, shape);
    assert_eq!(Rotation::from_x_axis(Vec2::X)?, Rotation::IDENTITY);
    let link: Link = Link::from_parts([Vec2::ZERO, Vec2::X], neighbours)?;
    assert_eq!(link.neighbours(), neighbours);
    Ok(())
}

#[test]
fn mint_matrices() -> Tested {
    let pose = Pose::new(vec2(2.0, 3.0), Rotation::towards(Vec2::Y));
    let turn: <Rotation as IntoMint>::MintType = ColumnMatrix2::<f32>::from(pose.rotation);
    let whole: <Pose as IntoMint>::MintType = ColumnMatrix2x3::<f32>::from(pose);
    assert_eq!((turn.x.y, whole.z.x), (1.0, 2.0));
    let back: (Result<Rotation, Error>, Result<Pose, Error>) = (turn.try_into(), whole.try_into());
    assert_eq!((back.0?, back.1?), (pose.rotation, pose));
    assert_eq!(Vec2::from(mint::Vector2::from(Vec2::X)), Vec2::X);
    Ok(())
}

#[test]
fn regions() -> Tested {
    let region = frame();
    assert!(Region::EMPTY.is_empty() && region.bounds().max == Vec2::splat(4.0));
    assert_eq!(
        (region.area(), region.centroid()),
        (12.0, Some(Vec2::splat(2.0)))
    );
    assert!(near(region.inertia(), 40.0) && !region.contains(Vec2::splat(2.0)));
    let points: &[Vec2] = region.points();
    let edges: Vec<Segment> = region.segments().clone().collect();
    let links: Vec<Link> = region.links().collect();
    assert_eq!([points.len(), edges.len(), links.len()], [8; 3]);
    assert_eq!(
        (
            region.rings().clone().len(),
            region.polygons().clone().len()
        ),
        (2, 1)
    );

    let polygon: Polygon<'_> = region.polygons().next().unwrap();
    let rim: &[Vec2] = polygon.rim();
    assert!(region.rings().eq([rim].into_iter().chain(polygon.holes())));
    assert_eq!(
        (polygon.holes().clone().len(), polygon.rings().clone().len()),
        (1, 2)
    );
    assert!(near(polygon.area(), 12.0));
    for made in [
        Region::from_polygons([polygon.rings()]),
        Region::from_rings(region.rings().map(<[Vec2]>::to_vec)),
        Region::repair_polygons([polygon.rings()]),
        Region::repair_rings(region.rings(), FillRule::EvenOdd),
        Region::repair_rings(region.rings(), FillRule::NonZero),
        region.transformed(Pose::at(9.0, 0.0)),
        region.simplified(0.01),
    ] {
        assert_eq!(made?.area(), 12.0);
    }
    let solid = slab(-0.5, -0.5, 0.5, 0.5);
    assert_eq!(Region::from(&solid), Region::from(solid));
    assert_eq!(
        Region::from_shape(&block(), Pose::IDENTITY, 0.01)?.area(),
        1.0
    );

    let (triangles, pieces): (Vec<[usize; 3]>, Vec<Shape>) =
        (region.triangulate(), region.convex_pieces());
    assert!(triangles.len() == 8 && pieces.len() >= 4);
    let nearest: Projection = region.project(vec2(2.0, 9.0)).unwrap();
    let hit: Hit = region.raycast(DOWN).unwrap();
    assert_eq!((nearest.point, hit.fraction), (vec2(2.0, 4.0), 0.5));
    assert_eq!(region.bounds().raycast(DOWN), Some(hit));
    Ok(())
}

#[test]
fn booleans() -> Tested {
    let [a, b] = [0.0, 1.0].map(|x| Region::from(slab(x, 0.0, x + 2.0, 2.0)));
    let results: [Region; 5] = [
        a.union(&b),
        Region::union_of([&a, &b]),
        a.intersection(&b),
        a.difference(&b),
        a.xor(&b),
    ];
    assert_eq!(results.map(|it| it.area()), [6.0, 6.0, 2.0, 2.0, 4.0]);
    for (join, area) in [
        (Join::Round { tolerance: 0.001 }, 15.14),
        (Join::Mitre { limit: 2.0 }, 16.0),
        (Join::MITRE, 16.0),
        (Join::Bevel, 14.0),
    ] {
        assert!(near(a.offset(1.0, join)?.area(), area));
    }
    Ok(())
}

#[test]
fn faulty_rings() {
    let square = corners(0.0, 0.0, 4.0, 4.0);
    let fault_of = |hole: &[Vec2]| -> RingFault {
        match Region::new(&square, &[hole]) {
            Err(Error::BadRing {
                ring: 1_usize,
                fault,
                ..
            }) => fault,
            other => panic!("{other:?}"),
        }
    };
    let fault = fault_of(&[Vec2::ONE, Vec2::NAN, Vec2::X]);
    assert!(matches!(
        fault,
        RingFault::BadPoint {
            index: 1_usize,
            point: Vec2 { .. },
            ..
        }
    ));
    assert!(matches!(
        fault_of(&[Vec2::ONE]),
        RingFault::TooFewPoints { found: 1_usize, .. }
    ));
    assert_eq!(
        fault_of(&[1.0, 2.0, 3.0].map(Vec2::splat)),
        RingFault::Collinear
    );
    let [a, b, c, d] = corners(1.0, 1.0, 3.0, 3.0);
    assert!(matches!(
        fault_of(&[a, c, b, d]),
        RingFault::MeetsItself(Crossing { .. })
    ));
    assert!(matches!(
        fault_of(&corners(1.0, 1.0, 5.0, 3.0)),
        RingFault::Crosses {
            other: 0_usize,
            point: Vec2 { x: 4.0, .. },
            edges: [_, 1_usize],
            ..
        }
    ));
    assert!(matches!(
        fault_of(&corners(1.0, 1.0, 4.0, 3.0)),
        RingFault::SharesEdge {
            other: 0_usize,
            point: Vec2 { x: 4.0, .. },
            edges: [_, 1_usize],
            ..
        }
    ));
    let fault = fault_of(&corners(5.0, 5.0, 6.0, 6.0));
    assert!(matches!(fault, RingFault::OutsideRim { rim: 0_usize, .. }));
    assert!(!fault.to_string().is_empty());
    assert!(matches!(
        Region::from_polygons([[square], [[a, b, c, d]]]),
        Err(Error::BadRing {
            fault: RingFault::Inside { other: 0_usize, .. },
            ..
        })
    ));
    assert_eq!(
        Region::repair_rings([[a, b]], FillRule::EvenOdd),
        Err(Error::NoArea)
    );
}

#[test]
fn placed_geometry() -> Tested {
    let (ball, outline, region) = (disc(), slab(0.0, 0.0, 4.0, 4.0), frame());
    let chain = Chain::new(&[vec2(-4.0, 4.0), vec2(4.0, 4.0)])?;
    let above: Placed<'_> = ball.at(vec2(0.5, 6.5));
    assert!(above.pose() == Pose::at(0.5, 6.5) && above.bounds().max.y == 7.0);
    assert!(above.contains(vec2(0.5, 6.5)) && Placed::from(&ball).overlaps(&outline));
    let projections: [Option<Projection>; 2] = [
        chain.project(vec2(1.0, 9.0)),
        outline.project(vec2(1.0, 9.0)),
    ];
    assert_eq!(projections.map(|it| it.unwrap().point), [vec2(1.0, 4.0); 2]);

    for ground in [
        chain.at(Pose::IDENTITY),
        outline.at(Vec2::ZERO),
        region.at(Vec2::ZERO),
        region.boundary(),
        Placed::from(&chain),
        Placed::from(&outline),
        Placed::from(&region),
    ] {
        let ClosestPoints { b, .. } = above.closest_points(ground).unwrap();
        assert!(near_point(b, 0.5, 4.0) && near(above.distance(ground), 2.0));
        assert!(near_point(
            ground.project(vec2(0.5, 9.0)).unwrap().point,
            0.5,
            4.0
        ));
        let fall = vec2(0.0, -4.0);
        let hits: [Option<Hit>; 3] = [
            ground.raycast(DOWN),
            above.cast(fall, ground),
            ground.time_of_impact(&ball, Motion::new(above.pose()).translation(fall)),
        ];
        assert!(hits.iter().all(|hit| near(hit.unwrap().fraction, 0.5)));
        let contacts: Vec<PartManifold> = above.at(vec2(2.0, 4.5)).contacts(ground, 0.1);
        let PartManifold {
            parts, manifold, ..
        } = contacts[0];
        let parts: [usize; 2] = parts;
        assert!(parts[0] == 0 && near_point(manifold.swapped().normal(), 0.0, 1.0));
    }
    Ok(())
}

#[test]
fn moving_among_obstacles() -> Tested {
    let (ball, floor) = (disc(), slab(-9.0, -1.0, 9.0, 0.0));
    let obstacles = [ball.at(vec2(0.5, 8.0)), floor.at(Vec2::ZERO)];
    let first = |initial| raycast_among(DOWN, &obstacles, initial).unwrap().obstacle;
    assert_eq!(
        [InitialContact::Hit, InitialContact::Ignore].map(first),
        [0_usize, 1]
    );
    let (from, fall) = (vec2(3.0, 2.5), vec2(2.0, -4.0));
    let ObstacleHit { edge, hit, .. } = cast_among(
        ball.at(from),
        fall,
        &obstacles,
        InitialContact::HitIfApproaching,
    )
    .unwrap();
    assert!(edge == Some(2_usize) && near(hit.fraction, 0.5));

    let slide: Slide = move_and_slide(&ball, Pose::from(from), fall, &obstacles, 0.01)?;
    assert!(near_point(slide.clip(fall), 2.0, 0.0));
    let Slide {
        pose,
        hits,
        is_stuck,
        ..
    } = slide;
    let hits: Vec<ObstacleHit> = hits;
    assert!(near_point(pose.position, 5.0, 0.5) && hits[0].obstacle == 1 && !is_stuck);
    Ok(())
}

#[test]
fn tiles() {
    let (tile, ball, over) = (block(), disc(), Pose::at(0.0, 0.99));
    let plain = manifold(&tile, Pose::IDENTITY, &ball, over, 0.1).unwrap();
    let tile = Tile::new(&tile, Pose::IDENTITY, 0.01, |_: Aabb, visit| {
        visit(&tile, Pose::at(1.0, 0.0))
    });
    let smooth: Manifold = tile.smooth(plain, &ball, over, 0.1).unwrap();
    assert!(near_point(smooth.normal(), 0.0, 1.0));
}

#[test]
fn sight() -> Tested {
    let (region, ball) = (frame(), disc());
    let cone = Cone::new(Vec2::splat(2.0), Angle::ZERO, Angle::FULL_TURN, 9.0)?;
    let walls = [region.boundary()];
    let views: [Vec<Vec2>; 2] = [
        region.visibility_polygon(&cone, 0.01)?,
        visibility_among(&cone, &walls, 0.01)?,
    ];
    for view in views {
        assert!(near(Region::new(&view, &[])?.area(), 4.0));
    }
    let seen: Option<Sighting> = cone.sees_past(ball.at(vec2(7.0, 2.0)), &[]);
    assert!(seen.is_some() && cone.sees_past(ball.at(vec2(7.0, 2.0)), &walls).is_none());
    Ok(())
}
