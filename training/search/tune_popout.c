/* Learns popout_weights.inc from games against itself, and prints it: tune_popout GAMES DEPTH RATE
 *
 * It starts from the present weights. Each quiet position's static value is moved towards a blend
 * of what the searches on the following moves found, and of the result (Sutton's TD-lambda).
 * The present weights came from `15000 3 20` and then this; copy the result into src/c4_brain/search:
 *
 *     cmake -S training/search -B /tmp/search -DCMAKE_C_FLAGS=-march=native && cmake --build /tmp/search
 *     /tmp/search/tune_popout 20000 5 12 > /tmp/popout_weights.inc */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define POPOUT_TUNABLE static
#include "popout_guess.h"

enum { PLY_LIMIT = 84, OPENING = 8 /* random plies, at most */ };
static const double LAMBDA = 0.7, EXPLORING = 0.04;
static double exact[2][2][2 * TRAITS], squares[2][2][2 * TRAITS];
static Notes notes;

void searcher_poll(Searcher *searcher) { searcher->next_poll = UINT64_MAX; }

static double chance(int value) { return 1 / (1 + exp(-(double)value / ODDS_UNIT)); }

/* One step of AdaGrad, which gives rare traits the larger steps. */
static void learn(Chips c, double target, double rate) {
    Cells filled = c.mine | c.theirs;
    Side mover = side_of(c.mine, filled), other = side_of(c.theirs, filled);
    if (can_win(&mover, filled) || can_win(&other, filled)) return;
    int16_t traits[2 * TRAITS];
    find_traits(&mover, &other, traits);
    find_traits(&other, &mover, traits + TRAITS);
    int odd = count(filled) % 2;
    double error = target - chance(static_value(&mover, &other)), full = count(filled) / (double)CELLS;
    for (int late = 0; late < 2; late++)
        for (int i = 0; i < 2 * TRAITS; i++) {
            double slope = error * traits[i] * (late ? full : 1 - full);
            squares[odd][late][i] += slope * slope;
            exact[odd][late][i] += rate * slope / sqrt(1 + squares[odd][late][i]);
            trait_weights[odd][late][i] = (int16_t)lround(exact[odd][late][i]);
        }
}

static void play(int depth, double rate) {
    Searcher searcher = {0};
    Chips seen[PLY_LIMIT], c = {0, 0};
    double chances[PLY_LIMIT], target = 0.5;
    bool explored[PLY_LIMIT];
    int plies = 0;
    for (long opening = lrand48() % (OPENING + 1); plies < PLY_LIMIT;) {
        Side mover = side_of(c.mine, c.mine | c.theirs), other = side_of(c.theirs, c.mine | c.theirs);
        int moves[NO_MOVE], listed = list_moves(&notes, &mover, &other, NO_MOVE, moves);
        bool won = can_win(&mover, c.mine | c.theirs);
        if (won || !listed) {
            target = won;
            break;
        }
        int best = -2 * SEEN_WIN, move = moves[0];
        for (int i = 0; i < listed; i++) {
            Chips child = after_move(c, moves[i]);
            int value = -guess(&searcher, &notes, child, PLY_LIMIT - plies - 1, depth - 1, -2 * SEEN_WIN, -best);
            if (value > best) best = value, move = moves[i];
        }
        seen[plies] = c, chances[plies] = chance(best);
        explored[plies] = plies < opening || drand48() < EXPLORING;
        c = after_move(c, explored[plies++] ? moves[lrand48() % listed] : move);
    }
    while (plies--) {
        double kept = explored[plies] ? 0 : LAMBDA; /* what follows a random move says nothing */
        target = kept * (1 - target) + (1 - kept) * chances[plies];
        if (PLY_LIMIT - plies > FADING_PLIES) learn(seen[plies], target, rate);
    }
}

int main(int argc, char **argv) {
    if (argc != 4) return fputs("usage: tune_popout GAMES DEPTH RATE\n", stderr), 2;
    for (int set = 0; set < 4; set++)
        for (int i = 0; i < 2 * TRAITS; i++) exact[set / 2][set % 2][i] = trait_weights[set / 2][set % 2][i];
    srand48(1);
    for (int games = atoi(argv[1]); games > 0; games--) play(atoi(argv[2]), atof(argv[3]));
    puts("/* Written by training/search/tune_popout.c. */");
    for (int set = 0; set < 4; set++)
        for (int i = 0; i < 2 * TRAITS; i++) {
            const char *before = i == TRAITS ? "\n  " : i ? " " : set % 2 ? " {" : "{{";
            const char *after = i + 1 < 2 * TRAITS ? "," : set % 2 ? "}},\n" : "},\n";
            printf("%s%d%s", before, trait_weights[set / 2][set % 2][i], after);
        }
}
