"""A bot of your own is a function from a game to an action.

From this folder:

    glowgrid simulate zbot --bots own_bot:careful,random --rotate --games 100
    glowgrid tournament maze own_bot:leveller random greedy
"""

import math

import glowgrid as gg


def careful(game: gg.ZBot) -> int:
    """Z-Bot: scores if it can, avoids crashes, and otherwise closes in on the nearest point."""
    if game.phase != "race":
        return game.legal_actions()[0]
    points = [gg.square_xy(point) for point in game.points]

    def merit(steer: int) -> tuple[int, bool, float]:
        move = game.preview(steer)
        (x, y), (vx, vy) = gg.square_xy(move.square), move.velocity
        drift = x + vx / 2, y + vy / 2
        return move.points, not move.crashed, -min(math.dist(drift, point) for point in points)

    return max(game.legal_actions(), key=merit)


def leveller(game: gg.Maze, player: int) -> int:
    """Maze: rides its column to the height of the next square inwards, and slides in."""
    legal = game.legal_actions(player)
    if game.phase == "push":
        return min(legal, key=lambda push: math.dist(gg.square_xy(game.action_name(push)), (2, 2)))
    cube = game.cubes[player]
    x, y = gg.square_xy(cube)
    ahead = (x + (1 if x < 2 else -1), y) if x != 2 else (x, y + (1 if y < 2 else -1))
    rows = game.heights[::-1]
    click = game.action_number(cube + ("+" if rows[y][x] < rows[ahead[1]][ahead[0]] else "-"))
    return click if click in legal else legal[0]


def main() -> None:
    print(gg.simulate("zbot", 20, bots=[careful, "random"], rotate=True, seed=1), end="\n\n")
    print(gg.tournament("maze", [leveller, "random", "greedy"], 20, seed=1))


if __name__ == "__main__":
    main()
