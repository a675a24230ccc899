//! From the buttons that are held to one tick's input.

use k14_game::Input;

use crate::store::Action;
use crate::ui::buttons::Button;

#[derive(Default)]
pub struct Controls {
    /// In the order pressed.
    held: Vec<(Button, Action)>,
    /// Pressed since the last tick, and perhaps let go already.
    tapped: Vec<Action>,
}

impl Controls {
    pub fn press(&mut self, button: Button, action: Action) {
        self.release(button);
        self.held.push((button, action));
        self.tapped.push(action);
    }

    pub fn release(&mut self, button: Button) {
        self.held.retain(|&(held, _)| held != button);
    }

    pub fn is_on(&self, action: Action) -> bool {
        self.latest_first().any(|on| on == action)
    }

    /// The input for one tick. Of left and right, the later pressed wins.
    pub fn take(&mut self) -> Input {
        let turn = self.latest_first().find_map(|action| match action {
            Action::Left => Some(Input::LEFT),
            Action::Right => Some(Input::RIGHT),
            _ => None,
        });
        let input = turn.unwrap_or(Input::NONE)
            | Input::THRUST.when(self.is_on(Action::Thrust))
            | Input::FIRE.when(self.is_on(Action::Fire))
            | Input::BEAM.when(self.is_on(Action::Beam));
        self.tapped.clear();
        input
    }

    fn latest_first(&self) -> impl Iterator<Item = Action> {
        let held = self.held.iter().map(|&(_, action)| action);
        held.chain(self.tapped.iter().copied()).rev()
    }
}
