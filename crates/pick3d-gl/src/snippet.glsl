#ifdef GL_ES
#define PICK3D_HIGHP highp
#else
#define PICK3D_HIGHP
#endif

// The colour of an id, for the Rgba8 format. A float holds all 24 bits, but only until it is
// interpolated: call this in the vertex shader, and pass the colour on.
PICK3D_HIGHP vec4 pick3d_color(PICK3D_HIGHP float id) {
    PICK3D_HIGHP vec3 shifted = floor(id * vec3(1.0, 1.0 / 256.0, 1.0 / 65536.0));
    return vec4((shifted - floor(shifted * (1.0 / 256.0)) * 256.0) / 255.0, 1.0);
}

#if __VERSION__ >= 130
// The bits of a float from 0 to 1.
PICK3D_HIGHP uint pick3d_bits(PICK3D_HIGHP float depth) {
#if __VERSION__ >= 300
    return floatBitsToUint(depth);
#else
    if (depth < 1e-37) return 0u;
    float exponent = floor(log2(depth));
    float mantissa = depth * exp2(-exponent);
    if (mantissa < 1.0) { exponent -= 1.0; mantissa *= 2.0; }
    if (mantissa >= 2.0) { exponent += 1.0; mantissa *= 0.5; }
    return (uint(exponent + 127.0) << 23) + uint((mantissa - 1.0) * 8388608.0);
#endif
}

// A pixel of the Wide format. `depth` is gl_FragCoord.z; an unknown primitive is 0xffffffffu.
PICK3D_HIGHP uvec4 pick3d_wide(
    PICK3D_HIGHP uint id, PICK3D_HIGHP uint primitive, PICK3D_HIGHP float depth
) {
    return uvec4(id, primitive, pick3d_bits(depth), 0u);
}
#endif
