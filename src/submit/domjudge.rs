//! A DOMjudge server, by its API and that host's entry in `.netrc`.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::http::{Client, text_of};
use super::route::{Event, Failure, Observer, Plan, Receipt, Route, Upload, read_credentials};
use crate::error::{Error, Result};
use crate::exec::Cancel;
use crate::url::{Url, escaped};
use crate::verdict::Verdict;
use crate::workspace::{Language, Problem};

pub struct Domjudge {
    plan: Plan,
    client: Client,
    server: String,
    /// The contest's address in the API.
    api: String,
    problem_id: String,
    language_id: String,
    needs_entry_point: bool,
}

impl Domjudge {
    /// Asks the server for its names of the contest, the problem and the language.
    pub fn new(
        server: &str,
        problem: &Problem,
        language: &Language,
        cancel: &Cancel,
    ) -> Result<Self> {
        let settings = &problem.profile.submit;
        let table = format!(
            "under [judges.{}] in judge.toml",
            problem.profile.name.as_deref().unwrap_or("")
        );
        let address = Url::plain(server).ok_or_else(|| {
            Error::input(format!("`domjudge` {table} is not a plain address"))
                .help("write it like \"https://judge.example.org/domjudge\"; the login belongs in ~/.netrc")
        })?;
        let contest = settings.contest.as_deref().ok_or_else(|| {
            Error::input("no DOMjudge contest is named").help(format!("set `contest` {table}"))
        })?;
        let (client, server) = (logged_in(&address.host)?, address.page());
        let list = |url: &str| match client.json(url, cancel)? {
            Value::Array(entries) => Ok(entries),
            _ => Err(Error::system(format!("{url} gives no list"))
                .help(format!("check `domjudge` {table}"))),
        };
        let lacks = |what: String, entries: &[Value], key: &str, remedy: String| {
            let names = Vec::from_iter(entries.iter().map(|entry| text_of(&entry[key])));
            let names = if names.is_empty() { "none".into() } else { names.join(", ") };
            Error::input(format!("{} has no {what}; it has {names}", address.host)).help(remedy)
        };

        let contests = list(&format!("{server}/api/contests"))?;
        let contest = find(&contests, &["shortname", "id"], contest).ok_or_else(|| {
            lacks(
                format!("contest `{contest}`"),
                &contests,
                "shortname",
                format!("set `contest` {table}"),
            )
        })?;
        let api = format!("{server}/api/contests/{}", escaped(&text_of(&contest["id"])));

        let problems = list(&format!("{api}/problems"))?;
        let theirs = find_problem(&problems, problem).ok_or_else(|| {
            let remedy = format!(
                "set `title` in {} to the problem's label or name",
                problem.spec_path.display()
            );
            lacks(format!("problem `{}`", problem.id), &problems, "label", remedy)
        })?;

        let languages = list(&format!("{api}/languages"))?;
        let extension = if language.is_python() { "py" } else { &language.extensions[0] };
        let chosen = match settings.language(&language.name) {
            Some(name) => find(&languages, &["id", "name"], name),
            // Python 2 claims `.py` too.
            None => (languages.iter())
                .filter(|it| {
                    it["extensions"].as_array().is_some_and(|all| all.contains(&extension.into()))
                })
                .min_by_key(|it| text_of(&it["id"]).ends_with('2')),
        };
        let chosen = chosen.ok_or_else(|| {
            let remedy = format!("set submit_as.{} {table}", language.name);
            lacks(format!("language for .{extension}"), &languages, "id", remedy)
        })?;

        let (label, name) = (text_of(&theirs["label"]), text_of(&theirs["name"]));
        Ok(Self {
            plan: Plan {
                route: "domjudge",
                problem: format!("{label} ({name}) of {}", text_of(&contest["shortname"])),
                language: text_of(&chosen["name"]),
                host: address.host,
            },
            problem_id: text_of(&theirs["id"]),
            language_id: text_of(&chosen["id"]),
            needs_entry_point: chosen["entry_point_required"] == true,
            client,
            server,
            api,
        })
    }
}

impl Route for Domjudge {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn send(&mut self, upload: &Upload, observer: Observer) -> Result<Receipt, Failure> {
        observer(Event::Sending);
        let mut fields = vec![("problem", &*self.problem_id), ("language", &self.language_id)];
        if self.needs_entry_point {
            fields.push(("entry_point", upload.class.unwrap_or(&upload.file_name)));
        }
        let url = format!("{}/submissions", self.api);
        let reply = self.client.upload(&url, &fields, ("code[]", upload))?;
        let id = text_of(&serde_json::from_str::<Value>(&reply.body).unwrap_or_default()["id"]);
        if id.is_empty() {
            return Err(Failure::Unknown(self.client.quote(&reply)));
        }
        let url = format!("{}/team/submission/{}", self.server, escaped(&id));
        Ok(Receipt { submission: Some(id), url: Some(url), verdict: None })
    }

    fn poll(&self, receipt: &mut Receipt, cancel: &Cancel) -> Result<()> {
        let id = receipt.submission.as_deref().unwrap_or("");
        let url = format!("{}/judgements?submission_id={}", self.api, escaped(id));
        let judgements = self.client.json(&url, cancel)?;
        // A rejudging makes the earlier judgement invalid.
        let counts = |it: &&Value| text_of(&it["submission_id"]) == id && it["valid"] != false;
        let last = judgements.as_array().and_then(|all| all.iter().rfind(counts));
        receipt.verdict = last.and_then(|it| it["judgement_type_id"].as_str()).map(|code| {
            let (verdict, words) = match code {
                "AC" => (Verdict::Accepted, "correct"),
                "WA" => (Verdict::WrongAnswer, "wrong answer"),
                "NO" => (Verdict::WrongAnswer, "no output"),
                "PE" => (Verdict::PresentationError, "presentation error"),
                "TLE" => (Verdict::TimeLimit, "time limit exceeded"),
                "MLE" => (Verdict::MemoryLimit, "memory limit exceeded"),
                "OLE" => (Verdict::OutputLimit, "output limit exceeded"),
                "RTE" => (Verdict::RuntimeError, "run-time error"),
                "CE" => (Verdict::CompileError, "compile error"),
                other => (Verdict::Failed, other),
            };
            (verdict, words.to_owned())
        });
        Ok(())
    }
}

/// The entry that has `name` under one of `keys`. An earlier key wins.
fn find<'a>(entries: &'a [Value], keys: &[&str], name: &str) -> Option<&'a Value> {
    let under = |key: &&str| entries.iter().find(|it| text_of(&it[key]).eq_ignore_ascii_case(name));
    keys.iter().find_map(under).filter(|_| !name.is_empty())
}

/// The server's `id` does not count: it may be a database's number, which no contestant sees.
fn find_problem<'a>(problems: &'a [Value], problem: &Problem) -> Option<&'a Value> {
    let title = problem.title.as_deref().unwrap_or("");
    // The title may be `A. Name` or `A - Name`.
    let name = title.split_once(". ").or(title.split_once(" - ")).map_or("", |(_, name)| name);
    find(problems, &["label", "name"], title)
        .or_else(|| find(problems, &["name"], name))
        .or_else(|| find(problems, &["label", "short_name", "name"], &problem.id))
}

fn logged_in(host: &str) -> Result<Client> {
    let help = format!("add `machine {host} login NAME password SECRET` to ~/.netrc");
    let (path, text) = read_credentials(".netrc", &help)?;
    let (login, password) = netrc_entry(&text, host).ok_or_else(|| {
        Error::input(format!("{} has no login and password for {host}", path.display())).help(&help)
    })?;
    let basic = BASE64_STANDARD.encode(format!("{login}:{password}"));
    let credentials = Some(("header", format!("Authorization: Basic {basic}")));
    Ok(Client { credentials, secrets: vec![basic, password], ..Client::new(host) })
}

/// The login and password for `host`. A `default` entry does not count: any workspace could name
/// a server, and so get that password.
fn netrc_entry(text: &str, host: &str) -> Option<(String, String)> {
    let mut words = netrc_words(text).into_iter();
    let (mut is_ours, mut login, mut password) = (false, None, None);
    while let Some(word) = words.next() {
        match word.as_str() {
            "machine" | "default" if is_ours => break,
            "machine" => is_ours = words.next()?.eq_ignore_ascii_case(host),
            "login" | "user" => login = words.next().filter(|_| is_ours),
            "password" => password = words.next().filter(|_| is_ours),
            "account" => drop(words.next()),
            _ => {}
        }
    }
    login.zip(password)
}

/// Leaves out comments and macros. Quotes may hold spaces, and in them a backslash escapes.
fn netrc_words(text: &str) -> Vec<String> {
    let (mut words, mut is_macro) = (Vec::<String>::new(), false);
    for line in text.lines().map(str::trim) {
        is_macro = line.starts_with("macdef ") || is_macro && !line.is_empty();
        let mut rest = line.chars().filter(|_| !is_macro);
        while let Some(first) = rest.find(|c| !c.is_whitespace()) {
            let mut word = String::new();
            match first {
                '#' if words.last().is_none_or(|key| key != "password") => break,
                '"' => {
                    while let Some(c) = rest.next().filter(|&c| c != '"') {
                        word.extend(if c == '\\' { rest.next() } else { Some(c) });
                    }
                }
                _ => word.extend(
                    [first].into_iter().chain(rest.by_ref().take_while(|c| !c.is_whitespace())),
                ),
            }
            words.push(word);
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::netrc_entry;

    #[test]
    fn only_the_hosts_own_entry_counts() {
        let text = "# machine a login x password y\nmacdef init\nmachine a login m password m\n\n\
            machine b login machine password #1 # a remark\r\n\
            machine A\n  login me\n  password \"p \\\"q\\\\\"\n\
            machine c login half\ndefault login any password thing";
        let entry = |host| netrc_entry(text, host).map(|(login, secret)| login + ":" + &secret);
        assert_eq!(entry("a").unwrap(), "me:p \"q\\");
        assert_eq!(entry("b").unwrap(), "machine:#1");
        assert_eq!((entry("c"), entry("d")), (None, None));
    }
}
