/* Best-first search. Each player takes the steer with the best forecast lead, and the tree grows
 * along those steers and along any that are little tried. */
#include "games/zbot/bots/search.h"

/* A steer's exploration bonus is EXPLORATION times the square root of its parent's visits, over
 * its own visits plus VIRTUAL_VISITS. At each update a node keeps SMOOTHING sixteenths of its old
 * value, which evens out the forecasts' errors. They were tuned in games against itself. */
enum { EXPLORATION = 24, VIRTUAL_VISITS = 4, SMOOTHING = 3 };
enum { DEEPEST = 64, FORECASTER_BYTES = 65 << 10 };
_Static_assert(sizeof(zbot_forecaster) <= FORECASTER_BYTES &&
                   FORECASTER_BYTES + 1024 <= BOT_LEAST_ARENA,
               "the arena holds a forecaster, and then as many nodes on any CPU");

typedef struct {
    const zbot_forecaster *forecaster;
    zbot_node *next, *stop;
} tree;

/* Many crashes end alike, and one of them is enough below the root. */
static void expand_node(tree *grown, zbot_node *parent, const gg_zbot *game, unsigned steers,
                        bool is_root) {
    zbot_node *first = grown->next;
    int last_crash = -1;
    EACH_BIT(steer, steers) {
        gg_zbot next = *game;
        gg_zbot_play(&next, steer);
        gg_racer mover = next.racers[game->turn];
        if (mover.stunned && next.idle && !is_root) {
            if (mover.square == last_crash) continue;
            last_crash = mover.square;
        }
        *grown->next = (zbot_node){.steer = (uint8_t)steer};
        gg_forecast(grown->forecaster, &next, grown->next->leads);
        grown->next++;
    }
    parent->children = (uint32_t)(first - parent);
    parent->child_count = (uint8_t)(grown->next - first);
}

static zbot_node *select_child(zbot_node *parent, int mover) {
    zbot_node *children = parent + parent->children;
    zbot_node *best = children;
    uint32_t exploration =
        EXPLORATION * square_root(parent->visits < 1 << 24 ? parent->visits << 8 : UINT32_MAX);
    int best_score = INT32_MIN;
    for (zbot_node *child = children; child < children + parent->child_count; child++) {
        int score =
            16 * child->leads[mover] + (int)(exploration / (child->visits + VIRTUAL_VISITS));
        if (score > best_score) {
            best = child;
            best_score = score;
        }
    }
    return best;
}

const zbot_node *gg_best_child(const zbot_node *parent, int mover, unsigned steers) {
    const zbot_node *children = parent + parent->children;
    const zbot_node *best = NULL;
    for (const zbot_node *child = children; child < children + parent->child_count; child++)
        if (steers >> child->steer & 1 && (!best || child->leads[mover] > best->leads[mover]))
            best = child;
    return best;
}

static void back_up(zbot_node *parent, int mover, int players) {
    const zbot_node *best = gg_best_child(parent, mover, ~0u);
    for (int p = 0; p < players; p++)
        parent->leads[p] =
            (int16_t)(best->leads[p] + (parent->leads[p] - best->leads[p]) * SMOOTHING / 16);
}

static void add_node(tree *grown, zbot_node *root, gg_zbot game) {
    zbot_node *path[DEEPEST];
    zbot_node *here = root;
    uint8_t movers[DEEPEST];
    int depth = 0;
    for (;;) {
        here->visits++;
        if (game.end || depth >= DEEPEST) break;
        bool is_leaf = !here->children;
        if (is_leaf && grown->stop - grown->next < GG_ZBOT_STEERS) break;
        path[depth] = here;
        movers[depth++] = game.turn;
        if (is_leaf) {
            expand_node(grown, here, &game, gg_zbot_legal_steers(&game), false);
            break;
        }
        here = select_child(here, game.turn);
        gg_zbot_play(&game, here->steer);
    }
    for (int i = depth - 1; i >= 0; i--) back_up(path[i], movers[i], game.players);
}

const zbot_node *gg_grow_tree(zbot_search *search, const gg_zbot *game, unsigned steers,
                              uint32_t most_nodes, unsigned until) {
    uint8_t *arena = search->bot->arena;
    gg_forecast_begin((zbot_forecaster *)arena, &search->tables->times, game);
    zbot_node *root = (zbot_node *)(arena + FORECASTER_BYTES);
    tree grown = {(zbot_forecaster *)arena, root + 1,
                  root + (search->bot->arena_bytes - FORECASTER_BYTES) / sizeof *root};
    *root = (zbot_node){0};
    expand_node(&grown, root, game, steers, true);
    __builtin_memcpy(root->leads, gg_best_child(root, game->turn, ~0u)->leads, sizeof root->leads);
    budget_spend(&search->budget, TICKS_PER_NODE * (1 + (unsigned)grown.forecaster->count / 4));
    while (root->visits < most_nodes && search->budget.used < until) {
        add_node(&grown, root, *game);
        budget_spend(&search->budget, TICKS_PER_NODE);
    }
    return root;
}
