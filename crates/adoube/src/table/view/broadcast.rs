//! Keeps the newest message of each kind where every viewer can fetch it.

use std::sync::Arc;

use serde_json::Value;
use tokio::sync::watch;

use super::{Scene, gantry, lights};

/// While a robot moves the table turns over every few milliseconds. Pages hear of it this often.
const FRAME_MS: u64 = 40;

/// The newest `view`, `leds` and `gantry` messages, and each one after them.
pub type Feeds = [watch::Receiver<Arc<str>>; 3];

#[derive(Default)]
pub struct Broadcaster {
    channels: [watch::Sender<Arc<str>>; 3],
    /// The last `gantry` message, less its time.
    frame: Value,
    /// Nothing is shown before this, and something is then.
    next_frame_ms: Option<u64>,
}

impl Broadcaster {
    pub fn subscribe(&self) -> Feeds {
        self.channels.each_ref().map(watch::Sender::subscribe)
    }

    pub fn deadline_ms(&self) -> Option<u64> {
        self.next_frame_ms
    }

    /// Has the next scene shown however soon it comes, because a hand is waiting for it.
    pub fn hurry(&mut self) {
        self.next_frame_ms = None;
    }

    pub fn show(&mut self, now_ms: u64, scene: &Scene) {
        if self.next_frame_ms.is_some_and(|due_ms| now_ms < due_ms) {
            return;
        }
        let is_moving = gantry::is_moving(&scene.brain.game);
        self.next_frame_ms = is_moving.then_some(now_ms + FRAME_MS);

        let [views, leds, frames] = &self.channels;
        for (channel, message) in [(views, super::view(scene)), (leds, lights::leds(scene))] {
            if **channel.borrow() != *message {
                channel.send_replace(message.into());
            }
        }
        let mut frame = gantry::frame(scene);
        // A pause is news too, or the page would glide through it.
        if frame != self.frame || is_moving && !frame["magnet"].is_null() {
            self.frame = frame.clone();
            frame["atMs"] = now_ms.into();
            frames.send_replace(frame.to_string().into());
        }
    }
}
