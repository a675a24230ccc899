//! Scripts as a level holds them: compiled, and not yet running.

mod metering;
mod outline;
mod parsing;
pub(crate) mod probe;

use std::collections::BTreeMap;
use std::panic::catch_unwind;
use std::sync::Arc;

use k14_geom::Vec2;
use rhai::AST;

use crate::schema::Format;
use crate::text::{nearest_word, plain_lines};
pub(crate) use outline::Outline;
pub(crate) use parsing::{Flaw, parse};

const MAX_SCRIPT_BYTES: usize = 256 << 10;
/// rhai copies and compares names as it runs, so each this many bytes in a script's longest name make
/// all its operations count once more.
const NAME_BYTES_PER_OPERATION: usize = 64;

/// A value that a level gives to a script.
///
/// Level fingerprints digest its `Debug` form, so these names are fixed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Parameter {
    Number(f32),
    Flag(bool),
    Text(String),
    Point(Vec2),
    /// Of any of the others.
    List(Arc<[Parameter]>),
}

impl Parameter {
    /// Those of a list; none for anything else.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }
}

pub(crate) type Parameters = BTreeMap<String, Parameter>;

/// A function that the game calls, if a script has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    Step,
    HitSurface,
    HitEntity,
    Start,
    Hear,
}

impl Hook {
    const ALL: [Self; 5] = [
        Self::Step,
        Self::HitSurface,
        Self::HitEntity,
        Self::Start,
        Self::Hear,
    ];

    /// In an earlier format, a later hook's name is one that a script may use for itself.
    pub fn in_format(format: Format) -> impl Iterator<Item = Self> + Clone {
        Self::ALL
            .into_iter()
            .filter(move |hook| hook.since() <= format)
    }

    fn since(self) -> Format {
        match self {
            Self::Step | Self::HitSurface | Self::HitEntity => Format::ONE,
            Self::Start | Self::Hear => Format::TWO,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::HitSurface => "hit_surface",
            Self::HitEntity => "hit_entity",
            Self::Start => "start",
            Self::Hear => "hear",
        }
    }

    fn arguments(self) -> &'static [&'static str] {
        match self {
            Self::Step | Self::Start => &[],
            Self::Hear => &["message"],
            Self::HitSurface | Self::HitEntity => &["hit"],
        }
    }
}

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

    /// A flaw's cause, after its place if it has one.
    pub fn cause_of(&self, flaw: &Flaw) -> String {
        match flaw.line {
            Some(line) => format!("{}: {}", self.line(line), flaw.cause),
            None => flaw.cause.clone(),
        }
    }
}

/// A compiled script. Clones share it.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// With its [probes](probe).
    pub ast: Arc<AST>,
    /// How much each of its operations counts.
    pub price: u32,
    /// With Unix line ends.
    pub source: Arc<str>,
    pub origin: Origin,
    /// The line that each hook starts on, for those that the script has.
    hook_lines: [Option<usize>; Hook::ALL.len()],
    /// A checksum of its text.
    pub fingerprint: u32,
}

impl Program {
    pub fn compile(source: &str, origin: Origin, format: Format) -> Result<Self, Flaw> {
        if source.len() > MAX_SCRIPT_BYTES {
            return Err(Flaw::new(
                "the script is larger than 256 KiB",
                "make it smaller",
            ));
        }
        let source = plain_lines(source);
        // Release 1 took this with any lone carriage returns still in.
        let fingerprint = crc32fast::hash(source.as_bytes());
        let source = source.replace('\r', "\n");
        let (ast, longest_name) = catch_unwind(|| parse(&source, format)).unwrap_or_else(|_| {
            Err(Flaw::new(
                "the script cannot be understood",
                "write it more simply",
            ))
        })?;
        Ok(Self {
            hook_lines: find_hooks(&ast, &source, format)?,
            ast: Arc::new(metering::metered(&Outline::of(&ast, source.len())?)),
            price: 1 + (longest_name / NAME_BYTES_PER_OPERATION) as u32,
            source: source.into(),
            origin,
            fingerprint,
        })
    }

    /// A program with no hooks, to stand in for one that has a fault while reading goes on.
    pub fn empty() -> Self {
        Self {
            ast: Arc::default(),
            price: 1,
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

fn find_hooks(
    ast: &AST,
    source: &str,
    format: Format,
) -> Result<[Option<usize>; Hook::ALL.len()], Flaw> {
    let mut lines = [None; Hook::ALL.len()];
    for function in ast.iter_functions() {
        let name = function.name;
        let Some(hook) = Hook::in_format(format).find(|hook| hook.name() == name) else {
            continue;
        };
        if function.params.len() != hook.arguments().len() {
            return Err(Flaw::new(
                format!("`{name}` takes the wrong number of arguments"),
                format!("write it as `fn {name}({})`", hook.arguments().join(", ")),
            ));
        }
        // rhai does not say where a function is, so its header is looked for in the text.
        let header = format!("fn{name}(");
        let has_header = |line: &str| line.replace(char::is_whitespace, "").contains(&header);
        lines[hook as usize] = Some(1 + source.lines().position(has_header).unwrap_or(0));
    }
    if lines.iter().all(Option::is_none) {
        let names = ast.iter_functions().map(|function| function.name);
        let first = names.filter(|name| rhai::is_valid_identifier(name)).min();
        let is_written = |hook: &Hook| ast.iter_functions().any(|it| it.name == hook.name());
        let remedy = match Hook::ALL.into_iter().find(is_written) {
            Some(later) => format!(
                "for `{}` to be called, {}",
                later.name(),
                later.since().advice_to_raise()
            ),
            None => nearest_word(
                first.unwrap_or_default(),
                Hook::in_format(format).map(Hook::name),
            ),
        };
        let hooks = Vec::from_iter(Hook::in_format(format).map(|it| format!("`{}`", it.name())));
        let (others, last) = hooks.split_at(hooks.len() - 1);
        let cause = format!(
            "the script has no {} or {}",
            others.join(", "),
            last.concat()
        );
        return Err(Flaw::new(cause, remedy));
    }
    Ok(lines)
}
