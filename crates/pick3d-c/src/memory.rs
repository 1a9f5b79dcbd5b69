//! The caller's memory.
//!
//! Only C makes these pointers. It promises that each is null, or leads to as much as the header
//! says for as long as the call lasts. Every `unsafe` block here rests on that promise.

use std::mem::MaybeUninit;
use std::{ptr, slice};

use crate::status::{Result, bad};

/// No array of ours is longer, so a length past it is a mistake, such as a negative `int`.
const MAX_LENGTH: usize = i32::MAX as usize;

/// `const T *`
#[repr(transparent)]
pub struct In<T>(*const T);

/// `T *`
#[repr(transparent)]
pub struct Out<T>(*mut T);

impl<T> Clone for In<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for In<T> {}

/// A struct that starts with `struct_size`, and may grow. Any bytes that C can give it are valid.
///
/// A new field goes after the old size, padding included, and zero must mean what its absence did.
pub(crate) trait Growable: Copy {}

fn check<T>(pointer: *const T, length: usize, name: &str) -> Result {
    let bytes = length.checked_mul(size_of::<T>()).filter(|&bytes| bytes <= isize::MAX as usize);
    match pointer {
        _ if pointer.is_null() => bad(format!("{name} is null")),
        _ if !pointer.is_aligned() => bad(format!("{name} is not aligned for its type")),
        _ if bytes.is_none() => bad(format!("{name} is longer than memory")),
        _ => Ok(()),
    }
}

pub(crate) fn check_length(length: usize, name: &str) -> Result {
    if length > MAX_LENGTH { bad(format!("{name} has a length of {length}")) } else { Ok(()) }
}

fn struct_size<T: Growable>(pointer: *const T, name: &str) -> Result<usize> {
    const MAX_SIZE: usize = 4096;
    check(pointer, 1, name)?;
    // SAFETY: the struct starts with its size.
    let size = unsafe { pointer.cast::<usize>().read() };
    if size == 0 || size > MAX_SIZE || !size.is_multiple_of(align_of::<T>()) {
        return bad(format!("{name} has a struct_size of {size}; set that to its sizeof"));
    }
    Ok(size)
}

impl<T> In<T> {
    pub(crate) fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub(crate) fn cast<U>(self) -> In<U> {
        In(self.0.cast())
    }
}

impl<T: Copy> In<T> {
    /// It lasts as long as the call, unless the header says that the library keeps it.
    pub(crate) fn span<'a>(self, length: usize, name: &str) -> Result<&'a [T]> {
        if length == 0 {
            return Ok(&[]);
        }
        check(self.0, length, name)?;
        // SAFETY: it is aligned, and the caller gave this length for it.
        Ok(unsafe { slice::from_raw_parts(self.0, length) })
    }

    /// The same, for a length that is the caller's own count.
    pub(crate) fn slice<'a>(self, length: usize, name: &str) -> Result<&'a [T]> {
        check_length(length, name)?;
        self.span(length, name)
    }

    pub(crate) fn array<const N: usize>(self, name: &str) -> Result<[T; N]> {
        Ok(self.cast().span(1, name)?[0])
    }

    /// The fields that an older header lacks are zero.
    pub(crate) fn read(self, name: &str) -> Result<T>
    where
        T: Growable,
    {
        let size = struct_size(self.0, name)?;
        let newer = In(self.0.wrapping_add(1)).cast::<u8>();
        if newer.span(size.saturating_sub(size_of::<T>()), name)?.iter().any(|&byte| byte != 0) {
            return bad(format!("{name} sets a field that this version of pick3d does not have"));
        }
        let mut value = MaybeUninit::<T>::zeroed();
        // SAFETY: both hold this many bytes, and every field is valid as zero or as C set it.
        unsafe {
            let bytes = size.min(size_of::<T>());
            ptr::copy_nonoverlapping(self.0.cast::<u8>(), value.as_mut_ptr().cast(), bytes);
            Ok(value.assume_init())
        }
    }
}

impl<T: Copy> Out<T> {
    pub(crate) fn cast<U>(self) -> Out<U> {
        Out(self.0.cast())
    }

    /// The pointer is checked first, so that nothing is made that cannot be handed over.
    pub(crate) fn set(self, name: &str, make: impl FnOnce() -> Result<T>) -> Result {
        check(self.0, 1, name)?;
        let value = make()?;
        // SAFETY: it is aligned, and has room for one.
        unsafe { self.0.write(value) };
        Ok(())
    }

    /// Writes as many items as fit, and returns how many there are.
    pub(crate) fn fill(self, capacity: usize, items: impl Iterator<Item = T>) -> Result<usize> {
        self.check_capacity(capacity)?;
        let write = |(place, item)| {
            if place < capacity {
                // SAFETY: it is aligned, and has room for `capacity`.
                unsafe { self.0.add(place).write(item) };
            }
        };
        Ok(items.enumerate().map(write).count())
    }

    /// Writes the fields that the caller's header knows.
    pub(crate) fn set_struct(self, name: &str, make: impl FnOnce() -> Result<T>) -> Result
    where
        T: Growable,
    {
        let size = struct_size(self.0, name)?;
        self.write_struct(0, size, &make()?);
        Ok(())
    }

    /// As [`Self::fill`]. The first struct's size is that of them all.
    pub(crate) fn fill_structs(
        self,
        capacity: usize,
        items: impl Iterator<Item = T>,
    ) -> Result<usize>
    where
        T: Growable,
    {
        self.check_capacity(capacity)?;
        let size = if capacity == 0 { 0 } else { struct_size(self.0, "the array's first item")? };
        let write = |(place, item)| {
            if place < capacity {
                self.write_struct(place, size, &item);
            }
        };
        Ok(items.enumerate().map(write).count())
    }

    fn check_capacity(&self, capacity: usize) -> Result {
        check_length(capacity, "the array")?;
        if capacity == 0 { Ok(()) } else { check(self.0, capacity, "the array") }
    }

    fn write_struct(&self, place: usize, size: usize, value: &T) {
        // SAFETY: the caller has an aligned struct of `size` bytes at this place.
        unsafe {
            let to = self.0.cast::<u8>().add(place * size);
            to.write_bytes(0, size);
            ptr::copy_nonoverlapping(ptr::from_ref(value).cast(), to, size.min(size_of::<T>()));
            to.cast::<usize>().write(size);
        }
    }
}
