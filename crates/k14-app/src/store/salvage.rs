//! Reading as much of a save as makes sense. A bad line costs only itself.

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

/// The last line. A file cut at the end of a line is still valid TOML, and only this shows it.
pub const END: &str = "# end";
/// The most lines that one value may run over.
const LONGEST_VALUE: usize = 40;
/// Past this many faults it is no save at all, and nothing more is looked for in it.
const MAX_FAULTS: usize = 200;

pub struct Salvage {
    /// Valid TOML: the file, with what could not be used made into comments.
    pub text: String,
    /// What those were, and why.
    pub faults: Vec<String>,
}

struct Lines<'a> {
    lines: Vec<&'a str>,
    is_dropped: Vec<bool>,
    faults: Vec<String>,
}

/// Every key of `T` must have a default.
pub fn salvage<T: DeserializeOwned>(text: &str) -> Salvage {
    let lines: Vec<&str> = text.lines().collect();
    let mut file = Lines {
        is_dropped: vec![false; lines.len()],
        lines,
        faults: Vec::new(),
    };
    if !file.lines.iter().any(|line| line.trim() == END) {
        file.faults.push(format!(
            "it has no `{END}` line, so it may have been cut short"
        ));
        // What is left of a number that was cut is still a number.
        if text.ends_with(|c: char| c.is_ascii_digit()) {
            file.drop(file.lines.len() - 1, 1, "its number may be cut");
        }
        file.lines.push(END);
        file.is_dropped.push(false);
    }
    if toml::from_str::<T>(&file.text()).is_err() {
        file.drop_bad_statements::<T>();
    }
    // What is left is wrong only beside another line, as a key that comes twice is.
    loop {
        let text = file.text();
        let Err(error) = toml::from_str::<T>(&text) else {
            return Salvage {
                text,
                faults: file.faults,
            };
        };
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let line = before.iter().filter(|&&byte| byte == b'\n').count();
        if file.is_dropped.get(line) != Some(&false) || file.faults.len() > MAX_FAULTS {
            file.faults.push("the rest cannot be read".into());
            return Salvage {
                text: format!("{END}\n"),
                faults: file.faults,
            };
        }
        file.drop(line, 1, &in_plain_words(error.message()));
    }
}

impl Lines<'_> {
    /// Line for line, so that a place in it is a place in the file.
    fn text(&self) -> String {
        let mut text = String::new();
        for (line, &is_dropped) in self.lines.iter().zip(&self.is_dropped) {
            if is_dropped {
                text += "# ";
                text.extend(line.chars().filter(|c| !c.is_control()));
            } else {
                text += line;
            }
            text += "\n";
        }
        text
    }

    /// A heading takes its keys with it, or they would join the table before. Returns the next line.
    fn drop(&mut self, first: usize, count: usize, why: &str) -> usize {
        let (mut end, mut why) = (first + count, why);
        if ["True", "False", "TRUE", "FALSE"]
            .iter()
            .any(|it| self.lines[first].trim_end().ends_with(it))
        {
            why = "true and false have no capital letters";
        }
        if is_heading(self.lines[first]) {
            why = "this heading is mistyped or comes twice, so the lines under it are not used either";
            let is_own = |line: &&&str| !is_heading(line) && line.trim() != END;
            end += self.lines[end..].iter().take_while(is_own).count();
        }
        self.is_dropped[first..end].fill(true);
        let line = self.lines[first].trim();
        self.faults
            .push(format!("line {}, `{line:.40}`: {why}", first + 1));
        end
    }

    /// Tries each statement alone, under its heading.
    fn drop_bad_statements<T: DeserializeOwned>(&mut self) {
        let (mut heading, mut first) = ("", 0);
        while first < self.lines.len() && self.faults.len() <= MAX_FAULTS {
            let line = self.lines[first];
            if self.is_dropped[first] {
                first += 1;
                continue;
            }
            let longest = if line.contains(['[', '{']) {
                LONGEST_VALUE
            } else {
                1
            };
            let statement = |count: usize| self.lines[first..first + count].join("\n");
            let mut counts = 1..=longest.min(self.lines.len() - first);
            let count = counts
                .find(|&count| statement(count).parse::<Table>().is_ok())
                .unwrap_or(1);
            if is_heading(line) {
                heading = "";
            }
            match toml::from_str::<T>(&format!("{heading}\n{}", statement(count))) {
                Ok(_) => {
                    if is_heading(line) {
                        heading = line;
                    }
                    first += count;
                }
                Err(error) => first = self.drop(first, count, &in_plain_words(error.message())),
            }
        }
    }
}

fn is_heading(line: &str) -> bool {
    line.trim_start().starts_with('[')
}

/// serde speaks of Rust's types, and lists every key on the keyboard.
fn in_plain_words(message: &str) -> String {
    let expected = message
        .rsplit_once("expected ")
        .map_or("", |(_, what)| what);
    let words = match expected {
        _ if message.starts_with("unknown variant") => "there is no key or action of that name",
        _ if message.contains("duplicate") => "it is given twice",
        "u8" => "it should be a whole number, in percent",
        "u32" | "u64" => "it should be a whole number",
        "a boolean" => "it should be true or false",
        _ if expected.contains("length 2") => {
            "it should be two keys, as in [\"KeyA\", \"ArrowLeft\"]"
        }
        _ => "it should be a name, then =, then a number, true, false or text in quotes",
    };
    words.into()
}

/// The keys of a file that mean nothing to this release, each with the tables that it is in.
pub fn unknown_keys(file: &Table, value: &impl Serialize) -> Vec<String> {
    fn compare(file: &Table, known: &Table, path: &str, unknown: &mut Vec<String>) {
        for (key, value) in file {
            match (value, known.get(key)) {
                (_, None) => unknown.push(format!("{path}{key:.40}")),
                (Value::Table(file), Some(Value::Table(known))) => {
                    compare(file, known, &format!("{path}{key:.40}."), unknown);
                }
                _ => {}
            }
        }
    }
    let mut unknown = Vec::new();
    compare(
        file,
        &Table::try_from(value).unwrap_or_default(),
        "",
        &mut unknown,
    );
    unknown
}
