//! One HTTP request, read within a deadline and a size.

use std::fmt;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use crate::units::Size;

pub const LARGEST_BODY: Size = Size::mib(16);
/// Large, because browsers send along every cookie of `localhost`.
const LARGEST_HEAD: Size = Size::kib(256);
const MOST_HEADERS: usize = 100;
const EXTENSION_SCHEMES: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

/// Why a request brought no problem.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Refusal {
    /// The request came from a web page, with this `Origin`.
    WebPage(String),
    TooLarge,
    NotPost,
    NoLength,
    Stalled,
    Broken(String),
}

impl Refusal {
    fn status(&self) -> &'static str {
        match self {
            Self::WebPage(_) => "403 Forbidden",
            Self::TooLarge => "413 Content Too Large",
            Self::NotPost => "405 Method Not Allowed",
            Self::NoLength => "411 Length Required",
            Self::Stalled => "408 Request Timeout",
            Self::Broken(_) => "400 Bad Request",
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WebPage(origin) => {
                write!(f, "it comes from a web page ({origin}), not the extension")
            }
            Self::TooLarge => write!(f, "its body is over {LARGEST_BODY}"),
            Self::NotPost => f.write_str("it is not a POST, as the extensions send"),
            Self::NoLength => f.write_str("it has no Content-Length"),
            Self::Stalled => f.write_str("it did not arrive in time"),
            Self::Broken(cause) => f.write_str(cause),
        }
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut => Self::Stalled,
            _ => Self::Broken("the connection closed before the request's end".into()),
        }
    }
}

pub(super) struct Connection<'a> {
    pub stream: &'a TcpStream,
    /// For the whole exchange, so that a trickle of bytes cannot prolong it.
    pub deadline: Instant,
}

impl Read for Connection<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

pub(super) struct Request {
    pub path: String,
    /// The extension that sent it, which may read the reply.
    pub origin: Option<String>,
    pub body: Vec<u8>,
}

struct Head {
    path: String,
    origin: Option<String>,
    length: usize,
    body_length: usize,
    expects_continue: bool,
}

impl Connection<'_> {
    /// Whether anything is sent. Browsers open connections ahead of need and never use them.
    pub fn is_used(&self) -> bool {
        let left = self.deadline.saturating_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(left)).is_ok()
            && self.stream.peek(&mut [0]).is_ok_and(|length| length > 0)
    }

    pub fn read_request(&mut self) -> Result<Request, Refusal> {
        let mut bytes = Vec::new();
        let head = loop {
            let mut piece = [0; 1 << 14];
            let length = match self.read(&mut piece) {
                Ok(0) => Err(io::ErrorKind::UnexpectedEof.into()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read,
            }?;
            bytes.extend_from_slice(&piece[..length]);
            if let Some(head) = parse_head(&bytes)? {
                break head;
            }
            if bytes.len() as u64 > LARGEST_HEAD.0 {
                return Err(Refusal::Broken(format!("its headers are over {LARGEST_HEAD}")));
            }
        };
        if head.expects_continue {
            self.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
        }
        let mut body = bytes.split_off(head.length);
        let arrived = body.len().min(head.body_length);
        body.resize(head.body_length, 0);
        self.read_exact(&mut body[arrived..])?;
        Ok(Request { path: head.path, origin: head.origin, body })
    }

    /// The sender may be gone by now, so a failure here is ignored.
    pub fn reply(mut self, origin: Option<&str>, outcome: Result<String, Refusal>) {
        let status = outcome.as_ref().map_or_else(Refusal::status, |_| "200 OK");
        let body = outcome.unwrap_or_else(|refusal| format!("refused: {refusal}\n"));
        // With this header the extension needs no permission for any host, not even loopback.
        let reader = origin.map(|origin| format!("Access-Control-Allow-Origin: {origin}\r\n"));
        let reply = format!(
            "HTTP/1.1 {status}\r\nAllow: POST\r\nContent-Type: text/plain; charset=utf-8\r\n\
             {}Content-Length: {}\r\nConnection: close\r\n\r\n{body}",
            reader.unwrap_or_default(),
            body.len()
        );
        let _ = self.stream.write_all(reply.as_bytes());
        let _ = self.stream.shutdown(Shutdown::Write);
        // Closing with bytes unread would reset the connection, and the reply would be lost.
        self.deadline = Instant::now() + Duration::from_secs(1);
        let _ = io::copy(&mut self, &mut io::sink());
    }
}

/// `None` while the head is incomplete.
fn parse_head(bytes: &[u8]) -> Result<Option<Head>, Refusal> {
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    let length = match request.parse(bytes) {
        Ok(httparse::Status::Complete(length)) => length,
        Ok(httparse::Status::Partial) => return Ok(None),
        Err(error) => return Err(Refusal::Broken(format!("it is not HTTP: {error}"))),
    };
    let values = |name: &'static str| {
        (request.headers.iter())
            .filter(move |header| header.name.eq_ignore_ascii_case(name))
            .map(|header| String::from_utf8_lossy(header.value))
    };
    // Any page can post to localhost, but it cannot hide or choose its origin, `null` aside.
    let is_extension = |origin: &str| EXTENSION_SCHEMES.iter().any(|s| origin.starts_with(s));
    if let Some(origin) = values("origin").find(|origin| !is_extension(origin)) {
        return Err(Refusal::WebPage(origin.chars().take(100).collect()));
    }
    if request.method != Some("POST") {
        return Err(Refusal::NotPost);
    }
    let declared = values("content-length").next().ok_or(Refusal::NoLength)?;
    let body_length = match declared.trim().parse::<u128>() {
        Ok(length) if length > LARGEST_BODY.0.into() => return Err(Refusal::TooLarge),
        Ok(length) => length as usize,
        Err(_) => return Err(Refusal::Broken("its Content-Length is not a number".into())),
    };
    let expects_continue = values("expect").any(|value| value.eq_ignore_ascii_case("100-continue"));
    let path = request.path.unwrap_or_default().to_owned();
    let origin = values("origin").next().map(String::from);
    Ok(Some(Head { path, origin, length, body_length, expects_continue }))
}
