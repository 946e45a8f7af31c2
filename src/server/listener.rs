//! The listening socket, and the threads that serve it.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use axum::Router;

use super::connection;
use super::guards::{self, Origins};
use super::seats::Seats;

/// For one person's browser.
const LOCAL_CONNECTIONS: usize = 64;

pub(crate) struct Server {
    listener: TcpListener,
    origins: Origins,
    connections: Seats,
}

impl Server {
    /// A server that only this machine reaches. Port 0 takes any that is free.
    pub(crate) fn local(port: u16) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let origins = Origins::loopback(listener.local_addr()?.port());
        let connections = Seats::new(LOCAL_CONNECTIONS, "connections are open");
        Ok(Server { listener, origins, connections })
    }

    pub(crate) fn url(&self) -> String {
        self.origins.url()
    }

    /// Serves `routes` and the embedded files. It returns only if it cannot start.
    pub(crate) fn run(self, routes: Router) -> io::Result<()> {
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?
            .block_on(self.serve(routes))
    }

    async fn serve(self, routes: Router) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let routes = guards::around(routes, self.origins);
        loop {
            let (socket, peer) = match listener.accept().await {
                Ok(accepted) => accepted,
                Err(error) => {
                    log::warn!("a connection failed: {error}");
                    tokio::time::sleep(Duration::from_millis(50)).await;
                    continue;
                }
            };
            let (seat, routes) = (self.connections.take(), routes.clone());
            tokio::spawn(async move {
                let _ = socket.set_nodelay(true);
                if let Err(error) =
                    connection::serve(socket.into_split(), peer.ip(), seat, routes).await
                {
                    log::debug!("no answer to {peer}: {error}");
                }
            });
        }
    }
}
