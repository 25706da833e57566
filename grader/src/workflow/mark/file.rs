//! Decides what a browser may do with a student's file.

use std::io::Cursor;

use image::ImageFormat;

use crate::workflow::http::Response;

/// The first bytes of each kind that a browser may show, and its content type.
const SHOWN: [(&[u8], &str); 6] = [
    (b"%PDF-", PDF),
    (b"\x89PNG", "image/png"),
    (b"\xFF\xD8\xFF", "image/jpeg"),
    (b"GIF8", "image/gif"),
    (b"BM", "image/bmp"),
    (b"RIFF", "image/webp"),
];
const PDF: &str = "application/pdf";

/// Whatever its name, the file is never a page of this server's, so it cannot reach the marking page or
/// its token. An SVG file runs no script in an `<img>`, and is a download anywhere else.
pub fn response(name: &str, bytes: Vec<u8>) -> Response {
    let converted = name.ends_with(".png").then(|| pnm_as_png(&bytes));
    let bytes = converted.flatten().unwrap_or(bytes);
    let by_content = SHOWN
        .iter()
        .find(|it| bytes.starts_with(it.0))
        .map(|it| it.1);
    // Browsers open a PDF in a viewer of their own, which a sandbox would turn off.
    let policy = match by_content {
        Some(PDF) => "frame-ancestors 'self'",
        _ => "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    };
    let (kind, disposition) = match by_content {
        Some(kind) => (kind, "inline"),
        None if name.to_lowercase().ends_with(".svg") => ("image/svg+xml", "attachment"),
        None => ("application/octet-stream", "attachment"),
    };
    let headers = vec![
        ("Content-Type", kind.to_owned()),
        ("Content-Disposition", disposition.to_owned()),
        ("Content-Security-Policy", policy.to_owned()),
    ];
    Response {
        status: 200,
        headers,
        body: bytes,
    }
}

/// Students' programs often write PNM, which no browser shows.
fn pnm_as_png(bytes: &[u8]) -> Option<Vec<u8>> {
    let picture = image::load_from_memory_with_format(bytes, ImageFormat::Pnm).ok()?;
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).ok()?;
    Some(png.into_inner())
}
