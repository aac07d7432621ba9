//! Runs the `console` blocks of the manual.

use std::path::{Path, PathBuf};
use std::process::Command;

/// A shell in some folder, which finds the `spoils` that is under test.
pub struct Shell {
    pub folder: PathBuf,
    variables: Vec<(&'static str, String)>,
}

impl Shell {
    pub fn new(folder: &Path) -> Self {
        let programs = Path::new(env!("CARGO_BIN_EXE_spoils")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        Self { folder: folder.to_owned(), variables: vec![("PATH", path)] }
    }

    pub fn with(mut self, variable: &'static str, value: &str) -> Self {
        self.variables.push((variable, value.to_owned()));
        self
    }

    /// Runs each `$ ` line of `block`, which must print the lines under it.
    pub fn replay(&mut self, block: &str) {
        for transcript in format!("\n{block}").split("\n$ ").skip(1) {
            let (line, shown) = transcript.split_once('\n').unwrap_or((transcript, ""));
            match line.strip_prefix("cd ") {
                Some(folder) => self.folder.push(folder),
                None => {
                    let printed = self.run(line);
                    assert!(reads_as(&printed, shown), "`{line}` prints:\n{printed}");
                }
            }
        }
    }

    fn run(&self, line: &str) -> String {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 2>&1; {line}")]).current_dir(&self.folder);
        shell.envs(self.variables.iter().cloned()).env_remove("CLICOLOR_FORCE");
        String::from_utf8(shell.output().unwrap().stdout).unwrap()
    }
}

/// Whether `printed` is `shown`, where a `...` at the end of a line stands for any text.
fn reads_as(printed: &str, shown: &str) -> bool {
    let mut rest = printed;
    for (index, part) in format!("{}\n", shown.trim_end()).split("...\n").enumerate() {
        let part = part.trim_end();
        match rest.find(part) {
            Some(at) if at == 0 || index > 0 => rest = &rest[at + part.len()..],
            _ => return false,
        }
    }
    shown.trim_end().ends_with("...") || rest.trim().is_empty()
}
