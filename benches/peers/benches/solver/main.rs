//! k14's solver beside Box2D and rapier2d: speed, with each engine's quality under it.
//!
//! After `--`, whole names pick just those rows, as in `-- level level_dig`. Other words narrow the
//! choice, as in `-- gun` or `-- sleeping 22000`.
//!
//! | Variable | Effect |
//! |---|---|
//! | `K14_BENCH_SCALE`, `K14_BENCH_SEED` | Vary the rows from `sleeping` on |
//! | `K14_BENCH_ROUNDS` | How many times each engine plays a row |
//! | `K14_BENCH_ONLY=k14` | Plays k14 alone and unjudged, for profiling |
//! | `K14_BENCH_STEPS=1` | Lists each engine's slowest steps, counting from 0 |

mod accuracy;
mod engines;
mod figure;
mod joint_judges;
mod judges;
mod moment;
mod options;
mod race;
mod random;
mod rows;
mod scaling;
mod snapshot;

use std::process::ExitCode;

use k14_peers::{Report, on_threads};
use options::{Options, Selection};

/// A comparison that is not a scene timed step by step.
struct Study {
    name: &'static str,
    run: fn(&mut Report),
}

const STUDIES: [Study; 4] = [
    Study {
        name: "snapshot",
        run: snapshot::race,
    },
    Study {
        name: "scaling",
        run: |_| scaling::report(),
    },
    Study {
        name: "accuracy",
        run: |_| accuracy::report(),
    },
    Study {
        name: "random",
        run: |_| random::report(),
    },
];

fn main() -> ExitCode {
    let options = match Options::from_env() {
        Ok(options) => options,
        Err(message) => {
            eprintln!("{message}");
            return ExitCode::FAILURE;
        }
    };
    let mut rows = rows::all(options.variety);
    let selection = Selection::from_args(|word| {
        rows.iter().any(|row| row.name == word) || STUDIES.iter().any(|study| study.name == word)
    });
    rows.retain(|row| selection.has(row.name, &row.data));
    let mut report = Report::new("ms a step");
    for row in &rows {
        race::race(&mut report, row, &options);
    }
    for study in STUDIES {
        if !options.is_alone && selection.has(study.name, "") {
            on_threads(1, || (study.run)(&mut report));
        }
    }
    report.finish()
}
