//! The list of scenes, down the left of the page.

use k14_app::canvas::{Align, Canvas, Ink};
use k14_geom::{Aabb, Vec2, vec2};

use crate::scenes::Entry;

pub const WIDTH: f32 = 180.0;
const ROW_HEIGHT: f32 = 18.0;
const TEXT_SIZE: f32 = 10.0;
const MARGIN: f32 = 10.0;
const SCROLL_BAR_WIDTH: f32 = 3.0;

enum Row {
    Heading(&'static str),
    /// An index into the entries, and the name to show.
    Scene(usize, String),
}

pub struct List {
    rows: Vec<Row>,
    /// How much is hidden above the page, in page units.
    scrolled: f32,
}

impl List {
    pub fn new(entries: &[Entry]) -> Self {
        let (mut rows, mut group) = (Vec::new(), None);
        for (index, entry) in entries.iter().enumerate() {
            if group.replace(entry.group) != Some(entry.group) {
                rows.push(Row::Heading(entry.group));
            }
            rows.push(Row::Scene(index, entry.name.clone()));
        }
        Self {
            rows,
            scrolled: 0.0,
        }
    }

    fn height(&self) -> f32 {
        self.rows.len() as f32 * ROW_HEIGHT + 2.0 * MARGIN
    }

    fn top_of(&self, row: usize) -> f32 {
        MARGIN + row as f32 * ROW_HEIGHT - self.scrolled
    }

    pub fn scroll(&mut self, rows: f32, page: Vec2) {
        let most = (self.height() - page.y).max(0.0);
        self.scrolled = (self.scrolled + rows * ROW_HEIGHT).clamp(0.0, most);
    }

    /// Scrolls until a scene and its neighbours are on the page.
    pub fn reveal(&mut self, scene: usize, page: Vec2) {
        let is_it = |row: &Row| matches!(row, Row::Scene(index, _) if *index == scene);
        if let Some(row) = self.rows.iter().position(is_it) {
            let top = self.top_of(row);
            let wanted = top.clamp(2.0 * ROW_HEIGHT, page.y - 3.0 * ROW_HEIGHT);
            self.scroll((top - wanted) / ROW_HEIGHT, page);
        }
    }

    pub fn scene_at(&self, point: Vec2) -> Option<usize> {
        let row = (point.y - self.top_of(0)) / ROW_HEIGHT;
        match self.rows.get(row as usize)? {
            Row::Scene(index, _) if row >= 0.0 && point.x < WIDTH => Some(*index),
            _ => None,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, chosen: usize, pointer: Vec2, backing: Ink) {
        let page = canvas.use_page();
        let band = |top: f32, height: f32| Aabb::new(vec2(0.0, top), vec2(WIDTH, top + height));
        canvas.add_box(band(0.0, page.y)).fill(backing);
        for (index, row) in self.rows.iter().enumerate() {
            let top = self.top_of(index);
            let (text, indent, ink) = match row {
                Row::Heading(group) => (*group, MARGIN, Ink::CYAN),
                Row::Scene(scene, name) => {
                    let ink = if *scene == chosen {
                        let glow = Ink::AMBER.faded(0.15);
                        canvas.add_box(band(top, ROW_HEIGHT)).fill(glow);
                        Ink::AMBER
                    } else if self.scene_at(pointer) == Some(*scene) {
                        Ink::WHITE
                    } else {
                        Ink::GREY
                    };
                    (name.as_str(), 2.0 * MARGIN, ink)
                }
            };
            let at = vec2(indent, top + 0.75 * ROW_HEIGHT);
            canvas.text(text, at, TEXT_SIZE, Align::Left, ink);
        }
        let shown = page.y / self.height();
        if shown < 1.0 {
            let mut bar = band(self.scrolled * shown, page.y * shown);
            bar.min.x = WIDTH - SCROLL_BAR_WIDTH;
            canvas.add_box(bar).fill(Ink::GREY.faded(0.5));
        }
    }
}
