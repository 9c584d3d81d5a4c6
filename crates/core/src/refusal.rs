//! Why a URL is refused. The codes are public.

macro_rules! refusals {
    ($($variant:ident $code:literal $message:literal)*) => {
        /// In order of precedence: where several apply, the first is given.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
        #[error("{}", self.message())]
        pub enum Refusal {
            $(#[doc = $message] $variant,)*
        }

        impl Refusal {
            /// Every refusal, each at the index of its discriminant.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in the API, such as `UNKNOWN_TLD`.
            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$variant => $code,)*
                }
            }

            /// One sentence fit for a form. It holds nothing from the input, so it cannot leak credentials.
            pub fn message(self) -> &'static str {
                match self {
                    $(Self::$variant => $message,)*
                }
            }
        }
    };
}

refusals! {
    Empty "EMPTY" "Enter a URL."
    TooLong "TOO_LONG" "The URL is too long."
    MissingScheme "MISSING_SCHEME" "The URL must start with a scheme, such as https://."
    UnsupportedScheme "UNSUPPORTED_SCHEME" "The URL starts with a scheme that is not accepted here."
    MissingHost "MISSING_HOST" "The URL needs a host name, such as example.com."
    InvalidHost "INVALID_HOST" "The host name contains characters that are not allowed."
    TargetInDoubt "INVALID_HOST" "It is not clear where this redirect link leads."
    InvalidIpv4 "INVALID_IPV4" "The host ends in a number but is not a valid IPv4 address."
    InvalidIpv6 "INVALID_IPV6" "The host is not a valid IPv6 address."
    InvalidPort "INVALID_PORT" "The port must be a number from 0 to 65535."
    HostBlocked "HOST_BLOCKED" "This host is blocked."
    EmailAddress "EMAIL_ADDRESS" "This is an e-mail address. Enter a web address, such as example.com."
    Credentials "CREDENTIALS" "The URL must not contain a user name or password."
    TrailingDot "TRAILING_DOT" "The host name must not end with a dot."
    SingleLabel "SINGLE_LABEL" "The host name needs an ending, such as .com."
    HostTooLong "HOST_TOO_LONG" "The host name, or a part of it, is too long."
    InvalidLabel "INVALID_LABEL"
        "Each part of the host name must start and end with a letter or digit, \
         with only hyphens and underscores besides."
    UnknownTld "UNKNOWN_TLD" "The host name does not end in a known top-level domain, such as .com."
    InvalidPunycode "INVALID_PUNYCODE" "The host name is not a valid international domain name."
    WhiteSpace "WHITE_SPACE" "The URL must not contain spaces or line breaks."
    NotStrict "NOT_STRICT" "The URL is not written in its standard form."
    PortNotAllowed "PORT_NOT_ALLOWED" "The URL uses a port that is not allowed."
    HostNotAllowed "HOST_NOT_ALLOWED" "This host is not one of those allowed."
    NotPublic "NOT_PUBLIC" "The URL must point to the public internet."
    LookalikeHost "LOOKALIKE_HOST" "The host name looks like another one."
}

impl Refusal {
    /// Whether the URL is refused for where it leads, and not for how it is written.
    pub(crate) fn is_about_destination(self) -> bool {
        self == Self::HostBlocked || self > Self::NotStrict
    }
}
