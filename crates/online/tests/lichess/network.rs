//! Carries calls to the mock and answers back, with a delay.

use adoube_online::lichess::{Answer, Call, CallId, Io};

use crate::site::{Flow, Reply, Request, Site, StreamId, TOKEN};

pub struct Network {
    /// How long a POST that begins now takes to reach the server, and its reply to come back.
    pub post_ms: (u64, u64),
    /// The same for a GET, each way.
    pub get_ms: u64,
    /// Bodies arrive in parts of this size.
    pub part_bytes: usize,
    /// The header that a 429 comes with.
    pub retry_after_s: Option<u32>,
    outward: Vec<Outward>,
    streams: Vec<(CallId, StreamId, u64)>,
    inward: Vec<(u64, CallId, Answer)>,
}

struct Outward {
    due_ms: u64,
    back_ms: u64,
    id: CallId,
    call: Call,
}

impl Network {
    pub fn new() -> Self {
        Self {
            post_ms: (50, 50),
            get_ms: 50,
            part_bytes: 4_096,
            retry_after_s: None,
            outward: Vec::new(),
            streams: Vec::new(),
            inward: Vec::new(),
        }
    }

    /// A request that is under way arrives even if it is hung up on.
    pub fn carry_out(&mut self, now_ms: u64, io: Io, site: &mut Site) {
        match io {
            Io::Begin(id, call) => {
                let (out_ms, back_ms) = match call.method {
                    "GET" => (self.get_ms, self.get_ms),
                    _ => self.post_ms,
                };
                self.outward.push(Outward {
                    due_ms: now_ms + out_ms,
                    back_ms,
                    id,
                    call,
                });
            }
            Io::HangUp(id) => {
                (self.outward).retain(|it| it.id != id || it.call.method != "GET");
                for (_, stream, _) in self.streams.extract_if(.., |it| it.0 == id) {
                    site.hang_up(stream);
                }
            }
        }
    }

    /// What reaches the client by `now_ms`.
    pub fn arrivals(&mut self, now_ms: u64, site: &mut Site) -> Vec<(CallId, Answer)> {
        site.advance(now_ms);
        for call in Vec::from_iter(self.outward.extract_if(.., |it| it.due_ms <= now_ms)) {
            self.deliver(now_ms, call, site);
        }
        for (id, stream, back_ms) in std::mem::take(&mut self.streams) {
            let (text, flow) = site.read(stream);
            let last = match flow {
                Flow::Open | Flow::Silent => None,
                Flow::Ended => Some(Answer::End),
                Flow::Broken => Some(Answer::Broken("reset".into())),
            };
            match last {
                Some(_) => site.hang_up(stream),
                None => self.streams.push((id, stream, back_ms)),
            }
            self.send(now_ms + back_ms, id, &text, last);
        }
        let due = self.inward.extract_if(.., |it| it.0 <= now_ms);
        due.map(|(_, id, answer)| (id, answer)).collect()
    }

    fn deliver(&mut self, now_ms: u64, outward: Outward, site: &mut Site) {
        let (id, due_ms) = (outward.id, now_ms + outward.back_ms);
        let request = Request {
            method: outward.call.method.into(),
            target: outward.call.path,
            token: Some(TOKEN.into()),
            body: outward.call.body.unwrap_or_default().1,
        };
        let retry_after_s = self.retry_after_s;
        let head = |status| {
            Some(Answer::Head {
                status,
                retry_after_s,
            })
        };
        match site.call(&request) {
            Reply::Whole(status, body) => {
                self.send(due_ms, id, "", head(status));
                self.send(due_ms, id, &body.to_string(), Some(Answer::End));
            }
            Reply::Stream(stream) => {
                self.send(due_ms, id, "", head(200));
                self.streams.push((id, stream, outward.back_ms));
            }
            Reply::Lost => self.send(due_ms, id, "", Some(Answer::Broken("reset".into()))),
        }
    }

    fn send(&mut self, due_ms: u64, id: CallId, text: &str, then: Option<Answer>) {
        let parts = text.as_bytes().chunks(self.part_bytes);
        let answers = parts.map(|it| Answer::Bytes(it.into())).chain(then);
        self.inward.extend(answers.map(|it| (due_ms, id, it)));
    }
}
