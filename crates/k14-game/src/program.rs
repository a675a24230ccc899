//! Scripts as a level holds them: compiled, and not yet running.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use k14_geom::Vec2;
use rhai::{AST, Engine};

use crate::text::{nearest_word, plain_lines};

const MAX_SCRIPT_BYTES: usize = 256 << 10;
/// The most values in an array, and in all of `this` between calls.
pub(crate) const MAX_VALUES: usize = 1024;

/// A value that a level gives to a script.
///
/// Level fingerprints digest its `Debug` form, so these names are fixed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Parameter {
    Number(f32),
    Flag(bool),
    Text(String),
    Point(Vec2),
}

pub(crate) type Parameters = BTreeMap<String, Parameter>;

/// A function that the game calls, if a script has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    Step,
    HitSurface,
    HitEntity,
}

impl Hook {
    const ALL: [Self; 3] = [Self::Step, Self::HitSurface, Self::HitEntity];

    pub fn name(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::HitSurface => "hit_surface",
            Self::HitEntity => "hit_entity",
        }
    }

    fn arguments(self) -> &'static [&'static str] {
        match self {
            Self::Step => &[],
            Self::HitSurface | Self::HitEntity => &["hit"],
        }
    }
}

/// The language with its limits, and with no functions at all.
pub(crate) fn bare_engine() -> Engine {
    let mut engine = Engine::new_raw();
    // The depths are set because their defaults differ between debug and release builds.
    engine
        .set_max_call_levels(12)
        .set_max_expr_depths(32, 32)
        .set_max_variables(128)
        .set_max_functions(256)
        .set_max_string_size(1024)
        .set_max_array_size(MAX_VALUES)
        .set_max_map_size(256)
        .set_optimization_level(rhai::OptimizationLevel::None);
    // `**` would use the platform's `powf`, whose last bit varies.
    for symbol in ["eval", "**", "**=", "Fn", "curry"] {
        engine.disable_symbol(symbol);
    }
    engine
}

/// rhai looks a function up when it is called, so compiling needs none.
static COMPILER: LazyLock<Engine> = LazyLock::new(bare_engine);

/// Where a script was written, for messages.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    File(Arc<str>),
    /// In the level itself, after this many lines.
    Level {
        lines_before: usize,
    },
}

impl Origin {
    /// Names a line of the script, counted from 1.
    pub fn line(&self, line: usize) -> String {
        match self {
            Self::File(name) => format!("{name}, line {line}"),
            Self::Level { lines_before } => format!("the level, line {}", lines_before + line),
        }
    }
}

pub(crate) struct CompileError {
    pub cause: String,
    pub remedy: String,
}

/// A compiled script. Clones share it.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub ast: Arc<AST>,
    pub source: Arc<str>,
    pub origin: Origin,
    /// The line that each hook starts on, for those that the script has.
    hook_lines: [Option<usize>; Hook::ALL.len()],
    /// A checksum of its text.
    pub fingerprint: u32,
}

impl Program {
    pub fn compile(source: &str, origin: Origin) -> Result<Self, CompileError> {
        if source.len() > MAX_SCRIPT_BYTES {
            return Err(CompileError {
                cause: "the script is larger than 256 KiB".into(),
                remedy: "make it smaller".into(),
            });
        }
        let source = plain_lines(source);
        let ast = COMPILER.compile(&source).map_err(|error| {
            let place = origin.line(error.position().line().unwrap_or(1));
            CompileError {
                cause: format!("{place}: {}", error.err_type()),
                remedy: "mend the script there".into(),
            }
        })?;
        Ok(Self {
            hook_lines: find_hooks(&ast, &source)?,
            ast: Arc::new(ast),
            source: source.as_str().into(),
            origin,
            fingerprint: crc32fast::hash(source.as_bytes()),
        })
    }

    /// A program with no hooks, to stand in for one that has a fault while reading goes on.
    pub fn empty() -> Self {
        Self {
            ast: Arc::default(),
            source: Arc::default(),
            origin: Origin::Level { lines_before: 0 },
            hook_lines: Default::default(),
            fingerprint: 0,
        }
    }

    /// The line that a hook starts on, if the script has it.
    pub fn line_of(&self, hook: Hook) -> Option<usize> {
        self.hook_lines[hook as usize]
    }
}

fn find_hooks(ast: &AST, source: &str) -> Result<[Option<usize>; Hook::ALL.len()], CompileError> {
    let mut lines = [None; Hook::ALL.len()];
    for function in ast.iter_functions() {
        let name = function.name;
        let Some(hook) = Hook::ALL.into_iter().find(|hook| hook.name() == name) else {
            continue;
        };
        if function.params.len() != hook.arguments().len() {
            return Err(CompileError {
                cause: format!("`{name}` takes the wrong number of arguments"),
                remedy: format!("write it as `fn {name}({})`", hook.arguments().join(", ")),
            });
        }
        // rhai does not say where a function is, so its header is looked for in the text.
        let header = format!("fn{name}(");
        let has_header = |line: &str| line.replace(char::is_whitespace, "").contains(&header);
        lines[hook as usize] = Some(1 + source.lines().position(has_header).unwrap_or(0));
    }
    if lines.iter().all(Option::is_none) {
        let first = ast.iter_functions().map(|function| function.name).min();
        return Err(CompileError {
            cause: "the script has no `step`, `hit_surface` or `hit_entity`".into(),
            remedy: nearest_word(first.unwrap_or_default(), Hook::ALL.map(Hook::name)),
        });
    }
    Ok(lines)
}
