//! What a script defines: its functions, its closures and the constants at its top.

use std::collections::BTreeMap;
use std::sync::Arc;

use rhai::{AST, ASTFlags, ASTNode, Expr, ImmutableString, Module, ScriptFuncDef, Stmt};

use super::parsing::Flaw;

/// rhai's walk goes through a `switch` case once for each value that leads to it, so nested ones
/// multiply. This many steps for each byte of the script allow a hundredfold.
const STEPS_PER_BYTE: usize = 32;
/// Each may be made of the one before, and dropping such a chain takes stack.
const MAX_CONSTANTS: usize = 128;
/// A constant is worked out wherever it is read, so it may call only what gives one answer.
const STEADY_FUNCTIONS: [&str; 15] = [
    "vec",
    "direction",
    "dot",
    "sin",
    "cos",
    "turn",
    "sqrt",
    "floor",
    "round",
    "clamp",
    "to_int",
    "to_float",
    "abs",
    "min",
    "max",
];

/// A function or a closure.
pub(crate) struct Function {
    pub header: Arc<ScriptFuncDef>,
    pub statements: Vec<Stmt>,
}

pub(crate) struct Outline {
    /// By name, each in order of its number of parameters. A closure's name is a hash that varies
    /// from run to run.
    pub functions: BTreeMap<ImmutableString, Vec<Function>>,
    /// Those that functions can read, in the order written.
    pub constants: Vec<(ImmutableString, Expr)>,
}

impl Outline {
    /// `bytes` is the length of the script.
    pub fn of(ast: &AST, bytes: usize) -> Result<Self, Flaw> {
        let mut steps_left = STEPS_PER_BYTE * bytes;
        let mut functions = BTreeMap::<_, Vec<_>>::new();
        for header in ast.iter_fn_def() {
            let statements = statements_of(header, &mut steps_left)?;
            let namesakes = functions.entry(header.name.clone()).or_default();
            namesakes.push(Function {
                header: header.clone(),
                statements,
            });
            namesakes.sort_by_key(|it| (it.header.params.len(), it.header.this_type.clone()));
        }
        let mut outline = Self {
            functions,
            constants: Vec::new(),
        };
        for statement in ast.statements() {
            if let Stmt::Var(definition, flags, _) = statement
                && flags.contains(ASTFlags::CONSTANT)
                && outline.constants.len() < MAX_CONSTANTS
                && outline.is_steady(&definition.1)
            {
                let (name, value, _) = &**definition;
                outline.constants.push((name.name.clone(), value.clone()));
            }
        }
        Ok(outline)
    }

    /// Whether a call with this many arguments is sure to be to one of the script's own functions.
    pub fn defines(&self, name: &str, arguments: usize) -> bool {
        self.named(name)
            .iter()
            .any(|it| it.header.params.len() == arguments && it.header.this_type.is_none())
    }

    pub fn has_constant(&self, name: &str) -> bool {
        self.constants.iter().any(|(known, _)| known == name)
    }

    pub fn named(&self, name: &str) -> &[Function] {
        self.functions.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether it has the same value whenever it is worked out.
    fn is_steady(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Variable(variable, ..) => self.has_constant(&variable.1),
            Expr::FnCall(call, _) => {
                let is_maths = STEADY_FUNCTIONS.contains(&call.name.as_str())
                    && !self.defines(&call.name, call.args.len());
                (is_maths || call.is_operator_call())
                    && call.args.iter().all(|it| self.is_steady(it))
            }
            Expr::Array(items, _) | Expr::InterpolatedString(items, _) => {
                items.iter().all(|it| self.is_steady(it))
            }
            Expr::Map(map, _) => map.0.iter().all(|(_, it)| self.is_steady(it)),
            Expr::Dot(pair, ..) | Expr::Index(pair, ..) => {
                self.is_steady(&pair.lhs) && self.is_steady(&pair.rhs)
            }
            Expr::Property(..) => true,
            // A closure.
            Expr::DynamicConstant(..) => false,
            other => other.is_constant(),
        }
    }
}

/// rhai shows a function's statements only to a walk of a whole tree.
fn statements_of(function: &Arc<ScriptFuncDef>, steps_left: &mut usize) -> Result<Vec<Stmt>, Flaw> {
    let mut alone = Module::new();
    alone.set_script_fn(function.clone());
    let mut statements = Vec::new();
    let is_whole = AST::new([], alone).walk(&mut |path| {
        if let [ASTNode::Stmt(statement)] = path {
            statements.push((*statement).clone());
        }
        *steps_left = steps_left.saturating_sub(1);
        *steps_left > 0
    });
    is_whole.then_some(statements).ok_or_else(|| {
        Flaw::new(
            "too many `switch`es with several values to a case are inside one another",
            "move the inner ones into functions",
        )
    })
}
