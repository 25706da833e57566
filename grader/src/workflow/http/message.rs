//! A request and its response, for code that may block.

use std::convert::Infallible;
use std::net::IpAddr;
use std::pin::Pin;
use std::task::{Context, Poll};

use http_body_util::{Either, Full};
use hyper::StatusCode;
use hyper::body::{Body, Bytes, Frame};
use tokio::sync::{OwnedSemaphorePermit, mpsc, oneshot};

pub const PLAIN: &str = "text/plain; charset=utf-8";
pub const HTML: &str = "text/html; charset=utf-8";
pub const SCRIPT: &str = "text/javascript; charset=utf-8";
pub const JSON: &str = "application/json";

const HEADERS: [(&str, &str); 4] = [
    ("Cache-Control", "no-store"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    // Or nginx would hold back the first part of a stream.
    ("X-Accel-Buffering", "no"),
];

pub(super) type Reply = hyper::Response<Either<Full<Bytes>, Chunks>>;

pub struct Request {
    pub is_post: bool,
    /// What follows the secret, without any query.
    pub path: String,
    pub client: IpAddr,
    pub accept: String,
    pub body: Bytes,
    /// Those of a multipart form.
    pub fields: Vec<Field>,
    pub(super) reply: oneshot::Sender<Reply>,
    /// The body's share of the memory for all bodies.
    pub(super) _memory: Option<OwnedSemaphorePermit>,
}

pub struct Field {
    pub name: String,
    pub file_name: Option<String>,
    pub bytes: Bytes,
}

pub struct Response {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
}

/// The body of a response that is sent as it is made.
pub struct Stream(mpsc::UnboundedSender<Bytes>);

pub(super) struct Chunks(mpsc::UnboundedReceiver<Bytes>);

impl Request {
    /// It does not wait for the client, who may have gone.
    pub fn answer(self, response: Response) {
        drop(self.reply.send(response.into_reply()));
    }

    pub fn stream(self, kind: &str) -> Stream {
        let (sender, chunks) = mpsc::unbounded_channel();
        let head = Response::new(200, kind, "").into_reply();
        drop(self.reply.send(head.map(|_| Either::Right(Chunks(chunks)))));
        Stream(sender)
    }

    pub fn is_abandoned(&self) -> bool {
        self.reply.is_closed()
    }
}

impl Stream {
    pub fn send(&self, text: String) {
        drop(self.0.send(text.into()));
    }

    pub fn is_abandoned(&self) -> bool {
        self.0.is_closed()
    }
}

impl Response {
    pub fn new(status: u16, kind: &str, body: impl Into<Vec<u8>>) -> Self {
        let headers = vec![(
            "Content-Security-Policy",
            "frame-ancestors 'none'".to_owned(),
        )];
        Self {
            status,
            headers,
            body: body.into(),
        }
        .with("Content-Type", kind)
    }

    pub fn plain(status: u16, message: &str) -> Self {
        Self::new(status, PLAIN, message)
    }

    pub fn not_found() -> Self {
        Self::plain(404, "There is no such page.")
    }

    /// To the same address with a `/` at its end, which a page's links rest on.
    pub fn to_folder(last_part: &str) -> Self {
        Self::plain(308, "Put a / at the end of the address.")
            .with("Location", &format!("./{last_part}/"))
    }

    pub fn with(mut self, header: &'static str, value: &str) -> Self {
        self.headers.push((header, value.to_owned()));
        self
    }

    pub(super) fn into_reply(self) -> Reply {
        let mut reply = Reply::new(Either::Left(self.body.into()));
        *reply.status_mut() =
            StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let own = self
            .headers
            .iter()
            .map(|(name, value)| (*name, value.as_str()));
        for (name, value) in HEADERS.into_iter().chain(own) {
            if let (Ok(name), Ok(value)) =
                (name.parse::<hyper::header::HeaderName>(), value.parse())
            {
                reply.headers_mut().append(name, value);
            }
        }
        reply
    }
}

impl Body for Chunks {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.0
            .poll_recv(context)
            .map(|chunk| chunk.map(Frame::data).map(Ok))
    }
}
