//! Maps from Tiled, good and bad.

mod bench;
mod files;
mod messages;
mod moving;
mod placing;
mod properties;

use k14_app::files::read_level;
use k14_game::{Kind, Level, Vec2};
use tempfile::{TempDir, tempdir};

use crate::write;

pub const ORB_TEMPLATE: &str = r#"<template><object type="orb"><point/></object></template>"#;
pub const MAP: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="10" tileheight="10">
 <tileset firstgid="1" source="../gone/tiles.tsx"/>
 <layer id="1" name="art" width="2" height="1"><data encoding="csv">1,7</data></layer>
 <group id="2" offsetx="100" offsety="-50"><group id="3" offsetx="20">
  <objectgroup id="4" offsety="10">
   <object id="1" x="-120" y="140"><polyline points="0,0 400,0"/></object>
   <object id="2" class="Ship" x="0" y="0" rotation="90"><point/></object>
   <object id="3" template="../common/orb.tx" x="80" y="130"/>
   <object id="4" type="rock" x="180" y="40" width="40" height="20" rotation="90"/>
   <object id="5" type="checkpoint" gid="1" x="0" y="100" width="20" height="20"/>
  </objectgroup>
 </group></group>
 <objectgroup id="5" visible="0"><object id="6" type="ship" x="0" y="0"/></objectgroup>
</map>"#;

fn load(folder: &TempDir, map: &str) -> Result<Level, String> {
    write(folder, "common/orb.tx", ORB_TEMPLATE);
    read_level(&write(folder, "maps/map.tmx", map))
        .map(|loaded| loaded.level)
        .map_err(|error| format!("{error:#}"))
}

#[test]
fn a_real_map_comes_out_where_it_was_drawn() {
    let as_windows_saves_it = format!("\u{feff}{}", MAP.replace('\n', "\r\n"));
    let level = load(&tempdir().unwrap(), &as_windows_saves_it).unwrap();
    let placed: Vec<_> = level
        .entities()
        .iter()
        .map(|it| {
            (
                it.kind,
                it.pose.position,
                it.pose.rotation.angle().to_degrees().round(),
            )
        })
        .collect();
    let expected = [
        (Kind::Ship, 12.0, 4.0, -90.0),
        (Kind::Orb, 20.0, -9.0, 0.0),
        (Kind::Checkpoint, 13.0, -5.0, 0.0),
    ];
    assert_eq!(
        placed,
        expected.map(|(kind, x, y, angle)| (kind, Vec2::new(x, y), angle))
    );
    let rock = level.planet().rocks()[0].bounds();
    assert_eq!(
        (level.name(), rock.min, rock.max),
        ("map", Vec2::new(28.0, -4.0), Vec2::new(30.0, 0.0))
    );
}

#[test]
fn tile_layers_make_no_difference_however_they_are_compressed() {
    let folder = tempdir().unwrap();
    let plain = load(&folder, MAP).unwrap();
    for compression in ["zstd", "zlib", "gzip"] {
        let data = format!(r#"<data encoding="base64" compression="{compression}">KLUv/Q=="#);
        let map = MAP.replace(r#"<data encoding="csv">1,7"#, &data);
        assert_ne!(map, MAP);
        assert_eq!(load(&folder, &map).unwrap().text(), plain.text());
    }
}

#[test]
fn a_map_is_in_format_1_unless_it_names_another() {
    let folder = tempdir().unwrap();
    let in_format = |number: u8| {
        let property = format!(r#"<properties><property name="format" value="{number}"/>"#);
        let map = MAP.replace("<tileset", &format!("{property}</properties><tileset"));
        load(&folder, &map)
    };
    let plain = load(&folder, MAP).unwrap();
    assert!(plain.text().starts_with("format = 1\n"));
    assert_eq!(in_format(1).unwrap().text(), plain.text());
    assert!(in_format(99).unwrap_err().contains("format 99, newer"));
}

#[test]
fn bad_maps_are_refused_by_name_and_other_files_stay_private() {
    let folder = tempdir().unwrap();
    write(&folder, "common/private.txt", "<template>secret</template>");
    write(
        &folder,
        "common/broken.tx",
        "<template><object x='secret'><secret></template>",
    );
    write(
        &folder,
        "common/loop.tx",
        "<template><object template='loop.tx'/></template>",
    );
    write(
        &folder,
        "common/big.tx",
        format!(
            "<template><object><polygon points='{}'/></object></template>",
            "1,1 ".repeat(50_000)
        ),
    );
    for (from, to, words) in [
        ("orthogonal", "isometric", "is isometric"),
        ("polyline", "polygon", "no surface"),
        ("class=\"Ship\"", "", "object 2: it has no class"),
        ("Ship", "Shop", "did you mean `ship`?"),
        (
            "orb.tx",
            "private.txt",
            "private.txt is missing, or is not a .tx",
        ),
        ("orb.tx", "broken.tx", "not valid"),
        ("orb.tx", "loop.tx", "loop.tx is not valid"),
        ("</map>", "", "cut short"),
        (
            "</objectgroup>",
            &(r#"<object template="../common/big.tx"/>"#.repeat(500) + "</objectgroup>"),
            "too large",
        ),
        (
            "<group id=\"3\"",
            &("<group>".repeat(9000) + "<group"),
            "deep",
        ),
    ] {
        let message = load(&folder, &MAP.replace(from, to)).unwrap_err();
        assert!(
            message.contains(words) && !message.contains("secret"),
            "{message}"
        );
    }
}

#[test]
fn tiles_cost_nothing_however_many_are_claimed() {
    let folder = tempdir().unwrap();
    let tileset = r#"name="t" tilewidth="1" tileheight="1" tilecount="4000000000">
        <image source="t.png" width="1" height="1"/><tile id="0" type="fuel"/></tileset>"#;
    write(&folder, "gone/tiles.tsx", format!("<tileset {tileset}"));
    let classed_by_tile = MAP
        .replace(r#"type="checkpoint" "#, "")
        .replace(r#"width="2""#, r#"width="2000000000""#);
    for map in [
        classed_by_tile.replace(r#"source="../gone/tiles.tsx"/>"#, tileset),
        classed_by_tile,
    ] {
        assert_eq!(load(&folder, &map).unwrap().entities()[2].kind, Kind::Fuel);
    }
}

#[test]
fn an_objects_own_class_overrides_its_templates() {
    let second =
        r#"<object id="9" class="fuel" template="../common/orb.tx" x="20" y="130"/><object id="4""#;
    let level = load(
        &tempdir().unwrap(),
        &MAP.replace(r#"<object id="4""#, second),
    )
    .unwrap();
    assert_eq!(level.entities()[2].kind, Kind::Fuel);
}

#[test]
fn doors_kinds_prompts_and_colours_become_their_keys() {
    let objects = r##"
        <object id="7" type="door" x="0" y="100" width="10" height="20"><properties>
         <property name="slide_y" value="2"/></properties></object>
        <object id="8" type="switch" x="40" y="130"><properties>
         <property name="opens" type="object" value="7"/></properties></object>
        <object id="9" type="kind" name="blob" width="10" height="10"><properties>
         <property name="source" value="fn step() {}"/><property name="Speed" value="1.5"/>
        </properties></object>
        <object id="10" type="prompt" x="0" y="0"><properties>
         <property name="text" value="42"/></properties></object>
        <object id="4""##;
    let colour = r##"<properties><property name="sky_colour" type="color" value="#ff102030"/>
        </properties><tileset"##;
    let map = MAP.replace(r#"<object id="4""#, objects);
    let level = load(&tempdir().unwrap(), &map.replace("<tileset", colour)).unwrap();

    let placed = |kind| level.entities().iter().find(|it| it.kind == kind).unwrap();
    assert_eq!(placed(Kind::Door).slide, Vec2::new(0.0, 2.0));
    assert_eq!(placed(Kind::Switch).link, "door 7");
    assert_eq!(level.kinds()[0].name, "blob");
    assert_eq!(level.kinds()[0].outline.len(), 4);
    assert_eq!(level.prompts()[0].text, "42");
    for line in [
        "parameters = { speed = 1.5 }",
        "[palette]\nsky = \"#102030\"",
    ] {
        assert!(level.text().contains(line), "{}", level.text());
    }
}
