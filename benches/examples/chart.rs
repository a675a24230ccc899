//! Draws the broadphase comparison as SVG, from the JSON lines on standard input. With the argument
//! `tables`, it prints the figures as Markdown instead.

use std::error::Error;

use serde_json::Value;

/// The suffix of a row's name, what it compares, and its colour.
const SERIES: [(&str, &str, &str); 3] = [
    ("", "Mean, against the best library", "#0b5cad"),
    (".worst", "Worst frame, likewise", "#6db3f2"),
    (".grid", "Mean, against the grid", "#d9822b"),
];
/// The ratios that are marked on the axis, which is logarithmic.
const TICKS: [f64; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// In pixels.
const LEFT: f64 = 110.0;
const TOP: f64 = 82.0;
const BAR: f64 = 12.0;
const PER_DOUBLING: f64 = 115.0;

/// One line of the JSON.
struct Measurement {
    row: String,
    data: String,
    /// In ns.
    time: f64,
    ratio: f64,
}

fn parse(line: &str) -> Result<Measurement, Box<dyn Error>> {
    let line: Value = serde_json::from_str(line)?;
    let text = |key| line[key].as_str().ok_or(format!("a line has no {key}"));
    let number = |key| line[key].as_f64().ok_or(format!("a line has no {key}"));
    Ok(Measurement {
        row: text("row")?.into(),
        data: text("data")?.into(),
        time: number("k14")?,
        ratio: number("peer_time")? / number("k14")?,
    })
}

/// The names without a suffix, in order.
fn rows(all: &[Measurement]) -> Vec<&str> {
    let mut rows: Vec<&str> = all.iter().map(|one| one.row.as_str()).collect();
    rows.retain(|row| !row.contains('.'));
    rows.dedup();
    rows
}

fn series<'a>(all: &'a [Measurement], row: &str, suffix: &str) -> Vec<&'a Measurement> {
    let name = format!("{row}{suffix}");
    all.iter().filter(|one| one.row == name).collect()
}

/// The least and the greatest ratio.
fn range(series: &[&Measurement]) -> Option<(f64, f64)> {
    let ratios = series.iter().map(|one| one.ratio);
    ratios.clone().reduce(f64::min).zip(ratios.reduce(f64::max))
}

fn in_words((least, greatest): (f64, f64)) -> String {
    let [least, greatest] = [least, greatest].map(|ratio| format!("{ratio:.1}"));
    if least == greatest {
        least
    } else {
        format!("{least} to {greatest}")
    }
}

fn print_chart(all: &[Measurement]) {
    let x_of = |ratio: f64| LEFT + PER_DOUBLING * (ratio / TICKS[0]).log2().max(0.0);
    let mut bars = String::new();
    let mut y = TOP;
    for row in rows(all) {
        let (x, baseline) = (LEFT - 8.0, y + BAR - 2.0);
        bars += &format!("\n<text x=\"{x}\" y=\"{baseline}\" text-anchor=\"end\">{row}</text>");
        for (suffix, _, colour) in SERIES {
            let Some((least, greatest)) = range(&series(all, row, suffix)) else {
                continue;
            };
            let (left, right) = (x_of(least) - 2.0, x_of(greatest) + 2.0);
            bars += &format!(
                r#"<rect x="{left:.0}" y="{y}" width="{:.0}" height="{}" fill="{colour}"/><text x="{:.0}" y="{}" font-size="11">{}</text>"#,
                right - left,
                BAR - 2.0,
                right + 5.0,
                y + BAR - 3.0,
                in_words((least, greatest))
            );
            y += BAR;
        }
        y += 0.5 * BAR;
    }
    let mut frame = String::new();
    for (place, (_, label, colour)) in (0u8..).zip(SERIES) {
        let x = 20.0 + 245.0 * f64::from(place);
        frame += &format!(
            r#"<rect x="{x}" y="36" width="11" height="11" fill="{colour}"/><text x="{}" y="46">{label}</text>"#,
            x + 16.0
        );
    }
    for tick in TICKS {
        let stroke = if tick == 1.0 { "#222" } else { "#ddd" };
        frame += &format!(
            r#"<text x="{0}" y="{1}" text-anchor="middle">{tick}×</text><path d="M{0} {2}V{y}" stroke="{stroke}"/>"#,
            x_of(tick),
            TOP - 12.0,
            TOP - 6.0
        );
    }
    println!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 {}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="#fff"/>
<text x="20" y="22" font-weight="bold">k14's speed over its rival's, from the worst data set to the best. The dark line is a tie.</text>
{frame}{bars}
</svg>"##,
        y + BAR
    );
}

/// A table for each run of rows that have as many data sets.
fn print_tables(all: &[Measurement]) {
    let same_shape = |a: &&str, b: &&str| series(all, a, "").len() == series(all, b, "").len();
    for rows in rows(all).chunk_by(same_shape) {
        let sets = series(all, rows[0], "");
        let spread = |one: &Measurement| {
            one.data
                .rsplit_once('-')
                .map(|(spread, _)| spread.to_owned())
        };
        let is_one_spread = sets.iter().all(|one| spread(one) == spread(sets[0]));
        let heading = |one: &&Measurement| match one.data.rsplit_once('-') {
            Some((_, size)) if is_one_spread => size.to_owned(),
            _ => one.data.clone(),
        };
        let headings: Vec<String> = sets.iter().map(heading).collect();
        println!("| Row | {} | Worst frame | Grid |", headings.join(" | "));
        println!("{}|", "|---".repeat(sets.len() + 3));
        for row in rows {
            print!("| `{row}` |");
            for one in series(all, row, "") {
                let decimals = usize::from(one.time < 10.0);
                print!(" **{:.2}** ({:.decimals$} ns) |", one.ratio, one.time);
            }
            for (suffix, ..) in &SERIES[1..] {
                print!(
                    " {} |",
                    range(&series(all, row, suffix))
                        .map(in_words)
                        .unwrap_or_default()
                );
            }
            println!();
        }
        println!();
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let lines = std::io::stdin().lines();
    let all: Vec<Measurement> = lines.map(|line| parse(&line?)).collect::<Result<_, _>>()?;
    match std::env::args().nth(1).as_deref() {
        None => print_chart(&all),
        Some("tables") => print_tables(&all),
        Some(other) => {
            return Err(format!("expected no argument or `tables`, not `{other}`").into());
        }
    }
    Ok(())
}
