// One droplet an instance: a quad around the line from its head back along its trail.

uniform mat2 axes;     // tiles to clip space
uniform vec2 offset;   // the view's anchor in clip space
uniform float pixel;   // in tiles
uniform float grain;   // a pixel of the ground's art, in tiles; 0 if that is not pixel art

in vec2 in_vertex;     // x: 0 at the head, 1 at the tail. y: 0 or 1, across
in vec2 in_head;       // tiles from the anchor
in vec2 in_trail;      // from the head to the tail
in float in_radius;
in float in_softness;  // the part of the radius over which it fades out
in vec4 in_color;

out vec2 v_place;      // pixels from the head: along the trail, and across it
out vec2 v_position;   // tiles from the anchor
flat out vec2 v_along;
flat out float v_length;
flat out float v_radius;
flat out float v_softness;
flat out vec4 v_color;

void main() {
    float span = length(in_trail);
    vec2 along = span > 0.0 ? in_trail / span : vec2(0.0, 1.0);
    float margin = in_radius + pixel + 1.5 * grain;
    vec2 place = mix(vec2(-margin), vec2(span + margin, margin), in_vertex);
    vec2 position = in_head + along * place.x + vec2(-along.y, along.x) * place.y;
    gl_Position = vec4(axes * position + offset, 0.0, 1.0);
    v_place = place / pixel;
    v_position = position;
    v_along = along;
    v_length = span / pixel;
    v_radius = in_radius / pixel;
    v_softness = in_softness;
    v_color = in_color;
}
