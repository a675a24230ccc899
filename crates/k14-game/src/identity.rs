//! What a planet plays like, however it is written. Records and ghosts are filed under this, so a
//! stored level's must never change: whatever a later format adds is digested only where it is used.

use crate::fingerprint::{add_blueprint, add_timing_and_numbers, code_of, of_ring};
use crate::level::{CustomKind, Level, Placement, script_for};
use crate::program::{Parameter, Parameters};
use crate::random::{digest, float_bits, vector_bits};
use crate::tokens::tokens_of;

impl Level {
    /// A digest of all that affects play. The level's name, colours and prompts do not change it, and
    /// nor do comments, layout, the spelling of numbers, defaults that are written out, or the corner
    /// that an outline starts from. The same goes for its scripts.
    pub fn identity(&self) -> u64 {
        *self.known_identity().get_or_init(|| {
            let planet = self.planet();
            let mut words = Vec::new();
            // Rocks may be listed in any order, as kinds may.
            add_set(
                &mut words,
                planet.rocks().iter().map(|it| of_ring(it.points())),
            );
            add_set(&mut words, self.kinds().iter().map(of_kind));
            words.extend(
                planet
                    .ground()
                    .points()
                    .iter()
                    .copied()
                    .flat_map(vector_bits),
            );
            words.extend([self.gravity(), self.fuel(), planet.bounds().max.y].map(float_bits));
            for placement in self.entities() {
                self.add_entity(&mut words, placement);
            }
            add_blueprint(&mut words, self);
            digest(words)
        })
    }

    fn add_entity(&self, words: &mut Vec<u32>, placement: &Placement) {
        let script = script_for(self.kinds(), placement.kind);
        match script {
            Some(kind) => {
                add_text(words, &kind.name);
                let differs = |(name, value): &(&String, &Parameter)| {
                    kind.parameters.get(*name) != Some(value)
                };
                add_parameters(words, placement.parameters.iter().filter(differs));
            }
            None => words.push(code_of(placement.kind)),
        }
        let pose = placement.pose;
        add_set(
            words,
            placement.outline.iter().map(|it| of_ring(it.points())),
        );
        words.extend(
            [pose.position, pose.rotation.x_axis(), placement.slide]
                .into_iter()
                .flat_map(vector_bits),
        );
        add_text(words, &placement.link);
        add_timing_and_numbers(words, placement);
    }
}

fn of_kind(kind: &CustomKind) -> u64 {
    let mut words = kind.body_words.clone();
    add_text(&mut words, &kind.name);
    add_set(&mut words, [of_ring(&kind.outline)].into_iter());
    add_parameters(&mut words, Parameters::iter(&kind.parameters));
    for token in tokens_of(&kind.program.source) {
        add_text(&mut words, &token);
    }
    digest(words)
}

fn add_set(words: &mut Vec<u32>, members: impl Iterator<Item = u64>) {
    let sum = members.fold(0, u64::wrapping_add);
    words.extend([sum as u32, (sum >> 32) as u32]);
}

fn add_text(words: &mut Vec<u32>, text: &str) {
    words.push(text.len() as u32);
    words.extend(text.bytes().map(u32::from));
}

fn add_parameters<'a>(
    words: &mut Vec<u32>,
    parameters: impl Iterator<Item = (&'a String, &'a Parameter)>,
) {
    for (name, value) in parameters {
        add_text(words, &format!("{name}={value:?}"));
    }
}
