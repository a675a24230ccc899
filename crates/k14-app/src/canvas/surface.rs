use k14_geom::{Aabb, Angle, Pose, Vec2, vec2};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{Affine, BezPath, Cap, Join, Point, Stroke};
use vello_cpu::{PixmapMut, RasterizerSettings, RenderContext, Resources, TargetInit};

use super::ink::Ink;

/// The interface is laid out on a page of at least this size, scaled to fit the canvas.
const PAGE: Vec2 = vec2(1280.0, 720.0);
/// Round joins cost time, and show only on lines wider than this many pixels.
const WIDE_LINE: f32 = 5.0;
const SIDES_PER_ARC: u8 = 20;

/// Something to draw on. Shapes are built up with `add` and then used by `fill`, `stroke` or
/// `clip`.
pub struct Canvas {
    context: RenderContext,
    resources: Resources,
    path: BezPath,
    /// From the space that is being drawn in to pixels.
    space: Affine,
    /// It multiplies that of every ink.
    opacity: f32,
    /// Pixels to draw over, or none.
    backdrop: Vec<[u8; 4]>,
}

impl Canvas {
    pub fn new([width, height]: [u16; 2]) -> Self {
        Self {
            context: RenderContext::new(width.max(1), height.max(1)),
            resources: Resources::default(),
            path: BezPath::new(),
            space: Affine::IDENTITY,
            opacity: 1.0,
            backdrop: Vec::new(),
        }
    }

    /// Starts a new picture.
    pub fn begin(&mut self, size: [u16; 2]) {
        if size == self.size() {
            self.context.reset();
            self.backdrop.clear();
        } else {
            *self = Self::new(size)
        }
    }

    pub fn size(&self) -> [u16; 2] {
        [self.context.width(), self.context.height()]
    }

    pub fn extent(&self) -> Vec2 {
        self.size().map(f32::from).into()
    }

    /// Draws in page units, with y down. Returns the page's size.
    pub fn use_page(&mut self) -> Vec2 {
        let scale = (self.extent() / PAGE).min_element();
        self.set_space(Affine::scale(scale.into()));
        self.extent() / scale
    }

    /// Draws in metres, with y up, so that `center` falls on the pixel `anchor`.
    pub fn use_world(&mut self, center: Vec2, anchor: Vec2, pixels_per_metre: f32) {
        let scale = f64::from(pixels_per_metre);
        let [x, y] = [
            f64::from(anchor.x) - f64::from(center.x) * scale,
            f64::from(anchor.y) + f64::from(center.y) * scale,
        ];
        self.set_space(Affine::new([scale, 0.0, 0.0, -scale, x, y]));
    }

    /// Draws this many times as large, about the origin.
    pub fn scaled(&mut self, scale: f32, draw: impl FnOnce(&mut Self)) {
        let outer = self.space;
        self.set_space(outer * Affine::scale(scale.into()));
        draw(self);
        self.set_space(outer);
    }

    /// Draws with every ink faded, or not at all if nothing would be seen.
    pub fn faded(&mut self, opacity: f32, draw: impl FnOnce(&mut Self)) {
        if opacity > 0.0 {
            let outer = self.opacity;
            self.opacity *= opacity;
            draw(self);
            self.opacity = outer;
        }
    }

    /// Draws in the frame of a pose.
    pub fn at(&mut self, pose: Pose, draw: impl FnOnce(&mut Self)) {
        let (outer, axis) = (self.space, pose.rotation.x_axis());
        self.set_space(
            outer
                * Affine::new(
                    [
                        axis.x,
                        axis.y,
                        -axis.y,
                        axis.x,
                        pose.position.x,
                        pose.position.y,
                    ]
                    .map(f64::from),
                ),
        );
        draw(self);
        self.set_space(outer);
    }

    /// The size of a pixel in the space being drawn in.
    pub fn pixel(&self) -> f32 {
        1.0 / self.space.determinant().abs().sqrt() as f32
    }

    fn set_space(&mut self, space: Affine) {
        self.space = space;
        self.context.set_transform(space);
    }

    pub fn add(&mut self, points: impl IntoIterator<Item = Vec2>) -> &mut Self {
        for (index, point) in points
            .into_iter()
            .map(|p| Point::new(p.x.into(), p.y.into()))
            .enumerate()
        {
            if index == 0 {
                self.path.move_to(point)
            } else {
                self.path.line_to(point)
            }
        }
        self
    }

    pub fn add_loop(&mut self, points: impl IntoIterator<Item = Vec2>) -> &mut Self {
        let before = self.path.elements().len();
        if self.add(points).path.elements().len() > before {
            self.path.close_path();
        }
        self
    }

    pub fn add_box(&mut self, Aabb { min, max }: Aabb) -> &mut Self {
        self.add_loop([min, vec2(max.x, min.y), max, vec2(min.x, max.y)])
    }

    pub fn add_circle(&mut self, center: Vec2, radius: f32) -> &mut Self {
        // A side of an n-gon strays r π² / 2n² from its circle, which is a fifth of a pixel here.
        let sides = (5.0 * (radius / self.pixel()).sqrt()).clamp(6.0, 90.0) as u8;
        self.add_loop((0..sides).map(|i| {
            center + (Angle::FULL_TURN * (f32::from(i) / f32::from(sides))).direction() * radius
        }))
    }

    pub fn add_arc(&mut self, center: Vec2, radius: f32, from: Angle, sweep: Angle) -> &mut Self {
        self.add((0..=SIDES_PER_ARC).map(|i| {
            center + (from + sweep * (f32::from(i) / f32::from(SIDES_PER_ARC))).direction() * radius
        }))
    }

    pub(super) fn add_outline(&mut self, outline: &BezPath, place: Affine) {
        self.path.extend(outline.iter().map(|part| place * part));
    }

    pub fn fill(&mut self, ink: Ink) {
        self.fill_and_keep(ink).path.truncate(0);
    }

    pub fn fill_and_keep(&mut self, ink: Ink) -> &mut Self {
        self.set_ink(ink);
        self.context.fill_path(&self.path);
        self
    }

    /// Lines are never thinner than a pixel.
    pub fn stroke(&mut self, width: f32, ink: Ink) {
        self.stroke_and_keep(width, ink).path.truncate(0);
    }

    pub fn stroke_and_keep(&mut self, width: f32, ink: Ink) -> &mut Self {
        let (width, is_wide) = (width.max(self.pixel()), width > WIDE_LINE * self.pixel());
        let (join, cap) = if is_wide {
            (Join::Round, Cap::Round)
        } else {
            (Join::Bevel, Cap::Square)
        };
        self.set_ink(ink);
        self.context
            .set_stroke(Stroke::new(width.into()).with_join(join).with_caps(cap));
        self.context.stroke_path(&self.path);
        self
    }

    /// Draws only inside the shape built so far.
    pub fn clip(&mut self, draw: impl FnOnce(&mut Self)) {
        self.context.push_clip_path(&self.path);
        self.path.truncate(0);
        draw(self);
        self.context.pop_clip();
    }

    /// Covers the whole canvas.
    pub fn wash(&mut self, ink: Ink) {
        let (space, extent) = (self.space, self.extent());
        self.set_space(Affine::IDENTITY);
        self.add_box(Aabb::new(Vec2::ZERO, extent)).fill(ink);
        self.set_space(space);
    }

    /// Puts pixels of one opaque ink behind all else, and gives them out to be painted, row by row.
    pub fn backdrop(&mut self, Ink(ink): Ink) -> &mut [[u8; 4]] {
        let [width, height] = self.size().map(usize::from);
        self.backdrop.clear();
        self.backdrop.resize(width * height, ink);
        &mut self.backdrop
    }

    fn set_ink(&mut self, ink: Ink) {
        let Ink([red, green, blue, alpha]) = ink.faded(self.opacity);
        self.context
            .set_paint(AlphaColor::<Srgb>::from_rgba8(red, green, blue, alpha));
    }

    /// Writes the picture as RGBA. A buffer of the wrong size is left alone.
    pub fn finish(&mut self, buffer: &mut [u8]) {
        let [width, height] = self.size();
        self.context.flush();
        let mut settings = RasterizerSettings::default();
        if buffer.len() == self.backdrop.as_flattened().len() {
            buffer.copy_from_slice(self.backdrop.as_flattened());
            settings.target_init = TargetInit::SrcOver;
        }
        if let Some(target) = PixmapMut::new(width, height, buffer) {
            (self.context).render_with(target, &mut self.resources, settings);
        }
    }

    pub fn pixels(&mut self) -> Vec<u8> {
        let mut buffer = vec![0; 4 * self.size().map(usize::from).iter().product::<usize>()];
        self.finish(&mut buffer);
        buffer
    }

    pub fn png(&mut self) -> anyhow::Result<Vec<u8>> {
        let ([width, height], mut bytes) = (self.size(), Vec::new());
        let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(&self.pixels())?;
        Ok(bytes)
    }
}
