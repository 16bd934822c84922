"""How a game moves. Start reading at `battle.py`."""
