//! A game's WebSocket: it passes messages on, measures the lag, and notices a client that has gone.

use std::time::Duration;

use axum::body::Bytes;
use axum::extract::Path;
use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, WebSocketUpgrade, close_code};
use futures_util::SinkExt;
use governor::RateLimiter;
use tokio::sync::mpsc::{self, Receiver};
use tokio::time::{Instant, MissedTickBehavior, interval, timeout};

use super::{Reply, Visit};
use crate::server::online::hub::{HubHandle, Notice};
use crate::server::online::limits::{MAX_MESSAGE_BYTES, message_quota};
use crate::server::online::store::{duration, millis};
use crate::server::online::terms::MAX_LAG;

const PING_EVERY: Duration = Duration::from_secs(2);
/// How long a ping may go unanswered, or a message untaken.
const TIMEOUT: Duration = Duration::from_secs(15);
/// How many messages a client may fall behind.
const OUTBOX: usize = 64;

/// A client's place at a table, which it leaves when this is dropped.
struct Subscription {
    hub: HubHandle,
    code: String,
    client: u64,
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let (code, client) = (std::mem::take(&mut self.code), self.client);
        self.hub.tell(move |hub| hub.leave(&code, client));
    }
}

pub(super) async fn open(
    visit: Visit,
    Path(code): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Reply {
    let (limits, handle) = (&visit.site.limits, visit.site.hub.clone());
    let permits = (limits.own_sockets.take(visit.visitor.address)?, limits.sockets.take()?);
    let (sender, outbox) = mpsc::channel(OUTBOX);
    let join = visit.ask(move |hub, visitor| {
        Ok(Subscription { client: hub.join(&code, visitor, sender)?, hub: handle, code })
    });
    let subscription = join.await?;
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    // The usual buffers would take a quarter of a megabyte for each socket.
    let upgrade = upgrade.read_buffer_size(MAX_MESSAGE_BYTES).write_buffer_size(0);
    Ok(upgrade.on_upgrade(async move |mut socket| {
        let (code, reason) = converse(&mut socket, &subscription, outbox).await;
        drop(subscription);
        send(&mut socket, Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
        // If the client has closed first, our reply is still waiting to be sent.
        let _ = timeout(TIMEOUT, socket.flush()).await;
        drop(permits);
    }))
}

/// Returns why the socket is to be closed.
async fn converse(
    socket: &mut WebSocket,
    subscription: &Subscription,
    mut outbox: Receiver<Utf8Bytes>,
) -> (u16, &'static str) {
    const GONE: (u16, &str) = (close_code::AWAY, "no answer");
    let (rate, mut pings) = (RateLimiter::direct(message_quota()), interval(PING_EVERY));
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut lag, mut unanswered) = (Duration::ZERO, None::<Instant>);
    loop {
        let is_sent = tokio::select! {
            biased;
            text = outbox.recv() => match text {
                Some(text) => send(socket, Message::Text(text)).await,
                None => return (close_code::RESTART, "connect again"),
            },
            message = socket.recv() => {
                match message {
                    None | Some(Ok(Message::Close(_))) => return (close_code::NORMAL, ""),
                    Some(Err(_)) => return (close_code::POLICY, "a message is broken, or over 1 KiB"),
                    Some(Ok(_)) if rate.check().is_err() => return (close_code::POLICY, "too many messages"),
                    Some(Ok(Message::Ping(_))) => {}
                    Some(Ok(Message::Pong(_))) => {
                        let round_trip = unanswered.take().map(|sent| duration(millis(sent.elapsed())));
                        lag = round_trip.map_or(lag, |time| time.min(MAX_LAG));
                    }
                    Some(Ok(message)) => {
                        let (code, client) = (subscription.code.clone(), subscription.client);
                        subscription.hub.tell(move |hub| hub.receive(&code, client, &message.into_data(), lag));
                    }
                }
                true
            }
            _ = pings.tick() => match unanswered {
                Some(sent) => sent.elapsed() < TIMEOUT,
                None => {
                    unanswered = Some(Instant::now());
                    send(socket, Message::Ping(Bytes::new())).await
                        && send(socket, Message::Text(Notice::Pulse.text())).await
                }
            },
        };
        if !is_sent {
            return GONE;
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(TIMEOUT, socket.send(message)).await, Ok(Ok(())))
}
