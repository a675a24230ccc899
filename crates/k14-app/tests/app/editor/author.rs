//! An author made of synthetic clicks and keys, in a window where a pixel is a unit of the sheet.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use k14_app::editor::{Draft, Workpiece};
use k14_app::ui::screens::editor::Editor;
use k14_app::ui::{ButtonState, Modifiers, Mouse};
use k14_geom::Vec2;
use winit::keyboard::KeyCode;

use crate::driver::Player;
use crate::write;

pub const WINDOW: [u16; 2] = [1280, 720];

pub struct Author(pub Player);

impl Deref for Author {
    type Target = Player;

    fn deref(&self) -> &Player {
        &self.0
    }
}

impl DerefMut for Author {
    fn deref_mut(&mut self) -> &mut Player {
        &mut self.0
    }
}

impl Author {
    /// From the title screen.
    pub fn new() -> Self {
        let mut author = Self(Player::new());
        author.open_the_editor();
        author
    }

    pub fn open_the_editor(&mut self) {
        self.tap(&[KeyCode::ArrowDown; 4]);
        self.tap(&[KeyCode::Enter]);
        assert_eq!(self.screen(), "Editor");
    }

    /// As after `k14 edit`, on a file that holds this.
    pub fn editing(contents: impl AsRef<[u8]>) -> Self {
        let mut author = Self(Player::new());
        let path = write(&author.home, "levels/a.toml", contents);
        author.app.edit(Workpiece::open(&path).unwrap());
        author
    }

    pub fn editor(&self) -> &Editor {
        self.app.find().expect("no editor")
    }

    pub fn text(&self) -> String {
        self.editor().work().document.text().into()
    }

    pub fn draft(&self) -> &Draft {
        self.editor().work().document.draft()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join("levels").join(name)
    }

    pub fn file(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn remark(&self) -> String {
        self.editor()
            .remark()
            .map_or(String::new(), |it| it.text.clone())
    }

    /// Clicks a button, a tool or a row of the panel.
    pub fn choose(&mut self, label: &str) {
        let place = self.editor().find_control(label);
        self.click(
            place
                .unwrap_or_else(|| panic!("there is no {label}"))
                .center(),
            WINDOW,
        );
    }

    pub fn fill_in(&mut self, label: &str, text: &str) {
        self.choose(label);
        self.write(text);
        self.tap(&[KeyCode::Enter]);
    }

    pub fn point_at(&mut self, metres: [f32; 2]) {
        let pixel = self.editor().on_sheet(metres.into());
        self.app.point(pixel, Vec2::from(WINDOW.map(f32::from)));
    }

    pub fn click_at(&mut self, metres: [f32; 2]) {
        self.drag(metres, metres);
    }

    pub fn start_drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.point_at(from);
        self.app.mouse(Mouse::Clicked);
        self.point_at(to);
    }

    pub fn drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.start_drag(from, to);
        self.app.mouse(Mouse::LetGo);
    }

    /// Uses a tool for one drag.
    pub fn draw(&mut self, tool: &str, from: [f32; 2], to: [f32; 2]) {
        self.choose(tool);
        self.drag(from, to);
    }

    pub fn place(&mut self, tool: &str, at: [f32; 2]) {
        self.draw(tool, at, at);
    }

    pub fn holding(&mut self, modifiers: Modifiers, act: impl FnOnce(&mut Self)) {
        self.app.services.modifiers = modifiers;
        act(self);
        self.app.services.modifiers = Modifiers::default();
    }

    /// Ctrl and a letter, with Shift if it is a capital.
    pub fn ctrl(&mut self, letter: char) {
        let modifiers = Modifiers {
            command: true,
            shift: letter.is_uppercase(),
            alt: false,
        };
        self.holding(modifiers, |author| {
            author
                .app
                .key(KeyCode::KeyK, ButtonState::Pressed, &letter.to_string());
            author.app.key(KeyCode::KeyK, ButtonState::Released, "");
        });
    }

    /// The answer that is this far down.
    pub fn answer(&mut self, question: &str, down: usize) {
        assert_eq!(self.screen(), question);
        self.tap(&vec![KeyCode::ArrowDown; down]);
        self.tap(&[KeyCode::Enter]);
    }

    pub fn type_a_name(&mut self, name: &str) {
        assert_eq!(self.screen(), "Chooser");
        self.write(name);
        self.tap(&[KeyCode::Enter]);
    }

    /// Lets time pass, and other threads work, until something is so.
    pub fn wait_until(&mut self, is_so: impl Fn(&Editor) -> bool) {
        let began = Instant::now();
        loop {
            self.app.advance(Duration::from_millis(300));
            if is_so(self.editor()) {
                return;
            }
            assert!(
                began.elapsed() < Duration::from_mins(2),
                "it never came about"
            );
            std::thread::sleep(Duration::from_millis(3));
        }
    }

    pub fn settle(&mut self) {
        self.wait_until(|editor| !editor.is_busy());
    }
}
