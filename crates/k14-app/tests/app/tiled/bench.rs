//! A small sound map to add things to, at 16 pixels to the metre.

use k14_app::files::{Loaded, Weight, read_level};
use k14_game::{Level, Placement};
use tempfile::{TempDir, tempdir};

use crate::write;

pub struct Bench(pub TempDir);

/// `head` comes before the layers, and `objects` after the ground, the ship and the orb.
pub fn map_with(head: &str, objects: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="40" height="20" tilewidth="16" tileheight="16">
        {head}<objectgroup name="All">
        <object id="1" x="0" y="320"><polyline points="0,0 640,0"/></object>
        <object id="2" type="ship" x="80" y="224"><point/></object>
        <object id="3" type="orb" x="320" y="320"><point/></object>
        {objects}</objectgroup></map>"#
    )
}

/// Each is a name, a type and a value.
pub fn properties(all: &[(&str, &str, &str)]) -> String {
    let write = |(name, type_name, value): &(&str, &str, &str)| {
        format!(r#"<property name="{name}" type="{type_name}" value="{value}"/>"#)
    };
    let all: String = all.iter().map(write).collect();
    format!("<properties>{all}</properties>")
}

/// Object 9, in the air at (30, -10).
pub fn object(class: &str, all: &[(&str, &str, &str)]) -> String {
    let properties = properties(all);
    format!(r#"<object id="9" type="{class}" x="480" y="160">{properties}</object>"#)
}

pub fn last(level: &Level) -> &Placement {
    level.entities().last().unwrap()
}

impl Bench {
    pub fn new() -> Self {
        Self(tempdir().unwrap())
    }

    pub fn with(self, name: &str, text: impl AsRef<[u8]>) -> Self {
        write(&self.0, name, text);
        self
    }

    pub fn read(&self, head: &str, objects: &str) -> anyhow::Result<Loaded> {
        read_level(&write(&self.0, "map.tmx", map_with(head, objects)))
    }

    /// For a map that there is nothing to say about.
    #[track_caller]
    pub fn level(&self, head: &str, objects: &str) -> Level {
        let Loaded { level, remarks, .. } = self.read(head, objects).unwrap();
        remarks.require_no_faults().unwrap();
        assert_eq!(remarks.of(Weight::Note).next(), None);
        level
    }

    /// The first message of this weight. Only a refusal may stop the map from opening.
    #[track_caller]
    pub fn said(&self, weight: Weight, head: &str, objects: &str) -> String {
        match self.read(head, objects) {
            Ok(loaded) => loaded.remarks.of(weight).next().expect("a remark").into(),
            Err(error) if weight == Weight::Refusal => format!("{error:#}"),
            Err(error) => panic!("{error:#}"),
        }
    }
}

#[track_caller]
pub fn assert_has(text: &str, phrases: &[&str]) {
    assert!(phrases.iter().all(|it| text.contains(it)), "{text}");
}
