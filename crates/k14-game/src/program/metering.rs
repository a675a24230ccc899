//! Putting [probes](super::probe) into a script's tree, wherever a value is copied or made.

use std::collections::BTreeMap;
use std::sync::Arc;

use rhai::{
    AST, ASTFlags, BinaryExpr, Dynamic, Expr, FnCallExpr, FnPtr, ImmutableString, Module, Position,
    ScriptFuncDef, Stmt, StmtBlock,
};

use super::outline::{Function, Outline};
use super::probe::{Body, Place, Probe, Role, Source};

// Tolls are in operations, as the budget is.
const CALL_TOLL: u32 = 5;
const FIELD_TOLL: u32 = 4;
const CATCH_TOLL: u32 = 100;
/// rhai looks a built-in function up once for each subset of this many of its arguments.
const MOST_ARGUMENTS_TRIED: usize = 16;

/// Built-in functions that take no longer on a large list than on a small one.
const QUICK: [&str; 4] = ["len", "is_empty", "push", "pop"];
/// Those that at most copy or move what they are given, or that charge for the rest themselves.
const MOVERS: [&str; 19] = [
    "append",
    "chop",
    "clear",
    "contains",
    "extract",
    "fill_with",
    "get",
    "insert",
    "keys",
    "mixin",
    "pad",
    "remove",
    "reverse",
    "set",
    "shift",
    "splice",
    "split",
    "truncate",
    "values",
];

/// The script's functions with their probes, its constants at hand in each, and its closures
/// numbered in place of their hashes.
pub(super) fn metered(outline: &Outline) -> AST {
    let mut rewriter = Rewriter {
        outline,
        module: Module::new(),
        closures: 0,
        is_in_constant: true,
        is_miscounted: false,
        constants: BTreeMap::new(),
    };
    for (name, value) in &outline.constants {
        let mut value = value.clone();
        rewriter.value(&mut value);
        let body = Body {
            expr: value.into(),
            is_miscounted: false,
        };
        rewriter.constants.insert(name.clone(), body);
    }
    rewriter.is_in_constant = false;
    let functions = outline.functions.values().flatten();
    for function in functions.filter(|it| !FnPtr::from(it.header.clone()).is_anonymous()) {
        rewriter.function(function, function.header.name.clone());
    }
    AST::new([], rewriter.module)
}

struct Rewriter<'a> {
    outline: &'a Outline,
    module: Module,
    closures: usize,
    /// There every name is an earlier constant's, though the parser takes it for a variable's.
    is_in_constant: bool,
    /// The parser counts the variable in a case such as `1 => let x = 2` as lasting beyond it, and so has
    /// the wrong place for every variable after.
    is_miscounted: bool,
    constants: BTreeMap<ImmutableString, Body>,
}

/// Statements.
impl Rewriter<'_> {
    fn function(&mut self, function: &Function, name: ImmutableString) -> Arc<ScriptFuncDef> {
        let mut block = block_of(function.statements.iter().cloned());
        self.block(&mut block);
        let body = Body {
            expr: Expr::Stmt(block.into()).into(),
            is_miscounted: self.is_miscounted,
        };
        let mut made = body.into_function(&function.header);
        made.name = name;
        let made = Arc::new(made);
        self.module.set_script_fn(made.clone());
        made
    }

    fn block(&mut self, block: &mut StmtBlock) {
        for statement in block.statements_mut() {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &mut Stmt) {
        match statement {
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                self.value(&mut flow.expr);
                self.block(&mut flow.body);
                self.block(&mut flow.branch);
            }
            Stmt::For(each, _) => {
                self.value(&mut each.2.expr);
                self.block(&mut each.2.body);
            }
            Stmt::Switch(switch, _) => {
                let (subject, cases) = &mut **switch;
                // The ranges are tried one by one.
                let toll = cases.ranges.len() as u32;
                self.value_with(
                    subject,
                    Probe {
                        toll,
                        ..Probe::with_role(Role::Visited)
                    },
                );
                for BinaryExpr { lhs, rhs } in &mut cases.expressions {
                    self.value(lhs);
                    self.is_miscounted |= matches!(rhs, Expr::Stmt(case) if matches!(case.statements(), [Stmt::Var(..)]));
                    self.value(rhs);
                }
            }
            Stmt::TryCatch(flow, place) => {
                self.block(&mut flow.body);
                self.block(&mut flow.branch);
                let mut toll = Expr::Unit(*place);
                Probe {
                    toll: CATCH_TOLL,
                    ..Probe::default()
                }
                .wrap(&mut toll);
                flow.branch
                    .statements_mut()
                    .insert(0, Stmt::Expr(toll.into()));
            }
            Stmt::Var(definition, ..) => {
                let (_, value, reused_place) = &mut **definition;
                self.value(value);
                reused_place.take_if(|_| self.is_miscounted);
            }
            Stmt::Block(block) => self.block(block),
            Stmt::Expr(expr) | Stmt::Return(Some(expr), ..) | Stmt::BreakLoop(Some(expr), ..) => {
                self.value(expr);
            }
            Stmt::FnCall(call, place) => {
                let mut expr = Expr::FnCall(call.clone(), *place);
                self.value(&mut expr);
                *statement = Stmt::Expr(expr.into());
            }
            Stmt::Assignment(assignment) => {
                let (operator, BinaryExpr { lhs, rhs }) = &mut **assignment;
                let mut probe = Probe::with_role(Role::Assignment);
                probe.receiver = place_of(lhs);
                self.links(lhs, &mut probe);
                probe.subtracts = operator
                    .get_op_assignment_info()
                    .is_some_and(|it| it.3 == "-=");
                let may_add = operator.is_op_assignment() && !is_plain_constant(rhs);
                let role = if may_add { Role::Added } else { Role::Plain };
                self.value_with(rhs, Probe::with_role(role));
                probe.source = first_field_of(lhs).filter(|_| operator.is_op_assignment());
                if may_add || probe.toll > 0 || probe.indexes > 0 || probe.source.is_some() {
                    let mut expr = Expr::Stmt(block_of([std::mem::take(statement)]).into());
                    probe.wrap(&mut expr);
                    *statement = Stmt::Expr(expr.into());
                }
            }
            _ => {}
        }
    }
}

/// Expressions.
impl Rewriter<'_> {
    fn value(&mut self, expr: &mut Expr) {
        self.value_with(expr, Probe::default());
    }

    /// `probe` has what the expression's surroundings ask for.
    fn value_with(&mut self, expr: &mut Expr, mut probe: Probe) {
        self.resolve(expr);
        let is_small = match expr {
            Expr::Array(items, _) => {
                items.iter_mut().for_each(|item| self.value(item));
                false
            }
            Expr::InterpolatedString(parts, _) => {
                for part in parts {
                    self.value_with(part, Probe::with_role(Role::Visited));
                    probe.toll += CALL_TOLL;
                }
                false
            }
            Expr::Map(map, _) => {
                for (key, value) in &mut map.0 {
                    // Its keys are copied first, even if it is never finished.
                    probe.toll += 1 + (key.name.len() / 64) as u32;
                    self.value(value);
                }
                false
            }
            Expr::And(terms, _) | Expr::Or(terms, _) | Expr::Coalesce(terms, _) => {
                terms.iter_mut().for_each(|term| self.value(term));
                probe.role == Role::Plain
            }
            Expr::Stmt(block) => {
                self.block(block);
                probe.role == Role::Plain
            }
            Expr::FnCall(call, _) if call.is_operator_call() => self.operator(call),
            Expr::FnCall(call, _) => {
                self.call(call, &mut probe);
                false
            }
            Expr::Dot(pair, ..) | Expr::Index(pair, ..) => {
                if !self.is_variable(&pair.lhs) {
                    self.value(&mut pair.lhs);
                }
                self.links(expr, &mut probe);
                probe.receiver =
                    place_of(expr).filter(|_| probe.movers + probe.visitors + probe.indexes > 0);
                probe.source = first_field_of(expr);
                false
            }
            // A constant, which has its own probes.
            Expr::Custom(..) => probe.role == Role::Plain,
            _ => is_plain_constant(expr),
        };
        if !is_small || probe.toll > 0 {
            probe.wrap(expr);
        }
    }

    /// Settles what a closure, or a name that is no variable, stands for.
    fn resolve(&mut self, expr: &mut Expr) {
        let (outline, place) = (self.outline, expr.position());
        let pointer = |function| Expr::DynamicConstant(Dynamic::from(function).into(), place);
        match expr {
            Expr::DynamicConstant(value, _) => {
                let name = value.read_lock::<FnPtr>().filter(|it| it.is_anonymous());
                if let Some([closure]) = name.map(|it| outline.named(it.fn_name())) {
                    self.closures += 1;
                    let name = format!("anon${}", self.closures);
                    *expr = pointer(FnPtr::from(self.function(closure, name.into())));
                }
            }
            // Among namesakes, rhai would take whichever its hash table has first.
            Expr::Variable(variable, near, _)
                if self.is_in_constant || near.is_none() && variable.0.is_none() =>
            {
                if let Some(function) = outline.named(&variable.1).first() {
                    *expr = pointer(FnPtr::from(function.header.clone()));
                } else if let Some(value) = self.constants.get(&variable.1) {
                    *expr = value.clone().into_expr(place);
                }
            }
            _ => {}
        }
    }

    /// Whether it is `this`, or a name that is neither a function's nor a constant's.
    fn is_variable(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Variable(variable, near, _)
                if self.is_in_constant || near.is_none() && variable.0.is_none() =>
            {
                self.outline.named(&variable.1).is_empty()
                    && !self.constants.contains_key(&variable.1)
            }
            other => matches!(other, Expr::Variable(..) | Expr::ThisPtr(_)),
        }
    }

    /// Returns whether its value is sure to be small.
    fn operator(&mut self, call: &mut FnCallExpr) -> bool {
        let name = call.name.as_str();
        // `-` takes one text out of another.
        let searches =
            matches!(name, "==" | "!=" | "-") && !call.args.iter().any(is_plain_constant);
        let role = if searches { Role::Visited } else { Role::Plain };
        let is_small = matches!(name, "==" | "!=" | "<" | "<=" | ">" | ">=" | "!");
        for operand in &mut call.args {
            self.value_with(operand, Probe::with_role(role));
        }
        is_small
    }

    fn call(&mut self, call: &mut FnCallExpr, probe: &mut Probe) {
        let is_own = self.outline.defines(&call.name, call.args.len());
        probe.source = Some(Source::Call(call.name.clone()));
        for (index, argument) in call.args.iter_mut().enumerate() {
            // A built-in function may change a variable that is its first argument.
            if index == 0 && !is_own && self.is_variable(argument) {
                probe.receiver = place_of(argument);
            } else {
                self.value(argument);
            }
        }
        if !is_own {
            price_built_in(&call.name, call.args.len(), probe);
        }
        if probe.movers + probe.visitors == 0 {
            probe.receiver = None;
        }
    }

    /// The fields, methods and indexes that follow the start of a chain such as `a.b[c].d()`.
    fn links(&mut self, chain: &mut Expr, probe: &mut Probe) {
        let is_index = matches!(chain, Expr::Index(..));
        let (Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _)) = chain else {
            return;
        };
        // In `a[b.c]` the chain ends at the bracket, and in `a[b].c` it does not.
        let goes_on = !(is_index && flags.contains(ASTFlags::BREAK));
        match &mut pair.rhs {
            Expr::Dot(rest, ..) | Expr::Index(rest, ..) if goes_on => {
                self.link(&mut rest.lhs, is_index, probe);
                self.links(&mut pair.rhs, probe);
            }
            last => self.link(last, is_index, probe),
        }
    }

    fn link(&mut self, link: &mut Expr, is_index: bool, probe: &mut Probe) {
        match link {
            index if is_index => {
                probe.indexes += 1;
                if !matches!(index, Expr::IntegerConstant(..)) {
                    self.value_with(index, Probe::with_role(Role::Index));
                }
            }
            Expr::MethodCall(call, _) => {
                call.args
                    .iter_mut()
                    .for_each(|argument| self.value(argument));
                if !self.outline.defines(&call.name, call.args.len()) {
                    price_built_in(&call.name, call.args.len() + 1, probe);
                }
            }
            _ => probe.toll += FIELD_TOLL,
        }
    }
}

fn price_built_in(name: &str, arguments: usize, probe: &mut Probe) {
    probe.toll += CALL_TOLL + (1 << arguments.min(MOST_ARGUMENTS_TRIED));
    if MOVERS.contains(&name) {
        probe.movers += 1;
    } else if !QUICK.contains(&name) {
        probe.visitors += 1;
    }
}

fn block_of(statements: impl IntoIterator<Item = Stmt>) -> StmtBlock {
    StmtBlock::new(statements, Position::NONE, Position::NONE)
}

fn is_plain_constant(expr: &Expr) -> bool {
    use Expr::*;
    matches!(
        expr,
        IntegerConstant(..) | FloatConstant(..) | BoolConstant(..) | Unit(_)
    )
}

/// The variable that a chain starts from, and the fields that come straight after.
fn place_of(expr: &Expr) -> Option<Place> {
    let whole = |variable| Place {
        variable,
        fields: Vec::new(),
    };
    match expr {
        Expr::ThisPtr(_) => Some(whole(None)),
        Expr::Variable(variable, ..) => Some(whole(Some(variable.1.clone()))),
        Expr::Index(pair, ..) => place_of(&pair.lhs),
        Expr::Dot(pair, ..) => {
            let mut place = place_of(&pair.lhs)?;
            let mut rest = Some(&pair.rhs);
            while let Some(link) = rest {
                let (first, after) = match link {
                    Expr::Dot(pair, ..) => (&pair.lhs, Some(&pair.rhs)),
                    Expr::Index(pair, ..) => (&pair.lhs, None),
                    last => (last, None),
                };
                let Expr::Property(field, _) = first else {
                    break;
                };
                place.fields.push(field.2.clone());
                rest = after;
            }
            Some(place)
        }
        _ => None,
    }
}

/// For `this.name` or `other.name`, whatever follows.
fn first_field_of(chain: &Expr) -> Option<Source> {
    let Place { variable, fields } = place_of(chain)?;
    let field = fields.into_iter().next()?;
    Some(match variable {
        None => Source::Memory(field),
        Some(_) => Source::Field(field),
    })
}
