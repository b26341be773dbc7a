use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::{fs, thread};

use tempfile::TempDir;

use crate::recogniser::hub::Hub;

const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";
const FILES: [&str; 2] = ["config.json", "weights"];

/// A hub that gives these answers in turn and then closes, and the requests that it gets.
fn hub(cache: &TempDir, answers: Vec<String>) -> (Hub, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let hub = Hub {
        endpoint: format!("http://{}/", listener.local_addr().unwrap()),
        cache: cache.path().into(),
        is_offline: false,
    };
    let (asked, requests) = mpsc::channel();
    thread::spawn(move || {
        for answer in answers {
            let (mut stream, _) = listener.accept().unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let head: Vec<_> = lines.take_while(|it| !it.is_empty()).collect();
            asked.send(head[0].replace(" HTTP/1.1", "")).unwrap();
            stream.write_all(answer.as_bytes()).unwrap();
        }
    });
    (hub, requests)
}

fn answer(status: u16, header: &str, body: &str) -> String {
    format!("HTTP/1.1 {status} -\r\nconnection: close\r\n{header}\r\n\r\n{body}")
}

fn version(commit: &str) -> String {
    answer(307, &format!("location: /x\r\nx-repo-commit: {commit}"), "")
}

fn file(body: &str) -> String {
    answer(200, "content-length: 5", body)
}

#[test]
fn a_broken_download_is_finished_next_time_and_then_needs_no_hub() {
    let cache = TempDir::new().unwrap();
    let moved = answer(302, "location: /store\r\ncontent-length: 0", "");
    let broken = [version(COMMIT), file("first"), file("wh")];
    let (hub, requests) = hub(
        &cache,
        [broken, [version(COMMIT), moved, file("whole")]].concat(),
    );

    let error = hub.folder("our/model", &FILES).unwrap_err().to_string();
    assert!(
        error.contains("cannot fetch") && error.contains("/weights"),
        "{error}"
    );
    assert!(hub.lacks("our/model", &FILES));

    let folder = hub.folder("our/model", &FILES).unwrap();
    assert_eq!(
        folder,
        cache
            .path()
            .join("models--our--model/snapshots")
            .join(COMMIT)
    );
    assert_eq!(
        FILES.map(|it| fs::read(folder.join(it)).unwrap()),
        [b"first", b"whole"]
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), FILES.len());
    let second_try = [
        "HEAD /our/model/resolve/main/config.json",
        &format!("GET /our/model/resolve/{COMMIT}/weights"),
        "GET /store",
    ];
    assert_eq!(Vec::from_iter(requests.iter().skip(3)), second_try);

    assert!(!hub.lacks("our/model", &FILES));
    assert_eq!(hub.folder("our/model", &FILES).unwrap(), folder);
}

#[test]
fn a_refusal_is_explained_and_leaves_nothing() {
    for (answer, is_offline, why) in [
        (
            answer(401, "content-length: 0", ""),
            false,
            "no public model",
        ),
        (version("../../elsewhere"), false, "names no version"),
        (version(COMMIT), true, "HF_HUB_OFFLINE"),
    ] {
        let cache = TempDir::new().unwrap();
        let (hub, _requests) = hub(&cache, vec![answer]);
        let error = Hub { is_offline, ..hub }.folder("our/model", &FILES);
        let error = error.unwrap_err().to_string();
        assert!(
            error.contains(why) && error.contains("our/model"),
            "{error}"
        );
        assert_eq!(fs::read_dir(cache.path()).unwrap().count(), 0);
    }
}
