//! The differences as a comment on a pull request.

use std::io::{self, Write};

use spoils::Escaped;
use spoils::analysis::Diff;

use super::words::{self, Style};

pub fn write(diff: &Diff<'_>, style: Style<'_>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "**Rewards:** {}.\n", words::tally(diff))?;
    let if_priced = |cell: &str| if style.has_worth() { format!("{cell}|") } else { String::new() };
    writeln!(out, "| Place | Change |{} What a player notices |", if_priced(" Worth "))?;
    writeln!(out, "|---|---|{}---|", if_priced("---"))?;
    let shown = style.first_places(&diff.places);
    for place in shown {
        writeln!(
            out,
            "| {} {} | {} |{} {} |",
            place.source.kind(),
            quote(place.source.name()),
            words::change(place),
            if_priced(&format!(" {} ", words::worth(place).trim_start_matches("worth "))),
            style.changes(place, &quote).join("<br>"),
        )?;
    }
    if shown.len() < diff.places.len() {
        writeln!(out, "\nAnd {} smaller changes.", diff.places.len() - shown.len())?;
    }
    for (heading, names) in super::unobtainable_by_type(diff) {
        writeln!(out, "\n**{heading}:** {}", style.list(&names, &quote))?;
    }
    for &change in &diff.difficulties {
        writeln!(out, "\n**Difficulties:** {}.", words::difficulty(change, &quote).2)?;
    }
    Ok(())
}

/// Character references keep a name from being read as markup or as a link. The `<code>` keeps a
/// forge from taking `@name` for a mention and `#4` for an issue, which it does after rendering.
fn quote(name: &str) -> String {
    let mut quoted = String::from("<code>");
    for c in Escaped(name).to_string().chars() {
        let starts_link = c == '.' && quoted.to_ascii_lowercase().ends_with("www");
        if starts_link || "\\`*_~[]<>&|$:@".contains(c) {
            quoted += &format!("&#{};", u32::from(c));
        } else {
            quoted.push(c);
        }
    }
    quoted + "</code>"
}
