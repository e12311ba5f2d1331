//! Addresses, read strictly: `curl` must never see another host in one than `judge` does.

pub struct Address {
    /// The scheme, host and port.
    pub origin: String,
    pub host: String,
    /// Without empty parts, the query and the fragment.
    pub path: Vec<String>,
}

impl Address {
    /// `None` for a scheme other than HTTP or HTTPS, a user name, or an unusual character.
    pub fn parse(url: &str) -> Option<Self> {
        let (scheme, rest) = url.trim().split(['?', '#']).next()?.split_once("://")?;
        let mut parts = rest.split('/');
        let (scheme, authority) = (scheme.to_lowercase(), parts.next()?.to_ascii_lowercase());
        let (host, port) = authority.split_once(':').unwrap_or((&authority, "0"));
        let is_plain = matches!(&*scheme, "http" | "https")
            && !host.is_empty()
            && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
            && port.parse::<u16>().is_ok();
        is_plain.then(|| Self {
            origin: format!("{scheme}://{authority}"),
            host: host.to_owned(),
            path: parts.filter(|part| !part.is_empty()).map(str::to_owned).collect(),
        })
    }

    /// With no slash at its end.
    pub fn url(&self) -> String {
        self.path.iter().fold(self.origin.clone(), |url, part| url + "/" + part)
    }
}

/// `text` as one part of a path, or as a value in a query.
pub fn escaped(text: &str) -> String {
    let spell = |byte: u8| match byte.is_ascii_alphanumeric() || b"-._".contains(&byte) {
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
            assert!(Address::parse(url).is_none(), "{url}");
        }
        let address = Address::parse(" HTTPS://A.test:8//x/Y/?q=/z#f").unwrap();
        assert_eq!((&*address.host, &*address.url()), ("a.test", "https://a.test:8/x/Y"));
    }
}
