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
    guard_band: u32,
    drawn: Option<Drawn>,
    /// The host's state, between `bind` and `unbind`.
    saved: Option<Saved>,
}

/// What the target holds.
struct Drawn {
    region: IdRegion,
    with_band: IdRegion,
}

impl IdBuffer {
    /// The default guard band, in pixels. It keeps points and lines up to 64 pixels wide.
    pub const DEFAULT_GUARD_BAND: u32 = 32;

    pub(crate) fn new(api: Api, format: IdFormat) -> Result<Self, Error> {
        if api.is_lost() {
            return Err(Error::Lost);
        }
        let target = Target::new(&api, format)?;
        let (readbacks, guard_band) = (Readbacks::default(), Self::DEFAULT_GUARD_BAND);
        let mut buffer = Self { api, target, readbacks, guard_band, drawn: None, saved: None };
        buffer.target.resize(&buffer.api, [1, 1])?;
        Ok(buffer)
    }

    /// What it holds for each pixel.
    pub fn format(&self) -> IdFormat {
        self.target.format
    }

    /// How far outside a region the centre of a point or a line may lie, and still be drawn in it.
    ///
    /// Give half the width of your widest, in pixels; or 0, if you draw only triangles.
    pub fn set_guard_band(&mut self, pixels: u32) {
        self.guard_band = pixels;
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
    /// That region includes the [guard band](Self::set_guard_band), which the scissor leaves
    /// undrawn. The depth test is set to suit the view. Blending, dithering, culling, stencil and
    /// clip planes are off; switch on what you need, and [`Self::unbind`] undoes that too.
    ///
    /// # Errors
    /// If the context is lost, or the region is too large for it.
    pub fn bind(&mut self, region: &IdRegion) -> Result<IdRegion, Error> {
        self.unbind();
        self.drawn = None;
        self.check()?;
        let wanted = region.clip_space();
        let region = region.clone().with_clip_space(match self.api.profile.clip_control {
            Some(_) => wanted,
            None if wanted.near() < wanted.far() => ClipSpace::OPENGL,
            None => ClipSpace::OPENGL_REVERSED,
        });
        let with_band = region.clone().with_guard_band(self.guard_band);
        self.target.resize(&self.api, with_band.size())?;
        let scissor = self.target.area(with_band.part(&region).0, region.size());
        let framebuffer = &self.target.framebuffer;
        self.saved = Some(Saved::for_drawing(&self.api, framebuffer, &with_band, scissor));
        self.api.clear(self.target.format);
        self.drawn = Some(Drawn { region, with_band: with_band.clone() });
        Ok(with_band)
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
        let drawn = self.drawn.as_ref().ok_or(Error::NothingDrawn)?;
        Ok(drawn.with_band.part(&drawn.region.part(region).1))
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
