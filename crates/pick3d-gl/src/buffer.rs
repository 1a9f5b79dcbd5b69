//! The selection buffer.

use std::fmt;

use pick3d::{ClipSpace, IdFormat, IdRegion, Ids};

use crate::api::Api;
use crate::readback::{self, Readbacks};
use crate::state::Saved;
use crate::target::Target;
use crate::{Error, Ticket};

/// An off-screen target for ids, and the reads from it.
///
/// The target takes the size of each region that is drawn. No state of the host's reaches it, and
/// each call leaves that state as it was.
pub struct IdBuffer {
    pub(crate) api: Api,
    target: Target,
    readbacks: Readbacks,
    /// What the target holds.
    drawn: Option<IdRegion>,
    /// The host's state, between `bind` and `unbind`.
    saved: Option<Saved>,
}

impl IdBuffer {
    pub(crate) fn new(api: Api, format: IdFormat) -> Result<Self, Error> {
        if api.is_lost() {
            return Err(Error::Lost);
        }
        let target = Target::new(&api, format)?;
        let mut buffer =
            Self { api, target, readbacks: Readbacks::default(), drawn: None, saved: None };
        buffer.target.resize(&buffer.api, [1, 1])?;
        Ok(buffer)
    }

    /// What it holds for each pixel.
    pub fn format(&self) -> IdFormat {
        self.target.format
    }

    /// Draws a region and starts to read all of it: [`Self::draw`], then [`Self::read`].
    ///
    /// # Errors
    /// If the context is lost, or the region is too large for it.
    pub fn request(
        &mut self,
        region: &IdRegion,
        draw: impl FnOnce(&IdRegion),
    ) -> Result<Ticket, Error> {
        self.draw(region, draw)?;
        self.read(region)
    }

    /// Calls `draw` between [`Self::bind`] and [`Self::unbind`], unless the region is empty.
    ///
    /// # Errors
    /// If the context is lost, or the region is too large for it.
    pub fn draw(&mut self, region: &IdRegion, draw: impl FnOnce(&IdRegion)) -> Result<(), Error> {
        let region = self.bind(region)?;
        if !region.is_empty() {
            draw(&region);
        }
        self.unbind();
        Ok(())
    }

    /// Sizes, binds and clears the target. Draw ids with the matrices of the region that it returns.
    ///
    /// The depth test is set to suit the view. Blending, dithering, culling, scissor, stencil and
    /// clip planes are off; switch on what you need, and [`Self::unbind`] undoes that too.
    ///
    /// # Errors
    /// If the context is lost, or the region is too large for it.
    pub fn bind(&mut self, region: &IdRegion) -> Result<IdRegion, Error> {
        self.unbind();
        self.drawn = None;
        self.check()?;
        self.target.resize(&self.api, region.size())?;
        let wanted = region.clip_space();
        let region = region.clone().with_clip_space(match self.api.profile.clip_control {
            Some(_) => wanted,
            None if wanted.near() < wanted.far() => ClipSpace::OPENGL,
            None => ClipSpace::OPENGL_REVERSED,
        });
        self.saved = Some(Saved::for_drawing(&self.api, &self.target.framebuffer, &region));
        self.api.clear(self.target.format);
        self.drawn = Some(region.clone());
        Ok(region)
    }

    /// Puts back the framebuffer and the state that [`Self::bind`] found.
    pub fn unbind(&mut self) {
        if let Some(saved) = self.saved.take()
            && !self.api.is_lost()
        {
            saved.restore(&self.api);
        }
    }

    /// Starts to read the pixels of a region, out of what was last drawn and with its view.
    ///
    /// It does not wait, except on a context without fences, such as ES 2 and WebGL 1.
    ///
    /// # Errors
    /// If the context is lost, or nothing has been drawn.
    pub fn read(&mut self, region: &IdRegion) -> Result<Ticket, Error> {
        let part = self.part(region)?;
        self.readbacks.start(&self.api, &self.target, part)
    }

    /// Like [`Self::read`], but stalls until the GPU has drawn the pixels.
    ///
    /// # Errors
    /// If the context is lost, or nothing has been drawn.
    pub fn read_now(&mut self, region: &IdRegion) -> Result<Ids, Error> {
        readback::read_now(&self.api, &self.target, self.part(region)?)
    }

    /// The answer, once it has arrived. This never waits, and gives each answer once.
    ///
    /// In a browser, an answer arrives only after control has returned to the event loop.
    ///
    /// # Errors
    /// If the context is lost, or the ticket is spent or another buffer's.
    pub fn poll(&mut self, ticket: &Ticket) -> Result<Option<Ids>, Error> {
        self.check()?;
        let is_ready = self.readbacks.is_ready(&self.api, ticket)?;
        is_ready.then(|| self.readbacks.finish(&self.api, self.target.format, ticket)).transpose()
    }

    /// The answer, stalling until it has arrived.
    ///
    /// # Errors
    /// As [`Self::poll`].
    pub fn wait(&mut self, ticket: &Ticket) -> Result<Ids, Error> {
        self.check()?;
        self.readbacks.finish(&self.api, self.target.format, ticket)
    }

    fn part(&self, region: &IdRegion) -> Result<([u32; 2], IdRegion), Error> {
        self.check()?;
        Ok(self.drawn.as_ref().ok_or(Error::NothingDrawn)?.part(region))
    }

    fn check(&self) -> Result<(), Error> {
        if self.api.is_lost() { Err(Error::Lost) } else { Ok(()) }
    }
}

impl Drop for IdBuffer {
    fn drop(&mut self) {
        self.unbind();
        if !self.api.is_lost() {
            self.readbacks.delete(&self.api);
            self.target.delete(&self.api);
        }
    }
}

impl fmt::Debug for IdBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IdBuffer").field("format", &self.format()).finish_non_exhaustive()
    }
}
