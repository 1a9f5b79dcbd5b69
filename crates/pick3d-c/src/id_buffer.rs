//! The selection buffer, in the caller's OpenGL context.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char, c_void};
use std::mem::ManuallyDrop;

use pick3d::{IdFormat, IdRegion, Ids};
use pick3d_gl::{IdBuffer, Ticket};

use crate::handles::Table;
use crate::ids::{IDS, pick3d_ids, pick3d_region, region_of};
use crate::memory::{In, Out};
use crate::status::{Result, bad, guard, pick3d_status};
use crate::values::{decode, pick3d_matrix};

struct Buffer {
    core: IdBuffer,
    shaders: [CString; 2],
    bound: Option<IdRegion>,
    tickets: BTreeMap<u64, Ticket>,
    last_ticket: u64,
}

thread_local! {
    /// It is never dropped: as a thread ends, its context may no longer be current.
    static BUFFERS: ManuallyDrop<Table<Buffer>> =
        const { ManuallyDrop::new(Table::new("id buffer of this thread")) };
}

/// An off-screen target for ids. Use it, and destroy it, on the thread that made it and with its
/// context current. Each call leaves the state of the context as it was.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_id_buffer {
    pub id: u64,
}

pub type pick3d_id_format = u32;
/// A 24-bit id as a colour.
pub const PICK3D_ID_FORMAT_RGBA8: pick3d_id_format = 0;
/// A 32-bit id, a primitive and a depth. It needs OpenGL 3 or ES 3.
pub const PICK3D_ID_FORMAT_WIDE: pick3d_id_format = 1;

pub type pick3d_gl_function = Option<extern "C" fn()>;
/// Such as `glfwGetProcAddress`, `eglGetProcAddress`, or with a cast `SDL_GL_GetProcAddress`. It must
/// give OpenGL 1.1's functions too, which `wglGetProcAddress` leaves to `opengl32.dll`.
pub type pick3d_gl_loader = Option<extern "C" fn(name: *const c_char) -> pick3d_gl_function>;

fn with<R>(buffer: pick3d_id_buffer, work: impl FnOnce(&mut Buffer) -> Result<R>) -> Result<R> {
    BUFFERS.with(|table| table.with(buffer.id, work))
}

fn issue(ids: Option<Ids>) -> pick3d_ids {
    pick3d_ids { id: ids.map_or(0, |ids| IDS.insert(ids)) }
}

fn create(loader: pick3d_gl_loader, format: pick3d_id_format) -> Result<Buffer> {
    let format = decode(&[IdFormat::Rgba8, IdFormat::Wide], format, "format")?;
    let Some(loader) = loader else { return bad("loader is null") };
    let address =
        |name: &CStr| loader(name.as_ptr()).map_or(std::ptr::null(), |it| it as *const c_void);
    // SAFETY: the header asks of the caller what `from_loader` asks.
    let core = unsafe { IdBuffer::from_loader(address, format) }?;
    let shaders = [core.vertex_shader(), core.fragment_shader()];
    let shaders = shaders.map(|source| CString::new(source).unwrap_or_default());
    Ok(Buffer { core, shaders, bound: None, tickets: BTreeMap::new(), last_ticket: 0 })
}

impl Buffer {
    fn bound(&self) -> Result<&IdRegion> {
        self.bound.as_ref().map_or_else(|| bad("the id buffer is not bound"), Ok)
    }
}

/// In the current context.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_id_buffer_create(
    loader: pick3d_gl_loader,
    format: pick3d_id_format,
    buffer: Out<pick3d_id_buffer>,
) -> pick3d_status {
    guard(|| {
        buffer.set("buffer", || {
            let buffer = create(loader, format)?;
            Ok(pick3d_id_buffer { id: BUFFERS.with(|table| table.insert(buffer)) })
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_id_buffer_destroy(buffer: pick3d_id_buffer) -> pick3d_status {
    guard(|| BUFFERS.with(|table| table.remove(buffer.id)))
}

/// Flat-colour shaders in the context's GLSL, which last as long as the buffer. They take
/// `pick3d_position`, `pick3d_clip_from_object`, and `pick3d_id_color` or, if wide, `pick3d_id`.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_id_buffer_shaders(
    buffer: pick3d_id_buffer,
    vertex: Out<*const c_char>,
    fragment: Out<*const c_char>,
) -> pick3d_status {
    guard(|| {
        with(buffer, |it| {
            vertex.set("vertex", || Ok(it.shaders[0].as_ptr()))?;
            fragment.set("fragment", || Ok(it.shaders[1].as_ptr()))
        })
    })
}

/// Half the width of your widest point or line, so that the crop does not lose it. It starts as 32.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_id_buffer_set_guard_band(
    buffer: pick3d_id_buffer,
    pixels: u32,
) -> pick3d_status {
    guard(|| {
        with(buffer, |it| {
            it.core.set_guard_band(pixels);
            Ok(())
        })
    })
}

/// Binds and clears the target, with the depth test on and blending, culling and the like off.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_id_buffer_bind(
    buffer: pick3d_id_buffer,
    region: In<pick3d_region>,
) -> pick3d_status {
    guard(|| {
        with(buffer, |it| {
            let region = region_of(region)?;
            it.bound = None;
            it.bound = Some(it.core.bind(&region)?);
            Ok(())
        })
    })
}

/// While it is bound: the matrix (16 numbers) to multiply your clip positions by.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_id_buffer_crop(buffer: pick3d_id_buffer, crop: Out<f32>) -> pick3d_status {
    guard(|| crop.cast().set("crop", || with(buffer, |it| Ok(it.bound()?.crop()))))
}

/// While it is bound: an object's whole cropped matrix (16 numbers), precise far from the origin.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_id_buffer_clip_from_object(
    buffer: pick3d_id_buffer,
    transform: pick3d_matrix,
    matrix: Out<f32>,
) -> pick3d_status {
    guard(|| {
        matrix.cast().set("matrix", || {
            with(buffer, |it| Ok(it.bound()?.clip_from_object(transform.read()?)))
        })
    })
}

/// Puts back the framebuffer and the state that the bind found.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_id_buffer_unbind(buffer: pick3d_id_buffer) -> pick3d_status {
    guard(|| {
        with(buffer, |it| {
            it.bound = None;
            it.core.unbind();
            Ok(())
        })
    })
}

/// Reads a region of what was last drawn, and waits for the GPU. You destroy the ids.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_id_buffer_read_now(
    buffer: pick3d_id_buffer,
    region: In<pick3d_region>,
    ids: Out<pick3d_ids>,
) -> pick3d_status {
    guard(|| {
        ids.set("ids", || {
            with(buffer, |it| Ok(issue(Some(it.core.read_now(&region_of(region)?)?))))
        })
    })
}

/// Starts the same read, and does not wait. Poll the ticket until it gives ids, or cancel it.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_id_buffer_read(
    buffer: pick3d_id_buffer,
    region: In<pick3d_region>,
    ticket: Out<u64>,
) -> pick3d_status {
    guard(|| {
        ticket.set("ticket", || {
            with(buffer, |it| {
                it.last_ticket += 1;
                it.tickets.insert(it.last_ticket, it.core.read(&region_of(region)?)?);
                Ok(it.last_ticket)
            })
        })
    })
}

/// `ids` is set to zero until the answer has arrived. Then the ticket is spent, and you destroy the ids.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_id_buffer_poll(
    buffer: pick3d_id_buffer,
    ticket: u64,
    ids: Out<pick3d_ids>,
) -> pick3d_status {
    guard(|| {
        ids.set("ids", || {
            with(buffer, |it| {
                let claim = it.tickets.remove(&ticket).ok_or(pick3d_gl::Error::UnknownTicket)?;
                let answer = it.core.poll(&claim)?;
                it.tickets.extend(answer.is_none().then_some((ticket, claim)));
                Ok(issue(answer))
            })
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_id_buffer_cancel(buffer: pick3d_id_buffer, ticket: u64) -> pick3d_status {
    guard(|| {
        with(buffer, |it| {
            Ok(it.tickets.remove(&ticket).map(drop).ok_or(pick3d_gl::Error::UnknownTicket)?)
        })
    })
}
