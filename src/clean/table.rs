//! The known trackers and redirectors, each with its owner.
//!
//! A name belongs here only if no page needs it. When in doubt, leave it out: Marketo's `mkt_tok` tracks, but its
//! unsubscribe pages fail without it.

/// Parameters that track on any site, in lower case. A name may end in `*`.
pub const TRACKERS: &[(&str, &[&str])] = &[
    ("Google Analytics", &["utm_*", "_ga", "_gl"]),
    ("Google Ads", &["gclid", "gclsrc", "gbraid", "wbraid", "dclid", "gad_source", "gad_campaignid"]),
    ("Google Merchant Center", &["srsltid"]),
    ("Meta", &["fbclid", "igshid"]),
    ("Microsoft Advertising", &["msclkid"]),
    ("X Ads", &["twclid"]),
    ("TikTok Ads", &["ttclid"]),
    ("LinkedIn Ads", &["li_fat_id"]),
    ("Pinterest Ads", &["epik"]),
    ("Reddit Ads", &["rdt_cid"]),
    ("Snapchat Ads", &["sccid"]),
    ("Yandex", &["yclid", "ysclid", "_openstat"]),
    ("Mailchimp", &["mc_cid", "mc_eid"]),
    ("HubSpot", &["_hsenc", "_hsmi", "__hssc", "__hstc", "__hsfp", "hsctatracking"]),
    ("beehiiv", &["_bhlid"]),
    ("Omeda", &["oly_anon_id", "oly_enc_id"]),
    ("Vero", &["vero_id", "vero_conv"]),
    ("Wicked Reports", &["wickedid"]),
    ("Matomo", &["mtm_campaign", "mtm_source", "mtm_medium", "mtm_keyword", "mtm_content", "mtm_cid"]),
    ("Matomo, as Piwik", &["pk_campaign", "pk_kwd"]),
];

/// Parameters that track on their owner's sites, subdomains too, and mean something else on others.
pub const SITE_TRACKERS: &[SiteTracker] = &[
    SiteTracker { owner: "YouTube", sites: &["youtube.com", "youtu.be"], names: &["si"] },
    SiteTracker { owner: "Spotify", sites: &["spotify.com"], names: &["si"] },
    SiteTracker { owner: "X", sites: &["x.com", "twitter.com"], names: &["s", "t"] },
    SiteTracker { owner: "Instagram", sites: &["instagram.com"], names: &["igsh"] },
];

/// Parameters that sign a query, which any change to it would then void.
pub const SIGNATURES: &[(&str, &str)] = &[
    ("Amazon S3", "x-amz-signature"),
    ("Google Cloud Storage", "x-goog-signature"),
    ("Amazon CloudFront and others", "signature"),
    ("Azure Storage and others", "sig"),
];

/// Links that only redirect to a URL in their query.
#[rustfmt::skip]
pub const REDIRECTORS: &[Redirector] = &[
    // Where both are given, `q` holds the search terms.
    Redirector { owner: "Google", hosts: GOOGLE, path: Some("/url"), names: &["url", "q"] },
    Redirector { owner: "Facebook", hosts: FACEBOOK, path: Some("/l.php"), names: &["u"] },
    Redirector { owner: "Instagram", hosts: &["l.instagram.com"], path: Some(""), names: &["u"] },
    Redirector { owner: "Outlook Safe Links", hosts: SAFE_LINKS, path: None, names: &["url"] },
    Redirector { owner: "YouTube", hosts: &["youtube.com", "m.youtube.com"], path: Some("/redirect"), names: &["q"] },
    Redirector { owner: "Reddit", hosts: &["out.reddit.com"], path: None, names: &["url"] },
    Redirector { owner: "Slack", hosts: &["slack-redir.net"], path: Some("/link"), names: &["url"] },
    Redirector { owner: "DuckDuckGo", hosts: &["duckduckgo.com"], path: Some("/l"), names: &["uddg"] },
];

const FACEBOOK: &[&str] =
    &["l.facebook.com", "lm.facebook.com", "m.facebook.com", "facebook.com", "l.messenger.com"];
const SAFE_LINKS: &[&str] = &[".safelinks.protection.outlook.com", ".safelinks.protection.office365.us"];
/// By name, since `google.` under some other TLD may be anybody's.
#[rustfmt::skip]
const GOOGLE: &[&str] = &[
    "google.com", "google.at", "google.be", "google.ca", "google.ch", "google.cl", "google.cz", "google.de", "google.dk",
    "google.es", "google.fi", "google.fr", "google.gr", "google.hu", "google.ie", "google.it", "google.nl", "google.no",
    "google.pl", "google.pt", "google.ro", "google.ru", "google.se", "google.co.id", "google.co.il", "google.co.in",
    "google.co.jp", "google.co.kr", "google.co.nz", "google.co.th", "google.co.uk", "google.co.za", "google.com.ar",
    "google.com.au", "google.com.br", "google.com.co", "google.com.hk", "google.com.mx", "google.com.ph", "google.com.sg",
    "google.com.tr", "google.com.tw", "google.com.ua", "google.com.vn",
];

/// A row of [`SITE_TRACKERS`].
pub struct SiteTracker {
    /// Who adds the parameters.
    pub owner: &'static str,
    /// Registrable domains.
    pub sites: &'static [&'static str],
    /// In lower case.
    pub names: &'static [&'static str],
}

/// A row of [`REDIRECTORS`].
pub struct Redirector {
    /// Who runs it.
    pub owner: &'static str,
    /// Each also matches with `www.` before it. One that starts with a dot matches every subdomain.
    pub hosts: &'static [&'static str],
    /// Without a trailing slash. `None` matches any.
    pub path: Option<&'static str>,
    /// The parameters that may hold the target. The first that has a value counts.
    pub names: &'static [&'static str],
}
