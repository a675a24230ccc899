//! Boxes from a text file, such as a spreadsheet saves.
//!
//! Each line has `min_x min_y max_x max_y`, parted by commas, semicolons, tabs or spaces. Blank
//! lines, lines that start with `#`, and a header are passed over.

use std::path::Path;

use k14_geom::{Aabb, vec2};

const COLUMNS: &str = "min_x, min_y, max_x, max_y";

/// The boxes in a file, or a message that says what is wrong with it.
pub fn read(path: &Path) -> Result<Vec<Aabb>, String> {
    let bytes =
        std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    parse(&decode(&bytes)).map_err(|problem| format!("{}: {problem}", path.display()))
}

/// UTF-16 if it has that byte order mark, as from PowerShell. Otherwise only a header can be other
/// than ASCII, so the encoding does not matter.
fn decode(bytes: &[u8]) -> String {
    let from_utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        [0xff, 0xfe, ..] => from_utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => from_utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    }
}

fn parse(text: &str) -> Result<Vec<Aabb>, String> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut boxes = Vec::new();
    let mut may_be_header = true;
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let fields = fields(line);
        if fields.first().is_none_or(|first| first.starts_with('#')) {
            continue;
        }
        let has_no_numbers = fields.iter().all(|field| field.parse::<f32>().is_err());
        if !(std::mem::take(&mut may_be_header) && has_no_numbers) {
            boxes.push(parse_box(&fields).map_err(|problem| format!("line {number}: {problem}"))?);
        }
    }
    if boxes.is_empty() {
        return Err(format!("it has no boxes; each line should have {COLUMNS}"));
    }
    Ok(boxes)
}

/// A line's fields, without quotes, and without the empty ones that a spreadsheet leaves at the
/// end.
fn fields(line: &str) -> Vec<String> {
    let parts: Vec<&str> = match [';', ','].into_iter().find(|&mark| line.contains(mark)) {
        Some(mark) => line.split(mark).collect(),
        None => line.split_whitespace().collect(),
    };
    // Between semicolons, a comma is a decimal point.
    let tidy = |part: &str| part.trim().trim_matches('"').replace(',', ".");
    let mut fields: Vec<String> = parts.into_iter().map(tidy).collect();
    while fields.pop_if(|last| last.is_empty()).is_some() {}
    fields
}

fn parse_box(fields: &[String]) -> Result<Aabb, String> {
    let [min_x, min_y, max_x, max_y] = fields else {
        return Err(format!(
            "expected 4 numbers ({COLUMNS}), found {}",
            fields.len()
        ));
    };
    let number = |field: &String| {
        let value = field.parse().ok().filter(|value: &f32| value.is_finite());
        value.ok_or_else(|| format!("{field:?} is not a finite number"))
    };
    let bounds = Aabb::new(
        vec2(number(min_x)?, number(min_y)?),
        vec2(number(max_x)?, number(max_y)?),
    );
    if bounds.min.cmpgt(bounds.max).any() {
        return Err(format!("a min is above its max; the columns are {COLUMNS}"));
    }
    if !bounds.is_valid() {
        return Err("the box is too large for its size to fit a 32-bit float".into());
    }
    Ok(bounds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_read_as_people_save_them() {
        let expected = vec![Aabb::new(vec2(0.0, -1.5), vec2(2.0, 30.0)); 2];
        let utf16 = "\u{feff}0\t-1.5\t2\t30\r\n0\t-1.5\t2\t30".encode_utf16();
        for bytes in [
            b"0 -1.5 2 30\n  0   -1.5\t2 3e1\n".to_vec(),
            b"\xef\xbb\xbf0,-1.5,2,30\r\n\r\n0, -1.5, 2, 30,\r\n,,,\r\n".to_vec(),
            b"# a level\n\nx1,y1,x2,y2\n\"0\",\"-1.5\",\"2\",\"30\"\r0,-1.5,2,30".to_vec(),
            b"gauche;bas;droite;\xe9lev\xe9\n0;-1,5;2;30\n0;-1.5;2;30\n".to_vec(),
            utf16.flat_map(u16::to_le_bytes).collect(),
        ] {
            assert_eq!(parse(&decode(&bytes)), Ok(expected.clone()));
        }
    }

    #[test]
    fn a_bad_line_is_named() {
        for (text, message) in [
            ("0 0 1 1\r\n\r\n0 0 1", "line 3: expected 4 numbers"),
            ("0 0 1 one", "line 1: \"one\" is not"),
            ("a b c d\ne f g h", "line 2: \"e\" is not"),
            ("0,,1,1", "line 1: \"\" is not"),
            ("0 0 nan 1", "line 1: \"nan\" is not"),
            ("5 5 1 1", "line 1: a min is above"),
            ("-3e38 0 3e38 1", "line 1: the box is too large"),
            ("x,y,X,Y\n", "it has no boxes"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
