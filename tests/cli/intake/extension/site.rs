//! A stand-in for a judge's site, on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex};
use std::thread;

pub fn statement(title: &str, sample: u32) -> String {
    format!(
        "<h1>{title}</h1><p>Time limit: 1 s, memory limit: 64 MB\
         <h2>Input</h2><p>One integer $n$ ($1 \\le n \\le 10^5$).\
         <h2>Output</h2><p>Print $n$.\
         <h2>Sample Input</h2><pre>{sample}</pre><h2>Sample Output</h2><pre>{sample}</pre>"
    )
}

pub struct Site {
    pub port: u16,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Site {
    /// `answer` gets the path, and whether the request has the cookie `user=me`. It gives the
    /// status with any headers, and the body.
    pub fn start(answer: impl Fn(&str, bool) -> (String, Vec<u8>) + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let site = Self { port: listener.local_addr().unwrap().port(), requests: Arc::default() };
        let (answer, requests) = (Arc::new(answer), site.requests.clone());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (answer, requests) = (answer.clone(), requests.clone());
                // A browser opens connections that it never uses, so each needs a thread.
                thread::spawn(move || {
                    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                    let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
                    let Some(path) = head.first().and_then(|line| line.split(' ').nth(1)) else {
                        return;
                    };
                    requests.lock().unwrap().push(path.to_owned());
                    let (status, body) = answer(path, head.iter().any(|it| it.contains("user=me")));
                    let head = format!("HTTP/1.0 {status}\r\nContent-Type: text/html\r\n\r\n");
                    let _ = stream.write_all(&[head.as_bytes(), &body].concat());
                });
            }
        });
        site
    }

    /// The paths that were asked for.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}
