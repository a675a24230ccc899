//! Letting single pairs of bodies, or of colliders, pass through each other.

use super::state::Simulation;
use crate::body::BodyId;
use crate::collider::ColliderId;
use crate::error::Error;

impl Simulation {
    /// Lets two bodies pass through each other, or makes them collide again. Their sensors do not
    /// sense each other meanwhile. The next step ends or begins their touches, and the pair is
    /// forgotten when either is removed.
    ///
    /// To drop a body through a [one-way](crate::ColliderDef::one_way) platform, ignore the two
    /// for a few steps. Once it has started to sink, the platform lets it go on.
    pub fn set_body_pair_ignored(
        &mut self,
        a: BodyId,
        b: BodyId,
        is_ignored: bool,
    ) -> Result<(), Error> {
        self.body(a).and(self.body(b)).ok_or(Error::Stale("body"))?;
        if a == b {
            return Err(Error::SameBody);
        }
        let (scene, bodies) = (&mut self.scene, [a.index(), b.index()]);
        if scene.ignored_bodies.set(&scene.bodies, bodies, is_ignored) {
            let scene = &self.scene;
            let side = self.lesser_side(bodies, bodies.map(|body| scene.proxies_of(body)));
            let colliders: Vec<u32> = scene.colliders_of(bodies[side]).collect();
            for collider in colliders {
                self.refilter(collider);
            }
        }
        Ok(())
    }

    /// Whether [`set_body_pair_ignored`](Self::set_body_pair_ignored) holds for two bodies, in
    /// either order.
    pub fn is_body_pair_ignored(&self, a: BodyId, b: BodyId) -> bool {
        let scene = &self.scene;
        self.body(a).and(self.body(b)).is_some()
            && scene
                .ignored_bodies
                .contains(&scene.bodies, [a.index(), b.index()])
    }

    /// As [`set_body_pair_ignored`](Self::set_body_pair_ignored), for one collider of each body.
    /// The two filters are separate, and either is enough.
    pub fn set_collider_pair_ignored(
        &mut self,
        a: ColliderId,
        b: ColliderId,
        is_ignored: bool,
    ) -> Result<(), Error> {
        let body_of = |id| self.collider(id).map(|collider| collider.body.index());
        let (body_a, body_b) = body_of(a).zip(body_of(b)).ok_or(Error::Stale("collider"))?;
        if body_a == body_b {
            return Err(Error::SameBody);
        }
        let (scene, colliders) = (&mut self.scene, [a.index(), b.index()]);
        if scene
            .ignored_colliders
            .set(&scene.colliders, colliders, is_ignored)
        {
            let proxies = colliders.map(|it| self.scene.colliders[it].proxies.iter());
            let side = self.lesser_side([body_a, body_b], proxies);
            self.refilter(colliders[side]);
        }
        Ok(())
    }

    /// Whether [`set_collider_pair_ignored`](Self::set_collider_pair_ignored) holds for two
    /// colliders, in either order.
    pub fn is_collider_pair_ignored(&self, a: ColliderId, b: ColliderId) -> bool {
        let scene = &self.scene;
        self.collider(a).and(self.collider(b)).is_some()
            && scene
                .ignored_colliders
                .contains(&scene.colliders, [a.index(), b.index()])
    }

    /// Which side of a pair is to look at its neighbours again. Ground would wake all that lies on
    /// it, so it is the dynamic one, or else the one with fewer pieces.
    fn lesser_side(&self, bodies: [u32; 2], [mut a, mut b]: [impl Iterator; 2]) -> usize {
        match bodies.map(|body| self.scene.bodies[body].is_dynamic()) {
            [true, false] => 0,
            [false, true] => 1,
            _ => usize::from(a.any(|_| b.next().is_none())),
        }
    }
}
