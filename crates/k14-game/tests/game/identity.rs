//! A planet is what it plays like.

use k14_game::*;

const LEVEL: &str = "\
format = 1
name = 'Test'
surface = [[0, 0], [40, 0]]
rock = [{outline = [[9, 5], [12, 5], [12, 7]]}, {outline = [[1, 9], [2, 9], [2, 8]]}]
entity = [{kind = 'ship', at = [20, 3]}, {kind = 'orb', on = [20, 0]}, {kind = 'x', at = [5, 5]}]
[[kind]]
name = 'x'
radius = 0.4
parameters = {reach = 2.5}
source = '''fn step() { this.a = 1.5 + 1000 / 3; print(\"a // 1.0\"); }'''
";

fn identity(old: &str, new: &str) -> u64 {
    assert!(LEVEL.contains(old), "{old}");
    Level::parse(&LEVEL.replacen(old, new, 1))
        .unwrap()
        .identity()
}

#[test]
fn spelling_makes_no_other_planet() {
    for (old, new) in [
        ("'Test'", "'Renamed' # a note"),
        ("0.4", "0.40"),
        (
            "0.4",
            "4e-1\nmass = 1\nsolid = true\nmovement = 'FIXED'\ncategory = 0x8\nlook = 'fuel'",
        ),
        ("[5, 5]", "[5.0, 5], reach = 2.50, angle = 0"),
        (
            "[[9, 5], [12, 5], [12, 7]]",
            "[[12, 7], [12, 5], [9, 5], [9, 5]]",
        ),
        ("[[0, 0], [40, 0]]", "[[40, 0], [0, 0]]"),
        (
            "fn step() {",
            "// Why.\r\n/// More.\nfn  step( ) /* how /* and */ when */\n{",
        ),
        ("1.5 + 1000", "1.50+1_000"),
        ("1.5 + 1000", "15e-1 + 1000"),
        ("\nname = 'x'", "\rname = 'X'\r"),
    ] {
        assert_eq!(identity(old, new), identity("", ""), "{new}");
    }
}

#[test]
fn whatever_changes_play_makes_another() {
    let changes = [
        ("", ""),
        ("0.4", "0.41"),
        ("0.4", "0.4\nmovement = 'free'"),
        ("0.4", "0.4\nsolid = false"),
        ("2.5", "2.6"),
        ("[5, 5]", "[5, 5], reach = 2.6"),
        ("[12, 7]", "[12, 8]"),
        ("1000", "1000.0"),
        ("// 1.0", "// 1.00"),
        ("a //", "a  //"),
    ];
    let all = std::collections::BTreeSet::from(changes.map(|(old, new)| identity(old, new)));
    assert_eq!(all.len(), changes.len());
}

#[test]
fn a_respelt_built_in_planet_keeps_its_number() {
    let hive = Level::built_in("Hive").unwrap();
    let script = |name: &str| {
        let text = std::fs::read_to_string(format!("{}/levels/{name}", env!("CARGO_MANIFEST_DIR")));
        Ok(format!("// Mine.\n{}", text.unwrap()))
    };
    let respelt = Level::parse_with(
        &hive.text().replace("radius = 0.4", "radius = +0.4"),
        script,
    )
    .unwrap();
    assert_ne!(respelt.fingerprint(), hive.fingerprint());
    assert_eq!(respelt.number(), Some(8));
}

/// Records and ghosts are filed under it.
#[test]
fn an_identity_never_changes() {
    assert_eq!(identity("", ""), 6_385_738_143_956_132_446);
}
