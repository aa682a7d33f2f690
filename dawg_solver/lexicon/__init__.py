"""The Lexicon, and all that can be asked of its words."""

from dawg_solver.lexicon.lexicon import Lexicon
from dawg_solver.lexicon.lexicon import _restore as _restore  # pickles name it here
from dawg_solver.lexicon.loading import BUNDLED as BUNDLED
from dawg_solver.lexicon.loading import load

__all__ = ["Lexicon", "load"]
