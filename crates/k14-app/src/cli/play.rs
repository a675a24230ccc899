//! The commands that open a window: `k14` alone, `play`, `edit` and `watch`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use k14_game::{Level, Vec2};

use super::arguments::Planet;
use super::status::Status;
use crate::campaign::usual_options;
use crate::editor::Workpiece;
use crate::files::Loaded;
use crate::store::{Folders, Store};
use crate::ui::App;
use crate::ui::flying::has_room_for_a_start;
use crate::{files, window};

fn new_app() -> App {
    App::new(Store::open(Folders::usual()))
}

pub fn title() -> Result<Status> {
    let mut app = new_app();
    app.offer_unsaved_work();
    window::run(app)?;
    Ok(Status::Done)
}

pub fn edit(name: Option<&Path>) -> Result<Status> {
    let work = match name {
        None => Workpiece::default(),
        Some(name) if name.extension().is_none() && !name.exists() => {
            let built_in = name.to_str().and_then(Level::built_in).with_context(|| {
                format!(
                    "`{0}` is not a built-in planet; for a new one, write {0}.toml",
                    name.display()
                )
            })?;
            Workpiece::copy_of(&Loaded::without_files(&built_in))?
        }
        Some(path) => {
            files::refuse_pack(path, "one planet")?;
            Workpiece::open(path)?
        }
    };
    let mut app = new_app();
    app.edit(work);
    window::run(app)?;
    Ok(Status::Done)
}

pub fn play(planet: &Planet, start: Option<Vec2>, is_debugging: bool) -> Result<Status> {
    if let Some(manifest) = files::find_manifest(&planet.level) {
        if start.is_some() || planet.reverse_gravity {
            files::refuse_pack(&planet.level, "one planet, with --at or --reverse-gravity")?;
        }
        return play_pack(&manifest, is_debugging);
    }
    let loaded = files::find_level(&planet.level)?;
    let mut options = usual_options(&loaded.level).reverse_gravity(planet.reverse_gravity);
    if let Some(at) = start {
        ensure!(
            has_room_for_a_start(&loaded.level, at),
            "--at {},{} is inside rock or above the atmosphere; \
             `k14 render` draws a map with a scale",
            at.x,
            at.y
        );
        options = options.start_at(at);
    }
    let mut app = new_app();
    app.services.is_debugging = is_debugging;
    app.play(loaded, options);
    window::run(app)?;
    Ok(Status::Done)
}

fn play_pack(manifest: &Path, is_debugging: bool) -> Result<Status> {
    files::Pack::read(manifest)?.require_sound()?;
    let mut app = new_app();
    app.services.is_debugging = is_debugging;
    app.show_pack(manifest);
    window::run(app)?;
    Ok(Status::Done)
}

pub fn watch(path: &Path) -> Result<Status> {
    files::refuse_pack(path, "a replay")?;
    let replay = files::read_replay(path)?;
    let mut app = new_app();
    app.watch(&replay);
    window::run(app)?;
    Ok(Status::Done)
}
