//! The worst numbers, through every way into regions and placed geometry. Nothing may panic or hang,
//! and whatever is accepted must be sound.

use fastrand::Rng;
use k14_geom::*;

use crate::random::{between, for_seeds};
use crate::regions::assert_covered;

/// Numbers of one scale about one origin, with a few outrageous ones among them.
struct Numbers<'a> {
    rng: &'a mut Rng,
    origin: f32,
    scale: f32,
}

impl<'a> Numbers<'a> {
    fn new(rng: &'a mut Rng) -> Self {
        let scale = [1e-44, 1e-30, 1e-19, 1e-7, 1e-3, 1.0, 1.0, 1.0, 1e4, 2e8][rng.usize(..10)];
        let origin = [0.0, 0.0, 1.0, 16_777_216.0 * scale, -9e8][rng.usize(..5)];
        Self { rng, origin, scale }
    }

    fn length(&mut self) -> f32 {
        let outrageous = [
            f32::NAN,
            f32::INFINITY,
            -f32::MAX,
            1e20,
            1e9,
            -1e9,
            -0.0,
            1e-45,
            1.0,
        ];
        match self.rng.u8(0..100) {
            0 => outrageous[self.rng.usize(..outrageous.len())],
            1..60 => f32::from(self.rng.i8(-4..=4)) * self.scale,
            _ => between(self.rng, -4.0, 4.0) * self.scale,
        }
    }

    fn offset(&mut self) -> Vec2 {
        vec2(self.length(), self.length())
    }

    fn point(&mut self) -> Vec2 {
        self.offset() + self.origin
    }

    fn ring(&mut self) -> Vec<Vec2> {
        let count = [0, 1, 2, 3, 3, 3, 3, 4, 4, 5, 20][self.rng.usize(..11)];
        (0..count).map(|_| self.point()).collect()
    }

    fn rings(&mut self) -> Vec<Vec<Vec2>> {
        (0..self.rng.usize(1..4)).map(|_| self.ring()).collect()
    }

    fn pose(&mut self) -> Pose {
        let angle = [0.0, 0.0, 1.0, self.length()][self.rng.usize(..4)];
        Pose::new(self.offset(), Angle::radians(angle))
    }

    fn shape(&mut self) -> Shape {
        loop {
            let made = match self.rng.u8(0..4) {
                0 => Shape::capsule(self.point(), self.point(), self.length()),
                1 => Shape::segment(self.point(), self.point()),
                2 => Shape::circle(self.length()),
                _ => Shape::hull(&self.ring()),
            };
            if let Ok(shape) = made {
                return shape;
            }
        }
    }

    fn region(&mut self) -> Region {
        let rings = self.rings();
        let made = match self.rng.u8(0..5) {
            0 => Region::from_polygons([&rings]),
            1 => Region::from_shape(&self.shape(), self.pose(), self.length()),
            2 => Region::repair_polygons([&rings]),
            3 => Region::repair_rings(&rings, FillRule::EvenOdd),
            _ => Region::from_rings(&rings),
        };
        made.unwrap_or_default()
    }
}

fn assert_sound(region: &Region) {
    assert_covered(region);
    assert!(region.points().iter().all(|&point| region.contains(point)));
    assert!(region.convex_pieces().len() <= region.triangulate().len());
    assert!(region.area().is_finite());
}

fn assert_sane(hit: Option<Hit>) {
    assert!(
        hit.is_none_or(|hit| (0.0..=1.0).contains(&hit.fraction)),
        "{hit:?}"
    );
}

#[test]
fn regions() {
    for_seeds(5000, |rng| {
        let mut numbers = Numbers::new(rng);
        let region = numbers.region();
        assert_sound(&region);
        assert_sound(&region.simplified(numbers.length()).unwrap_or_default());
    });
}

#[test]
fn booleans() {
    for_seeds(3000, |rng| {
        let b = Numbers::new(rng).region();
        let mut numbers = Numbers::new(rng);
        let a = numbers.region();
        let b = if numbers.rng.u8(0..4) == 0 {
            b
        } else {
            numbers.region()
        };
        [a.union(&b), a.intersection(&b), a.difference(&b), a.xor(&b)]
            .iter()
            .for_each(assert_sound);
        let (tolerance, limit) = (numbers.length().abs(), 1.0 + numbers.length().abs());
        let join = [
            Join::Round { tolerance },
            Join::Mitre { limit },
            Join::Bevel,
        ][numbers.rng.usize(..3)];
        assert_sound(&a.offset(numbers.length(), join).unwrap_or_default());
    });
}

#[test]
fn queries() {
    for_seeds(5000, |rng| {
        let numbers = &mut Numbers::new(rng);
        let (region, shape) = (numbers.region(), numbers.shape());
        let chain = Chain::new(&numbers.ring());
        let mut all = vec![
            region.at(numbers.pose()),
            region.boundary(),
            shape.at(numbers.pose()),
        ];
        all.extend(chain.iter().map(|chain| chain.at(numbers.pose())));
        numbers.rng.shuffle(&mut all);
        let (a, b, travel) = (all[0], all[1], numbers.offset());

        assert!(a.distance(b) >= 0.0);
        assert!(a.closest_points(b).is_none() || !a.overlaps(b));
        assert!(
            a.contacts(b, numbers.length())
                .is_sorted_by_key(|it| it.parts)
        );
        assert!(
            a.project(numbers.point())
                .is_none_or(|it| !it.distance.is_nan())
        );
        let ray = Ray::new(numbers.point(), numbers.point());
        assert_sane(a.cast(travel, b));
        assert_sane(a.raycast(ray));
        assert_sane(Aabb::new(numbers.point(), numbers.point()).raycast(ray));
        assert_sane(
            a.time_of_impact(
                &shape,
                Motion::new(numbers.pose())
                    .translation(travel)
                    .turn(Angle::radians(1.0)),
            ),
        );
        for initial in [InitialContact::Ignore, InitialContact::HitIfApproaching] {
            assert_sane(cast_among(a, travel, &all[1..], initial).map(|it| it.hit));
            assert_sane(raycast_among(ray, &all, initial).map(|it| it.hit));
        }
        if let Ok(slide) = move_and_slide(&shape, numbers.pose(), travel, &all, numbers.length()) {
            assert!(slide.pose.is_finite());
        }
        let fov = Angle::degrees([0.0, 90.0, 360.0][numbers.rng.usize(..3)]);
        if let Ok(cone) = Cone::new(numbers.point(), Angle::ZERO, fov, numbers.length()) {
            assert!(
                cone.sees_past(a, &all)
                    .is_none_or(|it| it.point.is_finite())
            );
            let lit = visibility_among(&cone, &all, cone.range() / 100.0);
            assert!(lit.unwrap_or_default().iter().all(|it| it.is_finite()));
        }
    });
}
