//! What is on each menu.

use k14_game::{Level, Outcome};

use super::commands::{Command, Setting};
use super::controls::key_name;
use super::modes::{medal, progress_key, round_of};
use super::{App, Mode};
use crate::store::Action;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Title,
    Planets,
    Expedition,
    HighScores,
    Settings,
    Keys,
    /// Waiting for the key for an action's first or second slot.
    Binding(Action, usize),
    Pause,
    Results,
    Busy,
}

pub(super) struct Menu {
    pub title: String,
    pub lines: Vec<String>,
    pub items: Vec<Item>,
}

pub(super) struct Item {
    pub label: String,
    pub value: String,
    pub command: Command,
}

fn item(label: impl Into<String>, command: Command) -> Item {
    valued(label, "", command)
}

fn valued(label: impl Into<String>, value: impl Into<String>, command: Command) -> Item {
    Item {
        label: label.into(),
        value: value.into(),
        command,
    }
}

/// Days since 1970 as a date.
fn date(days: u64) -> String {
    // The last day of the year 9999, which is as far as a timestamp goes.
    const LAST_DAY: u64 = 2_932_896;
    let midnight = std::time::UNIX_EPOCH + std::time::Duration::from_hours(24 * days.min(LAST_DAY));
    let timestamp = humantime::format_rfc3339(midnight).to_string();
    format!("{timestamp:.10}")
}

pub(super) fn today() -> u64 {
    crate::store::seconds_since_1970() / 86_400
}

impl App {
    pub(super) fn menu(&self, page: Page) -> Menu {
        let (back, open) = (item("Back", Command::Back), |label: &str, page| {
            item(label, Command::Open(page))
        });
        let (title, lines, items): (&str, Vec<String>, Vec<Item>) = match page {
            Page::Title => {
                let modes = [
                    open("Campaign", Page::Planets),
                    item("Arcade", Command::Arcade),
                    open("Expedition", Page::Expedition),
                ];
                let rest = [
                    open("High scores", Page::HighScores),
                    open("Settings", Page::Settings),
                    item("Quit", Command::Quit),
                ];
                (
                    "K14",
                    vec!["Fly in. Lift the orb. Get out.".into()],
                    modes.into_iter().chain(rest).collect(),
                )
            }
            Page::Planets => ("Campaign", Vec::new(), self.planet_items()),
            Page::Expedition => {
                let (seed, difficulty) = self.expedition;
                let items = vec![
                    item("Launch", Command::Expedition),
                    valued(
                        "Difficulty",
                        format!("< {difficulty} >"),
                        Command::Change(Setting::Difficulty),
                    ),
                    valued(
                        "Seed",
                        format!("< {seed} >"),
                        Command::Change(Setting::Seed),
                    ),
                    item("Random seed", Command::RandomSeed),
                    valued("Daily planet", date(today()), Command::Daily),
                    back,
                ];
                (
                    "Expedition",
                    vec![
                        "A new planet from a seed. The autopilot wins each before you see it."
                            .into(),
                    ],
                    items,
                )
            }
            Page::HighScores => (
                "High scores",
                self.store
                    .scores
                    .value
                    .arcade
                    .is_empty()
                    .then(|| "None yet. Play Arcade to set one.".into())
                    .into_iter()
                    .collect(),
                self.score_items(back),
            ),
            Page::Settings => ("Settings", Vec::new(), self.setting_items(back)),
            Page::Keys => {
                let keys = |(action, _): (Action, _)| {
                    valued(
                        format!("{action:?}"),
                        self.store
                            .settings
                            .value
                            .keys_for(action)
                            .map(key_name)
                            .join("  /  "),
                        Command::Rebind(action),
                    )
                };
                let items = Action::DEFAULTS
                    .into_iter()
                    .map(keys)
                    .chain([item("Restore the defaults", Command::DefaultKeys), back]);
                (
                    "Keys",
                    vec!["Keys go by position, and are named as on a US keyboard.".into()],
                    items.collect(),
                )
            }
            Page::Binding(action, slot) => (
                "Press a key",
                vec![format!(
                    "The {} key for {action:?}. Esc keeps the one it has.",
                    ["first", "second"][slot]
                )],
                Vec::new(),
            ),
            Page::Pause => {
                let retry = self
                    .flight
                    .as_ref()
                    .filter(|flight| flight.may_rewind())
                    .map(|_| item("Retry", Command::Retry));
                let rest = [
                    item("Show me", Command::ShowMe),
                    open("Settings", Page::Settings),
                    item("Leave", Command::Leave),
                ];
                (
                    "Paused",
                    Vec::new(),
                    [item("Resume", Command::Back)]
                        .into_iter()
                        .chain(retry)
                        .chain(rest)
                        .collect(),
                )
            }
            Page::Results => return self.results_menu(),
            Page::Busy => (
                "One moment",
                vec!["The autopilot is flying it.".into()],
                vec![item("Cancel", Command::Back)],
            ),
        };
        Menu {
            title: title.into(),
            lines,
            items,
        }
    }

    fn planet_items(&self) -> Vec<Item> {
        let describe =
            |(index, planet): (usize, &crate::files::Loaded)| {
                let (level, par) = (&planet.level, self.par(&planet.level));
                let medals = self.store.progress.value.best(&progress_key(level)).map(
                    |(best, was_helped)| {
                        let fuel = if par.is_some_and(|par| best.fuel >= par.fuel) {
                            " + Fuel"
                        } else {
                            ""
                        };
                        format!(
                            "{}{fuel}{}",
                            medal(best.ticks, par),
                            if was_helped { " *" } else { "" }
                        )
                    },
                );
                let number = if index < Level::campaign().len() {
                    format!("{:02}", index + 1)
                } else {
                    "++".into()
                };
                valued(
                    format!("{number}  {:.18}", level.name()),
                    medals.unwrap_or_default(),
                    Command::Play(index),
                )
            };
        self.planets.iter().enumerate().map(describe).collect()
    }

    fn score_items(&self, back: Item) -> Vec<Item> {
        let rows = (1..)
            .zip(&self.store.scores.value.arcade)
            .map(|(place, entry)| {
                let detail = format!(
                    "{}{} won   {}",
                    if entry.assisted { "Assisted   " } else { "" },
                    entry.planets_won,
                    date(entry.when / 86_400)
                );
                valued(
                    format!("{place:02}   {}", entry.score),
                    detail,
                    Command::Back,
                )
            });
        rows.chain([back]).collect()
    }

    fn setting_items(&self, back: Item) -> Vec<Item> {
        let settings = &self.store.settings.value;
        let flag = |label: &str, is_on: bool, setting| {
            valued(
                label,
                if is_on { "On" } else { "Off" },
                Command::Change(setting),
            )
        };
        let percent = |label: &str, value: u8, setting| {
            valued(label, format!("< {value}% >"), Command::Change(setting))
        };
        vec![
            percent("Volume", settings.volume, Setting::Volume),
            flag("Mute (M)", settings.mute, Setting::Mute),
            flag(
                "Full screen (F11)",
                settings.full_screen,
                Setting::FullScreen,
            ),
            flag(
                "Shake and flashes",
                settings.shake_and_flashes,
                Setting::Shake,
            ),
            flag("Race your ghost", settings.ghost, Setting::Ghost),
            percent("Assist: game speed", settings.assists.speed, Setting::Speed),
            flag(
                "Assist: unlimited ships",
                settings.assists.unlimited_ships,
                Setting::UnlimitedShips,
            ),
            flag(
                "Assist: upright button",
                settings.assists.upright_button,
                Setting::Upright,
            ),
            flag(
                "Assist: predicted path",
                settings.assists.predicted_path,
                Setting::PredictedPath,
            ),
            item("Keys", Command::Open(Page::Keys)),
            back,
        ]
    }

    fn results_menu(&self) -> Menu {
        let mut menu = Menu {
            title: "Planet lost".into(),
            lines: self.results.clone(),
            items: Vec::new(),
        };
        let Some(flight) = &self.flight else {
            return menu;
        };
        let (frame, has_won) = (
            flight.stage.frame(),
            flight.stage.frame().outcome == Outcome::Won,
        );
        let next = flight
            .loaded
            .level
            .number()
            .map(usize::from)
            .filter(|&next| next < Level::campaign().len());
        match flight.mode {
            Mode::Arcade { .. } if frame.ships == 0 => {
                menu.title = "Game over".into();
                menu.items
                    .push(item("High scores", Command::Open(Page::HighScores)));
            }
            Mode::Arcade { won, .. } => {
                let twists = [
                    "Round again, as it was.",
                    "Round again, with gravity reversed.",
                    "Now rock shows only while the beam is on.",
                    "Now both: dark, and upside down.",
                ];
                menu.lines.extend(
                    (has_won && round_of(won + 1) > round_of(won))
                        .then(|| twists[round_of(won + 1) as usize % 4].into()),
                );
                menu.items.push(item("Fly on", Command::FlyOn));
            }
            _ if has_won => menu.items.extend(
                next.map(|next| item("Next planet", Command::Play(next)))
                    .into_iter()
                    .chain([item("Retry", Command::Retry)]),
            ),
            _ => menu.items.extend([
                item("Retry", Command::Retry),
                item("Rewind five seconds", Command::Rewind),
                item("Show me", Command::ShowMe),
            ]),
        }
        menu.items.extend([
            item("Watch the replay", Command::Watch),
            item("Leave", Command::Leave),
        ]);
        Menu {
            title: if has_won {
                "Orb recovered".into()
            } else {
                menu.title
            },
            ..menu
        }
    }
}

#[cfg(test)]
#[test]
fn dates_follow_the_calendar() {
    assert_eq!(
        [0, 11_016, 20_812].map(date),
        ["1970-01-01", "2000-02-29", "2026-12-25"]
    );
}
