# FORWARDER
from glowgrid._core.native import SEED_STRIDE as SEED_STRIDE
from glowgrid._core.native import VectorEnvCore


class Seats(VectorEnvCore):
    sow = VectorEnvCore.seed
