use glam::Vec2;

/// A place where a chain or an outline meets itself.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// Where.
    pub point: Vec2,
    /// The two edges, each by the index of the point that it starts from; the lower comes first.
    pub edges: [usize; 2],
}
