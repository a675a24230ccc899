//! A level's `proof`.

use std::fs;

use k14_app::files::read_level;
use k14_app::proofs::{self, Watch};
use k14_app::store::Cache;
use k14_game::{Game, Input, Level, Options, Replay, Vec2};
use tempfile::{TempDir, tempdir};

use crate::commands::k14;
use crate::{LIFT, format_2, write};

const WIN: &str = "900 thrust beam";
const SLOW_WIN: &str = "30 beam\n900 thrust beam";

fn cache_in(folder: &TempDir) -> Cache {
    Cache {
        folder: folder.path().join("cache"),
    }
}

fn level() -> String {
    LIFT.replace("format = 1", "format = 2\nproof = 'win.k14r'")
}

fn flight(text: &str, options: Options, script: &str) -> Vec<u8> {
    let inputs = Input::parse_script(script).unwrap();
    Replay::record(&Level::parse(text).unwrap(), options, &inputs).to_bytes()
}

fn proven_by(proof: &[u8]) -> TempDir {
    let folder = tempdir().unwrap();
    write(&folder, "it.toml", level());
    write(&folder, "win.k14r", proof);
    folder
}

#[test]
fn check_accepts_only_a_true_win_of_the_planet() {
    let usual = Options::default();
    let win = flight(&level(), usual, WIN);
    let idle = flight(&level(), usual, "30");
    let under_other_rules =
        |file| format_2::altered(file, b"RULE", |revision| *revision = vec![99]);
    // The planet's name, and whether it had a proof yet, make no difference.
    let before = flight(
        &level()
            .replace("proof = 'win.k14r'", "")
            .replace("Lift", "Draft"),
        usual,
        WIN,
    );
    for good in [&win, &before, &under_other_rules(&win)] {
        assert!(
            k14(&proven_by(good), "check it.toml", 0)
                .out
                .contains("its proof wins in")
        );
    }
    for (bad, words) in [
        (win[..win.len() - 9].to_vec(), "damaged"),
        (
            flight(&(level() + "fuel = 999"), usual, WIN),
            "another planet",
        ),
        (under_other_rules(&idle), "not a win"),
        (idle.clone(), "not a win"),
        (
            flight(&level(), usual.reverse_gravity(true), WIN),
            "gravity reversed",
        ),
        (
            flight(&level(), usual.unlimited_ships(true), WIN),
            "unlimited ships",
        ),
        (
            flight(&level(), usual.start_at(Vec2::new(15.0, 2.8)), WIN),
            "another start",
        ),
        (
            flight(&level(), usual.carrying_over(4, 0, 5000.0), WIN),
            "fuel",
        ),
        (
            format_2::altered(&win, b"INPT", |inputs| inputs[2..].fill(0)),
            "differs",
        ),
    ] {
        let folder = proven_by(&bad);
        let said = k14(&folder, "check it.toml", 2).err;
        assert!(
            said.contains("it.toml:2: the proof `win.k14r`") && said.contains(words),
            "{said}"
        );
    }
    let folder = proven_by(&win);
    fs::remove_file(folder.path().join("win.k14r")).unwrap();
    assert!(
        k14(&folder, "check it.toml", 2)
            .err
            .contains("cannot be read")
    );
    // That stops nothing else, or the first proof could never be made.
    k14(&folder, "solve it.toml --out win.k14r", 0);
    k14(&folder, "check it.toml", 0);
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out_of_the_folder() {
    let folder = proven_by(&flight(&level(), Options::default(), WIN));
    write(&folder, "inner/it.toml", level());
    std::os::unix::fs::symlink("../win.k14r", folder.path().join("inner/win.k14r")).unwrap();
    assert!(
        k14(&folder, "check inner/it.toml", 2)
            .err
            .contains("not a file inside the level's folder")
    );
}

#[test]
fn only_another_proof_takes_its_place_and_the_old_one_is_kept() {
    let old = flight(&level(), Options::default(), SLOW_WIN);
    let folder = proven_by(&old);
    let read = |name: &str| fs::read(folder.path().join(name)).ok();
    write(&folder, "idle.txt", "30");
    write(&folder, "win.txt", WIN);
    fs::hard_link(
        folder.path().join("win.k14r"),
        folder.path().join("map.png"),
    )
    .unwrap();
    for line in [
        "fly it.toml --inputs idle.txt --out ./win.k14r",
        "fly it.toml --inputs win.txt --reverse-gravity --out win.k14r",
        "render it.toml --size 9x9 --out map.png",
    ] {
        assert!(
            k14(&folder, line, 2).err.contains("the level's proof"),
            "{line}"
        );
        assert_eq!(read("win.k14r").as_ref(), Some(&old));
    }
    let replace = || k14(&folder, "fly it.toml --inputs win.txt --out win.k14r", 0).err;
    assert!(replace().contains("kept as win.old-1.k14r"));
    assert_eq!(read("win.old-1.k14r"), Some(old));
    assert_eq!(
        read("win.k14r"),
        Some(flight(&level(), Options::default(), WIN))
    );
    assert_eq!((replace().as_str(), read("win.old-2.k14r")), ("", None));
}

#[test]
fn it_sets_the_standard_for_medals_while_it_holds() {
    let standard = |proof: &[u8]| {
        let folder = proven_by(proof);
        let planet = read_level(&folder.path().join("it.toml")).unwrap();
        proofs::standard(&planet, &cache_in(&folder), &Watch::default())
            .unwrap()
            .to_bytes()
    };
    let win = flight(&level(), Options::default(), SLOW_WIN);
    assert!(standard(&win) == win);
    let (level, options) = (
        Level::parse(&level()).unwrap(),
        Options::default().planet_number(1),
    );
    let autopilots = proofs::prove(&level, options, &Watch::default()).unwrap();
    assert!(standard(b"not a replay") == autopilots.to_bytes());
}

#[test]
fn it_stands_in_where_the_autopilot_fails() {
    // Straight up is the only way out of this chimney, which is too narrow for the autopilot.
    let chimney = "[14.45, 0], [14.45, -9], [10, -9], [10, -16], [20, -16], [20, -9], [15.55, -9], [15.55, 0], [30, 0]";
    let text = level()
        .replace("[30, 0]", chimney)
        .replace("[15, 2.6]", "[15, -13.4]")
        .replace("[15, 0]", "[15, -16]");
    let win = flight(&text, Options::default(), WIN);
    let folder = proven_by(&win);
    let planet = read_level(&write(&folder, "it.toml", &text)).unwrap();
    let said = k14(&folder, "solve it.toml", 1).err;
    assert!(
        said.contains("not proven") && said.contains("its proof, win.k14r"),
        "{said}"
    );
    let game = Game::new(&planet.level, Options::default());
    let shown = proofs::fly_on(&planet, &game, &[], &cache_in(&folder), &Watch::default());
    assert_eq!(shown.unwrap().to_bytes(), win);
}

#[test]
fn a_search_shows_its_progress_and_stops_when_it_is_cancelled() {
    let (level, watch) = (Level::built_in("Pendulum").unwrap(), Watch::default());
    assert!(proofs::prove(&level, Options::default(), &watch).is_some());
    assert!(watch.percent() > 30);
    watch.cancel();
    assert!(proofs::prove(&level, Options::default(), &watch).is_none());
}

#[test]
fn a_scripts_win_is_a_proof_and_its_loss_is_not() {
    for (ending, status, words) in [
        ("win", 0, "its proof wins in 0:00.50"),
        ("lose", 2, "not a win"),
    ] {
        let source =
            format!(r#"fn step() {{ if now() == 30 && held("thrust") {{ {ending}("So"); }} }}"#);
        let text = level().replace("entity = [", "entity = [{kind = 'judge', at = [5, 5]}, ")
            + format!("kind = [{{name = 'judge', source = '{source}'}}]").as_str();
        let folder = proven_by(&flight(&text, Options::default(), "60 thrust"));
        write(&folder, "it.toml", text);
        let said = k14(&folder, "check it.toml", status);
        let said = said.out + said.err.as_str();
        assert!(said.contains(words), "{said}");
    }
}
