// The game's sprites when they are drawn apart from the objects. As with arcade's own, colors come
// out straight and what is clear is left alone, so that a blend function means what it does there.

uniform sampler2D atlas;      // premultiplied

in vec2 v_uv;
flat in vec4 v_bounds;
in float v_dry;
flat in vec4 v_tint;

out vec4 f_color;

const float SEEN_UNDER_WATER = 0.28;

void main() {
    vec4 color = textureLod(atlas, clamp(v_uv, v_bounds.xy, v_bounds.zw), 0.0) * v_tint;
    if (color.a == 0.0) discard;
    f_color = vec4(color.rgb / color.a, color.a * clamp(v_dry, SEEN_UNDER_WATER, 1.0));
}
