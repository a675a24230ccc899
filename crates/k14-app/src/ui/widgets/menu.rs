//! A heading, some lines of text and a column of items. A screen builds its menu afresh for each
//! event and each picture, and keeps only the cursor.

use k14_geom::{Aabb, Vec2, vec2};

use crate::canvas::{Align, Canvas, Ink, fit_text, text_width};
use crate::sound::Cue;
use crate::ui::buttons::Nav;
use crate::ui::screen::Event;
use crate::ui::services::Services;

/// The part of the page that a window of any shape shows.
const SAFE_AREA: Vec2 = vec2(1280.0, 720.0);
/// No line of text is wider.
const MAX_LINE_WIDTH: f32 = 1200.0;
const ROWS_SHOWN: usize = 12;
const ROW_HEIGHT: f32 = 38.0;
const LINE_HEIGHT: f32 = 30.0;
/// Down from the heading's baseline to the lines, and from the lines to the items.
const HEADING_GAP: f32 = 16.0;
const ITEMS_GAP: f32 = 18.0;
/// The height allowed for those gaps in centring the menu, and how far above the centre it then
/// sits.
const GAPS_ALLOWANCE: f32 = 40.0;
const LIFT: f32 = 12.0;
const TEXT_SIZE: f32 = 15.0;
const LABEL_SIZE: f32 = 18.0;
const HINT_SIZE: f32 = 12.0;
const HINT_BASELINE: f32 = 696.0;
const CLICK_LOUDNESS: f32 = 0.6;

/// Where a menu's column is, and how it looks.
#[derive(Clone, Copy)]
pub struct Layout {
    /// From the left of the safe area.
    pub left: f32,
    pub width: f32,
    pub heading_size: f32,
    /// How far past the column the scene is dimmed; or `None` for all of it.
    pub shade_margin: Option<f32>,
    pub shade_opacity: f32,
    /// Otherwise a value has its label's colour.
    pub value_ink: Option<Ink>,
}

impl Layout {
    pub const NARROW: Self = Self {
        left: 450.0,
        width: 380.0,
        heading_size: 34.0,
        shade_margin: None,
        shade_opacity: 0.86,
        value_ink: None,
    };
    pub const WIDE: Self = Self {
        left: 310.0,
        width: 660.0,
        ..Self::NARROW
    };
}

/// The index of the item that is picked out.
#[derive(Clone, Copy, Default)]
pub struct Cursor(pub usize);

/// `C` is the screen's own type for what its items do.
pub struct Menu<C> {
    heading: &'static str,
    lines: Vec<String>,
    items: Vec<Item<C>>,
    layout: Option<Layout>,
}

struct Item<C> {
    label: String,
    /// Shown on the right.
    value: String,
    command: C,
}

/// What the player has done to a menu.
pub enum Response<C> {
    Nothing,
    Moved,
    Chosen(C),
    /// Left is -1, and right is 1.
    Adjusted(C, i8),
    Back,
}

/// The top left of the safe area.
pub fn page_corner(canvas: &mut Canvas) -> Vec2 {
    (canvas.use_page() - SAFE_AREA) * 0.5
}

impl<C: Copy> Menu<C> {
    pub fn new(heading: &'static str) -> Self {
        Self {
            heading,
            lines: Vec::new(),
            items: Vec::new(),
            layout: None,
        }
    }

    /// Without this a menu is centred, and is wide if any item has a value.
    pub fn layout(&mut self, layout: Layout) {
        self.layout = Some(layout);
    }

    pub fn line(&mut self, text: impl Into<String>) {
        self.lines.push(text.into());
    }

    pub fn item(&mut self, label: impl Into<String>, command: C) {
        self.valued(label, "", command);
    }

    pub fn valued(&mut self, label: impl Into<String>, value: impl Into<String>, command: C) {
        self.items.push(Item {
            label: label.into(),
            value: value.into(),
            command,
        });
    }

    pub fn last(&self) -> Cursor {
        Cursor(self.items.len().saturating_sub(1))
    }

    pub fn handle(&self, event: Event, cursor: &mut Cursor, services: &Services) -> Response<C> {
        let Some(nav) = event.nav() else {
            return Response::Nothing;
        };
        let cue = match nav {
            Nav::Choose => Cue::Choose,
            Nav::Back => Cue::Back,
            _ => Cue::Click,
        };
        services.lock_mixer().play(cue, CLICK_LOUDNESS, 0.0);
        let count = self.items.len().max(1);
        let command = self.items.get(cursor.0).map(|item| item.command);
        match (nav, command) {
            (Nav::Up, _) => {
                *cursor = Cursor((cursor.0 + count - 1) % count);
                Response::Moved
            }
            (Nav::Down, _) => {
                *cursor = Cursor((cursor.0 + 1) % count);
                Response::Moved
            }
            (Nav::Back, _) => Response::Back,
            (Nav::Choose, Some(command)) => Response::Chosen(command),
            (Nav::Left, Some(command)) => Response::Adjusted(command, -1),
            (Nav::Right, Some(command)) => Response::Adjusted(command, 1),
            (_, None) => Response::Nothing,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, cursor: Cursor, services: &Services) {
        let (page, corner) = (canvas.use_page(), page_corner(canvas));
        let has_values = self.items.iter().any(|item| !item.value.is_empty());
        let layout = match self.layout {
            Some(layout) => layout,
            None if has_values => Layout::WIDE,
            None => Layout::NARROW,
        };
        let left = corner.x + layout.left;
        let middle = left + 0.5 * layout.width;
        let shade_right = match layout.shade_margin {
            Some(margin) => left + layout.width + margin,
            None => page.x,
        };
        canvas
            .add_box(Aabb::new(Vec2::ZERO, vec2(shade_right, page.y)))
            .fill(Ink::NIGHT.faded(layout.shade_opacity));

        let rows = self.items.len().min(ROWS_SHOWN);
        let rows_height = ROW_HEIGHT * rows as f32;
        let lines_height = LINE_HEIGHT * self.lines.len() as f32;
        let height = layout.heading_size + lines_height + GAPS_ALLOWANCE + rows_height;
        let mut y = 0.5 * (page.y - height) + layout.heading_size - LIFT;
        let mut centred = |text: &str, y: f32, size: f32, ink: Ink| {
            let (text, size) = fit_text(text, size, MAX_LINE_WIDTH);
            canvas.text(&text, vec2(middle, y), size, Align::Centre, ink);
        };
        centred(self.heading, y, layout.heading_size, Ink::AMBER);
        y += HEADING_GAP;
        for line in &self.lines {
            y += LINE_HEIGHT;
            centred(line, y, TEXT_SIZE, Ink::WHITE);
        }
        y += ITEMS_GAP;
        if rows > 0 {
            let hint = if services.uses_pad {
                "A chooses     B goes back"
            } else {
                "Enter chooses     Esc goes back"
            };
            centred(hint, corner.y + HINT_BASELINE, HINT_SIZE, Ink::GREY);
        }

        // A long list scrolls so that the item after the cursor is in sight.
        let first = (cursor.0.saturating_sub(ROWS_SHOWN - 2)).min(self.items.len() - rows);
        draw_scroll_arrows(
            canvas,
            (first > 0).then_some(vec2(middle, y)),
            (first + rows < self.items.len()).then_some(vec2(middle, y + rows_height)),
        );
        for (index, item) in self.items.iter().enumerate().skip(first).take(rows) {
            y += ROW_HEIGHT;
            item.draw(canvas, vec2(left, y), &layout, index == cursor.0);
        }
    }
}

impl<C> Item<C> {
    /// `origin` is where the label's baseline meets the left of the column.
    fn draw(&self, canvas: &mut Canvas, origin: Vec2, layout: &Layout, is_picked: bool) {
        const BAR_TOP: f32 = -26.0;
        const BAR_BOTTOM: f32 = 9.0;
        const BAR_OPACITY: f32 = 0.14;
        const POINTER: [Vec2; 3] = [vec2(10.0, -16.0), vec2(24.0, -9.0), vec2(10.0, -2.0)];
        const LABEL_INSET: Vec2 = vec2(38.0, 0.0);
        const VALUE_INSET: Vec2 = vec2(-14.0, -1.0);
        const LEAST_GAP: f32 = 12.0;

        let end = origin + vec2(layout.width, 0.0);
        if is_picked {
            let bar = Aabb::new(origin + vec2(0.0, BAR_TOP), end + vec2(0.0, BAR_BOTTOM));
            canvas.add_box(bar).fill(Ink::CYAN.faded(BAR_OPACITY));
            let pointer = POINTER.map(|corner| origin + corner);
            canvas.add_loop(pointer).fill(Ink::CYAN);
        }
        let ink = if is_picked { Ink::WHITE } else { Ink::GREY };
        let (label_at, value_at) = (origin + LABEL_INSET, end + VALUE_INSET);
        let room = value_at.x - text_width(&self.value, TEXT_SIZE) - LEAST_GAP - label_at.x;
        let (label, size) = fit_text(&self.label, LABEL_SIZE, room);
        canvas.text(&label, label_at, size, Align::Left, ink);
        let ink = layout.value_ink.unwrap_or(ink);
        canvas.text(&self.value, value_at, TEXT_SIZE, Align::Right, ink);
    }
}

/// Shows that a list goes on above the middle of its top edge, or below that of its bottom edge.
fn draw_scroll_arrows(canvas: &mut Canvas, above: Option<Vec2>, below: Option<Vec2>) {
    const UP: [Vec2; 3] = [vec2(-9.0, 6.0), vec2(9.0, 6.0), vec2(0.0, -3.0)];
    const DOWN: [Vec2; 3] = [vec2(-9.0, 16.0), vec2(9.0, 16.0), vec2(0.0, 25.0)];

    for (edge, arrow) in [(above, UP), (below, DOWN)] {
        if let Some(edge) = edge {
            let arrow = arrow.map(|corner| edge + corner);
            canvas.add_loop(arrow).fill(Ink::GREY);
        }
    }
}
