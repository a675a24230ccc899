//! Replays as another release might write them: with more in them, packed differently, under other
//! rules, or of a level that this one refuses.

use k14_game::{Frame, Input, Kind, Level, Options, Replay, ReplayError, Verdict};

use crate::{format_1, format_2, in_repository};

fn in_format_1() -> Vec<u8> {
    let path = "crates/k14-app/tests/stored/1/home/replays/the-vault.k14r";
    std::fs::read(in_repository(path)).unwrap()
}

fn in_format_2() -> Vec<u8> {
    let inputs = Input::parse_script("40 thrust\n20 left fire\n200 beam").unwrap();
    let level = Level::built_in("Crossfire").unwrap();
    Replay::record(&level, Options::default(), &inputs).to_bytes()
}

fn open(file: &[u8]) -> Replay {
    Replay::from_bytes(file).unwrap()
}

fn frames(file: &[u8]) -> Vec<Frame> {
    open(file).film().collect()
}

/// Replaces the first match with as many bytes, so that no stored length changes.
fn overwrite<const N: usize>(bytes: &mut [u8], old: &[u8; N], new: &[u8; N]) {
    let start = bytes.windows(N).position(|window| window == old).unwrap();
    bytes[start..start + N].copy_from_slice(new);
}

#[test]
fn how_a_file_was_deflated_does_not_matter() {
    let [first, second] = [in_format_1(), in_format_2()];
    let repacked = [
        format_1::pack(&format_1::unpack(&first)),
        format_2::pack(&format_2::unpack(&second)),
    ];
    for (original, repacked) in [first, second].into_iter().zip(repacked) {
        assert_ne!(original, repacked);
        assert_eq!(frames(&repacked), frames(&original));
        let [a, b] = [original, repacked].map(|file| open(&file).verify());
        assert!(matches!(
            (a, b),
            (Verdict::Same(_), Verdict::Same(_)) | (Verdict::OtherRules(_), Verdict::OtherRules(_))
        ));
    }
}

#[test]
fn sections_and_fields_from_a_later_release_are_skipped_and_kept() {
    let original = in_format_2();
    let mut sections = format_2::unpack(&original);
    for (tag, bytes) in &mut sections {
        if [
            b"RULE", b"LEVL", b"OPTS", b"INPT", b"SUMS", b"NAME", b"SCEN",
        ]
        .contains(&&*tag)
        {
            bytes.extend(b"a later field");
        }
    }
    sections.reverse();
    sections.insert(3, (*b"WIND", vec![1, 2, 3]));
    sections.push((*b"WIND", Vec::new()));
    let later = format_2::pack(&sections);

    assert_eq!(frames(&later), frames(&original));
    assert!(matches!(open(&later).verify(), Verdict::Same(_)));
    assert_eq!(open(&later).to_bytes(), later);
}

#[test]
fn a_section_that_is_missing_or_doubled_is_named() {
    let sections = format_2::unpack(&in_format_2());
    for (index, (tag, _)) in sections.iter().enumerate() {
        let [mut without, mut doubled] = [sections.clone(), sections.clone()];
        doubled.push(without.remove(index));
        for (sections, fault) in [(without, "is missing"), (doubled, "comes twice")] {
            assert_eq!(
                Replay::from_bytes(&format_2::pack(&sections)).unwrap_err(),
                ReplayError::Damaged(format!("its section {} {fault}", tag.escape_ascii()))
            );
        }
    }
}

#[test]
fn a_kind_from_a_later_release_keeps_its_place_in_the_film() {
    let original = in_format_2();
    let later = format_2::altered(&original, b"NAME", |names| {
        overwrite(names, b"turret", b"zapper");
    });
    let mut strangers = 0;
    for (mut expected, found) in frames(&original).into_iter().zip(frames(&later)) {
        for sprite in &mut expected.sprites {
            if sprite.kind == Kind::Turret {
                sprite.kind = Kind::Unknown;
                strangers += 1;
            }
        }
        assert_eq!(found.sprites, expected.sprites);
    }
    assert!(strangers > 260);
}

#[test]
fn a_replay_under_other_rules_plays_whole_from_its_film() {
    let original = in_format_2();
    let foreign = format_2::altered(&original, b"RULE", |revision| *revision = vec![99]);
    // Under other rules the same inputs do something else, so the film must owe nothing to them.
    let foreign = format_2::altered(&foreign, b"INPT", |inputs| inputs[2..].fill(0));
    assert!(matches!(open(&foreign).verify(), Verdict::OtherRules(99)));
    assert_eq!(frames(&foreign).len(), 261);
    assert_eq!(frames(&foreign), frames(&original));
}

#[test]
fn a_film_in_format_2_needs_nothing_from_its_level() {
    let original = in_format_2();
    let later = format_2::altered(&original, b"LEVL", |level| {
        overwrite(level, b"format = 1", b"format = 9");
    });
    let replay = open(&later);
    let Verdict::LevelRefused(error) = replay.verify() else {
        panic!("the level was accepted")
    };
    assert!(error.to_string().contains("newer"), "{error}");
    assert_eq!(replay.level().name(), "Crossfire");
    assert_eq!(frames(&later), frames(&original));
}

/// Its film has no rock, so that comes from as much of the level as can still be read.
#[test]
fn a_film_in_format_1_plays_in_its_cave_though_its_level_has_a_fault() {
    let original = in_format_1();
    let mut inside = format_1::unpack(&original);
    overwrite(&mut inside, b"about", b"abuot");
    let refused = format_1::pack(&inside);
    let error = open(&refused).level_error().unwrap().to_string();
    assert!(error.contains("abuot"), "{error}");
    assert_eq!(frames(&refused), frames(&original));
}

#[test]
fn verifying_names_the_first_second_that_differs() {
    let original = in_format_2();
    let first_difference =
        |tag, change: fn(&mut Vec<u8>)| match open(&format_2::altered(&original, tag, change))
            .verify()
        {
            Verdict::Differs { second, .. } => second,
            other => panic!("{other:?}"),
        };
    // Each list starts with its length: two bytes for the inputs, and one for the checksums.
    assert_eq!(first_difference(b"INPT", |inputs| inputs[2 + 130] = 0), 3);
    assert_eq!(first_difference(b"SUMS", |sums| sums[1 + 8] ^= 1), 2);
    // The checksums still agree with the inputs, so only the film can show these.
    assert_eq!(first_difference(b"EVNT", Vec::clear), 1);
    assert_eq!(first_difference(b"ROCK", Vec::clear), 1);
    let rename = |scenery: &mut Vec<u8>| overwrite(scenery, b"Cross", b"Crass");
    assert_eq!(first_difference(b"SCEN", rename), 1);
}
