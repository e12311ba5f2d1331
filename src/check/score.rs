//! The score that a checker or an interactor gives a case.

use crate::check::protocol::Protocol;
use crate::verdict::Verdict;

/// testlib's `quitp` exits with this code.
const POINTS_CODE: i32 = 7;
/// Where an ICPC validator leaves a case's points, and where its share.
pub const SCORE_FILES: [&str; 2] = ["score.txt", "score_multiplier.txt"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CaseScore {
    /// A part of what the case is worth, from 0 to 1.
    Share(f64),
    Points(f64),
}

/// What N means in testlib's `points N`. Judges do not agree on it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PointsScale {
    #[default]
    Share,
    Percent,
    /// A share up to 1, and a percentage above 1.
    ShareOrPercent,
    /// The points that the case earns.
    Absolute,
}

impl PointsScale {
    pub const NAMES: [(&str, Self); 4] = [
        ("share", Self::Share),
        ("percent", Self::Percent),
        ("share-or-percent", Self::ShareOrPercent),
        ("absolute", Self::Absolute),
    ];

    fn judge(self, points: f64) -> Result<(Verdict, Option<CaseScore>), String> {
        let share = match self {
            // The tally knows what the case is worth, and settles the verdict.
            Self::Absolute => {
                let verdict = if points == 0.0 { Verdict::WrongAnswer } else { Verdict::Accepted };
                return Ok((verdict, Some(CaseScore::Points(points))));
            }
            Self::Percent => points / 100.0,
            Self::ShareOrPercent if points > 1.0 => points / 100.0,
            _ => points,
        };
        let verdict = verdict_of_share(share).map_err(|why| why + "; check `checker_points`")?;
        Ok((verdict, Some(CaseScore::Share(share))))
    }
}

/// What a checker or an interactor printed and wrote.
pub struct Evaluation<'a> {
    pub protocol: Protocol,
    pub code: i32,
    /// The line that gives the program's reason.
    pub headline: &'a str,
    /// The program's stdout, then its stderr.
    pub printed: &'a str,
    /// The texts of [`SCORE_FILES`]; empty where there is no such file.
    pub score_files: [String; 2],
}

fn first_number(text: &str) -> Option<f64> {
    let word = text.split_ascii_whitespace().next()?;
    let number: f64 = word.replace(',', "").parse().ok()?;
    number.is_finite().then_some(number)
}

/// The number in a line such as `Score = 12`.
pub fn score_in_line(line: &str) -> Option<f64> {
    let (_, rest) = line.split_once("Score")?;
    first_number(rest.trim_start().strip_prefix('=')?)
}

/// The stdout of AtCoder's `vis`, with a last line such as `12` or `score: 12` as `Score = 12`.
pub fn with_named_score(stdout: String) -> String {
    let (before, last) = stdout.trim_end().rsplit_once('\n').unwrap_or(("", &stdout));
    let last = last.trim().to_lowercase();
    let number = last.trim_start_matches("score").trim_start_matches([' ', ':', '=']);
    let is_bare = !number.contains(' ') && first_number(number).is_some();
    match is_bare && stdout.lines().all(|line| score_in_line(line).is_none()) {
        true => format!("{before}\nScore = {number}"),
        false => stdout,
    }
}

/// AC for the whole share, WA for none, and PC between them.
pub fn verdict_of_share(share: f64) -> Result<Verdict, String> {
    // A checker may print 0.9999999999 for 1.
    const ROUNDING: f64 = 1e-9;
    match share {
        _ if (share - 1.0).abs() <= ROUNDING => Ok(Verdict::Accepted),
        0.0 => Ok(Verdict::WrongAnswer),
        0.0..1.0 => Ok(Verdict::Partial),
        _ => Err(format!("gave {share} of the case's points, which is not from 0 to 1")),
    }
}

impl Evaluation<'_> {
    fn testlib_points(&self) -> Option<Result<f64, String>> {
        let mut lines = self.printed.lines().rev();
        let points = lines.find_map(|line| first_number(line.strip_prefix("points ")?));
        let missing = || format!("exited with {POINTS_CODE}, but printed no `points N`");
        (self.protocol == Protocol::Testlib && self.code == POINTS_CODE)
            .then(|| points.ok_or_else(missing))
    }

    /// The n of testlib's `_pc(n)`.
    fn partially_correct(&self) -> Option<f64> {
        let (number, _) = self.headline.strip_prefix("partially correct (")?.split_once(')')?;
        first_number(number).filter(|_| self.protocol == Protocol::Testlib)
    }

    fn score_file(&self, index: usize) -> Option<Result<f64, String>> {
        let text = Some(&self.score_files[index]).filter(|text| !text.trim().is_empty())?;
        Some(first_number(text).ok_or_else(|| format!("wrote no number to {}", SCORE_FILES[index])))
    }

    /// For a problem with points. `plain` is the verdict by the exit code alone.
    pub fn with_share(
        &self,
        plain: Result<Verdict, String>,
        scale: PointsScale,
    ) -> Result<(Verdict, Option<CaseScore>), String> {
        // The n of `_pc(n)` is a whole number, so it cannot be a share.
        let whole = self.partially_correct().filter(|_| scale != PointsScale::Share);
        if let Some(points) = whole.map(Ok).or_else(|| self.testlib_points()).transpose()? {
            return scale.judge(points);
        }
        let is_accepted = plain == Ok(Verdict::Accepted);
        let file = |index| self.score_file(index).filter(|_| is_accepted);
        if let Some(share) = file(1).transpose()? {
            return Ok((verdict_of_share(share)?, Some(CaseScore::Share(share))));
        }
        Ok((plain?, file(0).transpose()?.map(CaseScore::Points)))
    }

    /// For an optimisation problem. `plain` is the verdict by the exit code alone.
    pub fn with_objective(
        &self,
        plain: Result<Verdict, String>,
    ) -> Result<(Verdict, Option<CaseScore>), String> {
        if let Some(points) = self.testlib_points().transpose()? {
            return Ok((Verdict::Accepted, Some(CaseScore::Points(points))));
        }
        let printed = self.printed.lines().rev().find_map(score_in_line);
        if self.protocol == Protocol::AtCoder && self.is_rejection_by_atcoder(printed) {
            return Ok((Verdict::WrongAnswer, None));
        }
        let verdict = plain?;
        let score = self.score_file(0).transpose()?.or(printed);
        let score = score.filter(|_| verdict == Verdict::Accepted);
        Ok((verdict, score.map(CaseScore::Points)))
    }

    /// AtCoder's tools score an invalid output 0, or give a reason and no score. They also exit
    /// with 0 after their usage, and with 1 both after a fault and after the solution ends early.
    fn is_rejection_by_atcoder(&self, score: Option<f64>) -> bool {
        match (score, self.code) {
            (Some(score), _) => score == 0.0,
            (None, 0) => !self.headline.is_empty() && !self.printed.contains("Usage:"),
            (None, _) => self.headline.contains("terminated unexpectedly"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_line_is_read_in_its_usual_spellings() {
        for (line, score) in [
            ("Score = 12", Some(12.0)),
            ("ok Score=-3.5 after 9 moves", Some(-3.5)),
            ("Score = 1,234,567\r", Some(1_234_567.0)),
            ("Score = NaN", None),
            ("Score 12", None),
        ] {
            assert_eq!(score_in_line(line), score, "{line}");
        }
    }
}
