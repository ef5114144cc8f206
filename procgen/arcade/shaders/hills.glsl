// Hill shading. Heights are in the unit of HeightScale: a typical slope rises 1 in a tile.

const float LEDGE_RISE = 6.0; // from one ledge to the next
const float FAR_RELIEF = 1.6; // times the shading, where tiles are too small for ledges

// Shading alone reads as the shadows of clouds when seen from near, so each contour gets a ledge:
// a pale lip, a face, and a shadow at its foot. As with walls, a face is tallest where it looks
// south. It ends by narrowing, for one that faded would look like a smudge.
float ledges(float height, float steepness, vec2 downhill, float rocky, Spot spot) {
    float spacing = LEDGE_RISE / steepness; // tiles
    vec4 facet = hash4(vec2(floor(2.5 * spot.place.x + 1.6 * spot.medium.x), 0.0));
    float wander = 0.45 * spot.medium.y + 0.1 * spot.fine.y;
    float below = (1.0 - fract((height + wander * steepness) / LEDGE_RISE)) * spacing; // tiles
    float size = saturated(1.4 * steepness - 0.5);
    size *= saturated(3.5 * spot.broad.w + 0.9 + 0.6 * rocky);
    float tall = min(mix(0.6, 1.0, rocky) * (0.7 - 0.5 * downhill.y), 0.5 * spacing) * size;
    tall *= 1.0 + rocky * 0.4 * (facet.y - 0.5) + 0.5 * spot.fine.z * (1.0 - rocky);

    float sunlit = dot(downhill, TOWARD_SUN);
    float down = below / (tall + 0.01); // 0 at the face's top, 1 at its foot
    float face = mix(size * (0.16 * down - 0.42), -0.9 - 0.6 * down, rocky);
    face += 0.25 * size * sunlit;
    face += rocky * 0.9 * (facet.x - 0.5) * saturated(0.3 - downhill.y) * fade_in(0.25);
    float skirt = saturated(1.0 - (below - tall) / min(0.4 * spacing, 1.3));
    float lip = saturated(1.0 - (spacing - below) / min(0.5 * spacing, 1.2));
    float rim = rocky * 0.5 * edge(0.08 - spacing + below) * fade_in(0.1);
    float top = size * (0.35 + 0.3 * rocky);
    float tread = top * lip * lip + size * (rim - (0.2 + 0.3 * rocky) * skirt * skirt);
    float tone = mix(tread, face * saturated(tall / u_texel), edge(tall - below));
    return mix(top, tone, edge(below - 0.7 * u_texel)) * fade_in(0.22 * min(spacing, 1.6));
}

// The tone that the sun gives to the ground's slope.
float slope_light(Nearby near) {
    vec2 slope = SMOOTH == 1 ? near.slope : near.own_slope;
    float steepness = length(slope) + 1e-4;
    float facing = -dot(slope, TOWARD_SUN) / steepness;
    return facing * (facing > 0.0 ? 0.48 : 0.46) * log(1.0 + min(steepness, 40.0));
}

// The same with ledges, where the ground's pattern is of this kind.
float hillside(Nearby near, Spot spot, int kind) {
    vec2 slope = near.slope;
    float steepness = length(slope) + 1e-4, tone = slope_light(near);
    if (kind == SAND) tone = max(tone, 0.6 * tone); // a beach in full shade looks muddy
    if (SMOOTH == 0) return tone;
    float steps = ledges(near.blended.z, steepness, -slope / steepness, float(kind == ROCK), spot);
    tone *= mix(FAR_RELIEF, 1.0, fade_in(0.6));
    return tone + (kind == PAVING || kind == SAND ? 0.0 : steps);
}
