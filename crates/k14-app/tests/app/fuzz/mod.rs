//! Seeded mutations of good files. Each must be refused for a stated cause, or must work.
//! `.ci/endure` runs these for much longer.

mod harness;
mod input_scripts;
mod levels;
mod mutate;
mod packs;
mod plays;
mod replays;
mod saves;
mod tiled_maps;
