// A round head that narrows and fades toward its tail. The color comes out premultiplied.

const float TAIL_WIDTH = 0.5;   // of the head's
const float TAIL_ALPHA = 0.15;  // likewise
const float LEAST_DOT = 0.62;   // pixels of art in radius: any smaller would flicker

uniform float pixel; // in tiles
uniform float grain;

in vec2 v_place;
in vec2 v_position;
flat in vec2 v_along;
flat in float v_length;
flat in float v_radius;
flat in float v_softness;
flat in vec4 v_color;

out vec4 out_color;

void main() {
    // Over pixel art, a droplet is drawn as it is at the middle of each of the art's pixels.
    bool coarse = grain > 1.5 * pixel;
    vec2 to_middle = coarse ? (0.5 - fract(v_position / grain)) * grain / pixel : vec2(0.0);
    vec2 place = v_place + to_middle * mat2(v_along, -v_along.y, v_along.x);
    float along = clamp(place.x, 0.0, v_length);
    float tailward = along / max(v_length, 1.0);
    float radius = v_radius * mix(1.0, TAIL_WIDTH, tailward);
    if (coarse) radius *= 1.0 - 0.5 * v_softness; // wide mist would muddy the art's colors
    float away = distance(place, vec2(along, 0.0));
    float cover = clamp((radius + 0.5 - away) / max(radius * v_softness, 1.0), 0.0, 1.0);
    cover = mix(cover, smoothstep(0.0, 1.0, cover), v_softness);
    float in_dot = step(away, max(radius, LEAST_DOT * grain / pixel));
    if (coarse) cover = v_softness > 0.0 ? floor(3.0 * cover + 0.5) / 3.0 : in_dot;
    float alpha = v_color.a * cover * mix(1.0, TAIL_ALPHA, tailward);
    out_color = vec4(v_color.rgb, 1.0) * alpha;
}
