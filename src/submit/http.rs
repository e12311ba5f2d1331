//! Requests through the system's `curl`.
//!
//! No redirect is followed, so a secret goes only to the address that the caller names.

use std::io::{ErrorKind, Write};
use std::time::Duration;

use serde_json::Value;

use super::route::{Failure, Upload};
use crate::error::{Error, IoContext, Result};
use crate::exec::{Cancel, ToolLimits, run_tool_within};
use crate::intake::page::{CurlOption, curl, curl_failure};
use crate::text::{clip, visible};
use crate::units::Size;

/// The exit codes of `curl` for a failure before the request: of the address, the connection or TLS.
const BEFORE_THE_REQUEST: [i32; 11] = [1, 2, 3, 5, 6, 7, 35, 51, 58, 60, 77];

pub struct Client {
    /// For messages.
    pub host: String,
    /// Goes with every request.
    pub credentials: Option<CurlOption>,
    /// Kept out of messages, in case the site repeats one.
    pub secrets: Vec<String>,
    pub timeout: Duration,
}

pub struct Reply {
    pub code: u16,
    pub body: String,
}

impl Client {
    pub fn new(host: &str) -> Self {
        let timeout = Duration::from_secs(60);
        Self { host: host.to_owned(), credentials: None, secrets: Vec::new(), timeout }
    }

    /// For a request that submits nothing.
    pub fn request(&self, url: &str, options: &[CurlOption], cancel: &Cancel) -> Result<Reply> {
        let reply = self.exchange(url, options, cancel);
        cancel.check()?;
        reply.map_err(|failure| match failure {
            Failure::NotSent(error) => error,
            Failure::Unknown(cause) | Failure::Unavailable(cause) => self.unreachable(&cause),
        })
    }

    pub fn json(&self, url: &str, cancel: &Cancel) -> Result<Value> {
        let reply = self.request(url, &[], cancel)?;
        let document = serde_json::from_str(&reply.body).ok().filter(|_| reply.code == 200);
        document.ok_or_else(|| self.refusal(&reply))
    }

    /// Posts a form with the file under `field`. Only Ctrl-C cuts the request short.
    pub fn upload(
        &self,
        url: &str,
        fields: &[(&str, &str)],
        (field, upload): (&str, &Upload),
    ) -> Result<Reply, Failure> {
        // A text cannot hold its own digest.
        let boundary = &blake3::hash(upload.text).to_hex()[..40];
        let part =
            |name| format!("--{boundary}\r\nContent-Disposition: form-data; name=\"{name}\"");
        let fields =
            fields.iter().map(|&(name, value)| format!("{}\r\n\r\n{value}\r\n", part(name)));
        let head = format!(
            "{}{}; filename=\"{}\"\r\nContent-Type: application/octet-stream\r\n\r\n",
            String::from_iter(fields),
            part(field),
            upload.file_name.replace(['"', '\r', '\n'], "_"),
        );
        let body = [head.as_bytes(), upload.text, b"\r\n--", boundary.as_bytes(), b"--\r\n"];
        let file = tempfile::NamedTempFile::new()
            .and_then(|mut file| file.write_all(&body.concat()).map(|()| file))
            .or_system("write a temporary file")?;
        let options = [
            ("header", format!("Content-Type: multipart/form-data; boundary={boundary}")),
            // With `Expect`, curl may send the request a second time.
            ("header", "Expect:".into()),
            ("data-binary", format!("@{}", file.path().display())),
        ];
        let ctrl_c = Cancel::default();
        ctrl_c.check()?;
        let reply = self.exchange(url, &options, &ctrl_c)?;
        match reply.code {
            200..300 => Ok(reply),
            400..500 => Err(self.refusal(&reply).into()),
            // A redirect or a gateway's error may follow a submission that was taken.
            _ => Err(Failure::Unknown(self.quote(&reply))),
        }
    }

    fn exchange(&self, url: &str, more: &[CurlOption], cancel: &Cancel) -> Result<Reply, Failure> {
        let mut options = vec![("url", url.to_owned())];
        if url.starts_with("http:") {
            // A proxy could read the request.
            options.push(("noproxy", "*".into()));
        }
        let (mut curl, stdin) = curl(options.iter().chain(&self.credentials).chain(more))?;
        curl.args(["--write-out", "%{stderr}\n%{http_code}"]);
        let limits = ToolLimits { time: self.timeout, stdout: Size::mib(16) };
        let done = run_tool_within(&mut curl, stdin, limits, cancel);
        let done = done.map_err(|error| match error.kind() {
            ErrorKind::NotFound => {
                Error::system("`curl` is not installed").help("install curl").into()
            }
            ErrorKind::Interrupted => Failure::Unknown("the request was interrupted".into()),
            _ => Failure::Unknown(error.to_string()),
        })?;
        let stderr = String::from_utf8_lossy(&done.stderr);
        match done.status.code() {
            Some(0) => Ok(Reply {
                code: stderr.rsplit('\n').next().and_then(|code| code.parse().ok()).unwrap_or(0),
                body: String::from_utf8_lossy(&done.stdout).into_owned(),
            }),
            Some(code) if BEFORE_THE_REQUEST.contains(&code) => {
                Err(self.unreachable(&curl_failure(&stderr)).into())
            }
            _ => Err(Failure::Unknown(curl_failure(&stderr))),
        }
    }

    fn unreachable(&self, cause: &str) -> Error {
        Error::system(format!("cannot reach {}: {cause}", self.host))
            .help("check the address and the connection")
    }

    pub fn refusal(&self, reply: &Reply) -> Error {
        Error::system(self.quote(reply)).help(match reply.code {
            300..=399 => "no redirect is followed, so give the address that it leads to",
            401 | 403 => "check your credentials, and that the contest is open to you",
            _ => "check the address; `judge pack --copy` lets you submit in the browser",
        })
    }

    /// The reply in a line. A web page is left out.
    pub fn quote(&self, reply: &Reply) -> String {
        let document: Value = serde_json::from_str(&reply.body).unwrap_or_default();
        let said = document["message"].as_str().or(document["comment"].as_str());
        let said = said.unwrap_or(&reply.body).replace("<br />", " ");
        let secrets = self.secrets.iter().filter(|secret| !secret.is_empty());
        let said = secrets.fold(said, |said, secret| said.replace(secret, "***"));
        let start = format!("{} answers with HTTP {}", self.host, reply.code);
        match said.trim() {
            said if said.is_empty() || said.starts_with(['<', '{', '[']) => start,
            said => format!("{start}: {}", clip(&visible(said.as_bytes()), 200)),
        }
    }
}

/// A JSON string or number as text. Anything else is empty.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        _ => value.as_str().unwrap_or("").to_owned(),
    }
}
