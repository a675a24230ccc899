//! Mistakes that show in a script's text, whether or not a flight would come to them.

use std::collections::BTreeSet;

use rhai::{AST, ASTNode, Expr, FnCallExpr, Stmt};

use super::advice::{GIVEN_FIELDS, KEYWORDS, unknown_memory, unknown_variable};
use super::functions::sending::MESSAGE_FIELDS;
use super::literals::{Sort, flaw_in, words_in};
use super::scripted::vocabulary_for;
use crate::level::Level;
use crate::program::{Flaw, Hook, Outline, parse};
use crate::schema::Format;
use crate::text::{did_you_mean, nearest_word};
use crate::tokens::tokens_of;

/// Advice takes time to work out, and more would bury the first.
const MAX_FLAWS: usize = 8;

/// Names that are sure to mean nothing: functions, variables, parameters, ids, sounds and the like. In order
/// of line.
pub(crate) fn proofread(source: &str, parameters: &BTreeSet<&str>, level: &Level) -> Vec<Flaw> {
    let format = level.format();
    let Ok((ast, _)) = parse(source, format) else {
        return Vec::new();
    };
    let Ok(outline) = Outline::of(&ast, source.len()) else {
        return Vec::new();
    };
    // Nothing at the top is run, but for the constants.
    let mut reading = Reading::default();
    ast.clone_functions_only().walk(&mut |path| {
        reading.visit(path);
        true
    });
    let mut flaws = reading.flaws(parameters, &outline, &ast, level);
    flaws.extend(misspelt_hook(source, &outline, format));
    flaws
}

/// A function that nothing calls, and whose name is nearly that of a hook that the script lacks.
fn misspelt_hook(source: &str, outline: &Outline, format: Format) -> Option<Flaw> {
    let missing = Hook::in_format(format)
        .map(Hook::name)
        .filter(|it| outline.named(it).is_empty());
    let tokens = tokens_of(source);
    outline.functions.keys().find_map(|name| {
        let remedy = did_you_mean(&name.to_lowercase(), missing.clone())?;
        let mentions = tokens
            .iter()
            .filter(|it| it.trim_matches('"') == name.as_str())
            .count();
        (mentions == 1).then(|| Flaw::new(format!("nothing ever calls `{name:.40}`"), remedy))
    })
}

/// A name that has to mean something.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Function {
        name: String,
        arguments: usize,
    },
    /// The arguments do not count what it is called on.
    Method {
        name: String,
        arguments: usize,
    },
    Variable(String),
    /// A field of `this`, with no test for its absence.
    Memory(String),
    /// A field of a variable named `hit`.
    HitField(String),
    /// A field of a variable named `message`.
    MessageField(String),
    /// A word in a call of a function with this name and this many arguments.
    Word {
        function: String,
        arguments: usize,
        sort: Sort,
        word: String,
    },
}

#[derive(Default)]
struct Reading {
    /// Each with its line.
    uses: BTreeSet<(Option<usize>, Use)>,
    /// Names that may be given a value: as fields that are assigned to, keys of maps, or texts.
    stored: BTreeSet<String>,
    /// Whether `this` is used in any way but for its fields and the script's own functions.
    takes_this_whole: bool,
    /// Whether a function is called as `f!()`, and so sees its caller's variables.
    shares_variables: bool,
    methods_of_this: BTreeSet<String>,
}

impl Reading {
    fn visit(&mut self, path: &[ASTNode]) {
        let [before @ .., node] = path else { return };
        let mut words = Vec::new();
        let found = match node {
            ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _)) => {
                self.shares_variables |= call.capture_parent_scope;
                let (name, arguments) = name_and_count(call);
                words.extend(words_in(call).into_iter().map(|(sort, word)| Use::Word {
                    function: name.clone(),
                    arguments,
                    sort,
                    word,
                }));
                (!call.is_operator_call()).then_some(Use::Function { name, arguments })
            }
            ASTNode::Expr(Expr::MethodCall(call, _)) => {
                let (name, arguments) = name_and_count(call);
                Some(Use::Method { name, arguments })
            }
            ASTNode::Expr(Expr::Variable(variable, None, _)) if variable.0.is_none() => {
                Some(Use::Variable(variable.1.to_string()))
            }
            ASTNode::Expr(Expr::Dot(pair, ..)) => match (&pair.lhs, first_link(&pair.rhs)) {
                (Expr::Variable(variable, ..), Expr::Property(field, _)) if variable.1 == "hit" => {
                    Some(Use::HitField(field.2.to_string()))
                }
                (Expr::Variable(variable, ..), Expr::Property(field, _))
                    if variable.1 == "message" =>
                {
                    Some(Use::MessageField(field.2.to_string()))
                }
                _ => None,
            },
            ASTNode::Expr(Expr::ThisPtr(_)) => self.visit_this(before),
            ASTNode::Expr(Expr::Map(map, _)) => {
                self.stored
                    .extend(map.0.iter().map(|(key, _)| key.name.to_string()));
                None
            }
            ASTNode::Expr(Expr::StringConstant(text, _)) => {
                self.stored.insert(text.to_string());
                None
            }
            ASTNode::Stmt(Stmt::Assignment(assignment)) if !assignment.0.is_op_assignment() => {
                let mut target = &assignment.1.lhs;
                while let Expr::Dot(pair, ..) | Expr::Index(pair, ..) = target {
                    target = &pair.rhs;
                }
                if let Expr::Property(field, _) = target {
                    self.stored.insert(field.2.to_string());
                }
                None
            }
            _ => None,
        };
        // A script may try a name just to see whether it is there.
        let is_tried = before
            .iter()
            .any(|it| matches!(it, ASTNode::Stmt(Stmt::TryCatch(..))));
        for found in found.into_iter().chain(words).filter(|_| !is_tried) {
            self.uses.insert((node.position().line(), found));
        }
    }

    fn visit_this(&mut self, before: &[ASTNode]) -> Option<Use> {
        let [outer @ .., ASTNode::Expr(Expr::Dot(pair, ..))] = before else {
            self.takes_this_whole = true;
            return None;
        };

        let is_tested = match outer.last() {
            Some(ASTNode::Expr(Expr::Coalesce(..))) => true,
            Some(ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _))) => {
                call.args.iter().any(|it| matches!(it, Expr::Unit(_)))
            }
            _ => false,
        };
        match first_link(&pair.rhs) {
            Expr::Property(field, _) if is_tested => self.stored.insert(field.2.to_string()),
            Expr::Property(field, _) => return Some(Use::Memory(field.2.to_string())),
            Expr::MethodCall(call, _) => self.methods_of_this.insert(call.name.to_string()),
            _ => false,
        };
        None
    }

    fn flaws(
        &self,
        given: &BTreeSet<&str>,
        outline: &Outline,
        ast: &AST,
        level: &Level,
    ) -> Vec<Flaw> {
        let built_in = vocabulary_for(level.format());
        let is_format_2 = level.format() >= Format::TWO;
        let all = built_in.with(ast);
        let parameters = given.iter().copied();
        let is_memory_open = self.takes_this_whole
            || self
                .methods_of_this
                .iter()
                .any(|name| outline.named(name).is_empty());
        let judge = |used: &Use| match used {
            Use::Function { name, .. } | Use::Method { name, .. }
                if KEYWORDS.contains(&name.as_str()) =>
            {
                None
            }
            Use::Function { name, arguments } => {
                (!all.has(name, *arguments)).then(|| all.unknown(name, *arguments))
            }
            Use::Method { name, arguments } => {
                let own = outline.named(name);
                let is_known = built_in.has(name, arguments + 1)
                    || own.iter().any(|it| it.header.params.len() == *arguments)
                    || self.stored.contains(name);
                let counted = arguments + usize::from(own.is_empty());
                (!is_known).then(|| all.unknown(name, counted))
            }
            Use::Variable(name) => {
                let is_known = self.shares_variables
                    || outline.has_constant(name)
                    || !outline.named(name).is_empty();
                (!is_known).then(|| unknown_variable(name, parameters.clone()))
            }
            Use::HitField(name) => {
                let is_known = GIVEN_FIELDS.contains(&name.as_str())
                    || (name == "speed" && is_format_2)
                    || self.stored.contains(name)
                    || built_in.has_field(name)
                    || given.contains(name.as_str());
                (!is_known).then(|| {
                    Flaw::new(
                        format!("`hit` has no `.{name:.40}`"),
                        nearest_word(name, GIVEN_FIELDS),
                    )
                })
            }
            Use::MessageField(name) => {
                let is_known = !(is_format_2 && outline.defines(Hook::Hear.name(), 1))
                    || MESSAGE_FIELDS.contains(&name.as_str())
                    || self.stored.contains(name)
                    || built_in.has_field(name);
                (!is_known).then(|| {
                    Flaw::new(
                        format!("`message` has no `.{name:.40}`"),
                        nearest_word(name, MESSAGE_FIELDS),
                    )
                })
            }
            Use::Word {
                function,
                arguments,
                sort,
                word,
            } => {
                let is_the_games = is_format_2
                    && built_in.has(function, *arguments)
                    && outline.named(function).is_empty();
                is_the_games.then(|| flaw_in(*sort, word, level))?
            }
            Use::Memory(name) => {
                // In a function that is called on something else, `this` is that.
                let is_known = is_memory_open
                    || given.contains(name.as_str())
                    || self.stored.contains(name)
                    || GIVEN_FIELDS.contains(&name.as_str())
                    || built_in.has_field(name);
                let known = parameters
                    .clone()
                    .chain(self.stored.iter().map(String::as_str));
                (!is_known).then(|| unknown_memory(name, known))
            }
        };
        let mut judged = BTreeSet::new();
        let first_uses = self.uses.iter().filter(|(_, used)| judged.insert(used));
        let flaws = first_uses.filter_map(|(line, used)| Some(judge(used)?.on(*line)));
        flaws.take(MAX_FLAWS).collect()
    }
}

/// The `a` of `a.b[c]`.
fn first_link(chain: &Expr) -> &Expr {
    match chain {
        Expr::Dot(rest, ..) | Expr::Index(rest, ..) => &rest.lhs,
        only => only,
    }
}

fn name_and_count(call: &FnCallExpr) -> (String, usize) {
    (call.name.to_string(), call.args.len())
}
