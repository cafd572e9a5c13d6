/* Tunes the move order's weights on random positions, and prints a new weights.inc.
 *
 *     tune PAIRS FEWEST_CHIPS MOST_NODES RATE SEED
 *
 * An evolution strategy: solve a position with the weights nudged one way and then the opposite
 * way, and move towards whichever took fewer nodes. It starts from the present weights.
 *
 *     cmake -S training/search -B /tmp/search -DCMAKE_C_FLAGS=-march=native && cmake --build /tmp/search
 *     /tmp/search/tune 100000 15 30000 0.15 3 > /tmp/weights.inc && cp /tmp/weights.inc src/c4_brain/search/ */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TUNABLE static
#define SEARCHES portable_searches
#include "searches.c"
#include "positions.h"

enum { PER_ROLE = sizeof(Weights) / sizeof(int), TOTAL = ROLES * PER_ROLE, NUDGE = 14 };

static int *weight(int index) { return (int *)&weights[index / PER_ROLE] + index % PER_ROLE; }

static void print_list(int from, int length, const char *end) {
    for (int i = 0; i < length; i++) printf("%s%d", i ? ", " : "{", *weight(from + i));
    printf("}%s", end);
}

int main(int argc, char **argv) {
    if (argc != 6) return fputs("usage: tune PAIRS FEWEST_CHIPS MOST_NODES RATE SEED\n", stderr), 2;
    int pairs = atoi(argv[1]), fewest = atoi(argv[2]), limit = atoi(argv[3]);
    double rate = atof(argv[4]), centre[TOTAL], nudge[TOTAL];
    srand48(atoi(argv[5]));
    Solver *solver = c4_create(64 << 20, 1, 1);
    for (int i = 0; i < TOTAL; i++) centre[i] = *weight(i);
    for (int pair = 0; pair < pairs; pair++) {
        Position p = random_position(fewest + (int)(lrand48() % 6));
        double nodes[2] = {0};
        for (int i = 0; i < TOTAL; i++) {
            /* A threat is worth many lines, so its weights take larger steps. */
            int size = i % PER_ROLE < PER_ROLE - LINE_FEATURES ? 3 * NUDGE : NUDGE;
            nudge[i] = lrand48() % 2 ? size : -size;
        }
        for (int side = 0; side < 2; side++) {
            for (int i = 0; i < TOTAL; i++) *weight(i) = (int)lround(centre[i] + (side ? -1 : 1) * nudge[i]);
            nodes[side] = nodes_for(solver, &p, (uint64_t)limit);
        }
        /* Long searches count for more, since they are where the time goes. */
        double gain = (cbrt(nodes[1]) - cbrt(nodes[0])) / cbrt(limit);
        for (int i = 0; i < TOTAL; i++) centre[i] += rate * (1 - (double)pair / pairs) * gain * nudge[i];
    }
    for (int i = 0; i < TOTAL; i++) *weight(i) = (int)lround(centre[i]);
    puts("/* Written by training/search/tune.c. */");
    for (int at = 0; at < TOTAL; at += PER_ROLE) {
        putchar('{');
        print_list(at, HALF_COLUMNS, ", ");
        print_list(at + HALF_COLUMNS, ROWS, ",\n ");
        print_list(at + HALF_COLUMNS + ROWS, FEATURES, "},\n");
    }
    c4_destroy(solver);
}
