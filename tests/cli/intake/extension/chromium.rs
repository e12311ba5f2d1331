//! A headless Chromium, driven by the DevTools protocol over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};

use serde_json::{Value, json};

use crate::support::{PATIENCE, wait_until};

pub struct Chromium {
    child: Child,
    messages: Receiver<Value>,
    calls: u64,
    extension: Value,
    tab: Value,
    /// The sessions of the tab's page, and of the extension's background script.
    page: Value,
    worker: Value,
}

impl Chromium {
    /// Every host name leads to `site_port` on loopback, so no request can leave this computer.
    pub fn start(profile: &Path, extension: &Path, site_port: u16) -> Self {
        let mut command = Command::new("sh");
        command.args(["-c", r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null"#, "sh"]);
        command.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]);
        command.args(["--disable-background-networking", "--disable-component-update"]);
        command.args(["--remote-debugging-pipe", "--enable-unsafe-extension-debugging"]);
        command.args(["--disable-sync", "--no-proxy-server"]);
        command
            .arg(format!("--host-resolver-rules=MAP * 127.0.0.1:{site_port}, EXCLUDE 127.0.0.1"));
        command.arg(format!("--user-data-dir={}", profile.display()));
        // Chromium's sandbox refuses to start as root.
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let (output, (sender, messages)) = (child.stdout.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let texts = BufReader::new(output).split(0).map_while(Result::ok);
            texts
                .map(|text| serde_json::from_slice(&text).unwrap())
                .try_for_each(|it| sender.send(it).ok())
        });
        let [extension_id, tab, page, worker] = Default::default();
        let mut this =
            Self { child, messages, calls: 0, extension: extension_id, tab, page, worker };
        this.extension =
            this.call("Extensions.loadUnpacked", json!({"path": extension}))["id"].take();
        let worker = this.target("service_worker", this.extension.clone().as_str().unwrap());
        this.worker = this.attach(worker);
        this.call("Target.createTarget", json!({"url": "about:blank#ours"}));
        this.tab = this.target("tab", "#ours");
        let page = this.target("page", "#ours");
        this.page = this.attach(page);
        let is_ready = "globalThis.chrome?.action?.onClicked.hasListeners()";
        wait_until("the extension runs", || this.evaluate(this.worker.clone(), is_ready) == true);
        this
    }

    /// The whole answer, which may be an error.
    fn exchange(&mut self, mut request: Value) -> Value {
        self.calls += 1;
        request["id"] = self.calls.into();
        write!(self.child.stdin.as_ref().unwrap(), "{request}\0").unwrap();
        let next = || self.messages.recv_timeout(PATIENCE).expect("`chromium` should answer");
        std::iter::repeat_with(next).find(|message| message["id"] == self.calls).unwrap()
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut answer = self.exchange(json!({"method": method, "params": params}));
        assert!(answer["error"].is_null(), "{method}: {answer}");
        answer["result"].take()
    }

    fn target(&mut self, kind: &str, part_of_url: &str) -> Value {
        let mut found = None;
        wait_until(&format!("Chromium has a {kind}"), || {
            let all = self.call("Target.getTargets", json!({"filter": [{"type": kind}]}));
            let mut all = all["targetInfos"].as_array().unwrap().iter();
            found = all.find(|it| it["url"].as_str().unwrap().contains(part_of_url)).cloned();
            found.is_some()
        });
        found.unwrap()["targetId"].take()
    }

    fn attach(&mut self, target: Value) -> Value {
        self.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))["sessionId"].take()
    }

    /// Null if the script fails, as it does while a page is being replaced.
    fn evaluate(&mut self, session: Value, script: &str) -> Value {
        let params = json!({"expression": script, "awaitPromise": true, "returnByValue": true});
        let request = json!({"sessionId": session, "method": "Runtime.evaluate", "params": params});
        self.exchange(request)["result"]["result"]["value"].take()
    }

    pub fn in_page(&mut self, script: &str) -> Value {
        self.evaluate(self.page.clone(), script)
    }

    pub fn open(&mut self, url: &str) {
        self.in_page("window.isOld = true");
        self.exchange(
            json!({"sessionId": self.page, "method": "Page.navigate", "params": {"url": url}}),
        );
        let is_loaded = "!window.isOld && document.readyState == 'complete'";
        wait_until("the page is loaded", || self.in_page(is_loaded) == true);
    }

    /// Opens `url` and clicks the extension's button.
    pub fn click_on(&mut self, url: &str) {
        self.open(url);
        self.call("Extensions.triggerAction", json!({"id": self.extension, "targetId": self.tab}));
    }

    /// The button's badge and title, once the extension is done.
    pub fn outcome(&mut self) -> String {
        const SHOWN: &str = "(async () => {
            const [{id: tabId}] = await chrome.tabs.query({active: true, lastFocusedWindow: true});
            const badge = await chrome.action.getBadgeText({tabId});
            return /[0-9!]/.test(badge) ? badge + ' ' + await chrome.action.getTitle({tabId}) : null;
        })()";
        let mut shown = Value::Null;
        wait_until("the badge shows the outcome", || {
            shown = self.evaluate(self.worker.clone(), SHOWN);
            shown.is_string()
        });
        shown.as_str().unwrap().to_owned()
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Chromium quits, with all its processes, when its pipe closes.
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}
