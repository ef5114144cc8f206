// Water that gives off light, as lava does.

// How strongly the water at a point, or the nearest within a few tiles, glows. RGB is its color.
vec4 glow_at(Nearby near) {
    vec4 glow = vec4(0.0);
    for (int i = 0; i < 9; i++) {
        int water = int(near.borders[i] >> 16) & ID;
        vec4 look = texelFetch(u_palette, ivec2(water, BIOME_GLOWS), 0);
        glow += near.weights[i] * look.a * vec4(look.rgb, 1.0);
    }
    return vec4(glow.rgb / max(glow.a, 1e-4), glow.a);
}

// Rafts of cooler crust on the water, and its light on the land.
vec3 with_glow(vec3 color, Nearby near, Spot spot, bool wet, float offshore) {
    vec4 glow = glow_at(near);
    if (wet) {
        float cool = spot.broad.z + 0.45 * spot.medium.z + 0.08 * spot.fine.z;
        cool -= 0.5 * (1.0 - smoothstep(0.0, 0.9, offshore));
        vec3 crust = color * color * (0.8 - 0.25 * edge(cool - 0.22));
        vec3 heat = color + (1.0 - color) * color * 0.7 * saturated(-1.8 * cool);
        return mix(color, mix(heat, crust, edge(cool - 0.02) * fade_in(0.3)), glow.a);
    }
    float light = glow.a * saturated(0.85 * (near.blended.y + 1.0));
    return mix(color, glow.rgb * (0.65 + color), 0.62 * light);
}
