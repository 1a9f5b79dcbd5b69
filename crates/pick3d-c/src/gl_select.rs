//! `GL_SELECT`, with OpenGL's own enumerations.

use pick3d::{Cull, GlMode, GlSelect};

use crate::arrays::{pick3d_indices, pick3d_vertices};
use crate::handles::Table;
use crate::memory::{In, Out};
use crate::status::{Error, Result, bad, guard, pick3d_status};
use crate::values::{decode, pick3d_matrix};

const FRONT: u32 = 0x0404;
const BACK: u32 = 0x0405;
const FRONT_AND_BACK: u32 = 0x0408;
const CW: u32 = 0x0900;
const CCW: u32 = 0x0901;

struct Pass {
    core: GlSelect,
    /// What is between a begin and its end.
    begun: Option<(GlMode, Vec<[f64; 4]>)>,
    /// Code that was written for OpenGL checks no call, so the end of the pass reports this.
    first_error: Option<Error>,
}

static PASSES: Table<Pass> = Table::new("GL_SELECT pass");

/// One pass in OpenGL's selection mode, on the CPU. It needs no context and no scene.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_gl_select {
    pub id: u64,
}

fn mode_of(mode: u32) -> Result<GlMode> {
    decode(&GlMode::ALL, mode, "mode of glBegin")
}

fn command(select: pick3d_gl_select, work: impl FnOnce(&mut Pass) -> Result) -> pick3d_status {
    guard(|| {
        PASSES.with(select.id, |pass| {
            work(pass).inspect_err(|error| _ = pass.first_error.get_or_insert(error.clone()))
        })
    })
}

/// A command that OpenGL refuses between a begin and its end.
fn outside(select: pick3d_gl_select, work: impl FnOnce(&mut GlSelect) -> Result) -> pick3d_status {
    command(select, |pass| match pass.begun {
        Some(_) => bad("only vertices may come between a begin and its end"),
        None => work(&mut pass.core),
    })
}

/// `glRenderMode(GL_SELECT)`. The matrices start as the identity, and the name stack as empty.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_create(select: Out<pick3d_gl_select>) -> pick3d_status {
    guard(|| {
        select.set("select", || {
            let pass = Pass { core: GlSelect::new(usize::MAX), begun: None, first_error: None };
            Ok(pick3d_gl_select { id: PASSES.insert(pass) })
        })
    })
}

/// `gluPickMatrix`. As there, y counts from the bottom, and `viewport` is what `glViewport` takes.
///
/// The size must be positive: for a rubber band, pass `fmax(1, fabs(width))` and the like.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_set_pick_region(
    select: pick3d_gl_select,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    viewport: In<i32>,
) -> pick3d_status {
    outside(select, |it| {
        Ok(it.set_pick_region([x, y], [width, height], viewport.array::<4>("viewport")?)?)
    })
}

/// `glLoadMatrix` on `GL_PROJECTION`. The pick region stays.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_set_projection(
    select: pick3d_gl_select,
    matrix: pick3d_matrix,
) -> pick3d_status {
    outside(select, |it| Ok(it.set_projection(matrix.read()?)?))
}

/// `glLoadMatrix` on `GL_MODELVIEW`.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_set_model_view(
    select: pick3d_gl_select,
    matrix: pick3d_matrix,
) -> pick3d_status {
    outside(select, |it| Ok(it.set_model_view(matrix.read()?)?))
}

/// `glDepthRange`
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_set_depth_range(
    select: pick3d_gl_select,
    near_depth: f64,
    far_depth: f64,
) -> pick3d_status {
    outside(select, |it| Ok(it.set_depth_range(near_depth, far_depth)?))
}

/// `glCullFace`, or with zero `glDisable(GL_CULL_FACE)`; and `glFrontFace`.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_set_cull(
    select: pick3d_gl_select,
    cull_face: u32,
    front_face: u32,
) -> pick3d_status {
    outside(select, |it| {
        match (cull_face, front_face) {
            (0, CW | CCW) => it.set_cull(Cull::None),
            (BACK, CCW) | (FRONT, CW) => it.set_cull(Cull::Back),
            (FRONT, CCW) | (BACK, CW) => it.set_cull(Cull::Front),
            (FRONT_AND_BACK, CW | CCW) => it.set_cull_front_and_back(),
            _ => {
                return bad(format!(
                    "{cull_face:#x} is no face to cull, or {front_face:#x} no winding"
                ));
            }
        }
        Ok(())
    })
}

/// `glClipPlane` (4 numbers) and `glEnable`, or with null `glDisable`. `index` counts from 0, or
/// from `GL_CLIP_PLANE0`. As in OpenGL, the plane goes through the model-view matrix as it is now.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_set_clip_plane(
    select: pick3d_gl_select,
    index: u32,
    plane: In<f64>,
) -> pick3d_status {
    outside(select, |it| {
        let plane = (!plane.is_null()).then(|| plane.array("plane")).transpose()?;
        Ok(it.set_clip_plane(index as usize, plane)?)
    })
}

/// `glInitNames`
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_init_names(select: pick3d_gl_select) -> pick3d_status {
    outside(select, |it| {
        it.init_names();
        Ok(())
    })
}

/// `glPushName`
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_push_name(select: pick3d_gl_select, name: u32) -> pick3d_status {
    outside(select, |it| {
        it.push_name(name);
        Ok(())
    })
}

/// `glLoadName`
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_load_name(select: pick3d_gl_select, name: u32) -> pick3d_status {
    outside(select, |it| Ok(it.load_name(name)?))
}

/// `glPopName`
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_pop_name(select: pick3d_gl_select) -> pick3d_status {
    outside(select, |it| Ok(it.pop_name()?))
}

/// `glDrawElements`, or with no indices `glDrawArrays`. `mode` is `GL_TRIANGLES` or one of its kin.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_draw(
    select: pick3d_gl_select,
    mode: u32,
    vertices: pick3d_vertices,
    indices: pick3d_indices,
) -> pick3d_status {
    outside(select, |it| {
        it.draw_homogeneous(mode_of(mode)?, vertices.drawn(indices)?);
        Ok(())
    })
}

/// `glBegin`
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_begin(select: pick3d_gl_select, mode: u32) -> pick3d_status {
    command(select, |pass| {
        if pass.begun.is_some() {
            return bad("a begin follows another");
        }
        pass.begun = Some((mode_of(mode)?, Vec::new()));
        Ok(())
    })
}

/// `glVertex3d`
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_vertex(
    select: pick3d_gl_select,
    x: f64,
    y: f64,
    z: f64,
) -> pick3d_status {
    command(select, |pass| {
        let Some((_, vertices)) = &mut pass.begun else { return bad("a vertex has no begin") };
        vertices.push([x, y, z, 1.0]);
        Ok(())
    })
}

/// `glEnd`
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_end(select: pick3d_gl_select) -> pick3d_status {
    command(select, |pass| {
        let Some((mode, vertices)) = pass.begun.take() else { return bad("an end has no begin") };
        pass.core.draw_homogeneous(mode, vertices);
        Ok(())
    })
}

/// `glRenderMode(GL_RENDER)`: writes the records, and destroys the pass even if it fails.
///
/// `hits` gets their number, or -1 if they overflow the buffer. If any call of the pass failed, this
/// returns the first error, so the others need not be checked.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_finish(
    select: pick3d_gl_select,
    buffer: Out<u32>,
    capacity: usize,
    hits: Out<i32>,
) -> pick3d_status {
    guard(|| {
        let ended = PASSES.with(select.id, |pass| {
            Ok((pass.core.clone().finish(), pass.first_error.take(), pass.begun.is_some()))
        });
        PASSES.remove(select.id)?;
        hits.set("hits", || match ended? {
            (_, Some(error), _) => Err(error),
            (_, _, true) => bad("a begin has no end"),
            (records, ..) => {
                let fits = buffer.fill(capacity, records.words().iter().copied())? <= capacity;
                Ok(records.count().filter(|_| fits).map_or(-1, |count| count as i32))
            }
        })
    })
}

/// Gives a pass up without finishing it.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_gl_select_destroy(select: pick3d_gl_select) -> pick3d_status {
    guard(|| PASSES.remove(select.id))
}
