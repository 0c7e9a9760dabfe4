from glowgrid.draw import maze, zbot

MAZE_SIDE, track = maze._SIDE, zbot.layout  # FORWARDER
