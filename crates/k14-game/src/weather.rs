//! Wind in play.

use k14_geom::Vec2;
use k14_world::BodyKind;

use crate::kind::Kind;
use crate::state::State;

impl State {
    /// Pushes all that is free and has its centre in a wind, but for bullets.
    pub fn blow_winds(&mut self) {
        let scenery = self.level.scenery();
        if scenery.winds.is_empty() {
            return;
        }
        for actor in self
            .actors
            .iter()
            .filter(|actor| actor.kind != Kind::Bullet)
        {
            if let Some(body) = self
                .world
                .body(actor.id)
                .filter(|it| it.kind() == BodyKind::Dynamic)
            {
                let force = scenery.wind_at(body.center_of_mass(), self.tick) * body.mass();
                // Even no force would wake it.
                if force != Vec2::ZERO {
                    _ = self.world.apply_force(actor.id, force);
                }
            }
        }
    }
}
