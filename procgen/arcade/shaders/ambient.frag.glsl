// Fragment shader: joins the lights to the ambient color. It gives half of what multiplies a frame.

uniform sampler2D u_lights;
uniform vec3 u_ambient;
uniform float u_gain; // lights fade as day comes

in vec2 v_lights;
out vec4 out_color;

const float BRIGHTEST = 1.45; // of daylight
const vec3 LUMA = vec3(0.3, 0.59, 0.11);

void main() {
    vec3 light = u_ambient;
#if VARIANT
    // A light drives the night's blue out, or the two together would be gray.
    vec3 lights = textureLod(u_lights, v_lights, 0.0).rgb * u_gain;
    light = light * (1.0 - dot(lights, LUMA)) + lights * BRIGHTEST;
#endif
    out_color = vec4(light * 0.5, 1.0);
}
