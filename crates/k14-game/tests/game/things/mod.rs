//! Level format 2: things that move and break.

mod barrels;
mod brittle;
mod cargo;
mod drones;
mod extremes;
mod faults;
mod identity;
mod joints;
mod lives;
mod loose;
mod moving;
mod pads;
mod plates;
mod script_burials;
mod script_games;
mod script_joints;
mod script_shows;
mod scripts;
mod stage;
mod wind;

use k14_game::geom::vec2;
use k14_game::{Happening::*, *};

use crate::assert_near;
use stage::*;
