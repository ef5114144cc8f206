#version 330

precision highp float;

uniform vec4 edges;  // left, bottom, right and top, from -1 to 1 across the viewport
uniform vec2 rim;    // the fraction of the picture to leave out at each edge

in vec2 in_uv;
out vec2 uv;

void main() {
    gl_Position = vec4(mix(edges.xy, edges.zw, in_uv), 0.0, 1.0);
    uv = mix(rim, 1.0 - rim, vec2(in_uv.x, 1.0 - in_uv.y));  // row 0 is the top
}
