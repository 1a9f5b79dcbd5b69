//! Reads in flight. Each has a mappable buffer of its own, which later reads reuse.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};

use pick3d::{IdFormat, IdRegion, Ids};

use super::target::{Target, extent};
use super::wgpu;
use crate::Error;

/// Enough for the frames that a driver keeps in flight.
const MAX_SPARE_BUFFERS: usize = 4;

/// Claims the answer to one read. Dropping it gives the answer up, and frees its memory.
#[derive(Debug)]
#[must_use = "the answer is lost without its ticket"]
pub struct Ticket {
    issuer: Arc<()>,
    /// Taken with the answer.
    readback: Mutex<Option<Readback>>,
}

#[derive(Debug)]
struct Readback {
    region: IdRegion,
    /// An empty region has none.
    transfer: Option<Transfer>,
}

#[derive(Debug)]
struct Transfer {
    buffer: wgpu::Buffer,
    /// Tells whether the mapping worked. It is cut if the encoder is dropped.
    mapped: Receiver<bool>,
}

pub(super) struct Readbacks {
    format: IdFormat,
    identity: Arc<()>,
    spare: Vec<wgpu::Buffer>,
}

impl Readbacks {
    pub fn new(format: IdFormat) -> Self {
        Self { format, identity: Arc::new(()), spare: Vec::new() }
    }

    /// Records a copy of the part of the target at `corner`, to be mapped once it is submitted.
    pub fn start(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        target: &Target,
        (corner, region): ([u32; 2], IdRegion),
    ) -> Result<Ticket, Error> {
        let mut transfer = None;
        if !region.is_empty() {
            let buffer = self.buffer_for(device, &region)?;
            let bytes_per_row = Some(self.row_pitch(&region) as u32);
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
            let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
            let size = extent(region.size());
            encoder.copy_texture_to_buffer(target.ids_from(corner), destination, size);
            let (sender, mapped) = mpsc::sync_channel(1);
            encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
                // Nobody listens if the ticket was dropped.
                _ = sender.send(result.is_ok());
            });
            transfer = Some(Transfer { buffer, mapped });
        }
        let readback = Mutex::new(Some(Readback { region, transfer }));
        Ok(Ticket { issuer: self.identity.clone(), readback })
    }

    /// The answer, if its buffer has been mapped.
    pub fn finish(&mut self, ticket: &Ticket) -> Result<Option<Ids>, Error> {
        let mut slot = ticket.readback.lock().unwrap_or_else(PoisonError::into_inner);
        let is_ours = Arc::ptr_eq(&ticket.issuer, &self.identity);
        let Readback { region, transfer } =
            slot.take_if(|_| is_ours).ok_or(Error::UnknownTicket)?;
        let Some(Transfer { buffer, mapped }) = transfer else {
            return Ok(Some(Ids::from_rows(region, self.format, [])?));
        };
        match mapped.try_recv() {
            Ok(true) => self.decode(region, buffer).map(Some),
            Ok(false) => Err(Error::Lost),
            Err(TryRecvError::Disconnected) => Err(Error::NotSubmitted),
            Err(TryRecvError::Empty) => {
                *slot = Some(Readback { region, transfer: Some(Transfer { buffer, mapped }) });
                Ok(None)
            }
        }
    }

    fn decode(&mut self, region: IdRegion, buffer: wgpu::Buffer) -> Result<Ids, Error> {
        let bytes = buffer.get_mapped_range(..).map_err(|_| Error::Lost)?;
        let rows = bytes.chunks(self.row_pitch(&region) as usize);
        let ids = Ids::from_rows(region, self.format, rows);
        drop(bytes);
        buffer.unmap();
        if self.spare.len() == MAX_SPARE_BUFFERS {
            self.spare.remove(0);
        }
        self.spare.push(buffer);
        Ok(ids?)
    }

    fn buffer_for(
        &mut self,
        device: &wgpu::Device,
        region: &IdRegion,
    ) -> Result<wgpu::Buffer, Error> {
        let size = self.row_pitch(region) * u64::from(region.size()[1]);
        if let Some(at) = self.spare.iter().position(|buffer| buffer.size() == size) {
            return Ok(self.spare.remove(at));
        }
        if size > device.limits().max_buffer_size {
            return Err(Error::TooLarge { size: region.size() });
        }
        Ok(device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("pick3d readback"),
            size,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        }))
    }

    fn row_pitch(&self, region: &IdRegion) -> u64 {
        let bytes = u64::from(region.size()[0]) * self.format.bytes_per_pixel() as u64;
        bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT.into())
    }
}
