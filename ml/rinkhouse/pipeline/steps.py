"""The step registry. A new subject adds its step here."""

from rinkhouse.players import step as players
from rinkhouse.soccer import step as soccer
from rinkhouse.winprob import step as winprob
from rinkhouse.xg import step as xg

# In order of execution. A step may read the outputs of the steps before it.
STEPS = (xg.STEP, players.STEP, winprob.STEP, soccer.STEP)
