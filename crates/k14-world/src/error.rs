use k14_geom::Vec2;

/// A part of a planet's terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ground {
    /// The surface, with the stretch that joins its ends.
    Surface,
    /// The floating rock with this index.
    Rock(usize),
}

impl Ground {
    pub(crate) fn rock_index(self) -> Option<usize> {
        match self {
            Self::Surface => None,
            Self::Rock(index) => Some(index),
        }
    }
}

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A shape or a cone is not valid.
    #[error(transparent)]
    Geometry(#[from] k14_geom::Error),
    /// A number is not valid, or something is too large for the planet.
    #[error(transparent)]
    Physics(#[from] k14_physics::Error),
    /// The surface's ends are this close in x.
    #[error("the surface's ends are {0} m apart, but must be at least 16 m apart")]
    TooNarrow(f32),
    /// The ground meets itself here.
    #[error("the ground crosses itself at {0:.2}")]
    GroundCrosses(Vec2),
    /// The surface runs out past the seam at this point.
    #[error("the surface reaches {0}, more than half its width beyond its ends")]
    PastSeam(Vec2),
    /// Some terrain is out of all proportion to the planet's width.
    #[error("this terrain is too large for so narrow a planet")]
    TooLarge(Ground),
    /// The sky's height is not a positive number.
    #[error("the sky is {0} m high, but must be above 0 and at most 10 km")]
    BadSky(f32),
    /// There is no room for another entity.
    #[error("there are too many entities")]
    TooManyEntities,
    /// The entity has been removed.
    #[error("that entity no longer exists")]
    NoSuchEntity,
}
