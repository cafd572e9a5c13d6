// An upright rack in which chips roll down to an open pocket. It has two halves and two lids, whose seams are at
// different heights, so that M3 screws join all four. Millimetres. The origin is the centre of the chip in the
// pocket, and Y here is up, because each piece is printed lying down.
include <sizes.scad>
piece = "rack_lower";  // [rack_lower, rack_upper, lid_lower, lid_upper]

bore = board_piece_diameter + dispenser_play;
track = [for (point = dispenser_track) point + [1, 1] * dispenser_play / 2];  // a chip rests on its floor and its end
// The outermost point of each bend. A level cut there crosses no lane's floor.
bends = [for (i = [1:len(track) - 2]) if ((track[i].x - track[i - 1].x) * (track[i + 1].x - track[i].x) < 0) track[i]];

module span(low, high) translate(low) square(high - low);

module outline() difference() {
    union() {
        span([dispenser_front, -dispenser_chip_height], [dispenser_rack_end, dispenser_rim]);
        span([dispenser_front, -dispenser_chip_height], [-board_piece_diameter / 2, 0]);  // the stop
        span([dispenser_rack_start, -dispenser_chip_height], [dispenser_rack_end, dispenser_top]);
    }
    for (i = [0:len(bends) - 1], up = [-5, 5])
        translate([i % 2 ? dispenser_rack_end - 6 : dispenser_rack_start + 6, bends[i].y + up]) circle(d = 3.6, $fn = 8);
}

module channel() {
    path = concat(track, [track[len(track) - 1] + [0, bore]]);  // chips go in at the top
    for (i = [1:len(path) - 1]) hull() for (point = [path[i - 1], path[i]]) translate(point) circle(d = bore, $fn = 36);
}

module half(upper, seam) intersection() {
    children();
    translate([-500, upper ? seam : seam - 1000]) square(1000);
}

module rack(upper) difference() {
    linear_extrude(dispenser_wall + dispenser_slot) half(upper, bends[2].y) outline();
    translate([0, 0, dispenser_wall]) linear_extrude(dispenser_slot + 1)
        half(upper, bends[2].y + (upper ? -1 : 1)) channel();
}

// The holes show how many chips are left, and let a pencil free one that sticks.
module lid(upper) linear_extrude(dispenser_wall) half(upper, bends[1].y) difference() {
    outline();
    for (chip = dispenser_chips) if (chip.x > dispenser_rack_start + 8) translate([chip.x, chip.z]) circle(d = 8, $fn = 16);
}

if (piece == "rack_lower") rack(false);
if (piece == "rack_upper") rack(true);
if (piece == "lid_lower") lid(false);
if (piece == "lid_upper") lid(true);
