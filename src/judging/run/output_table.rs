//! Judging an output by the spec's `[output]` table.

use super::classify::Judgement;
use super::jury::Jury;
use crate::error::Result;
use crate::format::Reading;
use crate::verdict::Verdict;
use crate::workspace::Content;

impl Jury<'_> {
    /// `None` if the table leaves the verdict to the checker or the answer. An answer that breaks
    /// the table shows that the table is wrong for this input. All contents are cleaned.
    pub fn judge_by_table(
        &self,
        input: &Content,
        output: &Content,
        answer: Option<&Content>,
    ) -> Result<Option<Judgement>> {
        let Some((format, table)) = self.output_format().zip(self.problem.output.as_ref()) else {
            return Ok(None);
        };
        let read = |text: &Content| Ok(format.read(input.open()?, text.open()?));
        let own = read(output)?;
        let is_needed = matches!(own, Reading::Breaks(_)) || table.needs_answer();
        let right = answer.filter(|_| is_needed).map(read).transpose()?;
        let fault = match (own, right) {
            (Reading::Breaks(error), None | Some(Reading::Fits(_))) => {
                let line = error.place.map_or(1, |it| it.line);
                Some(format!("line {line} breaks [output]: {}", error.message))
            }
            (Reading::Fits(own), Some(Reading::Fits(right))) => format.contradiction(&own, &right),
            (Reading::Fits(_), None) if !table.needs_answer() => None,
            _ => return Ok(None),
        };
        Ok(match fault {
            Some(message) => Some(Judgement {
                is_by_table: true,
                ..Judgement::new(Verdict::WrongAnswer, message)
            }),
            None => self.problem.is_table_checker().then(|| Judgement::new(Verdict::Accepted, "")),
        })
    }
}
