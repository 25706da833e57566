//! The marking page's server. It answers only this machine, and only requests that have its token.

use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tiny_http::{Header, Request};

/// A browser keeps unsaved changes by port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 7311;
const PAUSE: Duration = Duration::from_millis(400);
const MOST_BYTES: usize = 16 << 20;
const HEADERS: [(&str, &str); 3] = [
    ("Cache-Control", "no-store"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
];
pub const PLAIN: &str = "text/plain; charset=utf-8";

pub struct Response {
    pub status: u16,
    pub headers: Vec<(&'static str, &'static str)>,
    pub body: Vec<u8>,
}

impl Response {
    pub fn text(status: u16, kind: &'static str, body: String) -> Self {
        Self {
            status,
            headers: vec![
                ("Content-Type", kind),
                ("Content-Security-Policy", "frame-ancestors 'none'"),
            ],
            body: body.into_bytes(),
        }
    }
}

pub struct Server {
    inner: tiny_http::Server,
    port: u16,
    token: String,
}

/// A request that has the token, with its body read.
pub struct PageRequest {
    request: Request,
    /// What follows the token.
    pub path: String,
    pub body: Vec<u8>,
}

impl Server {
    pub fn start(port: Option<u16>) -> Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let socket = match port {
            Some(port) => bind(port)
                .with_context(|| format!("cannot use port {port}. Give another --port"))?,
            None => bind(USUAL_PORT)
                .or_else(|_| bind(0))
                .context("cannot listen on 127.0.0.1")?,
        };
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| anyhow!("cannot make a token: {error}"))?;
        Ok(Self {
            port: socket.local_addr()?.port(),
            inner: tiny_http::Server::from_listener(socket, None)
                .map_err(|error| anyhow!(error))?,
            token: format!("{:032x}", u128::from_le_bytes(secret)),
        })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// Waits for the next request that may be answered.
    pub fn next(&self) -> Result<PageRequest> {
        loop {
            let mut request = self.receive()?;
            let (path, mut body) = (self.admit(&request), Vec::new());
            let refusal = match path {
                None => (
                    403,
                    "Open the address that `grader mark` printed.".to_owned(),
                ),
                Some(_) if request.body_length() > Some(MOST_BYTES) => {
                    (413, "A request may have 16 MB.".to_owned())
                }
                Some(path) => match request
                    .as_reader()
                    .take(MOST_BYTES as u64)
                    .read_to_end(&mut body)
                {
                    Ok(_) => {
                        return Ok(PageRequest {
                            request,
                            path,
                            body,
                        });
                    }
                    Err(error) => (400, error.to_string()),
                },
            };
            // A stranger who is slow to send or to listen must not hold the page up.
            std::thread::spawn(move || {
                respond(request, Response::text(refusal.0, PLAIN, refusal.1))
            });
        }
    }

    /// When a browser opens several connections at once, tiny_http may leave one unread until another
    /// has closed, and the page would never load. So one is opened and closed in each pause.
    fn receive(&self) -> io::Result<Request> {
        loop {
            match self.inner.recv_timeout(PAUSE)? {
                Some(request) => return Ok(request),
                None => drop(TcpStream::connect((Ipv4Addr::LOCALHOST, self.port))),
            }
        }
    }

    /// The path after the token. `Host` and `Origin` are checked too, since another site's page can
    /// reach this port, by DNS rebinding or by a cross-origin request.
    fn admit(&self, request: &Request) -> Option<String> {
        let header = |name: &'static str| {
            request
                .headers()
                .iter()
                .find(|it| it.field.equiv(name))
                .map(|it| it.value.as_str())
        };
        let host = header("Host")?;
        let is_here = ["127.0.0.1", "localhost"]
            .iter()
            .any(|name| host == format!("{name}:{}", self.port));
        let is_own = header("Origin").is_none_or(|origin| origin == format!("http://{host}"));
        let (token, path) = request.url().strip_prefix('/')?.split_once('/')?;
        // Hashes are compared in constant time.
        let has_token = blake3::hash(token.as_bytes()) == blake3::hash(self.token.as_bytes());
        (is_here && is_own && has_token).then(|| path.to_owned())
    }
}

impl PageRequest {
    /// A browser may be slow to take a large file, and must not hold up the next change.
    pub fn answer(self, response: Response) {
        std::thread::spawn(move || respond(self.request, response));
    }
}

fn respond(
    request: Request,
    Response {
        status,
        headers,
        body,
    }: Response,
) {
    let mut response = tiny_http::Response::from_data(body)
        .with_status_code(status)
        .with_chunked_threshold(usize::MAX);
    let headers = HEADERS.into_iter().chain(headers);
    headers
        .flat_map(|(name, value)| Header::from_bytes(name, value))
        .for_each(|it| response.add_header(it));
    // The browser may have gone, and sends a change again if it hears nothing.
    let _ = request.respond(response);
}
