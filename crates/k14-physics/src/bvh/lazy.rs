//! Putting off the upkeep of the branches until someone needs them.
//!
//! `move_all` changes only the leaves, and pairs can be found from those alone. A caller who asks
//! nothing else never pays for a hierarchy. The first query or edit that does need one brings it up
//! to date in place, even through a shared reference: the tree waits behind a lock, and whoever
//! gets there first mends it and moves it to where all can read it without one.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::tree::Tree;

const IN_ONE_PLACE: &str = "the tree is either ready or stale";

/// A tree whose branches may be stale. It is in exactly one of the two fields.
#[derive(Debug)]
pub(super) struct LazyTree {
    ready: OnceLock<Tree>,
    stale: Mutex<Option<Tree>>,
}

impl LazyTree {
    pub fn new(tree: Tree) -> Self {
        Self {
            ready: tree.into(),
            stale: Mutex::new(None),
        }
    }

    /// The tree, with its branches up to date.
    #[inline]
    pub fn ready(&self) -> &Tree {
        self.ready.get_or_init(|| {
            let mut tree = self.lock().take().expect(IN_ONE_PLACE);
            // On this thread alone. Waiting for rayon, it might be handed another query of this
            // tree, and so wait for itself.
            tree.catch_up(false);
            tree
        })
    }

    #[inline]
    pub fn ready_mut(&mut self) -> &mut Tree {
        if self.ready.get().is_none() {
            self.catch_up();
        }
        self.ready.get_mut().expect(IN_ONE_PLACE)
    }

    #[cold]
    fn catch_up(&mut self) {
        let mut tree = unlocked(&mut self.stale).take().expect(IN_ONE_PLACE);
        tree.catch_up(true);
        self.ready = tree.into();
    }

    /// Lets `read` see the tree as it is, and tells it whether the branches are stale.
    #[inline]
    pub fn peek<T>(&self, read: impl FnOnce(&Tree, bool) -> T) -> T {
        if self.ready.get().is_none()
            && let Some(tree) = &*self.lock()
        {
            return read(tree, true);
        }
        // Another thread may have it in hand.
        read(self.ready.wait(), false)
    }

    /// The tree, for work that leaves the branches alone.
    #[inline]
    pub fn leaves_mut(&mut self) -> &mut Tree {
        let stale = unlocked(&mut self.stale).as_mut();
        self.ready.get_mut().or(stale).expect(IN_ONE_PLACE)
    }

    /// The tree, for work that makes the branches stale.
    pub fn make_stale(&mut self) -> &mut Tree {
        let stale = unlocked(&mut self.stale);
        if let Some(tree) = self.ready.take() {
            *stale = Some(tree);
        }
        stale.as_mut().expect(IN_ONE_PLACE)
    }

    fn lock(&self) -> MutexGuard<'_, Option<Tree>> {
        // Nothing is changed under the lock that a panic could leave half done.
        self.stale.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn unlocked<T>(mutex: &mut Mutex<T>) -> &mut T {
    mutex.get_mut().unwrap_or_else(PoisonError::into_inner)
}

impl Clone for LazyTree {
    fn clone(&self) -> Self {
        let mut copy = Self::new(Tree::new(k14_geom::Wrap::NONE));
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let tree = self.make_stale();
        let is_stale = source.peek(|original, is_stale| {
            tree.copy_from(original);
            is_stale
        });
        if !is_stale {
            self.ready = unlocked(&mut self.stale).take().expect(IN_ONE_PLACE).into();
        }
    }
}
