//! A body's mass, from its colliders.
//!
//! It is a running total, so that adding or removing one collider of thousands is constant work.
//! What that cannot keep exact is the body's extents, which stay safe but grow loose. So all the
//! colliders are added up afresh once enough have changed to pay for it, which for a small body is
//! each time.

use k14_geom::{Vec2, greater};

use crate::body::{Body, Properties};
use crate::collider::Collider;

/// Bounds that keep every product in the solver from overflowing, in kg and kg·m².
const MIN_MASS: f32 = 1e-9;
const MAX_MASS: f32 = 1e12;
const MIN_INERTIA: f32 = 1e-15;
/// The mass of a body whose colliders weigh nothing, in kg.
const DEFAULT_MASS: f32 = 1.0;
/// A recount is due once one piece in this many has changed.
const PIECES_PER_CHANGE: u32 = 16;
/// Or once under this part of the mass or of the inertia that was counted is left, since the rest
/// would be mostly rounding.
const LEAST_PART_LEFT: f64 = 1e-3;

/// The running totals of a body that is not static.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub spread: Spread,
    /// The greatest mass and inertia since the last recount.
    pub peaks: [f64; 2],
    pub pieces: u32,
    /// How many have come or gone since the last recount.
    pub changes: u32,
}

/// How much mass there is, and how it is spread. Double precision keeps any density from
/// overflowing the sums.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spread {
    pub mass: f64,
    pub center: [f64; 2],
    /// About that centre.
    pub inertia: f64,
}

/// Whether a collider is coming or going.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sign {
    Plus,
    Minus,
}

impl Tally {
    pub fn of<'a>(colliders: impl Iterator<Item = &'a Collider>) -> Self {
        let mut tally = Self::default();
        for collider in colliders {
            tally.count(collider, Sign::Plus);
        }
        tally.changes = 0;
        tally
    }

    pub fn count(&mut self, collider: &Collider, sign: Sign) {
        let pieces = collider.def.pieces.len() as u32;
        self.changes = self.changes.saturating_add(pieces);
        let mut density = f64::from(collider.def.density) * f64::from(!collider.is_sensor());
        match sign {
            Sign::Plus => self.pieces += pieces,
            Sign::Minus => {
                self.pieces -= pieces;
                density = -density;
            }
        }
        for shape in collider.shapes() {
            self.spread.merge(Spread {
                mass: density * f64::from(shape.area()),
                center: shape.centroid().to_array().map(f64::from),
                inertia: density * f64::from(shape.inertia()),
            });
        }
        for (peak, now) in self.peaks.iter_mut().zip(self.spread.amounts()) {
            *peak = peak.max(now);
        }
    }

    /// Whether it would be due for a recount even after counting one more collider.
    pub fn is_small_beside(&self, collider: &Collider) -> bool {
        collider.def.pieces.len() as u32 >= self.pieces / PIECES_PER_CHANGE
    }

    pub fn is_recount_due(&self) -> bool {
        let mut amounts = self.spread.amounts().into_iter().zip(self.peaks);
        self.changes >= self.pieces / PIECES_PER_CHANGE
            || amounts.any(|(now, peak)| now < LEAST_PART_LEFT * peak)
    }

    /// What a body turns about, in its own frame: its centre of mass if it is dynamic, and
    /// otherwise its origin.
    pub fn pivot_of(&self, body: &Body) -> Vec2 {
        if body.is_dynamic() {
            body.properties
                .center
                .get()
                .unwrap_or_else(|| self.center())
        } else {
            Vec2::ZERO
        }
    }

    /// Gives a body, which has its extents, the mass and the pivot that follow from these totals.
    pub fn weigh(&self, body: &mut Body) {
        body.local_center = self.pivot_of(body);
        body.inverse_mass = 0.0;
        body.inverse_inertia = 0.0;
        if body.is_dynamic() {
            let (mass, inertia) = self.mass_and_inertia(&body.properties, body.max_extent);
            body.inverse_mass = 1.0 / mass;
            if !body.properties.fixed_rotation {
                body.inverse_inertia = 1.0 / inertia;
            }
        }
    }

    /// The centre of mass, in the body's frame.
    fn center(&self) -> Vec2 {
        Vec2::from(self.spread.center.map(|it| it as f32))
    }

    /// The mass, and the inertia about its centre, where the `properties` do not fix them. A fixed
    /// mass replaces the total, and leaves the way in which it is spread.
    fn mass_and_inertia(&self, properties: &Properties, max_extent: f32) -> (f32, f32) {
        let Spread { mass, inertia, .. } = self.spread;
        let (own_mass, inertia_per_kg) = if mass > 0.0 {
            // The parallel axis theorem carries it to a fixed centre.
            let shift = properties
                .center
                .get()
                .map_or(Vec2::ZERO, |it| it - self.center());
            (
                mass as f32,
                (inertia / mass) as f32 + shift.length_squared(),
            )
        } else {
            // With nothing to weigh, it turns like a thin rod that reaches as far as the body does.
            (DEFAULT_MASS, max_extent * max_extent / 3.0)
        };
        let mass = properties.mass.get().unwrap_or(own_mass);
        let mass = mass.clamp(MIN_MASS, MAX_MASS);
        let inertia = match properties.inertia.get() {
            Some(inertia) => inertia,
            None if max_extent > 0.0 => greater(MIN_INERTIA, mass * inertia_per_kg),
            // A bare point cannot be turned.
            None => f32::INFINITY,
        };
        (mass, inertia)
    }
}

impl Spread {
    fn amounts(&self) -> [f64; 2] {
        [self.mass, self.inertia]
    }

    /// By the parallel axis theorem, two masses `d` apart have `d² m₁ m₂ / (m₁ + m₂)` more inertia
    /// about their common centre than about their own. A negative mass undoes that.
    fn merge(&mut self, other: Self) {
        let mass = self.mass + other.mass;
        if !(mass > 0.0) {
            *self = Self::default();
            return;
        }
        let share = other.mass / mass;
        let [x, y] = [0, 1].map(|axis| other.center[axis] - self.center[axis]);
        *self = Self {
            mass,
            center: [self.center[0] + x * share, self.center[1] + y * share],
            inertia: self.inertia + other.inertia + (x * x + y * y) * self.mass * share,
        };
    }
}
