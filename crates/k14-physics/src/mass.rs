//! A body's mass and extent, from its colliders.

use k14_geom::{Shape, Vec2, greater, lesser};

use crate::collider::Collider;

/// Bounds that keep every product in the solver from overflowing, in kg and kg·m².
const MIN_MASS: f32 = 1e-9;
const MAX_MASS: f32 = 1e12;
const MIN_INERTIA: f32 = 1e-15;
/// The mass of a body whose colliders weigh nothing, in kg.
const DEFAULT_MASS: f32 = 1.0;
/// A segment has no inner radius, and counts as having this one, in metres.
const MIN_INNER_RADIUS: f32 = 0.005;

pub(crate) struct MassData {
    pub mass: f32,
    /// The centre of mass, in the body's frame.
    pub center: Vec2,
    /// About the centre of mass.
    pub inertia: f32,
    /// From the centre of mass to the farthest point.
    pub max_extent: f32,
    /// The inner radius of the thinnest piece.
    pub min_extent: f32,
}

impl MassData {
    /// Stands in for a static body's. Its mass is never read, and terrain may have thousands of
    /// pieces to add up.
    pub const STATIC: Self = Self {
        mass: DEFAULT_MASS,
        center: Vec2::ZERO,
        inertia: 1.0,
        max_extent: f32::MAX,
        min_extent: f32::INFINITY,
    };

    /// A `fixed_mass` replaces the total, and leaves the way in which it is spread.
    pub fn of<'a>(
        colliders: impl Iterator<Item = &'a Collider> + Clone,
        fixed_mass: Option<f32>,
    ) -> Self {
        let solids = colliders
            .clone()
            .filter(|collider| !collider.is_sensor())
            .flat_map(|collider| {
                let density = f64::from(collider.def.density);
                collider
                    .def
                    .pieces
                    .iter()
                    .map(move |piece| (piece.shape(), density))
            });
        let distribution = Distribution::of(solids);
        let center = distribution.map_or(Vec2::ZERO, |found| found.center);

        let mut max_extent = 0.0;
        let mut min_extent = f32::INFINITY;
        for piece in colliders.flat_map(|collider| collider.def.pieces.iter()) {
            max_extent = greater(max_extent, piece.extent_from(center));
            min_extent = lesser(min_extent, greater(MIN_INNER_RADIUS, piece.inner_radius()));
        }

        // With nothing to weigh, it turns like a thin rod that reaches as far as the body does.
        let distribution = distribution.unwrap_or(Distribution {
            mass: DEFAULT_MASS,
            center,
            inertia_per_kg: max_extent * max_extent / 3.0,
        });
        let mass = fixed_mass
            .unwrap_or(distribution.mass)
            .clamp(MIN_MASS, MAX_MASS);
        let inertia = if max_extent > 0.0 {
            greater(MIN_INERTIA, mass * distribution.inertia_per_kg)
        } else {
            // A bare point cannot be turned.
            f32::INFINITY
        };
        Self {
            mass,
            center,
            inertia,
            max_extent,
            min_extent,
        }
    }
}

/// How much mass there is, and how it is spread.
#[derive(Clone, Copy)]
struct Distribution {
    mass: f32,
    center: Vec2,
    inertia_per_kg: f32,
}

impl Distribution {
    /// Of shapes with their densities; `None` if they weigh nothing.
    fn of<'a>(solids: impl Iterator<Item = (&'a Shape, f64)> + Clone) -> Option<Self> {
        let total: f64 = solids
            .clone()
            .map(|(shape, density)| density * f64::from(shape.area()))
            .sum();
        if !(total > 0.0) {
            return None;
        }
        // Dividing by the total in double precision first keeps any density from overflowing the
        // sums.
        let per_kg = |density: f64, amount: f32| (density * f64::from(amount) / total) as f32;
        let center: Vec2 = solids
            .clone()
            .map(|(shape, density)| shape.centroid() * per_kg(density, shape.area()))
            .sum();
        let mut inertia_per_kg = 0.0;
        for (shape, density) in solids {
            // The parallel axis theorem.
            let offset = shape.centroid() - center;
            inertia_per_kg += per_kg(density, shape.inertia())
                + per_kg(density, shape.area()) * offset.length_squared();
        }
        Some(Self {
            mass: total as f32,
            center,
            inertia_per_kg,
        })
    }
}
