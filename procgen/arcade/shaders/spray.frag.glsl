// A round head that narrows and fades toward its tail. The color comes out premultiplied.

const float TAIL_WIDTH = 0.5;   // of the head's
const float TAIL_ALPHA = 0.15;  // likewise

in vec2 v_place;
flat in float v_length;
flat in float v_radius;
flat in float v_softness;
flat in vec4 v_color;

out vec4 out_color;

void main() {
    float along = clamp(v_place.x, 0.0, v_length);
    float tailward = along / max(v_length, 1.0);
    float radius = v_radius * mix(1.0, TAIL_WIDTH, tailward);
    float inside = radius + 0.5 - distance(v_place, vec2(along, 0.0));
    float cover = clamp(inside / max(radius * v_softness, 1.0), 0.0, 1.0);
    cover = mix(cover, smoothstep(0.0, 1.0, cover), v_softness);
    float alpha = v_color.a * cover * mix(1.0, TAIL_ALPHA, tailward);
    out_color = vec4(v_color.rgb, 1.0) * alpha;
}
