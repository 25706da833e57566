//! A student's Markdown as HTML that runs nothing and loads nothing.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};
use regex::regex;

use crate::text::printable;

/// No markup of the author's own reaches the page. A link is shown as its text and its address, and
/// a picture as its description.
pub fn markdown_to_html(text: &str) -> String {
    let (text, mut addresses) = (printable(text), Vec::new());
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    let events = Parser::new_ext(&text, options).map(|event| match event {
        Event::Html(markup) | Event::InlineHtml(markup) => Event::Text(untagged(&markup).into()),
        Event::InlineMath(formula) | Event::DisplayMath(formula) => Event::Code(formula),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        Event::Start(Tag::Link { dest_url, .. }) => {
            addresses.push(dest_url);
            Event::Text("".into())
        }
        Event::End(TagEnd::Link) => {
            Event::Text(format!(" ({})", addresses.pop().as_deref().unwrap_or("")).into())
        }
        Event::Start(Tag::Image { .. }) => Event::Text("[picture: ".into()),
        Event::End(TagEnd::Image) => Event::Text("]".into()),
        // The page's own headings stay above the student's.
        Event::Start(Tag::Heading { level, .. }) => Event::Start(Tag::Heading {
            level: lowered(level),
            id: None,
            classes: Vec::new(),
            attrs: Vec::new(),
        }),
        Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lowered(level))),
        other => other,
    });
    let mut page = String::new();
    html::push_html(&mut page, events);
    page
}

fn lowered(level: HeadingLevel) -> HeadingLevel {
    HeadingLevel::try_from(level as usize + 3).unwrap_or(HeadingLevel::H6)
}

/// Without the tags that only style a text. Any other may be a part of it, as in `List<String>`.
fn untagged(markup: &str) -> String {
    let styling = regex!(
        r"(?i)</?(a|b|br|center|code|div|em|font|h[1-6]|hr|i|li|ol|p|span|strong|su[bp]|u|ul)(\s[^<>]*)?/?>"
    );
    styling.replace_all(markup, " ").into_owned()
}

#[cfg(test)]
mod tests {
    use super::markdown_to_html;

    #[test]
    fn text_is_kept_and_markup_is_not() {
        let html = markdown_to_html(
            "# Why\nA **List<String>** <font color=red>grows</font>.\n\n<script>alert(1)</script>\n\n\
             [here](javascript:alert(2)) ![cat](https://example.org/cat.png)",
        );
        for kept in [
            "<h4>Why</h4>",
            "<strong>List&lt;String&gt;",
            " grows ",
            "[picture: cat]",
        ] {
            assert!(html.contains(kept), "{kept} in {html}");
        }
        for dropped in ["<script", "<a", "<img", "font"] {
            assert!(!html.contains(dropped), "{dropped} in {html}");
        }
    }
}
