//! Behaviours written in rhai. Scripts come from strangers, so they reach nothing but a [`Context`], under budgets.

mod api;
mod engine;
mod maths;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use engine::OPERATIONS_PER_TICK;
use k14_geom::Vec2;
use k14_world::Collision;
use rhai::{AST, Dynamic, EvalAltResult, Map};

use crate::level::{nearest_word, printable};
use crate::state::State;
use crate::{Behaviour, Context, CustomKind, Ticks};

const HOOKS: [(&str, usize); 3] = [("step", 0), ("hit_surface", 1), ("hit_entity", 1)];
const MESSAGES_KEPT: usize = 32;
const MAX_SCRIPT_BYTES: usize = 256 << 10;

/// A line that a script printed, or the reason that one was stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptMessage {
    /// When.
    pub tick: Ticks,
    /// Whether the script failed. Its entity stays, and does nothing more.
    pub is_failure: bool,
    /// The words, free of control characters. A failure's name the file, the line and the entity.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Parameter {
    Number(f32),
    Flag(bool),
    Text(String),
    Point(Vec2),
}

pub(crate) type Parameters = BTreeMap<String, Parameter>;

/// A compiled script.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    ast: Arc<AST>,
    /// Empty for a script written in the level itself, which starts after `lines_before`.
    file: Arc<str>,
    lines_before: usize,
    /// The line that each hook starts on, for those that it has.
    hooks: [Option<usize>; 3],
    pub fingerprint: u32,
}

impl Program {
    /// Fails with a cause and a remedy.
    pub fn compile(
        source: &str,
        file: &str,
        lines_before: usize,
    ) -> Result<Self, (String, String)> {
        if source.len() > MAX_SCRIPT_BYTES {
            return Err((
                "the script is larger than 256 KiB".into(),
                "make it smaller".into(),
            ));
        }
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let program = Self {
            file: file.into(),
            lines_before,
            fingerprint: crc32fast::hash(source.as_bytes()),
            ..Self::default()
        };
        let ast = engine::ENGINE.compile(&source).map_err(|error| {
            (
                format!(
                    "{}: {}",
                    program.place(error.1.line().unwrap_or(1)),
                    error.0
                ),
                "mend the script there".into(),
            )
        })?;
        let mut hooks = [None; 3];
        for function in ast.iter_functions() {
            let Some(hook) = HOOKS.iter().position(|(name, _)| *name == function.name) else {
                continue;
            };
            if function.params.len() != HOOKS[hook].1 {
                let form = format!(
                    "write it as `fn {}({})`",
                    function.name,
                    if hook == 0 { "" } else { "hit" }
                );
                return Err((
                    format!("`{}` takes the wrong number of arguments", function.name),
                    form,
                ));
            }
            let opens_it = |line: &str| {
                line.split_whitespace()
                    .collect::<String>()
                    .contains(&format!("fn{}(", function.name))
            };
            hooks[hook] = Some(1 + source.lines().position(opens_it).unwrap_or(0));
        }
        if hooks == [None; 3] {
            let first = ast
                .iter_functions()
                .map(|function| function.name)
                .min()
                .unwrap_or_default();
            return Err((
                "the script has no `step`, `hit_surface` or `hit_entity`".into(),
                nearest_word(first, HOOKS.map(|(name, _)| name)),
            ));
        }
        Ok(Self {
            ast: Arc::new(ast),
            hooks,
            ..program
        })
    }

    fn place(&self, line: usize) -> String {
        let file = if self.file.is_empty() {
            "the level"
        } else {
            &self.file
        };
        format!("{file}, line {}", line + self.lines_before)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Scripted {
    program: Program,
    /// What the script knows as `this`: its parameters, and whatever it has stored.
    memory: Dynamic,
}

impl Scripted {
    pub fn new(kind: &CustomKind, own: &Parameters) -> Self {
        let value = |parameter: &Parameter| match parameter {
            Parameter::Number(number) => Dynamic::from_float(*number),
            Parameter::Flag(flag) => Dynamic::from_bool(*flag),
            Parameter::Text(text) => text.clone().into(),
            Parameter::Point(point) => Dynamic::from(*point),
        };
        let memory: Map = kind
            .parameters
            .iter()
            .chain(own)
            .map(|(name, parameter)| (name.into(), value(parameter)))
            .collect();
        Self {
            program: kind.program.clone(),
            memory: memory.into(),
        }
    }

    fn run(&mut self, cx: &mut Context<'_>, hook: usize, hit: Option<&Collision>) {
        let Some(line) = self.program.hooks[hook] else {
            return;
        };
        let arguments: Vec<Dynamic> = hit
            .iter()
            .map(|hit| api::describe_collision(cx, hit))
            .collect();
        if let Err(error) = engine::call(
            cx,
            &self.program.ast,
            HOOKS[hook].0,
            &mut self.memory,
            arguments,
        ) {
            (self.program.hooks, self.memory) = ([None; 3], Dynamic::UNIT);
            let text = format!(
                "{} {} stopped: {}",
                cx.state.level.name_of(cx.state.actors[cx.index].kind),
                cx.id().number(),
                self.explain(*error, line)
            );
            cx.state.post(true, &text);
        }
    }

    /// Names the innermost line that is known.
    fn explain(&self, mut error: EvalAltResult, outer_line: usize) -> String {
        let line = error.take_position().line().unwrap_or(outer_line);
        match error {
            EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => self.explain(*inner, line),
            EvalAltResult::ErrorTerminated(why, _) | EvalAltResult::ErrorRuntime(why, _) => {
                format!("{}: {why}", self.program.place(line))
            }
            other => format!("{}: {other}", self.program.place(line)),
        }
    }
}

impl State {
    /// Keeps the latest messages, dropping prints before failures.
    pub fn post(&mut self, is_failure: bool, text: &str) {
        if self.messages.len() == MESSAGES_KEPT {
            self.messages.remove(
                self.messages
                    .iter()
                    .position(|message| !message.is_failure)
                    .unwrap_or(0),
            );
        }
        self.messages.push(ScriptMessage {
            tick: self.tick,
            is_failure,
            text: printable(text),
        });
    }
}

impl Behaviour for Scripted {
    fn step(&mut self, cx: &mut Context<'_>) {
        self.run(cx, 0, None);
    }

    fn hit_surface(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        self.run(cx, 1, Some(hit));
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        self.run(cx, 2, Some(hit));
    }
}
