//! Triangulation beside earcut, and carving against the length of a frame.

use earcut::Earcut;
use fastrand::Rng;
use k14_benches::coasts::{RADIUS, Shore, island};
use k14_geom::{Region, Shape, Vec2};
use k14_peers::{Report, best_of, is_wanted, seconds};

/// A turn is at least this many points of different islands, so that no branch predictor learns them.
const POINTS_A_TURN: usize = 100_000;

/// One island, as each library takes it.
struct Island {
    rings: Vec<Vec<Vec2>>,
    points: Vec<[f32; 2]>,
    hole_starts: Vec<u32>,
}

impl Island {
    fn new(shore: Shore, count: usize, seed: u64) -> Self {
        let rings = island(shore, count, seed);
        let ends = rings.iter().scan(0, |end, ring| {
            *end += ring.len() as u32;
            Some(*end)
        });
        Self {
            points: rings.iter().flatten().map(Vec2::to_array).collect(),
            hole_starts: ends.take(rings.len() - 1).collect(),
            rings,
        }
    }

    fn region(&self) -> Region {
        Region::from_polygons([&self.rings]).expect("a valid island")
    }

    /// Whether k14's triangles are as many as they must be, and have the rings' area.
    fn is_covered(&self) -> bool {
        let area = |ring: &[Vec2]| {
            let corner = |index: usize| ring[index].as_dvec2() - ring[0].as_dvec2();
            (2..ring.len())
                .map(|it| corner(it - 1).perp_dot(corner(it)))
                .sum::<f64>()
                .abs()
        };
        let expected =
            area(&self.rings[0]) - self.rings[1..].iter().map(|it| area(it)).sum::<f64>();
        let region = self.region();
        let triangles = region.triangulate();
        let found: f64 = triangles
            .iter()
            .map(|it| area(&it.map(|index| region.points()[index])))
            .sum();
        triangles.len() == self.points.len() + 2 * self.hole_starts.len() - 2
            && (found / expected - 1.0).abs() < 1e-9
    }
}

/// Both go from bare rings to triangles. So k14's time includes checking the rings and indexing their
/// edges, neither of which earcut does. earcut keeps its buffers from one island to the next.
pub fn triangulate(report: &mut Report) {
    for (name, shore) in [("fractal", Shore::Fractal), ("jagged", Shore::Jagged)] {
        let mut last_time = None;
        for (size, count) in [
            ("100", 100),
            ("1k", 1000),
            ("10k", 10_000),
            ("100k", 100_000),
        ] {
            let data = format!("{name}-{size}");
            if !is_wanted(&format!("triangulate {data}")) {
                continue;
            }
            let islands: Vec<Island> = (0..POINTS_A_TURN / count)
                .map(|seed| Island::new(shore, count, seed as u64))
                .collect();
            let regions: Vec<Region> = islands.iter().map(Island::region).collect();
            let (mut earcut, mut indices) = (Earcut::new(), Vec::<u32>::new());
            let mut ours = || {
                islands
                    .iter()
                    .map(|it| it.region().triangulate().len())
                    .sum::<usize>()
            };
            let mut theirs = || {
                let count = |it: &Island| {
                    earcut.earcut(it.points.iter().copied(), &it.hole_starts, &mut indices);
                    indices.len()
                };
                islands.iter().map(count).sum()
            };
            let mut alone = || regions.iter().map(|it| it.triangulate().len()).sum();
            let mut turns: [&mut dyn FnMut() -> usize; 3] = [&mut ours, &mut theirs, &mut alone];
            let times = best_of(15, &mut turns, |turn| {
                seconds(turn) * 1e9 / POINTS_A_TURN as f64
            });
            let is_right = islands.iter().all(Island::is_covered);
            report.row(
                "triangulate",
                &data,
                &["k14", "earcut"],
                &times[..2],
                is_right,
            );
            print!("    {:.0} on a region that is already made", times[2]);
            match last_time.replace(times[0]) {
                Some(last) => println!(
                    "; {:.1} times as long as a tenth of the points",
                    10.0 * times[0] / last
                ),
                None => println!(),
            }
        }
    }
}

/// Bites a disc out of an island's coast, and cuts what is left into convex pieces.
pub fn carve() {
    if !is_wanted("carve") {
        return;
    }
    for shore in [Shore::Fractal, Shore::Jagged] {
        let (region, rng) = (
            Island::new(shore, 2000, 0).region(),
            &mut Rng::with_seed(14),
        );
        let disc = Shape::circle(RADIUS / 20.0).unwrap();
        let mut centers: Vec<Vec2> = (0..50)
            .map(|_| region.points()[rng.usize(..2000)])
            .collect();
        let times = best_of(10, &mut centers, |center| {
            seconds(|| {
                let bite =
                    Region::from_shape(&disc, (*center).into(), disc.radius() / 200.0).unwrap();
                region.difference(&bite).convex_pieces()
            })
        });
        let (mean, worst) = (
            times.iter().sum::<f64>() / 50.0,
            times.iter().copied().fold(0.0, f64::max),
        );
        println!(
            "carve, {shore:?}, 2000 points: {:.2} ms, and {:.2} at worst; a quarter of a frame is 4.17",
            mean * 1e3,
            worst * 1e3
        );
    }
}
