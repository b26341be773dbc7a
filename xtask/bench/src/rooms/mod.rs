//! Many games at once through the real `adoube serve`, on loopback.

mod players;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use adoube_online::Pace;
use adoube_online::room::{Opened, Plan};
use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use tokio::time::Instant;

use self::players::Pair;

const MOST_P99: Duration = Duration::from_millis(100);
const MOST_MEGABYTES: u64 = 300;

#[derive(clap::Args)]
pub struct Args {
    /// How many games are played at once
    #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u32).range(1..=4_000))]
    games: u32,
    /// For how long, at a move a second in each
    #[arg(long, default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

/// It is killed without warning when this is dropped.
struct Server {
    child: Child,
    address: String,
}

pub fn run(args: &Args) -> Result<()> {
    allow_many_sockets();
    // The system's temporary folder may be in memory, where a flush costs nothing.
    let program = env::current_exe()?.with_file_name(format!("adoube{}", env::consts::EXE_SUFFIX));
    let data = tempfile::tempdir_in(program.with_file_name(""))?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime.block_on(measure(args, &program, data.path()))
}

async fn measure(args: &Args, program: &Path, data: &Path) -> Result<()> {
    let server = Server::start(program, data, args.games)?;
    let rooms = (0..args.games).map(|_| server.open_room());
    let mut pairs = Vec::new();
    for (seed, room) in (0..).zip(rooms.collect::<Result<Vec<_>>>()?) {
        pairs.push(Pair::sit_down(&server.address, room, seed).await?);
    }
    let start = Instant::now() + Duration::from_secs(1);
    let games = (0..).zip(pairs).map(|(number, pair)| {
        let first = start + Duration::from_secs(1) * number / args.games;
        tokio::spawn(pair.play(first, args.seconds))
    });
    let pairs = try_join_all(games).await?.into_iter();
    let pairs = pairs.collect::<Result<Vec<_>>>()?;
    let megabytes = server.peak_megabytes();

    drop(server);
    let server = Server::start(program, data, args.games)?;
    let (mut lost, mut delays) = (0, Vec::new());
    for pair in pairs {
        lost += pair.moves_lost(&server.address).await?;
        delays.extend(pair.delays);
    }
    delays.sort_unstable();
    let at = |percent: usize| delays[(delays.len() - 1) * percent / 100];
    let [median, p99, longest] =
        [50, 99, 100].map(|it| format!("{:.1} ms", at(it).as_secs_f64() * 1e3));
    let memory = megabytes.map_or("not measured".into(), |it| format!("{it} MB"));
    println!("| Games | Moves | Lost | Median | 99th percentile | Longest | Peak memory |");
    println!("|---|---|---|---|---|---|---|");
    println!(
        "| {} | {} | {lost} | {median} | {p99} | {longest} | {memory} |",
        args.games,
        delays.len()
    );
    ensure!(lost == 0, "moves were lost");
    ensure!(
        at(99) < MOST_P99,
        "the 99th percentile is not under {MOST_P99:?}"
    );
    ensure!(
        megabytes.is_none_or(|it| it < MOST_MEGABYTES),
        "the memory is not under {MOST_MEGABYTES} MB"
    );
    Ok(())
}

impl Server {
    fn start(program: &Path, data: &Path, rooms: u32) -> Result<Self> {
        let mut command = Command::new(program);
        command.args([
            "serve",
            "--bind",
            "127.0.0.1:0",
            "--max-rooms",
            &rooms.to_string(),
        ]);
        let child = command
            .arg("--data")
            .arg(data)
            .stdout(Stdio::piped())
            .spawn();
        let child = child.with_context(|| format!("cannot run {}", program.display()))?;
        let (mut server, mut greeting) = (
            Self {
                child,
                address: String::new(),
            },
            String::new(),
        );
        let stdout = server
            .child
            .stdout
            .take()
            .context("the server has no output")?;
        BufReader::new(stdout).read_line(&mut greeting)?;
        server.address = greeting
            .split('/')
            .nth(2)
            .context("the server has not started")?
            .into();
        Ok(server)
    }

    fn open_room(&self) -> Result<Opened> {
        let plan = serde_json::to_string(&Plan {
            name: "Host".into(),
            pace: Pace::Timed {
                base_s: 30 * 60,
                increment_s: 5,
            },
            ..Plan::default()
        })?;
        let (mut stream, mut reply) = (TcpStream::connect(&self.address)?, String::new());
        let head = "POST /room/new HTTP/1.0\r\nContent-Type: application/json\r\nContent-Length";
        stream.write_all(format!("{head}: {}\r\n\r\n{plan}", plan.len()).as_bytes())?;
        stream.read_to_string(&mut reply)?;
        let body = reply.rsplit("\r\n\r\n").next().unwrap_or_default();
        serde_json::from_str(body).with_context(|| format!("no room was opened: {body}"))
    }

    /// The most that it has had resident. Only Linux says.
    fn peak_megabytes(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let line = status.lines().find_map(|it| it.strip_prefix("VmHWM:"))?;
        let kibibytes: u64 = line.split_whitespace().next()?.parse().ok()?;
        Some((kibibytes * 1_024).div_ceil(1_000_000))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // It may have died already, and then the players have a better story to tell.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn allow_many_sockets() {
    #[cfg(unix)]
    {
        use nix::sys::resource::Resource::RLIMIT_NOFILE;
        use nix::sys::resource::{getrlimit, setrlimit};

        if let Ok((soft, hard)) = getrlimit(RLIMIT_NOFILE) {
            // With fewer, a connection fails and says so.
            let _ = setrlimit(RLIMIT_NOFILE, 10_000.clamp(soft, hard), hard);
        }
    }
}
