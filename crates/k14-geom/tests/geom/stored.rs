//! The `serde` feature.

use k14_geom::*;

#[test]
fn shapes_and_poses_come_back_the_same() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let placed = (
            crate::reference::shape(rng),
            crate::reference::pose(rng, 5.0),
            Wrap::NONE,
        );
        assert_eq!(
            serde_json::from_str::<(Shape, Pose, Wrap)>(&serde_json::to_string(&placed).unwrap())
                .unwrap(),
            placed
        );
    }
}

#[test]
fn bad_data_is_refused_with_the_reason() {
    let dented =
        serde_json::from_str::<Shape>(r#"{"points": [[0,0],[4,0],[1,1],[0,4]], "radius": 0}"#);
    assert!(dented.unwrap_err().to_string().contains("point 2"));
    assert!(serde_json::from_str::<Shape>(r#"{"points": [], "radius": 1}"#).is_err());
    assert!(serde_json::from_str::<Rotation>(r#"{"cos": 2, "sin": 0}"#).is_err());
    assert!(serde_json::from_str::<Outline>(r#"{"points": [[0,0],[2,2],[2,0],[0,2]]}"#).is_err());
}
