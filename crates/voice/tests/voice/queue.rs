//! What is said, and what is dropped.

use adoube_voice::{Phrase, Queue};

/// Passing talk, which waits its turn.
pub fn talk(topic: &'static str, text: &str) -> Phrase {
    Phrase {
        text: text.into(),
        topic,
        interrupts: false,
        must_be_heard: false,
    }
}

pub fn news(topic: &'static str, text: &str) -> Phrase {
    Phrase {
        must_be_heard: true,
        ..talk(topic, text)
    }
}

pub fn urgent(phrase: Phrase) -> Phrase {
    Phrase {
        interrupts: true,
        ..phrase
    }
}

/// What is heard to its end if `first` has begun when the `others` come.
fn heard(first: Phrase, others: impl IntoIterator<Item = Phrase>) -> Vec<String> {
    let mut queue = Queue::default();
    queue.push(first);
    queue.advance();
    others.into_iter().for_each(|phrase| queue.push(phrase));
    drain(queue)
}

fn drain(mut queue: Queue) -> Vec<String> {
    let current = queue.current().cloned();
    let rest = std::iter::from_fn(|| queue.advance().cloned());
    current.into_iter().chain(rest).map(|it| it.text).collect()
}

#[test]
fn a_newer_phrase_replaces_a_waiting_one_on_its_topic() {
    let others = [
        talk("prompt", "2"),
        talk("comment", "3"),
        talk("prompt", "4"),
    ];
    assert_eq!(heard(talk("prompt", "1"), others), ["1", "3", "4"]);
}

#[test]
fn an_interruption_spares_only_what_must_be_heard() {
    let others = || {
        [
            news("notice", "2"),
            talk("comment", "3"),
            urgent(talk("touch", "4")),
        ]
    };
    assert_eq!(heard(talk("prompt", "1"), others()), ["2", "4"]);
    assert_eq!(heard(news("reply", "1"), others()), ["1", "2", "4"]);
}

#[test]
fn fast_play_leaves_the_last_moves_in_their_order() {
    let moves = (1..=40).flat_map(|n| {
        let reply = news("reply", &format!("black {n}"));
        [urgent(news("move", &format!("white {n}"))), reply]
    });
    let heard = heard(
        news("move", "white 0"),
        moves.chain([news("result", "mate")]),
    );
    assert_eq!(heard, ["white 40", "black 40", "mate"]);
}

#[test]
fn a_full_queue_drops_passing_talk_first() {
    let topics = (0..100).map(|n| &*n.to_string().leak());
    let flood = topics.map(|topic| talk(topic, topic));
    let heard = heard(
        talk("", "begun"),
        [news("reply", "e5")].into_iter().chain(flood),
    );
    assert_eq!(heard.len(), 1 + Queue::CAPACITY);
    assert_eq!(heard[..3], ["begun", "e5", "85"]);
}

#[test]
fn a_postponed_phrase_starts_again_only_if_it_still_matters() {
    let after = |first, second| {
        let mut queue = Queue::default();
        queue.push(first);
        queue.advance();
        queue.push(second);
        queue.postpone();
        assert_eq!(queue.current(), None);
        drain(queue)
    };
    assert_eq!(after(news("reply", "1"), talk("prompt", "2")), ["1", "2"]);
    assert_eq!(after(news("reply", "1"), news("reply", "2")), ["2"]);
    assert_eq!(after(talk("answer", "1"), talk("prompt", "2")), ["2"]);
}
