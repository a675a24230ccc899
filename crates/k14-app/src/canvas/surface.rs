use k14_geom::{Aabb, Angle, Pose, Vec2, vec2};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{Affine, BezPath, Cap, Join, Point, Rect, Stroke};
use vello_cpu::peniko::{BlendMode, Compose, Gradient, Mix};
use vello_cpu::{PixmapMut, RasterizerSettings, RenderContext, Resources, TargetInit};

use super::gains::{Gains, Lattice};
use super::ink::Ink;

/// The interface is laid out on a page of at least this size, scaled to fit the canvas.
const PAGE: Vec2 = vec2(1280.0, 720.0);
/// Round joins cost time, and show only on lines wider than this many pixels.
const WIDE_LINE: f32 = 5.0;
const SIDES_PER_ARC: u8 = 20;
/// The height in pixels of each band of a graded wash: whole rows of the rasteriser's tiles.
const BAND: usize = 8;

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
    /// What was drawn before each change of light, with that change.
    lit: Vec<(RenderContext, Gains)>,
    /// Kept from the last picture, for the memory that they hold.
    spare: Vec<RenderContext>,
    /// How many clips are in force.
    clips: usize,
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
            lit: Vec::new(),
            spare: Vec::new(),
            clips: 0,
        }
    }

    /// Starts a new picture.
    pub fn begin(&mut self, size: [u16; 2]) {
        if size == self.size() {
            while let Some((earlier, _)) = self.lit.pop() {
                self.spare
                    .push(std::mem::replace(&mut self.context, earlier));
            }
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

    /// The direction, in the space being drawn in, that points to the right of the picture.
    pub fn rightwards(&self) -> Vec2 {
        let [x, y, ..] = self.space.inverse().as_coeffs();
        vec2(x as f32, y as f32).normalize_or_zero()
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
        self.add_round(center, radius, Angle::FULL_TURN)
    }

    /// The outline of a circle, to be filled. It costs far less than a stroke, and is likewise never
    /// thinner than a pixel.
    pub fn add_ring(&mut self, center: Vec2, radius: f32, width: f32) -> &mut Self {
        let half = 0.5 * width.max(self.pixel());
        self.add_round(center, radius + half, Angle::FULL_TURN)
            .add_round(center, (radius - half).max(0.0), -Angle::FULL_TURN)
    }

    /// `sweep` is a full turn, one way or the other.
    fn add_round(&mut self, center: Vec2, radius: f32, sweep: Angle) -> &mut Self {
        // A side of an n-gon strays r π² / 2n² from its circle, which is a fifth of a pixel here.
        let sides = (5.0 * (radius / self.pixel()).sqrt()).clamp(6.0, 90.0) as u8;
        let turn = (sweep * f32::from(sides).recip()).direction();
        let arms = std::iter::successors(Some(Vec2::X * radius), |&arm| Some(turn.rotate(arm)));
        self.add_loop(arms.take(sides.into()).map(|arm| center + arm))
    }

    pub fn add_arc(&mut self, center: Vec2, radius: f32, from: Angle, sweep: Angle) -> &mut Self {
        self.add((0..=SIDES_PER_ARC).map(|i| {
            center + (from + sweep * (f32::from(i) / f32::from(SIDES_PER_ARC))).direction() * radius
        }))
    }

    /// A straight bar with a width at each end, to be filled. It costs far less than a stroke.
    pub fn add_bar(&mut self, from: Vec2, to: Vec2, [first, last]: [f32; 2]) -> &mut Self {
        let side = (to - from).normalize_or_zero().perp() * 0.5;
        self.add_loop([
            from - side * first,
            to - side * last,
            to + side * last,
            from + side * first,
        ])
    }

    pub(super) fn add_outline(&mut self, outline: &BezPath, place: Affine) {
        self.path.extend(outline.iter().map(|part| place * part));
    }

    pub fn fill(&mut self, ink: Ink) {
        self.fill_and_keep(ink).path.truncate(0);
    }

    /// Far cheaper than a path, in a space that is not turned.
    pub fn fill_box(&mut self, Aabb { min, max }: Aabb, ink: Ink) {
        self.set_ink(ink);
        let [left, top, right, bottom] = [min.x, min.y, max.x, max.y].map(f64::from);
        self.context.fill_rect(&Rect::new(left, top, right, bottom));
    }

    pub fn fill_and_keep(&mut self, ink: Ink) -> &mut Self {
        self.set_ink(ink);
        self.context.fill_path(&self.path);
        self
    }

    /// Adds light to what is in the shape. It is `ink` at the centre, and falls through these
    /// parts of that at even steps out to the radius.
    pub fn fill_with_light(&mut self, center: Vec2, radius: f32, ink: Ink, falloff: &[f32]) {
        let Ink([red, green, blue, _]) = ink;
        let colour = AlphaColor::<Srgb>::from_rgba8(red, green, blue, 255);
        let stops: Vec<_> = falloff
            .iter()
            .map(|&part| colour.with_alpha(part))
            .collect();
        let center = Point::new(center.x.into(), center.y.into());
        self.context
            .set_paint(Gradient::new_radial(center, radius).with_stops(&stops[..]));
        self.context
            .set_blend_mode(BlendMode::new(Mix::Normal, Compose::Plus));
        self.context.fill_path(&self.path);
        self.context.set_blend_mode(BlendMode::default());
        self.path.truncate(0);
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
        self.clips += 1;
        draw(self);
        self.clips -= 1;
        self.context.pop_clip();
    }

    /// Fills the shape built so far and then draws only inside it, for the cost of tracing it once.
    pub fn fill_and_clip(&mut self, ink: Ink, draw: impl FnOnce(&mut Self)) {
        let [width, height] = self.size().map(f64::from);
        let bounds = self.space.transform_rect_bbox(self.path.control_box());
        let bounds = bounds.intersect(Rect::new(0.0, 0.0, width, height));
        self.clip(|canvas| {
            let space = canvas.space;
            canvas.set_space(Affine::IDENTITY);
            canvas.set_ink(ink);
            canvas.context.fill_rect(&bounds.expand());
            canvas.set_space(space);
            draw(canvas);
        });
    }

    /// Covers the whole canvas.
    pub fn wash(&mut self, ink: Ink) {
        let (space, extent) = (self.space, self.extent());
        self.set_space(Affine::IDENTITY);
        self.add_box(Aabb::new(Vec2::ZERO, extent)).fill(ink);
        self.set_space(space);
    }

    /// Covers the whole canvas in level bands, each with the ink for its part of the way down.
    pub fn wash_graded(&mut self, ink_at: impl Fn(f32) -> Ink) {
        let (space, extent) = (self.space, self.extent());
        self.set_space(Affine::IDENTITY);
        for top in (0..usize::from(self.size()[1])).step_by(BAND) {
            self.set_ink(ink_at(top as f32 / extent.y));
            let band = Rect::new(0.0, top as f64, extent.x.into(), (top + BAND) as f64);
            self.context.fill_rect(&band);
        }
        self.set_space(space);
    }

    /// A small canvas in the same space, with a pixel on each node of the lattice and `margin` more
    /// on every side.
    pub fn coarse(&self, lattice: Lattice, margin: usize) -> Self {
        let Lattice {
            spacing,
            columns,
            rows,
        } = lattice;
        let mut coarse = Self::new([columns, rows].map(|nodes| (nodes + 2 * margin) as u16));
        let corner = margin as f64 + 0.5;
        let shrink = Affine::scale(1.0 / spacing as f64).then_translate((corner, corner).into());
        coarse.set_space(shrink * self.space);
        coarse
    }

    /// Multiplies all that has been drawn so far by gains on a lattice over it. Inside a clip it does
    /// nothing.
    pub fn relight(&mut self, gains: Gains) {
        if self.clips > 0 {
            return;
        }
        let [width, height] = self.size();
        let mut next = (self.spare.pop()).unwrap_or_else(|| RenderContext::new(width, height));
        next.reset();

        self.lit
            .push((std::mem::replace(&mut self.context, next), gains));
        self.set_space(self.space);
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

        let mut settings = RasterizerSettings::default();
        if buffer.len() == self.backdrop.as_flattened().len() {
            buffer.copy_from_slice(self.backdrop.as_flattened());
            settings.target_init = TargetInit::SrcOver;
        }
        let lit = self
            .lit
            .iter_mut()
            .map(|(context, gains)| (context, Some(&*gains)));
        for (context, gains) in lit.chain([(&mut self.context, None)]) {
            let Some(target) = PixmapMut::new(width, height, buffer) else {
                return;
            };
            context.flush();
            context.render_with(target, &mut self.resources, settings);
            if let Some(gains) = gains {
                gains.apply(buffer, width.into());
            }
            settings.target_init = TargetInit::SrcOver;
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
