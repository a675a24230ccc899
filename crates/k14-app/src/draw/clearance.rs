//! Keeps panels and words off the ship, the orb and the cargo. Places and sizes are in page units.

use k14_geom::{Aabb, Vec2, vec2};

/// A panel starts to fade this far from something that it must not cover.
const FADE_DISTANCE: f32 = 36.0;
/// Between a panel and whatever it has moved aside for.
const GAP: f32 = 8.0;

/// The parts of the page that are taken.
pub struct Clearance {
    page: Vec2,
    taken: Vec<Aabb>,
    /// Those of them that panels have claimed.
    claimed: Vec<Aabb>,
}

impl Clearance {
    pub fn new(page: Vec2, taken: Vec<Aabb>) -> Self {
        Self {
            page,
            taken,
            claimed: Vec::new(),
        }
    }

    pub fn page(&self) -> Vec2 {
        self.page
    }

    pub fn claimed(&self) -> &[Aabb] {
        &self.claimed
    }

    pub fn is_clear(&self, place: Aabb) -> bool {
        !self.taken.iter().any(|it| it.overlaps(place))
    }

    /// For a panel that stays where it is: it falls to 0 as something comes under it.
    pub fn opacity_of(&self, place: Aabb) -> f32 {
        let gap = |it: &Aabb| (it.min - place.max).max(place.min - it.max).max_element();
        (self.taken.iter().map(gap).fold(FADE_DISTANCE, f32::min) / FADE_DISTANCE).max(0.0)
    }

    /// Takes room for a centred panel: with its top at the first of `tops` that is clear, or else in any gap
    /// between the highest and the lowest of those.
    pub fn claim(&mut self, size: Vec2, tops: &[f32]) -> Option<Aabb> {
        let highest = tops.iter().copied().reduce(f32::min)?;
        let lowest = tops.iter().copied().reduce(f32::max)?;
        let gaps = self
            .taken
            .iter()
            .flat_map(|it| [it.max.y + GAP, it.min.y - GAP - size.y]);
        let place = (tops.iter().copied())
            .chain(gaps.filter(|top| (highest..=lowest).contains(top)))
            .map(|top| self.centred(size, top))
            .find(|&place| self.is_clear(place))?;
        self.taken.push(place);
        self.claimed.push(place);
        Some(place)
    }

    pub fn centred(&self, size: Vec2, top: f32) -> Aabb {
        let corner = vec2(0.5 * (self.page.x - size.x), top);
        Aabb::new(corner, corner + size)
    }
}
