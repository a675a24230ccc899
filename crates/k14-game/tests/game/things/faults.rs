//! What the reader refuses, and what `start_faults` finds.

use super::*;

const OUTLINE: &str = "outline = [[4, 4], [6, 4], [6, 6], [4, 6]]";

/// A sound level, and then these tables. Lines are parted by semicolons.
fn level(format: u8, rest: &str) -> String {
    let start = "name = 'T'; surface = [[0, 0], [40, 0]]";
    let needed = "[[entity]]; kind = 'ship'; at = [30, 9]; [[entity]]; kind = 'orb'; on = [35, 0]";
    format!("format = {format}; {start}; {rest}; {needed}")
        .replace("OUTLINE", OUTLINE)
        .replace("; ", "\n")
}

/// The only fault is on the line that ends in `#!`, and says these things.
#[track_caller]
fn assert_fault(format: u8, rest: &str, cause: &str, remedy: &str) {
    let text = level(format, rest);
    let line = 1 + text.lines().position(|it| it.ends_with("#!")).unwrap();
    let faults = Level::parse(&text)
        .err()
        .map(|it| it.faults)
        .unwrap_or_default();
    let is_it =
        |it: &Fault| it.line == line && it.cause.contains(cause) && it.remedy.contains(remedy);
    assert!(
        matches!(&faults[..], [fault] if is_it(fault)),
        "{rest:.300}\nat line {line} gave {faults:#?}"
    );
}

#[test]
fn faults_of_the_level_its_rocks_and_its_entities() {
    for (rest, cause, remedy) in [
        ("theme = 'quary' #!", "", "quarry"),
        ("dark = 0 #!", "dark", ""),
        ("ace = -1 #!", "ace", ""),
        ("proof = '../win.k14r' #!", "own folder", "move it"),
        ("[[rock]]; OUTLINE; lose = true #!", "lose", "loose"),
        (
            "[[rock]]; OUTLINE; mass = 2 #!",
            "only loose rock",
            "loose = true",
        ),
        ("[[rock]]; OUTLINE; loose = true; mass = 0 #!", "mass", ""),
        ("[[rock]]; OUTLINE; speed = 2 #!", "`path`", "path = "),
        (
            "[[rock]]; loose = true; outline = [[4, -4], [6, -4], [6, -2]] #!",
            "inside solid rock",
            "open",
        ),
        (
            "[[rock]]; OUTLINE; loose = true; id = 'a'; [[joint]]; kind = 'rope'; a = 'a'; to = [5, 5]; at = [5, 9] #!",
            "not on `a`",
            "swap",
        ),
        ("[[rock]]; OUTLINE; spin = nan #!", "spin", ""),
        (
            "[[rock]]; OUTLINE; spin = 9; loose = true #!",
            "cannot have",
            "motor",
        ),
        (
            "[[rock]]; loose = true; outline = [[0, 4], [30, 4], [0, 6]] #!",
            "too large",
            "smaller",
        ),
        ("[[rock]]; OUTLINE; id = '' #!", "empty", "name"),
        (
            "[[rock]]; OUTLINE; id = 'a'; [[entity]]; kind = 'crate'; at = [9, 9]; id = 'A' #!",
            "`a`",
            "only doors",
        ),
        (
            "[[rock]]; OUTLINE; id = 'a'; [[entity]]; kind = 'door'; OUTLINE; slide = [0, 1]; id = 'a' #!",
            "`a`",
            "only doors",
        ),
        (
            "[[rock]]; OUTLINE; loose = true; [[entity]]; kind = 'crate'; at = [5, 5] #!",
            "inside rock",
            "`on`",
        ),
        (
            "[[rock]]; OUTLINE; brittle = true; [[entity]]; kind = 'crate'; at = [5, 5] #!",
            "inside rock",
            "`on`",
        ),
        (
            "[[entity]]; at = [9, 9]; kind = 'barel' #!",
            "barel",
            "barrel",
        ),
        ("[[entity]]; at = [9, 9]; kind = 'rock' #!", "no kind", ""),
        (
            "[[entity]]; at = [9, 9]; kind = 'barrel'; mass = 2 #!",
            "mass",
            "",
        ),
        (
            "[[entity]]; at = [9, 9]; kind = 'plate'; opens = 'gate' #!",
            "no door",
            "add a door",
        ),
        ("[[wind]]; OUTLINE; push = [101, 0] #!", "too strong", "100"),
        ("[[wind]] #!; OUTLINE", "push", "[2, 0]"),
        (
            "[[wind]]; push = [1, 0]; outline = [[0, 0], [81, 0], [0, 9]] #!",
            "wider",
            "80",
        ),
    ] {
        assert_fault(2, rest, cause, remedy);
    }
}

const THINGS: &str = "[[rock]]; OUTLINE; id = 'plank'; loose = true; [[rock]]; id = 'pier'; outline = [[9, 1], [11, 1], [9, 3]]";

#[test]
fn faults_of_joints() {
    for (rest, cause, remedy) in [
        ("a = 'plank'; kind = 'hing' #!", "", "hinge"),
        ("kind = 'hinge'; a = 'plonk' #!", "plonk", "plank"),
        (
            "kind = 'hinge'; a = 'pier' #!",
            "neither end",
            "loose = true",
        ),
        (
            "kind = 'hinge'; a = 'plank'; b = 'plank' #!",
            "itself",
            "remove `b`",
        ),
        (
            "kind = 'hinge'; id = 'pin'; a = 'pin' #!",
            "is a joint",
            "a rock or an entity",
        ),
        ("kind = 'hinge'; a = 'plank'; to = [1, 1] #!", "to", ""),
        (
            "kind = 'hinge'; a = 'plank'; limits = [9, 1] #!",
            "wrong way",
            "[1, 9]",
        ),
        (
            "kind = 'hinge'; a = 'plank'; limits = [9] #!",
            "two numbers",
            "[0, 45]",
        ),
        (
            "kind = 'slider'; a = 'plank'; axis = [0, 0] #!",
            "no direction",
            "[0, 1]",
        ),
        (
            "kind = 'rod'; a = 'plank'; to = [5, 5] #!",
            "length",
            "apart",
        ),
        (
            "kind = 'rope'; a = 'plank'; to = [5, 9]; limits = [-1, 4] #!",
            "not lengths",
            "[0, 4]",
        ),
        (
            "a = 'plank'; to = [30, 5]; kind = 'rope' #!",
            "cannot be made",
            "shorter",
        ),
        ("kind = 'weld'; a = 'plank'; breaks = 0 #!", "breaks", ""),
    ] {
        assert_fault(2, &format!("{THINGS}; [[joint]]; {rest}"), cause, remedy);
    }
    assert_fault(
        2,
        &format!("{THINGS}; [[joint]] #!; kind = 'slider'; a = 'plank'"),
        "axis",
        "[0, 1]",
    );
    assert_fault(
        2,
        &format!("{THINGS}; [[joint]] #!; kind = 'rope'; a = 'plank'"),
        "to",
        "[10, 8]",
    );
}

#[test]
fn faults_of_the_plan() {
    for (rest, cause, remedy) in [
        ("do = 'cary' #!", "", "carry"),
        ("do = 'shoot'; what = 'plonk' #!", "plonk", "plank"),
        ("do = 'shoot'; what = 'pier' #!", "does nothing", "brittle"),
        ("do = 'shoot'; what = 'pin' #!", "only a rope", "rope"),
        (
            "do = 'carry'; to = [1, 1]; what = 'orb' #!",
            "cannot carry",
            "lift",
        ),
        (
            "do = 'wait'; what = 'plank'; for = 2 #!",
            "both",
            "two steps",
        ),
        (
            "do = 'lift'; [[plan]]; what = 'plank'; to = [1, 1]; do = 'carry' #!",
            "has the orb",
            "before",
        ),
        ("do = 'lift'; gravity = 'reverse' #!", "", "reversed"),
    ] {
        let pin = "[[joint]]; kind = 'hinge'; id = 'pin'; a = 'plank'";
        assert_fault(
            2,
            &format!("{THINGS}; {pin}; [[plan]]; {rest}"),
            cause,
            remedy,
        );
    }
}

#[test]
fn a_format_1_level_is_told_to_raise_its_format() {
    for rest in [
        "dark = 9 #!",
        "author = 'A' #!",
        "[[joint]] #!",
        "[[wind]] #!",
        "[[plan]] #!",
        "[[rock]]; OUTLINE; loose = true #!",
        "[[rock]]; OUTLINE; id = 'a' #!",
        "[[entity]]; at = [9, 9]; kind = 'crate' #!",
        "[[entity]]; at = [9, 9]; kind = 'fuel'; id = 'a' #!",
        "[[entity]]; at = [9, 9]; kind = 'turret'; range = 5 #!",
    ] {
        assert_fault(1, rest, "", "format");
        let raised = Level::parse(&level(2, rest)).err().map(|it| it.to_string());
        assert!(!raised.unwrap_or_default().contains("format"));
    }
}

#[test]
fn a_format_1_level_keeps_the_new_names_for_itself() {
    for name in ["crate", "barrel", "plate", "pad", "drone", "rock"] {
        let rest = format!(
            "[[kind]]; name = '{name}'; radius = 0.5; category = 129; parameters = {{ id = 1, mass = 2, path = 3 }}; \
            source = 'fn step() {{ if now() == 1 {{ print(blast(this.id + this.path)) }} }} fn blast(x) {{ x }} \
            fn hit_entity(hit) {{ print(hit.speed == ()) }}'; \
            [[entity]]; kind = '{name}'; at = [30, 7.9]; id = 7"
        );
        let mut game = Game::new(&Level::parse(&level(1, &rest)).unwrap(), Options::default());
        crate::play(&mut game, "60 beam");
        let said = Vec::from_iter(game.script_messages().iter().map(|it| it.text.as_str()));
        assert_eq!(said, ["10.0", "true"]);
        // It is neither cargo, nor soft to touch, nor a pad.
        assert_eq!((game.frame().ships_lost, game.things().count()), (1, 0));
    }
}

#[test]
fn each_limit_is_the_last_that_is_taken() {
    let place = |index: usize| (index % 50, 2 + index / 50);
    let ring = |points: usize| {
        let corner = |index| {
            let way = (geom::Angle::FULL_TURN * (index as f32 / points as f32)).direction();
            let at = vec2(15.0, 20.0) + way * (7.0 + (index % 2) as f32);
            format!("[{}, {}]", at.x, at.y)
        };
        format!("[{}]", Vec::from_iter((0..points).map(corner)).join(", "))
    };
    let many = |count: usize, table: &dyn Fn(usize, usize) -> String| {
        Vec::from_iter((0..count).map(place).map(|(x, y)| table(x, y + 10))).join("; ")
    };
    let limits: [(usize, &dyn Fn(usize) -> String); 10] = [
        (1000, &|n| {
            many(n, &|x, y| {
                format!(
                    "[[rock]]; loose = true; outline = [[{x}, {y}], [{x}.5, {y}], [{x}, {y}.5]]"
                )
            })
        }),
        (1000, &|n| {
            many(n, &|x, y| {
                format!("[[entity]]; kind = 'barrel'; at = [{x}, {y}]")
            })
        }),
        (4, &|n| {
            many(n, &|_, _| "[[entity]]; kind = 'crate'; at = [5, 5]".into())
        }),
        (1000, &|n| {
            format!(
                "{THINGS}; {}",
                many(n, &|_, _| "[[joint]]; kind = 'hinge'; a = 'plank'".into())
            )
        }),
        (100, &|n| {
            many(n, &|_, _| "[[wind]]; OUTLINE; push = [1, 0]".into())
        }),
        (1000, &|n| many(n, &|_, _| "[[plan]]; do = 'wait'".into())),
        (128, &|n| {
            format!("[[rock]]; loose = true; outline = {}", ring(n))
        }),
        (2000, &|n| {
            format!("[[rock]]; brittle = true; outline = {}", ring(n))
        }),
        (128, &|n| {
            format!("[[wind]]; push = [1, 0]; outline = {}", ring(n))
        }),
        (256, &|n| format!("[[rock]]; OUTLINE; path = {}", ring(n))),
    ];
    for (most, tables) in limits {
        if let Err(error) = Level::parse(&level(2, &tables(most))) {
            panic!("{most}: {error}");
        }
        let faults = Level::parse(&level(2, &tables(most + 1)))
            .unwrap_err()
            .faults;
        assert!(
            faults.len() == 1 && faults[0].cause.contains("too many"),
            "{most}: {faults:?}"
        );
    }
    for other in ["loose = true", "spin = 1"] {
        let pile = many(500, &|_, _| {
            format!("[[rock]]; OUTLINE; loose = true; [[rock]]; OUTLINE; {other}")
        });
        assert!(
            Level::parse(&level(2, &pile))
                .unwrap_err()
                .to_string()
                .contains("on top of each other")
        );
    }
}

#[test]
fn start_faults_tell_the_truth() {
    for (scene, cause) in [
        (
            "ship @at(0, 5, 0)\nrock spin = 1, @box(0.3, 4, 2, 6)",
            Some("touching the rock"),
        ),
        (
            "ship @at(0, 5, 0)\nbomb @at(1, 5, 0)\nkind name = 'bomb', source = 'fn step() { blast(position()); }'",
            Some("by a blast"),
        ),
        ("top fuel = 0", Some("no `fuel`")),
        ("orb @at(0, 50, 0)", Some("`sky`")),
        (
            "rock path = [[0, -30]], @box(-2, 49, 2, 50)\norb on = @(0, 50)",
            None,
        ),
        ("ship @at(0, 1.33, 0)\ncrate on = @(0, 0)", None),
        (
            "orb @at(0, 5, 0)\nrock brittle = true, @box(0.2, 4, 2, 6)",
            None,
        ),
    ] {
        let faults = Level::parse(&Setting::Open.text(1.0, scene))
            .unwrap()
            .start_faults();
        assert_eq!(
            faults.len(),
            usize::from(cause.is_some()),
            "{scene}: {faults:?}"
        );
        assert!(
            faults
                .iter()
                .zip(cause)
                .all(|(fault, cause)| fault.cause.contains(cause)),
            "{faults:?}"
        );
    }
}
