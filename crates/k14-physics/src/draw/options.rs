//! The choice of what to draw.

use k14_geom::Aabb;

use crate::error::{Error, check_positive, check_vector};

/// What [`Simulation::draw`](crate::Simulation::draw) is to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawOptions {
    pub(super) shapes: bool,
    pub(super) joints: bool,
    pub(super) contacts: bool,
    pub(super) bounds: bool,
    pub(super) centers_of_mass: bool,
    pub(super) view: Option<Aabb>,
    pub(super) marker_size: f32,
    pub(super) tolerance: f32,
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl DrawOptions {
    /// Shapes and joints, everywhere, with markers of 0.25 m and curves true to 5 mm.
    pub fn new() -> Self {
        Self {
            shapes: true,
            joints: true,
            contacts: false,
            bounds: false,
            centers_of_mass: false,
            view: None,
            marker_size: 0.25,
            tolerance: 0.005,
        }
    }

    /// Sets whether it shows the outline of each convex piece. A circle has a spoke, so that it is
    /// seen to turn.
    pub fn shapes(self, shapes: bool) -> Self {
        Self { shapes, ..self }
    }

    /// Sets whether it shows joints, with their anchors and limits.
    pub fn joints(self, joints: bool) -> Self {
        Self { joints, ..self }
    }

    /// Sets whether it shows contact points and their normals.
    pub fn contacts(self, contacts: bool) -> Self {
        Self { contacts, ..self }
    }

    /// Sets whether it shows each piece's box in the broadphase.
    pub fn bounds(self, bounds: bool) -> Self {
        Self { bounds, ..self }
    }

    /// Sets whether it shows the dynamic bodies' centres of mass.
    pub fn centers_of_mass(self, centers_of_mass: bool) -> Self {
        Self {
            centers_of_mass,
            ..self
        }
    }

    /// Keeps only the points in this box, and the lines whose bounds meet it. Lines are not cut.
    ///
    /// In a world that wraps, the box may be on any lap, and each thing is drawn at every image
    /// that is in it. Of a box more than eight periods wide, only the middle eight are drawn.
    pub fn view(self, view: Aabb) -> Self {
        Self {
            view: Some(view),
            ..self
        }
    }

    /// Sets the length in metres of what has no size of its own: normals, ticks, and the radius of
    /// angle limits. Scale it with the zoom.
    pub fn marker_size(self, marker_size: f32) -> Self {
        Self {
            marker_size,
            ..self
        }
    }

    /// Sets how far in metres the lines may stray from a curve, such as half a pixel. A circle has
    /// from 6 to 128 sides, whatever this is.
    pub fn tolerance(self, tolerance: f32) -> Self {
        Self { tolerance, ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if let Some(view) = self.view {
            check_vector("view", view.min)?;
            check_vector("view", view.max)?;
            if !view.is_valid() {
                return Err(Error::BadBox(view));
            }
        }
        check_positive("tolerance", self.tolerance)?;
        check_positive("marker size", self.marker_size)
    }
}
