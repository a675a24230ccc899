//! The baseline: a uniform grid, rebuilt each frame by a counting sort and scanned with AVX2. It
//! lists all the pairs, and can do nothing else.
//!
//! A box is filed once, by its lower left corner. Cells are in row order, so the neighbours in each
//! row are one run of the sorted boxes. Boxes much larger than most get coarser grids of their own,
//! and look into the finer ones. A grid covers the bulk of the boxes, and the rest go in its edge
//! cells.

use std::arch::x86_64::*;
use std::ops::Range;

use k14_benches::frames::Change;
use k14_geom::{Aabb, Vec2};

use crate::{PairFinder, PairList};

const LANES: usize = 8;
const LEVELS: usize = 6;
/// Each level takes boxes this many times as large as the one before.
const LEVEL_RATIO: f32 = 4.0;
const SAMPLES: usize = 32;
const MAX_CELLS_PER_BOX: f32 = 3.0;

/// For each set of lanes, their numbers first.
static LANES_OF: [[u32; LANES]; 256] = {
    let mut table = [[0; LANES]; 256];
    let mut set = 0;
    while set < table.len() {
        let mut rest = set;
        let mut rank = 0;
        while rest != 0 {
            table[set][rank] = rest.trailing_zeros();
            rest &= rest - 1;
            rank += 1;
        }
        set += 1;
    }
    table
};

#[derive(Default)]
pub struct Grid {
    levels: [Level; LEVELS],
    found: Found,
}

#[derive(Default)]
struct Level {
    /// The tags of its boxes.
    members: Vec<u32>,
    cells: Cells,
    /// The cell of each member.
    keys: Vec<u32>,
    /// Where each cell's boxes start, and then where the last ends.
    starts: Vec<u32>,
    /// The boxes' sides and tags in cell order, with a vector of padding.
    sides: [Vec<f32>; 4],
    tags: Vec<u32>,
    /// A little over the size of the largest box.
    reach: Vec2,
}

#[derive(Clone, Copy, Default)]
struct Cells {
    origin: Vec2,
    per_metre: Vec2,
    last: Vec2,
    columns: usize,
}

/// Pairs as two columns, each with room to write a vector past `len`.
#[derive(Default)]
struct Found {
    firsts: Vec<u32>,
    seconds: Vec<u32>,
    len: usize,
}

impl Cells {
    /// The column and the row.
    #[inline(always)]
    fn of(self, point: Vec2) -> [usize; 2] {
        let at = (point - self.origin) * self.per_metre;
        [(at.x, self.last.x), (at.y, self.last.y)].map(|(at, last)| {
            let at = if at > 0.0 { at } else { 0.0 };
            let at = if at < last { at } else { last };
            // SAFETY: it has just been held between zero and a count of cells.
            unsafe { at.to_int_unchecked::<i32>() as usize }
        })
    }
}

impl Level {
    #[target_feature(enable = "avx2")]
    fn sort(&mut self, boxes: &[Aabb], world: Aabb) {
        let count = self.members.len();
        // Rows as tall as the tallest box, so that only the next can hold a neighbour. Narrower
        // columns make the runs tighter.
        let shape = (world.size() / (self.reach * Vec2::new(0.5, 1.0))).max(Vec2::ONE);
        let most = MAX_CELLS_PER_BOX * count as f32;
        let rows = shape.y.min(most.sqrt() * 2.0).floor();
        let shape = Vec2::new(shape.x.min(most / rows).ceil(), rows);
        let cells = Cells {
            origin: world.min,
            per_metre: shape / world.size(),
            last: shape - 1.0,
            columns: shape.x as usize,
        };
        self.cells = cells;

        self.starts.clear();
        self.starts.resize(cells.columns * rows as usize + 2, 0);
        self.keys.resize(count, 0);
        let starts = &mut self.starts[..];
        for (key, &tag) in self.keys.iter_mut().zip(&self.members) {
            let [column, row] = cells.of(boxes[tag as usize].min);
            *key = (row * cells.columns + column) as u32;
            starts[*key as usize + 2] += 1;
        }
        let mut total = 0;
        for start in &mut *starts {
            total += *start;
            *start = total;
        }
        self.tags.resize(count + LANES, 0);
        for (&key, &tag) in self.keys.iter().zip(&self.members) {
            let next = &mut starts[key as usize + 1];
            self.tags[*next as usize] = tag;
            *next += 1;
        }
        // Scattering the tags and gathering the boxes misses the cache less than scattering both.
        let [min_x, min_y, max_x, max_y] = self.sides.each_mut().map(|side| {
            side.resize(count + LANES, 0.0);
            &mut side[..count]
        });
        for (rank, &tag) in self.tags[..count].iter().enumerate() {
            let Aabb { min, max } = boxes[tag as usize];
            (min_x[rank], min_y[rank], max_x[rank], max_y[rank]) = (min.x, min.y, max.x, max.y);
        }
    }

    /// Lists the pairs of each of its boxes with the later of its own, or with all of a finer
    /// level's.
    #[target_feature(enable = "avx2,popcnt")]
    fn pair_with<const IS_SELF: bool>(&self, other: &Self, found: &mut Found) {
        let count = self.members.len();
        let [min_x, min_y, max_x, max_y] = self.sides.each_ref().map(|side| &side[..count]);
        let cells = other.cells;
        for (rank, &tag) in self.tags[..count].iter().enumerate() {
            let min = Vec2::new(min_x[rank], min_y[rank]);
            let max = Vec2::new(max_x[rank], max_y[rank]);
            let reach = Vec2::new(other.reach.x, if IS_SELF { 0.0 } else { other.reach.y });
            let [left, bottom] = cells.of(min - reach);
            let [right, top] = cells.of(max);
            let start =
                |row: usize, column: usize| other.starts[row * cells.columns + column] as usize;
            let mut scan = |run| other.scan(Aabb::new(min, max), tag, run, found);
            if IS_SELF {
                scan(rank + 1..start(bottom, right + 1));
                // Scanning the next row regardless is quicker than a branch on whether to.
                let next = (bottom + 1).min(cells.last.y as usize);
                let end = start(next, right + 1) * usize::from(next > bottom);
                scan(start(next, left)..end);
            }
            for row in bottom + 2 * usize::from(IS_SELF)..top + 1 {
                scan(start(row, left)..start(row, right + 1));
            }
        }
    }

    /// Tests one box against a run of this level's. The run may be empty.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    fn scan(&self, own: Aabb, tag: u32, run: Range<usize>, found: &mut Found) {
        let room = found.len + run.len() + LANES;
        if found.firsts.len() < room {
            found.firsts.resize(2 * room, 0);
            found.seconds.resize(2 * room, 0);
        }
        let lane_numbers = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
        let mut first = run.start;
        loop {
            // SAFETY: `first` is at most the number of boxes, after which the columns have a vector
            // of padding. `found` has room for the whole run and a vector more.
            unsafe {
                let side = |side: usize| _mm256_loadu_ps(self.sides[side].as_ptr().add(first));
                let in_x = _mm256_and_ps(
                    _mm256_cmp_ps::<_CMP_LE_OQ>(side(0), _mm256_set1_ps(own.max.x)),
                    _mm256_cmp_ps::<_CMP_GE_OQ>(side(2), _mm256_set1_ps(own.min.x)),
                );
                let in_y = _mm256_and_ps(
                    _mm256_cmp_ps::<_CMP_LE_OQ>(side(1), _mm256_set1_ps(own.max.y)),
                    _mm256_cmp_ps::<_CMP_GE_OQ>(side(3), _mm256_set1_ps(own.min.y)),
                );
                let left = _mm256_set1_epi32(run.end as i32 - first as i32);
                let in_run = _mm256_castsi256_ps(_mm256_cmpgt_epi32(left, lane_numbers));
                let hits = _mm256_movemask_ps(_mm256_and_ps(_mm256_and_ps(in_x, in_y), in_run));
                let tags = _mm256_permutevar8x32_epi32(
                    _mm256_loadu_si256(self.tags.as_ptr().add(first).cast()),
                    _mm256_loadu_si256(LANES_OF[hits as u8 as usize].as_ptr().cast()),
                );
                let len = found.len;
                let own_tag = _mm256_set1_epi32(tag as i32);
                _mm256_storeu_si256(found.firsts.as_mut_ptr().add(len).cast(), own_tag);
                _mm256_storeu_si256(found.seconds.as_mut_ptr().add(len).cast(), tags);
                found.len = len + hits.count_ones() as usize;
            }
            first += LANES;
            if first >= run.end {
                return;
            }
        }
    }
}

/// From a sample: the box round most of the boxes, and a size that most are under.
fn survey(boxes: &[Aabb]) -> (Aabb, f32) {
    let sample: [Aabb; SAMPLES] = std::array::from_fn(|rank| boxes[rank * boxes.len() / SAMPLES]);
    let second_greatest = |measure: fn(Aabb) -> f32| {
        let note = |(first, second): (f32, f32), value: f32| {
            (first.max(value), second.max(first.min(value)))
        };
        let (_, second) = sample
            .into_iter()
            .map(measure)
            .fold((f32::MIN, f32::MIN), note);
        second
    };
    let low = -Vec2::new(
        second_greatest(|one| -one.min.x),
        second_greatest(|one| -one.min.y),
    );
    let high = Vec2::new(
        second_greatest(|one| one.min.x),
        second_greatest(|one| one.min.y),
    );
    let size = second_greatest(|one| one.size().max_element()).max(f32::MIN_POSITIVE);
    let margin = 0.15 * (high - low) + size;
    (Aabb::new(low - margin, high + margin), 1.25 * size)
}

impl Grid {
    #[target_feature(enable = "avx2,popcnt")]
    fn find_pairs(&mut self, boxes: &[Aabb]) {
        let (world, usual_size) = survey(boxes);
        for level in &mut self.levels {
            level.members.clear();
            level.reach = Vec2::ZERO;
        }
        let [finest, coarser @ ..] = &mut self.levels;
        finest.members.resize(boxes.len(), 0);
        let mut count = 0;
        let mut reach = Vec2::ZERO;
        for (tag, one) in (0..).zip(boxes) {
            let size = one.size();
            if size.max_element() <= usual_size {
                finest.members[count] = tag;
                count += 1;
                reach = reach.max(size);
            } else {
                let steps = ((size.max_element() / usual_size) as u32)
                    .max(1)
                    .ilog(LEVEL_RATIO as u32);
                let level = &mut coarser[(steps as usize).min(LEVELS - 2)];
                level.members.push(tag);
                level.reach = level.reach.max(size);
            }
        }
        finest.members.truncate(count);
        finest.reach = reach;

        self.found.len = 0;
        for rank in 0..LEVELS {
            let (finer, rest) = self.levels.split_at_mut(rank);
            let level = &mut rest[0];
            if level.members.is_empty() {
                continue;
            }
            // Sizes were rounded.
            level.reach = level.reach * 1.001 + f32::MIN_POSITIVE;
            level.sort(boxes, world);
            level.pair_with::<true>(level, &mut self.found);
            for finer in finer.iter().filter(|finer| !finer.members.is_empty()) {
                level.pair_with::<false>(finer, &mut self.found);
            }
        }
    }
}

impl PairFinder for Grid {
    fn start(&mut self, boxes: &[Aabb]) {
        assert!(is_x86_feature_detected!("avx2"), "the grid needs AVX2");
        self.frame(boxes, Change::All);
    }

    fn frame(&mut self, boxes: &[Aabb], _: Change) {
        // SAFETY: `start` has checked for AVX2, and every processor with that can count bits.
        unsafe { self.find_pairs(boxes) };
    }

    fn pairs(&self) -> PairList {
        let Found {
            firsts,
            seconds,
            len,
        } = &self.found;
        (0..*len)
            .map(|rank| [firsts[rank], seconds[rank]])
            .collect()
    }

    fn ask(&mut self, _: Aabb) -> u64 {
        unreachable!("the grid is left out of rows that have queries")
    }
}
