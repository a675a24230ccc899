use k14_world::Collision;

use crate::Context;

/// What an entity does. The built-in kinds are written against this and [`Context`] alone, and so are scripts.
///
/// It must be `Clone`, and keep all its state in itself, so that a cloned game has the same future.
pub trait Behaviour: CloneBehaviour + std::fmt::Debug + Send + Sync {
    /// Called every tick before the physics, in order of id.
    fn step(&mut self, _cx: &mut Context<'_>) {}

    /// Called when it begins to touch the ground or a floating rock.
    fn hit_surface(&mut self, _cx: &mut Context<'_>, _hit: &Collision) {}

    /// Called when it begins to touch another entity, which hears too.
    fn hit_entity(&mut self, _cx: &mut Context<'_>, _hit: &Collision) {}
}

/// Cloning a boxed [`Behaviour`]. Every behaviour that is `Clone` has it.
pub trait CloneBehaviour {
    /// A boxed clone.
    fn clone_boxed(&self) -> Box<dyn Behaviour>;
}

impl<T: Behaviour + Clone + 'static> CloneBehaviour for T {
    fn clone_boxed(&self) -> Box<dyn Behaviour> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Behaviour> {
    fn clone(&self) -> Self {
        (**self).clone_boxed()
    }
}
