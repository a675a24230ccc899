//! k14-geom beside parry2d, over circles, capsules, boxes and polygons of 3 to 16 points; about
//! half the pairs touch.

use fastrand::Rng;
use k14_geom::{self as k14, Angle, Vec2, vec2};
use k14_peers::{Report, best_of, is_wanted, seconds};
use parry2d::math::{Pose, Vector};
use parry2d::query::{
    self, ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher, ShapeCastOptions,
};
use parry2d::shape::SharedShape;

/// Too many for the branch predictor to learn, and few enough to stay in cache.
const CASES: usize = 20_000;
const SHAPES: usize = 512;
const MARGIN: f32 = 0.02;
const NOTHING: f32 = 9.0;

/// One shape, in both libraries.
pub struct Twin {
    pub ours: k14::Shape,
    pub theirs: SharedShape,
}

/// Points to find the hull of, in both libraries.
struct Cloud {
    ours: Vec<Vec2>,
    theirs: Vec<Vector>,
}

/// A case in which the libraries differ, with k14's answer.
struct Dispute {
    case: usize,
    ours: f32,
}

struct Case<'a> {
    shapes: [&'a Twin; 2],
    ours: [k14::Pose; 2],
    theirs: [Pose; 2],
    travel: Vec2,
    cloud: &'a Cloud,
}

pub fn vector(v: Vec2) -> Vector {
    Vector::new(v.x, v.y)
}

pub fn direction(rng: &mut Rng) -> Vec2 {
    Angle::degrees(rng.f32() * 360.0).direction()
}

pub fn twin(rng: &mut Rng) -> Twin {
    let size = vec2(0.3 + 0.7 * rng.f32(), 0.3 + 0.7 * rng.f32());
    let (ours, theirs) = match rng.u8(..4) {
        0 => (
            k14::Shape::circle(size.x).unwrap(),
            SharedShape::ball(size.x),
        ),
        1 => (
            k14::Shape::capsule(vec2(0.0, -size.y), vec2(0.0, size.y), size.x / 2.0).unwrap(),
            SharedShape::capsule_y(size.y, size.x / 2.0),
        ),
        2 => (
            k14::Shape::rect(size).unwrap(),
            SharedShape::cuboid(size.x, size.y),
        ),
        _ => {
            let count = rng.u8(3..=16);
            let corner = |i: u8| {
                Angle::degrees((f32::from(i) + 0.6 * rng.f32()) * 360.0 / f32::from(count))
                    .direction()
                    * size
            };
            let points: Vec<Vec2> = (0..count).map(corner).collect();
            (
                k14::Shape::polygon(&points).unwrap(),
                SharedShape::convex_polyline_unmodified(points.into_iter().map(vector).collect())
                    .unwrap(),
            )
        }
    };
    Twin { ours, theirs }
}

/// Times both, and lists the cases where their answers differ by more than `tolerance`.
fn race(
    cases: &[Case],
    tolerance: f32,
    mut ours: impl FnMut(&Case) -> f32,
    mut theirs: impl FnMut(&Case) -> f32,
) -> (Vec<f64>, Vec<Dispute>) {
    let mut sides = [
        (true, Vec::with_capacity(CASES)),
        (false, Vec::with_capacity(CASES)),
    ];
    let times = best_of(30, &mut sides, |(is_ours, answers)| {
        answers.clear();
        let run = || {
            if *is_ours {
                answers.extend(cases.iter().map(&mut ours))
            } else {
                answers.extend(cases.iter().map(&mut theirs))
            }
        };
        seconds(run) * 1e9 / CASES as f64
    });
    let [(_, our_answers), (_, their_answers)] = sides;
    let mut disputes = Vec::new();
    for (case, (ours, theirs)) in our_answers.into_iter().zip(their_answers).enumerate() {
        let agree = (ours - theirs).abs() <= tolerance;
        if !agree {
            disputes.push(Dispute { case, ours });
        }
    }
    (times, disputes)
}

/// The signed distance between the shapes, by the definition: the widest gap along any direction.
fn referee(case: &Case, offset: Vec2) -> f32 {
    let gap = |degrees: f64| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let reach = |side: usize, sign: f64, offset: Vec2| {
            let points = case.shapes[side]
                .ours
                .points()
                .iter()
                .map(|&point| case.ours[side].to_world(point) + offset);
            points
                .map(|p| sign * (cos * f64::from(p.x) + sin * f64::from(p.y)))
                .fold(f64::MIN, f64::max)
                + f64::from(case.shapes[side].ours.radius())
        };
        -(reach(0, 1.0, offset) + reach(1, -1.0, Vec2::ZERO))
    };
    (0..36_000)
        .map(|step| gap(f64::from(step) / 100.0))
        .fold(f64::MIN, f64::max) as f32
}

/// The sum of the coordinates of the hull's corners, by the definition: an edge has no point on its
/// right.
fn hull_referee(points: &[Vec2]) -> f32 {
    let is_edge = |a: Vec2, b: Vec2| {
        a != b
            && points
                .iter()
                .all(|p| (b.as_dvec2() - a.as_dvec2()).perp_dot(p.as_dvec2() - a.as_dvec2()) >= 0.0)
    };
    points
        .iter()
        .filter(|&&a| points.iter().any(|&b| is_edge(a, b)))
        .map(|p| p.x + p.y)
        .sum()
}

pub fn run(report: &mut Report) {
    let rng = &mut Rng::with_seed(14);
    let twins: Vec<Twin> = (0..SHAPES).map(|_| twin(rng)).collect();
    let cloud = |_| {
        let points: Vec<Vec2> = (0..rng.usize(3..=16) * [1, 1, 4].get(rng.usize(..3)).unwrap())
            .map(|_| direction(rng) * rng.f32().sqrt())
            .collect();
        Cloud {
            theirs: points.iter().copied().map(vector).collect(),
            ours: points,
        }
    };
    let clouds: Vec<_> = (0..CASES / 4).map(cloud).collect();
    let case = |index: usize| {
        let first = direction(rng) * 10.0 * rng.f32();
        let apart = direction(rng) * 2.8 * rng.f32();
        let places = [first, first + apart].map(|at| (at, rng.f32() * std::f32::consts::TAU));
        Case {
            shapes: [(); 2].map(|()| &twins[rng.usize(..SHAPES)]),
            ours: places.map(|(at, angle)| k14::Pose::new(at, Angle::radians(angle))),
            theirs: places.map(|(at, angle)| Pose::new(vector(at), angle)),
            travel: direction(rng) * 6.0,
            cloud: &clouds[index % clouds.len()],
        }
    };
    let cases: Vec<Case> = (0..CASES).map(case).collect();
    // Rays and casts start a whole travel back and end as far beyond, passing through the first
    // shape's place.
    let run_up = |case: &Case| case.travel * -0.5;

    let mut contact = ContactManifold::<(), ()>::new();
    for row in [
        "overlap",
        "distance",
        "raycast",
        "manifold",
        "shape_cast",
        "hull",
    ]
    .into_iter()
    .filter(|row| is_wanted(row))
    {
        let (times, disputes) = match row {
            "overlap" => race(
                &cases,
                0.0,
                |c| k14::overlap(&c.shapes[0].ours, c.ours[0], &c.shapes[1].ours, c.ours[1]).into(),
                |c| {
                    query::intersection_test(
                        &c.theirs[0],
                        &*c.shapes[0].theirs,
                        &c.theirs[1],
                        &*c.shapes[1].theirs,
                    )
                    .unwrap()
                    .intersecting
                    .into()
                },
            ),
            "distance" => race(
                &cases,
                1e-3,
                |c| k14::distance(&c.shapes[0].ours, c.ours[0], &c.shapes[1].ours, c.ours[1]),
                |c| {
                    query::distance(
                        &c.theirs[0],
                        &*c.shapes[0].theirs,
                        &c.theirs[1],
                        &*c.shapes[1].theirs,
                    )
                    .unwrap()
                    .distance
                },
            ),
            "raycast" => race(
                &cases,
                1e-3,
                |c| {
                    let from = c.ours[0].position + run_up(c);
                    c.shapes[1]
                        .ours
                        .raycast(c.ours[1], k14::Ray::new(from, from + c.travel))
                        .map_or(NOTHING, |hit| std::hint::black_box(hit).fraction)
                },
                |c| {
                    let ray =
                        query::Ray::new(vector(c.ours[0].position + run_up(c)), vector(c.travel));
                    c.shapes[1]
                        .theirs
                        .cast_ray_and_get_normal(&c.theirs[1], &ray, 1.0, true)
                        .map_or(NOTHING, |hit| std::hint::black_box(hit).time_of_impact)
                },
            ),
            "manifold" => race(
                &cases,
                1e-3,
                |c| {
                    k14::manifold(
                        &c.shapes[0].ours,
                        c.ours[0],
                        &c.shapes[1].ours,
                        c.ours[1],
                        MARGIN,
                    )
                    .map_or(MARGIN, |found| std::hint::black_box(found).separation())
                },
                |c| {
                    contact.clear();
                    let relative = c.theirs[0].inv_mul(&c.theirs[1]);
                    DefaultQueryDispatcher
                        .contact_manifold_convex_convex(
                            &relative,
                            &*c.shapes[0].theirs,
                            &*c.shapes[1].theirs,
                            None,
                            None,
                            MARGIN,
                            &mut contact,
                        )
                        .unwrap();
                    contact
                        .points
                        .iter()
                        .fold(MARGIN, |least, point| least.min(point.dist))
                },
            ),
            "shape_cast" => race(
                &cases,
                1e-3,
                |c| {
                    k14::shape_cast(
                        &c.shapes[0].ours,
                        c.ours[0].translated(run_up(c)),
                        c.travel,
                        &c.shapes[1].ours,
                        c.ours[1],
                    )
                    .map_or(NOTHING, |hit| std::hint::black_box(hit).fraction)
                },
                |c| {
                    let start = Pose {
                        translation: c.theirs[0].translation + vector(run_up(c)),
                        ..c.theirs[0]
                    };
                    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                    let hit = query::cast_shapes(
                        &start,
                        vector(c.travel),
                        &*c.shapes[0].theirs,
                        &c.theirs[1],
                        Vector::ZERO,
                        &*c.shapes[1].theirs,
                        options,
                    );
                    hit.unwrap()
                        .map_or(NOTHING, |hit| std::hint::black_box(hit).time_of_impact)
                },
            ),
            _ => race(
                &cases,
                1e-4,
                |c| {
                    k14::convex_hull(&c.cloud.ours)
                        .map_or(NOTHING, |hull| hull.iter().map(|p| p.x + p.y).sum())
                },
                |c| {
                    parry2d::transformation::convex_hull(&c.cloud.theirs)
                        .iter()
                        .map(|p| p.x + p.y)
                        .sum()
                },
            ),
        };
        let is_upheld = |&Dispute { case, ours }: &Dispute| {
            let case = &cases[case];
            let near = |a: f32, b: f32| (a - b).abs() < 5e-4;
            let cast = |case: &Case| {
                let gap_at = |fraction: f32| referee(case, run_up(case) + case.travel * fraction);
                if ours == NOTHING {
                    (0..=60).all(|step| gap_at(step as f32 / 60.0) > -5e-4)
                } else {
                    near(gap_at(ours).max(-ours), 0.0)
                }
            };
            match row {
                "overlap" => (referee(case, Vec2::ZERO) <= 0.0) == (ours == 1.0),
                "distance" => near(referee(case, Vec2::ZERO).max(0.0), ours),
                "manifold" => near(referee(case, Vec2::ZERO).min(MARGIN), ours),
                "shape_cast" => cast(case),
                "raycast" => cast(&Case {
                    shapes: [
                        &Twin {
                            ours: k14::Shape::circle(1e-6).unwrap(),
                            theirs: SharedShape::ball(1e-6),
                        },
                        case.shapes[1],
                    ],
                    ..*case
                }),
                _ => near(hull_referee(&case.cloud.ours), ours),
            }
        };
        let upheld = disputes.iter().filter(|dispute| is_upheld(dispute)).count();
        report.row(
            row,
            "mixed",
            &["k14", "parry2d"],
            &times,
            upheld == disputes.len(),
        );
        if !disputes.is_empty() {
            println!(
                "    they differ in {} of {CASES} cases; brute force sides with k14 in {upheld}",
                disputes.len()
            );
        }
    }
}
