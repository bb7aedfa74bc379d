"""A validator with a fault that the exercise's two examples do not show. Try: sudoku test examples/solution.py"""


class Solution:
    def isValidSudoku(self, board: list[list[str]]) -> bool:
        units = [list(row) for row in board] + [[row[i] for row in board] for i in range(9)]
        for corner in (0, 3, 6):
            units.append([board[corner + i // 3][corner + i % 3] for i in range(9)])
        for unit in units:
            digits = [cell for cell in unit if cell != "."]
            if len(digits) != len(set(digits)):
                return False
        return True
