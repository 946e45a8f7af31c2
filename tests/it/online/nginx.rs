//! The nginx settings in the manual, with the real nginx on loopback.

use std::fs;
use std::net::TcpListener;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use super::*;

struct Nginx(Child);

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
#[ignore = "needs nginx, openssl and curl"]
fn the_nginx_settings_serve_ipv4_and_ipv6_and_log_no_address() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path().to_str().unwrap();
    let free = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let [plain, secure] = free.map(|listener| listener.local_addr().unwrap().port());
    let url = format!("https://chess.example.org:{secure}");
    let mut site = Site::start(&["--behind-proxy", "--public-url", &url]);

    let certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=chess.example.org \
        -keyout privkey.pem -out fullchain.pem";
    let made = Command::new("openssl").args(certificate.split(' ')).current_dir(folder).output();
    assert!(made.expect("no openssl").status.success());
    let manual = include_str!("../../../docs/serve.md");
    let servers = manual.split("```nginx").nth(1).unwrap().split("```").next().unwrap();
    let servers = servers
        .replace("listen 80", &format!("listen 127.0.0.1:{plain}"))
        .replace("listen 443", &format!("listen 127.0.0.1:{secure}"))
        .replace("[::]:80", &format!("[::1]:{plain}"))
        .replace("[::]:443", &format!("[::1]:{secure}"))
        .replace("127.0.0.1:8961", &format!("127.0.0.1:{}", site.port))
        .replace("/etc/letsencrypt/live/chess.example.org", folder);
    let paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let paths = paths.map(|kind| format!("{kind}_temp_path {kind};")).concat();
    let settings = format!(
        "daemon off; master_process off; pid pid; error_log log warn; events {{}}
        http {{ access_log log; {paths} {servers} }}"
    );
    fs::write(format!("{folder}/nginx.conf"), settings).unwrap();
    let flags = ["-p", folder, "-c", "nginx.conf", "-e", "log"];
    let mut nginx = Nginx(Command::new("nginx").args(flags).spawn().expect("no nginx"));
    let (start, log) = (Instant::now(), || fs::read_to_string(format!("{folder}/log")));
    while !temporary.path().join("pid").exists() {
        assert!(nginx.0.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE, "{:?}", log());
        std::thread::sleep(Duration::from_millis(20));
    }

    let curl = |address: &str, arguments: &[&str]| {
        let mut curl = Command::new("curl");
        curl.args(["-si", "--noproxy", "*", "--cacert", "fullchain.pem"]).current_dir(folder);
        curl.args(["--connect-to", &format!("::{address}:")]).args(arguments);
        String::from_utf8_lossy(&curl.output().expect("no curl").stdout).into_owned()
    };
    let health = format!("{url}/health");
    for address in ["127.0.0.1", "[::1]"] {
        assert!(curl(address, &[&format!("http://chess.example.org:{plain}/")]).contains(" 301 "));
        assert!(curl(address, &[&health]).contains(r#"{"games":0"#), "{address}");
    }
    let socket =
        format!("{url}/api/online/games/{}/socket", Person::default().challenge(&site, json!({})));
    let upgrade = [
        "-HConnection: Upgrade",
        "-HUpgrade: websocket",
        "-HSec-WebSocket-Version: 13",
        "-HSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
        "--max-time",
        "3",
        &socket,
    ];
    assert!(curl("[::1]", &upgrade).contains(r#"{"type":"you""#));
    // An error would be logged with the visitor's address.
    site.kill();
    assert!(curl("127.0.0.1", &[&health]).contains(" 502 "));
    assert_eq!(log().unwrap(), "");
}
