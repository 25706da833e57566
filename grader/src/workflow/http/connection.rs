//! Reads requests within limits, so that no client can hold up the others. `docs/practice.md` states
//! the same numbers.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::time::Duration;

use http_body_util::{BodyExt, Full};
use hyper::body::{Body, Bytes, Incoming};
use hyper::http::request::Parts;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::message::{Field, Reply, Request, Response};

/// In one request.
pub const MOST_MB: usize = 20;
const MOST_MB_IN_ALL: usize = 400;
const MOST_FIELDS: usize = 1000;
/// Past so many connections whose request is still on its way, the oldest is closed.
const MOST_UNFINISHED: usize = 400;
const HEAD_TIME: Duration = Duration::from_secs(10);
const BODY_TIME: Duration = Duration::from_secs(120);
const WHOLE_TIME: Duration = Duration::from_secs(900);
/// To close on bytes that were never read would reset the connection, and lose the refusal.
const LINGER_TIME: Duration = Duration::from_secs(2);

pub struct Admission {
    secret: String,
    /// Set for a page that answers only this machine.
    local_port: Option<u16>,
    /// A permit is a byte of a body.
    memory: Arc<Semaphore>,
    requests: Sender<Request>,
}

pub async fn accept_all(socket: TcpListener, admission: Admission) {
    let admission = Arc::new(admission);
    let mut unfinished = VecDeque::<(JoinHandle<()>, Arc<AtomicBool>)>::new();
    loop {
        let Ok((stream, peer)) = socket.accept().await else {
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        unfinished.retain(|(task, has_arrived)| !task.is_finished() && !has_arrived.load(Relaxed));
        if unfinished.len() >= MOST_UNFINISHED
            && let Some((oldest, _)) = unfinished.pop_front()
        {
            oldest.abort();
        }
        let has_arrived = Arc::new(AtomicBool::new(false));
        let task = serve(
            stream,
            peer.ip().to_canonical(),
            admission.clone(),
            has_arrived.clone(),
        );
        unfinished.push_back((tokio::spawn(task), has_arrived));
    }
}

/// A connection carries one request.
async fn serve(
    mut stream: TcpStream,
    peer: IpAddr,
    admission: Arc<Admission>,
    has_arrived: Arc<AtomicBool>,
) {
    let _ = stream.set_nodelay(true);
    let service = service_fn(move |request| {
        let (admission, has_arrived) = (admission.clone(), has_arrived.clone());
        async move {
            let reply = admission.pass_on(request, peer, &has_arrived).await;
            Ok::<_, Infallible>(reply.unwrap_or_else(Response::into_reply))
        }
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIME)
        .max_buf_size(64 << 10)
        .keep_alive(false)
        .serve_connection(TokioIo::new(&mut stream), service);
    if let Ok(Ok(())) = timeout(WHOLE_TIME, connection).await {
        let _ = timeout(
            LINGER_TIME,
            tokio::io::copy(&mut stream, &mut tokio::io::sink()),
        )
        .await;
    }
}

fn header<'a>(head: &'a Parts, name: &str) -> Option<&'a str> {
    head.headers.get_all(name).iter().next_back()?.to_str().ok()
}

impl Admission {
    pub fn new(secret: String, local_port: Option<u16>, requests: Sender<Request>) -> Self {
        let memory = Arc::new(Semaphore::new(MOST_MB_IN_ALL << 20));
        Self {
            secret,
            local_port,
            memory,
            requests,
        }
    }

    async fn pass_on(
        &self,
        request: hyper::Request<Incoming>,
        peer: IpAddr,
        has_arrived: &AtomicBool,
    ) -> Result<Reply, Response> {
        let (head, body) = request.into_parts();
        let path = self.path_after_secret(&head)?;
        let too_slow = |_| {
            Response::plain(
                408,
                "The upload took more than two minutes. Send fewer or smaller files.",
            )
        };
        let (body, memory) = timeout(BODY_TIME, self.read(body))
            .await
            .map_err(too_slow)??;
        let fields = match header(&head, "Content-Type").map(multer::parse_boundary) {
            Some(Ok(boundary)) => fields_of(body.clone(), boundary).await?,
            _ => Vec::new(),
        };
        has_arrived.store(true, Relaxed);
        // Only a proxy on this machine is believed, and it adds its client last.
        let forwarded = header(&head, "X-Forwarded-For").filter(|_| peer.is_loopback());
        let client = forwarded.and_then(|it| it.rsplit(',').next()?.trim().parse().ok());
        let (reply, answer) = oneshot::channel();
        drop(self.requests.send(Request {
            is_post: head.method == hyper::Method::POST,
            path,
            client: client.unwrap_or(peer),
            accept: header(&head, "Accept").unwrap_or_default().to_owned(),
            body,
            fields,
            reply,
            _memory: memory,
        }));
        answer
            .await
            .map_err(|_| Response::plain(500, "The grader failed to answer."))
    }

    fn path_after_secret(&self, head: &Parts) -> Result<String, Response> {
        let whole = head.uri.path().strip_prefix('/').unwrap_or_default();
        let (secret, path) = whole.split_once('/').unzip();
        // Hashes are compared in constant time.
        let has_secret = blake3::hash(secret.unwrap_or(whole).as_bytes())
            == blake3::hash(self.secret.as_bytes());
        if !has_secret
            || self
                .local_port
                .is_some_and(|port| !is_from_own_page(head, port))
        {
            return Err(Response::plain(
                403,
                "This address is wrong or out of date. Open the whole address that you were given.",
            ));
        }
        path.map(str::to_owned)
            .ok_or_else(|| Response::to_folder(whole))
    }

    async fn read(
        &self,
        mut body: Incoming,
    ) -> Result<(Bytes, Option<OwnedSemaphorePermit>), Response> {
        let (mut bytes, mut memory) = (Vec::new(), None::<OwnedSemaphorePermit>);
        loop {
            if body.size_hint().lower().saturating_add(bytes.len() as u64) > (MOST_MB << 20) as u64
            {
                return Err(Response::plain(
                    413,
                    &format!(
                        "An upload may have {MOST_MB} MB. Send only the files that you wrote."
                    ),
                ));
            }
            let Some(frame) = body.frame().await else {
                return Ok((bytes.into(), memory));
            };
            let frame =
                frame.map_err(|_| Response::plain(400, "The upload broke off. Try again."))?;
            let data = frame.into_data().unwrap_or_default();
            let share = self
                .memory
                .clone()
                .try_acquire_many_owned(data.len() as u32);
            let share = share.map_err(|_| {
                Response::plain(
                    503,
                    "Too many uploads are under way. Try again in a minute.",
                )
            })?;
            match &mut memory {
                Some(all) => all.merge(share),
                None => memory = Some(share),
            }
            bytes.extend_from_slice(&data);
        }
    }
}

/// Another site's page can reach this port, by DNS rebinding or by a cross-origin request.
fn is_from_own_page(head: &Parts, port: u16) -> bool {
    let host = header(head, "Host").unwrap_or_default();
    ["127.0.0.1", "localhost"]
        .iter()
        .any(|name| host == format!("{name}:{port}"))
        && header(head, "Origin").is_none_or(|origin| origin == format!("http://{host}"))
}

async fn fields_of(body: Bytes, boundary: String) -> Result<Vec<Field>, Response> {
    let unreadable = |error| Response::plain(400, &format!("The form cannot be read: {error}."));
    let (mut form, mut fields) = (
        multer::Multipart::new(Full::new(body).into_data_stream(), boundary),
        Vec::new(),
    );
    while let Some(field) = form.next_field().await.map_err(unreadable)? {
        if fields.len() == MOST_FIELDS {
            return Err(Response::plain(
                413,
                &format!(
                    "An upload may have {MOST_FIELDS} files. Send only the files that you wrote."
                ),
            ));
        }
        fields.push(Field {
            name: field.name().unwrap_or_default().to_owned(),
            file_name: field.file_name().map(str::to_owned),
            bytes: field.bytes().await.map_err(unreadable)?,
        });
    }
    Ok(fields)
}
