// Hill shading. Heights are in the unit of hills.py: a typical slope rises 1 in a tile.

const float LEDGE_RISE = 6.0; // from one ledge to the next

// Shading alone reads as the shadows of clouds when seen from near, so each contour gets a soft
// ledge: a pale lip, and a skirt of shade below it.
float ledges(float height, float steepness, float facing, Spot spot) {
    float spacing = LEDGE_RISE / steepness; // tiles
    float wander = (0.5 * spot.medium.y + 0.1 * spot.fine.y) / spacing;
    float below = (1.0 - fract(height / LEDGE_RISE + wander)) * spacing; // tiles under the next
    float reach = min(0.75 * spacing, 2.2);
    float skirt = 1.0 - saturated(below / reach);
    float lip = 1.0 - saturated((spacing - below) / (0.6 * reach));
    float slope = (0.3 * facing - 0.42) * skirt * skirt + 0.3 * lip * lip;
    float strength = smoothstep(0.15, 1.0, steepness) * smoothstep(-0.45, 0.05, spot.broad.w);
    strength *= min(0.75 + 0.15 * steepness, 1.5) * legible(0.25 * min(spacing, 1.0));
    return mix(0.3, slope, edge(below - 0.7 * u_texel)) * strength;
}

// The tone of the ground's slope.
float hillside(Around near, Spot spot) {
    vec2 slope = SMOOTH == 1 ? near.slope : near.own_slope;
    float steepness = length(slope) + 1e-4;
    float facing = -dot(slope, TOWARD_SUN) / steepness;
    float tone = facing * (facing > 0.0 ? 0.4 : 0.35) * log(1.0 + min(steepness, 40.0));
    return SMOOTH == 1 ? tone + ledges(near.blended.z, steepness, facing, spot) : tone;
}
