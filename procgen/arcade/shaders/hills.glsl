// Hill shading. Heights are in the unit of HeightScale: a typical slope rises 1 in a tile.

const float LEDGE_RISE = 8.0; // from one contour to the next
const float NEAR_RELIEF = 1.15; // times the shading
const float FAR_RELIEF = 1.6;   // the same, where tiles are too small for ledges
const vec3 EARTH = vec3(0.5, 0.37, 0.25);

// What a slope does to the ground's color.
struct Hillside {
    float tone;
    float face; // 1 where a ledge shows what is beneath the ground
    float slope; // the tone, without that of ledges
};

// Shading alone reads as the shadows of clouds when seen from near, so short ledges break out along
// the contours: a bright lip, a face of small blocks, and a shadow. As with cliffs, only a face
// that looks south is seen. Steep ground skips contours, or ledges would crowd into stripes.
Hillside ledges(float height, float steepness, vec2 downhill, float rocky, Spot spot) {
    float contour = floor(height / LEDGE_RISE + 0.5);
    float below = (contour * LEDGE_RISE - height) / steepness; // tiles
    below += 0.5 * spot.medium.y + 0.16 * spot.fine.y;
    float spacing = LEDGE_RISE / steepness;
    float room = spacing * (mod(contour, 4.0) == 0.0 ? 4.0 : 2.0 - mod(contour, 2.0));
    // Each contour takes its own mix of two noises, and so breaks in its own places.
    vec2 own = abs(fract(0.375 * contour + vec2(0.0, 0.75)) * 5.0 - 2.5) - 1.25;
    float run = dot(spot.broad.wy, own) + 0.2 * spot.medium.w;
    float size = min(saturated(1.4 * steepness - 0.8), saturated(0.7 * room - 1.7));
    size = min(size, saturated(0.35 - 1.4 * downhill.y + 0.3 * rocky));
    size = saturated(5.0 * (run + 0.08 * rocky + 0.05) - 2.2 * (1.0 - size));

    float along = abs(downhill.x) < 0.85 ? spot.place.x : spot.place.y;
    float column = 2.0 * along + 0.9 * spot.medium.x + 0.3 * spot.fine.x;
    vec4 block = hash4(vec2(floor(column), contour));
    float across = fract(column), corners = abs(2.0 * across - 1.0);
    // A ledge ends with a whole block, for one that tapered away would look like a scratch.
    size = saturated(size * 1.3 - 0.3 * block.w);
    float tall = mix(0.58, 0.85, rocky) * (0.7 - 0.3 * downhill.y) * (0.45 + 0.55 * size);
    tall *= (0.9 + 0.3 * block.y - 0.3 * corners * corners * corners) * smoothstep(0.0, 0.1, size);
    tall = min(tall, 0.4 * spacing);
    below += 0.42 * tall + 0.1 * (block.z - 0.5);

    float shows = saturated(tall / (1.5 * u_texel) - 0.4) * smoothstep(0.04, 0.1, tall);
    float turf = (1.0 - rocky) * 0.3 * tall * (0.6 + spot.fine.z); // creeps up the foot of a bank
    float face = edge(min(below, tall - turf - below)) * shows;
    float stone = 0.8 * (block.x - 0.5) + 0.7 * edge((0.3 + 0.3 * block.z - across) / 2.0) - 0.45;
    stone += 1.5 * rocky * edge(tall * (0.3 - 0.12 * across) - below) - 1.1 * below / (tall + 0.01);
    float crack = edge(0.025 - min(min(across / 2.0, tall - below), below + 0.012));
    stone = mix(stone, -2.4, crack * fade_in(0.1) * (0.25 + 0.75 * rocky));
    stone += (1.0 - rocky) * (0.6 * below / (tall + 0.01) - 1.5 * edge(0.1 - below));
    float reach = min(0.45 * spacing - 0.4, 1.1) * size + 1e-3;
    float lip = saturated(1.0 + below / reach), skirt = saturated(1.0 - (below - tall) / reach);
    float above = 0.8 * lip * lip + 0.7 * edge(below + 0.07);
    float beneath = -0.45 * skirt * skirt - (0.25 + 0.35 * rocky) * edge(1.4 * tall - below);
    return Hillside(mix(shows * (below < 0.0 ? above : beneath), stone, face), face, 0.0);
}

// The tone that the sun gives to the ground's slope.
float slope_light(Nearby near) {
    vec2 slope = SMOOTH == 1 ? near.slope : near.own_slope;
    float steepness = length(slope) + 1e-4;
    float facing = -dot(slope, TOWARD_SUN) / steepness;
    return facing * (facing > 0.0 ? 0.48 : 0.46) * log(1.0 + min(steepness, 40.0));
}

// The same with ledges, where the ground's pattern is of this kind.
Hillside hillside(Nearby near, Spot spot, int kind) {
    float tone = slope_light(near), far = 1.0 - fade_in(0.6);
    if (kind == SAND) tone = max(tone, 0.6 * tone); // a beach in full shade looks muddy
#if TERRACED
    // From afar a cliff is only a line, so each terrace is paler than the one below.
    far = smoothstep(0.04, 0.3, u_texel);
    float paler = 3.2 * (near.altitude - 0.33);
    tone = tone * mix(0.6, 1.0, far) + far * min(paler, 0.6 * paler);
    return Hillside(tone, 0.0, tone);
#else
    if (SMOOTH == 0) return Hillside(tone, 0.0, tone);
    float steepness = length(near.slope) + 1e-4, rocky = float(kind == ROCK || kind == SNOW);
    Hillside ledge = ledges(near.blended.z, steepness, -near.slope / steepness, rocky, spot);
    float shown = kind == PAVING || kind == SAND ? 0.0 : 1.0;
    tone *= mix(NEAR_RELIEF, FAR_RELIEF, far);
    return Hillside(tone + shown * ledge.tone, shown * ledge.face, tone);
#endif
}

// What a ledge's face is made of, under ground of this kind and color.
vec3 beneath_ground(vec3 color, int kind) {
    if (kind == SNOW) return color * vec3(0.7, 0.66, 0.64);
    return kind == GRASS || kind == LEAVES ? mix(color, 1.5 * EARTH, 0.72) : color;
}
