// A page's alpha holds the distance from the shore in tiles, most finely where it is small.

const float SHORE_ALPHA = 48.0 / 255.0;
const float HALFWAY = 1.2;  // tiles
const float FARTHEST = 1.7; // tiles: no foam or glint tells greater distances apart
const float ALPHA_GAIN = (1.0 - SHORE_ALPHA) * (FARTHEST + HALFWAY) / FARTHEST;

float alpha_for(float shore) { return SHORE_ALPHA + ALPHA_GAIN * shore / (abs(shore) + HALFWAY); }

float shore_from(float alpha) {
    float share = (alpha - SHORE_ALPHA) / ALPHA_GAIN;
    return HALFWAY * share / (1.0 - abs(share));
}
