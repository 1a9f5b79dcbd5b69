//! Why a selection buffer could not answer.

/// Why a selection buffer could not answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The device was lost. Make a new buffer on a new device.
    #[error("the wgpu device was lost; make a new IdBuffer on a new device")]
    Lost,
    /// wgpu cannot do what was asked; what it needs is named.
    #[error("the selection buffer needs {0}")]
    Unsupported(&'static str),
    /// The region is past the device's limits.
    #[error("a region of {} by {} pixels is more than this device can hold", size[0], size[1])]
    #[non_exhaustive]
    TooLarge {
        /// The width and height of the region.
        size: [u32; 2],
    },
    /// A read came before any draw.
    #[error("nothing has been drawn into the selection buffer")]
    NothingDrawn,
    /// The encoder that holds the read was dropped, or was waited for before it was submitted.
    #[error("the encoder that holds the read has not been submitted")]
    NotSubmitted,
    /// The ticket has had its answer, or belongs to another buffer.
    #[error("the ticket has had its answer, or belongs to another buffer")]
    UnknownTicket,
    /// The core refused a value, such as an id that is too large for a colour.
    #[error(transparent)]
    Core(#[from] pick3d::Error),
}
