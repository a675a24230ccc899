//! What the ending says. Any planet may be flown first, so it must be true of any number of orbs.

use k14_game::Level;

use crate::ui::services::Services;

/// The campaign's orbs.
#[derive(Clone, Copy)]
pub struct Orbs {
    pub home: usize,
    pub missing: usize,
}

impl Orbs {
    pub fn of(services: &Services) -> Self {
        let is_won = |level: &&Level| services.store.record(level).is_some();
        // The one on the rod is there whatever has been saved.
        let home = Level::in_order_of_play().filter(is_won).count().max(1);
        Self {
            home,
            missing: Level::in_order_of_play().count().saturating_sub(home),
        }
    }

    /// For the climb, the gathering, the delivery and the dawn.
    pub fn captions(self) -> [String; 4] {
        let climb = match self.missing {
            0 => "The last orb comes up out of the dark.",
            _ => "An orb comes up out of the deepest dark.",
        };
        let gathering = match (self.home, self.missing) {
            (_, 0) => "It calls, and the others answer.".into(),
            (1, _) => "It calls, but the others still lie in their caves.".into(),
            (2, _) => "It calls, and one other answers.".into(),
            (home, _) => format!("It calls, and {} others answer.", home - 1),
        };
        let delivery = match self.home {
            1 => "It was never treasure. It was an ember.",
            _ => "They were never treasure. They were embers.",
        };
        let dawn = match self.missing {
            0 => "And there is morning on every planet.".into(),
            1 => "One planet still waits for morning. Go back for its orb.".into(),
            missing => format!("{missing} planets still wait for morning. Go back for their orbs."),
        };
        [climb.into(), gathering, delivery.into(), dawn]
    }
}
