//! Frames: how a message crosses a cable that loses and changes bytes.
//!
//! A frame is the version, the sender, the message and a checksum, stuffed so that they hold no
//! zero, between two zeros. Whatever came before, the next zero is a fresh start.

use core::marker::PhantomData;

use arrayvec::ArrayVec;
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use serde::{Serialize, de::DeserializeOwned};

/// The version of the protocol. It changes whenever the bytes of any message do.
pub const VERSION: u8 = 2;

/// The length that no frame exceeds, its two zeros included.
pub const MAX_FRAME_BYTES: usize = 128;

/// No table, because on AVR it would take an eighth of the RAM.
const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
const CHECKSUM_BYTES: usize = 4;
const BOUNDARY: u8 = 0;
const MAX_STUFFED_BYTES: usize = MAX_FRAME_BYTES - 2;
/// Stuffing adds one byte to anything shorter than 254.
const MAX_PLAIN_BYTES: usize = MAX_STUFFED_BYTES - 1;

/// The bytes of one frame, ready for the cable.
pub type Frame = ArrayVec<u8, MAX_FRAME_BYTES>;

/// What a frame can carry: a [`Request`](crate::Request) or a [`Response`](crate::Response).
pub trait Message: Serialize + DeserializeOwned {
    /// Marks the direction, so that a port which echoes cannot make an end obey itself.
    const SENDER: u8;

    /// The frame that carries this message.
    fn to_frame(&self) -> Frame {
        let mut plain = [0; MAX_PLAIN_BYTES];
        let room = &mut plain[..MAX_PLAIN_BYTES - CHECKSUM_BYTES];
        let length = postcard::to_slice(&(VERSION, Self::SENDER, self), room)
            .expect("every message has a bounded size that fits a frame")
            .len();
        let checksum = CHECKSUM.checksum(&plain[..length]).to_le_bytes();
        plain[length..][..CHECKSUM_BYTES].copy_from_slice(&checksum);

        let mut frame = Frame::from([BOUNDARY; MAX_FRAME_BYTES]);
        let stuffed_length = cobs::encode(&plain[..length + CHECKSUM_BYTES], &mut frame[1..]);
        frame.truncate(stuffed_length + 2);
        frame
    }
}

/// Why the bytes between two zeros gave no message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FrameError {
    /// Bytes were lost or changed on the way, or never were a frame.
    #[error("the frame is damaged")]
    Damaged,
    /// The frame is sound, but comes from another version of the protocol.
    #[error("the frame is of protocol version {0}, not {VERSION}")]
    Version(u8),
    /// The frame is sound, but holds no message for this end.
    #[error("the frame holds no message for this end")]
    Unknown,
}

/// Finds the messages in a stream of bytes.
#[derive(Debug)]
pub struct Decoder<M> {
    stuffed: ArrayVec<u8, MAX_STUFFED_BYTES>,
    too_long: bool,
    message: PhantomData<M>,
}

impl<M> Decoder<M> {
    /// One that has heard nothing.
    pub const fn new() -> Self {
        Self {
            stuffed: ArrayVec::new_const(),
            too_long: false,
            message: PhantomData,
        }
    }
}

impl<M> Default for Decoder<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Message> Decoder<M> {
    /// Takes the next byte, and gives a verdict if it ends a frame.
    pub fn push(&mut self, byte: u8) -> Option<Result<M, FrameError>> {
        if byte != BOUNDARY {
            self.too_long |= self.stuffed.try_push(byte).is_err();
            return None;
        }
        if self.stuffed.is_empty() {
            return None;
        }
        let verdict = if self.too_long {
            Err(FrameError::Damaged)
        } else {
            open(&mut self.stuffed)
        };
        self.stuffed.clear();
        self.too_long = false;
        Some(verdict)
    }
}

fn open<M: Message>(stuffed: &mut [u8]) -> Result<M, FrameError> {
    let length = cobs::decode_in_place(stuffed).map_err(|_| FrameError::Damaged)?;
    let (content, checksum) = stuffed[..length]
        .split_last_chunk()
        .ok_or(FrameError::Damaged)?;
    if CHECKSUM.checksum(content) != u32::from_le_bytes(*checksum) {
        return Err(FrameError::Damaged);
    }
    match content {
        [VERSION, sender, body @ ..] if *sender == M::SENDER => {
            match postcard::take_from_bytes(body) {
                Ok((message, [])) => Ok(message),
                _ => Err(FrameError::Unknown),
            }
        }
        [VERSION, ..] => Err(FrameError::Unknown),
        [version, ..] => Err(FrameError::Version(*version)),
        [] => Err(FrameError::Damaged),
    }
}
