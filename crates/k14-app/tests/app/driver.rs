//! A player made of synthetic buttons and time.

use std::cell::Ref;
use std::time::{Duration, Instant};

use k14_app::canvas::Canvas;
use k14_app::files::read_level;
use k14_app::store::{Folders, Store};
use k14_app::ui::flying::Flight;
use k14_app::ui::screens::flying::Flying;
use k14_app::ui::{App, Button, ButtonState, Mouse, Pad};
use k14_game::{Autopilot, Game, Input, Options, SearchState, Ticks};
use k14_geom::Vec2;
use tempfile::{TempDir, tempdir};
use winit::keyboard::KeyCode;

const TICK: Duration = Duration::from_nanos(16_666_667);
/// Long enough for an ending to be seen and the results to come.
const ENDING_TICKS: u32 = 90;
const KEYS: [(Input, KeyCode); 5] = [
    (Input::LEFT, KeyCode::KeyA),
    (Input::RIGHT, KeyCode::KeyD),
    (Input::THRUST, KeyCode::KeyW),
    (Input::FIRE, KeyCode::KeyJ),
    (Input::BEAM, KeyCode::KeyS),
];

/// Inputs that win a game. The first is a button, since a planet waits for one.
pub fn route(game: &Game) -> Vec<Input> {
    let mut game = game.clone();
    game.tick(Input::LEFT);
    match Autopilot::new(&game).search(Ticks(400_000)) {
        SearchState::Won(rest) => [vec![Input::LEFT], rest].concat(),
        _ => panic!("{} was not won", game.level().name()),
    }
}

pub struct Player {
    pub app: App,
    pub home: TempDir,
}

impl Player {
    /// At the title, with nothing saved.
    pub fn new() -> Self {
        Self::in_home(tempdir().unwrap())
    }

    pub fn in_home(home: TempDir) -> Self {
        let app = App::new(Store::open(Folders::all_in(home.path().into())));
        Self { app, home }
    }

    /// As after `k14 play`, on a level of the player's own.
    pub fn flying(level: &str) -> Self {
        let mut player = Self::new();
        player.save_level(level);
        let loaded = read_level(&player.home.path().join("levels/level.toml")).unwrap();
        player.app.play(loaded, Options::default());
        player
    }

    /// Quits, and starts the game again.
    pub fn restart(mut self) -> Self {
        self.app.close();
        Self::in_home(self.home)
    }

    pub fn save_level(&self, text: &str) {
        let folder = self.home.path().join("levels");
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("level.toml"), text).unwrap();
    }

    pub fn screen(&self) -> &'static str {
        self.app.top().name()
    }

    pub fn flight(&self) -> Ref<'_, Flight> {
        self.app.find::<Flying>().expect("no flight").flight()
    }

    pub fn inputs(&self) -> Vec<Input> {
        self.flight().run.inputs().to_vec()
    }

    pub fn store(&self) -> &Store {
        &self.app.services.store
    }

    pub fn replays_kept(&mut self) -> usize {
        self.app.services.finish_saving();
        let folder = self.home.path().join("replays");
        folder.read_dir().map_or(0, Iterator::count)
    }

    /// RGBA bytes.
    pub fn picture(&self, size: [u16; 2]) -> Vec<u8> {
        let mut canvas = Canvas::new(size);
        self.app.draw(&mut canvas);
        canvas.pixels()
    }

    pub fn press(&mut self, key: KeyCode) {
        self.app.button(Button::Key(key), ButtonState::Pressed);
    }

    pub fn repeat(&mut self, key: KeyCode) {
        self.app.button(Button::Key(key), ButtonState::Repeated);
    }

    pub fn release(&mut self, key: KeyCode) {
        self.app.button(Button::Key(key), ButtonState::Released);
    }

    /// Each key in turn, with no time passing.
    pub fn tap(&mut self, keys: &[KeyCode]) {
        for &key in keys {
            self.press(key);
            self.release(key);
        }
    }

    pub fn tap_pad(&mut self, buttons: &[Pad]) {
        for &pad in buttons {
            self.app.button(Button::Pad(pad), ButtonState::Pressed);
            self.app.button(Button::Pad(pad), ButtonState::Released);
        }
    }

    /// As on a layout that has every letter where a US keyboard has M.
    pub fn write(&mut self, text: &str) {
        for letter in text.chars() {
            (self.app).key(KeyCode::KeyM, ButtonState::Pressed, &letter.to_string());
            self.app.key(KeyCode::KeyM, ButtonState::Released, "");
        }
    }

    /// Moves the mouse to a pixel of a window.
    pub fn point(&mut self, pixel: Vec2, window: [u16; 2]) {
        let window = window.map(f32::from).into();
        self.app.point(pixel + 0.01, window);
        self.app.point(pixel, window);
    }

    pub fn click(&mut self, pixel: Vec2, window: [u16; 2]) {
        self.point(pixel, window);
        self.app.mouse(Mouse::Clicked);
        self.app.mouse(Mouse::LetGo);
    }

    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.app.advance(TICK);
        }
    }

    /// All the keys together.
    pub fn hold(&mut self, keys: &[KeyCode], ticks: u32) {
        for &key in keys {
            self.press(key);
        }
        self.wait(ticks);
        for &key in keys {
            self.release(key);
        }
    }

    /// Holds the keys of each input for a tick.
    pub fn fly(&mut self, inputs: &[Input]) {
        for input in inputs {
            let held = KEYS.iter().filter(|&&(button, _)| input.has(button));
            let keys: Vec<KeyCode> = held.map(|&(_, key)| key).collect();
            self.hold(&keys, 1);
        }
    }

    pub fn fly_to_the_results(&mut self, route: &[Input]) {
        self.fly(route);
        self.wait(ENDING_TICKS);
        assert_eq!(self.screen(), "Results");
    }

    /// Presses the keys that the autopilot would.
    pub fn win(&mut self) {
        let route = route(self.flight().run.game());
        self.fly_to_the_results(&route);
    }

    /// Lets other threads finish, with no game time passing.
    pub fn wait_while(&mut self, is_working: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while is_working(self) {
            assert!(began.elapsed() < Duration::from_mins(2), "it never ended");
            std::thread::sleep(Duration::from_millis(5));
            self.app.advance(Duration::ZERO);
        }
    }

    pub fn wait_for_the_autopilot(&mut self) {
        assert_eq!(self.screen(), "Busy");
        self.wait_while(|player| player.screen() == "Busy");
    }

    pub fn wait_for_pars(&mut self) {
        self.wait_while(|player| player.app.services.pars.are_pending());
    }
}
