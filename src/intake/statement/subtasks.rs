//! Telling the bounds of a subtask, as in `For 30% of the tests`, from those of the problem.

use regex_lite::Regex;

use super::pattern;

/// What says how many of the tests a bound is for.
const SHARE: &str = r"(?i)(?<all>\b100 *\\?%|(?:全部|所有)的?(?:测试|数据)|\ball (?:the )?(?:test|subtask|data))|\b\d\d? *\\?%|\bsubtask *#?\d|子任务 *\d";

pub struct Subtasks {
    share: Regex,
}

impl Subtasks {
    pub fn new() -> Self {
        Self {
            share: pattern(SHARE),
        }
    }

    /// `text` without what holds only for some tests. A share reaches to the next one, or to the
    /// end of its sentence; the first of a sentence also reaches back to the start of its clause.
    pub fn without(&self, text: &str) -> String {
        let mut kept = Vec::new();
        for sentence in text.split('。').flat_map(|part| part.split(". ")) {
            let mut start = 0;
            let mut is_for_all = true;
            for (index, found) in self.share.captures_iter(sentence).enumerate() {
                let mut end = found.get(0).map_or(start, |share| share.start());
                let names_all = found.name("all").is_some();
                if index == 0 && !names_all {
                    end = sentence[..end].rfind(';').unwrap_or(0);
                }
                if names_all != is_for_all {
                    kept.extend(is_for_all.then(|| &sentence[start..end]));
                    (start, is_for_all) = (end, names_all);
                }
            }
            kept.extend(is_for_all.then(|| &sentence[start..]));
        }
        kept.join(";")
    }
}
