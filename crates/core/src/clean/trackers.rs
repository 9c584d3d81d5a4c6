//! The names that cleaning removes, each with its owner, and those that sign a link.
//!
//! A name belongs here if privacy browsers remove it. One that Brave, Firefox, DuckDuckGo or AdGuard has had to exempt
//! gets a row in `exemptions.rs`, or stays out. All names are in lower case, with spaces between them, and
//! `tests/rewrite.rs` tries every row. Names that track only on some sites are in `site_trackers.rs`. A name that
//! is an ordinary word or is very short also needs a row in `values.rs`.

/// Parameters that track on any site. A name may end in `*`.
#[rustfmt::skip]
pub const TRACKERS: &[(&str, &str)] = &[
    ("Google Analytics", "utm_* _ga _gl"),
    ("Google Analytics, renamed", "ga_source ga_medium ga_term ga_content ga_campaign ga_place"),
    ("Google Ads", "gclid gclsrc gbraid wbraid dclid gad_source gad_campaignid"),
    ("Google Merchant Center", "srsltid"),
    ("Google Search", "gs_l"),
    ("Meta", "fbclid igshid fb_action_ids fb_action_types fb_ref fb_source"),
    ("Meta's Open Graph", "action_object_map action_ref_map action_type_map"),
    ("Microsoft Advertising", "msclkid"),
    ("X Ads", "twclid"),
    ("TikTok Ads", "ttclid"),
    ("LinkedIn Ads", "li_fat_id"),
    ("Pinterest Ads", "epik"),
    ("Reddit Ads", "rdt_cid"),
    ("Snapchat Ads", "sccid"),
    ("Yahoo", "guce_referrer guce_referrer_sig"),
    ("Yandex", "yclid ymclid ysclid yadclid yadordid _openstat"),
    ("ActiveCampaign", "vgo_ee"),
    ("Adobe Analytics", "s_cid"),
    ("beehiiv", "_bhlid"),
    ("Blackbaud", "bbeml"),
    ("Blueshift", "bsft_clkid bsft_uid"),
    ("Branch", "_branch_match_id _branch_referrer"),
    ("Drip", "__s"),
    ("Emarsys", "sc_customer sc_eh sc_lid sc_llid sc_src sc_uid"),
    ("Hive", "h_sid h_slt"),
    ("HubSpot", "_hsenc _hsmi __hssc __hstc __hsfp hsctatracking"),
    ("HubSpot Ads", "hsa_acc hsa_ad hsa_cam hsa_grp hsa_kw hsa_la hsa_mt hsa_net hsa_ol"),
    ("HubSpot Ads", "hsa_src hsa_tgt hsa_ver"),
    ("Humble Bundle", "hmb_campaign hmb_medium hmb_source"),
    ("Impact", "irclickid irgwc ir_adid ir_campaignid ir_partnerid"),
    ("Kit", "ck_subscriber_id"),
    ("Mailchimp", "mc_cid mc_eid"),
    ("MailerLite", "ml_subscriber ml_subscriber_hash"),
    ("Marketo", "mkt_tok"),
    ("Matomo", "mtm_campaign mtm_source mtm_medium mtm_keyword mtm_content mtm_cid"),
    ("Matomo", "mtm_group mtm_kwd mtm_placement"),
    ("Matomo, as Piwik", "pk_campaign pk_cid pk_content pk_cpn pk_keyword pk_kwd pk_medium"),
    ("Matomo, as Piwik", "pk_source piwik_campaign piwik_kwd"),
    ("Ofsys", "oft_c oft_ck oft_d oft_id oft_ids oft_k oft_lk oft_sk"),
    ("Omeda", "oly_anon_id oly_enc_id"),
    ("Piano Analytics", "at_campaign at_medium at_recipient_id at_recipient_list"),
    ("Salesforce Marketing Cloud", "et_rid sfmc_activityid sfmc_id"),
    ("Squarespace", "ss_email_id ss_campaign_id ss_campaign_name ss_campaign_sent_date"),
    ("Vero", "vero_id vero_conv"),
    ("VK Ads", "rb_clickid"),
    ("Wicked Reports", "wickedid"),
    ("Unknown: ids of a click, which Brave removes", "syclid unicorn_click_id"),
    ("Unknown: ids in text messages, which Brave removes", "sms_click sms_source sms_uph"),
];

/// Parameters that name a visit and not a page. A key drops them, but a link may need them.
pub const SESSION_IDS: &[&str] = &["jsessionid", "phpsessid"];

/// Parameters that sign a URL, which any change to its path or query would then void.
pub const SIGNATURES: &[(&str, &str)] = &[
    ("Amazon S3", "x-amz-signature"),
    ("Google Cloud Storage and Media CDN", "x-goog-signature edge-cache-token"),
    ("Amazon CloudFront and others", "signature"),
    ("Azure Storage and others", "sig"),
    ("Shopify and others", "hmac"),
    ("OAuth 1", "oauth_signature"),
    ("Alibaba Cloud", "x-oss-signature auth_key"),
    ("Tencent Cloud", "q-signature sign txsecret"),
    ("ByteDance", "x-tos-signature x-signature"),
    ("OpenStack Swift", "temp_url_sig"),
    ("Akamai", "__token__ hdnts hdnea hdntl"),
    ("Bunny", "bcdn_token"),
    ("CDNetworks", "wssecret"),
    ("Cloudinary", "__cld_token__"),
    ("ImageKit", "ik-s"),
];

/// Sites, and a parameter that signs a URL only there.
pub const SITE_SIGNATURES: &[(&str, &str)] = &[
    // Discord's CDN: `?ex=…&is=…&hm=…`.
    ("discordapp.com discordapp.net", "hm"),
    // Meta's CDNs: `?_nc_cat=…&oh=…&oe=…`.
    ("fbcdn.net fbsbx.com cdninstagram.com whatsapp.net", "oh"),
    // Bilibili's API, whose signature covers share names such as `spmid` too.
    ("api.bilibili.com", "w_rid"),
];

/// Mail filters whose links carry another link as it was written, and then a checksum: Proofpoint's and Check Point's.
pub const SEALED_SITES: &str = "\
    urldefense.com urldefense.proofpoint.com urldefense.us protect.checkpoint.com url.avanan.click";
