// Fragment shader: ground that does not move.

#include "page.glsl"

in vec2 v_picture;
out vec4 out_color;

void main() {
    out_color = vec4(page_at(v_picture).rgb, 1.0);
}
