//! The stack of screens, and the little that is the same on all of them.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::time::Duration;

use k14_game::{Options, Replay, Ticks};
use k14_geom::Vec2;
use winit::keyboard::KeyCode;

use super::buttons::{Button, ButtonState, Device, Mouse, shortcut_letter};
use super::flying::Flight;
use super::hands::Hands;
use super::screen::{ButtonUse, Event, Screen, Transition};
use super::screens::dropped::{self, Dropped};
use super::screens::editor::{Editor, Offer};
use super::screens::flying::Flying;
use super::screens::planets::Planets;
use super::screens::theatre::Theatre;
use super::screens::title::Title;
use super::services::Services;
use super::widgets::{Sheet, back_button, draw_back_button, draw_notice};

use crate::canvas::{Canvas, Ink};
use crate::editor::Workpiece;
use crate::files::Loaded;
use crate::sound::{Music, Piece};
use crate::store::Store;

pub struct App {
    pub services: Services,
    pub wants_to_quit: bool,
    /// The screen that the player is on.
    top: Box<dyn Screen>,
    /// Those that it covers, nearest last.
    beneath: Vec<Box<dyn Screen>>,
    /// How many screens were beneath each that a drop has covered. No answer goes down to those.
    floors: Vec<usize>,
    hands: Hands,
    /// Whether the player has left the window, and has done nothing in it since.
    is_away: bool,
}

impl App {
    /// Starts at the title.
    pub fn new(store: Store) -> Self {
        let app = Self {
            services: Services::new(store),
            wants_to_quit: false,
            top: Box::new(Title::default()),
            beneath: Vec::new(),
            floors: Vec::new(),
            hands: Hands::default(),
            is_away: false,
        };
        app.choose_music();
        app
    }

    /// Goes straight to a planet.
    pub fn play(&mut self, loaded: Loaded, options: Options) {
        let flight = Flight::launch_guest(loaded, options, &mut self.services);
        self.go(Transition::open(Flying::new(flight)));
    }

    /// Goes straight to a pack in the menu. `manifest` is its `pack.toml`.
    pub fn show_pack(&mut self, manifest: &Path) {
        let menu = Planets::at_pack(manifest, &mut self.services);
        self.go(Transition::open(menu));
    }

    /// Opens a planet, a pack or a replay that has been dropped on the window, or says why it cannot.
    pub fn open_dropped(&mut self, path: &Path) {
        if let Some(transition) = self.top.take_dropped(path, &mut self.services) {
            self.go(transition);
        } else if let Some(screen) = dropped::open(path, &mut self.services) {
            self.cover(screen);
        }
    }

    /// The same for all the files of one drop. If several can be opened, it offers the choice.
    pub fn open_all_dropped(&mut self, paths: &[PathBuf]) {
        match dropped::worth_opening(paths)[..] {
            [] => {}
            [path] => self.open_dropped(path),
            ref several => self.cover(Box::new(Dropped::new(several))),
        }
    }

    /// Opens a screen that the top one did not ask for, and which will be left for that one as it is now.
    fn cover(&mut self, screen: Box<dyn Screen>) {
        self.interrupt();
        self.hands.hold(None);
        self.is_away = false;
        self.floors.push(self.beneath.len());
        self.go(Transition::Open(screen));
    }

    /// Opens the editor in place of the title, so that leaving it quits.
    pub fn edit(&mut self, work: Workpiece) {
        let editor = Editor::new(work, &self.services);
        let first = Offer::before(Some(editor), &mut self.services);
        self.go(first.map_or(Transition::Stay, Transition::Replace));
    }

    /// Asks about any work that an editor left unsaved.
    pub fn offer_unsaved_work(&mut self) {
        let offer = Offer::before(None, &mut self.services);
        self.go(offer.map_or(Transition::Stay, Transition::Open));
    }

    /// Shows a replay in place of the title, so that leaving it quits.
    pub fn watch(&mut self, replay: &Replay) {
        self.go(Transition::replace(Theatre::new(replay, Ticks(0))));
    }

    pub fn top(&self) -> &dyn Screen {
        &*self.top
    }

    /// The uppermost screen of a type.
    pub fn find<S: Screen>(&self) -> Option<&S> {
        self.downwards()
            .find_map(|screen| (screen as &dyn Any).downcast_ref())
    }

    /// Whether the picture changes by itself. When it does not, the window can sleep.
    pub fn is_animating(&self) -> bool {
        self.top.is_animating(&self.services)
    }

    /// Whether a still picture may soon be out of date.
    pub fn is_expecting(&self) -> bool {
        self.services.is_expecting()
            || self.hands.on_the_pad().is_some()
            || self.downwards().any(Screen::is_expecting)
    }

    pub fn button(&mut self, button: Button, state: ButtonState) {
        let is_pad = matches!(button, Button::Pad(_));
        // The system sends keys only to the window with the focus, but a pad's buttons to all.
        if is_pad && !self.services.is_focused {
            return;
        }
        match state {
            ButtonState::Pressed => {
                self.take_up(if is_pad { Device::Pad } else { Device::Keys });
                self.press(button);
            }
            ButtonState::Repeated if self.hands.may_repeat(button) => {
                self.send(Event::Repeated(button));
            }
            ButtonState::Repeated => {}
            ButtonState::Released => {
                self.hands.release(button);
                self.send(Event::Released(button));
            }
        }
    }

    /// A key, with the text that the player's layout makes of it. That may be none.
    pub fn key(&mut self, key: KeyCode, state: ButtonState, text: &str) {
        let button = Button::Key(key);
        let button_use = self.top.button_use();
        let is_letter = state != ButtonState::Released && !text.is_empty();
        let is_shortcut =
            is_letter && button_use == ButtonUse::Editing && self.services.modifiers.command;
        let is_typing = is_letter && button_use.takes_letters() && !text.contains(char::is_control);
        let shortcut = is_shortcut.then(|| shortcut_letter(key, text)).flatten();
        if !is_typing && shortcut.is_none() {
            return self.button(button, state);
        }
        if state == ButtonState::Pressed {
            self.take_up(Device::Keys);
            self.hands.hold(Some(button));
        }
        match shortcut {
            _ if !self.hands.may_repeat(button) => {}
            Some(letter) => self.send(Event::Shortcut(letter)),
            None => text.chars().for_each(|it| self.send(Event::Typed(it))),
        }
    }

    /// The mouse is at this pixel of a window of this size.
    pub fn point(&mut self, pixel: Vec2, window: Vec2) {
        let window = window.max(Vec2::ONE);
        let before = self.hands.mouse.replace((pixel / window, window));
        // A window that opens or changes size under a mouse at rest is told that it has moved.
        let has_moved = before.is_some_and(|(part, size)| size == window && part != pixel / window);
        if has_moved || self.top.button_use() == ButtonUse::Editing {
            self.mouse(if self.hands.is_dragging {
                Mouse::Dragged
            } else {
                Mouse::Moved
            });
        }
    }

    /// The mouse has done something, where it last pointed.
    pub fn mouse(&mut self, mut mouse: Mouse) {
        let Some((part, window)) = self.hands.mouse else {
            return;
        };
        let sheet = Sheet::in_window(window, &self.services);
        let at = sheet.page.min + part * sheet.page.size();
        if mouse == Mouse::Clicked
            && self.top.way_back(&self.services).is_some()
            && back_button(sheet.page).contains(at)
        {
            mouse = Mouse::Back;
        }
        if !matches!(mouse, Mouse::Wheel(_) | Mouse::Grabbed | Mouse::Freed) {
            self.hands.is_dragging = matches!(mouse, Mouse::Clicked | Mouse::Dragged);
        }
        self.services.device = Device::Mouse;
        (self.services.pointer, self.services.page) = (Some(at), sheet.page);
        self.send(Event::Mouse(mouse, at));
    }

    /// The wheel has turned by this many notches, downwards.
    pub fn turn_wheel(&mut self, notches: f32) {
        let notches = self.hands.turn_wheel(notches);
        for _ in 0..notches.unsigned_abs() {
            self.mouse(Mouse::Wheel(notches.signum()));
        }
    }

    fn take_up(&mut self, device: Device) {
        (self.services.device, self.services.pointer) = (device, None);
    }

    pub fn set_focus(&mut self, is_focused: bool) {
        self.services.is_focused = is_focused;
        // Another window will hear whatever is let go.
        self.hands.hold(None);
        self.hands.is_dragging = false;
        self.send(if is_focused {
            Event::FocusGained
        } else {
            Event::FocusLost
        });
    }

    /// Pauses a flight or a replay, and falls silent, since the player cannot carry on.
    pub fn interrupt(&mut self) {
        self.send(Event::Interrupted);
        self.services.stop_hums();
    }

    pub fn unplug_pad(&mut self) {
        self.take_up(Device::Keys);
        self.hands.hold(None);
        self.interrupt();
    }

    /// Lets real time pass.
    pub fn advance(&mut self, elapsed: Duration) {
        if let Some(button) = self.hands.advance(elapsed) {
            self.send(Event::Repeated(button));
        }
        self.services.age_notice(elapsed);
        self.services.pars.poll();
        self.services.librarian.poll();
        let failures = self.services.archivist.collect();
        self.services.tell_each(failures);
        for screen in self.beneath.iter_mut().chain([&mut self.top]) {
            screen.poll(elapsed);
        }
        let transition = self.top.advance(elapsed, &mut self.services);
        self.go(transition);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let between_ticks = if self.is_animating() {
            self.services.clock.between_ticks()
        } else {
            1.0
        };
        match self.downwards().find_map(Screen::scene) {
            Some(scene) => scene.draw_scene(canvas, between_ticks, &self.services),
            None => canvas.wash(Ink::NIGHT),
        }
        self.top.draw(canvas, &self.services);
        if let Some(label) = self.top.way_back(&self.services) {
            let clearance = self.top.clearance(canvas);
            draw_back_button(canvas, label, clearance.as_ref(), &self.services);
        }
        draw_notice(canvas, &self.services);
    }

    /// Quits, unless a screen has unsaved work. That screen then comes to the top, to ask.
    pub fn ask_to_quit(&mut self) {
        if !self.downwards().any(Screen::has_unsaved_work) {
            self.wants_to_quit = true;
            return;
        }
        while !self.top.has_unsaved_work() && self.pop() {}
        self.send(Event::AskedToQuit);
    }

    /// Closes every screen, so that each saves whatever a sudden exit would lose.
    pub fn close(&mut self) {
        while self.pop() {}
        self.top.on_close(&mut self.services);
        self.services.finish_saving();
    }

    pub fn go(&mut self, transition: Transition) {
        self.change_screens(transition);
        self.choose_music();
    }

    /// The uppermost screen that asks for music has it. A planet's is hushed while its screen is covered.
    fn choose_music(&self) {
        let asked = self.downwards().find_map(Screen::music);
        let mut music = asked.unwrap_or(Music::from(Piece::Title));
        music.is_hushed |= self.top.music().is_none() && matches!(music.piece, Piece::Planet(_));
        self.services
            .lock_mixer()
            .set_music((!self.is_away).then_some(music));
    }

    fn change_screens(&mut self, transition: Transition) {
        match transition {
            Transition::Stay => return,
            Transition::Open(screen) => {
                let covered = std::mem::replace(&mut self.top, screen);
                self.beneath.push(covered);
            }
            Transition::Replace(screen) => {
                self.top.on_close(&mut self.services);
                self.top = screen;
            }
            Transition::Close => {
                if !self.pop() {
                    self.wants_to_quit = true;
                }
            }
            Transition::Answer(answer) => {
                let floor = self.floors.last().copied();
                while self.pop() && Some(self.beneath.len()) != floor {
                    if let Some(next) = self.top.receive(&*answer, &mut self.services) {
                        self.go(next);
                        break;
                    }
                }
            }
            Transition::Quit => self.ask_to_quit(),
        }
        // No engine goes on roaring for a screen that is no longer on top.
        self.services.stop_hums();
    }

    /// Closes the top screen, unless it is the last. Returns whether it did.
    fn pop(&mut self) -> bool {
        let Some(uncovered) = self.beneath.pop() else {
            return false;
        };
        self.top.on_close(&mut self.services);
        self.top = uncovered;
        self.floors.pop_if(|floor| *floor == self.beneath.len());
        true
    }

    fn downwards(&self) -> impl Iterator<Item = &dyn Screen> {
        let beneath = self.beneath.iter().rev().map(Box::as_ref);
        std::iter::once(self.top()).chain(beneath)
    }

    fn send(&mut self, event: Event) {
        self.is_away = match event {
            Event::FocusLost | Event::Interrupted => true,
            Event::Released(_) | Event::Mouse(Mouse::Moved, _) => self.is_away,
            _ => false,
        };
        let transition = self.top.handle(event, &mut self.services);
        self.go(transition);
    }

    fn press(&mut self, button: Button) {
        let button_use = self.top.button_use();
        self.hands
            .hold((button_use != ButtonUse::Holding).then_some(button));
        let action = button.action(self.services.settings());
        // A key that the player has bound to an action is a hot key no more.
        let may_be_hot = action.is_none() && button_use != ButtonUse::Capturing;
        let services = &mut self.services;
        match button {
            Button::Key(KeyCode::F3) if may_be_hot => services.is_debugging ^= true,
            Button::Key(KeyCode::F11) if may_be_hot => {
                services.change_settings(|settings| settings.full_screen ^= true);
            }
            Button::Key(KeyCode::KeyM) if may_be_hot && !button_use.takes_letters() => {
                services.change_settings(|settings| settings.mute ^= true);
            }
            _ => self.send(Event::Pressed(button, action)),
        }
    }
}
