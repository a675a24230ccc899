//! Sliding, and casts that start out touching.

use k14_geom::*;

use crate::placed::Geometry;
use crate::random::{between, for_seeds, point, pose, region, shape, spot};
use crate::{assert_near, assert_near_point, points, rectangle};

const SKIN: f32 = 0.01;

fn block() -> Shape {
    Shape::rect(Vec2::splat(0.5)).unwrap()
}

fn slide(shape: &Shape, from: Vec2, by: Vec2, obstacles: &[Placed]) -> Slide {
    move_and_slide(shape, from.into(), by, obstacles, SKIN).unwrap()
}

#[test]
fn each_choice_treats_the_floor_that_it_starts_on_in_its_own_way() {
    let (block, floor) = (block(), Shape::rect(vec2(9.0, 1.0)).unwrap());
    let ground = Outline::new(&rectangle((-9.0, -2.0), (9.0, 0.0))).unwrap();
    for floor in [
        floor.at(vec2(0.0, -1.0)),
        (&ground).into(),
        ground.boundary().into(),
    ] {
        let obstacles = [floor, block.at(vec2(3.0, 0.5))];
        for sunk in [0.0, 0.1] {
            let cast = |travel, initial| {
                let found =
                    cast_among(block.at(vec2(0.0, 0.5 - sunk)), travel, &obstacles, initial)?;
                Some((found.obstacle, found.hit.fraction, found.hit.normal))
            };
            let (along, down) = (vec2(4.0, 0.0), vec2(0.0, -1.0));
            assert_eq!(cast(along, InitialContact::Hit), Some((0, 0.0, Vec2::ZERO)));
            for initial in [InitialContact::Ignore, InitialContact::HitIfApproaching] {
                assert_eq!(cast(along, initial), Some((1, 0.5, Vec2::NEG_X)));
                assert_eq!(cast(-down, initial), None);
                assert_eq!(cast(Vec2::ZERO, initial), None);
            }
            assert_eq!(cast(down, InitialContact::Ignore), None);
            assert_eq!(
                cast(down, InitialContact::HitIfApproaching),
                Some((0, 0.0, Vec2::Y))
            );
        }
    }
}

#[test]
fn a_cast_along_a_floor_passes_its_seams() {
    let block = block();
    let square = Outline::new(block.points()).unwrap();
    for_seeds(300, |rng| {
        let frame = pose(rng, 50.0);
        let tiles: Vec<Placed> = (0..20)
            .map(|x| block.at(frame * Pose::at(x as f32, -0.5)))
            .collect();
        let line: Vec<Vec2> = (-9..80)
            .map(|x| frame.to_world(vec2(x as f32 / 4.0, 0.0)))
            .collect();
        let chain = Chain::new(&line).unwrap();
        let sunk = if rng.bool() {
            0.0
        } else {
            between(rng, 0.0, 0.2)
        };
        let start = frame * Pose::at(between(rng, 0.0, 2.0), 0.5 - sunk);
        let travel = frame.rotation.apply(vec2(15.0, 0.0));
        for floor in [&tiles[..], &[(&chain).into()]] {
            assert_eq!(
                cast_among(block.at(start), travel, floor, InitialContact::Ignore),
                None
            );
            assert_eq!(
                cast_among(
                    block.at(start),
                    travel,
                    floor,
                    InitialContact::HitIfApproaching
                ),
                None
            );
            assert_eq!(
                cast_among(square.at(start), travel, floor, InitialContact::Ignore),
                None
            );
        }
    });
}

#[test]
fn from_clear_of_everything_the_choices_agree() {
    for_seeds(2000, |rng| {
        let all = [(); 3].map(|()| Geometry::random(rng));
        let [moving, obstacles @ ..] = all.each_ref().map(|it| it.at(pose(rng, 7.0)));
        let travel = point(rng, 12.0);
        if obstacles.iter().all(|&it| moving.distance(it) > 1e-3) {
            let fraction = |initial| {
                cast_among(moving, travel, &obstacles, initial).map_or(2.0, |it| it.hit.fraction)
            };
            let each = obstacles.iter().filter_map(|&it| moving.cast(travel, it));
            let first = each.fold(2.0, |first, hit| lesser(first, hit.fraction));
            assert_eq!(fraction(InitialContact::Hit), first);
            // But for what it only grazes, which a hair to one side it would miss.
            let nudged = |side: f32| {
                let moving = moving.at(moving
                    .pose()
                    .translated(travel.perp() * (side * 1e-4 / travel.length())));
                cast_among(moving, travel, &obstacles, InitialContact::Hit)
                    .map_or(2.0, |it| it.hit.fraction)
            };
            let latest = greater(first, greater(nudged(1.0), nudged(-1.0)));
            assert!((first - 1e-3..=latest + 1e-3).contains(&fraction(InitialContact::Ignore)));
        }
    });
}

#[test]
fn a_ray_bounces_about_a_room_and_never_gets_out() {
    for_seeds(100, |rng| {
        let corners = crate::random::star(rng, Vec2::ZERO, 9.0, 30);
        let room = Region::new(&corners, &[]).unwrap();
        let (mut from, mut way) = (
            Vec2::ZERO,
            Angle::degrees(between(rng, 0.0, 360.0)).direction(),
        );
        for _ in 0..20 {
            let ray = Ray::new(from, from + way * 40.0);
            let hit = raycast_among(ray, &[room.boundary()], InitialContact::Ignore)
                .unwrap()
                .hit;
            assert!(
                hit.fraction > 0.0
                    && room.project(ray.at(0.5 * hit.fraction)).unwrap().distance < 1e-5
            );
            if room
                .points()
                .iter()
                .any(|&corner| (corner - hit.point).length() < 1e-3)
            {
                break;
            }
            (from, way) = (hit.point, way - hit.normal * (2.0 * way.dot(hit.normal)));
        }
    });
}

#[test]
fn a_walker_keeps_its_pace_over_tiles_and_stops_at_a_wall() {
    let block = block();
    let shapes = [
        block.clone(),
        Shape::circle(0.5).unwrap(),
        Shape::capsule(Vec2::ZERO, Vec2::Y, 0.5).unwrap(),
    ];
    for origin in [Vec2::ZERO, vec2(300.0, -200.0)] {
        let mut tiles: Vec<Placed> = (0..20)
            .map(|x| block.at(origin + vec2(x as f32, -0.5)))
            .collect();
        tiles.extend([0.5, 1.5].map(|y| block.at(origin + vec2(19.0, y))));
        for shape in &shapes {
            let mut position = origin + vec2(0.0, 0.5);
            for step in 1..=200 {
                let slide = slide(shape, position, vec2(0.1, -0.3), &tiles);
                position = slide.pose.position;
                let expected = vec2(lesser(0.1 * step as f32, 18.0 - SKIN), 0.5 + SKIN);
                assert_near_point(position - origin, expected, 3e-3);
                assert!(slide.hits.iter().any(|it| it.hit.normal.y > 0.99) && !slide.is_stuck);
                assert_eq!(slide.clip(vec2(1.0, -3.0)).x > 0.99, step < 180, "{step}");
            }
        }
    }
}

#[test]
fn it_comes_to_rest_in_a_crease() {
    let ball = Shape::circle(0.5).unwrap();
    for width in [0.6, 2.0, 20.0] {
        let crease = Chain::new(&points([(-width, 5.0), (0.0, 0.0), (width, 5.0)])).unwrap();
        let obstacles = [(&crease).into()];
        let rest = slide(&ball, vec2(0.05, 6.0), vec2(0.0, -500.0), &obstacles)
            .pose
            .position;
        assert_near_point(
            rest,
            vec2(0.0, (0.5 + SKIN) * vec2(width, 5.0).length() / width),
            1e-3,
        );
        assert_near_point(
            slide(&ball, rest, vec2(0.0, -1.0), &obstacles)
                .pose
                .position,
            rest,
            1e-5,
        );
    }
}

#[test]
fn it_follows_a_finely_drawn_bowl_to_the_bottom() {
    let bowl: Vec<Vec2> = (0..=180)
        .map(|step| Angle::degrees(180.0 + step as f32).direction() * 10.0)
        .collect();
    let bowl = Chain::new(&bowl).unwrap();
    let end = slide(
        &Shape::circle(0.5).unwrap(),
        vec2(-9.0, 0.0),
        vec2(0.0, -900.0),
        &[(&bowl).into()],
    );
    assert_near_point(end.pose.position, vec2(0.0, -9.49), 1e-2);
    assert!(end.hits.is_sorted_by_key(|it| it.hit.fraction));
}

#[test]
fn it_moves_along_a_shaft_that_it_just_fits() {
    let wall = Shape::rect(vec2(1.0, 20.0)).unwrap();
    let shaft = [-1.5, 1.5].map(|x| wall.at(vec2(x, 0.0)));
    let end = slide(&block(), Vec2::ZERO, vec2(1.0, 5.0), &shaft);
    assert_near_point(end.pose.position, vec2(0.0, 5.0), 1e-4);
    assert!(!end.is_stuck);
    assert!(
        slide(
            &block().rounded(0.2).unwrap(),
            Vec2::ZERO,
            Vec2::ZERO,
            &shaft
        )
        .is_stuck
    );
}

#[test]
fn it_is_pushed_out_of_rock_by_the_shortest_way() {
    let rock = Region::new(&rectangle((0.0, 0.0), (20.0, 10.0)), &[]).unwrap();
    for height in [10.4, 10.0, 7.0] {
        let end = slide(&block(), vec2(9.0, height), Vec2::X, &[(&rock).into()]);
        assert_near_point(end.pose.position, vec2(10.0, 10.5 + SKIN), 1e-5);
    }
}

#[test]
fn it_is_pushed_out_of_tiles_as_out_of_one_rock() {
    let block = block();
    // A floor four deep, and a wall four thick.
    let cells = (-12..4).flat_map(|x| (-4..12).map(move |y| (x, y)));
    let tiles: Vec<Placed> = cells
        .filter(|&(x, y)| x >= 0 || y < 0)
        .map(|(x, y)| block.at(vec2(x as f32 + 0.5, y as f32 + 0.5)))
        .collect();
    for_seeds(300, |rng| {
        let half = vec2(between(rng, 0.1, 0.6), between(rng, 0.1, 0.6));
        let (hero, half) = if rng.bool() {
            (Shape::rect(half).unwrap(), half)
        } else {
            (Shape::circle(half.x).unwrap(), Vec2::splat(half.x))
        };
        let from = vec2(between(rng, -5.0, 0.5), between(rng, -1.2, 0.0));
        let end = slide(&hero, from, Vec2::ZERO, &tiles);
        let expected = vec2(lesser(from.x, -half.x - SKIN), half.y + SKIN);
        assert_near_point(end.pose.position, expected, SKIN);
        assert!(!end.is_stuck);
    });
}

#[test]
fn what_is_crushed_is_stuck_on_its_own_side_of_the_floor() {
    let (hero, lid) = (
        Shape::rect(vec2(0.4, 0.5)).unwrap(),
        Shape::rect(vec2(2.0, 1.0)).unwrap(),
    );
    let room = Region::new(&rectangle((-5.0, 0.0), (5.0, 5.0)), &[]).unwrap();
    let slab = Shape::rect(vec2(5.0, 0.05)).unwrap();
    for floor in [room.boundary(), slab.at(vec2(0.0, -0.05))] {
        for headroom in [0.9, 0.6, 0.55, 0.45, 0.2] {
            let end = slide(
                &hero,
                vec2(0.0, 0.51),
                Vec2::ZERO,
                &[floor, lid.at(vec2(0.0, headroom + 1.0))],
            );
            let position = end.pose.position;
            assert!(position.y > 0.0, "{headroom}: {position}");
            // Once the lid has swallowed its centre, it may come out of the lid's top or side.
            assert!(
                end.is_stuck && position.x == 0.0 || headroom < 0.51,
                "{headroom}: {position}"
            );
        }
    }
}

#[test]
fn a_move_goes_on_over_any_number_of_edges() {
    for edges in [100, 5000] {
        let curve = (0..=edges).map(|step| 100.0 * step as f32 / edges as f32 - 50.0);
        let curve = Chain::new(&curve.map(|x| vec2(x, 0.01 * x * x)).collect::<Vec<_>>()).unwrap();
        let ball = Shape::circle(0.5).unwrap();
        let end = slide(&ball, vec2(0.0, 0.52), vec2(40.0, 0.0), &[(&curve).into()]);
        // On a slope s = 0.02 x it makes 1 / (1 + s²) of its pace, so x + 0.0004 x³ / 3 = 40.
        assert_near(end.pose.position.x, 34.5, 0.3);
    }
}

#[test]
fn a_wanderer_never_gets_into_a_wall_or_through_one() {
    let mut moves = 0;
    for_seeds(300, |rng| {
        let (level, rock) = (region(rng), shape(rng));
        let frame = Pose::from(point(rng, 1.0) * [0.0, 10.0, 1000.0][rng.usize(..3)]);
        let walls = if rng.bool() {
            level.boundary()
        } else {
            (&level).into()
        }
        .at(frame);
        let obstacles = [
            walls,
            rock.at(frame * pose(rng, 4.0).translated(Vec2::splat(4.0))),
        ];
        let (full_size, scale) = (shape(rng), between(rng, 0.05, 0.4));
        let core: Vec<Vec2> = full_size.points().iter().map(|&it| it * scale).collect();
        let Ok(hero) = Shape::from_parts(&core, full_size.radius() * scale) else {
            return;
        };
        let mut at = frame * Pose::new(spot(rng), pose(rng, 1.0).rotation);
        let gap = |at| {
            obstacles
                .iter()
                .fold(9.0, |gap, &it| lesser(gap, hero.at(at).distance(it)))
        };
        let side = |at: Pose| level.at(frame).contains(at.to_world(core[0]));
        if gap(at) < SKIN {
            return;
        }
        let first_side = side(at);
        for _ in 0..40 {
            let by = pose(rng, 1.0).position * [0.01, 1.0, 5.0][rng.usize(..3)];
            let slide = move_and_slide(&hero, at, by, &obstacles, SKIN).unwrap();
            let moved = slide.pose.position - at.position;
            assert!(moved.length() <= by.length() + 0.1 && moved.dot(by) >= -0.1 * by.length());
            if slide.hits.is_empty() && gap(at) > SKIN {
                assert_near_point(moved, by, 2e-4);
            }
            at = slide.pose;
            assert!(
                gap(at) > 0.3 * SKIN && side(at) == first_side && !slide.is_stuck,
                "{}",
                gap(at)
            );
            moves += 1;
        }
    });
    assert!(moves > 2000);
}

#[test]
fn a_senseless_move_is_refused() {
    let refusal = |from: Vec2, by, skin| {
        move_and_slide(&block(), from.into(), by, &[], skin)
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(Vec2::NAN, Vec2::X, SKIN).starts_with("the position's x is NaN"));
    assert!(
        refusal(Vec2::ZERO, vec2(0.0, f32::INFINITY), SKIN)
            .starts_with("the translation's y is inf")
    );
    assert!(refusal(Vec2::ZERO, Vec2::X, 0.0).starts_with("skin is 0"));
    assert_near(
        slide(&block(), Vec2::ZERO, Vec2::X, &[]).pose.position.x,
        1.0,
        0.0,
    );
}
