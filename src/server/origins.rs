//! Which names are the server's own. Other sites' pages are kept out, even one whose name has been
//! pointed at this machine.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::sync::Arc;

use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Uri};

use super::refusal::Refusal;

/// The origin at which people reach a server, through any proxy.
#[derive(Clone)]
pub(crate) struct PublicUrl(String);

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PublicUrl, Self::Err> {
        let origin = text.strip_suffix('/').unwrap_or(text).to_ascii_lowercase();
        let is_origin = |uri: Uri| match (uri.scheme_str(), uri.authority()) {
            (Some(scheme @ ("http" | "https")), Some(name)) => {
                let port = name.port_u16().map(|port| format!(":{port}")).unwrap_or_default();
                !name.host().is_empty() && origin == format!("{scheme}://{}{port}", name.host())
            }
            _ => false,
        };
        match origin.parse().is_ok_and(is_origin) {
            true => Ok(PublicUrl(without_usual_port(&origin).into())),
            false => Err("give a scheme and a host with no path, as in https://chess.example.org"),
        }
    }
}

#[derive(Clone)]
pub(super) struct Origins {
    /// Those of the server's own pages, with the usual first.
    pages: Arc<[String]>,
    /// Those of the socket itself, which a proxy or a monitor may name as the host.
    direct: Arc<[String]>,
    /// Whether any of the machine's addresses will do. No other site can have one as its name.
    takes_any_address: bool,
}

impl Origins {
    pub(super) fn new(address: SocketAddr, public: Option<PublicUrl>) -> Origins {
        let (ip, port) = (address.ip(), address.port());
        let own =
            if ip.is_unspecified() { format!("127.0.0.1:{port}") } else { address.to_string() };
        let direct: Arc<[_]> = [format!("http://{own}"), format!("http://localhost:{port}")].into();
        let takes_any_address = ip.is_unspecified() && public.is_none();
        let pages = public.map_or_else(|| Arc::clone(&direct), |url| [url.0].into());
        Origins { pages, direct, takes_any_address }
    }

    pub(super) fn url(&self) -> String {
        format!("{}/", self.pages[0])
    }

    pub(super) fn check(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let text = |value: &HeaderValue| value.to_str().unwrap_or_default().to_ascii_lowercase();
        let host = match &headers.get_all(HOST).iter().map(text).collect::<Vec<_>>()[..] {
            [host] => host.clone(),
            _ => String::new(),
        };
        let [plain, secure] = ["http", "https"].map(|scheme| format!("{scheme}://{host}"));
        let is_own_address = self.takes_any_address && is_address(&host);
        let is_named =
            has(&self.pages, &plain) || has(&self.pages, &secure) || has(&self.direct, &plain);
        let is_our_page =
            |origin: String| has(&self.pages, &origin) || is_own_address && origin == plain;
        if !is_named && !is_own_address {
            Err(Refusal::forbidden(format!("foreign Host: use {}", self.url())))
        } else if !headers.get_all(ORIGIN).iter().map(text).all(is_our_page) {
            Err(Refusal::forbidden("foreign Origin: only this server's own page may call it"))
        } else {
            Ok(())
        }
    }
}

fn has(origins: &[String], origin: &str) -> bool {
    origins.iter().any(|own| without_usual_port(own) == without_usual_port(origin))
}

fn without_usual_port(origin: &str) -> &str {
    let usual = if origin.starts_with("https:") { ":443" } else { ":80" };
    origin.strip_suffix(usual).unwrap_or(origin)
}

fn is_address(host: &str) -> bool {
    let is_ip = |name: Authority| name.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    host.parse().is_ok_and(is_ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(origins: &Origins, host: &str, origin: &str) -> bool {
        let headers =
            [(HOST, host), (ORIGIN, origin)].map(|(name, text)| (name, text.parse().unwrap()));
        origins.check(&headers.into_iter().collect()).is_ok()
    }

    #[test]
    fn a_server_on_every_address_takes_each_but_no_other_name() {
        let origins = Origins::new("0.0.0.0:8961".parse().unwrap(), None);
        assert!(admits(&origins, "192.0.2.1:8961", "http://192.0.2.1:8961"));
        assert!(admits(&origins, "[2001:db8::1]:8961", "http://[2001:db8::1]:8961"));
        assert!(!admits(&origins, "192.0.2.1:8961", "http://192.0.2.2:8961"));
        assert!(!admits(&origins, "example.test:8961", "http://example.test:8961"));
    }
}
