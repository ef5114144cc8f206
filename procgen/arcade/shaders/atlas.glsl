// Reads a quad's picture from the atlas, alike wherever in the atlas it has been put.

uniform sampler2D atlas;      // premultiplied

in vec2 v_within;             // texture coordinates, from the corner of the picture
flat in vec4 v_bounds;        // of the picture in the atlas

// 256 to a texel of the largest atlas. On this grid, adding the corner's place rounds nothing.
const float UV_STEPS = 1048576.0;

vec4 picture() {
    vec2 uv = v_bounds.xy + floor(v_within * UV_STEPS + 0.5) / UV_STEPS;
    // In a multisampled window, a pixel's center can lie outside the quad, on another picture.
    // `centroid` would keep it inside too, but blurs a line along the quad's diagonal.
    return textureLod(atlas, clamp(uv, v_bounds.xy, v_bounds.zw), 0.0);
}
