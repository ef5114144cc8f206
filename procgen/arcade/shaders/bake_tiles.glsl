// Fragment shader: paints a page, or its floors, where there is nothing but tiled art to show.

#include "painting.glsl"
#include "tiles.glsl"
#include "art.glsl"

in vec2 v_place;
out vec4 out_color;

void main() {
    out_color = tiled_art(v_place, 0.0) * vec4(1.0, 1.0, 1.0, KEEPS_ALPHA);
}
