//! Scripts, as the commands meet them.

use std::fs;

use tempfile::tempdir;

use crate::commands::k14;

const LEVEL: &str = r#"format = 1
name = "Scripted"
surface = [[0, 0], [40, 0]]
entity = [{ kind = "ship", at = [5, 6] }, { kind = "orb", on = [20, 0] }, { kind = "thing", at = [30, 6] }]
kind = [{ name = "thing", script = "thing.rhai", parameters = { reach = 3 } }]
"#;

#[test]
fn check_refuses_a_misspelt_parameter_in_any_encoding_and_the_level_still_flies() {
    let script = "// Süß.\rfn step() {\r    set_angle(this.raech * 2);\r}\r";
    let marked = || std::iter::once(0xfeff).chain(script.encode_utf16());
    for bytes in [
        Vec::from(script),
        Vec::from(format!("\u{feff}{script}")),
        marked().flat_map(u16::to_le_bytes).collect(),
        marked().flat_map(u16::to_be_bytes).collect(),
    ] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("a.toml"), LEVEL).unwrap();
        fs::write(folder.path().join("thing.rhai"), bytes).unwrap();
        fs::write(folder.path().join("wait.txt"), "5").unwrap();
        let said = k14(&folder, "check a.toml", 2).err;
        assert!(
            said.contains("thing.rhai, line 3: there is no `raech`"),
            "{said}"
        );
        assert!(said.contains("did you mean `reach`?"), "{said}");
        k14(&folder, "fly a.toml --inputs wait.txt", 0);
    }
}

/// Without the timeout this planet is won, after thousands of ticks that are each near the budget.
#[test]
fn solve_gives_up_at_its_timeout_in_the_middle_of_a_heavy_step() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.toml"), LEVEL).unwrap();
    let script = "fn step() { for i in 0..60000 { let x = i; } }";
    fs::write(folder.path().join("thing.rhai"), script).unwrap();
    let said = k14(&folder, "solve a.toml --timeout 1", 1).err;
    assert!(said.contains("ran out of time"), "{said}");
}
