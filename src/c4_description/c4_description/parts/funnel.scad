// The funnel on top of the board, in two lengths, and the seat that holds a chip over a column during set-up.
// Millimetres. Z is up from the board's top; each piece is turned over for printing.
include <sizes.scad>
piece = "funnel_long";  // [funnel_long, funnel_short, seat]

grip = board_thickness / 2 + fit;

// A shape in Y and Z, drawn out along X.
module along(start, length) translate([start, 0, 0]) rotate([90, 0, 90]) linear_extrude(length) children();
module mirrored(half) polygon(concat(half, [for (i = [len(half) - 1:-1:0]) [-half[i].x, half[i].y]]));
module hollow() mirrored([[funnel_throat / 2, 0], [funnel_mouth / 2, funnel_height]]);

module shell() difference() {
    mirrored([
        [grip + funnel_wall, -funnel_skirt], [grip + funnel_wall, funnel_wall],
        [funnel_mouth / 2 + funnel_wall, funnel_height]
    ]);
    mirrored([[grip, -funnel_skirt - 1], [grip, 0]]);
}

// X runs from the row's end. The long piece has the divider at which the two meet.
module funnel(count, closed) difference() {
    along(-funnel_wall, funnel_wall + count * board_pitch + (closed ? 1 : -1) * funnel_divider / 2) shell();
    for (column = [0:count - 1])
        along(column * board_pitch + funnel_divider / 2, board_pitch - funnel_divider + (closed || column < count - 1 ? 0 : 1))
            mirrored([
                [funnel_throat / 2, -1], [funnel_throat / 2, 0],
                [funnel_mouth / 2, funnel_height], [funnel_mouth / 2, funnel_height + 1]
            ]);
    // A notch marks the middle of the end column.
    translate([board_pitch / 2, 0, funnel_height]) rotate([0, 45, 0]) cube([3, 100, 3], center = true);
}

module seat() {
    length = board_pitch - funnel_divider - 2 * fit;
    radius = board_piece_diameter / 2;
    difference() {
        along(-length / 2, length) {
            intersection() {
                offset(delta = -fit) hollow();
                translate([-50, funnel_height - 12]) square(100);
            }
            mirrored([[funnel_mouth / 2 - 2, funnel_height - 1], [funnel_mouth / 2 - 2, funnel_height]]);
            translate([-funnel_mouth / 2 - funnel_wall, funnel_height])
                square([funnel_mouth + 2 * funnel_wall, funnel_drop + 0.4 * radius]);
        }
        translate([0, 0, funnel_height + funnel_drop + radius]) rotate([90, 0, 0])
            cylinder(r = radius, h = board_piece_thickness + 2 * fit, center = true, $fn = 32);
    }
}

rotate([180, 0, 0]) {
    if (piece == "funnel_long") funnel(ceil(board_columns / 2), true);
    if (piece == "funnel_short") funnel(floor(board_columns / 2), false);
    if (piece == "seat") seat();
}
