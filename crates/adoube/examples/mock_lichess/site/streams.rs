//! Responses that stay open, one JSON object a line.

use std::collections::BTreeMap;
use std::fmt::Display;

pub type StreamId = u64;

#[derive(Clone, PartialEq)]
pub enum Topic {
    Events,
    Game(String),
    /// A seek or a challenge, by its id.
    Offer(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Open,
    /// Open as far as the client can tell, but nothing will ever arrive.
    Silent,
    Ended,
    /// Cut, with no proper end.
    Broken,
}

#[derive(Default)]
pub struct Streams {
    each: BTreeMap<StreamId, Stream>,
    opened: StreamId,
}

struct Stream {
    topic: Topic,
    unread: String,
    flow: Flow,
    beat_ms: u64,
}

impl Streams {
    pub fn open(&mut self, now_ms: u64, topic: Topic, first: &[impl Display]) -> StreamId {
        self.opened += 1;
        let stream = Stream {
            topic,
            unread: first.iter().map(|line| format!("{line}\n")).collect(),
            flow: Flow::Open,
            beat_ms: now_ms,
        };
        self.each.insert(self.opened, stream);
        self.opened
    }

    pub fn send(&mut self, topic: &Topic, line: impl Display) {
        for stream in self.flowing().filter(|it| it.topic == *topic) {
            stream.unread += &format!("{line}\n");
        }
    }

    /// Stops the flow of those about such a topic.
    pub fn stop(&mut self, flow: Flow, is_it: impl Fn(&Topic) -> bool) {
        for stream in self.flowing().filter(|it| is_it(&it.topic)) {
            stream.flow = flow;
        }
    }

    pub fn end(&mut self, topic: &Topic) {
        self.stop(Flow::Ended, |it| it == topic);
    }

    pub fn keep_alive(&mut self, now_ms: u64) {
        for stream in self.flowing() {
            let period_ms = match stream.topic {
                Topic::Game(_) => 6_000,
                _ => 7_000,
            };
            if now_ms >= stream.beat_ms + period_ms {
                stream.beat_ms = now_ms;
                stream.unread.push('\n');
            }
        }
    }

    pub fn read(&mut self, id: StreamId) -> (String, Flow) {
        match self.each.get_mut(&id) {
            Some(stream) => (std::mem::take(&mut stream.unread), stream.flow),
            None => (String::new(), Flow::Broken),
        }
    }

    pub fn forget(&mut self, id: StreamId) {
        self.each.remove(&id);
    }

    fn flowing(&mut self) -> impl Iterator<Item = &mut Stream> {
        self.each.values_mut().filter(|it| it.flow == Flow::Open)
    }
}
