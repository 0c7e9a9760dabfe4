// How much is each first click worth to red, if everybody plays at random from then on?
#include <glowgrid.h>

#include <array>
#include <cstdio>
#include <stdexcept>

static void must(gg_status status) {
    if (status != GG_OK) throw std::runtime_error(gg_status_message(status));
}

int main() {
    gg_maze_options rules;
    gg_maze_defaults(&rules, sizeof rules);
    rules.players = 2;
    gg_run_options run;
    gg_run_defaults(&run, sizeof run);
    run.games = 100000;

    int best_click = 0;
    double best_share = 0;
    for (int click = 0; click < GG_MAZE_CLICKS; click++) {
        gg_maze game;
        gg_tally tally;
        const int raise_a5 = 2 * 20;
        must(gg_maze_init(&game, &rules));
        must(gg_maze_play(&game, std::array{click, raise_a5}.data()));
        must(gg_maze_simulate(&game, &run, &tally));
        double share = double(tally.wins[0]) / double(tally.games);
        if (share > best_share) best_share = share, best_click = click;
    }
    int square = best_click / 2;
    std::printf("the best first click is %c%d%c, which wins %.1f%%\n", 'a' + square % 5,
                1 + square / 5, "+-"[best_click % 2], 100 * best_share);
}
