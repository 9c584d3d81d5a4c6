//! The names that cleaning removes only on their owner's sites, because they mean something else on others.
//!
//! They are the names of Brave's `clean-urls.json`, and the share names of Substack, Bilibili and Xiaohongshu. A name
//! stays if it chooses what the page shows, or pays an affiliate. [`KEPT`] lists those, each with its reason.
//! Brave's list is that of August 2026, and 164 of its 201 names are removed.
//!
//! A list of sites or of names is one string with spaces between them, which is far smaller in the binary than a
//! slice of strings. All are in lower case, and `tests/rewrite.rs` tries every row.

use crate::redirect::redirectors::GOOGLE;

/// A row of [`SITE_TRACKERS`].
pub struct SiteTracker {
    /// Each stands for its subdomains too.
    pub sites: &'static str,
    /// The pages on which the names track, spelt as in a key. A path that ends in `*` is a prefix.
    pub paths: &'static [&'static str],
    /// As they are once decoded: `$deep_link` for `%24deep_link`.
    pub names: &'static str,
}

const fn anywhere_on(sites: &'static str, names: &'static str) -> SiteTracker {
    SiteTracker { sites, paths: &["*"], names }
}

const fn on_pages(sites: &'static str, paths: &'static [&'static str], names: &'static str) -> SiteTracker {
    SiteTracker { sites, paths, names }
}

/// Several rows may apply to one page.
#[rustfmt::skip]
pub const SITE_TRACKERS: &[SiteTracker] = &[
    // Video and music.
    anywhere_on("youtube.com youtu.be", "si"),
    // `feature` stays on other pages, as ClearURLs has had to exempt YouTube's sign-in page.
    on_pages(
        "youtube.com",
        &["/watch", "/playlist", "/shorts/*", "/live/*", "/embed/*", "/channel/*", "/c/*", "/user/*", "/@*"],
        "feature",
    ),
    anywhere_on("youtu.be", "feature"),
    on_pages("youtube.com", &["/watch"], YOUTUBE_VIDEO),
    anywhere_on("youtu.be", YOUTUBE_VIDEO),
    anywhere_on("tiktok.com", "_r _t is_from_webapp sender_device embed_source refer referer_url referer_video_id"),
    anywhere_on("bilibili.com b23.tv", BILIBILI_SHARE),
    on_pages("bilibili.com", &["/video/*"], "bbid buvid from is_story_h5 mid plat_id seid timestamp ts up_id"),
    anywhere_on("imdb.com", "pf_rd_i pf_rd_m pf_rd_p pf_rd_r pf_rd_s pf_rd_t ref_"),
    anywhere_on("spotify.com", "si"),
    anywhere_on("bandcamp.com", "from"),

    // Social networks.
    anywhere_on(
        "facebook.com",
        "mibextid __cft__[0] __tn__ acontext external_ref gd_impression_id idorvanity referrer sale_post_id \
         store_visit_source with_pv",
    ),
    anywhere_on("instagram.com", "igsh igsi ig_rid"),
    anywhere_on("threads.com threads.net", "xmt"),
    anywhere_on(X, "s t cxt ref_src ref_url refsrc"),
    anywhere_on("linkedin.com", "rcm trk trackingid"),
    on_pages("linkedin.com", &["/in/*"], "original_referer trackingcode"),
    on_pages("linkedin.com", &["/help/*"], "mcid src"),
    anywhere_on(
        "reddit.com",
        "share_id $deep_link correlation_id post_fullname post_index ref_campaign ref_source target_user",
    ),
    anywhere_on(
        "xiaohongshu.com",
        "app_platform app_version apptime appuid author_share exsource ignoreengage share_channel \
         share_from_user_hidden share_id shareredid xhsshare",
    ),
    anywhere_on("github.com", "notification_referrer_id"),
    on_pages("goodreads.com", &["/book/show/*"], "from_search from_srp qid rank"),

    // Search.
    on_pages(GOOGLE, &["/search"], GOOGLE_SEARCH),
    on_pages(OTHER_GOOGLE, &["/search"], GOOGLE_SEARCH),

    // Newsletters. On `/app-link/post`, Substack's two ids choose the post.
    anywhere_on("substack.com", "r isfreemail showwelcomeonshare triedredirect triggershare"),
    on_pages("substack.com", &["/p/*", "/pub/*"], "post_id publication_id"),
    anywhere_on("mailchi.mp", "e"),

    // News.
    anywhere_on("nytimes.com", "smid referringsource sgrp ugrp impression_id regi_id user_id"),
    anywhere_on("washingtonpost.com", "itid"),
    anywhere_on("wsj.com", "mod reflink"),
    anywhere_on("theguardian.com", "cmp"),
    anywhere_on("ft.com therecord.media", "trk"),
    anywhere_on("bloomberg.com bloomberglaw.com", "in_source leadsource srnd trk"),
    anywhere_on("hbr.org techcrunch.com", "tpcc"),
    anywhere_on("radio-canada.ca", "partageapp"),
    anywhere_on(
        "cbsnews.com cbssports.com cnet.com gamespot.com insideedition.com paramountplus.com",
        "ftag intcid linkid",
    ),
    anywhere_on(CONDE_NAST, "bxid cndid esrc hasha hashb hashc mbid"),

    // Shops.
    anywhere_on(
        AMAZON,
        "content-id crid dib dib_tag geniuslink pd_rd_i pd_rd_r pd_rd_w pd_rd_wg pf_rd_i pf_rd_m pf_rd_p pf_rd_r \
         pf_rd_s pf_rd_t qid ref_ social_share sprefix ufe",
    ),
    on_pages(EBAY, &["/itm/*"], "media ssrc ssspo sssrc ssuid widget_ver"),
    on_pages("aliexpress.com", &["/item/*"], "algo_exp_id curpageloguid"),
    anywhere_on("ctr.narvar.com", "destination_country origin_country ozip service"),

    // Events.
    anywhere_on(
        EVENTBRITE,
        "can_id email_referrer email_subject link_id utm-campaign utm-content utm-experiment utm-medium \
         utm-share-source utm-source utm-term",
    ),
    anywhere_on(TICKETWEB, "wt.mc_id"),
    anywhere_on("songkick.com", "deep_link_campaign deep_link_medium deep_link_source"),
    on_pages("dice.fm", &["/event/*"], "cid1 cid2 pid"),

    // Listings.
    anywhere_on("gofundme.com", "attribution_id"),
    anywhere_on("seek.com.au seek.co.nz", "tracking"),
    anywhere_on("zillow.com", "rtoken"),
    anywhere_on("zoopla.co.uk", "search_identifier"),
];

/// The names that Brave or others remove on these sites, and that we keep: sites, names and the reason. Only the tests
/// read it. A row with no sites is about every site.
#[rustfmt::skip]
pub const KEPT: &[(&str, &str, &str)] = &[
    ("", "ref source id", "Too many pages need these, so they always stay."),
    ("", "fb_comment_id", "It makes the link a comment's permalink."),

    (AMAZON, "tag ascsubtag linkcode linkid", "They pay an affiliate."),
    (EBAY, "mkcid mkevt", "They pay an affiliate."),
    (EVENTBRITE, "aff", "It pays an affiliate."),
    (TICKETWEB, "afsrc camefrom impradid impradname referral_id", "They pay an affiliate."),
    ("app.link", "cjevent click_id", "They pay an affiliate."),
    ("axs.com", "aff", "It pays an affiliate."),
    ("feverup.com", "camefrom", "It pays an affiliate."),
    ("gamefound.com", "refcode", "It pays whoever referred the backer."),

    (AMAZON, "keywords refinements rnid", "They choose a search's results."),
    (AMAZON, "th", "It chooses the product's variant."),
    ("aliexpress.com", "pdp_npi", "It names the variant and its price."),
    ("facebook.com", "set", "It chooses the album."),
    ("ctr.narvar.com", "order_number dzip", "They choose the parcel."),
    ("wsj.com", "st", "It unlocks an article that a subscriber has shared."),
    ("xiaohongshu.com", "xsec_token xsec_source", "A note does not open without its token."),
];

pub(super) const X: &str = "x.com twitter.com";

/// Google's domains that [`GOOGLE`] lacks.
pub(super) const OTHER_GOOGLE: &str =
    "google.ac google.com.ai google.eus google.gp google.ms google.tk google.vg";

const YOUTUBE_VIDEO: &str = "\
    ab_channel app embeds_euri embeds_loader_url_for_pings embeds_origin embeds_referring_euri \
    embeds_referring_origin is pp source_ve_path";

const BILIBILI_SHARE: &str = "\
    from_source from_spmid msource refer_from share_from share_medium share_plat share_session_id share_source \
    share_tag spm_id_from spmid unique_k vd_source";

const GOOGLE_SEARCH: &str = "\
    bih biw client dpr ei fbs gs_lcrp gs_lp ictx iflsig oq sa sca_esv sclient sei sourceid spell sstk uact ved";

pub(super) const AMAZON: &str = "\
    amazon.com amazon.ae amazon.ca amazon.cn amazon.co.jp amazon.co.uk amazon.co.za amazon.com.au amazon.com.be \
    amazon.com.br amazon.com.mx amazon.com.tr amazon.de amazon.eg amazon.es amazon.fr amazon.ie amazon.in amazon.it \
    amazon.nl amazon.pl amazon.sa amazon.se amazon.sg";

const CONDE_NAST: &str = "\
    allure.com architecturaldigest.com arstechnica.com bonappetit.com cntraveler.com epicurious.com glamour.com \
    gq.com gq-magazine.co.uk gqitalia.it gqmagazine.fr newyorker.com pitchfork.com self.com teenvogue.com them.us \
    vanityfair.com vogue.com wired.co.uk wired.com";

const EBAY: &str = "\
    ebay.com ebay.at ebay.ca ebay.ch ebay.co.uk ebay.com.au ebay.com.sg ebay.de ebay.es ebay.fr ebay.ie ebay.it \
    ebay.nl ebay.pl";

const EVENTBRITE: &str = "\
    eventbrite.com eventbrite.at eventbrite.be eventbrite.ca eventbrite.ch eventbrite.cl eventbrite.co \
    eventbrite.co.nz eventbrite.co.uk eventbrite.com.ar eventbrite.com.au eventbrite.com.br eventbrite.com.mx \
    eventbrite.com.pe eventbrite.de eventbrite.dk eventbrite.es eventbrite.fi eventbrite.fr eventbrite.hk \
    eventbrite.ie eventbrite.it eventbrite.nl eventbrite.pt eventbrite.se eventbrite.sg";

const TICKETWEB: &str = "ticketweb.com ticketweb.ca ticketweb.ie ticketweb.uk";
