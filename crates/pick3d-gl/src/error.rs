//! Why a selection buffer could not answer.

/// Why a selection buffer could not answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The context was lost. Make a new buffer once there is a context again.
    #[error("the GL context was lost; make a new IdBuffer once it is restored")]
    Lost,
    /// The context lacks what is named.
    #[error("the selection buffer needs {0}")]
    Unsupported(&'static str),
    /// The region is larger than the context can draw.
    #[error("a region of {} by {} pixels is more than this GL context can hold", size[0], size[1])]
    #[non_exhaustive]
    TooLarge {
        /// The width and height of the region.
        size: [u32; 2],
    },
    /// A read came before any draw.
    #[error("nothing has been drawn into the selection buffer")]
    NothingDrawn,
    /// The ticket has had its answer, or belongs to another buffer.
    #[error("the ticket has had its answer, or belongs to another buffer")]
    UnknownTicket,
    /// The core refused a value, such as an id that is too large for a colour.
    #[error(transparent)]
    Core(#[from] pick3d::Error),
}
