//! Serves the practice page, where students check their work on the public cases. It keeps none of
//! that work.

mod catalogue;
mod checking;
mod offer;
mod queue;
mod shown;
mod state;
mod upload;

use std::net::IpAddr;
use std::path::PathBuf;
use std::thread;

use anyhow::{Result, ensure};

use self::catalogue::Catalogue;
use self::checking::Checker;
use self::offer::Offer;
use self::state::State;
use super::event::{Event, Listener};
use super::http::{HTML, MOST_MB, Request, Response, SCRIPT, Server, Settings};
use crate::report::html::{self, PracticeForm};
use crate::sandbox::Sandbox;

const USUAL_PORT: u16 = 7312;

pub struct ServeRequest {
    /// An assignment or a course.
    pub source: PathBuf,
    pub listen: IpAddr,
    pub port: Option<u16>,
    pub state: Option<PathBuf>,
    pub renew: bool,
}

/// Returns only if it cannot go on.
pub fn serve_practice(args: &ServeRequest, listener: Listener) -> Result<()> {
    let layers = Sandbox::new()?.layers;
    ensure!(
        layers.landlock.is_some() && layers.seccomp,
        "the practice page runs anyone's code, so it needs Linux with both Landlock and seccomp. \
         `grader doctor` shows what this machine lacks"
    );
    let catalogue = Catalogue::open(&args.source, listener)?;
    let state = State::open(args.state.clone(), &args.source)?;
    let server = Server::start(Settings {
        listen: Some(args.listen),
        port: args.port,
        usual_port: USUAL_PORT,
        secret: state.secret(args.renew)?,
    })?;
    let reach = match args.listen {
        ip if ip.is_loopback() => {
            "Only this machine can open that address. Students need a proxy in front of it, or --listen."
        }
        ip if ip.is_unspecified() => {
            "Give students that address, with this machine's name for 127.0.0.1."
        }
        _ => "Give students that address.",
    };
    let greeting = format!(
        "{}\n{reach}\n{}Their mistakes are counted in {}. Press Ctrl-C to stop.",
        server.address,
        catalogue.schedule()?,
        state.counts_path().display()
    );
    listener(Event::Progress(&greeting))?;
    let (catalogue, checker) = (&catalogue, &Checker::new(state, listener));
    thread::scope(|scope| {
        loop {
            let request = server.next()?;
            // If there is no room for a thread, the client is told that the grader failed.
            let _ = thread::Builder::new()
                .stack_size(8 << 20)
                .spawn_scoped(scope, move || answer(request, catalogue, checker, listener));
        }
    })
}

fn answer(request: Request, catalogue: &Catalogue, checker: &Checker, listener: Listener) {
    let path = request.path.clone();
    let (name, rest) = match path.split_once('/') {
        _ if !catalogue.is_course => ("", Some(path.as_str())),
        Some((name, rest)) => (name, Some(rest)),
        None => (path.as_str(), None),
    };
    let response = match (catalogue.offer(name), rest) {
        (Ok(Some(offer)), None | Some("")) if request.is_post => {
            return checker.answer(request, &offer);
        }
        (Ok(Some(_)), None) => Ok(Response::to_folder(name)),
        (Ok(Some(offer)), Some(rest)) => file_of(&offer, rest),
        (Ok(None), _) if path.is_empty() => index(catalogue, request.is_post),
        (Ok(None), _) => Ok(Response::not_found()),
        (Err(_), _) => Ok(Response::plain(
            503,
            "This assignment cannot be checked at the moment. Please tell your instructor.",
        )),
    };
    request.answer(response.unwrap_or_else(|error| {
        let _ = listener(Event::Trouble(&format!("error: {error:#}")));
        Response::plain(500, checking::FAILED)
    }));
}

fn index(catalogue: &Catalogue, is_post: bool) -> Result<Response> {
    let (title, open) = catalogue.open_now()?;
    if is_post {
        let names = Vec::from_iter(open.iter().map(|it| format!("{}/", it.0)));
        return Ok(Response::plain(
            400,
            &format!(
                "Add an assignment to the address. These are open: {}",
                names.join(" ")
            ),
        ));
    }
    Ok(Response::new(
        200,
        HTML,
        html::practice_index(&title, &open)?,
    ))
}

fn file_of(offer: &Offer, name: &str) -> Result<Response> {
    Ok(match name {
        "" => Response::new(
            200,
            HTML,
            html::practice_page(&offer.task(MOST_MB), &PracticeForm::default(), None)?,
        ),
        "practice.js" => Response::new(200, SCRIPT, html::PRACTICE_SCRIPT),
        _ => offer
            .starter(name)?
            .map_or_else(Response::not_found, |zip| {
                Response::new(200, "application/zip", zip)
            }),
    })
}
