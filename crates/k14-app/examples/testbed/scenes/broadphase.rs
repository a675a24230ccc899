//! A scene of the broadphase's benchmark: boxes in a tree, with no simulation.

use anyhow::Result;
use k14_app::canvas::Ink;
use k14_benches::boxes::{self, Boxes, Spread};
use k14_benches::frames::{Change, FrameRow, Motion, Script};
use k14_benches::scenes::Variety;
use k14_geom::{Aabb, Vec2};
use k14_physics::{BoxDef, BoxId, Bvh, Categories, Pairs, Settings, Simulation};

use crate::exhibit::{Controls, Director, Exhibit, Reading};
use crate::pencil::Pencil;
use crate::picture::{ASLEEP, AWAKE, BOUNDS, CONTACT};
use crate::sight::Sight;

const USUAL_COUNT: f32 = 10_000.0;
/// How many of a data set's rays, and of its box queries, are drawn.
const PROBES_SHOWN: usize = 200;
/// The camera leaves out any box that is this far from the origin, in metres.
const FAR_OFF: f32 = 1e6;

struct Frames {
    script: Script,
    tree: Bvh,
    ids: Vec<BoxId>,
    pairs: Pairs,
    /// Whether each frame ends with a box query.
    is_queried: bool,
    shows_probes: bool,
}

/// A row whose frames are each some edits and then the pairs.
pub fn frames(row: FrameRow, variety: Variety) -> Result<Exhibit> {
    let frames = Frames {
        is_queried: row.is_queried,
        ..Frames::new(row.spread, row.motion, variety)
    };
    frames.exhibit("A step moves boxes in a tree, and lists the pairs that overlap.")
}

/// A data set that is built, moved, queried and shot at.
pub fn data_set(spread: Spread, variety: Variety) -> Result<Exhibit> {
    let frames = Frames {
        shows_probes: true,
        ..Frames::new(spread, Motion::Slow, variety)
    };
    frames.exhibit("A step is a frame of move_all. Some of the rays and queries are drawn too.")
}

impl Frames {
    fn new(spread: Spread, motion: Motion, variety: Variety) -> Self {
        let count = (USUAL_COUNT * variety.scale).ceil() as usize;
        let start = Boxes::seeded(spread, count, variety.seed);
        let (mut tree, ids) = boxes::build(&start.bounds);
        let mut pairs = Pairs::new();
        tree.all_pairs(&mut pairs);
        Self {
            script: Script::new(&start, motion),
            tree,
            ids,
            pairs,
            is_queried: false,
            shows_probes: false,
        }
    }

    fn exhibit(self, hint: &str) -> Result<Exhibit> {
        let centers = self.script.boxes.bounds.iter().map(|it| it.center());
        Ok(Exhibit {
            simulation: Simulation::new(Settings::new(Vec2::ZERO))?,
            frame: Aabb::of_points(centers.filter(|it| it.length() < FAR_OFF)),
            hint: format!(
                "{hint} Boxes in a pair are lit. C links the pairs, and B shows the tree."
            ),
            director: Box::new(self),
        })
    }

    fn sketch_probes(&self, pencil: &mut Pencil) {
        let boxes = &self.script.boxes;
        for &ray in boxes.rays.iter().take(PROBES_SHOWN) {
            let hit = self.tree.raycast(ray, Categories::ALL);
            let end = ray.from.lerp(ray.to, hit.map_or(1.0, |hit| hit.fraction));
            pencil.line(ray.from, end, Ink::CYAN.faded(0.7));
            if hit.is_some() {
                pencil.dot(end, 3.0, Ink::CYAN);
            }
        }
        for &query in boxes.queries.iter().take(PROBES_SHOWN) {
            pencil.outline(query, Ink::GREEN);
        }
    }
}

impl Director for Frames {
    fn direct(&mut self, _: &mut Simulation, _: Controls) -> Result<()> {
        self.script.advance();
        Ok(())
    }

    fn step(&mut self, _: &mut Simulation) -> Result<()> {
        let (tree, boxes) = (&mut self.tree, &self.script.boxes);
        let bounds_of = |tag: u32| boxes.bounds[tag as usize];
        match self.script.change() {
            Change::All => {
                tree.move_all(bounds_of)?;
                tree.all_pairs(&mut self.pairs);
            }
            Change::Moved(tags) => {
                for &tag in tags {
                    tree.move_to(self.ids[tag as usize], bounds_of(tag))?;
                }
                tree.moved_pairs(&mut self.pairs);
            }
            Change::Replaced(tags) => {
                for &tag in tags {
                    tree.remove(self.ids[tag as usize]);
                }
                for &tag in tags {
                    let def = BoxDef::new(bounds_of(tag), tag).categories(boxes::categories(tag));
                    self.ids[tag as usize] = tree.insert(def)?;
                }
                tree.moved_pairs(&mut self.pairs);
            }
        }
        if self.is_queried {
            tree.query(boxes.queries[0], Categories::ALL, |found| {
                std::hint::black_box(found);
            });
        }
        Ok(())
    }

    fn sketch(&self, pencil: &mut Pencil, sight: &Sight) {
        let (bounds, region) = (&self.script.boxes.bounds, sight.region());
        if sight.layers.bounds {
            for (node, _) in self.tree.hierarchy() {
                pencil.outline(node, BOUNDS);
            }
        }
        let mut is_paired = vec![false; bounds.len()];
        for tag in self.pairs.iter().flatten() {
            is_paired[tag as usize] = true;
        }
        for (&one, is_paired) in bounds.iter().zip(is_paired) {
            if one.overlaps(region) {
                pencil.outline(one, if is_paired { AWAKE } else { ASLEEP }.faded(0.6));
            }
        }
        if sight.layers.contacts {
            for pair in self.pairs.iter() {
                let [a, b] = pair.map(|tag| bounds[tag as usize].center());
                pencil.line(a, b, CONTACT);
            }
        }
        if self.shows_probes {
            self.sketch_probes(pencil);
        }
    }

    fn readings(&self, _: &Simulation) -> Vec<Reading> {
        vec![
            ("boxes", self.tree.len().to_string()),
            ("pairs", self.pairs.len().to_string()),
        ]
    }
}
