//! The editor's mouse and keys, on one page.

use k14_geom::vec2;

use crate::canvas::{Canvas, Ink};
use crate::ui::buttons::Mouse;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Pen, on_sheet, shade};

const LEFT: f32 = 250.0;
const TOP: f32 = 120.0;
const COLUMN: f32 = 290.0;
const PITCH: f32 = 30.0;

#[rustfmt::skip]
const LINES: [(&str, &str); 18] = [
    ("Wheel, + and -", "Zoom. F shows the whole planet"),
    ("Right or middle drag", "Pan"),
    ("Drag an edge", "Add a corner"),
    ("Drag in empty space", "Select many. Shift adds, and Ctrl+A selects all"),
    ("Click again", "Select the joint that is on a thing"),
    ("Hold Alt", "Ignore the grid"),
    ("Arrows", "Nudge, or farther with Shift"),
    ("Q, E", "Turn"),
    ("Delete", "Delete"),
    ("Ctrl+C, Ctrl+X, Ctrl+V", "Copy, cut, and paste at the mouse"),
    ("Ctrl+D", "Make another beside it"),
    ("Ctrl+Z, Ctrl+Shift+Z", "Undo and redo"),
    ("F5", "Fly from the mouse, and come back"),
    ("Shift+F5", "Fly from the start"),
    ("Ctrl+S, Ctrl+Shift+S", "Save, and save as"),
    ("Ctrl+N, Ctrl+O, Ctrl+Q", "New, open and quit"),
    ("V H C G R D T L P", "Select, Pan, Cave, Ground, Rock, Door, Turret, Link, Path"),
    ("Esc, or a right click", "Drop what is in hand. With nothing in hand, Esc leaves"),
];

pub struct Help;

impl Screen for Help {
    fn handle(&mut self, event: Event, _services: &mut Services) -> Transition {
        match event {
            Event::Pressed(..) | Event::Mouse(Mouse::Clicked | Mouse::Back, _) => Transition::Close,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        on_sheet(canvas, services, |canvas, page| {
            shade(canvas, page, 0.94);
            Pen::HEADING.write(canvas, "Mouse and keys", vec2(LEFT, TOP - 44.0));
            for (index, (keys, what)) in LINES.into_iter().enumerate() {
                let at = vec2(LEFT, TOP + PITCH * index as f32);
                Pen::new(13.0, Ink::CYAN).write(canvas, keys, at);
                Pen::new(13.0, Ink::WHITE).write(canvas, what, at + vec2(COLUMN, 0.0));
            }
        });
    }
}
