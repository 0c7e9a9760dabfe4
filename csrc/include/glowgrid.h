/* glowgrid: Z-Bot Racers and Maze to the Middle.
 *
 * Squares count from a1 at the bottom left; players count from 0. A game is a plain struct with
 * no history: copy it with `=` and compare it with memcmp. A call that fails returns a status
 * and changes nothing; the library never prints or exits. Calls on different games may run on
 * different threads. A pointer may be NULL only where that is stated.
 *
 * An options struct starts from its defaults function, which records its size, so that a program
 * keeps working when a later release adds fields.
 *
 * Everything above "Kernels" needs no heap and no threads, and is all that GLOWGRID_RULES_ONLY
 * builds.
 */
#ifndef GLOWGRID_H
#define GLOWGRID_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef GG_BUILDING_SHARED
#pragma GCC visibility push(default)
#endif

#define GG_VERSION "0.3.0"

/* The GG_VERSION of the library that is linked. */
const char *gg_version(void);

/* ---- Errors ---- */

typedef int gg_status;

enum {
    GG_OK = 0,
    GG_STOPPED = 1,
    GG_BAD_ARGUMENT = 2,
    GG_NO_MEMORY = 3,
    GG_UNKNOWN_KERNEL = 5,
    GG_UNSUPPORTED_KERNEL = 6,
    GG_TOO_LONG = 7,

    /* Options */
    GG_BAD_PLAYERS = 20,
    GG_BAD_SIZE = 21,
    GG_BAD_SHADE = 22,
    GG_BAD_CORNERS = 23,
    GG_BAD_CLICKS = 24,
    GG_BAD_LIMIT = 25,
    GG_BAD_GUARD = 26,

    /* Positions */
    GG_BAD_STATE = 40,
    GG_BAD_BOARD = 41,
    GG_BAD_SQUARE = 42,
    GG_BAD_VELOCITY = 43,
    GG_BAD_SCORE = 44,
    GG_BAD_TURN = 45,
    GG_BAD_IDLE = 46,
    GG_STUNNED_MOVING = 47,
    GG_STUNNED_TO_MOVE = 48,

    /* Moves */
    GG_GAME_OVER = 60,
    GG_UNKNOWN_ACTION = 61,
    GG_WRONG_PHASE = 62,
    GG_OFF_BOARD = 63,
    GG_SHADED = 64,
    GG_OCCUPIED = 65,
    GG_NOT_IN_LINE = 66,
    GG_NOT_LEVEL = 67,
    GG_GUARDED_CENTRE = 68,
    GG_GUARDED_CUBE = 69,
    GG_GUARDED_REPEAT = 70,

    /* Lines */
    GG_BAD_COORDINATE = 80,
    GG_TOO_MANY_CELLS = 81,

    /* Packed games */
    GG_DAMAGED = 100,
    GG_NEWER_FORMAT = 101,

    /* Batches */
    GG_TOO_MANY_GAMES = 120,
    GG_BAD_INDEX = 121,
    GG_OTHER_GAME = 122,
    GG_OTHER_OPTIONS = 123,
    GG_ILLEGAL_ACTION = 124,

    /* Tree search */
    GG_TOO_LARGE = 140,
    GG_BAD_LOGIT = 141,
    GG_BAD_VALUE = 142,

    /* Records */
    GG_BAD_LINE = 160,
    GG_BAD_KEY = 161,
    GG_UNFINISHED_STEP = 162,
    GG_NO_ROOM = 163,

    /* Solving */
    GG_NOT_TWO_PLAYERS = 180,
    GG_OUT_OF_TIME = 181,
    GG_TOO_HARD = 182,

    /* Pictures */
    GG_BAD_PANEL = 200,
    GG_BAD_VIEW = 201
};

/* A static sentence for any status. */
const char *gg_status_message(gg_status status);

/* ---- Shared by both games ---- */

enum { GG_MAX_PLAYERS = 8, GG_MAX_LIMIT = 10000 };

enum {
    GG_PHASE_SHADE,
    GG_PHASE_PLACE,
    GG_PHASE_RACE,
    GG_PHASE_CLICK,
    GG_PHASE_PUSH,
    GG_PHASE_OVER
};

enum {
    GG_END_NONE,
    GG_END_COLLECTED,
    GG_END_SEALED,
    GG_END_IDLE, /* cut short by idle_limit */
    GG_END_CENTRE,
    GG_END_ROUNDS, /* cut short by round_limit */
    GG_END_KINDS
};

/* The random numbers of one game. Game `index` of `seed` is the same on every machine. */
typedef struct gg_stream {
    uint16_t a, b, c, counter;
} gg_stream;

/* Goes up if a release ever has to change which games a seed gives. */
enum { GG_STREAM_VERSION = 1 };

gg_stream gg_stream_for(uint64_t seed, uint64_t index);

/* Symmetry k mirrors the board left to right if k >= 4, then gives it k % 4 quarter turns
 * anticlockwise. An odd k swaps width and height. */
enum { GG_SYMMETRIES = 8 };

/* Room for any packed game. Packed bytes are the same on every CPU, carry a format number and a
 * checksum, and open in every later release. */
enum { GG_MAX_PACKED = 192 };

/* ---- Lines ---- */

typedef struct gg_cell {
    int32_t x, y;
} gg_cell;

enum {
    GG_LINE_CROSSED,    /* squares whose inside the line passes through */
    GG_LINE_SUPERCOVER, /* also those it touches at a corner: beside in x, then beside in y */
    GG_LINE_BRESENHAM   /* one square for each step along the longer axis */
};

#define GG_MAX_COORDINATE (INT32_C(1) << 30)

/* Measures `count` lines, ends included: line i takes cells offsets[i] to offsets[i + 1], so
 * `offsets` has room for count + 1 values. Fails on a coordinate beyond GG_MAX_COORDINATE either
 * way, or once the total passes `max_cells`; `offsets` is then unspecified. */
gg_status gg_lines_measure(int kind, const gg_cell *starts, const gg_cell *ends, size_t count,
                           int64_t max_cells, int64_t *offsets);

/* Writes lines that gg_lines_measure accepted, in order of travel, to `cells`. */
void gg_lines_trace(int kind, const gg_cell *starts, const gg_cell *ends, size_t count,
                    const int64_t *offsets, gg_cell *cells);

/* ---- Z-Bot Racers ----
 *
 * A square is 16 * y + x on any board size. Action (ay + 1) * 3 + (ax + 1) is a steer, and
 * GG_ZBOT_STEERS + square shades or places. */

enum {
    GG_ZBOT_STEERS = 9,
    GG_ZBOT_ACTIONS = GG_ZBOT_STEERS + 256,
    GG_ZBOT_MIN_SIDE = 4,
    GG_ZBOT_MAX_SIDE = 16,
    GG_ZBOT_MAX_SPEED = 5,
    GG_ZBOT_MAX_PATH = 10
};

enum { GG_CORNERS_OPEN, GG_CORNERS_SOLID };

/* A set of squares: square s is bit s % 64 of words[s / 64]. */
typedef struct gg_bitboard {
    uint64_t words[4];
} gg_bitboard;

typedef struct gg_zbot_options {
    uint32_t struct_size;
    int32_t players;       /* 2 to 8 */
    int32_t width, height; /* 4 to 16 */
    int32_t shade;         /* at least 1; players * (shade + 1) fits the board */
    int32_t corners;
    int32_t idle_limit; /* 0 (none) to GG_MAX_LIMIT */
} gg_zbot_options;

typedef struct gg_racer {
    uint8_t placed, square;
    int8_t vx, vy;
    uint16_t score;
    uint8_t stunned, reserved;
} gg_racer;

typedef struct gg_zbot {
    gg_bitboard points, walls;
    gg_racer racers[GG_MAX_PLAYERS];
    uint16_t to_shade; /* squares still to be shaded, by all players together */
    uint16_t idle;     /* race moves since the last score; stops at GG_MAX_LIMIT */
    uint16_t idle_limit;
    uint8_t players, width, height, corners;
    uint8_t phase, end;
    uint8_t turn; /* who is to move; 0 once the game is over */
    uint8_t reserved[19];
} gg_zbot;

/* What a steer would do. */
typedef struct gg_zbot_move {
    uint8_t path[GG_ZBOT_MAX_PATH]; /* the squares followed, without the start, up to any crash */
    uint8_t length;
    uint8_t crashed;
    uint8_t square; /* where the bot rests; for an illegal steer, the other bot's square */
    int8_t vx, vy;  /* the velocity afterwards */
    uint8_t points;
    uint16_t scoring; /* bit i: path[i] is a point */
    uint8_t reserved[14];
} gg_zbot_move;

/* Call as gg_zbot_defaults(&options, sizeof options), then change what you need. */
void gg_zbot_defaults(gg_zbot_options *options, size_t struct_size);

/* Starts a game at the shading. NULL options are the defaults. */
gg_status gg_zbot_init(gg_zbot *game, const gg_zbot_options *options);

/* Starts the race from any position. After gg_zbot_init, set points, walls, the racers' squares
 * and, if you like, their other fields, turn and idle. This refuses an impossible position and
 * checks the ends. `culprit` may be NULL; it receives the player at fault, or -1. */
gg_status gg_zbot_start_race(gg_zbot *game, int *culprit);

/* GG_OK if the struct holds a possible game, in any phase. */
gg_status gg_zbot_check(const gg_zbot *game);

/* Writes the legal actions in rising order and returns their number, at most 256. */
int gg_zbot_legal_actions(const gg_zbot *game, uint16_t *actions);

/* Describes a steer without playing it. `move` is also filled for GG_OCCUPIED. */
gg_status gg_zbot_preview(const gg_zbot *game, int steer, gg_zbot_move *move);

gg_status gg_zbot_play(gg_zbot *game, int action);

/* Bit p: player p wins. 0 until the game is over. */
unsigned gg_zbot_winners(const gg_zbot *game);

/* A uniform choice among the legal actions, or -1 if there is none. */
int gg_zbot_random_action(const gg_zbot *game, gg_stream *stream);

/* Plays random actions until the shading and placing are done. */
void gg_zbot_random_setup(gg_zbot *game, gg_stream *stream);

/* Applies a symmetry to a game in any phase, velocities included. */
gg_status gg_zbot_transform(gg_zbot *game, int symmetry);

/* The steer that does the same after the symmetry, or -1 if an argument is out of range. */
int gg_zbot_transform_steer(int steer, int symmetry);

/* Writes at most GG_MAX_PACKED bytes and returns their number, or 0 for an impossible game. */
size_t gg_zbot_pack(const gg_zbot *game, uint8_t *bytes);

/* Checks the format, the checksum and that the game is possible. */
gg_status gg_zbot_unpack(gg_zbot *game, const uint8_t *bytes, size_t length);

/* ---- Maze to the Middle ----
 *
 * A square is 5 * y + x. Action 2 * square raises, 2 * square + 1 lowers, and
 * GG_MAZE_CLICKS + square pushes. */

enum {
    GG_MAZE_SIDE = 5,
    GG_MAZE_SQUARES = 25,
    GG_MAZE_CENTRE = 12,
    GG_MAZE_MAX_HEIGHT = 19,
    GG_MAZE_MAX_PLAYERS = 4,
    GG_MAZE_CLICKS = 50,
    GG_MAZE_ACTIONS = 75
};

enum { GG_CLICKS_ADD, GG_CLICKS_ONCE };

typedef struct gg_maze_options {
    uint32_t struct_size;
    int32_t players; /* 2 to 4 */
    int32_t clicks;
    int32_t round_limit; /* 0 (none) to GG_MAX_LIMIT */
    /* 0 or 1. With it nobody may click the centre, a column under another's cube that they do not
     * share, or the column that they clicked last round. */
    int32_t guard;
} gg_maze_options;

typedef struct gg_maze {
    uint32_t round; /* rounds completed; stops at UINT32_MAX */
    uint16_t round_limit;
    uint8_t players, clicks;
    uint8_t phase, end;
    uint8_t cubes[GG_MAZE_MAX_PLAYERS];
    uint8_t heights[GG_MAZE_SQUARES];
    uint8_t guard;
    /* With guard: 1 + the square of each player's latest click, or 0 for none. */
    uint8_t clicked[GG_MAZE_MAX_PLAYERS];
    uint8_t reserved[20];
} gg_maze;

/* Call as gg_maze_defaults(&options, sizeof options), then change what you need. */
void gg_maze_defaults(gg_maze_options *options, size_t struct_size);

/* Starts a game on the standard field. NULL options are the defaults. */
gg_status gg_maze_init(gg_maze *game, const gg_maze_options *options);

/* Starts from any position. After gg_maze_init, set any of heights, cubes, clicked, round and phase
 * (click or push). This refuses an impossible position and checks the ends. */
gg_status gg_maze_start(gg_maze *game);

/* GG_OK if the struct holds a possible game. */
gg_status gg_maze_check(const gg_maze *game);

/* Writes a player's legal actions in rising order and returns their number, at most 50. */
int gg_maze_legal_actions(const gg_maze *game, int player, uint16_t *actions);

/* GG_OK if the player may choose this action now, or else the reason. */
gg_status gg_maze_validate(const gg_maze *game, int player, int action);

/* Plays a step, the clicks or the pushes, from one action per player. */
gg_status gg_maze_play(gg_maze *game, const int *actions);

/* Bit p: player p wins. 0 until the game is over, and at the round limit. */
unsigned gg_maze_winners(const gg_maze *game);

/* A uniform choice among a player's legal actions, or -1 if there is none. */
int gg_maze_random_action(const gg_maze *game, int player, gg_stream *stream);

/* These four work like their Z-Bot namesakes. */
gg_status gg_maze_transform(gg_maze *game, int symmetry);
int gg_maze_transform_action(int action, int symmetry);
size_t gg_maze_pack(const gg_maze *game, uint8_t *bytes);
gg_status gg_maze_unpack(gg_maze *game, const uint8_t *bytes, size_t length);

/* ---- Records ----
 *
 * A record is the text that `glowgrid play` saves: a starting position, and the actions since. The
 * reader also takes comments, blank lines, numbered moves, any letter case and any line ending. For
 * titles, bare boards and spreadsheets, use the Python package. */

/* Room for any message and its zero. A message is one line, and may quote the record's bytes. */
enum { GG_MAX_MESSAGE = 320 };

/* Actions in the order of play, in an array of yours. A Maze step has one for each player. */
typedef struct gg_history {
    uint16_t *actions;
    size_t count, capacity;
} gg_history;

/* The static name of an action, such as "NE" or "e7", or NULL if there is no such action. */
const char *gg_zbot_action_name(int action);

/* The action of this name, in either letter case, or -1. */
int gg_zbot_action_number(const char *name);

/* Gives the status that playing the action would, and writes why it is illegal, as in "NE ends on
 * green's square e7". With GG_OK the message is empty. */
gg_status gg_zbot_explain_action(const gg_zbot *game, int action, char *message);

/* Gives the `game` that a record leads to. `text` need not end with a zero. `start`, `history` and
 * `line` may be NULL. `line` receives the line at fault, from 1, or else 0. A Maze record gives
 * GG_OTHER_GAME, and a history that is too short GG_NO_ROOM: length / 2 actions always fit. */
gg_status gg_zbot_read_record(const char *text, size_t length, gg_zbot *game, gg_zbot *start,
                              gg_history *history, size_t *line);

/* Gives the status that reading the record would, and writes the cause and what to do about it,
 * without the line. With GG_OK the message is empty. */
gg_status gg_zbot_explain_record(const char *text, size_t length, char *message);

/* Writes a record and then a zero, if `start` is possible and `history` is legal from there.
 * `history` and `length` may be NULL. `length` receives the length without the zero, also with
 * GG_NO_ROOM, so a NULL `text` with a `capacity` of 0 measures the record. */
gg_status gg_zbot_write_record(const gg_zbot *start, const gg_history *history, char *text,
                               size_t capacity, size_t *length);

/* These six work like their Z-Bot namesakes. A click's name is like "b2+", a push's like "b2". */
const char *gg_maze_action_name(int action);
int gg_maze_action_number(const char *name);
gg_status gg_maze_explain_action(const gg_maze *game, int player, int action, char *message);
gg_status gg_maze_read_record(const char *text, size_t length, gg_maze *game, gg_maze *start,
                              gg_history *history, size_t *line);
gg_status gg_maze_explain_record(const char *text, size_t length, char *message);
gg_status gg_maze_write_record(const gg_maze *start, const gg_history *history, char *text,
                               size_t capacity, size_t *length);

/* ---- Bots ----
 *
 * A bot lives in memory that you supply, plays either game, and serves one thread at a time. It
 * remembers nothing between calls: with a budget of nodes, the same options, game and stream give
 * the same answer on every machine. GG_BOT_MCTS and GG_BOT_DEEP may improve, so store their
 * revisions with their results. The other kinds are fixed baselines, which give the same action in
 * every release. */

enum {
    GG_BOT_RANDOM, /* as the random_action functions */
    GG_BOT_GREEDY, /* the shortest way to a point, or to the centre */
    GG_BOT_SEARCH,
    GG_BOT_QUICK, /* learnt; GLOWGRID_RULES_ONLY leaves it out unless GLOWGRID_QUICK is set */
    GG_BOT_MCTS,  /* a tree search on quick's tables, whose nodes are simulations; left out too */
    GG_BOT_DEEP /* the strongest: a search on a value network; left out unless GLOWGRID_DEEP is set
                 */
};

/* Which tables GG_BOT_QUICK plays by. */
enum { GG_QUICK_REVISION = 1 };

/* It rises whenever GG_BOT_MCTS or a gg_mcts would choose differently. */
enum { GG_MCTS_REVISION = 2 };

/* The same for GG_BOT_DEEP, in either game. */
enum { GG_DEEP_REVISION = 1 };

#define GG_MAX_NODES UINT32_C(1000000000)
#define GG_MAX_SIMULATIONS UINT32_C(10000000)
#define GG_MAX_MICROSECONDS UINT32_C(3600000000)

typedef struct gg_bot_options {
    uint32_t struct_size;
    int32_t kind;
    /* A search's budget for one choice. It ends with the first to run out; one may be 0 for none.
     */
    uint32_t nodes, microseconds;
    /* Microseconds on a steady clock. NULL is the system's, which GLOWGRID_RULES_ONLY lacks. */
    uint64_t (*clock)(void *context);
    /* Optional. A search calls it every few nodes; return nonzero to make it answer at once. */
    int (*stop)(void *context);
    void *context;
    /* With 1, the bot sees the game under a symmetry that is drawn for each choice, so that it
     * favours no direction. The random, quick and deep bots favour none anyway. In a Z-Bot race
     * it also makes deep vary among steers that are nearly as good. Hints ignore this. */
    int32_t turned;
    /* The chance that a choice is a random legal action instead, from 0 to GG_CERTAIN. */
    int32_t slip;
    /* 0 is this release's. GG_BOT_MCTS also takes a stored GG_MCTS_REVISION, and then either plays
     * as it did, or the options are bad. Revision 1 is always there. */
    int32_t revision;
} gg_bot_options;

typedef struct gg_bot gg_bot;

/* Call as gg_bot_defaults(&options, sizeof options): a search of 5,000 nodes. */
void gg_bot_defaults(gg_bot_options *options, size_t struct_size);

/* The bytes that such a bot needs, or 0 if the options are bad. NULL options are the defaults. */
size_t gg_bot_size(const gg_bot_options *options);

/* Makes a bot in `memory`, which may have any alignment. There is nothing to free but that.
 * All but the random and greedy bots pick a kernel here, as gg_kernel_choose does for NULL. */
gg_status gg_bot_init(void *memory, size_t size, const gg_bot_options *options, gg_bot **bot);

/* Picks an action in any phase. With GG_STOPPED, it is the best that was found so far. In Maze the
 * bot sees only the game, so never what the others have chosen. */
gg_status gg_zbot_choose(gg_bot *bot, const gg_zbot *game, gg_stream *stream, int *action);
gg_status gg_maze_choose(gg_bot *bot, const gg_maze *game, int player, gg_stream *stream,
                         int *action);

/* Values and probabilities count in parts of GG_CERTAIN. */
enum { GG_CERTAIN = 10000, GG_ZBOT_MAX_LINE = 32 };

/* A value is the mover's expected result: GG_CERTAIN for a win, half for a tie, 0 for a loss. A
 * proven one is exact. With two players it is that of best play on both sides; with more, the
 * mover can force it and can do no better. */
typedef struct gg_zbot_advice {
    uint16_t action, value;          /* the best action */
    uint16_t values[GG_ZBOT_STEERS]; /* in the race, for each legal steer */
    uint16_t legal, proven_steers;   /* bit s: steer s */
    uint8_t proven;                  /* whether `value` is */
    uint8_t line_length;
    uint8_t line[GG_ZBOT_MAX_LINE]; /* in the race: the steers expected next, of all players */
    /* Only GG_BOT_DEEP writes the rest. A lead is the mover's expected final score less the best of
     * the others', in hundredths of a point. */
    uint16_t win, tie, loss;       /* the chances after the best action */
    int16_t lead;                  /* after the best action */
    int16_t leads[GG_ZBOT_STEERS]; /* in the race, for each legal steer */
    uint8_t proven_lead;           /* whether `lead` is exact */
    uint8_t reserved[41];
} gg_zbot_advice;

/* A value is a player's expected share of the win. A game that nobody wins is shared by all. */
typedef struct gg_maze_advice {
    uint16_t probabilities[GG_MAZE_MAX_PLAYERS][GG_MAZE_ACTIONS];
    uint16_t values[GG_MAZE_MAX_PLAYERS];
    uint8_t reserved[32];
} gg_maze_advice;

/* What a GG_BOT_DEEP or a GG_BOT_SEARCH makes of a position. With GG_STOPPED, the advice is what it
 * had so far. */
gg_status gg_zbot_hint(gg_bot *bot, const gg_zbot *game, gg_stream *stream, gg_zbot_advice *advice);
gg_status gg_maze_hint(gg_bot *bot, const gg_maze *game, gg_stream *stream, gg_maze_advice *advice);

/* ---- Pictures and presses ----
 *
 * These calls are the whole game on a panel of LEDs. You supply the presses, the time and the
 * pixels, and a gg_view holds what is shown besides the position:
 *
 *     gg_view_init(&view);
 *     gg_zbot_ask(&view, &game);
 *     while ((action = gg_zbot_press(&view, &game, next_press())) < 0) {
 *         gg_view_tick(&view, milliseconds());
 *         gg_zbot_draw(&game, &view, &panel, &wait);
 *         show(panel.rgb);
 *     }
 *     gg_zbot_follow(&view, &game, action);
 */

enum { GG_PALETTE_STANDARD, GG_PALETTE_COLOUR_BLIND };
enum { GG_MIN_PANEL = 4, GG_MAX_PANEL = 1024 };

typedef struct gg_panel {
    uint8_t *rgb;          /* [height][width][3], top row first, in sRGB */
    int32_t width, height; /* GG_MIN_PANEL to GG_MAX_PANEL, and no less than the board's */
    int32_t palette;
} gg_panel;

/* A card covers the game. GG_CARD_CHOOSE calls on `player`, and in Maze is the step's arrows. */
enum { GG_CARD_NONE, GG_CARD_CHOOSE, GG_CARD_GO, GG_CARD_SCORES };

enum { GG_NONE = -1, GG_REFUSED = -2 };

/* A plain struct, like a game. The calls below keep it up to date, and you may set its fields. */
typedef struct gg_view {
    gg_bitboard route; /* Z-Bot: the squares that the advised moves pass */
    uint32_t clock;    /* milliseconds from any origin, to blink by */
    int16_t cursor;    /* the selected action, or GG_NONE. A Maze column is selected as its push */
    int16_t hint;      /* an advised action, or GG_NONE */
    uint16_t progress; /* how far the last move has travelled, from 0 to GG_CERTAIN */
    int8_t player;     /* whose turn it is to look, or GG_NONE */
    uint8_t ready;     /* Maze: bit p is set once player p has chosen */
    uint8_t gripped;   /* Maze: the cursor holds its column, to raise or lower it */
    uint8_t card;
    uint8_t still;         /* nothing blinks or moves */
    uint8_t reserved[337]; /* holds the last moves, and the animation */
} gg_view;

/* Starts a view for a new game. It is still until the first gg_view_tick. */
void gg_view_init(gg_view *view);

/* Sets the clock. Returns 1 while an animation shows; one starts at the first tick after its cause.
 */
int gg_view_tick(gg_view *view, uint32_t milliseconds);

/* Paints every pixel. `wait` may be NULL. It receives the milliseconds for which the picture holds
 * if nothing is pressed or played, or GG_NONE if that is for ever. */
gg_status gg_zbot_draw(const gg_zbot *game, const gg_view *view, const gg_panel *panel,
                       int32_t *wait);
gg_status gg_maze_draw(const gg_maze *game, const gg_view *view, const gg_panel *panel,
                       int32_t *wait);

/* As the play functions, but the view follows: it drops the cursor, the hint and who is ready,
 * keeps the trail, and animates the move and any score. */
gg_status gg_zbot_follow(gg_view *view, gg_zbot *game, int action);
gg_status gg_maze_follow(gg_view *view, gg_maze *game, const int *actions);

/* Gives a person the cursor, which shows once the animation is over. In Maze a card calls on them
 * first, and nothing shows of what the person before them chose. */
gg_status gg_zbot_ask(gg_view *view, const gg_zbot *game);
gg_status gg_maze_ask(gg_view *view, const gg_maze *game, int player);

/* Add a square to the last two. Tapping a Maze column raises it, and holding it lowers it. */
enum {
    GG_PRESS_UP,
    GG_PRESS_DOWN,
    GG_PRESS_LEFT,
    GG_PRESS_RIGHT,
    GG_PRESS_MAIN,
    GG_PRESS_TAP = 256,
    GG_PRESS_HOLD = 512
};

/* A press ends any animation, and works the cursor if there is one. Returns the legal action that
 * it chooses, GG_REFUSED for an illegal one, which a cross answers, or else GG_NONE. A Maze choice
 * sets the player's `ready` bit and drops the cursor. A press of GG_NONE does nothing. */
int gg_zbot_press(gg_view *view, const gg_zbot *game, int press);
int gg_maze_press(gg_view *view, const gg_maze *game, int press);

/* The square under a pixel, counted from the top left, or GG_NONE. `rgb` is not used. */
int gg_zbot_square_at(const gg_zbot *game, const gg_panel *panel, int x, int y);
int gg_maze_square_at(const gg_maze *game, const gg_panel *panel, int x, int y);

/* Sets the view's hint, and the route of the mover's next four moves. In Maze, set `hint` to what a
 * bot chooses. */
void gg_zbot_mark_hint(gg_view *view, const gg_zbot *game, const gg_zbot_advice *advice);

/* Sets the size to the largest that fits the panel, and the shade to suit it and the players. */
gg_status gg_zbot_fit(gg_zbot_options *options, const gg_panel *panel);

/* Paints a sign for a menu, in a player's colour, or with GG_NONE in its own. Where there is room,
 * a row of `items` dots marks `item`; `items` is 0 to 255. The names are zbot, maze, continue,
 * deal, hint, undo, rematch, level, wait, refused, click, push, 1 to 8, and bars1 to bars5. */
gg_status gg_sign_draw(const char *name, int player, int item, int items, const gg_panel *panel);

/* A player's colour as 0xRRGGBB, or 0 if an argument is out of range. */
uint32_t gg_player_colour(int palette, int player);

/* ---- Kernels ---- */

/* The name of the kernel at `index` among those this CPU can run, best first; NULL past them. */
const char *gg_kernel_name(int index);

/* Resolves `wanted` to a kernel's name. NULL means the environment variable GLOWGRID_KERNEL if it
 * is set, or else the best kernel. */
gg_status gg_kernel_choose(const char *wanted, const char **name);

/* ---- Simulation ---- */

/* However many threads are asked for, a core gets only a few: more would delay a stop. */
enum { GG_MAX_THREADS = 1024, GG_MAX_THREADS_PER_CORE = 8 };

/* The number of cores that this thread may run on, at most GG_MAX_THREADS. A CPU quota on the
 * process's control group, as in a container, lowers it; that is read once. */
int gg_default_threads(void);

/* How one game of a run came out. */
typedef struct gg_result {
    uint64_t moves;                  /* Z-Bot: race moves; Maze: rounds */
    uint16_t scores[GG_MAX_PLAYERS]; /* 0 in Maze */
    uint8_t end;
    uint8_t winners; /* bit p: player p wins */
    uint8_t reserved[6];
} gg_result;

typedef struct gg_run_options {
    uint32_t struct_size;
    int32_t threads; /* 0 for gg_default_threads() */
    uint64_t seed;
    uint64_t first_game, games; /* the run plays indices first_game to first_game + games - 1 */
    const char *kernel;         /* as for gg_kernel_choose */
    /* Optional. Called on the caller's thread about 20 times a second, with the number of games
     * tallied so far. Return nonzero to stop the run. */
    int (*progress)(void *context, uint64_t games);
    void *context;
    /* Optional, [games]. Receives game i at i - first_game, for each game that the tally counts. */
    gg_result *results;
} gg_run_options;

/* Totals over a run. Moves, crashes and points count from the starting position. */
typedef struct gg_tally {
    uint64_t games;
    uint64_t moves; /* Z-Bot: race moves; Maze: rounds */
    uint64_t shortest, longest;
    uint64_t wins[GG_MAX_PLAYERS];           /* outright */
    uint64_t wins_cut_short[GG_MAX_PLAYERS]; /* those of them in games that a limit ended */
    uint64_t ties;
    uint64_t ends[GG_END_KINDS];
    uint64_t crashes, points;
    uint64_t digest; /* the sum of a hash of each game's index and result */
    /* Each player's part of the games that had several winners and a loser, in GG_SCORE_OF_GAME. */
    uint64_t shared_wins[GG_MAX_PLAYERS];
    uint64_t reserved[10];
} gg_tally;

/* Call as gg_run_defaults(&options, sizeof options), then change what you need. */
void gg_run_defaults(gg_run_options *options, size_t struct_size);

/* Plays random games from `start`, which may be in any phase but over. Game i is the one that
 * the random_action functions play from gg_stream_for(seed, i), players drawing in order. With
 * GG_STOPPED, the tally holds exactly the first tally->games games of the run. */
gg_status gg_zbot_simulate(const gg_zbot *start, const gg_run_options *options, gg_tally *tally);
gg_status gg_maze_simulate(const gg_maze *start, const gg_run_options *options, gg_tally *tally);

/* ---- Matches: simulation with any bots ---- */

/* Who makes a Z-Bot set-up. */
enum {
    GG_SETUP_RANDOM,
    GG_SETUP_STARTS, /* the shading is random, and the bots pick the starts */
    GG_SETUP_BOTS
};

#define GG_MAX_MATCH_GAMES UINT64_C(1000000000000)
enum { GG_MAX_KEPT_ACTIONS = 1 << 21 };

typedef struct gg_lineup {
    uint32_t struct_size;
    int32_t setup;
    /* With 1, games come in groups of P, for P players. Game i gets the random set-up of
     * gg_stream_for(seed, i / P), and its player p is the bot of seats[(p + i) % P]. */
    int32_t rotate;
    int32_t seats[GG_MAX_PLAYERS]; /* an index into `bots` for each player */
    /* Their clock, stop and context are not used. NULL is `choose`, or without that, random. */
    const gg_bot_options *bots[GG_MAX_PLAYERS];
    /* With either of these, games are played in order on the caller's thread. `choose` gets a
     * gg_zbot or a gg_maze, and returns an action, or -1 to stop the run. `played` gets each move,
     * or each Maze step, and returns nonzero to stop it. */
    int (*choose)(void *context, uint64_t index, int bot, const void *game, int player);
    int (*played)(void *context, uint64_t index, const int *actions);
    void *context;
    /* Optional. Gets all the actions of each finished game, set-up included and each Maze step in
     * player order. It is called on any of the run's threads, in any order, and returns nonzero to
     * stop the run. A game of more than GG_MAX_KEPT_ACTIONS then fails with GG_TOO_LONG. */
    int (*finished)(void *context, uint64_t index, const uint16_t *actions, size_t count);
} gg_lineup;

/* Each game's score is split among its winners, or among all if it has none. */
enum { GG_SCORE_OF_GAME = 840 };

typedef struct gg_standing {
    uint64_t wins, ties; /* games that it won alone; games in which it was among several winners */
    uint64_t score;
    /* For intervals: the sum of the square of each group's total. Unrotated, a group is a game. */
    uint64_t wins_squared, score_squared;
    uint64_t reserved[3];
} gg_standing;

typedef struct gg_standings {
    uint64_t groups;
    gg_standing seats[GG_MAX_PLAYERS], bots[GG_MAX_PLAYERS];
} gg_standings;

/* Call as gg_lineup_defaults(&lineup, sizeof lineup), then change what you need. */
void gg_lineup_defaults(gg_lineup *lineup, size_t struct_size);

/* The simulate functions are these with the default lineup. Unrotated, the bots draw from
 * gg_stream_for(seed, i) in turn. `standings` may be NULL, and hold up to GG_MAX_MATCH_GAMES.
 * Random, quick and greedy bots play on the kernel, unless the lineup has `choose` or `played`. Any
 * other match is played by the plain rules, and the games are the same. */
gg_status gg_zbot_match(const gg_zbot *start, const gg_lineup *lineup,
                        const gg_run_options *options, gg_tally *tally, gg_standings *standings);
gg_status gg_maze_match(const gg_maze *start, const gg_lineup *lineup,
                        const gg_run_options *options, gg_tally *tally, gg_standings *standings);

/* ---- Batches ----
 *
 * A batch holds n games of one kind, with the same options, in vector lanes. Z-Bot games in it are
 * racing or over. Arrays are the caller's, contiguous, and shaped as stated for P players. Actions
 * are uint8_t: [n] steers in Z-Bot, [n][P] in Maze. Truth values are bytes, 0 or 1.
 *
 * Large batches start threads that last for one call. Any number of your own threads may read a
 * batch at once, but one that changes it must be alone. */

typedef struct gg_batch gg_batch;

enum { GG_MAX_BATCH = 1 << 26 };

typedef struct gg_batch_options {
    uint32_t struct_size;
    int32_t threads;    /* the most to use; 0 for gg_default_threads() */
    uint64_t seed;      /* picks the Z-Bot set-ups */
    const char *kernel; /* as for gg_kernel_choose */
} gg_batch_options;

/* Call as gg_batch_defaults(&options, sizeof options), then change what you need. */
void gg_batch_defaults(gg_batch_options *options, size_t struct_size);

/* Makes a batch and deals every slot its first game. NULL rules or options are the defaults. */
gg_status gg_zbot_batch_new(size_t games, const gg_zbot_options *rules,
                            const gg_batch_options *options, gg_batch **batch);
gg_status gg_maze_batch_new(size_t games, const gg_maze_options *rules,
                            const gg_batch_options *options, gg_batch **batch);

/* Takes NULL too. Free every batch that a call gives you. */
void gg_batch_free(gg_batch *batch);

size_t gg_batch_size(const gg_batch *batch);
uint64_t gg_batch_seed(const gg_batch *batch);

/* The memory that the batch holds. */
size_t gg_batch_bytes(const gg_batch *batch);

/* Deals a new game to each slot i with mask[i] set, or to all if `mask` is NULL. Maze gets the
 * standard field. Deal number d to slot i of a Z-Bot batch, from 0, gets the random set-up of
 * gg_stream_for(seed, d * n + i). For autoreset, pass the games that GG_FIELD_OVER marks. */
void gg_batch_reset(gg_batch *batch, const uint8_t *mask);

/* The same, but slot i gets the set-up of gg_stream_for(seeds[i], 0). NULL seeds are a reset. */
void gg_batch_deal(gg_batch *batch, const uint8_t *mask, const uint64_t *seeds);

/* Sets the seed and each slot's count of deals, [n] or NULL for 0. It changes no game. */
void gg_batch_reseed(gg_batch *batch, uint64_t seed, const uint64_t *deals);

/* One game out or in. A game that goes in must have the batch's options. */
gg_status gg_zbot_batch_get(const gg_batch *batch, size_t index, gg_zbot *game);
gg_status gg_zbot_batch_set(gg_batch *batch, size_t index, const gg_zbot *game);
gg_status gg_maze_batch_get(const gg_batch *batch, size_t index, gg_maze *game);
gg_status gg_maze_batch_set(gg_batch *batch, size_t index, const gg_maze *game);

/* A new batch that goes on exactly as this one would. */
gg_status gg_batch_copy(const gg_batch *batch, gg_batch **copy);

/* A new batch of the games at `indices`, which may repeat. Its seed is derived from this batch's
 * and from the slots taken, so that the parts of a batch go on to different set-ups. */
gg_status gg_batch_take(const gg_batch *batch, const size_t *indices, size_t count,
                        gg_batch **taken);

/* Copies game j of another batch to slot indices[j], for each of its games; the last one wins. */
gg_status gg_batch_put(gg_batch *batch, const size_t *indices, const gg_batch *source);

/* A copy with a symmetry applied to every game. */
gg_status gg_batch_transform(const gg_batch *batch, int symmetry, gg_batch **transformed);

/* Writes [n] hashes. Equal games hash alike on every kernel and CPU, within one release. */
void gg_batch_hash(const gg_batch *batch, uint64_t *hashes);

enum {
    GG_FIELD_OVER,       /* truth [n] */
    GG_FIELD_END,        /* uint8_t [n], a GG_END */
    GG_FIELD_WINNERS,    /* truth [n][P] */
    GG_FIELD_POSITIONS,  /* int8_t [n][P][2], x and y of each bot or cube */
    GG_FIELD_DEALS,      /* uint64_t [n], the games dealt to each slot */
    GG_FIELD_TO_MOVE,    /* Z-Bot: int8_t [n], -1 once over */
    GG_FIELD_VELOCITIES, /* Z-Bot: int8_t [n][P][2] */
    GG_FIELD_SCORES,     /* Z-Bot: int16_t [n][P] */
    GG_FIELD_STUNNED,    /* Z-Bot: truth [n][P] */
    GG_FIELD_IDLE,       /* Z-Bot: int16_t [n] */
    GG_FIELD_POINTS,     /* Z-Bot: uint16_t [n][16], bit x of row y */
    GG_FIELD_WALLS,      /* Z-Bot: the same */
    GG_FIELD_HEIGHTS,    /* Maze: int8_t [n][5][5], by y and then x */
    GG_FIELD_ROUND,      /* Maze: uint32_t [n] */
    GG_FIELD_PUSHING,    /* Maze: truth [n], whether the next step is the push */
    GG_FIELD_CLICKED     /* Maze with guard: int8_t [n][P], each latest click's square, or -1 */
};

/* Writes one part of every game's state. */
gg_status gg_batch_read(const gg_batch *batch, int field, void *values);

/* Copies actions from an array of signed or unsigned integers, each 1, 2, 4 or 8 bytes wide. With
 * GG_UNKNOWN_ACTION one is out of range, and `actions` is unspecified. */
gg_status gg_batch_narrow_actions(const gg_batch *batch, const void *wide, size_t width,
                                  uint8_t *actions);

/* Writes truth values: [n][9] in Z-Bot, [n][P][75] in Maze. A finished game has no legal action. */
void gg_batch_legal_mask(const gg_batch *batch, uint8_t *legal);

/* Describes [n] steers as gg_zbot_preview would, in [n] arrays; with NULL steers, all nine of
 * each game, in [n][9] arrays. Any output may be NULL. A finished game gives 0 in all four. */
gg_status gg_zbot_batch_validate(const gg_batch *batch, const uint8_t *steers, uint8_t *legal,
                                 uint8_t *crashed, uint8_t *points, uint8_t *square);

/* Writes whether each action is legal, [n][P]. */
gg_status gg_maze_batch_validate(const gg_batch *batch, const uint8_t *actions, uint8_t *legal);

enum {
    GG_REWARD_POINTS, /* Z-Bot: the points just scored. Maze: 1 for reaching the centre */
    GG_REWARD_OUTCOME /* at the end: 1 for a win, 0 for a shared win or none, -1 for a loss */
};

typedef struct gg_step_options {
    uint32_t struct_size;
    int32_t reward;
    /* Outputs; each may be NULL. A finished game keeps its flag, and earns nothing more. */
    float *rewards;      /* [n][P] */
    uint8_t *terminated; /* [n]: the game has ended by its rules */
    uint8_t *truncated;  /* [n]: a limit has cut it short */
    /* With `played`, the lowest legal action stands in for an illegal one. Both are shaped like
     * the actions, and `played` may be that same array. */
    uint8_t *played, *replaced;
    const uint8_t *mask; /* [n], or NULL for all: the games that move. The others wait. */
} gg_step_options;

/* Call as gg_step_defaults(&options, sizeof options), then change what you need. */
void gg_step_defaults(gg_step_options *options, size_t struct_size);

/* Plays one move or step in every unfinished game. `options` and `culprit` may be NULL. With
 * GG_UNKNOWN_ACTION or GG_ILLEGAL_ACTION no game changes, and `culprit` is the first game
 * with that fault. */
gg_status gg_batch_step(gg_batch *batch, const uint8_t *actions, const gg_step_options *options,
                        size_t *culprit);

/* Writes what a bot would play. `mask` is shaped like the actions, or NULL for all; those that it
 * leaves out, and those of finished games, keep their values. In game i the bot draws from
 * gg_stream_for(seeds[i], 0), for the players in order, so give it new seeds for each move.
 *
 * The random and quick bots run on the kernel. The others are copied for the batch's threads,
 * unless they have a `clock` of yours. Only the caller's thread calls `stop`; with GG_STOPPED,
 * which that asks for, only some actions are written. */
gg_status gg_batch_choose(const gg_batch *batch, gg_bot *bot, const uint64_t *seeds,
                          const uint8_t *mask, uint8_t *actions);

/* Planes for a network, each indexed by y and then x. Bots and cubes are listed from the
 * observer's on, in turn order. Version 1 has:
 *
 *   Z-Bot, [n][9 + P][height][width]          Maze, [n][P observers][4 + P][5][5]
 *   0     points                              0     heights
 *   1     walls                               1     everywhere: 1 if the push is next
 *   2, 3  at each bot: vx + 6, vy + 6         2, 3  everywhere: round % 256, round / 256 % 256
 *   4     at each bot: its score, up to 255   4...  a plane per cube
 *   5     at each stunned bot: 1              With guard, P more planes follow, which mark
 *   6     at the bot to move: 1               each player's latest click.
 *   7, 8  everywhere: idle % 256, idle / 256
 *   9...  a plane per bot
 *
 * Version 2 is centred on the observer. In Z-Bot a point or a bot that is out of sight is marked on
 * the edge, and the highest value on a square stands. Maze is shaped as in version 1.
 *
 *   Z-Bot, [n][6][15][15]                             Maze
 *   0  points                                         0     4 + the height above the observer's
 *   1  walls, and all that is off the board                 cube, cut to 0 to 8
 *   2  where the observer would coast to              2     1 where that height is the same
 *   3  at each bot: 1 + its seats after the mover,    3     1 where the height is 0
 *      and P more if it is stunned                    1, 4...  as in version 1
 *   4  where the others would coast to
 *   5  at each bot: 8 + its lead over the best other, cut to 1 to 15 */
enum { GG_ZBOT_SHARED_PLANES = 9, GG_MAZE_SHARED_PLANES = 4 };
enum { GG_ZBOT_VIEW_PLANES = 6, GG_ZBOT_VIEW_SIDE = 15 };

/* Scaled planes are floats from 0 to 1: each is divided by the highest value that it can hold. */
enum { GG_PLANES_UINT8, GG_PLANES_FLOAT32, GG_PLANES_SCALED };

/* `observer` is a player, and then Maze has no axis of observers. Or it is -1: in Z-Bot the mover
 * (player 0 once over), and in Maze every player. */
gg_status gg_batch_observe(const gg_batch *batch, int version, int observer, int type,
                           void *planes);

/* The same with [n] players, one for each game. */
gg_status gg_batch_observe_each(const gg_batch *batch, int version, const uint8_t *observers,
                                int type, void *planes);

/* ---- Tree search with your own evaluator ----
 *
 * It grows a tree for each game of a batch, on the batch's threads:
 *
 *     while ((leaves = gg_mcts_select(search))) {
 *         evaluate(leaves, logits, values);
 *         gg_mcts_back_up(search, logits, values, NULL);
 *     }
 *
 * The same games, options and evaluations give the same results on every machine. */

typedef struct gg_mcts gg_mcts;

/* For each game and simulation it reserves 504 bytes in Z-Bot, and at most 2,044 * P in Maze. A
 * tree stops growing at 256 MiB, and all together may reserve this much. */
#define GG_MAX_MCTS_BYTES (UINT64_C(16) << 30)

typedef struct gg_mcts_options {
    uint32_t struct_size;
    uint32_t simulations; /* for each game: 1 to GG_MAX_SIMULATIONS */
    uint64_t seed;        /* game i draws from gg_stream_for(seed, i) */
    /* With 1, a Z-Bot action is a sample, as self-play wants, and not the best. Maze always draws.
     */
    int32_t explores;
} gg_mcts_options;

/* Call as gg_mcts_defaults(&options, sizeof options): 64 simulations. */
void gg_mcts_defaults(gg_mcts_options *options, size_t struct_size);

/* Copies the batch's games. NULL options are the defaults. */
gg_status gg_mcts_new(const gg_batch *batch, const gg_mcts_options *options, gg_mcts **search);

/* Takes NULL too. */
void gg_mcts_free(gg_mcts *search);

/* The positions to evaluate, one for each game, or NULL once the search is done. The search owns
 * this batch. A game that needs no evaluation holds an earlier position, and its row is not read.
 */
const gg_batch *gg_mcts_select(gg_mcts *search);

/* `logits` is shaped like the legal mask. An action whose logit is minus infinity, or over 100
 * behind the best, is left out. `values` is [n][P]: each player's expected share of the win. With
 * GG_BAD_LOGIT or GG_BAD_VALUE, `culprit` is the first game at fault; it may be NULL. */
gg_status gg_mcts_back_up(gg_mcts *search, const float *logits, const float *values,
                          size_t *culprit);

/* Once it is done. `policy` and `visits` are shaped like the legal mask, and `values` is [n][P].
 * Any may be NULL. A finished game has its result as its values, and zeros in the rest. */
gg_status gg_mcts_results(const gg_mcts *search, uint8_t *actions, float *policy, float *values,
                          uint32_t *visits);

/* ---- Solving a two-player race ----
 *
 * A lead is red's final score less green's, when each plays for the largest margin. Where neither
 * gains by scoring and there is no idle limit, the race need never end, and the scores stand. */

enum { GG_MAX_SOLVED_POINTS = 32 };

/* The memory that a call may use by default, or half of the machine's if that is less. */
#define GG_SOLVE_MEMORY UINT64_C(1800000000)

/* A lead is proven once these are equal. */
typedef struct gg_lead_bounds {
    int16_t least, most;
} gg_lead_bounds;

typedef struct gg_zbot_solution {
    uint64_t positions; /* that proofs have searched */
    gg_lead_bounds lead;
    uint16_t tables_done; /* of GG_CERTAIN, if it solves the board whole; otherwise 0 */
    uint16_t action_count;
    uint16_t actions[256];     /* the legal ones, in rising order */
    gg_lead_bounds leads[256]; /* after each of those */
    uint8_t reserved[48];
} gg_zbot_solution;

typedef struct gg_solve_options {
    uint32_t struct_size;
    int32_t threads;       /* 0 for gg_default_threads() */
    uint64_t microseconds; /* 0 for no limit */
    uint64_t memory;       /* in bytes, from 8 MiB; 0 for the default */
    const char *kernel;    /* as for gg_kernel_choose */
    /* Optional. Called on the caller's thread about 20 times a second. Return nonzero to stop. */
    int (*progress)(void *context, const gg_zbot_solution *so_far);
    void *context;
} gg_solve_options;

/* Call as gg_solve_defaults(&options, sizeof options), then change what you need. */
void gg_solve_defaults(gg_solve_options *options, size_t struct_size);

/* Solves a game from the placing of its starts on; one that is being shaded gives GG_WRONG_PHASE.
 * `options` and `line` may be NULL. `line` receives best play to the end of the game, or as much as
 * fits. Where the race need never end, it stops at the last score.
 *
 * With GG_OK every bound has met, and the answer is the same on every machine. With GG_OUT_OF_TIME,
 * GG_STOPPED or GG_TOO_HARD, the solution holds what was proven, and the line may be cut short. It
 * proves the lead first, then the line, and then the other actions. */
gg_status gg_zbot_solve(const gg_zbot *game, const gg_solve_options *options,
                        gg_zbot_solution *solution, gg_history *line);

#ifdef GG_BUILDING_SHARED
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
