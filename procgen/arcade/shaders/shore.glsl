// A page's alpha holds the distance from the shore in tiles, most finely where it is small.

const float SHORE_ALPHA = 32.0 / 255.0;
const float HALFWAY = 1.2; // tiles

float alpha_for(float shore) {
    return SHORE_ALPHA + (1.0 - SHORE_ALPHA) * shore / (abs(shore) + HALFWAY);
}

float shore_from(float alpha) {
    float share = (alpha - SHORE_ALPHA) / (1.0 - SHORE_ALPHA);
    return HALFWAY * share / (1.0 - abs(share));
}
