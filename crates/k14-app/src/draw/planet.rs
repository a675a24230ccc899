//! The rock and all that is in it, each as often as it comes into view.

use k14_game::{Frame, Kind, OrbState, Primitive, Sprite};
use k14_geom::{Aabb, Pose, Vec2};

use super::joints::Rigging;
use super::light::{Field, Lighting, light_field};
use super::pattern::laps;
use super::primitives::draw_primitives;
use super::rock::Bedrock;
use super::stone::draw_stones;
use super::wind::draw_winds;
use crate::canvas::Canvas;
use crate::kinds::{Figure, Layer, draw_borrowed, look_of, orb, tractor};

/// Nothing built in is drawn farther than this from its centre, halo and flame included, in metres.
const USUAL_REACH: f32 = 3.0;

/// A frame, and how it is being looked at.
pub struct Shot<'a> {
    pub frame: &'a Frame,
    pub view: Aabb,
    /// Since the planet began, for animation.
    pub seconds: f32,
    pub shows_rock: bool,
}

/// The ship, and the way from it to the orb if there is one.
pub fn ship_and_orb(frame: &Frame) -> Option<(&Sprite, Option<Vec2>)> {
    let ship = frame.find(Kind::Ship)?;
    let way_to = |orb: &Sprite| frame.scenery.wrap.offset(ship.position, orb.position);
    Some((ship, frame.find(Kind::Orb).map(way_to)))
}

impl Shot<'_> {
    /// As by day, whatever the planet.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_lit(canvas, &Lighting::default());
    }

    pub fn draw_lit(&self, canvas: &mut Canvas, lighting: &Lighting) {
        let rigging = Rigging::in_view(self.frame, self.view);
        let draw_things = |canvas: &mut Canvas| {
            rigging.draw_links(canvas, self.seconds);
            self.draw_layer(canvas, Layer::Middle);
            rigging.draw_fastenings(canvas);
        };
        let field = light_field(canvas, self.frame, self.view, lighting);
        self.draw_setting(canvas, &rigging, &field);
        if lighting.is_dark {
            // Beams, shots and the ship shine by themselves, and so come after the darkness.
            draw_things(canvas);
            canvas.relight(field.gains);
            self.draw_lines(canvas);
            self.draw_hold(canvas);
            self.draw_sprites(canvas, |kind| kind == Kind::Bullet);
        } else {
            if self.shows_rock {
                canvas.relight(field.gains);
            }
            self.draw_lines(canvas);
            self.draw_hold(canvas);
            draw_things(canvas);
        }
        self.draw_shining(canvas, |layer| layer != Layer::Front);
        self.draw_layer(canvas, Layer::Front);
        self.draw_shining(canvas, |layer| layer == Layer::Front);
    }

    /// The rock, and all that goes behind it or is part of it.
    fn draw_setting(&self, canvas: &mut Canvas, rigging: &Rigging, field: &Field) {
        let bedrock = (self.shows_rock)
            .then(|| Bedrock::in_view(self.frame, self.view, self.seconds, &field.plain));
        if let Some(bedrock) = &bedrock {
            bedrock.draw_scenery(canvas);
        }
        draw_winds(canvas, &self.frame.scenery, self.view, self.seconds);
        rigging.draw_steelwork(canvas);
        self.draw_layer(canvas, Layer::BehindRock);
        if let Some(bedrock) = &bedrock {
            draw_stones(canvas, self.frame, self.view, &field.others);
            bedrock.draw(canvas);
        }
        for pedestal in &self.frame.scenery.pedestals {
            for lap in self.laps(Aabb::around(pedestal.position, Vec2::ONE)) {
                let pose = Pose::new(pedestal.position + lap, pedestal.angle);
                canvas.at(pose, orb::draw_pedestal);
            }
        }
    }

    fn draw_layer(&self, canvas: &mut Canvas, layer: Layer) {
        self.draw_sprites(canvas, |kind| look_of(kind).layer == layer);
    }

    fn draw_sprites(&self, canvas: &mut Canvas, is_wanted: impl Fn(Kind) -> bool) {
        let sprites = self.frame.sprites.iter();
        for sprite in sprites.filter(|sprite| is_wanted(sprite.kind)) {
            let figure = self.figure(sprite);
            let borrowed = figure.model.and_then(|model| model.look);
            let drawing = self.frame.drawings.of(sprite.id);
            let draw = |canvas: &mut Canvas| {
                match (borrowed, sprite.kind) {
                    (Some(kind), _) => draw_borrowed(canvas, look_of(kind), &figure),
                    // Its armour is only for a kind that has no look of its own.
                    (None, Kind::Custom(_)) if !drawing.is_empty() => {}
                    (None, kind) => (look_of(kind).draw)(canvas, &figure),
                }
                draw_primitives(canvas, drawing, false);
            };
            for at in self.images(sprite, &figure) {
                canvas.at(Pose::new(at, sprite.angle), draw);
            }
        }
    }

    /// The parts of drawings that give their own light.
    fn draw_shining(&self, canvas: &mut Canvas, is_wanted: impl Fn(Layer) -> bool) {
        if self.frame.drawings.is_empty() {
            return;
        }
        for sprite in &self.frame.sprites {
            let drawing = self.frame.drawings.of(sprite.id);
            if drawing.iter().any(Primitive::shines) && is_wanted(look_of(sprite.kind).layer) {
                for at in self.images(sprite, &self.figure(sprite)) {
                    canvas.at(Pose::new(at, sprite.angle), |canvas| {
                        draw_primitives(canvas, drawing, true)
                    });
                }
            }
        }
    }

    fn draw_lines(&self, canvas: &mut Canvas) {
        let sprites = self.frame.sprites.iter();
        for sprite in sprites.filter(|sprite| sprite.appearance.line != Vec2::ZERO) {
            let figure = self.figure(sprite);
            for at in self.images(sprite, &figure) {
                (look_of(sprite.kind).draw_line)(canvas, at, &figure);
            }
        }
    }

    fn draw_hold(&self, canvas: &mut Canvas) {
        if self.frame.orb == OrbState::Attached
            && let Some((ship, Some(to_orb))) = ship_and_orb(self.frame)
        {
            for at in self.images(ship, &self.figure(ship)) {
                tractor::draw_hold(canvas, at, at + to_orb, self.seconds);
            }
        }
    }

    fn figure(&self, sprite: &Sprite) -> Figure<'_> {
        Figure {
            appearance: sprite.appearance,
            model: self.frame.model_of(sprite),
            seconds: self.seconds,
        }
    }

    /// Each place from which any of a sprite, or of its line, is in view.
    fn images(&self, sprite: &Sprite, figure: &Figure<'_>) -> impl Iterator<Item = Vec2> + use<> {
        let corners = figure.outline().iter();
        let reach = corners.fold(USUAL_REACH, |reach, corner| corner.length().max(reach));
        let drawn = self.frame.drawings.of(sprite.id).iter();
        let reach = drawn.map(Primitive::reach).fold(reach, f32::max);
        let at = sprite.position;
        let bounds = Aabb::of_points([at, at + sprite.appearance.line]).inflated(reach);
        self.laps(bounds).map(move |lap| at + lap)
    }

    fn laps(&self, bounds: Aabb) -> impl Iterator<Item = Vec2> + use<> {
        laps(&self.frame.scenery, bounds, self.view)
    }
}
