//! A save that has been cut short or changed is refused, and so is one from a later release.

use crate::*;

fn small() -> Simulation {
    let mut world = Simulation::new(Settings::new(vec2(0.0, -10.0))).unwrap();
    let ground = add(&mut world, fixed(0.0, -1.0), rect(5.0, 1.0));
    let ball = add(&mut world, free(0.0, 0.5), circle(0.5));
    world
        .add_joint(JointDef::rope(ground, ball, 0.0, 3.0))
        .unwrap();
    world.step(DT).unwrap();
    world
}

fn refusal(bytes: &[u8]) -> LoadError {
    Simulation::from_bytes(bytes).map(drop).unwrap_err()
}

/// The bytes with each bit flipped in turn.
fn flips(bytes: &[u8]) -> impl Iterator<Item = (usize, Vec<u8>)> {
    (0..8 * bytes.len()).map(|bit| {
        let mut flipped = bytes.to_vec();
        flipped[bit / 8] ^= 1 << (bit % 8);
        (bit / 8, flipped)
    })
}

#[test]
fn every_cut_is_refused() {
    let world = small();
    let bytes = world.to_bytes();
    for length in 0..bytes.len() {
        assert!(matches!(
            refusal(&bytes[..length]),
            LoadError::WrongLength { .. }
        ));
    }
    let (length, longer) = (bytes.len(), [bytes, vec![0]].concat());
    let expected = format!(
        "the save is damaged: it has {} bytes, but should have {length}",
        length + 1
    );
    assert_eq!(refusal(&longer).to_string(), expected);

    let bytes = postcard::to_allocvec(&world).unwrap();
    for length in 0..bytes.len() {
        assert!(postcard::from_bytes::<Simulation>(&bytes[..length]).is_err());
    }
}

#[test]
fn every_flipped_bit_is_refused() {
    let world = small();
    for (place, bytes) in flips(&world.to_bytes()) {
        let error = refusal(&bytes);
        let is_apt = match place {
            0..4 => error == LoadError::NotASave,
            4..8 => matches!(error, LoadError::UnknownVersion { .. }),
            12..HEADER_LENGTH => matches!(error, LoadError::WrongLength { .. }),
            _ => error == LoadError::WrongChecksum,
        };
        assert!(is_apt, "byte {place}: {error}");
    }
    for (place, bytes) in flips(&postcard::to_allocvec(&world).unwrap()) {
        assert!(
            postcard::from_bytes::<Simulation>(&bytes).is_err(),
            "byte {place}"
        );
    }
    for (place, bytes) in flips(&serde_json::to_vec(&world).unwrap()) {
        assert!(
            serde_json::from_slice::<Simulation>(&bytes).is_err(),
            "byte {place}"
        );
    }
}

#[test]
fn every_flipped_bit_of_a_mover_is_refused() {
    for (place, bytes) in flips(&serde_json::to_vec(&Play::new(0).movers[0]).unwrap()) {
        assert!(
            serde_json::from_slice::<Mover>(&bytes).is_err(),
            "byte {place}"
        );
    }
}

#[test]
fn a_later_version_is_refused_as_such() {
    const MESSAGE: &str = "the save is in version 2 of the format, but this release reads none \
        after 1; a newer release may have written it";
    assert_eq!(refusal(&sealed(2, b"anything")).to_string(), MESSAGE);

    let mut json = serde_json::to_value(small()).unwrap();
    json["version"] = 2.into();
    let error = serde_json::from_value::<Simulation>(json).unwrap_err();
    assert_eq!(error.to_string(), MESSAGE);
}

#[test]
fn other_things_are_not_taken_for_a_simulation() {
    assert_eq!(refusal(b"{\"version\":1}"), LoadError::NotASave);
    let mover = serde_json::to_string(&Play::new(0).movers[0]).unwrap();
    assert!(serde_json::from_str::<Simulation>(&mover).is_err());
    assert!(serde_json::from_str::<Mover>(&serde_json::to_string(&small()).unwrap()).is_err());
}

#[test]
fn a_list_that_claims_to_be_vast_is_refused_without_room_being_made() {
    let saved = forged::take_apart(&small());
    let data = postcard::to_allocvec(&(saved.settings, saved.clock, u64::MAX >> 8)).unwrap();
    assert_eq!(
        refusal(&sealed(1, &data)),
        LoadError::Inconsistent("its layout")
    );
}
