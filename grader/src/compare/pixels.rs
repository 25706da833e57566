//! Compares files that are not text: pictures by their pixels, and others by their bytes.

use image::{ImageFormat, Rgba, RgbaImage};

use super::alignment::common_prefix;
use super::difference::Difference;
use crate::model::{Evidence, Picture};
use crate::picture::{MOST_PIXELS, Pixels, Unreadable, thumbnail_address};
use crate::text::{count, is_binary};

/// Two encoders never give the same JPEG. So over a square, brightness and colour may be off by so
/// much on average, and its pixels' brightness by so much as a root mean square.
const JPEG_BRIGHTNESS: f32 = 8.0;
const JPEG_COLOUR: f32 = 12.0;
const JPEG_NOISE: f32 = 28.0;
const SHOWN_SIDE: u32 = 400;

/// `None` where they are to be compared as texts.
pub fn compare_unless_text(
    expected: &[u8],
    actual: &[u8],
    tolerance: u8,
) -> Option<Result<(), Difference>> {
    if expected == actual {
        return is_binary(expected).then_some(Ok(()));
    }
    if let Some(picture) = picture_in(expected) {
        return Some(compare_pictures(&picture, actual, tolerance));
    }
    let (at, length) = (common_prefix(expected, actual), count(actual.len(), "byte"));
    let message = match (expected.get(at), actual.get(at)) {
        _ if is_binary(actual) && !is_binary(expected) && picture_in(actual).is_some() => {
            "It is a picture, and should be text.".to_owned()
        }
        _ if !is_binary(expected) => return None,
        (Some(wanted), Some(found)) => {
            format!("Byte {at}, counted from 0, is {found:#04x}, and should be {wanted:#04x}.")
        }
        _ => format!("It has {length}, and should have {}.", expected.len()),
    };
    Some(Err(Difference::new(message)))
}

/// A PNM picture may be written in digits. With any word beside those, it is a text.
fn picture_in(bytes: &[u8]) -> Option<Pixels> {
    static DIGITS: std::sync::LazyLock<regex::bytes::Regex> = std::sync::LazyLock::new(|| {
        let pattern = r"(?-u)^(P[1-3]([\d\s]|#.*)*$|P[4-7]|[^P])";
        regex::bytes::Regex::new(pattern).expect("the pattern is valid")
    });
    Pixels::read(bytes).ok().filter(|_| DIGITS.is_match(bytes))
}

fn format_name(format: ImageFormat) -> String {
    format!("{format:?}").to_uppercase()
}

fn compare_pictures(expected: &Pixels, actual: &[u8], tolerance: u8) -> Result<(), Difference> {
    let format = format_name(expected.format);
    let actual = Pixels::read(actual).map_err(|why| {
        Difference::new(match why {
            Unreadable::NoPicture if actual.is_empty() => "It is empty.".to_owned(),
            Unreadable::NoPicture => format!("It does not start as a {format} picture does."),
            Unreadable::Damaged => format!(
                "It cannot be read as a {format} picture. Is its header right, and are all its \
                 pixels there?"
            ),
            Unreadable::TooLarge(width, height) => format!(
                "The picture is {width} by {height}, and may have at most {} million pixels in all.",
                MOST_PIXELS / 1_000_000
            ),
        })
    })?;
    let shown = |title: &str, pixels| Picture::new(title, thumbnail_address(pixels, SHOWN_SIDE));
    let both = |message: String, ours, theirs, more: Option<Picture>| {
        let pictures = [shown("Expected", theirs), shown("Yours", ours)];
        let pictures = pictures.into_iter().chain(more).collect();
        Err(Difference::new(message).showing(Evidence::Pictures { pictures }))
    };
    let (ours, theirs) = (&actual.frames[0], &expected.frames[0]);
    if actual.format != expected.format {
        let own = format_name(actual.format);
        let message = format!("It is a {own} picture, and should be a {format}.");
        return Err(Difference::new(message));
    } else if ours.dimensions() != theirs.dimensions() {
        let size = |it: &RgbaImage| format!("{} pixels wide and {} high", it.width(), it.height());
        let message = format!(
            "The picture is {}, and should be {}.",
            size(ours),
            size(theirs)
        );
        return both(message, ours, theirs, None);
    } else if actual.frames.len() != expected.frames.len() {
        let (own, wanted) = (count(actual.frames.len(), "frame"), expected.frames.len());
        return both(
            format!("It has {own}, and should have {wanted}."),
            ours,
            theirs,
            None,
        );
    }
    for (number, (ours, theirs)) in (1..).zip(actual.frames.iter().zip(&expected.frames)) {
        let mut wrong = wrong_pixels(ours, theirs, tolerance);
        let Some((x, y)) = wrong.next() else {
            continue;
        };
        if expected.format == ImageFormat::Jpeg && is_alike_as_jpeg(ours, theirs, tolerance) {
            continue;
        }
        let frame = match expected.frames.len() {
            1 => String::new(),
            _ => format!("In frame {number}, "),
        };
        let message = format!(
            "{frame}{} of {} pixels {} wrong. The first is in column {x} of row {y}, counted from 0 \
             at the top left: it is {}, and should be {}.",
            1 + wrong.clone().count(),
            ours.pixels().len(),
            if wrong.next().is_some() { "are" } else { "is" },
            colour(ours[(x, y)]),
            colour(theirs[(x, y)]),
        );
        let marked = marked(theirs, wrong_pixels(ours, theirs, tolerance));
        let address = thumbnail_address(&marked, SHOWN_SIDE);
        return both(
            message,
            ours,
            theirs,
            Some(Picture::new("Wrong pixels, in red", address)),
        );
    }
    Ok(())
}

/// In the order of reading. A pixel that is wholly clear has no colour.
fn wrong_pixels<'a>(
    ours: &'a RgbaImage,
    theirs: &'a RgbaImage,
    tolerance: u8,
) -> impl Iterator<Item = (u32, u32)> + Clone + use<'a> {
    let pairs = ours.enumerate_pixels().zip(theirs.pixels());
    pairs.filter_map(move |((x, y, own), wanted)| {
        let differs = (0..4).any(|part| own[part].abs_diff(wanted[part]) > tolerance);
        (differs && (own[3], wanted[3]) != (0, 0)).then_some((x, y))
    })
}

/// A JPEG keeps brightness in squares of 8 pixels, and may keep colour at half of that detail.
fn is_alike_as_jpeg(ours: &RgbaImage, theirs: &RgbaImage, tolerance: u8) -> bool {
    let errors_at = |x, y| {
        let [red, green, blue] =
            [0, 1, 2].map(|part| f32::from(ours[(x, y)][part]) - f32::from(theirs[(x, y)][part]));
        let light = 0.299 * red + 0.587 * green + 0.114 * blue;
        [
            light,
            light * light,
            0.564 * (blue - light),
            0.713 * (red - light),
        ]
    };
    let is_within = |side: u32, limits: [f32; 4]| {
        // The last square overlaps the one before, so that it is whole.
        let spans = |length: u32| {
            (0..length)
                .step_by(side as usize)
                .map(move |at| at.min(length.saturating_sub(side))..length.min(at + side))
        };
        spans(ours.height()).all(|rows| {
            spans(ours.width()).all(|columns| {
                let (mut sums, size) = ([0.0f32; 4], (rows.len() * columns.len()) as f32);
                for errors in rows
                    .clone()
                    .flat_map(|y| columns.clone().map(move |x| errors_at(x, y)))
                {
                    sums.iter_mut().zip(errors).for_each(|(sum, it)| *sum += it);
                }
                sums.iter()
                    .zip(limits)
                    .all(|(sum, limit)| sum.abs() <= limit * size)
            })
        })
    };
    let [light, hue, noise] =
        [JPEG_BRIGHTNESS, JPEG_COLOUR, JPEG_NOISE].map(|it| it.max(tolerance.into()));
    let any = f32::INFINITY;
    is_within(8, [light, noise * noise, any, any]) && is_within(16, [any, any, hue, hue])
}

fn colour(Rgba([red, green, blue, opacity]): Rgba<u8>) -> String {
    match opacity {
        255 => format!("({red}, {green}, {blue})"),
        _ => format!("({red}, {green}, {blue}) with opacity {opacity}"),
    }
}

/// A pale, small copy, on which no wrong pixel is too small to be seen.
fn marked(picture: &RgbaImage, wrong: impl Iterator<Item = (u32, u32)>) -> RgbaImage {
    let step = picture
        .width()
        .max(picture.height())
        .div_ceil(SHOWN_SIDE)
        .max(1);
    let (width, height) = (
        picture.width().div_ceil(step),
        picture.height().div_ceil(step),
    );
    let mut copy = RgbaImage::from_fn(width, height, |x, y| {
        let grey = 200 + picture[(x * step, y * step)][1] / 5;
        Rgba([grey, grey, grey, 255])
    });
    wrong.for_each(|(x, y)| copy[(x / step, y / step)] = Rgba([220, 0, 0, 255]));
    copy
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image::DynamicImage;

    use super::*;

    fn verdict(expected: &[u8], actual: &[u8], tolerance: u8) -> Option<Result<(), String>> {
        compare_unless_text(expected, actual, tolerance).map(|it| it.map_err(|it| it.message))
    }

    fn saved(format: ImageFormat, red: impl Fn(u32, u32) -> u8) -> Vec<u8> {
        let image = RgbaImage::from_fn(32, 16, |x, y| Rgba([red(x, y), 0, 90, 255]));
        let mut bytes = Cursor::new(Vec::new());
        let image = DynamicImage::from(image).into_rgb8();
        image.write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    }

    #[test]
    fn one_wrong_pixel_is_named_unless_it_is_within_the_tolerance() {
        for format in [
            ImageFormat::Png,
            ImageFormat::Bmp,
            ImageFormat::Pnm,
            ImageFormat::Gif,
        ] {
            let expected = saved(format, |x, _| 4 * x as u8);
            let actual = saved(format, |x, y| 4 * x as u8 + u8::from((x, y) == (5, 2)));
            let message = verdict(&expected, &actual, 0).unwrap().unwrap_err();
            let told = "column 5 of row 2, counted from 0 at the top left: it is (21, 0, 90)";
            assert!(message.contains(told), "{format:?}: {message}");
            assert_eq!(verdict(&expected, &actual, 1), Some(Ok(())));
        }
    }

    #[test]
    fn a_jpeg_may_differ_by_its_noise_alone() {
        let jpeg = |red: fn(u32, u32) -> u8| saved(ImageFormat::Jpeg, red);
        let expected = jpeg(|x, _| 4 * x as u8);
        let noisy = jpeg(|x, y| (4 * x + 12 * ((x + y) % 2)) as u8);
        assert_eq!(verdict(&expected, &noisy, 0), Some(Ok(())));
        let (upright, level) = (
            jpeg(|x, _| 255 * (x % 2) as u8),
            jpeg(|_, y| 255 * (y % 2) as u8),
        );
        assert!(verdict(&upright, &level, 0).unwrap().is_err());
        assert!(
            verdict(&expected, &jpeg(|x, _| 124 - 4 * x as u8), 0)
                .unwrap()
                .is_err()
        );
    }

    #[test]
    fn a_picture_in_digits_may_be_laid_out_in_any_way() {
        let expected = b"P3\n2 1\n255\n1 2 3\n4 5 6\n";
        assert_eq!(
            verdict(expected, b"P3 # mine\n2 1 255 1 2 3 4 5 6", 0),
            Some(Ok(()))
        );
        assert_eq!(
            verdict(expected, b"P6\n2 1\n255\n\x01\x02\x03\x04\x05\x06", 0),
            Some(Ok(()))
        );
        assert_eq!(verdict(b"P1\n1 1\n1\nDone\n", b"P1\n1 1\n1\n", 0), None);
    }

    #[test]
    fn a_huge_picture_is_refused_by_its_header() {
        let message = verdict(b"P1 1 1 1", b"P6 60000 60000 255 ", 0);
        assert!(message.unwrap().unwrap_err().contains("at most 25 million"));
    }

    #[test]
    fn other_binary_data_is_never_quoted() {
        let message = verdict(b"\0\x01\0\0secret", b"\0\x02\0\0secret", 0).unwrap();
        assert_eq!(
            message.unwrap_err(),
            "Byte 1, counted from 0, is 0x02, and should be 0x01."
        );
        let png = saved(ImageFormat::Png, |_, _| 0);
        assert!(
            verdict(b"text\n", &png, 0)
                .unwrap()
                .unwrap_err()
                .contains("should be text")
        );
    }
}
