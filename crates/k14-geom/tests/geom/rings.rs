//! Which rings make a region, and what is said of those that do not.

use k14_geom::*;

use crate::random::{for_seeds, grid_points, touching_rings};
use crate::reference::{edges_of, to_rings, turn, widen, winding_number};
use crate::{points, rectangle};

/// The middle of each piece that `other`'s corners cut a ring's edges into. On a small grid these
/// are exact.
fn middles(ring: &[Vec2], other: &[Vec2]) -> Vec<Vec2> {
    let mut middles = Vec::new();
    for (a, b) in edges_of(ring) {
        let mut cuts = vec![a, b];
        cuts.extend(
            other
                .iter()
                .filter(|&&it| to_rings([&[a, b][..]], it) == 0.0),
        );
        cuts.sort_by(|p, q| (*p - a).length().total_cmp(&(*q - a).length()));
        cuts.dedup();
        middles.extend(cuts.windows(2).map(|ends| (ends[0] + ends[1]) / 2.0));
    }
    middles
}

fn cross_properly(one: &[Vec2], other: &[Vec2]) -> bool {
    let parts = |(a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)| {
        turn(widen(a), widen(b), widen(c)) * turn(widen(a), widen(b), widen(d)) < 0.0
    };
    edges_of(one).any(|e| edges_of(other).any(|f| parts(e, f) && parts(f, e)))
}

fn share_an_edge(one: &[Vec2], other: &[Vec2]) -> bool {
    let is_along = |(a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)| {
        let is_in_line = [c, d]
            .iter()
            .all(|&it| turn(widen(a), widen(b), widen(it)) == 0.0);
        let [s, t] = [c, d].map(|it| (it - a).dot(b - a));
        is_in_line && greater(lesser(s, t), 0.0) < lesser(greater(s, t), (b - a).length_squared())
    };
    edges_of(one).any(|e| edges_of(other).any(|f| is_along(e, f)))
}

/// Whether some of `one` is strictly inside `other`, and whether some is strictly outside.
fn sides(one: &[Vec2], other: &[Vec2]) -> [bool; 2] {
    let off: Vec<Vec2> = middles(one, other)
        .into_iter()
        .filter(|&it| to_rings([other], it) > 0.0)
        .collect();
    [true, false].map(|inside| {
        off.iter()
            .any(|&it| (winding_number([other], it) != 0) == inside)
    })
}

fn clash(one: &[Vec2], other: &[Vec2]) -> bool {
    cross_properly(one, other) || share_an_edge(one, other) || sides(one, other) == [true; 2]
}

fn is_inside(one: &[Vec2], other: &[Vec2]) -> bool {
    sides(one, other) == [true, false]
}

/// Checks that what an error says is so.
fn assert_true(error: Error, rings: &[Vec<Vec2>]) {
    let Error::BadRing { ring, fault, .. } = error else {
        panic!("{error}")
    };
    let is_on = |ring: usize, edge: usize, point| {
        let (a, b) = edges_of(&rings[ring]).nth(edge).unwrap();
        a != b && to_rings([&[a, b][..]], point) < 1e-5
    };
    let alone = Outline::new(&rings[ring]);
    let is_true = match fault {
        RingFault::TooFewPoints { .. } => matches!(alone, Err(Error::TooFewPoints { .. })),
        RingFault::Collinear => alone == Err(Error::Collinear),
        RingFault::MeetsItself(Crossing {
            point,
            edges: [first, second],
            ..
        }) => {
            alone.is_err()
                && first < second
                && is_on(ring, first, point)
                && is_on(ring, second, point)
        }
        RingFault::Crosses {
            other,
            point,
            edges,
            ..
        }
        | RingFault::SharesEdge {
            other,
            point,
            edges,
            ..
        } => {
            let are_simple = alone.is_ok() && Outline::new(&rings[other]).is_ok();
            is_on(ring, edges[0], point)
                && is_on(other, edges[1], point)
                && (!are_simple || clash(&rings[ring], &rings[other]))
        }
        RingFault::OutsideRim { rim, .. } => !is_inside(&rings[ring], &rings[rim]),
        RingFault::Inside { other, .. } => is_inside(&rings[ring], &rings[other]),
        _ => false,
    };
    assert!(is_true, "{error}, in {rings:?}");
}

#[test]
fn rings_are_accepted_just_when_brute_force_finds_no_fault() {
    let mut verdicts = [0; 2];
    for_seeds(300, |rng| {
        let valid = touching_rings(rng);
        for _ in 0..30 {
            let mut rings = valid.clone();
            for _ in 0..rng.usize(1..3) {
                let (count, size) = (rng.usize(3..6), rng.u8(2..6));
                let offset = grid_points(rng, 1, 10 - size)[0];
                let ring = grid_points(rng, count, size)
                    .iter()
                    .map(|&it| it + offset)
                    .collect();
                rings.insert(rng.usize(..=rings.len()), ring);
            }
            let is_valid = rings.iter().all(|ring| Outline::new(ring).is_ok())
                && (0..rings.len()).all(|i| (0..i).all(|j| !clash(&rings[i], &rings[j])));
            match Region::from_rings(&rings) {
                Ok(_) => assert!(is_valid, "{rings:?}"),
                Err(error) => assert_true(error, &rings),
            }
            verdicts[usize::from(is_valid)] += 1;
        }
    });
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

#[test]
fn polygons_are_accepted_just_when_each_ring_is_in_its_place() {
    for_seeds(300, |rng| {
        let region = Region::from_rings(touching_rings(rng)).unwrap();
        let mut polygons: Vec<Vec<Vec<Vec2>>> = (region.polygons())
            .map(|polygon| polygon.rings().map(<[Vec2]>::to_vec).collect())
            .collect();
        assert_eq!(Region::from_polygons(&polygons).as_ref(), Ok(&region));

        // Any ring that is given another role is out of place.
        let (from, to) = (rng.usize(..polygons.len()), rng.usize(..polygons.len()));
        if polygons[from].len() > 1 {
            let hole = polygons[from].pop().unwrap();
            if from == to {
                polygons.push(vec![hole])
            } else {
                polygons[to].push(hole)
            }
        } else if from != to {
            let rim = polygons[from][0].clone();
            polygons[to].push(rim);
            polygons.remove(from);
        } else {
            return;
        }
        assert_true(
            Region::from_polygons(&polygons).unwrap_err(),
            &polygons.concat(),
        );
    });
}

#[test]
fn a_refusal_names_the_ring_and_the_place() {
    let rim = rectangle((0.0, 0.0), (8.0, 8.0));
    let refusal = |holes: &[&[Vec2]]| Region::new(&rim, holes).unwrap_err().to_string();
    let inner = rectangle((1.0, 1.0), (7.0, 7.0));
    for (holes, expected) in [
        (
            vec![&points([(1.0, 1.0), (f32::NAN, 2.0)])[..]],
            "ring 1 has [NaN, 2] as point 1, but coordinates must be finite and within ±1e9",
        ),
        (
            vec![&inner, &[]],
            "ring 2 needs 3 distinct points, but has 0",
        ),
        (
            vec![&points([(1.0, 1.0), (2.0, 2.0), (3.0, 3.0)])],
            "ring 1 has all its points on one line, so it encloses no area",
        ),
        (
            vec![&points([
                (1.0, 1.0),
                (1.0, 1.0),
                (3.0, 3.0),
                (3.0, 1.0),
                (1.0, 3.0),
            ])],
            "ring 1 meets itself at [2, 2], on the edges from points 1 and 3",
        ),
        (
            vec![&points([(7.0, 1.0), (9.0, 1.0), (7.0, 3.0)])],
            "ring 1 crosses ring 0 at [8, 1], on their edges from points 0 and 1",
        ),
        (
            vec![&rectangle((2.0, 0.0), (3.0, 1.0))],
            "ring 1 runs along ring 0 from [2, 0], on their edges from points 0 and 0",
        ),
        (
            vec![&rectangle((9.0, 0.0), (10.0, 1.0))],
            "ring 1 is a hole, but lies outside its rim, ring 0",
        ),
        (
            vec![&inner, &rectangle((2.0, 2.0), (3.0, 3.0))],
            "ring 2 lies inside ring 1, so the two overlap",
        ),
    ] {
        assert_eq!(refusal(&holes), expected);
    }
    let nothing: [[Vec2; 3]; 0] = [];
    assert!(matches!(
        Region::from_rings(nothing),
        Err(Error::TooFewPoints { found: 0, .. })
    ));
    assert!(Region::from_polygons([nothing]).is_err());
}

#[test]
fn an_edge_gains_a_point_where_another_ring_touches_it() {
    let tooth = |y: f32| points([(0.0, y), (2.0, y - 0.5), (2.0, y + 0.5)]);
    let region = Region::new(
        &rectangle((0.0, 0.0), (6.0, 6.0)),
        &[&tooth(2.0), &tooth(4.0)],
    )
    .unwrap();
    let rim = region.polygons().next().unwrap().rim();
    assert_eq!(rim[3..], points([(0.0, 6.0), (0.0, 4.0), (0.0, 2.0)]));
    assert_eq!(region.area(), 34.0);
}
