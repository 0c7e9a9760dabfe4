/* Spreads a solution over the actions that are as good as those it happened to pick.
 *
 * An equal value is not enough: every action of a mix has that, and a rival could answer any one of
 * them. So two actions are equal if they fare alike whatever the others do, or mirror each other.
 */
#include "games/maze/bots/deep.h"
#include "games/maze/bots/greedy.h"

enum { REPLIES = 12, ALIKE = SURE / 64 };

/* What an action is worth: in the search, and by the network against each of a few replies. */
typedef struct {
    uint16_t searched, after[REPLIES];
    int rounds; /* to the centre, which values hardly show once the winner is clear */
} profile;

/* Every second reply follows the solution, and the rest go through the others' options. */
static void draw_reply(maze_node *root, int reply, gg_stream *stream, int *actions) {
    for (int p = 0; p < root->game.players; p++) {
        int option = reply % 2 ? gg_maze_draw_option(root, p, stream) : reply / 2 % root->count[p];
        actions[p] = options_of(root, p)[option].action;
    }
}

/* The last option is the least promising, so it stands for the actions that were left out. */
static const maze_option *option_for(maze_node *root, int player, int action) {
    const maze_option *option = options_of(root, player);
    const maze_option *last = option + root->count[player] - 1;
    while (option < last && option->action != action) option++;
    return option;
}

static void find_profiles(maze_search *search, maze_node *root, int player, const uint16_t *legal,
                          int count, profile *profiles) {
    gg_maze own = maze_seen_by(&root->game, player);
    for (int i = 0; i < count; i++) {
        gg_maze next = maze_after_own(&own, legal[i]);
        profiles[i].searched = option_for(root, player, legal[i])->value;
        profiles[i].rounds = gg_maze_estimate(&next, 0) / ROUND_WEIGHT;
    }
    for (int reply = 0; reply < REPLIES; reply++) {
        int actions[GG_MAZE_MAX_PLAYERS];
        draw_reply(root, reply, search->stream, actions);
        for (int i = 0; i < count; i++) {
            gg_maze next = root->game;
            actions[player] = legal[i];
            gg_maze_apply(&next, actions);
            profiles[i].after[reply] = gg_maze_evaluate(search, &next).of[player];
        }
    }
}

static bool is_as_good(const profile *other, const profile *picked) {
    bool is_alike = other->searched + ALIKE >= picked->searched && other->rounds <= picked->rounds;
    for (int reply = 0; reply < REPLIES; reply++)
        is_alike &= __builtin_abs(other->after[reply] - picked->after[reply]) <= ALIKE;
    return is_alike;
}

/* Adds to `weights`, which are by action. */
static void spread_over_alike(maze_search *search, maze_node *root, int player, uint32_t *weights) {
    if (can_push_to_centre(&root->game, player)) {
        weights[PUSH_TO_CENTRE] = SURE;
        return;
    }
    uint16_t legal[GG_MAZE_CLICKS];
    profile profiles[GG_MAZE_CLICKS];
    int count = gg_maze_legal_actions(&root->game, player, legal);
    find_profiles(search, root, player, legal, count, profiles);
    for (int picked = 0; picked < count; picked++) {
        const maze_option *option = option_for(root, player, legal[picked]);
        if (option->action != legal[picked]) continue;
        uint64_t alike = 0;
        for (int i = 0; i < count; i++)
            alike |= (uint64_t)is_as_good(&profiles[i], &profiles[picked]) << i;
        EACH_BIT(i, alike) weights[legal[i]] += option->probability / __builtin_popcountll(alike);
    }
}

/* Whether the symmetry only makes the players change places. If so, p takes that of places[p]. */
static bool find_places(const gg_maze *game, int symmetry, int *places) {
    gg_maze turned = *game;
    gg_maze_apply_symmetry(&turned, symmetry);
    if (__builtin_memcmp(turned.heights, game->heights, sizeof game->heights)) return false;
    unsigned free_places = (1u << game->players) - 1;
    for (int p = 0; p < game->players; p++) {
        unsigned fitting = 0;
        EACH_BIT(q, free_places)
            if (game->cubes[q] == turned.cubes[p] && game->clicked[q] == turned.clicked[p])
                fitting |= 1u << q;
        if (!fitting) return false;
        places[p] = __builtin_ctz(fitting);
        free_places ^= 1u << places[p];
    }
    return true;
}

maze_node *gg_maze_spread(gg_bot *bot, maze_node *root, gg_stream *stream) {
    const gg_maze *game = &root->game;
    maze_guide guide = gg_maze_deep_guide(bot, game);
    maze_search search = {.guide = &guide, .stream = stream, .is_ending = true};
    uint32_t weights[GG_MAZE_MAX_PLAYERS][GG_MAZE_ACTIONS] = {{0}};
    for (int p = 0; p < game->players; p++) spread_over_alike(&search, root, p, weights[p]);

    int places[GG_SYMMETRIES][GG_MAZE_MAX_PLAYERS];
    unsigned symmetries = 0;
    for (int symmetry = 0; symmetry < GG_SYMMETRIES; symmetry++)
        symmetries |= (unsigned)find_places(game, symmetry, places[symmetry]) << symmetry;
    unsigned images = (unsigned)__builtin_popcount(symmetries);

    maze_node *spread = bot->arena; /* over the table of outcomes, which lies before the root */
    *spread = (maze_node){.game = *game};
    for (int p = 0, total = 0; p < game->players; p++) {
        uint16_t legal[GG_MAZE_CLICKS];
        spread->first[p] = (uint8_t)total;
        spread->count[p] = (uint8_t)gg_maze_legal_actions(game, p, legal);
        for (int i = 0; i < spread->count[p]; i++) {
            uint32_t weight = 0;
            EACH_BIT(s, symmetries)
                weight += weights[places[s][p]][gg_maze_transform_action(legal[i], s)];
            spread->options[total++] =
                (maze_option){.action = legal[i], .probability = (uint16_t)(weight / images)};
        }
        uint32_t value = 0;
        EACH_BIT(s, symmetries) value += root->value.of[places[s][p]];
        spread->value.of[p] = (uint16_t)(value / images);
    }
    return spread;
}
