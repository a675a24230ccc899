//! The nodes that are added to a script's tree, so that its work can be charged as it runs.
//!
//! rhai counts one operation for each node, whether that adds two numbers or copies a thousand. It
//! has no hook that sees values, but it does let a tree hold nodes of "custom syntax", which the
//! host evaluates. No script can write these two, since the parser is never told of them.

use std::sync::{Arc, LazyLock};

use rhai::{CustomExpr, Dynamic, Engine, Expr, ImmutableString, Position, ScriptFuncDef};

/// Evaluates one expression, and charges for it as its [`Probe`] says.
pub(crate) const PROBE: &str = "probe";
/// Evaluates a [`Body`].
pub(crate) const BODY: &str = "body";

/// What to charge for an expression, besides a copy of its value.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Probe {
    /// Work that is known before it runs.
    pub toll: u32,
    pub role: Role,
    /// The variable that it works on in place, without a copy.
    pub receiver: Option<Place>,
    /// How many built-in functions it calls that may copy or move all that they are given.
    pub movers: u32,
    /// How many that may call a function for each value.
    pub visitors: u32,
    /// How many `[]`s it has. On a text, each takes time in the text's length.
    pub indexes: u32,
    /// Whether it is a `-=`, which searches a text.
    pub subtracts: bool,
    /// What to blame if its value is `()`, and the script then fails on that.
    pub source: Option<Source>,
}

/// What becomes of an expression's value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Role {
    #[default]
    Plain,
    /// It is compared, searched or written out, value by value.
    Visited,
    /// It is between `[` and `]`.
    Index,
    /// It is on the right of `+=` or the like.
    Added,
    /// It has none: it is an assignment, which may change a text in place.
    Assignment,
}

/// A variable or `this`, and the fields that are followed from there.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    /// `None` for `this`.
    pub variable: Option<ImmutableString>,
    pub fields: Vec<ImmutableString>,
}

/// Where a `()` came from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    /// This field of `this`.
    Memory(ImmutableString),
    /// This field of anything else.
    Field(ImmutableString),
    /// This function.
    Call(ImmutableString),
}

impl Probe {
    pub fn with_role(role: Role) -> Self {
        Self {
            role,
            ..Self::default()
        }
    }

    pub fn wrap(self, expr: &mut Expr) {
        static KEY: LazyLock<ImmutableString> = LazyLock::new(|| PROBE.into());
        let place = expr.position();
        // Most are plain, and then take no room.
        let state = match self == Self::default() {
            true => Dynamic::UNIT,
            false => Dynamic::from(self),
        };
        *expr = node(KEY.clone(), Some(std::mem::take(expr)), state, place);
    }
}

fn node(key: ImmutableString, input: Option<Expr>, state: Dynamic, place: Position) -> Expr {
    let node = CustomExpr {
        inputs: input.into_iter().collect(),
        tokens: [key].into_iter().collect(),
        state,
        scope_may_be_changed: false,
        self_terminated: false,
    };
    Expr::Custom(node.into(), place)
}

/// A function's statements or a constant's value, with their probes.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub expr: Arc<Expr>,
    /// Whether the parser has lost count of its variables, so that they must be found by name.
    pub is_miscounted: bool,
}

impl Body {
    pub fn into_expr(self, place: Position) -> Expr {
        node(BODY.into(), None, Dynamic::from(self), place)
    }

    /// A function with the name and parameters of `original`, which runs this.
    ///
    /// rhai does not export the type of a function's body, so the only way to make one is to parse
    /// it.
    pub fn into_function(self, original: &ScriptFuncDef) -> ScriptFuncDef {
        let mut engine = Engine::new_raw();
        engine.set_optimization_level(rhai::OptimizationLevel::None);
        engine.register_custom_syntax_with_state_raw(
            BODY,
            move |_, _, state| {
                *state = Dynamic::from(self.clone());
                Ok(None)
            },
            false,
            |_, _, _| Ok(Dynamic::UNIT),
        );
        let ast = engine.compile(format!("fn stub() {{ {BODY} }}"));
        let ast = ast.expect("the stub is well formed");
        let stub = ast.iter_fn_def().next().expect("the stub is a function");
        ScriptFuncDef {
            body: stub.body.clone(),
            name: original.name.clone(),
            access: original.access,
            this_type: original.this_type.clone(),
            params: original.params.clone(),
        }
    }
}
