//! Sound, display and assists. Each change is saved as it is made.

use std::any::Any;
use std::cell::OnceCell;

use super::keys::Keys;
use super::replays::{Cleared, Replays, summary};
use crate::canvas::Canvas;
use crate::store::{self, Assists};
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu, Response};

const PERCENT_STEP: i8 = 10;

#[derive(Default)]
pub struct Settings {
    cursor: Cursor,
    /// The size of the replays folder, once it has been measured.
    replays: OnceCell<String>,
}

#[derive(Clone, Copy)]
enum Command {
    Change(Setting),
    Replays,
    Keys,
    Back,
}

#[derive(Clone, Copy)]
enum Setting {
    Volume,
    Music,
    Mute,
    FullScreen,
    Shake,
    Ghost,
    Speed,
    UnlimitedShips,
    Upright,
    PredictedPath,
}

impl Setting {
    const ROWS: [(Self, &str); 10] = [
        (Self::Volume, "Volume"),
        (Self::Music, "Music"),
        (Self::Mute, "Mute (M)"),
        (Self::FullScreen, "Full screen (F11)"),
        (Self::Shake, "Shake and flashes"),
        (Self::Ghost, "Race your ghost"),
        (Self::Speed, "Assist: game speed"),
        (Self::UnlimitedShips, "Assist: unlimited ships"),
        (Self::Upright, "Assist: upright button"),
        (Self::PredictedPath, "Assist: predicted path"),
    ];

    fn value(self, settings: &store::Settings) -> String {
        let percent = |value: u8| format!("< {value}% >");
        let switch = |is_on: bool| if is_on { "On" } else { "Off" }.into();
        match self {
            Self::Volume => percent(settings.volume),
            Self::Music if settings.music_volume == 0 => "< Off >".into(),
            Self::Music => percent(settings.music_volume),
            Self::Mute => switch(settings.mute),
            Self::FullScreen => switch(settings.full_screen),
            Self::Shake => switch(settings.shake_and_flashes),
            Self::Ghost => switch(settings.ghost),
            Self::Speed => percent(settings.assists.speed.clamp(Assists::MIN_SPEED, 100)),
            Self::UnlimitedShips => switch(settings.assists.unlimited_ships),
            Self::Upright => switch(settings.assists.upright_button),
            Self::PredictedPath => switch(settings.assists.predicted_path),
        }
    }

    /// Moves a percentage a step up or down, or flips a switch.
    fn change(self, settings: &mut store::Settings, step: i8) {
        let stepped = |percent: u8, least: u8| {
            let wanted = percent.saturating_add_signed(PERCENT_STEP * step);
            wanted.clamp(least, 100)
        };
        let assists = &mut settings.assists;
        match self {
            Self::Volume => settings.volume = stepped(settings.volume, 0),
            Self::Music => settings.music_volume = stepped(settings.music_volume, 0),
            Self::Mute => settings.mute ^= true,
            Self::FullScreen => settings.full_screen ^= true,
            Self::Shake => settings.shake_and_flashes ^= true,
            Self::Ghost => settings.ghost ^= true,
            Self::Speed => assists.speed = stepped(assists.speed, Assists::MIN_SPEED),
            Self::UnlimitedShips => assists.unlimited_ships ^= true,
            Self::Upright => assists.upright_button ^= true,
            Self::PredictedPath => assists.predicted_path ^= true,
        }
    }
}

impl Settings {
    fn menu(&self, services: &Services) -> Menu<Command> {
        let mut menu = Menu::new("Settings");
        for (setting, label) in Setting::ROWS {
            let value = setting.value(services.settings());
            menu.valued(label, value, Command::Change(setting));
        }
        let replays = self
            .replays
            .get_or_init(|| summary(&services.store.replays.list()));
        menu.valued("Replays", replays, Command::Replays);
        menu.item("Keys", Command::Keys);
        menu.item("Back", Command::Back);
        menu
    }
}

impl Screen for Settings {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        let (setting, step) = match self
            .menu(services)
            .handle(event, &mut self.cursor, services)
        {
            Response::Chosen(Command::Change(setting)) => (setting, 1),
            Response::Adjusted(Command::Change(setting), step) => (setting, step),
            Response::Chosen(Command::Replays) => return Transition::open(Replays::new(services)),
            Response::Chosen(Command::Keys) => return Transition::open(Keys::default()),
            Response::Chosen(Command::Back) | Response::Back => return Transition::Close,
            _ => return Transition::Stay,
        };
        services.change_settings(|settings| setting.change(settings, step));
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu(services).draw(canvas, self.cursor, services);
    }

    fn receive(&mut self, answer: &dyn Any, _services: &mut Services) -> Option<Transition> {
        answer.downcast_ref::<Cleared>()?;
        self.replays.take();
        Some(Transition::Stay)
    }
}
