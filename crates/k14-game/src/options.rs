/// How a planet is to be played. The default is four ships on planet 1, with the level's own fuel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub(crate) seed: u64,
    pub(crate) planet_number: u16,
    pub(crate) reverse_gravity: bool,
    pub(crate) unlimited_ships: bool,
    pub(crate) ships: u32,
    pub(crate) score: u32,
    pub(crate) fuel: Option<f32>,
    pub(crate) start: Option<[f32; 2]>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 0,
            planet_number: 1,
            reverse_gravity: false,
            unlimited_ships: false,
            ships: 4,
            score: 0,
            fuel: None,
            start: None,
        }
    }
}

impl Options {
    /// Sets the seed of the random numbers that behaviours draw.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the planet's number, on which its bonus depends.
    pub fn planet_number(self, planet_number: u16) -> Self {
        Self {
            planet_number,
            ..self
        }
    }

    /// Sets whether gravity pulls the other way.
    pub fn reverse_gravity(self, reverse_gravity: bool) -> Self {
        Self {
            reverse_gravity,
            ..self
        }
    }

    /// Sets whether a death costs no ship.
    pub fn unlimited_ships(self, unlimited_ships: bool) -> Self {
        Self {
            unlimited_ships,
            ..self
        }
    }

    /// Starts with the ships, score and fuel left from another planet.
    pub fn carrying_over(self, ships: u32, score: u32, fuel: f32) -> Self {
        Self {
            ships,
            score,
            fuel: Some(fuel),
            ..self
        }
    }

    /// Starts the ship here. A point that is not finite is ignored.
    pub fn start_at(self, point: k14_geom::Vec2) -> Self {
        Self {
            start: Some(point.into()),
            ..self
        }
    }

    /// Whether gravity pulls the other way.
    pub fn is_gravity_reversed(&self) -> bool {
        self.reverse_gravity
    }
}
