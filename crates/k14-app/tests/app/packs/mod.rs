//! Sharing: packs in files and in the menu, putting a planet in one, and dropping files on the window.

mod dropping;
mod menu;
mod packing;
mod reading;

use std::path::PathBuf;

use k14_app::ui::screens::planets::Planets;
use tempfile::TempDir;
use winit::keyboard::KeyCode::{ArrowDown, ArrowUp};

use crate::driver::Player;
use crate::{LIFT, write};

/// It is won as `LIFT` is. Names of different lengths make different planets.
fn planet(name: &str) -> String {
    format!(
        "{}fuel = {}\n",
        LIFT.replace("Lift", name),
        900 + name.len()
    )
}

fn manifest(name: &str, files: &[&str]) -> String {
    format!("format = 1\nname = {name:?}\nauthor = \"Ada\"\nplanets = {files:?}\n")
}

/// Each planet is in `NAME.toml`. Returns the path of the `pack.toml`.
pub fn write_pack(home: &TempDir, folder: &str, name: &str, planets: &[&str]) -> PathBuf {
    let files = Vec::from_iter(planets.iter().map(|it| format!("{it}.toml")));
    for (file, name) in files.iter().zip(planets) {
        write(home, &format!("{folder}/{file}"), planet(name));
    }
    let files = Vec::from_iter(files.iter().map(String::as_str));
    write(home, &format!("{folder}/pack.toml"), manifest(name, &files))
}

fn menu(player: &Player) -> &Planets {
    assert_eq!(player.screen(), "Planets");
    player.app.find().unwrap()
}

/// The name of the planet under the cursor, or else its first fault; after its pack's name.
fn picked(player: &Player) -> String {
    let menu = menu(player);
    let planet = match menu.picked_fault() {
        Some(complaint) => complaint.faults[0].as_str(),
        None => menu.picked().unwrap().name(),
    };
    match menu.picked_pack() {
        Some(pack) => format!("{}: {planet}", pack.name),
        None => planet.into(),
    }
}

fn win(player: &mut Player) {
    player.hold(&[ArrowUp, ArrowDown], 400);
    assert_eq!(player.screen(), "Results");
}
