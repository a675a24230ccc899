//! Campaign's list of planets, with a preview of the one under the cursor.

use k14_game::{Game, Level, Options};
use k14_geom::{Aabb, Vec2, vec2};

use super::flying::Flying;
use crate::canvas::{Align, Canvas, Ink, first_lines};
use crate::draw::draw_thumbnail;
use crate::files::Loaded;
use crate::store::{Best, Record};
use crate::ui::flying::Flight;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Layout, Menu, Response, page_corner};

const LAYOUT: Layout = Layout {
    left: 60.0,
    width: 540.0,
    value_ink: Some(Ink::AMBER),
    ..Layout::WIDE
};
/// In page units.
const PREVIEW_CORNER: Vec2 = vec2(650.0, 95.0);
const THUMBNAIL_SIZE: Vec2 = vec2(570.0, 370.0);
const FIRST_BASELINE: f32 = THUMBNAIL_SIZE.y + 40.0;
const LINE_HEIGHT: f32 = 30.0;
const TEXT_SIZE: f32 = 15.0;
const MAX_ABOUT_LINES: usize = 2;

pub struct Planets {
    /// The built-in ones, and then the player's own.
    planets: Vec<Loaded>,
    cursor: Cursor,
}

impl Planets {
    /// With the cursor on the first planet not yet won.
    pub fn new(services: &mut Services) -> Self {
        let built_in = Level::campaign().iter().map(Loaded::without_files);
        let mut planets: Vec<Loaded> = built_in.collect();
        let mut notices = Vec::new();
        for (path, loaded) in services.store.own_levels() {
            match loaded {
                Ok(loaded) => {
                    notices.extend(loaded.first_fault());
                    planets.push(loaded);
                }
                Err(_) => notices.push(format!(
                    "{} has faults; `k14 check` lists them",
                    path.display()
                )),
            }
        }
        services.tell_each(notices);
        let own = &planets[Level::campaign().len()..];
        services.store.choose_heirs(own.iter().map(|it| &it.level));
        let mut first_unwon = None;
        for (index, planet) in planets.iter().enumerate() {
            if record(&planet.level, services).is_some() {
                // Its medals are shown in the list.
                services.pars.request(planet);
            } else {
                first_unwon.get_or_insert(index);
            }
        }
        let screen = Self {
            planets,
            cursor: Cursor(first_unwon.unwrap_or(0)),
        };
        services.pars.request(screen.picked());
        screen
    }

    /// With the cursor on a planet, if it is in the list.
    pub fn at(level: &Level, services: &mut Services) -> Self {
        let mut screen = Self::new(services);
        let is_wanted = |planet: &Loaded| {
            planet.level.identity() == level.identity() && planet.level.name() == level.name()
        };
        if let Some(index) = screen.planets.iter().position(is_wanted) {
            screen.cursor = Cursor(index);
            services.pars.request(screen.picked());
        }
        screen
    }

    fn picked(&self) -> &Loaded {
        &self.planets[self.cursor.0]
    }

    /// An item's command is its planet's index.
    fn menu(&self, services: &Services) -> Menu<usize> {
        let mut menu = Menu::new("Campaign");
        menu.layout(LAYOUT);
        for (index, Loaded { level, .. }) in self.planets.iter().enumerate() {
            let number = if index < Level::campaign().len() {
                format!("{:02}", index + 1)
            } else {
                "++".into()
            };
            let label = format!("{number}  {}", level.name());
            menu.valued(label, medals(level, services), index);
        }
        menu
    }
}

impl Screen for Planets {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        match self
            .menu(services)
            .handle(event, &mut self.cursor, services)
        {
            Response::Chosen(index) => {
                let flight = Flight::launch_campaign(self.planets[index].clone(), services);
                Transition::open(Flying::new(flight))
            }
            Response::Moved => {
                services.pars.request(self.picked());
                Transition::Stay
            }
            Response::Back => Transition::Close,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu(services).draw(canvas, self.cursor, services);
        draw_preview(canvas, &self.picked().level, services);
    }
}

fn record(level: &Level, services: &Services) -> Option<Record> {
    services.store.record(level)
}

/// As in `Gold + Fuel *`; or nothing, if it has not been won.
fn medals(level: &Level, services: &Services) -> String {
    let Some(record) = record(level, services) else {
        return String::new();
    };
    let medals = services.pars.medals(level, record.best);
    let fuel = if medals.for_fuel { " + Fuel" } else { "" };
    let star = if record.was_helped { " *" } else { "" };
    format!("{}{fuel}{star}", medals.for_time)
}

fn draw_preview(canvas: &mut Canvas, level: &Level, services: &Services) {
    let corner = page_corner(canvas) + PREVIEW_CORNER;
    let start = Game::new(level, Options::default()).frame();
    let place = Aabb::new(corner, corner + THUMBNAIL_SIZE);
    draw_thumbnail(canvas, &start, place);

    let mut baseline = FIRST_BASELINE;
    let mut write = |text: &str, ink: Ink| {
        let at = corner + vec2(0.0, baseline);
        canvas.text(text, at, TEXT_SIZE, Align::Left, ink);
        baseline += LINE_HEIGHT;
    };
    for line in &first_lines(level.about(), TEXT_SIZE, THUMBNAIL_SIZE.x, MAX_ABOUT_LINES) {
        write(line, Ink::WHITE);
    }
    write(&format!("Gravity {:.1}", level.gravity()), Ink::GREY);
    if let Some(par) = services.pars.get(level) {
        let (gold, silver, fuel) = (par.gold.seconds(), par.silver.seconds(), par.fuel);
        let line = format!("Gold {gold:.0} s    Silver {silver:.0} s    Fuel medal {fuel}");
        write(&line, Ink::GREY);
    }
    if let Some(Record { best, was_helped }) = record(level, services) {
        let is_lost = best.ticks == Best::default().ticks;
        let time = if is_lost {
            "unknown".into()
        } else {
            best.ticks.to_string()
        };
        let mut line = format!("Your best {time}, fuel {}", best.fuel);
        if was_helped {
            line += "   * assisted or rewound";
        }
        write(&line, Ink::AMBER);
    }
}
