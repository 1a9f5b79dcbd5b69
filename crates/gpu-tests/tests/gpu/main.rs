//! One conformance suite, run on every selection buffer. A missing driver fails it.

#![allow(unsafe_code, reason = "the GL hosts call a C interface")]

mod cases;
mod gl_marks;
mod gl_state;
mod hosts;
mod legacy;
mod mesa_select;
mod process;
mod scenes;
mod wgpu_encoders;

/// Makes a module of tests for one back end, given the environment that its driver needs.
macro_rules! conformance {
    ($(#[$attribute:meta])* $name:ident, $open:expr, $environment:expr) => {
        $(#[$attribute])*
        mod $name {
            use crate::hosts::*;

            conformance!(@each $open, $environment;
                ids::ids_come_back_unmixed,
                ids::a_large_id_is_exact_on_a_steep_triangle,
                ids::the_widest_ids_survive,
                ids::the_background_is_a_miss,
                regions::rows_are_right_at_any_width,
                regions::the_pick_view_is_one_sample_wide,
                regions::a_radius_finds_the_nearest_id,
                regions::a_full_buffer_is_read_many_times,
                regions::outside_the_viewport_is_a_miss,
                regions::every_depth_convention_finds_the_nearest,
                requests::an_answer_belongs_to_its_request,
                requests::each_request_has_its_own_answer,
                requests::misuse_is_an_error,
                requests::a_loss_is_an_error,
                agreement::random_scenes_agree_with_the_ray,
                agreement::a_radius_agrees_with_the_ray,
                agreement::a_millimetre_is_resolved_on_a_map_grid
            );
        }
    };
    (@each $open:expr, $environment:expr; $($file:ident::$case:ident),*) => {$(
        #[test]
        fn $case() {
            crate::process::with($environment, || for_each_setup($open, crate::cases::$file::$case));
        }
    )*};
}

conformance!(wgpu_30, v30::WgpuHost::on_native_api, &[]);
conformance!(wgpu_30_on_gl, v30::WgpuHost::on_gl, &[]);
conformance!(
    #[cfg(feature = "wgpu-31")]
    wgpu_31,
    v31::WgpuHost::on_native_api,
    &[]
);
conformance!(gl_core, |setup| GlHost::open(Flavour::Core, setup), &[]);
conformance!(gl_compatibility, |setup| GlHost::open(Flavour::Compatibility, setup), &[]);
conformance!(gl_3_0, |setup| GlHost::open(Flavour::Gl30, setup), Flavour::Gl30.environment());
conformance!(gl_2_1, |setup| GlHost::open(Flavour::Gl21, setup), Flavour::Gl21.environment());
conformance!(gl_es_3, |setup| GlHost::open(Flavour::Es3, setup), &[]);
conformance!(gl_es_2, |setup| GlHost::open(Flavour::Es2, setup), Flavour::Es2.environment());

mod memory {
    use crate::cases::requests::memory_stays_flat;
    use crate::hosts::*;
    use crate::process::alone;

    const SETUP: Setup = Setup { format: pick3d::IdFormat::Wide, shader: Shader::Own };

    #[test]
    fn stays_flat_on_wgpu() {
        alone(&[], || memory_stays_flat(&mut v30::WgpuHost::on_native_api(SETUP).unwrap()));
    }

    #[test]
    fn stays_flat_on_gl() {
        alone(&[], || memory_stays_flat(&mut GlHost::open(Flavour::Core, SETUP).unwrap()));
    }
}
