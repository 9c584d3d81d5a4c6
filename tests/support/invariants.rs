//! What must hold for every input. The property tests and the fuzz targets share it.

use is_url_http::fast::{Href, Scan, Source, Window};
use is_url_http::url::{Base, Url, input};
use is_url_http::{Buffer, rule, vector};

/// A string as Node's UTF-16 getter hands it over.
struct Utf16<'a>(&'a str);

impl Source for Utf16<'_> {
    fn window(&self) -> Window {
        let units: Vec<u16> = self.0.encode_utf16().collect();
        Window::of_utf16(&vector::padded(&units), units.len())
    }

    fn with_text<T>(&self, window: &Window, then: impl FnOnce(&[u8]) -> T) -> T {
        then(window.whole().unwrap_or(self.0.as_bytes()))
    }
}

/// How far the fast path got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reached {
    Refused,
    Accepted,
    Serialized,
    Deferred,
}

pub fn fast_path_agrees(text: &str) -> Reached {
    let general = rule::judge(text.as_bytes(), href_of).ok();
    assert_eq!(fast_href(text.as_bytes(), text), general, "{text:?}");
    assert_eq!(fast_href(&Utf16(text), text), general, "{text:?} as UTF-16");

    let window = text.as_bytes().window();
    match window.scan() {
        Scan::NotHttp => Reached::Refused,
        Scan::Undecided => Reached::Deferred,
        Scan::Plain(plain) => match plain.serialize(&window, text.as_bytes(), &mut Buffer::new()) {
            Some(_) => Reached::Serialized,
            None => Reached::Accepted,
        },
    }
}

fn fast_href(source: &(impl Source + ?Sized), text: &str) -> Option<String> {
    let mut written = Buffer::new();
    let href = rule::normalize(source, &mut written);
    assert_eq!(rule::test(source), href.is_some(), "{text:?}");
    href.map(|href| match href {
        Href::SameAsInput => text.into(),
        Href::Written => String::from_utf8(written.to_vec()).unwrap(),
    })
}

/// The `href` of any http(s) URL, whatever its host.
pub fn parse(text: &[u8], base: Option<&Base>) -> Option<String> {
    Url::parse(&input::clean(text), base).ok().as_ref().map(href_of)
}

pub fn href_is_stable(text: &[u8]) {
    let base = Base::parse(b"https://example.com/a/b?c").unwrap();
    for href in [parse(text, None), parse(text, Some(&base))].into_iter().flatten() {
        assert!(href.is_ascii(), "{href:?}");
        assert_eq!(parse(href.as_bytes(), None).as_ref(), Some(&href));
    }
    if let Ok(href) = rule::judge(text, href_of) {
        assert_eq!(rule::judge(href.as_bytes(), href_of).as_ref(), Ok(&href));
    }
}

fn href_of(url: &Url) -> String {
    let mut href = Buffer::new();
    url.serialize(&mut href);
    String::from_utf8(href.to_vec()).unwrap()
}
