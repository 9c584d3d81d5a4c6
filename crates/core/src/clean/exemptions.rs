//! The pages that need a tracker's name.
//!
//! They are those that Brave, Firefox, DuckDuckGo, AdGuard and uBlock Origin have had to exempt. uBlock Origin's are as
//! of June 2026, in its `privacy-removeparam.txt`. All text is in lower case, and `tests/rewrite.rs` tries every row.

use super::site_trackers::{AMAZON, OTHER_GOOGLE, X};
use super::trackers::SEALED_SITES;
use crate::redirect::redirectors::GOOGLE;

/// A row of [`EXEMPTIONS`].
pub struct Exemption {
    /// With spaces between them. Each stands for its subdomains too. If there are none, the row is for every site.
    pub sites: &'static str,
    /// The cleaned URL, with a `?` put after it, must contain one of these texts, in any case. So `.pl/?` marks a home
    /// page. If the list is empty, any page will do.
    pub marks: Texts,
    /// The trackers that stay. A name may end in `*`.
    pub names: Texts,
    /// Whether they stay in a key too.
    pub is_for_keys: bool,
}

type Texts = &'static [&'static str];

/// For a name that may choose the page. A new row of this kind changes keys that users have stored.
const fn in_links_and_keys(sites: &'static str, marks: Texts, names: Texts) -> Exemption {
    Exemption { sites, marks, names, is_for_keys: true }
}

/// For a page that fails without the name, but is the same page whatever its value.
const fn in_links(sites: &'static str, marks: Texts, names: Texts) -> Exemption {
    Exemption { sites, marks, names, is_for_keys: false }
}

/// Several rows may apply to one page.
#[rustfmt::skip]
pub const EXEMPTIONS: &[Exemption] = &[
    // The trackers are those of the link inside.
    in_links_and_keys(SEALED_SITES, ANY_PAGE, ALL),
    in_links("ad.doubleclick.net", &["/ddm/trackclk/"], ALL),

    // The token says whom to unsubscribe, or whose mail to show.
    in_links_and_keys("", &["unsubscribe", "emailwebview"], &["mkt_tok", "ck_subscriber_id"]),
    // Hive's own pages read its ids.
    in_links_and_keys("app.hive.co", ANY_PAGE, &["h_sid", "h_slt"]),
    // X's share button adds `t` as a tracker, but the redirect links in its mails use that name for something else.
    in_links_and_keys(X, &["/i/redirect"], ALL),

    // The name holds the id of a download, or of what is to be shown.
    in_links_and_keys("sendgb.com carrefourpl.snrpage.com insurancexblog.blogspot.com", ANY_PAGE, &["utm_source"]),
    in_links_and_keys("uploadnow.io", &["/share"], &["utm_source"]),
    in_links_and_keys("transfernow.net", ANY_PAGE, &["utm_*"]),
    in_links_and_keys("lanacion.com.ar", &["module"], &["utm_source"]),
    in_links_and_keys("userscript.zone", ANY_PAGE, &["utm_campaign"]),
    in_links_and_keys("reddit.app.link", ANY_PAGE, &["utm_content"]),
    in_links_and_keys(UNIVIS, ANY_PAGE, &["__s"]),

    // Signing in, paying or confirming an address fails without it.
    in_links_and_keys("greenbuildingadvisor.com", ANY_PAGE, &["oly_enc_id"]),
    in_links_and_keys("login.aliexpress.com login.aliexpress.ru login.aliexpress.us", ANY_PAGE, &["_ga"]),
    in_links_and_keys("mywot.com", &["confirmnewemail"], ALL),
    in_links("app.plex.tv", &["/auth-form"], &["utm_*"]),
    in_links(AMAZON, &["signin", "checkout", "buy/"], &["ref_"]),

    // A redirect fails or loops without it.
    in_links_and_keys("redirects.tradedoubler.com", ANY_PAGE, &["utm_campaign", "utm_content"]),
    in_links_and_keys("mmcref.pl", ANY_PAGE, &["utm_medium"]),
    in_links_and_keys("t.send.vt.edu", ANY_PAGE, ALL),
    in_links_and_keys(ONET, &["srcc=ucs"], &["utm_*"]),
    in_links(ONET, &["srcc=ucs", ".pl/?"], ALL),
    in_links("rd.bizrate.com", ANY_PAGE, &["utm_campaign", "utm_medium"]),
    in_links(GOOGLE, &["/maps"], &["utm_campaign"]),
    in_links(OTHER_GOOGLE, &["/maps"], &["utm_campaign"]),

    // AdGuard or uBlock Origin exempts these as pages that broke.
    in_links_and_keys("assetstore.unity.com", &["/packages"], ALL),
    in_links_and_keys("plex.tv", &["/api"], ALL),
    in_links_and_keys("cdn.privatehost.com rightnowtech.com", ANY_PAGE, ALL),
    in_links("cdn-fck.tnaflix.com chaynikam.info empflix.com fakt.pl xe.com", ANY_PAGE, ALL),
    in_links(KINJA, &["/embed/comments"], ALL),
    in_links("lanacion.com.ar", &[".ar/?"], ALL),
    in_links("maoyan.com meituan.com", &["/api", "/horn", "/meishi"], ALL),
    in_links("glavnoe.life", ANY_PAGE, &["utm_*"]),
    in_links("3dnews.ru canadacompanyregistry.com video-shoper.ru", ANY_PAGE, &["utm_source"]),
    in_links("usprobioticguide.com", ANY_PAGE, &["utm_campaign"]),
    in_links("gaugau.futabanet.jp", ANY_PAGE, &["utm_content"]),
    in_links("metabase.com", ANY_PAGE, &["utm_term"]),
    in_links(AMAZON, ANY_PAGE, &["content-id"]),

    // DuckDuckGo exempts these as sites that broke.
    in_links_and_keys("axs.com centerwellpharmacy.com go365.com humana.com", ANY_PAGE, ALL),
];

const ANY_PAGE: Texts = &[];
const ALL: Texts = &["*"];

const KINJA: &str = "\
    avclub.com clickhole.com deadspin.com gizmodo.com jalopnik.com jezebel.com kotaku.com lifehacker.com qz.com \
    splinternews.com theinventory.com theonion.com theroot.com thetakeout.com";

const ONET: &str = "\
    onet.pl auto-swiat.pl businessinsider.com.pl fakt.pl komputerswiat.pl medonet.pl noizz.pl ofeminin.pl plejada.pl \
    przegladsportowy.pl";

const UNIVIS: &str = "\
    univis.th-koeln.de univis.uni-bamberg.de univis.uni-erlangen.de univis.uni-kiel.de univis.uni-luebeck.de";
