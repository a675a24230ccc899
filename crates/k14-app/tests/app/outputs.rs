//! What `--out` does to the files that are there already.

use std::fs;

use crate::commands::{k14, with_guide};
use crate::{LIFT, write};

#[test]
fn no_command_writes_over_a_file_that_it_read() {
    let folder = with_guide();
    let scripted = format!("{LIFT}[[kind]]\nname = 'x'\nscript = 'x.png'");
    let inputs = [
        ("a.toml", &*scripted),
        ("x.png", "fn step() {}"),
        ("in.txt", "5 thrust"),
    ];
    for (name, text) in inputs {
        write(&folder, name, text);
    }
    fs::create_dir(folder.path().join("sub")).unwrap();
    fs::hard_link(folder.path().join("a.toml"), folder.path().join("hard.gif")).unwrap();
    let mut lines = vec![
        "solve a.toml --out a.toml",
        "solve ./a.toml --out sub/../a.toml",
        "solve a.toml --out x.png",
        "fly a.toml --inputs in.txt --out in.txt",
        "fly a.toml --inputs in.txt --out hard.gif",
        "render a.toml --out x.png",
        "render a.toml --out hard.gif",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("a.toml", folder.path().join("soft.k14r")).unwrap();
        lines.extend([
            "solve a.toml --out soft.k14r",
            "solve soft.k14r --out a.toml",
        ]);
    }
    for line in lines {
        assert!(
            k14(&folder, line, 2).err.contains("would write over"),
            "{line}"
        );
        for (name, text) in inputs {
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
        }
    }
}

#[test]
#[cfg(unix)]
fn links_and_modes_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = with_guide();
    let at = |name: &str| folder.path().join(name);
    let real = write(&folder, "deep/real.png", "old");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    for (target, link) in [
        ("real.png", "deep/near.png"),
        ("deep/near.png", "far.png"),
        ("deep/new.png", "loose.png"),
        ("loop.png", "loop.png"),
    ] {
        symlink(target, at(link)).unwrap();
    }
    for (link, file) in [("far.png", "deep/real.png"), ("loose.png", "deep/new.png")] {
        k14(&folder, &format!("render hive --size 9x9 --out {link}"), 0);
        assert!(at(link).is_symlink() && fs::read(at(file)).unwrap().starts_with(b"\x89PNG"));
    }
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(
        k14(&folder, "render hive --size 9x9 --out loop.png", 2)
            .err
            .contains("circle")
    );

    fs::set_permissions(&real, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(
        k14(&folder, "render hive --size 9x9 --out far.png", 2)
            .err
            .contains("read-only")
    );
}

#[test]
fn what_is_written_suits_its_name_and_can_be_opened() {
    let folder = with_guide();
    let other = write(&folder, "other.toml", LIFT);
    for (line, cause) in [
        ("solve first-light --out other.toml", "a replay in place of"),
        ("generate --seed 1 --out new.tmx", "end it in .toml"),
        ("generate --seed 1 --out new.k14r", "end it in .toml"),
    ] {
        assert!(k14(&folder, line, 2).err.contains(cause), "{line}");
    }
    assert_eq!(fs::read_to_string(other).unwrap(), LIFT);
    k14(&folder, "solve other.toml --out run.bin", 0);
    k14(&folder, "render run.bin --out run.png --size 64x64", 0);
}
