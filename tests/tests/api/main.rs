//! Uses every public item as a program written against a release does. Only ever append to these files: if a line here
//! stops compiling or passing, somebody's program has broken.

mod game;
mod geom;
mod physics;
mod release_2;
mod world;

use std::fmt::Debug;
use std::hash::Hash;

type Tested = Result<(), Box<dyn std::error::Error>>;

/// Holds each type to the traits that the function asks for.
macro_rules! hold {
    ($traits:ident: $($type:ty),+) => { $($crate::$traits::<$type>();)+ };
}
use hold;

fn shared<T: Debug + Send + Sync + Unpin + 'static>() {}
fn cloned<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
fn copied<T: Copy + Debug + Send + Sync + Unpin + 'static>() {}
fn compared<T: PartialEq>() {}
fn equated<T: Eq>() {}
fn hashed<T: Eq + Hash>() {}
fn ordered<T: Ord>() {}
fn defaulted<T: Default>() {}
fn stored<T: serde::Serialize + serde::de::DeserializeOwned>() {}
fn error<T: std::error::Error + Clone + PartialEq + Send + Sync + 'static>() {}

fn near(found: f32, expected: f32) -> bool {
    (found - expected).abs() < 0.02
}
