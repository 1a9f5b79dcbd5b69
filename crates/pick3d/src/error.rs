//! What can be wrong with the caller's input.

/// Why a call was refused. Nothing has changed when one is returned.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The named value holds a NaN or an infinity.
    #[error("{0} holds a NaN or an infinity")]
    NotFinite(&'static str),
    /// The named matrix has a projective part.
    #[error("{0} is not a finite affine matrix; is it column-major?")]
    NotAffine(&'static str),
    /// The named matrix has no inverse.
    #[error("{0} is singular")]
    Singular(&'static str),
    /// A value is outside its range, which the message states.
    #[error("{0}")]
    Invalid(&'static str),
    /// A flat array ends in the middle of an element.
    #[error("{what} has {length} values, which is not a multiple of {multiple}")]
    #[non_exhaustive]
    Ragged {
        /// The array.
        what: &'static str,
        /// Its length.
        length: usize,
        /// The values in one element.
        multiple: usize,
    },
    /// An array does not match the one that it belongs with.
    #[error("expected {expected} {what}, found {found}")]
    #[non_exhaustive]
    WrongCount {
        /// What was counted.
        what: &'static str,
        /// The count that fits.
        expected: usize,
        /// The count given.
        found: usize,
    },
    /// An index names a vertex that does not exist.
    #[error("index {index} is out of range for {vertex_count} vertices")]
    #[non_exhaustive]
    IndexOutOfRange {
        /// The largest index.
        index: u32,
        /// The number of vertices.
        vertex_count: usize,
    },
    /// A count is past one of the library's limits.
    #[error("too many {what}: the limit is {limit}")]
    #[non_exhaustive]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
    /// The object was removed, or belongs to another scene.
    #[error("the object was removed, or belongs to another scene")]
    UnknownObject,
}

type Checked<T> = Result<T, Error>;

impl Error {
    pub(crate) fn check_limit(what: &'static str, count: usize, limit: usize) -> Checked<()> {
        if count <= limit { Ok(()) } else { Err(Self::TooMany { what, limit }) }
    }

    pub(crate) fn check_count(what: &'static str, found: usize, expected: usize) -> Checked<()> {
        if found == expected { Ok(()) } else { Err(Self::WrongCount { what, expected, found }) }
    }

    /// The number of whole elements in a flat array.
    pub(crate) fn elements(what: &'static str, length: usize, multiple: usize) -> Checked<usize> {
        if length.is_multiple_of(multiple) {
            Ok(length / multiple)
        } else {
            Err(Self::Ragged { what, length, multiple })
        }
    }
}
