//! `judge listen --fetch`: Competitive Companion sends no constraints, so the page is downloaded.

use crate::error::{Error, Result};
use crate::exec::Cancel;
use crate::intake::supplement::{Supplement, supplement};
use crate::intake::{Draft, page, statement};
use crate::template::template_extension;
use crate::url::Url;
use crate::workspace::Workspace;

/// Fills the problem `id` in from the page that Competitive Companion sent it from.
pub fn fill_from_site(
    id: &str,
    sent: &Draft,
    language: Option<&str>,
    workspace: &Workspace,
    cancel: &Cancel,
) -> Result<(Supplement, Draft)> {
    let url = sent.spec.url.as_deref().and_then(Url::parse);
    let url = url.ok_or_else(|| Error::input("it came without an address to download"))?;
    let page = page::download(&url, cancel)?;
    let mut drafts = statement::drafts(&page)?;
    if drafts.len() > 1 {
        drafts.retain(|draft| draft.spec.title == sent.spec.title);
    }
    let mut draft =
        (drafts.pop()).ok_or_else(|| Error::input("its page has no problem of that title"))?;
    // Competitive Companion knows each site's markup, so its title and samples are the better ones.
    draft.spec.title.clone_from(&sent.spec.title);
    if !sent.cases.is_empty() {
        draft.cases.clear();
    }
    statement::infer_from_cases(&mut draft, &workspace.problem(id)?)?;
    let extension = template_extension(workspace, language, sent.spec.judge.as_deref())?;
    let gained = supplement(&draft, workspace, id, &extension, Some(&sent.spec))?;
    Ok((gained, draft))
}
