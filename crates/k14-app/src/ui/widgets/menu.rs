//! A heading, some lines of text and a column of items. A screen builds its menu afresh for each
//! event and each picture, and keeps only the cursor.

use k14_geom::{Aabb, Vec2, vec2};

use super::parts::{Pen, area, draw_arrow, draw_hints, draw_panel, shade};
use super::sheet::{SHEET, on_sheet};
use crate::canvas::{Canvas, Ink, text_width};
use crate::sound::Cue;
use crate::ui::buttons::{Mouse, Nav};
use crate::ui::screen::Event;
use crate::ui::services::Services;

/// Rows are squeezed so that no menu is taller than this.
const MAX_HEIGHT: f32 = 620.0;
const ROW_HEIGHT: f32 = 44.0;
const ROWS_IN_A_PAGE: usize = 8;
const LINE_HEIGHT: f32 = 30.0;
/// Under the heading, and under the lines.
const GAP: f32 = 16.0;
const LABEL_SIZE: f32 = 18.0;
const VALUE_SIZE: f32 = 15.0;
const INSET: f32 = 18.0;
/// An adjustable value has an arrow on each side, which takes clicks over this width.
const ARROW_WIDTH: f32 = 44.0;
const LEAST_VALUE_WIDTH: f32 = 64.0;
const SHADE_OPACITY: f32 = 0.86;
const HINTS: [&str; 2] = [
    "Enter chooses     Esc goes back",
    "A chooses     B goes back",
];

/// Where a menu's column is on the sheet.
#[derive(Clone, Copy)]
pub struct Layout {
    pub left: f32,
    pub width: f32,
    /// How far down its middle is.
    pub middle: f32,
    pub heading_size: f32,
}

impl Layout {
    pub const NARROW: Self = Self {
        left: 450.0,
        width: 380.0,
        middle: 350.0,
        heading_size: 34.0,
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
    /// It may be empty.
    heading: &'static str,
    lines: Vec<String>,
    items: Vec<Item<C>>,
    layout: Option<Layout>,
}

struct Item<C> {
    label: String,
    /// Shown on the right.
    value: String,
    is_adjustable: bool,
    command: C,
}

/// What the player has done to a menu.
pub enum Response<C> {
    Nothing,
    Chosen(C),
    /// Left is -1, and right is 1.
    Adjusted(C, i8),
    Back,
}

/// Where the parts of a menu are.
struct Plan {
    layout: Layout,
    heading_baseline: f32,
    first_row: Aabb,
}

impl Plan {
    fn row(&self, index: usize) -> Aabb {
        let down = self.first_row.size().y * index as f32;
        self.first_row.translated(vec2(0.0, down))
    }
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

    /// A value written `< so >` is adjustable, and is drawn between arrows that can be clicked.
    pub fn valued(&mut self, label: impl Into<String>, value: impl Into<String>, command: C) {
        let value: String = value.into();
        let between_arrows = value
            .strip_prefix("< ")
            .and_then(|it| it.strip_suffix(" >"));
        self.items.push(Item {
            label: label.into(),
            value: between_arrows.unwrap_or(&value).into(),
            is_adjustable: between_arrows.is_some(),
            command,
        });
    }

    /// Labels, values and commands, a page at a time. If there are several pages, the first item turns
    /// them with `turn`. `page` goes round at both ends.
    pub fn pages(&mut self, rows: Vec<(String, String, C)>, page: isize, turn: C) {
        let pages = rows.len().div_ceil(ROWS_IN_A_PAGE).max(1);
        let page = page.rem_euclid(pages as isize) as usize;
        if pages > 1 {
            self.valued("Page", format!("< {} of {pages} >", page + 1), turn);
        }
        let rows = rows.into_iter().skip(page * ROWS_IN_A_PAGE);
        // These values are people's own words, and so are never adjustable.
        self.items.extend(
            rows.take(ROWS_IN_A_PAGE)
                .map(|(label, value, command)| Item {
                    label,
                    value,
                    is_adjustable: false,
                    command,
                }),
        );
    }

    pub fn last(&self) -> Cursor {
        Cursor(self.items.len().saturating_sub(1))
    }

    pub fn handle(&self, event: Event, cursor: &mut Cursor, services: &Services) -> Response<C> {
        let before = cursor.0;
        let response = match (event.nav(), event) {
            (Some(nav), _) => self.navigate(nav, cursor),
            (None, Event::Mouse(mouse, at)) => self.follow(mouse, at, cursor),
            _ => Response::Nothing,
        };
        match response {
            Response::Nothing if cursor.0 == before => {}
            Response::Nothing | Response::Adjusted(..) => services.play(Cue::Click),
            Response::Chosen(_) => services.play(Cue::Choose),
            Response::Back => services.play(Cue::Back),
        }
        response
    }

    fn navigate(&self, nav: Nav, cursor: &mut Cursor) -> Response<C> {
        let count = self.items.len().max(1);
        let command = self.items.get(cursor.0).map(|item| item.command);
        match (nav, command) {
            (Nav::Up, _) => cursor.0 = (cursor.0 + count - 1) % count,
            (Nav::Down, _) => cursor.0 = (cursor.0 + 1) % count,
            (Nav::Back, _) => return Response::Back,
            (Nav::Choose, Some(command)) => return Response::Chosen(command),
            (Nav::Left, Some(command)) => return Response::Adjusted(command, -1),
            (Nav::Right, Some(command)) => return Response::Adjusted(command, 1),
            (_, None) => {}
        }
        Response::Nothing
    }

    fn follow(&self, mouse: Mouse, at: Vec2, cursor: &mut Cursor) -> Response<C> {
        let plan = self.plan();
        let under = (0..self.items.len()).find(|&index| plan.row(index).contains(at));
        match (mouse, under) {
            (Mouse::Wheel(step), _) => {
                cursor.0 = cursor
                    .0
                    .saturating_add_signed(step.into())
                    .min(self.last().0);
            }
            (Mouse::Moved, Some(index)) => cursor.0 = index,
            (Mouse::Clicked, Some(index)) => {
                cursor.0 = index;
                let item = &self.items[index];
                let arrow = item.arrows(plan.row(index)).find(|(_, it)| it.contains(at));
                return match arrow {
                    Some((step, _)) => Response::Adjusted(item.command, step),
                    None => Response::Chosen(item.command),
                };
            }
            _ => {}
        }
        Response::Nothing
    }

    fn plan(&self) -> Plan {
        let has_values = self.items.iter().any(|item| !item.value.is_empty());
        let usual = if has_values {
            Layout::WIDE
        } else {
            Layout::NARROW
        };
        let layout = self.layout.unwrap_or(usual);
        let words = match self.heading {
            "" => 0.0,
            _ => layout.heading_size + LINE_HEIGHT * self.lines.len() as f32 + 2.0 * GAP,
        };
        let rows = self.items.len() as f32;
        let row_height = ROW_HEIGHT.min((MAX_HEIGHT - words) / rows);
        let top = layout.middle - 0.5 * (words + row_height * rows);
        Plan {
            layout,
            heading_baseline: top + layout.heading_size,
            first_row: area(layout.left, top + words, layout.width, row_height),
        }
    }

    /// As the whole of a screen.
    pub fn draw(&self, canvas: &mut Canvas, cursor: Cursor, services: &Services) {
        on_sheet(canvas, services, |canvas, page| {
            shade(canvas, page, SHADE_OPACITY);
            self.draw_column(canvas, cursor, services);
            if !self.items.is_empty() {
                draw_hints(canvas, 0.5 * SHEET.x, HINTS, services);
            }
        });
    }

    /// As a part of a screen, on a canvas that is already on the sheet.
    pub fn draw_column(&self, canvas: &mut Canvas, cursor: Cursor, services: &Services) {
        let plan = self.plan();
        let mut at = vec2(plan.first_row.center().x, plan.heading_baseline);
        let heading = Pen::new(plan.layout.heading_size, Ink::AMBER);
        heading.centred().write(canvas, self.heading, at);
        at.y += 0.5 * GAP;
        for line in &self.lines {
            at.y += LINE_HEIGHT;
            Pen::BODY.centred().write(canvas, line, at);
        }
        for (index, item) in self.items.iter().enumerate() {
            item.draw(canvas, plan.row(index), index == cursor.0, services);
        }
    }
}

impl<C> Item<C> {
    fn value_width(&self) -> f32 {
        let least = if self.is_adjustable {
            LEAST_VALUE_WIDTH
        } else {
            0.0
        };
        text_width(&self.value, VALUE_SIZE).max(least)
    }

    /// Each arrow's step, and where it takes clicks.
    fn arrows(&self, row: Aabb) -> impl Iterator<Item = (i8, Aabb)> {
        let right = area(
            row.max.x - ARROW_WIDTH,
            row.min.y,
            ARROW_WIDTH,
            row.size().y,
        );
        let left = right.translated(vec2(-self.value_width() - ARROW_WIDTH, 0.0));
        let both = self.is_adjustable.then_some([(-1, left), (1, right)]);
        both.into_iter().flatten()
    }

    fn draw(&self, canvas: &mut Canvas, row: Aabb, is_picked: bool, services: &Services) {
        let middle = row.center().y;
        if is_picked {
            draw_panel(canvas, row.inflated(-2.0), true);
            draw_arrow(
                canvas,
                vec2(row.min.x + 22.0, middle),
                vec2(12.0, 0.0),
                Ink::CYAN,
            );
        }
        let ink = if is_picked { Ink::WHITE } else { Ink::GREY };
        let (inset, arrows) = if self.is_adjustable {
            (ARROW_WIDTH, ARROW_WIDTH)
        } else {
            (INSET, INSET)
        };
        let value_left = row.max.x - inset - self.value_width();
        let value_at = vec2(
            value_left + 0.5 * self.value_width(),
            middle + 0.5 * VALUE_SIZE,
        );
        Pen::new(VALUE_SIZE, ink)
            .centred()
            .write(canvas, &self.value, value_at);
        let label_at = vec2(row.min.x + 42.0, middle + 0.5 * LABEL_SIZE);
        let label = Pen::new(LABEL_SIZE, ink).within(value_left - arrows - label_at.x);
        label.write(canvas, &self.label, label_at);
        for (step, place) in self.arrows(row) {
            let ink = if services.is_pointing_at(place) {
                Ink::AMBER
            } else {
                ink
            };
            draw_arrow(
                canvas,
                place.center(),
                vec2(11.0 * f32::from(step), 0.0),
                ink,
            );
        }
    }
}
