//! From a script's text to rhai's syntax tree, within limits, and what to say if that fails.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use rhai::{AST, Engine, LexError, ParseError, ParseErrorType, Token};

use crate::schema::Format;
use crate::tokens::tokens_of;

/// The parser compares each name with all the variables before it. Format 1 was released with no such limit, and
/// has only that on a script's size.
const MAX_NAMES: usize = 2048;

const MAX_EXPRESSION_DEPTH: usize = 32;
const MAX_FUNCTIONS: usize = 256;
/// The most that may be written out in one text, in bytes; in one list; and in one map.
const MAX_WRITTEN_TEXT: usize = 1024;
const MAX_WRITTEN_LIST: usize = 1024;
const MAX_WRITTEN_MAP: usize = 256;

/// What is wrong with a script, in its author's terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flaw {
    /// Counted from 1, if it has a place.
    pub line: Option<usize>,
    pub cause: String,
    pub remedy: String,
}

impl Flaw {
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self {
            line: None,
            cause: cause.into(),
            remedy: remedy.into(),
        }
    }

    /// Gives it this place, unless it has one.
    pub fn on(mut self, line: Option<usize>) -> Self {
        self.line = self.line.or(line);
        self
    }
}

/// The language's grammar, with no functions: rhai looks those up when they are called.
fn bare_engine() -> Engine {
    let mut engine = Engine::new_raw();
    // The depths are set because their defaults differ between debug and release builds.
    engine
        .set_max_expr_depths(MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_DEPTH)
        .set_max_functions(MAX_FUNCTIONS)
        .set_max_string_size(MAX_WRITTEN_TEXT)
        .set_max_array_size(MAX_WRITTEN_LIST)
        .set_max_map_size(MAX_WRITTEN_MAP)
        .set_optimization_level(rhai::OptimizationLevel::None);
    // `**` would use the platform's `powf`, whose last bit varies.
    for symbol in ["eval", "**", "**=", "Fn", "curry"] {
        engine.disable_symbol(symbol);
    }
    engine
}

/// The tree, and the length in bytes of its longest name.
pub(crate) fn parse(source: &str, format: Format) -> Result<(AST, usize), Flaw> {
    let census = Arc::new(Mutex::new(Census {
        is_limited: format > Format::ONE,
        ..Census::default()
    }));
    let mut engine = bare_engine();
    let counter = census.clone();
    #[expect(deprecated, reason = "rhai marks what may change in this way")]
    engine.on_parse_token(move |token, _, _| counter.lock().expect(UNSHARED).count(token));
    let ast = engine.compile(source);
    let census = census.lock().expect(UNSHARED);
    match ast {
        Ok(ast) => Ok((ast, census.longest_name)),
        Err(ParseError(error, place)) => Err(census
            .excess()
            .or_else(|| foreign_habit(source.lines().nth(place.line()? - 1)?))
            .unwrap_or_else(|| explain(*error))
            .on(place.line())),
    }
}

const UNSHARED: &str = "only this thread has the census";

#[derive(Default)]
struct Census {
    is_limited: bool,
    names: BTreeSet<String>,
    longest_name: usize,
}

impl Census {
    fn count(&mut self, token: Token) -> Token {
        if let Token::Identifier(name) = &token
            && !self.names.contains(name.as_str())
        {
            self.longest_name = self.longest_name.max(name.len());
            self.names.insert(name.to_string());
        }
        match self.excess() {
            Some(flaw) => Token::LexError(LexError::Runtime(flaw.cause).into()),
            None => token,
        }
    }

    fn excess(&self) -> Option<Flaw> {
        (self.is_limited && self.names.len() > MAX_NAMES).then(|| {
            Flaw::new(
                format!("the script has more than {MAX_NAMES} different names"),
                "make it smaller",
            )
        })
    }
}

fn explain(error: ParseErrorType) -> Flaw {
    use ParseErrorType::*;
    if let BadInput(LexError::ImproperSymbol(word, _) | LexError::UnexpectedInput(word))
    | Reserved(word)
    | UnknownOperator(word) = &error
        && let Some(remedy) = instead_of(word)
    {
        return Flaw::new(format!("scripts have no `{word}`"), remedy);
    }
    match error {
        Reserved(word) => Flaw::new(
            format!("`{word}` is reserved, and cannot be used here"),
            "if it is a name of yours, choose another",
        ),
        MissingToken(token, purpose) => Flaw::new(
            format!("a `{token}` is missing {purpose}"),
            "add it there, or at the end of the line before",
        ),
        UnexpectedEOF => Flaw::new("the script stops short", "close every `(`, `[` and `{`"),
        ExprTooDeep => Flaw::new(
            format!("brackets, blocks and operators are more than {MAX_EXPRESSION_DEPTH} deep"),
            "move a part into a `let`, or into a function; for a long chain of `else if`, use `switch`",
        ),
        TooManyFunctions => Flaw::new(
            format!("the script has more than {MAX_FUNCTIONS} functions and closures"),
            "use fewer",
        ),
        LiteralTooLarge(_, most) => Flaw::new(
            format!("a text, a list or a map here is longer than {most}"),
            "make it shorter",
        ),
        WrongFnDefinition => Flaw::new(
            "a `fn` is inside another",
            "move it out, or add the `}` that should end the one before",
        ),
        AssignmentToConstant(name) if !name.is_empty() => Flaw::new(
            format!("`{name}` is a `const`, so it cannot be changed"),
            "make it with `let`",
        ),
        other => Flaw::new(other.to_string(), "mend the script there"),
    }
}

/// A way of writing from another language, on a line that rhai stopped at. It would blame whatever
/// comes after.
fn foreign_habit(line: &str) -> Option<Flaw> {
    let tokens = tokens_of(line);
    let in_tokens: usize = tokens.iter().map(|it| it.matches('\u{a0}').count()).sum();
    if line.matches('\u{a0}').count() > in_tokens {
        return Some(Flaw::new(
            "this line has a no-break space",
            "type plain spaces in it",
        ));
    }
    let tokens = Vec::from_iter(tokens.iter().map(String::as_str));
    let starts_word = |it: &str| it.starts_with(|c: char| c.is_alphanumeric() || c == '_');
    (0..tokens.len()).find_map(|index| {
        let (habit, remedy) = match tokens[index..] {
            [word @ ("function" | "def" | "func"), name, "(", ..] if starts_word(name) => {
                (word, "write `fn`")
            }
            ["and", next, ..] if starts_word(next) => ("and", "write `&&`"),
            ["or", next, ..] if starts_word(next) => ("or", "write `||`"),
            ["not", next, ..] if starts_word(next) => ("not", "write `!`"),
            [word @ ("elif" | "elseif"), ..] => (word, "write `else if`"),
            ["?", "?", "=", ..] => ("??=", "write `this.x = this.x ?? 0`"),
            ["global", ":", ":", ..] => ("global::", "write the constant's name alone"),
            [before, ".", digits, ..]
                if before != "." && digits.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                (".5", "put a 0 before the point")
            }
            [text, ..]
                if text.starts_with('\'') && text.chars().count() > 4 && !text.contains('\\') =>
            {
                ("'text'", "put a text in \"double quotes\"")
            }
            _ => return None,
        };
        Some(Flaw::new(format!("scripts have no `{habit}`"), remedy))
    })
}

/// What to write for a word from another language, or for one that is turned off.
fn instead_of(word: &str) -> Option<&'static str> {
    Some(match word {
        "**" | "**=" => "multiply, as in `x * x`, or use `sqrt(x)`",
        "++" => "write `+= 1`",
        "--" => "write `-= 1`",
        "var" => "write `let`",
        "null" | "nil" => "write `()`",
        "match" | "case" => "write `switch value { 1 => first(), _ => other() }`",
        "Fn" | "curry" => "write the function's name alone, or a closure such as `|x| x * 2`",
        "eval" | "import" | "export" | "use" => "put all the code in this one script",
        _ => return None,
    })
}
