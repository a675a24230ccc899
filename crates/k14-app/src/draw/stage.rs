//! A run of frames as a moving picture. Live play, replays, ghosts, rewinding and export all come
//! through here.

use k14_game::{Event, Frame, Game, Happening, Kind, OrbState, TICK};
use k14_geom::{Aabb, Pose, Vec2, vec2};

use super::camera::Camera;
use super::debug::draw_debug;
use super::framing::Framing;
use super::joints::Cargo;
use super::light::Afterglow;
use super::particles::Particles;
use super::planet::{Shot, ship_and_orb};
use super::sky::draw_sky;
use super::survey::Survey;
use super::tween::{between, step_between};
use crate::canvas::{Canvas, Ink};
use crate::kinds::{orb, ship};

// Lengths are in metres.
/// Without the orb, the camera looks this far from the ship, at what it is falling towards.
const LOOK_DOWN: Vec2 = vec2(0.0, -1.5);
/// An explosion within this distance of the camera shakes it this much.
const SHAKE_RANGE: f32 = 20.0;
const EXPLOSION_SHAKE: f32 = 0.35;
const MELTDOWN_SHAKE: f32 = 0.04;
/// Radians a second, across and up. They share no factor, so the shake does not repeat.
const SHAKE_RATES: Vec2 = vec2(83.0, 67.0);
/// A shake harder than this flashes too.
const FLASH_SHAKE: f32 = 0.12;

#[derive(Clone, Copy, Default)]
pub struct Style<'a> {
    /// No shaking and no flashes.
    pub is_calm: bool,
    /// Rock shows only while the beam is on.
    pub is_dark: bool,
    /// The ghost's last two frames.
    pub ghost: Option<&'a [Frame; 2]>,
    pub predicted_path: &'a [Vec2],
    /// The game to draw the debug view of.
    pub debug: Option<&'a Game>,
}

/// It is empty until it is shown a frame.
#[derive(Clone, Default)]
pub struct Stage {
    /// The tick before, and this one.
    frames: [Frame; 2],
    camera: Camera,
    particles: Particles,
    survey: Survey,
    afterglow: Afterglow,
}

impl Stage {
    pub fn frame(&self) -> &Frame {
        let [_, now] = &self.frames;
        now
    }

    /// The tick before, and this one.
    pub(super) fn frames(&self) -> &[Frame; 2] {
        &self.frames
    }

    pub(super) fn survey(&self) -> &Survey {
        &self.survey
    }

    /// Tells it of a frame on the way to a cut, so that a dark planet's map has what was seen there.
    pub fn skip(&mut self, frame: &Frame) {
        self.survey.pass(frame);
    }

    /// Moves on to the next frame.
    pub fn show(&mut self, frame: Frame) {
        if self.frame().sprites.is_empty() {
            return self.cut_to(frame);
        }
        let wrap = frame.scenery.wrap;
        self.survey.move_to(&frame);
        let [before, now] = &mut self.frames;
        *before = std::mem::replace(now, frame);

        let velocity = self.ship_step().unwrap_or_default() / TICK;
        self.camera.follow(wrap, self.subject(), velocity);
        let [_, now] = &self.frames;
        self.particles.advance(now, velocity);
        self.afterglow.advance(now);
        let is_near_explosion = |event: &Event| {
            matches!(event.happening, Happening::Died | Happening::Exploded)
                && wrap.offset(self.camera.center(1.0), event.at).length() < SHAKE_RANGE
        };
        if now.events.iter().any(is_near_explosion) {
            self.camera.shake = EXPLOSION_SHAKE;
        }
    }

    /// Jumps to a frame, with nothing left of the last.
    pub fn cut_to(&mut self, frame: Frame) {
        self.survey.move_to(&frame);
        let (wrap, is_same_planet) = (frame.scenery.wrap, frame.scenery == self.frame().scenery);
        self.afterglow = Afterglow::default();
        self.afterglow.advance(&frame);
        self.frames = [frame.clone(), frame];
        self.particles = Particles::default();
        if let Some((subject, framing)) = self.subject() {
            // It stays on its own lap, or the far hills would jump when rewinding past the seam.
            let near = if is_same_planet {
                self.camera.center(1.0)
            } else {
                subject
            };
            self.camera = Camera::on(subject + wrap.shift(near, subject), framing);
        }
    }

    /// Lets the debris settle and the camera come to rest while the game stands still.
    pub fn linger(&mut self) {
        let mut frame = self.frame().clone();
        frame.events.clear();
        for sprite in &mut frame.sprites {
            sprite.appearance.thrusting = false;
        }
        self.show(frame);
    }

    /// `between_ticks` is the part of the way from the last frame but one to the last.
    pub fn draw(&self, canvas: &mut Canvas, between_ticks: f32, style: Style<'_>) {
        let frame = &between(&self.frames, between_ticks);
        let wrap = frame.scenery.wrap;
        let seconds = frame.tick.seconds() + between_ticks * TICK;
        let shake = match frame.meltdown {
            _ if style.is_calm => 0.0,
            Some(_) => self.camera.shake + MELTDOWN_SHAKE,
            None => self.camera.shake,
        };
        let phases = SHAKE_RATES * seconds;
        let jolt = vec2(phases.x.sin(), phases.y.cos()) * shake;
        let view = self.view(canvas, between_ticks).translated(jolt);
        let extent = canvas.extent();
        canvas.use_world(view.center(), extent * 0.5, extent.x / view.size().x);

        let is_beaming = frame.find(Kind::Ship).is_none_or(|it| it.appearance.active);
        let shows_rock = is_beaming || !style.is_dark;
        let lighting = self.afterglow.lighting(frame, view, seconds, style.is_calm);
        if lighting.is_dark && !shows_rock {
            // Shadows on the far wall would give the rock away.
            canvas.wash(Ink::hex(0));
        } else {
            draw_sky(canvas, frame, view, seconds, shows_rock);
        }
        let shot = Shot {
            frame,
            view,
            seconds,
            shows_rock,
        };
        shot.draw_lit(canvas, &lighting);
        if let Some(ghost) = style.ghost {
            draw_ghost(canvas, &between(ghost, between_ticks), view);
        }
        for &point in style.predicted_path {
            canvas.add_circle(point + wrap.shift(view.center(), point), 0.05);
        }
        canvas.fill(Ink::WHITE.faded(0.45));
        self.particles
            .draw(canvas, wrap, view, between_ticks, style.is_calm);
        // In the dark a blast's own light is the flash.
        if shake > FLASH_SHAKE && !lighting.is_dark {
            canvas.wash(Ink::WHITE.faded(0.4 * (shake - FLASH_SHAKE)));
        }
        if let Some(game) = style.debug {
            draw_debug(canvas, game, view);
        }
    }

    /// The part of the planet that the canvas shows, unshaken.
    pub fn view(&self, canvas: &Canvas, between_ticks: f32) -> Aabb {
        let pixels_per_metre = (canvas.extent() / self.camera.size(between_ticks)).min_element();
        let half_size = 0.5 * canvas.extent() / pixels_per_metre;
        Aabb::around(self.camera.center(between_ticks), half_size)
    }

    fn ship_step(&self) -> Option<Vec2> {
        let [before, now] = &self.frames;
        let from = before.find(Kind::Ship)?.position;
        step_between(now.scenery.wrap, from, now.find(Kind::Ship)?.position)
    }

    /// The middle of the rod, or a little below the ship, and how to frame it.
    fn subject(&self) -> Option<(Vec2, Framing)> {
        let (ship, to_orb) = ship_and_orb(self.frame())?;
        let point = match to_orb {
            Some(rod) if self.frame().orb == OrbState::Lifted => ship.position + rod * 0.5,
            _ => ship.position + LOOK_DOWN,
        };
        Some((point, Framing::of(self.frame(), point)))
    }
}

/// Only the outlines of the ship and of what it carries.
fn draw_ghost(canvas: &mut Canvas, frame: &Frame, view: Aabb) {
    let Some((ship, to_orb)) = ship_and_orb(frame) else {
        return;
    };
    let at = ship.position + frame.scenery.wrap.shift(view.center(), ship.position);
    let pose = Pose::new(at, ship.angle);
    canvas.add_loop(ship::HULL.map(|corner| pose.to_world(corner)));
    if let Some(rod) = to_orb.filter(|_| frame.orb == OrbState::Lifted) {
        let to_rim = rod - rod.normalize_or_zero() * orb::RADIUS;
        canvas
            .add([at, at + to_rim])
            .add_circle(at + rod, orb::RADIUS);
    }
    if let Some(Cargo { tether, outline }) = Cargo::of(frame) {
        let lap = at - ship.position;
        canvas
            .add(tether.map(|end| end + lap))
            .add_loop(outline.iter().map(|&corner| corner + lap));
    }
    canvas.stroke(0.05, Ink::VIOLET.faded(0.55));
}
