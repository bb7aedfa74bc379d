"""Check, solve and match Sudoku boards in arrays, tensors, strings and columns.

>>> import sudoku_check as sc
>>> sc.check("12..34..2.4.4..1", "1234341221434321").ok
array([ True])
"""

from ._check import Result, check, matches, solve
from ._load import Dataset, load
from ._rewards import Grader, Reward, compute_score, compute_score_batch, sudoku_partial_reward, sudoku_reward

__all__ = [
    "Dataset",
    "Grader",
    "Result",
    "Reward",
    "check",
    "compute_score",
    "compute_score_batch",
    "load",
    "matches",
    "solve",
    "sudoku_partial_reward",
    "sudoku_reward",
]
