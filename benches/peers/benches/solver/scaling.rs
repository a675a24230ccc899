//! How a step's time grows with the number of bodies.

use k14_benches::scenes::Scene;
use k14_peers::{best_of, seconds};

use crate::engines::BUILDERS;
use crate::figure::print_figures;

const STEPS: usize = 60;

pub fn report() {
    let mut sizes = [1, 10, 100].map(|copies| Scene::pyramid(31).repeated(copies));
    let times = BUILDERS.map(|build| {
        best_of(2, &mut sizes, |scene| {
            let mut engine = build(scene);
            seconds(|| engine.run(STEPS)) / STEPS as f64
        })
    });
    println!("\nPyramids of 496 boxes: how many times as long a step takes");
    print_figures(
        "from 1 to 10",
        times.each_ref().map(|times| (times[1] / times[0]) as f32),
    );
    print_figures(
        "from 10 to 100",
        times.each_ref().map(|times| (times[2] / times[1]) as f32),
    );
    print_figures(
        "ms a step at 100",
        times.each_ref().map(|times| (times[2] * 1e3) as f32),
    );
}
