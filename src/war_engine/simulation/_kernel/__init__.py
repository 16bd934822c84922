"""The rules a second time, for Numba. Tests hold them equal to the engine's."""
