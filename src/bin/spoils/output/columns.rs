//! Tables for a terminal.

use std::io::{self, Write};

use anstyle::Style;
use spoils::Escaped;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// Rows of text in aligned columns, indented under a heading. Every cell is escaped.
pub struct Columns<const N: usize> {
    alignment: [Align; N],
    rows: Vec<(Style, [String; N])>,
}

impl<const N: usize> Columns<N> {
    pub fn new(alignment: [Align; N]) -> Self {
        Self { alignment, rows: Vec::new() }
    }

    pub fn row(&mut self, style: Style, cells: [&str; N]) {
        self.rows.push((style, cells.map(|cell| Escaped(cell).to_string())));
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let widest = |column: usize| {
            self.rows.iter().map(|(_, cells)| cells[column].width()).max().unwrap_or(0)
        };
        let widths: [usize; N] = std::array::from_fn(widest);
        for (style, cells) in &self.rows {
            let mut line = String::new();
            for column in (0..N).filter(|&column| widths[column] > 0) {
                let cell = &cells[column];
                let padding = " ".repeat(widths[column] - cell.width());
                line.extend(match self.alignment[column] {
                    Align::Left => ["  ", cell, &padding],
                    Align::Right => ["  ", &padding, cell],
                });
            }
            writeln!(out, "{style}{}{style:#}", line.trim_end())?;
        }
        Ok(())
    }
}
