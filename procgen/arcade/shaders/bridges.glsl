// What a floor has over water: a thickness, posts or arches beneath it, and rails on top.

const vec4 SHADOW = vec4(0.02, 0.05, 0.14, 1.0);
const vec3 TIMBER = vec3(0.7, 0.51, 0.31), STONE = vec3(0.72, 0.69, 0.63);
const int SOUTH = 1, WEST = 3, EAST = 5, NORTH = 7; // among the 3x3 tiles
const float POST = 0.085;  // tiles from a post's middle to its side
const float INSET = 0.1;   // from the deck's edge to the middle of its rail
const float ENDLESS = 9.0; // a rail that goes on into the next tile

// One color laid on another, both multiplied by their alpha.
vec4 over(vec4 below, vec4 above) { return below * (1.0 - above.a) + above; }

// Tiles by which a point is inside a box of left, bottom, right and top. Its corners stay square.
float inside_box(vec2 point, vec4 box) {
    vec2 inside = min(point - box.xy, box.zw - point);
    return min(inside.x, inside.y);
}

// 1 for each side in a tile's flags: west, south, east, north.
vec4 sides(int flags) { return vec4(notEqual(ivec4(flags) & ivec4(1, 2, 4, 8), ivec4(0))); }

bool is_wooden(Floor look) { return look.kind <= FLOOR_BOARDS || look.kind == FLOOR_RUG; }

// The color of what carries a floor, and of its rails.
vec3 frame_color(Floor look) {
    vec3 color = look.kind <= FLOOR_MASONRY ? look.mean : look.kind == FLOOR_RUG ? TIMBER : STONE;
    return color * (is_wooden(look) ? vec3(0.74, 0.67, 0.63) : vec3(0.93));
}

// An outlined shape, for a point that is `inside` it by so many tiles.
vec4 outlined(vec3 color, float tone, float inside) {
    tone = mix(tone, -3.2, edge(0.02 - inside) * fade_in(0.07));
    return vec4(lit(color, tone), 1.0) * edge(inside);
}

// A block that stands over the box `base`, from `low` to `high` tiles up. We see its top and front.
vec4 block(vec2 point, vec4 base, float low, float high, vec3 color, float grain) {
    float inside = inside_box(point, base + vec4(0.0, low, 0.0, high));
    float top = edge(point.y - base.y - high);
    float front = -0.7 - 0.8 * saturated(1.0 - (base.z - point.x) / 0.07);
    return outlined(color, mix(front, 1.7, top) + grain, inside + 0.012);
}

// A ring of foam where something stands in the water.
vec4 wash(vec2 offset, float radius) {
    float away = length(offset * vec2(1.0, 1.9)) - radius;
    return vec4(0.9, 0.97, 1.0, 1.0) * 0.65 * line(away, 0.045) * fade_in(0.1);
}

// The south side of the deck on the next tile north. `ends` is 1 where it stops: west, east.
vec4 deck_side(Floor look, Spot spot, vec2 within, vec2 ends, float wet) {
    vec3 color = frame_color(look);
    float down = 1.0 - within.y;
    vec2 from_ends = vec2(within.x, 1.0 - within.x) + ENDLESS * (1.0 - ends);
    float from_end = min(from_ends.x, from_ends.y);
    if (is_wooden(look)) {
        float across = within.x < 0.5 ? within.x - ends.x * INSET : within.x - 1.0 + ends.y * INSET;
        vec4 legs = wash(vec2(across, down - 0.4), 0.12);
        float inside = min(POST + 0.01 - abs(across), 0.44 - down - 6.0 * across * across);
        legs = over(legs, outlined(color, -1.9 + 3.5 * down - 6.0 * across, inside));
        float plank_ends = 1.0 * edge(0.06 - down) - 1.2 * line(down - 0.07, 0.02);
        float beam = min(mix(0.07, 0.19, wet) - down, from_end);
        return over(legs * wet, outlined(color, -0.7 + plank_ends + 0.6 * spot.fine.x, beam));
    }
    // An arch springs from every second tile. The water shows through it.
    float across = abs(mod(spot.place.x, 2.0) - 1.0), height = mix(0.08, 0.56, wet);
    float arch = (length(vec2(across / 0.76, (0.6 - down) / 0.4)) - 1.0) * 0.45;
    arch = max(arch, 0.2 - from_end);
    vec4 beneath = SHADOW * 0.5 * fading(0.2, 0.62, down);
    beneath = over(beneath, wash(vec2(max(0.85 - across, 0.0), down - 0.54), 0.14));
    float tone = masonry(spot, vec2(2.5, 6.0)) * fade_in(0.12) - 1.0 - 1.1 * down;
    tone += 0.9 * edge(0.09 - arch) - 1.0 * line(arch - 0.1, 0.02);
    tone = mix(tone, -0.3, edge(0.07 - down)) - 1.2 * line(down - 0.09, 0.04);
    return over(beneath * wet, outlined(color, tone, min(min(height - down, arch), from_end)));
}

// A rail or a parapet over the line from `from` to `to`, with its shadow on the deck.
vec4 with_rail(vec4 picture, Floor look, Spot spot, vec2 point, vec2 from, vec2 to) {
    if (!look.rails) return picture;
    bool wooden = is_wooden(look);
    vec4 base = vec4(from, to) + vec4(-1.0, -1.0, 1.0, 1.0) * (wooden ? 0.045 : INSET);
    float shade = inside_box(point, base + vec4(0.0, -0.1, 0.13, 0.0));
    picture.rgb *= 1.0 - 0.3 * smoothstep(-0.04, 0.03, shade);
    vec3 color = frame_color(look);
    if (wooden) {
        float grain = 0.5 * spot.fine.y;
        vec4 lower = block(point, base + vec4(0.0, 0.04, 0.0, -0.04), 0.1, 0.15, color, grain);
        picture = over(picture, lower * float(from.y == to.y));
        return over(picture, block(point, base, 0.27, 0.31, color, grain));
    }
    float along = 2.0 * (from.y == to.y ? spot.place.x : spot.place.y);
    float tone = 0.5 * hash4(vec2(floor(along), 5.0)).x - 0.45;
    tone -= 1.5 * line((fract(along + 0.5) - 0.5) / 2.0, 0.025);
    return over(picture, block(point, base, 0.0, 0.21, color, tone * fade_in(0.12)));
}

// A post at `foot`. A parapet has them only at its ends, and a pier's barely clear the deck.
vec4 with_post(vec4 picture, Floor look, vec2 point, vec2 foot, bool at_end) {
    bool wooden = is_wooden(look);
    if (!wooden && !(at_end && look.rails)) return picture;
    float height = wooden ? look.rails ? 0.42 : 0.15 : 0.32;
    vec4 base = foot.xyxy + vec4(-1.0, -0.7, 1.0, 0.7) * (wooden ? POST : 0.13);
    return over(picture, block(point, base, 0.0, height, frame_color(look), 0.2));
}

// The rail along a tile's north or south side, at `y`. `goes_on` is for the west and the east.
vec4 with_cross_rail(vec4 picture, Floor look, Spot spot, vec2 point, float y, bvec2 goes_on) {
    vec2 ends = vec2(goes_on.x ? -ENDLESS : INSET, goes_on.y ? ENDLESS : 1.0 - INSET);
    picture = with_rail(picture, look, spot, point, vec2(ends.x, y), vec2(ends.y, y));
    bool west = point.x < 0.5, at_end = !(west ? goes_on.x : goes_on.y);
    float x = at_end ? west ? INSET + 0.03 : 0.97 - INSET : float(!west);
    return with_post(picture, look, point, vec2(x, y), at_end);
}

// Rails stand up, so those of the tile to the south reach into this one. The farthest come first.
vec4 with_rails(vec4 picture, int laid[9], int flags[9], Spot spot, vec2 within) {
    int open[9];
    for (int i = 0; i < 9; i++) open[i] = (flags[i] & LANDING) != 0 ? 0 : flags[i];
    int side = within.x < 0.5 ? 1 : 4;
    bool here = (open[OWN] & side) != 0, below = (open[SOUTH] & side) != 0;
    bool above = (open[NORTH] & side) != 0;

    // A tile that is open to the north has water there, so this and the one south never both are.
    bool own = (open[OWN] & 8) != 0;
    if (own || (open[SOUTH] & 8) != 0) {
        ivec2 beside = own ? ivec2(open[WEST], open[EAST]) : ivec2(open[0], open[2]);
        Floor look = floor_look(own ? laid[OWN] : laid[SOUTH]);
        bvec2 goes_on = notEqual(beside & 8, ivec2(0));
        picture = with_cross_rail(picture, look, spot, within, float(own) - INSET, goes_on);
    }
    if (here || below) {
        Floor look = floor_look(here ? laid[OWN] : laid[SOUTH]);
        float x = within.x < 0.5 ? INSET + 0.03 : 0.97 - INSET;
        float from = below ? -ENDLESS : INSET, to = here ? above ? ENDLESS : 1.0 - INSET : -INSET;
        if (to < ENDLESS) picture = with_post(picture, look, within, vec2(x, to), true);
        else picture = with_post(picture, look, within, vec2(x, 1.06), false);
        picture = with_rail(picture, look, spot, within, vec2(x, from), vec2(x, to - 0.06));
        if (here) picture = with_post(picture, look, within, vec2(x, below ? 0.06 : INSET), !below);
    }
    if ((open[OWN] & 2) != 0) {
        bvec2 goes_on = notEqual(ivec2(open[WEST], open[EAST]) & 2, ivec2(0));
        picture = with_cross_rail(picture, floor_look(laid[OWN]), spot, within, INSET, goes_on);
    }
    return picture;
}
