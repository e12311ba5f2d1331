//! The server that the extensions post to, on loopback only.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::http::{Connection, Refusal, Request};
use super::payload::{self, Delivery};
use super::sent_page::{GREETING_PATH, PAGE_PATH, Reply, SentPage, greeting};
use crate::error::{Error, IoContext, Result};

pub const DEFAULT_PORT: u16 = 10043;
/// Competitive Companion posts to each of these ports, and `judge`'s extension tries them in turn.
pub(super) const EXTENSION_PORTS: [u16; 7] = [DEFAULT_PORT, 10045, 10042, 6174, 4244, 1327, 27121];

const REQUEST_TIME: Duration = Duration::from_secs(10);
/// One more than this closes the oldest, so that stalled ones never keep a new one out.
const MOST_CONNECTIONS: usize = 32;
const POLL_INTERVAL: Duration = Duration::from_millis(15);

#[derive(Debug)]
pub enum ListenEvent {
    Received(Box<Delivery>),
    /// The extension waits for the reply.
    Page(SentPage, Sender<Reply>),
    Refused(Refusal),
}

#[derive(Debug)]
pub struct Listener {
    sockets: Vec<TcpListener>,
    port: u16,
    request_time: Duration,
}

impl Listener {
    /// Listens on 127.0.0.1, and on ::1 where that exists. Port 0 takes any free port.
    pub fn bind(port: u16) -> Result<Self> {
        // A port that the system picks for IPv4 may be taken for IPv6.
        let retries = if port == 0 { 8 } else { 0 };
        let bound = (0..retries)
            .fold(Self::bind_both(port), |bound, _| bound.or_else(|_| Self::bind_both(port)));
        let cause = match bound.as_ref().map_err(io::Error::kind) {
            Err(ErrorKind::AddrInUse) => {
                "is taken, perhaps by an editor, `judge listen` or `judge run --watch`"
            }
            Err(ErrorKind::PermissionDenied) => "is not open to this user",
            _ => return bound.or_system(&format!("listen on port {port}")),
        };
        let others = EXTENSION_PORTS.iter().filter(|&&other| other != port);
        let others: Vec<_> = others.map(u16::to_string).collect();
        Err(Error::input(format!("port {port} {cause}"))
            .help(format!("give `--port` another that the extensions try: {}", others.join(", "))))
    }

    fn bind_both(port: u16) -> io::Result<Self> {
        let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let port = first.local_addr()?.port();
        let mut sockets = vec![first];
        match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
            Ok(second) => sockets.push(second),
            // Browsers try ::1 first, so whoever holds it would get the problems.
            Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
            Err(_) => {}
        }
        for socket in &sockets {
            socket.set_nonblocking(true)?;
        }
        Ok(Self { sockets, port, request_time: REQUEST_TIME })
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// Serves until `stop` says so, calling `handle` on this thread for one request at a time.
    pub fn serve(self, stop: &dyn Fn() -> bool, handle: &mut dyn FnMut(ListenEvent)) {
        let (sender, events) = mpsc::channel();
        let mut open: VecDeque<Weak<TcpStream>> = VecDeque::new();
        while !stop() {
            let mut wait = POLL_INTERVAL;
            // A failed accept concerns one connection, or passes when others close.
            for (stream, _) in self.sockets.iter().filter_map(|socket| socket.accept().ok()) {
                open.retain(|stream| stream.strong_count() > 0);
                if open.len() >= MOST_CONNECTIONS {
                    open.pop_front().iter().for_each(close);
                }
                let stream = Arc::new(stream);
                open.push_back(Arc::downgrade(&stream));
                let (sender, deadline) = (sender.clone(), Instant::now() + self.request_time);
                if thread::Builder::new().spawn(move || answer(&stream, deadline, &sender)).is_err()
                {
                    handle(ListenEvent::Refused(Refusal::Broken(
                        "no thread could be started".into(),
                    )));
                }
                wait = Duration::ZERO;
            }
            events.recv_timeout(wait).into_iter().for_each(&mut *handle);
        }
        // A problem that was acknowledged is not dropped.
        events.try_iter().for_each(handle);
        open.iter().for_each(close);
    }
}

fn close(stream: &Weak<TcpStream>) {
    if let Some(stream) = stream.upgrade() {
        // This fails only if the other side has closed already.
        let _ = stream.shutdown(Shutdown::Both);
    }
}

fn answer(stream: &TcpStream, deadline: Instant, events: &Sender<ListenEvent>) {
    let mut connection = Connection { stream, deadline };
    if stream.set_nonblocking(false).is_err() || !connection.is_used() {
        return;
    }
    let request = connection.read_request();
    let origin = request.as_ref().ok().and_then(|request| request.origin.clone());
    let outcome = request.and_then(|request| {
        hand_over(&request, events).map_err(|error| Refusal::Broken(error.message))
    });
    if let Err(refusal) = &outcome {
        // Sending fails only when the listener has stopped.
        let _ = events.send(ListenEvent::Refused(refusal.clone()));
    }
    connection.reply(origin.as_deref(), outcome);
}

/// Gives the reply's body. The event goes first, which keeps the problems of a contest in order.
fn hand_over(request: &Request, events: &Sender<ListenEvent>) -> Result<String> {
    let send = |event| events.send(event).map_err(|_| Error::interrupted());
    match &*request.path {
        GREETING_PATH => Ok(greeting()),
        PAGE_PATH => {
            let (sender, replies) = mpsc::channel();
            send(ListenEvent::Page(SentPage::parse(&request.body)?, sender))?;
            let reply = replies.recv().map_err(|_| Error::interrupted())?;
            serde_json::to_string(&reply).or_system("write the reply")
        }
        _ => {
            send(ListenEvent::Received(payload::read_body(&request.body)?.into()))?;
            Ok(String::new())
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use super::*;

    const PROBLEM: &str = r#"{"name": "Game", "tests": []}"#;

    /// Runs `client` against a server of its own, and gives what the server made of it.
    fn session(request_time: Duration, client: impl FnOnce(u16) + Send) -> Vec<String> {
        let listener = Listener { request_time, ..Listener::bind(0).unwrap() };
        let port = listener.port();
        let mut seen = Vec::new();
        thread::scope(|scope| {
            let client = scope.spawn(move || client(port));
            listener.serve(&|| client.is_finished(), &mut |event| {
                seen.push(match event {
                    ListenEvent::Received(delivery) => delivery.draft.spec.title.unwrap(),
                    ListenEvent::Page(page, _) => format!("{page:?}"),
                    ListenEvent::Refused(refusal) => refusal.to_string(),
                });
            });
        });
        seen
    }

    fn send(port: u16, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn status(port: u16, request: &str) -> String {
        let mut reply = String::new();
        send(port, request).read_to_string(&mut reply).unwrap();
        reply[9..12].to_owned()
    }

    fn post(headers: &str, body: &str) -> String {
        format!("POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len())
    }

    #[test]
    fn only_the_extension_is_heard_and_a_refusal_stops_nothing() {
        let seen = session(REQUEST_TIME, |port| {
            for (request, expected) in [
                (post("Origin: https://example.org\r\n", PROBLEM), "403"),
                (post("origin: null\r\n", PROBLEM), "403"),
                ("POST / HTTP/1.1\r\nContent-Length: 99999999\r\n\r\n".into(), "413"),
                ("POST / HTTP/1.1\r\n\r\n".into(), "411"),
                ("GET / HTTP/1.1\r\n\r\n".into(), "405"),
                ("\x16\x03\x01".into(), "400"),
                (post("", "{"), "400"),
                (post("Origin: moz-extension://a\r\n", PROBLEM), "200"),
                (post("Expect: 100-continue\r\n", PROBLEM), "100"),
            ] {
                assert_eq!(status(port, &request), expected, "{request}");
            }
        });
        assert!(seen[1].contains("web page (null)") && seen[2].contains("16 MB"));
        assert_eq!(seen[7..], ["Game", "Game"]);
    }

    #[test]
    fn stalled_requests_keep_nobody_out() {
        let seen = session(Duration::from_secs(600), |port| {
            let stall = |_| send(port, "POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{");
            let _stalled: Vec<_> = (0..MOST_CONNECTIONS + 5).map(stall).collect();
            assert_eq!(status(port, &post("", PROBLEM)), "200");
        });
        assert!(seen.contains(&"Game".to_owned()));
    }

    #[test]
    fn a_stalled_request_is_given_up() {
        let seen = session(Duration::from_millis(300), |port| {
            let mut reply = String::new();
            let _ = send(port, "POST / HT").read_to_string(&mut reply);
        });
        // On a busy machine the deadline may pass before the first byte, which is not reported.
        assert!(seen.iter().all(|event| event == "it did not arrive in time"));
    }

    #[test]
    fn it_binds_loopback_only_and_names_a_taken_port() {
        let first = Listener::bind(0).unwrap();
        assert!(first.sockets.iter().all(|s| s.local_addr().unwrap().ip().is_loopback()));
        let error = Listener::bind(first.port()).unwrap_err();
        assert!(error.message.starts_with(&format!("port {} is taken", first.port())));
    }
}
