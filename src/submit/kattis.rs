//! Kattis, by the protocol and the `.kattisrc` of its own client.

use super::http::Client;
use super::route::{Event, Failure, Observer, Plan, Receipt, Route, Upload, read_credentials};
use crate::error::{Error, Result};
use crate::exec::Cancel;
use crate::url::Url;
use crate::verdict::Verdict;
use crate::workspace::{Language, Problem};

const GET_THE_FILE: &str = "log in to Kattis, and save its page /download/kattisrc as ~/.kattisrc";

const LANGUAGES: [(&str, &str); 8] = [
    ("rust", "Rust"),
    ("cpp", "C++"),
    ("c", "C"),
    ("python", "Python 3"),
    ("pypy", "Python 3"),
    ("java", "Java"),
    ("go", "Go"),
    ("kotlin", "Kotlin"),
];

pub struct Kattis {
    plan: Plan,
    client: Client,
    /// The fields that log in, each as `name=value`.
    account: [String; 2],
    login_url: String,
    submit_url: String,
    submissions_url: String,
}

impl Kattis {
    pub fn new(problem: &Problem, language: &Language, observer: Observer) -> Result<Self> {
        let page = problem.url.as_deref().and_then(Url::plain);
        let Some((name, page)) = page.as_ref().and_then(|page| Some((page.path().pop()?, page)))
        else {
            return Err(Error::input(format!(
                "{} has no `url` of a problem",
                problem.spec_path.display()
            ))
            .help("add url = \"https://open.kattis.com/problems/NAME\""));
        };
        let known = LANGUAGES.iter().find(|(ours, _)| *ours == language.name).map(|it| it.1);
        let language =
            problem.profile.submit.language(&language.name).or(known).ok_or_else(|| {
                Error::input(format!(
                    "Kattis's name for the language `{}` is not known",
                    language.name
                ))
                .help(format!(
                    "set submit_as.{} under [judges.kattis] in judge.toml",
                    language.name
                ))
            })?;

        let (path, text) = read_credentials(".kattisrc", GET_THE_FILE)?;
        let fault =
            |cause: &str| Error::input(format!("{} {cause}", path.display())).help(GET_THE_FILE);
        let user = setting(&text, "user", "username").ok_or_else(|| fault("has no `username`"))?;
        let secret = |key| Some((key, setting(&text, "user", key)?));
        let (key, secret) =
            secret("token").or(secret("password")).ok_or_else(|| fault("has no `token`"))?;
        let address = |key, page| {
            let usual =
                setting(&text, "kattis", "hostname").map(|it| format!("https://{it}/{page}"));
            let url = setting(&text, "kattis", key).map(str::to_owned).or(usual);
            let address = url.as_deref().and_then(Url::plain);
            address.ok_or_else(|| fault(&format!("has no valid `{key}` or `hostname`")))
        };
        let login = address("loginurl", "login")?;
        let submit = address("submissionurl", "submit")?;
        let submissions = address("submissionsurl", "submissions")?;
        if submit.origin() != login.origin() || submissions.origin() != login.origin() {
            return Err(fault("names several servers, and a login is only for one"));
        }
        if page.host != login.host {
            let (here, there) = (&page.host, &login.host);
            observer(Event::Warning(format!(
                "the problem is on {here}, but .kattisrc is for {there}"
            )));
        }
        Ok(Self {
            client: Client { secrets: vec![secret.to_owned()], ..Client::new(&login.host) },
            account: [format!("user={user}"), format!("{key}={secret}")],
            login_url: login.page(),
            submit_url: submit.page(),
            submissions_url: submissions.page(),
            plan: Plan {
                route: "kattis",
                host: login.host,
                problem: name.into(),
                language: language.into(),
            },
        })
    }

    fn log_in(&mut self) -> Result<()> {
        let fields = self.account.iter().cloned().chain(["script=true".into()]);
        let mut options = Vec::from_iter(fields.map(|field| ("data-urlencode", field)));
        options.extend([("dump-header", "-".into()), ("output", "/dev/null".into())]);
        let mut reply = self.client.request(&self.login_url, &options, &Cancel::default())?;
        let headers = std::mem::take(&mut reply.body);
        match reply.code {
            200 => {}
            401 | 403 => {
                let cause = format!("{} refuses the login (HTTP {})", self.plan.host, reply.code);
                return Err(Error::system(cause).help(GET_THE_FILE));
            }
            _ => return Err(self.client.refusal(&reply)),
        }
        let headers = headers.lines().filter_map(|line| line.split_once(':'));
        let cookies: Vec<_> = (headers.filter(|(name, _)| name.eq_ignore_ascii_case("set-cookie")))
            .filter_map(|(_, cookie)| cookie.split(';').next().map(str::trim))
            .collect();
        let values = cookies.iter().filter_map(|cookie| Some(cookie.split_once('=')?.1.to_owned()));
        // A short value is no session, and hiding it would garble a message.
        self.client.secrets.extend(values.filter(|value| value.len() >= 8));
        self.client.credentials = Some(("header", format!("Cookie: {}", cookies.join("; "))));
        Ok(())
    }
}

impl Route for Kattis {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn send(&mut self, upload: &Upload, observer: Observer) -> Result<Receipt, Failure> {
        observer(Event::Sending);
        self.log_in()?;
        let fields = [
            ("submit", "true"),
            ("submit_ctr", "2"),
            ("language", &self.plan.language),
            ("mainclass", upload.class.unwrap_or("")),
            ("problem", &self.plan.problem),
            ("script", "true"),
        ];
        let reply = self.client.upload(&self.submit_url, &fields, ("sub_file[]", upload))?;
        let after = reply.body.split_once("Submission ID: ").map_or("", |(_, after)| after);
        let id = String::from_iter(after.chars().take_while(char::is_ascii_digit));
        if id.is_empty() {
            return Err(Failure::Unknown(self.client.quote(&reply)));
        }
        let url = format!("{}/{id}", self.submissions_url);
        Ok(Receipt { submission: Some(id), url: Some(url), verdict: None })
    }

    fn poll(&self, receipt: &mut Receipt, cancel: &Cancel) -> Result<()> {
        let url = format!("{}?json", receipt.url.as_deref().unwrap_or(""));
        let status = self.client.json(&url, cancel)?;
        let (verdict, words) = match status["status_id"].as_u64() {
            None => return Err(Error::system(format!("{} gives no status", self.plan.host))),
            Some(0..=5) => return Ok(()),
            Some(8) => (Verdict::CompileError, "compile error"),
            Some(9) => (Verdict::RuntimeError, "run-time error"),
            Some(10) => (Verdict::MemoryLimit, "memory limit exceeded"),
            Some(11) => (Verdict::OutputLimit, "output limit exceeded"),
            Some(12) => (Verdict::TimeLimit, "time limit exceeded"),
            Some(13) => (Verdict::RuntimeError, "illegal function"),
            Some(14) => (Verdict::WrongAnswer, "wrong answer"),
            Some(16) => (Verdict::Accepted, "accepted"),
            Some(_) => (Verdict::Failed, "judge error"),
        };
        let test =
            status["testcase_index"].as_u64().filter(|&test| test > 0 && verdict.is_rejection());
        let place = test.map(|test| format!(" on test {test}")).unwrap_or_default();
        receipt.verdict = Some((verdict, format!("{words}{place}")));
        Ok(())
    }
}

/// A value of an INI file.
fn setting<'a>(text: &'a str, section: &str, key: &str) -> Option<&'a str> {
    let heading = format!("[{section}]");
    let lines = text.lines().map(str::trim).skip_while(|line| *line != heading).skip(1);
    (lines.take_while(|line| !line.starts_with('[')))
        .filter_map(|line| line.split_once([':', '=']))
        .find(|(name, _)| name.trim().eq_ignore_ascii_case(key))
        .map(|(_, value)| value.trim())
        .filter(|value| !value.is_empty())
}
