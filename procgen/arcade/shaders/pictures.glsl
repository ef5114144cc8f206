// The user's own tiles. See pictures.py for their sheet, and stacks.py for which are where.

uniform sampler2D u_art;       // multiplied by alpha
uniform sampler2D u_art_water; // alpha is 0 where a pixel is dry
uniform sampler2D u_art_tiles; // each tile's box on those two
uniform usampler2D u_stacks;
uniform float u_art_shift; // half a tile, on a whole texel

vec4 box_of(int tile) {
    return texelFetch(u_art_tiles, ivec2(tile % TILE_COLUMNS, tile / TILE_COLUMNS), 0);
}

// The color at a place in a picture. Its pixels are sharp squares, blended over `footprint` tiles.
vec4 color_in(vec4 box, vec2 within, float footprint) {
    vec2 pixel = within * box.zw, seam = floor(pixel + 0.5);
    pixel = seam + clamp((pixel - seam) * max(1.0 / (footprint * box.zw), 1.0) * 1.02, -0.5, 0.5);
    pixel = box.xy + clamp(pixel, vec2(0.5), box.zw - 0.5);
    return textureLod(u_art, pixel / vec2(textureSize(u_art, 0)), 0.0);
}

// The water of a picture's pixel, or of the nearest that the picture has.
vec4 water_in(vec4 box, vec2 pixel) {
    return texelFetch(u_art_water, ivec2(box.xy + clamp(pixel, vec2(0.5), box.zw - 0.5)), 0);
}

// The tiles that show at a point, from the top down.
struct Stack {
    int flags;
    int depth;
    uvec4 halves; // the lowest is the last that was taken
    vec2 within;  // the point's place in the world's tile
};

// `place` is in tiles of u_stacks.
Stack stack_at(vec2 place) {
    vec2 tile = floor(place), within = place - tile;
    uvec4 words = texelFetch(u_stacks, ivec2(2.0 * tile + floor(within + u_art_shift)), 0);
    int first = int(words.x & 65535u);
    return Stack(first % DEPTH_UNIT, first / DEPTH_UNIT, words, within);
}

// The box of the next tile down, and the point's place in it. Loop with `do`: software OpenGL runs
// the body of a `for` once more than it need.
vec4 take_tile(inout Stack stack, out vec2 within) {
    stack.halves = (stack.halves >> 16) | (uvec4(stack.halves.yzw, 0u) << 16);
    within = fract(stack.within + float(stack.halves.x & 1u) * u_art_shift);
    return box_of(int(stack.halves.x & 65535u) >> 1);
}

// A filter can bring in clear pixels from a quarter where more tiles lie beneath.
vec4 closed_up(vec4 color, Stack stack) {
    return (stack.flags & OPAQUE) != 0 ? color / max(color.a, 1e-3) : color;
}
