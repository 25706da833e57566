//! Picture files as pixels, and pictures as a page can hold them.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::gif::GifDecoder;
use image::imageops::FilterType;
use image::{AnimationDecoder, DynamicImage, ImageFormat, ImageReader, RgbaImage};

/// In one picture, or in all the frames of one. docs/pictures.md states the same number.
pub const MOST_PIXELS: u64 = 25_000_000;

pub struct Pixels {
    pub format: ImageFormat,
    /// At least one.
    pub frames: Vec<RgbaImage>,
}

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    NoPicture,
    /// With its width and height. It was not decoded.
    TooLarge(u32, u32),
    Damaged,
}

impl Pixels {
    /// Of a PNG, BMP, JPEG, GIF or PNM file, whatever its name.
    pub fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        let format = image::guess_format(bytes).ok();
        let format = format.filter(ImageFormat::reading_enabled);
        let format = format.ok_or(Unreadable::NoPicture)?;
        let reader = || ImageReader::with_format(Cursor::new(bytes), format);
        let (width, height) = reader().into_dimensions().or(Err(Unreadable::Damaged))?;
        let most_frames = MOST_PIXELS / (u64::from(width) * u64::from(height)).max(1);
        let frames = match format {
            _ if most_frames == 0 => return Err(Unreadable::TooLarge(width, height)),
            ImageFormat::Gif => GifDecoder::new(Cursor::new(bytes)).and_then(|it| {
                let frames = it.into_frames().take(most_frames as usize + 1);
                frames.map(|it| Ok(it?.into_buffer())).collect()
            }),
            _ => reader().decode().map(|it| vec![it.into_rgba8()]),
        };
        match frames.or(Err(Unreadable::Damaged))? {
            frames if frames.is_empty() => Err(Unreadable::Damaged),
            frames if frames.len() as u64 > most_frames => Err(Unreadable::TooLarge(width, height)),
            frames => Ok(Self { format, frames }),
        }
    }
}

/// An address that holds the file itself.
pub fn data_address(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}

/// The address of a copy whose sides are at most `side`. It is a JPEG where a PNG would be large.
pub fn thumbnail_address(pixels: &RgbaImage, side: u32) -> String {
    const MOST_PNG_BYTES: usize = 60_000;
    let mut image = DynamicImage::from(pixels.clone());
    let longest = pixels.width().max(pixels.height());
    if longest > side {
        image = image.thumbnail(side, side);
    } else if longest < 120 {
        // Each pixel of a tiny picture is to be seen.
        let larger = longest * (240 / longest.max(1));
        image = image.resize(larger, larger, FilterType::Nearest);
    }
    let encoded = |image: &DynamicImage, format: ImageFormat| {
        let mut bytes = Cursor::new(Vec::new());
        // Memory takes any picture that was decoded.
        let _ = image.write_to(&mut bytes, format);
        (format.to_mime_type(), bytes.into_inner())
    };
    let (media_type, bytes) = match encoded(&image, ImageFormat::Png) {
        (_, png) if png.len() > MOST_PNG_BYTES => {
            let mut paper = RgbaImage::from_pixel(image.width(), image.height(), [255; 4].into());
            image::imageops::overlay(&mut paper, &image, 0, 0);
            encoded(
                &DynamicImage::from(paper).into_rgb8().into(),
                ImageFormat::Jpeg,
            )
        }
        small => small,
    };
    data_address(media_type, &bytes)
}
