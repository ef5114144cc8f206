// Reading a baked page.

uniform sampler2D u_pages;
uniform float u_atlas_texels;
uniform float u_pixel; // in tiles
uniform float u_texel; // of a page, in tiles

vec4 page_at(vec2 uv) {
#if CRISP
    // Blend texels over one pixel only: squares stay sharp, and their edges do not crawl.
    vec2 texel = uv * u_atlas_texels, seam = floor(texel + 0.5);
    uv = (seam + clamp((texel - seam) * max(u_texel / u_pixel, 1.0), -0.5, 0.5)) / u_atlas_texels;
#endif
    return textureLod(u_pages, uv, 0.0);
}
