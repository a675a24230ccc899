//! Conversions with mint.

use k14_geom::*;
use mint::{ColumnMatrix2x3, Point2};

#[test]
fn points_and_poses_go_to_mint_and_back() {
    assert_eq!(Vec2::from(Point2 { x: 1.0, y: 2.0 }), vec2(1.0, 2.0));
    let pose = Pose::new(vec2(3.0, 4.0), Angle::degrees(30.0));
    let matrix = ColumnMatrix2x3::from(pose);
    assert_eq!(
        Vec2::from(matrix.y) + Vec2::from(matrix.z),
        pose.to_world(Vec2::Y)
    );
    assert_eq!(Pose::try_from(matrix), Ok(pose));
}

#[test]
fn a_matrix_that_is_no_pose_is_refused() {
    for (columns, cause) in [
        ([[2.0, 0.0], [0.0, 2.0], [0.0, 0.0]], "scale is 2"),
        ([[1.0, 0.0], [0.0, -1.0], [0.0, 0.0]], "mirroring is 2"),
        ([[1.0, 0.0], [0.0, 1.0], [f32::NAN, 0.0]], "must be finite"),
    ] {
        let refusal = Pose::try_from(ColumnMatrix2x3::from(columns)).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}
