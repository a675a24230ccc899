//! The `serde` feature.

use std::fmt::Debug;

use k14_geom::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::random::{cone, pose, region, shape, tangled_outline};

#[track_caller]
fn assert_comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    let text = serde_json::to_string(&value).unwrap();
    assert_eq!(serde_json::from_str::<T>(&text).unwrap(), value);
}

#[track_caller]
fn assert_refused<T: DeserializeOwned + Debug>(text: &str, reason: &str) {
    let message = serde_json::from_str::<T>(text).unwrap_err().to_string();
    assert!(message.contains(reason), "{message}");
}

#[test]
fn everything_comes_back_the_same() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        assert_comes_back((shape(rng), pose(rng, 5.0), cone(rng)));
    }
    let outline = tangled_outline(rng);
    assert_comes_back(outline.boundary().clone());
    assert_comes_back(Chain::new(outline.points()).unwrap());
    assert_comes_back(outline.bounds());
    assert_comes_back(outline);
    assert_comes_back(Region::EMPTY);
    for _ in 0..50 {
        assert_comes_back(region(rng));
    }
    assert_comes_back((Ray::new(Vec2::X, Vec2::Y), Segment::new(Vec2::X, Vec2::Y)));
    assert_comes_back((Wrap::NONE, Wrap::new(-3.0, 40.0).unwrap()));
}

#[test]
fn a_polygon_keeps_its_first_corner() {
    // The triangles of a decomposition need not start at their leftmost corner, as checked polygons
    // do.
    let rng = &mut fastrand::Rng::with_seed(2);
    assert_comes_back(tangled_outline(rng).convex_pieces());
}

#[test]
fn bad_data_is_refused_with_the_reason() {
    assert_refused::<Shape>(
        r#"{"points": [[0,0],[4,0],[1,1],[0,4]], "radius": 0}"#,
        "point 2",
    );
    assert_refused::<Shape>(r#"{"points": [], "radius": 1}"#, "found 0");
    assert_refused::<Shape>(r#"{"points": [[0,0],[1,0]], "radius": -1}"#, "radius is -1");
    assert_refused::<Rotation>(r#"{"cos": 2, "sin": 0}"#, "must be 1");
    assert_refused::<Outline>(r#"{"points": [[0,0],[2,2],[2,0],[0,2]]}"#, "meet at [1, 1]");
    assert_refused::<Region>(
        r#"{"polygons": [[[[0,0],[4,0],[0,4]], [[5,5],[6,5],[5,6]]]]}"#,
        "outside its rim",
    );
    assert_refused::<Aabb>(r#"{"min": [0,2], "max": [1,1]}"#, "max - min is -1");
    assert_refused::<Ray>(r#"{"from": [0,0], "to": [1e10,0]}"#, "point 1");
    assert_refused::<Wrap>(r#"{"start_and_period": [0,0]}"#, "period is 0");
}
