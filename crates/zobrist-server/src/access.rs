//! Keeping other websites away from a person's games.

use std::{fmt, net::IpAddr, str::FromStr, sync::Arc};

use axum::{
    Router,
    extract::{Request, State},
    http::{HeaderName, HeaderValue, Method, StatusCode, header, request::Parts, uri::Authority},
    middleware,
};
use thiserror::Error;
use tower_http::{
    cors::{AllowCredentials, AllowHeaders, AllowOrigin, CorsLayer},
    set_header::SetResponseHeaderLayer,
};

use crate::http_error::HttpError;

/// Nothing may frame or embed an answer, and the page may load nothing from elsewhere.
const SECURITY_HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cache-control", "no-cache"),
];

/// A website as browsers name it: a scheme, a host and perhaps a port. `*` is every website.
///
/// ```
/// use zobrist_server::Origin;
///
/// assert_eq!("https://Example.org:443/".parse::<Origin>()?.to_string(), "https://example.org");
/// assert!("example.org".parse::<Origin>().is_err());
/// # Ok::<(), zobrist_server::ParseOriginError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Origin(String);

/// The text is not an [`Origin`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("expected a scheme and a host without a path, such as https://example.org, or *")]
#[non_exhaustive]
pub struct ParseOriginError;

impl FromStr for Origin {
    type Err = ParseOriginError;

    fn from_str(text: &str) -> Result<Origin, ParseOriginError> {
        let text = text.strip_suffix('/').unwrap_or(text).to_ascii_lowercase();
        if text == "*" {
            return Ok(Origin(text));
        }
        let (scheme, site) = text.split_once("://").ok_or(ParseOriginError)?;
        if scheme.is_empty() || site.contains(['@', '*']) || site.parse::<Authority>().is_err() {
            return Err(ParseOriginError);
        }
        let without_usual_port = match scheme {
            "http" => text.strip_suffix(":80"),
            "https" => text.strip_suffix(":443"),
            _ => None,
        };
        Ok(Origin(without_usual_port.unwrap_or(&text).into()))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Access {
    pub hosts: Vec<String>,
    pub origins: Vec<Origin>,
}

impl Access {
    /// Puts the checks before every route.
    pub fn protect(self, routes: Router) -> Router {
        let mut routes = routes
            .layer(cors(self.origins.into()))
            .layer(middleware::map_request_with_state(Arc::from(self.hosts), check_host));
        for (name, value) in SECURITY_HEADERS {
            let (name, value) = (HeaderName::from_static(name), HeaderValue::from_static(value));
            routes = routes.layer(SetResponseHeaderLayer::overriding(name, value));
        }
        routes
    }
}

/// A website can point a name of its own at this machine, and the browser then lets it read the
/// answers. It cannot do that with an IP address.
async fn check_host(
    State(hosts): State<Arc<[String]>>,
    request: Request,
) -> Result<Request, HttpError> {
    let host = request
        .headers()
        .get(header::HOST)
        .and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = host.ok_or_else(|| HttpError::bad("Host", "the header is missing or unreadable"))?;
    let name = host.host();
    let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    if is_address || hosts.iter().any(|allowed| allowed.eq_ignore_ascii_case(name)) {
        return Ok(request);
    }
    Err(HttpError::new(StatusCode::FORBIDDEN, format!("the host {name} is not allowed")))
}

/// Clients made for Lichess may send a token, which a browser does only after a CORS preflight.
fn cors(origins: Arc<[Origin]>) -> CorsLayer {
    let allows_all = origins.iter().any(|Origin(allowed)| allowed == "*");
    let is_named = move |origin: &HeaderValue, _: &Parts| {
        origins.iter().any(|Origin(allowed)| allowed != "*" && allowed == origin)
    };
    CorsLayer::new()
        // A wildcard must not let every website use the visitor's login at a proxy before this server.
        .allow_credentials(AllowCredentials::predicate(is_named.clone()))
        .allow_origin(AllowOrigin::predicate(move |origin, request| {
            allows_all || is_named(origin, request)
        }))
        .allow_methods(Method::GET)
        .allow_headers(AllowHeaders::mirror_request())
        .allow_private_network(true)
}

/// Another website cannot read the page's answers, but it could still set the engine or a long search going.
pub(crate) async fn refuse_other_websites(request: Request) -> Result<Request, HttpError> {
    let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    // Browsers send the first only to loopback and over TLS, but the second with every POST.
    let is_own = match (text("sec-fetch-site"), text("origin")) {
        (Some(site), _) => matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => origin.split_once("://").map(|(_, host)| host) == text("host"),
        (None, None) => true,
    };
    if is_own {
        Ok(request)
    } else {
        Err(HttpError::new(StatusCode::FORBIDDEN, "only the page itself may ask this"))
    }
}
