//! Saving a world and restoring it.

use k14_benches::scenes::Scene;
use k14_peers::{Report, best_of, seconds};

use crate::engines::{BUILDERS, NAMES};
use crate::figure::print_figures;

pub fn race(report: &mut Report) {
    let scene = Scene::tumbler();
    let mut engines = BUILDERS.map(|build| build(&scene));
    for engine in &mut engines {
        engine.run(150);
    }
    let times = best_of(20, &mut engines, |engine| {
        1e3 * seconds(|| {
            engine.save();
            engine.restore();
        })
    });
    let same = engines.map(|mut engine| {
        let [first, second] = [(); 2].map(|()| {
            engine.restore();
            engine.run(60);
            Vec::from_iter((0..scene.bodies.len()).map(|body| engine.position(body)))
        });
        f32::from(first == second)
    });
    report.row("snapshot", "2001 bodies", &NAMES, &times, same[0] == 1.0);
    print_figures("the same future", same);
}
