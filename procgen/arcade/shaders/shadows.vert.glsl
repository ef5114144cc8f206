// Vertex shader: one row of the shadow map, for each light.

in vec2 in_vertex;
in vec2 in_middle;
in vec2 in_radii;
in vec4 in_color; // the fourth number is its row

out float v_turn; // 0..1, counterclockwise from east
flat out vec2 v_middle;
flat out float v_radius;

void main() {
    v_turn = in_vertex.x;
    v_middle = in_middle;
    v_radius = in_radii.x;
    vec2 texel = vec2(in_vertex.x, (in_color.a + in_vertex.y) / float(SHADOW_ROWS));
    gl_Position = vec4(texel * 2.0 - 1.0, 0.0, 1.0);
}
