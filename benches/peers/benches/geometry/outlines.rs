//! A convex shape near a long chain, beside parry2d's polyline.

use fastrand::Rng;
use k14_benches::coasts::{Shore, ring};
use k14_geom::{self as k14, Angle, Chain, Vec2};
use k14_peers::{Report, best_of, is_wanted, seconds};
use parry2d::math::{Pose, Vector};
use parry2d::query::{self, ShapeCastOptions};
use parry2d::shape::Polyline;

use crate::convex::{Twin, direction, twin, vector};

const CASES: usize = 5000;
const NOTHING: f32 = 9.0;

struct Case {
    shape: Twin,
    ours: k14::Pose,
    theirs: Pose,
    travel: Vec2,
}

/// One row's question, put to k14, to parry2d, and to every edge in turn.
struct Question<'a> {
    row: &'static str,
    answers: [&'a dyn Fn(&Case) -> f32; 3],
}

pub fn run(report: &mut Report) {
    // The shapes are 1 to 2 m across. An edge is about 1 m long, or 0.1 m where it is fine.
    for (data, shore, edges, edge_length) in [
        ("fractal-1k", Shore::Fractal, 1000, 1.0),
        ("fractal-10k", Shore::Fractal, 10_000, 1.0),
        ("fractal-100k", Shore::Fractal, 100_000, 1.0),
        ("jagged-10k", Shore::Jagged, 10_000, 1.0),
        ("fine-10k", Shore::Fractal, 10_000, 0.1),
    ] {
        let rng = &mut Rng::with_seed(14);
        let points = ring(
            rng,
            shore,
            Vec2::ZERO,
            edges as f32 * edge_length / 10.0,
            edges + 1,
        );
        let chain = Chain::new(&points).unwrap();
        let polyline = Polyline::new(points.iter().copied().map(vector).collect(), None);
        let links: Vec<k14::Link> = chain.links().collect();
        let cases: Vec<Case> = (0..CASES).map(|_| case_near(rng, &points)).collect();
        let every_edge = |ask: &dyn Fn(&k14::Shape) -> f32| {
            links
                .iter()
                .map(|link| ask(link.shape()))
                .fold(f32::INFINITY, f32::min)
        };
        let origin = k14::Pose::IDENTITY;
        let distance = Question {
            row: "outline_distance",
            answers: [
                &|c| c.shape.ours.at(c.ours).distance(&chain),
                &|c| {
                    query::distance(&c.theirs, &*c.shape.theirs, &Pose::IDENTITY, &polyline)
                        .unwrap()
                        .distance
                },
                &|c| every_edge(&|edge| k14::distance(&c.shape.ours, c.ours, edge, origin)),
            ],
        };
        let fraction = |hit: Option<k14::Hit>| hit.map_or(NOTHING, |hit| hit.fraction);
        let cast = Question {
            row: "outline_cast",
            answers: [
                &|c| fraction(c.shape.ours.at(c.ours).cast(c.travel, &chain)),
                &|c| {
                    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                    let (shape, still) = (&*c.shape.theirs, &Pose::IDENTITY);
                    let hit = query::cast_shapes(
                        &c.theirs,
                        vector(c.travel),
                        shape,
                        still,
                        Vector::ZERO,
                        &polyline,
                        options,
                    );
                    hit.unwrap().map_or(NOTHING, |hit| hit.time_of_impact)
                },
                &|c| {
                    every_edge(&|edge| {
                        fraction(k14::shape_cast(
                            &c.shape.ours,
                            c.ours,
                            c.travel,
                            edge,
                            origin,
                        ))
                    })
                },
            ],
        };
        for question in [distance, cast] {
            if is_wanted(&format!("{} {data}", question.row)) {
                race(report, &question, data, &cases);
            }
        }
    }
}

fn case_near(rng: &mut Rng, points: &[Vec2]) -> Case {
    let at = points[rng.usize(..points.len())] + direction(rng) * 8.0 * rng.f32().sqrt();
    let angle = rng.f32() * std::f32::consts::TAU;
    Case {
        shape: twin(rng),
        ours: k14::Pose::new(at, Angle::radians(angle)),
        theirs: Pose::new(vector(at), angle),
        travel: direction(rng) * 10.0,
    }
}

fn race(report: &mut Report, question: &Question, data: &str, cases: &[Case]) {
    let [ours, theirs, referee] = question.answers;
    let times = best_of(15, &mut [ours, theirs], |answer| {
        seconds(|| cases.iter().map(answer).sum::<f32>()) * 1e9 / CASES as f64
    });
    // Coordinates of 10 km are rounded to a millimetre.
    let agree = |a: f32, b: f32| (a - b).abs() <= 5e-3;
    let disputed: Vec<&Case> = cases
        .iter()
        .filter(|it| !agree(ours(it), theirs(it)))
        .collect();
    let upheld = disputed
        .iter()
        .filter(|it| agree(ours(it), referee(it)))
        .count();
    report.row(
        question.row,
        data,
        &["k14", "parry2d"],
        &times,
        upheld == disputed.len(),
    );
    if !disputed.is_empty() {
        println!(
            "    they differ in {} of {CASES} cases; brute force sides with k14 in {upheld}",
            disputed.len()
        );
    }
}
