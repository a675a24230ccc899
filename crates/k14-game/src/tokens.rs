//! A script without its comments and layout.
//!
//! rhai can compact a script, but it keeps some comments, and its output may change with its version.
//! An identity may never change.

/// Words, numbers, quoted text and single signs. `1.50` is given as `1.5`, and `1_000` as `1000`, but
/// `1.0` stays apart from `1`, since they divide differently.
pub(crate) fn tokens_of(script: &str) -> Vec<String> {
    let script = script.replace("\r\n", "\n").replace('\r', "\n");
    let (mut tokens, mut rest) = (Vec::new(), script.trim_start());
    while let Some(first) = rest.chars().next() {
        let is_comment = rest.starts_with("//") || rest.starts_with("/*");
        let (token, after) = rest.split_at(match first {
            _ if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            _ if is_comment => end_of_block_comment(rest),
            '"' | '\'' | '`' => end_of_quote(rest, first),
            '0'..='9' => end_of_number(rest),
            _ => end_of_word(rest).max(first.len_utf8()),
        });
        if first.is_ascii_digit() {
            tokens.push(plain_number(token));
        } else if !is_comment {
            tokens.push(token.into());
        }
        rest = after.trim_start();
    }
    tokens
}

fn end_of_word(text: &str) -> usize {
    let is_outside = |c: char| !(c.is_alphanumeric() || c == '_');
    text.find(is_outside).unwrap_or(text.len())
}

/// Takes in a fraction and an exponent's sign, but not the dots of a range or of a method call.
fn end_of_number(text: &str) -> usize {
    let mut end = end_of_word(text);
    if let [b'.', b'0'..=b'9', ..] = text.as_bytes()[end..] {
        end += 1 + end_of_word(&text[end + 1..]);
    }
    if let [b'e' | b'E', b'-' | b'+', b'0'..=b'9', ..] = text.as_bytes()[end - 1..]
        && !text.starts_with("0x")
    {
        end += 1 + end_of_word(&text[end + 1..]);
    }
    end
}

fn plain_number(token: &str) -> String {
    let digits = token.replace('_', "");
    match (digits.parse::<i64>(), digits.parse::<f32>()) {
        (Ok(whole), _) => whole.to_string(),
        (_, Ok(decimal)) => format!("{decimal:?}"),
        _ => digits,
    }
}

/// They nest.
fn end_of_block_comment(text: &str) -> usize {
    let (mut depth, mut end) = (0_usize, 0);
    while let Some(pair) = text.as_bytes().get(end..end + 2) {
        match pair {
            b"/*" => (depth, end) = (depth + 1, end + 2),
            b"*/" if depth == 1 => return end + 2,
            b"*/" => (depth, end) = (depth - 1, end + 2),
            _ => end += 1,
        }
    }
    text.len()
}

/// The index after the quote that closes the one that `text` starts with.
fn end_of_quote(text: &str, quote: char) -> usize {
    let mut is_escaped = true;
    let closes = |c: char| {
        let closes = c == quote && !is_escaped;
        // Between backticks, a backslash is only itself.
        is_escaped = c == '\\' && quote != '`' && !is_escaped;
        closes
    };
    text.find(closes).map_or(text.len(), |at| at + 1)
}
