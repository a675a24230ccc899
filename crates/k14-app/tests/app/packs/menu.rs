//! Packs and subfolders in the menu, and each pack's own progress.

use std::fs;
use std::time::{Duration, SystemTime};

use k14_app::files::read_level;
use k14_game::{Level, Options};
use k14_geom::vec2;
use winit::keyboard::KeyCode::*;

use super::{manifest, menu, picked, planet, win, write_pack};
use crate::driver::Player;
use crate::write;

const PAGE: [u16; 2] = [1280, 720];

/// All that comes after the built-in planets. It leaves the cursor on the first of those.
fn listed(player: &mut Player) -> Vec<String> {
    player.wait_while(|player| player.app.services.librarian.is_reading());
    player.tap(&[Home]);
    let (first, mut found) = (picked(player), Vec::new());
    player.tap(&vec![ArrowRight; Level::campaign().len()]);
    while picked(player) != first {
        found.push(picked(player));
        player.tap(&[ArrowRight]);
    }
    found
}

/// Each planet of each pack, with a star if it has been won there.
fn progress(player: &Player) -> String {
    let services = &player.app.services;
    let planets = services.librarian.library().planets();
    let marked = planets.map(|planet| {
        let record = planet.loaded().and_then(|it| services.store.record_of(it));
        format!(
            "{}{}",
            planet.name(),
            if record.is_some() { "*" } else { "" }
        )
    });
    Vec::from_iter(marked).join(" ")
}

#[test]
fn a_pack_is_played_in_its_order_past_a_broken_planet_to_its_end() {
    let mut player = Player::new();
    write_pack(
        &player.home,
        "levels/deep",
        "Deep",
        &["Zed", "Bad", "Acorn"],
    );
    let bad = write(
        &player.home,
        "levels/deep/Bad.toml",
        planet("Bad").replace("fuel", "fule"),
    );
    player.tap(&[Enter, ArrowUp, ArrowRight, Enter]);
    assert_eq!(
        picked(&player),
        "Deep: line 5: a level has no key `fule`; did you mean `fuel`?"
    );
    assert_eq!(menu(&player).picked_path(), Some(&*bad));
    assert_eq!(menu(&player).picked_pack().unwrap().author, "Ada");

    player.tap(&[ArrowLeft, Enter]);
    win(&mut player);
    player.tap(&[Enter]);
    assert_eq!(player.flight().level().name(), "Acorn");
    assert!(
        player
            .app
            .services
            .notice()
            .unwrap()
            .contains("Bad.toml, line 5")
    );
    win(&mut player);
    player.tap(&[Enter]);
    assert_eq!(picked(&player), "Deep: Acorn");
    assert_eq!(progress(&player), "Zed* Bad.toml Acorn*");
}

#[test]
fn progress_is_a_packs_own_and_survives_moving_and_reordering_it() {
    let mut player = Player::new();
    write_pack(&player.home, "levels/a", "A/B", &["One", "Three"]);
    // Its name and author run together as the first pack's do.
    let other = write_pack(&player.home, "levels/b", "A", &["One", "Three"]);
    fs::write(
        &other,
        fs::read_to_string(&other).unwrap().replace("Ada", "B/Ada"),
    )
    .unwrap();
    player.save_level(&planet("One"));
    player.tap(&[Enter, ArrowUp, ArrowUp, Enter]);
    win(&mut player);
    assert_eq!(progress(&player), "One Three One* Three One");

    let levels = player.home.path().join("levels");
    fs::create_dir(levels.join("far")).unwrap();
    fs::rename(levels.join("a"), levels.join("far/away")).unwrap();
    let reordered = manifest("A/B", &["Three.toml", "One.toml"]);
    write(&player.home, "levels/far/away/pack.toml", reordered);
    let mut player = player.restart();
    player.tap(&[Enter]);
    assert_eq!(progress(&player), "One Three Three One* One");
    assert_eq!(player.app.services.notice(), None);
}

#[test]
fn a_built_in_planet_in_a_pack_leads_on_through_the_pack_and_leaves_the_campaign_alone() {
    let (mut player, first) = (Player::new(), &Level::campaign()[0]);
    write_pack(&player.home, "levels/deep", "Deep", &["Copy", "One"]);
    write(&player.home, "levels/deep/Copy.toml", first.text());
    player.tap(&[Enter, ArrowUp, Enter]);
    player.win();
    player.tap(&[Enter]);
    assert_eq!(player.flight().level().name(), "One");
    assert!(player.store().record(first).is_none());
}

#[test]
fn a_packs_planet_that_is_named_by_its_path_is_played_in_the_pack() {
    let mut player = Player::new();
    let manifest = write_pack(&player.home, "elsewhere", "Deep", &["One", "Three"]);
    let one = read_level(&manifest.with_file_name("One.toml")).unwrap();
    player.app.play(one, Options::default());
    win(&mut player);
    player.tap(&[Enter, Escape, ArrowUp, Enter]);
    assert_eq!(picked(&player), "Deep: Three");
    assert_eq!(progress(&player), "One* Three");
}

#[test]
fn a_broken_manifest_is_listed_with_its_fault_and_its_planets_still_play() {
    let mut player = Player::new();
    write_pack(&player.home, "levels/deep", "Deep", &["One"]);
    write(
        &player.home,
        "levels/deep/pack.toml",
        "format = 1\nname = Deep",
    );
    write_pack(&player.home, "levels/gap", "Gap", &["Lost", "Three"]);
    fs::remove_file(player.home.path().join("levels/gap/Lost.toml")).unwrap();
    player.tap(&[Enter]);
    assert_eq!(
        listed(&mut player),
        [
            "deep: line 2: this text has no quotes; put it between \" and \"",
            "Gap: line 4: `Lost.toml` is not in the pack's folder; put the planet there, or remove it from the list",
            "Gap: Three",
            "One"
        ]
    );
}

#[test]
fn subfolders_are_read_and_what_is_no_planet_is_passed_over() {
    let mut player = Player::new();
    write_pack(&player.home, "levels/in/deep", "Deep", &["One"]);
    for (path, text) in [
        ("z.toml", planet("Top")),
        ("pack.toml", planet("Called pack")),
        ("a/b/c.TOML", planet("Below")),
        ("a/broken.toml", "surface = [[0, 0],".into()),
        ("in/deep/draft.toml", planet("Draft")),
        (".git/old.toml", planet("Hidden")),
        ("__MACOSX/z.toml", planet("Shadow")),
        ("in/._z.toml", "\0\u{5}\u{16}".into()),
        ("Cargo.toml", "[package]\nname = 'tool'".into()),
        ("a/rocks.tsx", "<tileset/>".into()),
        ("folder.toml/notes.txt", String::new()),
    ] {
        write(&player.home, &format!("levels/{path}"), text);
    }
    #[cfg(unix)]
    for (to, name) in [
        ("..", "a/up"),
        (".", "a/here"),
        ("in/deep", "again"),
        ("nowhere", "gone.toml"),
    ] {
        std::os::unix::fs::symlink(to, player.home.path().join("levels").join(name)).unwrap();
    }
    player.tap(&[Enter]);
    let mut found = listed(&mut player);
    assert!(
        found
            .remove(3)
            .starts_with("line 1: this is not valid TOML")
    );
    assert_eq!(found, ["Deep: One", "Called pack", "Top", "Below", "Draft"]);
}

#[test]
fn a_large_folder_is_read_in_the_background_and_the_cursor_waits_for_its_pack() {
    let mut player = Player::new();
    for number in 0..1100 {
        write(&player.home, &format!("levels/tiles/{number}.png"), "");
    }
    let manifest = write_pack(&player.home, "levels/tiles/deep", "Deep", &["One"]);
    player.app.show_pack(&manifest);
    assert!(player.app.services.librarian.has_gaps() && player.app.is_expecting());
    assert!(menu(&player).picked_pack().is_none());
    player.wait_while(|player| player.app.services.librarian.is_reading());
    assert_eq!(picked(&player), "Deep: One");
    assert!(!menu(&player).picked_pack().unwrap().is_guest);
}

#[test]
fn too_much_in_subfolders_is_left_out_but_nothing_at_the_top() {
    let mut player = Player::new();
    player.save_level(&planet("Top"));
    let missing = Vec::from_iter((0..500).map(|it| it.to_string()));
    let missing = Vec::from_iter(missing.iter().map(String::as_str));
    for number in 0..12 {
        write(
            &player.home,
            &format!("levels/{number}/pack.toml"),
            manifest("Vast", &missing),
        );
    }
    player.tap(&[Enter]);
    player.wait_while(|player| player.app.services.librarian.is_reading());
    let library = player.app.services.librarian.library();
    assert!(library.is_cut_short);
    assert_eq!((library.packs.len(), library.loose[0].name()), (9, "Top"));
}

#[test]
fn a_heap_of_other_files_hides_no_planet_beside_it() {
    let mut player = Player::new();
    for number in 0..=5000 {
        write(&player.home, &format!("levels/a/{number}.png"), "");
    }
    write(&player.home, "levels/b/c/mine.toml", planet("Mine"));
    player.tap(&[Enter]);
    assert_eq!(listed(&mut player), ["Mine"]);
    assert!(player.app.services.librarian.library().is_cut_short);
}

#[test]
fn what_is_saved_while_the_menu_is_open_appears_and_the_cursor_keeps_its_planet() {
    let mut player = Player::new();
    let script = write(&player.home, "levels/m.rhai", "fn step() {}");
    let kind = "[[kind]]\nname = 'm'\nradius = 1\nscript = 'm.rhai'";
    let path = write(&player.home, "levels/m.toml", planet("Mine") + kind);
    // Only files that have been left alone for a while are remembered.
    for path in [&script, &path] {
        let file = fs::File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_mins(1))
            .unwrap();
    }
    player.tap(&[Enter, ArrowUp]);
    write_pack(&player.home, "levels/deep", "Deep", &["One"]);
    write(&player.home, "levels/a.toml", planet("New"));
    player.app.set_focus(true);
    player.wait(1);
    assert_eq!(
        (picked(&player), progress(&player)),
        ("Mine".into(), "One New Mine".into())
    );

    fs::write(script, "fn step() {{").unwrap();
    player.app.advance(Duration::from_secs(3));
    assert!(menu(&player).picked().is_none());
    assert_eq!(menu(&player).picked_path(), Some(&*path));
}

#[test]
fn the_mouse_reaches_each_of_many_packs() {
    let mut player = Player::new();
    for number in 10..22 {
        write_pack(
            &player.home,
            &format!("levels/{number}"),
            &number.to_string(),
            &["One"],
        );
    }
    player.tap(&[Enter]);
    player.click(vec2(150.0, 620.0), PAGE);
    for number in 11..21 {
        assert_eq!(picked(&player), format!("{number}: One"));
        player.click(vec2(250.0, 667.0), PAGE);
    }
    player.click(vec2(250.0, 86.0), PAGE);
    assert_eq!(picked(&player), "14: One");
}
