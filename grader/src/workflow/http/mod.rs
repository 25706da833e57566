//! The HTTP server of the marking page and the practice page. It passes on only the requests that
//! have its secret and have arrived whole.

mod connection;
mod message;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::mpsc::{Receiver, channel};

use anyhow::{Context, Result, anyhow};

use self::connection::Admission;
pub use self::connection::MOST_MB;
pub use self::message::{Field, HTML, JSON, PLAIN, Request, Response, SCRIPT, Stream};

pub struct Settings {
    /// `None` for a page that answers only this machine, and no proxy.
    pub listen: Option<IpAddr>,
    pub port: Option<u16>,
    /// Taken if no port is given, and it is free.
    pub usual_port: u16,
    pub secret: String,
}

pub struct Server {
    requests: Receiver<Request>,
    pub address: String,
}

pub fn new_secret() -> Result<String> {
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(|error| anyhow!("cannot make a secret: {error}"))?;
    Ok(format!("{:032x}", u128::from_le_bytes(secret)))
}

impl Server {
    pub fn start(settings: Settings) -> Result<Self> {
        let ip = settings.listen.unwrap_or(Ipv4Addr::LOCALHOST.into());
        let bind = |port| TcpListener::bind((ip, port));
        let socket = match settings.port {
            Some(port) => bind(port)
                .with_context(|| format!("cannot use port {port} on {ip}. Give another --port"))?,
            None => bind(settings.usual_port)
                .or_else(|_| bind(0))
                .with_context(|| format!("cannot listen on {ip}"))?,
        };
        let port = socket.local_addr()?.port();
        socket.set_nonblocking(true)?;
        // A whole lab may connect within a moment.
        rustix::net::listen(&socket, 1024)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let socket = runtime.block_on(async { tokio::net::TcpListener::from_std(socket) })?;
        let shown = if ip.is_unspecified() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            ip
        };
        let address = format!(
            "http://{}/{}/",
            SocketAddr::new(shown, port),
            settings.secret
        );
        let (sender, requests) = channel();
        let admission = Admission::new(
            settings.secret,
            settings.listen.is_none().then_some(port),
            sender,
        );
        std::thread::spawn(move || runtime.block_on(connection::accept_all(socket, admission)));
        Ok(Self { requests, address })
    }

    /// Waits for the next request that may be answered.
    pub fn next(&self) -> Result<Request> {
        self.requests.recv().context("the server has stopped")
    }
}
