//! The categories that the world itself gives a meaning to.

use k14_physics::Categories;

/// The category of the ground and of floating rock.
pub const TERRAIN: Categories = Categories::from_bits(1);
/// What an entity with a shape is, unless it says otherwise.
pub(crate) const DEFAULT_ENTITY: Categories = Categories::from_bits(2);
/// What a projectile is, unless it says otherwise.
pub(crate) const DEFAULT_PROJECTILE: Categories = Categories::from_bits(64);
/// The world keeps the top category for itself and gives it to every entity, so that a peek never
/// visits terrain.
pub(crate) const ANY_ENTITY: Categories = Categories::from_bits(1 << 31);

/// A caller's mask as the engine is to see it. With the reserved category left in, `!category`
/// would match every entity.
pub(crate) fn engine_mask(mask: Categories) -> Categories {
    mask & !ANY_ENTITY
}
