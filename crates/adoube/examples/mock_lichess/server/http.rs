//! As much HTTP/1.1 as it takes, with one request to a connection.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::Value;

use super::super::site::Request;

const MOMENT: Duration = Duration::from_millis(20);

pub fn read_request(client: &TcpStream) -> io::Result<Request> {
    let mut reader = BufReader::new(client);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head = Vec::from_iter(lines.take_while(|it| !it.is_empty()));
    let header = |wanted: &str| {
        let mut headers = head.iter().filter_map(|it| it.split_once(':'));
        let (_, value) = headers.find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        Some(value.trim())
    };
    let mut words = head.first().ok_or(ErrorKind::UnexpectedEof)?.split(' ');
    let length = header("content-length").and_then(|it| it.parse().ok());
    let token = header("authorization").and_then(|it| it.strip_prefix("Bearer "));
    Ok(Request {
        method: words.next().unwrap_or_default().into(),
        target: words.next().unwrap_or_default().into(),
        token: token.map(String::from),
        body: io::read_to_string(reader.take(length.unwrap_or(0)))?,
    })
}

pub fn respond(client: &TcpStream, status: u16, body: &Value) -> io::Result<()> {
    let body = match body {
        Value::Null => String::new(),
        body => body.to_string(),
    };
    let length = body.len();
    let headers = format!("Content-Type: application/json\r\nContent-Length: {length}");
    write(client, status, &headers, &body)
}

pub fn redirect(client: &TcpStream, to: &str) -> io::Result<()> {
    let headers = format!("Location: {to}\r\nContent-Length: 0");
    write(client, 303, &headers, "")
}

pub fn begin_stream(client: &TcpStream) -> io::Result<()> {
    client.set_read_timeout(Some(MOMENT))?;
    let headers = "Content-Type: application/x-ndjson\r\nTransfer-Encoding: chunked";
    write(client, 200, headers, "")
}

/// An empty one ends the stream.
pub fn send_chunk(mut client: &TcpStream, text: &str) -> io::Result<()> {
    client.write_all(format!("{:x}\r\n{text}\r\n", text.len()).as_bytes())
}

/// Waits a moment on a stream, and gives whether the client is still there.
pub fn stays_a_moment(mut client: &TcpStream) -> bool {
    use ErrorKind::{Interrupted, TimedOut, WouldBlock};
    let heard = client.read(&mut [0]);
    heard.is_err_and(|it| matches!(it.kind(), WouldBlock | TimedOut | Interrupted))
}

fn write(mut client: &TcpStream, status: u16, headers: &str, body: &str) -> io::Result<()> {
    let text = format!("HTTP/1.1 {status} Mock\r\nConnection: close\r\n{headers}\r\n\r\n{body}");
    client.write_all(text.as_bytes())
}
