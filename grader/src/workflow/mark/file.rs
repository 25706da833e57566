//! Decides what a browser may do with a student's file.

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

/// The headers to send it with. Whatever its name, it is never a page of this server's, so it cannot
/// reach the marking page or its token. An SVG file runs no script in an `<img>`, and is a download
/// anywhere else.
pub fn headers(name: &str, bytes: &[u8]) -> Vec<(&'static str, &'static str)> {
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
    vec![
        ("Content-Type", kind),
        ("Content-Disposition", disposition),
        ("Content-Security-Policy", policy),
    ]
}
