// The stand under the arm, and the ties that lie on the table and hold the board and the dispenser at their distances.
// Millimetres. The origin is on the table under the arm's base_link, with X ahead.
include <sizes.scad>
piece = "riser";  // [riser, board_tie, dispenser_tie, dispenser_foot]

plate = riser_plate;
cheek = 14;  // high

module span(low, high) translate(low) square(high - low);
// It reaches back from the origin, along -X.
module dovetail() polygon([[1, 8], [0, 8], [-14, 13], [-14, -13], [0, -8], [1, -8]]);
module at_front() translate([riser_front, board_at.y]) children();
module at_side() translate([dispenser_at.x, -riser_width / 2]) rotate(-90) children();

// Open at both sides, so that clamps reach under the top. The tail is for a clamp to the table.
module riser() difference() {
    rotate([90, 0, 0]) linear_extrude(riser_width, center = true) {
        difference() {
            span([riser_back, 0], [riser_front, riser_height]);
            span([riser_back + plate, plate], [riser_front - plate, riser_height - plate]);
            translate([riser_pan_axis, riser_height]) rotate(45) square(2, center = true);  // under the first joint
        }
        span([riser_back - 35, 0], [riser_back + 1, plate]);
        for (x = [riser_back + plate / 2, riser_front - plate / 2]) hull()
            for (end = [[x, riser_height - plate], [0, plate]]) translate(end) square(plate - 1, center = true);
    }
    translate([0, 0, -1]) linear_extrude(plate + 1 + fit) offset(delta = fit) {
        at_front() dovetail();
        at_side() dovetail();
    }
}

// Two cheeks and a stop, for the end of something that stands on the table from X = 0 onwards.
module fork(gap, length, spread) difference() {
    union() {
        linear_extrude(cheek) span([-plate, -gap / 2 - plate], [length, gap / 2 + plate]);
        if (spread) linear_extrude(plate) span([-plate, -spread / 2], [length, spread / 2]);
    }
    translate([0, -gap / 2 - fit, -1]) cube([length + 1, gap + 2 * fit, cheek + 2]);
}

module tie(length) {
    linear_extrude(plate) {
        dovetail();
        span([fit, -20], [length - 1, 20]);
    }
    translate([length, 0, 0]) children();
}

if (piece == "riser") rotate([-90, 0, 0]) riser();
if (piece == "board_tie") tie(board_at.x - board_width / 2 - riser_front) fork(board_foot_length, 25, 0);
if (piece == "dispenser_tie") tie(-dispenser_at.y + dispenser_front - riser_width / 2) fork(dispenser_thickness, 70, 70);
if (piece == "dispenser_foot") fork(dispenser_thickness, 50, 110);
