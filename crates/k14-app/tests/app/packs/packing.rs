//! The screen that puts a planet in a pack.

use std::any::Any;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use k14_app::canvas::Canvas;
use k14_app::files::{self, Destination, Pack};
use k14_app::ui::screens::packing::{Packed, Packing};
use k14_app::ui::{Event, Screen, Services, Transition};
use winit::keyboard::KeyCode::*;

use super::{manifest, picked, planet, write_pack};
use crate::commands::k14;
use crate::driver::Player;
use crate::write;

/// Stands where the editor does.
#[derive(Default)]
struct Caller(Option<PathBuf>);

impl Screen for Caller {
    fn handle(&mut self, event: Event, _services: &mut Services) -> Transition {
        match event {
            Event::Pressed(..) => Transition::Close,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, _canvas: &mut Canvas, _services: &Services) {}

    fn receive(&mut self, answer: &dyn Any, _services: &mut Services) -> Option<Transition> {
        self.0 = Some(answer.downcast_ref::<Packed>()?.0.clone());
        Some(Transition::Stay)
    }
}

fn open(player: &mut Player, planet: &Path) {
    player.app.go(Transition::open(Caller::default()));
    let packing = Packing::new(planet.into(), &mut player.app.services);
    player.app.go(Transition::open(packing));
}

/// From the levels folder.
fn answer(player: &Player) -> Option<String> {
    assert_eq!(player.screen(), "Caller");
    let path = player.app.find::<Caller>().unwrap().0.as_ref()?;
    let levels = player.home.path().canonicalize().unwrap().join("levels");
    let path = path.canonicalize().unwrap();
    Some(
        path.strip_prefix(levels)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/"),
    )
}

fn error(player: &Player) -> &str {
    assert_eq!(player.screen(), "Packing");
    player.app.find::<Packing>().unwrap().error().unwrap()
}

/// Every file and folder, with its bytes.
fn tree(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for path in folder.read_dir().unwrap().map(|it| it.unwrap().path()) {
        if path.is_dir() {
            found.extend(tree(&path));
        }
        found.insert(path.clone(), fs::read(path).unwrap_or_default());
    }
    found
}

/// `levels/mine.toml`, with a script and a proof.
fn write_mine(player: &Player, script: &str) -> PathBuf {
    let text = planet("Mine").replace("format = 1", "format = 2\nproof = 'win.k14r'");
    let kind = "[[kind]]\nname = 'm'\nradius = 1\nscript = 'code\\m.rhai'";
    write(&player.home, "levels/code/m.rhai", script);
    _ = fs::remove_file(player.home.path().join("levels/win.k14r"));
    let path = write(&player.home, "levels/mine.toml", text + kind);
    write(&player.home, "inputs.txt", "300 thrust beam");
    k14(
        &player.home,
        "fly levels/mine.toml --inputs inputs.txt --out levels/win.k14r",
        0,
    );
    path
}

#[test]
fn a_new_pack_takes_the_planet_with_its_script_and_proof_and_is_in_the_menu_at_once() {
    let mut player = Player::new();
    let mine = write_mine(&player, "fn step() {}");
    let bytes = fs::read(&mine).unwrap();
    player.tap(&[Enter, ArrowUp]);
    open(&mut player, &mine);
    player.tap(&[Enter]);
    player.write("../Süd \"1\"");
    player.tap(&[Enter]);
    player.write("A\\da");
    player.tap(&[Enter]);
    assert_eq!(answer(&player).unwrap(), "süd-1/mine.toml");
    assert_eq!(
        fs::read(mine.with_file_name("süd-1/mine.toml")).unwrap(),
        bytes
    );
    assert!(!mine.exists() && mine.with_file_name("code/m.rhai").exists());
    let out = k14(&player.home, "check levels/süd-1", 0).out;
    assert!(out.contains("its proof wins") && out.contains("(../Süd \"1\", by A\\da, 1 planet)"));

    player.tap(&[Escape]);
    player.app.advance(std::time::Duration::from_secs(3));
    assert_eq!(picked(&player), "../Süd \"1\": Mine");
}

#[test]
fn nothing_in_the_pack_is_written_over() {
    let mut player = Player::new();
    let manifest = write_pack(&player.home, "levels/deep", "Deep", &["MINE"]);
    for (script, copy) in [
        ("fn step() {}", "deep/mine-2.toml"),
        ("fn step() { 1; }", "deep/mine/mine.toml"),
    ] {
        let mut before = tree(manifest.parent().unwrap());
        before.remove(&manifest);
        let mine = write_mine(&player, script);
        open(&mut player, &mine);
        player.tap(&[Enter]);
        assert_eq!(answer(&player).unwrap(), copy);
        let after = tree(manifest.parent().unwrap());
        assert!(before.iter().all(|(path, bytes)| after[path] == *bytes));
    }
    let out = k14(&player.home, "check levels/deep", 0).out;
    assert_eq!(out.matches("its proof wins").count(), 2);

    let called_pack = write(&player.home, "levels/pack.toml", planet("Pack"));
    open(&mut player, &called_pack);
    player.tap(&[Enter]);
    assert_eq!(answer(&player).unwrap(), "deep/pack-2.toml");
}

#[test]
fn only_a_loose_original_in_the_levels_folder_is_removed() {
    let mut player = Player::new();
    write_pack(&player.home, "levels/a", "A", &["One"]);
    let packed = write_pack(&player.home, "levels/b", "B", &["Three"]).with_file_name("Three.toml");
    let outside = write(&player.home, "work/Four.toml", planet("Four"));
    let draft = write(
        &player.home,
        "levels/a/1/2/3/4/5/6/7/8/Five.toml",
        planet("Five"),
    );
    for (original, keys, copy) in [
        (
            &packed,
            &[ArrowUp, ArrowUp, Enter, Enter][..],
            "a/Three.toml",
        ),
        (&outside, &[Enter], "a/Four.toml"),
        (&draft, &[Enter], "a/1/2/3/4/5/6/7/8/Five.toml"),
    ] {
        open(&mut player, original);
        player.tap(keys);
        assert_eq!(answer(&player).unwrap(), copy);
        assert!(original.exists());
    }
    assert!(
        k14(&player.home, "check levels/a levels/b", 0)
            .out
            .contains("4 planets")
    );
}

#[test]
fn a_failure_is_shown_and_changes_nothing_and_nor_does_cancelling() {
    let mut player = Player::new();
    let mine = write_mine(&player, "fn step() {}");
    let broken = write(
        &player.home,
        "levels/broken.toml",
        planet("B").replace("fuel", "fule"),
    );
    let locked = write_pack(&player.home, "levels/a", "A", &["One"]);
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    write(
        &player.home,
        "levels/b/pack.toml",
        manifest("B", &["x"]).replace("author", "auther"),
    );
    let before = tree(&player.store().levels_folder());

    open(&mut player, &mine);
    player.tap(&[Enter]);
    assert!(error(&player).contains("pack.toml: it is read-only"));
    player.tap(&[ArrowDown, Enter]);
    assert!(error(&player).contains("line 3: a pack has no key `auther`"));
    player.tap(&[ArrowDown, Enter, Enter]);
    assert!(error(&player).contains("needs a name"));
    for title in ["A", "Ada"] {
        player.tap(&[Enter]);
        player.write(title);
    }
    player.tap(&[Enter]);
    assert!(error(&player).contains("a pack of that name and author"));
    player.tap(&[Enter, Enter, Escape, Escape]);
    assert_eq!(answer(&player), None);

    open(&mut player, &broken);
    player.tap(&[Enter]);
    assert!(error(&player).contains("did you mean `fuel`?"));
    assert!(tree(&player.store().levels_folder()) == before);
}

#[test]
fn a_planet_in_a_pack_is_moved_in_the_order_of_play() {
    let mut player = Player::new();
    let path = write_pack(&player.home, "levels/deep", "Deep", &["A", "B", "C"]);
    let text = || fs::read_to_string(&path).unwrap();
    open(&mut player, &path.with_file_name("C.toml"));
    player.tap(&[Enter, Escape]);
    assert_eq!(
        (answer(&player), text()),
        (None, manifest("Deep", &["A.toml", "B.toml", "C.toml"]))
    );
    open(&mut player, &path.with_file_name("C.toml"));
    player.tap(&[Enter, Enter, Enter, ArrowDown, Enter, ArrowDown, Enter]);
    assert_eq!(answer(&player).unwrap(), "deep/C.toml");
    assert_eq!(text(), manifest("Deep", &["A.toml", "C.toml", "B.toml"]));
}

#[test]
fn any_of_many_packs_can_be_chosen() {
    let mut player = Player::new();
    for number in 10..30 {
        write_pack(
            &player.home,
            &format!("levels/{number}"),
            &number.to_string(),
            &["One"],
        );
    }
    let mine = write(&player.home, "levels/mine.toml", planet("Mine"));
    open(&mut player, &mine);
    player.tap(&[ArrowLeft, ArrowDown, ArrowDown, Enter]);
    assert_eq!(answer(&player).unwrap(), "27/mine.toml");
}

#[test]
fn each_comment_stays_with_its_planet() {
    for (list, added, moved) in [
        (
            "['A.toml','B.toml'] # all",
            "['A.toml','B.toml', \"C.toml\"] # all",
            "['B.toml',\"C.toml\", 'A.toml'] # all",
        ),
        (
            "[ # top\n\t'A.toml', # easy\n\t# hard:\n\t'B.toml', # b\n\t# 'X.toml',\n]",
            "[ # top\n\t'A.toml', # easy\n\t# hard:\n\t'B.toml', # b\n\t\"C.toml\",\n\t# 'X.toml',\n]",
            "[ # top\n\t# hard:\n\t'B.toml', # b\n\t\"C.toml\",\n\t'A.toml', # easy\n\t# 'X.toml',\n]",
        ),
        (
            "['A.toml', # a\n 'B.toml' # b\n]",
            "['A.toml', # a\n 'B.toml', # b\n \"C.toml\"\n]",
            "[\n 'B.toml', # b\n \"C.toml\",\n  'A.toml' # a\n]",
        ),
    ] {
        for line_end in ["\n", "\r\n"] {
            let whole = |list: &str| {
                format!("# Mine\nformat = 1\nPlanets = {list}\nname = 'Deep' # yes\n")
                    .replace('\n', line_end)
            };
            let home = tempfile::tempdir().unwrap();
            let path = write_pack(&home, "deep", "Deep", &["A", "B", "C"]);
            fs::write(&path, whole(list)).unwrap();
            files::put_in_pack(&path.with_file_name("C.toml"), Destination::Existing(&path))
                .unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), whole(added));
            files::move_in_pack(&path.with_file_name("A.toml"), &path, 2).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), whole(moved));
            Pack::read(&path).unwrap().require_no_faults().unwrap();
        }
    }
}
