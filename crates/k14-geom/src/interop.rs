//! Conversions to and from mint's types, which most maths crates also convert. glam itself supplies
//! those of `Vec2`.

use glam::Vec2;
use mint::{ColumnMatrix2, ColumnMatrix2x3, IntoMint};

use crate::check::{check_number, check_points};
use crate::{Error, Pose, Rotation};

/// How far a matrix's columns may be from those of a rotation.
const MAX_DISTORTION: f32 = 1e-3;

impl IntoMint for Rotation {
    type MintType = ColumnMatrix2<f32>;
}

impl From<Rotation> for ColumnMatrix2<f32> {
    #[inline]
    fn from(rotation: Rotation) -> Self {
        Self {
            x: rotation.x_axis().into(),
            y: rotation.y_axis().into(),
        }
    }
}

/// Refuses a matrix that scales, shears or mirrors.
impl TryFrom<ColumnMatrix2<f32>> for Rotation {
    type Error = Error;

    fn try_from(matrix: ColumnMatrix2<f32>) -> Result<Self, Error> {
        let [x, y] = [matrix.x, matrix.y].map(Vec2::from);
        let is_unit = (x.length() - 1.0).abs() <= MAX_DISTORTION;
        check_number("the matrix's scale", x.length(), is_unit, "1")?;
        let distortion = (y - x.perp()).length();
        let name = "the matrix's shear, stretch or mirroring";
        check_number(name, distortion, distortion <= MAX_DISTORTION, "0")?;
        Self::from_x_axis(x)
    }
}

impl IntoMint for Pose {
    type MintType = ColumnMatrix2x3<f32>;
}

/// The rotation's two columns, and then the position.
impl From<Pose> for ColumnMatrix2x3<f32> {
    #[inline]
    fn from(pose: Pose) -> Self {
        let ColumnMatrix2 { x, y } = pose.rotation.into();
        let z = pose.position.into();
        Self { x, y, z }
    }
}

/// Refuses a matrix that scales, shears or mirrors.
impl TryFrom<ColumnMatrix2x3<f32>> for Pose {
    type Error = Error;

    fn try_from(ColumnMatrix2x3 { x, y, z }: ColumnMatrix2x3<f32>) -> Result<Self, Error> {
        let position = Vec2::from(z);
        check_points(&[position])?;
        let rotation = Rotation::try_from(ColumnMatrix2 { x, y })?;
        Ok(Self { position, rotation })
    }
}
