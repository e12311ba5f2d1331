//! Messages between `judge` and a supervisor: one JSON packet each, with open files attached.

use std::ffi::CString;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::io::retry_on_intr;
use rustix::net::{
    AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketFlags, SocketType, recvmsg, sendmsg, socketpair,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Limits, Measurements, Stop};

const MAX_PACKET: usize = 128 << 10;
const ATTACHMENT_SPACE: usize = rustix::cmsg_space!(ScmRights(4));

#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// Comes with stdin, stdout, stderr and, where the kernel has Landlock, a ruleset.
    Start(Job),
    /// Ignored if the program has ended meanwhile.
    Stop(Stop),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    pub command: Vec<CString>,
    pub environment: Vec<CString>,
    pub folder: CString,
    pub limits: Limits,
    /// False where only `judge` can tell whose fault a wait is.
    pub enforce_wall: bool,
}

/// The answer to [`Order::Start`]: the measurements, or the `errno` that prevented the run.
pub type Reply = Result<Measurements, i32>;

pub struct Channel {
    socket: OwnedFd,
    packet: Vec<u8>,
}

impl Channel {
    /// One end of a new channel, and the socket of the other.
    pub fn pair() -> io::Result<(Self, OwnedFd)> {
        let (near, far) = socketpair(
            AddressFamily::UNIX,
            SocketType::SEQPACKET,
            SocketFlags::CLOEXEC,
            None,
        )?;
        Ok((Self::over(near), far))
    }

    pub fn over(socket: OwnedFd) -> Self {
        Self {
            socket,
            packet: vec![0; MAX_PACKET],
        }
    }

    pub fn send(&self, message: &impl Serialize, files: &[BorrowedFd]) -> io::Result<()> {
        let packet = serde_json::to_vec(message)?;
        if packet.len() > MAX_PACKET {
            return Err(io::ErrorKind::ArgumentListTooLong.into());
        }
        let mut space = [MaybeUninit::uninit(); ATTACHMENT_SPACE];
        let mut attachments = SendAncillaryBuffer::new(&mut space);
        if !files.is_empty() {
            attachments.push(SendAncillaryMessage::ScmRights(files));
        }
        let packet = [IoSlice::new(&packet)];
        retry_on_intr(|| sendmsg(&self.socket, &packet, &mut attachments, SendFlags::NOSIGNAL))?;
        Ok(())
    }

    /// Waits for the next message. A closed channel is an error.
    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<(T, Vec<OwnedFd>)> {
        let mut space = [MaybeUninit::uninit(); ATTACHMENT_SPACE];
        let mut attachments = RecvAncillaryBuffer::new(&mut space);
        let mut packet = [IoSliceMut::new(&mut self.packet)];
        let flags = RecvFlags::CMSG_CLOEXEC;
        let received =
            retry_on_intr(|| recvmsg(&self.socket, &mut packet, &mut attachments, flags))?;
        if received.bytes == 0 {
            return Err(io::Error::other("the supervisor has gone"));
        }
        let mut files = Vec::new();
        for attachment in attachments.drain() {
            if let RecvAncillaryMessage::ScmRights(attached) = attachment {
                files.extend(attached);
            }
        }
        let message = serde_json::from_slice(&self.packet[..received.bytes])?;
        Ok((message, files))
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}
