"""The Lexicon, and all that can be asked of its words."""

from dawg_solver.lexicon.lexicon import BUNDLED as BUNDLED
from dawg_solver.lexicon.lexicon import Lexicon, load
from dawg_solver.lexicon.lexicon import _restore as _restore  # pickles name it here

__all__ = ["Lexicon", "load"]
