//! Sight past obstacles, against a dense fan of rays.

use k14_geom::*;

use crate::placed::Geometry;
use crate::random::{cone, for_seeds, pose};
use crate::{assert_near, assert_near_point};

#[test]
fn a_sighting_is_the_nearest_that_any_ray_makes() {
    let mut verdicts = [0; 2];
    for_seeds(600, |rng| {
        let all = [(); 4].map(|()| Geometry::random(rng));
        let placed = all.each_ref().map(|it| it.at(pose(rng, 5.0)));
        let (target, obstacles) = (placed[0], &placed[1..]);
        let cone = cone(rng);
        if placed
            .iter()
            .any(|it| it.project(cone.apex()).unwrap().distance < 0.01)
        {
            return;
        }
        let reach = |thing: Placed, way: Vec2| {
            let hit = thing.raycast(Ray::new(cone.apex(), cone.apex() + way * cone.range()));
            hit.map_or(f32::INFINITY, |it| it.fraction * cone.range())
        };
        let clear = |way| {
            obstacles
                .iter()
                .fold(cone.range(), |least, &it| lesser(least, reach(it, way)))
        };
        let ways = (1..500)
            .map(|step| (cone.facing() + cone.fov() * (step as f32 / 500.0 - 0.5)).direction());
        let seen = ways
            .clone()
            .filter(|&way| reach(target, way) < clear(way) - 0.02);
        let nearest = seen.fold(f32::INFINITY, |least, way| {
            lesser(least, reach(target, way))
        });

        let sighting = cone.sees_past(target, obstacles);
        assert_eq!(cone.sees_past(target, &placed), sighting);
        assert!(sighting.map_or(f32::INFINITY, |it| it.distance) <= nearest + 0.02);
        if let Some(Sighting {
            point, distance, ..
        }) = sighting
        {
            assert_near(target.project(point).unwrap().distance, 0.0, 1e-3);
            assert_near((point - cone.apex()).length(), distance, 1e-4);
            // It is often at the very edge of a shadow, or of the cone.
            let bearing = Angle::of(point - cone.apex());
            let beside = [0.0, 1e-5, -1e-5, 1e-4, -1e-4, 1e-3, -1e-3, 1e-2, -1e-2];
            assert!(
                beside
                    .iter()
                    .any(|&by| clear((bearing + Angle::radians(by)).direction()) > distance - 0.05)
            );
        }
        verdicts[usize::from(sighting.is_some())] += 1;

        let lit = Outline::new(&visibility_among(&cone, obstacles, 1e-4).unwrap()).unwrap();
        for way in ways.step_by(10) {
            let edge = cone.apex() + way * clear(way);
            assert!(lit.project(edge).unwrap().distance.abs() < 2e-3);
        }
    });
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn a_chink_is_enough_and_a_seam_is_not() {
    let (brick, thief) = (
        Shape::rect(vec2(0.5, 3.0)).unwrap(),
        Shape::circle(1.0).unwrap(),
    );
    for_seeds(300, |rng| {
        let frame = pose(rng, 20.0);
        let guard = Cone::new(
            frame.position,
            frame.rotation.angle(),
            Angle::degrees(100.0),
            30.0,
        )
        .unwrap();
        let through = |gap: f32| {
            let wall =
                [-1.0, 1.0].map(|side| brick.at(frame * Pose::at(5.0, side * (3.0 + 0.5 * gap))));
            guard.sees_past(thief.at(frame * Pose::at(10.0, 0.6)), &wall)
        };
        assert_eq!(through(0.0), None);
        assert_near_point(
            through(0.002).unwrap().point,
            frame.to_world(vec2(9.2, 0.0)),
            0.01,
        );
    });
}
