//! What must hold for every input. The property tests and the fuzz targets share it.

#[path = "settings.rs"]
pub mod settings;

use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;

use is_url_http_core::fast::canonical_host::{CanonicalHostUrl, NameRoom};
use is_url_http_core::fast::{SHORT_WIDTH, Source, Window};
use is_url_http_core::find::{find, find_decoded};
use is_url_http_core::host::Host;
use is_url_http_core::lines::{Progress, TestLines, batches};
use is_url_http_core::policy::{Accepted, DEFAULT, OptionError, Options, Policy, Schemeless};
use is_url_http_core::url::{Base, Url, input};
use is_url_http_core::vector::{Lanes, WIDTH, Work, portable};
use is_url_http_core::{Buffer, Location, Notations, Refusal, Refused, vector};

/// The default rule, and policies that mix several options. `option_samples.rs` has each option by itself.
pub static POLICIES: LazyLock<[Policy; 11]> = LazyLock::new(|| {
    [
        "",
        "base=https://example.com/a/b?c hosts=any credentials=true",
        "defaultScheme=https extraTlds=local,c ports=80,443,8",
        "strict=true schemes=https schemeless=false",
        "allowHosts=*.com,*.museum,a.io,::/1 blockHosts=*.a.com,127.0.0.1 network=public allowAddresses=::1",
        "allowHosts=https://*.com,http://.io:*,*.museum:8,https://[::1] blockHosts=https://*.a.com,0.0.0.0/1:80",
        "network=public schemes=https ports=443 allowHosts=*.com/a trustHosts=http://localhost,*.io,*.local:8,::/1",
        "schemeless=www refused=true lookalikes=false",
        "protectHosts=example.com,l.io,m.com",
        "strict=true hosts=any defaultScheme=https",
        "schemeless=all refused=true blockHosts=a.com,*.example.com ports=443",
    ]
    .map(policy_of)
});

/// From text such as `strict=true ports=80,443`.
pub fn policy_of(options: &str) -> Policy {
    try_policy_of(options).unwrap()
}

pub fn try_policy_of(options: &str) -> Result<Policy, OptionError> {
    let mut compiled = Options::DEFAULT;
    for (name, value) in options.split(' ').filter_map(|setting| setting.split_once('=')) {
        settings::set(&mut compiled, name, &value.replace(',', "\n"))?;
    }
    Policy::new(compiled)
}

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

/// The same with a short window, as `isUrlHttp` gets it.
struct ShortUtf16<'a>(&'a str);

impl Source for ShortUtf16<'_> {
    fn window(&self) -> Window {
        let units: Vec<u16> = self.0.encode_utf16().take(SHORT_WIDTH).collect();
        Window::of_short_utf16(vector::padded(&units).first_chunk().unwrap(), units.len())
    }

    fn with_text<T>(&self, window: &Window, then: impl FnOnce(&[u8]) -> T) -> T {
        Utf16(self.0).with_text(window, then)
    }
}

/// Input that proves a shortcut was taken, as the general path would ask for its whole text.
struct OnlyWindow<'a>(&'a str);

impl Source for OnlyWindow<'_> {
    fn window(&self) -> Window {
        self.0.as_bytes().window()
    }

    fn with_text<T>(&self, _: &Window, _: impl FnOnce(&[u8]) -> T) -> T {
        panic!("the shortcut was not taken for {:?}", self.0)
    }
}

/// How far the fast path got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reached {
    Refused,
    Accepted,
    Serialized,
    /// Also taken as a line.
    Batched,
    Ipv4,
    Ipv6,
    /// `localhost`, or a name under an unknown TLD.
    OtherName,
    Punycode,
    LongName,
    Unicode,
    Deferred,
}

/// Every entry point gives what `Policy::judge` gives.
pub fn fast_path_agrees_under(policy: &Policy, text: &str) {
    entry_points_agree(policy, text.as_bytes(), text);
    entry_points_agree(policy, &Utf16(text), text);
    let passes = policy.judge(text.as_bytes(), |_| ()).is_ok();
    assert_eq!(policy.test(&ShortUtf16(text)), passes, "{}", disagreement(text));
    lines_agree(policy, text);
    explanation_agrees(policy, text);
}

pub fn fast_path_agrees(text: &str) -> Reached {
    for policy in POLICIES.iter() {
        fast_path_agrees_under(policy, text);
    }

    let window = text.as_bytes().window();
    if window.rules_out_http() {
        return Reached::Refused;
    }
    let Some(places) = window.start().and_then(|start| window.known_name(start)) else {
        return second_step(&window, text);
    };
    let short = ShortUtf16(text).window();
    let is_in_short_window = short.start().and_then(|start| short.known_name(start)).is_some();
    assert_eq!(is_in_short_window, places.tail_start < SHORT_WIDTH, "{text:?}");
    if places.is_lower_case_to_host_end(&window) {
        assert!(DEFAULT.with_host(&OnlyWindow(text), &mut Buffer::new(), |_| ()).is_some());
    }
    match places.serialize(&window, text.as_bytes(), &mut Buffer::new()) {
        Some(_) if is_taken_as_a_line(text) => Reached::Batched,
        Some(_) => Reached::Serialized,
        None => Reached::Accepted,
    }
}

/// [`fast_path_agrees`] under the default rule alone, for a test of very many inputs.
pub fn second_step_agrees(text: &str) -> Reached {
    entry_points_agree(&DEFAULT, text.as_bytes(), text);
    second_step(&text.as_bytes().window(), text)
}

/// Gives whether the shortcut for input with no scheme answered.
pub fn without_scheme_agrees(policy: &Policy, text: &str) -> bool {
    entry_points_agree(policy, text.as_bytes(), text);
    entry_points_agree(policy, &Utf16(text), text);
    policy.check_without_scheme(text.as_bytes(), &text.as_bytes().window(), &mut Buffer::new()).is_some()
}

/// Gives whether the shortcut for an unknown TLD repaired it, under some policy.
pub fn explanations_agree(text: &str) -> bool {
    let mut is_reached = false;
    for policy in POLICIES.iter() {
        is_reached |= explanation_agrees(policy, text);
    }
    is_reached
}

fn explanation_agrees(policy: &Policy, text: &str) -> bool {
    let bytes = text.as_bytes();
    // Under `unwrap`, the text to repair may be the link's target.
    if policy.options().unwrap || policy.judge(bytes, |_| ()) != Err(Refusal::UnknownTld) {
        return false;
    }
    let window = bytes.window();
    let (mut quick, mut general) = (Buffer::new(), Buffer::new());
    let given = policy.explain(bytes, &window, Refusal::UnknownTld, &mut quick).map(|()| &quick[..]);
    let expected = policy.suggest(bytes, Refusal::UnknownTld, &mut general).map(|()| &general[..]);
    assert_eq!(given, expected, "{}", disagreement(text));
    given.is_some() && window.last_label().is_some() && bytes.iter().all(u8::is_ascii_graphic)
}

fn disagreement(text: &str) -> String {
    format!("The fast path disagrees with `Policy::judge` on {text:?}. See src/policy/shortcuts.rs.")
}

fn is_taken_as_a_line(text: &str) -> bool {
    let lines = format!("{text}\n{:WIDTH$}", "");
    let first = |_, passes| ControlFlow::Break(passes);
    batches::judge::<Lanes, _>(lines.as_bytes(), &[text.len() as u16], &DEFAULT, first)
        == ControlFlow::Break(true)
}

fn second_step(window: &Window, text: &str) -> Reached {
    let Some(start) = window.start() else { return Reached::Deferred };
    if let Some(url) = CanonicalHostUrl::in_window(window, start, &mut [0; WIDTH]) {
        return match url.host {
            Host::Ipv4(_) => Reached::Ipv4,
            Host::Ipv6(_) => Reached::Ipv6,
            Host::Domain(_) if text.to_ascii_lowercase().contains("xn--") => Reached::Punycode,
            Host::Domain(_) => Reached::OtherName,
        };
    }
    let is_ascii = text.split('/').nth(2).is_some_and(|authority| authority.is_ascii());
    match CanonicalHostUrl::in_text(text.as_bytes(), start, &mut NameRoom::new()) {
        Some(_) if is_ascii => Reached::LongName,
        Some(_) => Reached::Unicode,
        None => Reached::Deferred,
    }
}

/// Judges the text as lines, on each instruction set, with enough after it for the first step to take them.
fn lines_agree(policy: &Policy, text: &str) {
    let lines = format!("{text}\n{text}\r\n{}", " ".repeat(2 * WIDTH));
    let judge = |line: &str| u8::from(policy.judge(line.as_bytes(), |_| ()).is_ok());
    let expected: Vec<u8> = lines.lines().map(judge).collect();
    let runs: [fn(TestLines) -> Progress; 3] =
        [|work| vector::on_widest(work), |work| work.run::<Lanes>(), |work| work.run::<portable::Lanes>()];
    for run in runs {
        let mut verdicts = vec![2; expected.len()];
        assert_eq!(
            run(TestLines { bytes: lines.as_bytes(), policy, verdicts: &mut verdicts }).read,
            lines.len()
        );
        assert_eq!(verdicts, expected, "{}", disagreement(text));
    }
}

fn entry_points_agree(policy: &Policy, source: &(impl Source + ?Sized), text: &str) {
    let (mut whole, mut checked, mut normalized) = (Buffer::new(), Buffer::new(), Buffer::new());
    let general = policy.check_by_parser(text.as_bytes(), &mut whole);
    let expected = general.is_ok().then_some(&whole[..]);
    let read = |href, written: &Buffer| if href == Location::Output { written.to_vec() } else { text.into() };

    assert_eq!(policy.test(source), general.is_ok(), "{}", disagreement(text));
    let href = policy.normalize(source, &mut normalized).map(|href| read(href, &normalized));
    assert_eq!(href.as_deref(), expected, "{}", disagreement(text));
    let quick = policy.check(source, &mut checked);
    assert_eq!(
        quick.as_ref().ok().map(|accepted| read(accepted.href, &checked)).as_deref(),
        expected,
        "{}",
        disagreement(text)
    );
    let mut with_host = Buffer::new();
    let host = policy.with_host(source, &mut with_host, |host| {
        (host.name.to_vec(), host.text, host.start, host.is_address)
    });
    let expected_host = general.as_ref().ok().map(|url| (&whole[url.host.clone()], url.address.is_some()));
    assert_eq!(host.as_ref().map(|host| (&host.0[..], host.3)), expected_host, "{}", disagreement(text));
    if let Some((name, holder, start, _)) = host {
        assert!(read(holder, &with_host)[start..].starts_with(&name), "{}", disagreement(text));
    }
    let details = |accepted: Accepted| (accepted.host, accepted.port, accepted.address);
    assert_eq!(quick.map(details), general.map(details), "{}", disagreement(text));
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
    for policy in POLICIES.iter() {
        let mut href = Buffer::new();
        let given = policy
            .check_by_parser(text, &mut href)
            .map_or_else(|refusal| policy.suggest(text, refusal, &mut href), |_| Some(()));
        if given.is_some() {
            assert_eq!(policy.judge(&href, href_of).unwrap().as_bytes(), &href[..]);
        }
    }
}

fn href_of(url: &Url) -> String {
    let mut href = Buffer::new();
    url.serialize(&mut href);
    String::from_utf8(href.to_vec()).unwrap()
}

/// A link's range, and its `href` or why it is refused.
pub type Link = (Range<usize>, Result<Vec<u8>, Refusal>);

/// Each of [`POLICIES`], without and with the option `refused`. They decode nothing, which [`DECODERS`] do.
static FINDERS: LazyLock<[[Policy; 2]; 11]> = LazyLock::new(|| {
    POLICIES.each_ref().map(|policy| {
        [false, true].map(|refused| {
            let mut options = policy.options().clone();
            options.find.refused = refused;
            options.find.escapes = Notations::NONE;
            Policy::new(options).unwrap()
        })
    })
});

fn links(units: &[u16], policy: &Policy) -> Vec<Link> {
    let mut links = Vec::new();
    find(units, policy, |place, verdict| {
        let text = String::from_utf16_lossy(&units[place.clone()]);
        let verdict = verdict.map_err(|Refused { refusal, entry }| {
            assert_eq!(entry.is_empty(), refusal != Refusal::HostBlocked, "{text:?}");
            refusal
        });
        links.push((place, verdict.map(|href| href.unwrap_or(text.as_bytes()).to_vec())));
    });
    links
}

/// Links come in order, each verdict is the policy's for that very text, asking for refused links changes no accepted
/// one, and no line affects another. Gives all the verdicts.
pub fn links_hold(units: &[u16]) -> Vec<Result<Vec<u8>, Refusal>> {
    let mut verdicts = Vec::new();
    for [policy, with_refused] in FINDERS.iter() {
        let all = links(units, with_refused);
        let accepted: Vec<Link> = all.iter().filter(|link| link.1.is_ok()).cloned().collect();
        assert_eq!(links(units, policy), accepted);
        if units.contains(&u16::from(b'\n')) {
            assert_eq!(links_by_line(units, with_refused), all);
        }
        let mut previous_end = 0;
        for (place, verdict) in all {
            assert!(previous_end <= place.start && place.start < place.end);
            previous_end = place.end;
            link_holds(units, &place, &verdict, policy);
            verdicts.push(verdict);
        }
    }
    verdicts
}

fn links_by_line(units: &[u16], policy: &Policy) -> Vec<Link> {
    let (mut all, mut offset) = (Vec::new(), 0);
    for line in units.split_inclusive(|&unit| unit == u16::from(b'\n')) {
        let found = links(line, policy).into_iter();
        all.extend(found.map(|(place, verdict)| (offset + place.start..offset + place.end, verdict)));
        offset += line.len();
    }
    all
}

fn link_holds(units: &[u16], place: &Range<usize>, verdict: &Result<Vec<u8>, Refusal>, policy: &Policy) {
    let text = String::from_utf16_lossy(&units[place.clone()]);
    assert!(!text.contains(char::is_control), "{text:?}");
    // An escape sequence may cut a refused link anywhere, even inside its scheme.
    if verdict.is_err() && matches!(units.get(place.end), Some(0x1B | 0x9B | 0x9D)) {
        return;
    }
    let lower_case = text.to_ascii_lowercase();
    let has_scheme = lower_case.starts_with("http://") || lower_case.starts_with("https://");
    match policy.options().find.schemeless {
        Schemeless::Never => assert!(has_scheme, "{text:?}"),
        Schemeless::Www => {
            assert!(has_scheme || lower_case.trim_start_matches('/').starts_with("www."), "{text:?}")
        }
        Schemeless::Likely | Schemeless::All => {}
    }
    let url = if has_scheme { text.clone() } else { with_missing_scheme(&text, policy) };
    match (verdict, policy.judge(url.as_bytes(), |_| ())) {
        (Ok(href), _) => {
            assert!(String::from_utf16(&units[place.clone()]).is_ok(), "{text:?}");
            assert_eq!(parse(url.as_bytes(), None).unwrap().as_bytes(), href, "{text:?}");
            assert!(policy.test(&href[..]), "{text:?}");
        }
        // A host that is visibly cut has this code, whatever the parser makes of its escapes.
        (Err(Refusal::InvalidHost), _) if has_scheme && is_cut(units, place, &text) => {}
        (Err(given), Err(refusal)) => {
            assert_eq!(*given, refusal, "{text:?}");
            assert!(
                has_scheme || refusal == Refusal::HostBlocked || DEFAULT.test(url.as_bytes()),
                "{text:?}"
            );
        }
        // The text alone passes, but what follows it broke its authority: `http://example.com:<port number>`.
        (Err(_), Ok(())) => assert!(has_scheme, "{text:?}"),
    }
}

fn with_missing_scheme(text: &str, policy: &Policy) -> String {
    let rest = text.trim_start_matches('/');
    let authority = rest.split(['/', '?', '#']).next().unwrap().to_ascii_lowercase();
    let is_http = authority.ends_with(":80") || authority.split(':').next() == Some("localhost");
    let scheme = if is_http && policy.options().default_scheme.is_none() { "http" } else { "https" };
    format!("{scheme}://{rest}")
}

fn is_cut(units: &[u16], place: &Range<usize>, text: &str) -> bool {
    text.contains(['&', '\\', '[', '(', '{', '<', '$', '%', '*'])
        || units[place.end..].iter().take(2).any(|&unit| unit == u16::from(b'='))
}

static DECODERS: LazyLock<[[Policy; 2]; 6]> = LazyLock::new(|| {
    [
        "",
        "escapes=html",
        "escapes=json",
        "escapes=markdown blockHosts=a.md",
        "escapes=defanged",
        "escapes=html,json,markdown,defanged schemeless=all",
    ]
    .map(|options| ["false", "true"].map(|refused| policy_of(&format!("{options} refused={refused}"))))
});

/// Under the option `escapes` too, links come in order, each `href` passes and is that of the decoded text, asking for
/// refused links changes no accepted one, and no line affects another. Gives how many links held an escape.
pub fn decoded_links_hold(units: &[u16]) -> usize {
    let mut decoded_count = 0;
    for [policy, with_refused] in DECODERS.iter() {
        let all = links(units, with_refused);
        assert_eq!(links_by_line(units, with_refused), all);
        assert!(all.iter().all(|link| !link.0.is_empty()) && all.is_sorted_by(|a, b| a.0.end <= b.0.start));
        let mut accepted = all.iter().filter_map(|(place, verdict)| Some((place, verdict.as_ref().ok()?)));
        find_decoded(units, policy, |place, decoded, _| {
            let (expected_place, href) = accepted.next().unwrap();
            let text = String::from_utf16_lossy(decoded);
            let url = parse(text.as_bytes(), None).filter(|_| text.contains("://") && !text.starts_with('/'));
            let url = url.or_else(|| parse(with_missing_scheme(&text, policy).as_bytes(), None));
            assert_eq!((&place, url.unwrap().as_bytes()), (expected_place, &href[..]));
            assert!(policy.test(&href[..]), "{text:?}");
            decoded_count += usize::from(units[place] != *decoded);
        });
        assert!(accepted.next().is_none());
    }
    decoded_count
}

/// `schemeless: 'all'` finds every link that the default finds.
pub fn all_finds_the_default_links(units: &[u16]) {
    static ALL: LazyLock<Policy> = LazyLock::new(|| policy_of("schemeless=all"));
    let all = links(units, &ALL);
    assert!(
        links(units, &DEFAULT).iter().all(|link| all.contains(link)),
        "{:?}",
        String::from_utf16_lossy(units)
    );
}
