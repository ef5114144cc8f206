// Fragment shader: how far one ray of a light gets before it meets a wall, over the light's radius.

uniform sampler2D u_tiles; // red is 1 on a wall. Filtered, a stair of tiles is a slope.
uniform vec2 u_tiles_size;

in float v_turn;
flat in vec2 v_middle;
flat in float v_radius;
out vec4 out_color;

const float TAU = 6.2831853;
const float STRIDE = 0.45; // tiles
const float SOLID = 0.5;
const float OWN_TILE = 0.8; // tiles within which a torch that is set in a wall shines through it

float wall_at(vec2 place) { return textureLod(u_tiles, place / u_tiles_size, 0.0).r; }

void main() {
    vec2 heading = vec2(cos(v_turn * TAU), sin(v_turn * TAU));
    float before = wall_at(v_middle), gone = before > SOLID ? OWN_TILE - STRIDE : 0.0;
    before = min(before, SOLID - 0.01);
    while (gone < v_radius) {
        float wall = wall_at(v_middle + heading * (gone + STRIDE));
        if (wall > SOLID) {
            gone += STRIDE * (SOLID - before) / (wall - before);
            break;
        }
        before = wall;
        gone += STRIDE;
    }
    out_color = vec4(gone / v_radius);
}
