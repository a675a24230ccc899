//! A planet that wraps round, and the entities in it.
//!
//! Metres, seconds and y up. Headings are anticlockwise with 0 pointing up, so an entity looks along its own y axis.
//!
//! ```
//! use k14_geom::{Angle, Shape, vec2};
//! use k14_world::{EntityDef, Planet, Target, World, TERRAIN};
//!
//! let planet = Planet::new(&[vec2(0.0, 0.0), vec2(40.0, 0.0)], &[], 14.0)?;
//! let mut world = World::new(planet, 1.0)?;
//! let beacon = world.spawn(EntityDef::new(Shape::circle(0.5)?, vec2(-19.0, 3.0)))?;
//!
//! // x runs from -20 to 60, so the beacon is 3 m to the right of here.
//! let seen = world.peek(vec2(58.0, 3.0), Angle::degrees(-90.0), Angle::degrees(30.0), 10.0)?;
//! assert_eq!((seen[0].entity, seen[0].offset), (beacon, vec2(3.0, 0.0)));
//! let below = world.raycast(vec2(58.0, 3.0), vec2(58.0, -3.0), TERRAIN).unwrap();
//! assert_eq!((below.target, below.point.y), (Target::Surface, 0.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entity;
mod error;
mod planet;
mod queries;
mod world;

pub use entity::{Entity, EntityDef, EntityId, Movement, Projectile};
pub use error::{Error, Ground};
pub use k14_physics::Categories;
pub use planet::{Footing, Planet};
pub use queries::{RayFilter, RayHit, Sighting, Sketch, Target};
pub use world::{Collision, Event, World};

/// The category of the ground and of floating rock.
pub const TERRAIN: Categories = Categories::from_bits(1);
