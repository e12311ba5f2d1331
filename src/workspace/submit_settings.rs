//! The keys of a profile that `judge submit` reads. None of them is a secret.

use std::time::Duration;

use super::toml_file::{Field, Overrides};
use crate::error::Result;

#[derive(Debug, Clone)]
pub struct SubmitSettings {
    /// The address of a DOMjudge server.
    pub domjudge: Option<String>,
    pub contest: Option<String>,
    /// The user's name on Codeforces.
    pub handle: Option<String>,
    pub uses_cph: bool,
    pub cph_wait: Option<Duration>,
    /// Our names of languages, each with the site's.
    languages: Vec<(String, String)>,
}

impl Default for SubmitSettings {
    fn default() -> Self {
        let (domjudge, contest, handle) = (None, None, None);
        Self { domjudge, contest, handle, uses_cph: true, cph_wait: None, languages: Vec::new() }
    }
}

impl SubmitSettings {
    /// The site's name for a language, if the user has set it.
    pub fn language(&self, ours: &str) -> Option<&str> {
        self.languages.iter().find(|(name, _)| name == ours).map(|(_, theirs)| theirs.as_str())
    }

    pub(super) fn read(&mut self, keys: &mut Overrides) -> Result<()> {
        keys.update("domjudge", &mut self.domjudge, Field::string)?;
        keys.update("contest", &mut self.contest, Field::scalar)?;
        keys.update("handle", &mut self.handle, Field::scalar)?;
        keys.update("cph_submit", &mut self.uses_cph, Field::bool)?;
        keys.update("cph_wait", &mut self.cph_wait, Field::time)?;
        keys.update("submit_as", &mut self.languages, Field::pairs)
    }
}
