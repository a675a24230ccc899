//! What every screen can be asked, and how it leads to another.

use std::any::{Any, type_name};
use std::path::Path;
use std::time::Duration;

use k14_geom::Vec2;

use super::buttons::{Button, Mouse, Nav};
use super::services::Services;
use crate::canvas::Canvas;
use crate::draw::Clearance;
use crate::sound::Music;
use crate::store::Action;

/// One thing that the player looks at, with its own state, input and drawing. Only the top of the
/// stack hears events, advances and is drawn.
pub trait Screen: Any {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition;

    /// Draws its words and controls, over the nearest scene.
    fn draw(&self, canvas: &mut Canvas, services: &Services);

    /// What fills the window behind it, and behind the screens above it that have no scene.
    fn scene(&self) -> Option<&dyn Scene> {
        None
    }

    /// What plays, such as `Some(Piece::Ending.into())`, here and on the screens above that ask for
    /// nothing. If no screen asks, it is the title's piece.
    fn music(&self) -> Option<Music> {
        None
    }

    fn button_use(&self) -> ButtonUse {
        ButtonUse::Navigating
    }

    /// What the button in the corner must not hide, if it stands over a flight.
    fn clearance(&self, _canvas: &mut Canvas) -> Option<Clearance> {
        None
    }

    /// The label of the button in the corner, which is the mouse's way back.
    fn way_back(&self, _services: &Services) -> Option<&'static str> {
        Some("Back")
    }

    /// Lets real time pass, while it is on top.
    fn advance(&mut self, _elapsed: Duration, _services: &mut Services) -> Transition {
        Transition::Stay
    }

    /// Whether its picture changes by itself. When it does not, the window can sleep.
    fn is_animating(&self, _services: &Services) -> bool {
        false
    }

    /// Looks for work that has finished or files that have changed, even while it is covered.
    fn poll(&mut self, _elapsed: Duration) {}

    /// Whether it waits for such a thing, so that the window must not sleep for long.
    fn is_expecting(&self) -> bool {
        false
    }

    /// Is offered the answer of a screen above. `None` closes this one too, and passes it on down.
    fn receive(&mut self, _answer: &dyn Any, _services: &mut Services) -> Option<Transition> {
        None
    }

    /// Is offered a file that has been dropped on the window, while it is on top. `None` leaves it to be
    /// played or watched over this screen.
    fn take_dropped(&mut self, _path: &Path, _services: &mut Services) -> Option<Transition> {
        None
    }

    /// Whether it is to be [asked](Event::AskedToQuit) before the game ends.
    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// Saves whatever would be lost, as it leaves the stack or the game ends.
    fn on_close(&mut self, _services: &mut Services) {}

    /// The name of its type, for tests.
    fn name(&self) -> &'static str {
        let path = type_name::<Self>();
        path.rsplit_once("::").map_or(path, |(_, name)| name)
    }
}

pub trait Scene {
    /// `between_ticks` is how far it is from the last tick to the next, from 0 to 1.
    fn draw_scene(&self, canvas: &mut Canvas, between_ticks: f32, services: &Services);
}

/// What becomes of the stack.
#[must_use]
pub enum Transition {
    Stay,
    Open(Box<dyn Screen>),
    /// Closes this screen, and opens another in its place.
    Replace(Box<dyn Screen>),
    /// Goes back to the screen beneath, or quits if there is none.
    Close,
    /// Closes screens down to the first that will [`receive`](Screen::receive) the value.
    Answer(Box<dyn Any>),
    Quit,
}

impl Transition {
    pub fn open(screen: impl Screen) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn replace(screen: impl Screen) -> Self {
        Self::Replace(Box::new(screen))
    }

    pub fn answer(value: impl Any) -> Self {
        Self::Answer(Box::new(value))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// With the action that the player has bound to the button.
    Pressed(Button, Option<Action>),
    /// A button has been held long enough to count again.
    Repeated(Button),
    Released(Button),
    /// With the pointer's place on the sheet.
    Mouse(Mouse, Vec2),
    /// Only a screen that is [`Typing`](ButtonUse::Typing) or [`Editing`](ButtonUse::Editing) hears of letters.
    Typed(char),
    /// A letter with Ctrl, in lower case. Only a screen that is editing hears of these.
    Shortcut(char),
    /// The player would close the window, and this screen has unsaved work.
    AskedToQuit,
    FocusGained,
    FocusLost,
    /// The player can no longer see the window, or has lost the pad.
    Interrupted,
}

impl Event {
    /// What it means to a menu.
    pub fn nav(self) -> Option<Nav> {
        match self {
            Self::Pressed(button, _) => button.nav(),
            Self::Repeated(button) => button.nav().filter(|nav| nav.is_direction()),
            Self::Mouse(Mouse::Back, _) => Some(Nav::Back),
            _ => None,
        }
    }

    /// The button that has been pressed, or has repeated.
    pub fn button(self) -> Option<Button> {
        match self {
            Self::Pressed(button, _) | Self::Repeated(button) => Some(button),
            _ => None,
        }
    }

    /// The action of a press that a menu has no use for.
    pub fn shortcut(self) -> Option<Action> {
        match self {
            Self::Pressed(button, action) if button.nav().is_none() => action,
            _ => None,
        }
    }
}

/// How a screen takes buttons.
#[derive(Clone, Copy, PartialEq)]
pub enum ButtonUse {
    /// A direction repeats while it is held.
    Navigating,
    /// A button pressed here never repeats, even in a menu that opens while it is held.
    Holding,
    /// It hears every key, even those that otherwise mute, debug and fill the screen.
    Capturing,
    /// A key that makes a letter is heard as that letter, and does nothing else.
    Typing,
    /// The same, with shortcuts; and it is told where the mouse is even before that has moved.
    Editing,
}

impl ButtonUse {
    pub fn takes_letters(self) -> bool {
        matches!(self, Self::Typing | Self::Editing)
    }
}
