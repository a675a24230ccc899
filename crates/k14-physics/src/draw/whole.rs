//! Finding what is in view, and drawing it from back to front.

use super::drawing::{Drawing, DrawnKind};
use super::joints::draw_joint;
use super::options::DrawOptions;
use super::pen::{Ink, Pen};
use super::pieces::{draw_bounds, draw_piece};
use crate::body::{BodyId, BodyKind};
use crate::error::Error;
use crate::filter::Categories;
use crate::settings::CONTACT_MARGIN;
use crate::simulation::Simulation;

impl Simulation {
    /// The simulation as it now is, in plain lines and points. Drawing never changes its future.
    ///
    /// With a [view](DrawOptions::view), shapes, boxes and contacts are found through the
    /// broadphase, so those out of sight cost nothing. Each joint, and each body if centres of mass
    /// are drawn, is looked at. A collider that is in no category is not drawn, as no query sees it.
    ///
    /// ```
    /// # use k14_physics::{geom::{Aabb, Shape}, *};
    /// # let mut simulation = Simulation::new(Settings::new(Vec2::ZERO))?;
    /// # let body = simulation.add_body(BodyDef::new(BodyKind::Dynamic, Vec2::ZERO))?;
    /// # simulation.add_collider(body, ColliderDef::new(Shape::rect(Vec2::ONE)?))?;
    /// # let stroke = |_: Vec2, _: Vec2, _: &str| {};
    /// let screen = Aabb::around(Vec2::ZERO, vec2(16.0, 9.0));
    /// let drawing = simulation.draw(DrawOptions::new().contacts(true).view(screen))?;
    /// for line in &drawing.lines {
    ///     let colour = match line.kind {
    ///         DrawnKind::Awake => "white",
    ///         DrawnKind::Normal => "red",
    ///         _ => "grey",
    ///     };
    ///     stroke(line.from, line.to, colour);
    /// }
    /// # assert_eq!(drawing.lines.len(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw(&self, options: DrawOptions) -> Result<Drawing, Error> {
        let mut drawing = Drawing::default();
        self.draw_into(&mut drawing, options)?;
        Ok(drawing)
    }

    /// The same in place of an earlier drawing, whose memory it uses again.
    pub fn draw_into(&self, drawing: &mut Drawing, options: DrawOptions) -> Result<(), Error> {
        options.check()?;
        let scene = self.scene();
        let mut pen = Pen::new(drawing, &options, self.wrap());
        let proxies = self.proxies_in_view(&pen);
        if options.bounds {
            for &proxy in &proxies {
                draw_bounds(&mut pen, scene, proxy);
            }
        }
        if options.shapes {
            for &proxy in &proxies {
                draw_piece(&mut pen, scene, proxy);
            }
        }
        if options.joints {
            for (_, joint) in self.joints() {
                draw_joint(&mut pen, scene, joint);
            }
        }
        if options.centers_of_mass {
            let kind = DrawnKind::CenterOfMass;
            for (body, state) in self.bodies().filter(|(_, it)| it.is_dynamic()) {
                pen.point(Ink { kind, body }, state.center_of_mass());
            }
        }
        if options.contacts {
            self.draw_contacts(&mut pen, &proxies);
        }
        Ok(())
    }

    /// In order of index, so that no tree's shape matters.
    fn proxies_in_view(&self, pen: &Pen<'_>) -> Vec<u32> {
        let scene = self.scene();
        let mut proxies = Vec::new();
        if let Some(view) = pen.view {
            // A marker may reach in from a piece that is just outside.
            let region = view.inflated(pen.marker_size + CONTACT_MARGIN);
            for tree in scene.broadphase.trees() {
                tree.query(region, Categories::ALL, |met| proxies.push(met.tag));
            }
        } else {
            for (_, collider) in scene.colliders.iter() {
                if collider.categories() != Categories::NONE {
                    proxies.extend(&collider.proxies);
                }
            }
        }
        proxies.sort_unstable();
        proxies.dedup();
        proxies
    }

    /// Every solid contact has a dynamic body, so the ground, which may have thousands of pieces,
    /// is never asked.
    fn draw_contacts(&self, pen: &mut Pen<'_>, proxies: &[u32]) {
        let scene = self.scene();
        let mut bodies: Vec<BodyId> = proxies
            .iter()
            .map(|&proxy| scene.collider_of(proxy).body())
            .filter(|body| scene.bodies[body.index()].kind() == BodyKind::Dynamic)
            .collect();
        bodies.sort_unstable();
        bodies.dedup();
        for (rank, &body) in bodies.iter().enumerate() {
            let ink = Ink {
                kind: DrawnKind::Contact,
                body,
            };
            for contact in self.contacts_of(body) {
                let other = contact.parties[1].body;
                if contact.is_sensor || bodies[..rank].binary_search(&other).is_ok() {
                    continue;
                }
                for point in contact.points().iter().map(|it| it.point) {
                    let tip = point - contact.normal * pen.marker_size;
                    pen.point(ink, point);
                    pen.line(ink.of_kind(DrawnKind::Normal), point, tip);
                }
            }
        }
    }
}
