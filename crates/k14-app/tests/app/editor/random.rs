//! Random edits, on files in every manner. `K14_EDIT_SEEDS` asks for more.

use anyhow::Result;
use fastrand::Rng;
use k14_app::editor::edits::{self, Clipping, Mark};
use k14_app::editor::{
    Document, Draft, Layout, Selection, Sort, Stuff, Target, Value, Workpiece, keys_of, rings,
};
use k14_game::Level;
use k14_geom::{Aabb, Angle, Vec2, vec2};

use super::EVERYTHING;
use crate::setting;

const STEPS: usize = 40;
const KINDS: [&str; 10] = [
    "ship",
    "orb",
    "fuel",
    "turret",
    "laser",
    "switch",
    "crate",
    "plate",
    "drone",
    "checkpoint",
];

const AWKWARD: &str = "# keep: the top
FORMAT=1
\"name\"='Awkward' # é
surface = [ # keep: the opening
  [0,0] , [ 8.0, 0 ]
  # keep: before a comma
  , [16, -4],[20,-4]
  ,
  [30,0x2], [4_0, 0], # trailing
  # keep: the closing
]
palette.rim = '#88ccff'
Entity = [{kind='Ship',at=[5,8]},
  # keep: among entities
  { kind = 'orb', on = [18, -4], },
  {kind='door', id=7, outline=[[24,0],[25,0],[25,6]], slide=[0,5]}]
prompt = { text = '''two
lines''', at = [3, 3] }

# keep: above a table
  [rock]
  outline = [[10, 6], [14, 6], [14, 8], [10, 6]]
[[kind]]
name = 'thing'
source = ''
[kind.parameters]
reach = 3 # no line break at the end";

fn samples() -> Vec<String> {
    let built_in =
        ["First Light", "Leeward"].map(|it| Level::built_in(it).unwrap().text().to_owned());
    let own = [
        Workpiece::default().document.text(),
        EVERYTHING,
        AWKWARD,
        &AWKWARD.replace('\n', "\r\n"),
        "",
    ]
    .map(String::from);
    [&own[..], &built_in].concat()
}

struct Hand<'a> {
    rng: &'a mut Rng,
    layout: &'a Layout,
}

impl Hand<'_> {
    /// Often on something, and always on a coarse grid, so that points coincide.
    fn point(&mut self) -> Vec2 {
        let on_something = self
            .rng
            .choice(&self.layout.items)
            .filter(|_| self.rng.bool())
            .map(|it| it.middle);
        let anywhere = vec2(self.rng.i8(-10..60).into(), self.rng.i8(-25..12).into());
        (on_something.unwrap_or(anywhere) * 2.0).round() / 2.0
    }

    fn shape(&mut self) -> Vec<Vec2> {
        match self.rng.bool() {
            true => rings::rectangle(self.point(), self.point()),
            false => (0..self.rng.u8(2..16)).map(|_| self.point()).collect(),
        }
    }

    fn marks(&mut self) -> [Mark; 2] {
        [(); 2].map(|()| self.point()).map(|at| Mark {
            at,
            things: self.layout.things_at(at, 0.5),
        })
    }

    fn selection(&mut self) -> Selection {
        let some = self
            .layout
            .within(Aabb::of_points([self.point(), self.point()]));
        let item = self.rng.choice(&self.layout.items);
        let handles = item.map_or(Vec::new(), |it| self.layout.handles(it));
        match (self.rng.u8(..8), item.zip(self.rng.choice(handles))) {
            (0, _) => self.layout.everything(),
            (1 | 2, Some((item, (_, at)))) => {
                match self.layout.target(at, 0.1, &[item.part.into()].into()) {
                    Some(Target::Pick(pick)) => [pick].into(),
                    _ => some,
                }
            }
            (3, _) => item.map(|it| it.part.into()).into_iter().collect(),
            _ => some.into_iter().filter(|_| self.rng.u8(..4) > 0).collect(),
        }
    }

    fn set_a_key(&mut self, draft: &mut Draft) {
        let all = Vec::from_iter(draft.all().map(|it| it.0));
        let part = all[self.rng.usize(..all.len())];
        let keys = Vec::from_iter(
            keys_of(part.group, &draft[part].kind()).filter(|it| it.name != "format"),
        );
        let key = keys[self.rng.usize(..keys.len())];
        let value = match key.sort {
            Sort::Number => Value::Number([0.5, 3.0, -1.25, 1e30][self.rng.usize(..4)]),
            Sort::Flag => Value::Flag(self.rng.bool()),
            Sort::Point | Sort::Place => Value::Point(self.point()),
            Sort::Written => Value::parse(
                [
                    "{ a = 1 }",
                    "{ a = [1, 2, 3] }",
                    "[[1, 2], [3, 4], [0, 5]]",
                    "[]",
                ][self.rng.usize(..4)],
            )
            .unwrap(),
            Sort::Text | Sort::Choice(_) => {
                ["gate", "a \"b\"\n# c", "", "ü"][self.rng.usize(..4)].into()
            }
        };
        edits::set(
            draft,
            part,
            key.name,
            Some(value).filter(|_| key.default.is_none() || self.rng.u8(..3) > 0),
        );
    }

    fn edit(&mut self, draft: &mut Draft) -> Result<()> {
        let layout = self.layout;
        let shapes = [
            Stuff::Rock,
            Stuff::Loose,
            Stuff::Brittle,
            Stuff::Door,
            Stuff::Wind,
        ];
        let joints = ["hinge", "slider", "weld", "rod", "rope", "spring"];
        let verbs = ["fly", "shoot", "carry", "throw", "wait", "lift"];
        let item = self.rng.choice(&layout.items).map(|it| it.part);
        match (self.rng.u8(..20), item) {
            (0 | 1, _) => edits::shift(draft, layout, &self.selection(), self.point() * 0.1),
            (2, _) => edits::turn(
                draft,
                layout,
                &self.selection(),
                Angle::degrees(self.rng.i8(..).into()),
            ),
            (3 | 4, _) => edits::remove(draft, &self.selection())?,
            (5, _) => _ = Clipping::of(layout, &self.selection()).paste(draft, self.point()),
            (6, _) => _ = edits::add_shape(draft, self.rng.choice(shapes).unwrap(), &self.shape())?,
            (7, _) => edits::dig(draft, layout, &self.shape())?,
            (8, _) => edits::heap(draft, layout, &self.shape())?,
            (9, _) => _ = edits::link(draft, &self.marks())?,
            (10, _) => _ = edits::join(draft, self.rng.choice(joints).unwrap(), &self.marks())?,
            (11, _) => _ = edits::add_step(draft, self.rng.choice(verbs).unwrap(), &self.marks())?,
            (12, Some(part)) => edits::add_stop(draft, layout, part, self.point())?,
            (13, Some(part)) => edits::add_corner(draft, part, self.rng.usize(..8), self.point()),
            (14, Some(part)) => edits::set_standing(draft, layout, part, self.rng.bool()),
            (15, _) if self.rng.bool() => _ = edits::add_kind(draft),
            (15, _) => _ = edits::add_prompt(draft, self.point()),
            (16 | 17, _) => self.set_a_key(draft),
            _ => _ = edits::place(draft, layout, self.rng.choice(KINDS).unwrap(), self.point()),
        }
        Ok(())
    }
}

/// Whether the reader asks for a later format.
fn wants_format_2(text: &str) -> bool {
    let faults = Level::parse_with(text, |_| Ok(String::new()))
        .err()
        .map(|it| it.faults);
    faults
        .into_iter()
        .flatten()
        .any(|it| it.remedy.contains("raise the level's `format`"))
}

fn comments_to_keep(text: &str) -> Vec<&str> {
    text.lines()
        .filter_map(|line| Some(line.split_once("# keep")?.1))
        .collect()
}

#[test]
fn random_edits_are_written_exactly_and_undone_to_the_byte() {
    let (samples, mut made) = (samples(), 0);
    let seeds = setting("K14_EDIT_SEEDS", 140);
    for seed in 0..seeds {
        let (rng, first) = (
            &mut Rng::with_seed(seed),
            &samples[seed as usize % samples.len()],
        );
        let mut document = Document::new(first.clone()).unwrap();
        let mut versions = vec![first.clone()];
        for _ in 0..STEPS {
            let (before, layout) = (
                document.text().to_owned(),
                Layout::of(document.draft().clone()),
            );
            // An edit is read back as it is made, and refused in these words if it does not say the same.
            if let Err(error) = document.edit(|draft| {
                Hand {
                    rng,
                    layout: &layout,
                }
                .edit(draft)
            }) {
                assert!(
                    !format!("{error:#}").contains("text editor"),
                    "seed {seed}: {error:#}\n{before}"
                );
                assert_eq!(document.text(), before, "seed {seed}");
            }
            let text = document.text();
            assert!(!wants_format_2(text), "seed {seed}:\n{text}");
            assert_eq!(
                comments_to_keep(text),
                comments_to_keep(first),
                "seed {seed}:\n{before}\n{text}"
            );
            let breaks = [text.matches("\r\n").count(), text.matches('\n').count()];
            assert_eq!(
                breaks[0],
                if first.contains('\r') { breaks[1] } else { 0 },
                "seed {seed}"
            );
            versions.extend((text != before).then(|| text.to_owned()));
        }

        made += versions.len() as u64 - 1;
        for version in versions.iter().rev().skip(1) {
            document.undo();
            assert_eq!(document.text(), version, "seed {seed}");
        }
        assert!(!document.can_undo());
        for version in &versions[1..] {
            document.redo();
            assert_eq!(document.text(), version, "seed {seed}");
        }
    }
    assert!(
        made > seeds * STEPS as u64 / 2,
        "only {made} edits changed anything"
    );
}
