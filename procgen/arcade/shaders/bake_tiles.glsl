// Fragment shader: paints a page, or its floors, that has nothing but tiled art or mean colors.

#include "painting.glsl"
#include "tiles.glsl"
#include "art.glsl"

uniform sampler2D u_floors;

in vec2 v_place;
out vec4 out_color;

vec4 mean_color(ivec2 tile) {
#if OF_FLOORS
    int id = int(texelFetch(u_floors, tile, 0).r * 255.0 + 0.5);
    return vec4(texelFetch(u_palette, ivec2(id, FLOOR_MEANS), 0).rgb, 1.0) * float(id > 0);
#else
    return tiled_mean(int(texelFetch(u_ground, tile, 0).w) & ID);
#endif
}

void main() {
    out_color = mean_color(ivec2(clamp(v_place, -0.999, u_samples + 0.999) + u_corner));
#if HAS_STACKS
    if (u_overview == 0) out_color = tiled_art(v_place, 0.0);
#endif
    out_color.a *= float(OF_FLOORS); // on the ground, 0 is dry
}
