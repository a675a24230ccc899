//! A level's identity follows all that affects play, and nothing else.

use super::*;

const SCENE: &str = "top dark = 9
    rock id = 'plank', loose = true, outline = [[17.1, 4.3], [23.3, 4.7], [22.9, 5.9], [20.3, 5.1], [16.7, 5.3]]
    rock brittle = true, @box(5, 0, 6, 3)
    rock path = [[0, 3]], @box(8, 2, 9, 3)
    rock loose = true, @box(-9, 0, -7, 2)
    crate id = 'box', @at(0, 9, 0)
    drone path = [[4, 0]], @at(9, 12, 0)
    turret on = @(12, 0)
    door id = 'gate', slide = [0, 2], @box(13, 0, 14, 2)
    plate opens = 'gate', on = @(-4, 0)
    joint kind = 'hinge', a = 'plank', motor = 5
    joint kind = 'slider', a = 'box', axis = [0, 1]
    joint kind = 'spring', a = 'box', to = [20, 12]
    joint kind = 'rope', a = 'box', to = [20, 13]
    wind push = [1, 0], @box(-9, 12, -5, 16)";

fn identity_with(old: &str, new: &str) -> u64 {
    assert!(SCENE.contains(old), "{old}");
    Level::parse(&Setting::Open.text(1.0, &SCENE.replace(old, new)))
        .unwrap()
        .identity()
}

/// After each of these words, these keys are added.
fn identity_adding(word: &str, keys: &str) -> u64 {
    identity_with(word, &format!("{word} {keys},"))
}

#[test]
fn it_changes_with_all_that_affects_play() {
    let mut all = vec![identity_with("top", "top")];
    for (word, additions) in [
        (
            "'plank', loose = true,",
            &["mass = 9", "brittle = true"][..],
        ),
        (
            "rock brittle = true,",
            &["loose = true", "mass = 9", "spin = 1"],
        ),
        (
            "[[0, 3]],",
            &["speed = 3", "pause = 1", "delay = 1", "spin = 1"],
        ),
        ("[[4, 0]],", &["speed = 3", "pause = 1", "delay = 1"]),
        ("crate", &["mass = 2"]),
        ("turret", &["range = 9", "every = 9"]),
        ("door", &["open_for = 9"]),
        ("plate", &["needs = 9"]),
        (
            "'hinge',",
            &[
                "at = [19, 5]",
                "b = 'box'",
                "limits = [0, 9]",
                "strength = 9",
                "frequency = 0.5",
                "breaks = 9",
            ],
        ),
        ("'spring',", &["frequency = 1", "limits = [0, 9]"]),
        (
            "wind",
            &[
                "on_for = 1",
                "on_for = 1, off_for = 2",
                "on_for = 1, delay = 1",
            ],
        ),
    ] {
        all.extend(additions.iter().map(|keys| identity_adding(word, keys)));
    }
    for (old, new) in [
        ("dark = 9", "dark = 8"),
        ("rock brittle = true,", "rock"),
        ("[[0, 3]]", "[[0, 4]]"),
        ("[[4, 0]]", "[[5, 0]]"),
        ("crate", "barrel"),
        ("'rope'", "'rod'"),
        ("motor = 5", "motor = 6"),
        ("axis = [0, 1]", "axis = [1, 1]"),
        ("[20, 12]", "[21, 12]"),
        ("push = [1, 0]", "push = [0, 1]"),
        ("-5, 16", "-5, 17"),
        ("[17.1, 4.3]", "[17.1, 4.2]"),
    ] {
        all.push(identity_with(old, new));
    }
    for (index, identity) in all.iter().enumerate() {
        assert!(
            !all[..index].contains(identity),
            "change {index} made no difference"
        );
    }
}

#[test]
fn it_does_not_change_with_names_advice_or_defaults() {
    let first = identity_with("top", "top");
    for (word, keys) in [
        ("turret", "id = 'gun', range = 14, every = 2"),
        ("crate", "mass = 1"),
        ("door", "open_for = 7.65"),
        ("plate", "needs = 0.5"),
        ("rock loose = true,", "mass = 2, brittle = false, spin = 0"),
        (
            "[[0, 3]],",
            "speed = 2, pause = 0, delay = 0, loose = false",
        ),
        ("[[4, 0]],", "speed = 2"),
        ("'hinge',", "strength = 1000, id = 'pin'"),
        ("'spring',", "frequency = 0.5, at = [20, 9]"),
        ("'rope',", "limits = [0, 4]"),
        ("wind", "on_for = 3, off_for = 0, delay = 1"),
    ] {
        assert_eq!(identity_adding(word, keys), first, "{keys}");
    }
    for (old, new) in [
        ("'plank'", "'Board'"),
        ("axis = [0, 1]", "axis = [0, 5]"),
        (
            "[17.1, 4.3], [23.3, 4.7], [22.9, 5.9], [20.3, 5.1], [16.7, 5.3]",
            "[22.9, 5.9], [23.3, 4.7], [17.1, 4.3], [16.7, 5.3], [20.3, 5.1]",
        ),
        (
            "top",
            "plan do = 'shoot', what = 'box'\ntop author = 'A'\ntop ace = 9\ntop theme = 'abyss'\ntop proof = 'a.k14r'\ntop",
        ),
    ] {
        assert_eq!(identity_with(old, new), first, "{new}");
    }
}

#[test]
fn raising_the_format_alone_changes_neither_identity_nor_play() {
    let is_plain = |it: &&Level| it.kinds().is_empty() && it.text().contains("format = 1");
    let old = Level::campaign().iter().rfind(is_plain).unwrap().clone();
    let new = Level::parse(&old.text().replace("format = 1", "format = 2")).unwrap();
    assert_eq!(
        (old.identity(), old.fingerprint()),
        (new.identity(), new.fingerprint())
    );
    let [old, new] = [old, new].map(|level| {
        let mut game = Game::new(&level, Options::default());
        crate::play(&mut game, "20 thrust; 9 left fire; 300 beam; 1 fire; 300");
        game.checksum()
    });
    assert_eq!(old, new);
}
