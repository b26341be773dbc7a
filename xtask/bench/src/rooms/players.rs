//! Two players in a room, who make random legal moves on time.

use std::time::Duration;

use adoube_online::room::{Message, Opened, PROTOCOL, Request, SEAT_PREFIX, State};
use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

const PATIENCE: Duration = Duration::from_secs(20);
const READ_BYTES: usize = 4 << 10;

pub struct Pair {
    /// For each move, from when it was due until both players had it. Counting from the sending
    /// would hide the moves that a slow server keeps from being sent.
    pub delays: Vec<Duration>,
    room: Opened,
    /// The host's and the guest's.
    seats: [Seat; 2],
    /// What both were last shown.
    state: State,
    dice: fastrand::Rng,
}

struct Seat(WebSocketStream<TcpStream>);

impl Pair {
    pub async fn sit_down(address: &str, room: Opened, seed: u64) -> Result<Self> {
        let mut host = Seat::take(address, &room.room, &room.host).await?;
        let mut guest = Seat::take(address, &room.room, &room.guest).await?;
        guest
            .send(&Request::Name {
                name: "Guest".into(),
            })
            .await?;
        Ok(Self {
            delays: Vec::new(),
            state: host.until(|it| !it.legal.is_empty()).await?,
            room,
            seats: [host, guest],
            dice: fastrand::Rng::with_seed(seed),
        })
    }

    /// Makes so many moves, a second apart. A game that ends is followed by another.
    pub async fn play(mut self, first: Instant, moves: u32) -> Result<Self> {
        for due in (0..moves).map(|second| first + Duration::from_secs(second.into())) {
            if self.state.ending.is_some() {
                for seat in &mut self.seats {
                    seat.send(&Request::Rematch).await?;
                }
                self.until(|it| it.ending.is_none()).await?;
            }
            let State {
                game,
                moves,
                legal,
                turn,
                host,
                ..
            } = self.state.clone();
            let played = self
                .dice
                .choice(Vec::from_iter(legal.split(' ')))
                .context("no move is legal")?;
            let expected = format!("{moves} {played}");
            let request = Request::Move {
                game,
                ply: moves.split_whitespace().count(),
                played: played.into(),
            };
            sleep_until(due).await;
            self.seats[usize::from(turn != host)].send(&request).await?;
            self.until(|it| it.moves == expected.trim_start()).await?;
            self.delays.push(due.elapsed());
        }
        Ok(self)
    }

    /// How many of the last game's moves the server at `address` lacks.
    pub async fn moves_lost(&self, address: &str) -> Result<usize> {
        let mut seat = Seat::take(address, &self.room.room, &self.room.host).await?;
        let stored = seat.until(|_| true).await?;
        let (ours, theirs) = (
            self.state.moves.split_whitespace(),
            stored.moves.split_whitespace(),
        );
        let kept = (ours.clone().zip(theirs))
            .take_while(|(a, b)| a == b && stored.game == self.state.game);
        Ok(ours.count() - kept.count())
    }

    async fn until(&mut self, is_wanted: impl Fn(&State) -> bool) -> Result<()> {
        for seat in &mut self.seats {
            self.state = seat.until(&is_wanted).await?;
        }
        Ok(())
    }
}

impl Seat {
    async fn take(address: &str, room: &str, secret: &str) -> Result<Self> {
        let request =
            ClientRequestBuilder::new(format!("ws://{address}/room/{room}/socket").parse()?)
                .with_sub_protocol(PROTOCOL)
                .with_sub_protocol(format!("{SEAT_PREFIX}{secret}"));
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(READ_BYTES);
        Ok(Self(
            client_async_with_config(request, stream, Some(config))
                .await?
                .0,
        ))
    }

    async fn send(&mut self, request: &Request) -> Result<()> {
        let text = tungstenite::Message::text(serde_json::to_string(request)?);
        Ok(self.0.send(text).await?)
    }

    async fn until(&mut self, is_wanted: impl Fn(&State) -> bool) -> Result<State> {
        loop {
            let message = timeout(PATIENCE, self.0.next())
                .await
                .context("a move was lost")?;
            if let tungstenite::Message::Text(text) =
                message.context("a connection was closed")??
            {
                match serde_json::from_str(&text)? {
                    Message::State(state) if is_wanted(&state) => return Ok(*state),
                    Message::Refused { why, .. } => bail!("a request was refused: {why:?}"),
                    _ => {}
                }
            }
        }
    }
}
