//! Cases in plain files, with the settings of whichever judge they come from.

use std::collections::HashMap;

use super::programs::{take_standard_checker, take_testlib};
use super::subtasks::NO_SCORES;
use super::tree::Tree;
use super::yaml::{self, Yaml};
use super::{hydro, library_checker, luogu, pairing};
use crate::error::Result;
use crate::intake::{Draft, Item, Note, paths};
use crate::units::{Size, parse_time};

/// Where an export from Hydro keeps its cases and its settings.
const TEST_DATA: &str = "testdata/";

pub fn read(tree: &Tree, draft: &mut Draft) -> Result<()> {
    // Hydro's attachments and Library Checker's generators may look like cases.
    let is_generated = tree.under("in/").next().is_some();
    let (aside, files): (Vec<_>, _) = tree.under("").partition(|(path, _)| {
        path.starts_with("additional_file/") || is_generated && path.starts_with("gen/")
    });
    let mut paired = pairing::pair(files.into_iter());
    paired.others.extend(aside.iter().map(|(path, _)| (*path).to_owned()));
    let mut find = |names: &[&str]| {
        let is_named =
            |path: &str| names.contains(&path.to_lowercase().trim_start_matches(TEST_DATA));
        let (path, content) = tree.under("").find(|(path, _)| is_named(path))?;
        paired.mark_used(path);
        Some((paths::split_folder(path).0, content))
    };
    let about = find(&["problem.yaml"]).map(|(_, file)| yaml::read(file)).transpose()?;
    if let Some(about) = &about {
        draft.spec.title = about.text_at("title").or(about.text_at("name")).map(Into::into);
    }
    if let Some((folder, file)) = find(&["problem.conf"]) {
        uoj(&file.read_text()?, tree, folder, draft)?;
    } else if let Some((_, info)) = find(&[library_checker::INFO]) {
        library_checker::read(info, tree, draft)?;
    } else if let Some((folder, file)) = find(&["config.yaml", "config.yml"]) {
        let config = yaml::read(file)?.into_map()?;
        let is_empty = config.entries().is_empty() && tree.get("config.yml").is_some();
        if luogu::is_config(&config) || is_empty {
            luogu::read(&config, tree, &mut paired, draft)?;
        } else if hydro::is_config(&config) {
            hydro::read(&config, tree, folder, &mut paired, draft)?;
        } else {
            draft.cannot_honour("the `config` file", "it has no setting of Hydro or Luogu");
            luogu::read(&Yaml::default(), tree, &mut paired, draft)?;
        }
    } else if about.is_some() && tree.under(TEST_DATA).next().is_some() {
        hydro::read(&Yaml::default(), tree, TEST_DATA, &mut paired, draft)?;
    } else {
        // Luogu needs no settings, and finds the checker by its name.
        luogu::read(&Yaml::default(), tree, &mut paired, draft)?;
    }
    paired.finish(draft);
    Ok(())
}

fn uoj(text: &str, tree: &Tree, folder: &str, draft: &mut Draft) -> Result<()> {
    let values: HashMap<_, _> = (text.lines())
        .filter_map(|line| line.trim().split_once(char::is_whitespace))
        .map(|(key, value)| (key, value.trim()))
        .collect();
    let size = |key| values.get(key).and_then(|text| Size::parse(text, Size::mib(1)).ok());
    draft.spec.time_limit = values.get("time_limit").and_then(|text| parse_time(text).ok());
    draft.spec.memory_limit = size("memory_limit");
    draft.spec.output_limit = size("output_limit");
    for (key, item, is_read) in [
        ("time_limit", Item::TimeLimit, draft.spec.time_limit.is_some()),
        ("memory_limit", Item::MemoryLimit, draft.spec.memory_limit.is_some()),
    ] {
        let unread = values.get(key).filter(|_| !is_read);
        draft.notes.extend(unread.map(|text| Note::Unreadable(item, format!("{text:.40}"))));
    }
    let own_checker = format!("{folder}chk.cpp");
    match values.get("use_builtin_checker") {
        Some(name) => take_standard_checker(name, draft),
        None if tree.get(&own_checker).is_some() => {
            draft.spec.checker = take_testlib(tree, &own_checker, draft)?
        }
        None => {}
    }
    if values.contains_key("n_subtasks") {
        draft.cannot_honour("subtasks", NO_SCORES);
    }
    for (key, effect) in [
        ("with_implementer", "a solution is built alone"),
        ("submit_answer", "it is judged as an ordinary problem"),
    ] {
        if values.get(key) == Some(&"on") {
            draft.cannot_honour(format!("`{key}`"), effect);
        }
    }
    if values.keys().any(|key| key.contains("time_limit_") || key.contains("memory_limit_")) {
        draft.cannot_honour("the limits of single tests or subtasks", "the problem's hold for all");
    }
    draft.spec.is_interactive = values.get("interaction_mode") == Some(&"on");
    Ok(())
}
