"""Learning words: a cardbox with spaced repetition, a quiz, and a judge of challenges."""

from dawg_solver.study.cardbox import Cardbox, default_cardbox
from dawg_solver.study.cards import Card, Result
from dawg_solver.study.export import export_cards
from dawg_solver.study.judging import Ruling, judge
from dawg_solver.study.questions import KINDS, Kind
from dawg_solver.study.quiz import Attempt, Guess, Quiz, QuizSummary
from dawg_solver.study.stats import CardStats

__all__ = [
    "KINDS",
    "Attempt",
    "Card",
    "CardStats",
    "Cardbox",
    "Guess",
    "Kind",
    "Quiz",
    "QuizSummary",
    "Result",
    "Ruling",
    "default_cardbox",
    "export_cards",
    "judge",
]
