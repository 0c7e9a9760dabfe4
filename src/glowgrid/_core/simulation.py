# FORWARDER
from glowgrid._core.native import MAX_MATCH_GAMES as MAX_MATCH_GAMES
from glowgrid._core.native import MAX_THREADS as MAX_THREADS
from glowgrid._core.native import SCORE_OF_GAME as SCORE_OF_GAME
from glowgrid._core.native import STREAM_VERSION as STREAM_VERSION
from glowgrid._core.native import VERSION as VERSION
from glowgrid._core.native import Run as Run
from glowgrid._core.native import choose_kernel as choose_kernel
from glowgrid._core.native import choose_threads as choose_threads
from glowgrid._core.native import kernel as kernel
from glowgrid._core.native import kernels as kernels
from glowgrid._core.native import rotated_seat as rotated_seat
from glowgrid._core.native import runs_on_kernel as runs_on_kernel
