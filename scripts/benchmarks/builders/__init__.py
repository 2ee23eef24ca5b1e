"""The parts of `build_speed.py`: the generated course, the builders, and each way of measuring them."""
