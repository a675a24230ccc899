//! Where pairs of nearby pieces are kept, and how they move from one list to another.
//!
//! A pair lasts while its proxies' fat boxes overlap, as an edge in a graph of the proxies. Near
//! touching it has a [`Contact`]; otherwise it is merely [`Apart`]. While neither of its bodies
//! moves it is *parked*, where no step looks.
//!
//! The contacts' order is the order in which they are coloured, and so reaches every result. It
//! follows from the history of calls alone, never from a tree's shape or a thread.

use k14_geom::Vec2;

use super::apart::Apart;
use super::contact::{Contact, Response};
use super::scratch::Scratch;
use super::touches::{FreshTouch, Touches};
use crate::adjacency::{Adjacency, EdgeId};
use crate::clone::clone_by_field;
use crate::scene::{PairKey, PairMap, Scene};

#[derive(Debug, Default)]
pub(crate) struct Contacts {
    /// Those in which a body moves.
    pub list: Vec<Contact>,
    pub apart: Vec<Apart>,
    /// They keep their forces, so an island wakes as it was.
    pub parked: Vec<Contact>,
    pub pairs: Adjacency<Place>,
    pub by_proxies: PairMap<EdgeId>,
    pub touches: Touches,
    /// The bodies that are pressed deep into a static or kinematic one, perhaps more than once.
    pub sunk: Vec<u32>,
    /// Whether a heavy body is bearing down on a light one, or any two are closing hard.
    pub has_blows: bool,
    /// How many in `list` have restitution, and how many are with a one-way platform.
    pub bouncy_count: usize,
    pub one_way_count: usize,
    /// The proxies that reshaped colliders have given up since the last step.
    pub replaced: Vec<u32>,
    pub scratch: Scratch,
}

clone_by_field!(Contacts {
    list, apart, parked, pairs, by_proxies, touches, sunk, has_blows, bouncy_count,
    one_way_count, replaced; scratch
});

/// Which list a pair is in, and its index there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    Contact(u32),
    Apart(u32),
    ParkedContact(u32),
    /// Nothing need be kept for it.
    ParkedApart,
    Removed,
}

impl Contacts {
    /// The contact between two proxies, if they have one and either moves.
    pub fn find(&self, proxies: [u32; 2]) -> Option<&Contact> {
        match self.pairs[self.by_proxies.get(PairKey::new(proxies))?] {
            Place::Contact(index) => Some(&self.list[index as usize]),
            _ => None,
        }
    }

    /// The proxies that one is paired with.
    #[inline]
    pub fn near(&self, proxy: u32) -> impl Iterator<Item = u32> + '_ {
        self.pairs.edges_of(proxy).map(move |pair| {
            let [a, b] = self.pairs.vertices(pair);
            if a == proxy { b } else { a }
        })
    }

    /// The indices of the contacts that can push on a body that moves.
    pub fn solid_on<'a>(&'a self, scene: &'a Scene, body: u32) -> impl Iterator<Item = u32> + 'a {
        let pairs = scene
            .proxies_of(body)
            .flat_map(|it| self.pairs.edges_of(it));
        pairs.filter_map(|pair| match self.pairs[pair] {
            Place::Contact(index) if self.list[index as usize].is_solid() => Some(index),
            _ => None,
        })
    }

    /// A body's contacts, parked or not.
    pub(super) fn all_on<'a>(
        &'a self,
        scene: &'a Scene,
        body: u32,
    ) -> impl Iterator<Item = &'a Contact> {
        let pairs = scene
            .proxies_of(body)
            .flat_map(|it| self.pairs.edges_of(it));
        pairs.filter_map(|pair| match self.pairs[pair] {
            Place::Contact(index) => Some(&self.list[index as usize]),
            Place::ParkedContact(index) => Some(&self.parked[index as usize]),
            Place::Apart(_) | Place::ParkedApart | Place::Removed => None,
        })
    }

    /// Makes pairs of the proxies whose fat boxes have come to overlap, at the end of `apart`.
    pub fn add_new(&mut self, scene: &mut Scene) {
        let mut new_pairs = std::mem::take(&mut self.scratch.new_pairs);
        scene.broadphase.new_pairs(&scene.bodies, |pair| {
            let key = PairKey::new(pair);
            self.by_proxies.prefetch(key);
            new_pairs.push(key);
        });
        new_pairs.retain(|&key| self.by_proxies.get(key).is_none());
        // They came in an order that depends on the trees' shapes.
        new_pairs.sort_unstable();
        for (rank, key) in new_pairs.iter().copied().enumerate() {
            scene.prefetch_ahead(&new_pairs[rank..], |key| key.indices());
            if scene.may_touch(key.indices()) {
                let pair = self.find_or_add(key);
                self.unpark(scene, pair);
            }
        }
        new_pairs.clear();
        self.scratch.new_pairs = new_pairs;
    }

    /// Records a hit that a sweep found. `normal` points from the first proxy to the second. A
    /// rebound is reported even if the colliders touched already. Returns their touch, if it is fresh.
    pub fn record_impact(
        &mut self,
        scene: &Scene,
        proxies: [u32; 2],
        point: Vec2,
        normal: Vec2,
        is_rebound: bool,
    ) -> Option<FreshTouch> {
        let point = scene.wrap().normalize(point);
        if is_rebound {
            self.touches.begin_again(scene, proxies, point, normal);
        }
        let pair = self.find_or_add(PairKey::new(proxies));
        let index = self.make_contact(scene, pair);
        let contact = &mut self.list[index];
        contact.forget_manifold();
        if contact.is_let_through() {
            contact.make_solid();
        }
        if std::mem::replace(&mut contact.is_touching, true) {
            self.touches.fresh(scene, proxies)
        } else {
            self.touches.begin(scene, proxies, point, normal)
        }
    }

    /// Records that a sweep has let a piece into a one-way platform, so that it is not taken for
    /// one that landed there.
    pub fn record_passage(&mut self, scene: &Scene, proxies: [u32; 2]) {
        let pair = self.find_or_add(PairKey::new(proxies));
        let index = self.make_contact(scene, pair);
        let contact = &mut self.list[index];
        contact.forget_manifold();
        if contact.is_let_through() {
            contact.response = Response::Passing;
        }
    }

    /// Parks or unparks the pairs and the joints of the bodies that have stopped or started.
    pub fn follow_bodies(&mut self, scene: &mut Scene) {
        let mut changed = std::mem::take(&mut scene.awake.changed);
        let mut disturbed = std::mem::take(&mut scene.awake.disturbed);
        for body in changed.drain(..) {
            scene.review_joints_of(body, &mut disturbed);
            let is_moving = scene.bodies[body].is_moving();
            for proxy in scene.proxies_of(body) {
                let mut walk = self.pairs.walk(proxy);
                while let Some(pair) = walk.next(&self.pairs) {
                    if !is_moving {
                        self.park_if_still(scene, pair);
                    } else if let Some(contact) = self.unpark(scene, pair)
                        && contact.is_disturbing(scene)
                    {
                        disturbed.push(contact.bodies);
                    }
                }
            }
        }
        scene.awake.changed = changed;
        scene.awake.disturbed = disturbed;
    }

    /// A new pair starts parked.
    #[inline]
    fn find_or_add(&mut self, key: PairKey) -> EdgeId {
        let add = || self.pairs.add(key.indices(), Place::ParkedApart);
        self.by_proxies.get_or_insert_with(key, add)
    }

    pub(super) fn contact_of(&mut self, pair: EdgeId) -> Option<&mut Contact> {
        match self.pairs[pair] {
            Place::Contact(index) => Some(&mut self.list[index as usize]),
            Place::ParkedContact(index) => Some(&mut self.parked[index as usize]),
            Place::Apart(_) | Place::ParkedApart | Place::Removed => None,
        }
    }

    /// Gives a pair a contact in `list`, unless it has one, and returns its index.
    #[inline]
    pub(super) fn make_contact(&mut self, scene: &Scene, pair: EdgeId) -> usize {
        if let Place::Contact(index) = self.pairs[pair] {
            return index as usize;
        }
        let contact = self
            .take_out(pair)
            .unwrap_or_else(|| Contact::new(scene, pair, self.pairs.vertices(pair)));
        self.bouncy_count += usize::from(contact.restitution > 0.0);
        self.one_way_count += usize::from(contact.is_one_way);
        self.pairs[pair] = Place::Contact(self.list.len() as u32);
        self.list.push(contact);
        self.list.len() - 1
    }

    /// Drops a pair's contact, if it has one, and puts it in `apart`.
    #[inline]
    pub(super) fn make_apart(&mut self, scene: &Scene, pair: EdgeId) {
        self.drop_contact(scene, pair);
        let proxies = self.pairs.vertices(pair);
        self.pairs[pair] = Place::Apart(self.apart.len() as u32);
        self.apart
            .push(Apart::new(pair, proxies, scene.bodies_of(proxies)));
    }

    /// Returns its contact, if it has one.
    #[inline]
    pub(super) fn unpark(&mut self, scene: &Scene, pair: EdgeId) -> Option<&Contact> {
        match self.pairs[pair] {
            Place::Contact(_) | Place::ParkedContact(_) => {
                let index = self.make_contact(scene, pair);
                return Some(&self.list[index]);
            }
            Place::ParkedApart => self.make_apart(scene, pair),
            Place::Apart(_) | Place::Removed => {}
        }
        None
    }

    pub(super) fn park_if_still(&mut self, scene: &Scene, pair: EdgeId) {
        let bodies = match self.pairs[pair] {
            Place::Contact(index) => self.list[index as usize].bodies,
            Place::Apart(index) => self.apart[index as usize].bodies,
            Place::ParkedContact(_) | Place::ParkedApart | Place::Removed => return,
        };
        if bodies.iter().any(|&body| scene.bodies[body].is_moving()) {
            return;
        }
        self.pairs[pair] = match self.take_out(pair) {
            Some(contact) => {
                self.parked.push(contact);
                Place::ParkedContact(self.parked.len() as u32 - 1)
            }
            None => Place::ParkedApart,
        };
    }

    #[inline]
    pub(super) fn remove(&mut self, scene: &Scene, pair: EdgeId) {
        self.drop_contact(scene, pair);
        self.pairs[pair] = Place::Removed;
        self.by_proxies
            .remove(PairKey::new(self.pairs.vertices(pair)));
        self.pairs.remove(pair);
    }

    /// Takes a pair out of its list, and ends its touch.
    #[inline]
    fn drop_contact(&mut self, scene: &Scene, pair: EdgeId) {
        if let Some(contact) = self.take_out(pair)
            && contact.is_touching
        {
            self.touches.end(scene, contact.proxies);
        }
    }

    /// Takes a pair out of its list, whose last entry fills the gap. The caller gives it a new
    /// place.
    #[inline(always)]
    fn take_out(&mut self, pair: EdgeId) -> Option<Contact> {
        let place = self.pairs[pair];
        let (taken, filler) = match place {
            Place::Contact(index) => {
                let contact = self.list.swap_remove(index as usize);
                self.bouncy_count -= usize::from(contact.restitution > 0.0);
                self.one_way_count -= usize::from(contact.is_one_way);
                let filler = self.list.get(index as usize);
                (Some(contact), filler.map(|it| it.pair))
            }
            Place::ParkedContact(index) => {
                let contact = self.parked.swap_remove(index as usize);
                let filler = self.parked.get(index as usize);
                (Some(contact), filler.map(|it| it.pair))
            }
            Place::Apart(index) => {
                self.apart.swap_remove(index as usize);
                (None, self.apart.get(index as usize).map(|it| it.pair))
            }
            Place::ParkedApart | Place::Removed => (None, None),
        };
        if let Some(filler) = filler {
            self.pairs[filler] = place;
        }
        taken
    }
}
