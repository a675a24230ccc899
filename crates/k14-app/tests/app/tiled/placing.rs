//! Where things come out.

use k14_game::Vec2;

use super::bench::{Bench, last};

/// The places and headings were measured in pictures that tmxrasterizer 1.8.2 made.
#[test]
fn a_tile_object_is_where_tiled_draws_it() {
    let bench = Bench::new();
    // Alignment, flips (horizontal, vertical, diagonal), rotation, tile offset, size; and then the
    // pixel of its centre, and its heading anticlockwise.
    for (alignment, flips, rotation, [dx, dy], [width, height], pixel, heading) in [
        ("unspecified", 0b000, 0, [0, 0], [32, 16], [496, 152], 0),
        ("bottomleft", 0b000, 90, [0, 0], [32, 16], [488, 176], -90),
        ("left", 0b001, -135, [6, -10], [64, 48], [428, 162], -135),
        ("topleft", 0b010, 0, [0, 0], [64, 48], [512, 184], -180),
        ("bottom", 0b010, 90, [6, -10], [32, 16], [498, 166], 90),
        ("center", 0b011, 0, [0, 0], [0, 0], [472, 152], 90),
        ("top", 0b100, 0, [0, 0], [0, 0], [480, 168], 0),
        (
            "bottomright",
            0b100,
            30,
            [6, -10],
            [64, 48],
            [490, 103],
            -30,
        ),
        ("right", 0b101, 30, [6, -10], [0, 0], [473, 135], -120),
        ("topright", 0b110, 0, [0, 0], [64, 48], [448, 184], -180),
        ("unspecified", 0b111, 0, [0, 0], [64, 48], [504, 128], -90),
        ("bottomleft", 0b111, 0, [0, 0], [64, 48], [504, 128], -90),
        ("top", 0b000, 0, [0, 0], [32, 16], [480, 168], 0),
        ("bottomright", 0b001, 30, [6, -10], [64, 48], [487, 92], 60),
        ("left", 0b011, -135, [0, 0], [32, 16], [469, 160], -135),
        ("center", 0b100, -135, [6, -10], [0, 0], [469, 163], 135),
        ("right", 0b110, 30, [0, 0], [64, 48], [452, 144], 150),
    ] {
        let tileset = format!(
            r#"<tileset firstgid="1" tilewidth="40" tileheight="40" objectalignment="{alignment}">
            <tileoffset x="{dx}" y="{dy}"/>
            <tile id="0" type="checkpoint"><image width="32" height="16"/></tile></tileset>"#
        );
        let object = format!(
            r#"<object gid="{}" x="480" y="160" width="{width}" height="{height}"
            rotation="{rotation}"/>"#,
            1_u32 | flips << 29
        );
        let pose = last(&bench.level(&tileset, &object)).pose;
        let shown = Vec2::from(pixel.map(|it: i32| it as f32));
        let miss = pose.position * Vec2::new(16.0, -16.0) - shown;
        let turn = pose.rotation.angle().to_degrees() - heading as f32;
        assert!(miss.length() < 1.0, "{alignment} {object}: {miss}");
        assert!((turn + 1.5).rem_euclid(360.0) < 3.0, "{object}: {turn}");
    }
}

#[test]
fn a_tile_that_keeps_its_aspect_fills_only_the_middle_of_its_frame() {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"
        fillmode="preserve-aspect-fit"><tileoffset x="8"/></tileset>"#;
    let rock = r#"<object type="rock" gid="1" x="320" y="160" width="96" height="32"/>"#;
    let bounds = Bench::new().level(tileset, rock).planet().rocks()[0].bounds();
    let expected = (Vec2::new(23.0, -10.0), Vec2::new(25.0, -8.0));
    assert_eq!((bounds.min, bounds.max), expected);
}

#[test]
fn a_capsule_has_straight_sides_and_round_ends_either_way_up() {
    for (size, along) in [
        (r#"x="400" y="144" width="160" height="32""#, Vec2::X),
        (r#"x="464" y="80" width="32" height="160""#, Vec2::Y),
    ] {
        let level = Bench::new().level("", &format!("<object {size}><capsule/></object>"));
        let is_solid = |length: f32, width: f32| {
            let place = Vec2::new(30.0, -10.0) + along * length + along.perp() * width;
            level.planet().is_solid(place)
        };
        for side in [-1.0, 1.0] {
            assert!(is_solid(3.9 * side, 0.95) && is_solid(4.95 * side, 0.0));
            assert!(!is_solid(4.8 * side, 0.8) && !is_solid(0.0, 1.05 * side));
        }
    }
}

#[test]
fn an_instance_takes_from_its_template_all_that_it_does_not_override() {
    let template = r#"<template><object type="checkpoint" width="32" height="64" rotation="180"
        visible="0"><ellipse/></object></template>"#;
    let bench = Bench::new().with("a.tx", template);
    let place = |attributes: &str| {
        let object = format!(r#"<object template="a.tx" x="480" y="160" {attributes}/>"#);
        let level = bench.level("", &object);
        level.entities().get(2).map(|it| it.pose.position)
    };
    assert_eq!(place(""), None);
    assert_eq!(place(r#"visible="1" type="""#), Some(Vec2::new(29.0, -8.0)));
    let own = r#"visible="1" rotation="0" width="64" height="32""#;
    assert_eq!(place(own), Some(Vec2::new(32.0, -11.0)));
}
