// Vertex shader: covers one slot of the atlas.

uniform float u_samples; // along the page's side
uniform float u_gutter;  // in samples

in vec2 in_vertex;
out vec2 v_place; // in samples from the page's lower-left corner

void main() {
    v_place = in_vertex * (u_samples + 2.0 * u_gutter) - u_gutter;
    gl_Position = vec4(in_vertex * 2.0 - 1.0, 0.0, 1.0);
}
