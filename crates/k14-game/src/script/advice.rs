//! What to tell an author about a script that failed, in the manual's terms and not rhai's.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{AST, Dynamic, Engine, EvalAltResult};

use super::call::{Miss, innermost_line};
use crate::program::Flaw;
use crate::program::probe::Source;
use crate::schema::Format;
use crate::text::{did_you_mean, nearest_word};

pub(super) const MAX_CALL_LEVELS: usize = 12;
pub(super) const MAX_VARIABLES: usize = 128;

/// The fields of vectors, and of the maps that the game gives to scripts.
const VECTOR_FIELDS: [&str; 5] = ["x", "y", "length", "heading", "unit"];
pub(super) const GIVEN_FIELDS: [&str; 10] = [
    "entity", "kind", "category", "fired_by", "point", "normal", "solid", "hit", "offset",
    "distance",
];
/// Functions that rhai's parser knows, and its engine does not list.
pub(super) const KEYWORDS: [&str; 4] = ["call", "type_of", "is_def_fn", "is_def_var"];

/// Functions by name, each with the numbers of arguments that it can take.
#[derive(Clone)]
pub(super) struct Vocabulary {
    counts: BTreeMap<String, BTreeSet<usize>>,
    /// The format that brought each that its own format lacks, by name and number of arguments.
    later: BTreeMap<(String, usize), Format>,
}

impl Vocabulary {
    pub fn of(engine: &Engine) -> Self {
        let name_and_count =
            |it: rhai::FuncInfo| Some((it.metadata.name.to_string(), it.metadata.num_params));
        let mut all = Self {
            counts: BTreeMap::new(),
            later: BTreeMap::new(),
        };
        for (name, count) in engine.collect_fn_metadata(None, name_and_count, true) {
            all.add(&name, count);
        }
        all
    }

    /// Notes the functions that a later format adds, to say so to a script that calls one.
    pub fn note_later(&mut self, format: Format, other: &Self) {
        for (name, counts) in &other.counts {
            for &count in counts {
                if !self.has(name, count) {
                    self.later.entry((name.clone(), count)).or_insert(format);
                }
            }
        }
    }

    /// With a script's own functions too.
    pub fn with(&self, ast: &AST) -> Self {
        let mut all = self.clone();
        for function in ast.iter_functions() {
            all.add(function.name, function.params.len());
        }
        all
    }

    fn add(&mut self, name: &str, count: usize) {
        self.counts.entry(name.into()).or_default().insert(count);
    }

    /// Whether some type has this field.
    pub fn has_field(&self, name: &str) -> bool {
        self.has(&format!("get${name}"), 1)
    }

    pub fn has(&self, name: &str, arguments: usize) -> bool {
        self.counts
            .get(name)
            .is_some_and(|counts| counts.contains(&arguments))
    }

    /// For a call that it has no function for.
    pub fn unknown(&self, name: &str, arguments: usize) -> Flaw {
        if let Some(format) = self.later.get(&(name.into(), arguments)) {
            let cause = match self.counts.contains_key(name) {
                true => format!("this format has no `{name}` that takes that many arguments"),
                false => format!("there is no function `{name}` in this format"),
            };
            return Flaw::new(cause, format.advice_to_raise());
        }
        let Some(counts) = self.counts.get(name) else {
            let names = self.counts.keys().map(String::as_str);
            let remedy = did_you_mean(name, names.filter(|it| rhai::is_valid_identifier(it)));
            return Flaw::new(
                format!("there is no function `{name:.40}`"),
                remedy.unwrap_or("define it with `fn`, or see the manual's list".into()),
            );
        };
        let counts = Vec::from_iter(counts.iter().map(usize::to_string)).join(" or ");
        let noun = if arguments == 1 {
            "argument"
        } else {
            "arguments"
        };
        Flaw::new(
            format!("`{name:.40}` is given {arguments} {noun}"),
            format!("give it {counts}"),
        )
    }
}

/// For `this.name`, which is neither a parameter nor was ever stored.
pub(super) fn unknown_memory<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Flaw {
    // A level's parameters are put in lower case.
    let remedy = did_you_mean(&name.to_lowercase(), known.filter(|known| *known != name));
    Flaw::new(
        format!("there is no `{name:.40}` in `this`"),
        remedy.unwrap_or_else(|| {
            format!("add it to the kind's `parameters`, or give it a first value: `this.{name:.40} ?? 0`")
        }),
    )
}

pub(super) fn unknown_variable<'a>(
    name: &str,
    mut parameters: impl Iterator<Item = &'a str>,
) -> Flaw {
    let remedy = if parameters.any(|known| known == name) {
        format!("a parameter is read as `this.{name:.40}`")
    } else {
        "a function or a closure sees only its own `let`s and arguments, and `const`s at the top \
         that are made of plain values and maths; keep anything else in `this`"
            .into()
    };
    Flaw::new(format!("there is no variable `{name:.40}` here"), remedy)
}

pub(super) fn unbound_this(function: Option<&str>) -> Flaw {
    match function.filter(|name| rhai::is_valid_identifier(name)) {
        Some(name) => Flaw::new(
            format!("`{name:.40}` uses `this`, but was called without it"),
            format!("call it as `this.{name:.40}(...)`"),
        ),
        None => Flaw::new(
            "a closure cannot see the entity's `this`",
            "use a `for` loop, or pass the value in as an argument",
        ),
    }
}

pub(super) fn unfound(miss: Miss) -> Flaw {
    match miss {
        Miss::Gone => Flaw::new(
            "`find` gives `()` for a thing that has gone",
            "test `alive(find(id))` first",
        ),
        Miss::FixedRock => Flaw::new(
            "`find` gives `()` for rock that is fixed",
            "to move it, make it `loose` or give it a `path` or a `spin`",
        ),
        Miss::Joint => Flaw::new(
            "`find` gives `()` for a joint",
            "give its id straight to `drive`, `travel` or `snap`",
        ),
    }
}

/// What is known of a call that has just failed.
pub(super) struct Postmortem<'a> {
    pub vocabulary: Vocabulary,
    /// The names in `this`.
    pub memory: Vec<&'a str>,
    /// What last gave `()`.
    pub last_nothing: Option<Source>,
    pub last_miss: Option<Miss>,
    pub is_ship_dead: bool,
}

impl Postmortem<'_> {
    pub fn explain(&self, error: &EvalAltResult) -> Flaw {
        self.explain_within(error, None).on(innermost_line(error))
    }

    fn explain_within(&self, error: &EvalAltResult, function: Option<&str>) -> Flaw {
        use EvalAltResult::*;
        match error {
            ErrorInFunctionCall(name, _, inner, _) => self.explain_within(inner, Some(name)),
            ErrorFunctionNotFound(signature, _) => self.explain_call(signature),
            ErrorVariableNotFound(name, _) => unknown_variable(name, self.memory.iter().copied()),
            ErrorUnboundThis(_) => unbound_this(function),
            ErrorMismatchDataType(wanted, found, _) | ErrorMismatchOutputType(wanted, found, _) => {
                let cause = format!("{} is needed here, not {}", noun(wanted), noun(found));
                let remedy = match wanted.as_str() {
                    "bool" => "compare it with something, as in `x != 0`",
                    "vec" => "write a point as `vec(x, y)` or `[x, y]`",
                    "i64" if found == "f32" => "round it with `to_int(x)`",
                    _ => "see what is given there",
                };
                self.blame([found.as_str()], cause, remedy)
            }
            ErrorDotExpr(words, _) => self.explain_field(words),
            ErrorIndexingType(types, _) => {
                let found = types.split(" [").next().unwrap_or_default();
                let cause = format!("{} has no parts to pick with `[]`", noun(found));
                self.blame([found], cause, "use `[]` on a list, a map or a text")
            }
            ErrorFor(_) => Flaw::new(
                "`for` needs a list or a range",
                "to count, write `for i in 0..count`",
            ),
            ErrorArrayBounds(length, index, _) | ErrorStringBounds(length, index, _) => Flaw::new(
                format!("there is no `[{index}]` in something {length} long"),
                "the first is `[0]`, and `.is_empty()` tells if there is none",
            ),
            ErrorArithmetic(words, _) if words.contains("by zero") => {
                Flaw::new(words, "test for 0 first, or divide decimals")
            }
            ErrorArithmetic(words, _) => Flaw::new(words, "use decimals for very large numbers"),
            ErrorAssignmentToConstant(..) | ErrorNonPureMethodCallOnConstant(..) => {
                Flaw::new("a `const` cannot be changed", "make it with `let`")
            }
            ErrorStackOverflow(_) => Flaw::new(
                format!("functions call each other more than {MAX_CALL_LEVELS} deep"),
                "look for one that calls itself",
            ),
            ErrorTooManyVariables(_) => Flaw::new(
                format!("a function has more than {MAX_VARIABLES} variables"),
                "split it up",
            ),
            ErrorRuntime(thrown, _) => explain_thrown(thrown),
            other => {
                let words = other.to_string();
                let words = words.split(" (line ").next().unwrap_or_default();
                Flaw::new(words, "mend the script there")
            }
        }
    }

    /// rhai gives only a signature, such as `* ((), i64)`.
    fn explain_call(&self, signature: &str) -> Flaw {
        let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
        let types = types.strip_suffix(')').unwrap_or(types);
        let types = Vec::from_iter(types.split_terminator(", "));
        let given = Vec::from_iter(types.iter().map(|name| noun(name))).join(" and ");
        let is_operator = !name.starts_with(|c: char| c.is_alphabetic() || c == '_');
        if name.starts_with("anon$") {
            return Flaw::new(
                "a closure is given the wrong number of arguments",
                "change the names between its `|`s",
            );
        } else if !is_operator && !self.vocabulary.has(name, types.len()) {
            return self.vocabulary.unknown(name, types.len());
        }
        let remedy = if !is_operator
            && types.first().is_some_and(|it| noun(it) == "a text")
            && ["len", "contains", "index_of", "is_empty"].contains(&name)
        {
            "a text can only be joined with `+`, compared with `==`, and picked from with `[]`"
        } else if !is_operator && types.contains(&"f32") {
            "see what it takes in the manual; `to_int(x)` makes a whole number, and `vec(x, y)` a vector"
        } else if is_operator && types.contains(&"vec") {
            "use its `.x`, `.y` or `.length`, or make a vector with `vec(x, y)`"
        } else {
            "see what it takes in the manual"
        };
        self.blame(
            types,
            format!("`{name}` cannot be used with {given}"),
            remedy,
        )
    }

    /// rhai gives only a sentence, with the field and then the type in quotes.
    fn explain_field(&self, words: &str) -> Flaw {
        let mut quoted = words.split('\'').skip(1).step_by(2);
        let [field, found] = [(); 2].map(|()| quoted.next().unwrap_or_default());
        let remedy = match found {
            "vec" if VECTOR_FIELDS.contains(&field) => {
                return Flaw::new(
                    format!("a vector's `{field}` cannot be set"),
                    "make a new vector with `vec(x, y)`",
                );
            }
            "vec" => nearest_word(field, VECTOR_FIELDS),
            "entity" => "ask with `position(entity)`, `velocity(entity)` or `kind(entity)`".into(),
            _ => "only maps and vectors have fields".into(),
        };
        self.blame(
            [found],
            format!("{} has no `.{field:.40}`", noun(found)),
            &remedy,
        )
    }

    /// If one of the types is `()`, what gave that is more to the point than what could not use it.
    fn blame<'t>(
        &self,
        types: impl IntoIterator<Item = &'t str>,
        cause: String,
        remedy: &str,
    ) -> Flaw {
        if !types.into_iter().any(|name| name == "()") {
            return Flaw::new(cause, remedy);
        }
        let test_it = "test for that first with `== ()`, or give it a stand-in with `??`";
        let why = match &self.last_nothing {
            Some(Source::Memory(name)) if !self.memory.contains(&name.as_str()) => {
                unknown_memory(name, self.memory.iter().copied())
            }
            Some(Source::Memory(name)) => {
                Flaw::new(format!("a part of `this.{name:.40}` is `()`"), test_it)
            }
            Some(Source::Field(name)) => {
                let others = GIVEN_FIELDS
                    .into_iter()
                    .filter(|_| !GIVEN_FIELDS.contains(&name.as_str()));
                let remedy = did_you_mean(name, others).unwrap_or(test_it.into());
                Flaw::new(format!("`.{name:.40}` gave `()`"), remedy)
            }
            Some(Source::Call(name)) if name == "ship" && self.is_ship_dead => Flaw::new(
                "`ship()` gives `()` while the ship is dead",
                "test `alive(ship())` first",
            ),

            Some(Source::Call(name))
                if matches!(name.as_str(), "position" | "velocity" | "offset_to") =>
            {
                Flaw::new(
                    format!("`{name}` gives `()` for an entity that is dead"),
                    "test `alive(entity)` first",
                )
            }
            Some(Source::Call(name)) => match self.last_miss.filter(|_| name == "find") {
                Some(miss) => unfound(miss),
                None => Flaw::new(format!("`{name:.40}` gave `()`"), test_it),
            },
            None => return Flaw::new(cause, test_it),
        };
        Flaw::new(format!("{}, and {cause}", why.cause), why.remedy)
    }
}

/// The script's own `throw`, or a refusal by one of the game's functions, which may end in a remedy.
fn explain_thrown(thrown: &Dynamic) -> Flaw {
    let words = thrown.to_string();
    match words.split_once("; ") {
        Some((cause, remedy)) => Flaw::new(cause, remedy),
        None if words.is_empty() => Flaw::new("it reached a `throw`", "mend the script there"),
        None => Flaw::new(words, "mend the script there"),
    }
}

/// From any of the names that rhai has for a type.
fn noun(type_name: &str) -> &'static str {
    let has = |part| type_name.contains(part);
    match type_name {
        "()" => "`()`",
        "number" => "a number",
        "i64" => "a whole number",
        "f32" => "a decimal",
        "bool" => "true or false",
        "char" => "a letter",
        "array" => "a list",
        "map" => "a map",
        "Fn" => "a function",
        "colour" => "a colour",
        _ if type_name == "joint" || has("JointHandle") => "a joint",
        _ if has("tring") => "a text",
        _ if type_name == "vec" || has("Vec2") => "a vector",
        _ if has("ntity") => "an entity",
        _ if has("ange") => "a range",
        _ if has("BTreeMap") => "a map",
        _ if has("Vec<") => "a list",
        _ => "something else",
    }
}
