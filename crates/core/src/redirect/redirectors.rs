//! The links that only redirect to a URL that they hold. `tests/rewrite.rs` tries every row.

use Target::{AmpCache, AmpViewer, Parameter, ProofpointV2, ProofpointV3, Query};

/// The rows are tried in order. The first that matches a link's site and path, and finds a target in it, is used.
pub const REDIRECTORS: &[Redirector] = &[
    // Where both are given, `q` holds the search terms.
    Redirector { owner: "Google", sites: GOOGLE, paths: &["/url"], target: Parameter(&["url", "q"]) },
    Redirector { owner: "Google", sites: GOOGLE, paths: &["/amp/*"], target: AmpViewer },
    Redirector {
        owner: "Google",
        sites: "cdn.ampproject.org",
        paths: &["/c/*", "/v/*", "/a/*", "/ad/*", "/wp/*", "/i/*", "/ii/*", "/r/*"],
        target: AmpCache,
    },
    Redirector {
        owner: "Facebook",
        sites: "facebook.com messenger.com",
        paths: &["/l.php", "/flx/warn"],
        target: Parameter(&["u"]),
    },
    Redirector { owner: "Instagram", sites: "l.instagram.com", paths: &["/"], target: Parameter(&["u"]) },
    Redirector {
        owner: "Threads",
        sites: "l.threads.com l.threads.net",
        paths: &["/"],
        target: Parameter(&["u"]),
    },
    Redirector {
        owner: "Outlook Safe Links",
        sites: SAFE_LINKS,
        paths: &["/*"],
        target: Parameter(&["url"]),
    },
    Redirector {
        owner: "Teams",
        sites: TEAMS,
        paths: &["/evergreen-assets/safelinks/*"],
        target: Parameter(&["url"]),
    },
    Redirector {
        owner: "LinkedIn",
        sites: "linkedin.com",
        paths: &["/redir/*", "/safety/go"],
        target: Parameter(&["url"]),
    },
    Redirector { owner: "YouTube", sites: "youtube.com", paths: &["/redirect"], target: Parameter(&["q"]) },
    Redirector { owner: "Reddit", sites: "out.reddit.com", paths: &["/*"], target: Parameter(&["url"]) },
    Redirector { owner: "Slack", sites: "slack-redir.net", paths: &["/link"], target: Parameter(&["url"]) },
    Redirector {
        owner: "Steam",
        sites: "steamcommunity.com",
        paths: &["/linkfilter"],
        target: Parameter(&["u", "url"]),
    },
    Redirector { owner: "DuckDuckGo", sites: "duckduckgo.com", paths: &["/l"], target: Parameter(&["uddg"]) },
    Redirector { owner: "Zhihu", sites: "link.zhihu.com", paths: &["/"], target: Parameter(&["target"]) },
    Redirector { owner: "href.li", sites: "href.li", paths: &["/"], target: Query },
    Redirector { owner: "Proofpoint", sites: PROOFPOINT, paths: &["/v1/url"], target: Parameter(&["u"]) },
    Redirector { owner: "Proofpoint", sites: PROOFPOINT, paths: &["/v2/url"], target: ProofpointV2 },
    Redirector { owner: "Proofpoint", sites: PROOFPOINT, paths: &["/v3/__*"], target: ProofpointV3 },
];

const PROOFPOINT: &str = "urldefense.com urldefense.proofpoint.com urldefense.us";
const SAFE_LINKS: &str = "safelinks.protection.outlook.com safelinks.protection.office365.us";
const TEAMS: &str = "statics.teams.cdn.office.net teams.public.onecdn.static.microsoft";
/// Google's domains are listed one by one, since `google.` under some other TLD may belong to anybody.
pub(crate) const GOOGLE: &str = "\
    google.com google.ad google.ae google.al google.am google.as google.at google.az google.ba google.be google.bf \
    google.bg google.bi google.bj google.bs google.bt google.by google.ca google.cat google.cd google.cf google.cg \
    google.ch google.ci google.cl google.cm google.cn google.co.ao google.co.bw google.co.ck google.co.cr \
    google.co.id google.co.il google.co.in google.co.jp google.co.ke google.co.kr google.co.ls google.co.ma \
    google.co.mz google.co.nz google.co.th google.co.tz google.co.ug google.co.uk google.co.uz google.co.ve \
    google.co.vi google.co.za google.co.zm google.co.zw google.com.af google.com.ag google.com.ar google.com.au \
    google.com.bd google.com.bh google.com.bn google.com.bo google.com.br google.com.bz google.com.co google.com.cu \
    google.com.cy google.com.do google.com.ec google.com.eg google.com.et google.com.fj google.com.gh google.com.gi \
    google.com.gt google.com.hk google.com.iq google.com.jm google.com.kh google.com.kw google.com.lb google.com.ly \
    google.com.mm google.com.mt google.com.mx google.com.my google.com.na google.com.nf google.com.ng google.com.ni \
    google.com.np google.com.om google.com.pa google.com.pe google.com.pg google.com.ph google.com.pk google.com.pr \
    google.com.py google.com.qa google.com.sa google.com.sb google.com.sg google.com.sl google.com.sv google.com.tj \
    google.com.tn google.com.tr google.com.tw google.com.ua google.com.uy google.com.vc google.com.vn google.cv \
    google.cz google.de google.dj google.dk google.dm google.dz google.ee google.es google.fi google.fm google.fr \
    google.ga google.ge google.gg google.gl google.gm google.gr google.gy google.hn google.hr google.ht google.hu \
    google.ie google.im google.iq google.is google.it google.je google.jo google.kg google.ki google.kz google.la \
    google.li google.lk google.lt google.lu google.lv google.md google.me google.mg google.mk google.ml google.mn \
    google.mu google.mv google.mw google.ne google.ng google.nl google.no google.nr google.nu google.pl google.pn \
    google.ps google.pt google.ro google.rs google.ru google.rw google.sc google.se google.sh google.si google.sk \
    google.sm google.sn google.so google.sr google.st google.td google.tg google.tl google.tm google.tn google.to \
    google.tt google.vu google.ws";

/// A row of [`REDIRECTORS`].
pub struct Redirector {
    /// Who runs it.
    pub owner: &'static str,
    /// With spaces between them. Each stands for its subdomains too.
    pub sites: &'static str,
    /// Spelt as in a key, so `/url` also matches `/url/` and `/%75rl`. A path that ends in `*` is a prefix.
    pub paths: &'static [&'static str],
    /// Where the link holds its target.
    pub target: Target,
}

/// How a redirect link holds its target.
pub enum Target {
    /// Percent-encoded, in the first of these parameters that has a value.
    Parameter(&'static [&'static str]),
    /// As its whole query and fragment: `?https://example.com/?a=%26#b`. It is decoded only if its scheme is encoded.
    Query,
    /// As `/amp/s/example.com/a%3Fb=1`.
    AmpViewer,
    /// As `/c/s/example.com/a?b=1`.
    AmpCache,
    /// In `u`, as `https-3A__example.com_a`.
    ProofpointV2,
    /// As `/v3/__https://example.com/a*top__;Iw!!checksum$`.
    ProofpointV3,
}
