//! Keeping other websites away from a person's games.

use std::{fmt, net::IpAddr, str::FromStr, sync::Arc};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, Method, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};
use thiserror::Error;

use crate::refusal::Refusal;

/// Nothing may frame or embed an answer, and the page may load nothing from elsewhere.
const ALWAYS: [(&str, &str); 6] = [
    ("content-security-policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cache-control", "no-cache"),
    ("vary", "origin"),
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
///
/// ```
/// let error = "https://example.org/page".parse::<zobrist_server::Origin>().unwrap_err();
/// assert!(error.to_string().contains("without a path"));
/// ```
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
    /// A website can point a name of its own at this machine, and the browser then lets it read the
    /// answers. It cannot do that with an IP address.
    fn check_host(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let host = headers.get(header::HOST).map(HeaderValue::as_bytes);
        let host = host.and_then(|host| Authority::try_from(host).ok());
        let host =
            host.ok_or_else(|| Refusal::bad("Host", "the header is missing or unreadable"))?;
        let name = host.host();
        let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        if is_address || self.hosts.iter().any(|allowed| allowed.eq_ignore_ascii_case(name)) {
            return Ok(());
        }
        Err(Refusal::new(StatusCode::FORBIDDEN, format!("the host {name} is not allowed")))
    }

    fn allowed_origin(&self, headers: &HeaderMap) -> Option<HeaderValue> {
        let origin = headers.get(header::ORIGIN)?;
        let fits = |Origin(allowed): &Origin| allowed == "*" || allowed == origin;
        self.origins.iter().any(fits).then(|| origin.clone())
    }

    /// A wildcard must not let every website use the visitor's login at a proxy before this server.
    fn allows_credentials(&self, origin: &HeaderValue) -> bool {
        self.origins.iter().any(|Origin(allowed)| allowed != "*" && allowed == origin)
    }
}

/// Stands before every route.
pub(crate) async fn guard(
    State(access): State<Arc<Access>>,
    request: Request,
    next: Next,
) -> Response {
    let origin = access.allowed_origin(request.headers());
    let mut response = match access.check_host(request.headers()) {
        Err(refusal) => refusal.into_response(),
        Ok(()) if request.method() == Method::OPTIONS && origin.is_some() => {
            preflight(request.headers())
        }
        Ok(()) => next.run(request).await,
    };
    let headers = response.headers_mut();
    for (name, value) in ALWAYS {
        headers.insert(name, HeaderValue::from_static(value));
    }
    if origin.as_ref().is_some_and(|origin| access.allows_credentials(origin)) {
        headers.insert(header::ACCESS_CONTROL_ALLOW_CREDENTIALS, HeaderValue::from_static("true"));
    }
    headers.extend(origin.map(|origin| (header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)));
    response
}

/// Clients made for Lichess may send a token, which a browser does only after a CORS preflight.
fn preflight(request: &HeaderMap) -> Response {
    let allowed =
        [("access-control-allow-methods", "GET"), ("access-control-allow-private-network", "true")];
    let mut response = (StatusCode::NO_CONTENT, allowed).into_response();
    // With credentials, `*` is no wildcard, so the headers are allowed by name.
    if let Some(names) = request.get(header::ACCESS_CONTROL_REQUEST_HEADERS) {
        response.headers_mut().insert(header::ACCESS_CONTROL_ALLOW_HEADERS, names.clone());
    }
    response
}
