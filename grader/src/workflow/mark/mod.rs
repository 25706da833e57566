//! Serves the marking page, and keeps the grades and reports in step with it. It needs only the
//! results folder, and runs no student's code.

mod browser;
mod file;
mod handler;
mod publish;

use std::path::Path;
use std::thread;

use anyhow::{Result, ensure};

use self::handler::RequestHandler;
use self::publish::Publisher;
pub use self::publish::{StoredClass, bring_up_to_date, keep_first_versions};
use super::event::{Event, Listener};
use super::http::{Server, Settings, new_secret};
use crate::model::is_in_name;

/// A browser keeps unsaved changes by port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 7311;

/// Serves the page to the marker `name`. Returns only if it cannot go on.
pub fn serve_marking(
    dir: &Path,
    name: &str,
    port: Option<u16>,
    open_browser: bool,
    listener: Listener,
) -> Result<()> {
    ensure!(
        name.starts_with(char::is_alphanumeric) && name.chars().all(is_in_name),
        "--as {name}: a marker's name is also their file's. Use letters, digits, `-`, `_` and `.`"
    );
    let marker = StoredClass::read(dir)?.class()?.marker_named(name)?;
    let server = Server::start(Settings {
        listen: None,
        port,
        usual_port: USUAL_PORT,
        secret: new_secret()?,
    })?;
    listener(Event::Progress(&format!(
        "{}\nYou are marking as {marker}. Each change is saved at once. Press Ctrl-C here when you are done.",
        server.address
    )))?;
    if open_browser && browser::open(&server.address).is_err() {
        listener(Event::Trouble(
            "No browser could be started. Open the address above.",
        ))?;
    }
    let publisher = Publisher::new(dir);
    thread::scope(|scope| {
        scope.spawn(|| publisher.run(listener));
        let served = RequestHandler::serve(&server, &publisher, dir, &marker);
        publisher.stop();
        served
    })
}
