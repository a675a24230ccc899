/// The categories that masks are made of. A query matches when the two share a bit.
pub mod category {
    use k14_world::Categories;

    /// 1: the ground, floating rock and doors.
    pub const TERRAIN: Categories = k14_world::TERRAIN;
    /// 2: the ship.
    pub const SHIP: Categories = Categories::from_bits(2);
    /// 4: the orb and the reactor.
    pub const PRIZE: Categories = Categories::from_bits(4);
    /// 8: turrets and lasers.
    pub const ENEMY: Categories = Categories::from_bits(8);
    /// 16: switches.
    pub const SWITCH: Categories = Categories::from_bits(16);
    /// 32: fuel.
    pub const FUEL: Categories = Categories::from_bits(32);
    /// 64: bullets.
    pub const BULLET: Categories = Categories::from_bits(64);
    /// 128: loose rock, crates and barrels. They are [`TERRAIN`] too, and so stop lasers and sight.
    pub const LOOSE: Categories = Categories::from_bits(128);
}

/// What an entity is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The player's ship.
    Ship,
    /// What the ship has come for.
    Orb,
    /// A fuel pod.
    Fuel,
    /// A gun that fires at the ship.
    Turret,
    /// A shot.
    Bullet,
    /// Shooting it silences the turrets, and at last melts it down.
    Reactor,
    /// A beam that destroys the ship.
    Laser,
    /// Rock that slides open.
    Door,
    /// Opens a door when shot.
    Switch,
    /// Moves the respawn point.
    Checkpoint,
    /// The unseen entity that works the ship's tractor beam. Every game has one.
    Tractor,
    /// The level's own kind with this index in [`Level::kinds`](crate::Level::kinds).
    Custom(u16),
    /// A kind from a later release, in a film that it recorded.
    Unknown,
    /// Rock that is loose or moves. A frame has it among its rocks, and not its sprites.
    Rock,
    /// A loose box, for the beam to carry.
    Crate,
    /// A loose drum that blows up.
    Barrel,
    /// Holds a door open while there is weight on it.
    Plate,
    /// Where the ship can land and refuel.
    Pad,
    /// Patrols, and chases the ship.
    Drone,
}
