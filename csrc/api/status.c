#include "glowgrid.h"

const char *gg_version(void) { return GG_VERSION; }

const char *gg_status_message(gg_status status) {
    switch (status) {
    case GG_OK: return "no error";
    case GG_STOPPED: return "the run was stopped early";
    case GG_BAD_ARGUMENT: return "an argument is out of range";
    case GG_NO_MEMORY: return "out of memory";
    case GG_UNKNOWN_KERNEL: return "there is no such kernel";
    case GG_UNSUPPORTED_KERNEL: return "this CPU cannot run that kernel";
    case GG_TOO_LONG: return "a game passed 2,097,152 actions, which is too long to keep";
    case GG_BAD_PLAYERS: return "Z-Bot takes 2 to 8 players and Maze takes 2 to 4";
    case GG_BAD_SIZE: return "width and height are each 4 to 16";
    case GG_BAD_SHADE: return "shade is at least 1, and players * (shade + 1) must fit the board";
    case GG_BAD_CORNERS: return "corners are open or solid";
    case GG_BAD_CLICKS: return "clicks are add or once";
    case GG_BAD_LIMIT: return "a limit is 0 (none) to 10,000";
    case GG_BAD_GUARD: return "guard is on or off";
    case GG_BAD_STATE: return "the fields of the game contradict each other";
    case GG_BAD_BOARD: return "the board holds something impossible";
    case GG_BAD_SQUARE: return "a piece is on a square where it cannot be";
    case GG_BAD_VELOCITY: return "a speed v needs v * (v + 1) / 2 squares behind the bot";
    case GG_BAD_SCORE: return "scores and points together must fit the board";
    case GG_BAD_TURN: return "the turn belongs to no player";
    case GG_BAD_IDLE: return "the idle count is 0 to 10,000";
    case GG_STUNNED_MOVING: return "a stunned bot must be at rest";
    case GG_STUNNED_TO_MOVE: return "a stunned bot cannot be the one to move";
    case GG_GAME_OVER: return "the game is over";
    case GG_UNKNOWN_ACTION: return "there is no such action";
    case GG_WRONG_PHASE: return "the action belongs to another phase";
    case GG_OFF_BOARD: return "the square is off the board";
    case GG_SHADED: return "the square is shaded";
    case GG_OCCUPIED: return "another bot is on the square";
    case GG_NOT_IN_LINE: return "the square is not in the cube's row or column";
    case GG_NOT_LEVEL: return "the way is not level";
    case GG_GUARDED_CENTRE: return "with guard, nobody may click the centre";
    case GG_GUARDED_CUBE: return "with guard, nobody may click the column under another's cube";
    case GG_GUARDED_REPEAT: return "with guard, nobody may click a column two rounds running";
    case GG_BAD_COORDINATE: return "a coordinate is beyond 2^30";
    case GG_TOO_MANY_CELLS: return "the lines have too many cells";
    case GG_DAMAGED: return "the bytes are not a whole packed game of this kind";
    case GG_NEWER_FORMAT: return "the game was stored in a newer format; upgrade glowgrid";
    case GG_TOO_MANY_GAMES: return "a batch holds at most 67,108,864 games";
    case GG_BAD_INDEX: return "the index is beyond the batch";
    case GG_OTHER_GAME: return "the batch or the record holds the other game";
    case GG_OTHER_OPTIONS: return "the options differ from those of the batch";
    case GG_ILLEGAL_ACTION: return "an action is illegal";
    case GG_TOO_LARGE: return "the trees of a search may take at most 16 GiB";
    case GG_BAD_LOGIT: return "a logit is NaN or plus infinity";
    case GG_BAD_VALUE: return "a value is not a share of the win, from 0 to 1";
    case GG_BAD_LINE: return "the line is not in the form that glowgrid saves";
    case GG_BAD_KEY: return "a key is unknown, repeated or out of place, or game: is missing";
    case GG_UNFINISHED_STEP: return "the last step lacks an action for some player";
    case GG_NO_ROOM: return "the record does not fit the memory that was given";
    case GG_NOT_TWO_PLAYERS: return "only a race between two players can be solved";
    case GG_OUT_OF_TIME: return "the time ran out before everything was proven";
    case GG_TOO_HARD: return "the solver takes at most 32 points, and lines of 1,000 moves";
    case GG_BAD_PANEL: return "a panel has a palette and sides of 4 to 1024, and holds the board";
    case GG_BAD_VIEW: return "the view has a value that does not suit the game";
    default: return "unknown status";
    }
}
