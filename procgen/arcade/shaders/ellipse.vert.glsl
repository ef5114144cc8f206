// Vertex shader: the box around one ellipse of light, for each instance.

uniform mat2 u_axes;   // from tiles to clip space
uniform vec2 u_offset; // the corner of the surroundings in clip space

in vec2 in_vertex;
in vec2 in_middle; // in tiles from that corner
in vec2 in_radii;
in vec4 in_color;  // the fourth number is the fragment shader's own

out vec2 v_place;  // in tiles from that corner
out vec2 v_within; // -1..1
flat out vec2 v_radii;
flat out vec4 v_color;

void main() {
    v_within = in_vertex * 2.0 - 1.0;
    v_place = in_middle + v_within * in_radii;
    v_radii = in_radii;
    v_color = in_color;
    gl_Position = vec4(u_axes * v_place + u_offset, 0.0, 1.0);
}
