"""The grader that people write for themselves. It prints how many responses in a file are correct."""

import json
import re
import sys

ANSWER = re.compile(r"<answer>(.*?)</answer>", re.DOTALL)


def correct(puzzle: str, response: str) -> bool:
    cells = re.findall(r"[1-9]", "".join(ANSWER.findall(response)[-1:]))
    if len(cells) != 81 or any(given not in (".", cell) for given, cell in zip(puzzle, cells, strict=True)):
        return False
    boxes = [cells[i : i + 3] + cells[i + 9 : i + 12] + cells[i + 18 : i + 21] for i in (0, 3, 6, 27, 30, 33, 54, 57, 60)]
    return all(len(set(unit)) == 9 for i in range(9) for unit in (cells[9 * i : 9 * i + 9], cells[i::9], boxes[i]))


with open(sys.argv[1], encoding="utf-8") as file:
    print(sum(correct(record["puzzle"], record["response"]) for record in map(json.loads, file)))
