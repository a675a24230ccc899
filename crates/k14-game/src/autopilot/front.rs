use super::mission::Mission;
use super::search::Search;
use super::stuck::Stuck;
use super::verdict::SearchState;
use crate::game::Game;
use crate::kind::Kind;
use crate::level::Level;
use crate::time::Ticks;

/// Wins planets without losing a ship. It knows only the level and the game's state, and presses
/// only buttons. It follows the level's plan, if that has one.
///
/// The search is repeatable, and reads no clock: give it ticks to spend until it wins or you tire
/// of it.
#[derive(Debug)]
pub struct Autopilot(Method);

#[derive(Debug)]
enum Method {
    Search(Box<Search>),
    Mission(Box<Mission>),
}

impl Autopilot {
    /// A search that starts from this game, at whatever point it has reached.
    pub fn new(game: &Game) -> Self {
        Self::with_pace(game, 1.0)
    }

    /// The same, flying this many times as fast as usual, from 0.5 to 4. A quicker win takes longer to find.
    pub fn with_pace(game: &Game, pace: f32) -> Self {
        let haste = if pace.is_nan() {
            1.0
        } else {
            pace.clamp(0.5, 4.0)
        };
        Self(if is_changeable(game.level()) {
            Method::Mission(Box::new(Mission::new(game, haste)))
        } else {
            Method::Search(Box::new(Search::new(game, haste)))
        })
    }

    /// Searches for about as long as simulating `budget` takes.
    pub fn search(&mut self, budget: Ticks) -> SearchState {
        match &mut self.0 {
            Method::Search(search) => search.search(budget),
            Method::Mission(mission) => mission.search(budget),
        }
    }

    /// What has stopped it so far, if any attempt has failed. That is the place which it has not got
    /// past, and not a mishap from which it recovered.
    pub fn stuck(&self) -> Option<Stuck> {
        match &self.0 {
            Method::Search(search) => search.stuck(),
            Method::Mission(mission) => mission.stuck(),
        }
    }
}

/// Whether one chart of it would not last the flight, or it has more to do than fetch the orb.
fn is_changeable(level: &Level) -> bool {
    use Kind::{Barrel, Crate, Drone, Pad, Plate};
    let blueprint = level.blueprint();
    !(blueprint.plan.is_empty() && blueprint.stones.is_empty() && level.scenery().winds.is_empty())
        || level
            .entities()
            .iter()
            .any(|it| matches!(it.kind, Crate | Barrel | Plate | Pad | Drone))
}
