#![doc = include_str!("../README.md")]

// Each group of modules uses only the groups above it.

// Plain values.
mod input;
mod kind;
mod options;
mod palette;
mod random;
mod refusal;
mod sound;
mod text;
mod theme;
mod time;
mod tokens;

// What a level is, and what a tick looks like.
mod blueprint;
mod burial;
mod drawing;
mod fastener;
mod frame;
mod level;
mod message;
mod patrol;
mod program;
mod rock;
mod scenery;
mod schema;
mod track;
mod wind;

// A game's state, and what a behaviour may do to it.
mod behaviour;
mod context;
mod easel;
mod ledger;
mod signals;
mod state;
mod stone;

// Behaviours, built in and scripted.
mod kinds;
mod script;

// Making levels.
mod campaign;
mod fingerprint;
mod identity;
mod manifest;
mod reader;

// Playing.
mod cargo;
mod carving;
mod crowding;
mod damage;
mod game;
mod loads;
mod rehearsal;
mod riding;
mod rigging;
mod rules;
mod start;
mod things;
mod weather;

// Whole flights.
mod autopilot;
mod generate;
mod replay;
mod run;

pub use autopilot::{Autopilot, SearchState, Stuck};
pub use behaviour::{Behaviour, CloneBehaviour, Context};
pub use campaign::Chapter;
pub use drawing::{Drawings, Form, Primitive};
pub use fastener::{Fastener, JointHandle};
pub use frame::{
    Appearance, Event, Frame, Happening, Holder, Joint, JointEnd, JointKind, Loss, OrbState,
    Outcome, Sprite,
};
pub use game::Game;
pub use generate::{Difficulty, Generator};
pub use input::{Input, InputScriptError};
pub use k14_geom::{self as geom, Vec2};
pub use k14_world as world;
pub use kind::{Kind, category};
pub use level::{CustomKind, Level, Placement, Prompt};
pub use manifest::{Listing, Manifest};
pub use message::{Message, Value};
pub use options::Options;
pub use palette::{Colour, Palette};
pub use refusal::Refusal;
pub use replay::{Film, Replay, ReplayError, Verdict};
pub use rock::{Rock, RockShape};
pub use rules::RULES_REVISION;
pub use run::Run;
pub use scenery::{Model, Pedestal, Scenery};
pub use schema::{Fault, LevelError};
pub use sound::Sound;
pub use state::{ScriptMessage, Trace};
pub use theme::Theme;
pub use things::Thing;
pub use time::{TICK, Ticks};
pub use track::Track;
pub use wind::Wind;
