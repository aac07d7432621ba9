//! The rows of the table, in Markdown.

/// What a ratio of our figure to another is held to.
#[derive(Clone, Copy)]
pub enum Target {
    /// Ours is at most so many times the other.
    AtMost(f64),
    /// The other is at least so many times ours.
    FasterBy(f64),
    /// Ours is at least so many times the other.
    AtLeast(f64),
    /// Shown only for comparison.
    None,
}

pub fn heading(data: &str) {
    println!("{data}\n");
    println!("| Work | spoils | Beside | Ratio | Target | Result |");
    println!("|---|--:|---|--:|---|---|");
}

/// A row that compares two times, in seconds.
pub fn times(work: &str, ours: f64, other: (&str, f64), target: Target) {
    compare(work, ours, other, target, time);
}

/// A row that compares two figures, which `show` writes with their unit.
pub fn compare(
    work: &str,
    ours: f64,
    (name, other): (&str, f64),
    target: Target,
    show: fn(f64) -> String,
) {
    let (ratio, lead) = (ours / other, other / ours);
    let (wording, is_met) = match target {
        Target::AtMost(most) => (format!("at most {most}x"), Some(ratio <= most)),
        Target::AtLeast(least) => (format!("at least {least}x"), Some(ratio >= least)),
        Target::FasterBy(1.0) => ("no slower".to_owned(), Some(lead >= 1.0)),
        Target::FasterBy(least) => (format!("at least {least}x faster"), Some(lead >= least)),
        Target::None => (String::new(), None),
    };
    let ratio = match target {
        Target::FasterBy(_) | Target::None if lead >= 1.0 => format!("{} faster", factor(lead)),
        _ => factor(ratio),
    };
    row([work, &show(ours), &format!("{name}, {}", show(other)), &ratio, &wording], is_met);
}

/// A row for a figure that stands alone.
pub fn amount(work: &str, ours: &str, target: &str, is_met: bool) {
    row([work, ours, "", "", target], Some(is_met));
}

/// A row for a time that has nothing beside it.
pub fn alone(work: &str, seconds: f64) {
    row([work, &time(seconds), "", "", ""], None);
}

/// A row for a target that this run could not test.
pub fn unmeasured(work: &str, why: &str) {
    println!("| {work} | | | | | **not measured**: {why} |");
}

fn row(cells: [&str; 5], is_met: Option<bool>) {
    let result = is_met.map_or("", |is_met| if is_met { "met" } else { "**missed**" });
    println!("| {} | {result} |", cells.join(" | "));
}

pub fn factor(ratio: f64) -> String {
    format!("{}x", three_digits(ratio))
}

pub fn megabytes(bytes: f64) -> String {
    format!("{} MB", three_digits(bytes / 1e6))
}

/// With commas between the thousands.
pub fn count(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", self::count(count / 1000), count % 1000),
    }
}

fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", three_digits(seconds / size))
}

fn three_digits(value: f64) -> String {
    match value {
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => count(value.round() as usize),
    }
}
