//! HTTP and HTTPS addresses.

use std::fmt;

/// Its `Display` leaves out the login, so that no password is printed or saved.
#[derive(Clone, PartialEq, Eq)]
pub struct Url {
    scheme: String,
    pub host: String,
    // Each part below is empty, or includes its delimiter.
    login: String,
    port: String,
    path: String,
    query: String,
    fragment: String,
}

fn split_before(text: &str, delimiter: char) -> (&str, &str) {
    text.split_at(text.find(delimiter).unwrap_or(text.len()))
}

fn is_safe(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-._".contains(&byte)
}

impl Url {
    /// Takes any text that starts with `http://` or `https://`.
    pub fn parse(text: &str) -> Option<Self> {
        let (scheme, rest) = text.trim().split_once("://")?;
        let scheme = ["http", "https"].into_iter().find(|it| it.eq_ignore_ascii_case(scheme))?;
        let (rest, fragment) = split_before(rest, '#');
        let (rest, query) = split_before(rest, '?');
        let (authority, path) = split_before(rest, '/');
        let (login, server) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));
        // An IPv6 host stands in brackets, and has colons of its own.
        let colon = server.rfind(':').filter(|_| !server.ends_with(']'));
        let (host, port) = server.split_at(colon.unwrap_or(server.len()));
        Some(Self {
            scheme: scheme.into(),
            host: host.to_ascii_lowercase(),
            login: login.into(),
            port: port.into(),
            path: path.into(),
            query: query.into(),
            fragment: fragment.into(),
        })
    }

    /// Also refuses a login or an unusual character. Where a secret is sent, `curl` must never see
    /// another host in the address than `judge` does.
    pub fn plain(text: &str) -> Option<Self> {
        Self::parse(text).filter(|url| {
            url.login.is_empty()
                && !url.host.is_empty()
                && url.host.bytes().all(is_safe)
                && url.port.strip_prefix(':').is_none_or(|port| port.parse::<u16>().is_ok())
        })
    }

    /// The scheme, host and port.
    pub fn origin(&self) -> String {
        format!("{}://{}{}", self.scheme, self.host, self.port)
    }

    /// Without empty parts.
    pub fn path(&self) -> Vec<&str> {
        self.path.split('/').filter(|part| !part.is_empty()).collect()
    }

    /// The origin and the path, with no slash at the end.
    pub fn page(&self) -> String {
        self.path().iter().fold(self.origin(), |page, part| page + "/" + part)
    }

    /// Without the `?`.
    pub fn query(&self) -> &str {
        self.query.get(1..).unwrap_or("")
    }

    pub fn parameter(&self, name: &str) -> Option<&str> {
        (self.query().split('&'))
            .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
            .filter(|value| !value.is_empty())
    }

    /// Whether the host is `site` or one of its subdomains.
    pub fn is_on(&self, site: &str) -> bool {
        (self.host.strip_suffix(site)).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'))
    }

    /// Another page of the site. The query stays, because it may choose the language.
    pub fn with_path(&self, parts: &[&str]) -> Self {
        Self { path: format!("/{}", parts.join("/")), fragment: String::new(), ..self.clone() }
    }

    /// The address with its login. Only `curl` may get this.
    pub fn with_login(&self) -> String {
        let Self { scheme, login, host, port, path, query, .. } = self;
        format!("{scheme}://{login}{host}{port}{path}{query}")
    }
}

impl fmt::Display for Url {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}{}{}", self.origin(), self.path, self.query, self.fragment)
    }
}

/// `text` as one part of a path, or as a value in a query.
pub fn escaped(text: &str) -> String {
    let spell = |byte: u8| match is_safe(byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    text.bytes().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_whose_host_is_in_doubt_is_refused() {
        for url in
            ["a.test", "ftp://a.test", "http://a.test:1@b.test", "http://a.test\\.b", "http:///a"]
        {
            assert!(Url::plain(url).is_none(), "{url}");
        }
        let url = Url::plain(" HTTPS://A.test:8//x/Y/?q=/z#f").unwrap();
        assert_eq!((&*url.host, &*url.page()), ("a.test", "https://a.test:8/x/Y"));
    }

    #[test]
    fn the_host_follows_the_login_which_is_not_shown() {
        for (text, host, shown) in [
            ("http://me:p@ss@a.test:8/@x?y=@#@", "a.test", "http://a.test:8/@x?y=@#@"),
            ("https://me@[::1]", "[::1]", "https://[::1]"),
        ] {
            let url = Url::parse(text).unwrap();
            assert_eq!((&*url.host, &*url.to_string()), (host, shown));
            assert_eq!(url.with_login(), text.trim_end_matches("#@"));
        }
    }
}
