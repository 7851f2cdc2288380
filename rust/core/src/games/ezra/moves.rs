//! The moves of Ezra.

use crate::Seat;

crate::kind::moves! {
    Call "call",
    Continue "continue",
    Decline "decline",
    Discard "discard",
    Draw "draw",
    End "end",
    Give "give" { slot: u8 },
    Grab "grab" { owner: Seat, slot: u8 },
    Mark "mark" { slot: u8 },
    Peek "peek" { slot: u8 },
    Pick "pick" { owner: Seat, slot: u8 },
    Skip "skip",
    Snap "snap" { slot: u8 },
    Swap "swap" { slot: u8 },
    Switch "switch",
    Take "take",
}
