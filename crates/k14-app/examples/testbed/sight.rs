//! What part of the world is shown, where on the page, and with which layers.

use k14_app::canvas::{Align, Canvas, Ink};
use k14_geom::{Aabb, Vec2, Wrap, vec2};

/// In page units a metre.
const LEAST_ZOOM: f32 = 0.2;
const GREATEST_ZOOM: f32 = 2000.0;
/// The part of the remaining way to its subject that the camera goes in a step.
const EASE: f32 = 0.12;
const LABEL_SIZE: f32 = 10.0;

/// Its x runs on without wrapping, so that the picture does not jump at the seam.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub center: Vec2,
    /// Page units a metre.
    pub zoom: f32,
}

impl Camera {
    /// Shows all of `frame` in a space of this size on the page.
    pub fn fitting(frame: Aabb, space: Vec2) -> Self {
        Self {
            center: frame.center(),
            zoom: (space / frame.size())
                .min_element()
                .clamp(LEAST_ZOOM, GREATEST_ZOOM),
        }
    }

    /// A move on the page, where y is down, as one in the world.
    pub fn in_metres(self, on_page: Vec2) -> Vec2 {
        vec2(on_page.x, -on_page.y) / self.zoom
    }

    /// Magnifies, and keeps a point of the world where it is on the page.
    pub fn magnify(&mut self, factor: f32, fixed: Vec2) {
        let zoom = (self.zoom * factor).clamp(LEAST_ZOOM, GREATEST_ZOOM);
        self.center = fixed + (self.center - fixed) * (self.zoom / zoom);
        self.zoom = zoom;
    }

    pub fn follow(&mut self, subject: Vec2, wrap: Wrap) {
        self.center += wrap.offset(self.center, subject) * EASE;
    }
}

/// What is drawn besides shapes.
#[derive(Clone, Copy, Debug)]
pub struct Layers {
    pub contacts: bool,
    pub joints: bool,
    pub bounds: bool,
}

/// One look at the world.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub camera: Camera,
    /// Where the camera's centre is on the page.
    pub anchor: Vec2,
    /// The page's size.
    pub page: Vec2,
    pub wrap: Wrap,
    pub layers: Layers,
}

impl Sight {
    pub fn to_world(self, on_page: Vec2) -> Vec2 {
        self.camera.center + self.camera.in_metres(on_page - self.anchor)
    }

    pub fn to_page(self, point: Vec2) -> Vec2 {
        self.anchor + (point - self.camera.center) * vec2(1.0, -1.0) * self.camera.zoom
    }

    /// The part of the world to draw.
    pub fn region(self) -> Aabb {
        Aabb::of_points([Vec2::ZERO, self.page].map(|it| self.to_world(it)))
    }

    /// The image of a point that is nearest to the middle of the picture.
    pub fn nearest(self, point: Vec2) -> Vec2 {
        point + self.wrap.shift(self.camera.center, point)
    }

    /// The size of a page unit, in metres.
    pub fn unit(self) -> f32 {
        1.0 / self.camera.zoom
    }

    /// Has the canvas draw in metres.
    pub fn use_world(self, canvas: &mut Canvas) {
        let pixels_a_unit = canvas.extent().x / self.page.x;
        canvas.use_world(
            self.camera.center,
            self.anchor * pixels_a_unit,
            self.camera.zoom * pixels_a_unit,
        );
    }

    /// Writes at a point of the world, in letters of one size whatever the zoom.
    pub fn label(self, canvas: &mut Canvas, text: &str, at: Vec2, align: Align) {
        let at = self.to_page(self.nearest(at));
        canvas.use_page();
        canvas.text(text, at, LABEL_SIZE, align, Ink::GREY);
        self.use_world(canvas);
    }
}
