"""The parts of `glowgrid play`."""
