//! Which lines of a solution an input runs, and how the values that it compares relate.
//!
//! A coverage build ends by printing `judge-coverage:` to stderr, and then `SITE:SEEN` in
//! hexadecimal for each place that it reached. `SEEN` has a bit for each [`Outcome`]. A native
//! site is an address, which `addr2line` turns into a line. A site in Python holds its line.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::process::Command;

use super::run::SourceLine;
use crate::compile::{Build, Builder, Mode, Program};
use crate::exec::{Cancel, run_tool};
use crate::workspace::Problem;

const MARK: &str = "judge-coverage:";
/// As in `compile/coverage.py`.
const PYTHON_SITES_A_LINE: u64 = 4096;

/// What happened at a site: it ran, or the left side of its comparison was so near to the right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    Ran,
    JustBelow,
    Equal,
    JustAbove,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub site: u64,
    pub outcome: Outcome,
}

/// A solution's coverage build.
pub struct Coverage(Program);

impl Coverage {
    /// `None` if the language or the compiler has no such build.
    pub fn build(builder: &Builder, problem: &Problem, source: &Path) -> Option<Self> {
        let language = builder.workspace.config.language_of(source)?;
        let is_native = cfg!(target_os = "linux") && !language.coverage_flags.is_empty();
        let build = || builder.solution(source, &problem.profile, Mode::Coverage);
        match (is_native || language.is_python()).then(build)? {
            Ok(Build::Ready(program)) => Some(Self(program.without_backtraces())),
            Ok(Build::Rejected(_)) | Err(_) => None,
        }
    }

    pub fn program(&self) -> &Program {
        &self.0
    }

    /// The steps of the run that wrote `stderr`. There are none if it did not reach its end.
    pub fn steps(stderr: &str) -> Vec<Step> {
        let report = stderr.rsplit_once(MARK).and_then(|(_, rest)| rest.lines().next());
        report.unwrap_or("").split(' ').filter_map(steps).flatten().collect()
    }

    /// The line of each site that is in the solution's own file, and not in a library.
    pub fn lines(&self, sites: &BTreeSet<u64>, cancel: &Cancel) -> HashMap<u64, usize> {
        let program = &self.0;
        if program.language.is_python() {
            return sites.iter().map(|&it| (it, (it / PYTHON_SITES_A_LINE) as usize)).collect();
        }
        let mut command = Command::new("addr2line");
        command.arg("-e").arg(program.executable_path());
        command.args(sites.iter().map(|site| format!("{site:x}")));
        // Without addresses, the tool would wait for them. Without the tool, no site has a line.
        let printed = sites.first().and_then(|_| run_tool(&mut command, cancel).ok());
        let places = program.localize(&printed.map(|it| it.stdout).unwrap_or_default());
        let own_line = |text: &str| {
            let place = SourceLine::parse(text.split(" (discriminator").next()?)?;
            (program.origin() == Path::new(&place.file) && place.line > 0).then_some(place.line)
        };
        let lines = sites.iter().zip(places.lines());
        lines.filter_map(|(&site, text)| Some((site, own_line(text)?))).collect()
    }
}

fn steps(entry: &str) -> Option<impl Iterator<Item = Step>> {
    use Outcome::*;
    let (site, seen) = entry.split_once(':')?;
    let (site, seen) = (u64::from_str_radix(site, 16).ok()?, u8::from_str_radix(seen, 16).ok()?);
    let outcomes = [Ran, JustBelow, Equal, JustAbove].into_iter();
    let is_seen = move |outcome: &Outcome| seen >> *outcome as u8 & 1 == 1;
    Some(outcomes.filter(is_seen).map(move |outcome| Step { site, outcome }))
}
