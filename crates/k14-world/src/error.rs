use k14_geom::Vec2;

/// A part of a planet's terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Ground {
    /// The surface, with the stretch that joins its ends.
    Surface,
    /// The floating rock with this number. A planet's first rocks have their indices, and later
    /// ones count on from there. No number is used again.
    Rock(usize),
}

impl Ground {
    /// The number that its collider carries in the engine.
    pub(crate) fn to_collider_data(self) -> u64 {
        match self {
            Self::Surface => 0,
            Self::Rock(number) => number as u64 + 1,
        }
    }

    pub(crate) fn from_collider_data(data: u64) -> Self {
        match data.checked_sub(1) {
            None => Self::Surface,
            Some(number) => Self::Rock(number as usize),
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
    /// The rock has been removed, or never was.
    #[error("that rock does not exist")]
    NoSuchRock,
    /// A new surface would change how the planet repeats.
    #[error("a new surface must begin and end at the same x as the old one")]
    SurfaceEndsMoved,
    /// A marker was asked for what only an entity with a shape has.
    #[error("that entity is a marker, and has no shape")]
    NoShape,
    /// An entity was asked for what only a mover has.
    #[error("that entity is not a mover")]
    NotAMover,
    /// A mover was asked to change what its own definition decides.
    #[error("a mover is always driven and solid, and takes its shape and mass from its MoverDef")]
    IsAMover,
}
