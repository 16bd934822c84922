"""The rules a second time, for Numba. Tests hold them equal to the engine's.

**One record.** The rules, the game and all scratch space are one NumPy record, the arena (see
`arena.py`). Python makes one for each task, and `games.py` deals game after game onto it. Its size
is fixed by the limits on cards and players, so the kernel allocates nothing. That is what lets it
run without reference counts and without the GIL, and it is why no bounds are checked: whatever
reaches it has been validated before.

**One entry.** Python calls only `games.play_games`. Numba compiles every helper anew into each
function that Python can call, so a second entry would double the wait for an empty cache.

**Two paths.** The general path, `battle.py`, plays one battle under any rules, in the engine's five
steps. The fast path, `duel.py`, plays ordinary rounds while two players are left, which is where
nearly all the time goes. It looks each pair of cards up in a list that the general path has filled
in, so it knows nothing of rankings or upsets, and it never judges a game. Neither path does any
arithmetic on cards: both look scores up in a list that the engine fills in.

**Handing back.** `games._finish` takes turns between them. The fast path returns with a round still
unplayed if it cannot play it: a war that someone is too short for, or that `high_first` must sort,
or a discard of someone's last card. It returns after a round if that round may have to be judged: a
player is out, the limit or a checkpoint is due, the position looks like the checkpoint, or the
piles have crept far enough to be moved back. If it played any round, `end_round` judges the last;
if none, `fight` plays one battle. Handing back too often only costs time.

**Loops.** As in the engine, each position is compared with a checkpoint that is taken after rounds
1, 2, 4 and so on. The fast path compares only the two top cards and one pile's size, and hands back
if those agree. Even that is skipped where it can be, since a game that ends never looped: a game is
played unwatched, and if it lasts far longer than most, it is played again, watched. While the
rounds wasted so are more than a small share of those played, every game is watched at once.
"""
