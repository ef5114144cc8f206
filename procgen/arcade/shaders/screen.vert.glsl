// Vertex shader: covers the viewport.

uniform mat2 u_axes; // from clip space to u_lights
uniform vec2 u_offset;

in vec2 in_vertex;
out vec2 v_lights;

void main() {
    vec2 clip = in_vertex * 2.0 - 1.0;
    v_lights = u_axes * clip + u_offset;
    gl_Position = vec4(clip, 0.0, 1.0);
}
