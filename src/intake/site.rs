//! What a problem's address says about it.

use std::collections::HashSet;

use super::draft::Draft;
use super::paths::slug;
use crate::statement::index_of;
use crate::url::Url;
use crate::workspace::check_id;

/// Hosts, with their subdomains, and their profiles. The first match counts.
const PROFILES: &[(&str, &str)] = &[
    ("codeforces.com", "codeforces"),
    ("codeforces.net", "codeforces"),
    ("codeforces.ml", "codeforces"),
    ("codeforc.es", "codeforces"),
    ("atcoder.jp", "atcoder"),
    ("kattis.com", "kattis"),
    ("luogu.com.cn", "luogu"),
    ("luogu.com", "luogu"),
    ("luogu.org", "luogu"),
    ("cses.fi", "cses"),
    ("judge.yosupo.jp", "library-checker"),
    ("dmoj.ca", "dmoj"),
    ("yukicoder.me", "yukicoder"),
    ("zoj.pintia.cn", "zoj"),
    ("acm.zju.edu.cn", "zoj"),
    ("pintia.cn", "pta"),
    ("poj.org", "poj"),
    ("acm.hdu.edu.cn", "hdu"),
];

/// What stands before the number in a site's IDs, and the site's profile.
const ID_PREFIXES: &[(&str, &str)] = &[
    ("cf", "codeforces"),
    ("abc", "atcoder"),
    ("arc", "atcoder"),
    ("agc", "atcoder"),
    ("ahc", "atcoder"),
    ("luogu-p", "luogu"),
    ("cses", "cses"),
    ("yuki", "yukicoder"),
    ("yuki-id", "yukicoder"),
    ("zoj", "zoj"),
    ("poj", "poj"),
    ("hdu", "hdu"),
];

/// ZOJ's problem 1001 has this number on PTA.
const ZOJ_1001_ON_PTA: u64 = 91_827_364_500;
/// Up to this problem the two numberings are known to match; later ones go by title.
const LAST_ZOJ_IN_STEP: u64 = 2799;

pub struct CodeforcesProblem {
    pub contest: u64,
    /// In capitals, as the form for submitting needs it.
    pub index: String,
    /// The path above the contest's pages `submit` and `submission`.
    pub contest_path: String,
    /// From the archive acm.sgu.ru, whose index is the problem's number.
    is_sgu: bool,
}

impl CodeforcesProblem {
    /// Reads the path alone. The caller checks the host.
    pub fn at(url: &Url) -> Option<Self> {
        let path = url.path();
        let (parents, contest, index): (&[&str], _, _) = match path[..] {
            ["problemset", "problem", contest, index]
            | ["problemsets", "acmsguru", "problem", contest, index] => {
                (&["contest"], contest, index)
            }
            ["problemset", "gymProblem", contest, index] => (&["gym"], contest, index),
            [ref parents @ .., contest, "problem", index] => (parents, contest, index),
            _ => return None,
        };
        let is_known = matches!(
            parents,
            ["contest" | "gym"]
                | ["group", _, "contest"]
                | ["edu", "course", _, "lesson", _, _, "practice", "contest"]
        );
        is_known.then_some(Self {
            contest: contest.parse().ok()?,
            // Codeforces takes `0` for the first problem.
            index: if index == "0" { "A".into() } else { index.to_uppercase() },
            contest_path: format!("{}/{contest}", parents.join("/")),
            is_sgu: path[0] == "problemsets",
        })
    }
}

fn profile_of_host(url: &Url) -> Option<&'static str> {
    PROFILES.iter().find(|(site, _)| url.is_on(site)).map(|(_, profile)| *profile)
}

/// The profile's name, or the host of a site that has no profile.
fn site(url: &Url) -> &str {
    profile_of_host(url).unwrap_or(url.host.trim_start_matches("www."))
}

/// The path and query of the page for submitting.
fn submit_path(url: &Url) -> Option<String> {
    let under = |parents: &[&str]| String::from_iter(parents.iter().map(|it| format!("{it}/")));
    Some(match (site(url), &url.path()[..]) {
        ("codeforces", _) => {
            let problem = CodeforcesProblem::at(url).filter(|it| !it.is_sgu)?;
            format!("{}/submit?submittedProblemIndex={}", problem.contest_path, problem.index)
        }
        ("atcoder", [contest @ .., "tasks", task]) => {
            format!("{}submit?taskScreenName={task}", under(contest))
        }
        ("kattis", path @ [.., "problems", _]) | ("dmoj", path @ ["problem", _]) => {
            under(path) + "submit"
        }
        ("luogu", ["problem", name]) if url.query().is_empty() => {
            format!("problem/{name}#submit")
        }
        ("cses", [set, "task", task]) => format!("{set}/submit/{task}/"),
        ("spoj.com", ["problems", name]) => format!("submit/{name}/"),
        ("poj", ["problem"]) => format!("submit?problem_id={}", url.parameter("id")?),
        ("hdu", ["showproblem.php"]) => format!("submit.php?pid={}", url.parameter("pid")?),
        _ => return None,
    })
}

fn unchecked_id(url: &Url) -> Option<String> {
    Some(match (site(url), &url.path()[..]) {
        ("codeforces", _) => match CodeforcesProblem::at(url)? {
            CodeforcesProblem { is_sgu: true, index, .. } => format!("sgu{index}"),
            CodeforcesProblem { contest, index, .. } => {
                let is_numbered = index.starts_with(|c: char| c.is_ascii_digit());
                format!("cf{contest}{}{index}", if is_numbered { "-" } else { "" })
            }
        },
        ("atcoder", [.., "tasks", name])
        | ("kattis", [.., "problems" | "challenge", name])
        | ("library-checker" | "dmoj", ["problem", name])
        | ("vjudge.net" | "vjudge.net.cn", ["problem", name]) => (*name).to_owned(),
        ("luogu", ["problem", name] | ["problemnew", "show", name]) => format!("luogu-{name}"),
        ("cses", ["problemset", "task", number]) => format!("cses{number}"),
        ("cses", [contest, "task", index]) => format!("cses{contest}-{index}"),
        ("yukicoder", ["problems", "no", number]) => format!("yuki{number}"),
        // This number is not the one in the problem's title.
        ("yukicoder", ["problems", key]) => format!("yuki-id{}", key.parse::<u32>().ok()?),
        ("zoj", [.., "showProblem.do"]) => format!("zoj{}", url.parameter("problemCode")?),
        ("zoj" | "pta", ["problem-sets", "91827364500", .., last]) => {
            let on_pta = url.parameter("problemSetProblemId").unwrap_or(last);
            let number = on_pta.parse::<u64>().ok()?.checked_sub(ZOJ_1001_ON_PTA)? + 1001;
            (number <= LAST_ZOJ_IN_STEP).then(|| format!("zoj{number}"))?
        }
        ("poj", ["problem"]) => format!("poj{}", url.parameter("id")?),
        ("hdu", _) => match (url.parameter("cid"), url.parameter("pid")?) {
            (Some(contest), number) => format!("hdu{contest}-{number}"),
            (None, number) => format!("hdu{number}"),
        },
        ("spoj.com", [.., "problems", name]) => format!("spoj-{name}"),
        ("codechef.com", [.., "problems" | "submit", name]) => format!("codechef-{name}"),
        ("loj.ac", ["p" | "problem", number]) => format!("loj{number}"),
        ("uoj.ac", [.., "problem", number]) => format!("uoj{number}"),
        ("qoj.ac", [.., "problem", number]) => format!("qoj{number}"),
        ("acmicpc.net", ["problem", number]) => format!("boj{number}"),
        ("usaco.org", _) => format!("usaco{}", url.parameter("cpid")?),
        ("judge.u-aizu.ac.jp", _) => format!("aoj-{}", url.parameter("id")?),
        (
            "onlinejudge.u-aizu.ac.jp",
            ["problems", name] | ["courses" | "challenges", _, _, _, .., name],
        ) => format!("aoj-{name}"),
        ("hackerrank.com", [.., "challenges", name] | [.., "challenges", name, "problem"]) => {
            format!("hackerrank-{name}")
        }
        ("toph.co", ["p", name]) => format!("toph-{name}"),
        ("lightoj.com", ["problem", name]) => format!("lightoj-{name}"),
        ("acm.timus.ru" | "timus.online", _)
            if url.parameter("space").is_none_or(|space| space == "1") =>
        {
            format!("timus{}", url.parameter("num")?)
        }
        _ => return None,
    })
}

pub fn profile(url: &str) -> Option<&'static str> {
    let url = Url::parse(url)?;
    let is_zoj = url.is_on("pintia.cn") && url.path().get(1) == Some(&"91827364500");
    if is_zoj { Some("zoj") } else { profile_of_host(&url) }
}

/// The short name that contestants know the problem by, where the site is known.
pub fn id(url: &str) -> Option<String> {
    let id = unchecked_id(&Url::parse(url)?)?.to_lowercase();
    // The ID must stay valid with a number after it.
    check_id(&format!("{id}-9999")).is_ok().then_some(id)
}

/// The profile of the site whose problems have IDs like this one.
pub fn profile_of_id(id: &str) -> Option<&'static str> {
    let prefix = &id[..id.find(|c: char| c.is_ascii_digit())?];
    let known = (ID_PREFIXES.iter()).find(|(known, _)| prefix.eq_ignore_ascii_case(known));
    known.map(|(_, profile)| *profile)
}

/// Where a solution to the problem at `url` is submitted, if the site is known.
pub fn submit_page(url: &str) -> Option<String> {
    let url = Url::parse(url)?;
    Some(format!("{}/{}", url.origin(), submit_path(&url)?))
}

/// The IDs of a page's problems, given one for the page: `cf1900a` for `cf1900`, `round-a` for
/// `round`, and numbers unless each problem has a letter of its own.
pub fn ids_in_contest(id: &str, drafts: &[Draft]) -> Vec<String> {
    let letters = drafts.iter().filter_map(|draft| index_of(draft.spec.title.as_deref()?));
    let letters = Vec::from_iter(letters.map(str::to_lowercase));
    let dash = if id.ends_with(|c: char| c.is_ascii_digit()) { "" } else { "-" };
    match drafts.len() {
        1 => vec![id.to_owned()],
        count if HashSet::<_>::from_iter(&letters).len() == count => {
            letters.iter().map(|letter| format!("{id}{dash}{letter}")).collect()
        }
        count => (1..=count).map(|number| format!("{id}-{number}")).collect(),
    }
}

/// The address of problem `index`, where `url` is a page with all the statements of a contest.
pub fn in_contest(url: &str, index: &str) -> Option<String> {
    let url = Url::parse(url)?;
    let mut path = url.path();
    let (folder, name) = match (site(&url), &path[..]) {
        ("codeforces", [.., "contest" | "gym", _, "problems"]) => ("problem", index.to_owned()),
        ("atcoder", ["contests", contest, "tasks_print"]) => {
            let letter = if index == "Ex" { "h".into() } else { index.to_lowercase() };
            ("tasks", format!("{}_{letter}", contest.replace('-', "_")))
        }
        _ => return None,
    };
    path.pop();
    path.extend([folder, &name]);
    Some(url.with_path(&path).to_string())
}

/// For a contest's front page, the page with all its statements.
pub fn with_statements(url: &Url) -> Option<Url> {
    Some(match (site(url), &url.path()[..]) {
        ("codeforces", path @ [.., "contest" | "gym", _]) => {
            url.with_path(&[path, &["problems"]].concat())
        }
        ("atcoder", ["contests", contest] | ["contests", contest, "tasks"]) => {
            url.with_path(&["contests", contest, "tasks_print"])
        }
        _ => return None,
    })
}

/// Those of a page's `links` that lead to problems on the same origin, one for each problem.
pub(super) fn problem_links(url: &str, links: &[String]) -> Vec<String> {
    let origin = |url: &str| Url::parse(url).map(|it| it.origin());
    let by = |name: &dyn Fn(&str) -> Option<String>| {
        let mut seen = HashSet::new();
        let links = links.iter().filter(|link| origin(link) == origin(url));
        Vec::from_iter(links.filter(|link| name(link).is_some_and(|it| seen.insert(it))).cloned())
    };
    let by_path = |link: &str| match Url::parse(link)?.path()[..] {
        [.., "problem" | "problems" | "task" | "tasks" | "p", name] => Some(name.to_owned()),
        _ => None,
    };
    // A problem's own page may link to other problems, but it is no contest.
    if id(url).is_some() || by_path(url).is_some() {
        return Vec::new();
    }
    Some(by(&id)).filter(|known| !known.is_empty()).unwrap_or_else(|| by(&by_path))
}

/// HDU's older pages say `2000/1000 MS (Java/Others)`, and the extension takes the first number.
pub(super) fn puts_java_limits_first(url: &str) -> bool {
    Url::parse(url).is_some_and(|url| {
        site(&url) == "hdu" && url.path().last().is_some_and(|it| it.ends_with("showproblem.php"))
    })
}

/// The ID that a draft gets if it is free.
pub(super) fn suggested_id(draft: &Draft) -> String {
    (draft.spec.url.as_deref().and_then(id))
        .or_else(|| draft.name.as_deref().and_then(slug))
        .or_else(|| draft.spec.title.as_deref().and_then(slug))
        .unwrap_or_else(|| "problem".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_addresses_give_a_submit_page() {
        let table = "
            codeforces.com contest/19/problem/A?locale=en contest/19/submit?submittedProblemIndex=A
            codeforces.com problemset/problem/19/B2 contest/19/submit?submittedProblemIndex=B2
            codeforces.com problemset/problem/19/0 contest/19/submit?submittedProblemIndex=A
            codeforces.com problemset/gymProblem/100001/a gym/100001/submit?submittedProblemIndex=A
            codeforces.com group/x/contest/5/problem/C group/x/contest/5/submit?submittedProblemIndex=C
            atcoder.jp contests/abc3/tasks/abc3_a contests/abc3/submit?taskScreenName=abc3_a
            open.kattis.com contests/x/problems/hello contests/x/problems/hello/submit
            dmoj.ca:8443 problem/aplusb problem/aplusb/submit
            cses.fi problemset/task/1068 problemset/submit/1068/
            poj.org problem?id=2348 submit?problem_id=2348
            acm.hdu.edu.cn showproblem.php?pid=2486 submit.php?pid=2486";
        for row in table.trim().lines() {
            let row: Vec<_> = row.split_whitespace().collect();
            let url = |path| format!("https://{}/{path}", row[0]);
            assert_eq!(submit_page(&url(row[1])), Some(url(row[2])));
        }
        assert_eq!(submit_page("https://example.com/problems/hello"), None);
    }

    #[test]
    fn a_contests_address_leads_to_its_problems() {
        let whole = |url: &str| with_statements(&Url::parse(url)?).map(|it| it.to_string());
        for (front, expected) in [
            ("https://codeforces.com/contest/1/", "cf1b"),
            ("https://atcoder.jp/contests/abc300", "abc300_b"),
            ("https://atcoder.jp/contests/abc300/tasks?lang=en", "abc300_b"),
        ] {
            let problem = in_contest(&whole(front).unwrap(), "B").unwrap();
            assert_eq!(id(&problem).unwrap(), expected);
            assert_eq!(whole(&problem), None);
        }
        let whole = whole("https://codeforces.com/contest/1?locale=en#top").unwrap();
        assert_eq!(whole, "https://codeforces.com/contest/1/problems?locale=en");
        assert!(in_contest(&whole, "B").unwrap().ends_with("/problem/B?locale=en"));
    }

    #[test]
    fn a_page_links_to_each_problem_of_its_own_origin_once() {
        let found = |url: &str, links: &str| {
            let links = Vec::from_iter(links.split(' ').map(|it| format!("https://{it}")));
            problem_links(&format!("https://{url}"), &links).join(" ").replace("https://", "")
        };
        let links =
            "dmoj.ca/problem/a dmoj.ca/problem/a#top dmoj.ca/problems/2 dmoj.ca:8/problem/b";
        assert_eq!(found("dmoj.ca/contest/x", links), "dmoj.ca/problem/a");
        assert_eq!(found("dmoj.ca/problem/z", links), "");
        let links = "oj.test/logout oj.test/7/task/A oj.test/7/task/A/edit oj.test.org/7/task/B";
        assert_eq!(found("oj.test/7", links), "oj.test/7/task/A");
    }

    #[test]
    fn known_addresses_give_an_id_and_a_profile() {
        let table = "
            codeforces.com/contest/1900/problem/A?locale=en cf1900a codeforces
            me:secret@codeforces.net/contest/1/problem/B cf1b codeforces
            m1.codeforces.com/problemset/problem/1900/B2 cf1900b2 codeforces
            codeforces.com/group/x/contest/55/problem/01 cf55-01 codeforces
            codeforces.com/gym/104000/problem/C cf104000c codeforces
            codeforces.com/problemsets/acmsguru/problem/99999/100 sgu100 codeforces
            atcoder.jp/contests/abc300/tasks/abc300_a abc300_a atcoder
            open.kattis.com/contests/x/problems/hello hello kattis
            www.luogu.com.cn/problem/P1001#submit luogu-p1001 luogu
            cses.fi/problemset/task/1068/ cses1068 cses
            judge.yosupo.jp/problem/unionfind unionfind library-checker
            yukicoder.me/problems/no/9 yuki9 yukicoder
            yukicoder.me/problems/1476 yuki-id1476 yukicoder
            codeforces.com/contest/1133/problem/0 cf1133a codeforces
            uoj.ac/contest/50/problem/495 uoj495 -
            judge.u-aizu.ac.jp/onlinejudge/description.jsp?id=0100 aoj-0100 -
            onlinejudge.u-aizu.ac.jp/courses/lesson/2/ITP1/1/ITP1_1_A aoj-itp1_1_a -
            www.hackerrank.com/challenges/lamps/problem hackerrank-lamps -
            zoj.pintia.cn/problem-sets/91827364500/problems/91827365789 zoj2290 zoj
            zoj.pintia.cn/problem-sets/91827364500/problems/91827369999 - zoj
            pintia.cn/problem-sets/15/exam/problems/type/7 - pta
            poj.org/problem?id=2348 poj2348 poj
            acm.hdu.edu.cn/showproblem.php?pid=2486 hdu2486 hdu
            acm.hdu.edu.cn/contest/problem?cid=26&pid=1001 hdu26-1001 hdu
            www.spoj.com/problems/TEST/ spoj-test -
            atcoder.jp/contests/x/tasks/.. - atcoder
            notcodeforces.com/contest/1/problem/A - -";
        for row in table.trim().lines() {
            let row: Vec<_> = row.split_whitespace().collect();
            let url = format!("https://{}", row[0]);
            let found = (id(&url), profile(&url));
            let found = [found.0.as_deref(), found.1].map(|name| name.unwrap_or("-"));
            assert_eq!(found, row[1..], "{url}");
        }
    }
}
