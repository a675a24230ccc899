//! The built-in entities. Each uses only what [`Context`] offers to anyone.
//!
//! They pass it only finite numbers, about bodies that can move, so they ignore the `Result`s that guard against others.

mod door;
mod fixtures;
mod laser;
mod ship;
mod tractor;
mod turret;

pub(crate) use door::OPEN_FOR;
use k14_geom::{Pose, Shape, Vec2, vec2};
use k14_world::{Categories, Collision, EntityDef, Movement};
pub(crate) use laser::REACH as LASER_REACH;
pub(crate) use ship::{BULLET_SPEED, DRAG, THRUST, TURN_RATE};
pub(crate) use tractor::ROD_LENGTH;

use crate::script::Scripted;
use crate::{Behaviour, Context, Kind, Level, Placement, Ticks, category};

/// The signals that built-in entities post. Times are tick numbers.
pub(crate) mod signal {
    /// 1 while the ship's beam is on.
    pub const BEAM: &str = "beam";
    /// 1 while the beam holds the orb.
    pub const ATTACHED: &str = "attached";
    /// When turrets may fire again.
    pub const SILENT_UNTIL: &str = "silent_until";

    /// When a door is to close.
    pub fn door(id: &str) -> String {
        format!("door:{id}")
    }
}

impl Kind {
    /// The width and height of a kind that stands on the ground.
    pub(crate) fn size(self) -> Option<Vec2> {
        match self {
            Self::Turret => Some(vec2(1.2, 0.7)),
            Self::Fuel => Some(vec2(1.0, 1.0)),
            Self::Reactor => Some(vec2(1.6, 1.6)),
            Self::Switch | Self::Laser => Some(vec2(0.6, 0.5)),
            _ => None,
        }
    }
}

/// The body and the behaviour of something that a level places. Its pose is left for the caller to set.
pub(crate) fn create(level: &Level, placement: &Placement) -> (EntityDef, Box<dyn Behaviour>) {
    let marker = EntityDef::marker(Pose::IDENTITY);
    let solid = |shape: Result<Shape, _>, categories: Categories| {
        EntityDef::new(shape.expect("built-in shapes are valid"), Pose::IDENTITY)
            .categories(categories)
    };
    let block = |categories| {
        solid(
            Shape::rect(placement.kind.size().unwrap_or(Vec2::ONE) * 0.5),
            categories,
        )
    };
    let (def, behaviour): (EntityDef, Box<dyn Behaviour>) = match placement.kind {
        Kind::Ship => (
            solid(Shape::polygon(&ship::HULL), category::SHIP).movement(Movement::Free),
            Box::<ship::Ship>::default(),
        ),
        Kind::Orb => (
            solid(Shape::circle(0.35), category::PRIZE),
            Box::new(tractor::Orb),
        ),
        Kind::Fuel => (block(category::FUEL), Box::<fixtures::Fuel>::default()),
        Kind::Turret => (block(category::ENEMY), Box::<turret::Turret>::default()),
        Kind::Reactor => (block(category::PRIZE), Box::<fixtures::Reactor>::default()),
        Kind::Laser => (
            block(category::ENEMY),
            Box::new(laser::Laser(placement.laser)),
        ),
        Kind::Switch => (
            block(category::SWITCH),
            Box::new(door::Switch::new(&placement.link)),
        ),
        Kind::Door => {
            let def = placement.outline.as_ref().map_or(marker, |outline| {
                EntityDef::outline(outline, Pose::IDENTITY)
            });
            (
                def.categories(category::TERRAIN).movement(Movement::Driven),
                Box::new(door::Door::new(placement)),
            )
        }
        Kind::Checkpoint => (marker, Box::new(fixtures::Checkpoint)),
        Kind::Custom(index) => {
            let kind = &level.kinds()[usize::from(index)];
            return (
                kind.body.clone(),
                Box::new(Scripted::new(kind, &placement.parameters)),
            );
        }
        Kind::Tractor | Kind::Bullet => (marker, Box::<tractor::Tractor>::default()),
    };
    match level.replacement_for(placement.kind) {
        Some(kind) => (def, Box::new(Scripted::new(kind, &placement.parameters))),
        None => (def, behaviour),
    }
}

fn is_shot_by_ship(cx: &Context<'_>, hit: &Collision) -> bool {
    hit.other_source
        .is_some_and(|source| cx.kind_of(source) == Some(Kind::Ship))
}

#[derive(Clone, Debug)]
pub(crate) struct Bullet {
    pub expires: Ticks,
}

impl Behaviour for Bullet {
    fn step(&mut self, cx: &mut Context<'_>) {
        if cx.now() >= self.expires {
            cx.remove(cx.id());
        }
    }
}
