// Vertex shader: puts a box of a page on the screen. Every number stays small, however far the
// view is from the origin.

uniform mat2 u_axes;        // from tiles to clip space
uniform vec2 u_offset;      // the view's anchor in clip space
uniform float u_span;       // tiles along a page's side
uniform vec2 u_home_page;   // the page that the anchor is on, modulo WRAP
uniform vec2 u_home_corner; // its corner, in tiles from the anchor

in vec2 in_vertex;
in vec2 in_page;    // modulo WRAP
in vec4 in_box;     // left, bottom, right, top, as fractions of the page
in vec4 in_picture; // the same in the atlas of pages
in vec4 in_surface; // the same in the atlases of foam and current
in vec4 in_foam;    // of a river, 0..255

out vec2 v_place; // in tiles from the anchor
out vec2 v_picture;
// In a multisampled window, a pixel's center can lie outside the quad. The gutter has room for that
// or for refraction, but not for both, so refraction starts from a point inside.
centroid out vec2 v_bed;
out vec2 v_surface;
flat out vec4 v_foam;

void main() {
    vec2 corner = mix(vec2(-OVERLAP), vec2(1.0 + OVERLAP), in_vertex);
    vec2 page = mod(in_page - u_home_page + WRAP / 2.0, WRAP) - WRAP / 2.0;
    v_place = (page + mix(in_box.xy, in_box.zw, corner)) * u_span + u_home_corner;
    v_bed = v_picture = mix(in_picture.xy, in_picture.zw, corner);
    v_surface = mix(in_surface.xy, in_surface.zw, corner);
    v_foam = in_foam / 255.0;
    gl_Position = vec4(u_axes * v_place + u_offset, 0.0, 1.0);
}
