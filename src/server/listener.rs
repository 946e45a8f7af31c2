//! The listening socket, and the threads that serve it.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use axum::Router;

use super::connection;
use super::guards;
use super::origins::{Origins, PublicUrl};
use super::permits::{AddressLimit, Limit, network_of};

/// For one person's browser.
const LOCAL_CONNECTIONS: usize = 64;

pub(crate) struct Server {
    listener: TcpListener,
    origins: Origins,
    connections: Limit,
    per_address: Option<AddressLimit>,
}

impl Server {
    /// A server that only this machine reaches. Port 0 takes any that is free.
    pub(crate) fn local(port: u16) -> io::Result<Server> {
        Server::public((Ipv4Addr::LOCALHOST, port).into(), None, LOCAL_CONNECTIONS, None)
    }

    /// `per_address` limits the connections of one address.
    pub(super) fn public(
        address: SocketAddr,
        url: Option<PublicUrl>,
        connections: usize,
        per_address: Option<AddressLimit>,
    ) -> io::Result<Server> {
        let listener = TcpListener::bind(address)?;
        let origins = Origins::new(listener.local_addr()?, url);
        let connections = Limit::new(connections, "connections are open");
        Ok(Server { listener, origins, connections, per_address })
    }

    pub(super) fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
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

    pub(super) async fn serve(self, routes: Router) -> io::Result<()> {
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
            let own = self
                .per_address
                .as_ref()
                .map(|per_address| per_address.take(network_of(peer.ip())));
            let permit = own.transpose().and_then(|own| Ok((own, self.connections.take()?)));
            let routes = routes.clone();
            tokio::spawn(async move {
                let _ = socket.set_nodelay(true);
                if let Err(error) =
                    connection::serve(socket.into_split(), peer.ip(), permit, routes).await
                {
                    log::debug!("a request got no answer: {error}");
                }
            });
        }
    }
}
