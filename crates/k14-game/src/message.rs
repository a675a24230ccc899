//! What one behaviour can send to another.

use std::collections::BTreeMap;

use k14_geom::Vec2;
use k14_world::EntityId;

use crate::fastener::JointHandle;

/// Word from one entity to another. See [`Context::send`](crate::Context::send).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Message {
    /// Who sent it, which may have died since.
    pub from: EntityId,
    /// What it is about.
    pub name: String,
    /// What came with it.
    pub value: Value,
}

/// What a [`Message`] carries. A script sees each of these as its own kind of value.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A script's `()`.
    #[default]
    Nothing,
    /// True or false.
    Flag(bool),
    /// A whole number.
    Whole(i64),
    /// A decimal.
    Number(f32),
    /// Words.
    Text(String),
    /// A point or a vector.
    Point(Vec2),
    /// An entity.
    Entity(EntityId),
    /// A joint.
    Joint(JointHandle),
    /// Values in order.
    List(Vec<Value>),
    /// Values by name.
    Map(BTreeMap<String, Value>),
}
