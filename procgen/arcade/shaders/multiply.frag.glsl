// Fragment shader: the light, enlarged unfiltered over the frame. It runs for every pixel.

uniform sampler2D u_lights;

in vec2 v_lights;
out vec4 out_color;

void main() {
    out_color = textureLod(u_lights, v_lights, 0.0);
}
