//! What waits to be said and to be done.

use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;

use crate::{Request, Topic, Utterance};

#[derive(Default)]
pub struct Outbox {
    requests: VecDeque<Request>,
    answers: Vec<String>,
    notices: Vec<Utterance>,
    /// Says that a request was carried out, if the narrator has nothing to say about it.
    receipt: Option<String>,
    /// What "repeat" says.
    remembered: String,
}

impl Outbox {
    pub fn request(&mut self, request: Request, receipt: Option<String>) {
        self.requests.push_back(request);
        self.receipt = receipt;
    }

    pub fn poll_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    /// Answers with something that is worth repeating.
    pub fn tell(&mut self, text: String) {
        self.remembered.clone_from(&text);
        self.answers.push(text);
    }

    /// Answers with something that "repeat" looks past, such as the menu on the way to it.
    pub fn reply(&mut self, text: String) {
        self.answers.push(text);
    }

    pub fn refuse(&mut self, why: String) {
        self.receipt = None;
        self.tell(why);
    }

    pub fn notice(&mut self, topic: Topic, text: String) {
        self.receipt.take_if(|_| topic == Topic::Online);
        self.notices.push(Utterance::new(topic, text));
    }

    pub fn remembered(&self) -> &str {
        &self.remembered
    }

    /// The answers, and then the notices in their place among what the narrator has `told`. Each
    /// topic has one utterance, since a second would make the first stale.
    pub fn empty_before(&mut self, mut told: Vec<Utterance>) -> Vec<Utterance> {
        let receipt = self.receipt.take().filter(|_| told.is_empty());
        self.answers.extend(receipt);
        if !self.notices.is_empty() {
            told.splice(..0, self.notices.drain(..));
            told.sort_by_key(|it| it.topic);
            told.dedup_by(|next, first| {
                let is_alike = next.topic == first.topic;
                if is_alike {
                    first.text = [&*first.text, &next.text].join(" ");
                }
                is_alike
            });
        }
        self.remember(&told);
        let answer = core::mem::take(&mut self.answers).join(" ");
        let answer = (!answer.is_empty()).then(|| Utterance::new(Topic::Answer, answer));
        answer.into_iter().chain(told).collect()
    }

    /// A remark follows its move at a distance, and must not take its place.
    fn remember(&mut self, told: &[Utterance]) {
        if told.iter().any(|it| it.topic < Topic::Comment) {
            let texts: Vec<_> = told.iter().map(|it| it.text.as_str()).collect();
            self.remembered = texts.join(" ");
        }
    }
}
