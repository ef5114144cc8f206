// Fragment shader: adds one light to the light map. VARIANT is its kind.

uniform sampler2D u_tiles;   // wall, water and open water; or for GLOW, the biomes' light
uniform vec2 u_tiles_size;
uniform sampler2D u_shadows; // for each light a row: how far each ray gets, over the radius

in vec2 v_place;
in vec2 v_within;
flat in vec2 v_radii;
flat in vec4 v_color; // and its row of u_shadows
out vec4 out_color;

const float TAU = 6.2831853;
// Water mirrors light more than it scatters it. And a flame's yellow would turn its blue to green.
const vec3 ON_WATER = vec3(0.72, 0.48, 0.42);
const float ON_A_WALL = 0.6; // or the top of a wall would look like more floor
const float FACE = 0.25, DEEPEST = 1.1; // tiles into a wall between which light fades

// How much of a light gets past the walls. Four rays are blended, which softens a shadow's edge.
float unshadowed(float reach) {
    float ray = atan(v_within.y, v_within.x + 1e-6) / TAU * float(RAYS) - 0.5;
    float first = floor(ray), past = ray - first, row = (v_color.a + 0.5) / float(SHADOW_ROWS);
    vec4 rays = (first + vec4(-0.5, 0.5, 1.5, 2.5)) / float(RAYS);
    vec4 walls = vec4(
        textureLod(u_shadows, vec2(rays.x, row), 0.0).r,
        textureLod(u_shadows, vec2(rays.y, row), 0.0).r,
        textureLod(u_shadows, vec2(rays.z, row), 0.0).r,
        textureLod(u_shadows, vec2(rays.w, row), 0.0).r
    );
    vec4 lit = 1.0 - smoothstep(FACE, DEEPEST, (reach - walls) * v_radii.x);
    return dot(lit, vec4(1.0 - past, 2.0 - past, 1.0 + past, past)) / 4.0;
}

void main() {
    float squared = dot(v_within, v_within), inside = max(1.0 - squared, 0.0);
    vec3 color = v_color.rgb;
#if VARIANT == GLOW
    color = textureLod(u_tiles, v_place / u_tiles_size, 0.0).rgb;
#elif VARIANT == SPOT
    color *= 0.8 * inside * inside * inside;
#elif VARIANT == SHEEN
    float water = textureLod(u_tiles, v_place / u_tiles_size, 0.0).b;
    color *= vec3(0.75, 0.52, 0.3) * inside * inside * smoothstep(0.4, 1.0, water);
#else
    // Bright near the flame, and level where it ends, so that it has no rim.
    color *= 0.9 * inside * inside / (1.0 + 3.0 * squared);
    vec4 tile = textureLod(u_tiles, v_place / u_tiles_size, 0.0);
    color *= mix(vec3(1.0), ON_WATER, tile.b);
#if VARIANT == SHADOWED_POOL
    color *= unshadowed(sqrt(squared)) * mix(1.0, ON_A_WALL, smoothstep(0.35, 0.65, tile.r));
#endif
#endif
    out_color = vec4(color, 1.0);
}
