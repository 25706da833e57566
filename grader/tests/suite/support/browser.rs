//! Chromium or Firefox, driven through WebDriver as a person would use it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::run::eventually;
use super::sandboxed::is_root;

pub const ENTER: &str = "\u{e007}";
pub const TAB: &str = "\u{e004}";
pub const DOWN: &str = "\u{e015}";
pub const ESCAPE: &str = "\u{e00c}";
/// Holds Shift for the rest of the keys.
pub const SHIFT: char = '\u{e008}';

/// Under which the WebDriver standard gives an element's id.
const ELEMENT_KEY: &str = "element-6066-11e4-a52e-4f735466cecf";

pub struct Browser {
    driver: Child,
    session: String,
}

/// Tells an error's status as any other, and uses no proxy.
pub fn agent() -> ureq::Agent {
    ureq::Agent::config_builder()
        .http_status_as_error(false)
        .proxy(None)
        .build()
        .into()
}

impl Browser {
    /// `ready` comes just before the port, in the line that the driver prints once it listens.
    fn launch(program: &Path, ready: &str, capabilities: Value) -> Self {
        let driver = Command::new(program)
            .arg("--port=0")
            .stdout(Stdio::piped())
            .spawn();
        let mut driver = driver.unwrap_or_else(|error| panic!("{}: {error}", program.display()));
        let mut lines = BufReader::new(driver.stdout.take().unwrap())
            .lines()
            .map_while(Result::ok);
        let port = lines
            .find_map(|line| Some(line.split_once(ready)?.1.replace('.', "")))
            .unwrap();
        std::thread::spawn(move || lines.for_each(drop));
        let mut browser = Self {
            driver,
            session: format!("http://127.0.0.1:{port}/session"),
        };
        let session = browser.post(
            "",
            json!({ "capabilities": { "alwaysMatch": capabilities } }),
        );
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    /// Debian has no geckodriver, so `.ci/run` puts one in `NEWEST_TOOLS`.
    pub fn firefox() -> Self {
        let tools = std::env::var("NEWEST_TOOLS").map(|it| Path::new(&it).join("bin"));
        let options = json!({
            "args": ["-headless", "--width=1400", "--height=900"],
            "prefs": { "network.dns.disabled": true, "network.proxy.type": 0 },
        });
        let driver = tools.unwrap_or_default().join("geckodriver");
        Self::launch(
            &driver,
            "Listening on 127.0.0.1:",
            json!({ "moz:firefoxOptions": options }),
        )
    }

    pub fn start() -> Self {
        let mut flags = vec![
            "--headless",
            "--window-size=1400,900",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-dev-shm-usage",
        ];
        // Chromium does not start as root with its sandbox on.
        flags.extend(is_root().then_some("--no-sandbox"));
        let capabilities = json!({ "goog:chromeOptions": { "args": flags } });
        Self::launch(
            Path::new("chromedriver"),
            "successfully on port ",
            capabilities,
        )
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let mut response = agent()
            .post(format!("{}{path}", self.session))
            .send(body.to_string())
            .unwrap();
        let text = response.body_mut().read_to_string().unwrap();
        assert_eq!(response.status(), 200, "{path} {body}: {text}");
        serde_json::from_str::<Value>(&text).unwrap()["value"].take()
    }

    pub fn open(&self, address: &str) {
        self.post("/url", json!({ "url": address }));
    }

    pub fn open_file(&self, path: &Path) {
        self.open(&format!("file://{}", path.display()));
    }

    /// Switches to it, and returns its handle.
    pub fn new_tab(&self) -> Value {
        let tab = self.post("/window/new", json!({ "type": "tab" }))["handle"].take();
        self.switch_to(&tab);
        tab
    }

    pub fn switch_to(&self, tab: &Value) {
        self.post("/window", json!({ "handle": tab }));
    }

    pub fn back(&self) {
        self.post("/back", json!({}));
    }

    pub fn reload(&self) {
        self.post("/refresh", json!({}));
    }

    pub fn resize(&self, width: u32) {
        let size =
            json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false });
        self.post(
            "/goog/cdp/execute",
            json!({ "cmd": "Emulation.setDeviceMetricsOverride", "params": size }),
        );
    }

    /// That of an expression in the page.
    #[track_caller]
    pub fn value(&self, expression: &str) -> Value {
        self.post(
            "/execute/sync",
            json!({ "script": format!("return {expression}"), "args": [] }),
        )
    }

    pub fn text(&self, selector: &str) -> String {
        let expression = format!("document.querySelector({selector:?})?.innerText ?? ''");
        self.value(&expression).as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn wait_for(&self, expression: &str) {
        eventually(expression, || self.value(expression) == true);
    }

    #[track_caller]
    pub fn shows(&self, selector: &str, text: &str) {
        eventually(&format!("{selector} shows {text}"), || {
            self.text(selector).contains(text)
        });
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        let query = json!({ "using": "css selector", "value": selector });
        // The page may draw the element anew between the two requests.
        eventually(&format!("{selector} is clicked"), || {
            let found = self.post("/element", query.clone());
            let id = found[ELEMENT_KEY].as_str().unwrap();
            let click = agent().post(format!("{}/element/{id}/click", self.session));
            click.send("{}").unwrap().status() == 200
        });
    }

    pub fn press(&self, keys: &str) {
        let downs = keys.chars().flat_map(|key| {
            [("keyDown", key)]
                .into_iter()
                .chain((key != SHIFT).then_some(("keyUp", key)))
        });
        let all = downs.chain(keys.contains(SHIFT).then_some(("keyUp", SHIFT)));
        let actions = Vec::from_iter(all.map(|(kind, key)| json!({ "type": kind, "value": key })));
        self.post(
            "/actions",
            json!({ "actions": [{ "type": "key", "id": "keys", "actions": actions }] }),
        );
    }

    /// The text of each printed page, with single spaces.
    pub fn printed(&self, pdf: &Path) -> Vec<String> {
        let bytes = BASE64_STANDARD.decode(self.post("/print", json!({})).as_str().unwrap());
        std::fs::write(pdf, bytes.unwrap()).unwrap();
        let text = Command::new("pdftotext")
            .arg("-layout")
            .arg(pdf)
            .arg("-")
            .output()
            .expect("pdftotext is not on the PATH");
        let text = String::from_utf8_lossy(&text.stdout);
        text.split('\u{c}')
            .map(|page| Vec::from_iter(page.split_whitespace()).join(" "))
            .collect()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = agent().delete(&self.session).call();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
