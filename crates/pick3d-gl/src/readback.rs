//! Reads in flight. Each has a pixel buffer of its own, which later reads reuse.

use std::rc::{Rc, Weak};

use pick3d::{IdFormat, IdRegion, Ids};

use crate::Error;
use crate::api::{Api, Fence, Name, gl};
use crate::state::Saved;
use crate::target::Target;

/// Enough for the frames that a driver keeps in flight.
const MAX_SPARE_BUFFERS: usize = 4;

/// Claims the answer to one read. Dropping it gives the answer up.
#[derive(Debug)]
#[must_use = "the answer is lost without its ticket"]
pub struct Ticket(Rc<()>);

#[derive(Default)]
pub(crate) struct Readbacks {
    pending: Vec<(Weak<()>, Readback)>,
    spare: Vec<Name>,
}

enum Readback {
    Done(Ids),
    InFlight { region: IdRegion, buffer: Name, fence: Fence },
}

/// Reads the part of the target at `corner`, and waits for it.
pub(crate) fn read_now(
    api: &Api,
    target: &Target,
    (corner, region): ([u32; 2], IdRegion),
) -> Result<Ids, Error> {
    let mut bytes = Vec::new();
    if !region.is_empty() {
        let saved = Saved::for_reading(api, &target.framebuffer, &None);
        bytes = api.read(target.format, target.area(corner, region.size()));
        saved.restore(api);
    }
    decode(api, region, target.format, &bytes)
}

impl Readbacks {
    pub fn start(
        &mut self,
        api: &Api,
        target: &Target,
        (corner, region): ([u32; 2], IdRegion),
    ) -> Result<Ticket, Error> {
        while let Some(at) = self.pending.iter().position(|(claim, _)| claim.strong_count() == 0) {
            let (_, abandoned) = self.pending.swap_remove(at);
            self.recycle(api, abandoned);
        }
        let readback = if region.is_empty() || !api.profile.has_fences {
            Readback::Done(read_now(api, target, (corner, region))?)
        } else {
            let buffer = self.spare.pop().unwrap_or_else(|| api.create(gl::PIXEL_PACK_BUFFER));
            buffer.as_ref().ok_or(Error::Lost)?;
            let saved = Saved::for_reading(api, &target.framebuffer, &buffer);
            let area = target.area(corner, region.size());
            let fence = api.start_read(target.format, area, length(&region, target.format));
            saved.restore(api);
            Readback::InFlight { region, buffer, fence: fence.ok_or(Error::Lost)? }
        };
        let ticket = Ticket(Rc::new(()));
        self.pending.push((Rc::downgrade(&ticket.0), readback));
        Ok(ticket)
    }

    /// Whether [`Self::finish`] would return without waiting.
    pub fn is_ready(&self, api: &Api, ticket: &Ticket) -> Result<bool, Error> {
        match &self.pending[self.place_of(ticket)?].1 {
            Readback::Done(_) => Ok(true),
            Readback::InFlight { fence, .. } => match api.status(fence) {
                gl::TIMEOUT_EXPIRED => Ok(false),
                gl::ALREADY_SIGNALED | gl::CONDITION_SATISFIED => Ok(true),
                _ => Err(Error::Lost),
            },
        }
    }

    pub fn finish(&mut self, api: &Api, format: IdFormat, ticket: &Ticket) -> Result<Ids, Error> {
        match self.pending.swap_remove(self.place_of(ticket)?).1 {
            Readback::Done(ids) => Ok(ids),
            Readback::InFlight { region, buffer, fence } => {
                let mut saved = Saved::default();
                saved.bind(api, gl::PIXEL_PACK_BUFFER, &buffer);
                let bytes = api.finish_read(length(&region, format));
                saved.restore(api);
                self.release(api, buffer, fence);
                decode(api, region, format, &bytes.ok_or(Error::Lost)?)
            }
        }
    }

    pub fn delete(&mut self, api: &Api) {
        while let Some((_, readback)) = self.pending.pop() {
            self.recycle(api, readback);
        }
        self.spare.drain(..).for_each(|buffer| api.delete(gl::PIXEL_PACK_BUFFER, &buffer));
    }

    fn place_of(&self, ticket: &Ticket) -> Result<usize, Error> {
        let claimed = Rc::downgrade(&ticket.0);
        let place = self.pending.iter().position(|(claim, _)| claim.ptr_eq(&claimed));
        place.ok_or(Error::UnknownTicket)
    }

    fn recycle(&mut self, api: &Api, readback: Readback) {
        if let Readback::InFlight { buffer, fence, .. } = readback {
            self.release(api, buffer, fence);
        }
    }

    fn release(&mut self, api: &Api, buffer: Name, fence: Fence) {
        api.delete_fence(fence);
        if self.spare.len() < MAX_SPARE_BUFFERS {
            self.spare.push(buffer);
        } else {
            api.delete(gl::PIXEL_PACK_BUFFER, &buffer);
        }
    }
}

fn row_length(region: &IdRegion, format: IdFormat) -> usize {
    region.size()[0] as usize * format.bytes_per_pixel()
}

/// The target refuses a size for which this would overflow.
fn length(region: &IdRegion, format: IdFormat) -> i32 {
    (row_length(region, format) * region.size()[1] as usize) as i32
}

fn decode(api: &Api, region: IdRegion, format: IdFormat, bytes: &[u8]) -> Result<Ids, Error> {
    // A context that is lost during a read leaves zeros, which would pass for a miss.
    if api.is_lost() {
        return Err(Error::Lost);
    }
    let rows = bytes.rchunks(row_length(&region, format).max(1));
    Ok(Ids::from_rows(region, format, rows)?)
}
