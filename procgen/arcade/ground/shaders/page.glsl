// Reading a baked page.

uniform sampler2D u_pages;
uniform float u_atlas_texels;
uniform float u_sharpness; // 1 blends texels evenly; more keeps them square, with an edge of a pixel

vec4 page_at(vec2 uv) {
    vec2 texel = uv * u_atlas_texels;
    vec2 seam = floor(texel + 0.5);
    texel = seam + clamp((texel - seam) * u_sharpness, -0.5, 0.5);
    return textureLod(u_pages, texel / u_atlas_texels, 0.0);
}
