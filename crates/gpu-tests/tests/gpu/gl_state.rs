//! What only GL can get wrong: the host's state leaking in, or ours out.

use std::mem::transmute;

use glow::HasContext;
use pick3d::{IdFormat, IdRegion};
use pick3d_gl::{Error, IdBuffer};

use crate::cases::ids::easily_mixed;
use crate::cases::regions::check_stripes;
use crate::hosts::{Context, Flavour, GlHost, Host, Setup, Shader};
use crate::process;
use crate::scenes::orthographic;

type Applies = fn(&glow::Context) -> bool;
/// Which contexts have a piece of state, the names that it is read by, and a hostile value for it.
type Trap = (Applies, &'static [u32], unsafe fn(&glow::Context));

const ALL: Applies = |_| true;
const DESKTOP: Applies = |gl| !gl.version().is_embedded;
const MODERN: Applies = |gl| gl.version().major >= 3;
const NOT_ES_2: Applies = |gl| DESKTOP(gl) || MODERN(gl);
const GL_4: Applies = |gl| gl.version().major >= 4;

// SAFETY: each is called with a current context that has the state.
const TRAPS: &[Trap] = unsafe {
    use glow::*;
    &[
        (ALL, &[SCISSOR_TEST, SCISSOR_BOX], |gl| {
            (gl.enable(SCISSOR_TEST), gl.scissor(0, 0, 0, 0)).1
        }),
        (ALL, &[COLOR_WRITEMASK], |gl| gl.color_mask(false, true, false, false)),
        (ALL, &[DEPTH_TEST, DEPTH_FUNC], |gl| (gl.enable(DEPTH_TEST), gl.depth_func(NEVER)).1),
        (ALL, &[DEPTH_WRITEMASK], |gl| gl.depth_mask(false)),
        (ALL, &[DEPTH_RANGE], |gl| gl.depth_range(0.5, 0.25)),
        (ALL, &[DEPTH_CLEAR_VALUE], |gl| gl.clear_depth(0.25)),
        (ALL, &[COLOR_CLEAR_VALUE], |gl| gl.clear_color(1.0, 1.0, 1.0, 1.0)),
        (ALL, &[STENCIL_TEST], |gl| (gl.enable(STENCIL_TEST), gl.stencil_func(NEVER, 0, 1)).1),
        (ALL, &[CULL_FACE, CULL_FACE_MODE], |gl| (gl.enable(CULL_FACE), gl.cull_face(FRONT)).1),
        (ALL, &[FRONT_FACE], |gl| gl.front_face(CW)),
        (ALL, &[VIEWPORT], |gl| gl.viewport(7, 8, 9, 10)),
        (ALL, &[BLEND, DITHER], |gl| (gl.enable(BLEND), gl.blend_func(ONE, ONE)).1),
        (ALL, &[SAMPLE_COVERAGE], |gl| gl.enable(SAMPLE_COVERAGE)),
        (ALL, &[SAMPLE_ALPHA_TO_COVERAGE], |gl| gl.enable(SAMPLE_ALPHA_TO_COVERAGE)),
        (ALL, &[POLYGON_OFFSET_FILL], |gl| {
            gl.enable(POLYGON_OFFSET_FILL);
            gl.polygon_offset(0.0, 1e9);
        }),
        (ALL, &[PACK_ALIGNMENT], |gl| gl.pixel_store_i32(PACK_ALIGNMENT, 8)),
        (ALL, &[TEXTURE_BINDING_2D], |gl| gl.bind_texture(TEXTURE_2D, gl.create_texture().ok())),
        (ALL, &[RENDERBUFFER_BINDING], |gl| {
            gl.bind_renderbuffer(RENDERBUFFER, gl.create_renderbuffer().ok());
        }),
        (ALL, &[FRAMEBUFFER_BINDING], |gl| {
            gl.bind_framebuffer(FRAMEBUFFER, gl.create_framebuffer().ok());
        }),
        (MODERN, &[READ_FRAMEBUFFER_BINDING], |gl| {
            gl.bind_framebuffer(READ_FRAMEBUFFER, gl.create_framebuffer().ok());
        }),
        (MODERN, &[RASTERIZER_DISCARD], |gl| gl.enable(RASTERIZER_DISCARD)),
        (NOT_ES_2, &[PACK_ROW_LENGTH], |gl| gl.pixel_store_i32(PACK_ROW_LENGTH, 777)),
        (NOT_ES_2, &[PACK_SKIP_ROWS], |gl| gl.pixel_store_i32(PACK_SKIP_ROWS, 3)),
        (NOT_ES_2, &[PIXEL_PACK_BUFFER_BINDING], |gl| {
            gl.bind_buffer(PIXEL_PACK_BUFFER, gl.create_buffer().ok());
        }),
        (NOT_ES_2, &[PIXEL_UNPACK_BUFFER_BINDING], |gl| {
            gl.bind_buffer(PIXEL_UNPACK_BUFFER, gl.create_buffer().ok());
        }),
        (DESKTOP, &[PACK_SWAP_BYTES], |gl| gl.pixel_store_i32(PACK_SWAP_BYTES, 1)),
        (DESKTOP, &[MULTISAMPLE, FRAMEBUFFER_SRGB], |gl| gl.enable(FRAMEBUFFER_SRGB)),
        (DESKTOP, &[POLYGON_MODE], |gl| gl.polygon_mode(FRONT_AND_BACK, LINE)),
        (DESKTOP, &[COLOR_LOGIC_OP], |gl| gl.enable(COLOR_LOGIC_OP)),
        (DESKTOP, &[CLIP_DISTANCE0], |gl| gl.enable(CLIP_DISTANCE0)),
        (GL_4, &[DEPTH_CLAMP], |gl| gl.enable(DEPTH_CLAMP)),
        (GL_4, &[CLIP_ORIGIN, CLIP_DEPTH_MODE], |_| {
            let clip_control: extern "system" fn(u32, u32) =
                transmute(crate::hosts::Context::address(c"glClipControl"));
            clip_control(UPPER_LEFT, ZERO_TO_ONE);
        }),
    ]
};

fn state(gl: &glow::Context) -> Vec<(u32, [f32; 4])> {
    let names = TRAPS.iter().filter(|trap| trap.0(gl)).flat_map(|trap| trap.1);
    let read = |&name| {
        let mut value = [0.0; 4];
        // SAFETY: the context is current, and none of these has more than four numbers.
        unsafe { gl.get_parameter_f32_slice(name, &mut value) };
        (name, value)
    };
    names.map(read).collect()
}

fn check(flavour: Flavour, format: IdFormat) {
    let setup = Setup { format, shader: Shader::Ready };
    let whole = IdRegion::whole(&orthographic());
    let mut items = easily_mixed().to_vec();
    items.reverse();
    items.iter_mut().skip(1).for_each(|item| item.culls_back = true);
    let expected = GlHost::open(flavour, setup).unwrap().ids(&whole, &items);
    assert_eq!(expected.distinct(), [10, 30, 100, 128, 200]);
    let mut host = GlHost::open(flavour, setup).unwrap();
    // The traps add up, so the first failure names the one that is not handled.
    for &(applies, names, set) in TRAPS {
        if applies(&host.context.gl) {
            // SAFETY: the context is current, and has this state.
            unsafe { set(&host.context.gl) };
            let before = state(&host.context.gl);
            host.renew().unwrap();
            assert!(host.ids(&whole, &items) == expected, "{names:#x?} leaked in");
            assert!(host.buffer.read_now(&whole).unwrap() == expected, "{names:#x?} leaked in");
            check_stripes(&mut host, 3);
            assert_eq!(state(&host.context.gl), before, "with {names:#x?}");
        }
    }
}

macro_rules! on {
    ($($name:ident: $flavour:ident),*) => {$(
        #[test]
        fn $name() {
            process::with(Flavour::$flavour.environment(), || {
                check(Flavour::$flavour, IdFormat::Rgba8);
                if Flavour::$flavour.is_modern() {
                    check(Flavour::$flavour, IdFormat::Wide);
                }
            });
        }
    )*};
}

on!(on_core: Core, on_compatibility: Compatibility, on_2_1: Gl21, on_es_3: Es3, on_es_2: Es2);

#[test]
fn dropping_a_bound_buffer_restores_the_state() {
    let context = Context::new(Flavour::Core);
    let before = state(&context.gl);
    // SAFETY: the context outlives the buffer.
    let mut buffer = unsafe { IdBuffer::from_loader(Context::address, IdFormat::Wide) }.unwrap();
    for _ in 0..2 {
        buffer.bind(&IdRegion::whole(&orthographic())).unwrap();
    }
    assert_ne!(state(&context.gl), before);
    drop(buffer);
    assert_eq!(state(&context.gl), before);
}

#[test]
fn no_context_is_an_error() {
    // SAFETY: a loader may give null, and `glGetString` may be called with no context.
    let buffers = unsafe {
        [|_: &_| std::ptr::null(), Context::address]
            .map(|loader: fn(&_) -> _| IdBuffer::from_loader(loader, IdFormat::Rgba8).err())
    };
    assert_eq!(buffers, [(); 2].map(|()| Some(Error::Unsupported("a current GL context"))));
}
