// Fragment shader: a page's floors, to be blended over the ground and the water.

#include "page.glsl"

in vec2 v_picture;
out vec4 out_color;

void main() {
    out_color = page_at(v_picture);
}
